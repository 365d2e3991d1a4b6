// The vars that lie on a card, drawn as badges on its face or its back.

import { el, spaced } from "../dom.js";
import { valueOf } from "../board/seats.js";

const SPEAK_FOR_THEMSELVES = new Set(["suit", "rank", "face", "choice"]);

const drawn = (table, kind, value) =>
  value === null
    ? "none"
    : kind === "suit"
      ? table.deck.suitChip(value)[0]
      : valueOf(table, kind, value);

const spoken = (table, kind, value) =>
  kind === "face" || kind === "suit" || value === null
    ? spaced(value ?? "none")
    : valueOf(table, kind, value);

/** One badge for a family: its name, then the values or the instances that hold. */
function badge(table, columns, values) {
  const [{ family, kind, about, hue }] = columns;
  const name = (kind === "bool" && !values[columns[0].name] ? "not " : "") + spaced(family);
  const parts = (word) =>
    columns.flatMap(({ name, marks }) => [
      ...marks.map((mark) => word(table, mark.kind, mark.text)),
      ...(kind === "bool" ? [] : [word(table, kind, values[name])]),
    ]);
  const words = [name, ...parts(spoken)].join(" ");
  const plain = SPEAK_FOR_THEMSELVES.has(kind) && !columns[0].marks.length;
  // "not 1 4" needs no more of its name.
  const denies =
    name.startsWith("not ") && columns[0].marks.some((mark) => SPEAK_FOR_THEMSELVES.has(mark.kind));
  const look = plain ? "counter bare" : denies ? "counter denial" : "counter";
  const node = el(
    "span",
    { class: look, title: about ? `${words}: ${about}` : words },
    el("span", {}, denies ? "not" : name),
    parts(drawn).map((part) => el("b", {}, part)),
  );
  node.style.setProperty("--hue", hue);
  return { node, words };
}

/** Replaces the badges on a card. `values` has only what differs from its start. */
export function drawCounters(table, card, values = {}) {
  card.querySelector(":scope > .counters")?.remove();
  const columns = (table.card_vars ?? []).filter(({ name }) => name in values);
  const families = [...Map.groupBy(columns, ({ family }) => family).values()];
  const badges = families.map((group) => badge(table, group, values));
  const name = table.deck.spoken(card.dataset.face ?? null);
  if (table.card_vars?.length) card.ariaLabel = [name, ...badges.map((b) => b.words)].join(", ");
  if (badges.length) card.append(el("div", { class: "counters" }, badges.map(({ node }) => node)));
  return card;
}

/** Whether a zone's cards are drawn larger and side by side, so that their counters can be read. */
export const needsRoom = (table, { layout, open, hand, seat }) =>
  Boolean(table.card_vars?.length) &&
  seat !== undefined &&
  (layout === "row" || (layout === "fan" && open && !(hand && seat === table.seat)));
