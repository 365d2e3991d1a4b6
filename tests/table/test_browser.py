"""The pages in real Chromium, played by clicking, tapping and typing."""

import json
import random
import re
from collections import Counter

import pytest
from playwright.sync_api import expect

import rulekit
from rulekit.bots import seat_bots
from rulekit.resources import bundled_games
from rulekit.saves import SavedGame
from tests.support.browser import DESKTOP, PHONE, Visitor
from tests.support.table import serve_command, serving, store_table

SEED = 3
MARKUP = "<img src=x id=planted>"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("tables"), seed=SEED) as site:
        yield site


@pytest.fixture(scope="module")
def regulars(browser, site):
    """A visitor on each device, who goes from game to game."""
    return [Visitor(browser, site, device) for device in (DESKTOP, PHONE)]


def click_to_the_end(game, people):
    """The people click the advised moves of a twin game. Gives it, and what each has made."""
    twin, bots, made = game.new(SEED), seat_bots("advised", game, SEED), set()
    while not twin.over:
        move = bots[twin.player].choose(twin)
        if person := people.get(twin.player):
            person.make(next(g for g in person.gestures() if g["move"] == str(move)))
            made.add((twin.player, move.action))
        twin.apply(move)
    assert twin.finished
    for person in people.values():
        expect(person.page.locator("dialog .won")).to_have_count(len(twin.winners))
        assert person.frame["view"]["scores"] == twin.scores
    return twin, made


def pick_game(visitor, key):
    page = visitor.page
    page.goto(visitor.site.url)
    page.click(f'.tile[data-game="{key}"]')
    page.wait_for_selector(f'#setup[data-game="{key}"]')
    return page


def shiesta(folder, hand, pile):
    zones = {"hand.0": hand, "pile": pile, "hand.1": ["QC", "QD"], "hand.2": ["KC", "KD"]}
    position = {"phase": "play", "vars": {"opened": True}, "zones": zones, "rest": "burned"}
    store_table(folder, rulekit.load("shiesta", players=3), position=position)
    return serving(folder)


def test_shiesta_is_set_up_played_to_the_end_downloaded_and_replayed(site, visit):
    player = visit(site)
    page = pick_game(player, "shiesta")
    page.select_option("[name=players]", "3")
    page.check("[name=option-equal_ranks]")
    page.check("[name=with-glass-eights]")
    page.fill("[name=name-0]", "South")
    page.click("#deal")
    game = rulekit.load("shiesta", 3, {"equal_ranks": True}, ["glass-eights"])
    twin, made = click_to_the_end(game, {0: player})
    assert {(0, "ready"), (0, "play")} <= made
    with page.expect_download() as download:
        page.click("dialog a[download]")
    saved = SavedGame.read(download.value.path())
    assert saved.state().position() == twin.position()

    page.click("#choices >> text=Replay")
    expect(page.locator("#prompt")).to_have_text(f"Replay: move 0 of {len(saved.moves)}")
    expect(page.locator(".card.back")).to_have_count(0)
    page.click("[aria-label='Next move']")
    expect(page.locator("#prompt")).to_contain_text("move 1 of")
    page.click("text=Done")
    page.click("#choices >> text=Play again")
    page.wait_for_selector("#felt[data-at='0'] #bar.yours")


def test_two_people_play_a_round_of_team_cquence(site, visit):
    host, guest = visit(site), visit(site, PHONE)
    page = pick_game(host, "cquence-teams")
    page.select_option("[name=seat-2]", "")
    page.fill("[name=option-stock_size]", "5")
    page.fill("[name=option-target]", "1")
    page.click("#deal")
    guest.page.goto(page.input_value("dialog input[data-seat='2']"))
    page.keyboard.press("Escape")
    game = rulekit.load("cquence-teams", options={"stock_size": 5, "target": 1})
    _, made = click_to_the_end(game, {0: host, 2: guest})
    assert {(seat, action) for seat in (0, 2) for action in ("from_stock", "discard")} <= made


@pytest.mark.parametrize("name", bundled_games())
def test_moves_can_be_clicked_in_every_game(site, regulars, name):
    player = regulars[list(bundled_games()).index(name) % 2]
    token = site.open(name, [None] + ["advised"] * (rulekit.load(name).players - 1))
    player.sit(token)
    made, chance = Counter(), random.Random(1)
    while made.total() < 5 and (gestures := player.gestures()):
        gesture = min(gestures, key=lambda gesture: (made[gesture["action"]], chance.random()))
        player.make(gesture)
        made[gesture["action"]] += 1
    assert made
    player.gestures()
    assert player.page.evaluate(
        "around.offsetWidth <= felt.clientWidth && document.body.scrollWidth <= innerWidth"
    )
    expect(player.page.locator("#log .action").first).to_be_attached()
    # A sentence names a suit in words, so it needs no symbol beside them.
    expect(player.page.locator("#log .chip").filter(has_not_text=re.compile(r"\S"))).to_have_count(
        0
    )
    expect(player.page.locator("body")).not_to_contain_text(re.compile(r"\[object|undefined|NaN"))


