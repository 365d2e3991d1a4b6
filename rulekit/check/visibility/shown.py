"""Proves that the players whom a question names have just been shown some cards.

An answer may then choose among those cards by their faces. Its moves depend on the cards as they
lie and not on anyone's memory, so every sample has some, and no engine need track knowledge.
"""

from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass, field, fields

from rulekit.check import build
from rulekit.check.visibility.control_flow import Branch, ChangeCounts, Origin, Placed
from rulekit.program import expr as e
from rulekit.program import steps as s
from rulekit.program.node import DECLARED
from rulekit.program.traverse import Node, children, descendants

_ASKER = "the player who asks"


@dataclass
class Shown:
    """What one answer may read. `read` collects the lists of cards that it does.

    `cards` is None for an answer that no question offers, of which anything is assumed.
    """

    cards: set[Hashable] | None = None
    keys: "_Keys | None" = None
    read: list[e.Expr] = field(default_factory=list)

    def covers(self, cards: e.Expr) -> bool:
        return self.cards is None or (self.keys is not None and self.keys.of(cards) in self.cards)


def shown_before(
    step: s.Ask,
    bound: Iterable[s.Step],
    branch: Branch,
    now: ChangeCounts,
    everyone: e.Expr,
    mover: int | None,
) -> Shown:
    """For a question in `branch`. `bound` has the steps that bind its operands.

    `mover` is the cell from which the answer reads the mover, if that is who asks.
    """
    alone = build.max_length(step.players) <= 1
    # Of several who answer in turn, the first may move the cards out of the others' sight.
    if step.manner == "ask" and not alone:
        return Shown(set())
    before = [Placed(each, step.span, now) for each in bound]
    for outer in branch.outwards():
        before += outer.steps
        # An earlier round of a loop may have changed anything from outside it.
        if outer.in_loop:
            break
    origins = {
        each.slot: Origin(each.value, moment, whole=True)
        for each, _, moment in before
        if isinstance(each, s.Bind)
    }
    asker = _Keys(origins, now, _ASKER, None)
    asked = asker.of(step.players)
    cards = {
        asker.of(each.cards)
        for each, _, moment in before
        if isinstance(each, s.Show) and moment.cards == now.cards
        if each.players == everyone or asker.of(each.players) == asked
    }
    return Shown(cards, _Keys(origins, now, asked if alone else "each", mover))


def _changed(value: Node, then: ChangeCounts, now: ChangeCounts) -> bool:
    """Whether the value may be another by now."""
    read = [node for node in descendants(value) if DECLARED[type(node)].reads_state]
    return then != now and any(
        (then.cards != now.cards or not isinstance(node, e.Cards))
        and not (isinstance(node, e.Register) and node.name == "player")
        for node in read
    )


@dataclass(frozen=True)
class _Keys:
    """Gives equal keys only to expressions that now have equal items, apart from none.

    `me` is the key of that player.
    """

    origins: Mapping[int, Origin]
    now: ChangeCounts
    me: Hashable
    mover: int | None

    def of(self, node: Node, names: dict[int, Hashable] | None = None) -> Hashable:
        names = {} if names is None else names
        match node:
            case e.Cast(operand=inner) | e.Ensure(operand=inner) | e.Items(items=[inner]):
                return self.of(inner, names)
            case e.Register(name="player"):
                return self.me
            case e.Cell(index=e.Const(value=self.mover)):
                return _ASKER
            case e.Let():
                names[node.slot] = self.of(node.value, names)
                return self.of(node.body, names)
            case e.Local():
                return names[node.slot] if node.slot in names else self._of_slot(node.slot)
            case e.Fold(
                reducer="list",
                clauses=[e.Each() as each, e.Only() as only],
                element=e.Cast(operand=e.Local() as item),
            ) if item.slot == each.slot and only.condition == build.is_some(item):
                return self.of(each.items, names)
        if (slot := getattr(node, "slot", None)) is not None:
            names[slot] = "item", sum(map(_is_item, names.values()))
        inside = (*DECLARED[type(node)].children, "type", "fault", "slot")
        details = [getattr(node, each.name) for each in fields(node) if each.name not in inside]
        return type(node).__name__, *details, *(self.of(child, names) for child in children(node))

    def _of_slot(self, slot: int) -> Hashable:
        origin = self.origins.get(slot)
        if not origin or _changed(origin.value, origin.moment, self.now):
            return slot
        # It was bound before the question.
        return _Keys(self.origins, self.now, _ASKER, None).of(origin.value)


def _is_item(key: Hashable) -> bool:
    return isinstance(key, tuple) and key[0] == "item"
