// A player's turn: draws the selection, and carries out what it says a click does.

import { button, byId, el, put, spaced } from "../dom.js";
import { inRange, rangeInWords, withAmount } from "./amount.js";
import { askFirst, choiceButtons, drawWords, StandingButtons } from "./choices.js";
import { Selection } from "./selection.js";
import { hitAt, zoneName } from "./spots.js";
import { fullWords, markWords, promptWords } from "./wording.js";

const SETTLE_MS = 450;
const SHAKE_MS = 400;

export class Turn {
  #now = new Selection([]);
  #hint = null;
  /** The question about a refusal whose answer is still wanted. */
  #asked = null;
  #standing;
  #sureOrNot = null;

  /**
   * `request(type, fields)` sends to the server. `onRefusal(text)` shows a refusal or, without a
   * text, clears it. `onChange` says that the prompt may differ.
   */
  constructor(board, handlers) {
    Object.assign(this, { board, table: board.table, ...handlers });
    const settleMs = Math.min(SETTLE_MS, 500 * this.table.pace);
    this.#standing = new StandingButtons(settleMs, (action) => this.press(action));
  }

  get live() {
    return this.#now.all.length > 0;
  }

  /** Whether the picked cards are a move, and no other card can join them. */
  get complete() {
    const { picked, ready, waiting, pickable } = this.#now;
    return picked.length > 0 && ready.length > 0 && !waiting && !pickable.size;
  }

