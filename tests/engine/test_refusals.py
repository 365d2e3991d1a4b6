"""The key `refusal`: what it quotes, what it may not, and what variants inherit."""

import pytest

import rulekit
from rulekit import Quote
from tests.support.checking import codes_of, with_action
from tests.support.games import bundled, load_text


def told(action, move, **sections):
    """The state and the mover's view must agree."""
    zones = {"hand.0": ["2H", "QS"], "hand.1": ["JC"], "pile": ["10D"]}
    state = with_action(action, **sections).new(1, {"zones": zones, "rest": "draw"})
    refusal = state.why_not(move)
    assert state.view(0).why_not(move).text == refusal.text
    return refusal


def refusing(text, about="No."):
    return {"when": "false", "about": about, "refusal": text}


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("Plain {{text}}", "Plain {text}"),
        ("{me.hand} on {pile.top}", "2H QS on 10D"),
        ("{size(draw) + 1} {pile.top.suit} {pace} {x == 0}", "17 diamonds slow yes"),
        ("{others}; {me.team}", "Seat 1, Seat 2 and Seat 3; Team 0"),
        ("{me.rack}", "nothing"),
        ("{1 // x}", "No."),
        ("{leader}", "No."),
    ],
)
def test_it_quotes_values_and_falls_back_to_about(text, said):
    assert told(refusing(text), "act").text == said


def test_the_values_are_kept_apart_for_a_table_with_names():
    refusal = told(refusing("Ask {next} for {me.hand}"), "act")
    quotes = Quote("player", ("1",)), Quote("card", ("2H", "QS"))
    assert refusal.sentence == ("Ask ", quotes[0], " for ", quotes[1])
    assert told({"when": "false"}, "act").sentence == ()


def test_a_row_quotes_its_own_parameters_and_may_ask_its_own_rule():
    row = {
        "is": "card.rank > 3",
        "refusal": "Not {card}, but {list(c for c in me.hand if high(c))}.",
    }
    action = {"choose": {"mine": "me.hand"}, "require": {"high": "high(mine)"}}
    refusal = told(action, "act 2H", rules={"high(card)": {"general": row}})
    assert (refusal.name, refusal.text) == ("general", "Not 2H, but QS.")


def test_a_set_is_quoted_whole():
    action = {
        "choose": {"cards": {"some": "1..2", "from": "me.hand", "refusal": "You lack {cards}."}},
        "require": {"low": {"is": "cards[-1].rank < J", "refusal": "{cards} is too high."}},
    }
    assert told(action, "act QS 2H").text == "2H QS is too high."
    assert told(action, "act 3H 2H").text.startswith("You lack 2H 3H. `cards` must be")


def test_a_choice_quotes_the_refused_argument_only_if_it_exists():
    choice = {"from": "[next]", "about": "Pick the next.", "refusal": "{who} has {size(who.hand)}."}
    assert told({"choose": {"who": choice}}, "act 0").text.startswith("Seat 0 has 2. `who` must")
    assert told({"choose": {"who": choice}}, "act 9").text.startswith("Pick the next. `who` must")


def test_an_answer_quotes_its_parameters():
    answer = {
        "choose": {"n": "0..3"},
        "require": {"enough": {"is": "n > 1", "refusal": "{n} for {asker}, who has {held}?"}},
    }
    action = {"do": "ask next to give(me, size(me.hand))"}
    state = with_action(action, answers={"give(asker, held)": answer}).new(1)
    state.apply("act")
    assert state.view(1).why_not("give 1").text == "1 for Seat 0, who has 2?"


@pytest.mark.parametrize(
    "action",
    [
        refusing("{next.hand}"),
        refusing("{draw.top}"),
        refusing("{fate}"),
        refusing("{size(c for c in next.hand if c.rank == J)}"),
        {"choose": {"card": "draw"}, "require": {"no": {"is": "false", "refusal": "{card}"}}},
        # What holds of the choices need not hold of the refused argument.
        {"choose": {"mate": {"from": "me.team.players", "refusal": "{mate.rack}"}}},
        {"choose": {"spot": {"from": "me.tray", "refusal": "{spot.top}"}}},
    ],
)
def test_it_may_not_quote_a_secret(action):
    assert codes_of(action) == ["hidden-information"]


def test_quoting_the_movers_own_hand_makes_no_action_secret():
    assert not with_action(refusing("{me.hand}")).program.actions[0].secret


def test_a_top_level_require_quotes_constants():
    with pytest.raises(rulekit.SettingError) as raised:
        bundled("shiesta").configured(3, {"first_seat": 4})
    assert raised.value.diagnostics[0].hint == "The first seat must be from 0 to 2."


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ("{before: wild}", "This pile needs a 1."),
        ("{about: Ours.}", "Ours."),
        ("{about: Ours., refusal: 'Not {card}.'}", "Not 3H."),
        ("{refusal: remove}", "A pile runs from 1 to 5."),
        ("{is: card.rank == 5}", "A pile runs from 1 to 5."),
    ],
)
def test_a_variant_inherits_it_until_it_changes_the_entry(change, said):
    game = load_text(f"rulekit: 1\nextends: cquence\nrules:\n  fits:\n    in_sequence: {change}")
    state = game.new(1, {"zones": {"hand.0": ["3H"]}, "rest": "draw"})
    assert state.why_not("from_hand 3H 0").text == said
