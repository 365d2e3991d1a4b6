"""The mutable state of one compilation of a rule file."""

from collections.abc import Hashable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Literal

from rulekit import limits
from rulekit.check.values import Binding, Reads, Reported, TypedExpr
from rulekit.check.visibility.control_flow import ControlFlow
from rulekit.diagnostics import Diagnostics, Note, Span
from rulekit.program import expr as e
from rulekit.program.board import Deck, VarFamily, ZoneFamily
from rulekit.program.card_vars import CardVarFamily
from rulekit.program.machine import Action, Deferred, OptionValue, Rule
from rulekit.program.pauses import Control
from rulekit.program.steps import Audience, SetCardVar
from rulekit.program.types import NONE, Kind, Scalar, Type
from rulekit.syntax import model
from rulekit.syntax.expr import ast

if TYPE_CHECKING:
    from rulekit.check.visibility.shown import Shown

Function = model.Definition | model.RuleTable
Named = model.Option | model.Zone | model.Var | Function
# With a zone's name, a key of `Context.effects`. No phase can have this name.
ARRIVES_IN = "arrives in"
# Cards by their `structure`: with True those that are face up, with False those not face down.
Proofs = tuple[tuple[Hashable, bool], ...]


class TooLarge(Exception):
    """Abandons the whole compilation, after a limit has been reported."""


@dataclass(frozen=True, slots=True)
class Mention:
    """What the name at some place means, for editors. `declared` is None for a built-in.

    Only the name `candidates.CURSOR` has `candidates`.
    """

    summary: str
    about: str | None
    declared: Span | None
    candidates: "tuple[Candidate, ...] | None" = None


@dataclass(frozen=True, slots=True)
class Candidate:
    """A name that could stand at the cursor. `sort` is such as "zone", "function" or "label"."""

    name: str
    sort: str
    mention: Mention


@dataclass(frozen=True, slots=True)
class Frame:
    """A definition, rule, procedure or effect that is being inlined."""

    entry: model.NamedEntry
    called_at: Span
    untyped_parameters: bool


