"""The bundled house rules by their base, and a way to compare two stacks of them."""

from itertools import combinations

import yaml

import rulekit
from rulekit.game import from_bundle
from rulekit.resources import bundled_variants
from rulekit.syntax import Bundle
from rulekit.wasm.fuzzer import Fuzzer


def _base(name):
    path = bundled_variants().get(name)
    return _base(yaml.safe_load(path.read_text(encoding="utf-8"))["extends"]) if path else name


BASES = {name: _base(name) for name in bundled_variants()}
PAIRS = [(a, b) for a, b in combinations(BASES, 2) if BASES[a] == BASES[b]]
GAMES = "shiesta", "cquence", "cquence-teams"


def house_rules_of(game):
    return [name for name in BASES if game.startswith(BASES[name])]


def without_acceptances(game):
    """The bundled files have their `clashes` last."""
    data = game.bundle.to_json()
    for file in data["files"]:
        file["text"] = file["text"].partition("\nclashes:")[0]
    return from_bundle(Bundle.from_json(data))


def write_stack(folder, *names):
    path = folder / f"{'+'.join(names)}.yaml"
    path.write_text(f"rulekit: 1\nextends: [{', '.join(names)}]\n", encoding="utf-8")
    return path


def recordings(path, games):
    """Every move's text, the ids played in games of all four kinds, and one position on the way.

    Seats choose by place in the list of legal moves, so a difference in that changes the game.
    """
    game = rulekit.load(path)
    yield [str(game.move(move)) for move in range(game.move_count)]
    fuzzer = Fuzzer(game.program, counting=False)
    for index in range(games):
        yield [leg.event for leg in fuzzer.play(0, index, 1) if leg.event], fuzzer.ids
    state = game.new(fuzzer.seed)
    for move in fuzzer.ids[:40]:
        state.apply(game.move(move))
    yield state.position()
