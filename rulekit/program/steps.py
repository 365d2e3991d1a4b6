"""Checked steps. Procedures and effects are inlined. Operands are evaluated in field order."""

from __future__ import annotations

from dataclasses import dataclass, field
from enum import IntEnum

from rulekit.diagnostics import Span
from rulekit.program.expr import Clause, Expr, Fault
from rulekit.program.node import node
from rulekit.program.pauses import Manner


class Audience(IntEnum):
    """Who may see something, from fewest to most. For a move, the owner is the mover."""

    NOBODY = 0
    OWNER = 1
    TEAM = 2
    ALL = 3


@node("value", "witness")
class Placeholder:
    """A value in `say` text: a scalar or a list.

    A seat is told it if the seat is in `audience` and sees each of the move's `arguments` (by
    index). Failing that, it is told if `witness`, a list of cards, is not empty and the seat
    sees them all. The value cannot fail or charge work: whatever might is bound to a slot by an
    earlier step, so an engine that tells nobody can skip a `Say` altogether.

    If it `is_a_set` that the move chose, every seat is told how many cards it has.
    """

    value: Expr
    audience: Audience
    arguments: tuple[int, ...]
    witness: Expr | None
    is_a_set: bool = False


@node("parts")
class Say:
    """`headline` marks an action's own `say`, which stands in for the move's text."""

    parts: tuple[str | Placeholder, ...]
    headline: bool


@node("value")
class Bind:
    """The slot can be read by the later steps of the same block, and all that they hold."""

    slot: int
    value: Expr


@node("items")
class Pick:
    """Binds `items[pick(length)]`, or none if there are no items."""

    slot: int
    items: Expr


@node("cell", "value")
class Assign:
    cell: Expr
    value: Expr


@node("card", "column", "value")
class SetCardVar:
    card: Expr
    column: Expr
    value: Expr


@node("witness")
class Clearance:
    """Who knows one secret: the seats in `audience`, and those that see every card of `witness`.

    The witness is a card or a list, and cannot fail. If the secret is one of the move's
    arguments, `argument` is its index, and lowering fills in the rest.
    """

    audience: Audience
    witness: Expr | None
    argument: int | None = None


@dataclass(frozen=True, slots=True)
class Turning:
    """The `face up` or `face down` of a step. It overrides the zone until the card moves."""

    face_up: bool
    span: Span = field(compare=False)


@node("cards")
class TurnCards:
    """Turns a list of cards where they lie. It fails to turn one down where rules read them all."""

    cards: Expr
    turning: Turning
    fault: Fault | None


@node("cards", "zone", "picked_by", "guarded_by")
class MoveCards:
    """Takes each card from wherever it is now and puts it on top of `zone`.

    `cards` is one card or a list. With `under`, the cards go to the bottom, last card first, so
    they too keep their order. A sorted zone stays sorted.

    `picked_by` has the secrets that decide which cards move, and in what order. A seat that lacks
    one cannot follow the cards by their places. `guarded_by` has those that decide whether the step
    runs; lowering moves them to `picked_by` where they choose between cards, and drops the rest.
    """

    cards: Expr
    zone: Expr
    under: bool
    picked_by: tuple[Clearance, ...] = ()
    guarded_by: tuple[Clearance, ...] = ()
    turning: Turning | None = None


@node("count", "source", "target")
class Draw:
    """Up to `count` times, moves the top card of `source` to the top of `target`.

    When a card is needed and `source` is empty, its `restock` cards are moved to it and it is
    shuffled; if it is still empty, the step ends. Nothing happens if `source` is `target`.
    """

    count: Expr
    source: Expr
    target: Expr
    turning: Turning | None = None


@node("zone")
class Shuffle:
    """`chance.shuffle` on the zone, bottom first. A sorted zone is left alone and draws nothing.

    Otherwise the cards that were turned face up no longer are, and the face-down ones stay so.
    """

    zone: Expr


@node()
class Gather:
    """Empties every zone and puts all cards in `zone`, in order of card number, bottom first."""

    zone: int


