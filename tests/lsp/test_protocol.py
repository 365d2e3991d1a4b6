"""Positions in every encoding, and a server that outlives whatever it is sent."""

import json
import random
import signal
import subprocess
import sys

import pytest
import yaml
from lsprotocol import types
from pygls.exceptions import JsonRpcInvalidParams, JsonRpcMethodNotFound

from rulekit import resources
from rulekit.lsp import publisher
from rulekit.lsp.outline import ITEM, Outline
from rulekit.lsp.server import RuleServer
from tests.support.command_line import PROCESS
from tests.support.editor import GAME, changed, running_editor

# Two, three and four bytes, a combining accent, and a line separator that is none to an editor.
ODD = "é♠🂡e\u0301\u2028"
VARIANT = (
    f'{{about: "{ODD}", rulekit: 1, extends: shiesta, zones: {{main_🂡: {{seen_by: all}}}},\n'
    f' ending: {{about: "{ODD}", when: main_🂡 and pille}}, teams: nine}}\n'
)


@pytest.mark.parametrize("encoding", [None, "utf-8", "utf-32"])
def test_ranges_after_other_scripts(file, encoding):
    with running_editor(encoding) as editor:
        assert editor.encoding == (encoding or "utf-16")
        for mark in ("", "\ufeff"):
            for line_end in ("\n", "\r\n", "\r"):
                text = mark + VARIANT.replace("\n", line_end)
                marked = text.replace("when: main_🂡", "when: main_‸🂡")
                assert editor.split(text, editor.ask("hover", file, marked).range)[1] == "main_🂡"
                declared = editor.ask("definition", file, marked).range
                assert editor.split(text, declared)[1:] == ("main_🂡", ": {seen_by: all}},")
                assert editor.ask("hover", file, text.replace("ext", "‸ext")) is not None
                assert editor.ask("hover", file, text.replace(" ext", "‸ ext")) is None
                item = editor.ask("completion", file, text.replace("pille", "pil‸le")).items[0]
                assert editor.split(text, item.text_edit.range)[1] == "pil"
                underlined = [editor.split(text, d.range)[1] for d in editor.diagnostics(file)]
                assert underlined == ["pille", "nine"]


def test_a_known_column(editor, file):
    editor.write(file, 'rulekit: 1\nextends: shiesta\nending: {about: "é🂡", when: pille}\n')
    (found,) = editor.diagnostics(file)
    assert found.range == types.Range(types.Position(2, 29), types.Position(2, 34))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_the_mark_of_a_file_on_disk_is_not_counted(editor, folder, file, encoding):
    (folder / "base.yaml").write_bytes(VARIANT.replace("\n", "\r\n").encode(encoding))
    found = editor.ask("definition", file, "rulekit: 1\nextends: base\nzones: {m‸ain_🂡: {}}")
    assert editor.split(VARIANT, found.range)[1] == "main_🂡"


def test_odd_requests_are_answered(editor, file):
    uri = editor.write(file, GAME)
    far = types.Position(10**6, 10**6)
    for document in (uri, "file:///not/open.yaml", "nonsense"):
        assert editor.ask_at("hover", document, far) is None
    with pytest.raises(JsonRpcMethodNotFound):
        editor.request("no/such", {})
    object.__setattr__(far, "line", -1)
    with pytest.raises(JsonRpcInvalidParams):
        editor.ask_at("hover", uri, far)
    editor.client.protocol.writer.write(b"Content-Length: 3\r\n\r\n{]x")
    assert editor.ask("hover", file, changed("to pile", "to ‸pile"))


@pytest.mark.parametrize(
    "rest",
    [
        "extends: game.yaml\ndefine:\n  a: ‸",
        'extends: ["\\0", ., "", {a: b}]\ndefine: {a: ‸',
        "define: " + "[" * 5000 + "‸",
        "procedures:\n  p:\n    " + "- " * 5000 + "‸",
        "define:\n  a: " + "(" * 3000 + "me.‸",
        "define:\n  a: " + "x" * 2**20 + "‸",
    ],
    ids=range(6),
)
def test_files_past_the_limits(editor, file, rest):
    for what in ("completion", "hover"):
        editor.ask(what, file, f"rulekit: 1\n{rest}")
    codes = {diagnostic.code for diagnostic in editor.diagnostics(file)}
    assert codes and "internal-error" not in codes


