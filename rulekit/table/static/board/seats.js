// Name plates, and the facts that all can see: turn, direction, scores and vars.

import { capital, el, put, spaced } from "../dom.js";

export const teamName = (team) => `Team ${String.fromCharCode(65 + team)}`;

/** A value of some kind as text and chips. */
export function valueOf(table, kind, value) {
  if (kind === "face" || kind === "card") return table.deck.chip(value);
  if (kind === "suit") return table.deck.suitChip(value);
  if (kind === "player") return table.seats[value].name;
  if (kind === "team") return teamName(Number(value));
  if (kind === "bool") return String(value) === "true" ? "yes" : "no";
  return spaced(value);
}

/** The tags of the vars that `belongs` picks. One that is false, none or has counted nothing is left out. */
function tags(table, view, belongs) {
  return table.vars.flatMap((cell) => {
    const value = view.vars[cell.name] ?? false;
    const badge = cell.kind === "player" && cell.seat === undefined && cell.team === undefined;
    if (value === false || (value === 0 && cell.counter) || !belongs(badge ? { seat: Number(value) } : cell)) return [];
    const marks = cell.marks.map((mark) => [" ", valueOf(table, mark.kind, mark.text)]).flat(2);
    const shown = !badge && value !== true && [" ", el("b", {}, valueOf(table, cell.kind, value))];
    return el("span", { class: badge ? "tag badge" : "tag", title: cell.about }, spaced(cell.family), marks, shown);
  });
}

export function drawPlate(plate, table, view, seat, present) {
  const { name, bot } = table.seats[seat];
  const team = seat % table.teams;
  const inTeams = table.teams < table.seats.length;
  const notes = [
    seat === table.seat && name !== "You" && "you",
    bot && "bot",
    !bot && !present.includes(seat) && "not here",
    inTeams && (seat !== table.seat && team === table.seat % table.teams ? "partner" : teamName(team)),
  ];
  const sign = view.winners.includes(seat) ? "★" : view.player === seat ? "▶\ufe0e" : [...name][0].toUpperCase();
  const role = view.winners.includes(seat) ? "Winner" : view.player === seat ? "To move" : null;
  const score = table.scored && view.scores && [el("b", {}, view.scores[seat]), el("small", {}, "score")];
  plate.title = bot ? `${name}: the ${bot} bot` : name;
  plate.classList.toggle("active", role !== null);
  put(
    plate,
    el("span", { class: "avatar", role: "img", "aria-label": role, "aria-hidden": !role && "true" }, sign),
    el("span", { class: "who" }, el("b", {}, name), el("small", {}, notes.filter(Boolean).join(" · "))),
    score && el("span", { class: "score" }, score),
  );
  return tags(table, view, (cell) => cell.seat === seat || cell.team === team);
}

export function facts(table, view) {
  const phase = table.phases.find((one) => one.name === view.phase);
  const direction = view.direction > 0 ? "↻ clockwise" : "↺ anticlockwise";
  return [
    table.phases.length > 1 && !view.over && el("span", { class: "tag phase", title: phase?.about }, capital(spaced(view.phase))),
    table.seats.length > 2 && el("span", { class: "tag", id: "direction" }, direction),
    tags(table, view, (cell) => cell.seat === undefined && cell.team === undefined),
  ];
}
