"""A whole program as Python functions, either lean or traced."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from rulekit.engine import layout, randomness
from rulekit.engine.codegen import lean, support
from rulekit.engine.codegen.choices import Choices
from rulekit.engine.codegen.expressions import Expressions
from rulekit.engine.codegen.phases import PhaseFunctions, expression_function, seat_function
from rulekit.engine.codegen.steps import Steps
from rulekit.engine.codegen.writer import Writer
from rulekit.engine.dealer import Dealer
from rulekit.engine.flow import EndingCode, Flow, Moves, PhaseCode
from rulekit.engine.layout import RECORDER, ZONES, Data
from rulekit.engine.moves import MoveTable
from rulekit.optimise.parts import rewritten, roots
from rulekit.optimise.prune import prune
from rulekit.optimise.recursion import room_to_recurse
from rulekit.optimise.rewrite import Workshop
from rulekit.program import Program
from rulekit.program import expr as e
from rulekit.program.machine import SeatExpr


def _as_it_is(node: e.Expr) -> e.Expr:
    return node


class Unit:
    """`plays[id](data, id)` makes a legal move in place and gives the next legal moves.

    Traced code runs the program as it is written, and needs a recorder in the data. Lean code
    tells nobody and takes short cuts. It fails whenever traced code does, but perhaps at another
    place, and may also fail on something that it worked out ahead of need.
    """

    def __init__(self, program: Program, moves: MoveTable, traced: bool) -> None:
        self._out = Writer()
        self._dealer = Dealer(program)
        self.flow = Flow(program)
        self.plays: list[Callable[[Data, int], Moves]] = []
        self.advice: list[Callable[[Data, int], int]] = []
        self._evaluators: dict[int, tuple[e.Expr, list[int], Callable[..., Any]]] = {}
        self._provide(program, moves)
        with room_to_recurse():
            if traced:
                self._x = Expressions(program, self._out, traced=True)
                self._write(program, Steps(self._x), Choices(self._x))
            else:
                shop = Workshop(program, counting=False)
                program = rewritten(program, _as_it_is, lambda block: prune(shop, block, _as_it_is))
                self._x = lean.LeanExpressions(program, self._out)
                self._write(program, lean.LeanSteps(self._x), lean.LeanChoices(self._x))

    def evaluate(self, node: e.Expr, data: Data, slots: Mapping[int, object]) -> Any:
        """The value of any expression of the program. Its code is written on first use."""
        if id(node) not in self._evaluators:
            with room_to_recurse():
                free = sorted(self._x.facts(node).slots)
                name = expression_function(self._x, node, free)
                self._out.load()
                self._evaluators[id(node)] = node, free, self._out.namespace[name]
        _, free, function = self._evaluators[id(node)]
        return function(data, *[slots[slot] for slot in free])

    def _provide(self, program: Program, moves: MoveTable) -> None:
        dealer, flow = self._dealer, self.flow
        functions: list[Callable[..., object]] = [
            *(dealer.move, dealer.draw, dealer.shuffle, dealer.gather, dealer.deal_rounds),
            *(flow.enter, flow.pass_turn, flow.next_seat, flow.finish),
            *(layout.members, layout.cards_in, layout.bit_set, randomness.pick),
            *(support.subsets, support.by_key, support.present),
            *(support.distinct_cards, support.first_with_face, support.lowest, support.weigh),
            dealer.lift,
        ]
        self._out.namespace |= {function.__name__: function for function in functions}
        bit = tuple(1 << card for card in range(len(program.deck.cards)))
        self._out.namespace |= {"moves": moves, "faces": program.deck.cards, "bit": bit}

    def _write(self, program: Program, steps: Steps, choices: Choices) -> None:
        x, out, ending = self._x, self._out, program.ending

        def write_deal() -> None:
            if x.traced:
                out.line(f"s[{RECORDER}].deal_began()")
            steps.block(program.deal)
            if x.traced:
                out.line(f"s[{RECORDER}].deal_ended(s)")

        def write_restock(cards: e.Expr) -> None:
            out.line(f"return {steps.cards(cards)}")

        counts_work = any(x.facts(root).charges for root in roots(program))
        deal = out.function("", write_deal)
        restocks = {
            at: out.function("", partial(write_restock, zone.restock))
            for at, zone in enumerate(program.zones, ZONES)
            if zone.restock
        }
        phases = [PhaseFunctions(phase, steps, choices, counts_work) for phase in program.phases]
        ending_names = (
            expression_function(x, ending.when),
            seat_function(x, ending.score),
            seat_function(x, ending.winner) if isinstance(ending.winner, SeatExpr) else None,
            seat_function(x, ending.payoff.amount) if ending.payoff else None,
        )
        self.source = out.load()

        def loaded(*names: str | None) -> list[Any]:
            return [out.namespace[name] if name else None for name in names]

        self.flow.deal = out.namespace["deal"] = out.namespace[deal]
        self.flow.ending = EndingCode(*loaded(*ending_names))
        self.flow.phases = [
            PhaseCode(*loaded(p.enter, p.first, p.turn_start, p.sits_out, p.exit, p.legal))
            for p in phases
        ]
        self._dealer.restocks = dict(zip(restocks, loaded(*restocks.values()), strict=True))
        for phase, written in zip(program.phases, phases, strict=True):
            for index, action in enumerate(phase.actions):
                self.plays += loaded(written.plays[index]) * action.id_count
                self.advice += loaded(written.advice[index]) * action.id_count