def test_legal_cards_are_raised_and_a_refused_one_shows_its_rule(tmp_path, visit):
    with shiesta(tmp_path, ["4C", "9C", "9D"], ["8H"]) as site:
        player = visit(site).sit("seat-0")
        page = player.page
        assert page.locator(".card.lit").evaluate_all("all => all.map((n) => n.dataset.face)") == [
            "9C",
            "9D",
        ]
        assert (
            page.locator("[data-face='9D']").bounding_box()["y"]
            < page.locator("[data-face='4C']").bounding_box()["y"] - 5
        )
        player.click("c:0:hand.0")
        expect(page.locator("#note")).to_contain_text("must be higher than the")
        page.click("#hint")
        expect(page.locator("#note")).to_contain_text("Hint: Play")
        page.click("#show-rules")
        expect(page.locator("#rules")).to_contain_text("reverses")
        expect(page.locator("#rules .example .card").first).to_have_attribute("data-face", "8H")
        assert [request["type"] for request in player.sent] == ["why", "hint"]


def test_the_keyboard_alone_makes_a_move_and_a_reload_keeps_the_seat(tmp_path, visit):
    with shiesta(tmp_path, ["4C", "9C", "9D"], ["8H"]) as site:
        page = visit(site).sit("seat-0").page
        for key in "ArrowRight", "Enter":
            page.keyboard.press(key)
        expect(page.locator("#note")).to_contain_text("higher")
        for key in "ArrowRight", "Enter", "ArrowRight", "Enter":
            page.keyboard.press(key)
        for _ in range(2):
            expect(page.locator("[data-spot='z:pile'] .card")).to_have_count(3)
            expect(page.locator("#prompt")).to_have_text("P1's turn. ")
            expect(page.locator("#log .action")).to_have_count(1)
            page.reload()


def test_the_arrows_scroll_the_rules_while_they_have_the_focus(tmp_path, visit):
    with shiesta(tmp_path, ["4C", "9C", "9D"], ["8H"]) as site:
        page = visit(site).sit("seat-0").page
        page.keyboard.press("r")
        expect(page.locator("#rules")).to_contain_text("reverses")
        page.press("#rules", "ArrowDown")
        expect(page.locator("#rules")).to_be_focused()
        expect(page.locator("#rules")).not_to_have_js_property("scrollTop", 0)


def test_a_card_is_dragged_and_flies_and_a_wrong_pile_refuses_it(tmp_path, visit):
    zones = {
        "hand.0": ["1H", "4S"],
        "build.hearts.0": ["1H", "2H", "3H"],
        "stock.0": ["5S"],
        "stock.1": ["5S"],
    }
    store_table(
        tmp_path, rulekit.load("cquence", players=2), position={"zones": zones, "rest": "draw"}
    )
    with serving(tmp_path) as site:
        player = visit(site, motion="no-preference").sit("seat-0")
        page = player.page
        page.evaluate("Promise.all(document.getAnimations().map((a) => a.finished))")

        def drag(target):
            page.mouse.move(*player.point("c:0:hand.0"))
            page.mouse.down()
            page.mouse.move(*player.point(target), steps=3)
            page.mouse.up()

        drag("z:build.hearts.0")
        expect(page.locator("#note")).to_contain_text("1 to 5")
        page.evaluate(
            "new MutationObserver(() => (window.flew ||= !!document.querySelector('.ghost')))"
            ".observe(document.body, { childList: true })"
        )
        page.evaluate("Promise.allSettled(document.getAnimations().map((a) => a.finished))")
        drag("z:build.hearts.1")
        page.wait_for_selector("#felt[data-at='1']")
        assert player.sent[-1]["move"] == "from_hand 1H 1"
        assert page.evaluate("window.flew")


def test_the_page_outlasts_a_killed_server_and_follows_the_rule_file(tmp_path, visit):
    path = tmp_path / "mine.yaml"
    path.write_text("rulekit: 1\nextends: shiesta\n")
    with serve_command(tmp_path / "tables", path, "--players", 3) as site:
        player = visit(site)
        page = player.page
        page.goto(site.url)
        page.click("#deal")
        player.make(player.gestures()[0])
    expect(page.locator("#notices")).to_contain_text("connection is lost")
    with serve_command(tmp_path / "tables", path, "--port", site.url.rpartition(":")[2]):
        expect(page.locator(".notice")).to_have_count(0)
        assert player.shown()["at"] == 1
        path.write_text("rulekit: 1\nextends: shiesta\ndefine:\n  hand_size: pille\n")
        expect(page.locator("#notices pre")).to_contain_text("mine.yaml:4:14")
        path.write_text("rulekit: 1\nextends: shiesta\ndefine:\n  hand_size: 2\n")
        page.click("text=New game under the new rules")
        expect(page.locator(".mine .hand .card")).to_have_count(2)
        expect(page.locator(".notice")).to_have_count(0)


