from collections import Counter
from itertools import combinations

import numpy as np
import pytest

from lotwise.contexts.context import Context
from lotwise.mdl.candidates import frequent_concepts
from lotwise.mdl.code_table import Compressor
from lotwise.mdl.covering import row_covers
from lotwise.mdl.joins import best_joins, inseparable_codes
from lotwise.mdl.krimp import candidate_order, krimp
from lotwise.mdl.slim import slim
from lotwise.run import Run
from lotwise.sets import Sets
from tests.mdl import reference


def noisy_rows(seed, count=150, items=9):
    """Overlaid templates and noise. Some rows repeat, and some are empty."""
    random = np.random.default_rng(seed)
    cells = (random.random((count, 3)) < 0.35) @ (random.random((3, items)) < 0.4)
    return Sets.from_dense(cells | (random.random((count, items)) < 0.1))


def frozen(sets):
    return [frozenset(members) for members in sets]


@pytest.mark.parametrize("seed", range(6))
def test_krimp_equals_the_reference(seed):
    rows = noisy_rows(seed)
    candidates = [itemset for size in (2, 3, 4, 5) for itemset in combinations(range(9), size)]
    np.random.default_rng(seed).shuffle(candidates)
    compressor = Compressor(rows, 1e12, Run())
    assert krimp(compressor, Sets.from_lists(candidates, 9))
    expected = reference.krimp(frozen(rows.tolist()), frozen(candidates))
    assert frozen(compressor.itemsets) == expected
    assert compressor.bits == pytest.approx(reference.total_bits(frozen(rows.tolist()), expected))


@pytest.mark.parametrize("seed", range(6))
def test_slim_reports_the_length_of_the_table_that_it_returns(seed):
    rows = noisy_rows(seed, 300, 14)
    compressor = Compressor(rows, 1e12, Run())
    assert slim(compressor, seed, restarts=3, restart_work=1e12)
    assert compressor.baseline_bits == pytest.approx(reference.total_bits(frozen(rows.tolist()), []))
    assert compressor.bits == pytest.approx(reference.total_bits(frozen(rows.tolist()), frozen(compressor.itemsets)))
    assert compressor.bits < compressor.baseline_bits


def test_each_row_is_covered_greedily_in_the_given_order():
    rows, table = noisy_rows(0), frozen([(1, 2), (0, 1, 2), (3, 5, 8), (2, 4), (4, 6)])
    itemsets = table + frozen([item] for item in range(9))
    covers = row_covers(rows, Sets.from_lists(itemsets, 9))
    for row, codes in zip(frozen(rows.tolist()), covers, strict=True):
        assert {itemsets[code] for code in codes} == set(reference.cover(row, table))


def test_a_join_of_single_items_is_estimated_exactly():
    rows = noisy_rows(1)
    data, run = frozen(rows.tolist()), Run()
    joins = best_joins(Compressor(rows, 1e12, run).cover, 9, np.random.default_rng(0), 10**12, run.flag)
    together = Counter(pair for row in rows.tolist() for pair in combinations(row, 2))
    gains = {
        frozenset(pair): reference.total_bits(data, []) - reference.total_bits(data, [frozenset(pair)])
        for pair, count in together.items()
        if count > 1
    }
    found = {frozenset(pair): estimate for *pair, estimate in zip(*joins, strict=True)}
    assert found == pytest.approx({pair: gain for pair, gain in gains.items() if gain > -10})


def test_items_that_always_go_together_are_joined_at_once():
    cover = Compressor(Sets.from_lists([[0, 1, 2], [0, 1, 2, 3], [3, 4], [4]], 5), 1e12, Run()).cover
    assert [group.tolist() for group in inseparable_codes(cover, np.random.default_rng(0))] == [[0, 1, 2]]


@pytest.mark.parametrize(("order", "expected"), [("standard", [1, 2, 3]), ("area", [2, 1, 3]), ("length", [3, 2, 1])])
def test_candidates_are_tried_in_the_named_order(order, expected):
    itemsets = Sets.from_lists([[0], [0, 1], [0, 1, 2], [0, 1, 2, 3]], 4)
    assert candidate_order(itemsets, np.array([9, 5, 4, 2]), order).tolist() == expected


def test_too_many_concepts_raise_the_support_and_lose_none_above_it():
    context = Context.from_transactions(noisy_rows(2).tolist())
    concepts, min_support = frequent_concepts(context, 1, 30, Run())
    rows = frozen(context.rows.tolist())
    expected = {each for each in reference.intents(rows) if sum(each <= row for row in rows) >= min_support}
    assert set(frozen(concepts.intents.tolist())) == expected
    assert 20 < len(expected) <= 30
