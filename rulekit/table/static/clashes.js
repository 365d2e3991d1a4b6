// The set-up form's notes on where the ticked house rules meet.

import { call } from "./api.js";
import { capital, el, put } from "./dom.js";

const note = ({ rules, accepted, sentences }) => {
  const names = capital(rules.map((rule) => rule.replaceAll("-", " ")).join(" and "));
  return el(
    "div",
    { class: accepted ? "meeting" : "clash" },
    el("strong", {}, accepted ? names : `${names} clash`),
    sentences.map((sentence) => el("small", {}, sentence)),
  );
};

export class Clashes {
  element = el("div", { id: "clashes", role: "status" });
  #query = null;
  #asking = false;
  #drawn = null;

  /** The answer may take seconds, so the form does not wait for it. */
  async refresh(query) {
    if (query !== this.#query) this.#draw(null);
    this.#query = query;
    // One at a time, so that ticking many boxes does not search every stack on the way.
    if (this.#asking) return;
    this.#asking = true;
    const answer = await call(`clashes?${query}`).catch(() => ({ clashes: [] }));
    this.#asking = false;
    if (query === this.#query) this.#draw(answer.clashes);
    else this.refresh(this.#query);
  }

  #draw(clashes) {
    const text = JSON.stringify(clashes);
    if (text === this.#drawn) return;
    this.#drawn = text;
    put(this.element, clashes?.map(note) ?? el("small", { class: "waiting" }, "Looking for clashes…"));
  }
}
