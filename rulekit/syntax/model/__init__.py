"""A rule file after merging and the schema check: declarations with parsed expressions.

Names are not resolved yet. Entries are in merged order. An entry with a reported mistake is
still here under its name, with `ast.Invalid` or None for what could not be read, so that its
uses cause no further messages.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from rulekit.diagnostics import Source, Span
from rulekit.limits import MAX_INT, MIN_INT
from rulekit.syntax.expr.ast import Expr, Name, Step, Template

SeenBy = Literal["all", "owner", "team", "others", "nobody"]
MeasuredAt = Literal["start", "deal_end", "end"]
Layout = Literal["stack", "fan", "row", "column", "aside"]


@dataclass(frozen=True, slots=True)
class NamedEntry:
    name: Name
    about: str | None


@dataclass(frozen=True, slots=True)
class Players:
    span: Span
    minimum: int
    maximum: int
    default: int


@dataclass(frozen=True, slots=True)
class Option(NamedEntry):
    """`default` fits the option's bounds or choices; it is None only after a reported mistake."""

    default: bool | int | str | None
    minimum: int | None
    maximum: int | None
    choices: tuple[Name, ...]


def int_bounds(minimum: int | None, maximum: int | None) -> tuple[int, int]:
    """Where an attribute gives no bound, it has that of every int."""
    return MIN_INT if minimum is None else minimum, MAX_INT if maximum is None else maximum


@dataclass(frozen=True, slots=True)
class Attribute(Option):
    """One of `type: steps` has no `default`, but the `steps` of a card that has none of its own."""

    steps: tuple[Step, ...] | None
    aside: bool


@dataclass(frozen=True, slots=True)
class NamedExpr(NamedEntry):
    """An entry of `require`, `choose` or `invariants`. `text` is the expression on one line."""

    value: Expr
    text: str
    refusal: Template | None = field(default=None, kw_only=True)


@dataclass(frozen=True, slots=True)
class Suit:
    name: Name
    letter: Name | None


@dataclass(frozen=True, slots=True)
class DeckGroup(NamedEntry):
    """None means every declared rank or suit. `suits: none` is the empty tuple."""

    ranks: tuple[Name, ...] | None
    suits: tuple[Name, ...] | None
    copies: Expr | None


@dataclass(frozen=True, slots=True)
class Card(NamedEntry):
    """`values` and `steps` are by attribute. The values are still text."""

    title: str | None
    text: str | None
    suits: tuple[Name, ...] | None
    copies: Expr | None
    values: Mapping[str, Name]
    steps: Mapping[str, tuple[Step, ...]]


@dataclass(frozen=True, slots=True)
class Zone(NamedEntry):
    seen_by: SeenBy
    top_seen_by: SeenBy | None
    per: tuple[Expr, ...]
    sorted: bool
    restock: Expr | None
    layout: Layout | None
    lies_on: Name | None
    shows: Expr | None = None


@dataclass(frozen=True, slots=True)
class DealCount:
    """`count` is the name `all` for the rest of the cards."""

    zone: Name
    count: Expr


@dataclass(frozen=True, slots=True)
class Deal:
    span: Span
    about: str | None
    source: Name | None
    each_player: tuple[DealCount, ...]
    table: tuple[DealCount, ...]


@dataclass(frozen=True, slots=True)
class Var(NamedEntry):
    """`type` is a type's name, or the named choices that the var may hold."""

    start: Expr | None
    type: Name | tuple[Name, ...] | None
    per: tuple[Expr, ...]
    seen_by: SeenBy
    minimum: Expr | None
    maximum: Expr | None
    aside: bool
    keep: bool


@dataclass(frozen=True, slots=True)
class Definition(NamedEntry):
    parameters: tuple[Name, ...]
    value: Expr


@dataclass(frozen=True, slots=True)
class RuleRow(NamedEntry):
    when: Expr | None
    value: Expr
    text: str
    refusal: Template | None = field(default=None, kw_only=True)


@dataclass(frozen=True, slots=True)
class RuleTable(NamedEntry):
    parameters: tuple[Name, ...]
    rows: tuple[RuleRow, ...]


@dataclass(frozen=True, slots=True)
class Procedure(NamedEntry):
    parameters: tuple[Name, ...]
    body: tuple[Step, ...]
    commentary: bool = False


@dataclass(frozen=True, slots=True)
class Effect(NamedEntry):
    """Each of `after` is a procedure, an action, or `phase.action`; of `arrives_in`, a zone."""

    after: tuple[Name, ...]
    when: Expr | None
    body: tuple[Step, ...]
    arrives_in: tuple[Name, ...] = ()


@dataclass(frozen=True, slots=True)
class Choose(NamedExpr):
    seen_by: Literal["all", "owner", "team"] | None
    usual: Expr | None = None
    some: Expr | None = None


