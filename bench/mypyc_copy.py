"""Runs a script in a temporary copy of the project, whose interpreter mypyc has compiled.

mypyc makes a list of a generator expression, unless that is the argument of `any`, `all`, `next`
or the like. So the interpreter uses a generator function wherever the order of evaluation matters.
"""

import ast
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
COMPILED = {
    "interpreter": "event_masking expressions flow knowledge legal_moves recorder steps views",
    "program": "board chance expr machine snapshot steps types",
    "engine": "layout tables view_layout visibility",
    ".": "limits",
}
REWRITES = {
    # A native class has slots anyway, and only `dataclass` may decorate it.
    r"(, )?slots=True": "",
    r"(?ms)^@(node\(.*?\))\nclass (\w+)(.*?)(?=^\S|\Z)": (
        r"@dataclass(frozen=True)\nclass \2\3\nDECLARED[\2] = DECLARED[\1(type('', (), {}))]\n"
    ),
    r"from rulekit.program.node import node": r"\g<0>, DECLARED",
    r"(?m)^@.*\nclass (Deck|Program):": r"@mypyc_attr(native_class=False)\n\g<0>",
    # mypy takes these to be None still after a call that sets them, and mypyc relies on it.
    r"(self.(given|goto)): int \| None": r"\1: Any",
    # Other globals are looked up by name at each use.
    r"(?m)^([A-Z_0-9]{2,}) = ": r"\1: Final = ",
    r'(?s)\A""".*?"""(\s+from __future__ import annotations)?': (
        r"\g<0>\nfrom dataclasses import dataclass\nfrom typing import Any, Final"
        r"\nfrom mypy_extensions import mypyc_attr"
    ),
}


class MatchToIf(ast.NodeTransformer):
    """mypyc tests a class pattern by a call, but `isinstance` by comparing two pointers."""

    def visit_Match(self, node):
        self.generic_visit(node)
        *cases, last = node.cases
        if ast.unparse(last.pattern) != "_" or not all(
            re.fullmatch(r"[\w.]+\(\)", ast.unparse(case.pattern)) and not case.guard
            for case in cases
        ):
            return node
        chain = last.body
        for case in reversed(cases):
            test = ast.Call(ast.Name("isinstance"), [node.subject, case.pattern.cls], [])
            chain = [ast.If(test, case.body, chain)]
        return chain


def compile_copy(copy):
    for folder in ("rulekit", "games", "grammar", "tests/support", "bench"):
        shutil.copytree(ROOT / folder, copy / folder)
    paths = [f"rulekit/{at}/{name}.py" for at, names in COMPILED.items() for name in names.split()]
    for path in paths:
        text = (copy / path).read_text()
        for pattern, replacement in REWRITES.items():
            text = re.sub(pattern, replacement, text)
        (copy / path).write_text(ast.unparse(MatchToIf().visit(ast.parse(text))))
    command = [sys.executable, "-m", "mypyc", "--follow-imports=silent", *paths]
    settings = os.environ | {"PYTHONPATH": "", "MYPYC_OPT_LEVEL": "2", "MYPYC_DEBUG_LEVEL": "0"}
    built = subprocess.run(command, cwd=copy, env=settings, capture_output=True, text=True)
    if built.returncode:
        sys.exit(built.stdout + built.stderr)


def run_compiled(script, arguments):
    """The script's exit status. Compiling takes about a minute."""
    with tempfile.TemporaryDirectory() as copy:
        compile_copy(Path(copy))
        settings = os.environ | {"PYTHONPATH": copy}
        return subprocess.run(
            [sys.executable, script, *arguments], cwd=copy, env=settings
        ).returncode
