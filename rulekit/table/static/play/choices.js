// Buttons for the moves that clicks on cards cannot tell apart.

import { valueOf } from "../board/seats.js";
import { button, capital, el, spaced } from "../dom.js";

const MOST_BUTTONS = 14;

function argumentLabel(table, { name, kind, text }, named) {
  if (kind === "position") return `card ${Number(text) + 1}`;
  const value = valueOf(table, kind, text);
  return named && (kind === "int" || kind === "bool") ? `${spaced(name)} ${value}` : value;
}

/** A move in words. One that picks cards by rank or number shows the cards instead. */
export function moveLabel(table, gesture, count = gesture.arguments.length) {
  const whole = count === gesture.arguments.length;
  const given = gesture.arguments.slice(0, count);
  const byCards = whole && gesture.faces.length > 0 && given.length > 0;
  const parts = byCards
    ? gesture.faces.map((face) => table.deck.chip(face))
    : given.map((argument) => argumentLabel(table, argument, gesture.arguments.length > 1));
  const rest = byCards
    ? gesture.beyond.map((index) => argumentLabel(table, given[index], true))
    : [];
  const place =
    whole && gesture.aim && gesture.target && `→ ${table.zoneTitle(gesture.target.slice(2))}`;
  const words = [capital(spaced(gesture.action)), ...parts, ...rest, place, !whole && "…"].filter(
    Boolean,
  );
  return el(
    "span",
    {},
    words.flatMap((word, index) => [index > 0 && " ", word]),
  );
}

/** One button a move; or, if they are many, one for each value of the first argument that differs. */
export function choiceButtons(table, gestures, { onMove, onNarrow }) {
  return [...Map.groupBy(gestures, (gesture) => gesture.action).values()].flatMap((moves) => {
    const differs = (index) =>
      moves.some((move) => move.arguments[index].text !== moves[0].arguments[index].text);
    const split = moves[0].arguments.findIndex((_, index) => differs(index));
    const key = (move) => (moves.length > MOST_BUTTONS ? move.arguments[split].text : move.move);
    return [...Map.groupBy(moves, key).values()].map((group) => {
      const [first] = group;
      const about = {
        class: "choice",
        title: first.about,
        value: group.map(({ move }) => move).join("\n"),
      };
      return group.length === 1
        ? button(moveLabel(table, first), () => onMove(first), about)
        : button(moveLabel(table, first, split + 1), () => onNarrow(group), about);
    });
  });
}
