"""The set-up form says where the ticked house rules meet."""

import pytest
from playwright.sync_api import expect

from tests.support.table import serving

ACES = """
rulekit: 1
extends: shiesta
rules:
  playable(rank):
    ace: {about: An <b>ace</b> goes on any card., when: rank == A, is: true}
"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("clashes")
    (folder / "wild-aces.yaml").write_text(ACES, encoding="utf-8")
    with serving(folder / "tables", "shiesta", [str(folder / "wild-aces.yaml")]) as site:
        yield site


def clashes(site, game, *variants):
    return site.http.get("/api/clashes", params={"game": game, "with": variants})


def test_a_meeting_that_a_house_rule_accepts_comes_with_its_sentence(site):
    [meeting] = clashes(site, "shiesta", "counter-threes", "jokers").json()["clashes"]
    assert meeting == {
        "rules": ["counter-threes", "jokers"],
        "accepted": True,
        "sentences": ["A joker does not answer a 3."],
    }


def test_a_game_alone_has_nothing_to_say_and_an_unknown_one_is_refused(site):
    assert clashes(site, "palace").json() == {"clashes": []}
    assert clashes(site, "shiesta", "nothing").is_client_error


def test_the_form_warns_while_both_are_ticked(site, visit):
    page = visit(site).page
    page.goto(site.url)
    page.check("[name=with-counter-threes]")
    warning = page.locator("#clashes .clash")
    expect(warning).to_contain_text("Counter threes and wild aces clash", timeout=60_000)
    expect(warning).to_contain_text("“An <b>ace</b> goes on any card” overrules")
    expect(page.locator("#deal")).to_be_enabled()
    page.uncheck("[name=with-counter-threes]")
    expect(warning).to_have_count(0)
