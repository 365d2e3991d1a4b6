"""Tallies are exact, and do not depend on how the games are cut up."""

from collections import Counter

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from rulekit.simulate.results import Distribution
from rulekit.simulate.stats.accumulators import Histogram, Products

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=60)
ints = st.integers(-5, 5) | st.integers(-(2**36), 2**36)
X, Y = (0, "x"), (0, "y")


@seeded
@given(st.lists(st.tuples(ints, ints, st.integers(1, 9999)), min_size=1), st.booleans())
def test_products_are_exact_however_large(rows, repeated):
    xs, ys, repeats = np.array(rows, np.int64).T
    products = Products()
    products.add({Y: ys, X: xs}, repeats if repeated else None)
    rows = [(x, y, n if repeated else 1) for x, y, n in rows]
    assert products.of(X) == sum(x * n for x, _, n in rows)
    assert products.of(Y, X) == sum(x * y * n for x, y, n in rows)
    assert products.of(Y, Y) == sum(y * y * n for _, y, n in rows)


@seeded
@given(st.lists(st.lists(ints, min_size=1), min_size=1))
def test_a_histogram_is_the_same_in_any_pieces(pieces):
    values = [value for piece in pieces for value in piece]
    whole, pieced = Histogram(), Histogram()
    whole.add(np.array(values))
    for piece in reversed(pieces):
        pieced.add(np.array(piece))
    counts = whole.counts()
    assert counts == pieced.counts()
    assert (min(counts), max(counts)) == (min(values), max(values))
    assert sum(counts.values()) == len(values)
    if max(values) - min(values) < 65_536:
        assert counts == Counter(values)


def test_a_histogram_stays_small():
    histogram = Histogram()
    histogram.add(np.arange(300_000) * 7001)
    assert 32_000 < len(histogram.counts()) <= 65_536


def test_percentiles():
    lengths = Distribution({1: 5, 2: 45, 3: 49, 9: 1})
    assert [lengths.percentile(p) for p in (0, 5, 6, 50, 51, 99, 100)] == [1, 1, 2, 2, 3, 3, 9]
    assert Distribution({}).percentile(50) is None
