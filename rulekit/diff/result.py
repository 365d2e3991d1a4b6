"""What `rulekit diff` found, and its JSON. docs/commands.md describes the format."""

from dataclasses import dataclass
from typing import Any, Literal

from rulekit.diagnostics import Span
from rulekit.errors import RuleError
from rulekit.game import Game, State
from rulekit.syntax.imports.changes import Change
from rulekit.syntax.imports.entries import dotted
from rulekit.testing.divergence import Divergence, unlike_parts

VERSION = 1

# What a change can alter. A `name` is only there for other changed entries to use.
Aspect = Literal["play", "name", "settings", "bots", "tests", "measures", "text"]


@dataclass(frozen=True, eq=False)
class Difference:
    """A game that is evidence for `entries`: with just those put back, B plays it otherwise.

    Its first side is A itself if `against_a`, and else B with them put back. Without entries it is
    evidence only for all the changes together.
    """

    game: Divergence
    entries: tuple[Change, ...]
    against_a: bool

    @property
    def parts(self) -> dict[str, tuple[Any, Any]]:
        one, other = self.game.outcomes
        return (
            unlike_parts(one, other) if isinstance(one, State) and isinstance(other, State) else {}
        )

    def to_json(self) -> dict[str, Any]:
        return {
            "kind": self.game.kind,
            "entries": [dotted(change.path) for change in self.entries],
            "baseline": "a" if self.against_a else "b_without_entries",
            "players": self.game.games[1].players,
            "seed": self.game.seed,
            "moves": list(self.game.moves),
            "a": self._side(0),
            "b": self._side(1),
        }

    def _side(self, side: int) -> dict[str, Any]:
        end = self.game.outcomes[side]
        state = end if isinstance(end, State) else None
        return {
            "options": dict(self.game.games[side].options),
            "position": self.game.positions[side],
            "error": end.diagnostic.to_json() if isinstance(end, RuleError) else None,
            "actors": state.actors if state else [],
            "only_moves": self.game.only_in(side),
            "parts": {name: values[side] for name, values in self.parts.items()},
            "over": bool(state and state.over),
            "finished": bool(state and state.finished),
            "scores": state.scores if state and state.over else None,
            "winners": state.winners if state else [],
        }


@dataclass(frozen=True, eq=False)
class Listed:
    """One change. `searched` is whether games were played with it put back."""

    change: Change
    place: Span
    aspect: Aspect
    about: str | None
    used_by: tuple[Change, ...] = ()
    searched: bool = False
    difference: Difference | None = None


@dataclass(frozen=True, eq=False)
class Diff:
    """Games that are not `related` have too little in common to put entries back."""

    games: tuple[Game, Game]
    seed: int
    effort: int
    related: bool
    changes: tuple[Listed, ...]
    differences: tuple[Difference, ...]

    def to_json(self) -> dict[str, Any]:
        a, b = ({"game": game.name, "options": dict(game.options)} for game in self.games)
        return {
            "version": VERSION,
            "a": a,
            "b": b,
            "players": self.games[1].players,
            "seed": self.seed,
            "effort": self.effort,
            "changes": [self._change(listed) for listed in self.changes],
            "differences": [difference.to_json() for difference in self.differences],
        }

    def _change(self, listed: Listed) -> dict[str, Any]:
        return {
            "entry": dotted(listed.change.path),
            "change": listed.change.kind,
            "keys": [dotted(field) for field in listed.change.fields if field],
            "file": listed.place.file,
            "line": listed.place.line,
            "affects": listed.aspect,
            "about": listed.about,
            "used_by": [dotted(change.path) for change in listed.used_by],
            "searched": listed.searched,
            "difference": self.differences.index(listed.difference) if listed.difference else None,
        }
