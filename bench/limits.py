"""Time and peak memory of refusing input past each limit, and how checking grows with size.

Each input is checked by a fresh `rulekit validate`, so the figures include start-up. The status is
1 if a refusal has the wrong cause or takes more than two seconds of CPU or 300 MB.

Usage: python bench/limits.py [WORD]      (only the cases with WORD in their name)
"""

import json
import os
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import yaml

import rulekit
from rulekit import limits, resources

SECONDS, MEGABYTES = 2.0, 300
BASE = """\
rulekit: 1
players: 2
ranks: [1, 2, 3, 4]
suits: [hearts, spades]
zones:
  draw: {seen_by: nobody}
  hand: {per: player, seen_by: owner}
deal: {from: draw, each_player: {hand: 2}}
phases:
  play:
    actions:
      pass:
ending: {when: turns == 2}
"""
HEAD = "rulekit: 1\nextends: base.yaml\n"
ACTION = HEAD + "phases:\n play:\n  actions:\n   pass:\n"


def filled(head: str, line: Callable[[int], str], tail: str = "") -> str:
    """As many lines as fit in the largest file allowed."""
    lines, room = [], limits.FILE_BYTES - len(head) - len(tail)
    while (room := room - len(text := line(len(lines)))) >= 0:
        lines.append(text)
    return head + "".join(lines) + tail


def chain(length: int, body: str) -> str:
    links = "".join(f"  d{n + 1}: {body.format(f'd{n}')}\n" for n in range(length))
    return f"{HEAD}define:\n  d0: turns\n{links}ending: {{score: d{length}}}\n"


def cases() -> Iterator[tuple[str, str, str]]:
    """Each limit's name, a word that its refusal must hold, and the input."""
    bomb = "".join(f"k{n + 1}: &k{n + 1} [{f'*k{n},' * 9}]\n" for n in range(30))
    faces = ", ".join(f"r{n}" for n in range(200))
    loops = "for a in 1..999 for b in 1..999 for c in 1..999"
    terms = "+".join(["(" + "+".join(["turns"] * 20) + ")"] * 20)
    yield "file size", "MiB", "#" * (8 << 20)
    yield "nesting, flow", "nest", filled("a: ", lambda n: "[")
    yield "nesting, block", "nest", filled("a:\n", lambda n: "- ")
    yield "nodes, aliases", "200,000", f"{HEAD}k0: &k0 x\n{bomb}"
    yield "nodes, flow list", "200,000", filled(HEAD + "ranks: [", lambda n: "1,", "]")
    yield "nodes, block mapping", "200,000", filled(HEAD, lambda n: f"k{n:x}: 1\n")
    yield "mistakes, keys", "mistakes", filled(HEAD, lambda n: f"unknown_{n}: 1\n")
    yield "mistakes, YAML", "something else", filled(HEAD, lambda n: f"key_{n}: [1] + 1\n")
    yield "extends, files", "32", "rulekit: 1\nextends: link0.yaml\n"
    yield "extends, cycle", "itself", "rulekit: 1\nextends: case.yaml\n"
    yield "expression length", "4,000", filled(HEAD + "teams: ", lambda n: "1 + ", "1")
    yield "expression depth", "64", HEAD + "teams: " + "(" * 1999 + "1" + ")" * 1999
    yield "inlined nodes", "200,000", chain(30, "{0} + {0}")
    yield (
        "inlined nodes, 1 MiB",
        "200,000",
        filled(ACTION + "    do:\n", lambda n: f"    - skip {terms}\n"),
    )
    yield "inlined depth", "128", chain(2000, "{0} + 1")
    yield "players", "16", HEAD + "players: 1000000000\n"
    yield "cards", "1,024", HEAD + "deck: {all: {copies: 1000000000}}\n"
    yield "faces", "255", f"{HEAD}ranks: [{faces}]\n"
    yield "faces, 1 MiB", "255", filled(HEAD + "ranks: [", lambda n: f"r{n},", "]")
    yield "zones", "1,024", HEAD + "zones: {many: {per: [1000, 1000, 1000], seen_by: all}}\n"
    yield (
        "zones, 1 MiB",
        "1,024",
        filled(HEAD + "zones:\n", lambda n: f"  z{n}: {{seen_by: all}}\n"),
    )
    yield "var cells", "4,096", HEAD + "vars: {many: {per: [1000, 1000, 1000], start: 0}}\n"
    yield (
        "var cells, 1 MiB",
        "4,096",
        filled(HEAD + "vars:\n", lambda n: f"  var_{n}: {{start: 0}}\n"),
    )
    yield "list length", "4,096", HEAD + "ending: {score: size(list(1..1000000000))}\n"
    yield "move ids", "65,536", ACTION + "    choose: {a: 1..999, b: 1..999, c: 1..999}\n"
    yield "work in a move", "10,000,000", f"{ACTION}    do: {{for: {loops[4:]}, do: reverse}}\n"
    yield (
        "phase entries",
        "phase",
        HEAD + "phases: {spin: {before: play, exits: {e: {when: draw, goto: spin}}}}\n",
    )
    yield "max_moves", "1,000,000", HEAD + "ending: {max_moves: 1000001}\n"


