"""Every error that rulekit raises. All of them can be pickled."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from rulekit.diagnostics import Diagnostic, Span, render


class RulekitError(Exception):
    """The base of all errors that rulekit raises on purpose."""


class RuleFileError(RulekitError):
    """A game cannot be loaded. `diagnostics` holds every mistake found."""

    def __init__(self, diagnostics: Iterable[Diagnostic]) -> None:
        self.diagnostics = tuple(diagnostics)
        super().__init__(self.diagnostics)

    def __str__(self) -> str:
        return "\n\n".join(map(render, self.diagnostics))


class SettingError(RuleFileError):
    """The rules are sound, but not for the player count or the options asked for."""


class RuleError(RulekitError):
    """The rules went wrong during play. The state is as it was before the move."""

    def __init__(self, diagnostic: Diagnostic) -> None:
        self.diagnostic = diagnostic
        super().__init__(diagnostic)

    def __str__(self) -> str:
        return render(self.diagnostic)


@dataclass(frozen=True, slots=True)
class Quote:
    """A value in a refusal: its `kind`, such as "rank" or "player", and the text of each item."""

    kind: str
    items: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Refusal:
    """Why a move is not legal: the deciding rule's name, its text and its place.

    `stage` is how far the move got: `turn` (the game is over, or it is another seat's turn),
    `text` (it names no move of this phase), `when`, `choose`, `require` or `last_resort`.
    `sentence` is the part of `text` that the rule file wrote, if any, with its values apart.
    """

    name: str
    text: str
    place: Span | None = None
    stage: str = "require"
    sentence: tuple[str | Quote, ...] = field(default=(), compare=False, repr=False)

    def __str__(self) -> str:
        where = f"{self.name}, {self.place}" if self.place else self.name
        return f"{self.text} ({where})"


class IllegalMove(RulekitError):
    """A move was refused, and nothing changed."""

    def __init__(self, move: str, refusal: Refusal) -> None:
        self.move = move
        self.refusal = refusal
        super().__init__(move, refusal)

    def __str__(self) -> str:
        return f"`{self.move}` is not legal: {self.refusal}"


class PositionError(RulekitError):
    """A position does not describe a state of this game.

    `path` has the keys and list indexes that lead to the mistake: `("zones", "hand.0", 2)`.
    """

    def __init__(self, message: str, path: Iterable[str | int] = ()) -> None:
        self.message = message
        self.path = tuple(path)
        super().__init__(message, self.path)

    def __str__(self) -> str:
        return self.message


class SavedGameError(RulekitError):
    """A saved game cannot be read, written or replayed."""


class BotError(RulekitError):
    """A bot cannot be found, raised an error or chose an illegal move."""


class UsageError(RulekitError, ValueError):
    """A function or command was called with a wrong argument."""


class MissingExtra(RulekitError, ImportError):
    """A feature needs an optional dependency."""

    def __init__(self, feature: str, extra: str) -> None:
        self.feature = feature
        self.extra = extra
        super().__init__(feature, extra)

    def __str__(self) -> str:
        return (
            f"{self.feature} needs the `{self.extra}` extra. "
            f'In a clone of rulekit, run: pip install ".[{self.extra}]"'
        )
