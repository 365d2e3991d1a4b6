// The buttons above the hand: those that keep their places, and those for the picked cards.

import { valueOf } from "../board/seats.js";
import { button, byId, capital, el, openDialog, put, spaced } from "../dom.js";
import { amountPicker } from "./amount.js";
import { buttonWords, moveWords } from "./wording.js";

export function drawWords(table, words) {
  const drawn = ({ kind, text }) =>
    kind === "text" ? text : kind === "zone" ? table.zoneTitle(text) : valueOf(table, kind, text);
  return el("span", {}, words.map(drawn));
}

/** The elements for a selection's `buttons`. */
export function choiceButtons(table, buttons, { onMove, onNarrow }) {
  const labels = buttonWords(buttons);
  return buttons.map(({ kind, gestures }, index) => {
    const [first] = gestures;
    if (kind === "amount")
      return amountPicker(gestures, (gesture) => drawWords(table, moveWords(gesture)), onMove);
    const press = () => (kind === "move" ? onMove(first) : onNarrow(gestures));
    return button(drawWords(table, labels[index]), press, {
      class: "choice",
      title: first.about,
      value: gestures.map(({ move }) => move).join("\n"),
    });
  });
}

/** A button for each action that takes no argument. One that is not legal is off, but stays. */
export class StandingButtons {
  #names = null;
  #settledAt = 0;

  /** After other buttons have taken their places, presses count for nothing for `settleMs`. */
  constructor(settleMs, onPress) {
    Object.assign(this, { settleMs, onPress, node: byId("standing") });
  }

  show(buttons) {
    const names = String(buttons.map(({ action }) => action));
    if (names === this.#names) return;
    if (this.#names) this.#settledAt = performance.now() + this.settleMs;
    this.#names = names;
    const draw = ({ action, about }) =>
      button(
        capital(spaced(action)),
        () => performance.now() >= this.#settledAt && this.onPress(action),
        { value: action, title: about },
      );
    put(this.node, buttons.map(draw));
  }

  /** Switches on those of the gestures. One is gold only if nothing else can be done. */
  enable(gestures, hinted) {
    const onlyButtons = gestures.every(({ button }) => button);
    for (const node of this.node.children) {
      const gesture = gestures.find(({ move }) => move === node.value);
      const isPlain = !gesture || gesture.confirm || gesture.move === "decline" || !onlyButtons;
      node.ariaDisabled = !gesture;
      node.classList.toggle("choice", !isPlain);
      node.classList.toggle("hinted", node.value === hinted);
    }
  }
}

/** Asks before a move that the rule file marks, such as giving up. */
export function askFirst(table, gesture, onSure) {
  const name = capital(spaced(gesture.action));
  const dialog = openDialog(
    `${name}?`,
    gesture.about && el("p", {}, gesture.about),
    el(
      "div",
      { class: "buttons", onclick: () => dialog.close() },
      button("Play on", null, { class: "choice", autofocus: true }),
      button(drawWords(table, moveWords(gesture)), onSure, { id: "sure" }),
    ),
  );
  return dialog;
}
