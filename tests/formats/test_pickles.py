"""Pickles of each version still open. Each holds the same game of three moves, from seed 3."""

import pickle
import subprocess
import sys
from pathlib import Path

import pytest

SAMPLES = sorted(Path(__file__).parent.glob("pickles-*.pickle"))


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda path: path.stem)
def test_states_views_moves_and_events_open_whole(sample):
    stored = pickle.loads(sample.read_bytes())
    live, state = stored["live"], stored["live"].game.new(3)
    state.apply(state.moves()[0])
    assert live.position() == state.position() and live.position()["known"]
    assert (live.opening, stored["view"]) == (state.opening, state.view(1))
    assert state.apply(stored["move"]) == live.apply(stored["move"]) == stored["events"]
    for each in (state, live):
        each.apply(each.moves()[0])
        assert each.position() == stored["over"].position()
    assert stored["last view"] == stored["over"].view(0) == state.view(0)
    assert (stored["over"].winners, stored["over"].payoffs) == ([1], [0.0, 1.0])


def test_the_first_version_opens_in_a_new_process():
    script = "import pickle, sys; print(pickle.load(sys.stdin.buffer)['over'].scores)"
    done = subprocess.run(
        [sys.executable, "-c", script], input=SAMPLES[0].read_bytes(), capture_output=True
    )
    assert done.stdout == b"[2, 3]\n", done.stderr


def test_histories_open_whole_from_the_third_version():
    stored = pickle.loads(SAMPLES[2].read_bytes())
    state = stored["live"].game.new(3)
    state.apply(state.moves()[0])
    assert stored["view"].history == stored["live"].view(1).history == state.view(1).history != []
    state.apply(stored["move"])
    state.apply(state.moves()[0])
    assert stored["last view"].history == stored["over"].view(0).history == state.view(0).history


def test_a_pause_opens_whole_though_its_argument_is_now_a_secret():
    stored = pickle.loads((Path(__file__).parent / "told-arguments-2.pickle").read_bytes())
    for number, (_, state, view) in enumerate(stored):
        assert view == state.view(view.seat) and view.block == state.view(view.seat).block
        for move, _, _ in stored[number + 1 :]:
            state.apply(move)
        assert state.position()["vars"] == {"pot": 6, "bid.0": 3, "bid.1": 0}
        assert len(state.position()["zones"]["bin"]) == 1
