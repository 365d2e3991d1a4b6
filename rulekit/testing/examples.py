"""Runs the `examples` of a rule file. A failure points at the expectation that was not met."""

import json
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache
from itertools import islice

from rulekit.check.breakdown import Breakdown
from rulekit.diagnostics import Note, Span
from rulekit.errors import (
    IllegalMove,
    PositionError,
    Refusal,
    RuleError,
    RuleFileError,
    SettingError,
)
from rulekit.explain import Explainer
from rulekit.game import Game, State
from rulekit.program.machine import Check
from rulekit.program.pauses import Stage
from rulekit.saves.move_log import (
    apply_entry,
    entry_refusal,
    log_entry,
    read_entry,
    whole_moves,
)
from rulekit.syntax.expr.ast import Expr, Name
from rulekit.syntax.model import Example
from rulekit.testing.checks import broken_invariants
from rulekit.testing.coverage import Coverage
from rulekit.testing.findings import Case, Finding
from rulekit.testing.reasons import with_values

_LISTED_MOVES = 12


class _Unmet(Exception):
    def __init__(self, finding: Finding) -> None:
        self.finding = finding


def unmet_examples(base: Game, coverage: Coverage) -> list[Case | Finding]:
    """One for each example that fails: a bare finding if its game could not even be set up."""

    @cache
    def configured(players: int | None, options: tuple[tuple[str, str], ...]) -> Game:
        return base.configured(players, dict(options))

    results = (_Run(example, coverage).failure(configured) for example in base.rules.examples)
    return [found for found in results if found]


def unmet_example(example: Example, game: Game) -> Case | Finding | None:
    """The same for one of the game's examples, whatever settings the example asks for."""
    return _Run(example, Coverage()).failure(lambda *_: game)


def example_holds(example: Example, game: Game) -> bool:
    return unmet_example(example, game) is None


