"""Who sees what, as bit sets of watchers: the seats, then a spectator, then the referee."""

from rulekit.engine.layout import ZONES, Data, members
from rulekit.program import Program
from rulekit.program.steps import Audience


class Sight:
    """The tables are indexed like the data, so `viewers` covers var cells as well as zones.

    A zone is `placed` if it is unsorted and nobody sees it: only there are places remembered.
    `blind` lists the seats that do not see it.
    """

    def __init__(self, program: Program) -> None:
        self.players, self._teams = program.players, program.teams
        self.faces = program.deck.cards
        self.seats = (1 << program.players) - 1
        self.spectator = 1 << program.players
        self.referee = self.spectator << 1
        self.everyone = self.seats | self.spectator | self.referee
        self.zones = range(ZONES, ZONES + len(program.zones))

        zones, unused = program.zones, [0] * ZONES
        self.viewers = unused + [self._watchers(z.viewers, z.family.seen_by) for z in zones]
        self.viewers += [self._watchers(c.viewers, c.family.seen_by) for c in program.cells]
        self.top_viewers = unused + [
            self._watchers(z.viewers | z.top_viewers, max(z.family.seen_by, z.family.top_seen_by))
            for z in zones
        ]
        self.placed = [False] * ZONES + [not z.viewers and not z.family.sorted for z in zones]
        self.blind = [members(self.seats & ~viewers) for viewers in self.viewers]

    def _watchers(self, seats: int, audience: Audience) -> int:
        return self.everyone if audience == Audience.ALL else seats | self.referee

    def audience(self, audience: Audience, owner: int) -> int:
        if audience == Audience.TEAM:
            seats = sum(1 << seat for seat in range(owner % self._teams, self.players, self._teams))
            return seats | self.referee
        return self._watchers(1 << owner if audience == Audience.OWNER else 0, audience)

    def of_card(self, data: Data, card: int, zone: int) -> int:
        """Who sees a card where it lies. Nobody sees only the top of a sorted zone."""
        peeked = self.top_viewers[zone] != self.viewers[zone] and data[zone][-1] == card
        return self.top_viewers[zone] if peeked else self.viewers[zone]
