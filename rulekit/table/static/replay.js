// Steps through a finished game with every card face up, whatever happens at the table meanwhile.

import { call } from "./api.js";
import { Board } from "./board/board.js";
import { playEvents } from "./board/motion.js";
import { Deck } from "./cards/deck.js";
import { button, byId, el, put } from "./dom.js";
import { notify, sentence } from "./panel.js";

const BEAT_MS = 600;

export class Replay {
  #at = 0;
  #request = 0;
  #playing = false;
  #done = false;

  /** `past` describes the game at `path`, and `number` is the table's game. `onLeave` greets it. */
  constructor(path, past, number, onLeave) {
    const zoneTitle = (name) => this.board.zones.get(name).title.toLowerCase();
    const seated = { seat: past.seat ?? 0, onlooker: past.seat === null };
    const board = new Board({ ...past, ...seated, deck: new Deck(past.deck), zoneTitle });
    const { length } = past;
    board.present = [...past.seats.keys()];
    this.leave = () => {
      this.#done = true;
      this.stop();
      onLeave();
    };
    Object.assign(this, { board, path, length, number });
    put(byId("title"), past.name);
    const jump = (to) => this.#jump(to);
    this.slider = el("input", {
      type: "range",
      min: 0,
      max: length,
      "aria-label": "Move",
      oninput: () => jump(Number(this.slider.value)),
    });
    this.toggle = button("Play", () => this.#setPlaying(!this.#playing), { class: "choice" });
    put(
      byId("choices"),
      button("‹", () => jump(this.#at - 1), { "aria-label": "Previous move" }),
      this.toggle,
      button("›", () => jump(this.#at + 1), { "aria-label": "Next move" }),
      this.slider,
      button("Done", this.leave),
    );
    this.#go(0);
  }

  stop() {
    this.#playing = false;
    this.#request++;
  }

  /** Whether it keeps one of the table's messages from the page. It passes on what is urgent. */
  holds({ type, number, gestures, sheet, text }) {
    if (type === "replay" || (type === "table" && this.#done)) return false;
    const tell = (news) =>
      notify("deal", el("p", {}, news), button("Back to the table", this.leave));
    if (type === "table") notify("connection");
    if (type === "error") put(byId("note"), text);
    if (type === "table" && number !== this.number) this.news = "A new game has been dealt. ";
    if (sheet && type === "frame") this.news = "A deal has ended. ";
    if (type === "frame" && gestures.length) tell(`${this.news ?? ""}It is your turn.`);
    else if (type === "frame" && this.news) tell(this.news);
    else if (type === "frame") notify("deal");
    return true;
  }

  #jump(to) {
    this.#setPlaying(false);
    this.#go(Math.max(0, Math.min(this.length, to)));
  }

  #setPlaying(playing) {
    this.#playing = playing;
    this.toggle.textContent = playing ? "Pause" : "Play";
    if (playing) this.#go(this.#at < this.length ? this.#at + 1 : 0);
  }

  async #go(at) {
    const request = ++this.#request;
    const stale = () => request !== this.#request;
    const onward = at === this.shown + 1;
    this.#at = this.slider.value = at;
    const frame = await call(`${this.path}/replay/${at}`).catch(
      (error) => void put(byId("note"), error.message),
    );
    if (stale() || !frame) return;
    this.shown = undefined;
    if (onward) await playEvents(this.board, frame.events, true, stale);
    if (stale()) return;
    this.shown = at;
    this.board.show(frame.view, true);
    put(byId("prompt"), `Replay: move ${at} of ${this.length}`);
    put(
      byId("note"),
      frame.log.slice(0, 3).map((line) => [sentence(this.board.table, line), " "]),
    );
    this.board.makeRoom();
    if (at === this.length) this.#setPlaying(false);
    setTimeout(() => this.#playing && !stale() && this.#go(at + 1), BEAT_MS);
  }
}
