// The result, the time to answer and the help on keys.

import { capital, el, openDialog } from "./dom.js";

export function outcome(table, { finished, winners }) {
  if (!finished) return "The game reached its move limit. Nobody wins.";
  if (!winners.length) return table.seats.length === 1 ? "Not this time." : "Nobody wins.";
  const losers = [...table.seats.keys()].filter((seat) => !winners.includes(seat));
  if (losers.length === 1 && winners.length > 1 && table.teams === table.seats.length)
    return losers[0] === table.seat ? "You lose." : `${table.seats[losers[0]].name} loses.`;
  const names = winners.filter((seat) => seat !== table.seat).map((seat) => table.seats[seat].name);
  if (!winners.includes(table.seat))
    return `${new Intl.ListFormat("en").format(names)} ${names.length > 1 ? "win" : "wins"}.`;
  return `${new Intl.ListFormat("en").format(["You", ...names])} win!`;
}

export function showResult(table, view, actions, details) {
  const sign = table.best === "highest" ? -1 : table.best === "lowest" ? 1 : 0;
  const won = (seat) => view.winners.includes(seat);
  const order = [...table.seats.keys()].sort(
    (a, b) => won(b) - won(a) || sign * (view.scores[a] - view.scores[b]),
  );
  const row = (seat) =>
    el(
      "tr",
      { class: won(seat) && "won" },
      el("th", { scope: "row" }, table.seats[seat].name),
      el("td", {}, won(seat) && "★ wins"),
      el("td", {}, table.scored && view.scores?.[seat]),
    );
  const rule = table.score_name
    ? `${capital(table.score_name)}: the ${table.best} wins.`
    : `The ${table.best} score wins.`;
  const dialog = openDialog(
    outcome(table, view),
    el(
      "table",
      { class: "result" },
      table.scored && table.best && el("caption", {}, rule),
      order.map(row),
    ),
    el("div", { class: "buttons", onclick: () => dialog.close() }, actions),
    details,
  );
  return dialog;
}

export function showWait(seconds, onSet) {
  const field = el("input", { type: "number", min: 1, max: 300, value: seconds, required: true });
  openDialog(
    "Time to answer",
    el(
      "p",
      {},
      "Whoever has not taken up an invitation by then declines it. Among several people it runs ",
      "its whole time if ending early would show who could have answered.",
    ),
    el(
      "form",
      { class: "invitation", method: "dialog", onsubmit: () => onSet(field.valueAsNumber) },
      el("label", {}, "Seconds", field),
      el("button", { class: "choice" }, "Set"),
    ),
  );
  field.select();
}

export function showKeys() {
  const keys = [
    ["← →", "Go from card to card, pile or button"],
    ["Space", "Pick a card, or put it back"],
    ["Enter", "The same, and go on to the button that plays it"],
    ["P", "Play the picked cards"],
    ["Esc", "Put them all back"],
    ["U", "Take back your last move"],
    ["D", "Decline an invitation"],
    ["H", "Hint"],
    ["M", "List every legal move"],
    ["S", "Sort the hand by rank or suit"],
    ["C", "Read the cards, if they have words"],
    ["Z", "Enlarge such a card. So does a long press or a right click"],
    ["L", "Log"],
    ["R", "Rules"],
  ];
  openDialog(
    "How to play",
    el(
      "p",
      {},
      "Click raised cards to pick them; a second click puts one back. Then press the button that ",
      "names the move, click a marked pile, or drag the cards there. ",
      "Click any other card to see the rule that stops it, and a pile's number to look through it.",
    ),
    el(
      "table",
      {},
      keys.map(([key, use]) => el("tr", {}, el("td", {}, el("kbd", {}, key)), el("td", {}, use))),
    ),
  );
}
