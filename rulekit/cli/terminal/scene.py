"""The data to draw: one seat's view, or all the seats' views merged."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from rulekit.game import State, View, ZoneView


@dataclass(frozen=True, slots=True)
class Scene:
    """`seat` is None for a commentator, who looks into every hand."""

    seat: int | None
    player: int | None
    phase: str
    direction: int
    zones: Mapping[str, ZoneView]
    vars: Mapping[str, object]
    scores: Sequence[int] | None

    @classmethod
    def of(cls, view: View) -> "Scene":
        return cls(
            view.seat, view.player, view.phase, view.direction, view.zones, view.vars, view.scores
        )

    @classmethod
    def of_all(cls, state: State) -> "Scene":
        views = [state.view(seat) for seat in range(state.game.players)]
        zones = {
            name: min((view.zones[name] for view in views), key=lambda z: z.cards.count(None))
            for name in views[0].zones
        }
        values = {name: value for view in views for name, value in view.vars.items()}
        first = views[0]
        return cls(None, first.player, first.phase, first.direction, zones, values, first.scores)
