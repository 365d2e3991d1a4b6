"""The reference's sections on what the game is played with."""

from collections import Counter
from collections.abc import Iterator, Sequence

from rulekit.describe.document import (
    Block,
    Heading,
    InlineCode,
    Line,
    Paragraph,
    Point,
    Points,
    table,
)
from rulekit.describe.wording import about, code, listed, setting
from rulekit.game import Game
from rulekit.narrate.english import counted, words
from rulekit.program import expr as e
from rulekit.program.board import Family, ZoneFamily
from rulekit.program.steps import Audience, DealRounds
from rulekit.program.types import NONE, Kind
from rulekit.syntax import model

_SEEN_BY = {
    Audience.ALL: "everyone",
    Audience.TEAM: "its team",
    Audience.OWNER: "its owner",
    Audience.NOBODY: "nobody",
}


def players(game: Game) -> Paragraph:
    allowed, program = game.rules.players, game.program
    text = f"For {counted(program.players, 'player')}."
    if allowed.minimum < allowed.maximum:
        span = f"{allowed.minimum} to {allowed.maximum}"
        text = f"For {span} players; these rules are for {game.players}."
    if program.teams < program.players:
        text += f" They form {counted(program.teams, 'team')}, seated in turn round the table."
    return Paragraph([text])


def options(game: Game) -> Iterator[Block]:
    def row(option: model.Option) -> list[Line]:
        value = game.options[option.name.text]
        usual = f" (usually {setting(option.default)})" if value != option.default else ""
        return [[InlineCode(option.name.text)], [setting(value) + usual], about(option)]

    if game.rules.options:
        yield Heading(2, "Options")
        yield table(["Option", "In this game", "Meaning"], [row(o) for o in game.rules.options])


def _ranks(ranks: Sequence[str]) -> str:
    return ", ".join(map(words, ranks))


def cards(game: Game) -> Iterator[Block]:
    deck = game.program.deck
    copies = Counter(deck.faces[face] for face in deck.cards)
    suits_of: dict[tuple[int, int], list[str]] = {}
    for face, count in copies.items():
        suit = [] if face.suit == NONE else [words(deck.suits[face.suit].name)]
        suits_of.setdefault((face.rank, count), []).extend(suit)
    ranks_of: dict[tuple[int, tuple[str, ...]], list[str]] = {}
    for (rank, count), suits in suits_of.items():
        ranks_of.setdefault((count, tuple(suits)), []).append(deck.ranks[rank])
    yield Heading(2, "The cards")
    total = counted(len(deck.cards), "card")
    yield Paragraph([f"{total}. The ranks, in order, are {_ranks(deck.ranks)}."])
    points = []
    for (count, group), ranks in ranks_of.items():
        which = "Every rank" if len(ranks) == len(deck.ranks) else _ranks(ranks)
        where = f" in {listed(group)}" if group else ""
        each = "copies" if len(ranks) == 1 and len(group) <= 1 else "of each"
        points.append(Point([which + where + (f": {count} {each}" if count > 1 else "")]))
    yield Points(points)


def how_many(family: Family) -> str:
    count, each = 1, []
    for dimension in family.dimensions:
        if dimension.kind is Kind.INT:
            count *= dimension.size
        else:
            each.append(dimension.kind.value)
    return f"{count} for each {listed(each)}" if each else str(count)


def _viewers(family: Family) -> str:
    return "every player but its owner" if family.seen_by_others else _SEEN_BY[family.seen_by]


def seen_by(family: ZoneFamily) -> str:
    top = f"; the top card by {_SEEN_BY[family.top_seen_by]}"
    down = ", but for cards that are turned face down" * bool(family.covered_by)
    return _viewers(family) + (top if family.top_seen_by > family.seen_by else "") + down


def zones(game: Game) -> Iterator[Block]:
    rows: list[list[Line]] = []
    for family, zone in zip(game.program.zone_families, game.rules.zones, strict=True):
        notes = list(about(zone))
        if zone.restock:
            notes += [" When it runs out, ", code(zone.restock), " is shuffled to refill it."]
        rows.append([[InlineCode(family.name)], [how_many(family)], [seen_by(family)], notes])
    yield Heading(2, "Where cards lie")
    yield table(["Zone", "How many", "Seen by", "Notes"], rows)


def deal(game: Game) -> Iterator[Block]:
    written, program = game.rules.deal, game.program
    if written is None or written.source is None:
        return
    counts = {entry.zone.text: entry.count for entry in (*written.each_player, *written.table)}
    points = []
    for step in program.deal:
        if not isinstance(step, DealRounds):
            continue
        family = program.zones[step.targets[0]].family
        amount: Line = ["All the rest"]
        if isinstance(step.count, e.Const):
            amount = [counted(step.count.value, "card")]
        elif step.count:
            amount = [code(counts[family.name]), " cards"]
        if amount != ["0 cards"]:
            points.append(
                Point(
                    [*amount, " to each " if family.count > 1 else " to ", InlineCode(family.name)]
                )
            )
    yield Heading(2, "The deal")
    if written.about:
        yield Paragraph([written.about])
    source = next(f for f in program.zone_families if f.name == written.source.text)
    start = "All cards start in " if source.sorted else "Shuffle all cards into "
    yield Paragraph([start, InlineCode(written.source.text), ", and deal:" if points else "."])
    if points:
        yield Points(points)


def counters(game: Game) -> Iterator[Block]:
    declared = (*game.program.var_families, *game.program.card_vars.families)
    families = {family.name: family for family in declared}
    rows: list[list[Line]] = [
        [
            [InlineCode(family.name)],
            [how_many(family)],
            [code(var.start)] if var.start else [],
            [_viewers(family)],
            about(var),
        ]
        for var in game.rules.vars
        if (family := families[var.name.text])
    ]
    if rows:
        yield Heading(3, "Kept track of")
        yield table(["Name", "How many", "Starts as", "Seen by", "Meaning"], rows)
