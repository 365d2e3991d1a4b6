// Shows a card with words large, on a long press, a right click or a key. It never makes a move.

import { el, openDialog } from "../dom.js";

const HOLD_MS = 450;
const SLIP_PIXELS = 10;

const printedAt = (node) => node.closest(".card[title]");

function enlarge(card) {
  if (document.querySelector(".enlarged")) return;
  const copy = el("div", { class: "card", role: "img" }, [...card.cloneNode(true).children]);
  copy.ariaLabel = [card.ariaLabel, card.title].join(". ");
  // A card of a usual pack keeps its picture, so its attributes go beside it.
  const words = !copy.querySelector(".printed") && el("p", {}, card.title);
  openDialog(card.ariaLabel, el("div", { class: "enlarged" }, copy), words);
}

/** Every kind of card that has words. */
export function showAllCards(deck) {
  const faces = [...deck.faces.values()].filter(({ rank }) => deck.printings.has(rank));
  if (!faces.length) return;
  const kinds = [...Map.groupBy(faces, ({ rank }) => rank).values()];
  const cards = kinds.map(([{ text }]) => Object.assign(deck.card(text), { tabIndex: 0 }));
  openDialog(
    "The cards",
    el("p", {}, "To enlarge any card, hold it, right-click it, or go to it and press Z."),
    el("div", { class: "spread" }, cards),
  ).classList.add("gallery");
}

export function enlargeOnDemand() {
  let press = null;
  let held = false;
  const letGo = () => clearTimeout(press?.timer);
  const hold = (card) => {
    held = true;
    // The press is used up: it must not go on to drag the card.
    dispatchEvent(new PointerEvent("pointercancel"));
    enlarge(card);
  };
  addEventListener("pointerdown", (event) => {
    letGo();
    held = false;
    const card = event.button === 0 && event.isPrimary && printedAt(event.target);
    press = card && { x: event.clientX, y: event.clientY, timer: setTimeout(hold, HOLD_MS, card) };
  });
  addEventListener("pointermove", ({ clientX, clientY }) => {
    if (press && Math.hypot(clientX - press.x, clientY - press.y) > SLIP_PIXELS) letGo();
  });
  addEventListener("pointerup", letGo);
  addEventListener("pointercancel", letGo);
  // Lifting the finger clicks, which would pick the card or close the dialog.
  addEventListener("click", (event) => held && event.stopPropagation(), { capture: true });
  addEventListener("contextmenu", (event) => {
    const card = printedAt(event.target);
    if (card || held) event.preventDefault();
    if (card) enlarge(card);
  });
  addEventListener("keydown", ({ key, target, ctrlKey, metaKey }) => {
    held = false;
    if (key.toLowerCase() !== "z" || ctrlKey || metaKey || target.matches("input, select")) return;
    const top = target.matches(".zone") && [...target.querySelectorAll(".card")].at(-1);
    const card = printedAt(top || target) ?? document.querySelector(".card[title]:hover");
    if (card) enlarge(card);
  });
}
