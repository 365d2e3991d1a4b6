"""The state machine that one rule file compiles to, for one player count and set of options.

docs/semantics.md says how it runs.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from math import prod
from typing import Literal

from rulekit.diagnostics import Span
from rulekit.program.board import Deck, VarCell, VarFamily, Zone, ZoneFamily
from rulekit.program.card_vars import CardVars
from rulekit.program.display import Display
from rulekit.program.expr import Expr, Fault, Local, Template
from rulekit.program.pauses import Control, HiddenCell, Manner
from rulekit.program.steps import Audience, Step
from rulekit.program.types import Kind, ListOf

OptionValue = bool | int | str


@dataclass(frozen=True, slots=True)
class Rule:
    """Something that can fire. `owner` is a row's table, or an action's or exit's phase.

    `text` is its `about`; a row without one has its expression, and is not `described`.
    """

    kind: Literal["action", "row", "effect", "exit"]
    owner: str | None
    name: str
    text: str | None
    span: Span
    described: bool = True


@dataclass(frozen=True, slots=True)
class Check:
    """A named condition. `text` is its `about` if `described`, or else its expression.

    `worded` is the condition with the refusals of its rows, if any has one.
    """

    name: str
    text: str
    described: bool
    span: Span
    condition: Expr
    refusal: Template = ()
    worded: Expr | None = None

    def mapped(self, change: Callable[[Expr], Expr]) -> "Check":
        """With `change` applied to each of its expressions."""
        return replace(
            self,
            condition=change(self.condition),
            refusal=map_template(self.refusal, change),
            worded=self.worded and change(self.worded),
        )


def map_template(template: Template, change: Callable[[Expr], Expr]) -> Template:
    return tuple(part if isinstance(part, str) else change(part) for part in template)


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
      Where vars tell twins apart, `kind` is TWIN: the first card of each look is offered, by its
      face and the number of its twins before it. Unless the cards are `located`, only those in
      the mover's sight show their vars. One that `is_a_pick` passes over the picks made so far.
      With `every_twin` all are offered, since the view does not say which look alike.
    - "position": the items are the cards of a hidden zone; it is the index.

    The mover always sees an argument. Other seats see it if they are in `audience`; in "face"
    mode, also if they see the card during the move.

    `usual` is a list of the ints that bots try. It may read the earlier parameters' slots.

    With `some`, a list of sizes, the slot is bound to a sorted list of so many of the cards.
    Lowering turns such an action into one that picks a card and one that ends the picking.

    `refusal` reads the earlier parameters' slots, and the refused argument or faces in `slot`.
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
    some: Expr | None = None
    refusal: Template = ()
    located: bool = True
    is_a_pick: bool = False
    every_twin: bool = False

    def face(self, deck: Deck, argument: int) -> int:
        """The face that an argument names, in "face" mode."""
        return deck.twins[argument][0] if self.kind is Kind.TWIN else argument

    @property
    def bound(self) -> Local:
        """Reads the slot."""
        options = self.options.type
        assert isinstance(options, ListOf)
        if self.some and isinstance(sizes := self.some.type, ListOf):
            most = max(0, min(sizes.item.high, options.max_length))
            return Local(ListOf(options.item.required(), most), self.slot)
        return Local(options.item.required(), self.slot)


@dataclass(frozen=True, slots=True)
class Action:
    """Its moves have the `id_count` ids from `first_id`, the last parameter counting fastest.

    `require`, `advice` and `body` read the parameters' slots. `body` holds the action's `say`,
    its steps and its effects. `rule` is an index into Program.rules. It is `secret` if which
    moves it offers depends on what not every seat sees. With `confirm`, the table asks first.

    Lowering makes answers and picks `silent`: their bodies only note the choice, and the move is
    made by an `Announce`. `suffix` ends the text of a pick. `written` is the action as checked.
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
    secret: bool = False
    confirm: bool = False
    silent: bool = False
    suffix: Literal["...", "done"] | None = None
    written: "Action | None" = None
    # An answer's parameters by name, for explaining. Lowering keeps those that its question stores.
    given: tuple[tuple[str, Expr], ...] = ()
    # The lists of hidden cards that an answer reads, having been shown them.
    shown: tuple[Expr, ...] = ()

    @property
    def is_decline(self) -> bool:
        """Whether it passes up an invitation. A phase may have another action of that name."""
        return self.silent and not self.written

    @property
    def picks_a_set(self) -> bool:
        return bool(self.parameters and self.parameters[-1].some)

    def stride(self, index: int) -> int:
        """How far apart the ids are of moves that differ by 1 in one argument."""
        return prod(later.size for later in self.parameters[index + 1 :])

    def arguments(self, move_id: int) -> list[int]:
        offset, found = move_id - self.first_id, []
        for parameter in reversed(self.parameters):
            offset, digit = divmod(offset, parameter.size)
            found.append(parameter.low + digit)
        return found[::-1]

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
    PHASE_ENTRIES_PER_MOVE entries in one move. `starts_deal` is a hint for the table.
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
    starts_deal: bool = False


