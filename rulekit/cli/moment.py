"""The point in a saved game, an example or a position that `rulekit explain` is asked about."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, repeat

from rulekit.errors import IllegalMove, RuleError, SavedGameError, UsageError
from rulekit.game import Game, State
from rulekit.program.snapshot import Snapshot
from rulekit.saves import SavedGame
from rulekit.saves.move_log import apply_entry, read_entry
from rulekit.syntax.model import Example


@dataclass(frozen=True, slots=True)
class Moment:
    """Just before move `number`, which is `coming` if there is one.

    `state` is None where the legal moves cannot be listed. `trouble` is why play got no further.
    """

    game: Game
    snapshot: Snapshot
    state: State | None
    number: int
    coming: str | None = None
    trouble: IllegalMove | RuleError | None = None

    @classmethod
    def at(cls, state: State, number: int, coming: str | None = None) -> "Moment":
        return cls(state.game, state.snapshot(), state.copy(), number, coming)


def find_moment(saved: SavedGame, example: Example | None, number: int | None) -> Moment:
    """Without a number, as far as the moves go. Raises UsageError for a number that is not there.

    An example's moves count as they are listed, and a saved game's as `replay` tells them.
    """
    first = last = found = None
    for last in _moments(saved, example, number):
        first = first or last
        # An answer that is dropped, as all but one to an invitation are, leaves its number free.
        found = last if last.number == number else found
    assert first and last
    if number is None or found:
        return found or last
    where = "the moves go no further" if last.trouble else "that is the end"
    raise UsageError(f"--move takes {first.number} to {last.number} here, not {number}: {where}")


def _moments(saved: SavedGame, example: Example | None, wanted: int | None) -> Iterator[Moment]:
    """The first, the last and those with the wanted number."""
    try:
        state = saved.start()
    except RuleError as error:
        yield _failed_start(saved, error)
        return
    entries = chain.from_iterable(repeat(example.play, example.repeat)) if example else ()
    number = 1 if example else state.moves_made + 1
    yield Moment.at(state, number)
    for index, entry in enumerate((move.text for move in entries) if example else saved.moves):
        if example and state.over and example.repeat > 1:
            break
        before, counts = state.copy(), bool(example) or read_entry(state, entry)[1] != "decline"
        if counts and number == wanted:
            yield Moment.at(before, number, entry)
        try:
            apply_entry(state, entry)
        except (IllegalMove, RuleError) as error:
            if isinstance(error, IllegalMove) and not example:
                message = f"move {index + 1} of the saved game is not legal: {error.refusal}"
                raise SavedGameError(message) from error
            yield from _failed_move(before, number, entry, error)
            return
        made = not example and state.moves_made > before.moves_made
        number = state.moves_made + 1 if made else number + counts
    yield Moment.at(state, number)


def _failed_start(saved: SavedGame, error: RuleError) -> Moment:
    from rulekit.testing.dead_end import DeadEnd

    if (stuck := DeadEnd.of_start(saved.game, saved.seed, saved.position)) is None:
        raise error
    return Moment(saved.game, stuck.state, None, 1, trouble=error)


def _failed_move(
    before: State, number: int, entry: str, error: IllegalMove | RuleError
) -> Iterator[Moment]:
    """A move whose steps run, but leave no legal move to list, has a moment after it."""
    from rulekit.testing.dead_end import DeadEnd

    seat, text = read_entry(before, entry)
    stuck = None
    if isinstance(error, RuleError) and seat is not None:
        stuck = DeadEnd.of_move(before.for_actor(seat), text)
    yield Moment(before.game, before.snapshot(), before, number, entry, None if stuck else error)
    if stuck:
        yield Moment(before.game, stuck.state, None, number + 1, trouble=error)
