"""What the default budget reaches, and that it bounds the work on costly rules."""

import json
import os
import subprocess
import sys

from rulekit.testing import run
from tests.support.exploring import ONE_SETTING, brief_default

# It fails in about one game in 11,000. With seed 0, the first comes after 2.8 million moves.
RARE_CRASH = """
rulekit: 1
extends: shiesta
vars:
  luck: {start: 0}
effects:
  royal_row:
    after: lay
    when: size(me.down) == 3 and me.down[0] == QS and me.down[1] == KS and me.down[2].rank == 9
    do: set luck to 1 // size(c for c in me.down if c.rank == 2)
"""


def test_the_default_finds_a_crash_that_takes_millions_of_moves_to_meet(tmp_path):
    (tmp_path / "rare.yaml").write_text(RARE_CRASH, encoding="utf-8")
    options = {"packs": 1, "first_seat": 0, "equal_ranks": False, "free_leads": False}
    settings = {"players": 3, "options": options | {"voluntary_pickup": False}}
    with brief_default(play=0.06, stepping=0):
        missed = run(tmp_path / "rare.yaml", **settings)
    assert missed.ok and missed.moves > 150_000
    with brief_default(play=1, stepping=0):
        [failure] = run(tmp_path / "rare.yaml", save_in=tmp_path, **settings).failures
    assert failure.diagnostic.code == "division-by-zero" and len(failure.moves) <= 8


def costly(loops):
    total = f"sum(a * b % (size(pile) + 2) for a in 1..{loops} for b in 1..500)"
    return f"invariants:\n  dear: {total} >= 0"


def test_costly_rules_get_fewer_moves_for_the_same_work(house):
    with brief_default(play=0.05, stepping=0):
        cheap, dear = (run(house(costly(loops)), **ONE_SETTING) for loops in (1, 100))
    assert cheap.ok and dear.ok and 0 < 20 * dear.moves < cheap.moves


def test_a_costly_game_without_end_is_stopped_when_the_work_is_spent(house):
    with brief_default(play=0.05, stepping=0):
        report = run(
            house(costly(100) + "\nending: {when: false, max_moves: 1000000}"), **ONE_SETTING
        )
    assert (report.games, report.stopped) == (1, 1) and report.moves < 10_000


def test_settings_that_would_take_too_long_to_compile_are_left_out_and_counted(house, monkeypatch):
    monkeypatch.setattr("rulekit.testing.budget._COMPILING_PER_NODE", 100_000)
    with brief_default(settings=99):
        report = run(house())
    assert report.settings + report.untried_settings == 9 and report.untried_settings
    assert "not tried: " in str(report) and not run(house(), games=1).untried_settings


def test_another_process_gives_the_same_report(house):
    script = (
        "import json, sys; from rulekit.testing import run; "
        "from tests.support.exploring import brief_default; brief_default(settings=2).start(); "
        "print(json.dumps(run(sys.argv[1]).to_json()))"
    )
    elsewhere = os.environ | {"PYTHONHASHSEED": "1", "PYTHONPATH": os.pathsep.join(sys.path)}
    printed = subprocess.check_output([sys.executable, "-c", script, house()], env=elsewhere)
    with brief_default(settings=2):
        assert json.loads(printed) == run(house()).to_json()
