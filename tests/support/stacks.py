"""The bundled house rules by their base, and a way to compare two stacks of them."""

from itertools import combinations

import yaml

import rulekit
from rulekit.bots import play_out, seat_bots
from rulekit.game import from_bundle
from rulekit.resources import bundled_variants
from rulekit.syntax import Bundle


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


def recordings(path, seeds, most_moves):
    """For each seed, every list of legal moves and every move made, then the last position."""
    game = rulekit.load(path)
    for seed in seeds:
        state = game.new(seed)
        bots = seat_bots("random" if seed % 2 else "advised", game, seed)
        told = []
        for move, _ in play_out(state, bots):
            told.append((str(move), [(legal.id, str(legal)) for legal in state.moves()]))
            if len(told) == most_moves:
                break
        yield told, state.position()
