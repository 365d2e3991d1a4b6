// How large the cards are, and how much room each zone may take. Rooms are in card widths.

import { needsRoom } from "../cards/counters.js";
import { byId, setVars } from "../dom.js";

const LARGEST_CARD = 150;
/** Below this, cards.css shows a card's plain drawing, whose index is larger. */
const PICTURED_CARD = 58;
const SMALLEST_CARD = 38;
const FINGER_PIXELS = 17;
const WIDTH_BESIDE_HAND = { aside: 0.8, stack: 1, pile: 1.5, column: 1, row: 2.7, fan: 0.5 };

export class Sizing {
  #width = LARGEST_CARD;
  /** Measured once a fit. Measuring it for each zone would lay the page out again each time. */
  #feltWidth = 0;
  /** Set when the seats are drawn sparely, to leave room for the cards. */
  #crowded = false;
  /** "wide", "upright" or "low", as the style sheets decide. */
  #shape = "wide";
  /** Set when the cards have given up much of their size for the bar, until the next move. */
  #squeezed = false;

  /** `top` is how many rivals sit along the top of a wide table. */
  constructor(board, top) {
    Object.assign(this, { board, top, felt: board.felt, table: board.table });
  }

  /** Calls `draw` with ever smaller cards until all fit. They grow only when `afresh`. */
  fit(afresh, draw) {
    const { felt } = this;
    this.#feltWidth = felt.clientWidth;
    afresh ||= this.#squeezed;
    this.#squeezed = false;
    this.#shape = getComputedStyle(felt).getPropertyValue("--shape").trim();
    setVars(felt, { seat: `${Math.floor((felt.clientWidth - 6) / this.#abreast()) - 3}px` });
    const start = afresh ? this.#largest() : this.#width;
    const fitsDownTo = (least, crowded) => {
      this.#crowded = felt.classList.toggle("crowded", crowded);
      for (let width = start; ; width = Math.max(least, Math.floor(width * 0.95))) {
        this.#width = width;
        setVars(felt, { card: `${width}px` });
        draw();
        if (this.#fits()) return true;
        if (width <= least) return false;
      }
    };
    const roomy = this.#shape !== "low" && (afresh || !this.#crowded);
    // Cards with words keep their size, so little is gained by shrinking the others.
    const least = this.table.deck.readable ? PICTURED_CARD : SMALLEST_CARD;
    if ((roomy && fitsDownTo(PICTURED_CARD, false)) || fitsDownTo(least, true)) return;
    // What cannot fit is scrolled to. The player's own cards matter most.
    if (afresh) felt.scrollTop = felt.scrollHeight;
  }

  /** Fits the table again if the bar, which grows with its words and buttons, has overfilled it. */
  makeRoom(draw) {
    if (this.#fits()) return;
    const [before, squeezed] = [this.#width, this.#squeezed];
    this.#squeezed = false;
    this.fit(false, draw);
    this.#squeezed = squeezed || this.#width < 0.92 * before;
  }

  #largest() {
    const { clientWidth, clientHeight } = this.felt;
    const wide = clientWidth < clientHeight ? 7 : 9.4;
    const across = { upright: 4.6, low: 8.4, wide }[this.#shape];
    return Math.max(SMALLEST_CARD, Math.min(LARGEST_CARD, Math.floor(clientWidth / across)));
  }

  /** Cards in flight would count as overflow, so the boxes that hold them are measured. */
  #fits() {
    const { felt } = this;
    const edge = felt.getBoundingClientRect().top + felt.clientTop + felt.clientHeight;
    return (
      byId("near").getBoundingClientRect().bottom + felt.scrollTop <= edge + 1 &&
      byId("around").offsetWidth <= felt.clientWidth
    );
  }

  /** How many rivals sit side by side, in rows of even length. */
  #abreast() {
    const rivals = Math.max(1, this.table.seats.length - 1);
    if (this.#shape === "wide") return Math.min(this.top + 2, 7);
    const most = this.#shape === "low" ? 6 : rivals > 6 ? 4 : 3;
    return Math.ceil(rivals / Math.ceil(rivals / most));
  }

  /** What the plate and the player's other zones leave for the hand, if all can share a line. */
  #handRoom(across) {
    if (this.#shape === "upright") return across - 0.2;
    const low = this.#shape === "low";
    const beside = [...this.board.zones.values()].filter(
      ({ about, base }) => about.seat === this.table.seat && !about.hand && !base,
    );
    const widthOf = ({ about, cards, width = 0 }) =>
      about.layout === "fan" && cards.length ? 0.8 * width + 0.3 : WIDTH_BESIDE_HAND[about.layout];
    const taken = beside.reduce((sum, zone) => sum + widthOf(zone), 0);
    const free = across - (low ? 150 : 235) / this.#width;
    return Math.min(low ? 11 : 7, free - taken >= (low ? 2.6 : 3.6) ? free - taken : free);
  }

  /** The `space` that `arrange` takes, for a zone. */
  space(zone) {
    const { seat, hand, marks, sorted } = zone.about;
    const across = this.#feltWidth / this.#width;
    const upright = this.#shape === "upright";
    // The least of each card that must show, across and down, to be read and to be tapped.
    const tiers =
      this.#width < PICTURED_CARD
        ? { x: 0.38, y: 0.86 }
        : { x: Math.max(0.26, FINGER_PIXELS / this.#width), y: 0.62 };
    if (!marks.length && needsRoom(this.table, zone.about)) return { room: 5.35, wanted: 1 };
    const { readable } = this.table.deck;
    if (readable && seat === this.table.seat && hand) {
      const pixels = upright ? this.#feltWidth - 8 : this.#handRoom(across) * this.#width;
      return { room: pixels / Math.max(readable, this.#width), tiers, abreast: true };
    }
    if (seat === this.table.seat) {
      return hand || zone.spread
        ? { room: this.#handRoom(across), tiers, wanted: 0.66 }
        : { room: this.#shape === "low" ? 3.3 : 4.3, wanted: 0.4 };
    }
    if (seat !== undefined && this.board.view?.shown?.[zone.name])
      return { room: 5, tiers: { x: 0.5, y: 0.86 }, wanted: 0.66, steady: true };
    if (seat !== undefined) {
      const backs = zone.cards.every(({ face }) => face === null);
      const fan = this.#crowded && backs ? 1.6 : upright || this.#crowded ? 2.1 : 2.8;
      return { room: zone.layout === "fan" ? fan : 3.3, wanted: 0.26, steady: true };
    }
    if (readable && !marks.length && zone.about.open) {
      const pixels = upright ? this.#feltWidth - 8 : this.#feltWidth / 2;
      const room = pixels / Math.max(readable, 0.9 * this.#width);
      return { room, wanted: 1, tiers, abreast: true, centred: true };
    }
    if (marks.length)
      return { room: zone.layout === "fan" ? 5.7 : 2.8, wanted: 0.36, tall: upright };
    return {
      room: Math.min(6.5, upright ? across - 0.4 : across * 0.5),
      wanted: 0.4,
      tiers,
      least: sorted || zone.layout !== "row" ? 0 : Math.min(4, this.table.seats.length),
      centred: !zone.base && !zone.cover,
    };
  }
}
