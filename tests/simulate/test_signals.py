"""A run whose terminal closes, or whose first process is killed."""

import json
import os
import signal
import subprocess
import sys
from contextlib import contextmanager, suppress

import pytest

from rulekit.simulate import simulate
from tests.simulate.helpers import DICE, wait_until
from tests.support.command_line import PROCESS, environment

pytestmark = pytest.mark.usefixtures("hangups")


@contextmanager
def endless_run(folder, *more, lead=(), stderr=subprocess.PIPE):
    """In a process group of its own, and under way."""
    words = ["simulate", DICE, "-n", str(10**11), "--json", "--csv", "rows.csv", *more]
    with subprocess.Popen(
        [*lead, *PROCESS, *words],
        cwd=folder,
        env=environment(TERM="xterm"),
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=stderr,
        text=True,
        start_new_session=True,
    ) as process:
        try:
            wait_until(lambda: written(folder) > 100_000)
            yield process
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)


def written(folder):
    with suppress(FileNotFoundError):
        return sum(path.stat().st_size for path in folder.iterdir())
    return 0


def test_a_hang_up_reports_and_writes_the_games_so_far(tmp_path):
    with endless_run(tmp_path, "--jobs", "2") as process:
        os.killpg(process.pid, signal.SIGHUP)
        out, err = process.communicate(timeout=60)
    games = json.loads(out)["games"]
    assert (process.returncode, err) == (130, f"Stopped after {games:,} games.\nWrote rows.csv\n")
    assert os.listdir(tmp_path) == ["rows.csv"]
    assert (tmp_path / "rows.csv").read_bytes().count(b"\n") == games + 1


def test_a_closed_terminal_costs_only_the_progress_bar(tmp_path):
    master, slave = os.openpty()
    with endless_run(tmp_path, "--html", "page.html", stderr=slave) as process:
        os.close(slave)
        os.close(master)
        process.send_signal(signal.SIGHUP)
        out, _ = process.communicate(timeout=120)
    assert process.returncode == 130 and json.loads(out)["games"] > 0
    assert sorted(os.listdir(tmp_path)) == ["page.html", "rows.csv"]


def test_under_nohup_the_run_goes_on(tmp_path):
    with endless_run(tmp_path, lead=["nohup"]) as process:
        process.send_signal(signal.SIGHUP)
        size = written(tmp_path)
        wait_until(lambda: process.poll() or written(tmp_path) > size + 20_000_000)
        assert process.poll() is None


def test_workers_end_with_a_parent_that_is_killed(tmp_path):
    with endless_run(tmp_path, "--jobs", "2") as process:
        process.kill()
        # The pipes close only when every process that inherited them has ended.
        process.communicate(timeout=30)
    [left] = tmp_path.glob("rows.csv.*.part")
    assert left.read_text().startswith("game,index")


def test_jobs_in_a_pool_play_in_one_process():
    script = (
        "import multiprocessing, sys; from rulekit.simulate import simulate\n"
        "def moves(): return simulate(sys.argv[1], games=500, seed=1, jobs=2).moves\n"
        "with multiprocessing.get_context('fork').Pool(1) as pool: print(pool.apply(moves))"
    )
    done = subprocess.run([sys.executable, "-c", script, DICE], capture_output=True, text=True)
    assert done.stdout == f"{simulate(DICE, games=500, seed=1).moves}\n"
    assert "RuntimeWarning: playing with one job, not 2" in done.stderr
