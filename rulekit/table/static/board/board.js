// The felt: seats around it and zones on it, from the server's description of any game.

import { byId, capital, counted, el, openDialog, put, setVars, spaced } from "../dom.js";
import { drawCounters, needsRoom } from "../cards/counters.js";
import { drawPlate, facts, labelWords, teamName, valueOf } from "./seats.js";
import { Sizing } from "./sizing.js";
import { HEAPS, Zone } from "./zone.js";

const LARGE_HAND = 14;
const MANY_PILES = 8;

export class Board {
  zones = new Map();
  present = [];
  /** By zone: the faces that have reached the player since their last move. */
  received = new Map();
  /** Whether the player's hand is held by suit, or else by rank. */
  bySuit = false;
  #seats = [];
  #mostHeld = 0;
  #sizing;

  constructor(table) {
    this.table = table;
    this.felt = byId("felt");
    for (const about of table.zones) {
      this.zones.set(
        about.name,
        new Zone(about, table.deck, this.#title(about), (zone) => this.inspect(zone)),
      );
    }
    for (const zone of this.zones.values()) {
      const { lies_on, family } = zone.about;
      const base = lies_on && this.zones.get(lies_on + zone.name.slice(family.length));
      if (base && base !== zone && !base.cover && !base.base && !zone.cover)
        [zone.base, base.cover] = [base, zone];
    }
    this.#build();
  }

  /** "Your hearts discard", "Meld 1". */
  #title(about) {
    const marks = (...kinds) =>
      about.marks
        .filter(({ kind }) => kinds.includes(kind))
        .map(({ kind, text }) =>
          kind === "int" ? Number(text) + 1 : valueOf(this.table, kind === "suit" ? "" : kind, text),
        );
    const which = marks("rank", "int", "player", "team");
    const words = [this.#owner(about), ...marks("suit"), spaced(about.family), ...which];
    return capital(words.filter(Boolean).join(" "));
  }

  #owner({ seat, team }) {
    if (seat === undefined) return team === undefined ? null : `${teamName(team)}'s`;
    const mine = seat === this.table.seat && !this.table.onlooker;
    return mine ? "your" : `${this.table.seats[seat].name}'s`;
  }

