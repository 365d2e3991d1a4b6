// The invitation link's page: give a name and take an open seat.

import { call, joinedKey, keepChecking, keepSeat, NAME, recall, remember, seatLink } from "./api.js";
import { byId, el, put } from "./dom.js";

const key = location.pathname.split("/").pop();
const TAKEN = joinedKey(key);
let table;
let claiming = false;

function draw(seated) {
  const { game, about, seats } = table;
  const row = ({ name, bot, open }, seat) =>
    el(
      "li",
      {},
      el(
        "span",
        {},
        el("b", { dir: "auto" }, name),
        el("small", {}, `Seat ${seat + 1} · ${bot ? "bot" : open ? "open" : "taken"}`),
      ),
      open && el("button", { class: !seated && "choice", value: seat }, "Sit here"),
    );
  const full = !seats.some(({ open }) => open);
  put(byId("game"), `Join a game of ${game}`);
  put(byId("about"), full && !seated ? "Every seat is taken. The host can add one for the next game." : about);
  put(byId("seats"), seats.map(row));
  byId("name").parentElement.hidden = full;
  byId("join").hidden = false;
}

/** Offers the way back to a seat that this browser has taken, while it is still there. */
async function findOwnSeat() {
  const token = recall(TAKEN, null);
  const own = token && (await call(`seats/${token}`).catch(() => null));
  const back = () => el("a", { class: "button choice", href: seatLink(token) }, `Go back as ${own.names[own.seat]}`);
  put(byId("back"), own && back());
  return Boolean(own);
}

async function refresh() {
  try {
    const now = await call(`invitations/${key}`);
    put(byId("trouble"));
    if (JSON.stringify(now) === JSON.stringify(table)) return;
    const seated = await findOwnSeat();
    table = now;
    draw(seated);
  } catch (error) {
    put(byId("trouble"), error.message);
    if (error.gone) [byId("join").hidden, table] = [true, null];
  }
}

// Whoever takes a second seat in this browser is somebody else.
if (!recall(TAKEN, null)) byId("name").value = recall(NAME, "");
// Enter would take the first open seat, which may be meant for another.
byId("name").onkeydown = (event) => {
  if (event.key !== "Enter" || table.seats.filter(({ open }) => open).length < 2) return;
  event.preventDefault();
  event.target.blur();
};
byId("join").oninput = () => put(byId("refusal"));
byId("join").onsubmit = async (event) => {
  event.preventDefault();
  // A second tap would take a second seat, or be told that the first is taken.
  if (claiming || !event.submitter) return;
  claiming = true;
  const wish = { number: table.number, seat: Number(event.submitter.value), name: byId("name").value };
  try {
    const { token } = await call(`invitations/${key}`, "POST", wish);
    keepSeat(token);
    remember(TAKEN, token);
    remember(NAME, wish.name);
    location.replace(seatLink(token));
  } catch (error) {
    claiming = false;
    put(byId(error.down ? "trouble" : "refusal"), error.message);
    refresh();
  }
};

keepChecking(() => claiming || refresh());
