// The first page: pick a game, or go back to a table.

import { call, forgetSeat, keepChecking, knownSeats, seatLink } from "./api.js";
import { Deck } from "./cards/deck.js";
import { button, byId, counted, dated, el, openDialog, put } from "./dom.js";
import { Setup } from "./setup.js";

const BELOW = matchMedia("(max-width: 860px)");

function tile(game, onPick) {
  const { players } = game;
  const range =
    players &&
    (players.min === players.max
      ? counted(players.min, "player")
      : `${players.min}–${players.max} players`);
  const deck = new Deck(game.sample);
  return button(
    [
      el(
        "span",
        { class: "sample", "aria-hidden": "true" },
        game.sample.faces.map(({ text }) => deck.card(text)),
      ),
      el(
        "span",
        {},
        el("b", {}, game.name),
        el("small", {}, range ?? "has mistakes", game.own && " · your file"),
      ),
    ],
    onPick,
    { class: "tile", "data-game": game.key, title: game.about },
  );
}

function confirmClosing(token, name) {
  const closed = () => {
    setup.clearProblem();
    showSeats();
  };
  const refused = ({ message }) => openDialog("The table is not closed", el("p", {}, message));
  const close = () => call(`seats/${token}`, "DELETE").then(closed, refused);
  const dialog = openDialog(
    `Close this table of ${name}?`,
    el("p", {}, "Its links stop working. Its games stay in the server's folder."),
    el(
      "div",
      { class: "buttons", onclick: () => dialog.close() },
      button("Close it", close, { class: "choice" }),
      button("Keep it"),
    ),
  );
}

async function seatRow(token) {
  const row = (title, about, ...more) =>
    el("li", {}, el("a", { href: seatLink(token) }, el("b", {}, title), about), more);
  try {
    const { game, names, status, dealt, host } = await call(`seats/${token}`);
    const about = [el("small", {}, `${names.join(", ")} · ${status}`), el("small", {}, dated(dealt))];
    return row(game, about, host && button("Close", () => confirmClosing(token, game)));
  } catch (error) {
    if (error.down) throw error;
    return error.gone ? forgetSeat(token) : row("A table", el("small", {}, error.message));
  }
}

async function showSeats() {
  try {
    const rows = (await Promise.all(knownSeats().map(seatRow))).filter(Boolean);
    put(byId("yours"), rows.length > 0 && [el("h2", {}, "Your tables"), el("ul", {}, rows)]);
  } catch (error) {
    showTrouble(error);
  }
}

function showTrouble({ message }) {
  if (byId("trouble").textContent !== message) put(byId("trouble"), message);
}

const setup = new Setup(byId("setup"), showTrouble);
let listing = null;

function markPicked() {
  for (const node of byId("games").children)
    node.ariaPressed = String(node.dataset.game === setup.key);
}

async function pick(key, show) {
  const chosen = setup.choose(key, key === listing.preset.game ? listing.preset : {});
  markPicked();
  await chosen;
  const block = BELOW.matches ? "start" : "nearest";
  if (show) byId("setup").firstElementChild?.scrollIntoView({ block });
}

/** Follows the server: its files may be edited, and it may stop and come back with others. */
async function refresh() {
  const now = await call("games");
  if (byId("trouble").textContent) {
    put(byId("trouble"));
    showSeats();
  }
  if (JSON.stringify(now) !== JSON.stringify(listing)) {
    const { games, bots, preset } = (listing = now);
    setup.offer(bots);
    put(
      byId("games"),
      games.map((game) => tile(game, () => pick(game.key, true))),
    );
    markPicked();
    if (!games.some(({ key }) => key === setup.key))
      return pick(preset.game ?? games[0].key, Boolean(preset.game));
  }
  setup.poll();
}

addEventListener("pageshow", showSeats);
document.addEventListener("visibilitychange", () => document.hidden || showSeats());
keepChecking(() => refresh().catch(showTrouble));