@dataclass(frozen=True, slots=True)
class Deferred:
    """The step of a `later`, and the slots that it takes from the queue."""

    slots: tuple[Local, ...]
    body: tuple[Step, ...]


@dataclass(frozen=True, slots=True)
class Question:
    """One place where a move may wait. While it is open, its actions replace the phase's.

    It is `secret` if not every seat could tell who can answer.
    """

    name: str
    manner: Manner
    secret: bool
    actions: tuple[Action, ...]
    stuck: Fault


@dataclass(frozen=True, slots=True)
class Pauses:
    """What lowering makes of questions, `later` steps and sets.

    Steps that may pause only set `control.segment`, and `continuation` runs them until they are
    done or a question is open. `reopen` settles anew who can answer, for a state made from outside.
    `picked` has, for each seat, the cells of the set that it is picking: a length, then cards.
    Where vars tell twins apart, the picks' arguments are in the cells from `picked_twins`.
    """

    control: Control
    cells: tuple[HiddenCell, ...]
    picked: tuple[range, ...]
    questions: tuple[Question, ...]
    continuation: tuple[Step, ...]
    reopen: tuple[Step, ...]
    picked_twins: tuple[int, ...] = ()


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


@dataclass(frozen=True, slots=True)
class Probes:
    """What a simulation adds to a program in order to measure its games.

    Steps all over the program add to `counters`, which follow its other cells. Whoever plays a
    game runs `start` at its first decision and `end` when it is over, and then reads them.
    """

    counters: tuple[HiddenCell, ...]
    start: tuple[Step, ...]
    end: tuple[Step, ...]


@dataclass(frozen=True, eq=False)
class Program:
    """Actions are numbered phase by phase, so ids ascend in the order of the file.

    `expectations` has the `expect` conditions of each example, by the example's name. `answers` has
    a copy of an answer for each question that offers it. Lowering moves those and `deferred` into
    `pauses`, and keeps the program as it was in `source`.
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
    display: Display
    answers: tuple[Action, ...] = ()
    deferred: tuple[Deferred, ...] = ()
    pauses: Pauses | None = None
    source: "Program | None" = None
    card_vars: CardVars = field(default_factory=CardVars)
    probes: Probes | None = None
    turns_cards: bool = False
    # Whether twins are told apart only because a choice mixes the cards of several zones.
    mixes_zones: bool = False

    @property
    def written(self) -> "Program":
        """With `Ask`, `Later` and sets as the author wrote them, for whatever reads the rules."""
        return self.source or self

    @property
    def hidden_cells(self) -> tuple[HiddenCell, ...]:
        cells = self.pauses.cells if self.pauses else ()
        return cells + self.probes.counters if self.probes else cells

    @property
    def actions(self) -> list[Action]:
        """Those of every phase, then those of every question."""
        holders: list[Phase | Question] = [*self.phases]
        holders += self.pauses.questions if self.pauses else ()
        return [action for holder in holders for action in holder.actions] + [
            answer for answer in self.answers if answer.id_count
        ]

    def decision(self, phase: int, cells: Sequence[int]) -> Phase | Question:
        """Whose actions are on offer in a live state."""
        if self.pauses and (question := cells[self.pauses.control.question]):
            return self.pauses.questions[question - 1]
        return self.phases[phase]

    @property
    def tells_twins_apart(self) -> bool:
        """Whether a card that is chosen by its face is a TWIN."""
        return bool(self.card_vars or self.turns_cards or self.mixes_zones) and self.deck.has_twins

    @cached_property
    def has_usual(self) -> bool:
        """Whether bots may ever leave out a legal move."""
        return any(parameter.usual for action in self.actions for parameter in action.parameters)
