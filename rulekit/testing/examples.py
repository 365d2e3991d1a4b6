"""Runs the `examples` of a rule file. A failure points at the expectation that was not met."""

import json
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache

from rulekit.diagnostics import Note, Span
from rulekit.errors import IllegalMove, PositionError, RuleError, RuleFileError, SettingError
from rulekit.game import Game, State
from rulekit.syntax.expr.ast import Name
from rulekit.syntax.model import Example
from rulekit.testing.checks import broken_invariants
from rulekit.testing.coverage import Coverage
from rulekit.testing.findings import Case, Finding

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
            return self._finding(error.message, self._place_of(error.path), None)
        except RuleError as error:
            finding = self._within(Finding.from_error(error, game.program))
        except _Unmet as unmet:
            finding = unmet.finding
        else:
            return None
        return Case(finding, game, example.seed, tuple(self._moves), example.given)

    def _place_of(self, path: tuple[str | int, ...]) -> Span:
        """The nearest value of `given` that encloses `path`."""
        places = self._example.places
        while path and path not in places:
            path = path[:-1]
        return places.get(path, self._example.name.span)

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
        for check in game.program.expectations.get(example.name.text, ()):
            if not state.holds(check):
                raise self._unmet("an expectation does not hold", check.span, "this is false")
        for key, (wanted, span) in example.outcome.items():
            self._outcome(state, key, wanted, span)

    def _moves_are(self, state: State, listed: Sequence[Name] | None) -> None:
        if listed is None:
            return
        missing = {str(move): None for move in state.moves()}
        for move in listed:
            self._require_legal(state, move)
            missing.pop(str(state.game.parse_move(move.text, state.phase)), None)
        if missing:
            span = listed[-1].span if listed else self._example.name.span
            raise self._unmet(
                "more moves are legal than it lists", span, f"also {_some(list(missing))}"
            )

    def _refused(self, state: State, move: Name, rule: Name) -> None:
        refusal = state.why_not(move.text)
        if refusal is None:
            raise self._unmet(f"`{move.text}` is not refused", move.span, "this move is legal")
        if refusal.name != rule.text:
            message = f"`{move.text}` is refused by `{refusal.name}`, not by `{rule.text}`"
            raise self._unmet(message, rule.span, None, _decider(refusal.text, refusal.place))

    def _play(self, state: State, move: Name) -> None:
        self._moves.append(move.text)
        try:
            state.apply(move.text)
        except IllegalMove:
            self._moves.pop()
            self._require_legal(state, move)
            raise
        # A position that is set up by hand may be one that play cannot reach.
        if self._example.given is None and (broken := next(broken_invariants(state), None)):
            raise _Unmet(self._within(broken))

    def _require_legal(self, state: State, move: Name) -> None:
        if (refusal := state.why_not(move.text)) is not None:
            legal = [str(move) for move in state.moves()]
            raise self._unmet(
                f"`{move.text}` is refused by `{refusal.name}`: {refusal.text}",
                move.span,
                f"seat {state.player} may play {_some(legal)}" if legal else None,
                _decider("refused here", refusal.place),
            )

    def _outcome(self, state: State, key: str, wanted: object, span: Span) -> None:
        actual = getattr(state, key)
        if key == "winners" and isinstance(wanted, Sequence):
            wanted = sorted(wanted)
        if json.dumps(actual) != json.dumps(wanted):
            message = f"`{key}` is {json.dumps(actual)}, not {json.dumps(wanted)}"
            raise self._unmet(message, span, None if state.over else "the game is not over")

    def _finding(self, message: str, span: Span, hint: str | None) -> Finding:
        return Finding.at("example", f'in "{self._example.name.text}", {message}', span, hint)

    def _unmet(
        self, message: str, span: Span, hint: str | None, notes: tuple[Note, ...] = ()
    ) -> _Unmet:
        diagnostic = replace(self._finding(message, span, hint).diagnostic, notes=notes)
        return _Unmet(Finding("example", diagnostic))

    def _within(self, finding: Finding) -> Finding:
        """A rule error, with a note of the example that raised it."""
        notes = (*finding.diagnostic.notes, Note("in this example", self._example.name.span))
        return Finding(finding.check, replace(finding.diagnostic, notes=notes))


def _decider(text: str, place: Span | None) -> tuple[Note, ...]:
    return (Note(text, place),) if place else ()


def _some(moves: Sequence[str]) -> str:
    listed = ", ".join(f"`{move}`" for move in moves[:_LISTED_MOVES])
    more = len(moves) - _LISTED_MOVES
    return f"{listed} and {more} more" if more > 0 else listed
