"""References say what the merged rules and chosen options say, and an author's text stays text."""

from html.parser import HTMLParser

import pytest
from markdown_it import MarkdownIt

import rulekit
from rulekit.cli import main
from rulekit.describe import html, merged_rules, reference, reference_markdown
from tests.support.games import GAMES, VARIANTS, bundled, load_data, load_text, states_of

NASTY = "<script>alert(1)</script> *a* _b_ `c` [d](e) | # &amp; ~~f~~"


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text = set(), ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)

    def handle_data(self, data):
        self.text += data


@pytest.mark.parametrize("name", GAMES + VARIANTS)
@pytest.mark.sampled
def test_every_game_has_its_deck_zones_moves_and_diagram(name):
    game = bundled(name)
    page = Page(html.fragment(reference(game)))
    assert "svg" in page.tags
    assert f"{len(game.program.deck.cards)} cards" in page.text
    assert all(family.name in page.text for family in game.program.zone_families)
    for state in states_of(game, seed=1, limit=30):
        for action in {move.action for move in state.moves()}:
            is_decline = state.question and action == "decline"
            assert is_decline or action.replace("_", " ").capitalize() + "." in page.text
    assert ("What differs from" in page.text) == (name in [*VARIANTS, "palace", "cquence-teams"])


def test_the_deal_follows_the_players_and_options():
    assert "- 4 cards to each `hand`" in reference_markdown(rulekit.load("shiesta", 5))
    two_packs = reference_markdown(rulekit.load("shiesta", 5, {"packs": 2}))
    assert "- 5 cards to each `hand`" in two_packs
    assert "104 cards" in two_packs
    assert "| `packs` | 2 (usually 1) |" in two_packs


def test_what_the_options_switch_off_is_left_out():
    assert "### Choosing" in reference_markdown(bundled("hearts"))
    assert "Choosing" not in reference_markdown(rulekit.load("hearts", options={"passing": False}))


def test_a_move_names_what_its_steps_use():
    text = reference_markdown(bundled("shiesta"))
    assert text.index("Choose `mine` from `me.hand`. The first") < text.index("`move mine to")
    assert "Then: `run take_pile`" in text


def test_ranks_that_are_words_are_set_apart():
    deck = {"extra": {"ranks": ["draw_two"], "suits": "none", "copies": 2}}
    text = reference_markdown(load_data({"rulekit": 1, "extends": "shiesta", "deck": deck}))
    assert "K, A, draw two." in text
    assert "- draw two: 2 copies" in text


def test_advice_is_no_rule():
    assert "worth" not in reference_markdown(bundled("shiesta"))


def test_a_variant_says_what_is_new_changed_and_removed():
    text = reference_markdown(bundled("palace")).partition("## Options")[0]
    assert "## What differs from Shiesta" in text
    assert "| Changed | players | 2 to 5 |" in text
    assert "| Changed | `hand_size` (definition) | `3` |" in text
    assert "| New | `burner_leads` (effect) |" in text
    assert "| Removed | `seven` (effect) | A 7 reverses the order of play. |" in text
    assert "`ten`" not in text


@pytest.mark.parametrize("form", ["html", "markdown"])
def test_an_authors_text_stays_text(form):
    rules = {"rulekit": 1, "extends": "shiesta", "name": NASTY, "about": "1. " + NASTY}
    game = load_data({**rules, "zones": {"pile": {"about": NASTY}}})
    as_markdown = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    fragment = html.fragment(reference(game))
    page = Page(fragment if form == "html" else as_markdown.render(reference_markdown(game)))
    assert page.tags.isdisjoint({"script", "em", "a", "s", "ol"})
    assert page.text.count(NASTY) == 3


def test_the_merged_file_plays_the_same_game_with_the_chosen_settings():
    game = rulekit.load("shiesta", 3, {"packs": 2}, variants=["jokers", "glass-eights"])
    merged = load_text(merged_rules(game))
    assert "extends" not in merged_rules(game)
    for ours, theirs in zip(states_of(game, 4), states_of(merged, 4), strict=True):
        assert ours.position() == theirs.position()


def test_the_output_file_takes_the_form_of_its_name_and_never_replaces_the_rules(tmp_path, capsys):
    rules = tmp_path / "house.yaml"
    rules.write_text("rulekit: 1\nextends: shiesta\n")
    assert main(["describe", str(rules), "--output", str(tmp_path / "book.html")]) == 0
    assert (tmp_path / "book.html").read_text(encoding="utf-8").startswith("<!doctype html>")
    assert main(["describe", str(rules), "--output", str(rules)]) == 2
    assert main(["describe", str(rules), "--output", str(tmp_path / "book.pdf")]) == 2
    assert "one of this game's rule files" in capsys.readouterr().err
    assert rules.read_text() == "rulekit: 1\nextends: shiesta\n"


def test_a_while_is_told_with_its_steps():
    effect = {"after": "lay", "do": {"while": "draw", "do": "deal 1 from draw to pile"}}
    game = load_data({"rulekit": 1, "extends": "shiesta", "effects": {"flood": effect}})
    assert "As long as `draw`: `deal 1 from draw to pile`" in reference_markdown(game)
