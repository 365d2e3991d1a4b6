"""What `Known` means: the faces that the view of `me` has."""

from functools import lru_cache

from rulekit.engine.tables import Tables
from rulekit.interpreter.knowledge import Observer
from rulekit.program import Program
from rulekit.program.snapshot import Snapshot

_tables = lru_cache(maxsize=4)(Tables)


def known_faces(program: Program, state: Snapshot, place: int | tuple[int, ...]) -> tuple[int, ...]:
    """`place` is a zone, or some cards."""
    me = Observer(_tables(program), state, state.player)
    if isinstance(place, int):
        seen = me.seen_zone(place)
        faces = [*seen.faces, *seen.among]
    else:
        homes = ((card, state.zone_of(card)) for card in place)
        faces = [
            me.seen_zone(zone).faces[me.in_view_order(zone).index(card)] for card, zone in homes
        ]
    return tuple(sorted(face for face in faces if face is not None))
