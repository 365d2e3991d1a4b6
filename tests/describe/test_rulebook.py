"""The players' rulebook: what it prints, what it leaves out, and what it tells the author."""

import re
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

import rulekit
from rulekit.cli import main
from rulekit.describe import html, markdown, merged_rules
from rulekit.describe.rulebook import rulebook_with_findings
from rulekit.describe.worked_examples import WorkedExamples
from tests.describe.test_reference import NASTY, Page
from tests.support.games import GAMES, VARIANTS, bundled, load_data

RULES = """\
rulekit: 1
name: Snip
about: Match the top card.
players: {min: 2, max: 3}
options:
  hand_size: {default: 2, min: 1, max: 3, about: Cards dealt.}
  strict: {default: false, about: Aces are plain cards.}
ranks: [9, J, A]
suits: [clubs, hearts, spades, diamonds]
zones:
  stock: {seen_by: nobody}
  pile: {seen_by: all}
  hand: {per: player, seen_by: owner}
deal: {from: stock, each_player: {hand: hand_size}, table: {pile: 1}}
define:
  cost(card): 5 if card.rank == A else 1
rules:
  playable(card):
    matching:
      about: Match the suit.
      refusal: Follow {pile.top.suit}.
      is: card.suit == pile.top.suit
    ace: {about: An ace goes on anything., when: card.rank == A and not strict, is: true}
effects:
  jack: {about: A jack skips., after: play, when: card.rank == J, do: skip}
phases:
  main:
    actions:
      play:
        about: Play a card.
        choose: {card: me.hand}
        require: {fits: playable(card)}
        do: move card to pile
      pass: {about: Pass if you cannot play., last_resort: true}
ending:
  about: It ends when a hand is empty.
  when: any(not p.hand for p in players)
  score: sum(cost(c) for c in player.hand)
  winner: lowest
"""
PROSE = """\
rulebook:
  aim:
    out: Empty your hand.
  setup:
    deal: {text: "Deal {hand_size} each.", covers: deal}
    three: {when: size(players) == 3, text: Sit in a ring.}
  turn:
    play: {text: Lay one card or pass., covers: main}
    playable: {text: "You may play:", quote: playable}
    strict: {when: strict, text: No card is wild.}
    aces: {example: an ace is wild}
  special:
    effects: {quote: effects}
  scoring:
    cards: {text: An ace costs 5 and others 1., covers: ending.score}
  end:
    out: {text: The first player out ends it., covers: [ending.when, ending.winner]}
  reference:
    cards: {text: Ace 5., covers: cost}
examples:
  an ace is wild:
    given:
      zones: {pile: [9H], hand.0: [9C, JH, AS], hand.1: [9S]}
      rest: stock
    moves_are: [play JH, play AS]
    refused: {play 9C: matching}
    play: [play AS]
    scores: [2, 1]
"""
# Backticks, braces, names with an underscore, calls, attributes and comparisons.
CODE = re.compile(r"[`{}=]|\w\\?_\w|\w\(|[a-z]\.[a-z]")


def read(game):
    blocks, findings = rulebook_with_findings(game)
    return markdown.render(blocks), [(found.code, found.span.text) for found in findings]


@pytest.fixture
def book(tmp_path, monkeypatch):
    """The rulebook and the findings of Snip under some variants, each given as its text."""
    monkeypatch.chdir(tmp_path)
    Path("snip.yaml").write_text(RULES + PROSE)

    def describe(*variants, players=None, **options):
        names = [f"house{number}.yaml" for number in range(len(variants))]
        for name, text in zip(names, variants, strict=True):
            Path(name).write_text(f"rulekit: 1\nextends: ./snip.yaml\n{text}\n")
        return read(rulekit.load("snip.yaml", players, options, names))

    return describe


def test_the_sections_come_in_order_with_the_settings_in_force(book):
    text, findings = book()
    headings = ["The aim", "Setting up", "A turn", "Special cards", "Scoring", "The end"]
    assert re.findall("(?m)^## (.*)", text) == [*headings, "Reference card"]
    assert "Deal 2 each." in text and "- Match the suit.\n- An ace goes on anything." in text
    assert not findings and "ring" not in text.replace("Scoring", "") and "No card" not in text
    text, _ = book(players=3, hand_size=3, strict=True)
    assert "Deal 3 each." in text and "Sit in a ring." in text and "No card is wild." in text


