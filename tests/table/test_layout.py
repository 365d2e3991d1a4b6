"""The table fits on a phone, held either way, however many sit at it."""

import pytest
from playwright.sync_api import expect

import rulekit
from tests.support.browser import Visitor
from tests.support.table import serving, store_table

SCREENS = [(360, 640), (667, 375), (844, 390)]
NAMES = ["Bartholomew Fotheringay", "Александра Владимировна", "محمد عبد الرحمن", "W" * 24]

# Two frames let the page answer the new size.
_OFF_SCREEN = """async () => {
  for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
  const edge = felt.getBoundingClientRect();
  const outside = ({ left, top, right, bottom, width }) =>
    width && Math.max(edge.left - left, edge.top - top, right - edge.right, bottom - edge.bottom) > 1;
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
            page.evaluate("note.replaceChildren()")
            player.click("c:20:hand.0")
            expect(page.locator("#note")).to_contain_text("7")
            assert off_screen(page, *screen) == []
