// A player's turn: lights what can be clicked, and turns clicks into a move or a question.

import { HEAPS } from "../board/zone.js";
import { button, byId, el, put, spaced } from "../dom.js";
import { inRange, rangeInWords, withAmount } from "./amount.js";
import { choiceButtons, moveLabel } from "./choices.js";
import { Selection } from "./selection.js";

const MARKS = ["lit", "picked", "hinted", "dimmed"];
const LONGEST_PROMPT = 90;
const zoneName = (spot) => spot.replace(/^(c:\d+|z):/, "");

export class Turn {
  #all = new Selection([]);
  #now = this.#all;
  #hint = null;
  /** Whether the cards that are picked may be a set. */
  #inSet = false;

  /**
   * `onMove(text)` makes a move; `onAsk(card, zone)` asks why a card may not go (there); and
   * `onSet(cards)` asks what a set may become, for `extendSet`. `onFresh` says that the set changed.
   */
  constructor(board, handlers) {
    Object.assign(this, { board, table: board.table, ...handlers });
  }

  get live() {
    return this.#all.gestures.length > 0;
  }

  /** What to do next. A phase's `about`, if it is short, says it best. */
  prompt(about) {
    const { lit, begun, only, picked } = this.#now;
    const targets = [...lit].every((spot) => spot.startsWith("z:"));
    const seats = [...lit].every((spot) => spot.startsWith("s:"));
    if (this.#inSet) {
      const more = [...lit].some((spot) => spot.startsWith("c:"));
      if (this.#now.allButtons.length) return more ? "Confirm, or pick more cards." : "Confirm.";
      return more ? "Pick more cards." : "Click a card again to put it back.";
    }
    if (!begun && about?.length <= LONGEST_PROMPT) return about;
    if (!begun && this.#setZones.size) return "Pick one raised card after another.";
    if (!begun) return lit.size ? (seats ? "Pick a player." : "Pick a raised card.") : "";
    if (!lit.size) return only ? "Confirm your move." : "Choose one.";
    if (this.#now.settled) return "Tap it again to play it.";
    return seats
      ? "Pick a player."
      : targets
        ? "Pick a marked pile."
        : picked.length
          ? "Pick another card."
          : "Pick a card.";
  }

  /** The zones from which a set can be picked. */
  get #setZones() {
    const picks = this.#all.gestures.filter(({ set }) => set);
    return new Set(picks.flatMap(({ steps }) => steps.flat()).map(zoneName));
  }

  /** Adds a card to the set, or takes it out. */
  #toggle(spot) {
    const held = this.#inSet ? this.#now.picked : [];
    const picked = held.includes(spot) ? held.filter((one) => one !== spot) : [...held, spot];
    this.onFresh();
    if (!picked.length) return this.cancel();
    this.#select(new Selection(this.#plain, picked), true);
    this.onSet(picked);
  }

  get #plain() {
    return this.#all.gestures.filter(({ set }) => !set);
  }

