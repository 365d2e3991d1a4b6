"""Plays the examples that a rulebook names, and tells what really happened."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from itertools import takewhile

from rulekit.describe import plain
from rulekit.describe.changes import files_of
from rulekit.describe.document import (
    Block,
    Box,
    Card,
    Heading,
    Inline,
    Layout,
    Line,
    Paragraph,
    Point,
    Points,
    Strong,
)
from rulekit.describe.history import History
from rulekit.diagnostics import Diagnostics
from rulekit.engine.events import Event
from rulekit.errors import RuleError, RuleFileError, RulekitError
from rulekit.game import Game, State
from rulekit.narrate import Line as Sentence
from rulekit.narrate import Piece, narrate
from rulekit.narrate.card_vars import counters
from rulekit.narrate.english import SECOND_PERSON, capitalised, has_a_stop, words
from rulekit.narrate.lines import NEW_DEAL
from rulekit.narrate.wording import Wording, owner_of
from rulekit.program.board import Zone
from rulekit.program.steps import Audience
from rulekit.program.types import NONE, Kind
from rulekit.saves.move_log import apply_entry, entry_refusal, read_entry
from rulekit.syntax import model, parse
from rulekit.syntax.expr.ast import Name
from rulekit.testing.examples import example_holds

_NAMES = (
    "Ann", "Ben", "Cleo", "Dan", "Eva", "Finn", "Gita", "Hugo",
    "Ida", "Jon", "Kim", "Leo", "Mia", "Nils", "Olga", "Paul",
)  # fmt: skip


def _by_owner(zone: Zone) -> int:
    owner = owner_of(zone)
    return -1 if owner is None else owner[1]


def _headline(events: Sequence[Event], game: Game) -> Sentence:
    told = narrate(events, game.program, _NAMES) if events else []
    return next((line for line in told if line.role == "action"), Sentence("action", ()))


class WorkedExamples:
    """Each is played with the game's options and house rules, at its own number of players."""

    def __init__(self, game: Game, history: History, paragraphs: Sequence[model.Paragraph]) -> None:
        self._game, self._history = game, history
        self._wanted = [paragraph.example for paragraph in paragraphs if paragraph.example]
        self._tables: dict[int | None, _Table | None] = {}

    @cached_property
    def _examples(self) -> dict[Name, model.Example]:
        """Each comes from the file that names it."""
        game, found = self._game, dict[Name, model.Example]()
        for number, file in enumerate(game.bundle.files):
            names = [name for name in self._wanted if name.span.source is file.source]
            rules: model.RuleFile | None = game.rules
            if names and file is not game.bundle.files[-1]:
                rules = parse(files_of(game.bundle, self._history.lineage(number)), Diagnostics())
            own = {example.name.text: example for example in rules.examples} if rules else {}
            for name in names:
                if rules and (example := own.get(name.text)):
                    # Two files may each have an example of this name.
                    unique = Name(example.name.span, str(len(found)))
                    players = example.players or rules.players.default
                    found[name] = replace(example, name=unique, players=players)
        return found

    def drawn(self, name: Name, caption: Line) -> Box | None:
        """None if the example does not hold in this game."""
        example = self._examples.get(name)
        if example and example.players not in self._tables:
            self._tables[example.players] = self._table(example.players)
        table = example and self._tables[example.players]
        if not (example and table and table.holds(example)):
            return None
        count = f" ({example.players} players)" * (example.players != self._game.players)
        blocks: list[Block] = [Heading(3, f"Example: {name.text}{count}")]
        blocks += [Paragraph(caption)] if caption else []
        return Box("example", [*blocks, *table.play(example)])

    def _table(self, players: int | None) -> "_Table | None":
        game = self._game
        examples = [each for each in self._examples.values() if each.players == players]
        while True:
            rules = replace(game.rules, examples=tuple(examples))
            try:
                return _Table(Game(game.bundle, rules, players, game.options))
            except RuleFileError as error:
                # An inherited expectation may name something that a variant has removed.
                places = [found.span for found in error.diagnostics]
                sound = [
                    example
                    for example in examples
                    if not any(
                        at.source is x.span.source and x.span.start <= at.start <= x.span.end
                        for x in example.expect
                        for at in places
                    )
                ]
                if len(sound) == len(examples):
                    return None
                examples = sound


