import re
from pathlib import Path

import pytest

import rulekit as library
from rulekit.bots import play_out, seat_bots
from rulekit.resources import bundled_games
from tests.support.command_line import rulekit, rulekit_process


def test_json_is_the_game_that_the_library_plays():
    bots = ["random", "advised", "random"]
    game = library.load("shiesta", 3, {"equal_ranks": True}, ["jokers"])
    state = game.new(7)
    moves = [str(move) for move, _ in play_out(state, seat_bots(bots, game, 7))]
    words = ["-p", 3, "--option", "equal_ranks=yes", "--with", "jokers", "--seed", 7, "--json"]
    result = rulekit("run", "shiesta", *words, "--bots", ", ".join(bots)).json
    assert (result["seed"], result["moves"], result["finished"]) == (7, moves, state.finished)
    assert (result["scores"], result["winners"]) == (state.scores, state.winners)


def test_a_fresh_seed_is_told_and_repeats_the_game():
    first = rulekit("run", "kuhn-poker").out
    seed = re.search(r"seed (\d+)", first)[1]
    assert rulekit("run", "kuhn-poker", "--seed", seed).out == first


@pytest.mark.parametrize("name", ["shiesta", "cquence-teams"])
def test_the_commentary_numbers_every_move_and_ends_with_the_winners(name):
    result = rulekit("run", name, "--seed", 1)
    outcome = rulekit("run", name, "--seed", 1, "--json").json
    numbers = re.findall(r"(?m)^ *(\d+)  Seat", result.out)
    assert list(map(int, numbers)) == list(range(1, len(outcome["moves"]) + 1))
    winners = " and ".join(f"Seat {seat}" for seat in outcome["winners"])
    assert result.out.splitlines()[-2].startswith(f"{winners} win")
    assert (result.status, result.err) == (0, "")


@pytest.mark.parametrize("name", bundled_games())
@pytest.mark.sampled
def test_any_game_is_told_in_ascii_where_need_be(name):
    Path("short.yaml").write_text(f"rulekit: 1\nextends: {name}\nending: {{max_moves: 40}}\n")
    result = rulekit("run", "short.yaml", "--seed", 2, "--table", encoding="ascii")
    assert (result.status, result.err) == (0, "")
    assert not re.search(r"\\[ux]|\bNone\b|\(hidden\)", result.out)


def test_quiet_gives_only_the_result_and_the_cap_is_no_fault():
    Path("short.yaml").write_text("rulekit: 1\nextends: shiesta\nending: {max_moves: 3}\n")
    result = rulekit("run", "short.yaml", "--seed", 1, "--quiet")
    assert result.status == 0 and len(result.out.splitlines()) == 3
    assert "unfinished" in result.out


def test_a_seat_is_told_only_its_own_hand(wordless):
    state = library.load(wordless).new(3)
    hands = [state.position()["zones"][f"hand.{seat}"] for seat in range(2)]
    deal = rulekit("run", wordless, "--seed", 3, "--seat", 1).out.partition("   1  ")[0]
    assert [[card in deal for card in hand] for hand in hands] == [[False] * 2, [True] * 2]


def test_a_rule_error_names_its_place_and_the_save_repeats_it(faulty):
    result = rulekit("run", faulty, "--seed", 5, "--save", "game.json")
    assert result.status == 1
    assert "faulty.yaml:18" in result.err and "move 3 with --seed 5" in result.err
    again = rulekit("replay", "game.json")
    assert again.status == 1 and "faulty.yaml:18" in again.err and "   2  Seat 1" in again.out


def test_what_a_bots_native_code_prints_stays_out_of_the_json():
    words = ["run", "kuhn-poker", "--json", "--bots", "tests.simulate.helpers:native_bot"]
    result = rulekit_process(*words, PYTHONPATH=str(Path(__file__).parents[2]))
    assert result.json["finished"] and set(result.err.split()) == {"buffered", "direct"}


@pytest.mark.parametrize("words", ["run --save", "simulate --csv", "describe --output"])
def test_a_dash_is_not_taken_for_a_file_name(words):
    command, flag = words.split()
    result = rulekit(command, "kuhn-poker", flag, "-")
    assert (result.status, Path("-").exists()) == (2, False) and "/dev/stdout" in result.err


def test_a_users_bot_may_print_or_fail(monkeypatch):
    monkeypatch.syspath_prepend(Path.cwd())
    Path("kitchen_bots.py").write_text(
        "def chatty(view, chance):\n    print('hmm')\n    return view.moves()[0]\n"
        "def broken(view, chance):\n    raise ValueError('spilt')\n"
    )
    chatty = rulekit("run", "kuhn-poker", "--bots", "kitchen_bots:chatty", "--json")
    assert chatty.json["finished"] and "hmm" in chatty.err
    broken = rulekit("run", "kuhn-poker", "--bots", "kitchen_bots:broken")
    assert broken.status == 1 and "spilt" in broken.err
