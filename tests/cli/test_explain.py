"""`rulekit explain`, and the breakdowns beneath it."""

import json
from pathlib import Path

import pytest

from rulekit.check.breakdown import outline
from rulekit.explain import Explainer
from rulekit.saves import SavedGame
from tests.support.checking import with_action
from tests.support.command_line import rulekit
from tests.support.games import bundled, states_of

NINES = ("explain", "shiesta", "--from", "two nines")
SAMPLE = Path(__file__).parents[1] / "formats" / "explanation-1.json"


def everything(parts):
    for part in parts:
        yield part
        yield from everything(part.parts)


@pytest.fixture(scope="module")
def small():
    zones = {"hand.0": ["2H", "QS"], "hand.1": ["JC"], "pile": ["10D"]}
    return Explainer.at(with_action({}).new(1, {"zones": zones, "rest": "draw"}))


@pytest.mark.parametrize(
    ("expression", "lines"),
    [
        # What is not evaluated is not shown, and would fail.
        ("x == 0 or 1 // x == 0", ["  x == 0 is true", "    x is 0"]),
        ("1 // x if x != 0 else y", ["  x != 0 is false", "    x is 0", "  y is 0"]),
        ("leader or next", ["  leader is none", "  next is seat 1"]),
        ("tray[next][hearts]", ["  next is seat 1"]),
        ("any(c.rank == 3 for c in me.rack)", [..., ..., "  there are no items"]),
        ("sum(n * n for n in 2..3)", ["  for n = 2: n * n is 4", "  for n = 3: n * n is 9"]),
        ("size(s for s in subsets(1..5, 2))", [*[...] * 6, "  and 4 more"]),
        ("all(n < 2 for n in 0..5)", ["  for n = 2 decides", "    n < 2 is false"]),
        ("sum(6 // n for n in [1, 0])", ["  6 // n fails: `6 // n` divides by zero", "    n is 0"]),
    ],
)
def test_the_parts_of_each_form(small, expression, lines):
    shown = [*outline([small.typed(expression, "typed")])][1:]
    assert [... if want is ... else got for want, got in zip(lines, shown, strict=True)] == lines


@pytest.mark.parametrize("name", ["shiesta", "cquence", "durak"])
def test_the_conditions_agree_with_the_engine(name):
    game, asked = bundled(name), 0
    for state in [*states_of(game, 3, limit=24)][::4]:
        explainer = Explainer.at(state, all_rows=True)
        moves = [*map(str, state.moves()[:2]), *(each.move for each in explainer.not_on_offer())]
        for verdict in map(explainer.move, moves):
            assert verdict.refusal == state.why_not(verdict.move)
            if verdict.parts:
                asked += 1
                assert all(part.value for part in verdict.parts) == (verdict.refusal is None)
            assert not any("not known" in part.verdict for part in everything(verdict.parts))
    assert asked > 3


def test_an_answer_is_explained_with_its_parameters():
    answer = {"choose": {"n": "0..3"}, "require": {"enough": "n > held"}}
    game = with_action({"do": "ask next to give(size(me.hand))"}, answers={"give(held)": answer})
    state = game.new(1)
    state.apply("act")
    assert "    held is 2" in outline(Explainer.at(state).move("give 1").parts)


def test_a_set_is_explained_whole():
    action = {
        "choose": {"cards": {"some": "1..2", "from": "me.hand"}},
        "require": {"j": "JC in cards"},
    }
    state = with_action(action).new(1, {"zones": {"hand.0": ["2H", "JC", "QS"]}, "rest": "draw"})
    lines = [*outline(Explainer.at(state, all_rows=True).move("act QS 2H").parts)]
    assert lines[0].startswith("cards = [QS, 2H] is among") and lines[-1] == "    cards is [2H, QS]"


def test_a_move_row_by_row():
    result = rulekit(*NINES, "--move", 1, "--why", "play 7 1", "--json")
    [verdict] = result.json["why"]
    rows = [part for part in verdict["parts"][-1]["parts"][0]["parts"] if part["kind"] == "row"]
    applying = {row["subject"]: row["value"]["decides"] for row in rows if row["value"]["applies"]}
    assert applying == {"row higher": False, "row seven": True} and len(rows) == 6
    [decider] = [row for row in rows if row["value"]["decides"]]
    text = (Path(__file__).parents[2] / decider["file"]).read_text().split("\n")
    assert text[decider["line"] - 1].strip() == "seven:"
    assert result.json.keys() >= json.loads(SAMPLE.read_text()).keys()
    assert verdict.keys() >= json.loads(SAMPLE.read_text())["why"][0].keys()


def test_without_a_question_it_shows_the_table_and_every_action():
    shown = rulekit(*NINES).out
    assert "after move 1" in shown and "pile    8H 9C 9D" in shown
    assert "Seat 1 may play: play K 1\n" in shown and "`flip` is refused by `when`" in shown
    assert "Only in the phase `exchange`: swap, ready" in shown


def test_a_saved_game_is_numbered_as_replay_tells_it():
    game = with_action({"do": "invite others to stop"}, answers={"stop": {}})
    SavedGame(game, 1, ["act", *["decline"] * 3, "wait", "act", "decline", "stop"]).write("g.json")
    for number, coming, seat in [(2, "wait", 1), (4, "stop", 0)]:
        at = rulekit("explain", "g.json", "--move", number, "--json").json
        assert (at["coming"], at["position"]["player"]) == (coming, seat)
        assert at["position"]["moves_made"] == number - 1


def test_a_game_that_fails_is_explained_at_its_dead_end():
    rules = "rulekit: 1\nextends: shiesta\nphases: {play: {actions: {pick_up: remove}}}\n"
    given = "{phase: play, zones: {hand.0: [KC, 5C], hand.1: [4C], hand.2: [4D]}, rest: burned"
    example = f"{{players: 3, given: {given}, vars: {{opened: true}}}}, play: [play K 1]}}"
    Path("stuck.yaml").write_text(f"{rules}examples:\n  stuck: {example}\n")
    shown = rulekit("explain", "stuck.yaml", "--from", "stuck").out
    assert "no-legal-move" in shown and "`play 4 1` is refused by `higher`" in shown


def test_a_mistake_in_the_expression_is_pointed_at():
    SavedGame(bundled("kuhn-poker"), 1, []).write("game.json")
    result = rulekit("explain", "game.json", "size(me.hnad)")
    assert (result.status, result.out) == (2, "")
    assert "expression:1:9" in result.err and "^^^^ did you mean `hand`?" in result.err
    assert "--why 'bet'" in rulekit("explain", "game.json", "bet").err
    assert "--move takes 1 to 1" in rulekit("explain", "game.json", "--move", 2).err
