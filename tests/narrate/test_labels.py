"""Labels, commentary procedures, and the words for piles and arguments."""

import pytest

import rulekit
from rulekit.narrate import narrate
from rulekit.narrate.labels import labels_seen
from rulekit.optimise import optimise
from rulekit.program.traverse import descendants, roots
from tests.support.checking import RULES
from tests.support.command_line import rulekit as command
from tests.support.games import GAMES, VARIANTS, bundled, load_data, load_text, states_of

NAMES = ["North", "East", "South", "West", "Fifth", "Sixth"]
HANDS = {"hand.0": ["2H", "QS"], "hand.1": ["3C"], "tray.1.spades": ["JS"], "pile": ["10D"]}
WAIT = {"play": {"actions": {"wait": {}}}}


def small(**sections):
    return load_data({**RULES, "phases": WAIT, **sections})


def nodes(program):
    return [type(node) for node in descendants(*roots(program))]


def shown(view):
    return [(s.place, "".join(p.text for p in s.pieces)) for s in labels_seen(view, NAMES)]


def told(game, position, *moves, seat=None, first=0):
    state = game.new(1, position)
    events = [state.apply(move) for move in moves][-1]
    lines = narrate(events.seen_by(seat), game.program, NAMES, None, first)
    return " ".join(line.plain for line in lines)


@pytest.mark.parametrize(
    ("label", "expected"),
    [
        ("on {pile.top}", [(None, "on 10D")]),
        ("{me} waits for {mover}", [(None, "East waits for North")]),
        (
            {"zone": "tray", "when": "zone", "text": "{player} {suit} {zone.top.rank}"},
            [("tray.1.spades", "East spades J")],
        ),
        ({"per": "player", "when": "player == me", "text": "{me.hand}"}, [(1, "3C")]),
        ({"per": "team", "text": "{team}"}, [(0, "North & South"), (1, "East & West")]),
        ("{leader} leads", []),
        ("{1 // x}", []),
        ({"when": "pile[3].rank > 2", "text": "high"}, []),
        ("{size(s for s in subsets(list(1..24), 0..24) if sum(s) == x)}", []),
    ],
)
def test_what_a_seat_is_shown(label, expected):
    state = small(labels={"it": label}).new(1, {"zones": HANDS})
    assert shown(state.view(1)) == expected


@pytest.mark.parametrize(
    "label",
    [
        "{draw.top}",
        "{fate}",
        "{mover.hand}",
        "{hand_of(next)}",
        {"zone": "hand", "text": "{zone.top.rank}"},
        {"zone": "stock", "text": "{zone[0]}"},
        {"per": "player", "when": "player.bid > 0", "text": "has bid"},
    ],
)
def test_a_label_may_not_read_what_its_viewer_cannot_see(label):
    with pytest.raises(rulekit.RuleFileError) as caught:
        small(labels={"it": label})
    assert [each.code for each in caught.value.diagnostics] == ["hidden-information"]


def test_labels_and_commentary_add_nothing_to_what_is_simulated():
    rules = {"high(card)": {"usual": {"is": "card.rank > 3"}}}
    talk = {"commentary": True, "do": [{"say": "{1 // x} {high(pile.top)}"}]}
    plain = small(phases={"play": {"actions": {"wait": {"do": "reverse"}}}})
    phases = {"play": {"actions": {"wait": {"do": ["run talk", "reverse"]}}}}
    labelled = small(labels={"it": "{high(pile.top)}"}, rules=rules)
    assert [rule.name for rule in labelled.program.rules] == ["wait"]
    assert nodes(labelled.program) == nodes(small().program)
    talking = small(rules=rules, procedures={"talk": talk}, phases=phases)
    assert nodes(optimise(talking.program)) == nodes(optimise(plain.program))
    assert told(talking, {"zones": HANDS, "vars": {"x": 1}}, "wait").count("1 yes") == 1
    # Dividing by zero cuts the commentary short, and the move goes on.
    assert told(talking, {"zones": HANDS}, "wait") == "North waits. Play now runs anticlockwise."


def test_commentary_may_not_change_the_game():
    talk = {"commentary": True, "do": [{"if": "pile", "then": "reverse"}]}
    with pytest.raises(rulekit.RuleFileError, match="is commentary"):
        small(procedures={"talk": talk}, phases={"play": {"actions": {"wait": {"do": "run talk"}}}})


def test_a_variant_merges_labels_and_drops_the_name_of_a_score_that_it_changes():
    game = load_text("""
        rulekit: 1
        extends: spite-and-malice
        labels:
          wild: {text: wild}
          turn: turn {turns}
        ending: {score: size(player.hand)}
    """)
    zones = {"centre.0": ["AS"], "centre.1": ["KH"], "payoff.0": ["5C"], "payoff.1": ["5D"]}
    assert shown(game.new(1, {"zones": zones}).view(0)) == [("centre.1", "wild"), (None, "turn 0")]
    assert game.program.display.score_name is None
    assert bundled("spite-and-malice").program.display.score_name == "cards left"


