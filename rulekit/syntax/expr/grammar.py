"""Lark's parser for the grammar.

Analysing the grammar would double the time of `rulekit validate`, so the parser is saved in the
user's cache folder. Lark's `cache=` option writes in place and has no checksum, so it could load
wrong tables: `save` and `load` store the same data, here atomically and under zlib's checksum.
"""

import hashlib
import io
import zlib
from contextlib import suppress
from functools import cache
from pathlib import Path

import lark
import platformdirs

from rulekit import resources
from rulekit.files import atomic_file

STARTS = ["expression", "item", "step", "loop", "question", "signature", "template"]
GRAMMAR_FILE = resources.GRAMMAR / "rulekit.lark"

_OPTIONS = {
    "parser": "lalr",
    "lexer": "basic",
    "start": STARTS,
    "keep_all_tokens": True,
    "maybe_placeholders": False,
}


@cache
def parser() -> lark.Lark:
    """A cache that is missing, damaged or unwritable costs only the time of the analysis."""
    grammar = GRAMMAR_FILE.read_text(encoding="utf-8")
    with suppress(OSError, zlib.error):
        return lark.Lark.load(io.BytesIO(zlib.decompress(_cache_file(grammar).read_bytes())))
    analysed, saved = lark.Lark(grammar, **_OPTIONS), io.BytesIO()
    analysed.save(saved)
    with suppress(OSError):
        path = _cache_file(grammar)
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with atomic_file(path, private=True) as file:
            file.write(zlib.compress(saved.getvalue()))
    return analysed


def _cache_file(grammar: str) -> Path:
    """Raises OSError if the user has no home."""
    try:
        folder = platformdirs.user_cache_path("rulekit", appauthor=False)
    except RuntimeError as error:
        raise OSError(error) from error
    # The file is a pickle, so it must never come from the working folder.
    if not folder.is_absolute():
        raise OSError(f"{folder} is no home")
    key = hashlib.sha256(f"{lark.__version__} {_OPTIONS} {grammar}".encode()).hexdigest()
    return folder / f"parser-{key[:16]}"


@cache
def literals() -> dict[str, str]:
    """The terminal of each keyword and sign."""
    return {t.pattern.value: t.name for t in parser().terminals if t.pattern.type == "str"}


@cache
def patterns() -> dict[str, str]:
    """The regular expression of each other terminal."""
    return {t.name: t.pattern.value for t in parser().terminals if t.pattern.type == "re"}