@node("count")
class DealRounds:
    """Gives the top card of `source` to each of `targets` in turn, `count` times over.

    It fails if there are too few cards; a negative count deals none. With no count it goes on
    until `source` is empty. It never restocks, and `source` is not sorted.
    """

    count: Expr | None
    source: int
    targets: tuple[int, ...]
    fault: Fault


@node()
class Redeal:
    """Runs Program.deal."""


@node("cards", "players")
class Show:
    """Lists of cards and of players. The cards stay face up to them for the rest of the move.

    As in `Say`, neither list can fail or charge work.
    """

    cards: Expr
    players: Expr


@node()
class Reverse:
    pass


@node("count")
class Skip:
    """Adds `count`, which is from 0 to LIST_LENGTH, to the pending skips."""

    count: Expr
    span: Span = field(compare=False)


@node()
class KeepTurn:
    span: Span = field(compare=False)


@node("player")
class GiveTurn:
    player: Expr
    span: Span = field(compare=False)


@node()
class Goto:
    phase: int


@node()
class EndGame:
    pass


@node()
class Fire:
    """Notes that an effect's `do` begins. `rule` is an index into Program.rules.

    Its `when` may have read secrets, so it is named only to the seats in `audience` that see each
    of the move's `arguments`. The effect lasts to the end of the block. Lowering marks it `quiet`
    if it only sets vars: it is then named only to the seats that see one of them.
    """

    rule: int
    audience: Audience
    arguments: tuple[int, ...]
    quiet: bool = False


@node("condition", "then", "otherwise")
class When:
    """With `commentary`, `then` only says things, and an engine that tells nobody leaves it out.

    So a failure in it only ends it, its rows do not fire, and its work is counted apart.
    """

    condition: Expr
    then: tuple[Step, ...]
    otherwise: tuple[Step, ...]
    commentary: bool = False


@node("clauses", "body", loops=True)
class Loop:
    """Runs `body` inside the clauses' nested loops. A condition is asked when its round comes."""

    clauses: tuple[Clause, ...]
    body: tuple[Step, ...]


@node("condition", "body", loops=True)
class While:
    """Runs `body` for as long as `condition` holds. A round past `limits.WHILE_ROUNDS` fails."""

    condition: Expr
    body: tuple[Step, ...]
    fault: Fault


@node("player")
class ActAs:
    """From here on `me` is this seat. It is no change of turn."""

    player: Expr


@node("players")
class Open:
    """Tells everyone that these players are asked one of Pauses.questions.

    Shown cards are face down again, as after a move, whether or not anyone can answer.
    """

    question: int
    players: Expr


@node("move", "items")
class Announce:
    """A move that was chosen in silence is made now, by `me`: it counts, fires `rule`, and is told.

    `move` is its id, and `items` has what each parameter is bound to. For a card or a set that was
    chosen by face, that parameter is in `by_face`. `audiences` are those of the parameters.
    """

    rule: int
    move: Expr
    items: tuple[Expr, ...]
    audiences: tuple[Audience, ...]
    by_face: tuple[bool, ...]


@node("players", "otherwise")
class Ask:
    """Waits for the players to give one of `answers`, which are indexes into Program.answers.

    `otherwise` runs if nobody did. Lowering replaces it.
    """

    manner: Manner
    players: Expr
    answers: tuple[int, ...]
    otherwise: tuple[Step, ...]
    span: Span


@node("values")
class Later:
    """Queues one of Program.deferred, with `me` and values for its slots. Lowering replaces it."""

    deferred: int
    values: tuple[Expr, ...]
    fault: Fault


Step = (
    Say
    | Bind
    | Pick
    | Assign
    | SetCardVar
    | TurnCards
    | MoveCards
    | Draw
    | Shuffle
    | Gather
    | DealRounds
    | Redeal
    | Show
    | Reverse
    | Skip
    | KeepTurn
    | GiveTurn
    | Goto
    | EndGame
    | Fire
    | When
    | Loop
    | While
    | ActAs
    | Open
    | Announce
    | Ask
    | Later
)
Block = tuple[Step, ...]
