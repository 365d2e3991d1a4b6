"""The parts of a move that pauses, and sentences for its questions."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import takewhile

from rulekit.engine.events import Acted, Asked, Chose, Declined, Event
from rulekit.narrate import english
from rulekit.narrate.actions import tell_arguments
from rulekit.narrate.lines import Phrase, phrase
from rulekit.narrate.wording import Wording
from rulekit.program import Program
from rulekit.program.steps import Ask, Bind, Block, Fire, Later, Step, When
from rulekit.program.traverse import descendants, map_blocks, map_roots


def parts_of(events: Sequence[Event]) -> Iterator[list[Event]]:
    """The events without declines, cut before each action and after each question.

    It is cut even where nobody could answer and so the move did not stop. Otherwise the wording
    would tell a decline from being unable.
    """
    part: list[Event] = []
    for event in events:
        if part and (event.kind == "action" or part[-1].kind in ("ask", "choose")):
            yield part
            part = []
        if not isinstance(event, Declined):
            part.append(event)
    if part:
        yield part


@lru_cache(maxsize=16)
def effects_that_only_invite(program: Program) -> frozenset[str]:
    """Their `about` would be repeated after every move, though nothing has happened yet."""
    program = program.written

    def invites(step: Step) -> bool:
        if isinstance(step, Later):
            body = program.deferred[step.deferred].body
            return not any(isinstance(node, Later) for node in descendants(*body)) and all(
                map(invites, body)
            )
        if isinstance(step, When):
            return all(map(invites, (*step.then, *step.otherwise)))
        return isinstance(step, Bind) or (isinstance(step, Ask) and step.manner == "invite")

    def note(block: Block) -> Block:
        for place, step in enumerate(block, 1):
            if isinstance(step, Fire):
                body = [*takewhile(lambda each: not isinstance(each, Fire), block[place:])]
                if body and all(map(invites, body)):
                    names.add(program.rules[step.rule].name)
        return block

    names: set[str] = set()
    if program.answers:
        map_roots(program, block=lambda block, _: map_blocks(block, note))
    return frozenset(names)


def tell_question(asked: Asked, speaker: int | None, wording: Wording) -> Phrase:
    """ "East is asked to pay". Nothing for an invitation, which may follow every move and mostly
    comes to nothing, nor for a choice within the `speaker`'s own move."""
    if asked.manner == "invite" or asked.players in ((), (speaker,)):
        return []
    answers = [english.words(name) for name in asked.answers]
    verbs = all(english.starts_with_a_verb(f" {answer}") for answer in answers)
    everyone = len(asked.players) == wording.program.players > 2
    who = phrase("everyone") if everyone else wording.players(asked.players)
    several = len(asked.players) > 1
    plural = not everyone and (several or asked.players == (wording.you,))
    what, at_once = " or ".join(answers), ", all at once" * several
    request = f"to {what}{at_once}" if verbs else f"to choose{at_once}: {what}"
    return phrase(who, " are" if plural else " is", " asked ", request)


def tell_choice(chosen: Chose, wording: Wording) -> Phrase:
    """ "You choose: bid 3". Nothing for a pick, since the set is told when it is played."""
    namesakes = (action for action in wording.program.actions if action.name == chosen.action)
    if any(action.suffix for action in namesakes):
        return []
    arguments = tell_arguments(Acted(chosen.player, chosen.action, chosen.arguments), wording)
    name = english.words(chosen.action)
    return phrase(wording.does(chosen.player, "choose"), ": ", name, arguments)