@dataclass(frozen=True, slots=True)
class Action(NamedEntry):
    when: Expr | None
    choose: tuple[Choose, ...]
    require: tuple[NamedExpr, ...]
    body: tuple[Step, ...]
    last_resort: Expr | None
    say: Template | None
    advice: Expr | None
    confirm: bool | None = field(default=None, kw_only=True)
    refusal: Template | None = field(default=None, kw_only=True)


@dataclass(frozen=True, slots=True)
class Answer(Action):
    parameters: tuple[Name, ...]


@dataclass(frozen=True, slots=True)
class Exit(NamedEntry):
    when: Expr | None
    goto: Name | None


@dataclass(frozen=True, slots=True)
class Phase(NamedEntry):
    first: Expr | None
    enter: tuple[Step, ...]
    turn_start: tuple[Step, ...]
    sits_out: Expr | None
    actions: tuple[Action, ...]
    exits: tuple[Exit, ...]
    starts_deal: bool = False


@dataclass(frozen=True, slots=True)
class Payoff:
    value: Expr
    minimum: Expr
    maximum: Expr


@dataclass(frozen=True, slots=True)
class Ending:
    """`winner` is the name `lowest`, the name `highest`, or a condition."""

    span: Span
    about: str | None
    when: Expr | None
    score: Expr | None
    winner: Expr | None
    max_moves: Expr | None
    payoff: Payoff | None
    score_name: str | None = None


@dataclass(frozen=True, slots=True)
class Label(NamedEntry):
    """Text for the table. `text` is None only after a reported mistake."""

    zone: Name | None
    per: Literal["player", "team"] | None
    when: Expr | None
    text: Template | None


@dataclass(frozen=True, slots=True)
class Measure(NamedExpr):
    at: MeasuredAt


@dataclass(frozen=True, slots=True)
class Example(NamedEntry):
    """Moves and rule names are `Name`s of any text.

    `given` and `options` are dicts, lists and text (null is None), typed by whoever reads them.
    `places` has the span of each value in `given`, by its path of keys and list indexes.
    `outcome` may have the keys `over`, `finished`, `scores` and `winners`, already typed.
    """

    players: int | None
    options: Mapping[str, str]
    seed: int
    given: Mapping[str, object] | None
    places: Mapping[tuple[str | int, ...], Span]
    moves_are: tuple[Name, ...] | None
    refused: tuple[tuple[Name, Name], ...]
    play: tuple[Name, ...]
    repeat: int
    then_moves_are: tuple[Name, ...] | None
    expect: tuple[Expr, ...]
    outcome: Mapping[str, tuple[object, Span]]

    def place_of(self, path: tuple[str | int, ...]) -> Span:
        """The nearest value of `given` that encloses `path`."""
        while path and path not in self.places:
            path = path[:-1]
        return self.places.get(path, self.name.span)


@dataclass(frozen=True, slots=True)
class Paragraph:
    """`items` is its `list`. `quote` and `covers` name entries as `paths.is_named` reads them."""

    name: Name
    when: Expr | None
    text: Template | None
    items: tuple[Template, ...]
    quote: tuple[Name, ...]
    covers: tuple[Name, ...]
    example: Name | None


@dataclass(frozen=True, slots=True)
class Section:
    name: Name
    title: str | None
    paragraphs: tuple[Paragraph, ...]


@dataclass(frozen=True, slots=True)
class RuleFile:
    """`sources` are the files in the order they were applied. `span` is the top file's start.

    `damaged` names the top-level sections that lost an entry to a reported mistake: a name
    that might have been declared there is not reported as unknown.
    """

    span: Span
    sources: tuple[Source, ...]
    damaged: frozenset[str]
    name: str
    about: str | None
    players: Players
    teams: Expr | None
    options: tuple[Option, ...]
    require: tuple[NamedExpr, ...]
    ranks: tuple[Name, ...]
    suits: tuple[Suit, ...]
    deck: tuple[DeckGroup, ...]
    attributes: tuple[Attribute, ...]
    cards: tuple[Card, ...]
    zones: tuple[Zone, ...]
    deal: Deal | None
    vars: tuple[Var, ...]
    define: tuple[Definition, ...]
    rules: tuple[RuleTable, ...]
    procedures: tuple[Procedure, ...]
    answers: tuple[Answer, ...]
    effects: tuple[Effect, ...]
    phases: tuple[Phase, ...]
    ending: Ending | None
    rulebook: tuple[Section, ...]
    invariants: tuple[NamedExpr, ...]
    examples: tuple[Example, ...]
    labels: tuple[Label, ...] = ()
    measures: tuple[Measure, ...] = ()
