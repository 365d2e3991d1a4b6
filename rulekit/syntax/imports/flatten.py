"""Writes a game and all that it extends as one file."""

import re

import yaml

from rulekit import limits
from rulekit.diagnostics import Diagnostics
from rulekit.errors import RuleFileError
from rulekit.syntax.bundle import Bundle
from rulekit.syntax.error_limit import Abandoned
from rulekit.syntax.parsing import merged_tree
from rulekit.syntax.schema.desugar import is_removal
from rulekit.syntax.schema.shapes import ANYTHING, Shape, child_shape, rule_file_shape, takes_steps
from rulekit.syntax.yaml.tree import MappingNode, Node, Pair, ScalarNode, SequenceNode

_TEXT = "tag:yaml.org,2002:str"
_SIMPLE = re.compile(r"[\w .+-]*")
_WIDTH = 100


class _Dumper(yaml.BaseDumper):
    """With no resolvers, every scalar is text, and is quoted only if YAML's syntax demands it."""

    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
        super().increase_indent(flow, False)


def merged_yaml(bundle: Bundle) -> str:
    """One file, without comments, that gives the same game.

    Raises RuleFileError if the files cannot be merged.
    """
    diagnostics = Diagnostics()
    try:
        root = merged_tree(bundle, diagnostics)
    except Abandoned:
        raise RuleFileError(diagnostics) from None
    if diagnostics.has_errors:
        raise RuleFileError(diagnostics)
    _drop_inherited_examples(root)
    name = Pair(ScalarNode(root.span, "name"), ScalarNode(root.span, bundle.files[-1].stem, '"'))
    given = root.get("name")
    is_named = isinstance(given, ScalarNode) and given.text.strip() not in ("", "~")
    pairs = root.pairs if is_named else root.pairs | {"name": name}
    shape = rule_file_shape()
    text = f"rulekit: {limits.FORMAT_VERSION}\n"
    for key in shape["properties"]:
        if key in pairs:
            section = _yaml_node(MappingNode(root.span, {key: pairs[key]}), shape)
            section.flow_style = False  # type: ignore[attr-defined]
            written = yaml.serialize(section, Dumper=_Dumper, allow_unicode=True, width=_WIDTH)
            is_block = written.count("\n") > 1 and key != "about"
            text = f"{text.rstrip()}\n\n{written}\n" if is_block else text + written
    return text.rstrip() + "\n"


def _drop_inherited_examples(root: MappingNode) -> None:
    """The rulebook's paragraphs that name examples of other files, which are not merged."""
    rulebook, examples = root.get("rulebook"), root.get("examples")
    kept = examples.pairs if isinstance(examples, MappingNode) else {}
    for _, section in rulebook.pairs.values() if isinstance(rulebook, MappingNode) else ():
        paragraphs = section.pairs if isinstance(section, MappingNode) else {}
        for name, (_, paragraph) in list(paragraphs.items()):
            example = paragraph.get("example") if isinstance(paragraph, MappingNode) else None
            if isinstance(example, ScalarNode) and example.text.strip() not in kept:
                del paragraphs[name]


def _yaml_node(node: Node, shape: Shape) -> yaml.Node:
    if isinstance(node, SequenceNode):
        items = [_yaml_node(item, shape.get("items", ANYTHING)) for item in node.items]
        is_steps = shape.get("title", "").endswith("a list of steps")
        is_flow = not items or (not is_steps and all(map(_is_simple, items)))
        return yaml.SequenceNode("tag:yaml.org,2002:seq", items, flow_style=is_flow)
    if isinstance(node, MappingNode):
        short = shape.get("x-short", "")
        if list(node.pairs) == [short] and not is_removal(node.pairs[short].value):
            return _yaml_node(node.pairs[short].value, child_shape(shape, short))
        pairs = [
            (_key(name, key, shape), _yaml_node(value, child_shape(shape, name)))
            for name, (key, value) in node.pairs.items()
        ]
        flat = [part for pair in pairs for part in pair]
        is_short = all(map(_is_simple, flat)) and sum(len(part.value) + 2 for part in flat) < 60
        is_flow = is_short and not takes_steps(shape)
        return yaml.MappingNode("tag:yaml.org,2002:map", pairs, flow_style=is_flow)
    assert isinstance(node, ScalarNode)
    # Quotes mean something on `"null"`, and on a label of several words that stands alone.
    is_telling = ScalarNode(node.span, node.text.strip()).is_null or shape.get("title") in (
        "a list of names",
        "a list of suits",
    )
    text = node.text.rstrip("\n") or ("" if node.style else "~")
    return yaml.ScalarNode(_TEXT, text, style='"' if node.style and is_telling else None)


def _key(name: str, key: ScalarNode, shape: Shape) -> yaml.Node:
    text = key.text if "x-signatures" in shape else name
    return yaml.ScalarNode(_TEXT, text, style='"' if text == "<<" else None)


def _is_simple(node: yaml.Node) -> bool:
    return isinstance(node.value, str) and _SIMPLE.fullmatch(node.value) is not None
