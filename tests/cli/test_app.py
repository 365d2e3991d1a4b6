"""What every command shares: help, exit statuses, pipes, locales and colour."""

import json
import os
import re
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

import pytest

from rulekit.cli.app import COMMANDS
from rulekit.resources import GRAMMAR
from tests.support.command_line import PROCESS, rulekit, rulekit_process
from tests.support.terminal import Terminal

REFERENCE = Path(__file__).parents[2] / "docs" / "commands.md"
ASCII = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}


def test_python_dash_m_tells_the_version():
    result = rulekit_process("--version")
    assert (result.status, result.out) == (0, f"rulekit {version('rulekit-cards')}\n")


@pytest.mark.parametrize("name", COMMANDS)
def test_each_command_has_help_and_a_line_in_the_reference(name):
    assert re.search(rf"\b{name}  ", rulekit("--help").out)
    result = rulekit(name, "--help")
    assert result.status == 0 and f"rulekit {name}" in result.out
    assert re.search(rf"^\| \[?`{name}\b", REFERENCE.read_text("utf-8"), re.MULTILINE)


@pytest.mark.parametrize(
    "name", ["list", "validate", "run", "play", "replay", "new", "describe", "explain"]
)
def test_the_reference_has_every_flag(name):
    flags = set(re.findall(r"--[a-z]+", rulekit(name, "--help", columns=200).out))
    assert flags <= set(re.findall(r"--[a-z]+", REFERENCE.read_text("utf-8")))


@pytest.mark.parametrize(
    ("words", "told"),
    [
        ([], "Usage"),
        (["valdate"], "validate"),
        (["run"], "GAME"),
        (["run", "shiesta", "--sede", "1"], "--seed"),
        (["run", "shiesta", "--seed", "one"], "--seed"),
        (["run", "shiesta", "--seed", "-1"], "-1"),
        (["run", "shiesta", "--players", "9"], "9"),
        (["run", "shiesta", "--players", "three"], "--players"),
        (["run", "shiesta", "--option", "packs"], "NAME=VALUE"),
        (["run", "shiesta", "--option", "pack=2"], "packs"),
        (["run", "shiesta", "--option", "packs=7"], "7"),
        (["run", "shiesta", "--option", "equal_ranks=maybe"], "maybe"),
        (["run", "shiesta", "-o", "packs=1", "-o", "packs=2"], "twice"),
        (["run", "shiesta", "-p", "3", "-o", "first_seat=4"], "seat"),
        (["run", "shiesta", "--bots", "advized"], "advised"),
        (["run", "shiesta", "--bots", "random,random"], "4 seats"),
        (["run", "shiesta", "--bots", "no_such_module:bot"], "no_such_module"),
        (["run", "shiesta", "--seat", "4"], "0 to 3"),
        (["run", "shiesta", "--delay", "-1"], "--delay"),
        (["run", "shiesta", "--delay", "nan"], "--delay"),
        (["play", "shiesta", "--seat", "4"], "0 to 3"),
        (["play", "shiesta", "--seat", "north"], "north"),
        (["play", "shiesta", "--bots", "random,random"], "3 seats"),
    ],
)
def test_a_wrong_call_has_status_2_and_names_the_cause(words, told):
    result = rulekit(*words)
    assert result.status == 2
    assert told in (result.err if words else result.out + result.err)
    assert not os.listdir()


@pytest.mark.parametrize("command", ["run", "play", "list"])
@pytest.mark.parametrize(
    ("words", "told"),
    [
        (["shiest"], "shiesta"),
        (["gone.yaml"], "gone.yaml"),
        (["shiesta", "--with", "joker"], "jokers"),
    ],
)
def test_rules_that_cannot_be_found_have_status_1(command, words, told):
    result = rulekit(command, *words)
    assert (result.status, result.out) == (1, "")
    assert told in result.err


def test_schema_prints_the_bundled_schema():
    (path,) = GRAMMAR.glob("*schema*.json")
    assert rulekit("schema").json == json.loads(path.read_text("utf-8"))


