"""Code that lists the legal moves."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from rulekit.program.expr import Expr, constant_items
from rulekit.program.machine import Action, Parameter, Phase, Question
from rulekit.wasm.assembly import I32, I64, Array, Bits
from rulekit.wasm.assembly.bits import WORD, words_for
from rulekit.wasm.assembly.memory import WORD_BYTES
from rulekit.wasm.generate import arguments, masks, scalars, split_function
from rulekit.wasm.generate.context import Code, routine
from rulekit.wasm.generate.groups import GroupBuilder, Groups, one_if
from rulekit.wasm.generate.masks import Domain

_FEW_OPTIONS = 16


def decision(c: Code, key: int) -> tuple[Code, Phase | Question]:
    """`key` is a phase's number, or ~(a question's)."""
    if key >= 0:
        return replace(c, phase=key), c.program.phases[key]
    assert c.program.pauses
    return c, c.program.pauses.questions[~key]


@routine()
def list_moves(c: Code, key: int) -> None:
    """Fills in the layout's groups for a `decision`. It fails if there are no moves."""
    (c, phase), f = decision(c, key), c.f
    c.restart_work()
    found = Groups(f.counter(), f.counter())
    if len(phase.actions) > split_function.MOST_ACTIONS:
        f.clear(c.layout.listed)
        found = Groups(c.layout.groups, c.layout.move_count)
    put_off: dict[int, I32] = {}

    def is_ordinary(c: Code, action: Action) -> I32:
        put_off[id(action)] = split_function.carried(c, scalars.value(c, action.last_resort))
        return put_off[id(action)].is_zero()

    _list_actions(c, phase.actions, is_ordinary, found)
    with f.when(found.moves.is_zero()):
        left = [action for action in phase.actions if put_off[id(action)].constant != 0]
        _list_actions(c, left, lambda _, action: put_off[id(action)], found)
        c.fail(phase.stuck, found.moves.is_zero())
    f.set(c.layout.groups, found.groups)
    f.set(c.layout.move_count, found.moves)


def _list_actions(
    c: Code, actions: Sequence[Action], is_wanted: Callable[[Code, Action], I32], found: Groups
) -> None:
    """Neighbouring actions with few ids share one group, which makes a random move cheaper."""
    if len(actions) > (most := split_function.MOST_ACTIONS):
        for start in range(0, len(actions), most):
            some = actions[start : start + most]
            write = partial(_list_actions, actions=some, is_wanted=is_wanted, found=found)
            split_function.elsewhere(c, (), write)
        return
    word: GroupBuilder | None = None
    for action in actions:
        if word and action.first_id + action.id_count > word.first_id + WORD:
            word.finish(c, found)
            word = None
        if not word and action.id_count <= WORD:
            word = GroupBuilder(action.first_id, c.f.variable(I64.of(0)))
        wanted = is_wanted(c, action)
        with c.scope(), c.f.when(wanted):
            _list_action(c, action, word or found)
    if word:
        word.finish(c, found)


def _list_action(c: Code, action: Action, found: Groups | GroupBuilder) -> None:
    f, first_id = c.f, I32.of(action.first_id)
    conditions = [check.condition for check in action.require]
    if not action.parameters:
        found.add(c, first_id, one_if(scalars.all_of(c, [action.when.condition, *conditions])))
        return
    with f.when(scalars.value(c, action.when.condition)):
        if not action.id_count:
            _in_turn(c, action, 0, first_id, conditions, found)
            return
        before = [(place, f.keep(place)) for place in found.variables]

        def write(c: Code) -> None:
            for place, value in before:
                f.set(place, value)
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
    c: Code,
    action: Action,
    level: int,
    move: I32,
    conditions: list[Expr],
    found: Groups | GroupBuilder,
) -> None:
    """Tries each combination of the parameters from `level` on, as the language defines it."""
    if level == len(action.parameters):
        found.add(c, move, one_if(scalars.all_of(c, conditions)))
        return
    with arguments.each_argument(c, action.parameters[level]) as digit:
        move = c.f.keep(move + digit * action.stride(level))
        _in_turn(c, action, level + 1, move, conditions, found)


