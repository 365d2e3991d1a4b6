// The panel beside the table: the log in words, and the rules.

import { call } from "./api.js";
import { byId, el, put } from "./dom.js";

const MOST_LINES = 600;

export function sentence(table, { pieces }) {
  return pieces.flatMap(({ kind, text }) => {
    if (kind === "card") return table.deck.chip(text);
    // Without a direction of its own, a right-to-left name would reorder the numbers around it.
    return kind === "player" ? el("b", { dir: "auto" }, text) : text;
  });
}

export function writeLog(table, lines, afresh = false) {
  const log = byId("log");
  const following = afresh || log.scrollHeight - log.scrollTop - log.clientHeight < 60;
  if (afresh) put(log);
  log.append(...lines.map((line) => el("p", { class: line.role }, sentence(table, line))));
  while (log.childElementCount > MOST_LINES) log.firstElementChild.remove();
  if (following) showLatest();
}

export function showLatest() {
  byId("log").scrollTop = byId("log").scrollHeight;
}

export function togglePanel(name) {
  const panel = byId("panel");
  panel.classList.toggle("open", panel.dataset.shows !== name || !panel.classList.contains("open"));
  panel.dataset.shows = name;
  showLatest();
}

export async function loadRules(token) {
  try {
    // The one piece of markup from the server, which escapes all that a rule file put in it.
    byId("rules").innerHTML = (await call(`seats/${token}/rules`)).html;
  } catch (error) {
    put(byId("rules"), el("p", {}, error.message));
  }
}

/** Shows a notice above the table in place of the last of its kind; without content, clears it. */
export function notify(kind, ...content) {
  byId("notices").querySelector(`[data-kind="${kind}"]`)?.remove();
  if (content.length)
    byId("notices").append(el("div", { class: "notice", "data-kind": kind }, content));
}
