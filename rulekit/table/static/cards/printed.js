// The face of a card that has words of its own: its title, attributes and text.

import { el, openDialog, setVars, spaced } from "../dom.js";
import { suitIcon } from "./suits.js";

/** Its attributes as they are printed, such as "cost 4" and "flying". */
const values = ({ attributes }) =>
  attributes
    .filter(([, value]) => value !== false)
    .map(([name, value]) => {
      if (typeof value === "string") return spaced(value);
      return value === true ? spaced(name) : `${spaced(name)} ${value}`;
    });

export const inWords = (printing) =>
  [values(printing).join(", "), printing.text].filter(Boolean).join(". ");

export function drawPrinted(title, printing, look) {
  // The title's size leaves room for its longest word, and for all of it on two lines.
  const letters = Math.max(8, title.length / 1.7, ...title.split(" ").map((word) => word.length));
  return setVars(
    el(
      "div",
      { class: "printed", "aria-hidden": "true" },
      el("b", {}, title, look && suitIcon(look)),
      values(printing).map((value) => el("i", {}, value)),
      printing.text && el("p", {}, printing.text),
    ),
    { letters },
  );
}

/** A right click or a long press shows the card large. */
export function enlargeOnDemand(node, name, drawAgain) {
  node.addEventListener("contextmenu", (event) => {
    event.preventDefault();
    if (!node.closest(".enlarged")) openDialog(name, el("div", { class: "enlarged" }, drawAgain()));
  });
}
