// Mouse, finger and keyboard. `current()` gives the Turn that they act on, if there is one.

import { byId, setVars } from "../dom.js";

const DRAG_PIXELS = 10;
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
    if (key in ARROWS && current()?.live) step(ARROWS[key]);
    else if (key === "Escape") current()?.cancel();
    else if ((key === "Enter" || key === " ") && target.matches("[data-spot]"))
      current()?.click(target);
    else if (Object.hasOwn(shortcuts, key.toLowerCase())) shortcuts[key.toLowerCase()]();
    else return;
    event.preventDefault();
  });
}

const stops = () => [
  ...byId("felt").querySelectorAll('[data-spot][tabindex="0"], #choices button'),
];

function step(by) {
  const all = stops();
  const at = all.indexOf(document.activeElement);
  all.at(at < 0 ? Math.min(by, 0) : (at + by) % all.length)?.focus();
}

/** Puts a keyboard player's focus on something that can be played, unless it is there already. */
export function refocus() {
  const playable = stops().filter((node) => node.matches(".lit, .choice"));
  if (
    !keyboardInUse ||
    playable.includes(document.activeElement) ||
    document.activeElement.closest("aside, dialog")
  )
    return;
  (playable.find((node) => node.matches(".hinted")) ?? playable[0])?.focus();
}

function listenToPointer(current) {
  const felt = byId("felt");
  let press = null;
  let dragged = false;
  felt.addEventListener("click", (event) => {
    if (!dragged && !event.target.closest("button, #bar") && event.target.isConnected) {
      current()?.click(event.target, press?.touch);
    }
  });
  felt.addEventListener("pointerdown", (event) => {
    const card = event.button === 0 ? event.target.closest(".card") : null;
    press = {
      card,
      x: event.clientX,
      y: event.clientY,
      touch: event.pointerType === "touch",
      carried: null,
    };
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
    const carried = press?.carried;
    const under =
      carried &&
      event.type === "pointerup" &&
      document.elementFromPoint(event.clientX, event.clientY);
    press = press && { touch: press.touch };
    for (const card of carried ?? []) card.classList.remove("dragged");
    if (under) current()?.drop(under);
  };
  addEventListener("pointerup", release);
  addEventListener("pointercancel", release);
}