def test_an_example_shows_what_really_happens_and_only_where_it_holds(book):
    text, _ = book()
    for line in (
        "Ann's hand: 9♣ J♥ A♠",
        "Ann **may** play J♥ or play A♠.",
        "Ann **may not** play 9♣. Follow hearts.",
        "**Scores:** Ann 2, Ben 1.",
    ):
        assert f"> - {line}\n" in text
    assert "Example" in book("effects: {jack: remove}")[0]
    assert "Example" not in book(strict=True)[0]
    assert "Example" not in book("rules: {playable: {ace: remove}}")[0]


def test_quoted_entries_follow_a_variant_by_themselves(book):
    row = "nine: {about: A 9 goes on anything., before: ace, when: card.rank == 9, is: true}"
    text, findings = book(f"rules: {{playable: {{{row}}}}}", "effects: {jack: remove}")
    assert "- Match the suit.\n- A 9 goes on anything.\n- An ace" in text
    assert text.count("A jack skips.") == 1 and "**No longer:** A jack skips." in text
    assert "**New:** A 9 goes on anything." in text and not findings


def test_a_new_move_is_told_beside_the_prose_on_its_phase(book):
    text, findings = book("phases: {main: {actions: {rest: {about: Do nothing.}}}}")
    assert "Lay one card or pass.\n\n- **Rest.** Do nothing." in text and not findings


@pytest.mark.parametrize(
    ("change", "place", "marked"),
    [
        ("define: {cost(card): 1}", "cost(card)", "others 1. **Changed in this game:** Ours."),
        ("phases: {main: {actions: {pass: remove}}}", "pass", "pass. **Changed in this game:**"),
        ("effects: {jack: {do: reverse}}", "jack", "skips. **Changed in this game:** Ours."),
        ("deal: {each_player: {hand: 1}}", "deal", "game:** Shuffle, and deal 1 card to each"),
        ("zones: {hand: {seen_by: all}}", "hand", "seen by everyone."),
    ],
)
def test_words_that_a_variant_outdates_are_marked_and_reported(book, change, place, marked):
    text, findings = book(f"about: Ours.\n{change}")
    assert marked in text and findings == [("outdated-prose", place)]
    assert ("Ace 5." in text) == ("cost" not in change)


@pytest.mark.parametrize(
    ("answer", "printed"),
    [
        ("rulebook: {scoring: {cards: Every card costs 1.}}", "Every card costs 1."),
        ("rulebook: {scoring: {cards: {covers: ending.score}}}", "others 1.\n"),
    ],
)
def test_a_variant_answers_by_rewriting_or_by_covering_again(book, answer, printed):
    text, findings = book(f"define: {{cost(card): 1}}\n{answer}")
    assert printed in text and "Changed in this" not in text and not findings


def test_what_a_variant_calls_unchanged_is_taken_as_read(book):
    jack = "{about: unchanged, when: card.rank == J and me.hand}"
    text, findings = book(f"effects: {{jack: {jack}}}\ndefine: {{cost: unchanged}}")
    assert "A jack skips.\n" in text and "unchanged" not in text and not findings


def test_a_newer_about_replaces_the_paragraph_on_its_entry(book):
    text, findings = book("ending: {about: Every card costs 1., score: size(player.hand)}")
    assert "An ace costs 5" not in text and "Every card costs 1." in text and not findings


def test_a_variant_may_remove_what_inherited_prose_quotes(book):
    text, findings = book("options: {hand_size: remove}\ndeal: {each_player: {hand: 3}}")
    assert "Shuffle, and deal 3 cards to each player's hand" in text
    assert findings == [("unknown-name", "hand_size")]
    assert rulekit.validate("house0.yaml") == []


def test_a_section_of_ones_own_follows_the_one_written_before_it(book):
    text, _ = book("rulebook: {bets: {title: Side bets, before: turn, none: Pay up.}}")
    assert "## Side bets\n\nPay up.\n\n## A turn" in text


def test_without_prose_the_abouts_make_a_rulebook_and_the_gaps_are_named(tmp_path, capsys):
    path = tmp_path / "snip.yaml"
    path.write_text(RULES.replace("about: A jack skips., ", ""))
    assert main(["describe", str(path)]) == 0
    text, warned = capsys.readouterr()
    for said in ("Cards dealt: 2.", "**Pass.** Pass if", "- Match the suit.", "lowest score wins"):
        assert said in text
    assert "Aces are plain" not in text and "Follow" not in text and not CODE.search(text)
    assert "**Not explained here:** jack." in text
    assert re.findall(r"warning\[unexplained\].*`(.*)`", warned) == ["jack"]
    assert main(["describe", str(path), "--reference"]) == 0
    assert "`move card to pile`" in capsys.readouterr().out


