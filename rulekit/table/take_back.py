"""Whether a seat may take back its last move, and which moves then stay.

The answer depends only on what that seat has seen, so a refusal tells it nothing. The game is
played again from its seed, so chance falls as it did.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from rulekit.errors import RulekitError
from rulekit.game import Event, Events, State, View
from rulekit.live import is_unseen
from rulekit.saves.move_log import apply_entry, can_only_decline, log_entry, read_entry

_OWN_SAMPLES = 16
_OTHERS_SAMPLES = 5

_NOTHING = "You have no move to take back."
_MOVED = "Somebody else has moved since."
_ASKED = "A move that others had to answer cannot be taken back, and nor can an answer to it."
_REVEALED = "That move has revealed something, so it stands."


@dataclass(frozen=True)
class _Made:
    """A move that a seat chose, and how many came before it."""

    index: int
    seat: int
    move: str
    before: State
    after: State
    events: Events

    @cached_property
    def reveals(self) -> bool:
        try:
            return _shows_a_card(self) or _tells_the_mover(self) or _tells_the_others(self)
        except RulekitError:
            # In some deal that a seat thinks possible, the move is refused or fails.
            return True


class LastMoves:
    """Each seat's last move in one game."""

    def __init__(self) -> None:
        self._made: dict[int, _Made] = {}
        self._last_seen = -1
        self._over = False

    def record(
        self, index: int, seat: int, move: str, before: State, after: State, events: Events
    ) -> None:
        if not (before.question and can_only_decline(before.view(seat))):
            self._made[seat] = _Made(index, seat, move, before, after, events)
        if not is_unseen(before, after, events):
            self._last_seen = index
        self._over = after.over

    def refusal(self, seat: int, *, alone: bool, settled: int) -> str | None:
        """Why the seat's last move stands, if it does. The first `settled` moves always do.

        The first call after a move that shows no card tries it on a few dozen samples.
        """
        made = self._made.get(seat)
        if self._over:
            return "The game is over."
        if made is None:
            return _NOTHING
        if alone or self.is_secret(seat):
            return None
        # Whether the others have answered, or could, is their secret.
        questions = filter(None, (made.before.question, made.after.question))
        if any(q.players != (seat,) or q.manner == "invite" for q in questions):
            return _ASKED
        if made.index < max(self._last_seen, settled):
            return _MOVED
        return _REVEALED if made.reveals else None

    def is_secret(self, seat: int) -> bool:
        """Whether the seat's last move is an answer that waits, unseen, for those of the others."""
        made = self._made[seat]
        question = made.before.question
        return made.index > self._last_seen and bool(question and question.manner == "together")

    def others_last(self, seat: int) -> int:
        """How many moves there were up to the last of any other seat."""
        return max((made.index + 1 for made in self._made.values() if made.seat != seat), default=0)

    def without(self, seat: int, moves: Sequence[str]) -> list[str]:
        """The `moves` before the seat's last, and any answers that were given beside it."""
        made = self._made[seat]
        kept = list(moves[: made.index])
        old, new = made.after.copy(), made.before.copy()
        for entry in moves[made.index + 1 :] if self.is_secret(seat) else ():
            other, move = read_entry(old, entry)
            apply_entry(old, entry)
            kept.append(log_entry(new, move, other))
            apply_entry(new, kept[-1])
        return kept


def _shows_a_card(made: _Made) -> bool:
    """Whether the mover, or a seat that knows only what it sees, has now seen another card."""
    sample = made.before.view(made.seat).stand_in()
    after = sample.copy()
    events = after.apply(made.move, seat=made.seat)
    others = (seat for seat in range(sample.game.players) if seat != made.seat)
    watchers = [(made.seat, made.before, made.after, made.events)]
    watchers += [(seat, sample, after, events) for seat in others]
    for seat, old, new, told in watchers:
        known = _in_sight(old.view(seat))
        if _in_sight(new.view(seat)) - known or _named(told.seen_by(seat)) - known.keys():
            return True
    return False


def _in_sight(view: View) -> Counter[str]:
    return Counter(
        card for zone in view.zones.values() for card in (*zone.cards, *zone.known) if card
    )


def _named(events: Iterable[Event]) -> set[str]:
    return {card for e in events if e.kind in ("move", "show", "flip") for card in e.cards if card}


def _tells_the_mover(made: _Made) -> bool:
    """Whether it draws on chance, or might have gone otherwise for all that the mover knew."""
    view, seen = made.before.view(made.seat), made.events.seen_by(made.seat)
    for seed in range(_OWN_SAMPLES):
        sample = view.stand_in(seed)
        after = sample.copy()
        outcome = after.apply(made.move, seat=made.seat).seen_by(made.seat), after.view(made.seat)
        if after.drew_on_chance_since(sample) or outcome != (seen, made.after.view(made.seat)):
            return True
    return False


def _tells_the_others(made: _Made) -> bool:
    """Whether another seat would have seen something else, had the mover held other cards.

    It is judged in a sample, since what the others really know is their secret.
    """
    sample = made.before.view(made.seat).stand_in()
    after = sample.copy()
    events = after.apply(made.move, seat=made.seat)
    for seat in (seat for seat in range(sample.game.players) if seat != made.seat):
        for seed in range(_OTHERS_SAMPLES):
            twin = sample.view(seat).stand_in(seed)
            move = _same_places(made.move, sample.view(made.seat), twin.view(made.seat))
            seen = twin.apply(move, seat=made.seat).seen_by(seat)
            if (seen, twin.view(seat)) != (events.seen_by(seat), after.view(seat)):
                return True
    return False


def _same_places(move: str, view: View, twin: View) -> str:
    """The move with each of its cards changed for the one that lies in its place in `twin`."""
    pairs = [
        pair
        for name, zone in view.zones.items()
        for pair in zip(zone.cards, twin.zones[name].cards, strict=True)
    ]
    # Of two equal cards, one that has changed is the one that the others did not see.
    pairs.sort(key=lambda pair: pair[0] == pair[1])
    action, *words = move.split()
    for index, word in enumerate(words):
        if pair := next((pair for pair in pairs if pair[0] == word), None):
            pairs.remove(pair)
            words[index] = pair[1] or word
    return " ".join([action, *words])
