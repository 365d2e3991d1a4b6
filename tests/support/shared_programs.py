"""Has a test process check and compile each bundled file once, however often it is loaded."""

from functools import cache

import pytest

from rulekit import resources, syntax
from rulekit.diagnostics import Diagnostics
from rulekit.game import game

_parse, _compile = syntax.parse, game.compile_program
_FILES = [*resources.bundled_games().values(), *resources.bundled_variants().values()]
_TEXTS = {path.read_text(encoding="utf-8") for path in _FILES}
_PROGRAMS = {}


@cache
def _parsed(bundle, names):
    found = Diagnostics()
    rules = _parse(bundle, found)
    _PROGRAMS[id(rules)] = {}
    return rules, list(found)


def parse(bundle, diagnostics):
    if bundle.files[-1].source.text not in _TEXTS:
        return _parse(bundle, diagnostics)
    rules, found = _parsed(bundle, tuple(file.source.name for file in bundle.files))
    for each in found:
        diagnostics.add(each)
    return rules


def compile_program(rules, players, options, lower):
    """Compiled modules go with their Program, so they are shared too."""
    known = _PROGRAMS.get(id(rules), {})
    key = repr((rules.players.default if players is None else players, options))
    if key not in known:
        known[key] = _compile(rules, players, options, lower)
    return known[key]


@pytest.fixture(autouse=True)
def shared_programs(request):
    """Not for a test that patches things: it may be planting a fault in the compiler."""
    with pytest.MonkeyPatch.context() as patch:
        if "monkeypatch" not in request.fixturenames:
            patch.setattr(syntax, "parse", parse)
            patch.setattr(game, "compile_program", compile_program)
        yield
