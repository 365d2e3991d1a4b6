"""A game's own measures, the card report and starting positions, against games stepped by hand."""

import csv
import json
import os
import pickle
import shlex
from collections import Counter
from functools import cache
from pathlib import Path
from statistics import mean, stdev

import numpy as np
import pytest

import rulekit
from rulekit.bots import seat_bots
from rulekit.cli import main
from rulekit.errors import RuleError, RuleFileError, UsageError
from rulekit.game.reshuffle import reshuffled
from rulekit.program.chance import batch_seed
from rulekit.report import html
from rulekit.simulate import compare, simulate
from rulekit.simulate.execution import batches
from rulekit.simulate.execution.origins import Origins
from rulekit.simulate.execution.plan import Start
from tests.simulate.helpers import DICE, HERE, without
from tests.support.games import load_text

ROUNDS, GAMES, SEED = str(HERE / "rounds.yaml"), 150, 5
FORMATS = HERE.parent / "formats"
MEASURES = [
    "turns@deal_end=deal_turns",
    "deals=deal_number",
    "left=max(number(c.rank) for c in me.hand)",
    "moving=me == mover",
    "call@deal_end=called",
    "top@start=player.hand.top.suit",
]
ASKED = {"measures": MEASURES, "wins_by": ["high", "left", "top"], "cards": "rank"}
PLAY = {"games": GAMES, "seed": SEED, "bots": "random", "rule_sample": 0}


@cache
def rounds():
    return rulekit.load(ROUNDS)


@pytest.fixture(scope="module")
def recorded(tmp_path_factory):
    path = tmp_path_factory.mktemp("rows") / "rows.csv"
    result = simulate(rounds(), csv=path, **ASKED, **PLAY)
    with path.open(newline="") as file:
        return result, list(csv.DictReader(file))


def hands(state):
    labels, zones = rounds().tables.labels, state.snapshot().zones
    return [
        [labels.cards[n] for n in zones[labels.zones.find(f"hand.{seat}")]] for seat in range(3)
    ]


@cache
def by_hand(index):
    """What a watcher of one game would note, from its positions and its moves."""
    seed = batch_seed(SEED, index)
    state, bots = rounds().new(seed), seat_bots(["random"] * 3, rounds(), seed)
    noted = {"start": hands(state), "deals": [], "uses": Counter(), "turns": 0}
    begun, calling = 0, False
    while not state.over:
        seat, before, made = state.player, hands(state), state.moves_made
        is_answer, picked = bool(state.question), [*map(str, state.view(state.player).picked)]
        move = bots[seat].choose(state)
        action, *words = str(move).split()
        state.apply(move)
        if state.moves_made > made:
            if made == begun:
                dealt = (("dealt", n, card[0]) for n in range(3) for card in before[n])
                noted["uses"].update(dealt)
            ranks = [word[0] for word in picked + words if word[0].isdigit()]
            noted["uses"].update((f"chosen.{action}", seat, rank) for rank in ranks)
            noted["uses"].update(("played", seat, r) for r in ranks if action in ("lay", "follow"))
            noted["turns"] += not is_answer and not calling
            calling = action == "call"
        if state.over or sum(map(len, hands(state))) > sum(map(len, before)):
            noted["deals"].append(state.moves_made - begun)
            begun = state.moves_made
    wins = [(seat in state.winners) / len(state.winners) for seat in range(3)]
    return noted | {"end": hands(state), "wins": wins, "mover": state.position()["player"]}


def every_game():
    return [by_hand(index) for index in range(GAMES)]


def test_each_row_has_what_a_watcher_notes(recorded):
    for row, game in zip(recorded[1], every_game(), strict=True):
        assert int(row["measure.deals"]) == int(row["measure.length.count"]) == len(game["deals"])
        assert int(row["measure.length.total"]) == sum(game["deals"]) == int(row["moves"])
        assert int(row["measure.turns.total"]) == game["turns"]
        assert len(row["measure.call"].split()) == len(game["deals"])
        for seat, (first, last) in enumerate(zip(game["start"], game["end"], strict=True)):
            assert int(row[f"measure.high.{seat}"]) == sum(card[0] > "3" for card in first)
            assert row[f"measure.top.{seat}"][0] == first[-1][1].lower()
            assert row[f"measure.left.{seat}"] == max((card[0] for card in last), default="")
            assert row[f"measure.moving.{seat}"] == str(int(seat == game["mover"]))


