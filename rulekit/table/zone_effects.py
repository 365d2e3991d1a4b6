"""Static analysis of the zones that a move may take cards from and put them in.

A refused move cannot be tried, so this is how a click is matched with one.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from itertools import product
from typing import assert_never

from rulekit.interpreter.expressions import OPERATORS
from rulekit.program import expr as x
from rulekit.program import steps
from rulekit.program.machine import Action, Parameter, Phase, Program, Question
from rulekit.program.traverse import Node, children, descendants
from rulekit.program.types import NONE, Scalar

_MOST_VALUES = 1024

Known = Mapping[int, int]
_Transfer = steps.MoveCards | steps.Draw


class ZoneEffects:
    """What one action may touch. An answer may hold too many zones, but never too few.

    `sources` and `targets` are those of its main step that moves cards, in every branch. That is
    the first that an argument steers, and then the action is `steered`; or else just the first.

    `decide` gives a condition's value, or None. With it, cards come from the branch that holds.
    """

    def __init__(
        self,
        program: Program,
        action: Action,
        seat: int,
        decide: Callable[[x.Expr], bool | None] = lambda _: None,
    ) -> None:
        self.action = action
        self._decide = decide
        self._program = program
        self._seat = seat
        self._bound: dict[int, x.Expr] = {p.slot: p.options for p in action.parameters}
        self._lists = {p.slot for p in action.parameters}
        for node in descendants(*action.body, *self._bound.values()):
            if isinstance(node, x.Let | steps.Bind):
                self._bound[node.slot] = node.value
            elif isinstance(node, x.Each | x.EachSubset | x.EachBestGroup | steps.Pick):
                self._bound[node.slot] = node.items
                self._lists.add(node.slot)
        self._chosen = {p.slot for p in action.parameters}
        steered = self._first_transfers(action.body, steered=True)
        self.steered = bool(steered)
        self._transfers = steered or self._first_transfers(action.body, steered=False)

    def _first_transfers(self, body: Sequence[steps.Step], *, steered: bool) -> list[_Transfer]:
        for step in body:
            found = []
            match step:
                case steps.Fire():
                    break
                case steps.MoveCards() | steps.Draw():
                    found = [step] if not steered or self._is_steered(step) else []
                case steps.When():
                    inside = steered and not self._reads_an_argument(step.condition)
                    for branch in step.then, step.otherwise:
                        found += self._first_transfers(branch, steered=inside)
                case steps.Loop() | steps.While():
                    found = self._first_transfers(step.body, steered=steered)
                case steps.Say() | steps.Show() | steps.Bind() | steps.Pick() | steps.Assign():
                    pass
                case steps.Shuffle() | steps.Gather() | steps.DealRounds() | steps.Redeal():
                    pass
                case steps.Reverse() | steps.Skip() | steps.KeepTurn() | steps.GiveTurn():
                    pass
                case steps.Goto() | steps.EndGame() | steps.Ask() | steps.Later():
                    pass
                case steps.SetCardVar():
                    pass
                case steps.ActAs() | steps.Open() | steps.Announce() | steps.TurnCards():
                    pass
                case _:
                    assert_never(step)
            if found:
                return found
        return []

    def _is_steered(self, step: _Transfer) -> bool:
        operands = (part for part in children(step) if not isinstance(part, steps.Clearance))
        return any(map(self._reads_an_argument, operands))

    def _reads_an_argument(self, node: Node) -> bool:
        slots, waiting = set[int](), [node]
        while waiting:
            read = {
                inner.slot for inner in descendants(waiting.pop()) if isinstance(inner, x.Local)
            }
            waiting += [self._bound[slot] for slot in read - slots if slot in self._bound]
            slots |= read
        return bool(slots & self._chosen)

    def offered_from(self, parameter: Parameter, move_id: int) -> set[str]:
        """The zones whose cards a parameter chooses among."""
        return self._names(self._homes(parameter.options, self._known(move_id), set()))

    def sources(self, move_id: int) -> set[str]:
        known, zones = self._known(move_id), set[int]()
        for step in self._transfers:
            if isinstance(step, steps.Draw):
                zones |= self._values(step.source, known)
            else:
                zones |= self._homes(step.cards, known, set())
        return self._names(zones)

    def targets(self, move_id: int) -> set[str]:
        known, zones = self._known(move_id), set[int]()
        for step in self._transfers:
            zones |= self._values(step.target if isinstance(step, steps.Draw) else step.zone, known)
        return self._names(zones)

    def move_ids(self, most: int) -> range:
        """The action's ids, legal or not; if there are more than `most`, an even sample."""
        first, count = self.action.first_id, self.action.id_count
        return range(first, first + count, -(-count // most) | 1)

    def _names(self, zones: set[int]) -> set[str]:
        return {self._program.zones[z].name for z in zones if 0 <= z < len(self._program.zones)}

    def _known(self, move_id: int) -> Known:
        known, cards = {}, self._program.deck.cards
        for parameter, value in zip(
            self.action.parameters, self.action.arguments(move_id), strict=True
        ):
            if parameter.mode == "value":
                known[parameter.slot] = value
            elif parameter.mode == "face":
                face = parameter.face(self._program.deck, value)
                known |= {parameter.slot: cards.index(face)} if face in cards else {}
        return known

    def _homes(self, node: x.Expr, known: Known, followed: set[int]) -> set[int]:
        """The zones in which the cards of `node` may lie."""
        inner: Sequence[x.Expr] = ()
        match node:
            case x.Cards():
                return self._values(node.zone, known)
            case x.Local() if node.slot in self._bound and node.slot not in followed:
                followed.add(node.slot)
                inner = [self._bound[node.slot]]
            case x.Item() | x.Slice() | x.Reversed() | x.Distinct():
                inner = [node.items]
            case x.Items():
                inner = node.items
            case x.Ensure() | x.Cast():
                inner = [node.operand]
            case x.Fold():
                inner = [node.element]
            case x.Difference():
                inner = [node.left]
            case x.Concat():
                inner = [node.left, node.right]
            case x.If() if (holds := self._decide(node.condition)) is not None:
                inner = [node.then if holds else node.otherwise]
            case _:
                inner = _outcomes(node)
        return set().union(*(self._homes(part, known, followed) for part in inner))

    def _values(self, node: x.Expr, known: Known) -> set[int]:
        """The ints that a scalar may be. Of a huge range, only the start."""
        match node:
            case x.Const():
                return {node.value}
            case x.Register(name="player"):
                return {self._seat}
            case x.Local() if node.slot in known:
                return {known[node.slot]}
            case x.Local() if node.slot in self._bound and node.slot not in self._lists:
                return self._values(self._bound[node.slot], known)
            case x.Ensure() | x.Cast():
                return self._values(node.operand, known) - {NONE}
            case x.Lookup():
                indexes = self._values(node.index, known)
                return {node.table[i] for i in indexes if 0 <= i < len(node.table)}
            case x.Arithmetic():
                left, right = self._values(node.left, known), self._values(node.right, known)
                if node.operator in ("//", "%"):
                    right -= {0}
                if len(left) * len(right) < _MOST_VALUES:
                    return {OPERATORS[node.operator](a, b) for a, b in product(left, right)}
            case x.If() if (holds := self._decide(node.condition)) is not None:
                return self._values(node.then if holds else node.otherwise, known)
            case x.If() | x.Let() | x.Table():
                return set().union(*(self._values(part, known) for part in _outcomes(node)))
        assert isinstance(node.type, Scalar)
        return set(range(node.type.low, node.type.high + 1)[:_MOST_VALUES])


def _outcomes(node: x.Expr) -> list[x.Expr]:
    """The branches of `node`, one of which is its value."""
    match node:
        case x.If():
            return [node.then, node.otherwise]
        case x.Let():
            return [node.body]
        case x.Table():
            return [row.value for row in node.rows]
    return []


@lru_cache(maxsize=1024)
def effects_by_action(program: Program, decision: int, seat: int) -> Mapping[str, ZoneEffects]:
    """The zone effects of each action of one of `decisions(program)`, by name."""
    actions = decisions(program)[decision].actions
    return {each.name: ZoneEffects(program, each.written or each, seat) for each in actions}


def decisions(program: Program) -> list[Phase | Question]:
    return [*program.phases, *(program.pauses.questions if program.pauses else ())]
