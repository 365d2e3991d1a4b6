"""The worked example and the Python in docs/simulate.md do what the page says."""

from pathlib import Path

from tests.docs.transcripts import follow


def test_the_page(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "80")
    assert follow(Path(__file__).parents[2] / "docs" / "simulate.md") == 3
    assert {path.name for path in tmp_path.iterdir()} == {"report.html", "study.html"}