  prompt(about, nothingFits) {
    const faceOf = (spot) => this.#nodeAt(spot)?.dataset.face;
    return drawWords(this.table, promptWords(this.#now, { about, nothingFits, faceOf }));
  }

  /** Begins afresh with these moves. Without `buttons`, the standing ones stay. */
  offer(gestures, buttons) {
    this.#hint = null;
    this.#sureOrNot?.close();
    if (buttons) this.#standing.show(buttons);
    const selection = new Selection(gestures);
    // A pile that is hidden while empty would push the cards aside if it came only when marked.
    const awaited = new Set(gestures.map(({ target }) => target));
    for (const { node, spot } of buttons ? this.board.zones.values() : [])
      node.classList.toggle("awaited", awaited.has(spot));
    this.board.expose(selection.pickable);
    this.#select(selection);
  }

  cancel() {
    this.#follow({ selection: this.#now.with([]) });
  }

  /** Takes the server's word on what the picked cards may become. */
  extendSet({ cards, gestures, refusal }) {
    if (!this.#now.waiting || String(cards) !== String(this.#now.picked)) return;
    this.#select(this.#now.extend(gestures));
    if (this.#now.dead && refusal) this.#refuse(refusal.text, cards.at(-1));
  }

  /** Shows the server's reason, unless the player has gone on to another card. */
  explain({ text, card }) {
    if (this.#asked) this.#refuse(text, card);
  }

  /** Marks a move, and returns its label. A set comes with its own gesture. */
  hint(move, ofSet) {
    const { all } = this.#now;
    this.#hint = ofSet ?? all.find((one) => one.move === move) ?? inRange(all, move);
    this.cancel();
    return this.#hint && drawWords(this.table, fullWords(this.#hint));
  }

  /** A press on the standing button of an action. */
  press(action) {
    const gesture = this.#now.all.find(({ move }) => move === action);
    if (gesture) this.#play(gesture);
    else if (this.live) this.#follow({ selection: this.#now, why: { action } });
  }

  decline() {
    if (this.#now.all.some(({ move }) => move === "decline")) this.press("decline");
  }

  /** Makes the move of the picked cards, if they have just one. */
  confirm() {
    const { picked, ready } = this.#now;
    if (picked.length && ready.length === 1) this.#play(ready[0]);
  }

  click(node) {
    if (this.live) this.#follow(this.#now.click(this.#hit(node)));
  }

  /** Starts dragging the card `node`, and says whether it can be. */
  lift(node) {
    const selection = this.#now.lift(this.#hit(node));
    if (selection && selection !== this.#now) this.#follow({ selection });
    return Boolean(selection);
  }

  /** Ends a drag on `node`. */
  drop(node) {
    if (this.live) this.#follow(this.#now.drop(this.#hit(node)));
  }

  #hit(node) {
    const rival = node.closest(".rival")?.dataset.seat;
    const spot = node.closest("[data-spot]")?.dataset.spot ?? (rival && `s:${rival}`);
    return hitAt(spot, this.table, this.board.view, this.#now.all);
  }

  #follow({ selection, move, why, refusal, card }) {
    if (move) return this.#play(move);
    this.onRefusal();
    if (selection !== this.#now) {
      this.#select(selection);
      if (selection.waiting) this.request("set", { cards: selection.picked });
    }
    this.#asked = why;
    if (why) this.request("why", why);
    if (refusal) this.#refuse(refusal, card);
  }

  #refuse(text, card) {
    this.onRefusal(text);
    const node = this.#nodeAt(card);
    node?.classList.add("shaken");
    setTimeout(() => node?.classList.remove("shaken"), SHAKE_MS);
  }

  #nodeAt(spot) {
    return [...this.board.felt.querySelectorAll(".card")].find((n) => n.dataset.spot === spot);
  }

  #play(gesture) {
    const send = () => {
      this.onRefusal();
      this.offer([]);
      this.request("move", { move: gesture.move, then: gesture.then });
    };
    if (gesture.confirm) this.#sureOrNot = askFirst(this.table, gesture, send);
    else send();
  }

  #select(selection) {
    this.#now = selection;
    this.#asked = null;
    this.#mark();
    this.#standing.enable(selection.all, this.#hint?.move);
    const buttons = choiceButtons(this.table, selection.buttons, {
      onMove: (gesture) => this.#play(gesture),
      onNarrow: (gestures) => this.#follow({ selection: selection.narrow(gestures) }),
    });
    for (const node of buttons.flatMap((one) => (one.elements ? [...one.elements] : one)))
      node.classList.toggle("hinted", node.value.split("\n").includes(this.#hint?.move));
    const canCancel = selection.narrowed || selection.picked.length > 1;
    const about = { id: "cancel", "aria-label": "Put back", title: "Put back" };
    put(byId("choices"), buttons, canCancel && button("✕", () => this.cancel(), about));
    this.onChange();
  }

  #mark() {
    const { pickable, marks, picked } = this.#now;
    this.board.felt.classList.toggle("picking", picked.length > 0);
    const { moved = [], steps = [], target } = this.#hint ?? {};
    const hinted = [...(moved.length ? moved : steps.map(([spot]) => spot)), target];
    const playable = this.#now.with([]).pickable;
    // Beside one refused card, those that could take its place stay raised.
    const raised = this.#now.dead && picked.length === 1 ? playable : pickable;
    const sources = new Set([...playable].map(zoneName));
    for (const node of this.board.felt.querySelectorAll("[data-spot]")) {
      const { spot } = node.dataset;
      const isCard = spot.startsWith("c:");
      const { about, title = "seat" } = this.board.zones.get(zoneName(spot)) ?? {};
      const mine = isCard && about.seat === this.table.seat && about.hand;
      const classes = {
        lit: raised.has(spot) || marks.has(spot),
        playable: playable.has(spot),
        picked: picked.includes(spot),
        hinted: hinted.includes(spot),
        dimmed: mine && !playable.has(spot) && !pickable.has(spot) && sources.has(about.name),
      };
      for (const [name, on] of Object.entries(classes)) node.classList.toggle(name, on);
      const does = marks.has(spot) && markWords(marks.get(spot));
      if (does) node.dataset.does = does;
      else delete node.dataset.does;
      const reachable = classes.lit || classes.picked || classes.playable || (mine && this.live);
      node.setAttribute("role", reachable ? "button" : isCard ? "img" : "group");
      if (reachable) node.tabIndex = 0;
      else node.removeAttribute("tabindex");
      node.ariaPressed = classes.picked ? "true" : null;
      const state = does || (classes.lit || classes.playable ? "playable" : "not playable");
      node.ariaDescription = reachable ? `${state}, ${title}` : null;
    }
  }

  /** Every legal move as a plain list. */
  list(onChosen) {
    const { all } = this.#now;
    const choose = (gesture) => {
      onChosen();
      if (this.#now.all.includes(gesture)) this.#play(gesture);
    };
    const row = (gesture) => {
      const label = [drawWords(this.table, fullWords(gesture)), el("code", {}, gesture.move)];
      return button(label, () => choose(gesture));
    };
    const ranges = all
      .filter(({ amount }) => amount)
      .map((gesture) => withAmount(gesture, rangeInWords(gesture)).move);
    const notes = [...new Set(ranges)].map((text) => el("p", {}, "On the slider: ", text));
    const sets = new Set(all.filter(({ set }) => set).map(({ action }) => action));
    for (const action of sets) notes.push(el("p", {}, "By picking its cards: ", spaced(action)));
    return el("div", { class: "move-list" }, all.filter(({ set }) => !set).map(row), notes);
  }
}
