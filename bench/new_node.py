"""Adds a throwaway step and expression to a copy of the package, and lists where mypy objects.

python bench/new_node.py

It exits with status 1 if a place that must handle a new node would let it pass.
"""

import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
NODES = {
    "steps.py": ("Step = (\n", "Step = (\n    NewStep |\n", "class NewStep:\n    pass"),
    "expr.py": (
        "ScalarExpr = (\n",
        "ScalarExpr = (\n    NewExpr |\n",
        "class NewExpr:\n    type: Scalar",
    ),
}
MUST_HANDLE = {
    "NewStep": [
        "interpreter/steps",
        "wasm/generate/statements",
        "optimise/dead_code",
        "check/cost/estimate",
    ],
    "NewExpr": ["interpreter/expressions", "wasm/generate/scalars"],
}


def main() -> int:
    with tempfile.TemporaryDirectory() as folder:
        shutil.copytree(ROOT / "rulekit", Path(folder, "rulekit"))
        shutil.copy(ROOT / "pyproject.toml", folder)
        for name, (union, wider, declaration) in NODES.items():
            path = Path(folder, "rulekit/program", name)
            added = f"\n@node()\n{declaration}\n\n\n{wider}"
            path.write_text(path.read_text().replace(f"\n{union}", added))
        checked = subprocess.run(
            [sys.executable, "-m", "mypy"], cwd=folder, capture_output=True, text=True
        )
    found = re.findall(r'^rulekit/(\S+): error: .*"assert_never".*"(New\w+)"', checked.stdout, re.M)
    for place, node in found:
        print(f"{node}: {place}")
    missed = [
        f"{place} would let {node} pass"
        for node, places in MUST_HANDLE.items()
        for place in places
        if not any(at.startswith(place) and kind == node for at, kind in found)
    ]
    print(*missed, sep="\n")
    return bool(missed)


if __name__ == "__main__":
    sys.exit(main())
