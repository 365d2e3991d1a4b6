"""Plays whole games on the Python engine at every player count with either bot.

python bench/soak.py [--games 1000] [GAME...]

It exits with 1 if any game raises a rule error. By default it plays the three founding games.
"""

import argparse
import sys
import time

import rulekit
from rulekit.bots import play_out, seat_bots
from rulekit.program.chance import batch_seed


def soak(game: rulekit.Game, bot: str, games: int) -> int:
    """Prints one row, and gives the number of games that failed."""
    moves = unfinished = failed = 0
    started = time.process_time()
    for index in range(games):
        seed = batch_seed(1, index)
        try:
            state = game.new(seed)
            moves += sum(1 for _ in play_out(state, seat_bots(bot, game, seed)))
            unfinished += not state.finished
        except rulekit.RuleError as error:
            failed += 1
            print(f"seed {seed}: {error}", file=sys.stderr)
    seconds = time.process_time() - started
    counts = f"{games:>6,} {moves:>11,} {unfinished:>10} {failed:>6} {seconds:>7.1f}"
    print(f"{game.name:<26} {game.players:>7} {bot:<8} {counts}", flush=True)
    return failed


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", default=["shiesta", "cquence", "cquence-teams"])
    parser.add_argument("--games", type=int, default=1_000)
    arguments = parser.parse_args()
    print(f"{'game':<26} players bot       games       moves unfinished errors seconds")
    failed = 0
    for name in arguments.names:
        game = rulekit.load(name)
        for players in range(game.rules.players.minimum, game.rules.players.maximum + 1):
            for bot in ("random", "advised"):
                failed += soak(game.configured(players), bot, arguments.games)
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
