"""rulekit installs beside what users have, and `make` installs exact versions."""

import ast
import re
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parent.parent
SETTINGS = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
PROJECT = SETTINGS["project"]
LINES = [*SETTINGS["build-system"]["requires"], *PROJECT["dependencies"]]
LINES += [line for extra in PROJECT["optional-dependencies"].values() for line in extra]
RANGES = {r.name: r.specifier for r in map(Requirement, LINES) if r.name != PROJECT["name"]}


def test_every_requirement_has_a_lower_bound_and_only_wasmtime_an_upper():
    operators = {name: sorted(part.operator for part in parts) for name, parts in RANGES.items()}
    assert operators == {name: [">="] for name in RANGES} | {"wasmtime": ["<", ">="]}


@pytest.mark.parametrize(
    ("name", "version"),
    [("numpy", "2.2.0"), ("numpy", "2.5.5"), ("rich", "14.0.0"), ("pyyaml", "6.0.2")],
)
def test_it_installs_beside(name, version):
    assert version in RANGES[name]


def test_the_constraints_pin_every_requirement_within_its_range():
    lines = (ROOT / "constraints.txt").read_text(encoding="utf-8").splitlines()
    pin = re.compile(r'([a-z0-9-]+)==([\w.]+)(?:; python_version [<>=]+ "[\d.]+")?')
    pins = [pin.fullmatch(line).groups() for line in lines if not line.startswith("#")]
    assert set(RANGES) <= {name for name, _ in pins}
    assert [(name, v) for name, v in pins if name in RANGES and v not in RANGES[name]] == []


def test_every_library_that_the_package_imports_is_required():
    imported = set()
    for path in (ROOT / "rulekit").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                imported |= {alias.name.partition(".")[0] for alias in node.names}
            elif isinstance(node, ast.ImportFrom) and not node.level:
                imported.add(node.module.partition(".")[0])
    providers = packages_distributions()
    # dask and pygls each require an exact version of its companion.
    declared = {*RANGES, "distributed", "lsprotocol"}
    assert not {
        name
        for name in imported & providers.keys() - sys.stdlib_module_names - {"rulekit"}
        if not declared & set(map(canonicalize_name, providers[name]))
    }