  /** The zones that `belongs` picks, one captioned group for each family. */
  #groups(belongs) {
    const zones = [...this.zones.values()].filter((zone) => !zone.base && belongs(zone.about));
    const families = Map.groupBy(zones, ({ about }) => `${about.family} ${about.team}`);
    return [...families.values()].map((members) => {
      const { about, cover } = members[0];
      const names = [cover?.about.family, about.family].filter(Boolean).map(spaced);
      const caption =
        (about.team === undefined ? "" : `${teamName(about.team)} `) + names.join(" / ");
      const places = members.map((zone) =>
        el("div", { class: "place" }, zone.node, zone.cover?.node),
      );
      const kinds = ["group", about.layout, about.hand && "hand", members.length > 4 && "many"];
      if (about.columns) kinds.push("grid");
      if (this.table.deck.readable && members.length > MANY_PILES && HEAPS.has(about.layout))
        kinds.push("tiles");
      if (members.length === 1 && needsRoom(this.table, about)) kinds.push("roomy");
      return el(
        "div",
        { class: kinds.filter(Boolean).join(" ") },
        setVars(el("div", { class: "places" }, places), { columns: about.columns ?? 1 }),
        el("div", { class: "caption" }, caption),
      );
    });
  }

  #build() {
    const { seats, seat: mine } = this.table;
    this.#seats = seats.map(({ name }, seat) => {
      const plate = el("div", { class: "plate", "data-spot": `s:${seat}` });
      const tags = el("div", { class: "tags" });
      const head = el("div", { class: "head" }, plate, tags);
      const held = (about) => about.hand || about.layout === "aside";
      const own = (wanted) =>
        el(
          "div",
          { class: "groups" },
          this.#groups((about) => about.seat === seat && held(about) === wanted),
        );
      const groups = el(
        "div",
        { class: "groups belongings" },
        seat === mine ? [own(false), own(true)] : [own(true), own(false)],
      );
      const about = {
        class: seat === mine ? "seat mine" : "seat rival",
        "aria-label": name,
        "data-seat": seat,
      };
      return { plate, tags, head, node: el("section", about, head, groups) };
    });
    // Clockwise from the player: up the left side, along the top and down the right.
    const rivals = seats
      .slice(1)
      .map((_, step) => this.#seats[(mine + step + 1) % seats.length].node);
    const aside = rivals.length < 2 ? 0 : rivals.length < 6 ? 1 : 2;
    this.#sizing = new Sizing(this, rivals.length - 2 * aside);
    const shared = (wanted) =>
      this.#groups((about) => about.seat === undefined && wanted(about.layout));
    this.facts = el("div", { class: "tags facts" });
    this.centre = el(
      "section",
      { class: "centre", "aria-label": "The middle of the table" },
      this.facts,
      el(
        "div",
        { class: "groups" },
        shared((layout) => layout !== "column" && layout !== "aside"),
        shared((layout) => layout === "aside"),
      ),
      el(
        "div",
        { class: "groups columns" },
        shared((layout) => layout === "column"),
      ),
    );
    put(
      byId("around"),
      el(
        "div",
        { class: "rivals" },
        el("div", { class: "side left" }, rivals.slice(0, aside)),
        el("div", { class: "side top" }, rivals.slice(aside, rivals.length - aside)),
        el("div", { class: "side right" }, rivals.slice(rivals.length - aside)),
      ),
      this.centre,
    );
    put(byId("near"), this.#seats[mine].node);
    // Room is kept for tags that come and go, so that the cards below them keep still.
    const tagged = this.table.vars.some(
      (cell) => cell.kind === "player" || "seat" in cell || "team" in cell,
    );
    this.felt.classList.toggle("tagged", tagged);
    const { readable } = this.table.deck;
    setVars(this.felt, { readable: `${readable}px` }).classList.toggle("wordy", readable > 0);
    this.felt.classList.toggle("alone", seats.length === 1);
    this.felt.classList.toggle("empty-handed", !this.table.zones.some(({ seat }) => seat === mine));
  }

  /** Shows a view. With `faceUp`, every card that it names is turned over. */
  show(view, faceUp = false) {
    const resize = view.phase !== this.view?.phase;
    this.view = view;
    this.felt.classList.toggle("looking-back", faceUp);
    for (const zone of this.zones.values()) {
      const { cards, known } = view.zones[zone.name];
      // After a showdown, the hands that were shown stay on the table.
      const shown = (view.over || faceUp) && zone.about.held && known.length && known.length === cards.length;
      zone.hold(shown ? known : faceUp ? cards : (view.shown?.[zone.name] ?? zone.facing(cards, view)));
      // No values can be put with faces whose places are not known.
      const vars = shown || view.unplaced?.includes(zone.name) ? [] : view.zones[zone.name].vars;
      zone.cards.forEach(({ node }, place) => drawCounters(this.table, node, vars?.[place]));
      zone.mark(this.received.get(zone.name) ?? []);
      zone.markExposed(view);
      const labels = view.labels.filter((label) => label.zone === zone.name);
      put(
        zone.labels,
        labels.map((label) => el("span", { title: label.about }, labelWords(this.table, label))),
      );
      zone.spread = false;
    }
    this.drawSeats();
    this.fit(this.#largeHandIsHalved() || resize);
  }

  /** Cards that shrank for a large hand may grow again once half of it is played. */
  #largeHandIsHalved() {
    const hand = this.table.zones.find(({ hand, seat }) => hand && seat === this.table.seat);
    const held = this.view.zones[hand?.name]?.cards.length ?? 0;
    const halved = this.#mostHeld >= LARGE_HAND && held * 2 <= this.#mostHeld;
    this.#mostHeld = halved ? held : Math.max(held, this.#mostHeld);
    return halved;
  }

  drawSeats() {
    const { table, view } = this;
    this.#seats.forEach(({ plate, tags }, seat) =>
      put(tags, drawPlate(plate, table, view, seat, this.present)),
    );
    put(this.facts, facts(table, view));
  }

  /** Draws all zones, with cards as large as fit. They grow only when `afresh`, to keep still. */
  fit(afresh) {
    this.#sizing.fit(afresh, this.#drawAll);
  }

  makeRoom() {
    if (this.view) this.#sizing.makeRoom(this.#drawAll);
  }

  #drawAll = () => this.draw([...this.zones.values()]);

  draw(zones) {
    const all = new Set(zones.flatMap((zone) => [zone.base, zone, zone.cover]).filter(Boolean));
    for (const zone of [...all].sort((a, b) => Boolean(a.base) - Boolean(b.base))) {
      const { seat, hand, sorted } = zone.about;
      const held = seat === this.table.seat && hand;
      zone.draw(this.#sizing.space(zone), held && sorted && this.bySuit ? this.#suitOrder : null);
    }
  }

  /** Suits in an order that keeps two of one colour apart where it can. */
  #suitOrder = (a, b) => {
    const { faces, looks } = this.table.deck;
    const byColour = [...Map.groupBy(looks.values(), (look) => look.colour).values()];
    const place = ({ face }) => {
      const look = looks.get(faces.get(face)?.suit);
      const colour = byColour.findIndex((group) => group.includes(look));
      return colour < 0 ? 1000 : byColour[colour].indexOf(look) * byColour.length + colour;
    };
    return place(a) - place(b);
  };

  /** Opens out each heap in which one of `spots` is a card below the top. */
  expose(spots) {
    const closed = [...this.zones.values()].filter(
      (zone) =>
        HEAPS.has(zone.layout) &&
        zone.cards.slice(0, -1).some((_, index) => spots.has(`c:${index}:${zone.name}`)),
    );
    for (const zone of closed) zone.spread = true;
    if (closed.length) this.fit(false);
  }

  /** Notes who laid the cards of a move event, so that a trick shows whose each card is. */
  credit({ cards, source, target }) {
    const [{ seat }, zone] = [this.zones.get(source).about, this.zones.get(target)];
    if (seat === undefined || zone.about.sorted || zone.about.marks.length) return;
    for (const face of cards) {
      const card = zone.cards.findLast((one) => one.face === face);
      if (card) card.node.dataset.by = this.table.seats[seat].name;
    }
  }

  /** Shows what a player says or does beside their name for a moment, unless it would hide a face. */
  speak(seat, content) {
    const { head } = this.#seats[seat];
    head.querySelector(".bubble")?.remove();
    const bubble = el("div", { class: "bubble", "aria-hidden": "true" }, content);
    head.append(bubble);
    const box = bubble.getBoundingClientRect();
    const isUnder = (card) => {
      const { left, right, top, bottom } = card.getBoundingClientRect();
      return left < box.right && right > box.left && top < box.bottom && bottom > box.top;
    };
    if ([...document.querySelectorAll(".card:not(.back)")].some(isUnder)) bubble.remove();
    setTimeout(() => bubble.remove(), 2600);
  }

  inspect(zone) {
    const { cards, known, vars } = this.view.zones[zone.name];
    const spread = (faces, values) =>
      el(
        "div",
        { class: "spread" },
        faces.map((face, n) => drawCounters(this.table, this.table.deck.card(face), values?.[n])),
      );
    const seen = cards.some((face) => face !== null);
    openDialog(
      zone.title,
      zone.about.about && el("p", {}, zone.about.about),
      el(
        "p",
        {},
        counted(cards.length, "card"),
        seen ? (zone.about.sorted ? "." : ", from the bottom up.") : ", face down.",
      ),
      (seen || vars) && spread(cards, vars),
      known.length > 0 && [el("p", {}, "You have seen these go in:"), spread(known)],
    );
  }
}
