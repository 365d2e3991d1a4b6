"""In `ask ... together`, gives an answer a twin in place of a card that an earlier one took."""

from collections.abc import Callable, Sequence

from rulekit.check import build
from rulekit.check.values import item_of
from rulekit.lower.pauses.storage import Storage, Store
from rulekit.program import Program
from rulekit.program import expr as e
from rulekit.program import steps as s
from rulekit.program.facts import Facts, list_type
from rulekit.program.machine import Action
from rulekit.program.types import BOOL, Kind, ListOf, Scalar


class TakenTwins:
    """For one question. The steps of `remember` run once all have chosen, before any answer."""

    def __init__(
        self,
        storage: Storage,
        program: Program,
        answers: Sequence[Action],
        stores: Sequence[Sequence[Store]],
    ) -> None:
        self._storage, self._program = storage, program
        self._card = Scalar(Kind.CARD, 0, len(program.deck.cards) - 1)
        self._stores = [
            store
            for answer, kept in zip(answers, stores, strict=True)
            for parameter, store in zip(answer.parameters, kept, strict=True)
            if parameter.mode == "face"
        ]
        self.remember: list[s.Step] = []
        lists = (cards for answer in answers for cards in answer.shown)
        self._shown = [(cards, self._kept(storage.copy(cards))) for cards in lists]
        tells_apart = self._stores and program.tells_twins_apart
        self._looks = self._kept(self._first_alike()) if tells_apart else None

    def _kept(self, value: e.Expr) -> e.Local:
        slot = self._storage.secret(value.type)
        self.remember.append(s.Bind(slot.slot, value))
        return slot

    def _first_alike(self) -> e.Expr:
        """For each card, the first that lies in the same zone and shows the same to all."""
        storage, program = self._storage, self._program
        zones = Scalar(Kind.ZONE, 0, len(program.zones) - 1)

        def look(card: e.Expr) -> list[e.Expr]:
            columns = enumerate(program.card_vars.columns[: program.card_vars.public])
            return [
                self._face(card),
                e.ZoneOf(zones, card),
                *([e.Lies(BOOL, card, True)] if program.turns_cards else ()),
                *(e.CardVar(each.family.type, card, build.number(n)) for n, each in columns),
            ]

        numbers = build.every(Scalar(Kind.INT, 0, self._card.high))
        outer, one = storage.each(numbers)
        firsts = tuple(map(program.deck.cards.index, program.deck.cards))
        most = max(card - first for card, first in enumerate(firsts)) + 1
        twins = ListOf(item_of(numbers.type), most)
        inner, other = storage.each(e.Range(twins, build.lookup(Kind.INT, firsts, one), one, None))
        pairs = zip(*(look(e.Cast(self._card, each)) for each in (one, other)), strict=True)
        same = e.Only(build.logical("and", [build.compare("==", *pair) for pair in pairs]))
        first = e.Fold(item_of(numbers.type).or_none(), "first", (inner, same), other, None, None)
        type_ = ListOf(item_of(first.type), len(program.deck.cards))
        return e.Fold(type_, "list", (outer,), first, None, None)

    def _face(self, card: e.Expr) -> e.Expr:
        return build.lookup(Kind.INT, self._program.deck.cards, card)

    def _those(self, cards: e.Expr, test: Callable[[e.Expr], e.Expr]) -> e.Expr:
        loop, card = self._storage.each(cards)
        type_ = ListOf(self._card, build.max_length(cards))
        return e.Fold(type_, "list", (loop, e.Only(test(card))), card, None, None)

    def _any(self, items: e.Expr, test: Callable[[e.Expr], e.Expr]) -> e.Expr:
        loop, item = self._storage.each(items)
        return e.Fold(BOOL, "any", (loop,), test(item), None, None)

    def _loaded(self, store: Store, seat: e.Expr) -> e.Expr:
        return _listed(self._storage.load(store, seat))

    def chosen(self, answer: Action, stores: Sequence[Store], index: int) -> e.Expr:
        """What a parameter that chose by face is bound to. The earlier ones are bound already."""
        storage, parameter = self._storage, answer.parameters[index]
        loaded = self._loaded(stores[index], storage.me)
        held, options = storage.local(loaded.type), storage.local(parameter.options.type)
        missing = self._those(held, lambda card: build.negate(_has(options, card)))
        gone = storage.local(missing.type)
        reserved = [
            _listed(each.bound) if n < index else self._loaded(stores[n], storage.me)
            for n, each in enumerate(answer.parameters)
            if each.mode == "face"
        ]
        free = self._free(options, reserved, gone)
        spare = storage.local(free.type)
        loop, card = storage.each(held)

        def is_twin(other: e.Expr) -> e.Expr:
            return build.compare("==", self._face(other), self._face(card))

        def twin(place: e.Expr) -> e.Expr:
            found = e.Item(self._card.or_none(), self._those(spare, is_twin), place)
            return storage.or_else(lambda some: some, found, card)

        new = storage.or_else(twin, build.find(card, self._those(gone, is_twin)), card)
        type_ = ListOf(self._card, build.max_length(held))
        replaced = build.let([(spare.slot, free)], e.Fold(type_, "list", (loop,), new, None, None))
        cards = build.let(
            [(options.slot, storage.copy(parameter.options)), (gone.slot, missing)],
            build.choice(build.compare(">", build.size(gone), build.number(0)), replaced, held),
        )
        if Facts(self._program)(parameter.options).fails:
            # An earlier answer may have removed what the choices read, so look only on a clash.
            cards = build.choice(self._is_contested(held), cards, held)
        cards = build.let([(held.slot, loaded)], cards)
        if parameter.some:
            return cards
        first = e.Item(self._card.or_none(), cards, build.number(0))
        return e.Cast(item_of(parameter.bound.type), first)

    def _free(self, options: e.Expr, reserved: Sequence[e.Expr], gone: e.Expr) -> e.Expr:
        """The choices that the answer has no other use for, those that look as `gone` did first."""
        storage, most = self._storage, list_type(options).max_length
        loop, place = storage.each(storage.below(build.size(options), most))
        item = e.Item(self._card.or_none(), options, place)
        card = e.Cast(self._card, item)
        tests = [build.is_some(item), build.compare("==", build.find(card, options), place)]
        tests += [build.negate(_has(cards, card)) for cards in reserved]
        for now, then in self._shown:
            # A card that has come to the shown end of a zone since was never on offer.
            is_new = [_has(storage.copy(now), card), build.negate(_has(then, card))]
            tests.append(build.negate(build.logical("and", is_new)))
        clauses, type_ = (loop, e.Only(build.logical("and", tests))), ListOf(self._card, most)
        if not (looks := self._looks):
            return e.Fold(type_, "list", clauses, card, None, None)

        def look(of: e.Expr) -> e.Expr:
            return e.Item(item_of(looks.type), looks, build.cast(of, Kind.INT))

        alike = self._any(gone, lambda other: build.compare("==", look(other), look(card)))
        return e.Fold(type_, "sorted", clauses, card, build.negate(alike), None)

    def _is_contested(self, held: e.Expr) -> e.Expr:
        storage = self._storage

        def chose_one(seat: e.Expr) -> e.Expr:
            theirs = (self._loaded(store, seat) for store in self._stores)
            same = [self._any(cards, lambda card: _has(held, card)) for cards in theirs]
            is_another = build.compare("!=", seat, storage.me)
            return build.logical("and", [is_another, build.logical("or", same)])

        return self._any(build.every(storage.seat), chose_one)


def _listed(cards: e.Expr) -> e.Expr:
    return cards if isinstance(cards.type, ListOf) else build.items([cards])


def _has(cards: e.Expr, card: e.Expr) -> e.Expr:
    return build.is_some(build.find(card, cards))
