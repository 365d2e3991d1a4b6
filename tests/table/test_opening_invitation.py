"""An invitation before the first move hides who can answer it, as later ones do."""

import asyncio
import json
from pathlib import Path

import pytest

import rulekit
from rulekit.saves import SavedGame
from tests.support.live import SNAP, Guest, room_for, run_simulated
from tests.support.table import store_table

OPENING = """\
  opening:
    enter:
      - deal 1 from stock to pile
      - invite players to match
      - goto play
  play:
"""


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    path = tmp_path_factory.mktemp("rules") / "snap.yaml"
    path.write_text(SNAP.replace("  play:\n", OPENING))
    return rulekit.load(path)


def seed_with(game, able):
    """A deal in which this many seats can answer."""
    states = map(game.new, range(200))
    return next(s.seed for s in states if (len(s.actors) if s.question else 0) == able)


@pytest.mark.parametrize("able", [0, 1, 2])
def test_it_takes_its_whole_time_whoever_can_answer(tmp_path, monkeypatch, game, able):
    match = store_table(tmp_path, game, seed_with(game, able))

    async def scenario():
        guest = await Guest(room_for(match), 0).join()
        await asyncio.sleep(60)
        frames = [(when, m) for when, m in guest.heard if m["type"] == "frame"]
        return [(when, bool(frame["view"]["question"])) for when, frame in frames]

    assert run_simulated(monkeypatch, scenario()) == [(0, True), (7, False)]
    stored = SavedGame.from_json(match.header.start | {"moves": match.moves})
    assert stored.state().position() == match.state.position()
    assert [event.kind for event in stored.start().opening].count("deal") == 1


@pytest.mark.parametrize("able", [0, 1])
def test_games_that_were_saved_without_that_wait_are_the_same_games(game, able):
    state = game.new(seed_with(game, able))
    state.apply(move := "decline" if able else "flip")
    assert state.question is None or not able
    hasty = SavedGame(game, state.seed, [move])
    released = SavedGame.from_json(hasty.to_json() | {"patient": True})
    resumed = SavedGame.from_json(json.loads(json.dumps(hasty.made_patient().to_json())))
    assert (released.patient_deal, resumed.patient_deal) == (False, True)
    for saved in released, resumed:
        assert saved.state().position()["zones"] == state.position()["zones"]
        assert saved.state().moves_made == state.moves_made


def test_a_saved_game_with_that_wait_opens():
    saved = SavedGame.read(Path(__file__).parents[1] / "formats" / "saved-game-3-patient-deal.json")
    assert saved.start().actors == [0, 1, 2, 3]
    assert saved.state().position()["zones"]["pile"] == ["1D", "3C"]
