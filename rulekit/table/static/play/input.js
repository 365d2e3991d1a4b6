// Mouse, finger and keyboard. `current()` gives the Turn that they act on, if there is one.

import { byId, setVars } from "../dom.js";

const DRAG_PIXELS = 10;
const SLIP_PIXELS = 20;
const ARROWS = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 };

let keyboardInUse = false;

export function listen(current, shortcuts) {
  listenToPointer(current);
  addEventListener("pointerdown", () => (keyboardInUse = false));
  addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (document.querySelector("dialog[open]") || event.target.matches("input, select")) return;
    keyboardInUse = true;
    const { key, target } = event;
    if (target.closest("#panel") && (key === "ArrowUp" || key === "ArrowDown")) return;
    const presses = key === "Enter" || key === " ";
    // A key that is held down would go on to make moves that were never seen.
    if (presses && event.repeat) return event.preventDefault();
    if (key in ARROWS && current()?.live) step(ARROWS[key]);
    else if (key === "Escape") current()?.cancel();
    else if (presses && target.matches("[data-spot]")) {
      current()?.click(target);
      if (key === "Enter" && current()?.complete) focusOnMove();
    } else if (Object.hasOwn(shortcuts, key.toLowerCase())) shortcuts[key.toLowerCase()]();
    else return;
    event.preventDefault();
  });
}

const STOPS = '[data-spot][tabindex="0"], #choices button, #standing [aria-disabled="false"]';
const stops = () => [...byId("felt").querySelectorAll(STOPS)];

function focusOnMove() {
  const ways = [...byId("felt").querySelectorAll("#choices .choice"), ...stops().filter(isMarked)];
  (ways.find((node) => node.matches(".hinted")) ?? ways[0])?.focus();
}

const isMarked = (node) => node.matches("[data-does]");

function step(by) {
  const all = stops();
  const at = all.indexOf(document.activeElement);
  all.at(at < 0 ? Math.min(by, 0) : (at + by) % all.length)?.focus();
}

/** Puts a keyboard player's focus on something that can be played, unless it is there already. */
export function refocus() {
  const { activeElement } = document;
  if (!keyboardInUse || activeElement.closest("aside, dialog")) return;
  const all = stops();
  if (all.includes(activeElement) && !activeElement.matches(".dimmed:not(.picked)")) return;
  // A card comes first, since a key that lands on it makes no move.
  const wanted = [".hinted", ".card.lit", ".choice", "#standing *"];
  wanted.flatMap((kind) => all.filter((node) => node.matches(kind)))[0]?.focus();
}

function listenToPointer(current) {
  const felt = byId("felt");
  let press = null;
  let dragged = false;
  felt.addEventListener("click", (event) => {
    if (!dragged && !event.target.closest("button, #bar") && event.target.isConnected)
      current()?.click(event.target);
  });
  felt.addEventListener("pointerdown", (event) => {
    const card = event.button === 0 ? event.target.closest(".card") : null;
    const wasPicked = card?.matches(".picked");
    press = { card, wasPicked, x: event.clientX, y: event.clientY, carried: null };
    dragged = false;
  });
  addEventListener("pointermove", (event) => {
    if (!press?.card) return;
    const [x, y] = [event.clientX - press.x, event.clientY - press.y];
    if (!press.carried && Math.hypot(x, y) > DRAG_PIXELS && current()?.lift(press.card)) {
      const run = press.card
        .closest('[data-layout="column"]')
        ?.querySelectorAll(".picked, .picked ~ .card");
      press.carried = [...(run ?? felt.querySelectorAll(".card.picked"))];
      dragged = true;
    }
    for (const card of press.carried ?? [])
      setVars(card, { dx: `${x}px`, dy: `${y}px` }).classList.add("dragged");
  });
  const release = (event) => {
    const { carried, card, wasPicked, x, y } = press ?? {};
    const under =
      carried &&
      event.type === "pointerup" &&
      document.elementFromPoint(event.clientX, event.clientY);
    press = null;
    for (const node of carried ?? []) node.classList.remove("dragged");
    // A finger that slips a little has still only tapped.
    if (under && Math.hypot(event.clientX - x, event.clientY - y) > SLIP_PIXELS)
      current()?.drop(under);
    else if (under && wasPicked) current()?.click(card);
  };
  addEventListener("pointerup", release);
  addEventListener("pointercancel", release);
}
