"""Results that stay until they are read, and a table that shows what the rules count."""

import itertools

import pytest
from playwright.sync_api import expect

import rulekit
from tests.support.browser import PHONE, Visitor
from tests.support.games import bundled, load_text
from tests.support.table import serving, store_table

SCREEN = {**PHONE, "viewport": {"width": 390, "height": 844}}

_OUT_OF_SIGHT = """(box) => [...box.querySelectorAll("p > span")].filter((line) => {
  const [inner, outer] = [line.getBoundingClientRect(), box.getBoundingClientRect()];
  return inner.top < outer.top - 1 || inner.bottom > Math.min(outer.bottom, innerHeight) + 1;
}).map((line) => line.textContent)"""


class Club:
    """One server, at which each test opens a table, and two people with a phone each."""

    def __init__(self, browser, site, folder):
        self.people = [Visitor(browser, site, SCREEN) for _ in range(2)]
        for person in self.people:
            person.context.add_init_script("sessionStorage.reads = true")
        self._folder, self._numbers = folder, itertools.count()

    def open(self, game, position, people=1, moves=(), seed=1):
        """The first seats are people's, and the others advised bots'. Gives the people."""
        key, bots = f"table{next(self._numbers)}", [None] * people
        bots += ["advised"] * (game.players - people)
        match = store_table(self._folder, game, seed, position, bots, key)
        for move in moves:
            match.play(match.state.player, move)
        seated = [self.people[seat].sit(f"{key}-{seat}") for seat in range(people)]
        return seated if people > 1 else seated[0]


