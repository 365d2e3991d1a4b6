"""An evening in real Chromium: friends come and go, games add up, and messages are true."""

import io
import json
import re

import pytest
import segno
from playwright.sync_api import expect

from rulekit.saves import SavedGame
from tests.support.browser import PHONE
from tests.support.evening import SHOUT, open_table, play, serving_shout, tokens_of


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with serving_shout(tmp_path_factory.mktemp("evening"), grace=0) as site:
        yield site


def shout(visitor, number):
    visitor.make(next(g for g in visitor.gestures() if g["move"] == f"shout {number}"))


def from_menu(page, item):
    page.keyboard.press("Escape")
    page.click("#menu")
    page.click(f"dialog >> text={item}")


def test_a_friend_joins_by_the_one_link_and_a_bot_stands_in_for_the_host(site, visit):
    host, friend = visit(site), visit(site, PHONE)
    host.page.goto(site.url)
    host.page.fill("[name=name-0]", "Ana")
    host.page.fill("[name=name-1]", "Benjamin")
    expect(host.page.locator("[name=seat-1] :checked")).to_have_text("Person")
    host.page.click("#deal")
    link, picture = host.page.input_value("#join-link"), io.BytesIO()
    segno.make_qr(link).save(picture, kind="svg", light="white", omitsize=True)
    assert site.http.get(host.page.get_attribute(".qr", "src")).content == picture.getvalue()
    expect(host.page.locator(".qr")).not_to_have_js_property("naturalWidth", 0)
    expect(host.page.locator("dialog [data-seat]")).to_have_count(0)

    page = friend.page
    page.goto(link)
    page.fill("#name", "Ben")
    page.click("text=Sit here")
    expect(page.locator(".mine .who b")).to_have_text("Ben")
    expect(host.page.locator("dialog .people li").last).to_have_text("Benhere")
    page.goto(link)
    page.click("text=Go back as Ben")
    expect(page.locator(".rival .who")).to_have_text("Ana")

    seat = host.page.url
    host.page.goto(link)
    expect(host.page.locator("#back")).to_have_text("Go back as Ana")
    expect(page.locator("#notices")).to_contain_text("You are the host now")
    expect(page.locator("#notices")).to_contain_text("Ana is away")
    page.click("text=Let a bot play")
    shout(friend, 2)
    expect(page.locator("dialog h2")).to_have_text("You win!")
    host.page.goto(seat)
    expect(host.page.locator("#notices")).to_contain_text("The seat is yours")
    expect(page.locator(".notice")).to_have_count(0)
    page.click("dialog >> text=Play again")
    shout(host, 3)


def test_the_host_changes_the_seats_and_the_evening_adds_up(site, visit):
    tokens = tokens_of(site, "Ana", "Ben")
    for numbers in (1, 2), (3, 1):
        play(site, tokens, *numbers, again=True)
    play(site, tokens, 2, 3)
    page = visit(site, PHONE).sit(tokens[0]).page
    from_menu(page, "Change the seats")
    page.select_option("[name=players]", "3")
    page.select_option("[name=seat-0]", label="Ben")
    page.click("dialog >> text=Deal")
    expect(page.locator("dialog .people b")).to_have_text(["Ben", "Ana", "Player 3"])
    expect(page.locator("#join-link")).to_be_visible()
    from_menu(page, "Games and standings")
    expect(page.locator(".standings tbody tr")).to_have_text(["Ben236", "Ana you136"])
    titles = ["Game 3: Ben wins.", "Game 2: You win!", "Game 1: Ben wins."]
    expect(page.locator(".games b")).to_have_text(titles)
    with page.expect_download() as download:
        page.locator(".games a").last.click()
    assert re.fullmatch(r"shout-[-\d]+-game-1\.json", download.value.suggested_filename)
    saved = SavedGame.read(download.value.path())
    assert (saved.names, saved.moves) == (["Ana", "Ben"], ("shout 1", "shout 2"))
    page.locator(".games button").last.click()
    expect(page.locator("#prompt")).to_have_text("Replay: move 0 of 2")
    expect(page.locator(".seat")).to_have_count(2)
    page.click("text=Done")
    expect(page.locator(".seat")).to_have_count(3)


