// One seat's page: takes the server's messages in order, and sends the player's moves.

import { apiLink, connect, HOME, keepSeat, recall, remember } from "./api.js";
import { Board } from "./board/board.js";
import { playDeal, playEvents } from "./board/motion.js";
import { Deck } from "./cards/deck.js";
import { outcome, showInvitations, showKeys, showResult, showWait } from "./dialogs.js";
import { button, byId, counted, el, openDialog, put } from "./dom.js";
import { notify, sentence, setRules, showLatest, togglePanel, writeLog } from "./panel.js";
import { listen, refocus } from "./play/input.js";
import { questionInWords, showCountdown } from "./play/question.js";
import { Turn } from "./play/turn.js";
import { Recap } from "./recap.js";
import { Replay } from "./replay.js";
import { howItEnded, Results, showScoreSheet } from "./sheets.js";

const MOST_WAITING = 4;
const token = location.pathname.split("/").pop();
const waiting = [];
let table, board, turn, frame, replay, dealtOver;
let recap, results;

const request = (type, fields) => send({ type, number: table.number, at: frame.at, ...fields });
const sortKey = () => `rulekit.by-suit.1.${table.name}`;

function note(kind, ...content) {
  put(byId("note"), content).className = kind;
  board.makeRoom();
}

function drawPrompt() {
  const { over, player, phase, turns, question } = frame.view;
  const mine = frame.gestures.length > 0;
  const [whose, remark] = over
    ? [outcome(table, frame.view)]
    : question
      ? questionInWords(table, frame, mine)
      : [mine ? "Your turn." : `${table.seats[player].name}'s turn.`];
  // A phase is explained only on its first time round the table.
  const about =
    turns < table.seats.length ? table.phases.find(({ name }) => name === phase)?.about : null;
  const how = turn.live && turn.prompt(question ? question.about || null : about);
  put(byId("prompt"), el("b", {}, whose), " ", remark && `${remark} `, how);
  byId("bar").classList.toggle("yours", turn.live);
  byId("hint").disabled = !turn.live;
  document.title = `${mine ? "● Your turn · " : ""}${table.name}`;
  if (over) put(byId("choices"), endActions());
  board.makeRoom();
  refocus();
}

const link = (text, href, more) => el("a", { class: "button", href, ...more }, text);
const allGames = () => link("All games", HOME.href);
const download = (which) =>
  link("Download", apiLink(`seats/${token}/${which}`), { download: true });

const endActions = () => [
  button("Play again", dealAgain, { class: "choice" }),
  button("Replay", startReplay),
  download("saved"),
];

function dealAgain() {
  dealtOver = table.number;
  request("again");
}

const lastGame = () =>
  table.last &&
  button("The last finished game", () => showResult(table, table.last, download("last")));

function startReplay() {
  replay = new Replay(board, token, frame.at, () => {
    note("");
    settle();
  });
}

/** Shows the latest frame as it stands. */
function settle() {
  replay?.stop();
  replay = null;
  board.show(results.view ?? frame.view, Boolean(results.view));
  turn.offer(results.view ? [] : frame.gestures);
  // Bots never use the time up, and nor does a person alone who has nothing to decide.
  const people = table.seats.filter(({ bot }) => !bot).length;
  const awaited = frame.view.question?.players.some((seat) => !table.seats[seat].bot);
  showCountdown((turn.live || (awaited && people > 1)) && frame.received + 1000 * frame.seconds);
  byId("felt").dataset.at = frame.at;
}

