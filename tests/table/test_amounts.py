"""A large amount is sent as a range, and chosen with a slider, a field or a usual size."""

import json

import pytest
from playwright.sync_api import expect

from rulekit.table.gestures import gestures
from tests.support.amounts import moves_of
from tests.support.browser import PHONE
from tests.support.games import load_text
from tests.support.table import serving, store_table

GAME = """
rulekit: 1
players: 2
ranks: [J, Q, K]
suits: [hearts, spades]
zones: {deck: {seen_by: nobody}, pile: {seen_by: all}, hand: {per: player, seen_by: owner}}
deal: {from: deck, each_player: {hand: 2}}
vars: {paid: {start: 0}}
phases:
  play:
    actions:
      wait: {do: keep turn}
      bet: {%s, do: [set paid to amount, keep turn]}
ending: {when: turns == 1}
"""
USUAL = "choose: {amount: {from: 10..2000, usual: [10, 50, 2000, 2001]}}"


@pytest.mark.parametrize(
    ("action", "sent", "runs"),
    [
        (USUAL, ["10", "50", "2000"], [[10, 2000, 1]]),
        ("choose: {amount: {from: 1..90, usual: [7]}}", ["1", "7", "90"], [[1, 90, 1]]),
        ("choose: {amount: {from: 1..90, usual: [0]}}", ["1", "90"], [[1, 90, 1]]),
        ("choose: {amount: {from: 1..90, usual: [1 // paid]}}", ["1", "90"], [[1, 90, 1]]),
        ("choose: {amount: {from: 1..2, usual: [1, 2]}}", ["1", "2"], None),
        ("choose: {amount: 1..24}", [str(n) for n in range(1, 25)], None),
        (
            "choose: {amount: 0..333}, require: {round: amount % 5 == 0 or amount == 333}",
            ["0", "333"],
            [[0, 330, 5], [333, 333, 1]],
        ),
    ],
)
def test_what_is_sent(action, sent, runs):
    view = load_text(GAME % action).new(1).view(0)
    _, *bets = found = gestures(view, 0)
    assert [bet["arguments"][0]["text"] for bet in bets] == sent
    assert all(bet["amount"] == (runs and {"index": 0, "runs": runs}) for bet in bets)
    assert moves_of(found) == [str(move) for move in view.moves()]


def test_65000_moves_make_a_small_message(tmp_path):
    match = store_table(tmp_path, load_text(GAME % "choose: {amount: 1..65000}"))
    assert len(match.state.moves()) == 65_001
    assert len(json.dumps(match.frame(0))) < 2_000


def test_a_usual_size_the_field_and_the_slider_each_set_the_amount(tmp_path, visit):
    store_table(tmp_path, load_text(GAME % (USUAL + ", require: {lucky: amount != 13}")))
    with serving(tmp_path) as site:
        player = visit(site).sit("seat-0")
        page = player.page

        def paid():
            at = player.frame["at"]
            page.click(".amount .choice")
            page.wait_for_selector(f"#felt[data-at='{at + 1}']")
            return player.shown()["view"]["vars"]["paid"]

        page.click(".sizes >> text=50")
        expect(page.locator(".amount .choice")).to_have_text("Bet 50")
        assert paid() == 50
        for refused in ("13", "2001", "", "10.5"):
            page.fill(".amount [type=number]", refused)
            page.click(".amount .choice")
            told = page.eval_on_selector(".amount [type=number]", "f => f.validationMessage")
            assert told == "Choose 10 to 12 or 14 to 2000."
        page.fill(".amount [type=number]", "1234")
        assert paid() == 1234
        page.press(".amount [type=range]", "End")
        assert paid() == 2000
        assert [sent["move"] for sent in player.sent] == ["bet 50", "bet 1234", "bet 2000"]


def test_other_arguments_are_picked_first(tmp_path, visit):
    choose = "choose: {card: me.hand, amount: 1..99, side: suits}"
    store_table(tmp_path, load_text(GAME % choose))
    with serving(tmp_path) as site:
        player = visit(site, PHONE).sit("seat-0")
        wanted = player.gestures()[-1]
        assert wanted["move"].endswith("99 spades")
        player.make(wanted)
