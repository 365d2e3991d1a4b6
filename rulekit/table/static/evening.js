// The table's finished games, and the standings.

import { apiLink, call } from "./api.js";
import { outcome } from "./dialogs.js";
import { button, counted, dated, el, openDialog, put } from "./dom.js";

function standingsTable(standings, mine, scored) {
  const heads = ["Player", "Wins", "Games", scored && "Points"].filter(Boolean);
  const row = ({ name, seat, wins, games, score }) =>
    el(
      "tr",
      { class: wins > 0 && wins === standings[0].wins && "won" },
      el(
        "th",
        { scope: "row" },
        el("bdi", {}, name),
        el("small", {}, seat === mine ? " you" : seat === null && " left"),
      ),
      [wins, games, ...(scored ? [score] : [])].map((number) => el("td", {}, number)),
    );
  return el(
    "table",
    { class: "result standings" },
    el("thead", {}, el("tr", {}, heads.map((head) => el("th", { scope: "col" }, head)))),
    el("tbody", {}, standings.map(row)),
  );
}

function gameRow(token, game, place, scored, onReplay) {
  const player = ({ name }, seat) => [
    seat > 0 && (scored ? " · " : ", "),
    el("bdi", {}, name),
    scored && game.scores && `\u00a0${game.scores[seat]}`,
  ];
  const href = apiLink(`seats/${token}/games/${game.key}/saved`);
  return el(
    "li",
    {},
    el(
      "span",
      {},
      el("b", {}, `Game ${place}: ${outcome(game, game)}`),
      el("small", {}, game.seats.map(player)),
      game.dealt && el("small", {}, dated(game.dealt)),
    ),
    button("Replay", () => onReplay(game.key)),
    el("a", { class: "button", href, download: true }, "Download"),
  );
}

export async function showEvening(token, table, onReplay) {
  const body = el("div", {}, el("p", {}, "Adding up…"));
  openDialog("Games and standings", body).classList.add("lasting");
  try {
    const { games, standings, unreadable } = await call(`seats/${token}/games`);
    const scored = games.some(({ scores }) => scores?.some(Boolean));
    const rows = games.map((game, index) => gameRow(token, game, index + 1, scored, onReplay));
    put(
      body,
      games.length
        ? [standingsTable(standings, table.seat, scored), el("ul", { class: "games" }, rows.reverse())]
        : el("p", {}, "No game has been finished at this table yet."),
      unreadable > 0 &&
        el("p", {}, `${counted(unreadable, "game")} cannot be read. The server's terminal says why.`),
    );
  } catch (error) {
    put(body, el("p", { role: "alert" }, error.message));
  }
}
