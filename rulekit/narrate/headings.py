"""Which changes of phase deserve a heading."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache

from rulekit.engine.events import Event
from rulekit.program import Program
from rulekit.program.machine import Phase
from rulekit.program.steps import Ask, Block, Goto, Later, Redeal
from rulekit.program.traverse import descendants


def is_news(phase_name: str, events: Sequence[Event], program: Program) -> bool:
    """Whether the events bring play to a new stage of the deal, and not just round again.

    Drawing and discarding take turns all through a deal, so neither is news after the other.
    """
    playable = {phase.name: phase for phase in program.written.phases if phase.actions}
    if phase_name not in playable or len(playable) == 1:
        return False
    if any(event.kind == "deal" for event in events):
        return True
    # Events do not name the phase that was left.
    made = next((event.action for event in events if event.kind == "action"), None)
    homes = {name for name, p in playable.items() if any(a.name == made for a in p.actions)}
    homes = homes or {phase.name for phase in program.written.phases if _pauses(phase)}
    return phase_name not in homes and homes.isdisjoint(_onward(program)[phase_name])


def _blocks(phase: Phase) -> list[Block]:
    return [phase.enter, phase.turn_start, *(action.body for action in phase.actions)]


def _pauses(phase: Phase) -> bool:
    return any(isinstance(node, Ask | Later) for b in _blocks(phase) for node in descendants(*b))


def _redeals(block: Block) -> bool:
    return any(isinstance(node, Redeal) for node in descendants(*block))


def _gotos(blocks: Iterable[Block]) -> set[int]:
    nodes = (node for block in blocks if not _redeals(block) for node in descendants(*block))
    return {node.phase for node in nodes if isinstance(node, Goto)}


@lru_cache(maxsize=16)
def _onward(program: Program) -> Mapping[str, set[str]]:
    """The phases that each can lead to before the cards are dealt again."""
    program, leads_to = program.written, list[set[int]]()
    in_pauses = _gotos(each.body for each in program.answers)
    in_pauses |= _gotos(each.body for each in program.deferred)
    for phase in program.phases:
        ways = _gotos(_blocks(phase)) | {way_out.phase for way_out in phase.exits}
        ways |= in_pauses if _pauses(phase) else set()
        leads_to.append(set() if phase.starts_deal or _redeals(phase.enter) else ways)
    found = {}
    for phase, ways in zip(program.phases, leads_to, strict=True):
        reached = set(ways)
        while more := set[int]().union(*(leads_to[each] for each in reached)) - reached:
            reached |= more
        found[phase.name] = {program.phases[each].name for each in reached}
    return found
