"""The files and commands that the docs show do what the docs say."""

from pathlib import Path

import pytest

from tests.docs.transcripts import follow

ROOT = Path(__file__).resolve().parents[2]


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_the_tutorial():
    assert follow(ROOT / "docs" / "tutorial.md") >= 10


def test_the_tutorials_second_part(monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    assert follow(ROOT / "docs" / "tutorial-cards.md") >= 5
    assert Path("cards.html").read_text(encoding="utf-8").count("Ferry") >= 4


def test_the_readme():
    Path("games").symlink_to(ROOT / "games")
    assert follow(ROOT / "README.md") > 0


@pytest.mark.parametrize("page", ["shiesta", "cquence", "variants"])
def test_a_games_page(page):
    assert follow(ROOT / "docs" / f"{page}.md") > 0


@pytest.mark.parametrize(
    "block", ["console\n$ rulekit validate shiesta\nshiesta: 1 error", "sh\nrulekit run nothing"]
)
def test_a_page_that_is_out_of_date_is_noticed(block):
    page = Path("page.md")
    page.write_text(f"```{block}\n```\n", encoding="utf-8")
    with pytest.raises(AssertionError, match="rulekit"):
        follow(page)
