"""What there is to draw: one seat's view, or all the seats' views laid together."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

from rulekit.game import State, View, ZoneView
from rulekit.narrate.variables import vars_read
from rulekit.program import Program
from rulekit.program.machine import Phase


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


@lru_cache(maxsize=64)
def vars_in_play(program: Program, phase_name: str) -> frozenset[str]:
    """The vars that bear on this phase or on the result, and those that only players read."""
    by_phase = {phase.name: _read_in(phase, program) for phase in program.phases}
    automatic = [by_phase[phase.name] for phase in program.phases if not phase.actions]
    unread = {family.name for family in program.var_families}.difference(*by_phase.values())
    ending = vars_read(program, program.ending.when, program.ending.score.value)
    return ending.union(by_phase[phase_name], unread, *automatic)


def _read_in(phase: Phase, program: Program) -> frozenset[str]:
    nodes = [*phase.turn_start, *(leaving.when for leaving in phase.exits)]
    if not phase.actions:
        nodes += phase.enter
    if phase.sits_out:
        nodes.append(phase.sits_out.value)
    for action in phase.actions:
        nodes += [action.when.condition, action.last_resort, action.advice, *action.body]
        nodes += [parameter.options for parameter in action.parameters]
        nodes += [check.condition for check in action.require]
    return vars_read(program, *nodes)
