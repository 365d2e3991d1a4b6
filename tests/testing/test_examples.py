"""Each part of an example can fail, and then points at its own text."""

import pytest

import rulekit
from rulekit.saves import SavedGame
from rulekit.testing import run

EXAMPLE = """
examples:
  near the brink:
    given:
      zones: {pile: [4H, 5H], hand.0: [1H, 3H, 6H], hand.1: [2S, 6S]}
      rest: stock
    moves_are: [play 3H, play 1H]
    refused: {play 6H: brink}
    play: [play 1H, play 2S]
    then_moves_are: [take]
    expect:
      - total == 12
      - me == players[0]
    over: false
    scores: [0, 0]
"""


def failures(house, text):
    return run(house(text), games=0, save_in="saved").failures


def test_a_true_example_holds(house):
    report = run(house(EXAMPLE), games=0)
    assert (report.ok, report.examples, report.games) == (True, 1, 0)


@pytest.mark.parametrize(
    ("old", "new", "at", "says"),
    [
        ("[4H, 5H]", "[4H, 9H]", "9H", "9H"),
        ("hand.1", "hand.7", "", "hand.7"),
        ("[play 3H, play 1H]", "[play 3H]", "play 3H", "more moves are legal"),
        ("[play 3H, play 1H]", "[play 3H, play 1H, play 6H]", "play 6H", "refused by `brink`"),
        ("play 6H: brink", "play 3H: brink", "play 3H", "is not refused"),
        ("play 6H: brink", "play 6H: edge", "edge", "by `brink`, not by `edge`"),
        ("play 2S]", "play 6S]", "play 6S", "refused by `brink`"),
        ("play 2S]", "plya 2S]", "plya 2S", "plya"),
        ("[take]", "[]", "near the brink", "more moves are legal"),
        ("total == 12", "total == 11", "total == 11", "does not hold"),
        ("over: false", "over: true", "true", "`over` is false, not true"),
        ("scores: [0, 0]", "scores: [0, 1]", "[0, 1]", "`scores` is [0, 0], not [0, 1]"),
    ],
)
def test_a_false_part_is_pointed_at(house, old, new, at, says):
    [failure] = failures(house, EXAMPLE.replace(old, new))
    span = failure.diagnostic.span
    assert (failure.check, span.file) == ("example", "house.yaml")
    assert at in span.text and says in failure.message
    assert new in span.source.line(span.line) or at == "near the brink"


def test_moves_may_be_written_as_people_type_them(house):
    assert not failures(house, EXAMPLE.replace("play 3H", "play  3h").replace("play 2S", "play 2♠"))


def test_a_failing_example_is_saved_with_its_position(house):
    [failure] = failures(house, EXAMPLE.replace("total == 12", "total == 11"))
    pile = SavedGame.read(failure.replay).state().position()["zones"]["pile"]
    assert pile == ["4H", "5H", "1H", "2S"]


def test_a_refused_setting_fails_the_example(house):
    [failure] = failures(house, "examples:\n  crowded: {players: 3, options: {hand_size: 6}}")
    assert failure.replay is None and "18" in failure.message


def test_without_a_position_play_starts_from_the_seeds_deal(house):
    card = rulekit.load(house()).new(5).position()["zones"]["hand.0"][0]
    text = f"examples:\n  dealt:\n    seed: 5\n    play: [play {card}]\n    expect:\n      - pile"
    assert not failures(house, text)
    [failure] = failures(house, f"{text}\ninvariants:\n  bare: not pile")
    assert failure.check == "invariant"


LOOP = """
phases: {main: {actions: {wait: {}}}}
ending: {max_moves: 5}
examples:
  waiting: {play: [wait, wait], repeat: 100, over: true, finished: false}
"""


def test_repeating_stops_when_the_game_is_over(house):
    assert not failures(house, LOOP)
    assert failures(house, LOOP.replace("repeat: 100", "repeat: 2"))


def test_a_move_after_the_end_fails_unless_it_repeats(house):
    [failure] = failures(house, LOOP.replace("wait], repeat: 100", "wait, wait, wait, wait, wait]"))
    assert "over" in failure.message


def test_a_rule_error_names_the_rule_and_the_example(house):
    [failure] = failures(house, EXAMPLE + "phases: {main: {actions: {take: remove}}}")
    assert failure.check == "dead-end"
    assert failure.diagnostic.notes[-1].span.text == "near the brink"
