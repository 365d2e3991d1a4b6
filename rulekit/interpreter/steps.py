"""What each step does to the state."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from math import lcm
from typing import assert_never

from rulekit import limits
from rulekit.engine.layout import bit_set
from rulekit.engine.tables import Tables
from rulekit.errors import RuleError
from rulekit.interpreter import card_vars
from rulekit.interpreter.expressions import Evaluator
from rulekit.interpreter.facing import lay
from rulekit.interpreter.recorder import Recorder
from rulekit.program import steps as s
from rulekit.program.chance import Chance, shuffle
from rulekit.program.snapshot import Snapshot
from rulekit.program.types import NONE


def lapped(skips: int, players: int) -> int:
    """As many skips, less whole laps beyond the first, however many seats are in."""
    laps = lcm(*range(1, players + 1))
    return skips if skips < laps else laps + skips % laps


class Executor:
    """Runs the steps of one move, changing `state` in place and telling the recorder.

    Steps that steer the game only take note, in the state's `skips`, `kept`, `given`, `goto` and
    `ended`. `pick(n)`, if given, stands in for the state's generator.
    """

    def __init__(
        self, tables: Tables, state: Snapshot, pick: Callable[[int], int] | None = None
    ) -> None:
        self.program, self.state, self._supplied = tables.program, state, pick
        self.evaluator = Evaluator.of(tables.program, state)
        self.recorder = Recorder(tables, self.evaluator)
        self._commentary_work = 0

    def run(self, block: s.Block) -> None:
        """Raises RuleError, which leaves the state in pieces."""
        outer = len(self.recorder.effects)
        for step in block:
            self._step(step)
        # An effect lasts to the end of the block that it began in.
        del self.recorder.effects[outer:]

    def _step(self, step: s.Step) -> None:
        state, evaluator, recorder = self.state, self.evaluator, self.recorder
        value = evaluator.value
        match step:
            case s.Bind():
                evaluator.slots[step.slot] = value(step.value)
            case s.Pick():
                items = value(step.items)
                evaluator.slots[step.slot] = items[self.pick(len(items))] if items else NONE
            case s.Assign():
                cell, new = value(step.cell), value(step.value)
                recorder.assigning(cell, new)
                state.cells[cell] = new
            case s.SetCardVar():
                self._set_card_var(value(step.card), value(step.column), value(step.value))
            case s.When(commentary=True):
                self._comment(step.then)
            case s.When():
                self.run(step.then if value(step.condition) else step.otherwise)
            case s.Loop():
                for _ in evaluator.rounds(step.clauses):
                    self.run(step.body)
            case s.While():
                rounds = 0
                while value(step.condition):
                    if rounds == limits.WHILE_ROUNDS:
                        raise step.fault.error()
                    rounds += 1
                    self.run(step.body)
            case s.MoveCards():
                cards, zone = evaluator.listed(step.cards), value(step.zone)
                self._move(cards, zone, step.under, step.picked_by, step.turning)
            case s.TurnCards():
                self._turn(evaluator.listed(step.cards), step)
            case s.Draw():
                self._draw(value(step.count), value(step.source), value(step.target), step.turning)
            case s.Shuffle():
                self._shuffle(value(step.zone))
            case s.Gather():
                state.zones, state.turned = [[] for _ in state.zones], {}
                state.zones[step.zone] = list(range(len(self.program.deck.cards)))
                for card in state.zones[step.zone] if self.program.card_vars else ():
                    card_vars.reset(self.program, state, card)
                state.keep_sorted(self.program, step.zone)
            case s.DealRounds():
                self._deal_rounds(step)
            case s.Redeal():
                self.deal()
            case s.Say():
                with evaluator.uncounted():
                    recorder.say(step)
            case s.Show():
                with evaluator.uncounted():
                    cards, players = evaluator.listed(step.cards), evaluator.listed(step.players)
                recorder.show(cards, bit_set(players))
            case s.Fire():
                evaluator.fired.append(step.rule)
                recorder.effect_began(step)
            case s.Reverse():
                state.direction = -state.direction
                recorder.reversed()
            case s.Skip():
                state.skips = lapped(state.skips + value(step.count), self.program.players)
            case s.KeepTurn():
                state.kept = True
            case s.GiveTurn():
                state.given = value(step.player)
            case s.Goto():
                state.goto = step.phase
            case s.EndGame():
                state.ended = True
            case s.ActAs():
                state.player = value(step.player)
            case s.Open():
                recorder.asked(step.question, value(step.players))
            case s.Announce():
                evaluator.fired.append(step.rule)
                items = [evaluator.listed(item) for item in step.items]
                recorder.acted(value(step.move), items, step.audiences, step.by_face)
                state.moves_made, state.entries = state.moves_made + 1, 0
            case s.Ask() | s.Later():
                raise AssertionError("lowering replaces this step")
            case _:
                assert_never(step)

    def pick(self, n: int) -> int:
        if self._supplied and n > 1:
            return self._supplied(n)
        chance = Chance(self.state.chance)
        picked, self.state.chance = chance.pick(n), chance.state
        return picked

    def _comment(self, steps: s.Block) -> None:
        evaluator = self.evaluator
        work, fired, evaluator.work = evaluator.work, len(evaluator.fired), self._commentary_work
        with suppress(RuleError):
            self.run(steps)
        self._commentary_work, evaluator.work = evaluator.work, work
        del evaluator.fired[fired:]

    def deal(self) -> None:
        with self.recorder.dealing():
            self.run(self.program.deal)

    def _put(self, cards: list[int], zone: int, under: bool = False) -> None:
        held = self.state.zones[zone]
        held[:] = cards + held if under else held + cards
        self.state.keep_sorted(self.program, zone)

    def _set_card_var(self, card: int, column: int, new: int) -> None:
        values, index = self.state.card_vars, card * self.program.card_vars.width + column
        old, values[index] = values[index], new
        self.state.keep_sorted(self.program, self.state.zone_of(card))
        self.recorder.card_var_set(card, column, changed=new != old)

    def _move(
        self,
        cards: list[int],
        zone: int,
        under: bool,
        picked_by: Sequence[s.Clearance] = (),
        turning: s.Turning | None = None,
    ) -> None:
        # A card that is listed twice ends up where it is put last.
        cards = [*dict.fromkeys(cards)] if under else [*dict.fromkeys(cards[::-1])][::-1]
        if not cards:
            return
        transfer = self.recorder.before_moving(cards, zone, under, picked_by)
        for sighting in transfer.sightings:
            self.state.zones[sighting.source].remove(sighting.card)
            if sighting.source != zone:
                card_vars.reset(self.program, self.state, sighting.card)
            lay(self.program, self.state, sighting.card, zone, turning.face_up if turning else None)
        self._put(cards, zone, under)
        self.recorder.moved(transfer)

    def _turn(self, cards: list[int], step: s.TurnCards) -> None:
        state, face_up = self.state, step.turning.face_up
        with self.recorder.turning(face_up):
            for card in cards:
                zone = state.zone_of(card)
                if step.fault and self.program.zones[zone].family.is_read_whole:
                    raise step.fault.error()
                lay(self.program, state, card, zone, face_up)
                state.keep_sorted(self.program, zone)

    def _draw(self, count: int, source: int, target: int, turning: s.Turning | None) -> None:
        held, restock = self.state.zones[source], self.program.zones[source].restock
        while count > 0 and source != target:
            if not held and restock:
                self._move(self.evaluator.listed(restock), source, under=False)
                self._shuffle(source)
            if not held:
                return
            top_first = held[::-1][:count]
            self._move(top_first, target, under=False, turning=turning)
            count -= len(top_first)

    def _shuffle(self, zone: int) -> None:
        if self.state.zones[zone] and not self.program.zones[zone].family.sorted:
            shuffle(self.state.zones[zone], self.pick)
            for card in filter(self.state.turned.get, self.state.zones[zone]):
                del self.state.turned[card]
            self.recorder.shuffled(zone)

    def _deal_rounds(self, step: s.DealRounds) -> None:
        pack, seats = self.state.zones[step.source], len(step.targets)
        total = len(pack) if step.count is None else self.evaluator.value(step.count) * seats
        if total > len(pack):
            raise step.fault.error()
        dealt = [pack.pop() for _ in range(total)]
        for turn, target in enumerate(step.targets):
            self._put(dealt[turn::seats], target)
