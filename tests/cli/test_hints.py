"""Following hints undoes no earlier hint, at the terminal or at the table."""

import re

import pytest

from rulekit import hints
from rulekit.hints import Hints
from tests.support.command_line import rulekit
from tests.support.games import load_text
from tests.support.table import serving, store_table

# Any two shifts win, and the advice is always for the same card.
GAME = """
rulekit: 1
players: 1
ranks: [1, 2]
suits: [hearts]
zones: {left: {seen_by: all}, right: {seen_by: all}}
deal: {from: left}
vars: {steps: {start: 0}}
phases:
  play:
    actions:
      shift:
        when: steps < 4
        choose: {card: left + right}
        advice: 9 - order(card.rank)
        do:
          - add 1 to steps
          - move card to (right if card in left else left)
      stop: {do: end game}
ending: {when: steps > 9, score: 0, winner: steps == 2}
"""
STEADY = ["shift 1H", "shift 2H", "stop"]


def follow(game, steady=True):
    state, adviser, made = game.new(1), Hints(), []
    while not state.over:
        made.append((adviser if steady else Hints()).hint(state.view(0)))
        adviser.note(0, made[-1])
        state.apply(made[-1])
    return made


@pytest.fixture(scope="module")
def game():
    return load_text(GAME)


def test_a_card_that_a_hint_has_moved_is_not_sent_back(game):
    assert follow(game, steady=False)[:2] == ["shift 1H", "shift 1H"]
    assert follow(game) == STEADY


def test_a_move_of_the_players_own_may_be_undone(game):
    state, adviser = game.new(1), Hints()
    adviser.note(0, "shift 1H")
    state.apply("shift 1H")
    assert adviser.hint(state.view(0)) == "shift 1H"


def test_steadiness_never_gives_the_game_up():
    losing = load_text(GAME.replace("steps == 2", "steps == 4"))
    assert len(follow(losing)) == 5


def test_no_hint_leads_back_to_where_one_was_given(monkeypatch):
    text = GAME.partition("      shift:")[0] + (
        "      toggle: {do: set steps to 1 - steps}\n      stop: {do: end game}\n"
        "ending: {when: steps > 9, score: 0, winner: true}"
    )
    first = lambda view, barred: str(next(m for m in view.moves() if m not in barred))  # noqa: E731
    monkeypatch.setattr(hints, "_search", first)
    assert follow(load_text(text)) == ["toggle", "stop"]


def test_the_terminal_gives_steady_hints(tmp_path):
    (tmp_path / "game.yaml").write_text(GAME)
    typed = [line for move in STEADY for line in ("hint", move)]
    out = rulekit("play", str(tmp_path / "game.yaml"), typed=typed).out
    assert [hint[:7] for hint in re.findall(r"Try \d+\) (.*)", out)] == [m[:7] for m in STEADY]


def test_the_table_gives_steady_hints(tmp_path, game):
    store_table(tmp_path, game)
    with serving(tmp_path) as site, site.sit("seat-0") as player:
        for move in STEADY:
            player.send("hint")
            assert player.until("hint")["move"] == move
            player.move(move)
