"""A user's bot may give an id, take arguments and refuse a game."""

import shlex
import sys
from pathlib import Path

import numpy as np
import pytest

from rulekit import BotError
from rulekit.bots import seat_bots
from rulekit.simulate import simulate
from tests.support.command_line import rulekit
from tests.support.games import bundled
from tests.support.table import serving

PLUGINS = """
import functools, pathlib, typing

class Policy:
    def __init__(self, path: pathlib.Path, greedy=False, depth: "int | None" = None, heat=1.0,
                 device="cpu", cap: typing.Optional[float] = None, sizes: list[int] = ()):
        self.got = dict(locals())
    def __call__(self, view, chance):
        return view.moves()[0].id

def nth(view, chance, *, n: int):
    return view.moves()[n]

def anything(view, chance, **given):
    return given["move"]

def supplying(bot):
    return functools.wraps(bot)(lambda view, chance: bot(view, chance, 0))

@supplying
def decorated(view, chance, n):
    return view.moves()[n]

class Seats:
    def __init__(self, players=2):
        self.players = players
    def why_unfit(self, game):
        return None if game.players == self.players else f"it learnt with {self.players}"
    def __call__(self, view, chance):
        return view.moves()[0]

def vague(view, chance): ...
vague.why_unfit = lambda game: False

def clumsy(view, chance): ...
clumsy.why_unfit = lambda game: game.colour
"""
MISFIT = "the bot `api_bots:Seats` does not fit Kuhn poker for 3: it learnt with 2"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    (tmp_path / "api_bots.py").write_text(PLUGINS)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", [entry for entry in sys.path if entry])
    yield
    sys.modules.pop("api_bots", None)


def first_move(bot):
    game = bundled("kuhn-poker", 2)
    return seat_bots(bot, game, 1)[0].choose(game.new(1))


@pytest.mark.parametrize("kind", [int, np.int64, np.uint8, np.array])
def test_a_bot_may_give_an_id(kind):
    assert first_move(lambda view, _: kind(view.moves()[1].id)) == first_move("api_bots:nth:n=1")


@pytest.mark.parametrize(
    ("given", "words"),
    [
        *((given, "its text or its id") for given in (True, np.True_, 1.0, np.array([0, 1]))),
        *((given, "a move's id is from 0 to") for given in (-1, 10**50)),
    ],
)
def test_what_is_no_id_is_refused(given, words):
    with pytest.raises(BotError, match=words):
        first_move(lambda *_: given)


def test_the_id_of_an_illegal_move_is_refused_by_its_name():
    with pytest.raises(BotError, match="chose `call`, which is not legal"):
        first_move(lambda view, _: view.game.parse_move("call").id)


def test_arguments_take_their_parameters_types():
    name = r"api_bots:Policy:path=C:\a b.zip:greedy=true:depth=-3:heat=2:device=cuda:0:cap=1e3"
    got = seat_bots(name + ":sizes=7", bundled("kuhn-poker", 2), 1)[0].bot.got
    wanted = {"path": Path(r"C:\a b.zip"), "greedy": True, "depth": -3, "heat": 2.0}
    wanted |= {"device": "cuda:0", "cap": 1000.0, "sizes": "7"}
    assert {key: repr(got[key]) for key in wanted} == {k: repr(v) for k, v in wanted.items()}


def test_a_value_is_never_evaluated():
    with pytest.raises(BotError, match=r"chose `'b'\+'et'`, which is not legal"):
        first_move("api_bots:anything:move='b'+'et'")
    assert str(first_move("api_bots:anything:move=bet")) == "bet"


def test_a_decorator_may_supply_a_parameter():
    assert first_move("api_bots:decorated") == first_move("api_bots:nth:n=0")


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("api_bots:Policy", "it needs `path`: add `:path=VALUE`"),
        ("api_bots:nth", "it needs `n`"),
        ("api_bots:Policy:path=a:gredy=true", "no argument `gredy`; did you mean `greedy`?"),
        ("api_bots:nth:n=1:view=2", "no argument `view`; choose from `n`"),
        ("api_bots:Policy:path=a:greedy=maybe", "`greedy` is true or false, not `maybe`"),
        ("api_bots:Policy:path=a:heat=nan", "`heat` is a number, not `nan`"),
        ("api_bots:nth:n=1+1", "`n` is a whole number, not `1+1`"),
        ("api_bots:nth:n=1:n=1", "`n` is given twice"),
        ("api_bots:nth:n=", "`n` has no value"),
        ("api_bots:Policy:path=a,b", "cannot hold a comma"),
        ("api_bots:nth(n=1)", "with arguments as `my_bots:Policy:path="),
        ("api_bots:nth:1", "with arguments as `my_bots:Policy:path="),
        ("advised:n=1", "takes no arguments"),
        ("search:rollouts=5", "as in `search:500`"),
        ("api_bots:vague", "must give a reason or None, but gave `false`"),
        ("api_bots:clumsy", "raised AttributeError"),
    ],
)
def test_a_wrong_name_is_refused_before_play(name, words):
    with pytest.raises(BotError) as raised:
        seat_bots(name, bundled("kuhn-poker", 2), 1)
    assert words in str(raised.value)


@pytest.mark.parametrize(
    "command",
    [
        "run kuhn-poker --players 3",
        "play kuhn-poker --players 3",
        "simulate kuhn-poker --players 3",
        "compare kuhn-poker --sweep players=2,3",
    ],
)
def test_every_command_refuses_a_misfit(command):
    result = rulekit(*command.split(), "--bots", "api_bots:Seats", columns=200)
    assert (result.status, result.out) == (2, "") and MISFIT in result.err


def test_a_table_refuses_a_misfit_and_keeps_its_game(tmp_path):
    with serving(tmp_path / "tables", bots=("api_bots:Seats",)) as site:
        assert MISFIT in site.ask_for("kuhn-poker", [None, None, "api_bots:Seats"]).text
        with site.sit(site.open("kuhn-poker", [None, "api_bots:Seats"])) as player:
            player.send("again", seats=[{"seat": 0}, *[{"bot": "api_bots:Seats"}] * 2])
            assert MISFIT in player.until("error")["text"]
            assert player.move("bet")["type"] == "frame"


def test_arguments_reach_workers_and_replay_commands():
    bots = "api_bots:nth:n=0,api_bots:nth:n=-1"
    alone, shared = (simulate("kuhn-poker", bots=bots, games=40, seed=1, jobs=n) for n in (1, 2))
    assert alone.measures == shared.measures
    replay = rulekit(*shlex.split(shared.notable["longest"].command)[1:], "--json")
    assert sorted(replay.json["bots"]) == sorted(bots.split(","))
