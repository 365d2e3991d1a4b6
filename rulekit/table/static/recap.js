// What has happened since the player's last move: in words, and as marks on the cards received.

import { byId, el, put } from "./dom.js";
import { sentence } from "./panel.js";

const MOST_PARAGRAPHS = 200;
const box = byId("recap");

/** The style sheet shows that there is more to scroll to. */
const markScroll = () => box.classList.toggle("more", box.scrollTop > 2);
function showLatest() {
  box.scrollTop = box.scrollHeight;
  markScroll();
}
box.addEventListener("scroll", markScroll);
new ResizeObserver(showLatest).observe(box);

export class Recap {
  #speaker = null;
  #last = { words: null, times: 0 };

  constructor(board) {
    Object.assign(this, { board, table: board.table });
    put(box);
    for (const step of this.table.since) this.add(step);
  }

  /** Takes one step's `events` and `log`. The player's own move starts the account afresh. */
  add({ events, log }) {
    if (events.some(({ kind, player }) => kind === "action" && player === this.table.seat)) {
      put(box);
      this.board.received.clear();
    }
    for (const line of log) this.#write(line);
    while (box.childElementCount > MOST_PARAGRAPHS) box.firstElementChild.remove();
    showLatest();
    this.#follow(events);
  }

  /** A player's moves in a row share a paragraph, since lines are scarce. */
  #write(line) {
    const words = line.pieces.map(({ text }) => text).join("");
    if (box.lastChild && words === this.#last.words) {
      box.lastChild.lastChild.dataset.times = ++this.#last.times;
      return;
    }
    this.#last = { words, times: 1 };
    const speaker = { action: line.pieces[0].seat, heading: "heading" }[line.role];
    if (!box.lastChild || (speaker !== undefined && speaker !== this.#speaker)) box.append(el("p"));
    if (speaker !== undefined) this.#speaker = speaker;
    const stop = line.role === "heading" ? ". " : " ";
    box.lastChild.append(el("span", { class: line.role }, sentence(this.table, line), stop));
  }

  #follow(events) {
    const { received, zones } = this.board;
    let dealing = false;
    for (const { kind, cards, source, target } of events) {
      if (kind === "deal") {
        received.clear();
        dealing = true;
      }
      if (kind !== "move") continue;
      const [from, to] = [zones.get(source).about, zones.get(target).about];
      const left = received.get(source) ?? [];
      for (const face of cards) if (left.includes(face)) left.splice(left.indexOf(face), 1);
      const mine = to.held && to.seat === this.table.seat && from.seat !== to.seat;
      if (mine && !(dealing && from.seat === undefined))
        received.set(target, [...(received.get(target) ?? []), ...cards]);
    }
  }
}