def test_a_new_deal_takes_nothing_from_the_other_players_unannounced(tmp_path, visit):
    path = tmp_path / "mine.yaml"
    path.write_text("rulekit: 1\nextends: kuhn-poker\n")
    with serving(tmp_path / "tables", str(path), seed=SEED) as site:
        seats = [{"name": "שרה"}, {"name": "محمد"}]
        opened = site.http.post("/api/tables", json={"game": "mine.yaml", "seats": seats})
        token = opened.json()["token"]
        page = visit(site).sit(token).page
        with site.sit(token) as host, site.sit(host.table["invitations"][0]["token"]) as guest:
            for player, move in (host, "bet"), (guest, "fold"):
                player.moves()
                player.move(move)
            expect(page.locator("dialog h2")).to_have_text("You win!")
            expect(page.locator("#log b", has_text="محمد").last).to_have_css(
                "unicode-bidi", "isolate"
            )
            guest.send("again")
        page.click("#notices >> text=Games and standings")
        expect(page.locator("dialog .games b")).to_have_text("Game 1: You win!")
        with page.expect_download() as download:
            page.click("dialog a[download]")
        assert list(SavedGame.read(download.value.path()).moves) == ["bet", "fold"]
        page.keyboard.press("Escape")

        path.write_text("rulekit: 1\nextends: kuhn-poker\nname: Changed\n")
        page.click("text=New game under the new rules")
        expect(page.locator("dialog")).to_contain_text("ends for everyone")
        page.click("text=Deal again")
        expect(page.locator("#title")).to_have_text("Changed")
        expect(page.locator(".notice")).to_have_count(0)


def test_unusual_ranks_and_suits_can_be_told_apart(site, regulars):
    ranks = ["prince", "princess", "Pri", "draw_two", "draw_ten", "K", "king", "100", "1000", "ace"]
    suits = ["fire", "red", "green_tea", "water"]
    faces = [{"text": f"{r} {s}", "rank": r, "suit": s} for r in ranks for s in suits]
    page = regulars[0].page
    page.goto(site.url)
    drawn = page.evaluate(
        """async (about) => {
          const deck = new (await import("/static/cards/deck.js")).Deck(about);
          return about.faces.map(({ text }) => deck.card(text)).map((card) => {
            const index = card.querySelector(".plain text");
            return [index.textContent, index.getAttribute("fill"), card.textContent];
          });
        }""",
        {"suits": suits, "faces": faces},
    )
    indexes, colours, words = zip(*drawn, strict=True)
    assert indexes[:: len(suits)] == (
        *("Pre", "Prs", "Pri", "DT", "Dra"),
        *("K", "Kin", "100", "1000", "A"),
    )
    assert len(set(colours)) == len(suits)
    assert "green tea" in words[2]


def test_text_from_rule_files_and_names_stays_text(tmp_path, visit):
    path = tmp_path / "marked.yaml"
    marked = {"about": MARKUP}
    play = {
        "choose": {"card": "me.hand"},
        "say": MARKUP + " {me} {card}",
        "do": "move card to pile",
    }
    rules = {
        **marked,
        "rulekit": 1,
        "name": MARKUP,
        "players": 2,
        "options": {"odd": {**marked, "default": False}},
        "ranks": ["<b>", "<i>", "&amp;"],
        "suits": ["stars", "fire"],
        "zones": {
            "pile": {**marked, "seen_by": "all"},
            "hand": {"per": "player", "seen_by": "owner"},
        },
        "deal": {"from": "pile", "each_player": {"hand": 1}},
        "phases": {"play": {**marked, "actions": {"play": {**marked, **play}}}},
        "ending": {"when": "not any(p.hand for p in players)", "score": "player.seat"},
    }
    path.write_text(json.dumps(rules))
    with serving(tmp_path / "tables", str(path)) as site:
        player = visit(site)
        page = pick_game(player, "marked.yaml")
        planted = page.locator("#planted")
        expect(page.locator("#setup h2")).to_have_text(MARKUP)
        expect(planted).to_have_count(0)
        for seat in 0, 1:
            page.fill(f"[name=name-{seat}]", MARKUP)
        page.select_option("[name=seat-1]", "advised")
        page.click("#deal")
        player.make(player.gestures()[0])
        page.dispatch_event("#show-rules", "click")
        for place in "dialog h2", "#title", "#log", "#rules", ".mine .plate":
            expect(page.locator(place)).to_contain_text(MARKUP)
        path.write_text(f"name: '{MARKUP}' !")
        expect(page.locator("#notices pre").first).to_contain_text(MARKUP)
        expect(planted).to_have_count(0)
        page.goto(site.url)
        expect(page.locator("#yours")).to_contain_text(MARKUP)
        expect(planted).to_have_count(0)
