"""Code for generators: nested loops, and the reductions over them."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager

from rulekit import limits
from rulekit.program import expr
from rulekit.program.expr import Clause
from rulekit.program.facts import list_type
from rulekit.program.types import NONE, ListOf
from rulekit.wasm.assembly import I32, I64
from rulekit.wasm.generate import lists, rearrange, scalars, sequences, set_folds, world
from rulekit.wasm.generate.best_groups import each_best_group
from rulekit.wasm.generate.context import Code
from rulekit.wasm.generate.sequences import Ascending, Builder, Stored, detached, end_item, stored


@contextmanager
def rounds(
    c: Code,
    clauses: Sequence[Clause],
    source: sequences.Sequence | None = None,
    *,
    changing: bool = False,
) -> Iterator[None]:
    """Runs its body inside the clauses' loops, with their slots bound.

    `source` is the first clause's list, if that has been worked out. `changing` says that the
    body may change the state, so that the lists must be snapshots.
    """
    with ExitStack() as loops:
        for clause in clauses:
            if isinstance(clause, expr.Only):
                loops.enter_context(c.f.when(scalars.value(c, clause.condition)))
                continue
            items, source = source or lists.items(c, clause.items), None
            capacity = list_type(clause.items).max_length
            if changing:
                items = detached(c.f, items, capacity)
            if isinstance(clause, expr.Each):
                c.scalars[clause.slot] = loops.enter_context(items.each(c.f))
            elif isinstance(clause, expr.EachBestGroup):
                groups = each_best_group(c, clause, stored(c.f, items, capacity))
                c.lists[clause.slot] = loops.enter_context(groups)
            else:
                sizes = lists.items(c, clause.sizes)
                sizes = detached(c.f, sizes, list_type(clause.sizes).max_length)
                subsets = _subsets(c, stored(c.f, items, capacity), sizes, capacity)
                c.lists[clause.slot] = loops.enter_context(subsets)
        yield


@contextmanager
def _subsets(c: Code, items: Stored, sizes: sequences.Sequence, capacity: int) -> Iterator[Stored]:
    f = c.f
    length = f.keep(items.length)
    places, chosen = f.scratch(capacity + 1), f.scratch(capacity)
    with sizes.each(f) as size, f.when(size.below(length + 1)):
        # The subset is right up to `changed`; from there it takes items in a row from `place`.
        changed, place = f.counter(), f.counter()
        with f.loop() as subsets:
            with f.count(size, changed) as index:
                f.set(places[index], place)
                f.set(chosen[index], items.at(f, place))
                f.add(place)
            world.spend(c)
            yield Stored(chosen, I32.of(0), size)
            f.set(changed, size)
            with f.loop() as search:
                f.jump(subsets.done, changed.is_zero())
                f.add(changed, -1)
                f.set(place, places[changed] + 1)
                f.jump(search.done, place + size - changed <= length)


def _source(c: Code, node: expr.Fold) -> sequences.Sequence | None:
    first = node.clauses[0] if node.clauses else None
    return lists.items(c, first.items) if isinstance(first, expr.Each) else None


def reduced(c: Code, node: expr.Fold) -> I32:
    """A fold that gives one value."""
    if _has_list_key(node):
        return end_item(c.f, best(c, node), last=False)
    source = _source(c, node)
    if not source or c.retreat or not set_folds.might_retreat(c, node, source):
        return _reduced(c, node, source)
    result = c.f.counter()
    c.attempt(lambda c: c.f.set(result, _reduced(c, node, source)), fails=True)
    return result


def _reduced(c: Code, node: expr.Fold, source: sequences.Sequence | None) -> I32:
    if source and (result := set_folds.reduced(c, node, source)) is not None:
        return result
    node, source = set_folds.filtered(c, node, source)
    f, reducer = c.f, node.reducer
    result = f.counter({"sum": 0, "any": 0, "all": 1}.get(reducer, NONE))
    # Wider than any key, so that the first round always wins.
    best = f.variable(I64.of(1 << 32 if reducer == "min" else -(1 << 32)))
    with f.block() as done, rounds(c, node.clauses, source):
        element = scalars.kept(c, node.element)
        if reducer == "sum" and node.fault:
            total = f.keep(result.widened() + element.widened())
            c.fail(node.fault, scalars.overflows(total))
            f.set(result, total.narrowed())
        elif reducer == "sum":
            f.add(result, element)
        elif reducer in ("min", "max"):
            key = f.keep((scalars.value(c, node.key) if node.key else element).widened())
            better = f.keep(key < best if reducer == "min" else key > best)
            f.set(result, I32.select(better, element, result))
            f.set(best, I64.select(better, key, best))
        else:
            f.set(result, element)
            stop = {"any": element, "all": element.is_zero(), "first": I32.of(1)}
            f.jump(done, stop.get(reducer, I32.of(0)))
    return result


def _has_list_key(node: expr.Fold) -> bool:
    return node.key is not None and isinstance(node.key.type, ListOf)


def _as_list(node: expr.Expr) -> expr.Expr:
    return node if isinstance(node.type, ListOf) else expr.Items(ListOf(node.type, 1), (node,))


def best(c: Code, node: expr.Fold) -> Stored:
    """`min` or `max` whose element or key is a list. One value is treated as a list of one."""
    assert node.key
    f, element, key = c.f, _as_list(node.element), _as_list(node.key)
    result, best_key = (Builder(f, list_type(part).max_length) for part in (element, key))
    first_round = f.counter(1)
    with c.scope(), rounds(c, node.clauses):
        items = lists.items(c, element)
        new = stored(f, lists.items(c, key), list_type(key).max_length)
        pair = (new, best_key.built()) if node.reducer == "min" else (best_key.built(), new)
        with f.when(first_round | rearrange.precedes(f, *pair)):
            f.set(first_round, 0)
            for kept, source in ((result, items), (best_key, new)):
                f.set(kept.length, 0)
                kept.extend(source)
    return result.built()


def _sorted_by_lists(c: Code, node: expr.Fold) -> Stored:
    """The keys lie end to end. What is sorted with each item is its round, which finds its key."""
    assert node.key
    f, capacity = c.f, list_type(node).max_length
    result, keys = Builder(f, capacity), Builder(f, capacity * list_type(node.key).max_length)
    numbers, starts = f.scratch(capacity), f.scratch(capacity + 1)
    f.set(starts[0], 0)
    with c.scope(), rounds(c, node.clauses):
        element, key = scalars.kept(c, node.element), lists.items(c, node.key)
        if node.fault:
            c.fail(node.fault, result.length >= limits.LIST_LENGTH)
        f.set(numbers[result.length], result.length)
        result.append(element)
        keys.extend(key)
        f.set(starts[result.length], keys.length)

    def key_of(number: I32) -> Stored:
        # The sort also asks about the place after the last, which holds anything.
        number = f.keep(I32.select(number.below(result.length), number, 0))
        start = f.keep(starts[number])
        return Stored(keys.array, start, f.keep(starts[number + 1] - start))

    def in_order(left: I32, right: I32) -> I32:
        return rearrange.precedes(f, key_of(right), key_of(left)).is_zero()

    with c.scope():
        rearrange.sort(f, result, numbers, in_order)
    return result.built()


def collected(c: Code, node: expr.Fold) -> sequences.Sequence:
    """`list` or `sorted`."""
    if _has_list_key(node):
        return _sorted_by_lists(c, node)
    node, source = set_folds.filtered(c, node, _source(c, node))
    if isinstance(source, Ascending) and node.reducer == "list" and set_folds.is_plain(node):
        return source
    f, capacity = c.f, list_type(node).max_length
    result = Builder(f, capacity)
    keys = f.scratch(capacity) if node.reducer == "sorted" else None
    with c.scope(), rounds(c, node.clauses, source):
        element = scalars.kept(c, node.element)
        key = scalars.kept(c, node.key) if node.key else element
        if node.fault:
            c.fail(node.fault, result.length >= limits.LIST_LENGTH)
        if keys:
            f.set(keys[result.length], key)
        result.append(element)
    if keys:
        with c.scope():
            rearrange.sort(f, result, keys)
    return result.built()
