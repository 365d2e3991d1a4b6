"""Nobody learns a secret from the order or the selection in which the referee moves cards."""

from itertools import permutations

import pytest

from tests.support.agreement import engines
from tests.support.games import load_data

HIGHER_FIRST = {
    "if": "sealed[0].rank > sealed[1].rank",
    "then": "move sealed[0] to row",
    "else": "move sealed[1] to row",
}
COVERT = {
    "sorted": "move sorted(sealed) to row",
    "in place": "move sorted(sealed) to sealed",
    "under": "move reversed(sorted(sealed)) under row",
    "highest": "move max(sealed) to row",
    "filtered": "move [c for c in sealed if c == max(sealed)] to row",
    "named": ["let best = max(sealed)", "move best to row"],
    "as an argument": "run lay(sorted(sealed))",
    "one by one": {"for": "c in sorted(sealed)", "do": "move c to row"},
    "filtered loop": {"for": "c in sealed if c == max(sealed + row)", "do": "move c to row"},
    "if in a loop": {
        "for": "c in sealed",
        "do": {"if": "c == max(sealed + row)", "then": "move c to row"},
    },
    "either side": HIGHER_FIRST,
    "two ifs": [
        "let ahead = sealed[0].rank > sealed[1].rank",
        {"if": "ahead", "then": "move sealed[0] to row"},
        {"if": "not ahead", "then": "move sealed[1] to row"},
    ],
    "by a hidden var": ["set code to index(sealed, max(sealed))", "move sealed[code] to row"],
    "picked": ["pick c from [max(sealed)]", "move c to row"],
    "with a card face up": ["show sealed[0] to me", "move sorted(sealed) to row"],
    "open cards": "move sorted(c for c in pile by c.rank > sealed[1].rank) to row",
}


def game_with(steps, **action):
    hidden = {"seen_by": "nobody"}
    rules = {
        "rulekit": 1,
        "players": 2,
        "ranks": [1, 2, 3, 4, 5],
        "zones": {"stock": hidden, "sealed": hidden, "row": hidden, "pile": {"seen_by": "all"}}
        | {"hand": {"per": "player", "seen_by": "owner"}},
        "deal": {"from": "stock"},
        "vars": {"code": {"start": 0, "min": 0, "max": 1, **hidden}},
        "procedures": {"lay(cards)": "move cards to row"},
        "phases": {"main": {"actions": {"go": {"do": steps, **action}}}},
        "ending": {"max_moves": 9},
    }
    return load_data(rules)


def after(game, rival, move="go"):
    """Seat 0 knows that its 3 lies under the rival's card."""
    zones = {"sealed": ["3", rival], "pile": ["4", "2"]}
    state = game.new(1, {"zones": zones, "known": {0: {"sealed": {"places": [0]}}}})
    return state.apply(move).seen_by(0), state.view(0)


@pytest.mark.parametrize("name", COVERT)
def test_a_seat_cannot_tell_whether_the_rivals_card_is_higher(name):
    for game in engines(game_with(COVERT[name])):
        assert after(game, "1") == after(game, "5")


def test_which_cards_went_is_still_known():
    for game in engines(game_with(COVERT["sorted"])):
        row = after(game, "5")[1].zones["row"]
        assert (row.cards, row.known) == ((None, None), ("3",))


def test_a_secret_argument_is_not_given_away_by_a_place():
    choose = {"n": {"from": "0..1", "seen_by": "owner"}}
    for game in engines(game_with("move sealed[n] to row", choose=choose)):
        known = {1: {"sealed": {"places": [0]}}}
        states = [game.new(1, {"zones": {"sealed": ["3", "5"]}, "known": known}) for _ in range(2)]
        seen = [(s.apply(f"go {n}").seen_by(1), s.view(1)) for n, s in enumerate(states)]
        assert seen[0] == seen[1]


@pytest.mark.parametrize(
    ("steps", "row"),
    [
        ("move sealed to row", ("3", None)),
        ("move reversed(sealed) to row", (None, "3")),
        ({"for": "c in sealed", "do": "move c under row"}, (None, "3")),
        ({"if": "sealed[1].rank > 1", "then": "move sealed to row"}, ("3", None)),
        (
            {**HIGHER_FIRST, "then": "move sealed[1] to pile", "else": "move sealed to row"},
            ("3", None),
        ),
        (["show sealed to me", "move reversed(sorted(sealed)) to row"], ("5", "3")),
    ],
    ids=str,
)
def test_places_are_kept_where_the_seat_could_follow(steps, row):
    for game in engines(game_with(steps)):
        assert after(game, "5")[1].zones["row"].cards == row


def test_a_sealed_card_is_not_named_when_the_highest_is_turned_up():
    steps = ["move card to sealed", "move max(sealed) to pile"]
    for game in engines(game_with(steps, choose={"card": "me.hand"})):
        told = []
        for held, sealed in permutations(["3", "5"]):
            state = game.new(1, {"zones": {"hand.0": [held], "hand.1": ["1"], "sealed": [sealed]}})
            told.append((state.apply(f"go {held}").seen_by(1), state.view(1)))
        assert told[0] == told[1]
