"""`simulate` and `compare` from Python."""

import csv
import json
import os
import signal
from collections import Counter
from pathlib import Path

import numpy as np
import pytest

import rulekit
from rulekit.bots import play_out, seat_bots
from rulekit.errors import BotError, RuleError, SettingError, UsageError
from rulekit.program.chance import batch_seed
from rulekit.simulate import FailedGame, Interrupted, compare, simulate
from rulekit.simulate.execution import batches, scheduling
from rulekit.simulate.execution.entries import GameSpec, entries
from rulekit.simulate.execution.plan import Plan
from tests.simulate.helpers import DICE, DICE_FAULTY, DICE_TEAMS, HERE, without

MIXED = "advised,random,random"


def read_rows(path):
    with open(path, newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


def test_the_result_is_that_of_playing_each_game_by_hand():
    game = rulekit.load(DICE, players=3, options={"cap": 8})
    result = simulate(game, games=200, bots=MIXED, seed=9)
    wins, lengths, advised, unfinished = [0.0] * 3, Counter(), 0.0, 0
    for index in range(200):
        seed, bots = batch_seed(9, index), ["random"] * 3
        bots[index % 3] = "advised"
        state = game.new(seed)
        lengths[len(list(play_out(state, seat_bots(bots, game, seed))))] += 1
        unfinished += not state.finished
        for seat in state.winners:
            wins[seat] += 1 / len(state.winners)
            advised += (bots[seat] == "advised") / len(state.winners)
    assert result.unfinished == unfinished > 0
    assert result.wins == pytest.approx(wins)
    assert result.lengths.counts == lengths
    assert result.moves == sum(lengths.elements()) == pytest.approx(result.mean_moves * 200)
    assert result.measures["wins.bot.advised"].value == pytest.approx(advised / (200 - unfinished))
    assert result.measures["choices"].value == 2
    fired = {rule.name: (rule.times, rule.games) for rule in result.rules}
    assert fired["play.throw"] == (result.moves, 200)
    assert fired["jackpot"] == (0, 0)


@pytest.mark.parametrize(
    ("game", "settings"),
    [
        (DICE, {"players": 16, "options": {"scale": -200_000_000}, "games": 60}),
        (DICE_TEAMS, {"bots": "advised,random,advised,random", "games": 101}),
        ("shiesta", {"players": 3, "bots": MIXED, "games": 14, "rule_sample": 10}),
        ("hearts", {"games": 2}),
    ],
)
def test_both_engines_give_the_same_result(game, settings, tmp_path):
    wasm, python = (
        simulate(game, seed=4, engine=engine, csv=tmp_path / engine, **settings).to_json()
        for engine in ("wasm", "python")
    )
    assert (wasm["engine"], python["engine"]) == ("wasm", "python")
    assert without(wasm, "seconds", "engine") == without(python, "seconds", "engine")
    assert (tmp_path / "wasm").read_bytes() == (tmp_path / "python").read_bytes()


def test_the_size_of_batches_changes_nothing(monkeypatch):
    def result():
        found = compare(
            DICE, sweep={"bonus": [0, 1]}, players=3, bots=MIXED, games=300, seed=2, rule_sample=100
        )
        return without(found.to_json(), "seconds")

    usual = result()
    monkeypatch.setattr(batches, "CHUNK", 7)
    assert result() == usual
    monkeypatch.setattr(scheduling, "_BATCH_SECONDS", 0)
    monkeypatch.setattr(scheduling, "_SEATING_SECONDS", 0)
    assert result() == usual


def test_a_wide_sweep_is_not_cut_into_single_games():
    plan = Plan(entries([GameSpec(DICE)], "advised,random") * 64, 1, True, True, 0, False)
    cutter = scheduling.BatchSplitter(plan, 10**6, 0.1)
    for _ in range(6):
        games = len(cutter.cut())
        cutter.learn(batches.BatchResult(games, [], [0.002 + games * 1e-6] * 64))
    assert games > 10_000


def test_numbers_may_come_as_a_notebook_has_them():
    loose = compare(DICE, sweep={"players": np.arange(2, 4)}, games=1e2, seed=np.int64(1))
    plain = compare(DICE, sweep={"players": [2, 3]}, games=100, seed=1)
    assert json.dumps(without(loose.to_json(), "seconds")) == json.dumps(
        without(plain.to_json(), "seconds")
    )


def test_rules_are_counted_in_the_stated_sample():
    result = simulate(DICE, games=500, seed=1, rule_sample=40)
    assert result.rule_sample == 40
    assert result.rules == simulate(DICE, games=40, seed=1).rules
    assert simulate(DICE, games=5, rule_sample=0).rules == ()


def test_rows_that_only_advice_reads_are_not_called_unused(tmp_path):
    variant = tmp_path / "tasteful.yaml"
    rules = {"taste(amount)": {"more": {"is": "amount"}}}
    phases = {"play": {"actions": {"throw": {"advice": "taste(extra)"}}}}
    variant.write_text(
        json.dumps({"rulekit": 1, "extends": DICE, "rules": rules, "phases": phases})
    )
    assert simulate(variant, games=5, seed=1).rules == simulate(DICE, games=5, seed=1).rules


def test_partners_who_win_together_have_not_tied():
    result = simulate(DICE_TEAMS, games=2000, options={"bonus": 1}, seed=1)
    assert result.measures["tied"].value < 0.2
    assert result.findings[0].startswith("Team 0 is ahead")


def test_bots_that_keep_their_seats_are_not_mistaken_for_seats():
    result = simulate(DICE, games=2000, bots=["advised", "random"], rotate=False, seed=1)
    assert result.measures["wins.bot.advised"] == result.measures["wins.seat.0"]
    assert "cannot be told from a better seat" in result.findings[1]


def test_a_users_bot_is_stepped_in_python():
    own = simulate(DICE, games=50, seed=1, bots="tests.simulate.helpers:chatty_bot")
    assert own.engine == "python"
    assert own.wins == simulate(DICE, games=50, seed=1).wins


def test_a_sweep_plays_every_combination_and_may_change_the_player_count():
    result = compare(DICE, sweep={"players": [2, 3], "bonus": [0, 1]}, games=500, seed=1)
    assert [each.label for each in result.simulations] == [
        "players=2 bonus=0",
        "players=2 bonus=1",
        "players=3 bonus=0",
        "players=3 bonus=1",
    ]
    assert "wins.seat.0" in result.contrasts[0].clear
    assert "wins.seat.0" not in result.contrasts[1].differences
    assert "makes games longer" in result.findings[1]
    for other, contrast in zip(result.simulations[1:], result.contrasts, strict=True):
        for key, change in contrast.differences.items():
            before, after = result.simulations[0].measures[key], other.measures[key]
            assert change.value == pytest.approx(after.value - before.value), key
    alone = simulate(DICE, players=3, options={"bonus": 1}, games=500, seed=1)
    assert result.simulations[3].measures == alone.measures


@pytest.mark.parametrize("engine", ["wasm", "python"])
def test_a_rule_error_names_the_first_game_that_fails(engine, tmp_path):
    rows = tmp_path / "rows.csv"
    rows.write_text("older")
    settings = {"players": 3, "bots": MIXED, "seed": 5, "engine": engine}
    with pytest.raises(RuleError) as caught:
        simulate(DICE_FAULTY, games=5000, csv=rows, **settings)
    assert isinstance(caught.value, FailedGame)
    record, place = caught.value.record, caught.value.diagnostic
    assert (Path(place.file).name, place.line) == ("dice-faulty.yaml", 8)
    assert record.seed == batch_seed(5, record.index)
    assert simulate(DICE_FAULTY, games=record.index, **settings).games == record.index > 0
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("rows.csv", "older")]


