"""The LALR tables that Lark makes of the grammar.

Importing Lark and analysing the grammar would double the time of `rulekit validate`, so the
tables are kept beside the grammar as plain data. After a change to the grammar they are made
afresh on every run, until they are stored again as the top of the grammar says.
"""

import json
import zlib
from functools import cache
from typing import Any, TypedDict

from rulekit import resources

STARTS = ["expression", "item", "step", "loop", "signature", "template"]
GRAMMAR_FILE = resources.GRAMMAR / "rulekit.lark"
TABLES_FILE = resources.GRAMMAR / "rulekit.tables.json"


class Tables(TypedDict):
    """In a state, a symbol gives the next state, or `~n` to reduce by rule n.

    A rule is its symbol, its length, and the name of its node: empty if it only passes its one
    child on, and starting with `_` if its children are spliced into its parent's.
    """

    checksum: int
    literals: dict[str, str]
    patterns: dict[str, str]
    starts: dict[str, int]
    ends: dict[str, int]
    rules: list[tuple[str, int, str]]
    states: list[dict[str, int]]


@cache
def tables() -> Tables:
    grammar = GRAMMAR_FILE.read_text(encoding="utf-8")
    stored: Tables = json.loads(TABLES_FILE.read_bytes())
    return stored if stored["checksum"] == zlib.crc32(grammar.encode()) else analyse(grammar)


def analyse(grammar: str) -> Tables:
    """Numbers states and rules in the order they are reached, so the result never varies."""
    from lark import Lark
    from lark.parsers.lalr_analysis import Shift

    lark: Any = Lark(grammar, parser="lalr", start=STARTS, maybe_placeholders=False)
    table = lark.parser.parser._parse_table
    reached = [table.start_states[start] for start in STARTS]
    rules: dict[tuple[str, int, str], int] = {}
    states: list[dict[str, int]] = []
    for state in reached:
        states.append({})
        for symbol, (action, target) in sorted(table.states[state].items()):
            if action is not Shift:
                states[-1][str(symbol)] = ~rules.setdefault(_rule(target), len(rules))
                continue
            if target not in reached:
                reached.append(target)
            states[-1][str(symbol)] = reached.index(target)
    terminals = sorted((t.name, t.pattern.type, t.pattern.value) for t in lark.terminals)
    return Tables(
        checksum=zlib.crc32(grammar.encode()),
        literals={text: str(name) for name, kind, text in terminals if kind == "str"},
        patterns={str(name): text for name, kind, text in terminals if kind == "re"},
        starts={start: reached.index(table.start_states[start]) for start in STARTS},
        ends={start: reached.index(table.end_states[start]) for start in STARTS},
        rules=list(rules),
        states=states,
    )


def _rule(rule: Any) -> tuple[str, int, str]:
    symbol, length = str(rule.origin.name), len(rule.expansion)
    passes_on = rule.options.expand1 and length == 1 and not rule.alias
    return symbol, length, "" if passes_on else str(rule.alias or symbol)
