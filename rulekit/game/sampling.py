"""Whole states made from one view and a seed."""

from itertools import islice

from rulekit import limits
from rulekit.engine.knowledge import Knowledge
from rulekit.engine.layout import (
    DIRECTION,
    MOVES_MADE,
    OUTCOME,
    PHASE,
    PLAYER,
    TURNS,
    ZONES,
    Data,
    Outcome,
    bit_set,
)
from rulekit.engine.pack import Pack
from rulekit.engine.randomness import pick, shuffled
from rulekit.errors import RuleError
from rulekit.game.game import seed_number
from rulekit.game.state import State
from rulekit.game.view import View
from rulekit.program.board import VarFamily
from rulekit.program.types import NONE

# The rules may have no move for the seat on turn in some deals that could never really happen.
_ATTEMPTS = 200


class Sampler:
    """It reads nothing but the view's public fields."""

    def __init__(self, view: View) -> None:
        self._view, self._machine = view, view.game.machine
        program, labels = view.game.program, self._machine.labels
        pack = Pack(program.deck)

        def card(text: str) -> int:
            return pack.take(labels.faces.names.index(text))

        zones = [view.zones[zone.name] for zone in program.zones]
        self._places = [[NONE if text is None else card(text) for text in z.cards] for z in zones]
        self._among = [[card(text) for text in zone.known] for zone in zones]
        self._unseen = pack.rest()

    def state(self, seed: int | None) -> State:
        seed = seed_number(seed)
        data = self._machine.undealt(seed)
        for _ in range(_ATTEMPTS - 1):
            try:
                return self._attempt(seed, data)
            except RuleError:
                continue
        return self._attempt(seed, data)

    def _attempt(self, seed: int, data: Data) -> State:
        self.deal(data)
        known, faces = Knowledge(self._machine.sight), self._machine.sight.faces
        known.look_around(data)
        for index, places in enumerate(self._places):
            seen = [place for place, card in enumerate(places) if card != NONE]
            among = [faces[card] for card in self._among[index]]
            known.learn(data, self._view.seat, ZONES + index, seen, among)
        return State.at(self._view.game, seed, data, known)

    def deal(self, data: Data) -> Data:
        """Fills `data` in, drawing on its generator."""
        view, program, labels = self._view, self._machine.program, self._machine.labels
        data[PHASE], data[PLAYER] = labels.phases.names.index(view.phase), view.player or 0
        data[DIRECTION], data[TURNS], data[MOVES_MADE] = view.direction, view.turns, view.moves_made
        if view.over:
            scores, winners = tuple(view.scores or ()), tuple(view.winners)
            data[OUTCOME] = Outcome(view.finished, scores, winners, tuple(view.payoffs))
        for index, cards in enumerate(self._zones(data)):
            data[ZONES + index] = (
                bit_set(cards) if program.zones[index].family.sorted else tuple(cards)
            )
        for at, cell in enumerate(program.cells, ZONES + len(program.zones)):
            if cell.name not in view.vars:
                data[at] = _any_value(data, cell.family)
            else:
                shown = view.vars[cell.name]
                data[at] = NONE if shown is None else labels.read(cell.family.type.kind, shown)
        return data

    def _zones(self, data: Data) -> list[list[int]]:
        zones, unseen = [], iter(shuffled(data, self._unseen))
        for places, among in zip(self._places, self._among, strict=True):
            drawn = unseen
            if among:
                others = islice(unseen, places.count(NONE) - len(among))
                drawn = iter(shuffled(data, [*among, *others]))
            zones.append([next(drawn) if card == NONE else card for card in places])
        return zones


def _any_value(data: Data, family: VarFamily) -> int:
    low, high = family.type.low, family.type.high
    if family.choices:
        return family.choices[pick(data, len(family.choices))]
    if low > high or low == limits.MIN_INT or high == limits.MAX_INT:
        return family.start
    return low + pick(data, high - low + 1)
