// The cards that are picked, and what each click and button would do next. It draws nothing.
//
// A click on a card picks it or puts it back. Only a button or a marked pile makes a move, and
// each shows which.
//
// A gesture is a legal move with the `steps` that pick it, each a list of cards of which one must
// be picked, and perhaps the `target` pile or seat that then makes it. Sets are too many to list:
// a `partial` gesture only adds a card to one, and the server says what may follow.

import { rangeKey } from "./amount.js";
import { zoneName } from "./spots.js";

const FEW_BUTTONS = 4;
const MOST_BUTTONS = 14;

/** Whether each of the cards can fill a step of its own. It looks for augmenting paths. */
function fill(steps, cards) {
  const filledBy = [];
  const place = (card, tried) =>
    steps.some((spots, step) => {
      if (tried.has(step) || !spots.includes(card)) return false;
      tried.add(step);
      if (step in filledBy && !place(filledBy[step], tried)) return false;
      filledBy[step] = card;
      return true;
    });
  return cards.length <= steps.length && cards.every((card) => place(card, new Set()));
}

const choiceKey = (gesture) => (gesture.amount ? rangeKey(gesture) : gesture.move);

/**
 * The buttons for the moves of one action. Each has `gestures` and a `kind`: "move" makes its
 * one, "amount" is a slider for a range, and "narrow" leads to more buttons. If the moves are
 * many, one button stands for all that agree up to the argument `split`. Until the player has
 * `begun`, so does one for each player of whom several things may be said.
 */
function buttonsFor(moves, begun) {
  const count = new Set(moves.map(choiceKey)).size;
  if (count === 1 && moves[0].amount) return [{ kind: "amount", gestures: moves }];
  const amountAt = moves.find(({ amount }) => amount)?.amount.index;
  const text = (move, index) => move.arguments[index]?.text;
  const varies = moves[0].arguments.findIndex(
    (_, index) => index !== amountAt && moves.some((m) => text(m, index) !== text(moves[0], index)),
  );
  const [first, second] = moves[0].arguments;
  const byPlayer = !begun && count > FEW_BUTTONS && first.kind === "player" && second;
  const split = byPlayer ? 0 : varies;
  const grouped = byPlayer || (count > MOST_BUTTONS && split >= 0);
  const key = (move) => (grouped ? text(move, split) : choiceKey(move));
  return [...Map.groupBy(moves, key).values()].map((gestures) => ({
    kind: gestures.length === 1 ? "move" : "narrow",
    split: new Set(gestures.map(choiceKey)).size > 1 ? split : null,
    gestures,
  }));
}

export class Selection {
  /**
   * `all` are the seat's gestures, and `picked` the cards in the order of their clicks. `found`
   * is what the server says these cards may become. `narrowed` are the moves that a click chose.
   */
  constructor(all, picked = [], { found = null, narrowed = null } = {}) {
    Object.assign(this, { all, picked, found, narrowed });
    const known = picked.length ? [...all.filter(({ set }) => !set), ...(found ?? [])] : all;
    /** The gestures that these cards are part of. */
    this.open = narrowed ?? known.filter(({ steps }) => fill(steps, picked));
    /** The moves that need no further card. */
    this.ready = this.open.filter(({ steps, button, set }) =>
      picked.length ? steps.length === picked.length && set !== "partial" : button,
    );
  }

  get begun() {
    return this.picked.length > 0 || this.narrowed !== null;
  }

  /** Whether the server has yet to say what the picked cards may become. */
  get waiting() {
    return !this.found && this.picked.length > 0 && this.picked.every((card) => this.#inSets(card));
  }

  /** Whether nothing can be done with the picked cards. */
  get dead() {
    return this.picked.length > 0 && !this.open.length && !this.waiting;
  }

  /** Whether the card lies where cards are picked for sets, or for a move that repeats. */
  #inSets(card) {
    return this.all.some(
      ({ set, repeats, steps }) =>
        (set || repeats) && steps[0]?.some((spot) => zoneName(spot) === zoneName(card)),
    );
  }

  /** The cards that can join those that are picked. */
  get pickable() {
    const { picked } = this;
    const joins = ({ steps }) =>
      steps.flat().filter((card) => !picked.includes(card) && fill(steps, [...picked, card]));
    return new Set(this.open.flatMap(joins));
  }

