"""What exploration covers, finds and reports."""

from dataclasses import replace
from pathlib import Path

import pytest

from rulekit.errors import SettingError
from rulekit.game import State, View
from rulekit.saves import SavedGame
from rulekit.testing import assert_passes, run
from tests.support.exploring import ONE_SETTING

BROKEN = "invariants:\n  small: size(pile) < 3"


def test_a_sound_game_passes_and_leaves_no_file(house):
    report = assert_passes(house(), games=60)
    assert (report.games, report.never_fired, report.capped) == (60, (), {})
    assert report.settings > 10 and report.refused_settings > 0
    assert sorted(path.name for path in Path().iterdir()) == ["brink.yaml", "house.yaml"]


def test_the_seed_decides_the_report(house):
    one, same, other = (
        run(house(), games=16, seed=seed, players=2).to_json() for seed in (1, 1, 2)
    )
    assert one == same and one["moves"] != other["moves"]


def test_progress_rises_to_the_whole(house):
    shares = []
    run(house(), games=10, progress=shares.append)
    assert shares == pytest.approx([n / 10 for n in range(1, 11)])


@pytest.mark.parametrize(
    ("condition", "players", "options"),
    [
        ("size(players) == 3", 3, {}),
        ("limit == 40", 2, {"limit": 40}),
        ("hand_size == 2", 2, {"hand_size": 2}),
        ("limit > 12 and hand_size > 3", 2, {"limit": 13, "hand_size": 4}),
    ],
)
def test_a_fault_is_found_under_its_simplest_setting(house, condition, players, options):
    [failure] = run(house(f"invariants:\n  odd: not (pile and {condition})"), games=60).failures
    assert (failure.players, failure.options.keys(), len(failure.moves)) == (
        players,
        options.keys(),
        1,
    )
    assert all(failure.options[name] >= value for name, value in options.items())


def test_fixed_settings_are_not_explored(house):
    file = house("invariants:\n  usual: size(players) == 3 and limit == 7")
    assert_passes(file, games=30, players=3, options={"limit": "7"})
    with pytest.raises(SettingError):
        run(file, players=9)


def test_a_fixed_option_finds_a_player_count_that_allows_it():
    assert assert_passes("shiesta", games=1, options={"first_seat": 4}).games == 1


def test_a_file_that_refuses_nearly_every_setting_is_still_played(house):
    file = house("""
        players: 3
        options:
          key: {default: 777, min: 0, max: 100000}
        require:
          only_one: key == 777 and hand_size == 3 and limit == 12
    """)
    assert assert_passes(file, games=30).games == 30


def test_a_mistake_under_one_option_value_is_a_failure(house):
    [failure] = run(house("ending:\n  max_moves: 100 // (hand_size - 1)"), games=30).failures
    assert (failure.check, failure.options) == ("validate", {"hand_size": 1})


def test_lopsided_play_reaches_a_corner_that_uniform_play_misses(house):
    file = house("""
        vars:
          streak: {start: 0}
        phases:
          main:
            actions:
              wait: {advice: -1, do: add 1 to streak}
        effects:
          played: {after: play, do: set streak to 0}
        invariants:
          patience: streak < 25
    """)
    [failure] = run(file, games=60, players=2, options={"hand_size": 3, "limit": 40}).failures
    assert failure.moves == ("wait",) * 25


def test_different_faults_are_each_reported_once(house):
    report = run(
        house(f"{BROKEN}\n  poor: not any(p.taken for p in players)"), games=60, **ONE_SETTING
    )
    assert sorted(failure.message.split("`")[1] for failure in report.failures) == ["poor", "small"]


def test_games_at_the_cap_are_counted_but_do_not_fail(house):
    report = assert_passes(house("ending: {max_moves: 1, when: false}"), games=8, **ONE_SETTING)
    assert report.capped == dict.fromkeys(["advised", "random", "lopsided", "mixed"], 2)
    assert "8 games reached the move cap" in str(report)


def test_an_endless_game_is_stopped_early(house):
    file = house("ending: {max_moves: 1000000, when: false}")
    report = assert_passes(file, games=1)
    assert report.stopped == 1 and report.moves < 20_000


