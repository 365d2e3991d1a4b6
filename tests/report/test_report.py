"""Reports show every kind of result, and an author's text stays text in them."""

import io
import json
from collections import Counter
from html.parser import HTMLParser

import pytest
from rich.console import Console

from rulekit.cli import main
from rulekit.report import html
from rulekit.report.terminal import show
from rulekit.simulate import compare, simulate
from tests.simulate.helpers import DICE, DICE_TEAMS

HOSTILE = '<script>alert(1)</script> $\\x$ [red]"&" 大貧民'


class Page(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.tags, self.attributes, self.texts = Counter(), [], []
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        self.tags[tag] += 1
        self.attributes += attributes

    def handle_data(self, data):
        self.texts.append(data.strip())


def in_terminal(result):
    file = io.StringIO()
    show(result, Console(file=file, width=200))
    return " ".join(file.getvalue().split())


def test_the_page_stands_alone(tmp_path):
    page = tmp_path / "page.html"
    words = [DICE_TEAMS, "--bots", "advised,random,advised,random", "--html", str(page)]
    assert main(["simulate", *words]) == 0
    found = Page(page.read_text(encoding="utf-8"))
    assert found.tags["svg"] == 5
    assert not found.tags.keys() & {"script", "link", "img", "iframe"}
    links = [value for name, value in found.attributes if name.endswith(("href", "src"))]
    assert all(link.startswith("#") for link in links)
    assert {"Is it fair?", "Does skill matter?", "How long does it take?"} <= set(found.texts)


@pytest.mark.parametrize(
    "run",
    [
        lambda **settings: simulate(DICE, games=1, **settings),
        lambda **settings: simulate(DICE, players=1, games=40, **settings),
        lambda **settings: simulate(DICE, options={"cap": 1, "scale": 0}, games=40, **settings),
        lambda **settings: simulate(DICE, options={"scale": -200_000_000}, games=40, **settings),
        lambda **settings: compare(DICE, DICE, games=1, **settings),
        lambda **settings: compare(DICE, sweep={"cap": [1, 4, 9]}, games=40, **settings),
        lambda **settings: compare(DICE, sweep={"players": range(1, 9)}, games=40, **settings),
    ],
)
def test_odd_results_can_be_shown(run):
    result = run(seed=1, engine="python")
    texts, terminal = Page(html(result)).texts, in_terminal(result)
    for finding in result.findings:
        assert finding in texts
        assert finding in terminal
    assert not {"nan", "None", "inf"} & set(" ".join([*texts, terminal]).split())


@pytest.mark.filterwarnings("error")
def test_an_authors_text_stays_text(tmp_path):
    variant = tmp_path / "odd.yaml"
    text = HOSTILE + "\x1b[2J"
    rules = {"rulekit": 1, "extends": "kuhn-poker", "name": text, "about": text}
    variant.write_text(json.dumps(rules))
    result = compare("kuhn-poker", variant, labels=["plain", text], games=40, seed=1)
    page, terminal = html(result), in_terminal(result)
    assert "script" not in Page(page).tags
    assert any(HOSTILE in each for each in Page(page).texts)
    assert HOSTILE in terminal
    assert "\x1b" not in page + terminal
