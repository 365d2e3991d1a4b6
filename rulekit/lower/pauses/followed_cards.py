"""Proves that every seat can follow a chosen card to its place in a zone that it does not see."""

from collections.abc import Iterator

from rulekit.check.card_sources import SourceFinder, zone_numbers
from rulekit.check.context import Context
from rulekit.program import Program
from rulekit.program import expr as e
from rulekit.program import steps as s
from rulekit.program.machine import Action
from rulekit.program.traverse import Node, descendants


def followed_cards(ctx: Context, program: Program) -> dict[int, frozenset[int]]:
    """By an action's parameter: the zones in which its card's place is no secret during the move.

    The card gets there alone, nothing else does, and nothing mixes the zone. Games without vars on
    cards or turned cards keep the views that were released.
    """
    found: dict[int, frozenset[int]] = {}
    if not (program.card_vars or program.turns_cards):
        return found
    for action in (action for phase in program.phases for action in phase.actions):
        nodes, finder = list(_whole_move(program, action)), SourceFinder(ctx)
        finder.origins = ctx.control_flow.origins
        asked = (program.answers[n] for x in nodes if isinstance(x, s.Ask) for n in x.answers)
        for parameter in (each for holder in (action, *asked) for each in holder.parameters):
            finder.named[parameter.slot] = finder.of(parameter.options)
        for parameter in action.parameters:
            if parameter.mode != "face" or parameter.some:
                continue
            own = [x for x in nodes if isinstance(x, s.MoveCards) and x.cards == parameter.bound]
            targets = {zone for move in own for zone in zone_numbers(move.zone)}
            zones = frozenset(zone for zone in targets if program.zones[zone].has_places)
            origin = finder.named[parameter.slot]
            others = (node for node in nodes if not any(node is move for move in own))
            comes_in = zones and origin.complete and zones.isdisjoint(origin.numbers)
            if comes_in and not any(_mixes(program, finder, node, zones) for node in others):
                found[parameter.slot] = zones
    return found


def _whole_move(program: Program, action: Action) -> Iterator[Node]:
    pending, queued = [action.body], set[int]()
    while pending:
        for node in descendants(*pending.pop()):
            yield node
            if isinstance(node, s.Ask):
                pending += [program.answers[n].body for n in node.answers]
            elif isinstance(node, s.Later) and node.deferred not in queued:
                queued.add(node.deferred)
                pending.append(program.deferred[node.deferred].body)


def _mixes(program: Program, finder: SourceFinder, node: Node, zones: frozenset[int]) -> bool:
    """Whether it may bring another card there, reorder them, or take one from a secret place."""

    def meets(zone: e.Expr) -> bool:
        return not zones.isdisjoint(zone_numbers(zone))

    def may_take(cards: e.Expr) -> bool:
        sources = finder.of(cards)
        return not (sources.complete and zones.isdisjoint(sources.numbers))

    if isinstance(node, s.MoveCards):
        is_covert = bool(node.picked_by or node.guarded_by)
        return meets(node.zone) or (is_covert and may_take(node.cards))
    if isinstance(node, s.Draw):
        restocks = (program.zones[zone].restock for zone in zone_numbers(node.source))
        refills = [meets(node.source) or may_take(cards) for cards in restocks if cards]
        return meets(node.target) or any(refills)
    return isinstance(node, s.Redeal) or (isinstance(node, s.Shuffle) and meets(node.zone))
