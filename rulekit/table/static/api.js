// Talking to the server, and remembering this browser's seats.

/** The first page. A proxy may have put it under any path. */
export const HOME = new URL("..", import.meta.url);
export const seatLink = (token) => `${HOME}seat/${token}`;
export const apiLink = (path) => `${HOME}api/${path}`;

// Servers under one origin share the browser's storage, and would forget each other's seats.
const SEATS = `rulekit.seats.1${HOME.pathname.slice(0, -1)}`;

/** The server's JSON answer. Throws an Error with its reason for a refusal. */
export async function call(path, method = "GET", body = undefined) {
  let response;
  try {
    const headers = body ? { "Content-Type": "application/json" } : {};
    response = await fetch(apiLink(path), { method, headers, body: JSON.stringify(body) });
  } catch {
    throw new Error("The server does not answer. Is `rulekit serve` still running?");
  }
  const data = await response.json().catch(() => ({}));
  if (response.ok) return data;
  const error = new Error(data.error ?? `The server refused: ${response.statusText}`);
  // A proxy's own 404 says nothing about a seat.
  throw Object.assign(error, { gone: response.status === 404 && "error" in data });
}

/** Keeps a seat's socket open, until the server closes it for good with a code from 4000. */
export function connect(token, { onMessage, onDrop, onRefused }) {
  let socket;
  let failures = 0;
  function open() {
    socket = new WebSocket(apiLink(`seats/${token}/socket?reads`).replace(/^http/, "ws"));
    socket.onmessage = (event) => {
      failures = 0;
      onMessage(JSON.parse(event.data));
    };
    socket.onclose = (event) => {
      if (event.code >= 4000) return onRefused(event.reason);
      onDrop();
      setTimeout(open, Math.min(3000, 200 * 2 ** failures++));
    };
  }
  open();
  return (message) => socket.readyState === WebSocket.OPEN && socket.send(JSON.stringify(message));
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

export const knownSeats = () => recall(SEATS, []);
export const forgetSeat = (token) =>
  remember(
    SEATS,
    knownSeats().filter((t) => t !== token),
  );
export const keepSeat = (token) =>
  remember(SEATS, [token, ...knownSeats().filter((t) => t !== token)].slice(0, 20));
