"""`rulekit diff --json` keeps every key of version 1, and the games of version 1 still replay."""

import json
from pathlib import Path

import rulekit
from tests.support.command_line import rulekit as run

HERE = Path(__file__).parent
SAMPLE = json.loads((HERE / "diff-1.json").read_text(encoding="utf-8"))


def test_it_has_all_that_version_1_had(monkeypatch):
    monkeypatch.chdir(HERE)
    found = run("diff", "diff-1-a.yaml", "diff-1-b.yaml", "--effort", 500, "--json").json
    for key in SAMPLE.keys() - {"changes", "differences"}:
        assert found[key] == SAMPLE[key]
    for now, then in zip(found["changes"], SAMPLE["changes"], strict=True):
        assert now.items() >= then.items()
    # Which game is found may change.
    for now, then in zip(found["differences"], SAMPLE["differences"], strict=True):
        assert (now["kind"], now["entries"]) == (then["kind"], then["entries"])
        assert now.keys() >= then.keys() and now["a"].keys() >= then["a"].keys()


def test_its_games_replay():
    for difference in SAMPLE["differences"]:
        for side, other in ("ab", "ba"):
            own = difference[side]
            game = rulekit.load(HERE / f"diff-1-{side}.yaml", difference["players"], own["options"])
            state = game.new(difference["seed"], own["position"])
            for move in difference["moves"]:
                state.apply(move)
            offered = set(map(str, state.moves()))
            assert state.actors == own["actors"] and offered >= set(own["only_moves"])
            assert offered.isdisjoint(difference[other]["only_moves"])
