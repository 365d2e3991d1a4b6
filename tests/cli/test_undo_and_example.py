"""The terminal game's `undo` and `example`."""

from pathlib import Path

import pytest

from rulekit.explain.as_example import example_lines, present_example
from rulekit.saves import SavedGame
from rulekit.testing.coverage import Coverage
from rulekit.testing.examples import unmet_examples
from tests.support.command_line import rulekit
from tests.support.games import bundled, load_text

PLAY = ("play", "shiesta", "--from", "two nines", "--seed", 1, "--save", "game.json")


def moves():
    return SavedGame.read("game.json").moves


def test_undo_goes_back_over_the_bots_moves_and_into_a_resumed_game():
    start = ("play", "go-fish", "--seed", 1, "--save", "game.json")
    rulekit(*start, typed=["1)"])
    after_one = moves()
    shown = rulekit("play", "game.json", typed=["1)", "undo"]).out
    assert "is taken back" in shown and moves() == after_one
    shown = rulekit("play", "game.json", typed=["undo", "undo"]).out
    assert "no move of yours" in shown and moves() == ()


def test_another_move_after_an_undo_is_saved_although_the_count_is_the_same():
    rulekit("play", "klondike", "--seed", 1, "--save", "game.json", typed=["turn"])
    rulekit("play", "game.json", typed=["undo", "1)"])
    assert len(moves()) == 1 and moves() != ("turn",)


@pytest.mark.parametrize(("answers", "left"), [(["y", "y"], ()), (["y", ""], ("play 9 2",))])
def test_the_other_people_must_all_agree_and_see_no_hand(answers, left):
    shown = rulekit(*PLAY, "--seat", "all", typed=["", "play 9 2", "undo", *answers]).out
    asking = shown.partition("Seat 0 asks to take back")[2]
    assert moves() == left and "9♣ 9♦" in asking and "Seat 2, do you agree?" in asking
    assert "4♣" not in asking and "K♣" not in asking


def test_the_printed_example_passes_rulekit_test_and_can_fail():
    start = ("play", "shiesta", "-p", 3, "-o", "equal_ranks=true", "--seed", 4)
    shown = rulekit(*start, typed=["ready", "1", "1", "example"], columns=50).out
    pasted = shown.partition("in the rule file.\n")[2].partition("Your move")[0]
    assert max(map(len, pasted.splitlines())) < 50
    Path("mine.yaml").write_text(f"rulekit: 1\nextends: shiesta\nexamples:\n{pasted}")
    assert "examples: 1 of 1 hold" in rulekit("test", "mine.yaml", "--games", 0).out
    with Path("mine.yaml").open("a") as file:
        file.write("phases: {play: {actions: {wait: {}}}}\n")
    assert "more moves are legal" in rulekit("test", "mine.yaml", "--games", 0).out


def test_among_people_it_goes_to_a_new_file():
    Path("taken.yaml").write_text("mine")
    result = rulekit(*PLAY, "--seat", "0,1", typed=["", "example", "example taken.yaml"])
    assert "KC" not in result.out and "hand.1: [KC]" in Path("shiesta-example.yaml").read_text()
    assert "it exists" in result.err and Path("taken.yaml").read_text() == "mine"


@pytest.mark.parametrize("name", ["cquence", "cheat"])
def test_every_position_of_a_live_game_makes_an_example_that_holds(name):
    game, made, lines = bundled(name), [], []
    state = SavedGame(game, 2, [], patient=True).start()
    while len(made) < 14 and not state.over:
        if not state.view(state.player).picked:
            example = present_example(SavedGame(game, 2, made, patient=True))
            again = game.new(0, example["given"])
            assert "play" in example or again.position()["zones"] == state.position()["zones"]
            lines += example_lines(f"move {len(made)}", example)
        made.append(state.moves()[len(made) * 7 % len(state.moves())])
        state.apply(made[-1])
    pasted = load_text("\n".join([f"rulekit: 1\nextends: {name}\nexamples:", *lines]))
    assert len(pasted.rules.examples) > 5 and not unmet_examples(pasted, Coverage())
