"""One line changes what a card counts as, the piles or a run, and the house rules follow it."""

import pytest

import rulekit
from tests.support.positions import after, cquence, legal, shiesta, zone

NO_WILD_ONE = """
rules:
  fits(card, spot):
    no_wild_one: {when: "card.rank == W and not build[card.suit][spot]", is: false}
"""


@pytest.fixture
def variant(tmp_path):
    def write(base, text):
        path = tmp_path / "house.yaml"
        path.write_text(f"rulekit: 1\nextends: {base}\n{text}\n", encoding="utf-8")
        return path

    return write


def test_a_jack_that_counts_as_a_7_is_one_for_every_house_rule(variant):
    jacks = variant("shiesta", "define:\n  counted_rank(card): 7 if card.rank == J else card.rank")
    stack = jacks, "glass-eights", "no-ten-on-seven", "cut-in"
    assert legal(shiesta(*stack, pile="JH 8H", hand_0="4C 10C KC")) == {"play 4 1"}
    assert after(shiesta(*stack, pile="9H", hand_0="JC 4C"), "play J 1").player == 2
    assert zone(after(shiesta(*stack, pile="JH JS 7H", hand_0="7C 4C"), "play 7 1"), "pile") == []


def test_a_third_pile_is_open_to_forced_1s_and_suitless_wilds(variant):
    stack = variant("cquence", "define: {building_piles_per_suit: 3}"), "forced-ones"
    state = cquence(
        *stack, "suitless-wilds", hand_0="1H WS", build_hearts_0="1H", build_hearts_1="1H"
    )
    assert state.why_not("discard 1H").name == "ones_first"
    assert {"from_hand 1H 2", "wild_from_hand WS hearts 2"} <= legal(state)


def test_a_shorter_run_is_complete_sooner(variant):
    short = variant("cquence", "define: {cards_in_a_full_run: 3}")
    state = after(cquence(short, hand_0="3H 5S", build_hearts_0="1H 2H"), "from_hand 3H 0")
    assert zone(state, "build.hearts.0") == []


@pytest.mark.parametrize(
    ("source", "move"),
    [
        ("hand_0", "wild_from_hand WH spades"),
        ("stock_0", "wild_from_stock 0 spades"),
        ("discard_0_hearts", "wild_from_discard 0 hearts spades"),
    ],
)
def test_a_suitless_wild_must_fit_the_pile_that_it_goes_on(variant, source, move):
    stack = variant("cquence", NO_WILD_ONE), "suitless-wilds"
    state = cquence(*stack, build_hearts_0="1H", build_spades_1="1S", **{source: "WH"})
    assert state.why_not(f"{move} 0").name == "no_wild_one"
    assert f"{move} 1" in legal(state)


@pytest.mark.parametrize(
    ("base", "text"),
    [
        ("shiesta", "vars: {top_rank: {type: rank}, counts_as: {type: rank}}"),
        ("shiesta", "vars: {counted_rank: {type: rank}}"),
        ("cquence", "options: {run_length: {default: true}, piles: {default: true}}"),
        ("suitless-wilds", "suits: [red, black]\ndefine: {wanted(suit): true}"),
        ("suitless-wilds", "deck: {wilds: {suits: [hearts]}}"),
    ],
)
def test_a_variant_with_names_or_suits_of_its_own_still_loads(variant, base, text):
    assert rulekit.load(variant(base, text)).new(0).moves()
