"""Runs a move in the interpreter, with objects that cannot be read in place of the open cards.

Lists can hold, count and move these objects as they do cards. Anything that needs a card's number,
for its face, its place in a sorted zone or its vars, raises `Undecided`. So no step needs a case
here, except for those that shuffle.
"""

from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from dataclasses import dataclass, replace
from typing import Any, NoReturn, cast

from rulekit.adapters.openspiel.lazy_chance.card_identity import card_kinds, held_cards
from rulekit.adapters.openspiel.lazy_chance.pools import Draw, Pool
from rulekit.engine.tables import Tables
from rulekit.game import Game, State
from rulekit.interpreter.event_masking import events_for
from rulekit.interpreter.expressions import Evaluator
from rulekit.interpreter.flow import Referee
from rulekit.interpreter.legal_moves import legal_moves
from rulekit.interpreter.recorder import Recorder
from rulekit.interpreter.views import view_block
from rulekit.program import expr as e
from rulekit.program import steps as s
from rulekit.program.card_vars import CardVars
from rulekit.program.recursion import room_to_recurse
from rulekit.program.snapshot import Snapshot

# What chance has said in one move: the pools from before it, then a pool for each shuffle and an
# int for each `pick`, in order.
Chances = tuple[Pool | int, ...]


class Undecided(Exception):
    """The move cannot go on from `chances` without a `Draw`, or a pick among so many."""

    def __init__(self, chances: Iterable[Pool | int], wanted: Draw | int) -> None:
        self.chances: Chances = tuple(chances)
        self.wanted = wanted


@dataclass(frozen=True, slots=True)
class Settled:
    """How the engine is to make a move: from `before`, with these `picks`. `pools` stay open."""

    before: State | None
    picks: list[int]
    pools: tuple[Pool, ...]


