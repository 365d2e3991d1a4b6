import functools
import re

import pytest

import rulekit
from rulekit.bots import play_out, seat_bots
from rulekit.engine.events import Acted, GameEnded, Moved, Said, Shuffled, Value
from rulekit.narrate import narrate
from rulekit.resources import bundled_games
from tests.support.command_line import rulekit as command

NAMES = ["North", "East", "South", "West", "Fifth", "Sixth", "Seventh"]
CARD = Value("card", ("3H",))
load = functools.cache(rulekit.load)


def told(events, game="shiesta", you=None):
    return [line.plain for line in narrate(events, load(game).program, NAMES, you)]


def shiesta(move, you, **zones):
    zones = {"hand_1": ["KC"], "hand_2": ["KD"], "hand_3": ["KH"], "up_0": ["JC"]} | zones
    zones = {name.replace("_", "."): cards for name, cards in zones.items()}
    position = {"phase": "play", "vars": {"opened": True}, "zones": zones, "rest": "burned"}
    return told(load("shiesta").new(1, position).apply(move).seen_by(you), you=you)


def player(seat):
    return Value("player", (str(seat),))


def test_a_play_and_its_draw_are_one_sentence_for_each_listener():
    zones = {"hand_0": ["9C", "9D"], "draw": ["4H"]}
    assert shiesta("play 9 2", 0, **zones) == ["You play 9C 9D and draw 4H."]
    assert shiesta("play 9 2", 1, **zones) == ["North plays 9C 9D and draws a card."]


def test_an_effect_is_explained_and_then_told():
    assert shiesta("play 3 1", 1, hand_0=["3C"], pile=["5D", "8H"]) == [
        "North plays 3C.",
        "The 3s leave the game; the next player takes the pile and misses a turn.",
        "3C goes from the pile to the burned pile.",
        "You take 5D 8H from the pile.",
        "You miss a turn.",
    ]


def test_taking_the_pile_is_not_told_twice():
    assert shiesta("pick_up", 2, hand_0=["4C"], pile=["5D", "8H"]) == [
        "North takes the pile: 5D 8H."
    ]


def test_a_blind_card_that_fails_is_followed_into_the_hand():
    lines = shiesta("flip 0", 2, up_0=[], down_0=["5C"], pile=["8H"])
    assert lines[0].endswith(" 5C.")
    assert lines[-2:] == ["North takes 5C from their down cards.", "North takes 8H from the pile."]


@pytest.mark.parametrize(
    ("parts", "sentence"),
    [
        ((player(0), " is ready"), "You are ready."),
        ((player(0), " tries, and then passes"), "You try, and then pass."),
        ((player(0), " bids clubs and spades"), "You bid clubs and spades."),
        ((player(0), " spielt aus"), "North spielt aus."),
        ((player(0), " asks, so ", player(1), " pays and goes"), "You ask, so East pays and goes."),
        ((player(1), " passes to ", player(0)), "East passes to you."),
        ((player(1), " robs ", player(0), "'s hand"), "East robs your hand."),
        ((player(1), " shows ", player(1), "'s hand"), "East shows their hand."),
        ((player(0), " scores for pairs"), "You score for pairs."),
        ((player(0), " plays ", CARD, " and draws ", CARD), "You play 3H and draw 3H."),
        ((player(0), " cuts the deck and wins the deal"), "You cut the deck and win the deal."),
        ((player(0), " asks ", player(1), " and goes out"), "You ask East and go out."),
        ((player(0), " bids, for 3 points"), "You bid, for 3 points."),
        ((player(0), "'s turn"), "Your turn."),
        ((player(1), " plays from ", player(0), "'s heap"), "East plays from your heap."),
        (("now ", player(0), " leads!"), "Now North leads!"),
        (
            ("it is ", Value("int", (None,)), " and ", Value("card", ())),
            "It is (hidden) and nothing.",
        ),
    ],
)
def test_the_listener_is_you_only_where_the_grammar_is_certain(parts, sentence):
    assert told([Said(parts, True)], you=0) == [sentence]


@pytest.mark.parametrize(
    ("events", "sentences"),
    [
        ([Acted(1, "pass", ())], ["East passes."]),
        ([Acted(1, "from_hand", (None, "0"))], ["East: from hand a card, build pile 0."]),
        (
            [Acted(1, "discard", ("3H",)), Moved(("3H",), "hand.1", "discard.1.hearts", False)],
            ["East discards 3H on their hearts discard pile."],
        ),
        (
            [
                Acted(1, "from_stock", ("1", "0")),
                Moved(("WS",), "stock.1", "build.spades.0", False),
            ],
            [
                "East: from stock East, build pile 0.",
                "WS goes from East's stock to spades build pile 0.",
            ],
        ),
        (
            [Moved((None,), "draw", f"stock.{seat}", False) for seat in [0, 1, 2, 3] * 2],
            ["2 cards go from the draw pile to everyone's stock."],
        ),
    ],
)
def test_a_move_without_a_say_is_put_into_words(events, sentences):
    assert told(events, "cquence") == sentences


