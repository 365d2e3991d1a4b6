"""The values that a refusal quotes, and their plain wording."""

from collections.abc import Callable, Iterable

from rulekit.errors import Quote
from rulekit.program.types import NONE, Kind


def quote(kind: Kind, value: int | tuple[int, ...], label: Callable[[Kind, int], str]) -> Quote:
    items = value if isinstance(value, tuple) else (value,)
    texts = tuple(label(kind, item) for item in items if item != NONE)
    return Quote((Kind.CARD if kind is Kind.FACE else kind).value, texts)


def plain(sentence: Iterable[str | Quote]) -> str:
    """For whoever has no names for the seats, and no pictures for the cards."""
    return "".join(part if isinstance(part, str) else _words(part) for part in sentence)


def _words(quoted: Quote) -> str:
    words = [_word(Kind(quoted.kind), item) for item in quoted.items]
    if quoted.kind == Kind.CARD.value or len(words) < 2:
        return " ".join(words) or "nothing"
    return f"{', '.join(words[:-1])} and {words[-1]}"


def _word(kind: Kind, text: str) -> str:
    if kind in (Kind.PLAYER, Kind.TEAM):
        return f"{'Seat' if kind is Kind.PLAYER else 'Team'} {text}"
    if kind is Kind.BOOL:
        return "yes" if text == "true" else "no"
    return text.replace("_", " ").replace(".", " ") if kind in (Kind.CHOICE, Kind.ZONE) else text
