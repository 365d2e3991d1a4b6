"""Saved games whose moves pause."""

import json
import re
from pathlib import Path

import pytest

from rulekit import IllegalMove, SavedGameError
from rulekit.saves import SavedGame
from tests.support.command_line import rulekit
from tests.support.games import load_text
from tests.support.pauses import KITCHEN, RIVAL_SETS, play_any_actor

SAMPLE = Path(__file__).parent.parent / "formats" / "saved-game-2.json"
HANDS = {"hand.0": ["1C", "2C", "3C"], "hand.1": ["4D", "5D"], "hand.2": ["1D", "2D", "1H"]}
GIVEN = {"zones": HANDS, "rest": "down.0"}


@pytest.fixture(scope="module")
def game():
    return load_text(RIVAL_SETS)


def test_a_saved_game_of_version_2_still_opens():
    saved = SavedGame.read(SAMPLE)
    state = saved.state()
    assert saved.patient and (state.moves_made, state.scores) == (5, [5, 0, 0])
    assert state.view(2).picked == ("2D",)
    assert saved.to_json() == json.loads(SAMPLE.read_text(encoding="utf-8"))


def test_picks_that_interleave_are_saved_as_whole_sets(game):
    picks = ["auction 1", "2: dump 2D ...", "0: dump 3C ...", "1: dump 5D ...", "2: dump 1D ..."]
    saved = SavedGame(game, 0, [*picks, "1: dump done"], GIVEN)
    assert saved.to_json()["moves"] == ["auction 1", "2: dump 1D 2D", "1: dump 5D", "dump 3C ..."]


@pytest.mark.parametrize("seed", range(4))
def test_a_game_saved_at_any_point_resumes_there(game, seed):
    state, log = game.new(seed), []
    if patient := bool(seed % 2):
        state.be_patient()
    for entry in play_any_actor(state, seed, 45):
        log.append(entry)
        moves = SavedGame(game, seed, log, patient=patient).to_json()["moves"]
        resumed = SavedGame(game, seed, moves, patient=patient).state()
        assert sorted(resumed.actors) == sorted(state.actors)
        assert [resumed.view(seat).to_json() for seat in range(3)] == [
            state.view(seat).to_json() for seat in range(3)
        ]
        unfinished = sum(len(state.view(seat).picked) for seat in range(3))
        assert sum(move.endswith(("...", "done")) for move in moves) == unfinished


def test_an_answer_keeps_its_id_when_questions_give_it_other_ranges():
    game = load_text(KITCHEN)
    state, made = game.new(0, GIVEN), []
    for text in ("auction 3", "bid 4", "bid 1", "bid 0"):
        made.append(next(move for move in state.moves() if str(move) == text))
        state.apply(text)
    assert [move for _, move, _ in SavedGame(game, 0, made, GIVEN).replay()] == made
    assert str(game.parse_move("bid 4")) == "bid 4"
    with pytest.raises(IllegalMove, match="never a choice"):
        game.parse_move("bid 99", "play")


def test_run_saves_whole_sets_and_numbers_only_moves(tmp_path):
    (tmp_path / "game.yaml").write_text(KITCHEN)
    told = rulekit("run", tmp_path / "game.yaml", "--seed", 2, "--save", tmp_path / "game.json").out
    assert re.findall(r"^ +(\d+)  Seat", told, re.MULTILINE) == [str(n) for n in range(1, 61)]
    saved = SavedGame.read(tmp_path / "game.json")
    assert len([move for move in saved.moves if move != "decline"]) == 60
    assert saved.state().over and any(move.startswith("meld") for move in saved.moves)


def test_a_seat_that_may_not_move_is_named(game):
    for entry in ("1: count", "7: count"):
        with pytest.raises(SavedGameError, match=f"move 1 .*{entry}.*not your turn"):
            SavedGame(game, 0, [entry], GIVEN).state()


def test_a_replay_for_one_seat_is_the_same_whoever_declines(tmp_path):
    game = load_text(KITCHEN)
    hasty = SavedGame(game, 0, ["lay 3C", "lay 5D", "lay 2D", "decline", "count"], GIVEN)
    patient = hasty.made_patient()
    assert patient.moves[-4:] == ("lay 2D", "1: decline", "decline", "count")
    assert patient.state().position() == hasty.state().position()

    def told(saved, *flags):
        saved.write(tmp_path / "game.json")
        result = rulekit("replay", tmp_path / "game.json", "--table", *flags)
        assert result.status == 0
        return result.out

    hasty, patient = (
        SavedGame(game, 0, moves, GIVEN, patient=len(moves) > 1)
        for moves in (["lay 3C"], ["lay 3C", "decline", "decline"])
    )
    assert told(hasty, "--seat", 0) == told(patient, "--seat", 0)
