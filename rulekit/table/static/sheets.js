// The result of a deal, which stays until it is read, and the score sheet of the match.

import { seatTags } from "./board/seats.js";
import { button, capital, el, openDialog, spaced } from "./dom.js";
import { notify, sentence } from "./panel.js";

const signed = (number) => (number > 0 ? `+${number}` : `${number}`);
const inWords = (names) => new Intl.ListFormat("en").format(names);

/** The seats that share each score: partners, if they have always scored alike. */
function sides(table) {
  const { teams, seats, sheet } = table;
  const alike = sheet.totals.every(
    (scores) => !scores || scores.every((score, seat) => score === scores[seat % teams]),
  );
  return [...Map.groupBy(seats.keys(), (seat) => (alike ? seat % teams : seat)).values()];
}

const sideName = (table, side) =>
  side.flatMap((seat, n) => [n > 0 && " & ", el("bdi", {}, table.seats[seat].name)]);

/** What a seat was left with, for a file that has no labels to say what counts. */
function holdings(table, view, seat) {
  const own = table.zones.filter((zone) => zone.seat === seat);
  const counts = [...Map.groupBy(own, (zone) => zone.family)]
    .map(([family, zones]) => [
      spaced(family),
      zones.reduce((sum, { name }) => sum + view.zones[name].size, 0),
    ])
    .filter(([, count]) => count > 0);
  return counts.map(([family, count]) =>
    el("span", { class: "tag" }, `${family} `, el("b", {}, count)),
  );
}

/** The seats that are rid of their hands, if some are not. */
function goneOut(table, view) {
  const hands = table.zones.filter((zone) => zone.layout === "fan" && zone.held);
  const holds = (seat) => hands.some((zone) => zone.seat === seat && view.zones[zone.name].size);
  const seats = [...table.seats.keys()];
  return seats.some(holds) ? seats.filter((seat) => !holds(seat)) : [];
}

function scoreRows(table, { number, view, before_last_move: earlier }) {
  const [before, after] = table.sheet.totals.slice(number - 1);
  const scored = table.scored && Boolean(after);
  const out = table.labelled ? [] : goneOut(table, view);
  const row = (side) => {
    const [seat] = side;
    const sooner = before && earlier ? earlier[seat] - before[seat] : 0;
    const tags = side.flatMap((each) => [
      out.includes(each) && el("span", { class: "tag badge" }, "no cards in hand"),
      !table.labelled && holdings(table, view, each),
    ]);
    return el(
      "tr",
      { class: side.includes(table.seat) && "own", "data-seat": seat },
      el(
        "th",
        { scope: "row" },
        sideName(table, side),
        el(
          "div",
          { class: "tags" },
          tags,
          seatTags(table, view, side, false),
          scored && sooner !== 0 && el("span", { class: "tag" }, `${signed(sooner)} during play`),
        ),
      ),
      scored && [
        el("td", { class: "gain" }, before && signed(after[seat] - before[seat])),
        el("td", { class: "total" }, after[seat]),
      ],
    );
  };
  const heads = ["", "This deal", capital(table.score_name ?? "total")];
  return el(
    "table",
    { class: "scores" },
    scored &&
      el(
        "tr",
        {},
        heads.map((text) => el("th", { scope: "col" }, text)),
      ),
    sides(table).map(row),
  );
}

/** A sentence about a player starts a paragraph, and the others go on from it. */
const story = (table, { log }) =>
  el(
    "div",
    { class: "story" },
    log.map((line) =>
      el("p", { class: line.pieces[0].kind === "player" && "lead" }, sentence(table, line)),
    ),
  );

function dealSections(table, titled) {
  return table.sheet.deals.map((deal) => [
    titled && el("h3", {}, `Deal ${deal.number}`),
    story(table, deal),
    scoreRows(table, deal),
  ]);
}

