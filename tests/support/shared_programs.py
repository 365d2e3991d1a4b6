"""Has a test process check and compile each bundled file once, however often it is loaded."""

import pytest

from rulekit import resources, syntax
from rulekit.diagnostics import Diagnostics
from rulekit.game import game, loading

_build, _compile = loading._build, game.compile_program
_FILES = [*resources.bundled_games().values(), *resources.bundled_variants().values()]
_TEXTS = {path.read_text(encoding="utf-8") for path in _FILES}
_PARSED, _PROGRAMS = {}, {}


def build(bundle, diagnostics, players, options):
    """Spans point into the first of equal bundles, so that one stands for them all."""
    if not bundle or diagnostics.has_errors or bundle.files[-1].source.text not in _TEXTS:
        return _build(bundle, diagnostics, players, options)
    key = bundle, *((file.source.name, file.path) for file in bundle.files)
    if key not in _PARSED:
        found = Diagnostics()
        rules = syntax.parse(bundle, found)
        if found.has_errors:
            return _build(bundle, diagnostics, players, options)
        _PROGRAMS[id(_PARSED.setdefault(key, (bundle, rules))[1])] = {}
    return game.Game(*_PARSED[key], players, options)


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
            patch.setattr(loading, "_build", build)
            patch.setattr(game, "compile_program", compile_program)
        yield
