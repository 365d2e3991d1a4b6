// What a click on a spot points at. It draws nothing.
//
// A spot is a card (`c:2:hand.0`), a zone (`z:pile`) or a seat (`s:1`).

import { HEAPS } from "../board/zone.js";

export const zoneName = (spot) => spot.replace(/^(c:\d+|z):/, "");

/**
 * The `card` that is meant, whether it is the player's `own`, and the `places` that hold it, the
 * nearest first. A heap stands for its top card, unless `gestures` pick cards from inside it.
 */
export function hitAt(spot, table, view, gestures) {
  const about = spot && table.zones.find(({ name }) => name === zoneName(spot));
  if (!about) return { card: null, own: false, places: spot ? [spot] : [] };
  const { name, family, seat } = about;
  const { length } = view.zones[name].cards;
  const top = length ? `c:${length - 1}:${name}` : null;
  const isInside = (one) => one !== top && zoneName(one) === name;
  const closed =
    HEAPS.has(about.layout) && !gestures.some(({ steps }) => steps.flat().some(isInside));
  const stacked = table.zones.filter(
    (other) =>
      (other.lies_on === family || other.family === about.lies_on) &&
      other.name.slice(other.family.length) === name.slice(family.length),
  );
  const own = seat === table.seat;
  const rival = seat === undefined || own ? [] : [`s:${seat}`];
  return {
    card: closed ? top : spot.startsWith("c:") ? spot : null,
    own,
    places: [...[about, ...stacked].map((zone) => `z:${zone.name}`), ...rival],
  };
}