@pytest.fixture(scope="module")
def shared(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("club")
    with serving(folder) as site:
        club = Club(browser, site, folder)
        yield club
        for person in club.people:
            person.context.close()


@pytest.fixture
def club(shared):
    yield shared
    assert [problem for person in shared.people for problem in person.problems] == []


def play(person, move):
    person.make(next(gesture for gesture in person.gestures() if gesture["move"] == move))


def words(locator):
    """Its text, with each card or suit as its spoken name."""
    return locator.evaluate(
        """(node) => {
          const copy = node.cloneNode(true);
          for (const sign of copy.querySelectorAll("[role=img]")) sign.replaceWith(sign.ariaLabel);
          for (const block of copy.querySelectorAll("p, th, td, .tag")) block.after(" ");
          return copy.textContent.split(/\\s+/).join(" ").trim();
        }"""
    )


def rummy_about_to_end(players=2):
    zones = {"hand.0": ["3C"], "hand.1": ["JC", "QS"], "discards": ["9D"]}
    zones |= {"hand.2": ["2D"]} if players == 3 else {}
    known = {"melded.0": True, "points.0": 5, "dealer": 3 - players}
    return bundled("rummy", players), {"phase": "melding", "zones": zones, "vars": known}


def test_a_result_stays_through_a_reload_and_the_bots_wait_behind_it(club):
    person = club.open(*rummy_about_to_end())
    page = person.page
    play(person, "discard 3C")
    for _ in ("at once", "after a reload"):
        result = page.locator(".deal-result")
        assert "go out. P1 is left with jack of clubs queen of spades, worth 20." in words(result)
        assert words(result.locator("[data-seat='0']")).endswith("+20 25")
        # The table behind it is that of the deal that ended.
        expect(page.locator(".rival .hand [data-face=QS]")).to_have_count(1)
        page.reload()
    # Only the bot could have moved, and it has had the time of two reloads.
    expect(page.locator(".deal-result")).to_be_visible()
    assert (person.shown()["at"], person.frame["view"]["player"]) == (1, 1)
    page.get_by_role("button", name="Next deal").click()
    assert person.gestures()
    expect(page.locator(".mine .hand .card")).to_have_count(10)
    page.reload()
    page.click("#menu")
    page.wait_for_selector("#bar.yours")
    expect(page.locator(".deal-result")).to_have_count(0)


def test_the_table_waits_for_each_person_until_one_plays_on(club):
    first, second = club.open(*rummy_about_to_end(3), people=2)
    play(first, "discard 3C")
    expect(second.page.locator(".deal-result")).to_contain_text("P0 discards")
    first.page.get_by_role("button", name="Next deal").click()
    expect(first.page.locator("#notices")).to_contain_text("P1 is still reading")
    assert first.shown()["at"] == 1
    first.page.get_by_role("button", name="Play on").click()
    assert first.gestures()
    expect(second.page.locator(".deal-result")).to_contain_text("P0 discards")
    first.page.click("#menu")
    first.page.get_by_role("button", name="Score sheet").click()
    assert words(first.page.locator(".score-sheet")) == "Deal P0 P1 P2 1 27+22 0 0"


def test_cribbage_counts_each_hand_and_the_crib_aloud(club):
    zones = {"hand.0": ["JH"], "laid.0": ["5C", "5D", "5S"], "starter": ["5H"]}
    zones |= {"laid.1": ["2C", "3D", "4S", "4C"], "crib": ["KS", "9D", "8C", "AS"]}
    known = {"count": 5, "played.0": "5"}
    person = club.open(bundled("cribbage"), {"phase": "pegging", "zones": zones, "vars": known})
    play(person, "play JH")
    told = words(person.page.locator(".deal-result .story"))
    for part in (
        "for 15. 15 for 2. You peg 2. One for the last card.",
        "Fifteen 2, 4, 6, 8, 10, 12, 14 and 16. 6 pairs make 28. One for his nob makes 29.",
        "4 of spades 4 of clubs with 5 of hearts. Fifteen 2. A pair makes 4. 2 runs of 4 make 12.",
        "the crib, king of spades 9 of diamonds 8 of clubs ace of spades, with 5 of hearts.",
    ):
        assert part in told


def test_all_since_the_last_turn_is_in_sight_and_received_cards_are_marked(club):
    zones = {"hand.0": ["9C", "KC"], "hand.1": ["JD", "4C"], "hand.2": ["QD", "4D"]}
    zones |= {"hand.3": ["3S", "4H"], "up.0": ["AS"], "pile": ["5D"]}
    position = {"phase": "play", "vars": {"opened": True}, "zones": zones, "rest": "burned"}
    zones |= {"up.1": ["AC"], "up.2": ["AD"], "up.3": ["AH"]}
    moves = ["play 9 1", "play J 1", "play Q 1", "play 3 1", "play 4 1", "pick_up", "play 4 1"]
    page = club.open(bundled("shiesta"), position, moves=moves).page
    recap = page.locator("#recap")
    assert words(recap).startswith("You play 9 of clubs. P1 plays jack of diamonds.")
    assert "You take 5 of diamonds 9 of clubs jack of diamonds queen of diamonds" in words(recap)
    assert not any("You take" in line for line in recap.evaluate(_OUT_OF_SIGHT))
    recap.evaluate("(box) => box.scrollTo(0, 0)")
    assert not any("You play" in line for line in recap.evaluate(_OUT_OF_SIGHT))
    marked = page.locator(".received").evaluate_all("all => all.map((card) => card.dataset.face)")
    assert sorted(marked) == ["5D", "9C", "JD", "QD"]
    expect(page.locator(".mine .score small")).to_have_text("cards left")


def test_president_reports_going_out_and_the_traded_card(club):
    zones = {"hand.0": ["9C"], "hand.1": ["4C", "5C"]}
    position = {"phase": "play", "zones": zones, "vars": {"place.2": 1}, "rest": "played"}
    person = club.open(bundled("president", 3), position)
    play(person, "play 9 1")
    expect(person.page.locator(".deal-result")).to_contain_text("go out in place 2")
    person.page.get_by_role("button", name="Next deal").click()
    expect(person.page.locator("#recap")).to_contain_text("P1 gives a card to P2")


def test_the_last_one_is_named_as_the_loser(club):
    zones = {"hand.0": ["9C"], "hand.1": ["4C"]}
    position = {"phase": "play", "vars": {"opened": True}, "zones": zones, "rest": "burned"}
    person = club.open(bundled("last-one-loses", 3), position)
    expect(person.page.locator(".seat[data-seat='2'] .label")).to_have_text("out")
    play(person, "play 9 1")
    expect(person.page.locator("dialog h2")).to_have_text("P1 loses.")
    expect(person.page.locator("dialog .story")).to_contain_text("out of cards")


def test_a_wild_says_what_it_stands_for_and_piles_count_from_one(club):
    zones = {"hand.0": ["WS", "4H"], "build.hearts.0": ["1H", "2H"]}
    zones |= {"stock.0": ["5H"], "stock.1": ["5S"]}
    moves = ["wild_from_hand WS hearts 0"]
    page = club.open(bundled("suitless-wilds", 2), {"zones": zones}, moves=moves).page
    pile = page.get_by_role("group", name="Hearts build 1")
    assert [words(label) for label in pile.locator(".labels > span").all()] == ["as 3", "hearts"]
    expect(page.locator(".labels > span")).to_have_count(2)
    expect(page.locator("#recap")).to_contain_text("to hearts build pile 1")


def test_klondike_turning_three_shows_three(club):
    game = rulekit.load("klondike", options={"turn_count": 3})
    page = club.open(game, None, moves=["turn", "turn"]).page
    lefts = page.locator("[data-spot$=':waste'].card").evaluate_all(
        "all => all.map((card) => card.style.getPropertyValue('--x'))"
    )
    assert len(set(lefts)) == 3


def test_on_a_phone_held_sideways_the_recap_leaves_the_middle_its_room(club):
    page = club.open(bundled("cribbage"), None).page
    page.set_viewport_size({"width": 844, "height": 390})
    boxes = page.evaluate(
        """async () => {
          for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
          return [".rival", ".facts", ".centre .groups", "#near", "#recap"].map(
            (part) => document.querySelector(part).getBoundingClientRect().toJSON());
        }"""
    )
    page.set_viewport_size(SCREEN["viewport"])
    rival, facts, piles, near, recap = boxes
    assert rival["bottom"] <= facts["top"] and piles["bottom"] <= near["top"]
    assert recap["height"] > 30


def test_a_file_with_no_hints_gets_a_result(club):
    game = load_text("""
        rulekit: 1
        extends: standard-pack
        players: 2
        zones: {stock: {seen_by: nobody}, hand: {per: player, seen_by: owner}}
        deal: {from: stock, each_player: {hand: 3}}
        vars: {points: {per: player, start: 0}}
        phases:
          play:
            actions:
              dump:
                do: [move me.hand to stock, add size(next.hand) to next.points, redeal, keep turn]
        ending: {when: turns > 9, score: player.points}
    """)
    person = club.open(game, None, moves=["dump"])
    rows = words(person.page.locator(".deal-result .scores"))
    assert rows == "This deal Total P0no cards in hand 0 0 P1hand 3 +3 3"


def test_buttons_refusals_and_commentary_name_arguments_and_count_piles_from_one(club):
    game = load_text("""
        rulekit: 1
        extends: standard-pack
        players: 1
        zones: {stock: {seen_by: nobody}, lane: {per: 2, seen_by: all}}
        deal: {from: stock}
        phases:
          play:
            actions:
              bless: {choose: {spot: 0..1, loudly: [true, false]}, do: "shuffle lane[spot]"}
              rest: {when: turns == 0, refusal: "{me} has rested."}
        ending: {when: turns > 9}
    """)
    page = club.open(game, None, moves=["rest"]).page
    page.get_by_role("button", name="Rest").click(force=True)
    expect(page.locator("#note")).to_contain_text("Seat 1 has rested.")
    page.get_by_role("button", name="Bless lane 1 (loudly: no)").click()
    expect(page.locator("#recap")).to_contain_text("bless lane pile 1 (loudly: no).")
