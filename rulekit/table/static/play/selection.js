// Narrows the legal moves down, click by click. It knows nothing of the page.
//
// A gesture is a legal move with the `steps` that pick it, each a list of spots of which one must
// be clicked, and perhaps a `target` spot. A spot is a card, a zone or a seat. Sets are too many
// to list: a `partial` gesture only adds a card to one, and the server says what may follow.

/** What is left of a gesture after `picked`, or null if those clicks do not fit it. */
function remainder(gesture, picked) {
  const steps = [...gesture.steps];
  let { target } = gesture;
  for (const spot of picked) {
    const step = steps.findIndex((spots) => spots.includes(spot));
    if (step >= 0) steps.splice(step, 1);
    else if (spot === target && !steps.length) target = null;
    else return null;
  }
  return { gesture, steps, target };
}

export class Selection {
  /** `picked` are the spots clicked so far. `narrowed` is set once a button chose some moves. */
  constructor(gestures, picked = [], narrowed = false) {
    Object.assign(this, { picked, narrowed });
    this.open = gestures.map((gesture) => remainder(gesture, picked)).filter(Boolean);
    this.gestures = this.open.map(({ gesture }) => gesture);
  }

  get begun() {
    return this.picked.length > 0 || this.narrowed;
  }

  /** The spots that may be clicked next. A target that would decide nothing is not one. */
  get lit() {
    const decides =
      this.open.length === 1 || new Set(this.open.map(({ target }) => target)).size > 1;
    const aimed = ({ steps, target }) =>
      this.picked.length && decides && !steps.length && target ? [target] : [];
    return new Set(this.open.flatMap((rest) => [...rest.steps.flat(), ...aimed(rest)]));
  }

  /** The moves that need a button, since no click on a card or pile would finish them. */
  get buttons() {
    return this.#buttons(true);
  }

  /** The same, and those that a click on a pile would finish. */
  get allButtons() {
    return this.#buttons(false);
  }

  #buttons(aiming) {
    if (!this.begun) return this.gestures.filter((gesture) => gesture.button);
    const { lit, settled } = this;
    const byPile = ({ target }) =>
      aiming &&
      !settled &&
      lit.has(target) &&
      this.open.filter((other) => other.target === target).length === 1;
    const byCard = ({ steps }) => steps.flat().some((spot) => spot.startsWith("c:"));
    return this.open
      .filter((rest) => !byCard(rest) && !byPile(rest) && rest.gesture.set !== "partial")
      .map(({ gesture }) => gesture);
  }

  /** The only move left, once all its cards are picked. */
  get only() {
    const [rest] = this.open;
    return this.open.length === 1 && !rest.steps.length && !rest.gesture.set ? rest.gesture : null;
  }

  /** Whether `only` needs no further click: a card that could go several ways must be aimed. */
  get settled() {
    return Boolean(this.only) && !(this.only.aim && this.open[0].target);
  }

  pick(spot) {
    return new Selection(this.gestures, [...this.picked, spot], this.narrowed);
  }

  narrow(gestures) {
    return new Selection(gestures, this.picked, true);
  }
}
