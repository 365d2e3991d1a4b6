"""Parses one file into a tree with spans, and reports as many YAML mistakes as it can."""

import re
from dataclasses import dataclass

import yaml

from rulekit import limits
from rulekit.diagnostics import Diagnostic, Diagnostics, Source, Span, nearest
from rulekit.syntax.error_limit import MOST_MISTAKES, Abandoned
from rulekit.syntax.gc_pause import collector_paused
from rulekit.syntax.yaml import messages, recovery
from rulekit.syntax.yaml.composer import Composer
from rulekit.syntax.yaml.events import smoothed
from rulekit.syntax.yaml.tree import Broken, MappingNode, Node, ScalarNode, shortened

_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x84\x86-\x9f\ud800-\udfff\ufffe\uffff]")
_ODD_INDENT = re.compile("^ *+[\t\xa0\u2000-\u200a\u202f\u3000][^\\S\n]*+[^\\s#]", re.MULTILINE)
# Each repair reads the file again, so a large file gets few.
_REREAD_CHARACTERS = 400_000


@dataclass(frozen=True, slots=True)
class Document:
    """`root` is None if the file cannot be checked any further. Nobody changes the tree."""

    root: MappingNode | None
    nodes: int
    diagnostics: tuple[Diagnostic, ...]


@collector_paused()
def read_document(source: Source) -> Document:
    """Never raises. Takes time linear in the text, however its aliases multiply."""
    diagnostics = Diagnostics()
    try:
        node, nodes = _compose(source, diagnostics)
        root = _as_rule_file(node, source, diagnostics)
    except Abandoned:
        root, nodes = None, 0
    return Document(root, nodes, tuple(diagnostics))


def _compose(source: Source, diagnostics: Diagnostics) -> tuple[Node | None, int]:
    if found := _UNPRINTABLE.search(source.text):
        message = f"the control character U+{ord(found[0]):04X} cannot stand in a rule file"
        diagnostics.error("bad-character", message, Span(source, *found.span()), "delete it")
        raise Abandoned
    text = smoothed(source.text)
    tabbed = {match.start() for match in _ODD_INDENT.finditer(source.text)}
    masked: set[int] = set()
    for _ in range(1 + min(MOST_MISTAKES, _REREAD_CHARACTERS // (len(text) + 1))):
        composer = Composer(source, text, masked, tabbed)
        try:
            return composer.document(), composer.nodes
        except yaml.MarkedYAMLError as error:
            assert error.problem_mark is not None
            line_start = text.rfind("\n", 0, error.problem_mark.index) + 1
            if line_start in tabbed and "flow" not in (error.context or ""):
                messages.report_indentation(source, line_start, diagnostics)
                break
            mask = recovery.explain(error, source, text, diagnostics)
            if mask is None or mask.start in masked:
                break
            text = text[: mask.start] + mask.text + text[mask.start + len(mask.text) :]
            masked |= {mask.start, mask.start + mask.text.startswith(" ")}
            # Drop this pass's diagnostics, since the next pass reports them again.
            composer.diagnostics = Diagnostics()
        finally:
            for diagnostic in composer.diagnostics:
                diagnostics.add(diagnostic)
    raise Abandoned


def _as_rule_file(
    root: Node | None, source: Source, diagnostics: Diagnostics
) -> MappingNode | None:
    start = f"a rule file starts with `rulekit: {limits.FORMAT_VERSION}`"
    if root is None:
        diagnostics.error("empty-file", "this file is empty", Span(source, 0, 0), start)
    elif isinstance(root, MappingNode):
        return root if _has_known_version(root, diagnostics) else None
    elif not isinstance(root, Broken):
        message = "this is not a rule file: it has no keys such as `players` and `zones`"
        diagnostics.error("not-a-rule-file", message, root.span, start)
    return None


def _has_known_version(root: MappingNode, diagnostics: Diagnostics) -> bool:
    """False for a file that is not ours or is newer, where more messages would only mislead."""
    version = root.get("rulekit")
    line = f"`rulekit: {limits.FORMAT_VERSION}`"
    if version is None:
        first = next((pair.key.span for pair in root.pairs.values()), root.span)
        if nearest("rulekit", list(root.pairs)[:50]):
            return True
        message = "this file does not say which version of the format it is in"
        diagnostics.error("missing-version", message, first, f"start it with {line}")
        return not root.pairs.keys().isdisjoint(("extends", "players", "zones", "phases", "rules"))
    text = version.text.strip() if isinstance(version, ScalarNode) else ""
    number = re.fullmatch(r"([0-9]{1,9})(?:\.0|(\.[0-9.]+))?", text)
    if number and (int(number[1]), bool(number[2])) > (limits.FORMAT_VERSION, False):
        message = (
            f"this file is in format version {shortened(text)}, "
            f"and this rulekit reads only version {limits.FORMAT_VERSION}"
        )
        diagnostics.error("newer-version", message, version.span, "upgrade rulekit")
        return False
    if not isinstance(version, Broken) and not (number and int(number[1]) > 0):
        message = "`rulekit` must be the number of the format's version"
        diagnostics.error("missing-version", message, version.span, f"write {line}")
    return True
