"""A small game with twins, to which a test adds one action, `go`."""

import yaml

import rulekit
from tests.support.games import load_data

BASE = yaml.safe_load("""
rulekit: 1
players: 3
cards: {wolf: {copies: 5}, pit: {copies: 3}, owl: {copies: 2}}
zones:
  deck: {seen_by: nobody}
  hand: {per: player, seen_by: owner}
  field: {per: player, seen_by: all}
  grave: {seen_by: all}
  supply: {per: rank, seen_by: all}
deal: {from: deck, each_player: {hand: 2}, table: {grave: 3}}
ending: {when: turns >= 6}
""")
WOUNDS = "vars: {wounds: {per: card, start: 0, min: 0, max: 9}}\n"


def rules(go, more=""):
    phases = {"play": {"actions": {"go": yaml.safe_load(go), "wait": {}}}}
    return BASE | (yaml.safe_load(more) or {}) | {"phases": phases}


def wolves(go, more=""):
    return load_data(rules(go, more))


def written(folder, go, more=""):
    path = folder / "wolves.yaml"
    path.write_text(yaml.safe_dump(rules(go, more), sort_keys=False))
    return path


def found(folder, go, more=""):
    return [d for d in rulekit.validate(written(folder, go, more)) if d.code != "unused-name"]
