"""Faults planted in the bundled games. `validate` or `test` must find each, and point at it."""

from dataclasses import dataclass

import pytest

import rulekit
from rulekit.errors import RuleError
from rulekit.resources import bundled_games
from rulekit.saves import SavedGame
from rulekit.testing import run


@dataclass
class Planted:
    """`old` becomes `new` in a copy of `base`. The report must point at the line with `at`."""

    base: str
    old: str
    new: str
    check: str
    at: str
    says: str = ""
    most_moves: int = 0
    games: int = 4
    refused_by: str = ""

    def write(self, folder):
        text = bundled_games()[self.base].read_text(encoding="utf-8").split("\nrulebook:")[0]
        assert text.count(self.old) == 1
        path = folder / "planted.yaml"
        path.write_text(text.replace(self.old, self.new), encoding="utf-8")
        return path


PASS = """      pass:
        about: Only a player with no hand ends the turn without a discard.
        say: "{me} passes"
        when: not me.hand"""

FAULTS = {
    "a 55-card deal": Planted(
        "shiesta",
        "4 if size(players) == 5 and packs == 1 else 5",
        "5",
        "validate",
        "each_player",
        "55",
    ),
    "a condition that reads a rival's hand": Planted(
        "shiesta",
        "        when: pile\n",
        "        when: pile and not any(c.rank == 3 for c in next.hand)\n",
        "validate",
        "next.hand)",
    ),
    "a misspelt zone": Planted(
        "shiesta", "move pile to burned", "move pile to burnt", "validate", "burnt"
    ),
    "no way to move when only special cards may lead": Planted(
        "shiesta", " or not leads", "", "dead-end", "  play:", most_moves=40, refused_by="lead"
    ),
    "no pass once the draw pile is dry": Planted(
        "cquence",
        PASS,
        PASS + " and draw",
        "dead-end",
        "  play:",
        most_moves=61,
        refused_by="not me.hand and draw",
    ),
    "arithmetic on the top of an empty pile": Planted(
        "shiesta",
        "    opening:\n",
        "    gap: {when: order(rank) - order(top.rank) > 5, is: false}\n    opening:\n",
        "rule-error",
        "order(top.rank)",
        most_moves=6,
    ),
    "phases that loop with no move": Planted(
        "cquence",
        "dealt: {goto: play}",
        "again: {when: round == 1, goto: shuffling}\n      dealt: {goto: play}\n\n"
        "  shuffling:\n    exits:\n      done: {when: round > 1, goto: play}\n"
        "      more: {goto: shuffling}",
        "runaway",
        "  shuffling:",
        most_moves=3,
    ),
    "a broken invariant": Planted(
        "shiesta",
        "        when: not source\n",
        "        when: not me.hand\n",
        "invariant",
        "size(p.down) == 3",
        "rows_wait",
        most_moves=40,
    ),
    "a hand that is never refilled": Planted(
        "shiesta",
        "    - fill me.hand to hand_size from draw\n",
        "",
        "invariant",
        "not draw or all",
        "hands_last",
        most_moves=20,
    ),
    "a var that passes its bound": Planted(
        "shiesta",
        "{per: player, start: 0,",
        "{per: player, start: 0, min: 0, max: 2,",
        "rule-error",
        "add 1 to me.swaps",
        most_moves=3,
    ),
    "a score that divides by zero": Planted(
        "shiesta",
        "score: cards_left(player)",
        "score: 100 // cards_left(player)",
        "rule-error",
        "100 //",
        most_moves=60,
    ),
    "advice that fails on an empty pile": Planted(
        "shiesta",
        "advice: liking(rank, count)",
        "advice: order(top.rank) - worth(rank)",
        "rule-error",
        "order(top.rank)",
        most_moves=5,
    ),
    "a fault behind two options at once": Planted(
        "shiesta",
        "  take_pile:\n",
        "  take_pile:\n    - if: equal_ranks and free_leads\n      then: move me.down to burned\n",
        "invariant",
        "size(p.down) == 3",
        most_moves=8,
        games=40,
    ),
}


@pytest.mark.parametrize("name", FAULTS)
def test_a_planted_fault_is_found_and_pointed_at(name, tmp_path):
    planted = FAULTS[name]
    path = planted.write(tmp_path)
    failure = run(path, games=planted.games, save_in=tmp_path).failures[0]
    found = failure.diagnostic
    assert failure.check == planted.check
    assert planted.at in found.span.source.line(found.line) and planted.says in found.message
    assert found.file.endswith("planted.yaml")
    assert not planted.refused_by or planted.refused_by in [note.span.text for note in found.notes]
    assert len(failure.moves) <= planted.most_moves
    if planted.check == "validate":
        assert found.line in [error.line for error in rulekit.validate(path)]
    else:
        assert_replay_shows(failure)


def assert_replay_shows(failure):
    saved = SavedGame.read(failure.replay)
    assert saved.moves == failure.moves
    if failure.check == "invariant":
        state = saved.state()
        assert not all(map(state.holds, state.game.program.invariants))
        return
    with pytest.raises(RuleError) as raised:
        saved.state().advice()
    assert raised.value.diagnostic.line == failure.diagnostic.line


def test_an_effect_that_can_never_fire_is_listed_with_its_place(tmp_path):
    # A 10 covers the pile, so the pile is never empty when effects are asked.
    ten = "counted_rank(pile.top) == 10"
    planted = Planted("shiesta", ten, f"{ten} and not pile", "", "  ten:")
    report = run(planted.write(tmp_path), games=8, players=3)
    [rule] = report.never_fired
    assert (rule.kind, rule.name) == ("effect", "ten")
    assert rule.span.source.line(rule.span.line) == planted.at
