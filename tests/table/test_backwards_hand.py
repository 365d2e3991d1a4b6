"""A hand that is hidden from its owner, in the browser."""

from playwright.sync_api import expect

from tests.support.games import bundled
from tests.support.table import serving, store_table

COUNT_BUBBLES = """() => {
  window.bubbles = 0;
  const count = () => (window.bubbles += document.querySelectorAll(".bubble").length);
  new MutationObserver(count).observe(document.body, { childList: true, subtree: true });
}"""


def test_my_backs_show_their_hints_and_can_be_played(tmp_path, visit):
    zones = {"hand.0": [{"1R": {"number": 1, "not_colour.blue": True}}, "3B"], "hand.1": ["4G"]}
    store_table(tmp_path, bundled("hanabi", 2), 1, {"zones": zones, "rest": "stock"})
    with serving(tmp_path) as site:
        me = visit(site).sit("seat-0")
        mine = me.page.locator("[data-spot='c:0:hand.0']")
        expect(mine).to_contain_class("back")
        expect(mine.locator(".counter:visible")).to_have_count(2)
        expect(me.page.locator("[data-spot='c:0:hand.1']")).to_have_attribute("data-face", "4G")
        me.make(next(each for each in me.gestures() if each["move"] == "play 0"))
        assert me.shown()["view"]["zones"]["firework.red"]["cards"] == ["1R"]


def test_a_partners_words_do_not_cover_their_hand(tmp_path, visit):
    zones = {"hand.0": ["1R", "3B"], "hand.1": ["4G", "2Y", "2B", "3W", "5R"]}
    position = {"zones": zones, "rest": "stock", "player": 1}
    store_table(tmp_path, bundled("hanabi", 2), 1, position)
    with serving(tmp_path) as site:
        me, partner = visit(site).sit("seat-0"), visit(site).sit("seat-1")
        me.page.evaluate(COUNT_BUBBLES)
        partner.make(next(g for g in partner.gestures() if g["move"] == "hint_number 0 1"))
        expect(me.page.locator("#bar.yours")).to_be_visible()
        assert me.page.evaluate("bubbles") == 0