def test_a_deals_measure_is_a_mean_over_deals_with_an_interval_over_games(recorded):
    result, games = recorded[0], [game["deals"] for game in every_game()]
    lengths = [length for deals in games for length in deals]
    length, about = result.measures["length"], result.own_measures[1]
    assert length.value == pytest.approx(mean(lengths))
    assert (about.count, about.least, about.most) == (len(lengths), min(lengths), max(lengths))
    residues = [sum(deals) - length.value * len(deals) for deals in games]
    error = stdev(residues) * GAMES**0.5 / len(lengths)
    assert length.high - length.value == pytest.approx(1.98 * error, rel=0.005)


def test_seats_that_always_agree_count_as_one():
    texts = {"all": "players[0].thrown + 0 * player.seat", "one": "players[0].thrown"}
    texts |= {"all_never": "player.thrown > 9", "one_never": "players[0].thrown > 9"}
    found = simulate(DICE, players=4, measures=texts, **PLAY).measures
    assert (found["all"], found["all_never"]) == (found["one"], found["one_never"])
    assert found["all_never"].high > 0.02


def test_none_is_counted_apart(recorded):
    ends = [hand for game in every_game() for hand in game["end"]]
    values = [int(max(hand)[0]) for hand in ends if hand]
    assert recorded[0].measures["left"].value == pytest.approx(mean(values))
    assert recorded[0].measures["left.none"].value == pytest.approx(1 - len(values) / len(ends))
    assert recorded[0].wins_by["left"].groups[-1].value == "none"


def check_split(split, had):
    """`had` says, for each game, which seats are in the group."""
    wins, had = np.array([game["wins"] for game in every_game()]), np.array(had)
    assert split.seats.value == pytest.approx(had.mean())
    assert split.wins_with.value == pytest.approx(wins[had].mean())
    assert split.wins_without.value == pytest.approx(wins[~had].mean())
    assert split.difference.value == pytest.approx(wins[had].mean() - wins[~had].mean())
    residues = [((wins - wins[x].mean()) * x).sum(axis=1) / x.sum() for x in (had, ~had)]
    error = stdev(residues[0] - residues[1]) * GAMES**0.5
    return (split.difference.high - split.difference.low) / 2 / (1.96 * error)


def test_wins_are_grouped_by_value(recorded):
    high = [[sum(c[0] > "3" for c in hand) for hand in game["start"]] for game in every_game()]
    grouped = recorded[0].wins_by["high"]
    assert [group.value for group in grouped.groups] == ["0", "1", "2"]
    widths = [check_split(group, np.equal(high, int(group.value))) for group in grouped.groups]
    assert all(0.95 < width < 1.2 for width in widths)
    assert grouped.upper.value == "1 or more"
    check_split(grouped.upper, np.greater(high, 0))


def test_each_card_has_what_a_watcher_notes(recorded):
    uses = recorded[0].cards.uses
    assert set(uses) == {use for game in every_game() for use, _, _ in game["uses"]}
    for use, rows in uses.items():
        for row in rows:
            times = [[game["uses"][use, n, row.card] for n in range(3)] for game in every_game()]
            assert row.times.value == pytest.approx(np.sum(times) / GAMES)
            assert 0.9 < check_split(row, np.greater(times, 0)) < 1.4
    best = uses["chosen.lay"][0]
    assert (best.label, best.clear) == ("Crown", True)
    assert any("Crown goes most with winning" in text for text in recorded[0].findings)
    assert "correlation" in recorded[0].findings[-1]


def test_by_face_a_choice_of_a_rank_is_left_out():
    report = simulate(rounds(), cards=True, **PLAY).cards
    assert report.by == "face" and "chosen.call" not in report.uses
    assert {row.label for row in report.uses["dealt"]} >= {"1H", "Crown (5S)"}


def test_the_terminal_shows_the_main_uses_or_those_that_are_named(capsys):
    words = ["simulate", ROUNDS, "-n", "50", "-s", "1", "-b", "random", "--cards-by", "rank"]
    for more, tables in ([], 3), (["--card-uses", "lay,drop,call,follow"], 4):
        assert main([*words, *more, "--rule-sample", "0"]) == 0
        printed = capsys.readouterr().out
        assert printed.count("difference") == tables
        assert ("For more tables: --card-uses" in printed) == (not more)


def test_a_whole_zone_that_is_cleared_away_is_not_played():
    text = Path(ROUNDS).read_text().replace("c.suit == pile.top.suit", "false")
    text = text.replace("do: move cards to bin", "do: move me.hand + bin to pile")
    report = simulate(load_text(text), cards=True, **PLAY).cards
    assert report.by == "rank" and report.uses["played"] == report.uses["chosen.lay"]


