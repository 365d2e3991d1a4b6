// Steps through a finished game with every card face up.

import { call } from "./api.js";
import { playEvents } from "./board/motion.js";
import { button, byId, el, put } from "./dom.js";
import { sentence } from "./panel.js";

const BEAT_MS = 600;

export class Replay {
  #at = 0;
  #request = 0;
  #playing = false;

  constructor(board, token, length, onLeave) {
    Object.assign(this, { board, token, length });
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
      button("Done", onLeave),
    );
    this.#go(0);
  }

  stop() {
    this.#playing = false;
    this.#request++;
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
    const frame = await call(`seats/${this.token}/replay/${at}`).catch(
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
