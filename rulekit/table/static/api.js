// Talking to the server, and remembering this browser's seats.

const SEATS = "rulekit.seats.1";

/** The server's JSON answer. Throws an Error with its reason for a refusal. */
export async function call(path, method = "GET", body = undefined) {
  let response;
  try {
    const headers = body ? { "Content-Type": "application/json" } : {};
    response = await fetch(`/api/${path}`, { method, headers, body: JSON.stringify(body) });
  } catch {
    throw new Error("The server does not answer. Is `rulekit serve` still running?");
  }
  const data = await response.json().catch(() => ({}));
  if (response.ok) return data;
  const error = new Error(data.error ?? `The server refused: ${response.statusText}`);
  throw Object.assign(error, { status: response.status });
}

/** Keeps a seat's socket open, until the server closes it for good with a code from 4000. */
export function connect(token, { onMessage, onDrop, onRefused }) {
  let socket;
  let failures = 0;
  function open() {
    const scheme = location.protocol === "https:" ? "wss" : "ws";
    socket = new WebSocket(`${scheme}://${location.host}/api/seats/${token}/socket`);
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
