"""Small games whose possible deals can be counted, and how well samples match those counts."""

from collections import Counter
from functools import cache
from itertools import combinations, permutations

from tests.support.games import load_data

CARDS = [f"{rank}C" for rank in range(1, 9)]


def small(actions, **more):
    rules = {
        "rulekit": 1,
        "players": 2,
        "ranks": list(range(1, 9)),
        "suits": ["clubs"],
        "zones": {
            "stock": {"seen_by": "nobody"},
            "pile": {"seen_by": "all"},
            "hand": {"per": "player", "seen_by": "owner", "sorted": True},
            "buried": {"seen_by": "nobody"},
        },
        "deal": {"from": "stock", "each_player": {"hand": 2}},
        "phases": {"play": {"actions": {"wait": {}} | actions}},
        "ending": {"max_moves": 2_000},
    }
    return load_data(rules | more)


def after(game, hand, *moves, **zones):
    state = game.new(1, {"zones": {"hand.0": hand, "hand.1": ["1C"]} | zones})
    for move in moves:
        state.apply(move)
    return state


HAND, TRUE_MOVES = (
    ["2C", "3C"],
    ["high 2C", "wait", "draw", "wait", "draw", "wait", "lay 3C", "wait"],
)


@cache
def ladder():
    """Seat 0 shows that it has no high card, draws two, lays one, and buries one unseen."""
    card = {"choose": {"card": "me.hand"}}
    must = {"fits": "card.rank > 4 or not any(c.rank > 4 for c in me.hand)"}
    game = small(
        {
            "high": card | {"require": must, "do": "move card to pile"},
            "lay": card | {"do": "move card to pile"},
            "bury": card | {"do": "move card to buried"},
            "draw": {"do": "deal 1 from stock to me.hand"},
        }
    ).on_engine("wasm")
    state = after(game, HAND, *TRUE_MOVES, stock=["4C", "5C", "6C", "7C", "8C"])
    state.apply("bury 8C")
    return game, state.view(1)


def outcome(state):
    zones = state.position()["zones"]
    return *zones["hand.0"], *zones["buried"]


@cache
def enumerated():
    """Every deal is as likely, and so is every choice among moves that look alike."""
    (game, view), weights = ladder(), Counter()
    for hand in combinations(CARDS[1:], 2):
        rest = [card for card in CARDS[1:] if card not in hand]
        for tops in permutations(rest, 2):
            state = after(game, hand, stock=[*(c for c in rest if c not in tops), *tops])
            for move in TRUE_MOVES:
                if move not in map(str, state.moves()):
                    break
                state.apply(move)
            else:
                burials = [move for move in state.moves() if move.action == "bury"]
                for move in burials:
                    (end := state.copy()).apply(move)
                    assert end.view(1).history == view.history
                    weights[outcome(end)] += 1 / len(burials)
    return weights


def misfit(view, weights, outcome, count):
    """Pearson's chi-squared, in standard deviations above what chance would give."""
    found = Counter(outcome(view.sample(seed)) for seed in range(count))
    assert found.keys() <= weights.keys()
    expected = {key: count * weight / weights.total() for key, weight in weights.items()}
    freedom = len(expected) - 1
    squares = sum((found[key] - each) ** 2 / each for key, each in expected.items())
    return (squares - freedom) / (2 * freedom) ** 0.5
