"""Invitations, answers given together and sets, in the terminal game."""

import re
import signal
from pathlib import Path

import pytest

import rulekit as library
from rulekit.saves import SavedGame
from tests.support.command_line import rulekit
from tests.support.live import SNAP, snap_position
from tests.support.pauses import KITCHEN
from tests.support.terminal import Terminal


def save(rules, position, seats):
    Path("rules.yaml").write_text(rules)
    SavedGame(library.load("rules.yaml"), 1, [], position, seats).write("game.json")


def play(rules, position, seats, *typed):
    """What was shown, and the moves that were saved."""
    save(rules, position, seats)
    result = rulekit("play", "game.json", typed=typed)
    assert (result.status, result.err) == (0, "")
    return result.out, list(SavedGame.read("game.json").moves)


def snap(quiet_hand):
    return snap_position(["5C", "5D", "1C"], ["2C"], ["3C"], quiet_hand, ["4H"])


def melding(*typed):
    zones = {"hand.0": ["1C", "2C", "3C", "4C", "5D"], "hand.1": ["1H", "2H"], "hand.2": ["3H"]}
    position = {"phase": "play", "zones": zones, "rest": "down.0"}
    return play(KITCHEN, position, ["human"] * 3, "", *typed)


@pytest.mark.parametrize(
    "typed",
    [
        ["meld 1C 3C"],
        ["3c 1c"],
        ["meld 3C", "1c", "done"],
        ["meld 2C", "back", "meld 1c", "meld 3c", "meld done"],
        ["meld 1C 5D", "meld 1C", "5d", "meld 1C 3C"],
    ],
)
def test_a_set_is_typed_whole_or_picked_and_saved_as_one_move(typed):
    shown, moves = melding(*typed)
    assert moves == ["meld 1C 3C"]
    assert ("[suited]" in shown) == ("5d" in typed)


def test_a_set_is_picked_by_numbers():
    number = re.search(r"meld CARDS\.\.\. +(\d+)\) 1C", melding()[0])[1]
    shown, moves = melding(f"{number})", "2", "1")
    assert "Picked: 1C 3C." in shown and "1) done" in shown
    assert moves == ["meld 1C 3C"]


@pytest.mark.parametrize("quiet", ["human", "advised"])
def test_onlookers_cannot_tell_a_decline_from_being_unable(quiet):
    seats, typed = ["human", "human", quiet, "human"], [""] * 12 + ["log"]
    able, unable = (play(SNAP, snap([card]), seats, *typed) for card in ("1D", "6D"))
    private = re.compile(r"(?s)Seat 2, press Enter.*?Your move")
    assert ("You may match" in able[0]) == (quiet == "human")
    assert "You may match" not in unable[0]
    assert (private.sub("", able[0]), able[1]) == (private.sub("", unable[0]), unable[1])


def test_a_person_alone_is_asked_only_when_able():
    seats = ["advised", "advised", "human", "advised"]
    able, unable = (play(SNAP, snap([card]), seats)[0] for card in ("1D", "6D"))
    assert "You may match." in able and "(Enter declines)" in able
    assert "decline" not in unable


def test_a_game_killed_in_a_pause_resumes_there():
    save(SNAP, snap(["1D"]), ["human"] * 4)
    with Terminal("play", "game.json", "--save", "game.json", NO_COLOR="1") as terminal:
        for seat in 0, 1:
            terminal.until(f"Seat {seat}, press Enter")
            terminal.type("\n")
            terminal.until("Your move")
            terminal.type("\n")
        terminal.until("Seat 2, press Enter")
        terminal.process.send_signal(signal.SIGKILL)
        terminal.finish()
    shown = rulekit("play", "game.json", typed=["", "1d"]).out
    assert "Seat 1, press Enter" not in shown.partition("You may match")[0]
    assert SavedGame.read("game.json").moves == ("flip", "decline", "match 1D")
