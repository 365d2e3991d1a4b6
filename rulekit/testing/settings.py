"""The player counts and option values that a rule file is tested with."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from hypothesis import strategies as st

from rulekit.errors import RuleFileError, SettingError
from rulekit.game import Game
from rulekit.program.machine import OptionValue
from rulekit.syntax.model import Option
from rulekit.testing.findings import Finding

# An int option with more values than this has only its ends tried on purpose.
_FEW_VALUES = 6


@dataclass(frozen=True, slots=True)
class Setting:
    """`changes` are the options that differ from those the test began with."""

    players: int
    changes: tuple[tuple[str, OptionValue], ...] = ()


class SettingSpace:
    """The settings that the caller left open, each compiled at most once.

    `faults` gathers the mistakes in the rules that show only under some setting.
    """

    def __init__(self, game: Game, players_fixed: bool, fixed: Mapping[str, object]) -> None:
        allowed = game.rules.players
        self.base = game
        self._counts = (
            [game.players] if players_fixed else range(allowed.minimum, allowed.maximum + 1)
        )
        self._options = [option for option in game.rules.options if option.name.text not in fixed]
        self.has_open_options = bool(self._options)
        self._games: dict[Setting, Game | None] = {Setting(game.players): game}
        self.refused = 0
        self.faults: list[tuple[Setting, Finding]] = []

    def game(self, setting: Setting) -> Game | None:
        """None if the file refuses the setting, or has a mistake under it."""
        if setting not in self._games:
            options = {**self.base.options, **dict(setting.changes)}
            self._games[setting] = None
            try:
                self._games[setting] = self.base.configured(setting.players, options)
            except SettingError:
                self.refused += 1
            except RuleFileError as error:
                errors = [found for found in error.diagnostics if found.severity == "error"]
                self.faults += [(setting, Finding("validate", found)) for found in errors]
        return self._games[setting]

    def one_at_a_time(self) -> list[list[Setting]]:
        """Each player count, then each notable option value with the counts that might allow it."""
        counts = sorted(self._counts, key=lambda count: count != self.base.players)
        return [[Setting(count)] for count in counts] + [
            [Setting(count, ((option.name.text, value),)) for count in counts]
            for option in self._options
            for value in _notable_values(option)
            if value != option.default
        ]

    def strategy(self) -> st.SearchStrategy[Setting]:
        """Any setting. It shrinks to the fewest players and the default options."""
        sizes = [len(self._counts), *(len(_values(option)) for option in self._options)]
        return st.tuples(*map(_numbers_below, sizes)).map(self._setting)

    def _setting(self, draws: tuple[int, ...]) -> Setting:
        changes = []
        for option, distance in zip(self._options, draws[1:], strict=True):
            if distance:
                values = _values(option)
                place = values.index(self.base.options[option.name.text])
                changes.append((option.name.text, values[(place + distance) % len(values)]))
        return Setting(self._counts[draws[0]], tuple(changes))


def _numbers_below(limit: int) -> st.SearchStrategy[int]:
    """Numbers from 0, built from coin tosses.

    Hypothesis mixes the constants of whatever modules are imported into its integers, and keeps
    them in a folder of its own. Booleans depend on the seed alone and leave nothing behind.
    """
    tosses = st.tuples(*[st.booleans()] * (limit - 1).bit_length())
    return tosses.map(lambda bits: sum(bit << i for i, bit in enumerate(reversed(bits))) % limit)


def _values(option: Option) -> Sequence[OptionValue]:
    if option.choices:
        return [choice.text for choice in option.choices]
    if option.minimum is None or option.maximum is None:
        return [False, True]
    return range(option.minimum, option.maximum + 1)


def _notable_values(option: Option) -> Sequence[OptionValue]:
    values = _values(option)
    return values if option.choices or len(values) <= _FEW_VALUES else [values[0], values[-1]]
