"""Hints for what players call cards, where a game has no such label: `red`, `face`, `seven`."""

import re

from rulekit.check.context import Context
from rulekit.diagnostics import Span
from rulekit.program.types import Kind

_COLOURS = {"red": ("diamonds", "hearts"), "black": ("clubs", "spades")}
_COURT = ("face", "faces", "face_card", "court", "picture", "royal")
_NUMBERS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


def card_word(ctx: Context, text: str, span: Span, expected: Kind | None) -> str | None:
    """What to write for a word that stands for one label, or for several."""
    word, ranks = text.lower(), ctx.labels.get(Kind.RANK, {})
    if word in _COLOURS:
        return _one_of(text, span, expected, Kind.SUIT, _suits_of(ctx, word))
    if expected not in (Kind.RANK, Kind.CARD, Kind.FACE):
        return None
    if word in _COURT:
        return _one_of(text, span, expected, Kind.RANK, [r for r in "JQK" if r in ranks])
    if word in ("even", "odd"):
        fitting = [r for r in ranks if r.isdecimal() and int(r[-1]) % 2 == (word == "odd")]
        return _one_of(text, span, expected, Kind.RANK, fitting)
    if word in _NUMBERS and expected is Kind.RANK and str(_NUMBERS.index(word)) in ranks:
        return f"did you mean `{_NUMBERS.index(word)}`?"
    if word == "joker" and not any(rank.lower().startswith("jo") for rank in ranks):
        return "the deck has none; under `deck`, add `jokers: {ranks: [joker], suits: none}`"
    return None


def colour_of(ctx: Context, card: str) -> str | None:
    """For `card.colour`."""
    if red := _suits_of(ctx, "red"):
        return f"`{card}.suit in [{', '.join(red)}]` says whether it is red"
    return None


def _suits_of(ctx: Context, colour: str) -> list[str]:
    return [suit for suit in ctx.labels.get(Kind.SUIT, {}) if suit.lower() in _COLOURS[colour]]


def _one_of(
    text: str, span: Span, expected: Kind | None, kind: Kind, labels: list[str]
) -> str | None:
    if not labels:
        return None
    listed, noun = f"[{', '.join(labels)}]", kind.value
    before = span.source.text[max(0, span.start - 20) : span.start]
    sign = re.search(r"(==|!=|\bnot in|\bin)\s*$", before)
    if sign is None or expected not in (kind, Kind.CARD, Kind.FACE):
        return f"name the {noun}s, as in `card.{noun} in {listed}`"
    test = f"{'not in' if sign[1] in ('!=', 'not in') else 'in'} {listed}"
    test = test if expected is kind else f".{noun} {test}"
    return f"name the {noun}s: in place of `{sign[1]} {text}`, write `{test}`"