def test_long_games_that_finish_are_not_stopped(house):
    report = assert_passes(house("ending: {when: turns == 5000}"), games=4)
    assert (report.moves, report.stopped) == (20_000, 0)


def test_every_kind_of_rule_that_never_fires_is_listed(house):
    file = house("""
        rules:
          eager:
            usually: {is: true}
            dead_row: {when: total > 99, is: false}
        effects:
          dead_effect: {after: play, when: not eager, do: skip}
        phases:
          main:
            actions:
              dead_action: {when: total > 99}
            exits:
              dead_exit: {when: total > 99, goto: main}
    """)
    listed = run(file, games=50, **ONE_SETTING).to_json()["never_fired"]
    assert [(rule["kind"], rule["name"], rule["line"]) for rule in listed] == [
        ("row", "dead_row", 6),
        ("effect", "dead_effect", 8),
        ("action", "dead_action", 12),
        ("exit", "dead_exit", 14),
    ]


def test_what_fires_before_the_first_move_counts(house):
    file = house("phases:\n  setup:\n    before: main\n    exits:\n      begin: {goto: main}")
    assert run(file, games=20, **ONE_SETTING).never_fired == ()


def test_a_dead_end_shows_the_table_that_the_player_is_stuck_at(house):
    file = house("phases: {main: {actions: {take: remove}}}")
    [failure] = run(file, games=4, options={"limit": 6}).failures
    [move] = failure.moves
    assert "seat 1 to move" in str(failure) and f"pile    {move.split()[1]}\n" in str(failure)


def test_rows_that_only_advice_reads_are_not_listed(house):
    file = house(
        "rules: {mood: {calm: {is: 1}}}\nphases: {main: {actions: {play: {advice: mood}}}}"
    )
    assert run(file, games=20, **ONE_SETTING).never_fired == ()


def test_a_fault_before_the_first_move_is_reported(house):
    file = house("phases:\n  main:\n    first: players[order(pile.top.rank)]")
    [failure] = run(file, games=5).failures
    assert (failure.check, failure.moves) == ("rule-error", ())
    assert "before the first move" in str(failure)


# The checker keeps a rule file from leaking or losing cards, so these faults go in the engine.
def test_a_view_that_depends_on_more_than_it_shows_is_found(house, monkeypatch):
    monkeypatch.setattr(View, "stand_in", lambda view, seed: view.game.new(seed))
    assert run(house(), games=4).failures[0].check == "leak"


def test_a_lost_card_is_found(house, monkeypatch):
    honest = State.snapshot

    def lossy(state):
        snapshot = honest(state)
        return replace(snapshot, zones=(snapshot.zones[0], (), *snapshot.zones[2:]))

    monkeypatch.setattr(State, "snapshot", lossy)
    [failure] = run(house(), games=4).failures
    assert (failure.check, len(failure.moves)) == ("conservation", 1)


def test_a_saved_game_never_replaces_a_file(house):
    Path("house-invariant-1.json").write_text("mine")
    first, again = (
        run(house(BROKEN), games=8, **ONE_SETTING, save_in=".").failures[0] for _ in range(2)
    )
    assert first.replay == again.replay == Path("house-invariant-2.json")
    assert Path("house-invariant-1.json").read_text() == "mine"
    assert SavedGame.read(first.replay).moves == first.moves


def test_a_game_is_saved_elsewhere_if_the_folder_cannot_be_made(house, tmp_path, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    [failure] = run(house(BROKEN), games=8, **ONE_SETTING, save_in="brink.yaml").failures
    assert len(SavedGame.read(failure.replay).moves) == 3


def test_the_pytest_helper_tells_the_whole_story(house):
    with pytest.raises(AssertionError) as raised:
        assert_passes(house(BROKEN), games=8, **ONE_SETTING, save_in="saved")
    told = str(raised.value)
    assert "house.yaml:4" in told and "3. seat 0: play" in told and "(brink.yaml:21)" in told
    assert "rulekit replay saved/house-invariant-1.json" in told
