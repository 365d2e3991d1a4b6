// One seat's page: takes the server's messages in order, and sends the player's moves.

import { apiLink, call, HOME, keepSeat, recall, remember } from "./api.js";
import { Board } from "./board/board.js";
import { playDeal, playEvents } from "./board/motion.js";
import { Deck } from "./cards/deck.js";
import { connect } from "./connection.js";
import { diagnostic } from "./diagnostic.js";
import { enlargeOnDemand, showAllCards } from "./cards/enlarge.js";
import { outcome, showKeys, showResult, showWait } from "./dialogs.js";
import { button, byId, counted, el, openDialog, put } from "./dom.js";
import { showEvening } from "./evening.js";
import { notify, sentence, setRules, showLatest, togglePanel, writeLog } from "./panel.js";
import { People } from "./people.js";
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

const request = (type, fields) =>
  send({ type, number: table.number, at: frame?.at, taken_back: table.taken_back, ...fields });
const people = new People(token, request);
const sortKey = () => `rulekit.by-suit.1.${table.name}`;

function note(kind, ...content) {
  put(byId("note"), content).className = kind;
  board.makeRoom();
}

function showRefusal(text) {
  if (text) note("refusal", el("b", {}, "✕ "), text);
  else if (byId("note").className === "refusal") note("");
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
  const how = turn.live && turn.prompt(question ? question.about || null : about, frame.nothing_fits);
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

const endActions = ({ number } = table) => [
  // A second press is about the same game, and so cannot end the next.
  button("Play again", () => dealAgain(number), { class: "choice" }),
  button("Replay", () => startReplay()),
  download("saved"),
];

function dealAgain(number = table.number) {
  dealtOver = number;
  request("again", { number });
}

const evening = () => button("Games and standings", () => showEvening(token, table, startReplay));

/** Replays one of the evening's games: by default, the one that has just ended. */
async function startReplay(key) {
  const [games, { number }] = [`seats/${token}/games`, table];
  try {
    key ??= (await call(games)).games.findLast((game) => game.number === number).key;
    receive({ type: "replay", path: `${games}/${key}`, past: await call(`${games}/${key}`) });
  } catch (error) {
    openDialog("There is no replay", el("p", {}, error.message));
  }
}

/** Shows the latest frame as it stands. */
function settle() {
  board.show(results.view ?? frame.view, Boolean(results.view));
  people.watch(frame.view);
  Object.assign(byId("take-back"), { hidden: frame.view.over, ariaDisabled: !frame.take_back });
  turn.offer(results.view ? [] : frame.gestures, frame.buttons);
  // Bots never use the time up, and nor does a person alone who has nothing to decide.
  const company = table.seats.filter(({ bot }) => !bot).length > 1;
  const awaited = frame.view.question?.players.some((seat) => !table.seats[seat].bot);
  showCountdown((turn.live || (awaited && company)) && frame.received + 1000 * frame.seconds);
  byId("felt").dataset.at = frame.at;
}

const handlers = {
  table(message) {
    const fresh = message.number !== table?.number;
    const dealtByAnother = table && fresh && dealtOver !== table.number && !replay;
    replay = null;
    people.forget();
    const zoneTitle = (name) => board.zones.get(name).title.toLowerCase();
    table = { ...message, deck: new Deck(message.deck), zoneTitle, fresh };
    board = new Board(table);
    board.bySuit = recall(sortKey(), table.by_suit);
    turn = new Turn(board, {
      request,
      onChange: drawPrompt,
      onRefusal: showRefusal,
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
    for (const dialog of document.querySelectorAll(fresh ? "dialog" : "dialog:not(.lasting)"))
      dialog.close();
    for (const kind of ["connection", "rules", "fault", "deal"]) notify(kind);
    if (dealtByAnother)
      notify("deal", el("p", {}, "A new game has been dealt."), evening(), dismiss("deal"));
    put(byId("title"), table.name);
    const about = [table.about, !table.log_is_whole && "Earlier moves are not shown."]
      .filter(Boolean)
      .map((text) => ({ role: "about", pieces: [{ kind: "text", text }] }));
    writeLog(table, [...about, ...table.log], true);
    setRules(table, token);
    keepSeat(token);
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
    if (!results.view && (dealt || (joined && table.fresh && message.at === 0))) playDeal(board);
    if (message.view.over && table.sheet.unread) {
      const actions = [endActions(), table.last && evening()];
      results.keep(showResult(table, message.view, actions, howItEnded(table)));
    }
  },

  countdown({ at, seconds, received }) {
    if (at !== frame.at) return;
    frame = { ...frame, seconds, received };
    settle();
  },

  present(message) {
    results.waitFor(message.reading);
    people.update(table, message);
    people.watch(frame.view);
  Object.assign(byId("take-back"), { hidden: frame.view.over, ariaDisabled: !frame.take_back });
    board.present = message.seats;
    board.drawSeats();
  },

  back() {
    notify("deal", el("p", {}, "A bot stood in for you. The seat is yours."), dismiss("deal"));
  },

  replay({ path, past }) {
    for (const dialog of document.querySelectorAll("dialog")) dialog.close();
    for (const kind of ["deal", "away", "reading"]) notify(kind);
    put(byId("recap"));
    byId("take-back").hidden = true;
    if (replay) replay.stop();
    else turn.offer([], []);
    showCountdown();
    replay = new Replay(path, past, table.number, () => request("greet"));
    board = Object.assign(replay.board, { bySuit: board.bySuit });
  },

  taken_back({ seat }) {
    const who = seat === table.seat ? "You" : el("b", { dir: "auto" }, table.seats[seat].name);
    note("", who, " took back a move.");
  },

  refusal(message) {
    if (message.at === frame.at) turn.explain(message);
  },

  set(message) {
    if (message.at === frame.at) turn.extendSet(message);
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
      diagnostic(text),
      dismiss("fault"),
    );
  },

  rules({ changed, errors, warnings }) {
    const report = [...errors, ...warnings].map(diagnostic);
    if (errors.length)
      return notify(
        "rules",
        el("p", {}, "The rule file has mistakes. This game goes on under its old rules."),
        dismiss("rules"),
        report,
      );
    if (!changed) return notify("rules");
    // A designer who plays against bots is spared the question.
    const harmless = () => frame.view.over || table.seats.filter(({ bot }) => !bot).length === 1;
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
      if (!replay?.holds(waiting[0])) await handlers[waiting[0].type](waiting[0]);
    } catch (error) {
      reportError(error);
    }
  }
}

const send = connect(token, {
  onMessage: receive,
  onDrop(moving) {
    const state = moving ? "Your last move may not have arrived" : "Your game is safe";
    notify("connection", el("p", {}, `The connection is lost. ${state}; trying again…`));
  },
  onRefused(reason) {
    if (!replay) turn?.offer([]);
    put(byId("prompt"));
    notify("away");
    notify("connection", el("p", {}, reason), allGames());
  },
});

/** The server says why, if the move stands. */
const takeBack = () => frame && !replay && request("take_back");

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
      button("Deal again", () => dealAgain(), { class: "choice" }),
      button("Play on"),
    ),
  );
}