@dataclass
class Context:
    rules: model.RuleFile
    players: int
    options: Mapping[str, OptionValue]
    diagnostics: Diagnostics

    teams: int = 0
    deck: Deck = field(default_factory=lambda: Deck((), (), (), ()))
    # Whether the number of cards can be trusted, so that a short deal is a mistake of its own.
    deck_is_sound: bool = False
    labels: dict[Kind, dict[str, int]] = field(default_factory=dict)
    # Each attribute with its value for each rank.
    attributes: dict[str, tuple[model.Attribute, tuple[int, ...]]] = field(default_factory=dict)
    names: dict[str, Named] = field(default_factory=dict)
    functions: dict[str, Function] = field(default_factory=dict)
    procedures: dict[str, model.Procedure] = field(default_factory=dict)
    answers: dict[str, model.Answer] = field(default_factory=dict)
    phases: dict[str, int] = field(default_factory=dict)
    # Effects by what they follow: ("", procedure), (phase, action), (None, answer) or
    # (ARRIVES_IN, zone).
    effects: dict[tuple[str | None, str], list[model.Effect]] = field(default_factory=dict)
    families: dict[str, ZoneFamily | VarFamily] = field(default_factory=dict)
    fireable: list[Rule] = field(default_factory=list)

    # Names the place that must be constant, for messages. None where the state may be read.
    constant_only: str | None = None
    # An action's parameters, while checking the keys that run before all of them are chosen.
    unchosen: frozenset[str] = frozenset()
    # Whether this decides an action's moves or advice, so that a view must be enough for it.
    as_the_mover: bool = False
    # The `from` that is being checked, in which a range may be as long as the move ids allow.
    choosing: Span | None = None
    # What `next` reads, through `sits_out`. None inside `sits_out`, which cannot use it.
    next_reads: Reads | None = field(default_factory=Reads)
    # Whether everyone else may sit out.
    next_may_be_me: bool = True
    # The key of an action that is being checked as the mover. A label is read as `advice` is.
    reading: str | None = None
    # In an answer, the cards that were shown just before its question.
    shown: "Shown | None" = None
    # How many rows have been given their refusals. None outside an action's `require`.
    row_refusals: int | None = None
    reads: Reads = field(default_factory=Reads)
    frames: list[Frame] = field(default_factory=list)
    depth: int = 0
    nodes: int = 0

    # Whether this is inside an answer or a `later` step, where `me` need not be the mover.
    in_pause: bool = False
    inlined_answers: list[Action] = field(default_factory=list)
    # An entry is None while its step is being checked.
    deferred: list[Deferred | None] = field(default_factory=list)
    # For each `later` in the file: its entries in `deferred`, and what each assumes of its values.
    laters: dict[object, list[tuple[int, list[Binding]]]] = field(default_factory=dict)
    # By slot: who knows what it was worked out from, and who sees its cards.
    secrecy: dict[int, tuple[Reads, Audience]] = field(default_factory=dict)
    # Arguments that are handed on before it is clear how secret they are: from an earlier pass.
    secret_arguments: Mapping[Span, Audience] = field(default_factory=dict)
    # Whether to tell arguments as widely as the releases did whose pickles are of version 2.
    as_released: bool = False

    # Whether a step turns cards, and the zones that one may cover: known from an earlier pass.
    turns_cards: bool = False
    covered: Mapping[str, Span] = field(default_factory=dict)
    met_turning: bool = False
    # Whether twins are told apart because a choice mixes zones: known from an earlier pass.
    mixes_zones: bool = False
    proofs: Proofs = ()

    slot_count: int = 0
    # The phases that the phase being checked can lead to.
    gotos: set[int] = field(default_factory=set)
    loop_spans: dict[int, Span] = field(default_factory=dict)
    control_flow: ControlFlow = field(default_factory=ControlFlow)
    # Each read and each setting of a var on cards, as often as it is inlined.
    card_var_uses: dict[Span, list[e.CardVar | SetCardVar]] = field(default_factory=dict)
    # The slots of the cards that arrival effects run for.
    arriving: set[int] = field(default_factory=set)
    used: set[Span] = field(default_factory=set)
    mentions: dict[Span, Mention] = field(default_factory=dict)
    _rule_numbers: dict[int, int] = field(default_factory=dict)

    @property
    def choices(self) -> dict[str, int]:
        return self.labels[Kind.CHOICE]

    def mistake(self, code: str, message: str, span: Span, hint: str | None = None) -> Reported:
        """Reports an error, and gives the exception that abandons the piece being checked."""
        notes: tuple[Note, ...] = ()
        if self.frames and self.frames[-1].untyped_parameters and code == "wrong-type":
            notes = (Note("with the arguments given here", self.frames[-1].called_at),)
        self.diagnostics.error(code, message, span, hint, notes)
        return Reported()

    def too_large(self, message: str, span: Span, hint: str | None = None) -> TooLarge:
        self.diagnostics.error("game-too-large", message, span, hint)
        return TooLarge()

    def damaged(self, *sections: str) -> bool:
        """Whether a name may be missing only because its declaration could not be read."""
        return not self.rules.damaged.isdisjoint(sections)

    def descend(self, span: Span) -> None:
        """Counts one more node and one more level of nesting. The caller restores `depth`."""
        self.nodes += 1
        self.depth += 1
        if self.depth > limits.INLINED_DEPTH:
            raise self.too_deep(span)
        if self.nodes > limits.INLINED_NODES:
            raise self.too_many_nodes(span)

    def too_deep(self, span: Span) -> TooLarge:
        message = f"with its definitions written out, this nests over {limits.INLINED_DEPTH} deep"
        return self.too_large(message, self.frames[0].called_at if self.frames else span)

    def too_many_nodes(self, span: Span) -> TooLarge:
        message = (
            "with every definition and procedure written out where it is used, "
            f"the rules have more than {limits.INLINED_NODES:,} parts"
        )
        return self.too_large(message, span, "use `let` or a parameter to work a value out once")

    def for_a_hint(self) -> "Context":
        """A copy that counts its own rules and nodes, and in which `me` need not be the mover."""
        apart = replace(self, fireable=[], _rule_numbers={}, nodes=0, used=set(), secrecy={})
        apart.in_pause, apart.reading = True, "advice"
        return apart

    def new_local(self, type_: Type) -> e.Local:
        self.slot_count += 1
        return e.Local(type_, self.slot_count - 1)

    def note_secrecy(self, named: e.Expr, reads: Reads, faces: Audience = Audience.ALL) -> None:
        """A paused move keeps the value, and may give it to the views of those who know it."""
        if isinstance(named, e.Local):
            self.secrecy.setdefault(named.slot, (reads, faces))

    @property
    def control(self) -> Control:
        cells = sum(each.count for each in self.families.values() if type(each) is VarFamily)
        return Control(cells, self.players)

    @property
    def tells_twins_apart(self) -> bool:
        on_cards = any(isinstance(each, CardVarFamily) for each in self.families.values())
        return (on_cards or self.turns_cards or self.mixes_zones) and self.deck.has_twins

    def type_of(self, kind: Kind) -> Scalar:
        """The type that holds every value of an enumerable kind."""
        counts = {Kind.PLAYER: self.players, Kind.TEAM: self.teams, Kind.CARD: len(self.deck.cards)}
        return Scalar(kind, 0, (counts[kind] if kind in counts else len(self.labels[kind])) - 1)

    def label(self, kind: Kind, value: int) -> str:
        """A value of any kind but a zone, as a rule file writes it."""
        if value == NONE:
            return "none"
        if kind is Kind.BOOL:
            return "true" if value else "false"
        if kind is Kind.CARD:
            kind, value = Kind.FACE, self.deck.cards[value]
        texts = (text for text, number in self.labels.get(kind, {}).items() if number == value)
        return next(texts, str(value))

    @contextmanager
    def watching(self) -> Iterator[Reads]:
        """Collects the reads of the expressions that are checked inside the `with` block."""
        outer, self.reads = self.reads, Reads(first_slot=self.slot_count)
        try:
            yield self.reads
        finally:
            self.reads = outer

    @contextmanager
    def reading_for(self, key: str) -> Iterator[None]:
        outer, self.reading = self.reading, key
        try:
            yield
        finally:
            self.reading = outer

    def mention(self, name: ast.Name, entry: model.NamedEntry, summary: str) -> None:
        self.used.add(entry.name.span)
        self.mentions[name.span] = Mention(summary, entry.about, entry.name.span)

    def rule_number(
        self,
        kind: Literal["action", "row", "effect", "exit"],
        owner: str | None,
        entry: model.NamedEntry,
    ) -> int:
        """The index in Program.rules of an entry, however often it is inlined."""
        if id(entry) not in self._rule_numbers:
            self._rule_numbers[id(entry)] = len(self.fireable)
            text = entry.about or (entry.text if isinstance(entry, model.RuleRow) else None)
            name = entry.name
            self.fireable.append(Rule(kind, owner, name.text, text, name.span, bool(entry.about)))
        return self._rule_numbers[id(entry)]

    def share(self, value: TypedExpr, bound: list[tuple[int, e.Expr]]) -> TypedExpr:
        """A form of `value` that is free to read repeatedly.

        Any new binding is added to `bound`.
        """
        if value.broken or is_settled(value.expr):
            return value
        local = self.new_local(value.type)
        bound.append((local.slot, value.expr))
        return value.with_expr(local)


def is_constant(expr: e.Expr) -> bool:
    if isinstance(expr, e.Items):
        return all(isinstance(item, e.Const) for item in expr.items)
    if isinstance(expr, e.Range):
        return isinstance(expr.low, e.Const) and isinstance(expr.high, e.Const) and not expr.fault
    return isinstance(expr, e.Const)


def is_settled(expr: e.Expr) -> bool:
    """Whether `expr` costs nothing, and keeps its value for the rest of any block of steps."""
    if isinstance(expr, e.Register):
        return expr.name == "player"
    return isinstance(expr, e.Local) or is_constant(expr)
