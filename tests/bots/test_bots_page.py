"""The commands and the bot that docs/bots.md shows work."""

import sys
from pathlib import Path

from tests.docs.transcripts import follow


def test_the_page(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", [str(tmp_path), *sys.path])
    monkeypatch.delitem(sys.modules, "my_bots", raising=False)
    try:
        assert follow(Path(__file__).resolve().parents[2] / "docs" / "bots.md") == 4
    finally:
        sys.modules.pop("my_bots", None)
        sys.modules.pop("poker", None)
