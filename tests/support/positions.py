"""Positions of Shiesta and C-Quence written in a line, and ways to read them back."""

from functools import cache

import rulekit


@cache
def game(name, *variants, players=None, **options):
    return rulekit.load(name, players, options, variants)


def _zones(written):
    return {name.replace("_", "."): text.split() for name, text in written.items()}


def shiesta(*variants, players=3, options=None, player=0, opened=True, **zones):
    """`hand_0="4C 9D"` fills `hand.0`. A seat that is not mentioned holds one king."""
    placed = _zones(zones)
    used = {card for cards in placed.values() for card in cards}
    spare = [card for card in ("KS", "KD", "KC", "QS", "QD") if card not in used]
    for seat in range(players):
        if not any(name.endswith(f".{seat}") for name in placed):
            placed[f"hand.{seat}"] = [spare.pop(0)]
    position = {
        "phase": "play",
        "player": player,
        "vars": {"opened": opened},
        "zones": placed,
        "rest": "burned",
    }
    return game("shiesta", *variants, players=players, **(options or {})).new(1, position)


def cquence(*variants, teams=False, options=None, rest="draw", points=(), **zones):
    """Two players, or four in teams. A stockpile that is not mentioned is one 5 of spades."""
    rules = game(
        "cquence-teams" if teams else "cquence",
        *variants,
        players=4 if teams else 2,
        **(options or {}),
    )
    placed = {f"stock.{seat}": ["5S"] for seat in range(rules.players)} | _zones(zones)
    totals = {f"points.{team}": total for team, total in enumerate(points)}
    return rules.new(1, {"zones": placed, "vars": totals, "rest": rest})


def after(state, *moves):
    for move in moves:
        state.apply(move)
    return state


def legal(state):
    return {str(move) for move in state.moves()}


def zone(state, name):
    return state.position()["zones"][name]


def held(state, name):
    """The cards of a zone whose order means nothing."""
    return set(zone(state, name))
