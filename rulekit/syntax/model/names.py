"""Which names an author may declare, and which they have declared."""

import re
from collections.abc import Iterator

from rulekit.syntax.expr import ast
from rulekit.syntax.expr.lexer import RESERVED, words
from rulekit.syntax.model.fields import Fields, label
from rulekit.syntax.yaml.tree import MappingNode, Node, ScalarNode, canonical, listed, shortened


def usable_name(entry: Fields, what: str) -> ast.Name | None:
    """The entry's name, if an expression could refer to it. `what` is such as "a zone"."""
    return label(entry.key) if _is_usable(label(entry.key), what, entry) else None


def _is_usable(name: ast.Name, what: str, entry: Fields) -> bool:
    found = words(name.text[:200])
    shown = shortened(name.text)
    if [word.kind for word in found] == ["NAME"]:
        return True
    entry.lose()
    if name.text in RESERVED or [word.kind for word in found] == ["CONSTANT"]:
        message = f"`{shown}` is a reserved word, so it cannot name {what}"
        entry.diagnostics.error("reserved-word", message, name.span, "choose another name")
        return False
    if "-" in name.text:
        reason = "an expression would read its hyphen as a minus"
    elif name.text.isdigit():
        reason = "an expression would read it as a number"
    else:
        reason = "a name is one word of letters, digits and `_`"
    message = f"`{shown}` cannot name {what}: {reason}"
    entry.diagnostics.error("bad-name", message, name.span, _respelt(name.text))
    return False


def single_word(entry: Fields, what: str, *, hyphens: bool) -> ast.Name:
    """The name of an action or phase, which stands in moves and `goto`, never in expressions."""
    name = label(entry.key)
    found = words(name.text[:200].replace("-", "_") if hyphens else name.text[:200])
    is_word = len(found) == 1 and re.match(r"[^\x00-\x7f]|\w", name.text) is not None
    if not is_word or found[0].kind == "UNKNOWN":
        entry.lose()
        message = f"`{shortened(name.text)}` cannot name {what}: it must be a single word"
        entry.diagnostics.error("bad-name", message, name.span, _respelt(name.text))
    return name


def _respelt(text: str) -> str | None:
    joined = re.sub(r"\W+", "_", text).strip("_")
    return f"write `{shortened(joined)}`" if joined and not joined.isdigit() else None


def signature(entry: Fields, what: str) -> tuple[ast.Name, tuple[ast.Name, ...]] | None:
    """A function's name and parameters, or None after a reported mistake."""
    written = label(entry.key)
    bare = written.text.partition("(")[0].strip()
    # The merge leaves no name where files disagreed about the parameters.
    is_withdrawn = not entry.key.text and bool(entry.key.span.text.strip("\"'"))
    parsed = None
    if not is_withdrawn and _is_usable(ast.Name(written.span, bare), what, entry):
        parsed = entry.context.sentences.signature(entry.key)
    if parsed is None:
        entry.lose()
    return parsed


def declared_words(root: MappingNode) -> tuple[frozenset[str], frozenset[str]]:
    """All labels, and all names of values, so that `no` or `on` can be told from a bool."""
    lists = [
        *_at(root, "ranks"),
        *_at(root, "suits"),
        *_at(root, "deck", "*", "ranks"),
        *_at(root, "options", "*", "choices"),
        *_at(root, "vars", "*", "type"),
        *_at(root, "attributes", "*", "choices"),
    ]
    labels = {name for n in _at(root, "cards") if isinstance(n, MappingNode) for name in n.pairs}
    for item in (item for node in lists for item in listed(node)):
        if isinstance(item, MappingNode) and "name" not in item.pairs:
            labels.update(item.pairs)
        elif isinstance(
            name := item.get("name") if isinstance(item, MappingNode) else item, ScalarNode
        ):
            labels.add(canonical(name.text))
    sections = ("zones", "vars", "options", "define", "rules", "procedures", "answers")
    collections = [node for section in sections for node in _at(root, section)]
    collections += _at(root, "phases", "*", "actions", "*", "choose")
    keys = (p.key.text for c in collections if isinstance(c, MappingNode) for p in c.pairs.values())
    return frozenset(labels), frozenset(word for key in keys for word in re.findall(r"\w+", key))


def _at(node: Node, *path: str) -> Iterator[Node]:
    if not path:
        yield node
    elif isinstance(node, MappingNode):
        for name, pair in node.pairs.items():
            if path[0] in ("*", name):
                yield from _at(pair.value, *path[1:])
