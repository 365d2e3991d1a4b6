"""Orders merged entries by their `before` keys."""

from rulekit.diagnostics import Diagnostics, did_you_mean
from rulekit.syntax.error_limit import stop_if_swamped
from rulekit.syntax.yaml.messages import report_missing_value
from rulekit.syntax.yaml.tree import MappingNode, Pair, ScalarNode, canonical, shortened


def ordered(entries: MappingNode, names: list[str], diagnostics: Diagnostics) -> dict[str, Pair]:
    """The pairs in their final order, with their `before` keys taken out. Takes linear time.

    `names` are in the order of first mention, and include removed entries: one that has gone
    still marks the place for those that stood before it.
    """
    ahead: dict[str, list[str]] = {name: [] for name in names}
    moved: dict[str, ScalarNode] = {}
    for name, (_, entry) in entries.pairs.items():
        before = entry.pairs.pop("before", None) if isinstance(entry, MappingNode) else None
        if before is None or not isinstance(before.value, ScalarNode):
            continue
        stop_if_swamped(diagnostics, before.value.span)
        target = canonical(before.value.text)
        target = target if target in ahead else target.partition("(")[0].strip()
        if before.value.is_empty:
            report_missing_value(before.key, before.value, "an entry's name", diagnostics)
        elif target in ahead:
            ahead[target].append(name)
            moved[name] = before.value
        elif not entries.damaged:
            message = f"there is no entry called `{shortened(target)}` to come before"
            hint = did_you_mean(target, [other for other in entries.pairs if other != name])
            diagnostics.error("unknown-entry", message, before.value.span, hint)
    if not moved:
        return entries.pairs

    # Backwards, each entry is followed by those that asked to come before it.
    backwards: list[str] = []
    waiting = [name for name in names if name not in moved]
    while waiting:
        backwards.append(waiting.pop())
        waiting += ahead[backwards[-1]]
    placed = set(backwards)
    if circle := [name for name in moved if name not in placed]:
        message = f"`before` goes round in a circle, so `{shortened(circle[0])}` has no place"
        diagnostics.error("before-cycle", message, moved[circle[0]].span, "delete one `before`")
    order = [*reversed(backwards), *circle]
    return {name: entries.pairs[name] for name in order if name in entries.pairs}