def test_cards_of_ones_own_are_listed_with_what_they_say(book):
    smith = "smith: {title: Blacksmith, text: Draw three., price: 4}"
    text, _ = book(f"attributes: {{price: {{default: 0}}}}\ncards: {{{smith}}}")
    assert "- **Blacksmith** (price 4) Draw three." in text


@pytest.mark.parametrize("form", ["html", "markdown"])
def test_an_authors_text_stays_text(form):
    example = {"given": {"zones": {"pile": ["<b>"]}, "rest": "draw"}}
    paragraph = {"text": NASTY, "list": ["1. " + NASTY]}
    rules = {
        "rulekit": 1,
        "extends": "shiesta",
        "deck": {"odd": {"ranks": ["<b>"], "suits": "none"}},
        "rulebook": {"odd": {"title": NASTY, "one": paragraph, "two": {"example": NASTY}}},
        "examples": {NASTY: example},
    }
    blocks, _ = rulebook_with_findings(load_data(rules))
    as_markdown = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    made = html.fragment(blocks) if form == "html" else as_markdown.render(markdown.render(blocks))
    page = Page(made)
    assert page.tags.isdisjoint({"script", "em", "a", "s", "ol", "code"}) and "<b><b>" not in made
    assert page.text.count(NASTY) == 4


@pytest.mark.parametrize("name", GAMES + VARIANTS)
def test_a_bundled_rulebook_is_whole_and_shows_its_own_examples(name):
    text, findings = read(bundled(name))
    assert not findings and not CODE.search(text)
    assert all(f"## {part}" in text for part in ("The aim", "The end", "Reference card"))
    rules = bundled(name).rules
    for example in (each.example for s in rules.rulebook for each in s.paragraphs):
        if example and example.span.source is rules.span.source:
            assert f"Example: {example.text}" in text


def other_settings(game):
    """Every choice, another value of each number, and the player counts that the prose asks for."""
    allowed = game.rules.players
    conditions = [p.when.span.text for s in game.rules.rulebook for p in s.paragraphs if p.when]
    if any("size(players) ==" in text or "size(players) <" in text for text in conditions):
        counts = range(allowed.minimum, allowed.maximum + 1)
        yield from ((count, {}) for count in counts if count != game.players)
    for option in game.rules.options:
        values = [not option.default]
        if not isinstance(option.default, bool):
            values = [each.text for each in option.choices] or [
                option.default + (1 if option.default < option.maximum else -1)
            ]
        yield from ((None, {option.name.text: v}) for v in values if v != option.default)


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.sampled
def test_a_bundled_rulebook_has_no_code_and_no_gap_under_other_settings(name, monkeypatch):
    # Examples have no words but the commentary's, and playing them is most of the cost.
    monkeypatch.setattr(WorkedExamples, "drawn", lambda *_: None)
    game = bundled(name)
    usual, _ = read(game)
    for players, options in other_settings(game):
        text, findings = read(game.configured(players, options))
        assert not findings and not CODE.search(text), (players, options)
        assert text != usual, f"it does not tell of {players or options}"


@pytest.mark.parametrize(
    ("base", "house_rules", "said", "unsaid"),
    [
        (
            "shiesta",
            "burner-leads counter-threes cut-in draw-gamble glass-eights jokers last-one-loses"
            " no-ten-on-seven",
            ["2, 3, 7, 10 and joker, are special", "- A 10 may not cover a 7.", "drops out"],
            ["misses their turn", "burned. The next player", "Be the first"],
        ),
        (
            "cquence-teams",
            "forced-ones no-wild-discards suitless-wilds winner-scores",
            ["partner's stockpile", "first to 500", "must play a playable 1", "of either suit"],
            ["lowest total", "cannot go on a pile of the other suit", "a player's stockpile is"],
        ),
        ("palace", "glass-eights draw-gamble", ["a hand of 3", "made of glass"], ["youngest"]),
    ],
)
def test_a_stack_of_house_rules_reads_as_one_game(base, house_rules, said, unsaid):
    text, findings = read(rulekit.load(base, variants=house_rules.split()))
    rules = text.partition("## What differs")[0]
    assert not findings and not CODE.search(text)
    assert [words for words in said if words not in rules] == []
    assert [words for words in unsaid if words in rules] == []


def test_the_merged_file_of_a_variant_has_sound_prose(book):
    book("effects: {jack: remove}\nrulebook: {special: {jack: {text: Mind it., covers: cost}}}")
    Path("merged.yaml").write_text(merged_rules(rulekit.load("house0.yaml")))
    assert rulekit.validate("merged.yaml") == []
    assert "Deal 2 each." in read(rulekit.load("merged.yaml"))[0]
