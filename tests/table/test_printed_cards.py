"""Cards with words of their own, at the table and on paper."""

import re

from playwright.sync_api import expect

from rulekit.describe import card_sheets
from tests.support.browser import PHONE
from tests.support.games import load_text
from tests.support.table import serving, store_table

RULES = f"""
rulekit: 1
players: 2
attributes:
  cost: 0
  kind: {{choices: [coin, craft], default: craft}}
  secret: {{default: 0, layout: aside}}
cards:
  penny: {{kind: coin, copies: 7, secret: 77}}
  smith: {{title: Blacksmith, cost: 4, copies: 2, text: Draw three cards.}}
  trap: {{title: "<img src=x>", text: "<b>bold</b>"}}
  saga: {{title: The Very Long Saga of the Northern Isles, text: {"Read on and on. " * 40}}}
zones:
  pack: {{seen_by: nobody}}
  pile: {{seen_by: all}}
  hand: {{per: player, seen_by: owner}}
deal: {{from: pack, each_player: {{hand: 4}}}}
phases: {{play: {{actions: {{play: {{choose: {{card: me.hand}}, do: move card to pile}}}}}}}}
ending: {{when: not me.hand}}
"""
OVERFLOWING = """() => [...document.querySelectorAll("article")]
  .filter((card) => card.scrollHeight > card.clientHeight + 1).map((card) => card.dataset.card)"""


def test_the_table_draws_them_and_enlarges_one(visit, tmp_path):
    position = {"zones": {"hand.0": ["penny", "smith", "trap", "saga"], "hand.1": ["penny"]}}
    store_table(tmp_path, load_text(RULES), position=position | {"rest": "pack"})
    with serving(tmp_path) as site:
        page = visit(site, PHONE).sit("seat-0").page
        expect(page.locator('.card[data-face="trap"]')).to_have_text("<img src=x><b>bold</b>")
        expect(page.locator('.card[data-face="penny"]')).to_have_text("pennycoin")
        page.locator('.card[data-face="smith"]').dispatch_event("contextmenu")
        large = page.locator(".enlarged .card")
        expect(large).to_have_text("Blacksmithcost 4Draw three cards.")
        assert large.bounding_box()["width"] > 200


def test_the_sheets_have_every_copy_at_poker_size_on_either_paper(browser):
    page = browser.new_page()
    page.set_content(card_sheets(load_text(RULES)))
    faces = [card.get_attribute("data-card") for card in page.locator("article").all()]
    assert faces == [*["penny"] * 7, "smith", "smith", "trap", "saga"]
    expect(page.locator('[data-card="trap"]')).to_have_text("<img src=x><b>bold</b>")
    assert page.evaluate(OVERFLOWING) == [] and "77" not in page.inner_text("body")
    first, fifth = (page.locator("article").nth(place).bounding_box() for place in (0, 4))
    assert [round((fifth[axis] - first[axis]) / 96, 2) for axis in "xy"] == [2.5, 3.5]
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper))) == 2
    page.close()
