"""One job, two jobs and a Dask cluster give the same result."""

import json
import os
import signal
import socket
import subprocess
import sys
from concurrent.futures import Future, wait
from importlib.metadata import version

import pytest

from rulekit.errors import BotError, MissingExtra, RuleError, UsageError
from rulekit.simulate import Interrupted, WorkerError, compare, simulate
from rulekit.simulate.execution import cluster, run, scheduling
from rulekit.simulate.execution.batches import BatchPlayer, BatchResult
from rulekit.simulate.execution.entries import GameSpec, entries
from rulekit.simulate.execution.plan import Plan
from tests.simulate import helpers
from tests.simulate.helpers import DICE, DICE_FAULTY, PATIENCE, wait_until, without

SETTINGS = {"players": 3, "bots": "advised,random,random", "seed": 11, "games": 200_000}
OWN = {"measures": {"thrown": "player.thrown * (1 + deal_moves * deal_moves)"}, "wins_by": "thrown"}


def outcome(rows, **where):
    result = compare(DICE, sweep={"bonus": [0, 1]}, csv=rows, **SETTINGS, **OWN, **where)
    return without(result.to_json(), "seconds"), rows.read_bytes()


def failure(**where):
    with pytest.raises(RuleError) as caught:
        simulate(DICE_FAULTY, **SETTINGS, **where)
    return str(caught.value), caught.value.record, caught.value.__notes__


@pytest.fixture(scope="module")
def in_one_job(tmp_path_factory):
    return outcome(tmp_path_factory.mktemp("one") / "rows.csv")


def test_two_jobs_give_the_same_result(in_one_job, tmp_path):
    assert outcome(tmp_path / "rows.csv", jobs=2) == in_one_job


def start_workers_after(monkeypatch, batches):
    """Takes the race out of start-up. The list that is returned gets this process's batches."""
    own, play = [], BatchPlayer.play
    monkeypatch.setattr(BatchPlayer, "play", lambda me, games: own.append(games) or play(me, games))
    monkeypatch.setattr(scheduling, "_started", lambda starts: len(own) >= batches and wait(starts))
    return own


def test_this_process_and_a_worker_give_the_same_result(in_one_job, monkeypatch):
    own = start_workers_after(monkeypatch, batches=2)
    result = compare(DICE, sweep={"bonus": [0, 1]}, jobs=2, **SETTINGS, **OWN)
    assert without(result.to_json(), "seconds") == in_one_job[0]
    assert len(own) > 2
    assert sum(map(len, own)) < SETTINGS["games"]


def test_two_jobs_report_the_same_failure(monkeypatch):
    start_workers_after(monkeypatch, batches=0)
    assert failure(jobs=2) == failure()


def test_a_short_run_does_not_wait_for_its_workers(monkeypatch, capfd):
    monkeypatch.setattr(scheduling, "_started", lambda _: False)
    one, two = (simulate(DICE, games=500, seed=1, jobs=jobs) for jobs in (1, 2))
    assert one.measures == two.measures
    assert capfd.readouterr() == ("", "")


def test_a_failure_in_this_process_waits_for_the_batches_before_it(monkeypatch):
    plan = Plan(entries([GameSpec(DICE_FAULTY)], "random"), 1, True, True, 0, False)
    cutter = scheduling.BatchSplitter(plan, 10**6, 1)
    monkeypatch.setattr(cutter, "cut", lambda *_: range(10_000))
    monkeypatch.setattr(scheduling, "wait", lambda slow, **_: slow[0].set_exception(LookupError()))
    with pytest.raises(LookupError):
        next(scheduling.on_workers(b"", cutter, lambda *_: Future(), lambda: 1, BatchPlayer(plan)))


@pytest.mark.parametrize(
    ("later", "seconds"),
    [([], 1), ([(3, 4)], 3), ([(2, 0.1)], 2)],
    ids=["no worker joined", "two at once", "a straggler"],
)
def test_seconds_are_read_off_the_clock(monkeypatch, later, seconds):
    total = run._Total(Plan(entries([GameSpec(DICE)], "random"), 1, True, True, 0, False))
    for clock, busy in [(1, 1), *later]:
        monkeypatch.setattr(run, "perf_counter", lambda clock=clock: clock)
        total.add(BatchResult(1, total.batch.tallies, [busy], busy))
    assert total.seconds() == pytest.approx([seconds])


def test_the_search_bot_plays_alike_in_one_job_and_two():
    settings = {"bots": "search:20,random", "games": 30, "seed": 1}
    one, two = (simulate("leduc-poker", jobs=jobs, **settings).to_json() for jobs in (1, 2))
    assert one["engine"] == "python"
    assert without(one, "seconds") == without(two, "seconds")


def test_two_jobs_take_bots_that_have_no_importable_name():
    bots = [lambda view, _: view.moves()[0], lambda view, _: view.moves()[-1]]
    one, two = (simulate(DICE, bots=bots, games=300, seed=1, jobs=jobs) for jobs in (1, 2))
    assert one.measures == two.measures
    assert one.bots == ("<lambda>", "<lambda>'")
    assert one.findings[0].startswith("The <lambda>' bot is ahead")
    assert one.notable["longest"].command is None


