"""What the set-up form says about the house rules that are ticked together."""

from collections.abc import Sequence
from functools import lru_cache
from threading import Lock

from rulekit.table.catalog import Catalog, Reading
from rulekit.table.layout import Json
from rulekit.testing.clashes import QUICK_EFFORT, find_clashes

# Forms ask again every few seconds, and must not start one search twice.
_searching = Lock()


def clashes(catalog: Catalog, game: str, variants: Sequence[str]) -> list[Json]:
    """Each set of house rules that clash, with the sentences for players. Accepted ones come last.

    The first call for a stack takes from a tenth of a second to several, so call it in a thread.
    """
    reading, plain = catalog.read(game, variants), catalog.read(game).bundle
    if not (variants or catalog.own_files(game, ())):
        return []
    with _searching:
        found = _clashes(reading)
    # What a game accepts among its own files is simply its rules.
    own = {file.stem for file in plain.files} if plain else set()
    return [each for each in found if not (each["accepted"] and own.issuperset(each["rules"]))]


@lru_cache(maxsize=64)
def _clashes(reading: Reading) -> list[Json]:
    if reading.game is None:
        return []
    report = find_clashes(reading.game, effort=QUICK_EFFORT, for_author=False)
    said: dict[tuple[tuple[str, ...], bool], dict[str, None]] = {}
    for clash in (*report.clashes, *report.accepted):
        said.setdefault((tuple(sorted(clash.rules)), clash.accepted), {})[clash.about] = None
    return [
        {"rules": list(rules), "accepted": accepted, "sentences": list(sentences)}
        for (rules, accepted), sentences in said.items()
    ]
