"""Putting bots in seats, and letting them play."""

from collections.abc import Callable, Iterator, Sequence

from rulekit.bots import simple
from rulekit.bots.plugins import describe_error, find_plugin
from rulekit.bots.simple import Dice
from rulekit.diagnostics import nearest, printable
from rulekit.engine.labels import quoted
from rulekit.errors import BotError, RuleError
from rulekit.game import Events, Game, Move, State, View
from rulekit.game.game import seed_number
from rulekit.program.chance import Chance

Bot = Callable[[View, Dice], Move | str]

_SIMPLE = {"random": simple.random, "advised": simple.advised}
_BUILT_IN = [*_SIMPLE, "search"]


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

    def choose(self, state: State) -> Move:
        """The bot's move, which is legal. Raises BotError, or RuleError if the rules fail."""
        if state.player != self.seat:
            state = state.for_actor(self.seat)
        if self._simple:
            return self._simple(state, self._dice)
        who = f"the bot `{printable(self.name)}` in seat {self.seat}"
        view = state.view(self.seat)
        try:
            chosen = self.bot(view, self._dice)
        except (RuleError, BotError):
            raise
        except (Exception, SystemExit) as error:
            raise BotError(f"{who} raised {describe_error(error)}") from error
        if not isinstance(chosen, Move | str):
            raise BotError(f"{who} must give a move or its text, but gave {quoted(chosen)}")
        if refusal := state.why_not(chosen):
            raise BotError(f"{who} chose {quoted(chosen)}, which is not legal: {refusal}")
        if isinstance(chosen, Move) and chosen in state.moves():
            return chosen
        move = state.game.parse_move(str(chosen), state.phase)
        # An answer may have other ids in another question.
        alike = (each for each in state.moves() if str(each) == str(move))
        return next(alike, move) if state.question else move


def seat_bots(names: str | Bot | Sequence[str | Bot], game: Game, seed: int) -> list[SeatedBot]:
    """A bot for each seat, from one name for all or one for each. Raises BotError.

    A name is `random`, `advised`, `search`, `search:500`, `search:10ms` or `module:name`. A bot
    itself may stand for its name. A class is called once for each seat, to make its bot.
    """
    wanted = [names] if isinstance(names, str) or callable(names) else list(names)
    if len(wanted) not in (1, game.players):
        count = f"one for each of the {game.players} seats, not {len(wanted)}"
        raise BotError(f"give one bot for all or {count}")
    seed = seed_number(seed)
    seats = enumerate(wanted * (game.players // len(wanted)))
    return [SeatedBot(*_make(name, game), seat, seed) for seat, name in seats]


def _make(name: str | Bot, game: Game) -> tuple[str, Bot]:
    if isinstance(name, str):
        label, bot = name.strip(), _find(name.strip(), game)
    elif callable(name):
        label, bot = str(getattr(name, "__name__", type(name).__name__)), name
    else:
        raise BotError(f"a bot is a name or a function, not {quoted(name)}")
    try:
        return label, bot() if isinstance(bot, type) else bot
    except Exception as error:
        raise BotError(
            f"making the bot `{printable(label)}` raised {describe_error(error)}"
        ) from error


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
