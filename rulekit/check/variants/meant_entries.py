"""Better messages for a key that is meant for an entry elsewhere: misplaced, or misspelt."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from rulekit.diagnostics import Diagnostic, Note, Span, nearest
from rulekit.syntax.bundle import Bundle, stem_of
from rulekit.syntax.error_limit import MOST_MISTAKES
from rulekit.syntax.imports.entries import Path, covers
from rulekit.syntax.schema.desugar import is_removal, merges
from rulekit.syntax.schema.shapes import (
    Shape,
    child_shape,
    has_named_entries,
    rule_file_shape,
)
from rulekit.syntax.yaml.tree import MappingNode, Node, Pair, ScalarNode, shortened

_NOUNS = {
    "options": "an option",
    "define": "a definition",
    "vars": "a var",
    "zones": "a zone",
    "rules": "a rule",
}
_SETTINGS = ("options", "define", "vars")
# A new entry may well resemble an old one, so a misspelling must be closer than elsewhere.
_ALIKE = 0.75
# What follows from an entry that is taken to be new when it is not meant to be.
_OF_A_NEW_ENTRY = ("missing-key", "bad-option", "bad-var", "unused-name", "shadowed-rows")


@dataclass(frozen=True, slots=True)
class _Key:
    """A key as one file has it. One that is `unknown` has no meaning where it stands."""

    file: int
    path: Path
    pair: Pair
    is_entry: bool
    unknown: bool

    def covers(self, span: Span) -> bool:
        return covers(self.pair, span)


def with_meant_entries(bundle: Bundle, found: Sequence[Diagnostic]) -> list[Diagnostic]:
    """The same findings, with one that names the meant entry for all that follow from its key."""
    result = [*found]
    telling = [d for d in found if d.code in ("unknown-key", "duplicate-name", *_OF_A_NEW_ENTRY)]
    keys = [
        key
        for number, file in enumerate(bundle.files if telling else ())
        for key in _keys(number, (), file.document.root, rule_file_shape())
    ]
    lineages = bundle.lineages()
    for diagnostic in sorted(telling, key=lambda d: d.code in _OF_A_NEW_ENTRY)[:MOST_MISTAKES]:
        spans = [diagnostic.span, *(note.span for note in diagnostic.notes)]
        named = [
            key for key in keys if (key.is_entry or key.unknown) and any(map(key.covers, spans))
        ]
        if not named or diagnostic not in result:
            continue
        key = max(named, key=lambda key: (key.file, len(key.path)))
        inherited = [other for other in keys if other.file in lineages[key.file]]
        if diagnostic.code == "unknown-key":
            own = [other for other in keys if other.file == key.file]
            better = _too_shallow(diagnostic, key, inherited + own)
        elif diagnostic.code == "duplicate-name":
            better = _in_another_section(diagnostic, key, inherited)
        else:
            better = _misspelt(diagnostic, key, inherited)
        if better:
            follows = diagnostic.code not in _OF_A_NEW_ENTRY
            result = [d for d in result if d != diagnostic and not (follows and key.covers(d.span))]
            result.append(better)
    return result


def _keys(file: int, path: Path, node: Node | None, shape: Shape) -> Iterator[_Key]:
    if not isinstance(node, MappingNode) or not merges(shape) or path == ("examples",):
        return
    for name, pair in node.pairs.items():
        inner, is_key = (*path, name.partition("(")[0].strip()), name in shape.get("properties", ())
        is_entry = not is_key and has_named_entries(shape)
        if not is_removal(pair.value):
            yield _Key(file, inner, pair, is_entry, not is_key and not is_entry)
            yield from _keys(file, inner, pair.value, child_shape(shape, name))


def _too_shallow(diagnostic: Diagnostic, key: _Key, known: list[_Key]) -> Diagnostic | None:
    """`turn_count: 3` at the top level, for an option; or `hand: 3` straight under `deal`."""
    *above, name = key.path
    if key.path == ("actions",):
        return replace(diagnostic, hint="write `phases: {PHASE: {actions: ...}}`")
    homes: dict[str, _Key] = {}
    # Of several with one name, a bare value is likeliest to be for a setting.
    for other in sorted(known, key=lambda k: (k.path[0] not in ("options", "define"), len(k.path))):
        if not other.unknown and [*other.path[: len(above)]] == above:
            is_named = other.is_entry or len(other.path) == len(key.path) + 1
            if len(other.path) > len(key.path) and is_named:
                homes.setdefault(other.path[-1], other)
    is_guessed = (diagnostic.hint or "").startswith("did you mean")
    entries = [text for text, home in homes.items() if home.is_entry]
    meant = name if name in homes else None if is_guessed else nearest(name, entries)
    if not key.unknown or meant is None or (is_guessed and not homes[meant].is_entry):
        return None
    home = homes[meant]
    hint = f"write `{_nested(home.path[len(above) :], _value(key, home))}`"
    if len(home.path) == 2 and home.path[0] in _NOUNS:
        hint = f"`{meant}` is {_NOUNS[home.path[0]]}: {hint}"
    return replace(diagnostic, hint=hint)


def _in_another_section(
    diagnostic: Diagnostic, key: _Key, inherited: list[_Key]
) -> Diagnostic | None:
    """`hand_size: 3` under `options`, where the base defines it."""
    section, name = key.path[0], key.path[-1]
    homes = (
        k for k in inherited if k.path[1:] == (name,) and k.path[0] in _NOUNS.keys() - {section}
    )
    home = next(homes, None)
    if home is None or len(key.path) != 2 or section not in _NOUNS:
        return None
    base, where = stem_of(home.pair.key.span.file), home.path[0]
    message = f"`{name}` is {_NOUNS[where]} in {base}, not {_NOUNS[section]}"
    if isinstance(key.pair.value, MappingNode) or where in ("zones", "rules"):
        hint = f"rename this or, to put it in the place of that, add `{where}: {{{name}: remove}}`"
    else:
        hint = f"to change it, write `{_nested(home.path, _value(key, home))}`"
    if where == "rules" and section == "define":
        hint = f"give it a row under `rules`, or {hint.removeprefix('rename this or, ')}"
    notes = (Note("it is declared here", home.pair.key.span),)
    return replace(diagnostic, message=message, span=key.pair.key.span, hint=hint, notes=notes)


def _misspelt(diagnostic: Diagnostic, key: _Key, inherited: list[_Key]) -> Diagnostic | None:
    """`equal_rank: true`, which makes a new option beside `equal_ranks`."""
    name = key.path[-1]
    if not key.is_entry or any(other.path == key.path for other in inherited):
        return None
    # An entry that is merely wrong, and happens to resemble another, has more than a bare value.
    if diagnostic.code.startswith("bad-") and isinstance(key.pair.value, MappingNode):
        return None
    siblings = [k.path[-1] for k in inherited if k.is_entry and k.path[:-1] == key.path[:-1]]
    settings = {k.path[1]: k for k in inherited if k.path[0] in _SETTINGS and len(k.path) == 2}
    is_setting = key.path[0] in _SETTINGS and isinstance(key.pair.value, ScalarNode)
    meant = nearest(name, [*settings, *siblings] if is_setting else siblings, _ALIKE)
    if meant is None:
        return None
    hint = f"did you mean `{meant}`?"
    if meant not in siblings:
        home = settings[meant]
        hint = (
            f"`{meant}` is {_NOUNS[home.path[0]]}: write `{_nested(home.path, _value(key, home))}`"
        )
    message = diagnostic.message
    if diagnostic.code != "unused-name":
        message = f"no `{shortened(name)}` is inherited, and as a new entry {message}"
    written = key.pair.key.span
    word = Span(written.source, written.start, written.start + len(name))
    return replace(
        diagnostic, message=message, span=word if word.text == name else written, hint=hint
    )


def _value(key: _Key, home: _Key) -> str:
    """What the author gave, in the form that the meant entry takes."""
    value = key.pair.value
    if not isinstance(value, ScalarNode) or not value.text or set(value.text) & set(",[]{}"):
        return "..."
    if home.path[0] == "vars" and len(home.path) == 2:
        return f"{{start: {shortened(value.text)}}}"
    return shortened(value.text)


def _nested(path: Path, value: str) -> str:
    return (
        "".join(f"{key}: {{" for key in path[:-1]) + f"{path[-1]}: {value}" + "}" * (len(path) - 1)
    )
