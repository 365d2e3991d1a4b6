"""Where a program goes by the physical card, and not just by its face or its place.

Twins may be one outcome only if numbering them in another way changes nothing that can be seen.
The analysis errs on the side of keeping them apart, which is always exact.
"""

from collections.abc import Iterable, Iterator

from rulekit.program import Program
from rulekit.program import expr as e
from rulekit.program import steps as s
from rulekit.program.board import Zone
from rulekit.program.traverse import CHECKS, Node, Site, children, descendants, map_roots, roots
from rulekit.program.types import NONE, Kind, ListOf

_NOT_IN_PLAY = (*CHECKS, "advice", "usual")


def card_kinds(program: Program) -> list[int]:
    """For each card, the first one that the rules cannot tell from it."""
    faces = program.deck.cards
    if _reads_numbers(program) or _follows_through_mixing(program):
        return list(range(len(faces)))
    return [faces.index(face) for face in faces]


def held_cards(program: Program) -> frozenset[int]:
    """The ids of the nodes whose cards may have been shuffled since they were taken from a zone."""
    return frozenset(
        id(node)
        for node in _physical(roots(program))
        if _is_card(node) and (isinstance(node, e.Local) or _makes_card(node))
    )


def _is_card(node: Node) -> bool:
    type_ = getattr(node, "type", None)
    item = type_.item if isinstance(type_, ListOf) else type_
    return item is not None and item.kind is Kind.CARD


def _makes_card(node: Node) -> bool:
    """Whether it turns a number into a card, as when a paused move takes one out of its cells."""
    if isinstance(node, e.Const):
        return _is_card(node) and node.value != NONE
    if isinstance(node, e.Cast | e.Ensure):
        return _is_card(node) and not _is_card(node.operand)
    return _is_card(node) and isinstance(node, e.Lookup | e.Cell | e.Range | e.Arithmetic)


def _physical(nodes: Iterable[Node]) -> Iterator[Node]:
    """The nodes and those inside them, but not a card that is only looked up in a table."""
    for node in nodes:
        yield node
        inside = children(node)
        if isinstance(node, e.Lookup):
            while isinstance(inside[0], e.Cast | e.Ensure):
                inside = children(inside[0])
            inside = [] if isinstance(inside[0], e.Local) else inside
        yield from _physical(inside)


def _reads_numbers(program: Program) -> bool:
    """Whether a card's number is stored, computed with or sorted by."""
    faces = program.deck.cards

    def reads_number(node: Node) -> bool:
        if isinstance(node, e.Lookup) and _is_card(node.index):
            return len(set(zip(faces, node.table, strict=False))) > len(set(faces))
        if isinstance(node, e.Fold) and node.reducer in ("sorted", "min", "max"):
            return _is_card(node.key or node.element)
        if isinstance(node, e.Cast | e.Arithmetic) and not _is_card(node):
            return any(map(_is_card, children(node)))
        return _makes_card(node)

    return any(map(reads_number, descendants(*roots(program, _NOT_IN_PLAY))))


def _follows_through_mixing(program: Program) -> bool:
    """Whether one move may single out a card, mix it with its twins and then tell which it is."""
    blocks: list[tuple[s.Block, Site]] = []

    def note(block: s.Block, site: Site) -> s.Block:
        blocks.append((block, site))
        return block

    map_roots(program, block=note)
    played = [(block, site) for block, site in blocks if site.role != "deal"]
    sorts = any(_sorts(program, node) for block, _ in played for node in descendants(*block))
    # An action's steps come first in a move. Any others may follow any.
    return any(
        _Scan(program, site, sorts and site.role != "do").tells(block) for block, site in played
    )


def _zones(program: Program, zone: e.Expr) -> tuple[Zone, ...]:
    assert not isinstance(zone.type, ListOf)
    return tuple(program.zones[zone.type.low : zone.type.high + 1])


def _may_be_sorted(program: Program, zone: e.Expr) -> bool:
    return any(each.family.sorted for each in _zones(program, zone))


def _sorts(program: Program, node: Node) -> bool:
    if isinstance(node, s.Draw):
        return _may_be_sorted(program, node.target) or _may_be_sorted(program, node.source)
    if isinstance(node, s.SetCardVar | s.TurnCards):
        return any(zone.family.sorted for zone in program.zones)
    return isinstance(node, s.MoveCards) and _may_be_sorted(program, node.zone)


class _Scan:
    """Goes through steps in order. There are two ways to tell twins apart.

    A slot may hold a card across a shuffle, which draws faces without regard to it. Or twins may
    meet in a sorted zone, where their numbers order them, and a step then takes cards from there.
    """

    def __init__(self, program: Program, site: Site, has_sorted: bool) -> None:
        self._program, self._has_sorted = program, has_sorted
        self._bound = {each.slot for each in site.action.parameters} if site.action else set()
        self._shuffled: set[int] = set()

    def tells(self, block: Iterable[s.Step]) -> bool:
        return any(map(self._step_tells, block))

    def _step_tells(self, step: s.Step) -> bool:
        inner = [child for child in children(step) if isinstance(child, s.Step)]
        own: list[Node] = [child for child in children(step) if not isinstance(child, s.Step)]
        sources = _zones(self._program, step.source) if isinstance(step, s.Draw) else ()
        restocks = [zone.restock for zone in sources if zone.restock]
        self._bound |= {node.slot for node in own if isinstance(node, e.Each | e.EachSubset)}
        self._bound |= {node.slot for node in own if isinstance(node, e.EachBestGroup)}
        for _ in range(2 if isinstance(step, s.Loop | s.While) else 1):
            if self._uses_shuffled(own) or self._takes_sorted(step, [*own, *restocks]):
                return True
            if self.tells(inner):
                return True
        if isinstance(step, s.Bind | s.Pick):
            self._bound.add(step.slot)
            self._shuffled.discard(step.slot)
        if restocks or isinstance(step, s.Shuffle | s.Redeal):
            self._shuffled |= self._bound
        self._has_sorted |= _sorts(self._program, step)
        return False

    def _uses_shuffled(self, nodes: Iterable[Node]) -> bool:
        return any(
            isinstance(node, e.Local) and _is_card(node) and node.slot in self._shuffled
            for node in _physical(nodes)
        )

    def _takes_sorted(self, step: s.Step, nodes: Iterable[Node]) -> bool:
        if not self._has_sorted:
            return False
        if isinstance(step, s.Draw) and _may_be_sorted(self._program, step.source):
            return True
        # Clauses, placeholders and clearances have no type, but hold expressions.
        parts = [
            part for node in nodes for part in ([node] if hasattr(node, "type") else children(node))
        ]
        # Showing all of a zone favours no twin.
        tells_only = isinstance(step, s.Show | s.Say)
        taken = [p for p in parts if _is_card(p) and not (tells_only and isinstance(p, e.Cards))]
        return any(
            isinstance(node, e.Cards) and _may_be_sorted(self._program, node.zone)
            for node in descendants(*taken)
        )
