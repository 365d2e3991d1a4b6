"""Enumerates OpenSpiel's trees of generated rule files with lazy chance and without, and compares.

python bench/lazy_chance.py [--files N] [--first SEED]
"""

import argparse
import random
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from rulekit.adapters.openspiel.lazy_chance.card_identity import card_kinds
from rulekit.errors import RuleFileError
from tests.support.chance_trees import TooLarge, distance, endings, random_game

MOST_NODES = 1_500


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--files", type=int, default=200)
    parser.add_argument("--first", type=int, default=0)
    arguments = parser.parse_args()
    compared, merged, eager_nodes, lazy_nodes, differing = 0, 0, 0, 0, []
    for seed in range(arguments.first, arguments.first + arguments.files):
        try:
            game = random_game(random.Random(seed))
            eager, nodes = endings(game, MOST_NODES)
        except (RuleFileError, TooLarge):
            continue
        lazy, fewer = endings(game, lazy_chance=True)
        compared, eager_nodes, lazy_nodes = compared + 1, eager_nodes + nodes, lazy_nodes + fewer
        merged += len(set(card_kinds(game.program))) < len(game.program.deck.cards)
        if distance(eager, lazy) > 1e-9:
            differing.append(seed)
    print(f"{compared} files, {merged} merge twins: {eager_nodes:,} nodes, {lazy_nodes:,} lazily")
    sys.exit(f"These seeds differ: {differing}" if differing else 0)


if __name__ == "__main__":
    main()
