"""The reference's sections on how the game is played."""

from collections.abc import Iterator

from rulekit.describe.document import (
    Arrow,
    Block,
    Diagram,
    DocumentTable,
    Heading,
    InlineCode,
    Line,
    Paragraph,
    Point,
    Points,
    Strong,
)
from rulekit.describe.relevance import Relevance, is_automatic, never, ways_out
from rulekit.describe.wording import (
    about,
    code,
    introduced,
    signature,
    so_many_cards,
    step_points,
    title,
)
from rulekit.game import Game
from rulekit.narrate.english import words
from rulekit.program import expr as e
from rulekit.program.machine import Action, Phase
from rulekit.syntax import model

_HOW_TO_ANSWER: Line = [
    "An answer is made in the middle of a move, which then goes on. Players who are asked must "
    "answer if they can, one after another unless it says otherwise. Of those who are invited, "
    "only the first in order who accepts may play. Here ",
    InlineCode("me"),
    " is the player who answers.",
]


def phases(game: Game, relevant: Relevance) -> Iterator[Block]:
    compiled = [game.program.written.phases[number] for number in relevant.phases]
    row = {number: position for position, number in enumerate(relevant.phases)}
    arrows = [
        Arrow(position, row[target], " or ".join(map(words, exits)))
        for position, phase in enumerate(compiled)
        for target, exits in ways_out(game, phase).items()
    ]
    automatic = frozenset(
        position for position, phase in enumerate(compiled) if is_automatic(game, phase)
    )
    yield Heading(2, "The play")
    yield Diagram([title(phase.name) for phase in compiled], automatic, arrows)
    for number, phase in zip(relevant.phases, compiled, strict=True):
        yield from _phase(game.rules.phases[number], phase, relevant)


def _phase(written: model.Phase, phase: Phase, relevant: Relevance) -> Iterator[Block]:
    yield Heading(3, title(phase.name))
    if written.about:
        yield Paragraph(about(written))
    points = []
    if steps := step_points(written.enter):
        points.append(introduced(["To begin with"], steps))
    if written.first:
        points.append(Point(["The first turn goes to ", code(written.first), "."]))
    if written.sits_out:
        points.append(Point(["A player sits out if ", code(written.sits_out), "."]))
    if steps := step_points(written.turn_start):
        points.append(introduced(["At the start of each turn"], steps))
    for entry, action in zip(written.actions, phase.actions, strict=True):
        if relevant.applies(entry):
            points.append(_action(entry, action))
    for exit_ in written.exits:
        if exit_.goto and relevant.applies(exit_):
            when: Line = ["When ", code(exit_.when), ", go"] if exit_.when else ["Then go"]
            points.append(Point([*when, f" on to {title(exit_.goto.text)}. ", *about(exit_)]))
    if points:
        yield Points(points)


def _action(written: model.Action, action: Action) -> Point:
    details = []
    if written.when and not isinstance(action.when.condition, e.Const):
        details.append(Point(["Only when ", code(written.when), "."]))
    if written.last_resort and not never(action.last_resort):
        always = isinstance(action.last_resort, e.Const)
        proviso: Line = [] if always else [", if ", code(written.last_resort)]
        details.append(Point(["Only when there is no other move", *proviso, "."]))
    for entry in written.choose:
        source: Line = ["Choose ", InlineCode(entry.name.text), " from ", code(entry.value), ". "]
        if entry.some:
            cards: Line = [" from ", code(entry.value), ", as ", InlineCode(entry.name.text), ". "]
            source = ["Choose ", *so_many_cards(entry.some), *cards]
        if entry.usual:
            source = [*source, "The usual amounts are ", code(entry.usual), ". "]
        details.append(Point([*source, *about(entry)]))
    details += [Point(about(r) or ["It needs ", code(r.value), "."]) for r in written.require]
    if steps := step_points(written.body):
        details.append(introduced(["Then"], steps))
    if isinstance(written, model.Answer) and written.parameters:
        details.insert(0, Point(["It is asked for as ", signature(written), "."]))
    return Point([Strong(title(action.name) + "."), " ", *about(written)], details)


def answers(game: Game, relevant: Relevance) -> Iterator[Block]:
    points = []
    for answer in filter(relevant.applies, game.rules.answers):
        copies = [each for each in game.program.written.answers if each.name == answer.name.text]
        # Its `when` may be settled at one question and open at another.
        least_settled = min(copies, key=lambda each: isinstance(each.when.condition, e.Const))
        points.append(_action(answer, least_settled))
    if points:
        yield Heading(2, "Answers")
        yield Paragraph(_HOW_TO_ANSWER)
        yield Points(points)


def rules(game: Game, relevant: Relevance) -> Iterator[Block]:
    tables = [table for table in game.rules.rules if table.name.text in relevant.names]
    if tables:
        yield Heading(2, "Rules and exceptions")
        yield Paragraph(["Where several rows apply, the last of them decides."])
    for table in tables:
        rows: list[list[Line]] = [
            [
                about(row) or [title(row.name.text)],
                [code(row.when)] if row.when else ["always"],
                [code(row.value)],
            ]
            for row in table.rows
            if relevant.applies(row)
        ]
        yield Heading(3, title(table.name.text))
        if table.about:
            yield Paragraph(about(table))
        yield DocumentTable(["Rule", "When", signature(table).text], rows)


def effects(game: Game, relevant: Relevance) -> Iterator[Block]:
    points = []
    for effect in filter(relevant.applies, game.rules.effects):
        names = InlineCode(", ".join(name.text for name in effect.after or effect.arrives_in))
        moment = "After " if effect.after else "For each card that arrives in "
        when: Line = [", if ", code(effect.when)] if effect.when else []
        detail = introduced([moment, names, *when], step_points(effect.body))
        points.append(Point([Strong(title(effect.name.text) + "."), " ", *about(effect)], [detail]))
    if points:
        yield Heading(2, "Special cards and effects")
        yield Points(points)


def ending(game: Game) -> Iterator[Block]:
    written, compiled = game.rules.ending, game.program.ending
    yield Heading(2, "The end")
    points = []
    if written and written.about:
        yield Paragraph([written.about])
    if written and written.when:
        points.append(Point(["The game is over when ", code(written.when), "."]))
    if written and written.score:
        points.append(Point(["A player's score is ", code(written.score), "."]))
    if isinstance(compiled.winner, str):
        points.append(Point([f"The {compiled.winner} score wins. Ties share the win."]))
    elif written and written.winner:
        points.append(Point(["A player wins if ", code(written.winner), "."]))
    cap = f"After {compiled.max_moves:,} moves the game is unfinished, and nobody wins."
    yield Points([*points, Point([cap])])


def terms(game: Game, relevant: Relevance) -> Iterator[Block]:
    rules = game.rules
    definitions = [
        Point([signature(entry), " is ", code(entry.value), ". ", *about(entry)])
        for entry in rules.define
        if entry.name.text in relevant.names
    ]
    procedures = [
        Point([signature(entry), ": ", *about(entry)], step_points(entry.body))
        for entry in rules.procedures
        if entry.name.text in relevant.names
    ]
    for heading, points in (("Definitions", definitions), ("Procedures", procedures)):
        if points:
            yield Heading(3, heading)
            yield Points(points)
