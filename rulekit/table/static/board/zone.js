// One zone on the felt. It keeps its card elements from frame to frame, so that they glide.

import { button, counted, el, setVars } from "../dom.js";
import { suitIcon } from "../cards/suits.js";
import { arrange } from "./geometry.js";

export const HEAPS = new Set(["stack", "pile", "aside"]);

export class Zone {
  /** `{face, node}`, bottom first. `face` is null for a card that lies face down. */
  cards = [];
  /** The zones that this one lies on, and that lies on it. */
  base = null;
  cover = null;
  /** Set while cards inside a heap can be chosen. */
  spread = false;
  #most = 0;

  constructor(about, deck, title, onInspect) {
    Object.assign(this, { about, deck, title, name: about.name, spot: `z:${about.name}` });
    const sign = about.marks.find((mark) => mark.kind === "suit" || mark.kind === "rank");
    this.slot = el(
      "div",
      { class: "slot" },
      sign?.kind === "suit" ? suitIcon(deck.looks.get(sign.text)) : sign && deck.title(sign.text),
    );
    this.count = button("", () => onInspect(this), {
      class: "count",
      title: "Look through",
    });
    this.labels = el("div", { class: "labels" });
    this.node = el(
      "div",
      { class: "zone", role: "group", "data-spot": this.spot, title: about.about },
      this.slot,
      this.count,
      this.labels,
    );
  }

  get layout() {
    if (!this.spread) return this.about.layout;
    return this.cards.some(({ face }) => face === null) && this.cards.some(({ face }) => face)
      ? "searched"
      : "fan";
  }

  /** The faces of a view's cards that show. A remembered card still lies face down. */
  facing(cards, view) {
    const { open, top_open } = this.about;
    const [up, down] = [view.face_up?.[this.name], view.face_down?.[this.name]];
    const seen = (index) => open || (top_open && index === cards.length - 1);
    return cards.map((face, index) =>
      up?.includes(index) || (seen(index) && !down?.includes(index)) ? face : null,
    );
  }

  /** Marks the cards that the player would see anyway, and that all can now see. */
  markExposed(view) {
    const up = (this.about.open && view.face_up?.[this.name]) || [];
    this.cards.forEach(({ node }, index) => {
      node.querySelector(":scope > .exposed")?.remove();
      if (!up.includes(index)) return;
      node.append(el("span", { class: "exposed", title: "Everyone sees this card" }));
      node.ariaDescription = "everyone sees it";
    });
  }

  /** Shows a card at `place` with this face, or with its back. Returns its element. */
  turn(place, face) {
    const old = this.cards[place];
    if (!old || old.face === face) return null;
    this.cards[place] = { face, node: this.deck.card(face) };
    old.node.remove();
    return this.cards[place].node;
  }

  /** Makes the zone hold `faces`, reusing the elements that it has. */
  hold(faces) {
    const spare = this.cards;
    this.cards = faces.map((face) => {
      const found = spare.findIndex((card) => card.face === face);
      return found < 0 ? { face, node: this.deck.card(face) } : spare.splice(found, 1)[0];
    });
    for (const card of spare) card.node.remove();
  }

  /** Marks one card for each of `faces` as newly received. */
  mark(faces) {
    const left = [...faces];
    for (const { face, node } of this.cards.toReversed()) {
      const isNew = face !== null && left.includes(face);
      if (isNew) left.splice(left.indexOf(face), 1);
      node.classList.toggle("received", isNew);
      node.ariaDescription = isNew ? "just received" : null;
    }
  }

  /** Removes the card that most likely is `face`, and returns where it was on the screen. */
  take(face) {
    const exact = this.cards.findLastIndex((card) => card.face === face);
    const hidden = this.cards.findLastIndex((card) => card.face === null);
    const [card] = this.cards.splice(exact < 0 ? hidden : exact, 1);
    const place = (card?.node.isConnected ? card.node : this.slot).getBoundingClientRect();
    card?.node.remove();
    return place;
  }

  /** `faceUp`, if it is true or false, overrides how the zone has its cards. */
  add(face, under, faceUp) {
    const shown = (faceUp ?? (this.about.open || (this.about.top_open && !under))) ? face : null;
    const card = { face: shown, node: this.deck.card(shown) };
    this.cards.splice(under ? 0 : this.cards.length, 0, card);
    const order = (one) => this.deck.faces.get(one.face)?.order ?? -1;
    if (this.about.sorted) this.cards.sort((a, b) => order(a) - order(b));
    return card.node;
  }

  /** Puts each card in its place. `space` is as `arrange` takes it; `order` may sort a hand. */
  draw(space, order = null) {
    const { layout, cards, node, base } = this;
    this.#most = Math.max(this.#most, cards.length);
    const shown = order ? cards.toSorted(order) : cards;
    const start = layout === "column" ? (base?.end ?? 0) : 0;
    const least = Math.max(space.least ?? 0, this.#most);
    const { places, width, height, end } = arrange(
      space.abreast && (layout === "fan" || layout === "row") ? "abreast" : layout,
      shown.map((card) => card.face),
      { ...space, start, least, shows: this.about.shows ?? 3 },
    );
    const shift = base && layout !== "column" ? 0.17 : 0;
    node.classList.toggle("covered", Boolean(this.cover) && layout !== "column");
    Object.assign(this, { end, width });
    cards.forEach((card, index) => (card.node.dataset.spot = `c:${index}:${this.name}`));
    let previous = this.slot;
    shown.forEach((card, index) => {
      const { x, y, turn = 0, buried, twin = false } = places[index];
      if (buried) return card.node.remove();
      card.node.classList.toggle("twin", twin);
      setVars(card.node, { x: x + shift / 4, y: y - shift, turn: `${turn}deg` });
      if (previous.nextSibling !== card.node) previous.after(card.node);
      previous = card.node;
    });
    setVars(node, { width, height });
    node.dataset.layout = layout;
    node.classList.toggle("empty", !cards.length);
    node.setAttribute("aria-label", `${this.title}, ${counted(cards.length, "card")}`);
    // Looking through is how the words on overlapping cards are read.
    const hidesMuch = layout === "fan" && (!this.about.open || this.deck.readable);
    const countable = cards.length > (HEAPS.has(layout) || hidesMuch ? 1 : 6);
    this.count.hidden =
      !countable || layout === "column" || (layout === "fan" && Boolean(space.tiers));
    this.count.textContent = cards.length;
    this.count.setAttribute("aria-label", `Look through: ${this.title}`);
  }
}
