"""The questions that can be put about one state. Verdicts are the engine's own."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice

from rulekit.check.breakdown import Breakdown, Inspector, without_repeats
from rulekit.check.breakdown.inspector import BRIEFLY
from rulekit.check.breakdown.tree import PartKind
from rulekit.check.compiler import declarations
from rulekit.check.context import TooLarge
from rulekit.check.expressions import generators, typecheck
from rulekit.check.values import Binding, Scope, TypedExpr, item_of
from rulekit.diagnostics import Diagnostics, Source, Span
from rulekit.engine.moves import Move
from rulekit.engine.notation import parameters_for, read_action
from rulekit.errors import Refusal, RuleError, RuleFileError
from rulekit.game import Game, State
from rulekit.interpreter.expressions import Evaluator
from rulekit.interpreter.refusals import GAME_OVER, bound_arguments, judge, nearest_moves
from rulekit.program import expr as e
from rulekit.program.machine import Action
from rulekit.program.recursion import room_to_recurse
from rulekit.program.snapshot import Snapshot, Status
from rulekit.program.types import Kind
from rulekit.syntax import model
from rulekit.syntax.expr import ast
from rulekit.syntax.expr.sentences import Sentences
from rulekit.syntax.yaml.tree import ScalarNode

USUAL_DEPTH = 3
_MOVES_ASKED = 2_000
_STAGES = ("when", "choose", "require", "last_resort")
_UNLISTED = Refusal("rule_error", "The rules fail while the moves are listed.", None, "last_resort")


@dataclass(frozen=True, slots=True)
class MoveVerdict:
    """`refusal` is None for a legal move. `parts` are the conditions that decided it."""

    move: str
    refusal: Refusal | None
    parts: tuple[Breakdown, ...] = ()

    @property
    def label(self) -> str:
        """The move or, if its arguments were not what refused it, only its action."""
        by_arguments = not self.refusal or self.refusal.stage == "require"
        return self.move if by_arguments else self.move.partition(" ")[0]

    def to_json(self) -> dict[str, object]:
        refusal, data = self.refusal, None
        if refusal:
            data = {"name": refusal.name, "text": refusal.text, "stage": refusal.stage} | {
                "file": refusal.place and refusal.place.file,
                "line": refusal.place and refusal.place.line,
            }
        return {"move": self.move, "refusal": data, "parts": [x.to_json() for x in self.parts]}


class Explainer:
    """It takes a snapshot, so that it also serves at a dead end, which no `State` reaches.

    `legal` are the moves of the snapshot's player. With `all_rows`, rules are told row by row, and
    a refused move also has the conditions that it met.
    """

    def __init__(
        self,
        game: Game,
        state: Snapshot,
        legal: Sequence[Move] = (),
        *,
        depth: int = USUAL_DEPTH,
        all_rows: bool = False,
    ) -> None:
        self.game, self.state, self.legal = game, state, legal
        self.decision = game.program.decision(state.phase, state.cells)
        self._depth, self._all_rows = depth, all_rows

    @classmethod
    def at(cls, state: State, *, depth: int = USUAL_DEPTH, all_rows: bool = False) -> "Explainer":
        return cls(state.game, state.snapshot(), state.moves(), depth=depth, all_rows=all_rows)

    @cached_property
    def _inspector(self) -> Inspector:
        ctx = declarations(self.game.rules, self.game.program)
        return Inspector(ctx, Evaluator.of(self.game.program, self.state), self._all_rows)

    @room_to_recurse()
    def value(self, node: ast.Expr) -> Breakdown:
        """Of an expression that has been checked and needs no parameters. It may read anything."""
        return without_repeats([self._inspector.explain(node, {}, self._depth)])[0]

    @room_to_recurse()
    def typed(self, text: str, name: str) -> Breakdown:
        """Of an expression that someone typed. Raises RuleFileError, which points into `name`."""
        diagnostics = Diagnostics()
        scalar = ScalarNode(Span(Source(name, text), 0, len(text)), text)
        node = Sentences(diagnostics).expression(scalar)
        ctx = replace(self._inspector.ctx, diagnostics=diagnostics, nodes=0)
        with suppress(TooLarge):
            typecheck.check(ctx, node, {})
        if diagnostics.has_errors:
            raise RuleFileError(found for found in diagnostics if found.severity == "error")
        return self.value(node)

    def ending(self) -> Breakdown:
        """Why the game is over, or else why it is not."""
        ending, status = self.game.rules.ending, self.state.status
        assert ending
        if status == Status.UNFINISHED:
            most = self.game.program.ending.max_moves
            place = (ending.max_moves or ending).span
            return Breakdown("ending", "the game", f"stopped at `max_moves`, {most:,}", True, place)
        parts = (self.value(ending.when),) if ending.when else ()
        verdict = "is over" if status else "is not over"
        with room_to_recurse():
            if status and not (ending.when and self._inspector.holds(ending.when, {})):
                verdict = "was ended by `end game`, or by the position"
        place = (ending.when or ending).span
        return Breakdown("ending", "the game", verdict, bool(status), place, parts)

    @room_to_recurse()
    def move(self, text: str) -> MoveVerdict:
        """Why the player may make a move, or may not."""
        if self.state.status:
            return MoveVerdict(text, GAME_OVER, (self.ending(),))
        refusal = self._refusal(text)
        found = read_action(self.game.tables, text, self.decision)
        if isinstance(found, Refusal) or (refusal and refusal.name == "picking"):
            return MoveVerdict(text, refusal)
        parts = [*self._conditions(*found, refusal)]
        if refusal and not self._all_rows:
            parts = parts[-1:]
        return MoveVerdict(text, refusal, without_repeats(parts))

    def _refusal(self, move: Move | str) -> Refusal | None:
        verdict = judge(self.game.tables, self.decision, self.legal, move, lambda: self.state)
        if not isinstance(verdict, Refusal):
            return None
        # Nothing holds a move back when none is legal, so then listing them has failed.
        return _UNLISTED if verdict.stage == "last_resort" and not self.legal else verdict

    @room_to_recurse()
    def not_on_offer(self) -> list[MoveVerdict]:
        """For each action without a legal move, the move that comes nearest; the nearest first."""
        offered, nearest = {move.action for move in self.legal}, []
        for action in () if self.state.status else self.decision.actions:
            if action.name in offered or action.suffix == "done":
                continue
            found: list[tuple[int, str, Refusal]] = []
            with suppress(RuleError):
                ids = nearest_moves(self.game.tables, self.state, action)
                for move in map(self.game.move, islice(ids, _MOVES_ASKED)):
                    if (refusal := self._refusal(move)) and refusal.stage in _STAGES:
                        found.append((_STAGES.index(refusal.stage), str(move), refusal))
            nearest += sorted(found, key=lambda each: -each[0])[:1]
        nearest.sort(key=lambda each: -each[0])
        return [MoveVerdict(text, refusal) for _, text, refusal in nearest]

    def _conditions(
        self, action: Action, arguments: list[int], refusal: Refusal | None
    ) -> Iterator[Breakdown]:
        """In the order in which the engines ask them, up to the one that refuses."""
        # A pick is only a piece of a move, and `decline` is no action of the file's.
        if action.suffix or action.is_decline:
            return
        written, scope = self._written(action), self._given(action)
        stage = refusal.stage if refusal else None
        if written.when:
            when = self._condition("when", "when", written.when, scope)
            yield when
            if not when.value:
                return
        values = bound_arguments(self.game.tables, self.state, action, arguments)
        pairs = zip(parameters_for(action, len(arguments)), arguments, strict=True)
        asked = [self.game.tables.labels.text(each.kind, value) for each, value in pairs]
        if action.picks_a_set:
            earlier = len(action.parameters) - 1
            asked[earlier:] = [f"[{', '.join(asked[earlier:])}]"]
        for index, entry in enumerate(written.choose):
            is_offered = index < len(values)
            yield self._choice(entry, asked[index], scope, is_offered)
            if not is_offered:
                return
            options = generators.source(self._inspector.ctx, entry.value, scope)
            type_ = action.parameters[index].bound.type
            if item_of(type_).kind is not options.kind:
                options = replace(options, labels=None)
            scope[entry.name.text] = self._inspector.bind(options, values[index], type_)
        for check in written.require:
            found = self._condition("require", f"require {check.name.text}", check.value, scope)
            yield found
            if not found.value:
                return
        if written.last_resort and refusal is not _UNLISTED:
            whole = self._inspector.explain(written.last_resort, self._given(action), self._depth)
            verdict = "waits: another action is on offer" if stage else "does not hold it back"
            place = written.last_resort.span
            yield Breakdown("last_resort", "last_resort", verdict, not stage, place, (whole,))

    def _written(self, action: Action) -> model.Action:
        rules, place = self.game.rules, self.game.program.rules[action.rule].span
        owner = self.game.program.rules[action.rule].owner
        phase = next((each for each in rules.phases if each.name.text == owner), None)
        entries = phase.actions if phase else rules.answers
        return next(each for each in entries if each.name.span == place)

    def _given(self, action: Action) -> dict[str, Binding]:
        """An answer's parameters."""
        scope = {}
        for name, expr in action.given:
            is_number = isinstance(expr, e.Const) and expr.type.kind is Kind.INT
            value = self._inspector.value(expr)
            like = TypedExpr(
                expr, action.when.span, labels=frozenset({value}) if is_number else None
            )
            scope[name] = self._inspector.bind(like, value)
        return scope

    def _condition(self, kind: PartKind, subject: str, node: ast.Expr, scope: Scope) -> Breakdown:
        holds = self._inspector.holds(node, scope)
        depth = BRIEFLY if holds and not self._all_rows else self._depth
        verdict = {True: "holds", False: "does not hold", None: "fails"}[holds]
        parts = (self._inspector.explain(node, scope, depth),)
        return Breakdown(kind, subject, verdict, holds, node.span, parts)

    def _choice(self, entry: model.Choose, asked: str, scope: Scope, is_offered: bool) -> Breakdown:
        depth = BRIEFLY if is_offered else self._depth
        parts = self._inspector.operands([entry.value, *filter(None, [entry.some])], scope, depth)
        verdict = "is among the choices" if is_offered else "is not among the choices"
        subject = f"{entry.name.text} = {asked}"
        return Breakdown("choose", subject, verdict, is_offered, entry.value.span, parts)
