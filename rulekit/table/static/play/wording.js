// What buttons, marked piles and the prompt say. It draws nothing.
//
// Words are a list of `{kind, text}`. A kind is "text", "zone", or that of a value, such as "card".

import { capital, spaced } from "../dom.js";
import { withAmount } from "./amount.js";

const LONGEST_PROMPT = 90;

const text = (words) => ({ kind: "text", text: words });
const inARow = (parts) =>
  parts.flatMap((part, index) => (index ? [text(" "), part] : [part]).flat());
const capitalised = ([first, ...rest]) =>
  first.kind === "text" ? [text(capital(first.text)), ...rest] : [first, ...rest];

function argumentWords({ name, kind, text: value }, named) {
  if (kind === "position") return text(`card ${Number(value) + 1}`);
  if (kind === "pile") return text(`${spaced(name)} ${Number(value) + 1}`);
  const word = { kind, text: value };
  if (kind === "bool") return [text(`(${spaced(name)}: `), word, text(")")];
  return named && kind === "int" ? [text(`${spaced(name)} `), word] : word;
}

/** The action and its first `count` arguments. A move that picks cards shows them instead. */
function plainWords(gesture, count = gesture.arguments.length) {
  const { arguments: given, faces, beyond, set } = gesture;
  const whole = count === given.length;
  const open = (index) => {
    const words = argumentWords(given[index], true);
    // After a row of cards, a bare rank would read as one more.
    const isRank = set && given[index].kind === "rank";
    return isRank ? [text(`(${spaced(given[index].name)} `), words, text(")")] : words;
  };
  const parts =
    whole && faces.length > 0 && given.length > 0
      ? [...faces.map((face) => ({ kind: "card", text: face })), ...beyond.map(open)]
      : given.slice(0, count).map((argument) => argumentWords(argument, given.length > 1));
  return inARow([text(capital(spaced(gesture.action))), ...parts, ...(whole ? [] : [text("…")])]);
}

/** A move as the rule file says it, if it does: "Pass Q♠ to West". */
export const moveWords = (gesture) =>
  gesture.says.length && gesture.arguments.length && !gesture.amount
    ? capitalised(gesture.says)
    : plainWords(gesture);

const place = ({ target, steps }) =>
  steps.length && target?.startsWith("z:")
    ? [text(" → "), { kind: "zone", text: target.slice(2) }]
    : [];

/** With the pile that it goes to, for where none is marked. */
export const fullWords = (gesture) => [...moveWords(gesture), ...place(gesture)];

/** The words on each of a selection's `buttons`. No two are alike. */
export function buttonWords(buttons) {
  const worded = (describe) =>
    buttons.map(({ kind, split, gestures: [first] }) => {
      if (kind === "move") return describe(first);
      const start = first.amount ? withAmount(first, "…") : first;
      return plainWords(start, typeof split === "number" ? split + 1 : undefined);
    });
  const differ = (all) => new Set(all.map((words) => JSON.stringify(words))).size === all.length;
  // A row of sentences that differ in one word, such as bids, is harder to read than the words.
  const tries = [moveWords, plainWords, (gesture) => [...plainWords(gesture), ...place(gesture)]];
  return (
    tries
      .slice(buttons.length > 2 ? 1 : 0)
      .map(worded)
      .find(differ) ?? worded(({ move }) => [text(move)])
  );
}

/** The verb that a marked pile wears. It is an ellipsis where a choice is left. */
export function markWords(gestures) {
  if (gestures.length > 1) return "…";
  const [{ says, action, steps }] = gestures;
  // An action's name may say less than its sentence, as "from hand" does.
  const verb = steps.length > 0 && says[0]?.kind === "text" && says[0].text.split(" ")[0];
  return capital(verb || spaced(action));
}

/** What all the moves say but for their cards, if that names a player: "Pass … to West." */
function sharedWords(gestures) {
  const blanked = gestures.map(({ says }) =>
    says.map((word) => (word.kind === "card" ? text("a card") : word)),
  );
  const [first] = blanked;
  const same = blanked.every((words) => JSON.stringify(words) === JSON.stringify(first));
  return same && first.some(({ kind }) => kind === "player")
    ? [...capitalised(first), text(".")]
    : null;
}

/** What to do next. `about` is the phase's or the question's own text, if it is still news. */
export function promptWords(selection, { about, nothingFits, faceOf }) {
  const { all, picked, begun, ready, marks, pickable, buttons } = selection;
  if (!begun) {
    if (nothingFits) {
      const ways = all.map(({ says, action }) => (says.length ? says : [text(spaced(action))]));
      const listed = ways.flatMap((way, index) => (index ? [text(" or "), ...way] : way));
      return [text("Nothing fits, so "), ...listed, text(".")];
    }
    const said = about?.length <= LONGEST_PROMPT ? about : null;
    const shared = sharedWords(all);
    if (shared) return [...(said ? [text(`${said} `)] : []), ...shared];
    if (said) return [text(said)];
    const orElse = ready.length ? ", or press a button" : "";
    if (pickable.size) return [text(`Pick a raised card${orElse}.`)];
    return [text(marks.size ? "Pick a marked pile, or press a button." : "Press a button.")];
  }
  if (selection.waiting && !ready.length) return [];
  if (selection.dead) return [text(picked.length > 1 ? "Put a card back." : "Pick another card.")];
  if (!ready.length) return [text("Pick another raised card to go with it.")];
  const more = pickable.size ? ", or pick more cards." : ".";
  if (ready.length === 1) {
    const [{ faces, steps }] = ready;
    // A move that names a rank takes the cards that the rules choose.
    const others = steps.length === faces.length && picked.some((c) => !faces.includes(faceOf(c)));
    return [text(`Confirm${more}${others ? " The rules choose the suit." : ""}`)];
  }
  if (buttons.length) return [text(`Choose a move${more}`)];
  const seats = [...marks.keys()].every((spot) => spot.startsWith("s:"));
  return [text(`Pick a marked ${seats ? "player" : "pile"}${more}`)];
}