def test_a_bot_that_raises_names_its_game():
    with pytest.raises(BotError, match="no idea") as caught:
        simulate(DICE, games=5, bots="tests.simulate.helpers:raising_bot")
    assert caught.value.record.index == 0


def press_ctrl_c_after(games):
    def progress(played, _):
        if played >= games:
            os.kill(os.getpid(), signal.SIGINT)

    return progress


def test_ctrl_c_keeps_the_games_so_far(tmp_path):
    with pytest.raises(Interrupted) as caught:
        simulate(DICE, games=10**9, seed=1, csv=tmp_path / "a", progress=press_ctrl_c_after(100))
    partial = caught.value.result
    whole = simulate(DICE, games=partial.games, seed=1, csv=tmp_path / "b")
    assert 100 <= partial.games < partial.requested == 10**9
    assert without(partial.to_json(), "seconds", "requested") == without(
        whole.to_json(), "seconds", "requested"
    )
    assert (tmp_path / "a").read_bytes() == (tmp_path / "b").read_bytes()


def test_ctrl_c_before_the_first_game_claims_and_replaces_nothing(tmp_path):
    rows = tmp_path / "rows.csv"
    rows.write_text("older")
    with pytest.raises(Interrupted) as caught:
        compare(DICE, DICE, csv=rows, progress=press_ctrl_c_after(0))
    data = json.loads(json.dumps(caught.value.result.to_json(), allow_nan=False))
    assert (data["games"], data["simulations"][0]["mean_moves"]) == (0, None)
    assert rows.read_text() == "older"