def test_any_damage_anywhere_gets_an_answer(editor, file):
    chance = random.Random(1)
    for _ in range(60):
        start = chance.randrange(len("rulekit: 1\n"), len(GAME))
        typed = "".join(chance.choices(" \n\t.:-#'\"[]{}(),&*|>é", k=chance.randrange(3)))
        text = f"{GAME[:start]}{typed}‸{GAME[start + chance.randrange(20) :]}"
        editor.ask("definition", file, text)
        found = editor.ask("completion", file, text)
        for item in found.items if found else ():
            assert item.text_edit.range.end.line == text[: text.index("‸")].count("\n")


def test_a_bug_in_the_checker_is_shown_and_spares_other_files(folder, monkeypatch):
    def faulty(file, *others):
        return [][0] if file.path.name == "a.yaml" else []

    monkeypatch.setattr(publisher, "problems_of", faulty)
    server, sent = RuleServer(), []
    monkeypatch.setattr(server, "text_document_publish_diagnostics", sent.append)
    for name in ("a.yaml", "b.yaml"):
        server.files.put((folder / name).as_uri(), 1, GAME)
    server.publisher.publish(publisher.Presenter(server.files, "utf-16", server.editor))
    assert [[d.code for d in message.diagnostics] for message in sent] == [["internal-error"], []]


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
@pytest.mark.parametrize("interrupted", [False, True])
def test_it_stops_quietly_when_left_or_interrupted(interrupted):
    body = b'{"jsonrpc": "2.0", "id": 1, "method": "initialize", "params": {"capabilities": {}}}'
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([*PROCESS, "lsp"], **pipes) as process:
        process.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        process.stdin.flush()
        assert process.stdout.readline().startswith(b"Content-Length")
        process.send_signal(signal.SIGINT) if interrupted else process.stdin.close()
        assert process.wait(60) == (-signal.SIGINT if interrupted else 1)
        assert process.stderr.read() == b""


def test_without_the_extra():
    program = "import sys; sys.modules['pygls'] = None; from rulekit.cli import main; "
    command = [sys.executable, "-c", program + "sys.exit(main(['lsp']))"]
    done = subprocess.run(command, capture_output=True, text=True, stdin=subprocess.DEVNULL)
    assert done.returncode != 0
    assert "needs the `lsp` extra" in done.stderr and "Traceback" not in done.stderr


def parsed_slots(node, route, seen):
    """What PyYAML finds. An alias is no slot."""
    if id(node) not in seen:
        seen.add(id(node))
        if isinstance(node, yaml.MappingNode):
            for key, value in node.value:
                is_function = route in (("define",), ("rules",), ("procedures",), ("answers",))
                name = key.value.partition("(")[0] if is_function else key.value
                yield (*route, name), True, key.value
                yield from parsed_slots(value, (*route, name), seen)
        elif isinstance(node, yaml.SequenceNode):
            for item in node.value:
                yield from parsed_slots(item, (*route, ITEM), seen)
        elif node.value or node.style:
            yield route, False, " ".join(node.value.split())


@pytest.mark.parametrize("path", sorted(resources.GAMES.rglob("*.yaml")), ids=lambda p: p.stem)
def test_the_outline_agrees_with_a_yaml_parser(path):
    text = path.read_text(encoding="utf-8")
    data = yaml.load(text, yaml.CBaseLoader)
    for form in (text, json.dumps(data, indent="\t"), yaml.dump(data, Dumper=yaml.CDumper)):
        outline = Outline(form)
        slots = [slot for slot in outline.slots if form[slot.outer[0]] != "*"]
        found = [(slot.route, slot.is_key, " ".join(outline.read(slot).split())) for slot in slots]
        root = yaml.compose(form.replace("\t", " "), yaml.CBaseLoader)
        assert found == list(parsed_slots(root, (), set()))
