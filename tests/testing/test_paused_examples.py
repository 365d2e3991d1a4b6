"""Examples of moves that pause, and of sets."""

import pytest

from rulekit.testing import run
from tests.support.pauses import KITCHEN

GIVEN = "{zones: {hand.0: [1C, 2C, 3C], hand.1: [4D, 5D], hand.2: [1D, 2D]}, rest: down.0}"
OTHERS = "collect, auction 1, auction 2, auction 3, lay 1C, lay 2C, lay 3C, count"


def failures(tmp_path, *examples):
    lines = (f"  e{n}:\n    given: {GIVEN}\n    {text}\n" for n, text in enumerate(examples))
    (tmp_path / "game.yaml").write_text(f"{KITCHEN}examples:\n{''.join(lines)}")
    return run(tmp_path / "game.yaml", games=0, save_in=tmp_path).failures


def test_true_examples_hold(tmp_path):
    assert not failures(
        tmp_path,
        "play: [auction 1, 2: bid 2, '1: bid 1', bid 0]\n    scores: [0, 1, 2]"
        "\n    actors: [2, 1, 0]",
        "play:\n      - lay 1C\n      - 2: decline\n    scores: [5, 0, 0]",
        "play: [meld 3C 1C, dump 5D 4D]\n    expect: size(pile) == 4",
        f"moves_are: [{OTHERS}, meld 2C 1C, meld 1C 3C, meld 2C 3C, meld 1C 2C 3C]",
        f"moves_are: [{OTHERS}, meld 1C ..., meld 2C ..., meld 3C ...]",
        "play: [lay 1C]\n    then_moves_are: [2: block 1D, 2: decline]\n    scores: [0, 0, 0]",
        "refused: {'1: count': not_your_turn, meld 1C: cards}",
    )


def test_false_examples_say_what_is_missing(tmp_path):
    wanted = {
        "play: [lay 1C]\n    scores: [0, 0, 0]": ("lay 1C", "add an answer or `decline`"),
        "play: [lay 1C, count]": ("count", "the invitation to `block` is still open to seat 2"),
        "play: [collect]\n    expect: me.points == 0": ("collect", "seat 1 must still answer"),
        "play: [meld 1C ...]\n    over: false": ("meld 1C ...", "still picking a set, after 1C"),
        "play: [lay 1C, 1: decline]": ("1: decline", "not your turn"),
        "play: [lay 1C]\n    actors: [1]": ("[1]", "`actors` is [2], not [1]"),
        f"moves_are: [{OTHERS}, meld 1C 2C, meld 1C 3C, meld 2C 3C]": (
            "meld 2C 3C",
            "also `meld 1C 2C 3C`",
        ),
    }
    for failure, (at, says) in zip(failures(tmp_path, *wanted), wanted.values(), strict=True):
        assert failure.diagnostic.span.text == at
        assert says in str(failure)


@pytest.mark.parametrize("item", ["bid: 5", "2: [bid]", "{1: bid 1, 2: bid 2}", "2: "])
def test_another_mapping_is_no_move(tmp_path, item):
    [failure] = failures(tmp_path, f"play:\n      - {item}")
    assert failure.check == "validate"