  /** The marked piles and seats, each with its moves. A click makes the move if it has just one. */
  get marks() {
    const aimed = this.ready.filter(({ target, steps }) => target && (this.begun || !steps.length));
    return Map.groupBy(aimed, ({ target }) => target);
  }

  /** None if the choice is between piles. Moves without arguments have standing buttons. */
  get buttons() {
    const { ready, marks } = this;
    if (this.picked.length && marks.size > 1 && ready.every(({ target }) => target)) return [];
    const moves = ready.filter((gesture) => gesture.arguments.length > 0);
    const actions = [...Map.groupBy(moves, ({ action }) => action).values()];
    return actions.flatMap((each) => buttonsFor(each, this.begun));
  }

  with(picked) {
    return new Selection(this.all, picked);
  }

  /** With the server's gestures for exactly these cards. */
  extend(found) {
    return new Selection(this.all, this.picked, { found });
  }

  narrow(narrowed) {
    return new Selection(this.all, this.picked, { found: this.found, narrowed });
  }

  /**
   * What a click does, given what `hitAt` says is there. It gives the next `selection`, and at most
   * one of: a `move` to make, a `why` to ask the server, or a `refusal` to show.
   */
  click({ card, own, places }) {
    const { picked } = this;
    if (picked.includes(card)) return { selection: this.with(picked.filter((c) => c !== card)) };
    if (this.pickable.has(card)) return { selection: this.with([...picked, card]) };
    const { marks } = this;
    const moves = marks.get(places.find((place) => marks.has(place)));
    if (moves?.length === 1) return { selection: this.with([]), move: moves[0] };
    if (moves) return { selection: this.narrow(moves) };
    const beside = card ? picked.filter((one) => zoneName(one) === zoneName(card)) : [];
    if (card && this.#inSets(card)) return { selection: this.with([...beside, card]) };
    // One card gives way to the next, but several took work, and a slip must not undo it.
    if (beside.length > 1) return this.#overfill(card);
    const instead = [[...picked.filter((one) => !beside.includes(one)), card], [card]]
      .map((cards) => card && this.with(cards))
      .find((selection) => selection?.open.length);
    if (instead) return { selection: instead };
    if (picked.length && !beside.length && places[0]?.startsWith("z:"))
      return this.#misaim(card, places);
    if (!card) return { selection: picked.length > 1 ? this : this.with([]) };
    // A player's own card is picked although it is refused, so the next click is not on its own.
    return { selection: this.with(own ? [card] : []), why: { card, zone: null } };
  }

  /** The selection while a card is dragged: it is picked, with any that it was picked with. */
  lift(hit) {
    if (this.picked.includes(hit.card)) return this;
    const can = [this, this.with([])].find(({ pickable }) => pickable.has(hit.card));
    return can ? can.with([...can.picked, hit.card]) : null;
  }

  /** As `click`, but cards that are dropped are neither put back nor exchanged for another. */
  drop(hit) {
    const { card, places } = hit;
    const home = this.picked.some((one) => places.includes(`z:${zoneName(one)}`));
    if (home || !this.picked.length || !places.length) return { selection: this };
    const { marks } = this;
    if (places.some((place) => marks.has(place))) return this.click({ ...hit, card: null });
    if (this.pickable.has(card)) return this.click(hit);
    return places[0].startsWith("z:") ? this.#misaim(null, places) : { selection: this };
  }

  #overfill(card) {
    const abouts = new Set(this.open.map(({ about }) => about?.trim()).filter(Boolean));
    const refusal = ["That card does not go with those that are picked.", ...abouts].join(" ");
    return { selection: this, refusal, card };
  }

  #misaim(onto, places) {
    const [card] = this.picked;
    if (this.waiting) return { selection: this };
    if (this.open.some(({ target }) => places.includes(target)))
      return { selection: this, refusal: "That move takes more cards.", card };
    // The cards are put back if they are of no use, or hide the pile's own move.
    const { marks } = this.with([]);
    const isInTheWay = this.dead || places.some((place) => marks.has(place));
    const selection = isInTheWay && this.picked.length === 1 ? this.with([]) : this;
    return { selection, why: { card, zone: zoneName(places[0]), onto } };
  }
}