function showMenu() {
  if (!frame) return;
  const items = [
    people.canInvite && button("Invite the other players", () => people.showInvitation()),
    button("Players", () => people.show()),
    button(board.bySuit ? "Sort the hand by rank" : "Sort the hand by suit", sortHand),
    turn.live && button("List every legal move", listMoves),
    table.host &&
      table.wait &&
      button(`Time to answer: ${counted(table.wait, "second")}`, () =>
        showWait(table.wait, (seconds) => request("wait", { seconds })),
      ),
    table.sheet.several && button("Score sheet", () => showScoreSheet(table)),
    button("How to play", showKeys),
    evening(),
    table.host && button("New game", confirmNewGame),
    table.host && button("Change the seats", () => people.changeSeats(!frame.view.over)),
    allGames(),
  ];
  const dialog = openDialog(
    "Menu",
    el("div", { class: "move-list", onclick: () => dialog.close() }, items),
  );
}

const [showLog, showRules] = ["log", "rules"].map((name) => () => togglePanel(name));
enlargeOnDemand();
listen(() => (replay ? null : turn), {
  p: () => turn?.confirm(),
  d: () => turn?.decline(),
  u: takeBack,
  h: askHint,
  m: listMoves,
  s: sortHand,
  c: () => table && showAllCards(table.deck),
  l: showLog,
  r: showRules,
  "?": showKeys,
});
byId("take-back").onclick = takeBack;
byId("hint").onclick = askHint;
byId("show-log").onclick = showLog;
byId("show-rules").onclick = showRules;
byId("menu").onclick = showMenu;
byId("hide-panel").onclick = () => byId("panel").classList.remove("open");
new ResizeObserver(() => board?.view && board.fit(true)).observe(byId("felt"), {
  box: "border-box",
});
new ResizeObserver(showLatest).observe(byId("log"));
