"""The pages in real Chromium, played by clicking, tapping and typing."""

import itertools
import json
import re
from collections import Counter
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

import rulekit
from rulekit.bots import seat_bots
from rulekit.resources import bundled_games
from rulekit.saves import SavedGame
from tests.support.browser import DESKTOP, PHONE, Visitor
from tests.support.games import bundled
from tests.support.table import serve_command, serving, store_table

SEED = 3
KEYS = (f"table{number}" for number in itertools.count())
MARKUP = "<img src=x id=planted>"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tables")
    with serving(folder, seed=SEED) as site:
        site.folder = folder
        yield site


@pytest.fixture(scope="module")
def regulars(browser, site):
    """A visitor on each device, who goes from game to game."""
    return [Visitor(browser, site, device).unpainted() for device in (DESKTOP, PHONE)]


@pytest.fixture
def desktop(regulars):
    yield regulars[0]
    assert regulars[0].problems == []


@pytest.fixture
def phone(regulars):
    yield regulars[1]
    assert regulars[1].problems == []


def click_to_the_end(game, people):
    """The people make the advised moves of a twin game. Gives it, and what each has clicked.

    They click each action once, and their last move. The rest go over the seat's socket, and
    the pages still draw them.
    """
    twin, bots, clicked = game.new(SEED), seat_bots("advised", game, SEED), Counter()
    moves = []
    while not twin.over:
        moves.append((twin.player, bots[twin.player].choose(twin)))
        twin.apply(moves[-1][1])
    assert twin.finished
    theirs = [(at, seat, move) for at, (seat, move) in enumerate(moves) if seat in people]
    with ExitStack() as stack:
        sockets = {}
        for seat, person in people.items():
            person.page.wait_for_selector("#felt[data-at]")
            sockets[seat] = stack.enter_context(person.site.sit(person.page.url.split("/")[-1]))
        for at, seat, move in theirs:
            if clicked[seat, move.action] < 1 or at == theirs[-1][0]:
                people[seat].page.wait_for_selector(f"#felt[data-at='{at}']")
                people[seat].make(
                    next(g for g in people[seat].gestures() if g["move"] == str(move))
                )
                clicked[seat, move.action] += 1
                continue
            while sockets[seat].frame["at"] < at:
                sockets[seat].until("frame")
            sockets[seat].send("move", move=str(move))
    for person in people.values():
        expect(person.page.locator("dialog .won")).to_have_count(len(twin.winners))
        assert person.frame["view"]["scores"] == twin.scores
    return twin, set(clicked)


def pick_game(visitor, key):
    page = visitor.page
    page.goto(visitor.site.url)
    page.click(f'.tile[data-game="{key}"]')
    page.wait_for_selector(f'#setup[data-game="{key}"]')
    return page


def seated(player, game, zones=None, bots=None, **position):
    """Sits the player in seat 0 of a new table, whose other seats are people's. Gives the page."""
    player.key = next(KEYS)
    position = zones and {"phase": "play", "zones": zones, **position}
    store_table(player.site.folder, game, SEED, position, bots, player.key)
    player.sent.clear()
    return player.sit(f"{player.key}-0").page


def shiesta(player, hand=("4C", "9C", "9D"), pile=("8H",), name="shiesta", up=()):
    zones = {"hand.0": [*hand], "up.0": [*up], "pile": [*pile]}
    zones |= {"hand.1": ["QC", "QD"], "hand.2": ["KC", "KD"]}
    return seated(player, bundled(name, 3), zones, vars={"opened": True}, rest="burned")


def cquence(player):
    zones = {"hand.0": ["1H", "4S"], "build.hearts.0": ["1H", "2H", "3H"]}
    zones |= {"stock.0": ["5S"], "stock.1": ["1S"]}
    return seated(player, bundled("cquence", 2), zones, rest="draw")


def rummy(player):
    zones = {"hand.0": ["4D", "5D", "6D", "9S", "KC"], "hand.1": ["2C"], "discards": ["JH"]}
    return seated(player, bundled("rummy"), zones, phase="melding", rest="stock")


def pick(player, *faces):
    for face in faces:
        player.click(player.page.get_attribute(f".mine [data-face='{face}']", "data-spot"))


def picked(page):
    return page.locator(".card.picked").evaluate_all("all => all.map((n) => n.dataset.face)")


def marks(page):
    pairs = "all => all.map(({ dataset }) => [dataset.spot, dataset.does])"
    return dict(page.locator("[data-does]").evaluate_all(pairs))


def moves_sent(player, at=None):
    """Once the page shows step `at`."""
    player.page.wait_for_selector(f"#felt[data-at='{player.frame['at'] if at is None else at}']")
    return [sent["move"] for sent in player.sent if sent["type"] == "move"]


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
    page.fill("[name=option-stock_size]", "2")
    page.fill("[name=option-target]", "1")
    page.click("#deal")
    guest.page.goto(page.input_value("dialog input[data-seat='2']"))
    page.keyboard.press("Escape")
    game = rulekit.load("cquence-teams", options={"stock_size": 2, "target": 1})
    _, made = click_to_the_end(game, {0: host, 2: guest})
    assert {(seat, action) for seat in (0, 2) for action in ("from_stock", "discard")} <= made


