"""The recipes run, and the page on the games lists what is bundled."""

import json
import re
from pathlib import Path
from statistics import median

import pytest

from rulekit import resources
from tests.docs.transcripts import follow
from tests.support.games import FOUNDING_GAMES, GAMES, player_counts

DOCS = Path(__file__).resolve().parents[2] / "docs"


def test_the_recipes(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert follow(DOCS / "recipes.md") >= 2


def test_every_game_and_part_is_listed():
    page = (DOCS / "games.md").read_text(encoding="utf-8")
    rows = dict(re.findall(r"^\| \[?`([a-z-]+)`\S* \| (.*?) \|", page, re.MULTILINE))
    assert set(rows) == {*GAMES, *resources.bundled_parts()}
    for name in GAMES:
        counts = player_counts(name)
        assert rows[name] == " to ".join(map(str, dict.fromkeys((counts[0], counts[-1]))))


def lines_of_rules(path):
    text = path.read_text(encoding="utf-8").partition("\nexamples:")[0]
    text = re.sub(r"(?m)^( *)(?:about|refusal|rulebook):.*\n(\1 +.*\n)*", "", text)
    return sum(bool(line.strip()) and not line.strip().startswith("#") for line in text.split("\n"))


def median_lines(names):
    paths = resources.bundled_games()
    return median(lines_of_rules(paths[name]) for name in set(names) - set(FOUNDING_GAMES))


def test_the_median_game_of_the_first_release_takes_at_most_90_lines():
    recording = json.loads((DOCS.parent / "tests/formats/recording-1.json").read_bytes())
    assert median_lines(set(GAMES) & set(recording["files"])) <= 90


@pytest.mark.xfail(strict=True, reason="Hold'em, Gin Rummy, Durak and their like have more rules")
def test_the_median_game_takes_at_most_90_lines():
    assert median_lines(GAMES) <= 90
