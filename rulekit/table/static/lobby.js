// The first page: pick a game, or go back to a table.

import { call, forgetSeat, knownSeats, seatLink } from "./api.js";
import { Deck } from "./cards/deck.js";
import { button, byId, counted, el, openDialog, put } from "./dom.js";
import { Setup } from "./setup.js";

const WATCH_MS = 1500;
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
  const close = () =>
    call(`seats/${token}`, "DELETE").then(showSeats, (error) => openDialog(error.message));
  const dialog = openDialog(
    `Close this table of ${name}?`,
    el("p", {}, "Its game is deleted, and its links stop working."),
    el(
      "div",
      { class: "buttons", onclick: () => dialog.close() },
      button("Close it", close, { class: "choice" }),
      button("Keep it"),
    ),
  );
}

async function showSeats() {
  const row = async (token) => {
    const seat = await call(`seats/${token}`).catch(
      (error) => void (error.gone && forgetSeat(token)),
    );
    if (!seat) return null;
    return el(
      "li",
      {},
      el(
        "a",
        { href: seatLink(token) },
        el("b", {}, seat.game),
        el("small", {}, `${seat.names.join(", ")} · ${seat.status}`),
      ),
      seat.host && button("Close", () => confirmClosing(token, seat.game)),
    );
  };
  const rows = (await Promise.all(knownSeats().map(row))).filter(Boolean);
  put(byId("yours"), rows.length > 0 && [el("h2", {}, "Your tables"), el("ul", {}, rows)]);
}

async function start() {
  const { games, bots, preset } = await call("games");
  const setup = new Setup(byId("setup"), bots);
  const pick = async (key) => {
    for (const node of byId("games").children) node.ariaPressed = String(node.dataset.game === key);
    await setup.choose(key, key === preset.game ? preset : {});
  };
  const pickAndShow = (key) =>
    pick(key).then(() =>
      byId("setup").firstElementChild?.scrollIntoView({
        block: BELOW.matches ? "start" : "nearest",
      }),
    );
  put(
    byId("games"),
    games.map((game) => tile(game, () => pickAndShow(game.key))),
  );
  await (preset.game ? pickAndShow(preset.game) : pick(games[0].key));
  setInterval(() => document.hidden || setup.poll(), WATCH_MS);
}

addEventListener("pageshow", showSeats);
start().catch((error) => put(byId("games"), el("p", { role: "alert" }, error.message)));
