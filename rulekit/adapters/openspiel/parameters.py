"""A rulekit game as OpenSpiel parameters, and back.

OpenSpiel stores a game as the text `rulekit(key=value,...)`, which has no way to quote. So
options are written `name:value;name:value`, and a rule file of one's own travels packed.
"""

import base64
import json
import zlib
from collections.abc import Mapping
from functools import lru_cache
from typing import Any
from urllib.parse import quote, unquote

from rulekit import limits, resources
from rulekit.errors import UsageError
from rulekit.game import Game, from_bundle, load
from rulekit.syntax import Bundle

DEFAULTS = {
    "game": "",
    "players": 0,
    "options": "",
    "variants": "",
    "rules": "",
    "utility": "",
    "history": 0,
    "lazy_chance": False,
    "compact_keys": False,
}

_PACKED_VERSION = "v1."
# JSON writes a byte of text as six at most.
_MOST_UNPACKED_BYTES = 6 * limits.FILE_BYTES * limits.EXTENDED_FILES


def parameters_of(game: Game) -> dict[str, Any]:
    """Parameters that give the same game anywhere, whatever becomes of its files."""
    packed = zlib.compress(json.dumps(game.bundle.to_json()).encode())
    return {
        "rules": _PACKED_VERSION + base64.urlsafe_b64encode(packed).decode().rstrip("="),
        "players": game.players,
        "options": ";".join(f"{name}:{quote(str(value))}" for name, value in game.options.items()),
    }


def game_of(parameters: Mapping[str, Any]) -> Game:
    """Raises UsageError for parameters that make no sense, and whatever `load` raises."""
    name, rules, variants = parameters["game"], parameters["rules"], parameters["variants"]
    if bool(name) == bool(rules):
        raise UsageError("say which game to play, as in `rulekit(game=hearts)`")
    if rules and variants:
        raise UsageError("`variants` go with `game`, not with packed `rules`")
    # OpenSpiel loads the game anew for each state that it reads, but a file may have been edited.
    settled = rules or (name in resources.bundled_games() and not variants)
    loader = _load_once if settled else _load
    return loader(name, rules, parameters["players"], parameters["options"], variants)


def _load(name: str, rules: str, players: int, options: str, variants: str) -> Game:
    settings = dict(map(_setting, _items(options)))
    if rules:
        return from_bundle(_unpack(rules), players or None, settings)
    return load(name, players or None, settings, _items(variants))


_load_once = lru_cache(maxsize=32)(_load)


def _items(text: str) -> list[str]:
    return [item.strip() for item in text.split(";") if item.strip()]


def _setting(text: str) -> tuple[str, str]:
    name, colon, value = text.partition(":")
    if not colon:
        raise UsageError(f"write options as `name:value;name:value`, not {text!r}")
    return name.strip(), unquote(value.strip())


def _unpack(rules: str) -> Bundle:
    if not rules.startswith(_PACKED_VERSION):
        raise UsageError("these `rules` were not packed by this version of rulekit")
    try:
        packed = base64.urlsafe_b64decode(rules.removeprefix(_PACKED_VERSION) + "==")
        text = zlib.decompressobj().decompress(packed, _MOST_UNPACKED_BYTES)
        return Bundle.from_json(json.loads(text))
    except (ValueError, zlib.error) as error:
        raise UsageError(f"the packed `rules` are damaged: {error}") from None
