"""Why a move is not legal. It asks the very expressions that the listing of legal moves does."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from rulekit import limits
from rulekit.engine.moves import Move
from rulekit.engine.notation import listing, parameters_for, picks_of, ranges, read_action, sentence
from rulekit.engine.quotes import plain
from rulekit.engine.tables import Tables
from rulekit.errors import Quote, Refusal, RuleError, UsageError
from rulekit.interpreter import card_vars
from rulekit.interpreter.expressions import Evaluator
from rulekit.interpreter.legal_moves import offered
from rulekit.interpreter.quoting import filled_in
from rulekit.program import expr as e
from rulekit.program.machine import Action, Check, Parameter, Phase, Question
from rulekit.program.recursion import room_to_recurse
from rulekit.program.snapshot import Snapshot
from rulekit.program.types import Kind

GAME_OVER = Refusal("game_over", "The game is over.", None, "turn")
NOT_YOUR_TURN = Refusal("not_your_turn", "It is not your turn.", None, "turn")

# An argument, or the faces of a set.
_Asked = int | tuple[int, ...]


def judge(
    tables: Tables,
    decision: Phase | Question,
    legal: Sequence[Move],
    move: Move | str,
    state: Callable[[], Snapshot],
) -> list[Move] | Refusal:
    """The legal move that is meant in a live game, or why there is none.

    A move counts by its text. For a whole set it gives the picks that are still to be made, and
    `done`. `state` is called only for a set, or if a refusal has to be explained.
    """
    for candidate in legal:
        if candidate is move:
            return [candidate]
    found = read_action(tables, text_of(move), decision)
    if isinstance(found, Refusal):
        return found
    action, arguments = found
    pairs = zip(parameters_for(action, len(arguments)), arguments, strict=True)
    in_range = all(0 <= value - parameter.low < parameter.size for parameter, value in pairs)
    if in_range and not action.picks_a_set:
        meant = tables.moves[action.move_id(arguments)]
        if meant in legal:
            return [meant]
    inquiry = _Inquiry(tables, state())
    try:
        with room_to_recurse():
            refusal = inquiry.refusal(action, arguments)
    except RuleError:
        # The listing did not fail, so it never asked: the action is a last resort.
        return _last_resort(tables, action, legal)
    picked, arguments = inquiry.picked(), inquiry.arguments
    if in_range and not action.picks_a_set and tables.moves[action.move_id(arguments)] in legal:
        return [tables.moves[action.move_id(arguments)]]
    if action.picks_a_set and not refusal:
        count = len(action.parameters) - 1
        left = Counter(arguments[count:])
        left.subtract(picked)
        picks = picks_of(tables, action, [*arguments[:count], *left.elements()])
        if picks[0] in legal and min(left.values(), default=0) >= 0:
            return picks
    if picked and not (action.suffix and refusal and refusal.stage != "when"):
        kind = Kind.TWIN if tables.program.tells_twins_apart else Kind.FACE
        cards = " ".join(tables.labels.text(kind, card) for card in picked)
        return Refusal("picking", f"A set has been begun with {cards}: finish it.", None, "when")
    return refusal or _last_resort(tables, action, legal)


def text_of(move: object) -> str:
    if not isinstance(move, Move | str):
        raise UsageError(f"a move is a Move or its text, not {type(move).__name__}")
    return str(move)


def bound_arguments(
    tables: Tables, state: Snapshot, action: Action, arguments: list[int]
) -> list[Any]:
    """What each parameter of a move is bound to, up to the first that is not among the choices."""
    inquiry = _Inquiry(tables, state)
    with suppress(RuleError):
        inquiry.refusal(action, arguments)
    return inquiry.bound


def nearest_moves(tables: Tables, state: Snapshot, action: Action) -> Iterator[int]:
    """The ids of the action's moves that get as far through `choose` as any can. At least one.

    Raises RuleError.
    """
    evaluator = Evaluator.of(tables.program, state)

    def onwards(chosen: list[int]) -> Iterator[int]:
        rest = action.parameters[len(chosen) :]
        evaluator.work = 0
        items = sorted(offered(evaluator, rest[0]).items()) if rest else []
        for argument, item in items:
            evaluator.slots[rest[0].slot] = item
            yield from onwards([*chosen, argument])
        if not items:
            yield action.move_id([*chosen, *(parameter.low for parameter in rest)])

    return onwards([]) if evaluator.value(action.when.condition) else iter([action.first_id])


def _last_resort(tables: Tables, action: Action, legal: Sequence[Move]) -> Refusal:
    others = listing([f"`{name}`" for name in dict.fromkeys(move.action for move in legal)])
    text = f"`{action.name}` is allowed only when nothing else is, and you can {others}."
    return Refusal("last_resort", text, tables.program.rules[action.rule].span, "last_resort")


class _Inquiry:
    def __init__(self, tables: Tables, state: Snapshot) -> None:
        self._tables, self._evaluator = tables, Evaluator.of(tables.program, state)
        self._slots = self._evaluator.slots
        self.bound: list[Any] = []
        # With each twin under the name by which it is offered.
        self.arguments: list[int] = []

    def _value(self, node: e.Expr) -> Any:
        self._evaluator.work = 0
        return self._evaluator.value(node)

    def refusal(self, action: Action, arguments: list[int]) -> Refusal | None:
        when, arguments = action.when, [*arguments]
        self.arguments = arguments
        if not self._value(when.condition):
            text = f"`{action.name}` is allowed only when `{when.text}`."
            said = self._sentence(when.refusal, when.text if when.described else None)
            return Refusal("when", plain(said) or text, when.span, "when", said)
        for index, parameter in enumerate(action.parameters):
            if parameter.kind is Kind.TWIN:
                place = slice(index, None if parameter.some else index + 1)
                arguments[place] = self._twins_meant(parameter, arguments[place])
            if parameter.some:
                if refusal := self._bind_set(parameter, parameter.some, arguments[index:]):
                    return refusal
                self.bound.append(self._slots[parameter.slot])
                continue
            argument = arguments[index]
            items = offered(self._evaluator, parameter)
            if argument not in items:
                return self._not_offered(parameter, argument, sorted(items), argument)
            self._slots[parameter.slot] = items[argument]
            self.bound.append(items[argument])
        for check in action.require:
            if not self._value(check.condition):
                return self._failed(check)
        return None

    def _twins_meant(self, parameter: Parameter, typed: list[int]) -> list[int]:
        program, state = self._tables.program, self._evaluator.state
        cards = self._value(parameter.options)
        if not parameter.is_a_pick:
            return card_vars.meant(program, state, parameter, cards, typed)
        picked = self.picked()
        both = card_vars.meant(program, state, parameter, cards, picked + typed)
        return [*(Counter(both) - Counter(picked)).elements()][:1] or typed

    def picked(self) -> list[int]:
        """The arguments of the set that the seat has begun to pick."""
        program, state = self._tables.program, self._evaluator.state
        if not (program.pauses and program.pauses.picked):
            return []
        if program.tells_twins_apart:
            return card_vars.picked_twins(program, state.cells, state.player)
        length, *cards = (state.cells[cell] for cell in program.pauses.picked[state.player])
        return [program.deck.cards[card - 1] for card in cards[:length]]

    def _bind_set(self, parameter: Parameter, some: e.Expr, faces: list[int]) -> Refusal | None:
        program, options = self._tables.program, self._evaluator.listed(parameter.options)
        left, bound = [(program.deck.cards[card], card) for card in options], []
        if parameter.kind is Kind.TWIN:
            left = [*card_vars.numbered(program, options).items()]
        for face in faces:
            pair = next((pair for pair in left if pair[0] == face), None)
            if pair is None:
                others = sorted({argument for argument, _ in left})
                return self._not_offered(parameter, face, others, tuple(sorted(faces)))
            left.remove(pair)
            bound.append(pair)
        cards = self._slots[parameter.slot] = tuple(card for _, card in sorted(bound))
        sizes = sorted({size for size in self._value(some) if size >= 0})
        if len(cards) in sizes:
            return None
        wanted = f"{listing(ranges(sizes))} card{'s' * (sizes != [1])}" if sizes else "no set now"
        text = f"`{parameter.name}` takes {wanted}, not {len(cards)}."
        return self._wrong_choice(parameter, tuple(sorted(faces)), text)

    def _not_offered(
        self, parameter: Parameter, argument: int, offered: list[int], asked: _Asked
    ) -> Refusal:
        def label(value: int) -> str:
            return self._tables.labels.text(parameter.kind, value)

        if not offered:
            text = f"There is nothing to choose for `{parameter.name}`."
        else:
            numbers = parameter.kind is Kind.INT
            choice = listing(ranges(offered) if numbers else [label(value) for value in offered])
            by_place = "the place " * (parameter.mode == "position")
            text = f"`{parameter.name}` must be {by_place}{choice}, not {label(argument)}."
        return self._wrong_choice(parameter, asked, text)

    def _wrong_choice(self, parameter: Parameter, asked: _Asked, detail: str) -> Refusal:
        face = partial(parameter.face, self._tables.program.deck)
        asked = face(asked) if isinstance(asked, int) else tuple(map(face, asked))
        self._slots[parameter.slot] = asked
        template = parameter.refusal if self._exists(parameter.kind, asked) else ()
        said = self._sentence(template, parameter.about)
        text = f"{sentence(plain(said))} {detail}" if said else detail
        return Refusal(parameter.name, text, parameter.span, "choose", said)

    def _exists(self, kind: Kind, asked: _Asked) -> bool:
        """Whether the checker reckoned with this value. A seat of 99 would read other zones."""
        program = self._tables.program
        if isinstance(asked, tuple):
            return len(asked) <= len(program.deck.cards)
        count = {Kind.PLAYER: program.players, Kind.TEAM: program.teams}.get(kind)
        return abs(asked) <= limits.MAX_INT if count is None else 0 <= asked < count

    def _failed(self, check: Check) -> Refusal:
        row = self._deciding_row(check.worded or check.condition, False)
        if row is not None:
            rule = self._tables.program.rules[row.rule]
            said = self._sentence(row.refusal, rule.text if rule.described else None)
            return Refusal(
                rule.name, plain(said) or rule.text or rule.name, rule.span, sentence=said
            )
        said = self._sentence(check.refusal, check.text if check.described else None)
        text = plain(said) or f"The move needs `{check.text}`."
        return Refusal(check.name, text, check.span, sentence=said)

    def _sentence(self, template: e.Template, about: str | None) -> tuple[str | Quote, ...]:
        """The refusal with its values. If there is none, or a value fails or is none, `about`."""
        return filled_in(template, self._value, self._tables.labels) or ((about,) if about else ())

    def _deciding_row(self, node: e.Expr, answer: bool) -> e.Row | None:
        """The row of a bool table because of which `node` gave `answer`, if there is one."""
        while True:
            match node:
                case e.Table():
                    return self._evaluator.deciding_row(node)
                case e.Let():
                    self._slots[node.slot] = self._value(node.value)
                    node = node.body
                case e.Cast():
                    node = node.operand
                case e.Not():
                    node, answer = node.operand, not answer
                case e.If():
                    node = node.then if self._value(node.condition) else node.otherwise
                case e.Logical() if answer == (node.operator == "or"):
                    node = next(o for o in node.operands if bool(self._value(o)) == answer)
                case e.Logical():
                    rows_found = (self._deciding_row(o, answer) for o in node.operands)
                    return next((row for row in rows_found if row is not None), None)
                case e.Fold(reducer="any" | "all"):
                    # This stops at the first round that gives the answer, with its slots bound.
                    rounds, node = self._evaluator.rounds(node.clauses), node.element
                    if not any(bool(self._value(node)) == answer for _ in rounds):
                        return None
                case _:
                    return None
