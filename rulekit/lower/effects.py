"""Settles to whom each effect is named. One that only sets vars may pass unnoticed."""

from dataclasses import replace
from typing import assert_never

from rulekit.check.context import Context
from rulekit.check.visibility.say_leaks import secret_effects
from rulekit.program import Program
from rulekit.program import steps as s
from rulekit.program.traverse import map_blocks, map_roots


def settle_effects(ctx: Context, program: Program) -> Program:
    secret = secret_effects(ctx)

    def settled(block: s.Block) -> s.Block:
        return _marked(tuple(secret.get(id(step), step) for step in block))

    return map_roots(program, block=lambda block, _: map_blocks(block, settled))


def _marked(block: s.Block) -> s.Block:
    marked, quiet = list(block), True
    for place in reversed(range(len(block))):
        if isinstance(step := block[place], s.Fire) and quiet and place + 1 < len(block):
            marked[place] = replace(step, quiet=True)
        quiet = quiet and _is_quiet(step)
    return tuple(marked)


def _is_quiet(step: s.Step) -> bool:
    match step:
        case s.Assign() | s.SetCardVar() | s.Bind() | s.Pick():
            return True
        case s.When():
            return all(map(_is_quiet, (*step.then, *step.otherwise)))
        case s.Loop() | s.While():
            return all(map(_is_quiet, step.body))
        case s.MoveCards() | s.Draw() | s.Shuffle() | s.Gather() | s.DealRounds() | s.Redeal():
            return False
        case s.Reverse() | s.Skip() | s.KeepTurn() | s.GiveTurn() | s.Goto() | s.EndGame():
            return False
        case s.Say() | s.Show() | s.Fire() | s.Ask() | s.Later():
            return False
        case s.ActAs() | s.Open() | s.Announce() | s.TurnCards():
            return False
        case _:
            assert_never(step)