class _Table:
    def __init__(self, game: Game) -> None:
        self._game = game.on_engine("python")
        self._wording = Wording(game.program, _NAMES, first=1)

    def holds(self, example: model.Example) -> bool:
        return example in self._game.rules.examples and example_holds(example, self._game)

    @cached_property
    def _lenient(self) -> Game:
        """The game without any `require`, in which a refused move can be put into words."""
        game, rules = self._game, self._game.rules
        phases = tuple(
            replace(phase, actions=tuple(replace(each, require=()) for each in phase.actions))
            for phase in rules.phases
        )
        answers = tuple(replace(each, require=()) for each in rules.answers)
        rules = replace(rules, phases=phases, answers=answers, examples=())
        return Game(game.bundle, rules, game.players, game.options).on_engine("python")

    def play(self, example: model.Example) -> Iterator[Block]:
        state = self._game.new(example.seed, example.given)
        if rows := list(self._zones(state, example)):
            yield Layout(rows)
        if facts := self._facts(state, example):
            yield Paragraph(facts)
        lines = [*self._choices(state, example.moves_are)]
        lines += [self._refused(state, example, move.text) for move, _ in example.refused]
        for round_ in range(example.repeat):
            for move in takewhile(lambda _: not state.over, example.play):
                events = apply_entry(state, move.text)
                if round_ == 0:
                    told = narrate(events, self._game.program, _NAMES)
                    dealt = takewhile(lambda line: line != NEW_DEAL, told)
                    said = [self._line(line.pieces) for line in dealt if line.role != "heading"]
                    lines += (
                        [[piece for line in said for piece in (" ", *line)][1:]] if said else []
                    )
        lines += [["The same moves are made again and again."]] * (example.repeat > 1)
        lines += self._choices(state, example.then_moves_are)
        if "scores" in example.outcome and not state.over:
            sides = range(self._game.program.teams)
            by_team = all(n == state.scores[s % len(sides)] for s, n in enumerate(state.scores))
            kind, sides = (Kind.TEAM, sides) if by_team else (Kind.PLAYER, range(len(state.scores)))
            scores = [
                [*self._line(self._wording.holder(kind, n)), f" {state.scores[n]}"] for n in sides
            ]
            lines.append([Strong("Scores:"), " ", *plain.joined(scores, ", "), "."])
        if lines:
            yield Points([Point(line) for line in lines])

    def _line(self, pieces: Sequence[Piece]) -> Line:
        deck = self._game.program.deck
        return [plain.card(deck, p.text) if p.kind == "card" else p.text for p in pieces]

    def _zones(self, state: State, example: model.Example) -> Iterator[tuple[str, list[Card]]]:
        """Those that the example lays out or, after a deal, those that the mover sees."""
        program, cards = self._game.program, state.position()["zones"]
        given = (example.given or {}).get("zones")
        labels = self._game.tables.labels
        named = {labels.zones.find(name) for name in given} if isinstance(given, dict) else None
        for number, zone in sorted(enumerate(program.zones), key=lambda z: _by_owner(z[1])):
            family = zone.family
            is_own = self._wording.seat_of(zone) == state.player
            is_seen = family.seen_by is Audience.ALL or (is_own and family.seen_by)
            is_seen = is_seen or (family.seen_by_others and not is_own)
            if cards.get(zone.name) and (is_seen if named is None else number in named):
                label = "".join(piece.text for piece in self._wording.zone(zone))
                hidden = max(family.seen_by, family.top_seen_by) is Audience.NOBODY
                hidden = hidden and (is_own or not family.seen_by_others)
                stacked = family.layout == "stack" and len(cards[zone.name]) > 1
                turned = [
                    f"{', '.join(cards[zone.name][place] for place in places)} {words(key)}"
                    if len(places) < len(cards[zone.name])
                    else words(key)
                    for key in ("face_up", "face_down")
                    if (places := state.position().get(key, {}).get(zone.name))
                ]
                notes = (turned or ["face down"] * hidden) + ["top card last"] * stacked
                for place, values in (
                    state.position().get("card_vars", {}).get(zone.name, {}).items()
                ):
                    if told := "".join(piece.text for piece in counters(values, self._wording)):
                        notes.append(f"card {int(place) + 1}: {told}")
                label += f" ({('; ' if program.card_vars else ', ').join(notes)})" * bool(notes)
                yield capitalised(label), [plain.card(program.deck, c) for c in cards[zone.name]]

    def _facts(self, state: State, example: model.Example) -> Line:
        """The vars that the example sets, but for bookkeeping, and whose turn it is."""
        program, labels, line = self._game.program, self._game.tables.labels, list[Inline]()
        given, cells = (example.given or {}).get("vars"), state.snapshot().cells
        aside = {var.name.text for var in self._game.rules.vars if var.aside}
        for name in given if isinstance(given, dict) else ():
            number = labels.cells.find(name)
            cell = None if number is None else program.cells[number]
            if number is None or not cell or cell.family.name in aside or cells[number] == NONE:
                continue
            kind = cell.family.type.kind
            value = self._wording.value(kind, labels.text(kind, cells[number]))
            whose = self._line([*self._wording.whose(cell), Piece("text", " ")])
            noun = words(cell.family.name)
            line += [*whose, noun] if owner_of(cell) else [capitalised(noun)]
            line += [": ", *self._line(value), ". "]
        if state.player is not None:
            line.append(f"It is {_NAMES[state.player]}'s turn.")
        return line

    def _choices(self, state: State, moves: Sequence[Name] | None) -> Iterator[Line]:
        by_seat: dict[int, list[Line]] = {}
        for move in moves or ():
            seat, text = read_entry(state, move.text)
            assert seat is not None
            deed = self._deed(state.for_actor(seat), text)
            if deed not in by_seat.setdefault(seat, []):
                by_seat[seat].append(deed)
        for seat, deeds in by_seat.items():
            verb = "may" if len(deeds) > 1 else "must"
            yield [f"{_NAMES[seat]} ", Strong(verb), " ", *plain.joined(deeds, " or "), "."]

    def _refused(self, state: State, example: model.Example, entry: str) -> Line:
        seat, text = read_entry(state, entry)
        refusal, deed = entry_refusal(state, entry), self._as_written(text)
        with suppress(RulekitError):
            deed = self._deed(self._lenient.new(example.seed, example.given), text)
        # A rule with no words of its own is refused in those of its expression.
        code = {row.text for table in self._game.rules.rules for row in table.rows}
        why = refusal.text.strip() if refusal and refusal.text not in code else ""
        why = "" if "`" in why or not why else f" {why}" + "." * (not has_a_stop(why))
        return [f"{_NAMES[seat or 0]} ", Strong("may not"), " ", *deed, ".", *self._with_cards(why)]

    def _deed(self, state: State, text: str) -> Line:
        """Such as "play 9C 9D": the move's commentary without its subject."""
        try:
            events, seat = list(state.copy().apply(text)), state.player
        except RuleError:
            # The example need not give the next player anything to do.
            return self._as_written(text)
        # Of the first cards to move, only where they go is part of the choice.
        end = next((n for n, event in enumerate(events) if event.kind == "move"), len(events))
        bare, placed = (_headline(events[:n], state.game) for n in (end, end + 1))
        is_placed = placed.plain.startswith(bare.plain.removesuffix(".") + " to ")
        pieces = (placed if is_placed else bare).pieces
        if len(pieces) < 2 or pieces[0].seat != seat:
            return self._as_written(text)
        _, verb, *rest = (pieces[1].text.removesuffix(".") + " ").split(" ", 2)
        if verb not in SECOND_PERSON:
            return self._as_written(text)
        opening = " ".join(["be" if verb == "is" else SECOND_PERSON[verb], *rest])[:-1]
        line = [opening, *self._line(pieces[2:])]
        if len(pieces) > 2 and isinstance(line[-1], str):
            line[-1] = line[-1].removesuffix(".")
        return line

    def _as_written(self, text: str) -> Line:
        return self._with_cards(words(text))

    def _with_cards(self, text: str) -> Line:
        """With each word such as `9H` as that card."""
        deck = self._game.program.deck
        faces = {face.text for face in deck.faces if face.suit != NONE}
        return [plain.card(deck, w) if w in faces else w for w in re.split(r"([\s,.]+)", text)]
