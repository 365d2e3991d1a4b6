"""Finding the word that the author probably meant."""

from collections.abc import Iterable
from difflib import get_close_matches

_LISTED = 12


def nearest(word: str, candidates: Iterable[str], likeness: float = 0.65) -> str | None:
    by_folded = {candidate.casefold(): candidate for candidate in candidates}
    matches = get_close_matches(word.casefold()[:80], by_folded, n=1, cutoff=likeness)
    return by_folded[matches[0]] if matches else None


def did_you_mean(word: str, candidates: Iterable[str]) -> str | None:
    """A hint that names the nearest candidate, or else all of them if they are few."""
    names = list(dict.fromkeys(candidates))
    if (match := nearest(word, names)) is not None:
        return f"did you mean `{match}`?"
    if 0 < len(names) <= _LISTED:
        return "choose from " + ", ".join(f"`{name}`" for name in names)
    return None
