"""Runs the core tests at both ends of what pyproject.toml allows.

`lowest` is the oldest Python with every requirement at its lower bound, the build backend too.
`newest` is conda-forge's newest Python with the newest of everything. It needs micromamba.

Run: python bench/versions.py [lowest] [newest]
"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
import tomllib
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
SETTINGS = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))

# Between them, these use every dependency.
CORE = (
    *("adapters", "cli", "diagnostics", "formats", "lsp", "report", "simulate", "syntax", "wasm"),
    *("engine/test_conformance.py", "table/test_server.py", "table/test_store.py"),
    "testing/test_command.py",
)
# The slowest files of those folders, to keep a run near two minutes.
LEFT_OUT = (
    *("cli/test_new.py", "cli/test_run.py", "cli/test_saving.py", "simulate/test_statistics.py"),
    *("syntax/test_properties.py", "wasm/test_agreement.py"),
    *("lsp/test_protocol.py", "simulate/test_signals.py"),
)
# These must run before any extra is installed.
PLAIN_COMMANDS = (
    "validate --strict kuhn-poker",
    "run kuhn-poker --bots search:20,random",
    "test kuhn-poker --games 2",
    "simulate kuhn-poker --games 50 --jobs 2 --csv games.csv",
    "describe kuhn-poker --html",
)


def lower_bounds() -> list[str]:
    """Each requirement of the build and of the tests, pinned to its lower bound."""
    project = SETTINGS["project"]
    extras = project["optional-dependencies"]
    wanted = [*SETTINGS["build-system"]["requires"], *project["dependencies"]]
    wanted += [line for extra in extras if extra != "lint" for line in extras[extra]]
    return [
        re.sub(r"(\[.*\])?>=", "==", line, count=1)
        for line in wanted
        if not line.startswith(project["name"])
    ]


def passes(end: str, scratch: Path) -> bool:
    """Installs the checkout under `scratch` and tests it. Exits if it cannot be installed."""
    prefix, pins = scratch / "python", scratch / "constraints.txt"
    python, version = prefix / "bin" / "python", "python"
    pins.touch()
    if end == "lowest":
        version += SETTINGS["project"]["requires-python"].replace(">=", "=")
        pins.write_text("\n".join(lower_bounds()), encoding="utf-8")
    environment = {name: text for name, text in os.environ.items() if not name.startswith("PYTHON")}
    environment |= {
        "PATH": f"{python.parent}{os.pathsep}{os.environ['PATH']}",
        "PIP_CONSTRAINT": str(pins),
        "PIP_BUILD_CONSTRAINT": str(pins),
        "PIP_ONLY_BINARY": ":all:",
        "PYTHONNOUSERSITE": "1",
        "PYTHONPYCACHEPREFIX": str(scratch / "bytecode"),
        "XDG_CACHE_HOME": str(scratch / "cache"),
    }

    def call(*command: str | Path) -> str:
        done = subprocess.run(command, cwd=scratch, env=environment, capture_output=True, text=True)
        if done.returncode:
            sys.exit(f"{end}: failed: {' '.join(map(str, command))}\n{done.stdout}{done.stderr}")
        return done.stdout

    channel = "--override-channels", "--channel", "conda-forge"
    call("micromamba", "create", "--yes", "--prefix", prefix, *channel, version, "pip")
    call(python, "-m", "pip", "install", "--no-compile", ROOT)
    for command in PLAIN_COMMANDS:
        call("rulekit", *command.split())
    call(python, "-c", "import rulekit.table.server, websockets")
    # Alone first: if its newest release refuses this Python, pip would backtrack through the rest.
    call(python, "-m", "pip", "install", "--no-compile", "pettingzoo")
    call(python, "-m", "pip", "install", "--no-compile", f"{ROOT}[test]")
    installed = call(python, "-m", "pip", "list", "--format", "freeze").split()
    print(f"{end}: {call(python, '--version').strip()} with {' '.join(installed)}", flush=True)

    arguments = [f"tests/{path}" for path in CORE] + [f"--ignore=tests/{path}" for path in LEFT_OUT]
    options = "-q", "-ra", "--tb=short", "--disable-warnings", "-p", "no:cacheprovider"
    tests = subprocess.run(
        [python, "-m", "pytest", *options, *arguments], cwd=ROOT, env=environment
    )
    return tests.returncode == 0


def main() -> None:
    ends = sys.argv[1:] or ["lowest", "newest"]
    if not set(ends) <= {"lowest", "newest"} or not shutil.which("micromamba"):
        sys.exit(__doc__)
    results = []
    for end in ends:
        started = time.monotonic()
        with tempfile.TemporaryDirectory() as scratch:
            results.append(passes(end, Path(scratch)))
        print(f"{end}: {'passed' if results[-1] else 'FAILED'}, {time.monotonic() - started:.0f} s")
    sys.exit(not all(results))


if __name__ == "__main__":
    main()