def test_recording_changes_no_play(recorded):
    text = Path(ROUNDS).read_text()
    plain = simulate(load_text(text[: text.index("measures:")]), **PLAY)
    assert plain.measures.items() <= recorded[0].measures.items()
    assert not plain.to_json().keys() & {"own_measures", "wins_by", "cards", "start"}
    assert rounds().program.probes is None


def same_result(one, other):
    return without(one.to_json(), "seconds", "engine") == without(
        other.to_json(), "seconds", "engine"
    )


def test_the_interpreter_gives_the_same_numbers():
    asked = ASKED | PLAY | {"games": 8}
    assert same_result(simulate(rounds(), engine="python", **asked), simulate(rounds(), **asked))


def test_wide_values_are_put_in_ranges_however_the_games_are_batched(monkeypatch):
    asked = {"measures": "wide=player.thrown * deal_moves * 1000 - 9000", "wins_by": "wide"}
    whole = simulate(DICE, players=3, **asked, **PLAY)
    monkeypatch.setattr(batches, "CHUNK", 3)
    assert same_result(simulate(DICE, players=3, **asked, **PLAY), whole)
    groups, about = whole.wins_by["wide"].groups, whole.own_measures[0]
    assert 5 < len(groups) <= 10 and sum(x.seats.value for x in groups) == pytest.approx(1)
    assert groups[0].value.startswith(f"{about.least} to ")
    assert groups[-1].value.endswith(f" to {about.most}")


def test_partners_each_have_their_sides_win():
    asked = {"measures": "seated=player.seat >= 0", "wins_by": "seated"}
    result = simulate(HERE / "dice-teams.yaml", **asked, **PLAY)
    assert result.wins_by["seated"].groups[0].wins_with.value == 1 / result.game.program.teams


def test_a_comparison_pairs_the_measures_by_seed():
    texts = {"first": "players[0].thrown", "second": "players[1].thrown"}
    study = compare(DICE, sweep={"bonus": [0, 2]}, measures=texts, **PLAY)
    first, second = (study.contrasts[0].differences[name] for name in texts)
    assert (first.low, first.high, second.low, second.high) == (2, 2, 0, 0)
    assert "raises first (from" in study.findings[0] and "second is within" in study.findings[0]


@pytest.mark.parametrize("engine", ["wasm", "python"])
@pytest.mark.parametrize("at", ["start", "deal_end", "end"])
def test_a_rule_error_is_pointed_at(at, engine):
    with pytest.raises(RuleError) as caught:
        simulate(DICE, measures=f"odd@{at}=1 + 6 // (player.seat - 1)", engine=engine, **PLAY)
    span = caught.value.diagnostic.span
    assert (span.file, span.text) == ("--measure odd", "6 // (player.seat - 1)")
    assert caught.value.record.index == 0


def test_a_total_that_overflows_is_an_error():
    with pytest.raises(RuleError, match="`big` adds up to more than"):
        simulate(rounds(), measures="big@deal_end=2000000000", **PLAY)


@pytest.mark.parametrize(
    ("asked", "error", "message"),
    [
        ({"measures": "a=size(player.hnad)"}, RuleFileError, "did you mean `hand`"),
        ({"measures": "a=1 +"}, RuleFileError, "--measure a"),
        ({"measures": "a=player.hand"}, RuleFileError, "one value is needed"),
        ({"measures": "size(player.hand) == 1"}, UsageError, "NAME=EXPRESSION"),
        ({"measures": "a@noon=1"}, UsageError, "not at `noon`"),
        ({"measures": "moves=1"}, UsageError, "is built in"),
        ({"measures": ["a=1", "a=2"]}, UsageError, "given twice"),
        ({"measures": {"a": {"iss": "1"}}}, UsageError, "needs an expression"),
        ({"wins_by": "hihg"}, UsageError, "did you mean `high`"),
        ({"wins_by": "length"}, UsageError, "a value for each deal"),
        ({"cards": "suit"}, UsageError, "by `face` or by `rank`"),
        ({"card_uses": "buy"}, UsageError, "they have: dealt, played, "),
        ({"reshuffle": 0}, UsageError, "without a position"),
        ({"position": {}, "reshuffle": 3}, UsageError, "a seat from 0 to 2"),
        ({"position": {"vars": {"points.0": 9}}}, UsageError, "already over"),
    ],
)
def test_a_mistake_is_named(asked, error, message):
    with pytest.raises(error, match=message):
        simulate(rounds(), **asked, **PLAY)