def test_a_worker_process_that_dies_is_reported():
    with pytest.raises(WorkerError, match="died") as caught:
        simulate(DICE, bots="tests.simulate.helpers:dying_bot", jobs=2)
    assert caught.value.result.games == 0


def test_ctrl_c_in_a_terminal_reports_and_leaves_no_process(tmp_path):
    """A terminal sends the signal to the whole process group."""
    words = ["simulate", DICE, "--games", str(10**11), "--jobs", "2", "--json", "--csv", "rows.csv"]
    with subprocess.Popen(
        [sys.executable, "-m", "rulekit", *words],
        cwd=tmp_path,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
    ) as process:
        try:
            wait_until(lambda: sum(path.stat().st_size for path in tmp_path.iterdir()) > 100_000)
        finally:
            os.killpg(process.pid, signal.SIGINT)
        # The pipes close only when every process that inherited them has ended.
        out, err = process.communicate(timeout=30)
    games = json.loads(out)["games"]
    assert process.returncode == 130
    assert err == f"Stopped after {games:,} games.\nWrote rows.csv\n"
    assert (tmp_path / "rows.csv").read_bytes().count(b"\n") == games + 1


class Dask:
    """A scheduler and two workers on loopback, in a folder without any rule file."""

    def __init__(self, folder):
        self.folder = folder
        self.processes = []

    def start(self):
        from distributed import Client

        found = self.folder / "scheduler.json"
        self._spawn("scheduler", "--port", "0", "--scheduler-file", str(found))
        wait_until(lambda: found.exists() and found.read_text().endswith("}"))
        self.address = json.loads(found.read_text())["address"]
        for _ in range(2):
            self._spawn("worker", self.address, "--nthreads", "1", "--no-nanny")
        with Client(self.address, set_as_default=False) as client:
            client.wait_for_workers(2, PATIENCE)

    def _spawn(self, *words):
        local = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
        with open(self.folder / f"{len(self.processes)}.log", "w") as log:
            command = [sys.executable, "-m", "dask", *words, *local]
            self.processes.append(
                subprocess.Popen(command, cwd=self.folder, stdout=log, stderr=log)
            )

    def kill_once_past(self, games, victim):
        def progress(played, _):
            if played > games:
                self.processes[victim].kill()

        return progress


@pytest.fixture
def dask(tmp_path):
    started = Dask(tmp_path)
    try:
        started.start()
        yield started
    finally:
        for process in started.processes:
            process.kill()
            process.wait()


def test_a_cluster_from_start_to_ruin(dask, in_one_job, tmp_path, monkeypatch):
    """One test, because a cluster is slow to start and each step leaves less of it."""
    rows, on_cluster = tmp_path / "rows.csv", {"cluster": dask.address}
    assert outcome(rows, **on_cluster) == in_one_job
    assert failure(**on_cluster) == failure()

    def interrupt(played, _):
        if played > 1000:
            os.kill(os.getpid(), signal.SIGINT)

    with pytest.raises(Interrupted) as stopped:
        simulate(DICE, games=10**11, seed=1, progress=interrupt, **on_cluster)
    so_far = stopped.value.result
    assert so_far.measures == simulate(DICE, games=so_far.games, seed=1).measures

    with monkeypatch.context() as patch:
        patch.setitem(sys.modules, "only_here", helpers)
        with pytest.raises(BotError, match="worker of the cluster"):
            simulate(DICE, bots="only_here:chatty_bot", **on_cluster)
        patch.setattr(cluster, "_our_version", lambda: "0.0.0")
        with pytest.raises(WorkerError, match=f"has rulekit {version('rulekit-cards')}, not 0.0.0"):
            simulate(DICE, **on_cluster)

    assert outcome(rows, progress=dask.kill_once_past(20_000, victim=1), **on_cluster) == in_one_job
    assert dask.processes[1].poll() == -signal.SIGKILL

    with pytest.raises(WorkerError, match="lost the Dask scheduler") as lost:
        simulate(DICE, games=10**11, progress=dask.kill_once_past(1000, victim=0), **on_cluster)
    assert lost.value.result.games > 1000


def test_a_scheduler_that_does_not_answer(monkeypatch):
    monkeypatch.setattr(cluster, "_CONNECT_SECONDS", 0.2)
    with socket.socket() as unanswered:
        unanswered.bind(("127.0.0.1", 0))
        with pytest.raises(WorkerError, match="no Dask scheduler answers"):
            simulate(DICE, cluster=f"127.0.0.1:{unanswered.getsockname()[1]}")


@pytest.mark.parametrize("address", ["", "127.0.0.1", "tcp://127.0.0.1:x", "http://127.0.0.1:1"])
def test_a_malformed_address(address):
    with pytest.raises(UsageError, match="tcp://HOST:PORT"):
        simulate(DICE, cluster=address)


def test_a_cluster_needs_its_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(MissingExtra, match=r"\[cluster\]"):
        simulate(DICE, cluster="tcp://127.0.0.1:1")
