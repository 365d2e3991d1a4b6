// Suit symbols, drawn in a box from -50 to 50. Every suit has a shape of its own, so that colour
// is never needed to tell two apart.

import { svg } from "../dom.js";

export const RED = "#c8202f";
export const BLACK = "#1b1d26";
export const BLUE = "#1d54a8";
export const GOLD = "#e8b53a";
export const PURPLE = "#6b35a3";
const GREEN = "#1c7a3d";
const AMBER = "#a86a00";
const ORANGE = "#cf5410";
const GREY = "#6b7280";
const TEAL = "#0c7680";

const disc = (x, y, r, sweep = 1) =>
  `M${x - r} ${y}a${r} ${r} 0 1 ${sweep} ${2 * r} 0a${r} ${r} 0 1 ${sweep} ${-2 * r} 0Z`;
const STEM = "M-3 8H3C4 30 9 42 19 50H-19C-9 42-4 30-3 8Z";

export const SHAPES = {
  heart:
    "M0 49C-9 30-46 4-46-22C-46-38-35-47-23-47C-11-47-3-39 0-27C3-39 11-47 23-47" +
    "C35-47 46-38 46-22C46 4 9 30 0 49Z",
  diamond: "M0-52Q16-23 39 0Q16 23 0 52Q-16 23-39 0Q-16-23 0-52Z",
  spade:
    "M0-51C10-30 44-11 44 12C44 26 34 33 24 33C13 33 4 27 0 15C-4 27-13 33-24 33" +
    `C-34 33-44 26-44 12C-44-11-10-30 0-51Z${STEM}`,
  club: disc(0, -27, 22) + disc(-26, 11, 22) + disc(26, 11, 22) + disc(0, 2, 13) + STEM,
  star: "M0-50L13-16L50-15L21 8L31 44L0 23L-31 44L-21 8L-50-15L-13-16Z",
  coin: disc(0, 0, 45) + disc(0, 0, 34, 0) + "M0-27L8-8L27 0L8 8L0 27L-8 8L-27 0L-8-8Z",
  cup: "M-37-45H37C37-12 24 4 6 9V30C8 37 20 39 27 47H-27C-20 39-8 37-6 30V9C-24 4-37-12-37-45Z",
  sword: "M0-54L12-36L9 15H30V26H6V38L11 46L0 54L-11 46L-6 38V26H-30V15H-9L-12-36Z",
  baton:
    "M4-51C22-51 24-36 19-22L31-24L29-13L15-5L5 50H-10L-10 8L-24-2L-22-12L-12-9C-18-34-14-51 4-51Z",
  leaf: "M0-50C36-24 46 22 4 34V50H-4V34C-46 22-36-24 0-50Z",
  bell:
    "M0-48C24-46 28-22 30 2C31 16 38 24 45 32H-45C-38 24-31 16-30 2C-28-22-24-46 0-48Z" +
    disc(0, 39, 11),
  acorn:
    "M0-50C24-38 28-14 27 0H-27C-28-14-24-38 0-50ZM-36 6H36C36 26 20 36 5 38V50H-5V38C-20 36-36 26-36 6Z",
  moon: "M22-44A47 47 0 1 0 42 24A38 38 0 0 1 22-44Z",
  drop: "M0-50C10-28 35-6 35 14A35 35 0 0 1-35 14C-35-6-10-28 0-50Z",
  circle: disc(0, 0, 42),
  triangle: "M0-44L47 40H-47Z",
  square: "M-37-37H37V37H-37Z",
  cross: "M-15-44H15V-15H44V15H15V44H-15V15H-44V-15H-15Z",
  shield: "M-38-42H38V0C38 26 18 40 0 49C-18 40-38 26-38 0Z",
};

const TRADITIONAL = new Map(
  Object.entries({
    heart: RED,
    diamond: RED,
    spade: BLACK,
    club: BLACK,
    star: PURPLE,
    coin: AMBER,
    cup: RED,
    sword: BLUE,
    baton: GREEN,
    leaf: GREEN,
    bell: AMBER,
    acorn: ORANGE,
    moon: BLUE,
    drop: TEAL,
    circle: RED,
    triangle: GREEN,
    square: BLUE,
    cross: ORANGE,
    shield: TEAL,
  }),
);
const SYNONYMS = new Map(
  Object.entries({
    leave: "leaf",
    wand: "baton",
    stave: "baton",
    pentacle: "coin",
    crosse: "cross",
  }),
);
const COLOUR_WORDS = new Map(
  Object.entries({
    red: RED,
    black: BLACK,
    blue: BLUE,
    green: GREEN,
    yellow: AMBER,
    gold: AMBER,
    orange: ORANGE,
    purple: PURPLE,
    white: GREY,
  }),
);
const SPARE = ["circle", "triangle", "square", "star", "moon", "cross", "drop", "shield"];

/** The look of each suit, by name: traditional where the name is known, else one not in use. */
export function suitLooks(names) {
  const shapes = names.map((name) => {
    const word = name.toLowerCase().replace(/s$/, "");
    return SYNONYMS.get(word) ?? (TRADITIONAL.has(word) ? word : null);
  });
  const colours = names.map((name) =>
    COLOUR_WORDS.get(name.toLowerCase().split("_").find((word) => COLOUR_WORDS.has(word))),
  );
  const free = [...new Set([...SPARE, ...TRADITIONAL.keys()])].filter((s) => !shapes.includes(s));
  return new Map(
    names.map((name, index) => {
      // If one suit is called red, no other should look it.
      const unclaimed = (shape) => colours[index] || !colours.includes(TRADITIONAL.get(shape));
      const shape = shapes[index] ?? free.splice(Math.max(0, free.findIndex(unclaimed)), 1)[0];
      const colour = colours[index] ?? TRADITIONAL.get(shape) ?? BLACK;
      return [name, { path: SHAPES[shape], colour, name, spare: !shapes[index] }];
    }),
  );
}

/** A suit's symbol, `size` wide. When the shapes have run out, it is the start of its name. */
export function pip(look, x, y, size, upsideDown = false) {
  const transform = `translate(${x} ${y}) scale(${size / 100})${upsideDown ? " rotate(180)" : ""}`;
  const paint = { transform, fill: look.colour };
  if (look.path) return svg("path", { d: look.path, ...paint });
  return svg("text", { y: 25, "font-size": 70, ...paint }, look.name.slice(0, 2));
}

export const suitIcon = (look) =>
  svg(
    "svg",
    { class: "suit", viewBox: "-52 -52 104 104", "aria-hidden": "true" },
    pip(look, 0, 0, 100),
  );
