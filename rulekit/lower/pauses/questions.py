"""Writes `Ask` and `Later` out in ordinary steps, and makes the actions of each question."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from rulekit import limits
from rulekit.check import build
from rulekit.check.context import Context
from rulekit.check.values import item_of
from rulekit.lower.pauses.arguments import without_live_arguments
from rulekit.lower.pauses.queue import Queue
from rulekit.lower.pauses.segments import Segments
from rulekit.lower.pauses.sets import Sets
from rulekit.lower.pauses.storage import Storage, Store, switch, when
from rulekit.lower.pauses.taken_twins import TakenTwins
from rulekit.program import Program
from rulekit.program import expr as e
from rulekit.program import steps as s
from rulekit.program.machine import Action, Check, Question, map_template
from rulekit.program.pauses import Stage
from rulekit.program.traverse import descendants, map_blocks
from rulekit.program.types import BOOL, Kind, ListOf, Scalar


class Expander:
    def __init__(self, ctx: Context, program: Program) -> None:
        self._ctx, self._program = ctx, program
        storage = self.storage = Storage(ctx, program)
        self._control, self._me = storage.control, storage.me
        self.segments, self.sets = Segments(storage), Sets(storage, program)
        self._queue = Queue(storage, program.deferred) if program.deferred else None
        # Where the steps of a root go when they are done.
        self._end = self.segments.new() if self._queue else self.segments.exit
        self._choices = 0
        self.questions: list[Question] = []
        self._sifts: list[s.Block] = []
        self._reminders: list[s.Block] = []

    # Roots

    def root(
        self, block: s.Block, stage: Stage, action: Action | None = None
    ) -> Callable[[], s.Block]:
        """What is left of a block in its place. Call the result once the continuation is made."""
        if not any(isinstance(node, s.Ask | s.Later) for node in descendants(*block)):
            return lambda: block
        parameters = action.parameters if action else ()
        first = self._segments_of(self._expanded(without_live_arguments(block, parameters)))
        return lambda: self.segments.entry(first, stage, [each.slot for each in parameters])

    def _segments_of(self, steps: Sequence[s.Step]) -> int:
        first = self.segments.new()
        self.segments.add(self.segments.cut(steps, first), self.segments.jump(self._end))
        return first

    def phase_actions(self, actions: Sequence[Action]) -> Callable[[], tuple[Action, ...]]:
        """As `root`."""
        picking = any(action.picks_a_set for action in actions)
        makers = [self._phase_action(action, picking) for action in actions]
        return lambda: tuple(action for make in makers for action in make())

    def _phase_action(self, action: Action, picking: bool) -> Callable[[], list[Action]]:
        if not action.picks_a_set:
            body = self.root(action.body, Stage.MOVE, action)
            plain = self.sets.unless_picking(action) if picking else action
            return lambda: [replace(plain, body=body(), written=action)]
        choice, stores = self._room_for(action)
        first = self._segments_of(self._performed(action, choice, stores))
        made = (self._note_choice(choice), *self.segments.entry(first, Stage.MOVE))
        return lambda: [self._alone(each) for each in self.sets.actions(action, stores, made)]

    def finish(self) -> tuple[s.Block, s.Block]:
        """The continuation, and the steps that reopen a question."""
        segments, storage = self.segments, self.storage
        if self._queue:
            firsts = [
                self._segments_of([*self._queue.pop(number), *self._expanded(each.body)])
                for number, each in enumerate(self._program.deferred)
            ]
            jumps = [*map(segments.jump, firsts)]
            segments.add(self._end, self._queue.next_step(jumps, segments.jump(segments.exit)))
        question = storage.get(self._control.question)
        pairs = zip(self._sifts, self._reminders, strict=True)
        sifts = [segments.standing_alone((*sift, *reminder)) for sift, reminder in pairs]
        # Without this, a seat that has declined would be offered its answers again.
        awaited = [(self._insist_on_an_actor(each),) for each in self.questions]
        reopen = (
            *switch(question, sifts, first=1),
            self._choose_actor(stays=True),
            *switch(question, awaited, first=1),
        )
        message = f"one move went round its questions more than {limits.WHILE_ROUNDS:,} times"
        return segments.continuation(e.Fault("endless-loop", message, storage.span)), reopen

    def _expanded(self, block: s.Block) -> s.Block:
        def expand(step: s.Step) -> Sequence[s.Step]:
            if isinstance(step, s.Later):
                assert self._queue
                return self._queue.push(step)
            return self._question(step) if isinstance(step, s.Ask) else [step]

        return map_blocks(block, lambda steps: tuple(new for old in steps for new in expand(old)))

    # A choice that is made in silence, and acted on later

    def _room_for(self, action: Action, choice: int | None = None) -> tuple[int, list[Store]]:
        """For each seat: the id of its move plus 1, and what the parameters are bound to."""
        self._choices += 1
        name, storage = f"choice.{self._choices}", self.storage
        stores = [storage.own(f"{name}.{each.name}", each.bound.type) for each in action.parameters]
        return storage.per_seat(
            name, self._program.move_count
        ) if choice is None else choice, stores

    def _note_choice(self, choice: int) -> s.Step:
        storage = self.storage
        return storage.set(choice, storage.plus(storage.get(self._control.move), 1), self._me)

    def _performed(
        self, action: Action, choice: int, stores: Sequence[Store], taken: TakenTwins | None = None
    ) -> list[s.Step]:
        storage, parameters = self.storage, action.parameters
        slots = [each.bound for each in parameters]
        announce = s.Announce(
            action.rule,
            storage.plus(storage.get(choice, self._me), -1),
            tuple(slots),
            tuple(each.audience for each in parameters),
            tuple(each.mode == "face" for each in parameters),
        )
        loads = [
            s.Bind(each.slot, taken.chosen(action, stores, index))
            if taken and each.mode == "face"
            else s.Bind(each.slot, storage.load(stores[index], self._me))
            for index, each in enumerate(parameters)
        ]
        body = self._expanded(without_live_arguments(action.body, parameters))
        return [*loads, announce, storage.set(choice, 0, self._me), *body]

    def _alone(self, action: Action) -> Action:
        """A copy with slots of its own, which loads the arguments that the question gave it."""
        own = {each.slot: self.storage.local(BOOL).slot for each in action.parameters}

        def copied(node: Any, told: bool = True) -> Any:
            if isinstance(node, tuple):
                inside = self.storage.copy(when(build.TRUE, *node), dict(own)).then
            else:
                inside = node and self.storage.copy(node, dict(own))
            return inside and self.segments.standing_alone(inside, own.values(), told)

        parameters = (
            replace(
                p,
                slot=own[p.slot],
                options=copied(p.options),
                some=copied(p.some),
                usual=copied(p.usual),
                refusal=map_template(p.refusal, copied),
            )
            for p in action.parameters
        )
        written = action.written
        return replace(
            action,
            last_resort=copied(action.last_resort),
            when=action.when.mapped(copied),
            parameters=tuple(parameters),
            require=tuple(check.mapped(copied) for check in action.require),
            advice=copied(action.advice),
            shown=tuple(map(copied, action.shown)),
            body=copied(action.body) if action.silent else action.body,
            # A whole set is judged by this one.
            written=self._alone(written) if written and action.suffix else written,
            given=tuple(
                (name, copied(x)) for name, x in action.given if self.segments.is_at_hand(x)
            ),
        )

    # Questions

    def _question(self, step: s.Ask) -> list[s.Step]:
        storage, control = self.storage, self._control
        answers = [self._program.answers[index] for index in step.answers]
        choice = storage.per_seat(f"answer.{len(self.questions)}", self._program.move_count)
        stores = [self._room_for(answer, choice)[1] for answer in answers]
        number = self._declare(step, answers, choice, stores)

        asker, answered = storage.local(storage.seat), storage.public(f"answered.{number}", 1)
        named, seat = storage.each(step.players)
        present = e.Cast(storage.seat, seat)
        clauses = named, e.Only(build.is_some(seat))
        listed = e.Fold(
            ListOf(storage.seat, build.max_length(step.players)),
            "list",
            clauses,
            present,
            None,
            None,
        )
        players = storage.local(ListOf(storage.seat, self._program.players))
        loop, player = storage.each(players)

        may_clash = step.manner == "together" and self._program.deck.has_twins
        taken = TakenTwins(storage, self._program, answers, stores) if may_clash else None
        made = storage.get(choice, player)
        perform: list[s.Step] = []
        for answer, kept in zip(answers, stores, strict=True):
            ids = build.number(answer.first_id), build.number(answer.first_id + answer.id_count)
            is_it = build.logical(
                "and", [build.compare(">", made, ids[0]), build.compare("<=", made, ids[1])]
            )
            perform.append(when(is_it, *self._performed(answer, choice, kept, taken)))
        act = [s.ActAs(player), self._stop_at_the_cap(), storage.set(answered, 1), *perform]
        chose = [storage.holds(choice, "!=", 0, player)]
        chose += [storage.holds(answered, "==", 0)] * (step.manner == "invite")
        act_on_it = when(build.logical("and", chose), *act)
        rounds: list[s.Step]
        if step.manner == "ask":
            alone = self._collect(number, step, build.items([player]), choice)
            rounds = [s.Loop((loop,), (s.ActAs(asker), *alone, act_on_it))]
        else:
            rounds = self._collect(number, step, players, choice)
            rounds += [*(taken.remember if taken else ()), s.Loop((loop,), (act_on_it,))]
        return [
            s.Bind(asker.slot, self._me),
            s.Bind(players.slot, e.Distinct(ListOf(storage.seat, self._program.players), listed)),
            storage.set(answered, 0),
            *rounds,
            # An answer that came second is dropped.
            *(storage.set(choice + seat, 0) for seat in range(len(control.asked))),
            s.ActAs(asker),
            *([when(storage.holds(answered, "==", 0), *step.otherwise)] if step.otherwise else []),
        ]

    def _below_the_cap(self) -> e.Expr:
        most = self._program.ending.max_moves
        made = e.Register(Scalar(Kind.INT, 0, most), "moves_made")
        return build.compare("<", made, build.number(most))

    def _stop_at_the_cap(self) -> s.Step:
        abandon = self.storage.set(self._control.stage, Stage.ABANDONED)
        return when(build.negate(self._below_the_cap()), abandon)

    def _asked(
        self, *conditions: Callable[[e.Expr], e.Expr]
    ) -> tuple[tuple[e.Clause, ...], e.Expr]:
        """A loop over those whom the open question names, in order, and the seat in each round."""
        storage = self.storage
        loop, place = storage.each(build.every(replace(storage.seat, kind=Kind.INT)))
        entry = storage.get(self._control.asked[0], place, len(self._control.asked))
        seat = e.Cast(storage.seat, storage.plus(entry, -1))
        tests = [build.compare("!=", entry, build.number(0)), *(test(seat) for test in conditions)]
        return (loop, *map(e.Only, tests)), seat

    def _is_pending(self, seat: e.Expr) -> e.Expr:
        return self.storage.holds(self._control.pending[0], "!=", 0, seat)

    def _choose_actor(self, stays: bool = False) -> s.Step:
        clauses, seat = self._asked(self._is_pending)
        first = e.Fold(self.storage.seat.or_none(), "first", clauses, seat, None, None)
        act = s.ActAs(self.storage.or_else(lambda found: found, first, self._me))
        return when(build.negate(self._is_pending(self._me)), act) if stays else act

    def _insist_on_an_actor(self, question: Question) -> s.Step:
        storage, pending = self.storage, self._control.pending[0]
        value = build.ensure(storage.get(pending, self._me), Scalar(Kind.INT, 1, 1), question.stuck)
        return storage.set(pending, value, self._me)

    def _collect(self, number: int, step: s.Ask, players: e.Expr, choice: int) -> list[s.Step]:
        """Opens a question, and waits until enough have answered."""
        storage, control = self.storage, self._control
        loop, place = storage.each(storage.below(build.size(players), len(control.asked)))
        seat = e.Cast(storage.seat, e.Item(storage.seat.or_none(), players, place))
        # At the cap an invitation goes on as if nobody could answer, which gives nothing away.
        may_answer = build.cast(self._below_the_cap(), Kind.INT)
        name = storage.set(control.asked[0], storage.plus(seat, 1), place)
        await_it = storage.set(
            control.pending[0], may_answer if step.manner == "invite" else 1, seat
        )

        def is_in_the_running(seat: e.Expr) -> e.Expr:
            chosen = storage.holds(choice, "!=", 0, seat)
            return build.logical("or", [self._is_pending(seat), chosen])

        # An invitation is settled once the first seat that has not dropped out has answered.
        clauses, first = self._asked(
            is_in_the_running if step.manner == "invite" else self._is_pending
        )
        waits = e.Fold(BOOL.or_none(), "first", clauses, self._is_pending(first), None, None)
        wait = self._choose_actor(), storage.set(control.question, number + 1)
        stuck = self.questions[number].stuck
        return [
            *([] if step.manner == "invite" else [self._stop_at_the_cap()]),
            s.Open(number, players),
            s.Loop((loop,), (name, await_it)),
            *storage.copy(when(build.TRUE, *self._sifts[number])).then,
            s.While(build.compare("==", waits, build.TRUE), wait, stuck),
            *(
                storage.set(cell, 0)
                for cells in (control.asked, control.pending, control.picking)
                for cell in cells
            ),
            *(storage.set(cells[0], 0) for cells in self.sets.picked_cells),
        ]

    def _declare(
        self, step: s.Ask, answers: Sequence[Action], choice: int, stores: Sequence[Sequence[Store]]
    ) -> int:
        """Adds a question with its actions, and the steps that sift out who cannot answer it."""
        storage, control, me = self.storage, self._control, self._me
        settle = storage.set(control.pending[0], 0, me), storage.set(control.question, 0)
        made = self._note_choice(choice), *settle
        actions = []
        for answer, kept in zip(answers, stores, strict=True):
            if answer.picks_a_set:
                actions += self.sets.actions(answer, kept, made)
                continue
            pairs = zip(kept, answer.parameters, strict=True)
            saves = [each for store, p in pairs for each in storage.save(store, p.bound, me)]
            actions.append(replace(answer, body=(*saves, *made), silent=True, written=answer))
        if step.manner == "invite":
            waiting = Check(
                "when", "Pass up the invitation.", True, step.span, self._is_pending(me)
            )
            last_id = self._program.move_count - 1
            actions.append(
                Action(
                    "decline",
                    answers[0].rule,
                    last_id,
                    1,
                    build.FALSE,
                    waiting,
                    (),
                    (),
                    build.number(0),
                    settle,
                    silent=True,
                )
            )
        if any(answer.picks_a_set for answer in answers):
            actions = [each if each.suffix else self.sets.unless_picking(each) for each in actions]
        actions.sort(key=lambda action: action.first_id)

        secret = any(answer.secret for answer in answers)
        able = [self._has_a_move(answer) for answer in answers]
        if secret and step.manner == "invite":
            able.insert(0, storage.holds(control.patient, "!=", 0))
        before, (clauses, seat) = storage.local(storage.seat), self._asked(self._is_pending)
        drop = when(build.negate(build.logical("or", able)), storage.set(control.pending[0], 0, me))
        self._sifts.append(
            (s.Bind(before.slot, me), s.Loop(clauses, (s.ActAs(seat), drop)), s.ActAs(before))
        )
        self._reminders.append(self._reminder(answers))

        name = " or ".join(answer.name for answer in answers)
        stuck = e.Fault("no-legal-move", f"nobody who was asked can answer `{name}`", step.span)
        self.questions.append(
            Question(name, step.manner, secret, tuple(map(self._alone, actions)), stuck)
        )
        return len(self.questions) - 1

    def _reminder(self, answers: Sequence[Action]) -> s.Block:
        """Shows the cards again, since in a sample the other seats remember nothing."""
        storage, shows = self.storage, list[s.Step]()
        for cards in (cards for answer in answers for cards in answer.shown):
            held = storage.local(cards.type)
            shows += s.Bind(held.slot, storage.copy(cards)), s.Show(held, build.items([self._me]))
        if not shows:
            return ()
        before, (clauses, seat) = storage.local(storage.seat), self._asked(self._is_pending)
        each = s.Loop(clauses, (s.ActAs(seat), *shows))
        return s.Bind(before.slot, self._me), each, s.ActAs(before)

    def _has_a_move(self, answer: Action) -> e.Expr:
        plain = answer.parameters[: -1 if answer.picks_a_set else None]
        clauses: list[e.Clause] = []
        for parameter in plain:
            item = e.Local(item_of(parameter.options.type), parameter.slot)
            clauses += [e.Each(parameter.slot, parameter.options), e.Only(build.is_some(item))]
            self._ctx.loop_spans[parameter.slot] = parameter.span
        legal = build.logical("and", [check.condition for check in answer.require])
        if answer.picks_a_set:
            legal = self.sets.exists(answer)
        if clauses:
            legal = e.Fold(BOOL, "any", tuple(clauses), legal, None, None)
        return self.storage.copy(build.logical("and", [answer.when.condition, legal]))
