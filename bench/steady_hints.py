"""How often following hints undoes an earlier hint. Run: python -m bench.steady_hints [DEALS]

It follows the hints for seat 0 through the exchange of Shiesta and Palace. A swap undoes another
if it sends one of that swap's cards back.
"""

import sys

import rulekit
from rulekit.hints import Hints


def undoes(game: rulekit.Game, seed: int, *, steady: bool) -> bool:
    state, hints, laid, taken = game.new(seed), Hints(), set(), set()
    while (move := (hints if steady else Hints()).hint(state.view(0))) != "ready":
        _, mine, shown = move.split()
        if mine in taken or shown in laid:
            return True
        laid.add(mine)
        taken.add(shown)
        hints.note(0, move)
        state.apply(move)
    return False


def main() -> None:
    deals = int(sys.argv[1]) if sys.argv[1:] else 24
    for game in map(rulekit.load, ("shiesta", "palace")):
        fresh, steady = (
            sum(undoes(game, seed, steady=steady) for seed in range(deals))
            for steady in (False, True)
        )
        print(f"{game.name}: {fresh} of {deals} deals without memory, {steady} with it")


if __name__ == "__main__":
    main()
