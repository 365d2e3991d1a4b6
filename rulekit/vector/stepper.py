"""Takes the records of many games through the compiled module, a cache-sized chunk at a time."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rulekit.engine.layout import Field
from rulekit.errors import Refusal, RuleError, UsageError
from rulekit.game import Game, State
from rulekit.program.chance import MASK
from rulekit.vector.encoding import Tensor
from rulekit.vector.errors import EpisodeFailed, IllegalAction
from rulekit.vector.rotation import Numbers
from rulekit.wasm.generate.context import Instrumentation
from rulekit.wasm.generate.episodes import MOST_PASSED_OVER, Episodes, Seated, Stop
from rulekit.wasm.instance import Instance

# A row for each game, with the fields of `EpisodeRecord`.
Records = NDArray[np.void]

_FORMATS = {"B": "u1", "i": "<i4", "Q": "<i8"}
_OTHER_PHASE = Refusal("text", "That id belongs to another phase or question.", None, "text")


class Stepper:
    """It keeps no game between calls, so a call that fails changes none. It pickles."""

    def __init__(
        self,
        game: Game,
        line_up: Sequence[Seated],
        moving: bool,
        skip_forced: bool,
        places: Numbers,
    ) -> None:
        self._game, self._arguments = game, (game, line_up, moving, skip_forced, places)
        self._instance = Instance(game.program, Episodes, Instrumentation(knowledge=True))
        out = self._out = self._instance.exports
        self._array(out.line_up)[:] = [*line_up, *line_up]
        self._array(out.moving)[0], self._array(out.skip_forced)[0] = moving, skip_forced
        self._array(out.places)[:] = places.ravel()
        self._acting, self._autoreset = self._array(out.acting), self._array(out.autoreset)
        self._series = self._array(out.series)
        self._records = self._array(out.records).reshape(out.capacity, -1)
        self._observations = self._array(out.observations).view(np.float32)
        self._observations = self._observations.reshape(out.capacity, -1)
        self._masks = self._array(out.masks).view(bool).reshape(out.capacity, -1)
        fields = {name: each for name, each in vars(out.record).items() if isinstance(each, Field)}
        self._dtype = np.dtype(
            {
                "names": list(fields),
                "formats": [_format(name, field) for name, field in fields.items()],
                "offsets": [field.offset for field in fields.values()],
                "itemsize": out.record.size,
            }
        )

    def __reduce__(self) -> tuple[Any, ...]:
        return Stepper, self._arguments

    def _array(self, place: Any) -> NDArray[Any]:
        return np.asarray(self._instance.view(place))

    def undealt(self, count: int) -> Records:
        records = np.zeros(count, self._dtype)
        records["number"] = range(count)
        return records

    def state(self, record: np.void) -> State:
        return State.at(self._game, int(record["seed"]), record["block"].tobytes())

    def advance(
        self, records: Records, seed: int, acting: bool, autoreset: bool
    ) -> tuple[Records, Tensor, NDArray[np.bool_]]:
        """New records, observations and masks, as `Episodes` describes them.

        Raises IllegalAction, EpisodeFailed, or UsageError if no learner ever gets a move.
        """
        count, capacity = len(records), self._out.capacity
        self._acting[0], self._autoreset[0] = acting, autoreset
        self._series[0], self._series[1] = seed & MASK, count
        before = records.view(np.uint8).reshape(count, -1)
        after = np.empty_like(before)
        observations = np.empty((count, self._observations.shape[1]), np.float32)
        masks = np.empty((count, self._masks.shape[1]), bool)
        for start in range(0, count, capacity):
            size = min(capacity, count - start)
            rows, seen, legal = self._records[:size], self._observations[:size], self._masks[:size]
            chunk = slice(start, start + size)
            rows[:] = before[chunk]
            seen.view(np.uint8).fill(0)
            legal.fill(False)
            try:
                stop = self._instance.call("advance", size)
            except RuleError as error:
                index, record = self._at_fault(start)
                raise EpisodeFailed(error.diagnostic, index, int(record["seed"])) from None
            if stop == Stop.ILLEGAL:
                raise self._illegal(*self._at_fault(start))
            if stop == Stop.NO_TURN:
                raise UsageError(
                    f"{MOST_PASSED_OVER:,} games of {self._game.name} in a row ended before a "
                    "learner had a move to choose; check `opponents` and `skip_forced`"
                )
            after[chunk], observations[chunk], masks[chunk] = rows, seen, legal
        return after.reshape(-1).view(self._dtype), observations, masks

    def _at_fault(self, start: int) -> tuple[int, np.void]:
        row = int(self._array(self._out.current)[0])
        return start + row, self._records[row].copy().view(self._dtype)[0]

    def _illegal(self, index: int, record: np.void) -> IllegalAction:
        move_id, state, count = int(record["action"]), self.state(record), self._game.move_count
        if not 0 <= move_id < count:
            refusal = Refusal("text", f"An action is from 0 to {count - 1}.", None, "text")
            return IllegalAction(str(move_id), refusal, index, state.seed)
        move = self._game.move(move_id)
        return IllegalAction(str(move), state.why_not(move) or _OTHER_PHASE, index, state.seed)


def _format(name: str, field: Field) -> Any:
    if name == "own_reward":
        return "<f4"
    if name == "rewards":
        return "<f4", (field.length,)
    return _FORMATS[field.format] if field.length == 1 else (_FORMATS[field.format], field.length)