def test_ctrl_c_waits_for_a_tally_to_be_whole():
    steps = []
    with pytest.raises(KeyboardInterrupt), scheduling.interrupts_held():
        os.kill(os.getpid(), signal.SIGINT)
        steps.append("done")
    assert steps == ["done"]


def test_csv_rows_add_up_to_the_result(tmp_path):
    result = simulate(DICE, players=3, bots=MIXED, games=100, seed=1, csv=tmp_path / "rows.csv")
    rows = read_rows(tmp_path / "rows.csv")
    assert [int(row["seed"]) for row in rows] == [batch_seed(1, index) for index in range(100)]
    assert sum(int(row["moves"]) for row in rows) == result.moves
    assert sum(float(row["win_2"]) for row in rows) == pytest.approx(result.wins[2])


def test_csv_labels_stay_text(tmp_path):
    labels = ["=1+1", " @SUM(A1)", '-2, "é"\nx', "plain"]
    games = [rulekit.load(DICE, players) for players in (2, 3, 2, 2)]
    compare(*games, labels=labels, games=1, csv=tmp_path / "rows.csv", engine="python")
    rows = read_rows(tmp_path / "rows.csv")
    assert [row["game"] for row in rows] == ["'=1+1", "' @SUM(A1)", '\'-2, "é" x', "plain"]
    assert [row["score_2"] == "" for row in rows] == [True, False, True, True]


@pytest.mark.parametrize(
    ("settings", "error", "words"),
    [
        ({"games": 0}, UsageError, "games must be"),
        ({"games": 2.5}, UsageError, "games must be a whole number"),
        ({"seed": -1}, UsageError, "seed must be"),
        ({"engine": "c"}, UsageError, "`wasm` or `python`"),
        ({"jobs": 2, "cluster": "tcp://127.0.0.1:1"}, UsageError, "not both"),
        ({"bots": "random,random,random"}, UsageError, "3 bots for the 2 seats"),
        ({"bots": "rondom"}, rulekit.errors.RulekitError, "rondom"),
        ({"options": {"bonus": 9}}, SettingError, "bonus"),
        ({"csv": HERE}, UsageError, "cannot write"),
    ],
)
def test_a_wrong_call_is_refused_before_any_game(settings, error, words):
    played = []
    with pytest.raises(error, match=words):
        simulate(DICE, progress=lambda *counts: played.append(counts), **settings)
    assert played == []
