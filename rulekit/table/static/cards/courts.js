// The pictures on court cards and jokers, on a card that is 100 by 140.

import { svg } from "../dom.js";
import { BLACK, BLUE, GOLD, PURPLE, RED, pip } from "./suits.js";

const SKIN = "#fbe3c6";
const WHITE = "#fffdf6";
const INK = {
  stroke: "#2a2433",
  "stroke-width": 0.7,
  "stroke-linejoin": "round",
  "stroke-linecap": "round",
};

const shape = (d, fill = "none") => svg("path", { d, fill });
const dot = (cx, cy, r, fill) => svg("circle", { cx, cy, r, fill });

function robe(main, trim) {
  return [
    shape("M24 70V63C27 56 36 53 43 51H57C64 53 73 56 76 63V70Z", main),
    shape("M41 51.5L44 70H56L59 51.5Z", trim),
    shape("M35 53.5L41 51.5L46 70H40Z", GOLD),
    shape("M65 53.5L59 51.5L54 70H60Z", GOLD),
    [61, 66].map((y) => dot(50, y, 1.3, GOLD)),
    [
      [29, 65],
      [34, 62],
      [71, 65],
      [66, 62],
    ].map(([x, y]) => dot(x, y, 1.2, WHITE)),
  ];
}

const head = () => [
  shape("M41.5 31H58.5V41C58.5 48 54 52 50 52C46 52 41.5 48 41.5 41Z", SKIN),
  shape("M43.7 36.3Q46 35 48.2 36.3M51.8 36.3Q54 35 56.3 36.3M50.3 38.5L49.2 43H51"),
  dot(46, 38.6, 0.7, BLACK),
  dot(54, 38.6, 0.7, BLACK),
];
const lips = () => shape("M47.4 46.2Q50 45.2 52.6 46.2Q50 48.6 47.4 46.2Z", RED);

const FIGURES = {
  king: (main, trim) => [
    shape("M69.5 20L72 25V52H67V25Z", "#dfe6ef"),
    robe(main, trim),
    shape("M64 51H75V54H71V61H68V54H64Z", GOLD),
    shape(
      "M41 30C36 36 39 43 35 49C38 53 43 52 44 49H56C57 52 62 53 65 49C61 43 64 36 59 30Z",
      WHITE,
    ),
    head(),
    shape(
      "M41.5 42C43 46 46 48 50 48C54 48 57 46 58.5 42C60 51 55 57 50 60C45 57 40 51 41.5 42Z",
      WHITE,
    ),
    shape("M43.5 47.5Q46 43 50 44.6Q54 43 56.5 47.5Q53 46 50 46.3Q47 46 43.5 47.5Z", WHITE),
    shape("M47 51L48 55M53 51L52 55M50 51V56"),
    shape("M41 27C41 17 59 17 59 27Z", main),
    shape("M40 32L37 19L44 25L50 16.5L56 25L63 19L60 32Z", GOLD),
    shape("M39.2 28.5H60.8L60 32.5H40Z", trim),
    dot(50, 24.5, 1.4, RED),
  ],
  queen: (main, trim) => [
    shape("M42 28C34 34 38 44 33 55H67C62 44 66 34 58 28Z", "#c9822b"),
    robe(main, trim),
    shape("M46 49H54L58.5 52C57 60 43 60 41.5 52Z", SKIN),
    [
      [45, 53.4],
      [47.3, 55],
      [50, 55.6],
      [52.7, 55],
      [55, 53.4],
    ].map(([x, y]) => dot(x, y, 1, WHITE)),
    head(),
    lips(),
    shape(
      "M41 39C40 32 44 29 50 29C56 29 60 32 59 39C57 34 53 34 50 31.5C47 34 43 34 41 39Z",
      "#c9822b",
    ),
    shape("M42 30L39 21.5L45.5 25.5L50 19L54.5 25.5L61 21.5L58 30Q50 27.5 42 30Z", GOLD),
    [
      [39, 20.5],
      [50, 18],
      [61, 20.5],
    ].map(([x, y]) => dot(x, y, 1.5, WHITE)),
    shape("M70.5 42V60M70.5 52Q75 50 75 46Q71 47 70.5 52", "#3c8a4a"),
    [
      [70.5, 35],
      [73.6, 37.4],
      [72.4, 41],
      [68.6, 41],
      [67.4, 37.4],
    ].map(([x, y]) => dot(x, y, 2.2, RED)),
    dot(70.5, 38.4, 1.6, GOLD),
  ],
  jack: (main, trim) => [
    shape("M70 29H72V62H70Z", "#a8742f"),
    shape("M71 17C75 23 75 27 71 31C67 27 67 23 71 17Z", "#dfe6ef"),
    robe(trim, main),
    shape(
      "M41 30C37 35 38 42 36 46C38 50 43 49 44 46H56C57 49 62 50 64 46C62 42 63 35 59 30Z",
      GOLD,
    ),
    shape("M42 49L39 54L46 57L50 53L54 57L61 54L58 49Z", WHITE),
    head(),
    shape("M47.3 46.3Q50 48 52.7 46.3"),
    shape("M52 25C53 18 60 15 66 17C63 19 62 25 55 27Z", WHITE),
    shape("M39 31C33 24 44 21 51 22C60 22 66 26 61 31Z", main),
    shape("M39.5 29.5H60.5V33H39.5Z", trim),
    dot(55, 31.2, 1.3, GOLD),
  ],
};

/** A double-headed `figure`: king, queen or jack. */
export function court(figure, look) {
  const [main, trim] =
    look.colour === BLACK ? [BLUE, RED] : [look.colour, look.colour === BLUE ? RED : BLUE];
  const half = (transform) =>
    svg("g", { transform }, svg("g", INK, FIGURES[figure](main, trim)), pip(look, 30.5, 24, 10));
  return [
    svg("rect", { x: 24, y: 14, width: 52, height: 112, rx: 2, fill: "#fdf3d8", ...INK }),
    half(null),
    half("rotate(180 50 70)"),
  ];
}

export const jester = () =>
  svg(
    "g",
    { ...INK, transform: "translate(-22.5 12) scale(1.45)" },
    shape("M42 49L31 57L41 57L40 66L47 59L50 69L53 59L60 66L59 57L69 57L58 49Z", PURPLE),
    head(),
    shape("M45 45Q50 51.5 55 45Q50 47 45 45Z", RED),
    shape("M44 31C44 22 46 15 52 11C52 18 57 23 56 31Z", GOLD),
    shape("M41.5 32C39 26 35 25 31 29C31 17 46 17 50 32Z", RED),
    shape("M58.5 32C61 26 65 25 69 29C69 17 54 17 50 32Z", BLUE),
    shape("M40.5 30H59.5V33.5H40.5Z", WHITE),
    [
      [31, 30.5],
      [69, 30.5],
      [52.5, 10],
      [31, 57.5],
      [69, 57.5],
      [40, 67],
      [60, 67],
      [50, 70],
    ].map(([x, y]) => dot(x, y, 1.8, GOLD)),
  );
