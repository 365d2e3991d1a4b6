"""Table servers on loopback, and a client that sits at them as a page does."""

import json
import subprocess
import sys
import threading
from contextlib import contextmanager

import httpx
from websockets.sync.client import connect

from rulekit.saves import SavedGame
from rulekit.table.catalog import Catalog
from rulekit.table.journal import JournalHeader, Seat
from rulekit.table.lobby import Lobby
from rulekit.table.match import begin
from rulekit.table.server import TableServer, configure, listen
from rulekit.table.settings import ServerSettings
from rulekit.table.store import Store

PATIENCE = 60


class Site:
    def __init__(self, url, process=None):
        self.url, self.process = url.rstrip("/"), process
        self.http = httpx.Client(base_url=self.url, timeout=PATIENCE, trust_env=False, verify=False)

    def ask_for(self, game, seats, **more):
        """`seats` has a bot's name or None for each seat."""
        wishes = [{"name": "", "bot": bot} for bot in seats]
        return self.http.post("/api/tables", json={"game": game, "seats": wishes, **more})

    def open(self, game, seats, **more):
        """The host's token."""
        response = self.ask_for(game, seats, **more)
        assert response.status_code == 201, response.text
        return response.json()["token"]

    def socket(self, token, **options):
        url = f"ws{self.url[4:]}/api/seats/{token}/socket"
        options |= {"proxy": None, "max_queue": None, "open_timeout": PATIENCE}
        return connect(url, **options)

    @contextmanager
    def sit(self, token):
        with self.socket(token) as socket:
            yield Player(socket)


class Player:
    """`heard` has every text that the server sent, and `frame` the last frame."""

    def __init__(self, socket):
        self.socket, self.heard = socket, []
        self.table = self.frame = None
        self.until("present")

    def until(self, *kinds):
        while True:
            self.heard.append(self.socket.recv(PATIENCE))
            message = json.loads(self.heard[-1])
            if message["type"] in ("table", "frame"):
                setattr(self, message["type"], message)
            if message["type"] in kinds:
                return message
            assert message["type"] not in ("error", "fault"), message

    def send(self, kind, **fields):
        now = {"number": self.table["number"], "at": self.frame["at"]}
        self.socket.send(json.dumps({"type": kind, **now, **fields}))

    def move(self, text, **fields):
        """The frame after the move, or the error that refuses it."""
        self.send("move", move=text, **fields)
        return self.until("frame", "error")

    def moves(self):
        """Waits for the seat's turn. There are none if the game ends first."""
        while not self.frame["gestures"] and not self.frame["view"]["over"]:
            self.until("frame")
        return [gesture["move"] for gesture in self.frame["gestures"]]

    def play_out(self, chance):
        while moves := self.moves():
            assert self.move(chance.choice(moves))["type"] == "frame"
        return self.frame["view"]


@contextmanager
def serving(folder, game=None, variants=(), host_names=(), port=0, **settings):
    """A server in a thread of this process. Its bots do not dawdle, and it waits for people."""
    store, settings = Store(folder), {"pace": 0, "wait": 300, "grace": 300, **settings}
    with listen("127.0.0.1", port) as listener, store.held():
        lobby = Lobby(store, Catalog(game, variants), ServerSettings(**settings))
        server = TableServer(configure(listener, lobby, list(host_names)))
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        site = Site(f"http://127.0.0.1:{listener.getsockname()[1]}")
        thread.start()
        try:
            yield site
        finally:
            site.http.close()
            server.should_exit = True
            thread.join(PATIENCE)


@contextmanager
def serve_command(folder, *arguments, **popen):
    """`rulekit serve` in a process of its own, which is killed at the end."""
    program = "import sys; from rulekit.cli import main; sys.exit(main())"
    options = ["--port", "0", "--pace", "0", "--store", str(folder), *map(str, arguments)]
    command = [sys.executable, "-c", program, "serve", *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **popen) as process:
        try:
            site = Site(process.stdout.readline().strip(), process)
            yield site
            site.http.close()
        finally:
            process.kill()


def store_table(folder, game, seed=1, position=None, bots=None, key="seat"):
    """Puts a table in a store. Seat n's token is `seat-n`, or starts with another `key`."""
    bots = bots or [None] * game.players
    seats = [Seat(f"P{n}", None if bot else f"{key}-{n}", bot) for n, bot in enumerate(bots)]
    folder.mkdir(exist_ok=True)
    header = JournalHeader(0, "stored", (), tuple(seats), {}, dealt=1)
    return begin(header, SavedGame(game, seed, [], position), Store(folder).new_journal())
