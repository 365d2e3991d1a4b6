"""Settles which secrets a seat must know to follow the cards of each `move` by their places."""

from dataclasses import replace

from rulekit.program import Program
from rulekit.program import steps as s
from rulekit.program.facts import scalar_type
from rulekit.program.traverse import (
    Node,
    Site,
    descendants,
    map_blocks,
    map_roots,
    roots,
    structure,
)


def settle_clearances(program: Program) -> Program:
    put_off = _guarded(*(step for each in program.deferred for step in each.body))
    anywhere = _guarded(*roots(program)) if put_off else []

    def settled(root: s.Block, site: Site) -> s.Block:
        # A step that was put off may be mistaken for one of the steps that put it off.
        puts_off = put_off and any(isinstance(node, s.Later) for node in descendants(*root))
        rivals = anywhere if site.role == "later" else put_off if puts_off else []
        return _settled(root, site, _guarded(*root) + rivals)

    return map_roots(program, block=settled)


def _guarded(*nodes: Node) -> list[s.MoveCards]:
    return [x for x in descendants(*nodes) if isinstance(x, s.MoveCards) and x.guarded_by]


def _settled(root: s.Block, site: Site, guarded: list[s.MoveCards]) -> s.Block:
    def settle(step: s.Step) -> s.Step:
        if not isinstance(step, s.MoveCards) or not (step.picked_by or step.guarded_by):
            return step
        chooses = step.guarded_by and any(_mistakable(step, other) for other in guarded)
        needed = (*step.picked_by, *(step.guarded_by if chooses else ()))
        resolved = dict.fromkeys(_resolved(clearance, site) for clearance in needed)
        secret = tuple(each for each in resolved if each.audience is not s.Audience.ALL)
        return replace(step, picked_by=secret, guarded_by=())

    return map_blocks(root, lambda block: tuple(map(settle, block)))


def _mistakable(one: s.MoveCards, other: s.MoveCards) -> bool:
    """Whether they may take different cards to one zone, so that only places tell which ran."""
    here, there = scalar_type(one.zone), scalar_type(other.zone)
    if here.high < there.low or there.high < here.low:
        return False
    return structure(one.cards) != structure(other.cards)


def _resolved(clearance: s.Clearance, site: Site) -> s.Clearance:
    if clearance.argument is None or site.action is None:
        return clearance
    parameter = site.action.parameters[clearance.argument]
    audience = max(parameter.audience, s.Audience.OWNER)
    return s.Clearance(audience, parameter.bound if parameter.mode == "face" else None)
