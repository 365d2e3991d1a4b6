"""Programs at the edge of what the checker accepts, and errors that depend on the order of work."""

import random

import pytest

import rulekit
from rulekit import limits
from rulekit.wasm import Machine
from tests.support.agreement import failure, play_both, play_many, try_every_move
from tests.support.conformance import merged
from tests.support.games import load_data
from tests.support.random_rules import random_game

BASE = {
    "rulekit": 1,
    "players": 2,
    "ranks": [1, 2, 3, 4],
    "suits": ["clubs", "hearts"],
    "zones": {
        "pack": {"seen_by": "nobody"},
        "pile": {"seen_by": "all"},
        "hand": {"per": "player", "seen_by": "owner", "sorted": True},
    },
    "deal": {"from": "pack", "each_player": {"hand": 4}},
    "vars": {"total": {"start": 0}, "long": {"start": limits.LIST_LENGTH}},
    "ending": {"score": "total", "max_moves": 12},
}


def game_with(actions, **changes):
    return load_data(merged(BASE, {"phases": {"play": {"actions": actions}}, **changes}))


def assert_agrees(game, moves=20, most=40):
    for counting in (False, True):
        assert try_every_move(game, 0, depth=2, counting=counting, most=most)
        play_many(game, moves, counting=counting)


def first_error(game):
    """The error that both engines give on the way to the end of a game."""
    machine = Machine(game.program)
    play_both(game, 0, ["random"] * game.players)
    return failure(machine.play_seeds, [0], ["random"] * game.players)


def test_the_most_cards_players_and_zones():
    game = game_with(
        {
            "lay": {
                "choose": {"card": "me.hand", "spot": "0..61"},
                "require": {"fits": "card.suit != pile.top.suit and not me.spots[spot]"},
                "do": ["move card to me.spots[spot]", "deal 1 from pack to pile"],
            },
            "swap": {"do": ["move take(me.hand, 40) under pack", "fill me.hand to 60 from pack"]},
        },
        players=limits.PLAYERS,
        ranks=list(range(1, 33)),
        suits=["a1", "b1", "c1", "d1"],
        deck={"pack": {"copies": 8}},
        zones={"spots": {"per": ["player", 62], "seen_by": "all"}},
        deal={"each_player": {"hand": 60}},
    )
    assert len(game.program.deck.cards) == limits.CARDS
    # Each position has thousands of moves to list.
    assert_agrees(game, 12, most=6)


@pytest.mark.parametrize(
    "choose",
    [
        {"a": "0..255", "b": "0..255"},
        {"a": "1..4096", "b": "1..16"},
        {"a": "1..16", "b": "reversed(-2048..2047)"},
    ],
    ids=str,
)
def test_the_most_move_ids(choose):
    bid = {
        "choose": choose,
        "require": {"odd": "(a * b + total) % 7 != 3"},
        "do": "add a - b to total",
    }
    game = game_with({"bid": bid}, ending={"max_moves": 2})
    assert game.move_count == limits.MOVE_IDS
    play_many(game, 2)


@pytest.mark.parametrize(
    "question",
    [
        "sum(take(sorted(n for n in 1..long by n * 7919 % 4099), 9))",
        "size(distinct([n * n * 31 % 1000003 for n in 1..long]))",
        "last(reversed(1..long - 4) + [1, 2, 3, 4])",
    ],
)
def test_the_longest_lists(question):
    assert_agrees(game_with({"go": {"do": f"set total to {question}"}}, ending={"max_moves": 2}), 2)


@pytest.mark.parametrize(
    "question",
    ["0..long", "(1..long) + [total]", "reversed([a for a in 1..long for b in 0..1])"],
)
def test_a_list_that_is_too_long(question):
    assert first_error(game_with({"go": {"do": f"set total to size({question})"}}))


HEAVY = "sum((a + b) % 2 for a in 1..long for b in 1..long)"


