"""Every diagnostic code has an input in cases/, with the output that it gives beside it.

A case is CODE.yaml or CODE.something.yaml. To write the outputs afresh, set
RULEKIT_UPDATE=1, and read the difference.
"""

import ast
import os
import re
from collections.abc import Callable
from pathlib import Path

import pytest

import rulekit
from rulekit import limits
from rulekit.describe.rulebook import rulebook_with_findings
from rulekit.diagnostics import Diagnostic, render
from rulekit.errors import RuleError, RuleFileError
from rulekit.testing.clashes import find_clashes

ROOT = Path(__file__).parents[2]
CASES = Path(__file__).parent / "cases"
CODE = re.compile(r"[a-z]+(-[a-z0-9]+)*")
MOVES_TO_TRY = 200


def write_chain(path: Path) -> None:
    for number in range(limits.EXTENDED_FILES + 1):
        file = path.with_name(f"link{number}.yaml") if number else path
        file.write_text(f"rulekit: 1\nextends: link{number + 1}.yaml\n")


def writing(data: bytes) -> Callable[[Path], object]:
    return lambda path: path.write_bytes(data)


# Inputs that are too large or too odd to keep as files.
BASE = (CASES / "support" / "base.yaml").read_bytes()
BUILT: dict[str, Callable[[Path], object]] = {
    "bad-character": writing(b"rulekit: 1\nname: \x1b[31mRed\n"),
    "bad-encoding": writing("rulekit: 1\nname: Piqué\n".encode("cp1252")),
    "binary-file": writing(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"),
    "expression-too-long": writing(BASE + b"  score: max(" + b"1, " * 1400 + b"1)\n"),
    "file-too-large": writing(b"#" * (limits.FILE_BYTES + 1)),
    "too-many-files": write_chain,
    "too-many-mistakes": writing(b"rulekit: 1\nranks:\n" + b"- !x\n" * 150),
    "unreadable-file": lambda path: path.symlink_to(path.name),
}
# Mistakes of the caller, not of the file.
SETTINGS = {
    "unknown-option": {"options": {"hand_szie": 2}},
    "wrong-option-value": {"options": {"hand_size": "five"}},
    "wrong-player-count": {"players": 3},
}
# Only `rulekit test` looks for these.
OF_STACKS = ("broken-example", "clash", "nothing-to-accept")
NAMES = sorted({path.stem for path in CASES.glob("*.yaml")} | set(BUILT))


def diagnose(file: str, code: str) -> list[Diagnostic]:
    """What `validate` finds, then what goes wrong in play if that is not yet the case's code."""
    found = rulekit.validate(file)
    if any(d.code == code or d.severity == "error" for d in found):
        return found
    if code in ("outdated-prose", "unexplained"):
        return rulebook_with_findings(rulekit.load(file))[1]
    if code in OF_STACKS:
        report = find_clashes(rulekit.load(file))
        return [*report.warnings, *(clash.diagnostic for clash in report.clashes)]
    try:
        state = rulekit.load(file, **SETTINGS.get(code, {})).new(seed=1)
        for _ in range(MOVES_TO_TRY):
            if not state.over:
                state.apply(state.moves()[0])
    except RuleError as error:
        return [*found, error.diagnostic]
    except RuleFileError as error:
        return [*found, *error.diagnostics]
    return found


@pytest.mark.parametrize("name", NAMES)
def test_case(name: str, tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    if name in BUILT:
        BUILT[name](tmp_path / f"{name}.yaml")
    monkeypatch.chdir(tmp_path if name in BUILT else CASES)
    code = name.partition(".")[0]
    found = diagnose(f"{name}.yaml", code)
    shown = found[-2:] if code == "too-many-mistakes" else found
    output = "\n\n".join(map(render, shown)) + "\n"
    snapshot = CASES / f"{name}.txt"
    if os.environ.get("RULEKIT_UPDATE"):
        snapshot.write_text(output, encoding="utf-8")
    assert code in {diagnostic.code for diagnostic in found}, output
    assert output == snapshot.read_text(encoding="utf-8")


def codes_in_source() -> set[str]:
    """The first kebab-case literal given to each call that makes a diagnostic or a fault."""
    makers = re.compile(r"error|warning|fail|fault|mistake|diagnostic|refuse|report|problem", re.I)
    codes = set()
    for path in (ROOT / "rulekit").rglob("*.py"):
        for call in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if not isinstance(call, ast.Call):
                continue
            maker = getattr(call.func, "attr", getattr(call.func, "id", "")).strip("_")
            texts = [getattr(argument, "value", None) for argument in call.args[:2]]
            texts = [t for t in texts if isinstance(t, str) and t not in ("error", "warning")]
            if makers.fullmatch(maker) and texts and CODE.fullmatch(texts[0]):
                codes.add(texts[0])
    return codes


def test_every_code_has_a_case() -> None:
    assert codes_in_source() == {name.partition(".")[0] for name in NAMES}


def test_every_code_has_a_line_in_the_docs() -> None:
    page = (ROOT / "docs" / "diagnostics.md").read_text(encoding="utf-8")
    assert codes_in_source() == set(re.findall(r"^\| `([a-z0-9-]+)` \|", page, re.MULTILINE))


def test_every_output_has_an_input() -> None:
    assert {path.stem for path in CASES.glob("*.txt")} == set(NAMES)
