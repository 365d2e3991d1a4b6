"""Finds the choices that offer twins of different zones as one, where it can matter which."""

from collections.abc import Iterable, Iterator

from rulekit.check.card_sources import SourceFinder
from rulekit.check.context import Context
from rulekit.check.values import item_of, quoted
from rulekit.program import Program
from rulekit.program import expr as e
from rulekit.program import steps as s
from rulekit.program.machine import Parameter
from rulekit.program.traverse import Node, children, descendants
from rulekit.program.types import Kind


def merged_choices(ctx: Context, program: Program) -> Iterator[Parameter]:
    if program.tells_twins_apart or not program.deck.has_twins:
        return
    for action in program.actions:
        finder = SourceFinder(ctx, ctx.control_flow.origins)
        for parameter in action.parameters:
            sources = finder.named[parameter.slot] = finder.of(parameter.options)
            merges = parameter.mode == "face" and sources.mixed
            if merges and _is_handled(program, action.body, {parameter.slot}):
                yield parameter


def may_tell_twins_apart(ctx: Context, program: Program) -> bool:
    """Whether the file uses something newer than the releases that fixed one id for each face."""
    return (
        any(effect.arrives_in for effect in ctx.rules.effects)
        or any(family.seen_by_others for family in ctx.families.values())
        or any(answer.shown for answer in program.answers)
    )


def warn_of_merged_twins(ctx: Context, program: Program) -> None:
    for parameter in merged_choices(ctx, program):
        message = (
            f"twins in different zones of {quoted(parameter.span)} are one choice, "
            "which always takes the first"
        )
        hint = (
            "choose the player or the zone first, as in `player: players` and then "
            "`card: player.ZONE`, or write one action for each zone"
        )
        ctx.diagnostics.warning("merged-twins", message, parameter.span, hint)


def _is_handled(program: Program, steps: Iterable[s.Step], slots: set[int]) -> bool:
    """Whether the very card is moved or shown, and not only read. `slots` gains its other names."""

    def has_it(node: Node) -> bool:
        if isinstance(node, e.Local):
            return node.slot in slots
        return not isinstance(node, e.Lookup) and any(map(has_it, children(node)))

    for node in descendants(*steps):
        match node:
            case s.Bind(value=cards) | s.Pick(items=cards) | e.Each(items=cards):
                if item_of(cards.type).kind is Kind.CARD and has_it(cards):
                    slots.add(node.slot)
            case s.MoveCards() | s.Show() if has_it(node.cards):
                return True
            case s.Later() if any(map(has_it, node.values)):
                return True
            case s.Ask():
                if any(_is_handled(program, program.answers[n].body, slots) for n in node.answers):
                    return True
    return False