def test_a_house_rule_that_scores_otherwise_is_not_counted_aloud_wrongly():
    game = load_text("""
        rulekit: 1
        extends: cribbage
        define:
          hand_points(cards, in_crib): 1 + fifteens(c.rank for c in cards + starter)
    """)
    zones = {"hand.0": ["JH"], "laid.0": ["5C", "5D", "5S"], "starter": ["5H"]}
    words = told(game, {"phase": "pegging", "zones": zones}, "play JH")
    assert "North pegs 17." in words and "makes" not in words


@pytest.mark.parametrize(
    ("name", "position", "expected"),
    [
        ("glass-eights", {"zones": {"pile": ["KD", "8H", "8C"]}}, ("pile", "on KD")),
        ("hearts", {"zones": {"won.2": ["QS", "2H", "3C", "4C"]}}, (2, "points 14")),
        ("euchre", {"vars": {"maker": 1, "alone": True, "trump": "clubs"}}, (3, "sits out")),
        ("kuhn-poker", {"vars": {"staked.0": 2}}, (None, "pot 3")),
        ("scopa", {"zones": {"catch": ["7D", "2C"], "table": ["5H"]}}, ("catch", "5 to take")),
    ],
)
def test_bundled_labels(name, position, expected):
    game = bundled(name)
    held = {"hand.0": [game.program.deck.faces[-2].text], **position.get("zones", {})}
    phase = {"hearts": "play", "euchre": "play", "scopa": "play"}.get(name)
    position = position | {"zones": held} | ({"phase": phase} if phase else {})
    assert expected in shown(game.new(1, position).view(0))


@pytest.mark.parametrize("name", [*GAMES, *VARIANTS])
def test_no_bundled_label_is_lost_or_tells_seats_different_facts(name):
    game = bundled(name)
    assert len(game.program.display.labels) == len(game.rules.labels)
    if game.rules.labels:
        *_, state = states_of(game, 1, limit=12)
        seen = [labels_seen(state.view(seat), NAMES) for seat in range(game.players)]
        on_zones = [[each for each in own if isinstance(each.place, str)] for own in seen]
        assert all(own == on_zones[0] for own in on_zones)


def test_the_terminal_shows_labels_and_the_name_of_the_score():
    output = command("run", "kuhn-poker", "--seed", "1").out
    assert "[pot 2]" in output and "profit" in output


ARGUMENTS = """
rulekit: 1
extends: standard-pack
players: 2
zones:
  hand: {per: player, seen_by: owner}
  row: {per: 3, seen_by: all}
  down: {seen_by: nobody}
deal: {from: down}
phases:
  main:
    actions:
      play: {choose: {card: me.hand, bluff: [true, false]}, do: "move card to row[0]"}
      clear: {choose: {spot: 0..2}, do: "shuffle row[spot]"}
      bid: {choose: {count: 0..2}}
      flip: {choose: {card: down}}
      bless: {choose: {spot: 0..2, n: 0..2}, say: "{me} gives {spot} {n}", do: "shuffle row[spot]"}
ending: {when: turns > 5}
"""


@pytest.mark.parametrize(
    ("move", "typed", "on_the_page"),
    [
        (
            "play 2H false",
            "North plays 2H (bluff: no) to row 0.",
            "North plays 2H (bluff: no) to row 1.",
        ),
        ("clear 0", "North: clear row 0.", "North: clear row 1."),
        ("bid 0", "North bids 0.", "North bids 0."),
        ("flip 0", "North flips card 0.", "North flips card 1."),
        ("bless 1 1", "North gives 1 1.", "North gives 2 1."),
    ],
)
def test_arguments_are_named_and_only_piles_and_places_count_from_one(move, typed, on_the_page):
    game, position = load_text(ARGUMENTS), {"zones": {"hand.0": ["2H"]}}
    assert told(game, position, move).startswith(typed)
    assert told(game, position, move, first=1).startswith(on_the_page)


def test_phases_that_take_turns_have_no_heading():
    position = {"phase": "drawing", "zones": {"hand.0": ["2C", "9D"], "discards": ["KS"]}}
    assert told(bundled("gin-rummy"), position, "draw") == "North draws."
    bids = ["bid 1"] * 4
    assert told(bundled("spades"), None, *bids) == "West bids 1. Play"


def test_the_traded_card_is_told_to_the_two_who_trade():
    zones = {"hand.0": ["9C"], "hand.1": ["4C"]}
    position = {"phase": "play", "zones": zones, "vars": {"place.2": 1}, "rest": "played"}
    heard = [told(bundled("president", 3), position, "play 9 1", seat=seat) for seat in range(3)]
    assert ["East gives a card to South" in words for words in heard] == [True, False, False]
    assert heard[1] == heard[2] and "East gives 2" in heard[1]


def test_a_decline_is_silent_beside_an_action_of_that_name():
    answers = {"object": {}}
    actions = {"decline": {"do": "invite next to object"}}
    game = small(answers=answers, phases={"play": {"actions": actions}})
    assert told(game, None, "decline", seat=1) == "North declines."
    assert told(game, None, "decline", "decline", seat=1) == ""