const handlers = {
  table(message) {
    const first = !table;
    const dealtByAnother = !first && message.number !== table.number && dealtOver !== table.number;
    replay?.stop();
    const zoneTitle = (name) => board.zones.get(name).title.toLowerCase();
    table = { ...message, deck: new Deck(message.deck), zoneTitle };
    board = new Board(table);
    board.bySuit = recall(sortKey(), table.by_suit);
    turn = new Turn(board, {
      onMove: (move) => request("move", { move }),
      onAsk: (card, zone) => turn.live && request("why", { card, zone }),
      onSet: (cards) => request("set", { cards }),
      onChange: drawPrompt,
      onFresh: () => byId("note").className === "refusal" && note(""),
    });
    recap = new Recap(board);
    results?.drop();
    results = new Results(table, {
      onRead: (everyone) => request("read", { deal: table.sheet.totals.length - 1, everyone }),
      onClose() {
        settle();
        playDeal(board);
      },
    });
    frame = null;
    for (const dialog of document.querySelectorAll("dialog")) dialog.close();
    for (const kind of ["connection", "rules", "fault", "deal"]) notify(kind);
    if (dealtByAnother)
      notify("deal", el("p", {}, "A new game has been dealt."), lastGame(), dismiss("deal"));
    put(byId("title"), table.name);
    const about = [table.about, !table.log_is_whole && "Earlier moves are not shown."]
      .filter(Boolean)
      .map((text) => ({ role: "about", pieces: [{ kind: "text", text }] }));
    writeLog(table, [...about, ...table.log], true);
    setRules(table, token);
    keepSeat(token);
    if (first && location.hash === "#invite" && table.invitations.length) showInvitations(table);
    history.replaceState(null, "", location.pathname);
  },

  async frame(message) {
    const joined = !frame;
    const actions = message.events.filter(({ kind }) => kind === "action");
    const headlines = message.log.filter(({ role }) => role === "action");
    if (!joined) turn.offer([]);
    showCountdown();
    if (actions.some(({ player }) => player === table.seat)) notify("deal");
    writeLog(table, message.log);
    recap.add(message);
    note("");
    // A bid or a pass moves no card, and would go by unseen.
    const spoken = !message.events.some(({ kind }) => kind === "move");
    for (const [index, { player }] of actions.entries())
      if (headlines[index] && spoken && player !== table.seat)
        board.speak(player, sentence(table, headlines[index]));
    const hurry = () => results.view || waiting.length > MOST_WAITING;
    await playEvents(board, message.events, false, hurry);
    frame = message;
    results.take(message);
    settle();
    for (const event of joined ? table.recent : message.events)
      if (event.kind === "move") board.credit(event);
    const dealt = message.events.some(({ kind }) => kind === "deal");
    if (!results.view && (dealt || (joined && message.at === 0))) playDeal(board);
    if (message.view.over && table.sheet.unread)
      results.keep(showResult(table, message.view, endActions(), howItEnded(table)));
  },

  countdown({ at, seconds, received }) {
    if (at !== frame.at) return;
    frame = { ...frame, seconds, received };
    settle();
  },

  present({ seats, reading }) {
    results.waitFor(reading);
    board.present = seats;
    board.drawSeats();
  },

  refusal({ at, text, rule, card }) {
    if (at !== frame.at) return;
    note("refusal", el("b", {}, "✕ "), text, rule && el("small", {}, ` (${rule})`));
    const node = [...byId("felt").querySelectorAll(".card")].find(
      ({ dataset }) => dataset.spot === card,
    );
    node?.classList.add("shaken");
    setTimeout(() => node?.classList.remove("shaken"), 400);
  },

  set({ at, cards, gestures, refusal }) {
    if (at === frame.at && turn.extendSet(cards, gestures) && refusal)
      handlers.refusal({ at, ...refusal, card: cards.at(-1) });
  },

  hint({ at, move, gesture }) {
    if (at === frame.at && turn.live)
      note("hint", el("b", {}, "★ Hint: "), turn.hint(move, gesture));
  },

  wait({ seconds }) {
    table.wait = seconds;
    note("", `Invitations now lapse after ${counted(seconds, "second")}.`);
  },

  error({ text }) {
    settle();
    note("refusal", el("b", {}, "✕ "), text);
  },

  fault({ text }) {
    notify(
      "fault",
      el("p", {}, "The game cannot go on this way."),
      el("pre", {}, text),
      dismiss("fault"),
    );
  },

  rules({ changed, errors, warnings }) {
    const report = [...errors, ...warnings].map((text) => el("pre", {}, text));
    if (errors.length)
      return notify(
        "rules",
        el("p", {}, "The rule file has mistakes. This game goes on under its old rules."),
        dismiss("rules"),
        report,
      );
    if (!changed) return notify("rules");
    // A designer who plays against bots is spared the question.
    const harmless = () => frame.view.over || !table.invitations.length;
    const deal = () => (harmless() ? dealAgain() : confirmNewGame());
    const offer = button("New game under the new rules", deal, { class: "choice" });
    const may = table.host || frame.view.over;
    notify(
      "rules",
      el("p", {}, "The rule file has changed.", !may && " The host can start a new game."),
      may && offer,
      dismiss("rules"),
      report,
    );
  },
};

