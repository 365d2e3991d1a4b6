import sys

import pytest

import rulekit
from rulekit import BotError, View, bots
from rulekit.bots import play_out, seat_bots
from rulekit.program.chance import Chance
from tests.support.games import bundled

PLUGINS = """
def last(view, chance):
    return str(view.moves()[-1]).upper()

class Counting:
    made = 0
    def __call__(self, view, chance):
        self.made += 1
        return view.moves()[0]

def broken(view, chance):
    return 1 // 0

def leaving(view, chance):
    raise SystemExit

def cheat(view, chance):
    return "flip 0"

def silent(view, chance):
    pass

number = 3
"""


@pytest.fixture
def folder(tmp_path, monkeypatch):
    (tmp_path / "own_bots.py").write_text(PLUGINS)
    (tmp_path / "needy_bots.py").write_text("import a_module_that_is_missing")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", [entry for entry in sys.path if entry])
    yield
    sys.modules.pop("own_bots", None)


def moves_of(names, seed=5):
    game = bundled("shiesta", 3)
    played = play_out(game.new(seed), seat_bots(names, game, seed))
    return [move for _, (move, _) in zip(range(60), played, strict=False)]


@pytest.mark.parametrize("name", ["random", "advised"])
def test_each_seat_picks_from_its_own_stream(name):
    state = bundled("shiesta", 3).new(5)
    streams = [Chance.for_seat(5, seat) for seat in range(3)]
    for move in moves_of(name):
        advice = state.advice() if name == "advised" else [0] * len(state.moves())
        best = [m for m, liked in zip(state.moves(), advice, strict=True) if liked == max(advice)]
        assert move == best[streams[state.player].pick(len(best))]
        state.apply(move)


def test_a_bot_with_only_the_view_plays_as_the_built_in_one():
    def through_the_view(view, chance):
        assert isinstance(view, View) and [n for n in dir(chance) if n[0] != "_"] == ["pick"]
        return bots.advised(view, chance)

    assert moves_of(through_the_view) == moves_of(" Advised ") != moves_of("random")


def test_a_plugin_is_found_in_the_current_folder(folder):
    assert moves_of("own_bots.py:last") == moves_of(lambda view, _: view.moves()[-1])


def test_a_class_makes_one_bot_for_each_seat(folder):
    game = bundled("shiesta", 3)
    seated = seat_bots(["own_bots:Counting", "own_bots:Counting", "random"], game, 1)
    seated[0].choose(game.new(1))
    assert [each.bot.made for each in seated[:2]] == [1, 0]


@pytest.mark.parametrize(
    ("names", "words"),
    [
        ("randon", "did you mean `random`?"),
        ("", "no bot called nothing"),
        (["random", "random"], "each of the 3 seats, not 2"),
        ([None], "a name or a function"),
        ("own_bots:", "write it as `module:name`"),
        ("no_such_bots:last", "no module `no_such_bots`"),
        ("needy_bots:last", "a_module_that_is_missing"),
        ("own_bots:lats", "did you mean `last`?"),
        ("own_bots:number", "not a function"),
        ("own_bots:broken", "own_bots.py, line 12"),
        ("own_bots:leaving", "raised SystemExit"),
        ("own_bots:cheat", "chose `flip 0`, which is not legal"),
        ("own_bots:silent", "gave nothing"),
    ],
)
def test_a_faulty_bot_gets_a_clear_error(folder, names, words):
    with pytest.raises(BotError) as raised:
        moves_of(names)
    assert words in str(raised.value)


def test_a_bot_does_not_move_out_of_turn():
    game = bundled("shiesta", 3)
    with pytest.raises(rulekit.UsageError):
        seat_bots("random", game, 1)[1].choose(game.new(1))
