// The face of a card that has words of its own: its title, attributes and text.
//
// Lengths are in card widths, and follow printed.css.

import { el, setVars, spaced } from "../dom.js";
import { suitIcon } from "./suits.js";

const FONT = '"Helvetica Neue", Arial, "Liberation Sans", sans-serif';
const LINE = 1.1;
/** The room for words, and for the title. A tile's title leaves its pile's number clear. */
const CARD = { width: 0.9, height: 1.26, title: 0.9, largest: 0.13 };
const TILE = { width: 0.92, height: 0.88, title: 0.74, largest: 0.115 };
const SMALLEST_TYPE = 0.04;
const READABLE_PIXELS = 10;
/** Four of the widest fit across a phone. What they cannot show is read by enlarging them. */
const [NARROWEST, WIDEST] = [72, 90];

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

let ruler = null;

/** In type of size 1. It is measured, since fonts differ by a fifth from one system to another. */
function widths(words, weight = "normal") {
  ruler ??= el("canvas").getContext("2d");
  ruler.font = `${weight} 100px ${FONT}`;
  return words.map((word) => ruler.measureText(word).width / 100);
}

function linesFor(lengths, gap, room) {
  let [lines, used] = [0, Infinity];
  for (const length of lengths) {
    if (used + gap + length <= room) used += gap + length;
    else [lines, used] = [lines + Math.ceil(length / room), length % room];
  }
  return lines;
}

/** The largest type, for the title and for the rest, in which all of it fits a shape. */
function fit(title, printing, shape) {
  const heading = widths(title.split(" "), "bold");
  const [space] = widths([" "], "bold");
  const whole = heading.reduce((sum, length) => sum + space + length);
  const head = Math.min(
    1.3 * shape.largest,
    (0.97 * shape.title) / Math.max(...heading, whole > 8 ? whole / 1.6 : whole),
  );
  const room = shape.height - LINE * head * linesFor(heading, space, shape.title / head);
  const attributes = widths(values(printing));
  const paragraphs = printing.text?.split("\n").map((line) => widths(line.split(" "))) ?? [];
  const height = (size) =>
    paragraphs.reduce(
      (sum, words) => sum + Math.max(1, linesFor(words, space, shape.width / size)),
      linesFor(attributes, 0.7, shape.width / size),
    ) * LINE * size;
  let size = shape.largest;
  while (size > SMALLEST_TYPE && height(size) > room) size -= 0.002;
  return [head, size];
}

/** How wide cards must be for their words to be read, in pixels; 0 if they have none. */
export function readableWidth(printings) {
  const sizes = printings.filter(inWords).map((one) => fit(one.title ?? one.rank, one, CARD)[1]);
  const wanted = Math.round(READABLE_PIXELS / Math.min(...sizes));
  return sizes.length ? Math.max(NARROWEST, Math.min(WIDEST, wanted)) : 0;
}

export function drawPrinted(title, printing, look) {
  const heading = look ? `${title} M` : title;
  const [[head, type], [tileHead, tileType]] = [CARD, TILE].map((one) =>
    fit(heading, printing, one),
  );
  return setVars(
    el(
      "div",
      { class: "printed", "aria-hidden": "true" },
      el("b", {}, title, look && suitIcon(look)),
      el(
        "div",
        {},
        values(printing).map((value) => el("i", {}, value)),
      ),
      printing.text && el("p", {}, printing.text),
    ),
    { head, type, "tile-head": tileHead, "tile-type": tileType },
  );
}