@pytest.mark.parametrize(
    ("game", "ending", "start"),
    [
        ("shiesta", GameEnded(True, (0, 1, 2, 3), (0,)), "You win. Scores: 0 for you, 1 for East"),
        ("shiesta", GameEnded(True, (0, 0, 0, 0), (1, 2)), "East and South share the win."),
        ("shiesta", GameEnded(True, (0, 0, 0, 0), ()), "Nobody wins."),
        ("shiesta", GameEnded(False, (0, 0, 0, 0), ()), "The game stops unfinished"),
        (
            "cquence-teams",
            GameEnded(True, (1, 5, 1, 5), (0, 2)),
            "You and South win. Scores: 1 for",
        ),
    ],
)
def test_endings(game, ending, start):
    assert " ".join(told([ending], game, you=0)).startswith(start)


@pytest.mark.parametrize("name", bundled_games())
@pytest.mark.sampled
def test_every_move_has_one_action_line_and_no_card_that_its_events_lack(name):
    game = load(name)
    state = game.new(3)
    for _, (_, events) in zip(
        range(150), play_out(state, seat_bots("random", game, 3)), strict=False
    ):
        for seat in None, 0:
            seen = events.seen_by(seat)
            lines = narrate(seen, game.program, NAMES, seat)
            # A pick or a decline is no move, and one answer can set off several.
            made = sum(event.kind == "action" and event.action != "decline" for event in seen)
            assert made == 1 or game.program.pauses
            # A seat hears of its own choice while the others are still making theirs.
            chosen = sum(line.plain.startswith("You choose: ") for line in lines)
            assert chosen <= sum(event.kind == "choose" for event in seen)
            assert [line.role for line in lines].count("action") == made + chosen
            cards = {piece.text for line in lines for piece in line.pieces if piece.kind == "card"}
            assert all(repr(card) in repr(seen) for card in cards)


def test_a_bare_verb_of_carrying_takes_its_cards():
    events = [Acted(0, "turn", ()), Moved(("3H",), "stock", "waste", False)]
    assert told(events, "klondike", you=0) == ["You turn 3H from the stock to the waste."]


def test_a_card_that_was_named_is_not_told_again_as_an_unseen_one():
    said = Said((player(3), " passes ", Value("card", ("KH",)), " to ", player(0)), True)
    events = [said, Moved((None,), "hand.3", "passed.3", False)]
    assert told(events, "hearts", you=0) == ["West passes KH to you."]


@pytest.mark.parametrize(
    "text",
    [
        "North scores for fifteens, pairs and runs.",
        "North scores for a flush and runs.",
        "North shows sets and runs 3H.",
        "North scores 15, then pairs.",
        "North wins, scores are doubled.",
        "North wins and bids go up.",
        "North leads, the dealer follows and takes the trick.",
        "North plays a card that beats it and takes the trick.",
        "North plays 3H and yells.",
        "North plays 3H and also draws.",
        "North plays 3H; draws.",
        "North bids or passes.",
        "North passes and doesn't draw.",
        "North takes their cards back.",
        "North deals himself 3H.",
        "North bids: 3.",
        "North passes-the-buck.",
        "North's out.",
        "East gives West East's card.",
        "It goes on, for North has 3H.",
        'East says "Snap!"',
        "East waits…",
        "mCoins are paid.",
    ],
)
def test_an_authors_words_are_not_changed_on_a_guess(text):
    values = {"3H": CARD} | {name: player(seat) for seat, name in enumerate(NAMES)}
    parts = re.split(f"({'|'.join(values)})", text)
    assert told([Said(tuple(values.get(part, part) for part in parts), True)], you=0) == [text]


@pytest.mark.parametrize("said", [" takes a chance!", " waits...", " passes. The rest play on"])
def test_nothing_is_joined_to_a_sentence_that_the_author_has_ended(said):
    events = [Said((player(1), said), True), Moved(("4H",), "draw", "hand.1", False)]
    assert told(events) == [f"East{said}{'.' * said[-1].isalpha()}", "East draws 4H."]


NAMED = """
rulekit: 1
players: 2
ranks: [A, B]
suits: [red]
options:
  level: {default: Hard, choices: [Easy, Hard]}
zones:
  abyss: {seen_by: all}
  box: {per: player, seen_by: all}
  army: {per: player, seen_by: all}
deal: {from: abyss}
rules:
  beats_VIP:
    always: {about: Anything does., is: true}
phases:
  play:
    actions:
      double_or_nothing: {when: beats_VIP, do: end game}
ending:
  score: 0
"""


@pytest.mark.parametrize(
    ("events", "sentence"),
    [
        ([Acted(1, "double_or_nothing", ())], "East: double or nothing."),
        ([Shuffled("abyss")], "The abyss is shuffled."),
        ([Moved((None,), f"box.{n}", "abyss", False) for n in (0, 1)], "from the boxes to"),
        ([Moved((None,), f"army.{n}", "abyss", False) for n in (0, 1)], "from the armies to"),
    ],
)
def test_an_authors_names_are_not_bent(events, sentence, tmp_path):
    (tmp_path / "named.yaml").write_text(NAMED)
    assert sentence in told(events, tmp_path / "named.yaml")[0]


def test_the_terminals_rules_keep_an_authors_capitals(tmp_path):
    (tmp_path / "named.yaml").write_text(NAMED)
    out = command("play", tmp_path / "named.yaml", typed=["rules", "1"]).out
    assert "Beats VIP" in out and "Level: Hard" in out