def test_validate_imports_nothing_heavy():
    code = (
        "import sys; from rulekit.cli import main; main(['validate', 'shiesta']); "
        "print(*{name.partition('.')[0] for name in sys.modules})"
    )
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    imported = set(done.stdout.split())
    assert "yaml" in imported
    assert not imported & {"rich", "wasmtime", "hypothesis", "starlette", "numpy", "pydantic"}


@pytest.mark.parametrize(
    "words", [["schema"], ["validate", "shiesta"], ["run", "shiesta", "--save", "game.json"]]
)
def test_a_closed_pipe_ends_quietly(words):
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*PROCESS, *words], stdout=writer, stderr=subprocess.PIPE, text=True)
    os.close(writer)
    assert done.returncode == 141
    if "--save" in words:
        assert done.stderr.startswith("Saved.") and done.stderr.count("\n") == 1
        assert rulekit("replay", "game.json", "--json").json["over"]
    else:
        assert done.stderr == ""


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs a device that is always full")
def test_a_full_disk_is_one_line():
    with open("/dev/full", "w") as full:
        done = subprocess.run([*PROCESS, "schema"], stdout=full, stderr=subprocess.PIPE, text=True)
    assert done.returncode == 1
    assert done.stderr.startswith("error: ") and done.stderr.count("\n") == 1


def test_an_ascii_locale_gets_ascii_and_still_reads_other_scripts():
    Path("é.yaml").write_text("rulekit: 1\nextends: shiesta\nname: Шиеста\n", "utf-8")
    typed = "swap q♠ 2♣\n".encode() + b"\xff\xfe\n1\n"
    result = rulekit_process("play", "é.yaml", "--seed", 1, typed=typed, **ASCII)
    assert (result.status, result.err) == (0, "")
    assert result.out.isascii() and "You lay" in result.out


@pytest.mark.parametrize("settings", [{}, {"NO_COLOR": "1"}])
def test_a_terminal_gets_colour_unless_it_is_declined(settings):
    with Terminal("run", "shiesta", "--seed", 1, **settings) as terminal:
        status, shown = terminal.finish()
    codes = {code for codes in re.findall(r"\x1b\[([\d;]*)m", shown) for code in codes.split(";")}
    assert status == 0 and "♥" in shown
    assert bool(codes - {"0", "1", "2", "3", "4"}) == (not settings)


def test_ctrl_c_stops_a_run_and_saves_it_so_far():
    with Terminal("run", "shiesta", "--delay", 30, "--save", "game.json") as terminal:
        terminal.until("   1  ")
        terminal.type("\x03")
        status, shown = terminal.finish()
    assert status == 130 and "Traceback" not in shown
    assert len(rulekit("replay", "game.json", "--json").json["moves"]) == 1


@pytest.mark.parametrize("command", ["run", "play", "list"])
def test_an_authors_text_stays_text(command):
    Path("odd.yaml").write_text(
        'rulekit: 1\nextends: shiesta\nname: "[red]a[/b] :smile:"\nabout: "\\e[2J\\u202e"\n'
        'phases: {exchange: {actions: {ready: {say: "{me} [/x] \\e]0;title\\a"}}}}\n'
    )
    result = rulekit(command, "odd.yaml", typed=["rules", "ready"])
    assert result.status == 0 and "[red]a[/b] :smile:" in result.out
    assert not set(result.out) & set("\x1b\a\u202e")


@pytest.mark.parametrize("name", ["run", "play"])
def test_the_references_samples_are_what_is_printed(name):
    pattern = rf"```text\n\$ rulekit ({name} .*?)\n(.*?)```"
    words, sample = re.search(pattern, REFERENCE.read_text("utf-8"), re.DOTALL).groups()
    printed = rulekit(*words.split()).out
    for excerpt in sample.split("...\n"):
        assert excerpt.rstrip() in printed


@pytest.mark.parametrize("words", [[], *([name] for name in COMMANDS)], ids=str)
def test_help_names_no_python_type(words):
    out = rulekit(*words, "--help").out
    assert "--help" in out
    assert re.findall(r"<(?:bool|str|int|float|list).*>", out) == []
