import functools
import itertools
import json
import re
import signal
from pathlib import Path

import pytest

import rulekit as library
from rulekit.resources import bundled_games
from rulekit.saves import SavedGame
from tests.support.command_line import rulekit
from tests.support.terminal import Terminal

MIDGAME = {
    "pile": ["5D", "8H"],
    "hand.0": ["4C", "9C", "9D", "QS"],
    "hand.1": ["KC", "KD"],
    "hand.2": ["AC", "AD"],
    "up.0": ["JC", "JD"],
    "down.0": ["6C", "6D", "6H"],
}


@functools.cache
def shiesta():
    return library.load("shiesta", 3)


def midgame(*typed, zones=MIDGAME, seats=("human", "advised", "advised"), **settings):
    """Plays Shiesta from a position; gives what was shown, and the moves that were made."""
    position = {"phase": "play", "vars": {"opened": True}, "zones": zones, "rest": "burned"}
    SavedGame(shiesta(), 1, [], position, seats).write("game.json")
    result = rulekit("play", "game.json", typed=typed, **settings)
    assert (result.status, result.err) == (0, "")
    return result.out, tuple(json.loads(Path("game.json").read_bytes())["moves"])


def test_a_move_is_shown_by_its_own_cards_and_not_by_those_it_clears_away():
    zones = {"pile": ["QH"], "hand.0": ["KH", "AC"], "hand.1": ["4C"], "hand.2": ["4D"]}
    position = {"phase": "play", "zones": zones, "rest": "played"}
    SavedGame(library.load("president", 3), 1, [], position).write("game.json")
    assert re.search(r"1\) K♥ +2\) A♣", rulekit("play", "game.json").out)


def test_choices_that_shift_the_same_card_are_not_shown_by_it():
    SavedGame(library.load("euchre"), 1, ["pass"] * 4).write("game.json")
    menu = rulekit("play", "game.json").out.rpartition("Your hand")[2].partition("\n")[2]
    assert "call SUIT" in menu and not re.search(r"[0-9JQKA][♣♦♥♠]", menu)


def test_the_table_and_the_moves():
    shown, _ = midgame()
    assert "pile 5♦ 8♥" in shown and "Your hand 4♣ 9♣ 9♦ Q♠" in shown
    assert re.search(r"▸ Seat 0 \(you\) .* J♣░ J♦░ ░░ ", shown)
    assert re.search(r"play RANK COUNT +1\) 9♣ +2\) 9♣ 9♦ +3\) Q♠", shown)


@pytest.mark.parametrize(
    ("typed", "move"),
    [
        ("2", "play 9 2"),
        (" 2) ", "play 9 2"),
        ("play 9 2", "play 9 2"),
        ("  PLAY   q  1 ", "play Q 1"),
        ("play q", "play Q 1"),
        ("9, 2", "play 9 2"),
        ("pl 9 1", "play 9 1"),
        ("Q♠", "play Q 1"),
    ],
)
def test_a_move_may_be_typed_in_many_ways(typed, move):
    assert midgame(typed)[1][0] == move


@pytest.mark.parametrize(
    ("typed", "answer"),
    [
        ("play 4 1", "A card must be higher than the 8. [higher]"),
        ("4c", "A card must be higher than the 8. [higher]"),
        ("pick up", "only when nothing else is"),
        ("play 9 3", "must be 1 or 2"),
        ("play 9 1 1", "refused"),
        ("play Z 1", "Z"),
        ("swap 4C JC", "exchange"),
        ("play 9", "2) 9♣ 9♦"),
        ("q", "3) Q♠"),
        ("0", "from 1 to 3"),
        ("4", "from 1 to 3"),
        ("9" * 5000, "not a move"),
        ("", "Type a number"),
        (",", "not a move"),
        ("hlep", "`help`"),
        ("[/bold]\x1b[2J", "not a move"),
        ("hint", "Try 2) play 9 2"),
        ("help", "play RANK COUNT"),
        ("?", "save [FILE]"),
        ("rules", "A 7 reverses the order of play."),
        ("look pile", "the pile: 5♦ 8♥"),
        ("look down 0", "your down cards: ░░░ (3)"),
        ("look burnt", "`burned`"),
        ("table", "Your hand"),
    ],
)
def test_anything_else_gets_an_answer_and_changes_nothing(typed, answer):
    shown, moves = midgame(typed)
    assert answer in shown.partition("Your move> ")[2]
    assert moves == () and "\x1b" not in shown


def test_enter_makes_the_only_move():
    assert midgame("", zones=MIDGAME | {"hand.0": ["4C"]})[1][0] == "pick_up"


