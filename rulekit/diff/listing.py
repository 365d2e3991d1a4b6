"""Lists the changed entries, and sorts out those that cannot alter play."""

from typing import get_args

from rulekit.diff.result import Aspect, Listed
from rulekit.diff.versions import Versions
from rulekit.syntax.imports.changes import PARAMETERS, Change
from rulekit.syntax.imports.entries import (
    BOT_KEYS,
    NAMED_SECTIONS,
    TEXT_KEYS,
    TEXT_SECTIONS,
    Entry,
    Path,
    Uses,
    played_words,
    without_text,
)
from rulekit.syntax.schema.desugar import same
from rulekit.syntax.yaml.tree import ScalarNode

_OF_SECTIONS: dict[str, Aspect] = {
    **dict.fromkeys(TEXT_SECTIONS, "text"),
    "invariants": "tests",
    "measures": "measures",
    "players": "settings",
    "require": "settings",
}
Table = dict[Path, Entry]


def listed_changes(versions: Versions) -> list[Listed]:
    """Those that alter the most come first."""
    played = _played_names(versions.tables[0]) | _played_names(versions.tables[1])
    aspects = {change: _aspect(change, played) for change in versions.changes}
    listed, order = [], get_args(Aspect)
    for change, aspect in aspects.items():
        users = _changed_users(change, versions) if aspect == "play" else None
        # Two versions of a file have no `remove`, so what went is shown where it was.
        place = change.written_at(versions.bundles[1]) or versions.last_place(change)
        about = _about(change)
        listed.append(
            Listed(change, place, aspect if users is None else "name", about, users or ())
        )
    return sorted(
        listed, key=lambda each: (order.index(each.aspect), each.place.file, each.place.start)
    )


def are_related(versions: Versions) -> bool:
    """Whether most entries of the smaller game have a namesake in the other."""
    then, now = ({p for p in table if p[0] not in TEXT_SECTIONS} for table in versions.tables)
    return 3 * len(then & now) > 2 * min(len(then), len(now))


def _played_names(table: Table) -> set[str]:
    """The names that play depends on. Other definitions serve only advice, text or tests."""
    rules = (e for p, e in table.items() if p[0] not in ("define", "rules", *_OF_SECTIONS))
    return set(Uses(table).distances(word for entry in rules for word in played_words(entry)))


def _aspect(change: Change, played: set[str]) -> Aspect:
    aspects = [_field_aspect(change, field) for field in change.fields] or ["play"]
    aspect = min(aspects, key=get_args(Aspect).index)
    section = change.path[0]
    if aspect != "text" and section in _OF_SECTIONS:
        return _OF_SECTIONS[section]
    if aspect == "play" and section in ("define", "rules") and change.path[1] not in played:
        return "bots"
    return aspect


def _field_aspect(change: Change, field: Path) -> Aspect:
    assert change.old and change.new
    key = field[-1] if field and field != PARAMETERS else ""
    if key in TEXT_KEYS or key in BOT_KEYS:
        return "text" if key in TEXT_KEYS else "bots"
    if change.path[0] == "options" and key != "default":
        return "settings"
    old, new = change.old.fields.get(field), change.new.fields.get(field)
    if old and new and not same(old.value, new.value):
        return "text" if same(without_text(old.value), without_text(new.value)) else "play"
    return "play"


def _changed_users(change: Change, versions: Versions) -> tuple[Change, ...] | None:
    """For a name that comes or goes with the entries that use it. None for any other change."""
    section, name = change.path[0], change.path[-1]
    if change.kind not in ("added", "removed") or len(change.path) != 2:
        return None
    if section not in (*NAMED_SECTIONS, "attributes"):
        return None
    users = []
    for path, entry in versions.tables[change.kind == "added"].items():
        is_used = name in played_words(entry) or (path[0] == "deal" and name == path[-1])
        if is_used and path[:2] != change.path and path[0] not in _OF_SECTIONS:
            if (user := versions.change_at(path)) is None:
                return None
            users.append(user)
    return tuple(dict.fromkeys(users))


def _about(change: Change) -> str | None:
    """Its own words: for a changed entry, only if they are new."""
    entry = change.new or change.old
    text = entry.fields.get(("about",)) if entry else None
    if text is None or (change.kind == "changed" and ("about",) not in change.fields):
        return None
    return " ".join(text.value.text.split()) if isinstance(text.value, ScalarNode) else None
