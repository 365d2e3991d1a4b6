// A diagnostic that fits any width: lines wrap, and a highlight stands in for the row of carets.

import { el } from "./dom.js";

const EXCERPT = /^ +\|\n *(\d+) \| ?(.*)\n +\| ( *)(\^+|-+) ?(.*)$/m;
const WIDE = /[\p{sc=Han}\p{sc=Hangul}\p{Emoji_Presentation}\u3000-\u30ff\uff01-\uff60]/u;

/** The characters in the terminal columns from `start` up to `end`. */
function columns(text, start, end) {
  let column = 0;
  const within = (letter) => {
    const accent = /\p{Mn}/u.test(letter);
    const at = column - accent;
    column += accent ? 0 : WIDE.test(letter) ? 2 : 1;
    return at >= start && at < end;
  };
  return [...text].filter(within).join("");
}

function pieces(text) {
  const found = EXCERPT.exec(text);
  if (!found) return text;
  const [whole, line, source, { length: start }, { length }, label] = found;
  const code = [
    columns(source, 0, start).trimStart(),
    el("mark", {}, columns(source, start, start + length) || " "),
    columns(source, start + length, Infinity),
  ];
  return [
    text.slice(0, found.index),
    el("span", { class: "excerpt" }, el("small", {}, line), el("span", {}, code)),
    label,
    pieces(text.slice(found.index + whole.length + !label)),
  ];
}

/** Takes any text that the server rendered, with or without excerpts. */
export const diagnostic = (text) => el("pre", { class: "diagnostic" }, pieces(text));
