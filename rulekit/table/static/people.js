// Who is at the table and who is missed: stand-ins, hosting, the invitation link and one's name.

import { apiLink, HOME, joinedKey, NAME, remember, seatLink } from "./api.js";
import { button, el, openDialog, put } from "./dom.js";
import { notify } from "./panel.js";
import { showSeating } from "./seating.js";

const LOOPBACK = /^(localhost|127\.[\d.]+|\[::1\])$/;

function copyable(label, link, attributes) {
  const onfocus = () => field.select();
  const field = el("input", { readonly: true, value: link, onfocus, ...attributes });
  const copy = button("Copy", async () => {
    field.select();
    // The clipboard API is missing on a plain-HTTP address, as on a home network.
    const copied = await navigator.clipboard?.writeText(link).then(
      () => true,
      () => false,
    );
    if (copied || document.execCommand("copy")) copy.textContent = "Copied";
  });
  return el("div", { class: "invitation" }, el("label", {}, label, field), copy);
}

export class People {
  #invitesNext = location.hash === "#invite";
  #list = el("ul", { class: "people" });
  #noticed = null;
  #hosted = null;

  constructor(token, request) {
    Object.assign(this, { token, request });
  }

  /** Takes a `present` message, and marks the table's seats with it. */
  update(table, presence) {
    Object.assign(this, { table, presence });
    table.host = presence.host === table.seat;
    if (presence.join) remember(joinedKey(presence.join), this.token);
    for (const [number, seat] of table.seats.entries()) {
      seat.open = presence.open.includes(number);
      seat.standIn = presence.stand_ins.includes(number) && !presence.seats.includes(number);
    }
    if (table.host && this.#hosted === false)
      notify("host", el("p", {}, "You are the host now."), button("Dismiss", () => notify("host")));
    if (!table.host) notify("host");
    this.#hosted = table.host;
    put(this.#list, [...table.seats.keys()].map(this.#row));
    if (this.#invitesNext && this.canInvite) this.showInvitation();
    this.#invitesNext = false;
  }

  /** For a new greeting, whose seats may differ. */
  forget() {
    this.presence = this.#noticed = null;
    notify("away");
  }

  get canInvite() {
    return Boolean(this.presence) && (this.#link !== null || this.table.invitations.length > 0);
  }

  get #link() {
    const { join, open } = this.presence;
    return join && open.length ? `${HOME}join/${join}` : null;
  }

  #isMissed = (seat) => this.presence.away.includes(seat) && !this.table.seats[seat].standIn;

  #offerBot(seat, label) {
    return button(label, () => this.request("stand_in", { seat }), { "data-stand-in": seat });
  }

  /** Says so if the game waits for somebody who is away. An invitation lapses by itself. */
  watch({ over, player, question }) {
    if (!this.presence) return;
    const awaited = over || question?.manner === "invite" ? [] : (question?.players ?? [player]);
    const missed = awaited.filter(this.#isMissed).map((seat) => [seat, this.table.seats[seat]]);
    // A button that is drawn again would lose a click.
    const summary = JSON.stringify([missed, this.canInvite]);
    if (summary === this.#noticed) return;
    this.#noticed = summary;
    if (!missed.length) return notify("away");
    const words = ([, { name, open }]) =>
      open ? `Nobody has taken ${name}'s seat. ` : `${name} is away. `;
    notify(
      "away",
      el("p", {}, missed.map(words)),
      missed.map(([seat, { name }]) =>
        this.#offerBot(seat, missed.length > 1 ? `A bot for ${name}` : "Let a bot play"),
      ),
      this.#link && button("Invite", () => this.showInvitation()),
    );
  }

  #row = (seat) => {
    const { name, bot, open, standIn } = this.table.seats[seat];
    const here = this.presence.seats.includes(seat);
    const facts = [
      seat === this.table.seat && "you",
      seat === this.presence.host && "host",
      bot ? `${bot} bot` : open ? "open seat" : here ? "here" : "not here",
      standIn && "a bot plays",
    ];
    return el(
      "li",
      {},
      el("span", {}, el("b", { dir: "auto" }, name), el("small", {}, facts.filter(Boolean).join(" · "))),
      this.#isMissed(seat) && this.#offerBot(seat, "Let a bot play"),
    );
  };

  /** Friends who join make the server greet this page again, which such a dialog outlasts. */
  #open(title, ...content) {
    this.#list.closest("dialog")?.close();
    const dialog = openDialog(title, ...content);
    dialog.classList.add("lasting");
    return dialog;
  }

  showInvitation() {
    const { invitations, seats } = this.table;
    const query = new URLSearchParams({ home: HOME });
    this.#open(
      "Invite the other players",
      this.#link && [
        el("p", {}, "Friends scan this code or open the link, and pick a seat."),
        el("img", {
          class: "qr",
          src: apiLink(`invitations/${this.presence.join}/qr?${query}`),
          alt: "The invitation link as a QR code",
        }),
        copyable("One link for everybody", this.#link, { id: "join-link" }),
      ],
      invitations.length > 0 &&
        el("p", {}, "Send each person their own link. Whoever has a link sees that seat's cards."),
      invitations.map(({ seat, token }) =>
        copyable(seats[seat].name, seatLink(token), { "data-seat": seat }),
      ),
      LOOPBACK.test(location.hostname) &&
        el(
          "p",
          { class: "quiet" },
          "This address works on this computer only. For friends on your network, start the server with ",
          el("code", {}, "--host"),
          " and this computer's address.",
        ),
      this.#link && this.#list,
    );
  }

  show() {
    if (!this.presence) return;
    const value = this.table.seats[this.table.seat].name;
    const field = el("input", { name: "name", value, maxlength: 24, required: true });
    const rename = (event) => {
      event.preventDefault();
      remember(NAME, field.value);
      this.request("name", { name: field.value });
    };
    this.#open(
      "Players",
      this.#list,
      el(
        "form",
        { class: "invitation", onsubmit: rename },
        el("label", {}, "Your name", field),
        el("button", {}, "Rename"),
      ),
      copyable("Your own link, for another device", seatLink(this.token)),
    );
  }

  /** Lets the host seat people anew for the next game. */
  changeSeats(ending) {
    showSeating(this.token, this.table, ending, (seats) => {
      this.#invitesNext = seats.some((wish) => wish.open);
      this.request("again", { seats });
    });
  }
}