def test_play_again_ends_nobodys_replay_and_may_be_pressed_twice(site, visit):
    play(site, tokens := tokens_of(site, "Ana", "Ben"), 1, 2)
    ana, ben = (visit(site).sit(token) for token in tokens)
    ben.page.click("dialog >> text=Replay")
    expect(ben.page.locator("#prompt")).to_contain_text("move 0 of 2")
    ana.page.locator("dialog >> text=Play again").evaluate("b => { b.click(); b.click(); }")
    ana.page.wait_for_selector("#felt[data-at='0']")
    expect(ana.page.locator("#note")).to_have_text("")
    shout(ana, 3)
    kinds = [sent["type"] for sent in ana.sent if sent["type"] != "read"]
    assert kinds == ["again", "again", "move"]
    expect(ben.page.locator("#notices")).to_contain_text("has been dealt. It is your turn.")
    ben.page.click("[aria-label='Next move']")
    expect(ben.page.locator("#note")).to_contain_text("from Ana's hand")
    ben.page.click("text=Back to the table")
    shout(ben, 1)
    expect(ben.page.locator("dialog h2")).to_have_text("Ana wins.")
    games = site.http.get(f"/api/seats/{tokens[0]}/games").json()["games"]
    assert [game["number"] for game in games] == [0, 1]


def test_pages_say_what_is_lost_while_the_server_is_down_and_no_longer(tmp_path, visit):
    with serving_shout(tmp_path) as site:
        player = visit(site).sit(open_table(site, "Ana", {"bot": "random"}))
        gesture, first = player.gestures()[0], player.context.new_page()
        first.goto(site.url)
        first.wait_for_selector("#deal")
    expect(player.page.locator("#notices")).to_contain_text("connection is lost")
    player.page.click(f"#choices [value='{gesture['move']}']")
    expect(player.page.locator("#note")).to_contain_text("your move was not made")
    first.click("#deal")
    expect(first.locator("#trouble")).to_contain_text("does not answer")
    with serving_shout(tmp_path, port=int(site.url.rpartition(":")[2])):
        expect(first.locator("body")).not_to_contain_text("does not answer")
        expect(player.page.locator("#note")).to_contain_text("Make it again")
        player.make(gesture)


def test_a_page_notices_a_connection_that_falls_silent(site, visit):
    page, sockets = visit(site).page, []
    page.clock.install()
    page.route_web_socket(re.compile("socket"), lambda socket: sockets.append(socket))
    page.goto(f"{site.url}/seat/silent")
    page.clock.run_for(13_000)
    expect(page.locator("#notices")).to_contain_text("connection is lost")
    while len(sockets) < 2:
        page.wait_for_timeout(20)


def test_the_form_gives_a_refusals_sentence_and_whole_diagnostics_while_they_hold(tmp_path, visit):
    with serving_shout(tmp_path) as site:
        page = visit(site, PHONE).page
        page.goto(site.url)
        page.fill("[name=option-most]", "1")
        page.click("#deal")
        problem = page.locator("footer [role=alert]")
        expect(problem).to_have_text("There must be at least two numbers to say.")
        page.fill("[name=option-most]", "2")
        expect(problem).to_have_text("")

        long = (
            "ending: {about: 終わり, when: size(pile) == 3 and size(pile) >= 0 and size(pille) > 0,"
        )
        mistaken = SHOUT.replace("ending: {when: size(pile) == 3,", long)
        (tmp_path / "shout.yaml").write_text(mistaken, encoding="utf-8")
        expect(page.locator("#setup mark")).to_have_text("pille")
        expect(page.locator("#setup > pre")).to_contain_text("did you mean `pile`?")
        assert page.locator("#setup > pre").evaluate("pre => pre.scrollWidth <= pre.clientWidth")
        (tmp_path / "shout.yaml").write_text("name: [")
        expect(page.locator(".tile").first).to_contain_text("has mistakes")
        (tmp_path / "shout.yaml").write_text(SHOUT)
        expect(page.locator("body")).not_to_contain_text(re.compile("has mistakes|error"))


def test_your_tables_has_every_seat_with_its_date(site, visit):
    tokens = [open_table(site, f"P{number}", {"bot": "random"}) for number in range(21)]
    visitor = visit(site)
    known = json.dumps(json.dumps(tokens[:20]))
    visitor.page.add_init_script(f"localStorage['rulekit.seats.1'] ??= {known}")
    page = visitor.sit(tokens[20]).page
    page.goto(site.url)
    expect(page.locator("#yours li", has_text=re.compile(r"\d{4}, \d+:\d\d"))).to_have_count(21)
