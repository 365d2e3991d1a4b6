// Drives the page's own selection code through one position, without drawing anything.
// test_pointing.py evaluates this function in a page, and judges the moves that it reports.

async ({ table, view, gestures, buttons: standing, wanted, clicks, seed, module }) => {
  const { Selection } = await import(`/static/play/${module}`);
  const { hitAt } = await import("/static/play/spots.js");
  const { buttonWords, markWords, promptWords } = await import("/static/play/wording.js");

  const pick = (items) => items[(seed = (seed * 48271) % 2147483647) % items.length];
  const hit = (spot) => hitAt(spot, table, view, gestures);
  const faults = [];
  const made = [];
  const answers = new Map();

  async function settled(selection) {
    if (!selection.waiting) return selection;
    const key = String(selection.picked);
    if (!answers.has(key)) answers.set(key, await window.continuations(selection.picked));
    return selection.extend(answers.get(key));
  }

  function record({ picked }, { move, then = [] }, shown) {
    made.push({ moves: [move, ...then], picked, ...shown });
  }

  /** A click or a drop. It may make no move but that of a mark which was there to see. */
  async function point(before, spot, how = "click") {
    const at = hit(spot);
    const { selection, move } = before[how](at);
    const fault = (what) => faults.push(`${how} on ${spot} with [${before.picked}] ${what}`);
    if (how === "click" && before.picked.includes(at.card)) {
      const rest = before.picked.filter((card) => card !== at.card);
      if (move || String(selection.picked) !== String(rest)) fault("does not put the card back");
    }
    if (how === "click" && before.pickable.has(at.card) && !selection.picked.includes(at.card))
      fault("does not pick a raised card");
    if (move) {
      const place = at.places.find((one) => before.marks.has(one));
      const marked = before.marks.get(place) ?? [];
      if (marked.length !== 1 || marked[0] !== move) fault(`makes ${move.move} unshown`);
      else record(before, move, { place, label: markWords(marked) });
    }
    return { selection: await settled(selection), move };
  }

  function pressable(selection) {
    const { buttons } = selection;
    const labels = buttonWords(buttons);
    if (new Set(labels.map((words) => JSON.stringify(words))).size < labels.length)
      faults.push(`two buttons look alike with [${selection.picked}]`);
    return buttons.map((button, index) => ({ ...button, words: labels[index] }));
  }

  /** Picks the cards in any order, and follows the buttons and marks that lead to the move. */
  async function reach({ move, cards }) {
    const is = (gesture) => [gesture.move, ...(gesture.then ?? [])].join(", ") === move;
    let selection = new Selection(gestures);
    for (const card of cards) ({ selection } = await point(selection, card));
    for (let depth = 0; depth < 6; depth++) {
      const [place] = [...selection.marks].find(([, moves]) => moves.some(is)) ?? [];
      const button = pressable(selection).find(({ gestures }) => gestures.some(is));
      const isStanding = standing.some(({ action }) => action === move);
      if (place && (!(button || isStanding) || (!selection.narrowed && pick([true, false])))) {
        const next = await point(selection, place);
        if (next.move) return is(next.move);
        ({ selection } = next);
      } else if (button?.kind === "narrow") selection = selection.narrow(button.gestures);
      else if (button) {
        record(selection, button.gestures.find(is), { words: button.words });
        return true;
      } else return isStanding && gestures.some(is);
    }
    return false;
  }

  for (const each of wanted) if (!(await reach(each))) faults.push(`${each.move} cannot be made`);

  const everywhere = [
    ...Object.entries(view.zones).flatMap(([name, { cards }]) => [
      `z:${name}`,
      ...cards.map((_, index) => `c:${index}:${name}`).slice(-15),
    ]),
    ...table.seats.map((_, seat) => `s:${seat}`),
    null,
  ];
  let selection = new Selection(gestures);
  for (let count = 0; count < clicks; count++) {
    const { pickable, picked, marks } = selection;
    const kinds = [[...pickable], picked, [...marks.keys()], everywhere, everywhere];
    const spot = pick(pick(kinds.filter(({ length }) => length)));
    const lifted = count % 5 === 0 && selection.lift(hit(pick([...pickable, ...picked, null])));
    if (lifted) ({ selection } = await point(await settled(lifted), spot, "drop"));
    else ({ selection } = await point(selection, spot));
    if (!promptWords(selection, { faceOf: () => null }).length) faults.push("there is no prompt");
    for (const {
      kind,
      gestures: [gesture],
      words,
    } of pressable(selection))
      if (kind === "move" && count % 4 === 0) record(selection, gesture, { words });
  }
  return { faults, made: [...new Map(made.map((one) => [JSON.stringify(one), one])).values()] };
};
