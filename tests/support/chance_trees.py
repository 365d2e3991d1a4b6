"""Small rule files about hidden cards, and all that can happen in their OpenSpiel trees."""

from collections import Counter

from rulekit.adapters.openspiel import to_openspiel
from rulekit.errors import RuleError
from tests.support.games import load_data
from tests.support.random_secrets import CARDS, STEPS
from tests.support.random_secrets import ZONES as SECRET_ZONES

ZONES = SECRET_ZONES | {"fan": {"per": "player", "seen_by": "others"}}
TWINS = {"pair": {"ranks": [1], "copies": 2}, "others": {"ranks": [2, 3]}}
SINGLES = {"pack": {"copies": 1}}
_MORE_STEPS = """shuffle stock | deal 1 from stock to {z} | move {z} to stock | move {c} to stock
    | set secret to size(c for c in {z} if c.rank == 1) % 3 | set secret to size({z}) % 3"""
_HELD_STEPS = """move {n} to {z} | move {n} under {z} | show {n} | show {n} to next
    | move {z} - [{n}] to {z} | set secret to 1 if {n} in {z} else 2"""

MARKS = {
    "mark": {"per": "card", "start": 0, "min": 0, "max": 1, "keep": True},
    "dust": {"per": "card", "start": False},
}
_TURNS = """| turn {c} face up | turn {z}.top face down | move {c} to {z} face down
    | deal 2 from stock to {z} face down | deal 1 from stock to {z} face up"""
_FEATURES = [
    ("", {}),
    ("| set {z}.top.mark to 1 | set {z}[0].dust to true" * 4, {"vars": MARKS}),
    (_TURNS * 2, {}),
]


def small_game(*moves, deck=TWINS, deal=None, **more):
    """A game of four cards, in which each of `moves` is made once: an action, or its steps."""
    actions = {
        f"move_{number}": {"when": f"turns == {number}"}
        | (move if isinstance(move, dict) else {"do": move})
        for number, move in enumerate(moves)
    }
    actions["stuck"] = {"last_resort": True, "do": "set code to 0"}
    hidden = {"start": 0, "min": 0, "max": 2}
    rules = {
        "rulekit": 1,
        "players": 2,
        "teams": 2,
        "ranks": [1, 2, 3, 4],
        "deck": deck,
        "zones": ZONES,
        "deal": {"from": "stock", **(deal or {})},
        "vars": {
            "code": hidden | {"seen_by": "nobody"},
            "secret": hidden | {"seen_by": "nobody"},
            **more.pop("vars", {}),
        },
        "phases": {"play": {"actions": actions}},
        "ending": {"when": f"turns == {len(moves)}", "score": "secret * player.seat"},
    }
    return load_data(rules | more)


def random_game(chance):
    """`chance` is a random.Random. Raises RuleFileError for a file that breaks some rule."""
    zones = chance.sample(list(ZONES), 2) + ["stock"] * 2
    per_player = {name for name, zone in ZONES.items() if "per" in zone}
    more_steps, more = chance.choice(_FEATURES)

    def write(forms, name=""):
        text = chance.choice(forms.split("|")).strip().replace("{n}", name)
        while "{c}" in text:
            text = text.replace("{c}", write(CARDS), 1)
        while "{z}" in text:
            zone = chance.choice(zones)
            text = text.replace(
                "{z}", chance.choice(["me.", "next."]) * (zone in per_player) + zone, 1
            )
        return text

    def steps(most):
        return [write(f"{STEPS}|{_MORE_STEPS}{more_steps}") for _ in range(chance.randint(1, most))]

    def move():
        holding = chance.choice(["let x = {z}.top", "pick x from {z}", "choose", "for", "ask", ""])
        later = [*steps(2), write(_HELD_STEPS, "x")]
        if holding == "choose":
            return {"choose": {"x": write("me.hand | stock | me.down")}, "do": later}
        if holding == "for":
            return [*steps(1), {"for": write("x in take({z}, 2)"), "do": later[1:]}]
        if holding == "ask":
            return [write("let x = {z}.top"), "ask next to nod", *later]
        return [*steps(1), write(holding), *later] if holding else steps(3)

    deal = {"each_player": {chance.choice(["hand", "down", "stack", "rack"]): chance.randint(0, 1)}}
    deck = chance.choice([TWINS, TWINS, SINGLES, {"pairs": {"ranks": [1, 2], "copies": 2}}])
    moves = [move(), move(), [write("show {z} | show stock | move {z}.top to pile")]]
    answers = {"nod": {"do": steps(1)}}
    return small_game(*moves, deck=deck, deal=deal, answers=answers, **more)


class TooLarge(Exception):
    pass


def endings(game, most=None, **parameters):
    """The probability of each ending under random play, and the number of nodes.

    An ending has the moves, the returns, each seat's text, view and history, and the secret vars.
    """
    found, nodes = Counter(), 0
    pending = [(to_openspiel(game, **parameters).new_initial_state(), (), 1.0)]
    while pending:
        state, moves, probability = pending.pop()
        if (nodes := nodes + 1) == most:
            raise TooLarge
        if state.is_terminal():
            seats = range(game.players)
            told = [(state.information_state_string(s), state.observation_string(s)) for s in seats]
            played = state.node.moment.state
            told += [str(played.view(seat).history) for seat in seats]
            cells = played.snapshot().cells
            found[moves, *state.returns(), *told, *cells] += probability
            continue
        is_chance, legal = state.is_chance_node(), state.legal_actions()
        shares = state.chance_outcomes() if is_chance else [(a, 1 / len(legal)) for a in legal]
        for action, share in shares:
            made = moves if is_chance else (*moves, action)
            try:
                pending.append((state.child(action), made, probability * share))
            except RuleError as error:
                found[made, error.diagnostic.code] += probability * share
    return found, nodes


def distance(one, other):
    """The total variation between two distributions."""
    return sum(abs(one[key] - other[key]) for key in one.keys() | other.keys()) / 2
