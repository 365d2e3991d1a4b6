// Who is asked for what, and how long an invitation has left.

import { byId, el, put, spaced } from "../dom.js";

const listed = (words, type = "conjunction") => new Intl.ListFormat("en", { type }).format(words);
const isOrAre = (names) => (names.length > 1 ? "are" : "is");

/** The open question as a headline, and a remark for a seat that is named but has no choice. */
export function questionInWords(table, { view, chosen }, live) {
  const { manner, players, answers } = view.question;
  const what = listed(answers.map(spaced), "disjunction");
  const others = players.filter((seat) => seat !== table.seat).map((s) => table.seats[s].name);
  const asked = `${manner === "invite" ? "invited" : "asked"} to ${what}`;
  const named = players.includes(table.seat);
  if (live) {
    const also = others.length > 0 && `${listed(others)} ${isOrAre(others)} asked too.`;
    return [manner === "invite" ? `You may ${what}.` : `You are ${asked}.`, also];
  }
  const remark = !chosen
    ? named && "You cannot."
    : chosen === "decline"
      ? "You declined."
      : `You chose: ${spaced(chosen)}.`;
  if (!others.length) return [chosen ? remark : `You cannot ${what}.`];
  return [`${listed(others)} ${isOrAre(others)} ${asked}.`, remark];
}

/** Shows a bar that runs out at `deadline`, a time of `performance.now()`; without one, no bar. */
export function showCountdown(deadline) {
  const left = deadline - performance.now();
  put(byId("countdown"));
  if (!(left > 0)) return;
  const bar = el("div", { role: "timer", "aria-label": `${Math.round(left / 1000)} seconds left` });
  put(byId("countdown"), bar);
  bar.animate({ scale: ["1 1", "0 1"] }, { duration: left, fill: "both" });
}
