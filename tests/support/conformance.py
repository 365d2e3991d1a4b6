"""The cases in tests/conformance/, which every engine must pass. Its README has the format."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

import yaml

from rulekit import Game, State
from tests.support.games import load_data

FOLDER = Path(__file__).parent.parent / "conformance"
LONGEST_LIST = 24


@dataclass
class Case:
    """The last move of `play` raises the rule error `error`, or else leads to `expect`."""

    name: str
    rules: dict[str, Any]
    given: dict[str, Any] | None = None
    seed: int = 0
    play: list[str] = field(default_factory=lambda: ["go"])
    expect: dict[str, Any] = field(default_factory=dict)
    error: str | None = None

    @cached_property
    def game(self) -> Game:
        return load_data(self.rules)

    def start(self) -> State:
        return self.game.new(self.seed, self.given)

    def __str__(self) -> str:
        return self.name


def by_whom(written: str) -> tuple[str, int | None]:
    """A move of `play`, and its seat if that is given."""
    seat, _, move = written.rpartition(": ")
    return move, int(seat) if seat else None


def read(name: str) -> Any:
    return yaml.safe_load((FOLDER / name).read_text(encoding="utf-8"))


def merged(base: Any, changes: Any) -> Any:
    """Mappings merge by key, and anything else replaces."""
    if not (isinstance(base, dict) and isinstance(changes, dict)):
        return changes
    return base | {key: merged(base.get(key), value) for key, value in changes.items()}


def with_steps(rules: dict[str, Any], steps: Any) -> dict[str, Any]:
    return merged(rules, {"phases": {"main": {"actions": {"go": {"do": steps}}}}})


def cases() -> list[Case]:
    base = read("base.yaml")
    found = list(_expression_cases(base, read("expressions.yaml")))
    files = "steps moves turns endings hidden facing pauses arrivals cards card_vars"
    for name in files.split():
        found += [_case(base, f"{name}: {k}", v) for k, v in read(f"{name}.yaml").items()]
    return found


def _case(base: dict[str, Any], name: str, written: dict[str, Any]) -> Case:
    written = dict(written)
    rules = merged(base["rules"], written.pop("rules", {}))
    if "do" in written:
        rules = with_steps(rules, written.pop("do"))
    given = written.pop("given", {})
    return Case(name, rules, None if given == "deal" else merged(base["given"], given), **written)


def _expression_cases(base: dict[str, Any], groups: dict[str, Any]) -> Iterator[Case]:
    """Each expression is stored in a var, and a list item by item."""
    shared = merged(base["rules"], groups.pop("rules"))
    for heading, group in groups.items():
        kind = heading.removeprefix("list of ").removeprefix("failing ")
        var = {"type": kind, "start": "false" if kind == "bool" else "none"}
        for text, value in group.items():
            steps, result, expected = f"set result to {text}", var, {"result": value}
            if heading.startswith("list of "):
                store = ["set result[length] to item", "add 1 to length"]
                steps, result = (
                    [{"for": f"item in ({text})", "do": store}],
                    var | {"per": LONGEST_LIST},
                )
                expected = {f"result.{i}": item for i, item in enumerate(value)}
                expected["length"] = len(value)
            rules = merged(with_steps(shared, steps), {"vars": {"result": result}})
            outcome = (
                {"error": value}
                if heading.startswith("failing ")
                else {"expect": {"vars": expected}}
            )
            yield Case(f"expression: {text}", rules, base["given"], **outcome)


def as_text(value: Any) -> Any:
    """`value` with its scalars as text, since YAML reads the rank 7 as a number."""
    if isinstance(value, dict):
        return {str(key): as_text(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [as_text(item) for item in value]
    return value if isinstance(value, str) else json.dumps(value)
