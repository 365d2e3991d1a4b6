// The panel beside the table: the log in words, and the rules.

import { call } from "./api.js";
import { byId, el, put } from "./dom.js";

const MOST_LINES = 600;
let unread = null;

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
  if (name === "rules") loadRules();
  showLatest();
}

/** Names the game whose rulebook the panel shows. The server writes it only once it is wanted. */
export function setRules(table, token) {
  unread = { deck: table.deck, token };
  put(byId("rules"));
  if (byId("panel").dataset.shows === "rules") loadRules();
}

async function loadRules() {
  if (!unread) return;
  const [wanted, rules] = [unread, byId("rules")];
  try {
    const { html } = await call(`seats/${wanted.token}/rules`);
    if (unread !== wanted) return;
    unread = null;
    // The one piece of markup from the server, which escapes all that a rule file put in it.
    rules.innerHTML = html;
  } catch (error) {
    return put(rules, el("p", {}, error.message));
  }
  for (const row of rules.querySelectorAll(".layout dd")) row.classList.add("spread");
  for (const node of rules.querySelectorAll("[data-card]")) {
    const { card } = node.dataset;
    // An example for another number of players may hold a card that this deck lacks.
    if (wanted.deck.faces.has(card))
      node.replaceWith(node.matches(".drawn") ? wanted.deck.card(card) : wanted.deck.chip(card));
  }
}

/** Shows a notice above the table in place of the last of its kind; without content, clears it. */
export function notify(kind, ...content) {
  byId("notices").querySelector(`[data-kind="${kind}"]`)?.remove();
  if (content.length)
    byId("notices").append(el("div", { class: "notice", "data-kind": kind }, content));
}
