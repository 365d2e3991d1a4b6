"""Turns the games, settings and sweeps that were asked for into the entries of a plan."""

import os
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence, Sized
from dataclasses import dataclass, field, replace
from itertools import product
from math import prod
from pathlib import Path

from rulekit.bots import Bot, seat_bots
from rulekit.engine.labels import quoted, read_int
from rulekit.errors import UsageError
from rulekit.game import Game, load
from rulekit.simulate.execution.plan import Entry
from rulekit.wasm import POLICIES

Name = str | os.PathLike[str]
Bots = str | Bot | Sequence[str | Bot]
MOST_ENTRIES = 64


@dataclass(frozen=True)
class GameSpec:
    """A game as the caller specified it, before it is loaded."""

    source: Game | Name
    players: int | None = None
    options: Mapping[str, object] = field(default_factory=dict)
    variants: Sequence[Name] = ()
    label: str | None = None

    def title(self) -> str:
        if self.label:
            return self.label
        if isinstance(self.source, Game):
            return self.source.name
        return " + ".join(Path(name).stem for name in (self.source, *self.variants))

    def load(self) -> Game:
        if not isinstance(self.source, Game):
            return load(self.source, self.players, self.options, self.variants)
        if self.variants:
            raise UsageError("variants stack on a game's name or path, not on a loaded game")
        if self.players is None and not self.options:
            return self.source
        players = self.source.players if self.players is None else self.players
        return self.source.configured(players, {**self.source.options, **self.options})

    def arguments(self) -> tuple[str, ...] | None:
        if isinstance(self.source, Game):
            return None
        words = [os.fspath(self.source)]
        for variant in self.variants:
            words += ["--with", os.fspath(variant)]
        if self.players is not None:
            words += ["--players", str(self.players)]
        for name, value in self.options.items():
            words += ["--option", _setting(name, value)]
        return tuple(words)


def swept(choices: Sequence[GameSpec], sweep: Mapping[str, Sequence[object]]) -> Iterator[GameSpec]:
    """Each spec with each combination of swept values. `players` sweeps the player count."""
    for name, values in sweep.items():
        if isinstance(values, str) or not isinstance(values, Sized) or not len(values):
            raise UsageError(f"the sweep of `{name}` needs a list of values")
        if name in choices[0].options or (name == "players" and choices[0].players is not None):
            raise UsageError(f"`{name}` is both set and swept")
    if (count := len(choices) * prod(map(len, sweep.values()))) > MOST_ENTRIES:
        raise UsageError(f"that is {count:,} games to compare, and the limit is {MOST_ENTRIES}")
    for choice in choices:
        title = choice.title()
        namesakes = {other.arguments() for other in choices if other.title() == title}
        if len(namesakes) > 1 and not choice.label and not isinstance(choice.source, Game):
            title = os.fspath(choice.source)
        for combination in product(*sweep.values()):
            settings = dict(zip(sweep, combination, strict=True))
            words = [title] if len(choices) > 1 or not sweep else []
            words += [_setting(name, value) for name, value in settings.items()]
            players = _player_count(settings.pop("players", choice.players))
            options = {**choice.options, **settings}
            yield replace(choice, players=players, options=options, label=" ".join(words))


def entries(choices: Sequence[GameSpec], bots: Bots) -> tuple[Entry, ...]:
    """Load each game and check its bots. Raises RuleFileError, UsageError or BotError."""
    names, functions = _named(bots)
    found = []
    labels: Counter[str] = Counter()
    for choice in choices:
        game, title = choice.load(), choice.title()
        if len(names) not in (1, game.players):
            raise UsageError(
                f"there are {len(names)} bots for the {game.players} seats of {title}: "
                "name one for all seats, or one for each"
            )
        seating = tuple(names * game.players if len(names) == 1 else names)
        seat_bots([functions.get(name, name) for name in seating], game, 0)
        labels[title] += 1
        label = f"{title} ({labels[title]})" if labels[title] > 1 else title
        arguments = None if functions else choice.arguments()
        found.append(Entry(label, game, seating, functions, arguments))
    return tuple(found)


def stacked(variants: Sequence[Name] | Name) -> Sequence[Name]:
    return [variants] if isinstance(variants, str | os.PathLike) else variants


def _named(bots: Bots) -> tuple[list[str], dict[str, Bot]]:
    """A name for each bot, and the functions among them. No two functions share a name."""
    given = bots.split(",") if isinstance(bots, str) else [bots] if callable(bots) else bots
    names: list[str] = []
    functions: dict[str, Bot] = {}
    for bot in given:
        if not callable(bot):
            name = str(bot).strip()
            names.append(name.lower() if name.lower() in POLICIES else name)
            continue
        name = getattr(bot, "__name__", type(bot).__name__)
        while name in (*POLICIES, "search") or functions.setdefault(name, bot) is not bot:
            name += "'"
        names.append(name)
    return names, functions


def _setting(name: str, value: object) -> str:
    return f"{name}={str(value).lower() if isinstance(value, bool) else value}"


def _player_count(value: object) -> int | None:
    if (count := read_int(value)) is None and value is not None:
        raise UsageError(f"a player count is a whole number, not {quoted(value)}")
    return count
