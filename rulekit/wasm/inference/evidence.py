"""Writes a seat's observations as the items of `generate/witness.py`."""

from array import array
from collections.abc import Iterator, Sequence
from itertools import chain

from rulekit.engine import events as ev
from rulekit.engine.memo import Memo
from rulekit.engine.observations import Observation
from rulekit.engine.tables import Tables
from rulekit.program.machine import Action, Parameter
from rulekit.program.types import NONE, Kind
from rulekit.wasm.generate.witness import FACES, Item, list_code, text_code

# A pattern says which legal moves look like one that was seen: its length; the decision, as a phase
# or ~(a question); how many cards of a set have been picked; the range of ids; whether more than
# one can fit; the action's first id; and then the digits of the id that are still to be tested.
SIZE, DECISION, PICKED, LOW, HIGH, IS_OPEN, FIRST_ID, DIGITS = range(8)
# For each: its stride, its size, the range of digits that fit, and its `low` plus 1 for a card.
STRIDE, RADIX, LEAST, SPAN, CARD_BASE, DIGIT_SIZE = range(6)

_KEPT_ITEMS = 4_096


def item(
    kind: Item, a: int = 0, b: int = 0, count: int = 0, faces: Sequence[int] = (), *rest: int
) -> bytes:
    length = FACES + len(faces) + len(rest)
    return array("i", (kind, length, a, b, count, len(faces), *faces, *rest)).tobytes()


def view_item(block: bytes) -> bytes:
    return item(Item.VIEW, 0, 0, 0, (), *array("i", block))


