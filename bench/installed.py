"""Installs the last commit outside the checkout, from a wheel and from a git URL, and plays it.

Run: python bench/installed.py
"""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
GAMES = ("shiesta", "cquence-teams")


def call(*command: str | Path, folder: Path) -> str:
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
    if done.returncode:
        sys.exit(f"failed: {' '.join(map(str, command))}\n{done.stdout}{done.stderr}")
    return done.stdout


def new_environment(folder: Path) -> Path:
    folder.mkdir()
    call(sys.executable, "-m", "venv", "venv", folder=folder)
    return folder / "venv" / "bin"


def try_out(source: str, programs: Path, folder: Path) -> None:
    rulekit = programs / "rulekit"
    for game in GAMES:
        result = json.loads(call(rulekit, "run", game, "--seed", "1", "--json", folder=folder))
        told = call(rulekit, "run", game, "--seed", "1", folder=folder)
        if not (result["finished"] and result["winners"] and " win" in told.splitlines()[-2]):
            sys.exit(f"{source}: {game} has no winner")
        print(f"{source}: {game}: {len(result['moves'])} moves, winners {result['winners']}")
    call(rulekit, "new", "mine", folder=folder)
    call(rulekit, "validate", "--strict", "mine.yaml", folder=folder)
    call(rulekit, "schema", folder=folder)
    print(f"{source}: new, validate and schema find the files that they need")


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        call("git", "clone", "--quiet", ROOT, "clone", folder=scratch)

        folder = scratch / "wheel"
        programs = new_environment(folder)
        call(programs / "pip", "wheel", "--no-deps", scratch / "clone", folder=folder)
        call(programs / "pip", "install", *folder.glob("*.whl"), folder=folder)
        try_out("wheel", programs, folder)

        folder = scratch / "git"
        programs = new_environment(folder)
        call(programs / "pip", "install", f"git+{(scratch / 'clone').as_uri()}", folder=folder)
        try_out("git URL", programs, folder)


if __name__ == "__main__":
    main()
