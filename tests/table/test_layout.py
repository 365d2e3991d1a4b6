"""The table fits on a phone, held either way, however many sit at it."""

import pytest
from playwright.sync_api import expect

import rulekit
from tests.support.browser import PHONE, Visitor
from tests.support.table import serving, store_table

SCREENS = [(360, 640), (667, 375), (844, 390)]
NAMES = ["Bartholomew Fotheringay", "Александра Владимировна", "محمد عبد الرحمن", "W" * 24]

# Two frames let the page answer the new size.
_OFF_SCREEN = """async () => {
  for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
  const box = felt.getBoundingClientRect();
  const outside = ({ left, top, right, bottom, width }) =>
    width && Math.max(box.left - left, box.top - top, right - box.right, bottom - box.bottom) > 1;
  return [...felt.querySelectorAll(".zone, .plate, #prompt, #note, #choices > *")]
    .filter((node) => outside(node.getBoundingClientRect()))
    .map((node) => node.dataset.spot ?? node.textContent);
}"""


def off_screen(page, width, height):
    page.set_viewport_size({"width": width, "height": height})
    return page.evaluate(_OFF_SCREEN)


@pytest.fixture(scope="module")
def regular(browser, tmp_path_factory):
    with serving(tmp_path_factory.mktemp("tables"), seed=1) as site:
        visitor = Visitor(browser, site)
        yield visitor
        visitor.context.close()


# The most seats and buttons, the most piles at a seat, and the tallest middle.
@pytest.mark.parametrize("name", ["oh-hell", "spite-and-malice", "klondike"])
def test_a_full_table_with_long_names_fits_on_a_phone(regular, name):
    count = rulekit.load(name).rules.players.maximum
    seats = [{"name": NAMES[seat % len(NAMES)]} for seat in range(count)]
    opened = regular.site.http.post("/api/tables", json={"game": name, "seats": seats})
    page = regular.sit(opened.json()["token"]).page
    assert {screen: off_screen(page, *screen) for screen in SCREENS} == {s: [] for s in SCREENS}
    assert regular.problems == []


def test_each_of_thirty_cards_can_be_read_and_a_refusal_pushes_none_away(tmp_path, visit):
    game = rulekit.load("shiesta", players=5)
    faces = [face.text for face in game.program.deck.faces]
    zones = {"hand.0": faces[:30], "pile": [faces[-1]]}
    zones |= {f"up.{seat}": faces[30 + 3 * seat :][:3] for seat in range(5)}
    position = {"phase": "play", "vars": {"opened": True}, "zones": zones, "rest": "burned"}
    store_table(tmp_path, game, position=position)
    with serving(tmp_path) as site:
        player = visit(site).sit("seat-0")
        page = player.page
        for screen in SCREENS:
            assert off_screen(page, *screen) == []
            lefts = page.locator(".mine .hand .card").evaluate_all(
                "all => all.slice(0, 2).map((card) => card.getBoundingClientRect().left)"
            )
            assert lefts[1] - lefts[0] >= 14
            page.keyboard.press("Escape")
            player.click("c:20:hand.0")
            expect(page.locator("#note")).to_contain_text("7")
            assert off_screen(page, *screen) == []


def test_cards_that_shrank_for_many_buttons_grow_again(tmp_path, visit):
    zones = {"hand.0": ["9C", "9D", "9H", "9S", "KC"], "pile": ["8H"], "hand.1": ["QC"]}
    position = {"phase": "play", "zones": zones, "rest": "burned"}
    store_table(tmp_path, rulekit.load("palace", players=2), position=position)
    with serving(tmp_path) as site:
        player = visit(site, {**PHONE, "viewport": {"width": 568, "height": 290}}).sit("seat-0")
        page = player.page

        def width():
            return page.locator("[data-face=KC]").evaluate("(card) => card.offsetWidth")

        before = width()
        player.click("c:0:hand.0")
        assert width() < before
        page.locator("#choices .choice").first.click()
        page.wait_for_selector("#felt[data-at='1']")
        assert width() >= before


def test_a_tap_on_the_number_of_a_marked_pile_plays_there(tmp_path, visit):
    zones = {"hand.0": ["4H", "4S"], "build.hearts.0": ["1H", "2H", "3H"]}
    zones |= {"stock.0": ["5S"], "stock.1": ["5S"]}
    position = {"zones": zones, "rest": "draw"}
    store_table(tmp_path, rulekit.load("cquence", players=2), position=position)
    with serving(tmp_path) as site:
        player = visit(site, PHONE).sit("seat-0")
        player.click("c:0:hand.0")
        box = player.page.locator("[data-spot='z:build.hearts.0'].lit .count").bounding_box()
        player.page.touchscreen.tap(box["x"] + 4, box["y"] + 4)
        player.page.wait_for_selector("#felt[data-at='1']")
        assert player.sent[-1]["move"] == "from_hand 4H 0"
