// A seat's socket, kept open. No request is lost without a word.

import { apiLink } from "./api.js";

// The server sends something every four seconds. A connection that is cut off never closes.
const SILENCE_MS = 12_000;

/**
 * Connects until the server closes the socket for good, with a code from 4000, and gives a function
 * that sends. `onDrop` is told whether a move is unanswered. What is lost comes as an `error`.
 */
export function connect(token, { onMessage, onDrop, onRefused }) {
  let socket, watchdog, number, unanswered;
  let failures = 0;
  let rejoining = false;

  function open() {
    socket = new WebSocket(apiLink(`seats/${token}/socket?reads&beat`).replace(/^http/, "ws"));
    socket.onmessage = ({ data }) => {
      failures = 0;
      watch();
      receive(JSON.parse(data));
    };
    socket.onclose = ({ code, reason }) => {
      clearTimeout(watchdog);
      if (code >= 4000) onRefused(reason);
      else retry();
    };
    watch();
  }

  function watch() {
    clearTimeout(watchdog);
    watchdog = setTimeout(() => {
      socket.onmessage = socket.onclose = null;
      socket.close();
      retry();
    }, SILENCE_MS);
  }

  function retry() {
    rejoining = true;
    onDrop(Boolean(unanswered));
    setTimeout(open, Math.min(3000, 200 * 2 ** failures++));
  }

  function receive(message) {
    if (message.type === "beat") return;
    onMessage(message);
    if (message.type === "table") number = message.number;
    if (message.type !== "frame" && message.type !== "error") return;
    const still = unanswered?.number === number && unanswered?.at === message.at;
    if (rejoining && still && message.gestures?.length)
      onMessage({ type: "error", text: "Your last move did not reach the server. Make it again." });
    [unanswered, rejoining] = [null, false];
  }

  open();
  return (message) => {
    if (message.type === "move") unanswered = message;
    if (socket.readyState === WebSocket.OPEN) return socket.send(JSON.stringify(message));
    // A result that was put away meanwhile is shown again, which needs no word.
    if (message.type === "read") return;
    const what = message.type === "move" ? "your move was not made" : "that cannot be done now";
    onMessage({ type: "error", text: `There is no connection, so ${what}.` });
  };
}
