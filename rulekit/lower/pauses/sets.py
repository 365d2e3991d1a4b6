"""Turns an action with a `some` parameter into picking one card at a time."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile
from math import prod

from rulekit import limits
from rulekit.check import build
from rulekit.check.values import item_of
from rulekit.lower.pauses.storage import Storage, Store, when
from rulekit.program import Program
from rulekit.program import expr as e
from rulekit.program import steps as s
from rulekit.program.facts import list_type
from rulekit.program.machine import Action, Check, Parameter
from rulekit.program.traverse import descendants
from rulekit.program.types import BOOL, Kind, ListOf, Scalar

# With more cards than this to pick from, advice looks only at the smallest sets that are legal.
_SMALL_POOL = 13


def _before_the_set(action: Action) -> list[Check]:
    """The first conditions, as far as they do not read the set. They spare a search of all sets."""
    slot = action.parameters[-1].slot

    def ignores_it(check: Check) -> bool:
        nodes = descendants(check.condition)
        return not any(isinstance(node, e.Local) and node.slot == slot for node in nodes)

    return list(takewhile(ignores_it, action.require))


class Sets:
    """`picked` has each seat's cards so far, sorted."""

    def __init__(self, storage: Storage, program: Program) -> None:
        self._storage, self._picking = storage, storage.control.picking[0]
        self._card = Scalar(Kind.CARD, 0, len(program.deck.cards) - 1)
        sizes = [
            list_type(action.parameters[-1].bound).max_length
            for action in program.actions
            if action.picks_a_set
        ]
        self._store = storage.own("picked", ListOf(self._card, max(sizes)), True) if sizes else None
        store, seats = self._store, range(program.players)
        rows = [store.first + seat * store.width for seat in seats] if store else []
        self.picked_cells = tuple(range(row, row + store.width) for row in rows if store)
        self._faces, self._twins = program.deck.cards, None
        self.picked_twins: tuple[int, ...] = ()
        if store and program.tells_twins_apart:
            argument = Scalar(Kind.INT, 0, len(program.deck.twins) - 1)
            twins = self._twins = storage.own("picked_twins", ListOf(argument, max(sizes)))
            self.picked_twins = tuple(twins.first + seat * twins.width + 1 for seat in seats)

    def unless_picking(self, action: Action, key: int = 0) -> Action:
        """The action, on offer only to a seat that is picking no set, or the one with this key."""
        storage = self._storage
        free = (storage.holds(self._picking, "==", value, storage.me) for value in {0, key})
        condition = build.logical("and", [build.logical("or", free), action.when.condition])
        return replace(action, when=replace(action.when, condition=condition))

    def _picked(self) -> e.Expr:
        assert self._store
        return self._storage.load(self._store, self._storage.me)

    def _without(self, cards: e.Expr, taken: e.Expr) -> e.Expr:
        """By physical card, so that a twin stays."""
        loop, card = self._storage.each(cards)
        tests = [build.is_some(card), build.negate(build.is_some(build.find(card, taken)))]
        clauses = loop, e.Only(build.logical("and", tests))
        type_ = ListOf(self._card, build.max_length(cards))
        return e.Fold(type_, "list", clauses, e.Cast(self._card, card), None, None)

    def _sorted(self, cards: e.Expr, type_: ListOf) -> e.Expr:
        loop, card = self._storage.each(cards)
        return e.Fold(type_, "sorted", (loop,), card, None, None)

    def _as_a_set(self, cards: e.Expr, type_: ListOf, parameter: Parameter) -> e.Expr:
        """Sorted by face. Twins that vars may tell apart keep their order among the choices."""
        if parameter.kind is not Kind.TWIN:
            return self._sorted(cards, type_)
        storage = self._storage
        (loop, card), options = storage.each(cards), storage.local(parameter.options.type)
        place = storage.or_else(lambda n: n, build.find(card, options), build.number(0))
        face = build.lookup(Kind.INT, self._faces, card)
        key = storage.plus(storage.plus(face, limits.LIST_LENGTH, "*"), place)
        ordered = e.Fold(type_, "sorted", (loop,), card, key, None)
        return build.let([(options.slot, storage.copy(parameter.options))], ordered)

    def _note_twin(self, action: Action) -> list[s.Step]:
        """Adds the argument of the pick that is being made to those of the earlier ones."""
        if not self._twins:
            return []
        storage, size = self._storage, action.parameters[-1].size
        offset = storage.plus(storage.get(storage.control.move), action.first_id, "-")
        row = storage.plus(storage.me, self._twins.width, "*")
        place = storage.plus(row, build.size(self._picked()))
        return [storage.set(self._twins.first + 1, storage.plus(offset, size, "%"), place)]

    def _over_sets(
        self, action: Action, begun: e.Expr, reducer: e.Reducer, element: e.Expr, sizes: e.Expr
    ) -> e.Expr:
        """Reduces `element` over the legal sets of these sizes that have the cards `begun`.

        The conditions `_before_the_set` are taken to hold.
        """
        storage, last, type_ = (
            self._storage,
            action.parameters[-1],
            list_type(action.parameters[-1].bound),
        )
        have, rest = (
            storage.local(begun.type),
            storage.local(ListOf(self._card, build.max_length(last.options))),
        )
        loop, size = storage.each(sizes)
        missing = storage.plus(size, build.size(have), "-")
        lacking = e.Fold(
            ListOf(item_of(missing.type), build.max_length(sizes)),
            "list",
            (loop,),
            missing,
            None,
            None,
        )
        more, whole = storage.local(replace(type_, item=self._card)), storage.local(type_)
        joined = e.Concat(ListOf(self._card, type_.max_length), have, more, None)
        is_begun = build.max_length(begun) or last.kind is Kind.TWIN
        cards = self._as_a_set(joined, type_, last) if is_begun else more

        def of_the_set(node: e.Expr) -> e.Expr:
            inside = storage.copy(node, {last.slot: whole.slot})
            return storage.copy(build.let([(whole.slot, cards)], inside))

        clauses: list[e.Clause] = [e.EachSubset(more.slot, rest, lacking)]
        if checks := action.require[len(_before_the_set(action)) :]:
            clauses.append(e.Only(of_the_set(build.logical("and", [c.condition for c in checks]))))
        result = BOOL if reducer == "any" else item_of(element.type).or_none()
        element = element if isinstance(element, e.Const) else of_the_set(element)
        fold = e.Fold(result, reducer, tuple(clauses), element, None, None)
        bound = [(have.slot, begun), (rest.slot, self._without(last.options, have))]
        return storage.copy(build.let(bound, fold), span=last.span)

    def exists(self, action: Action) -> e.Expr:
        """Whether some set is legal, given the earlier parameters."""
        last = action.parameters[-1]
        assert last.some
        nothing = e.Items(ListOf(self._card, 0), ())
        found = self._over_sets(action, nothing, "any", build.TRUE, last.some)
        return build.logical("and", [*(c.condition for c in _before_the_set(action)), found])

    def _advice(self, action: Action, begun: e.Expr) -> e.Expr:
        """That of the best set that the pick can still become."""
        last, storage = action.parameters[-1], self._storage
        assert last.some
        if isinstance(action.advice, e.Const):
            return action.advice
        loop, size = storage.each(self._sorted(last.some, list_type(last.some)))
        fits = self._over_sets(action, begun, "any", build.TRUE, build.items([size]))
        least = e.Fold(
            item_of(size.type).or_none(), "first", (loop, e.Only(fits)), size, None, None
        )
        # Each value of an earlier parameter would have all the sets weighed again.
        most = _SMALL_POOL if len(action.parameters) == 1 else 0
        few = build.compare("<=", build.size(last.options), build.number(most))
        sizes = build.choice(few, last.some, build.items([e.Cast(item_of(size.type), least)]))
        best = self._over_sets(action, begun, "max", action.advice, sizes)
        return storage.copy(e.Cast(item_of(action.advice.type), best))

    def actions(self, action: Action, stores: Sequence[Store], made: s.Block) -> list[Action]:
        """The picks, and being done. They fill in `stores`, one a parameter, and run `made`."""
        storage, me, key = self._storage, self._storage.me, action.first_id + 1
        *earlier, last = action.parameters
        assert last.some and self._store
        kept = [(store, each.bound) for store, each in zip(stores, earlier, strict=False)]
        same = [build.compare("==", slot, storage.load(store, me)) for store, slot in kept]
        fresh = storage.holds(self._picking, "==", 0, me)
        goes_on = build.logical("or", [fresh, build.logical("and", same)])
        note = [step for store, slot in kept for step in storage.save(store, slot, me)]

        def check(name: str, text: str, condition: e.Expr) -> Check:
            return Check(name, text, True, last.span, condition)

        nothing = storage.set(self._store.first, 0, storage.plus(me, self._store.width, "*"))

        def finish(cards: e.Expr) -> list[s.Step]:
            return [
                *storage.save(stores[-1], cards, me),
                storage.set(self._picking, 0, me),
                nothing,
                *made,
            ]

        type_, card = list_type(action.parameters[-1].bound), storage.local(self._card)
        begun = e.Concat(
            ListOf(self._card, type_.max_length), self._picked(), build.items([card]), None
        )
        now = storage.local(type_)
        most = self._storage.each(last.some)
        largest = e.Fold(item_of(last.some.type).or_none(), "max", (most[0],), most[1], None, None)
        is_full = build.compare("==", build.size(now), largest)
        go_on = [*storage.save(self._store, now, me), storage.set(self._picking, key, me)]
        unfinished = check(last.name, "The set must go on as it began.", goes_on)
        room = build.compare("<", build.size(self._picked()), build.number(type_.max_length))
        can_become = build.logical(
            "and", [room, self._over_sets(action, begun, "any", build.TRUE, last.some)]
        )
        options = self._without(last.options, self._picked())
        one_card = replace(last, slot=card.slot, options=options, some=None, refusal=())
        if last.kind is Kind.TWIN:
            one_card = replace(one_card, options=storage.copy(last.options), is_a_pick=True)
        count = prod(each.size for each in earlier)
        offered = replace(self.unless_picking(action, key), silent=True, written=action)
        pick = replace(
            offered,
            id_count=count * last.size,
            parameters=(*earlier, one_card),
            require=(
                unfinished,
                *_before_the_set(action),
                check(last.name, "No legal set has these cards.", can_become),
            ),
            advice=self._advice(action, begun),
            body=(
                *note,
                *self._note_twin(action),
                s.Bind(now.slot, self._as_a_set(begun, type_, last)),
                when(is_full, *finish(now), otherwise=go_on),
            ),
            suffix="...",
        )

        def of_the_picked(node: e.Expr) -> e.Expr:
            return e.Let(node.type, last.slot, self._picked(), node)

        sized = build.is_some(build.find(build.size(self._picked()), last.some))
        done = replace(
            offered,
            first_id=action.first_id + pick.id_count,
            id_count=count,
            parameters=tuple(earlier),
            require=(
                unfinished,
                check(last.name, "The set needs more cards.", sized),
                *(each.mapped(of_the_picked) for each in action.require),
            ),
            advice=of_the_picked(action.advice),
            body=(*note, s.Bind(now.slot, self._picked()), *finish(now)),
            suffix="done",
        )
        return [pick, done]
