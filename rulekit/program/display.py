"""What a rule file asks the table to show. No engine reads any of it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from rulekit.program.board import ZoneFamily
from rulekit.program.expr import Expr, Template


@dataclass(frozen=True, slots=True)
class Label:
    """Text for each zone of a family, for each seat or team, or with `at` None for the middle.

    `slots` take the zone's subscripts, or the seat or team. The `player` register is the seat that
    looks, and `Control.mover` has the turn. It reads only what that seat sees, and counts its work.
    """

    name: str
    about: str | None
    at: ZoneFamily | Literal["player", "team"] | None
    slots: tuple[int, ...]
    when: Expr
    text: Template


@dataclass(frozen=True, slots=True)
class Display:
    """`shows` has, by the name of a family of zones, how many of a stack's top cards show."""

    labels: tuple[Label, ...] = ()
    shows: Mapping[str, int] = field(default_factory=dict)
    score_name: str | None = None
