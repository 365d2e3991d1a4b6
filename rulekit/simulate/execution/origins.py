"""The states at which games from a position begin, many at once, for the wasm engine."""

import numpy as np
from numpy.typing import NDArray

from rulekit.game import Game
from rulekit.game.reshuffle import reshuffled
from rulekit.program import chance
from rulekit.simulate.execution.plan import Start, mixed


class Origins:
    """Gives what `reshuffled` does, but quickly in the two usual cases."""

    def __init__(self, game: Game, start: Start) -> None:
        seat = start.seat
        self._game, self._start, self._layout = game, start, game.tables.layout
        # The first leaves the unlisted cards in order, and the second moves every one of them.
        self._in_order = game.new(0, start.position, chance=lambda n: n - 1)
        turned = game.new(0, start.position, chance=lambda _: 0)
        orders = (np.asarray(self._layout.order.of(x.block)) for x in (self._in_order, turned))
        self._unlisted = np.flatnonzero(np.not_equal(*orders))
        zones = zip(self._in_order.snapshot().zones, turned.snapshot().zones, strict=True)
        sights = (game.tables.visibility.tops[n] for n, (a, b) in enumerate(zones) if a != b)
        in_sight = seat is not None and any(watchers >> seat & 1 for watchers in sights)
        # These name cards by their places.
        by_place = any(start.position.get(key) for key in ("pause", "known"))
        self._one_by_one = len(self._unlisted) and (in_sight or by_place)

    def cores(self, seeds: NDArray[np.uint64], size: int) -> bytes:
        """The core of a block for each seed, grown to `size` by counters that are all 0."""
        cells, core = self._layout.cells, self._layout.core_size
        blocks, gap = self._blocks(seeds), cells.offset + cells.length * cells.width
        counters = np.zeros((len(seeds), size - core), np.uint8)
        return np.hstack([blocks[:, :gap], counters, blocks[:, gap:core]]).tobytes()

    def _blocks(self, seeds: NDArray[np.uint64]) -> NDArray[np.uint8]:
        start, own_seeds = self._start, _stream_starts(seeds, chance.RESHUFFLE_STREAM)
        if self._one_by_one:
            states = [reshuffled(self._game, start.position, start.seat, n) for n in seeds.tolist()]
        elif start.seat is not None:
            view = self._in_order.view(start.seat)
            states = [view.sample(seed + 1) for seed in own_seeds.tolist()]
        else:
            return self._shuffled(_stream_starts(own_seeds, chance.TABLE_STREAM))
        return np.frombuffer(b"".join(x.block for x in states), np.uint8).reshape(len(seeds), -1)

    def _shuffled(self, generators: NDArray[np.uint64]) -> NDArray[np.uint8]:
        """`chance.shuffle` on the unlisted cards, with each of these generators."""
        field, places, games = self._layout.order, self._unlisted, np.arange(len(generators))
        blocks = np.tile(np.frombuffer(self._in_order.block, np.uint8), (len(games), 1))
        order = blocks[:, field.offset :][:, : field.length * field.width].view(field.format)
        for top in range(len(places) - 1, 0, -1):
            generators += np.uint64(chance.GAMMA)
            picked = (mixed(generators) >> np.uint64(32)) * np.uint64(top + 1) >> np.uint64(32)
            one, other = (games, places[top]), (games, places[picked])
            order[one], order[other] = order[other], order[one]
        return blocks


def _stream_starts(seeds: NDArray[np.uint64], stream: int) -> NDArray[np.uint64]:
    return mixed(mixed(seeds) + np.uint64((stream + 1) * chance.GAMMA & chance.MASK))
