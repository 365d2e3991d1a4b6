"""Skips and kept turns that lapse, and seats that get no turn. They are warnings."""

import json
from pathlib import Path

import pytest

from rulekit.cli import main
from rulekit.testing import run
from tests.support.exploring import ONE_SETTING

THREE = ONE_SETTING | {"players": 3}


def effect(*steps, name="six"):
    return f"  {name}: {{after: play, when: card.rank == 6, do: [{', '.join(steps)}]}}\n"


def rules(*steps, aside="{actions: {wait: {do: goto main}}}", more=""):
    phases = f"phases:\n  aside: {aside}\n" if "goto aside" in steps else ""
    return f"effects:\n{effect(*steps)}{more}{phases}"


WITH_FIRST = "{first: left_of(me), actions: {wait: {do: goto main}}}"
ANSWER = "answers:\n  grab: {do: keep turn}\n"

LAPSES = {
    "a skip, to a phase": (rules("skip", "goto aside"), "skip", "aside"),
    "a skip, to a phase without actions": (
        rules("skip", "goto aside", aside="{exits: {back: {goto: main}}}"),
        "skip",
        "aside",
    ),
    "a skip, to give turn": (rules("skip", "give turn to next"), "skip", "give turn to next"),
    "a skip, to a kept turn": (rules("skip", "keep turn"), "skip", "keep turn"),
    "a skip on entering, to first": (
        rules("goto aside", aside=WITH_FIRST.replace("{first", "{enter: skip, first")),
        "skip",
        "left_of(me)",
    ),
    "a kept turn, to give turn": (
        rules("give turn to next", "keep turn"),
        "keep turn",
        "give turn to next",
    ),
    "a kept turn, to first": (
        rules("keep turn", "goto aside", aside=WITH_FIRST),
        "keep turn",
        "left_of(me)",
    ),
    "a turn kept by an answer": (
        rules("ask next to grab", "give turn to me", more=ANSWER),
        "keep turn",
        "give turn to me",
    ),
}


@pytest.mark.parametrize("name", LAPSES)
def test_a_lapse_is_shown_with_its_step_its_cause_and_a_short_game(house, name):
    text, step, cause = LAPSES[name]
    report = run(house(text), games=12, **THREE)
    [warning] = report.lost_turns
    found = warning.diagnostic
    assert report.ok and found.severity == "warning"
    assert warning.check == ("lapsed-skip" if step == "skip" else "lapsed-turn")
    assert (found.span.text, [note.span.text for note in found.notes]) == (step, [cause])
    assert warning.moves[0].startswith("play 6") and len(warning.moves) == 1 + ("answer" in name)


SERVED = {
    "a skip": rules("skip"),
    "no skips": rules("skip size(pile) // 99", "give turn to me"),
    "a skip that give turn repeats": rules("skip", "give turn to left_of(next)"),
    "a skip after reverse": rules("skip", "reverse"),
    "a skip through a question": rules(
        "skip", "ask others to nod", more="answers:\n  nod: {say: yes}\n"
    ),
    "a kept turn in a new phase": rules("keep turn", "goto aside"),
    "a keeper who sits out": rules("keep turn")
    + "phases: {main: {sits_out: size(player.hand) == 1}}\nending: {when: turns == 4}",
    "the end of the game": rules("skip", "keep turn", "give turn to next", "end game"),
    "a new deal": rules("skip", "goto aside", aside="{enter: redeal, exits: {back: {goto: main}}}"),
    "the move cap": rules("skip", "give turn to next") + "ending: {max_moves: 1}",
    "a phase of one turn, for one seat": """
        effects:
          six: {after: play, do: [move card to me.hand, goto aside]}
        phases:
          aside:
            first: players[0]
            actions:
              wait: {do: [pick p from players, give turn to p, goto main]}
        ending: {max_moves: 100}
    """,
}


@pytest.mark.parametrize("name", SERVED)
def test_what_is_served_or_no_longer_matters_is_not_reported(house, name):
    report = run(house(SERVED[name]), games=24 if "cap" in name else 60, **THREE)
    assert report.ok and not report.lost_turns
    assert "six" not in [rule.name for rule in report.never_fired]


def test_each_step_that_lapses_is_reported_once(house):
    text = rules("skip", "goto aside", more=effect("skip 3", name="again"))
    found = run(house(text), games=40, **THREE).lost_turns
    assert sorted(each.diagnostic.span.text for each in found) == ["skip", "skip 3"]


@pytest.mark.parametrize(
    ("main_phase", "seat", "blamed"),
    [
        ("sits_out: player == players[2]", 2, "player == players[2]"),
        ("actions: {play: {do: [move card to stock, give turn to me]}}", 1, "give turn to me"),
    ],
)
def test_a_seat_that_never_moves(house, main_phase, seat, blamed):
    [warning] = run(house(f"phases:\n  main:\n    {main_phase}"), games=40, **THREE).lost_turns
    assert warning.message == f"seat {seat} never gets a turn"
    assert warning.diagnostic.span.text == blamed and 0 < len(warning.moves) <= 4


DETOUR = """
rulekit: 1
extends: shiesta
effects:
  pause: {after: lay, when: pile and pile.top.rank != 3, do: goto looking}
phases:
  looking:
    actions: {nod: {}}
    exits:
      done: {when: turns == size(players), goto: play}
"""


def test_a_seat_that_a_first_keeps_out_of_a_phase(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("detour.yaml").write_text(DETOUR, encoding="utf-8")
    options = "packs=1 first_seat=0 equal_ranks=false free_leads=false voluntary_pickup=false"
    fixed = ["--players", "4", *(f"--option={option}" for option in options.split())]
    assert main(["test", "detour.yaml", "--games", "200", *fixed, "--json"]) == 0
    [warning] = json.loads(capsys.readouterr().out)["lost_turns"]
    assert (warning["check"], warning["severity"]) == ("idle-seat", "warning")
    assert warning["message"].endswith("never gets a turn in `play`")
    line = Path(__file__).parents[2].joinpath(warning["file"]).read_text("utf-8").split("\n")
    assert line[warning["line"] - 1] == "    first: youngest"
    assert len(warning["moves"]) <= 30 and [*Path().iterdir()] == [Path("detour.yaml")]


def test_the_text_shows_the_game_and_still_says_ok(house, capsys):
    assert main(["test", house(rules("skip", "keep turn")), "--players=3", "--games=3"]) == 0
    out = capsys.readouterr().out
    assert "warning[lapsed-skip]" in out and "1. seat 0: play 6" in out
    assert "lost turns: 1 warning\n" in out and out.endswith("house.yaml: ok\n")
