"""The rulebook tells answers, questions, `later` and sets as they were written."""

import pytest

from rulekit.describe import merged_rules, reference_markdown
from tests.support.games import load_text

RULES = """
rulekit: 1
extends: crazy-eights
options:
  sealed: {default: false}
define:
  is_king(card): card.rank == K
answers:
  join(suit):
    about: Add a king.
    choose:
      card: list(c for c in me.hand if is_king(c) and c.suit != suit)
    do: [run lay(card), goto bonus]
  dump:
    choose:
      cards: {some: 1..2, from: me.hand}
    do: move cards to stock
  bid: {}
procedures:
  tidy: ask me to dump or join(hearts)
effects:
  joining:
    after: play
    do:
      - later invite others to join(card.suit)
      - later run tidy
      - invite: next to dump
        else: skip
      - if: sealed
        then: ask players together to bid
  joined:
    about: Joining in reverses the play.
    after: join
    do: reverse
phases:
  bonus:
    enter: [ask others to dump, goto play]
"""


@pytest.fixture(scope="module")
def book():
    return reference_markdown(load_text(RULES))


@pytest.mark.parametrize(
    "line",
    [
        "| New | `join` (answer) | Add a king. |",
        "- **Join.** Add a king.\n  - It is asked for as `join(suit)`.",
        "Choose 1 to 2 cards from `me.hand`, as `cards`.",
        "is done, invite `others` to **join** (`join(card.suit)`), if they wish.",
        "When the rest of the move is done: `run tidy`",
        "Invite `next` to **dump**, if they wish.\n    - If nobody does: `skip`",
        "Ask `me` to **dump** or **join** (`join(hearts)`).",
        "Ask `players` to **bid**, all at once and in secret.",
    ],
)
def test_it_is_told_in_words(book, line):
    assert line in book


def test_what_only_an_answer_leads_to_is_there(book):
    assert "### Bonus" in book
    assert "- **Joined.** Joining in reverses the play." in book
    assert "- `is_king(card)` is" in book


def test_an_answer_that_the_options_switch_off_is_left_out(book):
    assert "**Bid.**" not in book
    assert "**Bid.**" in reference_markdown(load_text(RULES, options={"sealed": True}))


def test_the_merged_file_has_the_same_answers(book):
    merged = reference_markdown(load_text(merged_rules(load_text(RULES))))
    assert merged.partition("## Answers")[2] == book.partition("## Answers")[2]
