// The form that opens a table: players, seats, house rules and options.

import { call, NAME, recall, remember, seatLink } from "./api.js";
import { Clashes } from "./clashes.js";
import { diagnostic } from "./diagnostic.js";
import { capital, el, menu, put, spaced } from "./dom.js";

// Who takes a seat, if not a bot: whoever claims it, or whoever the host sends its link to.
const [INVITED, BY_LINK] = ["*", ""];
const isBot = (kind) => kind !== INVITED && kind !== BY_LINK;

const explained = (title, about) => el("span", {}, title, about && el("small", {}, about));

export class Setup {
  #seats = [{ name: recall(NAME, ""), kind: INVITED }];
  #drawn = null;
  #request = 0;
  #answered = 0;
  #clashes = new Clashes();

  /** `onTrouble` is given an error that has nothing to do with what is in the form. */
  constructor(form, onTrouble) {
    Object.assign(this, { form, onTrouble, problem: el("div", { role: "alert" }) });
    form.oninput = () => this.clearProblem();
    form.onsubmit = (event) => {
      event.preventDefault();
      this.#open();
    };
  }

  /** Sets the bots that the server has. */
  offer(bots) {
    for (const seat of this.#seats)
      if (isBot(seat.kind) && !bots.includes(seat.kind)) seat.kind = bots[0];
    if (String(bots) !== String(this.bots)) this.#drawn = null;
    this.bots = bots;
  }

  clearProblem() {
    put(this.problem);
  }

  choose(key, { players = null, options = {}, variants = [] }) {
    if (key === this.key) return Promise.resolve();
    // The form of the last game must not be sent with this one's key.
    this.form.inert = true;
    this.#drawn = null;
    Object.assign(this, {
      key,
      players,
      options: new Map(Object.entries(options)),
      variants: new Set(variants),
    });
    return this.refresh();
  }

  /** Like `refresh`, but it never overtakes a request that is on its way. */
  poll() {
    if (this.#answered === this.#request) this.refresh();
  }

  /** Asks the server again, and redraws if the rule file or the house rules have changed. */
  async refresh() {
    const request = ++this.#request;
    const query = new URLSearchParams([
      ["game", this.key],
      ...[...this.variants].map((key) => ["with", key]),
    ]);
    const game = await call(`setup?${query}`).catch((error) => void this.onTrouble(error));
    const text = `${query} ${JSON.stringify(game)}`;
    if (request !== this.#request) return;
    this.#answered = request;
    if (!game) return;
    this.form.inert = false;
    this.#clashes.refresh(String(query));
    if (text === this.#drawn) return;
    this.clearProblem();
    [this.game, this.#drawn] = [game, text];
    this.#draw();
  }

  #draw() {
    const { game, form } = this;
    const focused = document.activeElement.name;
    const sound = game.players && !game.errors.length;
    if (sound)
      this.players = Math.min(
        game.players.max,
        Math.max(game.players.min, this.players ?? game.players.default),
      );
    const section = (title, rows) =>
      rows.length > 0 && el("fieldset", {}, el("legend", {}, title), rows);
    put(
      form,
      el("h2", {}, game.name),
      game.about && el("p", { class: "quiet" }, game.about),
      [...game.errors, ...game.warnings].map(diagnostic),
      sound && section("Players", [this.#playerCount(), ...this.#seatRows()]),
      section(
        "House rules",
        game.variants.map((variant) => this.#variantRow(variant)),
      ),
      this.#clashes.element,
      sound &&
        section(
          "Options",
          game.options.map((option) => this.#optionRow(option)),
        ),
      el(
        "footer",
        {},
        this.problem,
        el("button", { class: "choice", id: "deal", disabled: !sound }, "Deal"),
      ),
    );
    form.dataset.game = this.key;
    if (focused) form.elements.namedItem(focused)?.focus();
  }

  #playerCount() {
    const { min, max } = this.game.players;
    const counts = Array.from({ length: max - min + 1 }, (_, step) => [min + step, min + step]);
    const onchange = ({ target }) => {
      this.players = Number(target.value);
      this.#draw();
    };
    return (
      min < max &&
      el("label", {}, "How many", menu({ name: "players", onchange }, counts, this.players))
    );
  }

  #seatRows() {
    const kinds = [
      [INVITED, "Person"],
      [BY_LINK, "Person, own link"],
      ...this.bots.map((bot) => [bot, `${capital(bot)} bot`]),
    ];
    return Array.from({ length: this.players }, (_, index) => {
      const seat = (this.#seats[index] ??= { name: "", kind: this.bots[0] });
      const who = menu(
        {
          name: `seat-${index}`,
          "aria-label": `Who takes seat ${index + 1}`,
          onchange: ({ target }) => (seat.kind = target.value),
        },
        kinds,
        seat.kind,
      );
      const oninput = ({ target }) => {
        // A name means a person. To name a bot, pick it afterwards.
        if (!seat.name && isBot(seat.kind)) who.value = seat.kind = INVITED;
        seat.name = target.value;
      };
      const name = {
        name: `name-${index}`,
        value: seat.name,
        maxlength: 24,
        placeholder: index ? "Name" : "Your name",
        "aria-label": `Name in seat ${index + 1}`,
      };
      return el("div", { class: "seat-row" }, el("input", { ...name, oninput }), who);
    });
  }

  #variantRow({ key, about }) {
    const onchange = ({ target }) => {
      this.variants[target.checked ? "add" : "delete"](key);
      this.refresh();
    };
    const box = el("input", {
      type: "checkbox",
      name: `with-${key}`,
      checked: this.variants.has(key),
      onchange,
    });
    return el("label", {}, explained(capital(key.replaceAll("-", " ")), about), box);
  }

  #optionRow({ name, about, default: start, min, max, choices }) {
    const value = this.options.get(name) ?? start;
    const onchange = ({ target }) =>
      this.options.set(name, target.type === "checkbox" ? target.checked : target.value);
    const shared = { name: `option-${name}`, onchange };
    const field = choices.length
      ? menu(
          shared,
          choices.map((choice) => [choice, spaced(choice)]),
          value,
        )
      : typeof start === "boolean"
        ? el("input", { ...shared, type: "checkbox", checked: value })
        : el("input", { ...shared, type: "number", value, min, max, required: true });
    return el("label", {}, explained(capital(spaced(name)), about), field);
  }

  async #open() {
    const seats = this.#seats
      .slice(0, this.players)
      .map(({ name, kind }) => ({ name, bot: isBot(kind) ? kind : null, open: kind === INVITED }));
    const options = Object.fromEntries(
      [...this.options].filter(([name]) => this.game.options.some((one) => one.name === name)),
    );
    const deal = this.form.querySelector("#deal");
    deal.disabled = true;
    this.clearProblem();
    try {
      const { token } = await call("tables", "POST", {
        game: this.key,
        variants: [...this.variants],
        options,
        seats,
      });
      remember(NAME, seats.find(({ bot }) => !bot).name);
      location.assign(`${seatLink(token)}#invite`);
    } catch (error) {
      if (error.down) this.onTrouble(error);
      else put(this.problem, diagnostic(error.message));
    }
    deal.disabled = false;
  }
}
