"""An upper bound on the actions in a game. Picks and declines are actions, but not moves."""

from collections.abc import Iterable
from math import prod

from rulekit import limits
from rulekit.program import Program
from rulekit.program import expr as e
from rulekit.program import steps as s
from rulekit.program.facts import list_type
from rulekit.program.traverse import Node, children, descendants

LARGEST_INT = 2**31 - 1


def longest_game(program: Program) -> int:
    """At most LARGEST_INT, which is all that OpenSpiel can hold."""
    moves, pauses = program.ending.max_moves, program.pauses
    if not pauses:
        return moves
    picks = len(pauses.picked[0]) if pauses.picked else 1
    declines = _most_invitations(program.written) * program.players
    # Answers that are given together may go past `max_moves`, and the deal may invite too.
    return min(LARGEST_INT, (moves + program.players) * picks + (moves + 1) * declines)


def _most_invitations(program: Program) -> int:
    """From one move to the next. An answer is a move, so its own steps count apart."""
    deferred = [each.body for each in program.deferred]
    chained = any(isinstance(node, s.Later) for body in deferred for node in descendants(*body))

    def most(blocks: Iterable[s.Block]) -> int:
        return max((sum(map(count, block)) for block in blocks), default=0)

    def count(node: Node) -> int:
        if isinstance(node, s.Later):
            return 0 if chained else most([deferred[node.deferred]])
        inside = sum(count(child) for child in children(node) if isinstance(child, s.Step))
        if isinstance(node, s.Loop) and inside:
            loops = (each for each in node.clauses if isinstance(each, e.Each))
            return inside * prod(list_type(loop.items).max_length for loop in loops)
        if isinstance(node, s.While):
            return inside * limits.WHILE_ROUNDS
        return inside + (isinstance(node, s.Ask) and node.manner == "invite")

    return (
        most(action.body for action in program.actions)
        + most(phase.turn_start for phase in program.phases)
        + most(phase.enter for phase in program.phases) * limits.PHASE_ENTRIES_PER_MOVE
        + most(deferred) * limits.LATER_STEPS * chained
    )
