"""Cards with words of their own, at the table and on paper."""

import re

from playwright.sync_api import expect

from rulekit.describe import card_sheets
from tests.support.browser import PHONE
from tests.support.games import bundled, load_text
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
# The faces whose words are cut off, smaller than 8 pixels, or under another card.
UNREADABLE = """() => [...document.querySelectorAll(":is(.mine .hand, .tiles) .printed")]
  .filter((words) => {
    const card = words.parentNode;
    if (card.matches(".twin, .tiles .card:has(+ .card)")) return false;
    card.scrollIntoView({ block: "center" });
    const { left, right, top, height } = card.getBoundingClientRect();
    const shows = (x) => document.elementFromPoint(x, top + height / 2) === card;
    const fits = words.scrollHeight <= words.clientHeight && words.scrollWidth <= words.clientWidth;
    const size = parseFloat(getComputedStyle(words).fontSize);
    return !(fits && size >= 8 && shows(left + 5) && shows(right - 5));
  }).map((words) => words.parentNode.dataset.face)"""


def test_the_table_draws_them_and_enlarges_one_without_picking_it(visit, tmp_path):
    position = {"zones": {"hand.0": ["penny", "smith", "trap", "saga"], "hand.1": ["penny"]}}
    store_table(tmp_path, load_text(RULES), position=position | {"rest": "pack"})
    with serving(tmp_path) as site:
        visitor = visit(site, PHONE).sit("seat-0")
        page, large = visitor.page, visitor.page.locator(".enlarged .card")
        expect(page.locator('.card[data-face="trap"]')).to_have_text("<img src=x><b>bold</b>")
        expect(page.locator('.card[data-face="penny"]')).to_have_text("pennycoin")
        assert page.evaluate(UNREADABLE) == ["saga"]
        x, y = visitor.point("c:1:hand.0")
        finger = page.context.new_cdp_session(page)

        def hold_and_drag():
            for kind, at in (("touchStart", y), ("touchMove", y - 200)):
                points = [{"x": x, "y": at}]
                finger.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
                expect(large).to_be_visible()
            finger.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

        for enlarge in (
            hold_and_drag,
            lambda: page.mouse.click(x, y, delay=700),
            lambda: page.mouse.click(x, y, button="right"),
            lambda: page.locator('.card[data-face="smith"]').press("z"),
        ):
            enlarge()
            expect(large).to_have_text("Blacksmithcost 4Draw three cards.")
            assert large.bounding_box()["width"] > 200
            page.keyboard.press("Escape")
            expect(large).to_have_count(0)
        assert not page.locator(".picked").count() and not visitor.problems
        assert not [sent for sent in visitor.sent if sent["type"] == "move"]
        visitor.click("c:1:hand.0")
        expect(page.locator("#choices")).to_have_text("Play Blacksmith")


def test_a_hand_and_a_market_of_twenty_piles_can_be_read_on_a_phone(visit, tmp_path):
    game = bundled("market-town")
    market = {f"market.{rank}": [rank] for rank in game.program.deck.ranks}
    hand = ["labourer", "labourer", "beekeeper", "gleaner", "mason", "tollkeeper", "spicer"]
    store_table(tmp_path, game, position={"zones": market | {"hand.0": hand}, "rest": "box"})
    with serving(tmp_path) as site:
        page = visit(site, PHONE).sit("seat-0").page
        assert page.locator(".tiles .printed").count() == 23
        assert page.evaluate(UNREADABLE) == []
        page.locator('.tiles [data-face="goose_girl"]').tap()
        expect(page.locator("#note")).to_contain_text("The Goose Girl costs 2, and you have 0")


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