class EvidenceWriter:
    def __init__(self, tables: Tables) -> None:
        self._program, self._labels = tables.program, tables.labels
        self._face = {text: face for face, text in enumerate(tables.labels.faces.names)}
        self._zone = {name: zone for zone, name in enumerate(tables.labels.zones.names)}
        self._cell = {cell.name: n for n, cell in enumerate(tables.program.cells)}
        self._items, self._acts = Memo(self._item, _KEPT_ITEMS), Memo(self._act, _KEPT_ITEMS)

    def of(self, link: Observation) -> bytes:
        """The items for one move's events."""
        items, is_answer = [], bool(link.previous and link.previous.asks)
        for index, event in enumerate(link.events):
            is_answer |= event.kind == "ask"
            if type(event) is ev.Acted:
                # The cards that moved next are what a move by rank or by number must have had.
                moved = next((e for e in link.events[index:] if isinstance(e, ev.Moved)), None)
                is_theirs = moved and moved.source.endswith(f".{event.player}")
                items.append(
                    self._acts[event, is_answer, moved.cards if moved and is_theirs else ()]
                )
            elif event.kind == "set":
                # Not remembered, since True is equal to 1.
                items.append(self._item(event))
            else:
                items.append(self._items[event])
        if link.news and link.view:
            items += item(Item.PAUSED, 1) * link.asks, view_item(link.view)
        return b"".join(items)

    def _faces(self, texts: Sequence[object]) -> list[int]:
        return [self._face[text] for text in texts if isinstance(text, str) and text in self._face]

    def _value(self, kind: Kind, raw: object) -> int:
        value = self._labels.read(Kind.FACE if kind is Kind.CARD else kind, raw)
        return NONE if value is None else value

    def _item(self, event: ev.Event) -> bytes:
        match event:
            case ev.Moved():
                source, target = self._zone[event.source], self._zone[event.target]
                return item(Item.MOVE, source, target, len(event.cards), self._faces(event.cards))
            case ev.Shown():
                faces = self._faces(event.cards)
                return item(Item.SHOW, self._zone[event.zone], 0, len(faces), faces)
            case ev.Changed():
                kind = self._program.cells[cell := self._cell[event.var]].family.type.kind
                faces = self._faces([event.value]) if kind is Kind.FACE else []
                return item(Item.SET, cell, self._value(kind, event.value), 0, faces)
            case ev.Said():
                return self._said(event)
            case ev.Shuffled():
                return item(Item.SHUFFLE, self._zone[event.zone])
            case ev.Asked():
                return item(Item.ASK, list_code(event.players))
            case ev.PhaseBegan():
                return item(Item.PHASE, self._labels.phases.names.index(event.name))
            case ev.TurnBegan():
                return item(Item.TURN, event.player)
            case ev.Reversed():
                return item(Item.REVERSE)
        # The rest follow from these, or show in the view that comes after them.
        return b""

    def _said(self, event: ev.Said) -> bytes:
        faces, rest = list[int](), list[int]()
        for value in (part for part in event.parts if not isinstance(part, str)):
            kind = Kind(value.kind)
            faces += self._faces(value.items) if kind is Kind.CARD else []
            rest += None not in value.items, list_code(self._value(kind, x) for x in value.items)
        return item(Item.SAY, text_code(event.parts, event.headline), 0, 0, faces, *rest)

    def _act(self, key: tuple[ev.Acted, bool, ev.Cards]) -> bytes:
        event, is_answer, moved = key
        program, patterns, named, is_announced = self._program, list[int](), list[int](), is_answer
        questions = program.pauses.questions if program.pauses else ()
        decisions = [(~n, each.actions) for n, each in enumerate(questions)]
        if not is_answer:
            decisions = [(n, each.actions) for n, each in enumerate(program.phases)]
        for decision, actions in decisions:
            for action in (each for each in actions if each.name == event.action and each.id_count):
                is_announced |= action.silent
                for picked, arguments in _steps_of(action, event.arguments):
                    patterns += self._pattern(decision, picked, action, arguments)
                    named += chain(*map(self._meant, action.parameters, arguments))
        faces = self._faces(moved) or [*dict.fromkeys(named)]
        return item(Item.ACT, event.player, is_announced, 0, faces, *patterns)

    def _meant(self, parameter: Parameter, text: str | None) -> list[int]:
        """The faces that an argument may be about."""
        if parameter.kind is not Kind.RANK:
            return self._faces([text]) if parameter.mode == "face" else []
        rank = self._value(Kind.RANK, text)
        return [number for number, face in enumerate(self._program.deck.faces) if face.rank == rank]

    def _pattern(
        self, decision: int, picked: int, action: Action, arguments: Sequence[str | None]
    ) -> list[int]:
        spans = [*map(self._digits, action.parameters, arguments)]
        if any(not span for span in spans):
            return []
        low = action.first_id + sum(s[0] * action.stride(n) for n, s in enumerate(spans))
        high = action.first_id + sum(s[-1] * action.stride(n) for n, s in enumerate(spans)) + 1
        digits = []
        for index, (each, span) in enumerate(zip(action.parameters, spans, strict=True)):
            base = each.low + 1 if each.mode == "face" and arguments[index] is None else 0
            digits += [action.stride(index), each.size, span[0], len(span), base] * (high > low + 1)
        head = decision, picked, low, high, high > low + 1, action.first_id
        return [DIGITS + len(digits), *head, *digits]

    def _digits(self, parameter: Parameter, text: str | None) -> range:
        """An event names a twin by its face alone."""
        least, count, deck = 0, parameter.size, self._program.deck
        if text is not None and parameter.kind is Kind.TWIN:
            face = self._face.get(text, 0)
            least, count = deck.first_twin[face] - parameter.low, deck.cards.count(face)
        elif text is not None:
            least, count = self._value(parameter.kind, text) - parameter.low, 1
        return range(max(0, least), min(parameter.size, least + count))


def _steps_of(
    action: Action, arguments: Sequence[str | None]
) -> Iterator[tuple[int, Sequence[str | None]]]:
    """Each time that the action is used in the move: the cards picked so far, and its arguments."""
    earlier = len(action.parameters) - (action.suffix == "...")
    cards = arguments[earlier:]
    if action.suffix == "..." and len(arguments) >= earlier:
        yield from ((n, (*arguments[:earlier], card)) for n, card in enumerate(cards))
    elif len(arguments) >= earlier and (action.suffix or not cards):
        yield len(cards), arguments[:earlier]