class _Run:
    """One example. `_moves` are those made so far, with the one that failed, if it was legal."""

    def __init__(self, example: Example, coverage: Coverage) -> None:
        self._example = example
        self._coverage = coverage
        self._moves: list[str] = []

    def failure(self, configured: Callable[..., Game]) -> Case | Finding | None:
        example = self._example
        try:
            game = configured(example.players, tuple(example.options.items()))
        except RuleFileError as error:
            found = error.diagnostics[0]
            if not isinstance(error, SettingError):
                return self._within(Finding("validate", found))
            return self._finding(found.message, example.name.span, found.hint)
        try:
            self._run(game)
        except PositionError as error:
            return self._finding(error.message, example.place_of(error.path), None)
        except RuleError as error:
            finding = self._within(Finding.from_error(error, game.program))
        except _Unmet as unmet:
            finding = unmet.finding
        else:
            return None
        return Case(finding, game, example.seed, tuple(self._moves), example.given)

    def _run(self, game: Game) -> None:
        example = self._example
        state = game.new(example.seed, example.given, counts=self._coverage.counts(game.program))
        self._moves_are(state, example.moves_are)
        for move, rule in example.refused:
            self._refused(state, move, rule)
        for _ in range(example.repeat if example.play else 0):
            for move in example.play:
                # Only a list that repeats may be cut short by the end of the game.
                if not (state.over and example.repeat > 1):
                    self._play(state, move)
            if state.over:
                break
        self._moves_are(state, example.then_moves_are)
        self._require_move_done(state)
        checks = game.program.expectations.get(example.name.text, ())
        for check, written in zip(checks, example.expect, strict=False):
            self._expect(state, check, written)
        for key, (wanted, span) in example.outcome.items():
            self._outcome(state, key, wanted, span)

    def _expect(self, state: State, check: Check, written: Expr) -> None:
        try:
            if state.holds(check):
                return
        except RuleError as error:
            found = self._within(Finding.from_error(error, state.game.program))
            explained = with_values(found.diagnostic, [Explainer.at(state).value(written)])
            raise _Unmet(Finding(found.check, explained)) from None
        hint = ", while ".join(filter(None, ["this is false", _waiting(state)]))
        explainer = Explainer.at(state)
        # An end that the example does not mention may be what it did not reckon with.
        surprise = state.over and not self._example.outcome
        parts = [explainer.value(written), *([explainer.ending()] if surprise else [])]
        raise self._unmet("an expectation does not hold", check.span, hint, parts=parts)

    def _require_move_done(self, state: State) -> None:
        """An expectation might hold only because the rest of the move has yet to run."""
        example, pauses = self._example, state.game.program.pauses
        meant = example.then_moves_are is not None or "actors" in example.outcome
        if meant or not (pauses and example.play and (example.expect or example.outcome)):
            return
        in_move = state.snapshot().cells[pauses.control.stage] == Stage.MOVE
        if in_move or any(state.view(seat).picked for seat in state.actors):
            invited = state.question and state.question.manner == "invite"
            hint = (
                f"add {'an answer or `decline`' if invited else 'what is missing'} to `play`, "
                f"or write `actors: {state.actors}` to test the pause itself"
            )
            message = f"the last move is not done: {_waiting(state)}"
            raise self._unmet(message, example.play[-1].span, hint)

    def _moves_are(self, state: State, listed: Sequence[Name] | None) -> None:
        if listed is None:
            return
        named: dict[int | None, set[str]] = {} if listed else {state.player: set()}
        for move in listed:
            self._require_legal(state, move)
            seat, text = read_entry(state, move.text)
            named.setdefault(seat, set()).add(str(state.game.parse_move(text, state.phase)))
        unlisted = (
            log_entry(state, text, seat)
            for seat, texts in named.items()
            for text in whole_moves(state, seat, texts)
            if text not in texts
        )
        if missing := [*islice(unlisted, _most_to_count(state))]:
            span = listed[-1].span if listed else self._example.name.span
            raise self._unmet(
                "more moves are legal than it lists", span, f"also {_some(state, missing)}"
            )

    def _refused(self, state: State, move: Name, rule: Name) -> None:
        refusal = entry_refusal(state, move.text)
        if refusal is None:
            message, parts = f"`{move.text}` is not refused", _reasons(state, move, whole=True)
            raise self._unmet(message, move.span, "this move is legal", parts=parts)
        if refusal.name != rule.text:
            message = f"`{move.text}` is refused by `{refusal.name}`, not by `{rule.text}`"
            notes = _decider(refusal.text, refusal.place)
            raise self._unmet(message, rule.span, None, notes, _reasons(state, move))

    def _play(self, state: State, move: Name) -> None:
        self._moves.append(move.text)
        try:
            apply_entry(state, move.text)
        except IllegalMove:
            self._moves.pop()
            self._require_legal(state, move)
            raise
        # A position that is set up by hand may be one that play cannot reach.
        if self._example.given is None and (broken := next(broken_invariants(state), None)):
            raise _Unmet(self._within(broken))

    def _require_legal(self, state: State, move: Name) -> None:
        if (refusal := entry_refusal(state, move.text)) is not None:
            seat = read_entry(state, move.text)[0]
            seat = seat if seat in state.actors else state.player
            legal = [*islice(whole_moves(state, seat), _most_to_count(state))]
            hints = [self._default_to_blame(state, refusal), _waiting(state)]
            hints += [f"seat {seat} may play {_some(state, legal)}"] if legal else []
            raise self._unmet(
                f"`{move.text}` is refused by `{refusal.name}`: {refusal.text}",
                move.span,
                "; ".join(hint for hint in hints if hint) or None,
                _decider("refused here", refusal.place),
                _reasons(state, move),
            )

    def _default_to_blame(self, state: State, refusal: Refusal) -> str | None:
        """A key that the example leaves out, if its very first move is refused for that."""
        example, allowed = self._example, state.game.rules.players
        if example.given is None or self._moves:
            return None
        if refusal.name == "wrong_phase" and "phase" not in example.given:
            return f"`given` names no `phase`, so it is `{state.phase}`"
        if state.over and example.players is None and allowed.minimum < allowed.maximum:
            return f"the example does not say `players`, so there are {state.game.players}"
        return None

    def _outcome(self, state: State, key: str, wanted: object, span: Span) -> None:
        actual = getattr(state, key)
        if key in ("winners", "actors") and isinstance(wanted, Sequence):
            actual, wanted = sorted(actual), sorted(wanted)
        if json.dumps(actual) != json.dumps(wanted):
            message = f"`{key}` is {json.dumps(actual)}, not {json.dumps(wanted)}"
            hint = None if state.over else _waiting(state) or "the game is not over"
            # The ending says nothing of who may answer a question, or of scores during play.
            is_relevant = state.over or key in ("over", "finished", "winners")
            parts = [Explainer.at(state).ending()] if is_relevant else []
            raise self._unmet(message, span, hint, parts=parts)

    def _finding(self, message: str, span: Span, hint: str | None) -> Finding:
        return Finding.at("example", f'in "{self._example.name.text}", {message}', span, hint)

    def _unmet(
        self,
        message: str,
        span: Span,
        hint: str | None,
        notes: tuple[Note, ...] = (),
        parts: Sequence[Breakdown] = (),
    ) -> _Unmet:
        diagnostic = replace(self._finding(message, span, hint).diagnostic, notes=notes)
        return _Unmet(Finding("example", with_values(diagnostic, parts)))

    def _within(self, finding: Finding) -> Finding:
        """A rule error, with a note of the example that raised it."""
        notes = (*finding.diagnostic.notes, Note("in this example", self._example.name.span))
        return Finding(finding.check, replace(finding.diagnostic, notes=notes))


def _reasons(state: State, move: Name, whole: bool = False) -> Sequence[Breakdown]:
    """The condition that refuses a move or, if `whole`, all those that allow it."""
    seat, text = read_entry(state, move.text)
    if not state.over and seat not in state.actors:
        return ()
    acting = state if seat is None or state.over else state.for_actor(seat)
    parts = Explainer.at(acting, all_rows=whole).move(text).parts
    return [part for part in parts if part.kind != "choose"] if whole else parts


def _decider(text: str, place: Span | None) -> tuple[Note, ...]:
    return (Note(text, place),) if place else ()


def _waiting(state: State) -> str | None:
    """What a paused move waits for."""
    if question := state.question:
        seats = f"seat{'s' * (len(state.actors) > 1)} {', '.join(map(str, state.actors))}"
        answers = " or ".join(f"`{name}`" for name in question.answers)
        if question.manner == "invite":
            return f"the invitation to {answers} is still open to {seats}"
        return f"{seats} must still answer with {answers}"
    if state.player is not None and (picked := state.view(state.player).picked):
        return f"seat {state.player} is still picking a set, after {' '.join(picked)}"
    return None


def _most_to_count(state: State) -> int | None:
    """A hand may hold millions of sets, so they are not counted."""
    pauses = state.game.program.pauses
    return _LISTED_MOVES + 1 if pauses and pauses.picked else None


def _some(state: State, moves: Sequence[str]) -> str:
    listed = ", ".join(f"`{move}`" for move in moves[:_LISTED_MOVES])
    more = len(moves) - _LISTED_MOVES
    count = "" if _most_to_count(state) else f"{more} "
    return f"{listed} and {count}more" if more > 0 else listed
