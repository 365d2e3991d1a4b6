"""Error messages for a key or a value that the schema does not allow."""

import re

from rulekit.diagnostics import Diagnostics, Span, nearest
from rulekit.syntax.expr.messages import PAUSING_VERBS, VERBS, WHERE_TO_PAUSE, instead_of
from rulekit.syntax.schema.shapes import Shape, has_named_entries, rule_file_shape
from rulekit.syntax.yaml import messages
from rulekit.syntax.yaml.recovery import report_colon
from rulekit.syntax.yaml.tree import MappingNode, Node, ScalarNode, SequenceNode, shortened

_INCIDENTAL = ("about", "refusal", "replace", "before")
_STEP_KEYS = ("if", "for", "while", "do", "say")
_JOINED = re.compile(r"([\w.-]+):(\S.*)")


def report_unknown_key(
    key: ScalarNode, meant: str | None, shape: Shape, diagnostics: Diagnostics
) -> None:
    known = [name for name in shape["properties"] if name not in ("replace", "before")]
    top = rule_file_shape()
    if key.text in PAUSING_VERBS and "then" not in known:
        hint = WHERE_TO_PAUSE
    elif match := meant or nearest(key.text, known):
        hint = f"did you mean `{match}`?"
    elif shape is top:
        hint = "if it belongs to the section above, indent it; `rulekit schema` lists the sections"
    elif key.text in top["properties"]:
        hint = "it belongs at the top level, with no indentation"
    else:
        hint = "its keys are " + ", ".join(f"`{name}`" for name in known)
    what = "`players`" if shape is top["properties"]["players"] else shape["title"]
    what = "a step" if what == "a list of steps" else what
    message = f"`{shortened(key.text)}` is not a key of {what}"
    diagnostics.error("unknown-key", message, key.span, hint)


def report_step_mapping(mapping: MappingNode, is_step: bool, diagnostics: Diagnostics) -> bool:
    """Reports a sentence that a colon or braces turned into a mapping, if this is one."""
    for name, (key, value) in mapping.pairs.items():
        word, _, rest = name.partition(" ")
        if is_step and word in ("elif", "elsif", "elseif"):
            message = f"there is no `{word}`"
            hint = "write `else:`, with another `if:` and `then:` under it"
        elif is_step and word in ("if", "for", "while", "else") and rest:
            message = f"the colon comes straight after `{word}`"
            body = "then" if word == "if" else "do"
            hint = f"write `{word}: {shortened(rest)}`, and the steps under `{body}:`"
            hint = "write `else:`, with another `if:` under it" if word == "else" else hint
        elif is_step and name in ("ask", "invite"):
            continue
        elif is_step and word in VERBS and "?" not in name:
            message = (
                f"{'an' if word[0] in 'aei' else 'a'} `{word}` step is a sentence, without a colon"
            )
            sentence = f"{name} {value.text}" if isinstance(value, ScalarNode) else name
            hint = f"write `{shortened(sentence)}`"
        elif is_step and word not in _STEP_KEYS and (other := instead_of(word)):
            message, hint = f"no step starts with `{word}`", other
        elif len(mapping.pairs) == 1 and (rest or mapping.span.text.startswith("{")):
            return _report_accidental_mapping(mapping, diagnostics)
        else:
            continue
        diagnostics.error("bad-step", message, key.span, hint)
        return True
    return False


def _report_accidental_mapping(mapping: MappingNode, diagnostics: Diagnostics) -> bool:
    if len(mapping.pairs) != 1:
        return False
    [(key, value)] = mapping.pairs.values()
    source = key.span.source
    colon = re.compile(r" *:").match(source.text, key.span.end)
    if colon is None and mapping.span.text.startswith("{"):
        message = "a value that starts with `{` means something else to YAML"
        hint = "put text in quotes; a list is written `[a, b]`"
        diagnostics.error("needs-quotes", message, mapping.span, hint)
        return True
    if colon and " " in key.text and isinstance(value, ScalarNode):
        place = Span(source, colon.end() - 1, colon.end())
        report_colon(place, f"{key.text}: {value.text}", "put all of it in quotes", diagnostics)
        return True
    return False


def report_misfit(
    key: ScalarNode, node: Node, is_item: bool, wanted: str, shape: Shape, diagnostics: Diagnostics
) -> None:
    """Reports a value of the wrong kind, such as a list where a mapping belongs."""
    takes_mapping = "object" in shape.get("type", ())
    if isinstance(node, MappingNode) and _report_accidental_mapping(node, diagnostics):
        return
    if isinstance(node, ScalarNode) and takes_mapping and (joined := _JOINED.match(node.text)):
        messages.report_missing_space(node.span, joined[1], joined[2].split()[0], diagnostics)
        return
    name = shortened(key.text)
    if isinstance(node, ScalarNode):
        found = f"`{shortened(node.text)}`"
    else:
        found = "a list" if isinstance(node, SequenceNode) else "a mapping"
    subject = f"each item of `{name}`" if is_item else f"`{name}`"
    verb = "hold" if wanted.startswith("named") or " by " in wanted else "be"
    span = node.span
    if isinstance(node, MappingNode | SequenceNode) and not is_item and len(span.text) <= 1:
        span = key.span
    message = f"{subject} must {verb} {wanted}, not {found}"
    diagnostics.error("wrong-shape", message, span, _hint(name, node, wanted, shape))


def _hint(name: str, node: Node, wanted: str, shape: Shape) -> str | None:
    if wanted == "a row" and name in ("when", "is"):
        return "give the row a name, and indent `when` and `is` under it"
    if shape is rule_file_shape()["properties"]["players"]:
        return "write `players: 4` or `players: {min: 2, max: 5}`"
    if isinstance(node, SequenceNode) and wanted in ("an expression", "a condition"):
        return "join conditions with `and` or `or`; an expression that starts with `[` needs quotes"
    if has_named_entries(shape):
        dashes = ", without a dash" if isinstance(node, SequenceNode) else ""
        return f"write each as `name: ...` on a line of its own{dashes}"
    if keys := [key for key in shape.get("properties", ()) if key not in _INCIDENTAL]:
        return "its keys are " + ", ".join(f"`{key}`" for key in keys)
    if isinstance(node, MappingNode):
        return "if it holds `: ` or starts with `{`, put it in quotes"
    return None
