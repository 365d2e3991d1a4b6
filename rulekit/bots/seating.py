"""Putting bots in seats, and letting them play."""

import operator
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, SupportsIndex

from rulekit.bots import simple
from rulekit.bots.arguments import WrongArgument, read_arguments, split_arguments
from rulekit.bots.plugins import describe_error, find_plugin
from rulekit.bots.simple import Dice
from rulekit.diagnostics import nearest, printable
from rulekit.engine.labels import quoted
from rulekit.errors import BotError, RuleError, UsageError
from rulekit.game import Events, Game, Move, State, View
from rulekit.game.game import seed_number
from rulekit.program.chance import Chance

Bot = Callable[[View, Dice], Move | str | SupportsIndex]

_SIMPLE = {"random": simple.random, "advised": simple.advised}
_BUILT_IN = [*_SIMPLE, "search"]


class UnfitBot(BotError):
    """The bot says that it cannot play this game."""


class _SeatDice:
    """A seat's random stream, which exposes only `pick`."""

    __slots__ = ("pick",)

    def __init__(self, seed: int, seat: int) -> None:
        self.pick = Chance.for_seat(seed, seat).pick


class SeatedBot:
    """A bot with a seat and that seat's stream of chance."""

    def __init__(self, name: str, bot: Bot, seat: int, seed: int) -> None:
        self.name, self.bot, self.seat = name, bot, seat
        self._dice: Dice = _SeatDice(seed, seat)
        # These read only the moves and the advice, which a state gives just as a view does.
        self._simple = next((known for known in _SIMPLE.values() if known is bot), None)

    def choose(self, state: State | View) -> Move:
        """The bot's move, which is legal. Raises BotError, or RuleError if the rules fail."""
        if isinstance(state, View):
            if not state.moves() or (state.seat != self.seat and not self._simple):
                raise UsageError(f"this view has no move for seat {self.seat}")
        elif state.player != self.seat:
            state = state.for_actor(self.seat)
        if self._simple:
            return self._simple(state, self._dice)
        who = f"the bot `{printable(self.name)}` in seat {self.seat}"
        view = state if isinstance(state, View) else state.view(self.seat)
        try:
            chosen = self.bot(view, self._dice)
        except (RuleError, BotError):
            raise
        except (Exception, SystemExit) as error:
            raise BotError(f"{who} raised {describe_error(error)}") from error
        if not isinstance(chosen, Move | str):
            chosen = _move_with_id(state, chosen, who)
        if refusal := state.why_not(chosen):
            raise BotError(f"{who} chose {quoted(chosen)}, which is not legal: {refusal}")
        if isinstance(chosen, Move) and chosen in state.moves():
            return chosen
        move = state.game.parse_move(str(chosen), state.phase)
        # An answer may have other ids in another question.
        alike = (each for each in state.moves() if str(each) == str(move))
        return next(alike, move) if state.question else move


def _move_with_id(state: State | View, chosen: Any, who: str) -> Move:
    """The move that a bot named by an int of any library, legal or not. Raises BotError."""
    number = None
    with suppress(TypeError):
        number = None if isinstance(chosen, bool) else operator.index(chosen)
    if number is None:
        # An array cannot be compared, as `quoted` would.
        given = quoted(None if chosen is None else repr(chosen))
        raise BotError(f"{who} must give a move, its text or its id, but gave {given}")
    if not 0 <= number < state.game.move_count:
        ids = f"a move's id is from 0 to {state.game.move_count - 1}"
        raise BotError(f"{who} gave {quoted(number)}, but {ids}")
    return next((move for move in state.moves() if move.id == number), state.game.move(number))


def seat_bots(names: str | Bot | Sequence[str | Bot], game: Game, seed: int) -> list[SeatedBot]:
    """A bot for each seat, from one name for all or one for each. Raises BotError.

    A name is `random`, `advised`, `search`, `search:500`, `search:10ms` or `module:name`, which
    `:argument=value` may follow. A bot itself may stand for its name. A class is called once for
    each seat, to make its bot. A bot whose `why_unfit(game)` gives a reason is refused.
    """
    wanted = [names] if isinstance(names, str) or callable(names) else list(names)
    if len(wanted) not in (1, game.players):
        count = f"one for each of the {game.players} seats, not {len(wanted)}"
        raise BotError(f"give one bot for all or {count}")
    seed = seed_number(seed)
    seats = enumerate(wanted * (game.players // len(wanted)))
    return [SeatedBot(*_make(name, game), seat, seed) for seat, name in seats]


def _make(name: str | Bot, game: Game) -> tuple[str, Bot]:
    if getattr(name, "__name__", None) == "rulekit.bots.search":
        # In a seat it can remember the positions that it has met.
        name = "search"
    if isinstance(name, str):
        label = name.strip()
        try:
            found, arguments = _find_with_arguments(label, game)
        except WrongArgument as error:
            raise BotError(f"cannot load the bot `{printable(label)}`: {error}") from None
    elif callable(name):
        label, found, arguments = str(getattr(name, "__name__", type(name).__name__)), name, {}
    else:
        raise BotError(f"a bot is a name or a function, not {quoted(name)}")
    try:
        bot, arguments = (found(**arguments), {}) if isinstance(found, type) else (found, arguments)
        reason = bot.why_unfit(game) if hasattr(bot, "why_unfit") else None
    except (Exception, SystemExit) as error:
        raise BotError(
            f"making the bot `{printable(label)}` raised {describe_error(error)}"
        ) from error
    if reason is not None:
        who = f"the bot `{printable(label)}`"
        if not (reason and isinstance(reason, str)):
            given = "an empty text" if isinstance(reason, str) else quoted(reason)
            raise BotError(f"`why_unfit` of {who} must give a reason or None, but gave {given}")
        what = f"{printable(game.name)} for {game.players}"
        raise UnfitBot(f"{who} does not fit {what}: {printable(reason)}")
    return label, partial(bot, **arguments) if arguments else bot


def _find_with_arguments(name: str, game: Game) -> tuple[Any, dict[str, object]]:
    bare, texts = split_arguments(name)
    found = _find(bare, game)
    kind, _, rest = bare.partition(":")
    if kind.lower() not in _BUILT_IN or rest.strip().isidentifier():
        return found, read_arguments(found, texts)
    if texts:
        raise WrongArgument(
            "a built-in bot takes no arguments, but for a budget as in `search:500`"
        )
    return found, {}


def _find(name: str, game: Game) -> Bot:
    kind, colon, budget = name.partition(":")
    if name.lower() in _SIMPLE:
        return _SIMPLE[name.lower()]
    if kind.lower() == "search" and not budget.strip().isidentifier():
        from rulekit.bots.search import search_bot

        return search_bot(game, budget.strip() if colon else None)
    if colon:
        plugin: Bot = find_plugin(name)
        return plugin
    close = nearest(name, _BUILT_IN)
    hint = f"did you mean `{close}`?" if close else "choose random, advised, search or module:name"
    raise BotError(f"there is no bot called {quoted(name)}; {hint}")


def play_out(state: State, bots: Sequence[SeatedBot]) -> Iterator[tuple[Move, Events]]:
    """Plays `state` to its end in place, giving each move once it has been made."""
    while (seat := state.player) is not None:
        move = bots[seat].choose(state)
        yield move, state.apply(move)