function scoreSheet(table) {
  const { totals } = table.sheet;
  const columns = sides(table);
  const cell = (scores, before, [seat]) =>
    el(
      "td",
      {},
      scores ? el("b", {}, scores[seat]) : "?",
      scores &&
        before &&
        scores[seat] !== before[seat] &&
        el("small", {}, signed(scores[seat] - before[seat])),
    );
  const row = (scores, index) =>
    el(
      "tr",
      {},
      el("th", { scope: "row" }, index + 1),
      columns.map((side) => cell(scores, totals[index], side)),
    );
  return el(
    "div",
    { class: "score-sheet", tabindex: 0, role: "region", "aria-label": "Score sheet" },
    el(
      "table",
      {},
      el(
        "tr",
        {},
        el("th", { scope: "col" }, "Deal"),
        columns.map((side) => el("th", { scope: "col" }, sideName(table, side))),
      ),
      totals.slice(1).map(row),
    ),
  );
}

const foldedScoreSheet = (table) =>
  table.scored &&
  table.sheet.totals.length > 2 &&
  el("details", {}, el("summary", {}, "Score sheet"), scoreSheet(table));

/** What goes under the final standings: how the game ended, and every deal's scores. */
export function howItEnded(table) {
  const { several, deals } = table.sheet;
  return several
    ? [dealSections(table, true), foldedScoreSheet(table)]
    : deals.map((deal) => story(table, deal));
}

export function showScoreSheet(table) {
  openDialog(
    "Score sheet",
    table.sheet.deals.length
      ? [table.scored && scoreSheet(table), dealSections(table, true)]
      : el("p", {}, "No deal has ended yet."),
  );
}

export class Results {
  #dialog = null;

  /** `onRead(everyone)` tells the server, and `onClose` is to draw the table as it now stands. */
  constructor(table, { onRead, onClose }) {
    Object.assign(this, { table, onRead, onClose });
    notify("reading");
  }

  /** The table as the deal ended, for as long as its result is being read. */
  get view() {
    const view = this.#dialog?.open && this.table.sheet.deals.at(-1).view;
    return view && !view.over ? view : null;
  }

  /** Takes the result that a frame brings, and shows it unless it has been read. */
  take({ sheet, view }) {
    if (sheet) {
      this.drop();
      this.table.sheet = sheet;
    }
    if (this.table.sheet.unread && !view.over && !this.#dialog) this.#open();
  }

  /** Takes the result away unread, as when the server starts afresh. */
  drop() {
    this.#dialog?.remove();
    this.#dialog = null;
  }

  /** The result counts as read once the player closes this dialog. */
  keep(dialog) {
    this.#dialog = dialog;
    // A late tap on a card must not put the result away unread.
    const shield = (event) => event.target === dialog && event.stopImmediatePropagation();
    dialog.addEventListener("click", shield, true);
    dialog.addEventListener("close", () => {
      if (this.#dialog !== dialog) return;
      this.#dialog = null;
      this.table.sheet.unread = false;
      if (dialog.classList.contains("deal-result")) this.onClose();
      this.onRead(false);
    });
    notify("reading");
  }

  #open() {
    const { table } = this;
    const { deals } = table.sheet;
    const look = button("See the table", () => {
      look.textContent = dialog.classList.toggle("aside") ? "See the result" : "See the table";
    });
    const next = button("Next deal", () => dialog.close(), { class: "choice", autofocus: true });
    const dialog = openDialog(
      `Deal ${deals.at(-1).number} is over`,
      el("div", { class: "reading" }, dealSections(table, deals.length > 1), foldedScoreSheet(table)),
      el("div", { class: "buttons" }, look, next),
    );
    dialog.classList.add("deal-result");
    this.keep(dialog);
  }

  /** Says for whom the table is waiting, to a player who is not one of them. */
  waitFor(seats) {
    if (!seats.length || this.#dialog || seats.includes(this.table.seat)) return notify("reading");
    const names = inWords(seats.map((seat) => this.table.seats[seat].name));
    notify(
      "reading",
      el("p", {}, `${names} ${seats.length > 1 ? "are" : "is"} still reading the result.`),
      button("Play on", () => this.onRead(true)),
    );
  }
}
