"""Any sentence, however ill-typed, is refused with a message or runs on both engines."""

import random
from contextlib import suppress

import rulekit
from rulekit.check.expressions.builtins import FUNCTIONS
from tests.support.agreement import try_every_move
from tests.support.checking import with_action

WORDS = """
    0 2 10 J QH hearts slow pace none true [] me next leader players teams ranks suits turns pile
    draw pile.top draw.top me.hand me.tray tray bid me.bid leader.hand leader.bid x fate me.team
    pile.top.rank 1..3 [2,3] [none] [QH] [pile,draw] [true]
"""
ATOMS = WORDS.split()
OPERATORS = ["+", "-", "//", "..", "==", "!=", "<", "in", "not in", "and", "or", "or"]
ATTRIBUTES = ["top", "rank", "suit", "hand", "bid", "team", "players", "seat", "tray"]
STEPS = [
    "let v = {}",
    "pick v from {}",
    "move {} to pile",
    "move pile to {}",
    "show {}",
    "show pile to {}",
    "set leader to {}",
    "set x to {}",
    "add 1 to {}",
    "deal {} from draw to pile",
    "give turn to {}",
]


def expression(dice, depth, atoms=ATOMS):
    if depth == 0 or dice.random() < 0.2:
        return dice.choice(atoms)
    a, b, c = (f"({expression(dice, depth - 1, atoms)})" for _ in range(3))
    element = expression(dice, depth - 1, [*atoms, *["i"] * 20])
    function = dice.choice(list(FUNCTIONS))
    return dice.choice(
        [
            f"{a} {dice.choice(OPERATORS)} {b}",
            f"{a}.{dice.choice(ATTRIBUTES)}",
            f"{a}[{b}]",
            f"[{a}, {b}]",
            f"{a} if {b} else {c}",
            f"not {a}",
            f"{function}({a})",
            f"{function}({a}, {b})",
            f"{function}({element} for i in {a})",
            f"max(i for i in {a} by {element})",
            f"size({element} for i in subsets({a}, 2))",
        ]
    )


def action(dice):
    text = expression(dice, dice.choice([1, 1, 2]))
    step = dice.choice(STEPS).format(text)
    return dice.choice(
        [
            {"do": step},
            {"do": step},
            {"do": {"say": f"{{{text}}}"}},
            {"when": f"({text})"},
            {"choose": {"it": f"({text})"}, "say": "{it}"},
        ]
    )


def try_out(seed):
    """Whether it was accepted."""
    try:
        game = with_action(action(random.Random(seed)))
    except rulekit.RuleFileError:
        return False
    with suppress(rulekit.RuleError):
        state = game.new(seed)
        state.copy().apply(state.moves()[0]).seen_by(1)
    try_every_move(game, seed, depth=2)
    return True


def test_nonsense_is_refused_or_runs():
    accepted = sum(map(try_out, range(150)))
    assert 10 < accepted < 140