const dismiss = (kind) => button("Dismiss", () => notify(kind));

async function receive(message) {
  if (waiting.push({ ...message, received: performance.now() }) > 1) return;
  for (; waiting.length; waiting.shift()) {
    try {
      await handlers[waiting[0].type](waiting[0]);
    } catch (error) {
      reportError(error);
    }
  }
}

const send = connect(token, {
  onMessage: receive,
  onDrop: () =>
    notify("connection", el("p", {}, "The connection is lost. Your game is safe; trying again…")),
  onRefused(reason) {
    turn?.offer([]);
    put(byId("prompt"));
    notify("connection", el("p", {}, reason), allGames());
  },
});

function askHint() {
  if (!turn?.live) return;
  note("hint", "Thinking…");
  request("hint");
}

function sortHand() {
  board.bySuit = !board.bySuit;
  remember(sortKey(), board.bySuit);
  board.fit(false);
}

function listMoves() {
  if (!turn?.live) return;
  const dialog = openDialog(
    "Every legal move",
    turn.list(() => dialog.close()),
  );
}

function confirmNewGame() {
  const dialog = openDialog(
    "Start a new game?",
    el("p", {}, "This game ends for everyone at the table. The seats and links stay."),
    el(
      "div",
      { class: "buttons", onclick: () => dialog.close() },
      button("Deal again", dealAgain, { class: "choice" }),
      button("Play on"),
    ),
  );
}

function showMenu() {
  if (!frame) return;
  const items = [
    table.invitations.length > 0 &&
      button("Invite the other players", () => showInvitations(table)),
    button(board.bySuit ? "Sort the hand by rank" : "Sort the hand by suit", sortHand),
    turn.live && button("List every legal move", listMoves),
    table.host &&
      table.wait &&
      button(`Time to answer: ${counted(table.wait, "second")}`, () =>
        showWait(table.wait, (seconds) => request("wait", { seconds })),
      ),
    table.sheet.several && button("Score sheet", () => showScoreSheet(table)),
    button("How to play", showKeys),
    lastGame(),
    table.host && button("New game", confirmNewGame),
    allGames(),
  ];
  const dialog = openDialog(
    "Menu",
    el("div", { class: "move-list", onclick: () => dialog.close() }, items),
  );
}

const [showLog, showRules] = ["log", "rules"].map((name) => () => togglePanel(name));
listen(() => (replay ? null : turn), {
  d: () => turn?.decline(),
  h: askHint,
  m: listMoves,
  s: sortHand,
  l: showLog,
  r: showRules,
  "?": showKeys,
});
byId("hint").onclick = askHint;
byId("show-log").onclick = showLog;
byId("show-rules").onclick = showRules;
byId("menu").onclick = showMenu;
byId("hide-panel").onclick = () => byId("panel").classList.remove("open");
new ResizeObserver(() => board?.view && board.fit(true)).observe(byId("felt"), {
  box: "border-box",
});
new ResizeObserver(showLatest).observe(byId("log"));
