// Buttons for the moves that clicks on cards cannot tell apart.

import { valueOf } from "../board/seats.js";
import { button, capital, el, spaced } from "../dom.js";
import { amountPicker, rangeKey, withAmount } from "./amount.js";

const MOST_BUTTONS = 14;

function argumentLabel(table, { name, kind, text }, named) {
  if (kind === "position") return `card ${Number(text) + 1}`;
  const value = valueOf(table, kind, text);
  return named && (kind === "int" || kind === "bool") ? `${spaced(name)} ${value}` : value;
}

/** A move in words. One that picks cards by rank or number shows the cards instead. */
export function moveLabel(table, gesture, count = gesture.arguments.length) {
  const whole = count === gesture.arguments.length;
  const given = gesture.arguments.slice(0, count);
  const byCards = whole && gesture.faces.length > 0 && given.length > 0;
  const parts = byCards
    ? gesture.faces.map((face) => table.deck.chip(face))
    : given.map((argument) => argumentLabel(table, argument, gesture.arguments.length > 1));
  const rest = byCards
    ? gesture.beyond.map((index) => {
        const label = argumentLabel(table, given[index], true);
        // After a row of cards, a bare rank would read as one more.
        const isRank = gesture.set && given[index].kind === "rank";
        return isRank ? `(${spaced(given[index].name)} ${label})` : label;
      })
    : [];
  const place =
    whole && gesture.aim && gesture.target && `→ ${table.zoneTitle(gesture.target.slice(2))}`;
  const words = [capital(spaced(gesture.action)), ...parts, ...rest, place, !whole && "…"].filter(
    Boolean,
  );
  return el(
    "span",
    {},
    words.flatMap((word, index) => [index > 0 && " ", word]),
  );
}

/** One button a move; or, if they are many, one for each value of the first argument that differs. */
export function choiceButtons(table, gestures, { onMove, onNarrow }) {
  const label = (gesture) => moveLabel(table, gesture);
  const choice = (gesture) => (gesture.amount ? rangeKey(gesture) : gesture.move);
  return [...Map.groupBy(gestures, (gesture) => gesture.action).values()].flatMap((moves) => {
    const count = new Set(moves.map(choice)).size;
    if (count === 1 && moves[0].amount) return amountPicker(moves, label, onMove);
    const amountAt = moves.find(({ amount }) => amount)?.amount.index;
    const differs = (index) =>
      index !== amountAt &&
      moves.some((move) => move.arguments[index].text !== moves[0].arguments[index].text);
    const split = moves[0].arguments.findIndex((_, index) => differs(index));
    const key = (move) =>
      count > MOST_BUTTONS && split >= 0 ? move.arguments[split].text : choice(move);
    return [...Map.groupBy(moves, key).values()].map((group) => {
      const [first] = group;
      const about = {
        class: first.move === "decline" ? "choice decline" : "choice",
        title: first.about,
        value: group.map(({ move }) => move).join("\n"),
      };
      if (group.length === 1) return button(label(first), () => onMove(first), about);
      const start = first.amount ? withAmount(first, "…") : first;
      const isRange = new Set(group.map(choice)).size === 1;
      const words = isRange ? label(start) : moveLabel(table, start, split + 1);
      return button(words, () => onNarrow(group), about);
    });
  });
}