def measure(folder: Path, *arguments: str) -> tuple[str, float, float]:
    """A command's output, CPU seconds and peak megabytes."""
    command = [sys.executable, "-m", "rulekit", *arguments]
    with tempfile.TemporaryFile() as output:
        process = subprocess.Popen(command, cwd=folder, stdout=output, stderr=output)
        _, process.returncode, usage = os.wait4(process.pid, 0)
        output.seek(0)
        megabytes = usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
        return output.read().decode(), usage.ru_utime + usage.ru_stime, megabytes


def refusals(folder: Path, only: str) -> bool:
    (folder / "base.yaml").write_text(BASE)
    for n in range(limits.EXTENDED_FILES + 1):
        link = filled(f"rulekit: 1\nextends: link{n + 1}.yaml\n", lambda n: "#" * 79 + "\n")
        (folder / f"link{n}.yaml").write_text(link)
    fine = True
    for name, word, text in cases():
        if only not in name:
            continue
        (folder / "case.yaml").write_text(text)
        command = "validate"
        output, seconds, megabytes = measure(folder, command, "case.yaml")
        if "error[" not in output:
            # Some limits can be passed only in play.
            command = "run"
            output, seconds, megabytes = measure(folder, command, "case.yaml", "--seed", "1")
        errors = [line for line in output.splitlines() if line.startswith("error[")]
        cause = next((line.partition(":")[0] for line in errors if word in line), None)
        within = cause is not None and seconds <= SECONDS and megabytes <= MEGABYTES
        fine &= within
        verdict = "" if within else "  FAILED" if cause else f"  FAILED: {output[:200]!r}"
        print(
            f"{name:22} {seconds:5.2f} s {megabytes:4.0f} MB  {command:8} {cause}{verdict}",
            flush=True,
        )
    return fine


def enlarged(times: int) -> str:
    """Shiesta with every entry that play or the checker works through written `times` over."""
    game = yaml.load(resources.bundled_games()["shiesta"].read_bytes(), yaml.BaseLoader)
    # Each copy gets procedures of its own, or it would set off the effects of all the others.
    procedures = rf"\b({'|'.join(key.partition('(')[0] for key in game['procedures'])})\b"
    sections = ("define", "rules", "procedures", "effects", "phases", "invariants", "examples")
    for section in (*sections, "options", "require", "zones", "vars"):
        for key, entry in list(game[section].items()):
            name, bracket, parameters = key.partition("(")
            for n in range(1, times):
                copy = json.loads(re.sub(procedures, rf"\g<0>_{n}", json.dumps(entry)))
                game[section][f"{name}_{n}{bracket}{parameters}"] = copy
    return json.dumps(game, indent=1)


def growth(folder: Path) -> None:
    figures = []
    for times in (1, 10):
        path = folder / f"shiesta-{times}.yaml"
        path.write_text(enlarged(times))
        runs = []
        for _ in range(4):
            start = time.process_time()
            errors = [found for found in rulekit.validate(path) if found.severity == "error"]
            runs.append(time.process_time() - start)
            assert not errors, errors[0]
        figures.append((path.stat().st_size, min(runs)))
    (small, quick), (large, slow) = figures
    print(
        f"growth: {large / small:.1f} times the size takes {slow / quick:.1f} times as long", end=""
    )
    print(f" ({quick * 1000:.0f} ms, {slow * 1000:.0f} ms)")


def main() -> int:
    only = sys.argv[1] if len(sys.argv) > 1 else ""
    with tempfile.TemporaryDirectory() as folder:
        fine = refusals(Path(folder), only)
        if only in "growth":
            growth(Path(folder))
    return 0 if fine else 1


if __name__ == "__main__":
    sys.exit(main())