  /** Takes what the set of `cards` may become, and says whether nothing can be done with them. */
  extendSet(cards, gestures) {
    if (!this.#inSet || String(cards) !== String(this.#now.picked)) return false;
    this.#select(new Selection([...this.#plain, ...gestures], cards), true);
    return !this.#now.open.length;
  }

  /** Whether a click on this card is for a set, rather than for a move that only it can make. */
  #isForSet(spot) {
    if (!spot?.startsWith("c:") || !this.#setZones.has(zoneName(spot))) return false;
    if (this.#inSet) return true;
    if (this.#now.picked.includes(spot) || (this.#now.begun && this.#now.lit.has(spot)))
      return false;
    const { gestures } = this.#all.pick(spot);
    return !gestures.length || gestures.some(({ set }) => set);
  }

  decline() {
    const gesture = this.#all.gestures.find(({ move }) => move === "decline");
    if (gesture) this.#play(gesture);
  }

  offer(gestures) {
    this.#hint = null;
    this.#all = new Selection(gestures);
    this.board.expose(this.#all.lit);
    this.#select(this.#all);
  }

  cancel() {
    this.#select(this.#all);
  }

  /** Marks a move, and returns its label. A set comes with its own gesture. */
  hint(move, ofSet) {
    const { gestures } = this.#all;
    this.#hint = ofSet ?? gestures.find((one) => one.move === move) ?? inRange(gestures, move);
    this.cancel();
    return this.#hint && moveLabel(this.table, this.#hint);
  }

  /** The spots that a click on `node` may mean, the most exact first. */
  #meanings(node) {
    const spot = node.closest("[data-spot]")?.dataset.spot;
    const seat = node.closest("[data-seat]")?.dataset.seat;
    const zone = spot && !spot.startsWith("s:") && this.board.zones.get(zoneName(spot));
    const top =
      zone &&
      HEAPS.has(zone.layout) &&
      zone.cards.length &&
      `c:${zone.cards.length - 1}:${zone.name}`;
    const zones = zone ? [zone, zone.cover, zone.base].map((one) => one?.spot) : [];
    return [top, spot, ...zones, seat && `s:${seat}`].filter(Boolean);
  }

  /** A click on `node`. If `careful`, as under a finger, one card alone does not make a move. */
  click(node, careful = false) {
    const meanings = this.#meanings(node);
    const among = ({ lit }) => meanings.find((spot) => lit.has(spot));
    const now = this.#now;
    const card = node.closest(".card")?.dataset.spot;
    if (this.#isForSet(card)) return this.#toggle(card);
    // A stray click must not undo a set that took several.
    if (this.#inSet && !among(now) && !among(this.#all)) return;
    if (now.picked.includes(meanings[0])) return now.only ? this.#play(now.only) : this.cancel();
    const from = among(now) ? now : among(this.#all) ? this.#all : null;
    if (!from) return this.#refuse(meanings[0]);
    const next = from.pick(among(from));
    const crowded = careful && next.picked.length === 1 && node.closest('[data-layout="fan"]');
    return next.settled && !crowded ? this.#play(next.only) : this.#select(next);
  }

  /** Starts dragging the card `node`, and says whether it can be. */
  lift(node) {
    const spot = this.#meanings(node).find((one) => one.startsWith("c:") && this.#all.lit.has(one));
    const plain = spot && !this.#inSet && new Selection(this.#plain, [spot]);
    if (plain?.open?.length) this.#select(plain);
    return Boolean(plain?.open?.length);
  }

  /** Ends a drag on `node`. */
  drop(node) {
    const meanings = this.#meanings(node);
    const { lit, picked, gestures } = this.#now;
    if (!picked.length || meanings.includes(`z:${zoneName(picked[0])}`)) return;
    if (meanings.some((spot) => lit.has(spot))) this.click(node);
    else if (!gestures.some(({ target }) => meanings.includes(target))) this.#refuse(meanings[0]);
  }

  #refuse(spot) {
    const [held] = this.#now.picked;
    if (!spot || spot.startsWith("s:")) return this.cancel();
    const aimed = held?.startsWith("c:") && zoneName(held) !== zoneName(spot);
    if (aimed) return this.onAsk(held, zoneName(spot));
    this.cancel();
    if (spot.startsWith("c:")) this.onAsk(spot, null);
  }

  #play(gesture) {
    this.offer([]);
    this.onMove(gesture.move);
  }

  #select(selection, inSet = false) {
    this.#now = selection;
    this.#inSet = inSet;
    this.#light();
    // Beside a set's button, a move of one card would be overlooked without its own.
    const buttons = choiceButtons(this.table, inSet ? selection.allButtons : selection.buttons, {
      onMove: (gesture) => this.#play(gesture),
      onNarrow: (gestures) => this.#select(selection.narrow(gestures), inSet),
    });
    for (const node of buttons.flatMap((one) => (one.elements ? [...one.elements] : one)))
      node.classList.toggle("hinted", node.value.split("\n").includes(this.#hint?.move));
    put(
      byId("choices"),
      buttons,
      selection.begun && button("Cancel", () => this.cancel(), { id: "cancel" }),
    );
    this.onChange();
  }

  #light() {
    const { lit, picked } = this.#now;
    const hinted = this.#hint
      ? [...this.#hint.moved, ...this.#hint.steps.map(([spot]) => spot), this.#hint.target]
      : [];
    const sources = new Set([...this.#all.lit].map(zoneName));
    for (const node of this.board.felt.querySelectorAll("[data-spot]")) {
      const { spot } = node.dataset;
      const isCard = spot.startsWith("c:");
      const { about } = this.board.zones.get(zoneName(spot)) ?? {};
      const mine = isCard && about.seat === this.table.seat && about.hand;
      const idle = !lit.has(spot) && !picked.includes(spot);
      const marks = [
        lit.has(spot),
        picked.includes(spot),
        hinted.includes(spot),
        mine && idle && !this.#all.lit.has(spot) && sources.has(about.name),
      ];
      MARKS.forEach((mark, index) => node.classList.toggle(mark, marks[index]));
      const reachable = !idle || (mine && this.live);
      node.setAttribute("role", reachable ? "button" : isCard ? "img" : "group");
      if (reachable) node.tabIndex = 0;
      else node.removeAttribute("tabindex");
      node.ariaPressed = picked.includes(spot) ? "true" : null;
      node.ariaDescription = reachable
        ? `${idle ? "not playable" : "playable"}, ${this.#where(spot)}`
        : null;
    }
  }

  #where(spot) {
    return this.board.zones.get(zoneName(spot))?.title ?? "seat";
  }

  /** Every legal move as a plain list. */
  list(onChosen) {
    const choose = (gesture) => {
      onChosen();
      if (this.#all.gestures.includes(gesture)) this.#play(gesture);
    };
    const row = (gesture) =>
      button([moveLabel(this.table, gesture), el("code", {}, gesture.move)], () => choose(gesture));
    const ranges = this.#all.gestures
      .filter(({ amount }) => amount)
      .map((gesture) => withAmount(gesture, rangeInWords(gesture)).move);
    const notes = [...new Set(ranges)].map((text) => el("p", {}, "On the slider: ", text));
    const sets = new Set(this.#all.gestures.filter(({ set }) => set).map(({ action }) => action));
    for (const action of sets) notes.push(el("p", {}, "By picking its cards: ", spaced(action)));
    return el("div", { class: "move-list" }, this.#plain.map(row), notes);
  }
}