def _by_level(c: Code, action: Action) -> list[list[Expr]]:
    """For each parameter, the conditions to evaluate as soon as it is chosen.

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
    c: Code,
    action: Action,
    level: int,
    move: I32,
    levels: list[list[Expr]],
    found: Groups | GroupBuilder,
) -> None:
    """Filters each parameter's options as a bit set, and emits the last one's set directly."""
    if level == len(levels):
        found.add(c, move, one_if(I32.of(1)))
        return
    f, parameter = c.f, action.parameters[level]

    def go_on(digit: I32) -> None:
        later = f.keep(move + digit * action.stride(level))
        _at_once(c, action, level + 1, later, levels, found)

    if (domain := arguments.domain(c, parameter)) is None:
        is_free = level == len(levels) - 1 and not levels[level]
        if is_free and (run := arguments.offered_run(c, parameter.options)):
            with f.count(run.length, step=WORD) as done:
                first = move + (run.first - parameter.low) + done
                found.add(c, first, Bits.below(f.keep(run.length - done), 1))
            return
        with (
            arguments.each_argument(c, parameter) as digit,
            f.when(scalars.all_of(c, levels[level])),
        ):
            go_on(digit)
        return
    members = masks.passing(c, levels[level], domain, arguments.offered(c, parameter, domain))
    if level == len(levels) - 1:
        _add_members(c, parameter, move, members, found)
    elif level == len(levels) - 2 and _is_quicker_across(c, action, levels[-1], domain):
        _across(c, action, move, levels[-1], members, found)
    else:
        with arguments.each_member(c, parameter, members) as digit:
            go_on(digit)


def _is_quicker_across(c: Code, action: Action, conditions: list[Expr], outer: Domain) -> bool:
    """Whether the last parameter has a few fixed options, and the one before it has many."""
    last = action.parameters[-1]
    return (
        last.mode == "value"
        and constant_items(last.options) == list(range(last.low, last.low + last.size))
        and last.size <= min(_FEW_OPTIONS, len(outer.values) // 2)
        and bool(conditions)
        and masks.needs_no_loop(c, conditions, outer)
    )


def _across(
    c: Code,
    action: Action,
    move: I32,
    conditions: list[Expr],
    members: Bits,
    found: Groups | GroupBuilder,
) -> None:
    """Loop interchange: finds the cards that fit each place, not the places that fit each card."""
    f, (*_, outer, last) = c.f, action.parameters
    domain = arguments.domain(c, outer)
    assert domain
    scratch = f.scratch(last.size * domain.width, WORD_BYTES)
    fitting = Array(I64, scratch.address, WORD_BYTES, scratch.length)
    anywhere = Bits.of(0, domain.width).variable(f)
    with f.count(last.size) as place:
        c.scalars[last.slot] = f.keep(place + last.low)
        passing = masks.passing(c, conditions, domain, members)
        Bits.at(fitting, place, domain.width).assign(f, passing)
        anywhere.assign(f, anywhere | passing)
    with anywhere.each(f) as bit:
        places = I64.of(0)
        word = f.keep(bit >> 6) if domain.width > 1 else I32.of(0)
        for option in range(last.size):
            places |= (fitting.after(option * domain.width)[word] >> bit.unsigned() & 1) << option
        found.add(c, move + arguments.digit_of(c, outer, bit) * last.size, Bits((places,)))


def _add_members(
    c: Code, parameter: Parameter, move: I32, members: Bits, found: Groups | GroupBuilder
) -> None:
    cards = c.program.deck.cards
    if parameter.mode != "face" or (cards == tuple(range(len(cards))) and parameter.low == 0):
        found.add(c, move, members)
    else:
        faces = Bits.of(0, words_for(parameter.size)).variable(c.f)
        with arguments.each_member(c, parameter, members) as digit:
            faces.insert(c.f, digit)
        found.add(c, move, faces)
