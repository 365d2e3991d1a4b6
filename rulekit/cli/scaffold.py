"""The text of the files that `rulekit new` writes, from the templates beside this module."""

import json
import os
import re
import shlex
from collections.abc import Sequence
from pathlib import Path
from string import Template

from rulekit.diagnostics import printable
from rulekit.errors import RuleFileError
from rulekit.game import Game, load
from rulekit.program.expr import Table
from rulekit.program.traverse import descendants
from rulekit.program.types import BOOL

_TEMPLATES = Path(__file__).parent / "templates"


def game(path: Path) -> str:
    """A minimal whole game, named after `path`."""
    return _fill("game", **_naming(path))


def variant(path: Path, base: str, variants: Sequence[str]) -> str:
    """A variant of any game, with suggestions drawn from its rules. Raises RuleFileError."""
    original = load(base, variants=variants)
    parents = [_scalar(_reference(parent, path)) for parent in dict.fromkeys([base, *variants])]
    return "".join(
        [
            _fill(
                "variant",
                **_naming(path),
                extends=parents[0] if len(parents) == 1 else f"[{', '.join(parents)}]",
                about=_scalar(f"{original.name} with a house rule."),
            ),
            _changed_option(original),
            _suggested_rule(original),
            _suggested_effect(original),
            _fill("variant-rulebook"),
        ]
    )


def _naming(path: Path) -> dict[str, str]:
    words = re.sub(r"[-_\s]+", " ", path.stem).strip() or "my game"
    return {
        "file": printable(shlex.quote(str(path))),
        "title": _scalar(words[0].upper() + words[1:]),
    }


def _reference(parent: str, path: Path) -> str:
    """How the file at `path` names `parent`: a bundled name, or a path from its own folder."""
    if not os.path.isfile(parent):
        return parent
    folder = os.path.realpath(path.parent)
    relative = Path(os.path.relpath(os.path.realpath(parent), folder)).as_posix()
    return relative if relative.startswith("../") else f"./{relative}"


def _changed_option(original: Game) -> str:
    """Switches the first option that is a plain yes or no, and that may be switched."""
    for name, value in original.options.items():
        if isinstance(value, bool) and _plays_with(original, name, not value):
            return _fill("variant-option", option=name, value=json.dumps(not value))
    return ""


def _plays_with(original: Game, option: str, value: bool) -> bool:
    players = original.rules.players
    try:
        for count in range(players.minimum, players.maximum + 1):
            original.configured(count, {option: value})
    except RuleFileError:
        return False
    return True


def _suggested_rule(original: Game) -> str:
    """An exception for the highest rank, to the first rule that refuses a card or a rank."""
    program = original.program
    deciding = {
        program.rules[node.rows[0].rule].owner
        for phase in program.phases
        for action in phase.actions
        for node in descendants(*(check.condition for check in action.require))
        if isinstance(node, Table) and node.type == BOOL
    }
    rank = program.deck.ranks[-1]
    label = rank if rank.isalnum() else json.dumps(rank, ensure_ascii=False)
    for table in original.rules.rules:
        parameters = [parameter.text for parameter in table.parameters]
        subject = "rank" if "rank" in parameters else "card.rank" if "card" in parameters else None
        if subject and table.name.text in deciding:
            return _fill(
                "variant-rule",
                table=f"{table.name.text}({', '.join(parameters)})",
                about=_scalar(f"Any {rank} may always be played."),
                when=f"{subject} == {printable(label)}",
            )
    return ""


def _suggested_effect(original: Game) -> str:
    moves = [f"answers.{answer.name.text}" for answer in original.rules.answers]
    moves += [f"{p.name}.{p.actions[0].name}" for p in original.program.phases if p.actions]
    return "".join(_fill("variant-effect", action=move) for move in moves[-1:])


def _scalar(text: str) -> str:
    """`text` as YAML, in quotes unless it is plainly harmless."""
    text = printable(text)
    harmless = re.fullmatch(r"[\w./][\w ./'-]*(?<! )", text) and text != "remove"
    return text if harmless else json.dumps(text, ensure_ascii=False)


def _fill(template: str, **values: str) -> str:
    text = (_TEMPLATES / f"{template}.yaml.txt").read_text(encoding="utf-8")
    return Template(text).substitute(values)
