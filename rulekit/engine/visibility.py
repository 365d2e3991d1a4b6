"""Who sees what, as bit sets of watchers: the seats, then a spectator, then the referee."""

from rulekit.program import Program
from rulekit.program.steps import Audience


class Visibility:
    """`zones`, `tops` and `cells` have the watchers of each zone, its top card and each var cell.

    A zone is `placed` if it is unsorted, and seen by nobody or only by others than its owner: only
    there are places remembered.
    One in which a card may lie face down counts as seen by nobody: `of_card` says who sees each.
    """

    def __init__(self, program: Program) -> None:
        self.players, self._teams = program.players, program.teams
        self.seats = (1 << program.players) - 1
        self.spectator = 1 << program.players
        self.referee = self.spectator << 1
        self.everyone = self.seats | self.spectator | self.referee
        self.zones = [self._watchers(z.viewers, z.family.seen_by) for z in program.zones]
        self.cells = [self._watchers(c.viewers, c.family.seen_by) for c in program.cells]
        self.tops = [
            self._watchers(z.viewers | z.top_viewers, max(z.family.seen_by, z.family.top_seen_by))
            for z in program.zones
        ]
        self.placed = [z.has_places for z in program.zones]
        self.unturned, self.unturned_tops = [*self.zones], [*self.tops]
        for number, zone in enumerate(program.zones):
            if zone.family.covered_by:
                self.zones[number] = self.tops[number] = self.referee

    def of_card(self, zone: int, on_top: bool, face_up: bool | None) -> int:
        """Who sees a card. `face_up` is None unless it has been turned."""
        if face_up is None:
            return (self.unturned_tops if on_top else self.unturned)[zone]
        return self.everyone if face_up else self.referee

    def _watchers(self, seats: int, audience: Audience) -> int:
        return self.everyone if audience == Audience.ALL else seats | self.referee

    def audience(self, audience: Audience, owner: int) -> int:
        if audience == Audience.TEAM:
            seats = sum(1 << seat for seat in range(owner % self._teams, self.players, self._teams))
            return seats | self.referee
        return self._watchers(1 << owner if audience == Audience.OWNER else 0, audience)
