"""Exploring games whose moves pause: sound ones pass, and planted faults are found."""

import pytest

from rulekit.game import State, View
from rulekit.saves import SavedGame
from rulekit.testing import run
from rulekit.testing.checks import leak_to
from rulekit.testing.knowledge_bounds import KnowledgeBounds
from tests.support.games import load_text
from tests.support.pauses import CUT_IN, KITCHEN, RIVAL_SETS
from tests.support.twins import Watched, every_hand, plant_in_views

SHORT = KITCHEN.replace("max_moves: 60", "max_moves: 14")


def report_on(tmp_path, text, games=8, **settings):
    (tmp_path / "game.yaml").write_text(text)
    return run(tmp_path / "game.yaml", games=games, save_in=tmp_path, **settings)


def test_an_invariant_may_be_false_in_the_middle_of_a_move(tmp_path):
    text = SHORT.replace("  depth:", "  busy: {start: false}\n  depth:").replace(
        "- ask others to pay\n",
        "- set busy to true\n          - ask others to pay\n          - set busy to false\n",
    )
    report = report_on(tmp_path, f"{text}invariants: {{idle: not busy}}\n", games=24)
    assert report.ok and not report.never_fired
    assert report.moves == 24 * 14


def test_invariants_are_checked_at_the_cap_if_no_move_is_cut_short(tmp_path):
    text = """
rulekit: 1
players: 1
ranks: [1]
zones: {stock: {seen_by: nobody}}
deal: {from: stock}
vars: {n: {start: 0}}
answers: {nod: {}}
phases: {play: {actions: {go: {do: add 1 to n}, poll: {when: n > 5, do: ask me to nod}}}}
ending: {when: false, max_moves: 2}
invariants: {low: n < 2}
"""
    [failure] = report_on(tmp_path, text).failures
    assert (failure.check, failure.moves) == ("invariant", ("go", "go"))


def test_the_house_rule_passes(tmp_path):
    assert report_on(tmp_path, CUT_IN, games=1, players=3).ok


def test_an_answer_that_nobody_can_give_is_listed(tmp_path):
    report = report_on(tmp_path, SHORT.replace("mine.rank == card.rank", "size(pile) > 14"))
    assert "answer block" in str(report)


@pytest.mark.parametrize(
    ("old", "new", "check", "last"),
    [
        ("ending:", "invariants: {low: depth < 9}\nending:", "invariant", "block"),
        (
            "- ask next to pay or dump",
            "- set depth to 5 // (size(cards) - 2)",
            "rule-error",
            "meld",
        ),
    ],
)
def test_a_fault_is_shrunk_to_an_example_that_shows_it(tmp_path, old, new, check, last):
    text = SHORT.replace(old, new)
    if last == "block":
        text = text.replace("- move mine to pile", "- move mine to pile\n      - set depth to 9")
    [failure] = report_on(tmp_path, text).failures
    moves = [move for move in failure.moves if not move.startswith("bid")]
    assert failure.check == check and len(moves) <= 3
    assert any(move.startswith(last) for move in moves) and "..." not in " ".join(moves)
    assert SavedGame.read(failure.replay).moves == failure.moves
    example = str(failure).split("As an example: ")[1].splitlines()[0]
    [again] = report_on(tmp_path, f"{text}examples:\n  pasted: {example}\n", games=0).failures
    assert (again.check, again.message) == (check, failure.message)


def test_a_dead_end_after_a_set_says_what_is_refused(tmp_path):
    text = """
rulekit: 1
players: 1
ranks: [1, 2, 3]
zones: {stock: {seen_by: nobody}, pile: {seen_by: all}, hand: {per: player, seen_by: owner}}
deal: {from: stock, each_player: {hand: 3}}
phases:
  play:
    actions:
      meld: {choose: {cards: {some: 2, from: me.hand}}, do: move cards to pile}
ending: {when: size(pile) == 3, score: 0}
"""
    [failure] = report_on(tmp_path, text).failures
    assert (failure.check, len(failure.moves)) == ("dead-end", 1)
    assert "is refused: No legal set" in str(failure)


@pytest.mark.parametrize("text", [RIVAL_SETS, RIVAL_SETS.replace("owner}", "owner, sorted: true}")])
def test_no_seat_can_tell_a_paused_game_from_its_twin(text):
    watched, paused = Watched(load_text(text), 3), 0
    for _ in watched.at_random(30):
        paused += "pause" in watched.state.position()
        assert [leak_to(seat, watched.state, watched.recall) for seat in range(3)] == [None] * 3
    assert paused > 15


def written(state, prefix):
    return [name for name in state.position()["pause"]["cells"] if name.startswith(prefix)]


def paused_at(*moves):
    hands = {"hand.0": ["1C", "2C", "3C"], "hand.1": ["4D", "5D"], "hand.2": ["1D", "2D"]}
    state = load_text(RIVAL_SETS).new(0, {"zones": hands, "rest": "stock"})
    recall = KnowledgeBounds(state)
    for move in moves:
        recall.follow(state.apply(move), state)
    return state, recall


@pytest.mark.parametrize(
    ("moves", "secret"),
    [
        (["lay 1C", "decline"], lambda state: state.actors),
        (["auction 1", "dump 1C ..."], lambda state: written(state, "picked.0")),
        (["auction 1", "dump 1C"], lambda state: written(state, "answer")),
    ],
)
def test_a_view_that_tells_of_another_seats_answer_is_found(monkeypatch, moves, secret):
    state, recall = paused_at(*moves)
    assert leak_to(2, state, recall) is None
    honest_view, honest_json, told = State.view, View.to_json, {}

    def view(state, seat):
        told["secret"] = secret(state)
        return honest_view(state, seat)

    monkeypatch.setattr(State, "view", view)
    monkeypatch.setattr(View, "to_json", lambda view: honest_json(view) | told)
    assert "in `secret`" in leak_to(2, state, recall)


def test_exploring_finds_a_leak_that_shows_only_in_a_pause(tmp_path, monkeypatch):
    plant_in_views(monkeypatch, lambda view, at: every_hand(view, at) if view.question else {})
    [failure] = report_on(tmp_path, SHORT, games=8).failures
    assert failure.check == "leak"