def test_what_happened_since_is_told_before_the_next_table():
    shown, _ = midgame("play 9 2", zones=MIDGAME | {"up.1": ["2C"], "up.2": ["2D"]})
    assert " You play 9♣ 9♦.\n Seat 1 plays K♣ K♦.\n Seat 2 plays A♣ A♦.\n" in shown


def test_unseen_cards_never_change_what_is_shown():
    asking = ("look", "hint", "rules", "log", "flip 0", "play K 1", "table")
    swapped = MIDGAME | {
        "hand.1": ["6C", "AC"],
        "hand.2": ["KC", "AD"],
        "down.0": ["KD", "6H", "6D"],
    }
    assert midgame(*asking) == midgame(*asking, zones=swapped)


def test_the_seed_is_kept_back_until_the_end():
    assert "987654" not in rulekit("play", "kuhn-poker", "--seed", 987654).out
    finished = rulekit("play", "kuhn-poker", "--seed", 987654, typed=["1"] * 3).out
    assert "--seed 987654" in finished and re.search("You win|Seat 1 wins", finished)


def test_hundreds_of_moves_take_a_few_lines_and_can_be_narrowed(wordless):
    typed = ["wager 299", "wager 299 stars"]
    shown = rulekit("play", wordless, "--seed", 1, typed=typed).out
    first, narrowed, *_ = shown.split("Your move> ")
    assert len(first.splitlines()) < 24 and "600) 300 stars" in first
    assert "597) 299 moons" in narrowed and "598) 299 stars" in narrowed
    assert "299 for you" in shown


def test_an_action_with_a_commands_name_wins_unless_there_is_a_slash(wordless):
    shown = rulekit("play", wordless, "--seed", 1, typed=["/look supply", "look"]).out
    assert "the supply: ░░ (2)" in shown and "You look and draw 1M." in shown


@pytest.mark.parametrize("name", bundled_games())
@pytest.mark.sampled
def test_any_game_can_be_played_in_a_narrow_terminal(name):
    typed = ["rules", "help", "look", "hint", *["1"] * 6, "log"]
    result = rulekit("play", name, "--seed", 1, typed=typed, columns=36)
    assert (result.status, result.err) == (0, "")
    tables = re.findall(r"(?ms)^── [^\n]*move \d.*?^Your move", result.out)
    rows = itertools.chain.from_iterable(table.splitlines() for table in tables)
    assert max(map(len, rows)) <= 36


def test_a_rule_error_keeps_the_game(faulty):
    result = rulekit("play", faulty, typed=["go", "go"])
    assert result.status == 1 and "faulty.yaml:18" in result.err
    assert "faulty-saved.json" in result.err
    assert SavedGame.read("faulty-saved.json").moves == ("go", "go")


def test_one_persons_cards_are_wiped_before_the_next_looks(wordless):
    hands = library.load(wordless).new(1).position()["zones"]
    with Terminal("play", wordless, "--seed", 1, "--seat", "all", NO_COLOR="1") as terminal:
        for seat in 0, 1, 0:
            waiting = terminal.until(f"Seat {seat}, press Enter").rpartition("\x1b[3J")
            assert not any(card in waiting[2] for card in hands["hand.0"] + hands["hand.1"])
            assert waiting[1] or "Your move" not in waiting[2]
            terminal.type("\n")
            table = terminal.until("Your move")
            assert all(card in table for card in hands[f"hand.{seat}"])
            assert not any(card in table for card in hands[f"hand.{1 - seat}"])
            terminal.type("1\n")
            terminal.until("You wager")


@pytest.mark.parametrize(
    ("key", "answer", "kept"), [("\x03", "\x03", True), ("\x04", "n\n", False)]
)
def test_ctrl_c_and_ctrl_d_offer_the_saved_game(key, answer, kept):
    with Terminal("play", "shiesta", "--seed", 1) as terminal:
        terminal.until("Your move> ")
        terminal.type(key)
        terminal.until("other file] ")
        terminal.type(answer)
        status, shown = terminal.finish()
    assert status == 0 and "Traceback" not in shown
    assert Path("shiesta-saved.json").exists() == kept


@pytest.mark.parametrize("ending", ["hang up", signal.SIGTERM, signal.SIGKILL])
def test_the_game_outlives_its_process(ending):
    saving = ["--save", "shiesta-saved.json"] * (ending == signal.SIGKILL)
    with Terminal("play", "shiesta", "--seed", 1, *saving) as terminal:
        terminal.until("Your move> ")
        terminal.type("1\n")
        terminal.until("Your move> ")
        if ending == "hang up":
            terminal.hang_up()
        else:
            terminal.process.send_signal(ending)
        terminal.finish()
    assert len(SavedGame.read("shiesta-saved.json").moves) == 1
