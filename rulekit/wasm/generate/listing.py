"""Code that lists the legal moves, as groups of bits in ascending order of id."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace

from rulekit.program.expr import Expr
from rulekit.program.machine import Action, Parameter
from rulekit.wasm.assembly import I32, Bits
from rulekit.wasm.assembly.bits import WORD, words_for
from rulekit.wasm.generate import arguments, masks, scalars
from rulekit.wasm.generate.context import Code, routine


@dataclass(frozen=True, slots=True)
class _Found:
    """Variables: how many groups and moves there are so far."""

    groups: I32
    moves: I32

    def add(self, c: Code, first_id: I32, members: Bits) -> None:
        f = c.f
        for place, word in enumerate(members.kept(f).words):
            f.set(c.layout.group_ids[self.groups], first_id + WORD * place)
            f.set(c.layout.group_bits[self.groups], word)
            f.add(self.groups, word.ne(0))
            f.add(self.moves, word.count_ones().narrowed())

    def add_one(self, c: Code, move: I32, legal: I32) -> None:
        self.add(c, move, Bits((legal.unsigned(),)))


@routine()
def list_moves(c: Code, number: int) -> None:
    """Fills in the layout's groups for a phase with actions. It fails if there are no moves."""
    c = replace(c, phase=number)
    f, phase = c.f, c.program.phases[number]
    c.restart_work()
    found = _Found(f.counter(), f.counter())
    put_off: list[tuple[Action, I32]] = []
    for action in phase.actions:
        last_resort = scalars.kept(c, action.last_resort)
        if last_resort.constant != 0:
            put_off.append((action, last_resort))
        if last_resort.constant != 1:
            with c.scope(), f.when(last_resort.is_zero()):
                _list_action(c, action, found)
    with f.when(found.moves.is_zero()):
        for action, last_resort in put_off:
            with c.scope(), f.when(last_resort):
                _list_action(c, action, found)
        c.fail(phase.stuck, found.moves.is_zero())
    f.set(c.layout.groups, found.groups)
    f.set(c.layout.move_count, found.moves)


def _list_action(c: Code, action: Action, found: _Found) -> None:
    f, first_id = c.f, I32.of(action.first_id)
    conditions = [check.condition for check in action.require]
    if not action.parameters:
        found.add_one(c, first_id, scalars.all_of(c, [action.when.condition, *conditions]))
        return
    with f.when(scalars.value(c, action.when.condition)):
        if not action.id_count:
            _in_turn(c, action, 0, first_id, conditions, found)
            return
        groups, moves = f.keep(found.groups), f.keep(found.moves)

        def write(c: Code) -> None:
            f.set(found.groups, groups)
            f.set(found.moves, moves)
            if c.literal:
                _in_turn(c, action, 0, first_id, conditions, found)
            else:
                _at_once(c, action, 0, first_id, _by_level(c, action), found)

        parts = [*conditions, *(parameter.options for parameter in action.parameters)]
        if any(c.facts(part).counts for part in parts):
            _in_turn(c, action, 0, first_id, conditions, found)
        else:
            c.attempt(write, fails=any(c.facts(condition).fails for condition in conditions))


def _in_turn(
    c: Code, action: Action, level: int, move: I32, conditions: list[Expr], found: _Found
) -> None:
    """Tries each combination of the parameters from `level` on, as the language defines it."""
    if level == len(action.parameters):
        found.add_one(c, move, scalars.all_of(c, conditions))
        return
    with arguments.each_argument(c, action.parameters[level]) as digit:
        move = c.f.keep(move + digit * arguments.stride(action, level))
        _in_turn(c, action, level + 1, move, conditions, found)


def _by_level(c: Code, action: Action) -> list[list[Expr]]:
    """For each parameter, the conditions to ask as soon as it is chosen.

    They stay in order, and none is asked before a list of options that might fail.
    """
    parameters = list(enumerate(action.parameters))
    levels: list[list[Expr]] = [[] for _ in parameters]
    level = max((n for n, parameter in parameters if c.facts(parameter.options).fails), default=0)
    for check in action.require:
        reads = c.facts(check.condition).reads
        level = max([level, *(n for n, parameter in parameters if parameter.slot in reads)])
        levels[level].append(check.condition)
    return levels


def _at_once(
    c: Code, action: Action, level: int, move: I32, levels: list[list[Expr]], found: _Found
) -> None:
    """Narrows each parameter's options down as a set, and lists the last one's as they are."""
    if level == len(levels):
        found.add_one(c, move, I32.of(1))
        return
    f, parameter = c.f, action.parameters[level]

    def go_on(digit: I32) -> None:
        later = f.keep(move + digit * arguments.stride(action, level))
        _at_once(c, action, level + 1, later, levels, found)

    if (domain := arguments.domain(c, parameter)) is None:
        with (
            arguments.each_argument(c, parameter) as digit,
            f.when(scalars.all_of(c, levels[level])),
        ):
            go_on(digit)
        return
    members = masks.passing(c, levels[level], domain, arguments.offered(c, parameter, domain))
    if level == len(levels) - 1:
        _add_members(c, parameter, move, members, found)
    else:
        with arguments.each_member(c, parameter, members) as digit:
            go_on(digit)


def _add_members(c: Code, parameter: Parameter, move: I32, members: Bits, found: _Found) -> None:
    cards = c.program.deck.cards
    if parameter.mode != "face":
        found.add(c, move, members)
    elif cards == tuple(range(len(cards))):
        found.add(c, move - parameter.low, members)
    else:
        faces = Bits.of(0, words_for(parameter.size)).variable(c.f)
        with arguments.each_member(c, parameter, members) as digit:
            faces.insert(c.f, digit)
        found.add(c, move, faces)


@contextmanager
def each_move(c: Code) -> Iterator[I32]:
    """Loops over the ids that were last listed."""
    f, layout = c.f, c.layout
    with f.count(layout.groups) as group, Bits((layout.group_bits[group],)).each(f) as bit:
        yield f.keep(layout.group_ids[group] + bit)


def nth_move(c: Code, index: I32) -> I32:
    """The id at one place among those last listed."""
    f, layout = c.f, c.layout
    index, group = f.counter(index), f.counter()
    bits = f.variable(layout.group_bits[0])
    with f.repeat_while(index >= bits.count_ones().narrowed()):
        f.set(index, index - bits.count_ones().narrowed())
        f.add(group)
        f.set(bits, layout.group_bits[group])
    return f.keep(layout.group_ids[group] + Bits((bits,)).nth(f, index))