@pytest.mark.parametrize(
    "action",
    [
        {"do": f"set total to {HEAVY}"},
        {"choose": {"card": "me.hand"}, "require": {"heavy": f"{HEAVY} > order(card.rank)"}},
    ],
    ids=["steps", "listing"],
)
def test_the_work_limit(action):
    assert first_error(game_with({"go": action})).code == "too-much-work"


def test_the_deepest_expression():
    define = {"level_0(n)": "n + total"}
    for level in range(1, 21):
        inner = f"level_{level - 1}(x % 5 + n % 3)"
        define[f"level_{level}(n)"] = f"max({inner} for x in take(1..long, 1) if x > 0) % 9"
    assert_agrees(game_with({"go": {"do": "set total to level_20(turns)"}}, define=define), 2)


def test_a_long_table_and_a_long_block():
    rows = {f"row_{n}": {"when": f"(n + total) % 401 == {n}", "is": n * 7} for n in range(400)}
    steps = [f"set total to (total * {n} + turns) % 1009" for n in range(400)]
    game = game_with(
        {"go": {"do": [*steps, "set total to worth(turns)"]}},
        rules={"worth(n)": {"usual": {"is": 0}, **rows}},
    )
    assert_agrees(game)


@pytest.mark.parametrize(
    ("condition", "blamed"),
    [
        # The lowest card meets the later error before any other card meets the earlier one.
        ("card.rank > low if card.suit == hearts else card.rank > high", "high"),
        ("card.rank > low if card.suit == clubs else card.rank > high", "low"),
        ("any(c.suit == clubs or c.rank > low for c in me.hand)", None),
        ("all(c.suit == clubs or c.rank > low for c in me.hand)", "low"),
    ],
)
def test_asking_all_cards_at_once_reports_the_error_of_asking_in_turn(condition, blamed):
    game = game_with(
        {"play": {"choose": {"card": "me.hand"}, "require": {"fits": condition}}},
        players=1,
        deal={"each_player": {"hand": 8}},
        vars={"low": {"type": "rank"}, "high": {"type": "rank"}},
    )
    error = first_error(game)
    assert (error and error.span.text) == blamed


@pytest.mark.parametrize("number", range(4))
def test_code_may_overflow_into_a_new_function_anywhere(number, monkeypatch):
    monkeypatch.setattr("rulekit.wasm.generate.split_function.MOST_STATEMENTS", 6)
    monkeypatch.setattr("rulekit.wasm.generate.split_function.MOST_ACTIONS", 3)
    monkeypatch.setattr("rulekit.wasm.generate.split_function.SMALLEST_PART", 3)
    game = random_game(random.Random(number))
    assert try_every_move(game, 0, depth=3)


@pytest.mark.parametrize("name", ["crazy-eights", "spite-and-malice"])
def test_any_set_may_lie_in_memory_as_wide_ones_do(name, monkeypatch):
    monkeypatch.setattr("rulekit.wasm.assembly.bits._MOST_IN_LOCALS", 0)
    assert play_many(rulekit.load(name), 40, longest=40) >= 40


@pytest.mark.parametrize(
    ("amounts", "count"),
    [
        ("1..me.chips", 5_000),
        ("[0] + (10..me.chips)", 4_992),
        ("list(n for n in 1..me.chips if n % 10 == 0)", 500),
        ("reversed(1..me.chips) if total == 0 else [1]", 5_000),
        ("up_to(me.chips - 1)", 4_999),
        ("stakes(total)", 5_000),
    ],
)
def test_an_amount_may_have_more_options_than_a_list_has_items(amounts, count):
    game = game_with(
        {"bet": {"choose": {"amount": amounts}, "do": "add amount to total"}},
        vars={"chips": {"per": "player", "start": 5_000, "min": 0, "max": 5_000}},
        define={"up_to(most)": "most % 1 + 1..most"},
        rules={"stakes(n)": {"any": {"is": "1..me.chips"}, "one": {"when": "n > 0", "is": "[1]"}}},
        ending={"max_moves": 2},
    )
    assert len(game.new(1).moves()) == count
    assert play_many(game, 2) == 2
