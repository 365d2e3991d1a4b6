"""Who is told a move's arguments is tracked only up to its first pause. After that it is fixed."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from rulekit.program import steps as s
from rulekit.program.machine import Parameter
from rulekit.program.traverse import descendants, rebuild


def without_live_arguments(block: s.Block, parameters: Sequence[Parameter]) -> s.Block:
    """From the first `Ask` on, `say` values and effects go by the parameters' own audiences."""
    paused = False

    def fixed(part: s.Placeholder | s.Fire) -> Any:
        read = [parameters[index] for index in part.arguments]
        secret = [each for each in read if each.audience is not s.Audience.ALL]
        audience = min([part.audience, *(max(each.audience, s.Audience.OWNER) for each in secret)])
        by_one_card = part.audience is s.Audience.ALL and [p.mode for p in secret] == ["face"]
        if isinstance(part, s.Placeholder) and by_one_card and not part.witness:
            part = replace(part, witness=secret[0].bound)
        return replace(part, audience=audience, arguments=())

    def visit(node: Any) -> Any:
        nonlocal paused
        if isinstance(node, s.Ask | s.Loop | s.While):
            # The next round of a loop comes after the pause in this one.
            paused = paused or any(isinstance(inner, s.Ask) for inner in descendants(node))
        if isinstance(node, s.Placeholder | s.Fire):
            return fixed(node) if paused and node.arguments else node
        return rebuild(node, visit) if isinstance(node, s.Step) else node

    return tuple(map(visit, block))
