"""The state machine that one rule file compiles to, for one player count and set of options.

docs/semantics.md says how it runs.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import prod
from typing import Literal

from rulekit.diagnostics import Span
from rulekit.program.board import Deck, VarCell, VarFamily, Zone, ZoneFamily
from rulekit.program.expr import Expr, Fault
from rulekit.program.steps import Audience, Step
from rulekit.program.types import Kind

OptionValue = bool | int | str


@dataclass(frozen=True, slots=True)
class Rule:
    """Something that can fire. `owner` is a row's table, or an action's or exit's phase.

    `text` is its `about`; a row without one has its expression.
    """

    kind: Literal["action", "row", "effect", "exit"]
    owner: str | None
    name: str
    text: str | None
    span: Span


@dataclass(frozen=True, slots=True)
class Check:
    """A named condition. `text` is its `about` if `described`, or else its expression."""

    name: str
    text: str
    described: bool
    span: Span
    condition: Expr


@dataclass(frozen=True, slots=True)
class SeatExpr:
    """An expression about the seat that is bound to `slot`."""

    slot: int
    value: Expr


@dataclass(frozen=True, slots=True)
class Parameter:
    """One entry of `choose`. An argument is an int of `kind` from `low` to `low + size - 1`.

    `options` is a list, and `mode` says how an argument picks the item that is bound to `slot`:
    - "value": it is the item. Equal items are offered once, and none is never offered.
    - "face": the items are cards; it is the face, and binds the first card that has it.
    - "position": the items are the cards of a hidden zone; it is the index.

    The mover always sees an argument. Other seats see it if they are in `audience`; in "face"
    mode, also if they see the card during the move.

    `usual` is a list of the ints that bots try. It may read the earlier parameters' slots.
    """

    name: str
    about: str | None
    span: Span
    slot: int
    options: Expr
    mode: Literal["value", "face", "position"]
    kind: Kind
    low: int
    size: int
    audience: Audience
    usual: Expr | None = None


@dataclass(frozen=True, slots=True)
class Action:
    """Its moves have the `id_count` ids from `first_id`, the last parameter counting fastest.

    `require`, `advice` and `body` read the parameters' slots. `body` holds the action's `say`,
    its steps and its effects. `rule` is an index into Program.rules.
    """

    name: str
    rule: int
    first_id: int
    id_count: int
    last_resort: Expr
    when: Check
    parameters: tuple[Parameter, ...]
    require: tuple[Check, ...]
    advice: Expr
    body: tuple[Step, ...]

    def stride(self, index: int) -> int:
        """How far apart the ids are of moves that differ by 1 in one argument."""
        return prod(later.size for later in self.parameters[index + 1 :])

    def arguments(self, move_id: int) -> list[int]:
        offset = move_id - self.first_id
        return [p.low + offset // self.stride(n) % p.size for n, p in enumerate(self.parameters)]

    def move_id(self, arguments: Sequence[int]) -> int:
        offset = 0
        for parameter, value in zip(self.parameters, arguments, strict=True):
            offset = offset * parameter.size + value - parameter.low
        return self.first_id + offset


@dataclass(frozen=True, slots=True)
class Exit:
    rule: int
    when: Expr
    phase: int


@dataclass(frozen=True, slots=True)
class Phase:
    """`stuck` is the fault for having no legal move or, without actions, no exit that holds.

    `deserted` is for when every seat sits out, and `runaway` for entering this phase after
    PHASE_ENTRIES_PER_MOVE entries in one move.
    """

    name: str
    about: str | None
    first: Expr | None
    enter: tuple[Step, ...]
    turn_start: tuple[Step, ...]
    sits_out: SeatExpr | None
    actions: tuple[Action, ...]
    exits: tuple[Exit, ...]
    stuck: Fault
    deserted: Fault
    runaway: Fault


@dataclass(frozen=True, slots=True)
class Payoff:
    """`amount` is an int that fails unless it is from `low` to `high`."""

    amount: SeatExpr
    low: int
    high: int


@dataclass(frozen=True, slots=True)
class Ending:
    """`public_score` is whether every seat can work out all scores during play."""

    when: Expr
    score: SeatExpr
    public_score: bool
    winner: Literal["lowest", "highest"] | SeatExpr
    max_moves: int
    payoff: Payoff | None


@dataclass(frozen=True, eq=False)
class Program:
    """Actions are numbered phase by phase, so ids ascend in the order of the file.

    `expectations` has the `expect` conditions of each example, by the example's name.
    """

    name: str
    about: str | None
    players: int
    teams: int
    options: Mapping[str, OptionValue]
    deck: Deck
    choices: tuple[str, ...]
    zone_families: tuple[ZoneFamily, ...]
    zones: tuple[Zone, ...]
    var_families: tuple[VarFamily, ...]
    cells: tuple[VarCell, ...]
    deal: tuple[Step, ...]
    phases: tuple[Phase, ...]
    ending: Ending
    rules: tuple[Rule, ...]
    invariants: tuple[Check, ...]
    expectations: Mapping[str, tuple[Check, ...]]
    move_count: int
    slot_count: int

    @cached_property
    def has_usual(self) -> bool:
        """Whether bots may ever leave out a legal move."""
        actions = (action for phase in self.phases for action in phase.actions)
        return any(parameter.usual for action in actions for parameter in action.parameters)
