// Name plates, and the facts that all can see: turn, direction, scores and vars.

import { showAllCards } from "../cards/enlarge.js";
import { button, capital, el, put, spaced } from "../dom.js";

export const teamName = (team) => `Team ${String.fromCharCode(65 + team)}`;

/** A value of some kind as text and chips. */
export function valueOf(table, kind, value) {
  if (kind === "face" || kind === "card") return table.deck.chip(value);
  if (kind === "suit") return table.deck.suitChip(value);
  if (kind === "rank") return table.deck.title(value);
  if (kind === "player") return table.seats[value].name;
  if (kind === "team")
    return table.teams < table.seats.length ? teamName(Number(value)) : table.seats[value].name;
  if (kind === "bool") return String(value) === "true" ? "yes" : "no";
  return spaced(value);
}

/** A label's words. A suit is only its sign, since room is short. */
export function labelWords(table, { pieces }) {
  return pieces.map(({ kind, text }) => {
    if (kind === "card") return table.deck.chip(text);
    if (kind !== "suit") return kind === "player" ? el("bdi", {}, text) : text;
    return el("span", { role: "img", "aria-label": spaced(text) }, table.deck.suitChip(text)[0]);
  });
}

/** The tags of the vars and of the file's labels that `belongs` picks. */
function tags(table, view, belongs) {
  const labels = view.labels
    .filter((label) => label.zone === undefined && belongs(label))
    .map((label) => el("span", { class: "tag label", title: label.about }, labelWords(table, label)));
  return [...varTags(table, view, belongs), ...labels];
}

/** One tag for each family of vars, but for what is false, none or uncounted. */
function varTags(table, view, belongs) {
  const isBadge = (cell) =>
    cell.kind === "player" && cell.seat === undefined && cell.team === undefined;
  const telling = table.vars.filter((cell) => {
    const value = view.vars[cell.name] ?? false;
    return (
      value !== false &&
      !(value === 0 && cell.counter) &&
      belongs(isBadge(cell) ? { seat: value, badge: true } : cell)
    );
  });
  const entry = (cell) => {
    const value = view.vars[cell.name];
    const plain = isBadge(cell) || value === true;
    // A numbered list of cards or names reads best without its numbers.
    const marks = cell.marks.filter((mark) => plain || mark.kind !== "int" || cell.kind === "int");
    const names = marks.map((mark) => [" ", valueOf(table, mark.kind, mark.text)]);
    const shown = !plain && [
      marks.length ? ": " : " ",
      el("b", {}, valueOf(table, cell.kind, value)),
    ];
    return el("span", {}, names, shown);
  };
  return [...Map.groupBy(telling, (cell) => cell.family)].map(([family, cells]) =>
    el(
      "span",
      {
        class: isBadge(cells[0]) && !cells[0].marks.length ? "tag badge" : "tag",
        title: cells[0].about,
      },
      spaced(family),
      cells.map(entry),
    ),
  );
}

export function drawPlate(plate, table, view, seat, present) {
  const { name, bot, open, standIn } = table.seats[seat];
  const team = seat % table.teams;
  const inTeams = table.teams < table.seats.length;
  const notes = [
    seat === table.seat && !table.onlooker && name !== "You" && "you",
    bot && !inTeams && "bot",
    !bot && !present.includes(seat) && (standIn ? "bot plays" : open ? "open seat" : "not here"),
    inTeams &&
      (seat !== table.seat && team === table.seat % table.teams ? "partner" : teamName(team)),
  ];
  const obvious = !inTeams && (bot || present.includes(seat));
  const [sign, role] = view.winners.includes(seat)
    ? ["★", "Winner"]
    : view.question?.players.includes(seat)
      ? ["?", "Asked"]
      : view.player === seat
        ? ["▶\ufe0e", "To move"]
        : [[...name][0].toUpperCase(), null];
  const score = table.scored &&
    view.scores && [el("b", {}, view.scores[seat]), el("small", {}, table.score_name ?? "score")];
  plate.title = bot ? `${name}: the ${bot} bot` : name;
  // Invitations come and go too quickly to light up half the table.
  const invited = role === "Asked" && view.question.manner === "invite";
  plate.classList.toggle("active", role !== null && !invited);
  put(
    plate,
    el(
      "span",
      { class: "avatar", role: "img", "aria-label": role, "aria-hidden": !role && "true" },
      sign,
    ),
    el(
      "span",
      { class: "who" },
      el("b", { dir: "auto" }, name),
      el("small", { class: obvious && "obvious" }, notes.filter(Boolean).join(" · ")),
    ),
    score && el("span", { class: "score", title: table.score_name }, score),
  );
  return seatTags(table, view, [seat], true);
}

/** The tags of some seats and of their teams. `badges` adds those such as the dealer's. */
export function seatTags(table, view, seats, badges) {
  const shared = (item) => seats.some((seat) => item.team === seat % table.teams);
  const own = (seat) => (item) => item.seat === seat && (badges || !item.badge);
  if (seats.length === 1) return tags(table, view, (item) => own(seats[0])(item) || shared(item));
  const named = (seat) => {
    const found = tags(table, view, own(seat));
    return found.length > 0 && el("span", { class: "of-seat" }, `${table.seats[seat].name}: `, found);
  };
  return [tags(table, view, shared), seats.map(named)];
}

export function facts(table, view) {
  const phase = table.phases.find((one) => one.name === view.phase);
  const direction = view.direction > 0 ? "↻ clockwise" : "↺ anticlockwise";
  return [
    table.phases.length > 1 &&
      !view.over &&
      phase &&
      el("span", { class: "tag phase", title: phase.about }, capital(spaced(view.phase))),
    table.seats.length > 2 && el("span", { class: "tag", id: "direction" }, direction),
    tags(table, view, (cell) => cell.seat === undefined && cell.team === undefined),
    table.deck.readable > 0 &&
      button("Cards", () => showAllCards(table.deck), { "aria-keyshortcuts": "C" }),
  ];
}
