"""The data to draw: one seat's view, or all the seats' views merged."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from rulekit.game import State, View, ZoneView
from rulekit.narrate.labels import ShownLabel, labels_seen


@dataclass(frozen=True)
class Scene:
    """`seat` is None for a commentator, who looks into every hand."""

    seat: int | None
    player: int | None
    phase: str
    direction: int
    zones: Mapping[str, ZoneView]
    vars: Mapping[str, object]
    scores: Sequence[int] | None
    # Labels are worked out from these. Of several, the first is that of the seat to move.
    views: Sequence[View]

    @classmethod
    def of(cls, view: View) -> "Scene":
        facts = view.player, view.phase, view.direction, view.zones, view.vars, view.scores
        return cls(view.seat, *facts, [view])

    @classmethod
    def of_all(cls, state: State) -> "Scene":
        views = [state.view(seat) for seat in range(state.game.players)]
        zones = {
            name: min((view.zones[name] for view in views), key=_unseen) for name in views[0].zones
        }
        values = {name: value for view in views for name, value in view.vars.items()}
        first = views[0]
        facts = first.player, first.phase, first.direction, zones, values, first.scores
        return cls(None, *facts, sorted(views, key=lambda view: view.seat != first.player))

    @cached_property
    def showing(self) -> list[dict[str, list[str | None]]]:
        return [view.showing() for view in self.views]

    def labels(self, names: Sequence[str]) -> list[ShownLabel]:
        """A commentator sees each label as the first of the seats that are shown it."""
        found: dict[object, ShownLabel] = {}
        for view in self.views:
            for shown in labels_seen(view, names):
                found.setdefault((shown.label.name, shown.place), shown)
        return list(found.values())


def _unseen(zone: ZoneView) -> tuple[int, int]:
    return zone.cards.count(None), -sum(map(len, zone.vars))
