"""The players' rulebook: the file's prose, with the `about` of whatever the prose leaves out."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from rulekit.describe import plain
from rulekit.describe.claims import CARD, WORDED, Claims, Passage, kind_of
from rulekit.describe.differences import differences, house_rules
from rulekit.describe.document import Block, Box, Heading, Line, Paragraph, Point, Points, Strong
from rulekit.describe.history import Edit
from rulekit.describe.wording import listed, title
from rulekit.describe.worked_examples import WorkedExamples
from rulekit.diagnostics import Diagnostic
from rulekit.game import Game
from rulekit.narrate.english import words
from rulekit.syntax.model.paths import Path

_TITLES = {
    "aim": "The aim",
    "setup": "Setting up",
    "turn": "A turn",
    "special": "Special cards",
    "scoring": "Scoring",
    "end": "The end",
    CARD: "Reference card",
}
_HOMES = {
    **dict.fromkeys(("options", "deck", "deal", "zones", "vars"), "setup"),
    "effects": "special",
    "ending": "end",
}
_LISTS = {"options": "In this game:", "zones": "Where cards lie:", "vars": "Keep track of:"}
_LATER_DECIDES = "Each of these is an exception to any above it that says otherwise."


def rulebook(game: Game) -> list[Block]:
    """It holds no code. Worked examples are played, which compiles the game a few more times."""
    return _Book(game).blocks()


def rulebook_with_findings(game: Game) -> tuple[list[Block], list[Diagnostic]]:
    """Also the warnings for its author: what is unexplained, outdated or left out by mistake."""
    book = _Book(game)
    return book.blocks(), list(book.claims.findings)


def _group(path: Path) -> Path:
    """What the entries of one list share."""
    if path[0] in ("rules", "phases"):
        return path[:2]
    return ("define",) if path[0] == "procedures" else path[:1]


class _Book:
    def __init__(self, game: Game) -> None:
        self.game, self.claims = game, Claims(game)
        claims = self.claims
        self._examples = WorkedExamples(game, claims.history, [p.written for p in claims.passages])
        self._quotes = {id(passage): self._quoted(passage) for passage in claims.passages}
        body = [passage for passage in claims.passages if passage.section != CARD]
        shown = [item for passage in body for item in self._quotes[id(passage)]]
        self._in_lists = {id(item) for item in shown if isinstance(item, Passage)}
        # What no paragraph quotes follows the prose on its neighbours, or else ends a section.
        self._after: dict[int | str, list[Path]] = {}
        moves = [path for path in claims.unexplained if kind_of(path) in ("actions", "answers")]
        for path in self._in_order_of_play({*claims.told, *moves}):
            if path not in shown:
                self._after.setdefault(self._place(path, body), []).append(path)

    def _in_order_of_play(self, wanted: set[Path]) -> list[Path]:
        names = [self.game.rules.phases[n].name.text for n in self.claims.relevant.phases]
        found = [path for path in self.claims.live if path in wanted]
        phases = iter(
            sorted((p for p in found if p[0] == "phases"), key=lambda p: names.index(p[1]))
        )
        return [next(phases) if path[0] == "phases" else path for path in found]

    def _quoted(self, passage: Passage) -> list[Path | Passage]:
        """A paragraph that covers one entry of a quoted list takes its place there."""
        claims, items = self.claims, list[Path | Passage]()
        for name in passage.written.quote:
            members = claims.quoted(name)
            for path in members:
                if path not in claims.covered or claims.is_exactly(path, name):
                    items.append(path)
                    continue
                items += [
                    other
                    for other in claims.passages
                    if other.section == passage.section
                    and not (other.superseded or other.written.quote or other.written.example)
                    and [each for each in other.covered if each in members] == [path]
                ]
        return items

    def _place(self, path: Path, body: Sequence[Passage]) -> int | str:
        home = _HOMES.get(path[0], "turn")
        if kind_of(path) in ("procedures", "define", "phases") and "scor" in path[1]:
            home = "scoring"
        its_own = [p for p in body if p.superseded and path in map(self.claims.head, p.covered)]
        neighbours = [
            passage
            for passage in body
            if path[0] in ("rules", "phases")
            and any(_group(each) == _group(path) for each in passage.covered)
        ]
        places = [each for each in its_own or neighbours if id(each) not in self._in_lists]
        best = [each for each in places if each.section == home] or places
        return id(best[-1]) if best else home

    def blocks(self) -> list[Block]:
        game = self.game
        blocks: list[Block] = [Heading(1, game.name)]
        blocks += [Paragraph([text]) for text in self._about().splitlines() if text.strip()]
        titles = {section.name.text: section.title for section in game.rules.rulebook}
        for name in self._sections():
            content = list(self._section(name))
            if content:
                usual = _TITLES.get(name, title(name))
                is_unwritten = name == "special" and name not in titles
                heading = titles.get(name) or ("Special rules" if is_unwritten else usual)
                blocks += [Heading(2, heading), *content]
        if faces := [Point(line) for line in plain.printed_cards(game)]:
            key = plain.printed_attributes(game)
            blocks += [Heading(2, "The cards"), *[Paragraph(key)] * bool(key), Points(faces)]
        blocks += differences(self.claims)
        if points := list(self._card()):
            blocks.append(
                Box("summary", [Heading(2, titles.get(CARD) or _TITLES[CARD]), Points(points)])
            )
        return blocks

    def _about(self) -> str:
        """A game's `about` cannot follow its options, so an `aim` of its own takes its place."""
        history, about = self.claims.history, self.game.about or ""
        base = history.base()[0]
        aims = [each for each in self.claims.passages if each.section == "aim"]
        has_own_aim = any(base in passage.known for passage in aims)
        return (
            ""
            if has_own_aim and " ".join(about.split()) == history.said_by(base, "about")
            else about
        )

    def _sections(self) -> list[str]:
        """The usual ones in their order. Any other follows the one written before it."""
        order = [name for name in _TITLES if name != CARD]
        written = [section.name.text for section in self.game.rules.rulebook]
        for index, name in enumerate(written):
            if name not in _TITLES:
                earlier = [order.index(each) + 1 for each in written[:index] if each in order]
                later = [order.index(each) for each in written[index:] if each in order]
                order.insert(earlier[-1] if earlier else later[0] if later else 2, name)
        return order

    def _section(self, name: str) -> Iterator[Block]:
        claims = self.claims
        if name == "setup":
            yield Paragraph([plain.players(self.game), " ", *plain.cards(self.game)])
        for passage in claims.passages:
            if passage.section == name and id(passage) not in self._in_lists:
                if not passage.superseded:
                    yield from self._passage(passage)
                yield from self._unquoted(self._after.get(id(passage), ()), beside_prose=True)
        yield from self._unquoted(self._after.get(name, ()), beside_prose=False)
        if name == "end":
            yield Paragraph([plain.move_limit(self.game)])
            if missing := [words(path[-1]) for path in claims.unexplained]:
                lead = Strong("Not explained here:")
                yield Paragraph([lead, f" {listed(list(dict.fromkeys(missing)))}."])

    def _passage(self, passage: Passage) -> Iterator[Block]:
        text = plain.prose(self.game, passage.filled.text)
        points = [Point(plain.prose(self.game, item)) for item in passage.filled.items]
        quotes = self._quotes[id(passage)]
        if passage.written.example:
            example = self._examples.drawn(passage.written.example, text)
            yield from [example] if example and not passage.changed else []
            text = []
        if passage.written.quote and not (quotes or points):
            return
        quoted = [self._point(i) if isinstance(i, Passage) else self._entry(i) for i in quotes]
        leads_to_a_list = bool(text) and str(text[-1]).endswith(":")
        if len(quoted) == 1 and not (points or quoted[0].below or leads_to_a_list):
            text, quoted = [*text, *[" "] * bool(text), *quoted[0].line], []
        note = self._note(passage.changed, passage.known) if text or points else []
        if text:
            yield Paragraph([*text, *([] if points else note)])
        if points or quoted:
            yield Points([*points, *quoted])
        if points and note:
            yield Paragraph(note[1:])
        rows = [p for name in passage.written.quote for p in self.claims.quoted(name)]
        if len(quoted) > 1 and all(path[0] == "rules" for path in rows):
            yield Paragraph([_LATER_DECIDES])

    def _point(self, passage: Passage) -> Point:
        text = plain.prose(self.game, passage.filled.text)
        below = [Point(plain.prose(self.game, item)) for item in passage.filled.items]
        return Point([*text, *self._note(passage.changed, passage.known)], below)

    def _entry(self, path: Path) -> Point:
        known = self.claims.history.known_to(path)
        note = self._note(self.claims.told.get(path, {}), known)
        return Point([*plain.entry(self.game, path, self.claims.entries[path].about), *note])

    def _note(self, changed: dict[Path, Edit], known: frozenset[int]) -> Line:
        """What is known of the changes that may have made some words untrue."""
        claims, said = self.claims, list[str]()
        for path, edit in changed.items():
            about = claims.entries[claims.head(path)].about if path in claims.entries else None
            if claims.has_newer_words(path, known) and about:
                said.append(" ".join(about.split()))
            elif path[0] in WORDED and path in claims.entries:
                said += [str(piece) for piece in plain.entry(self.game, path, None)]
            else:
                how = "is different" if path in claims.entries else "is gone"
                unsaid = f"The rule “{words(path[-1])}” {how}."
                is_variant = edit.file not in claims.history.base()[1]
                said.append((is_variant and claims.history.said_by(edit.file, "about")) or unsaid)
        lead = Strong("Changed in this game:")
        return [" ", lead, " ", " ".join(dict.fromkeys(said))] if said else []

    def _unquoted(self, paths: Sequence[Path], beside_prose: bool) -> Iterator[Block]:
        phases = {path[1] for path in paths if path[0] == "phases"}
        for group, found in groupby(paths, _group):
            members = list(found)
            if group[0] == "phases" and len(phases) > 1 and not beside_prose:
                yield Heading(3, title(group[1]))
            if members[0] == group or group[0] == "deck":
                yield Paragraph(self._entry(members.pop(0)).line)
            if not members:
                continue
            if group[0] == "rules":
                later = f" {_LATER_DECIDES}" * (len(members) > 1)
                lead: Line = [Strong(f"{title(group[1])}."), later]
                yield Paragraph(
                    [f"These exceptions apply.{later}" if later else "With this exception:"]
                    if beside_prose
                    else lead
                )
            elif group[0] in _LISTS:
                yield Paragraph([_LISTS[group[0]]])
            if points := list(self._points(members)):
                yield Points(points)

    def _points(self, paths: Sequence[Path]) -> Iterator[Point]:
        for path in paths:
            kind, line = kind_of(path), self._entry(path).line
            if kind in ("actions", "answers"):
                inner = [self._entry(p) for p in paths if p[:-2] == path and p[-2] == "require"]
                chosen = [Point([text]) for text in plain.choices(self.game, path)]
                yield Point([Strong(f"{title(path[-1])}."), " ", *line], [*chosen, *inner])
            elif kind in ("zones", "vars", "define", "procedures"):
                yield Point([Strong(f"{title(path[-1])}."), " ", *line])
            elif line and not (kind == "require" and path[:-2] in paths):
                yield Point(line)

    def _card(self) -> Iterator[Point]:
        """A line that may be wrong is left off. The house rules are named in its place."""
        points: list[Point] = []
        for passage in self.claims.passages:
            if passage.section == CARD and not (passage.superseded or passage.changed):
                own = self._point(passage)
                points += [own] if own.line else own.below
                points += [
                    self._entry(p) for p in self._quotes[id(passage)] if isinstance(p, tuple)
                ]
        yield from points
        for text in house_rules(self.claims.history) if points else ():
            yield Point([Strong("House rule:"), " ", text])
