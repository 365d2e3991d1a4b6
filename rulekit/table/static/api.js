// Talking to the server, and remembering this browser's seats.

/** The first page. A proxy may have put it under any path. */
export const HOME = new URL("..", import.meta.url);
export const seatLink = (token) => `${HOME}seat/${token}`;
export const apiLink = (path) => `${HOME}api/${path}`;

// Servers under one origin share the browser's storage, and would forget each other's seats.
const SEATS = `rulekit.seats.1${HOME.pathname.slice(0, -1)}`;

export const NAME = "rulekit.name.1";
const CHECK_MS = 1500;
const DOWN = "The server does not answer. Is `rulekit serve` still running?";

/** The server's JSON answer. Throws an Error, which may say that it is `down` or a seat `gone`. */
export async function call(path, method = "GET", body = undefined) {
  const headers = body ? { "Content-Type": "application/json" } : {};
  const sent = fetch(apiLink(path), { method, headers, body: JSON.stringify(body) });
  const response = await sent.catch(() => null);
  const data = await response?.json().catch(() => null);
  if (response?.ok && data) return data;
  if (data?.error) throw Object.assign(new Error(data.error), { gone: response.status === 404 });
  // A proxy's own 404 says nothing about a seat, and its 502 means that nothing is behind it.
  const refused = response && !response.ok && response.status < 502;
  const text = refused ? `The server refused: ${response.status} ${response.statusText}` : DOWN;
  throw Object.assign(new Error(text), { down: !refused });
}

/** Runs `check` now, and again a moment after each run while the page can be seen. */
export async function keepChecking(check) {
  for (let first = true; ; first = false) {
    if (first || !document.hidden) await check();
    await new Promise((wake) => setTimeout(wake, CHECK_MS));
  }
}

// Storage may be switched off or full. The seat's link works without it.
export function recall(key, otherwise) {
  try {
    return JSON.parse(localStorage.getItem(key)) ?? otherwise;
  } catch {
    return otherwise;
  }
}

export function remember(key, value) {
  try {
    localStorage.setItem(key, JSON.stringify(value));
  } catch {
    // See above.
  }
}

/** Where this browser notes its seat at the table of an invitation link. */
export const joinedKey = (key) => `rulekit.joined.1.${key}`;

export const knownSeats = () => recall(SEATS, []);
export const forgetSeat = (token) =>
  remember(
    SEATS,
    knownSeats().filter((t) => t !== token),
  );
export const keepSeat = (token) =>
  remember(SEATS, [token, ...knownSeats().filter((t) => t !== token)]);
