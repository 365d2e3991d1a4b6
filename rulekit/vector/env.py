"""Many games of one rule file, stepped in one call."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from rulekit.engine.labels import quoted, read_int
from rulekit.errors import UsageError
from rulekit.game import Game, View
from rulekit.game.game import seed_number
from rulekit.program.snapshot import Status
from rulekit.vector.encoding import Tensor, VectorEncoder
from rulekit.vector.rotation import Numbers
from rulekit.vector.stepper import Records, Stepper
from rulekit.wasm.generate.episodes import Seated

Flags = NDArray[np.bool_]
Opponents = str | Sequence[str | None] | None

_SEATED = {None: Seated.LEARNER, "random": Seated.RANDOM, "advised": Seated.ADVISED}


@dataclass(frozen=True, slots=True, eq=False)
class Step:
    """New arrays, with a row for each game. They are the caller's, to keep or to change.

    The first four describe the move to be chosen, and the rest what came of the last action. So
    where a game has ended, the first four are already of the next one. `rewards` has a column for
    each seat, never rotated, and `own_reward` is that of the seat that acted.
    """

    observation: Tensor
    mask: Flags
    player: Numbers
    seed: Numbers
    rewards: Tensor
    own_reward: Tensor
    terminated: Flags
    truncated: Flags


class VectorEnv:
    """`n` games, each of which is dealt anew when it ends. Use it from one thread at a time.

    - `seed` fixes every deal, and all that the opponents do. `Step.seed` is for `Game.new`.
    - `opponents`: None lets the learner move for every seat. With `random` or `advised` it has
      one seat, `Step.seed % players`. A list has a name for each seat, and None for the learner's.
    - `skip_forced`: a learner that has only one legal move makes it without being asked.
    - `rotate`, `scale` and `clip` are those of its `encoder`, a `VectorEncoder`.

    A call that raises an error changes no game.
    """

    def __init__(
        self,
        game: Game,
        n: int,
        seed: int | None = None,
        *,
        opponents: Opponents = None,
        skip_forced: bool = False,
        rotate: bool = False,
        scale: bool = False,
        clip: int | None = None,
    ) -> None:
        self.encoder = VectorEncoder(game, rotate=rotate, scale=scale, clip=clip)
        if (count := read_int(n)) is None or count < 1:
            raise UsageError(f"the number of games is a whole number from 1 up, not {quoted(n)}")
        self.game, self.n, self.seed = game, count, seed_number(seed)
        line_up, moving = _line_up(opponents, game.players), isinstance(opponents, str)
        self.learner_seats = line_up.count(Seated.LEARNER)
        self._stepper = Stepper(game, line_up, moving, bool(skip_forced), self.encoder.places)
        self._records: Records | None = None

    def reset(self, seed: int | None = None) -> Step:
        """Deals every game anew: from the start of `seed`'s series, or else further along it."""
        return self.deal(seed, np.ones(self.n, bool))

    def step(self, actions: ArrayLike) -> Step:
        """Makes a move in each game, and plays on until a learner has to choose again.

        Raises IllegalAction, or EpisodeFailed for a rule error. Both name the game.
        """
        return self.act(actions, autoreset=True)

    def random_actions(self) -> Numbers:
        """A legal action for each game, each as likely as the next. They are drawn once a step."""
        records = self._dealt()
        drawn = records["drawn"].astype(np.int64)
        if self.encoder.rotates_actions:
            drawn[:] = self.encoder.actions[records["seat"], drawn]
        return drawn

    def view(self, index: int) -> View:
        """The view of the seat that is to move in one game. Its `history` is empty."""
        number = read_int(index)
        if number is None or not 0 <= number < self.n:
            raise UsageError(f"a game's index is from 0 to {self.n - 1}, not {quoted(index)}")
        record = self._dealt()[number]
        return self._stepper.state(record).view(int(record["seat"]))

    @property
    def passed_over(self) -> int:
        """How many games have ended before a learner had a move to choose. No step shows them."""
        return 0 if self._records is None else int(self._records["passed_over"].sum())

    def _dealt(self) -> Records:
        if self._records is None:
            raise UsageError("nothing has been dealt yet: call reset() first")
        return self._records

    def deal(self, seed: int | None, games: Flags) -> Step:
        """Internal: deals these games anew, and observes the others again."""
        fresh = self._stepper.undealt(self.n)
        records = fresh if self._records is None else self._records.copy()
        records["dealt"][games] = 0
        if seed is not None:
            records[games] = fresh[games]
        return self._advance(records, self.seed if seed is None else seed_number(seed))

    def act(self, actions: ArrayLike, autoreset: bool) -> Step:
        """Internal: without `autoreset`, a game shows its end, and the next step only deals it."""
        records, given = self._dealt(), np.asarray(actions)
        if given.shape != (self.n,) or given.dtype.kind not in "iu":
            raise UsageError(
                f"give {self.n} whole numbers, one for each game, "
                f"not {given.dtype} in the shape {given.shape}"
            )
        if self.encoder.rotates_actions:
            given = given.astype(np.int64)
            known = given.clip(0, self.game.move_count - 1)
            given = np.where(given == known, self.encoder.move_ids[records["seat"], known], given)
        records["action"] = given
        return self._advance(records, self.seed, acting=True, autoreset=autoreset)

    def _advance(
        self, records: Records, seed: int, acting: bool = False, autoreset: bool = False
    ) -> Step:
        records, observation, mask = self._stepper.advance(records, seed, acting, autoreset)
        player, ended = records["seat"].astype(np.int64), records["ended"].copy()
        self.encoder.adjust(observation)
        if self.encoder.rotates_actions:
            mask = np.take_along_axis(mask, self.encoder.move_ids[player], axis=1)
        self._records, self.seed = records, seed
        return Step(
            observation,
            mask,
            player,
            records["seed"].copy(),
            records["rewards"].copy(),
            records["own_reward"].copy(),
            ended == Status.FINISHED.value,
            ended == Status.UNFINISHED.value,
        )


def _line_up(opponents: Opponents, players: int) -> list[Seated]:
    if opponents is None or isinstance(opponents, str):
        names = [None, *[opponents] * (players - 1)]
    elif isinstance(opponents, Sequence) and len(opponents) == players and None in opponents:
        names = list(opponents)
    else:
        raise UsageError(
            f"`opponents` is one name, or a list for the {players} seats with None for the learner"
        )
    for name in [opponents] if isinstance(opponents, str) else names:
        if not isinstance(name, str | None) or name not in _SEATED:
            raise UsageError(
                f"an opponent is `random` or `advised`, not {quoted(name)}; for `search` or your "
                "own bot, leave its seat to the learner and hand it `env.view(index)`"
            )
    return [_SEATED[name] for name in names]
