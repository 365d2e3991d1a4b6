"""A state as plain Python data. The interpreter works on it, and a block unpacks to it."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from functools import partial
from itertools import cycle

from rulekit.program.facts import belongs
from rulekit.program.machine import Program


class Status(IntEnum):
    LIVE = 0
    FINISHED = 1
    UNFINISHED = 2


@dataclass(slots=True)
class Knowledge:
    """What one seat knows of the zones that it cannot see.

    `places` has the cards whose places it knows, in the unsorted zones that nobody sees. `among`
    has, by zone, the least number of cards of each face at the other places, and no empty entry.
    Where places are not remembered, `among` includes a top card that the seat sees.
    """

    places: set[int] = field(default_factory=set)
    among: dict[int, Counter[int]] = field(default_factory=dict)


@dataclass(slots=True)
class Snapshot:
    """`zones` has card numbers, bottom first. `chance` is the generator's 64-bit state.

    Once the game is over, `player` is whoever had the turn last, and the result is filled in.
    `payoffs` are those of `ending.payoff`, or 0 without one.
    """

    zones: list[list[int]]
    cells: list[int]
    known: list[Knowledge]
    status: Status = Status.LIVE
    phase: int = 0
    player: int = 0
    direction: int = 1
    turns: int = 0
    moves_made: int = 0
    chance: int = 0
    # What the steps of a move have taken note of. Between moves they are as here.
    skips: int = 0
    kept: bool = False
    given: int | None = None
    goto: int | None = None
    ended: bool = False
    entries: int = 0
    scores: list[int] = field(default_factory=list)
    winners: list[int] = field(default_factory=list)
    payoffs: list[int] = field(default_factory=list)
    # A row for each card, end to end, as `CardVars` describes it.
    card_vars: list[int] = field(default_factory=list)
    # The cards that lie otherwise than their zone has them: True if face up.
    turned: dict[int, bool] = field(default_factory=dict)

    @classmethod
    def undealt(cls, program: Program, chance: int) -> "Snapshot":
        """No cards anywhere, and every var at its start."""
        cells = [cell.family.start for cell in program.cells] + [0] * len(program.hidden_cells)
        known = [Knowledge() for _ in range(program.players)]
        rows = program.card_vars.starts * len(program.deck.cards)
        return cls([[] for _ in program.zones], cells, known, chance=chance, card_vars=rows)

    def fits(self, program: Program) -> bool:
        """Whether it could be of this game. Compiled code trusts every value to be of its type."""
        cells = len(program.cells) + len(program.hidden_cells)
        held = sorted(card for cards in self.zones for card in cards)
        return (
            (len(self.zones), len(self.cells)) == (len(program.zones), cells)
            and held == list(range(len(program.deck.cards)))
            and all(map(belongs, self.cells, (cell.family.type for cell in program.cells)))
            and len(self.card_vars) == len(held) * program.card_vars.width
            and all(
                map(
                    belongs, self.card_vars, cycle(c.family.type for c in program.card_vars.columns)
                )
            )
            and self.player in range(program.players)
            and self.direction in (1, -1)
            and self.phase in range(len(program.phases))
            and (
                self.status != Status.LIVE or bool(program.decision(self.phase, self.cells).actions)
            )
        )

    @property
    def notes(self) -> tuple[int, ...]:
        """As a block has them: `given` and `goto` plus 1, so that all are 0 between moves."""
        given, goto = (0 if note is None else note + 1 for note in (self.given, self.goto))
        return self.skips, self.kept, given, goto, self.ended, self.entries

    @notes.setter
    def notes(self, values: Sequence[int]) -> None:
        self.skips, kept, given, goto, ended, self.entries = values
        self.kept, self.ended = bool(kept), bool(ended)
        self.given, self.goto = (note - 1 if note else None for note in (given, goto))

    def keep_sorted(self, program: Program, zone: int) -> None:
        """If it is a sorted zone, puts it in order: by face, and twins as they are turned and
        by their vars.
        """
        if program.zones[zone].family.sorted:
            self.zones[zone].sort()
            if program.tells_twins_apart:
                faces, row = program.deck.cards, partial(program.card_vars.row, self.card_vars)
                self.zones[zone].sort(key=lambda n: (faces[n], n in self.turned, row(n)))

    def substitute(self, instead: Mapping[int, int]) -> None:
        """Lays each `instead[card]` where and as `card` lies. No seat may know either's place."""
        for cards in self.zones:
            cards[:] = [instead.get(card, card) for card in cards]
        self.turned = {instead.get(card, card): up for card, up in self.turned.items()}

    def zone_of(self, card: int) -> int:
        return next(zone for zone, cards in enumerate(self.zones) if card in cards)
