import doctest
import subprocess
import sys
from pathlib import Path

import pytest

PAGE = Path(__file__).parents[2] / "docs" / "learning.md"


def test_the_examples_in_the_manual_run():
    results = doctest.testfile(str(PAGE), module_relative=False, encoding="utf-8")
    assert results.attempted > 0
    assert results.failed == 0


@pytest.mark.parametrize(
    ("extra", "missing"),
    [
        ("gymnasium", "gymnasium"),
        ("pettingzoo", "pettingzoo"),
        ("pettingzoo", "numpy"),
        ("openspiel", "pyspiel"),
    ],
)
def test_a_missing_extra_gives_the_install_command(extra, missing):
    script = f"import sys; sys.modules[{missing!r}] = None; import rulekit.adapters.{extra}"
    result = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    last_line = result.stderr.splitlines()[-1]
    assert "MissingExtra" in last_line
    assert f'pip install ".[{extra}]"' in last_line
