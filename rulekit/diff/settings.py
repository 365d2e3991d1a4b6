"""The settings at which two games are compared."""

from collections.abc import Iterator, Mapping

from rulekit.diff.versions import Setting, Versions
from rulekit.errors import UsageError
from rulekit.game import Game
from rulekit.syntax.imports.changes import Change
from rulekit.syntax.imports.entries import played_words
from rulekit.syntax.model import Option, RuleFile

# Each new setting compiles two or three games.
_MOST_OPTIONS, _MOST_EXAMPLES = 3, 6


def at_one_setting(
    a: Game, b: Game, players: int | None, options: Mapping[str, object]
) -> tuple[Game, Game]:
    """Both for one player count, each with those of the options that it has.

    Raises SettingError, or UsageError if no player count suits both.
    """
    counts = _shared_counts(a.rules, b.rules)
    if players is None and not counts:
        ranges = [f"{g.name} is for {_counts_of(g.rules)}" for g in (a, b)]
        raise UsageError(f"no number of players suits both games: {', and '.join(ranges)}")
    if players is None:
        players = next((game.players for game in (b, a) if game.players in counts), counts[0])
    # B is left to refuse an option that neither has.
    ours = {name: value for name, value in options.items() if name in a.options}
    theirs = {n: value for n, value in options.items() if n in b.options or n not in a.options}
    one, other = (
        game if players == game.players and not chosen else game.configured(players, chosen)
        for game, chosen in ((a, ours), (b, theirs))
    )
    return one, other


def _shared_counts(a: RuleFile, b: RuleFile) -> range:
    one, other = a.players, b.players
    return range(max(one.minimum, other.minimum), min(one.maximum, other.maximum) + 1)


def _counts_of(rules: RuleFile) -> str:
    return " to ".join(map(str, dict.fromkeys((rules.players.minimum, rules.players.maximum))))


def other_settings(
    versions: Versions, a: Game, b: Game, change: Change, players_given: bool
) -> Iterator[Setting]:
    """Where else a change might show: with the options that it reads, with the fewest and the most
    players, and from the positions of examples. What the caller chose stays as it is."""
    usual, chosen = versions.setting, dict(versions.setting.options)
    own = [
        entry for table in versions.tables for entry in table.values() if _is_in(entry.path, change)
    ]
    read = versions.uses.distances(word for entry in own for word in played_words(entry))
    switches = [
        (option.name.text, value)
        for option in b.rules.options
        if option.name.text in read and option.name.text not in chosen
        for value in _other_values(option)
    ]
    for switch in switches[:_MOST_OPTIONS]:
        yield Setting(usual.players, (*usual.options, switch))
    counts = _shared_counts(a.rules, b.rules)
    for count in () if players_given else dict.fromkeys((counts[0], counts[-1])):
        if count != usual.players:
            yield Setting(count, usual.options)
    positions = [
        Setting(count, tuple((dict(example.options) | chosen).items()), example.given)
        for rules in (b.rules, a.rules)
        for example in rules.examples
        if example.given
        and (count := example.players or rules.players.default) in counts
        and (count == usual.players or not players_given)
    ]
    yield from positions[:_MOST_EXAMPLES]


def _is_in(path: tuple[str, ...], change: Change) -> bool:
    return path == change.path or (
        change.kind != "changed" and path[: len(change.path)] == change.path
    )


def _other_values(option: Option) -> list[object]:
    values: list[object] = [choice.text for choice in option.choices]
    if not values:
        values = [False, True] if option.minimum is None else [option.minimum, option.maximum]
    return [value for value in values if value != option.default]