def test_variants_merge_measures_and_a_broken_one_is_told(tmp_path, caplog):
    variant = tmp_path / "more.yaml"
    entries = "{length: remove, high: {at: end}, typo: size(player.hnad)}"
    variant.write_text(f"rulekit: 1\nextends: {ROUNDS}\nmeasures: {entries}\n")
    result = simulate(ROUNDS, variants=[variant], **PLAY)
    assert [(each.name, each.at) for each in result.own_measures] == [("high", "end")]
    assert "`typo` is not recorded" in caplog.text


# Starting from a position


@pytest.mark.parametrize("reshuffle", ["unlisted", "0"])
def test_games_from_a_position_are_those_that_run_plays(reshuffle, capsys):
    words = ["simulate", ROUNDS, "--from", "crown", "--reshuffle", reshuffle, "-n", "6", "-s", "1"]
    words += ["--json", "--measure", "mine@start=players[0].hand.top", "--rule-sample", "2"]
    words += ["--measure", "theirs@start=players[1].hand.top", "--measure", "next@start=draw.top"]
    found = []
    for engine in "wasm", "python":
        assert main([*words, "--engine", engine]) == 0
        found.append(without(json.loads(capsys.readouterr().out), "seconds", "engine"))
    assert found[0] == found[1]
    shares = {key: each["value"] for key, each in found[0]["measures"].items()}
    assert shares["mine.5H"] == 1 and max(n for key, n in shares.items() if "next." in key) < 1
    assert (shares["theirs.2S"] == 1) == (reshuffle == "unlisted")
    longest = found[0]["notable"]["longest"]
    assert main([*shlex.split(longest["command"])[1:], "--json"]) == 0
    moves = json.loads(capsys.readouterr().out)["moves"]
    assert len([move for move in moves if "decline" not in move]) == longest["moves"]


@pytest.mark.parametrize(("rest", "seat"), [("draw", None), ("draw", 1), ("pile", 1)])
def test_origins_are_the_reshuffled_states(rest, seat):
    position = {"zones": {"hand.0": ["5H"], "hand.1": ["1S"], rest: ["2S"]}, "rest": rest}
    game, layout = rounds(), rounds().tables.layout
    origins = Origins(game, Start(position, seat, None, 7))
    cores = origins.cores(np.arange(5, dtype=np.uint64), layout.core_size)
    for seed in range(5):
        block = cores[seed * layout.core_size :][: layout.core_size].ljust(layout.size, b"\0")
        assert layout.unpack(block).zones == reshuffled(game, position, seat, seed).snapshot().zones


def test_a_game_may_start_in_a_pause():
    given = {"zones": {"hand.0": ["5H", "1S"], "hand.1": ["2H"], "hand.2": ["3S"]}}
    state = rounds().new(0, given)
    state.apply("lay 5H")
    asked = {"position": state, "measures": "m@start=mover", "cards": True, **PLAY, "games": 5}
    result = simulate(rounds(), **asked)
    assert (state.player, result.measures["m.0"].value) == (1, 1)
    assert same_result(simulate(rounds(), engine="python", **asked), result)


# Outputs


def test_version_1_of_the_json_and_the_csv_is_kept(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(HERE)
    words = ["compare", "rounds.yaml", "--sweep", "5.worth=3,1", "--from", "crown", "-n", "32"]
    words += ["-s", "1", "--wins-by", "high", "--rule-sample", "0", "--json"]
    words += ["--measure", "call@deal_end=called", "--measure", "left=number(me.hand.top.rank)"]
    assert main([*words, "--csv", str(tmp_path / "rows.csv")]) == 0
    text, rows = capsys.readouterr().out, (tmp_path / "rows.csv").read_text()

    def read(text):
        return without(json.loads(text, parse_float=lambda text: round(float(text), 6)), "seconds")

    samples = FORMATS / "comparison-1-measures.json", FORMATS / "games-1-measures.csv"
    if os.environ.get("RULEKIT_UPDATE") and not samples[0].exists():
        samples[0].write_text(json.dumps(read(text)) + "\n")
        samples[1].write_text(rows)
    wording = "finding", "findings"
    assert without(read(text), *wording) == without(read(samples[0].read_text()), *wording)
    assert rows == samples[1].read_text()


def test_the_page_has_them_as_text():
    pytest.importorskip("matplotlib")
    game = load_text(Path(ROUNDS).read_text().replace("Crown", "<b>Crown"))
    page = html(pickle.loads(pickle.dumps(simulate(game, cards="rank", **PLAY))))
    assert "&lt;b&gt;Crown" in page and "<b>Crown" not in page
    assert "Cards above a 3" in page and "This is correlation" in page