class Dealer:
    """The lazy chance of one game. It never changes."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.kinds = card_kinds(game.program)
        self.held = held_cards(game.program)
        self.tables, table = copy(game.tables), game.program.card_vars
        if table:
            rows = _CardVars(table.families, table.columns, table.seen)
            self.tables.program = replace(game.program, card_vars=rows)

    @room_to_recurse()
    def settle(self, before: State | None, move: int | None, chances: Chances, old: int) -> Settled:
        """Tries a legal move, or the deal. The first `old` of `chances` are the pools of `before`.

        Raises Undecided, or a RuleError that holds whatever the open cards are.
        """
        pools = [pool for pool in chances[:old] if isinstance(pool, Pool)]
        drawn = {a: b for p in pools for a, b in zip(sorted(p.cards), p.cards, strict=True)}
        if before and (changed := {old: new for old, new in drawn.items() if old != new}):
            before = before.rearranged(changed)
        state = before.snapshot() if before else self.game.interpreter.undealt(0)
        run = _DryRun(self, state, chances, pools)
        if move is None:
            run.start()
        else:
            run.play(move)
        run.look()
        return Settled(before, run.picks, run.open_pools())


class _OpenCard:
    """Whichever card lies at one open place of a pool. `stand_in` lies there for the engine."""

    __slots__ = ("_run", "place", "pool", "stand_in")

    def __init__(self, run: "_DryRun", pool: int, place: int, stand_in: int) -> None:
        self._run, self.pool, self.place, self.stand_in = run, pool, place, stand_in

    def draw(self, *_: object) -> NoReturn:
        raise Undecided(self._run.chances, Draw(self.pool, self.place))

    # An operator that is missing here raises TypeError, so no stand-in is ever read by mistake.
    __index__ = __bool__ = __lt__ = __gt__ = draw
    __add__ = __radd__ = __sub__ = __rsub__ = __mul__ = __rmul__ = draw
    __floordiv__ = __mod__ = __divmod__ = __rlshift__ = __rrshift__ = draw

    # A check that it is a card at all compares it with the first and the last.
    def __ge__(self, other: object) -> bool:
        return (type(other) is int and other <= 0) or self.draw()

    def __le__(self, other: object) -> bool:
        last = len(self._run.program.deck.cards) - 1
        return (type(other) is int and other >= last) or self.draw()

    def __eq__(self, other: object) -> bool:
        if other is not self:
            self._run.check_held(self)
            self._run.check_held(other)
        return other is self

    def __hash__(self) -> int:
        # Not its address: the order of a set decides which card is drawn first.
        return hash((self.pool, self.place))


class _CardVars(CardVars):
    def row(self, values: list[int], card: int) -> list[int]:
        """Only blank cards stay open, so a view can show their vars without drawing them."""
        return self.starts if isinstance(card, _OpenCard) else super().row(values, card)


class _Evaluator(Evaluator):
    run: "_DryRun"

    def value(self, node: e.Expr) -> Any:
        result = Evaluator.value(self, node)
        if id(node) in self.run.dealer.held:
            for card in result if isinstance(result, tuple) else (result,):
                self.run.check_held(card)
        return result


class _Recorder(Recorder):
    def _end_deal(self) -> None:
        """Keeping the state would read every card, but only the views of it are ever used."""
        for seat in range(self._program.players) if any(self._state.zones) else ():
            view_block(self._tables, self._state, seat)


class _DryRun(Referee):
    """`picks` are those with which the engine would take the same course."""

    def __init__(
        self, dealer: Dealer, state: Snapshot, chances: Chances, pools: Sequence[Pool]
    ) -> None:
        self._tables: Tables = dealer.tables
        super().__init__(self._tables, state)
        self.dealer, self.chances, self._used = dealer, list(chances), len(pools)
        self.picks: list[int] = []
        self.evaluator = evaluator = _Evaluator.of(self.program, state)
        evaluator.run, self.recorder = self, _Recorder(self._tables, evaluator)
        self._in_deal, self._shuffling = False, list[int]()
        # By stand-in, the open cards that lie in zones now.
        self._open: dict[int, _OpenCard] = {}
        for number, pool in enumerate(pools):
            self._cover(number, pool)

    def _cover(self, number: int, pool: Pool) -> None:
        covers: dict[int, Any]
        covers = {pool.cards[at]: _OpenCard(self, number, at, pool.cards[at]) for at in pool.open}
        self._open |= covers
        self.state.substitute(covers)

    def check_held(self, card: object) -> None:
        """A card that was taken hold of before a shuffle must be found among the open places."""
        if isinstance(card, _OpenCard):
            if self._open.get(card.stand_in) is not card:
                card.draw()
        elif isinstance(card, int) and card in self._open:
            cover = self._open[card]
            raise Undecided(self.chances, Draw(cover.pool, cover.place, locates=True))

    def pick(self, n: int) -> int:
        if n <= 1:
            return 0
        if self._shuffling:
            picked = self._shuffling.pop()
        elif self._used == len(self.chances):
            raise Undecided(self.chances, n)
        else:
            picked, self._used = cast(int, self.chances[self._used]), self._used + 1
        self.picks.append(picked)
        return picked

    def run(self, block: s.Block) -> None:
        if not (block and block is self.program.deal):
            return super().run(block)
        self._open.clear()
        self._in_deal = True
        super().run(block)
        self._in_deal = False
        return None

    def _shuffle(self, zone: int) -> None:
        cards: list[Any] = self.state.zones[zone]
        if len(cards) < 2 or self.program.zones[zone].family.sorted:
            super()._shuffle(zone)
            return
        inside, is_blank = [c for c in cards if isinstance(c, _OpenCard)], self._is_blank(cards)
        if inside and not is_blank:
            inside[0].draw()
        self._absorb_pools(inside)
        stand_ins: dict[Any, int] = {card: card.stand_in for card in inside}
        self.state.substitute(stand_ins)
        if self._used == len(self.chances):
            self.chances.append(
                Pool.of(cards, self.dealer.kinds if is_blank else range(len(self.dealer.kinds)))
            )
        number, pool, self._used = self._used, self.chances[self._used], self._used + 1
        assert isinstance(pool, Pool)
        # The shuffle itself takes plain numbers, so whatever it lets a seat see is drawn first.
        visibility = self._tables.visibility
        shows_top = visibility.tops[zone] & visibility.seats and not self._in_deal
        if pool.open and (not is_blank or (shows_top and pool.open[-1] == len(cards) - 1)):
            raise Undecided(self.chances, Draw(number, pool.open[-1]))
        self._shuffling = [*_picks_between(cards, pool.cards)][::-1]
        super()._shuffle(zone)
        self._cover(number, pool)

    def _is_blank(self, cards: Sequence[int]) -> bool:
        """Whether nothing on their backs would tell the cards apart after a shuffle."""
        table, state = self.program.card_vars, self.state
        face_down = {state.turned.get(card) is False for card in cards}
        rows = (table.row(state.card_vars, card) for card in cards)
        return len(face_down) == 1 and all(row == table.starts for row in rows)

    def _absorb_pools(self, inside: Sequence[_OpenCard]) -> None:
        """A shuffle can take over only whole pools. Of any other, the smaller part is drawn."""
        for card in inside:
            del self._open[card.stand_in]
        for pool in dict.fromkeys(card.pool for card in inside):
            if outside := [card for card in self._open.values() if card.pool == pool]:
                min(outside, [card for card in inside if card.pool == pool], key=len)[0].draw()

    def look(self) -> None:
        """Reads all that the seats are given after the move."""
        for seat in range(self.program.players):
            view_block(self._tables, self.state, seat)
            events_for(self.recorder.record, 1 << seat)
        if not self.state.status:
            legal_moves(self.evaluator)

    def open_pools(self) -> tuple[Pool, ...]:
        by_pool: dict[int, list[int]] = {}
        for card in self._open.values():
            by_pool.setdefault(card.pool, []).append(card.stand_in)
        return tuple(Pool.of(cards, self.dealer.kinds) for cards in by_pool.values())


def _picks_between(before: Sequence[int], after: Sequence[int]) -> Iterator[int]:
    """The picks with which `chance.shuffle` turns one order into the other."""
    cards = list(before)
    for top in range(len(cards) - 1, 0, -1):
        yield (other := cards.index(after[top]))
        cards[top], cards[other] = cards[other], cards[top]
