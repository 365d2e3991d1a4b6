"""What a variant changes in its base, in words."""

from collections.abc import Iterator

from rulekit.describe import plain
from rulekit.describe.claims import WORDED, Claims, kind_of
from rulekit.describe.document import Block, Heading, Line, Point, Points, Strong
from rulekit.describe.history import History

_RULES = ("rows", "effects", "actions", "answers", "require")


def house_rules(history: History) -> list[str]:
    """The `about` of each file after the base, unless it has written the card afresh."""
    base = history.base()[1]
    on_the_card = {
        edit.file
        for path, edits in history.edits.items()
        if path[:2] == ("rulebook", "reference")
        for edit in edits
    }
    files = (file for file in range(len(history.bundle.files)) if file not in base | on_the_card)
    return list(dict.fromkeys(filter(None, (history.said_by(file, "about") for file in files))))


def differences(claims: Claims) -> Iterator[Block]:
    history, game = claims.history, claims.game
    (first, base), said = history.base(), set[str]()
    points = []
    for file in (file for file in range(len(history.bundle.files)) if file not in base):
        about = history.said_by(file, "about")
        # The game's own `about` is the rulebook's first paragraph.
        lead = about if about != " ".join((game.about or "").split()) else None
        said.add(lead or "")
        below = []
        for line in _changes(claims, file, base):
            if str(line[-1]) not in said:
                said.add(str(line[-1]))
                below.append(Point(line))
        if not below and about:
            lead = about
        points += [Point([lead], below)] if lead else below
    if points:
        name = history.said_by(first, "name") or history.bundle.files[first].stem
        yield Heading(2, f"What differs from {name}")
        yield Points(points)


def _changes(claims: Claims, file: int, base: frozenset[int]) -> Iterator[Line]:
    history, live = claims.history, set(claims.live)
    for path, edits in history.edits.items():
        own = next((edit for edit in edits if edit.file == file), None)
        if own is None or path[0] == "rulebook":
            continue
        is_old = history.existed(path, base)
        lead = Strong("Changed:" if is_old else "New:")
        if path not in claims.entries:
            was = [edit.about for edit in edits if edit.about and edit.file in base]
            if was and own is edits[-1] and kind_of(path) in _RULES:
                yield [Strong("No longer:"), " ", was[-1]]
        elif path in live and path[0] in WORDED and own.changes and is_old:
            if line := plain.entry(claims.game, path, claims.entries[path].about, in_full=True):
                named = f"{path[-1].capitalize()}: " * (path[0] == "zones")
                yield [lead, " ", named, *line]
        elif (
            path in live
            and own.about
            and path[0] not in ("vars", "options")
            and kind_of(path) != "phases"
        ):
            is_last = own is [edit for edit in edits if edit.about][-1]
            # What only serves a new rule or move is told with it.
            holder = path[:-1] if kind_of(path) == "rows" else path[:-2]
            if kind_of(path) in ("rows", "require") and not history.existed(holder, base):
                continue
            inside = (p for p in history.edits if p[: len(path)] == path)
            changes = any(e.changes and e.file == file for p in inside for e in history.edits[p])
            if is_last and changes:
                yield [lead, " ", own.about]
