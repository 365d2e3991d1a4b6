"""Lark's parser for the grammar.

Analysing the grammar would double the time of `rulekit validate`, and Lark's own cache unpickles
from a shared folder. So its tables are stored beside the grammar as JSON. After a change to the
grammar or to Lark they are made afresh on every run, until they are stored again.
"""

import json
import zlib
from functools import cache
from typing import Any

import lark
from lark.grammar import Rule
from lark.lexer import TerminalDef

from rulekit import resources

STARTS = ["expression", "item", "step", "loop", "signature", "template"]
GRAMMAR_FILE = resources.GRAMMAR / "rulekit.lark"
TABLES_FILE = resources.GRAMMAR / "rulekit.tables.json"


def fingerprint(grammar: str) -> str:
    return f"lark {lark.__version__}, grammar {zlib.crc32(grammar.encode()):08x}"


def analyse(grammar: str) -> lark.Lark:
    options = {"keep_all_tokens": True, "maybe_placeholders": False}
    return lark.Lark(grammar, parser="lalr", lexer="basic", start=STARTS, **options)


def stored_form(grammar: str) -> str:
    data, memo = analyse(grammar).memo_serialize([TerminalDef, Rule])
    stored = {"made_from": fingerprint(grammar), "data": data, "memo": memo}
    return json.dumps(stored, separators=(",", ":")) + "\n"


def _with_number_keys(mapping: dict[str, Any]) -> dict[str | int, Any]:
    return {int(key) if key.isdigit() else key: value for key, value in mapping.items()}


@cache
def parser() -> lark.Lark:
    grammar = GRAMMAR_FILE.read_text(encoding="utf-8")
    stored = json.loads(TABLES_FILE.read_bytes(), object_hook=_with_number_keys)
    return (
        lark.Lark.load(stored) if stored["made_from"] == fingerprint(grammar) else analyse(grammar)
    )


@cache
def literals() -> dict[str, str]:
    """The terminal of each keyword and sign."""
    return {t.pattern.value: t.name for t in parser().terminals if t.pattern.type == "str"}


@cache
def patterns() -> dict[str, str]:
    """The regular expression of each other terminal."""
    return {t.name: t.pattern.value for t in parser().terminals if t.pattern.type == "re"}
