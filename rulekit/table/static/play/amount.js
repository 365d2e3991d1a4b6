// A slider and a field for a move's amount, with the usual sizes beside them.
//
// The server sends only a few moves of a range. Each has `amount`: the `index` of that argument,
// and the legal values as `runs` of [first, last, step].

import { button, el, spaced } from "../dom.js";

const NOTCHES = 200;
const MOST_RUNS_NAMED = 4;

const amountOf = (gesture) => Number(gesture.arguments[gesture.amount.index].text);
const lengthOf = ([first, last, step]) => (last - first) / step + 1;

/** The same move with another amount, or with a word in its place. */
export function withAmount(gesture, amount) {
  const { index } = gesture.amount;
  const given = gesture.arguments.with(index, { ...gesture.arguments[index], text: `${amount}` });
  const move = [gesture.action, ...given.map(({ text }) => text)].join(" ");
  return { ...gesture, arguments: given, move };
}

/** Equal for the moves of one range. */
export const rangeKey = (gesture) => withAmount(gesture, "…").move;

/** The gesture for a legal move that was sent only as part of a range. */
export function inRange(gestures, move) {
  return gestures
    .filter(({ amount }) => amount)
    .map((gesture) => withAmount(gesture, move.split(" ")[gesture.amount.index + 1]))
    .find((gesture) => gesture.move === move);
}

export function rangeInWords({ amount: { runs } }) {
  if (runs.length > MOST_RUNS_NAMED) return `some amounts from ${runs[0][0]} to ${runs.at(-1)[1]}`;
  const named = (run) => {
    const [first, last, step] = run;
    if (lengthOf(run) <= 2) return first === last ? [first] : [first, last];
    return `${first} to ${last}${step > 1 ? ` in steps of ${step}` : ""}`;
  };
  return runs.flatMap(named).join(" or ");
}

/** The amount that has `place` legal ones below it. */
function amountAt(runs, place) {
  for (const run of runs) {
    if (place < lengthOf(run)) return run[0] + place * run[2];
    place -= lengthOf(run);
  }
}

/** How many legal amounts lie below this one, or -1 if it is not legal. */
function placeOf(runs, amount) {
  let below = 0;
  for (const run of runs) {
    const place = (amount - run[0]) / run[2];
    if (Number.isInteger(place) && place >= 0 && place < lengthOf(run)) return below + place;
    below += lengthOf(run);
  }
  return -1;
}

/** `usual` are the gestures of one range. `label(gesture)` words the button that makes the move. */
export function amountPicker(usual, label, onMove) {
  const [first] = usual;
  const { runs, index } = first.amount;
  const name = spaced(first.arguments[index].name);
  const top = runs.reduce((count, run) => count + lengthOf(run), -1);
  // A long range is bent, so that its small amounts, which matter most, get more of the slider.
  const [notches, bend] = top > NOTCHES ? [NOTCHES, 2] : [top, 1];
  const slider = el("input", {
    type: "range",
    max: notches,
    "aria-label": name,
    oninput() {
      field.value = amountAt(runs, Math.round(top * (slider.value / notches) ** bend));
      update(false);
    },
  });
  const field = el("input", {
    type: "number",
    min: runs[0][0],
    max: runs.at(-1)[1],
    value: amountOf(first),
    "aria-label": `${name}: ${rangeInWords(first)}`,
    oninput: () => update(),
    onfocus: () => field.select(),
  });
  const sizes = usual.map((gesture) => {
    const take = () => {
      field.value = amountOf(gesture);
      update();
    };
    return button(`${amountOf(gesture)}`, take, { value: gesture.move });
  });
  const confirm = el("button", { class: "choice", title: first.about });
  const chosen = () => withAmount(first, field.valueAsNumber);

  function update(slide = true) {
    const place = placeOf(runs, field.valueAsNumber);
    const isLegal = place >= 0;
    field.setCustomValidity(isLegal ? "" : `Choose ${rangeInWords(first)}.`);
    if (slide && isLegal) slider.value = notches * (place / top) ** (1 / bend);
    slider.ariaValueText = field.value;
    confirm.value = isLegal ? chosen().move : "";
    confirm.replaceChildren(label(isLegal ? chosen() : withAmount(first, "…")));
    for (const size of sizes) size.ariaPressed = size.value === confirm.value;
  }

  update();
  const onsubmit = (event) => {
    event.preventDefault();
    onMove(chosen());
  };
  const digits = Math.max(...[field.min, field.max].map(({ length }) => length));
  const form = el(
    "form",
    { class: "amount", onsubmit },
    el("div", { class: "sizes", role: "group", "aria-label": "Usual sizes" }, sizes),
    el("div", { class: "any" }, slider, field, confirm),
  );
  // Room for the longest amount, so that the slider keeps still while it is dragged.
  form.style.setProperty("--digits", digits);
  form.style.setProperty("--letters", label(withAmount(first, "")).textContent.length + digits);
  return form;
}
