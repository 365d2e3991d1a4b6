// Draws and names the cards of any deck. Each face has a full drawing and a plain one with a large
// index; the style sheet picks by the card's size.

import { el, spaced, svg } from "../dom.js";
import { court, jester } from "./courts.js";
import { rankIndexes } from "./indexes.js";
import { drawPrinted, inWords, readableWidth } from "./printed.js";
import { BLACK, GOLD, PURPLE, SHAPES, pip, suitIcon, suitLooks } from "./suits.js";

const COURTS = new Map(
  Object.entries({ j: "jack", q: "queen", k: "king", knight: "jack", knave: "jack" }),
);
const SPOKEN = new Map(Object.entries({ a: "ace", j: "jack", q: "queen", k: "king", w: "wild" }));
const PICTURED = new Set(COURTS.values());

// Pips as [column, row], from -1 to 1.
const sides = (...rows) =>
  rows.flatMap((row) => [
    [-1, row],
    [1, row],
  ]);
const middle = (...rows) => rows.map((row) => [0, row]);
const PIPS = [
  [],
  middle(0),
  middle(-1, 1),
  middle(-1, 0, 1),
  sides(-1, 1),
  [...sides(-1, 1), ...middle(0)],
  sides(-1, 0, 1),
  [...sides(-1, 0, 1), ...middle(-0.5)],
  [...sides(-1, 0, 1), ...middle(-0.5, 0.5)],
  [...sides(-1, -1 / 3, 1 / 3, 1), ...middle(0)],
  [...sides(-1, -1 / 3, 1 / 3, 1), ...middle(-2 / 3, 2 / 3)],
];

/** Centred text, made smaller and then squeezed until it is no wider than `room`. */
function lettering(text, x, y, size, room, fill) {
  const width = [...text].length * 0.62;
  const fitted = Math.max(size * 0.5, Math.min(size, (1.35 * room) / width));
  const squeeze =
    width * fitted > room ? { textLength: room, lengthAdjust: "spacingAndGlyphs" } : {};
  return svg("text", { x, y, "font-size": fitted, fill, ...squeeze }, text);
}

function wildBurst(look) {
  const ray = (turn) =>
    svg("path", { d: "M-5-21L0-33L5-21Z", fill: GOLD, transform: `rotate(${turn * 30})` });
  const ring = svg("circle", { r: 21, fill: "#fdf3d8", stroke: GOLD, "stroke-width": 2 });
  return [
    svg(
      "g",
      { transform: "translate(50 68)" },
      Array.from({ length: 12 }, (_, turn) => ray(turn)),
      ring,
    ),
    pip(look, 50, 68, 26),
    lettering("WILD", 47, 119, 14, 50, look.colour),
  ];
}

function centre(word, rank, look, suited) {
  if (word === "joker") return jester();
  if (word === "wild") return wildBurst(look);
  const figure = COURTS.get(word) ?? word;
  if (PICTURED.has(figure)) return court(figure, look);
  const pips = suited && (word === "ace" ? PIPS[1] : /^[1-9]\d?$/.test(word) && PIPS[Number(word)]);
  if (!pips) {
    const name = lettering(spaced(rank), 50, suited ? 72 : 84, 40, 60, look.colour);
    return [name, suited && pip(look, 50, 94, 26)];
  }
  const size = pips.length === 1 ? 46 : pips.length < 4 ? 25 : 20;
  return pips.map(([column, row]) => pip(look, 50 + 15.5 * column, 70 + 41 * row, size, row > 0));
}

function drawFace(rank, index, suit) {
  const word = SPOKEN.get(rank.toLowerCase()) ?? rank.toLowerCase();
  const special = word === "joker" || word === "wild";
  const look = suit ?? { path: SHAPES.star, colour: special ? PURPLE : BLACK };
  const figure = COURTS.get(word) ?? word;
  const marked = Boolean(suit) || special || PICTURED.has(figure);
  const corner = (transform) =>
    svg(
      "g",
      { transform },
      lettering(index, 12.5, 23, 22, 19, look.colour),
      marked && pip(look, 12.5, 35, 15),
    );
  const drawing = (name, ...parts) =>
    svg("svg", { class: name, viewBox: "0 0 100 140", "aria-hidden": "true" }, parts);
  return [
    drawing(
      "full",
      centre(word, rank, look, Boolean(suit)),
      look.spare && lettering(spaced(look.name), 48, 136, 11, 54, look.colour),
      corner(null),
      corner("rotate(180 50 70)"),
    ),
    drawing(
      "plain",
      (PICTURED.has(figure) || special) &&
        svg("rect", {
          x: 39,
          y: 66,
          width: 55,
          height: 68,
          rx: 6,
          fill: "#f9e6b0",
          stroke: GOLD,
          "stroke-width": 2,
        }),
      lettering(index, 21, 37, 40, 34, look.colour),
      marked && [pip(look, 20, 58, 28), pip(look, 66.5, 101, 46)],
      marked && svg("g", { class: "beside" }, pip(look, 78, 23, 29)),
    ),
  ];
}

export class Deck {
  #drawings = new Map();

  constructor({ suits, faces, printings = [] }) {
    this.printings = new Map(printings.map((printing) => [printing.rank, printing]));
    this.looks = suitLooks(suits);
    this.indexes = rankIndexes(faces.map(({ rank }) => rank));
    this.faces = new Map(faces.map((face, order) => [face.text, { ...face, order }]));
    const printed = faces.filter((face) => this.#isPrinted(face));
    /** The width in pixels at which the cards' words can be read, or 0 if they have none. */
    this.readable = readableWidth(printed.map(({ rank }) => this.printings.get(rank)));
  }

  /** A card of a usual pack that was only given attributes keeps its picture. */
  #isPrinted({ rank, suit }) {
    const printing = this.printings.get(rank);
    return Boolean(printing && (printing.title || printing.text || suit === null));
  }

  /** A card, face down if `text` is null. */
  card(text) {
    const node = el("div", {
      class: text === null ? "card back" : "card",
      role: "img",
      "aria-label": this.spoken(text),
    });
    if (text === null) return node;
    const { rank, suit } = this.faces.get(text);
    const [printing, look] = [this.printings.get(rank), this.looks.get(suit)];
    if (!this.#drawings.has(text)) {
      const drawing = this.#isPrinted({ rank, suit })
        ? [drawPrinted(this.title(rank), printing, look)]
        : drawFace(rank, this.indexes.get(rank), look);
      this.#drawings.set(text, drawing);
    }
    if (printing) node.title = inWords(printing);
    node.dataset.face = text;
    node.append(...this.#drawings.get(text).map((drawing) => drawing.cloneNode(true)));
    return node;
  }

  title(rank) {
    return this.printings.get(rank)?.title ?? spaced(rank);
  }

  spoken(text) {
    if (text === null) return "face-down card";
    const { rank, suit } = this.faces.get(text);
    const name =
      this.printings.get(rank)?.title ?? SPOKEN.get(rank.toLowerCase()) ?? spaced(rank);
    return suit === null ? name : `${name} of ${spaced(suit)}`;
  }

  /** A card's name, for use inside a sentence. */
  chip(text) {
    const face = this.faces.get(text);
    if (!face) return text;
    const look = this.looks.get(face.suit);
    const name = { class: "chip", role: "img", "aria-label": this.spoken(text) };
    const node = el("span", name, this.title(face.rank), look && suitIcon(look));
    node.style.color = look?.colour ?? PURPLE;
    return node;
  }

  suitChip(name) {
    return [el("span", { class: "chip" }, suitIcon(this.looks.get(name))), ` ${spaced(name)}`];
  }
}
