// Plays a move's events on the board, so that the eye can follow each card.

import { el, setVars } from "../dom.js";

const FLIGHT_MS = 320;
const FLIP_MS = 260;
const LOOK_MS = 650;
const MOST_GHOSTS = 8;
const STILL = matchMedia("(prefers-reduced-motion: reduce)");

const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const middle = (box) => [box.left + box.width / 2, box.top + box.height / 2];

/** Flies a copy of a card from the box `from` to where `node` lies, which it hides till then. */
async function fly(board, face, from, node, zone, delay) {
  if (STILL.matches) return;
  const goal = node.isConnected ? node : zone.slot;
  const width = zone.slot.offsetHeight / 1.4 || 40;
  const ghost = setVars(board.table.deck.card(face), { w: `${width}px` });
  const at = ([x, y], scale) => ({ translate: `${x - width / 2}px ${y - width * 0.7}px`, scale });
  ghost.classList.add("ghost");
  document.body.append(ghost);
  node.style.visibility = "hidden";
  const path = [
    at(middle(from), from.height / 1.4 / width || 1),
    at(middle(goal.getBoundingClientRect()), 1),
  ];
  ghost.animate(path, {
    duration: FLIGHT_MS,
    delay,
    easing: "cubic-bezier(.3,.7,.3,1)",
    fill: "both",
  });
  await pause(FLIGHT_MS + delay);
  node.style.visibility = "";
  ghost.remove();
}

function move(board, { cards, source, target, under, face_up }, faceUp) {
  const [from, to] = [board.zones.get(source), board.zones.get(target)];
  const starts = cards
    .toReversed()
    .map((face) => from.take(face))
    .reverse();
  const nodes = cards.map((face) => to.add(face, under, faceUp || face_up));
  board.credit({ cards, source, target });
  board.draw([from, to]);
  const first = Math.max(0, cards.length - MOST_GHOSTS);
  const flights = cards
    .slice(first)
    .map((face, n) => fly(board, face, starts[first + n], nodes[first + n], to, n * 35));
  return Promise.all(flights);
}

/** Turns cards over where they lie. In a sorted zone, any back may be the one that is turned. */
async function flip(board, { cards, zone: name, places, face_up }) {
  const zone = board.zones.get(name);
  const anyBack = () => zone.cards.findLastIndex(({ face }) => face === null);
  const nodes = cards.map((face, n) => zone.turn(places[n] ?? anyBack(), face_up ? face : null));
  board.draw([zone]);
  if (STILL.matches) return;
  for (const node of nodes) node?.animate({ scale: ["0 1", "1 1"] }, FLIP_MS);
  await pause(FLIP_MS);
}

/** Holds up cards that lie face down. */
async function reveal(board, { cards, zone: name }) {
  const zone = board.zones.get(name);
  const faces = cards.filter(
    (face) => face !== null && !zone.cards.some((card) => card.face === face),
  );
  if (!faces.length) return;
  const shown = el(
    "div",
    { class: "spread shown" },
    faces.map((face) => board.table.deck.card(face)),
  );
  document.body.append(shown);
  const [x, y] = middle(zone.node.getBoundingClientRect());
  const within = (at, size, room) => `${Math.max(4, Math.min(room - size - 4, at - size / 2))}px`;
  shown.style.left = within(x, shown.offsetWidth, innerWidth);
  shown.style.top = within(y, shown.offsetHeight, innerHeight);
  await pause(LOOK_MS + 100 * Math.min(faces.length, 8));
  shown.remove();
}

/** Resolves when the events have been played, or as soon as `hurry()` is true. */
export async function playEvents(board, events, faceUp, hurry) {
  const landed = new Set();
  let flights = [];
  let route = null;
  let turnedUp = false;
  for (const event of events) {
    // Without motion there are still the pauses, unless the server wants no waiting either.
    if ((STILL.matches && !board.table.pace) || document.hidden || hurry()) break;
    if (!["move", "show", "flip", "deal", "shuffle"].includes(event.kind)) continue;
    const next = event.kind === "move" && `${event.source} ${event.target}`;
    if (next && next === route) await pause(70);
    else await Promise.all(flights.splice(0));
    route = next;
    // Let everyone see a trick or a pile before it is swept away.
    if (landed.has(event.source) || (event.kind === "deal" && (landed.size || turnedUp))) {
      landed.clear();
      await pause(LOOK_MS);
    }
    if (event.kind === "deal") break;
    if (event.kind === "show") await reveal(board, event);
    if (event.kind === "flip" && !faceUp) {
      await flip(board, event);
      if (event.face_up) turnedUp = true;
    }
    if (event.kind === "shuffle" && !STILL.matches)
      board.zones.get(event.zone).node.animate({ rotate: ["0deg", "-5deg", "5deg", "0deg"] }, 300);
    if (event.kind !== "move") continue;
    flights.push(move(board, event, faceUp));
    const { open, hand } = board.zones.get(event.target).about;
    if (open && !hand) landed.add(event.target);
  }
  await Promise.all(flights);
}

/** Sends the cards out from the middle of the table to where they lie. */
export function playDeal(board) {
  if (STILL.matches) return;
  const [x, y] = middle(board.centre.getBoundingClientRect());
  const cards = [...board.zones.values()].flatMap((zone) =>
    zone.cards.map(({ node }, depth) => ({ node, depth })),
  );
  const boxes = cards.map(({ node }) => node.getBoundingClientRect());
  cards.forEach(({ node, depth }, index) => {
    const [toX, toY] = middle(boxes[index]);
    const start = { transform: `translate(${x - toX}px, ${y - toY}px)`, opacity: 0, offset: 0 };
    node.animate([start], {
      duration: 380,
      delay: Math.min(depth, 13) * 35,
      easing: "ease-out",
      fill: "backwards",
    });
  });
}