@pytest.mark.parametrize("name", bundled_games())
@pytest.mark.sampled
def test_moves_can_be_clicked_in_every_game(site, regulars, name):
    player = regulars[list(bundled_games()).index(name) % 2]
    # test_pointing.py tries every move. This sees that each game is drawn and takes real clicks.
    key = next(KEYS)
    game = bundled(name)
    # Where all choose at once, a choice is no move until the others have made theirs.
    question = game.new(SEED).question
    together = question and question.manner == "together"
    bots = [None, *["random" if together else None] * (game.players - 1)]
    match = store_table(site.folder, game, SEED, bots=bots, key=key)
    player.sit(f"{key}-{match.state.player}")
    player.make(max(player.gestures(), key=lambda gesture: len(gesture["steps"])))
    player.shown()
    assert player.page.evaluate(
        "around.offsetWidth <= felt.clientWidth && document.body.scrollWidth <= innerWidth"
    )
    expect(player.page.locator("#log .action").first).to_be_attached()
    # A sentence names a suit in words, so it needs no symbol beside them.
    expect(player.page.locator("#log .chip").filter(has_not_text=re.compile(r"\S"))).to_have_count(
        0
    )
    expect(player.page.locator("body")).not_to_contain_text(re.compile(r"\[object|undefined|NaN"))


def test_legal_cards_are_raised_and_a_refusal_lasts_until_another_is_picked(desktop):
    page = shiesta(desktop)
    lit = page.locator(".card.lit").evaluate_all("all => all.map((n) => n.dataset.face)")
    assert lit == ["9C", "9D"]
    raised, low = (page.locator(f"[data-face='{face}']").bounding_box() for face in ("9D", "4C"))
    assert raised["y"] < low["y"] - 5
    pick(desktop, "4C")
    expect(page.locator("#note")).to_contain_text("must be higher than the")
    expect(page.locator("#note")).not_to_contain_text("(")
    pick(desktop, "9C")
    assert (picked(page), page.inner_text("#note")) == (["9C"], "")
    desktop.press("#hint")
    expect(page.locator("#note")).to_contain_text("Hint: Play")
    desktop.press("#show-rules")
    expect(page.locator("#rules")).to_contain_text("reverses")
    expect(page.locator("#rules .example .card").first).to_have_attribute("data-face", "8H")
    assert [request["type"] for request in desktop.sent] == ["why", "hint"]


@pytest.mark.parametrize(("faces", "move"), [(["9C"], "play 9 1"), (["9D", "9C"], "play 9 2")])
def test_the_pile_takes_the_cards_of_a_pair_that_are_picked(phone, faces, move):
    page = shiesta(phone, name="palace")
    assert marks(page) == {"z:pile": "Pick up"}
    pick(phone, *faces)
    assert marks(page) == {"z:pile": "Play"}
    expect(page.locator("#choices .choice .chip")).to_have_count(len(faces))
    phone.click("z:pile")
    assert moves_sent(phone, 1) == [move]
    phone.press("#take-back")
    expect(page.locator("#note")).to_contain_text("revealed")


def test_a_refused_card_aimed_at_the_pile_does_not_take_it(desktop):
    page = shiesta(desktop, name="palace")
    pick(desktop, "4C")
    desktop.click("z:pile")
    expect(page.locator("#note.refusal")).to_contain_text("high")
    assert moves_sent(desktop) == []


@pytest.mark.parametrize(("deal", "face"), [(cquence, "4S"), (rummy, "KC")])
def test_a_second_click_puts_back_a_card_that_only_fits_the_discard(regulars, deal, face):
    for player in regulars:
        page = deal(player)
        pick(player, face)
        assert (picked(page), list(marks(page).values())) == ([face], ["Discard"])
        pick(player, face)
        assert (picked(page), marks(page), moves_sent(player)) == ([], {}, [])


def test_a_run_is_picked_card_by_card_and_laid_on_an_empty_meld(phone):
    page = rummy(phone)
    pick(phone, "5D", "4D")
    phone.click("z:meld.0")
    expect(page.locator("#note")).to_contain_text("more cards")
    pick(phone, "9S")
    expect(page.locator("#note")).to_contain_text("three cards in a row")
    pick(phone, "6D")
    assert (picked(page), marks(page)) == (["4D", "5D", "6D"], {"z:meld.0": "Meld"})
    phone.click("z:meld.0")
    assert moves_sent(phone, 1) == ["meld_run 4D"]


def test_turn_keeps_its_place_and_giving_up_asks_first(phone):
    zones = {"stock": ["9C", "5D"], "column.0": ["KS"]}
    page = seated(phone, bundled("klondike"), zones, rest="face_down.0")
    boxes = "all => all.map((node) => JSON.stringify(node.getBoundingClientRect()))"
    before = page.locator("#standing button").evaluate_all(boxes)
    for at in 1, 2, 2:
        phone.press("#standing [value=turn]")
        moves_sent(phone, at)
    expect(page.locator("#note")).to_contain_text("while the stock has some")
    assert page.locator("#standing button").evaluate_all(boxes) == before
    assert marks(page) == {"z:stock": "Recycle"}
    phone.press("#standing [value=give_up]")
    phone.press("dialog >> text=Play on")
    assert moves_sent(phone) == ["turn", "turn"]
    phone.press("#standing [value=give_up]")
    phone.press("#sure")
    assert moves_sent(phone, 3)[-1] == "give_up"


