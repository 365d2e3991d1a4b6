"""Vars on cards, in the browser."""

from playwright.sync_api import expect

from tests.support.browser import PHONE
from tests.support.games import load_text
from tests.support.table import serving, store_table

RULES = """
rulekit: 1
players: 2
cards: {wolf: {copies: 4}}
zones:
  stock: {seen_by: nobody}
  field: {per: player, seen_by: all, layout: row}
  down: {per: player, seen_by: nobody, layout: row}
deal: {from: stock}
vars:
  wounds: {per: card, start: 0}
  tally: {per: card, start: 0, layout: aside}
phases: {play: {actions: {hit: {choose: {card: me.field}, do: [add 1 to card.wounds, keep turn]}}}}
ending: {max_moves: 9}
"""


def test_counters_are_drawn_and_a_click_hits_its_own_twin(visit, tmp_path):
    hurt = {"wolf": {"wounds": 1, "tally": 7}}
    position = {"zones": {"field.0": ["wolf", hurt], "down.1": [hurt]}}
    store_table(tmp_path, load_text(RULES), position=position)
    with serving(tmp_path) as site:
        visitor = visit(site, PHONE).sit("seat-0")
        page = visitor.page
        first, second, back = (
            page.locator(f'[data-spot="c:{spot}"]')
            for spot in ("0:field.0", "1:field.0", "0:down.1")
        )
        expect(back).to_have_attribute("aria-label", "face-down card, wounds 1")
        visitor.gestures()
        visitor.click("c:1:field.0")
        page.locator("#moves button.choice").click()
        expect(second.locator(".counter")).to_have_text(["wounds2"])
        expect(first.locator(".counter")).to_have_count(0)
        second.dispatch_event("contextmenu")
        expect(page.locator(".enlarged .counter")).to_have_text(["wounds2"])
