// The form in which the host changes the seats for the next game.

import { call } from "./api.js";
import { capital, el, listed, menu, openDialog, put } from "./dom.js";

const NEW = "new";

/** `onDeal` is given the wishes that the server takes. `ending` is whether a game is still on. */
export async function showSeating(token, table, ending, onDeal) {
  let allowed;
  try {
    allowed = await call(`seats/${token}/seating`);
  } catch (error) {
    return openDialog("Change the seats", el("p", { role: "alert" }, error.message));
  }
  const { min, max, bots } = allowed;
  const people = [...table.seats.entries()].filter(([, { bot, open }]) => !bot && !open);
  const kinds = [
    ...people.map(([seat, { name }]) => [`seat:${seat}`, name]),
    [NEW, "Somebody new"],
    ...bots.map((bot) => [`bot:${bot}`, `${capital(bot)} bot`]),
  ];
  let chosen = table.seats.map(({ bot, open }, seat) =>
    bot ? `bot:${bot}` : open ? NEW : `seat:${seat}`,
  );

  function wish(kind, place) {
    const old = table.seats[place];
    if (kind === NEW) return { open: true, name: old?.open ? old.name : "" };
    if (kind.startsWith("seat:")) return { seat: Number(kind.slice(5)) };
    return { bot: kind.slice(4), name: old?.bot ? old.name : "" };
  }

  function seat(place, kind) {
    // A person who already has a place swaps it for this one.
    const before = kind.startsWith("seat:") ? chosen.indexOf(kind) : -1;
    if (before >= 0) chosen[before] = chosen[place];
    chosen[place] = kind;
    draw(`seat-${place}`);
  }

  function resize(length) {
    chosen = Array.from({ length }, (_, place) => chosen[place] ?? NEW);
    draw("players");
  }

  function draw(focused) {
    const counts = Array.from({ length: max - min + 1 }, (_, step) => [min + step, min + step]);
    const leaving = people.filter(([n]) => !chosen.includes(`seat:${n}`)).map(([, s]) => s.name);
    const field = (label, name, entries, value, onPick) =>
      el("label", {}, label, menu({ name, onchange: (e) => onPick(e.target.value) }, entries, value));
    put(
      form,
      min < max && field("How many", "players", counts, chosen.length, (n) => resize(Number(n))),
      chosen.map((kind, place) =>
        field(`Seat ${place + 1}`, `seat-${place}`, kinds, kind, (picked) => seat(place, picked)),
      ),
      leaving.length > 0 &&
        el("p", {}, `${listed(leaving)} will leave the table, and cannot come back by the same link.`),
      ending && el("p", {}, "This game ends for everyone at the table."),
      el("button", { class: "choice", disabled: leaving.length === people.length }, "Deal"),
    );
    if (focused) form.elements.namedItem(focused).focus();
  }

  const onsubmit = () => onDeal(chosen.map(wish));
  const form = el("form", { class: "seating", method: "dialog", onsubmit });
  draw();
  openDialog("Change the seats", form);
}
