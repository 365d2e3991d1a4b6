"""Following a page of the docs as its reader would: saving its files and typing its commands.

| block | what is done |
| --- | --- |
| any whose first line is `# NAME.EXT` | It is saved as that file |
| ... or `# NAME.EXT, continued` | It is added to the end of that file |
| `diff`, with such a first line | The file is edited accordingly |
| `console` | Each `$ rulekit ...` must print what follows it. `...` stands for any text |
| `sh` | Each `rulekit ...` must succeed. Other commands are left out |
| `python`, `pycon` | It is run; as a doctest if it has `>>>` |

A `rulekit test` without `--games` is cut short, so its counts of games are not compared.
"""

import doctest
import io
import re
import shlex
from contextlib import redirect_stdout
from pathlib import Path
from unittest import mock

from rulekit.cli import main
from tests.support.exploring import brief_default

_BLOCK = re.compile(r"^```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
_FILE_NAME = re.compile(r"# ([\w-]+\.\w+)(, continued)?\n")
# These run until they are stopped, so only their arguments are checked.
_SERVERS = {"serve", "lsp"}
_TEST_COUNTS = re.compile(r"^(explored|unfinished|stopped early|not tried): .*\n", re.MULTILINE)


def follow(page: Path) -> int:
    """Works in the current folder. Returns how many commands were run."""
    commands, names = 0, {}
    for language, text in _BLOCK.findall(page.read_text(encoding="utf-8")):
        if named := _FILE_NAME.match(text):
            _save(Path(named[1]), text, language == "diff", bool(named[2]))
        elif language == "console":
            for command, shown in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", text, re.MULTILINE):
                if command.startswith("rulekit "):
                    _compare(command, shown)
                    commands += 1
        elif language in ("sh", "shell", "bash"):
            for command in re.findall(r"^rulekit .*", text.replace("\\\n", " "), re.MULTILINE):
                status, printed = _run(command)
                assert status == 0, f"`{command}` fails:\n{printed}"
                commands += 1
        elif language in ("python", "pycon"):
            _run_python(text, names, page)
    return commands


def _save(path: Path, text: str, is_diff: bool, continued: bool) -> None:
    lines = text.splitlines(keepends=True)[1:]
    if is_diff:
        old, new = ("".join(x[1:] for x in lines if x[0] in signs) for signs in (" -", " +"))
        before = path.read_text(encoding="utf-8")
        assert before.count(old) == 1, f"this does not apply:\n{text}"
        text = before.replace(old, new)
    elif continued:
        text = path.read_text(encoding="utf-8") + "".join(lines)
    path.write_text(text, encoding="utf-8")


def _run(command: str) -> tuple[int, str]:
    words = shlex.split(command, comments=True)[1:]
    if words[0] in _SERVERS:
        words.append("--help")
    output = io.TextIOWrapper(io.BytesIO(), encoding="utf-8")
    with redirect_stdout(output), mock.patch("sys.stdin", io.StringIO()), brief_default():
        status = main(words)
    output.seek(0)
    return status, output.read()


def _compare(command: str, shown: str) -> None:
    printed = "".join(f"{line.rstrip()}\n" for line in _run(command)[1].splitlines())
    if command.startswith("rulekit test") and "--games" not in command:
        shown, printed = _TEST_COUNTS.sub("", shown), _TEST_COUNTS.sub("", printed)
    matches = doctest.OutputChecker().check_output(shown, printed, doctest.ELLIPSIS)
    assert matches, f"`{command}` now prints:\n{printed}"


def _run_python(text: str, names: dict[str, object], page: Path) -> None:
    if ">>>" not in text:
        exec(compile(text, str(page), "exec"), names)
        return
    test = doctest.DocTestParser().get_doctest(text, names, page.name, str(page), 0)
    runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS)
    assert not runner.run(test, clear_globs=False).failed
    names.update(test.globs)
