"""Settles which secrets a seat must know to follow the cards of each `move` by their places."""

from dataclasses import replace

from rulekit.program import Program
from rulekit.program import steps as s
from rulekit.program.facts import scalar_type
from rulekit.program.traverse import Site, map_blocks, map_roots, structure


def settle_clearances(program: Program) -> Program:
    return map_roots(program, block=_settled)


def _settled(root: s.Block, site: Site) -> s.Block:
    guarded: list[s.MoveCards] = []

    def collect(block: s.Block) -> s.Block:
        guarded.extend(step for step in block if isinstance(step, s.MoveCards) and step.guarded_by)
        return block

    def settle(step: s.Step) -> s.Step:
        if not isinstance(step, s.MoveCards) or not (step.picked_by or step.guarded_by):
            return step
        chooses = step.guarded_by and any(_mistakable(step, other) for other in guarded)
        needed = (*step.picked_by, *(step.guarded_by if chooses else ()))
        resolved = dict.fromkeys(_resolved(clearance, site) for clearance in needed)
        secret = tuple(each for each in resolved if each.audience is not s.Audience.ALL)
        return replace(step, picked_by=secret, guarded_by=())

    map_blocks(root, collect)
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