def test_three_cards_are_passed_at_once_to_a_player_who_is_named(phone):
    page = seated(phone, bundled("hearts"))
    expect(page.locator("#prompt")).to_contain_text("Pass a card to P1")
    for place in 0, 5, 9, 12:
        phone.click(f"c:{place}:hand.0")
    expect(page.locator("#note")).to_contain_text("Only 3 cards")
    phone.click("c:5:hand.0")
    expect(page.locator("#choices .choice")).to_have_text(re.compile(r"Pass \S+ \S+ \S+ to P1"))
    chosen = picked(page)
    assert moves_sent(phone) == []
    phone.press("#choices .choice")
    moves_sent(phone, 3)
    assert phone.shown()["view"]["zones"]["passed.0"]["cards"] == chosen
    phone.press("#take-back")
    expect(page.locator("#note")).to_have_text("You took back a move.")
    expect(page.locator("[data-spot='z:passed.0'] .card")).to_have_count(2)
    expect(page.locator("#log .action")).to_have_count(2)


def test_a_refusal_is_the_rule_that_applies(phone):
    page = shiesta(phone, up=["9H"])
    note = page.locator("#note.refusal")
    pick(phone, "9H")
    expect(note).to_contain_text("once it is empty, from your face-up row")
    phone.press("#standing [value=pick_up]")
    expect(note).to_contain_text("You have another move. If there is a pile and you cannot play")
    cquence(phone)
    pick(phone, "4S")
    phone.click("z:build.hearts.0")
    expect(note).to_have_text("✕ That pile is for hearts.")
    phone.click("z:stock.1")
    expect(note).to_have_text("✕ A rival's cards are not yours to play.")


def test_the_prompt_says_that_the_pile_must_be_taken(phone):
    page = shiesta(phone, hand=["4C", "5C"])
    expect(page.locator("#prompt")).to_have_text("Your turn. Nothing fits, so take the pile.")
    phone.click("z:pile")
    assert moves_sent(phone, 1) == ["pick_up"]


def test_the_keyboard_alone_makes_a_move_and_a_reload_keeps_the_seat(desktop):
    page = shiesta(desktop)
    for key in "ArrowLeft", "ArrowLeft", "ArrowLeft", "Enter":
        page.keyboard.press(key)
    expect(page.locator("#note")).to_contain_text("higher")
    for key in "ArrowRight", "Space", "Space", "Enter", "ArrowRight", "Enter":
        page.keyboard.press(key)
    expect(page.locator("#choices .choice")).to_be_focused()
    page.keyboard.press("Enter")
    for again in False, True:
        if again:
            page.reload()
        expect(page.locator("[data-spot='z:pile'] .card")).to_have_count(3)
        expect(page.locator("#prompt")).to_have_text("P1's turn. ")
        expect(page.locator("#log .action")).to_have_count(1)


def test_the_arrows_scroll_the_rules_while_they_have_the_focus(desktop):
    page = shiesta(desktop)
    page.keyboard.press("r")
    expect(page.locator("#rules")).to_contain_text("reverses")
    page.press("#rules", "ArrowDown")
    expect(page.locator("#rules")).to_be_focused()
    expect(page.locator("#rules")).not_to_have_js_property("scrollTop", 0)


def test_a_card_is_dragged_and_flies_and_a_wrong_pile_refuses_it(desktop):
    page = cquence(desktop)

    def drag(target):
        page.mouse.move(*desktop.point("c:0:hand.0"))
        page.mouse.down()
        page.mouse.move(*desktop.point(target), steps=3)
        page.mouse.up()

    drag("z:build.hearts.0")
    expect(page.locator("#note")).to_contain_text("needs a 4")
    page.emulate_media(reduced_motion="no-preference")
    page.evaluate(
        "new MutationObserver(() => (window.flew ||= !!document.querySelector('.ghost')))"
        ".observe(document.body, { childList: true })"
    )
    drag("z:build.hearts.1")
    assert moves_sent(desktop, 1) == ["from_hand 1H 1"]
    page.emulate_media(reduced_motion="reduce")
    assert page.evaluate("window.flew")


def test_a_finger_drags_a_card_while_another_is_picked(phone):
    page = cquence(phone)
    pick(phone, "4S")
    touch = page.context.new_cdp_session(page)
    start, end = phone.point("c:0:hand.0"), phone.point("z:build.hearts.1")
    path = [("Start", start), ("Move", (start[0], start[1] - 40)), ("Move", end), ("End", None)]
    for kind, at in path:
        points = [{"x": at[0], "y": at[1]}] if at else []
        touch.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
    assert moves_sent(phone, 1) == ["from_hand 1H 1"]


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
            guest.until("table")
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
