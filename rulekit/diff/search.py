"""Finds a game for each change, by playing B beside B with that change put back."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial

from rulekit.diff.listing import are_related, listed_changes
from rulekit.diff.result import Diff, Difference
from rulekit.diff.settings import at_one_setting, other_settings
from rulekit.diff.versions import Group, Setting, Versions
from rulekit.errors import PositionError
from rulekit.game import Game, State
from rulekit.syntax.imports.changes import Change
from rulekit.syntax.imports.entries import dotted
from rulekit.testing.divergence import (
    EFFORT,
    Divergence,
    find_divergence,
    replay_beside,
    unlike_parts,
)

# Second thoughts get this fraction of the effort, and the position of an example less still.
_AGAIN, _FROM_A_POSITION = 4, 20
# Other moves or another result say more than another position, and are worth so many more moves.
_WORTH_PLAYING_ON = 12


def diff(
    a: Game,
    b: Game,
    *,
    players: int | None = None,
    options: Mapping[str, object] | None = None,
    seed: int = 0,
    effort: int = EFFORT,
    progress: Callable[[str], object] = lambda _: None,
) -> Diff:
    """`a` and `b` are at their default settings. The same arguments give the same answer.

    Each change that may alter play costs a compile and up to about `4 * effort` moves.
    Raises SettingError, or UsageError if no player count suits both.
    """
    a, b = at_one_setting(a, b, players, options or {})
    versions = Versions(a, b, Setting(b.players, tuple((options or {}).items())))
    listed, related = listed_changes(versions), are_related(versions)
    playing = [each.change for each in listed if each.aspect == "play"]
    search = _Search(versions, playing, seed, effort)
    found: dict[Group, Difference | None] = {}
    for index, each in enumerate(listed):
        if related and each.aspect == "play":
            progress(f"{index + 1} of {len(playing)}: {dotted(each.change.path)}")
            if (group := search.group_of(each.change)) not in found:
                others = other_settings(versions, a, b, each.change, players is not None)
                tries = (search.evidence(group, s) for s in (versions.setting, *others))
                found[group] = next(filter(None, tries), None)
            listed[index] = replace(each, searched=True, difference=found[group])
    differences = [difference for difference in found.values() if difference]
    if not any(difference.against_a for difference in differences) and versions.a not in found:
        progress("all the changes together")
        if together := search.evidence(versions.a, versions.setting) if versions.a else None:
            differences.insert(0, replace(together, entries=()))
        elif all(difference.game.positions[1] for difference in differences):
            # A may be unable to take up an example's position, so nothing shows that it differs.
            listed, differences = [replace(each, difference=None) for each in listed], []
    return Diff((a, b), seed, effort, related, tuple(listed), tuple(differences))


class _Search:
    def __init__(self, versions: Versions, playing: list[Change], seed: int, effort: int) -> None:
        self._versions, self._playing, self._seed, self._effort = versions, playing, seed, effort

    def group_of(self, change: Change) -> Group:
        """What is put back with a change. If that is all that alters play, A itself serves."""
        group = self._versions.closure(change) if len(self._playing) > 1 else self._versions.a
        return self._versions.a if group.issuperset(self._playing) else group

    def evidence(self, group: Group, setting: Setting) -> Difference | None:
        versions = self._versions
        without, b = versions.game(group, setting), versions.game(versions.b, setting)
        if without is None or b is None:
            return None
        a = versions.game(versions.a, setting)
        share = _FROM_A_POSITION if setting.start else 1 if setting is versions.setting else _AGAIN
        find = partial(find_divergence, without, b, seed=self._seed, start=setting.start)
        effort = max(1, self._effort // share)

        def in_a(found: Divergence) -> Divergence | None:
            """The same game between A and B, if A plays it just as B does without the group."""
            if without is a:
                return found
            with suppress(PositionError):
                again = replay_beside(a, found, setting.start) if a else None
                return again if again and _end_alike(again, found) else None
            return None

        def is_real(found: Divergence) -> bool:
            """Whether A does not play it just as B does."""
            with suppress(PositionError):
                return not a or without is a or bool(replay_beside(a, found, setting.start))
            return True

        try:
            found = find(effort=effort, wanted=is_real)
        except PositionError:
            return None
        if found is None:
            return None
        again = partial(find, effort=max(1, effort // _AGAIN))
        if not in_a(found):
            found = again(wanted=lambda other: bool(in_a(other))) or found
        if found.kind == "position":
            wanted = (lambda other: bool(in_a(other))) if in_a(found) else is_real
            plainer = again(positions=False, wanted=wanted)
            if plainer and len(plainer.moves) <= len(found.moves) + _WORTH_PLAYING_ON:
                found = plainer
        entries = tuple(change for change in self._playing if change in group)
        real = in_a(found)
        return Difference(real or found, entries, real is not None)


def _end_alike(one: Divergence, other: Divergence) -> bool:
    def told(found: Divergence) -> object:
        end = found.outcomes[0]
        result = (
            (end.actors, end.winners, end.over and end.scores) if isinstance(end, State) else ()
        )
        return (
            found.kind,
            found.moves,
            found.positions[1],
            found.only_in(0),
            found.only_in(1),
            result,
        )

    ours, theirs = one.outcomes[0], other.outcomes[0]
    if isinstance(ours, State) and isinstance(theirs, State) and unlike_parts(ours, theirs):
        return False
    return told(one) == told(other)
