"""A small game with one of everything, to put expressions in."""

import rulekit
from tests.support.games import load_data

RULES = {
    "rulekit": 1,
    "players": 4,
    "teams": 2,
    "options": {"pace": {"default": "slow", "choices": ["slow", "hearts"]}},
    "ranks": [2, 3, 10, "J", "Q"],
    "suits": ["hearts", "spades", "clubs", "diamonds"],
    "zones": {
        "draw": {"seen_by": "nobody"},
        "pile": {"seen_by": "all"},
        "hand": {"per": "player", "seen_by": "owner", "sorted": True},
        "rack": {"per": "player", "seen_by": "team"},
        "chest": {"per": "team", "seen_by": "owner"},
        "stock": {"per": "player", "seen_by": "nobody", "top_seen_by": "all"},
        "tray": {"per": ["player", "suit"], "seen_by": "all"},
    },
    "deal": {"from": "draw", "each_player": {"hand": 2, "stock": 2}, "table": {"pile": 1}},
    "vars": {
        "bid": {"per": "player", "start": 0, "min": 0, "max": 9, "seen_by": "owner"},
        "fate": {"start": 0, "seen_by": "nobody"},
        "leader": {"type": "player"},
        "x": {"start": 0, "min": -7, "max": 5},
        "y": {"start": 0, "min": -3, "max": 4},
    },
    "define": {"hand_of(player)": "player.hand", "ignore(n)": "true"},
    "ending": {"when": "false"},
}


def with_action(action, phase=None, **sections):
    phases = {"play": {**(phase or {}), "actions": {"act": action, "wait": {}}}}
    return load_data({**RULES, "phases": phases, **sections})


def codes_of(action, phase=None):
    try:
        with_action(action, phase)
    except rulekit.RuleFileError as error:
        return [diagnostic.code for diagnostic in error.diagnostics]
    return []
