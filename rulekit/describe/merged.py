"""A game, with all that it extends and the settings chosen, as one rule file."""

import json
from typing import Any

from rulekit import limits
from rulekit.diagnostics import Source
from rulekit.game import Game
from rulekit.syntax import Bundle, merged_yaml
from rulekit.syntax.bundle import File


def merged_rules(game: Game) -> str:
    """Chosen settings become the file's defaults. Its examples then go, as in any variant."""
    rules, files = game.rules, game.bundle.files
    settings: dict[str, Any] = {}
    if game.players != rules.players.default:
        settings["players"] = {"default": game.players}
    for name, value in game.changed_options.items():
        card, _, attribute = name.partition(".")
        if attribute:
            settings.setdefault("cards", {}).setdefault(card, {})[attribute] = value
        else:
            settings.setdefault("options", {})[name] = {"default": value}
    if not settings:
        return merged_yaml(game.bundle)
    text = json.dumps({"rulekit": limits.FORMAT_VERSION, "name": game.name, **settings})
    return merged_yaml(Bundle((*files, File(Source("settings", text), (len(files) - 1,)))))
