"""What a bundled file does, through the public API alone, as a digest for each thing promised.

Texts and advice may improve, so they are left out. To record a release, run this file with that
release on the path: `python tests/support/recording.py > tests/formats/recording-N.json`.
"""

import hashlib
import json
from collections import defaultdict

import rulekit
from rulekit import resources
from rulekit.adapters.encoding import Encoder
from rulekit.saves import SavedGame

LONGEST = 1_200
# Every state is looked at up to here, and one in EVERY from then on.
OPENING, EVERY = 30, 17


def wordless(events):
    told = [event.to_json() for event in events if event.kind != "say"]
    return [{key: value for key, value in event.items() if key != "text"} for event in told]


def observations(game, seed):
    """Pairs of a topic and JSON data, along one game."""
    encoder, seats = Encoder(game), range(game.players)
    yield "ids", [str(game.move(number)) for number in range(game.move_count)]
    yield "tensors", [(name, block.start, block.shape) for name, block in encoder.blocks.items()]
    state, made, luck = game.new(seed), [], seed
    events = state.opening
    while True:
        done = state.over or len(made) == LONGEST
        yield "moves", [state.player, [move.id for move in state.moves()]]
        if done or len(made) < OPENING or len(made) % EVERY == 0:
            views = [state.view(seat) for seat in seats]
            yield "events", [wordless(events), *(wordless(events.seen_by(s)) for s in seats)]
            yield "events", wordless(events.seen_by(None))
            yield "views", [view.to_json() for view in views]
            yield "tensors", [encoder.encode(v).astype("<f4").tobytes().hex() for v in views]
            yield "positions", state.position()
        if done:
            break
        luck = (luck * 1_103_515_245 + 12_345) % 2**31
        made.append(state.moves()[(luck >> 8) % len(state.moves())])
        events = state.apply(made[-1])
    yield "positions", game.new(seed, state.position()).position()
    saved = SavedGame(game, seed, made).to_json()
    yield "saved games", [SavedGame.from_json(saved).state().position(), saved | {"rules": None}]


def record(game):
    """A game with the fewest players, and one with the most."""
    digests = defaultdict(hashlib.sha256)
    allowed = game.rules.players
    for seed, players in enumerate((allowed.minimum, allowed.maximum), 1):
        configured = game if players == game.players else game.configured(players)
        for topic, data in observations(configured, seed):
            digests[topic].update(json.dumps(data).encode())
    return {topic: digest.hexdigest()[:12] for topic, digest in sorted(digests.items())}


if __name__ == "__main__":
    names = [*resources.bundled_games(), *resources.bundled_variants()]
    rows = [f"{json.dumps(name)}: {json.dumps(record(rulekit.load(name)))}" for name in names]
    print('{"version": 1, "files": {\n' + ",\n".join(rows) + "\n}}")
