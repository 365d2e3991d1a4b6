"""A rule file's labels, worked out from one seat's view alone."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain

from rulekit import limits
from rulekit.engine.events import Value
from rulekit.engine.view_layout import TURNED_UP
from rulekit.errors import RuleError
from rulekit.game import View
from rulekit.interpreter.expressions import Evaluator, OutOfPatience
from rulekit.interpreter.knowledge import Observer
from rulekit.interpreter.quoting import filled_in
from rulekit.narrate.actions import tell_value
from rulekit.narrate.lines import Phrase, phrase
from rulekit.narrate.wording import Wording
from rulekit.program import Program
from rulekit.program.board import ZoneFamily
from rulekit.program.display import Label
from rulekit.program.pauses import Control
from rulekit.program.recursion import room_to_recurse
from rulekit.program.snapshot import Knowledge, Snapshot


@dataclass(frozen=True, slots=True)
class ShownLabel:
    """`place` is a zone's name, a seat or a team, as `label.at` says; or None, for the middle."""

    label: Label
    place: str | int | None
    pieces: Phrase

    def belongs_to(self, seat: int, teams: int) -> bool:
        return (self.label.at, self.place) in (("player", seat), ("team", seat % teams))


@room_to_recurse()
def labels_seen(view: View, names: Sequence[str], first: int = 0) -> list[ShownLabel]:
    """The labels whose `when` holds, in the file's order. `first` is as in `Wording`.

    One that fails, quotes a none or takes more than `limits.WORK_PER_LABEL` is left out.
    """
    program, shown = view.game.program, []
    if not program.display.labels:
        return []
    wording = Wording(program, names, None, first)
    evaluator = Evaluator.of(program, _stand_in(view))
    evaluator.patience = limits.WORK_PER_LABEL
    for label in program.display.labels:
        for place, values in _places(label, program):
            evaluator.slots |= zip(label.slots, values, strict=True)
            evaluator.work = 0
            with suppress(RuleError, OutOfPatience):
                if not evaluator.value(label.when):
                    continue
                parts = [
                    p if isinstance(p, str) else tell_value(Value(p.kind, p.items), wording)
                    for p in filled_in(label.text, evaluator.value, view.game.tables.labels)
                ]
                if pieces := phrase(*parts):
                    shown.append(ShownLabel(label, place, pieces))
    return shown


def _places(label: Label, program: Program) -> Iterator[tuple[str | int | None, Sequence[int]]]:
    if isinstance(label.at, ZoneFamily):
        zones = program.zones[label.at.first :][: label.at.count]
        yield from ((zone.name, zone.subscripts) for zone in zones)
    elif label.at:
        count = program.players if label.at == "player" else program.teams
        yield from ((number, (number,)) for number in range(count))
    else:
        yield None, ()


def _stand_in(view: View) -> Snapshot:
    """A state with what the view has. The unseen cards lie anyhow, since no label reads them."""
    program, tables = view.game.program, view.game.tables
    spare: dict[str, list[int]] = {}
    for card, text in enumerate(tables.labels.cards):
        spare.setdefault(text, []).append(card)
    seen = [[spare[c].pop(0) if c else None for c in zone.cards] for zone in view.zones.values()]
    among = [[spare[c].pop(0) for c in zone.known] for zone in view.zones.values()]
    unseen = (card for cards in spare.values() for card in cards)
    zones = [
        [next(rest) if card is None else card for card in cards]
        for cards, known in zip(seen, among, strict=True)
        for rest in [chain(known, unseen)]
    ]
    control = Control(len(program.cells), program.players)
    cells = [*tables.view_layout.cells.read(view.block)[: control.first]]
    mover = view.question.mover if view.question else view.player
    cells += [0] * (control.mover - control.first) + [view.seat if mover is None else mover]
    phase = tables.labels.phases.names.index(view.phase)
    state = Snapshot(
        zones, cells, [], phase=phase, player=view.seat, direction=view.direction, turns=view.turns
    )
    marks = zip(chain(*zones), tables.view_layout.turned.read(view.block), strict=False)
    state.turned = {card: mark == TURNED_UP for card, mark in marks if mark}
    state.known = [Knowledge() for _ in range(program.players)]
    me = Observer(tables, state, view.seat)
    for zone, (placed, known) in enumerate(zip(seen, among, strict=True)):
        me.see(zone, [card for card in placed if card is not None])
        me.learn(zone, (), (program.deck.cards[card] for card in known))
    return state
