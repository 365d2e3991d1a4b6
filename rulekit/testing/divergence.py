"""Plays two games side by side, with the same deals and moves, to find where they part."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from itertools import count
from typing import Any, Literal

from rulekit.engine.labels import with_values
from rulekit.errors import RuleError, UsageError
from rulekit.game import Game, Move, State
from rulekit.program.chance import Chance, batch_seed
from rulekit.program.snapshot import Snapshot
from rulekit.saves import SavedGame
from rulekit.testing.matched_deals import MatchedDeals

# Where several hold at once, the first of these is named.
Kind = Literal["error", "result", "turn", "moves", "position"]
# A game's state, or the error with which its rules failed.
Outcome = State | RuleError
# Gives the text of one of the state's moves, or None to stop.
Chooser = Callable[[State], str | None]

EFFORT = 30_000
# Effort is counted in moves. A deal costs this many, and so many listed moves cost one more.
_DEAL_COST, _MATCHED_DEAL_COST, _LISTED_PER_MOVE = 10, 40, 50
# Reading two positions costs as much as several moves, so it is done only this often.
_POSITION_STRIDE = 8
_SHORTEST_LIMIT = 40
_STYLES = 4
# A player with a favourite action makes one move in this many at random, which breaks cycles.
_LAPSE = 8
# Runs of every length up to this are cut, since a round of turns may have any of them.
_SHORT_RUN = 6


@dataclass(frozen=True)
class Divergence:
    """Both games allow `moves`, each made by the state's `player`, and then differ in `kind`.

    Each pair has the first game's, then the second's. `positions` are where play began, if not
    with the seed's own deal.
    """

    kind: Kind
    games: tuple[Game, Game]
    seed: int
    positions: tuple[Mapping[str, Any] | None, Mapping[str, Any] | None]
    moves: tuple[str, ...]
    outcomes: tuple[Outcome, Outcome]

    def saved(self, side: int) -> SavedGame:
        """The game as the first (0) or the second (1) plays it."""
        return SavedGame(self.games[side], self.seed, self.moves, self.positions[side])

    def only_in(self, side: int) -> list[str]:
        """The moves that this side offers at the end, and the other does not."""
        own, other = (
            [str(move) for move in end.moves()] if isinstance(end, State) else []
            for end in (self.outcomes[side], self.outcomes[1 - side])
        )
        shared = set(other)
        return [text for text in own if text not in shared]


def compiled(game: Game) -> Game:
    """The game on the WebAssembly engine. Keep it, so that several searches compile it once."""
    if not game.compiled:
        game = game.on_engine("wasm")
        game.engine()
    return game


def find_divergence(
    first: Game,
    second: Game,
    *,
    seed: int = 0,
    effort: int = EFFORT,
    positions: bool = True,
    past_the_deal: bool = False,
    start: Mapping[str, Any] | None = None,
    wanted: Callable[[Divergence], bool] = lambda _: True,
) -> Divergence | None:
    """The shortest game found after which the two differ, or None, which proves nothing.

    It makes about `effort` moves in each game to find one, and as many again to shorten it. The
    same arguments give the same answer.

    - `positions`: whether it is enough that the direction of play differs, or a zone or var that
      both have. Vars with `layout: aside` are bookkeeping, and never count.
    - `past_the_deal`: games whose decks or deals differ are dealt the same cards as far as that
      goes, but the rest would still hide every later difference. This deals both only what both
      can be dealt, and drops a game once the rest comes into play or anything is shuffled.
    - `start`: a position to play from, in place of deals.
    - `wanted`: a game whose first difference it refuses is dropped.

    Raises UsageError if the player counts differ, and PositionError for a bad `start`.
    """
    if first.players != second.players:
        raise UsageError(f"one game has {first.players} players, and the other {second.players}")
    table = _Table((compiled(first), compiled(second)), positions, past_the_deal, start, wanted)
    deals = count(1)
    found = table.search(seed, deals, effort, None)
    if found is None:
        return table.unlike_deal if positions else None
    # The deal decides most of a game, so another may shorten it more than any cut.
    found = table.cut(found, effort // 4)
    until = table.spent + effort // 2
    while found.moves and (shorter := table.search(seed, deals, until, len(found.moves) - 1)):
        found = shorter
    return table.cut(found, effort // 4)


def replay_beside(
    first: Game, found: Divergence, start: Mapping[str, Any] | None = None
) -> Divergence | None:
    """Where another game parts from the second of `found`, with its seed and moves, if it does."""
    games = compiled(first), found.games[1]
    table = _Table(games, found.kind == "position", False, start, lambda _: True)
    return table.follow(found.seed, found.moves) or table.unlike_deal


def unlike_parts(one: State, other: State) -> dict[str, tuple[Any, Any]]:
    """The zones and vars that both states have, but with other contents, and `direction`."""
    ours, theirs = _parts(one), _parts(other)
    for state in (one, other):
        for zone in state.game.program.zones:
            if zone.family.sorted and zone.name in ours and zone.name in theirs:
                with suppress(TypeError):
                    if sorted(ours[zone.name]) == sorted(theirs[zone.name]):
                        del ours[zone.name]
    return {
        name: (value, theirs[name])
        for name, value in ours.items()
        if theirs.get(name, value) != value
    }


def _card(state: State, snapshot: Snapshot, card: int) -> str:
    """Its face, how it is turned, and the values on it that are not bookkeeping."""
    table, labels = state.game.program.card_vars, state.game.tables.labels
    values = labels.card_values(table.row(snapshot.card_vars, card))
    shown = {
        c.name: values[c.name] for c in table.columns if c.name in values and not c.family.aside
    }
    if card in snapshot.turned:
        shown["face up" if snapshot.turned[card] else "face down"] = True
    return with_values(labels.cards[card], shown)


def _parts(state: State) -> dict[str, Any]:
    labels, snapshot = state.game.tables.labels, state.snapshot()
    parts: dict[str, Any] = {"direction": snapshot.direction}
    for name, cards in zip(labels.zones.names, snapshot.zones, strict=True):
        parts[name] = [_card(state, snapshot, card) for card in cards]
    for cell, value in zip(state.game.program.cells, snapshot.cells, strict=False):
        if not cell.family.aside:
            parts[cell.name] = labels.json(cell.family.type.kind, value)
    return parts


class _Table:
    """Plays the two games, and counts the effort in `spent`."""

    def __init__(
        self,
        games: tuple[Game, Game],
        positions: bool,
        past_the_deal: bool,
        start: Mapping[str, Any] | None,
        wanted: Callable[[Divergence], bool],
    ) -> None:
        self._games, self._positions, self._start, self._wanted = games, positions, start, wanted
        self._deals = None
        if start is None:
            # A deal that runs short fails in `new` too, and is compared there.
            with suppress(RuleError):
                deals = MatchedDeals(*games, level=past_the_deal)
                self._deals = None if deals.by_seed else deals
        self._level = self._deals if past_the_deal else None
        self._text: Callable[[Move], str] = cache(str)
        self.spent = 0
        # That the deals differ is the last resort, since it says the least.
        self.unlike_deal: Divergence | None = None

    def search(
        self, seed: int, deals: Iterator[int], until: int, limit: int | None
    ) -> Divergence | None:
        while self.spent < until:
            number = next(deals)
            lap, style = divmod(number + _STYLES - 1, _STYLES)
            # Most games are short and a few are long, with the same effort for each length.
            # Advised players are the likeliest to reach the end, so they get the time to.
            most = until // 4 if style == 1 else _SHORTEST_LIMIT * (lap & -lap)
            game_seed = batch_seed(seed, number)
            choose = self._player(style, Chance.for_seat(game_seed, 0))
            if found := self._play(game_seed, choose, most if limit is None else limit):
                return found
        return None

    def cut(self, found: Divergence, effort: int) -> Divergence:
        """Leaves out runs of moves, long ones first, for as long as the games still part."""
        until = self.spent + effort
        size = max(len(found.moves) // 2, min(len(found.moves), _SHORT_RUN))
        while size > 0:
            at = 0
            while at + size <= len(found.moves) and self.spent < until:
                script = found.moves[:at] + found.moves[at + size :]
                if shorter := self.follow(found.seed, script):
                    found = shorter
                else:
                    at += 1 if size <= _SHORT_RUN else size // 2
            size = size - 1 if size <= _SHORT_RUN else max(_SHORT_RUN, size // 2)
        return found

    def follow(self, seed: int, script: Sequence[str]) -> Divergence | None:
        """Makes those of the moves that are legal when their time comes."""
        left = iter(script)

        def choose(state: State) -> str | None:
            legal = set(map(self._text, state.moves()))
            return next((text for text in left if text in legal), None)

        return self._play(seed, choose, len(script))

    def _player(self, style: int, chance: Chance) -> Chooser:
        """By style: any action alike, the advice, any usual move alike, or a favourite action."""
        names = [action.name for action in self._games[0].program.actions] or [""]
        favourite = names[chance.pick(len(names))]

        def choose(state: State) -> str:
            moves = state.moves()
            # A fault in the advice for bots is no difference in the rules.
            with suppress(RuleError):
                if style or chance.pick(2):
                    moves = state.usual_moves()
                if style == 1 and len(moves) > 1:
                    advice = state.advice(usual=True)
                    best = max(advice)
                    moves = [m for m, liking in zip(moves, advice, strict=True) if liking == best]
            if style == 0:
                actions = [*dict.fromkeys(move.action for move in moves)]
                action = actions[chance.pick(len(actions))]
                moves = [move for move in moves if move.action == action]
            elif style == 3 and chance.pick(_LAPSE):
                moves = [move for move in moves if move.action == favourite] or moves
            return self._text(moves[chance.pick(len(moves))])

        return choose

    def _deal(self, side: int, seed: int) -> Outcome:
        try:
            if self._deals:
                return self._deals.deal(side, seed)
            return self._games[side].new(seed, self._start)
        except RuleError as error:
            return error

    def _after(self, state: State, text: str) -> Outcome:
        moves, state = state.moves(), state.copy()
        try:
            state.apply(next(move for move in moves if self._text(move) == text))
        except RuleError as error:
            return error
        return state

    def _play(self, seed: int, choose: Chooser, limit: int) -> Divergence | None:
        self.spent += _MATCHED_DEAL_COST if self._deals or self._start else _DEAL_COST
        one, other = self._deal(0, seed), self._deal(1, seed)
        course: list[tuple[Outcome, Outcome]] = [(one, other)]
        moves: list[str] = []
        dealt_apart = self._unlike(course[0], always=True) if self._deals else set()
        # The positions before this one are taken to be alike.
        checked = 0
        while True:
            kind, text = self._difference(one, other), None
            if not kind and isinstance(one, State) and not one.over and len(moves) < limit:
                text = choose(one)
            if text is None or len(moves) % _POSITION_STRIDE == seed % _POSITION_STRIDE:
                last = len(moves) - bool(kind)
                if last >= checked and self._unlike(course[last]) - dealt_apart:
                    at = next(n for n in count(checked) if self._unlike(course[n]) - dealt_apart)
                    return self._found("position", seed, moves[:at], course)
                checked = last + 1
            if text is None:
                break
            assert isinstance(one, State) and isinstance(other, State)
            self.spent += 1 + len(one.moves()) // _LISTED_PER_MOVE
            one, other = self._after(one, text), self._after(other, text)
            course.append((one, other))
            moves.append(text)
        if dealt_apart and not self._level and not self.unlike_deal:
            self.unlike_deal = self._found("position", seed, [], course)
        return self._found(kind, seed, moves, course) if kind else None

    def _unlike(self, pair: tuple[Outcome, Outcome], always: bool = False) -> set[str]:
        one, other = pair
        if (self._positions or always) and isinstance(one, State) and isinstance(other, State):
            return set(unlike_parts(one, other))
        return set()

    def _difference(self, one: Outcome, other: Outcome) -> Kind | None:
        if isinstance(one, RuleError) or isinstance(other, RuleError):
            return None if type(one) is type(other) else "error"
        if one.over or other.over:
            return None if one.over == other.over and _result(one) == _result(other) else "result"
        if one.actors != other.actors:
            return "turn"
        ours, theirs = one.moves(), other.moves()
        if ours == theirs or set(map(self._text, ours)) == set(map(self._text, theirs)):
            return None
        return "moves"

    def _found(
        self, kind: Kind, seed: int, moves: list[str], course: list[tuple[Outcome, Outcome]]
    ) -> Divergence | None:
        starts, ends = course[0], course[len(moves)]
        if self._level and isinstance(starts[0], State) and isinstance(starts[1], State):
            dealt = starts[0], starts[1]
            for side, end in enumerate(ends):
                if isinstance(end, State) and not self._level.is_level(side, dealt, end):
                    return None
        one, other = (
            start.position() if self._deals and isinstance(start, State) else self._start
            for start in starts
        )
        found = Divergence(kind, self._games, seed, (one, other), tuple(moves), ends)
        if self._wanted(found):
            return found
        # The caller may well have played it again to decide.
        self.spent += _MATCHED_DEAL_COST + len(moves)
        return None


def _result(state: State) -> object:
    return state.finished, state.scores, state.winners, state.payoffs
