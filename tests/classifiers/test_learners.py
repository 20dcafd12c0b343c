from functools import cache
from itertools import combinations
from math import log2

import numpy as np
import pytest

from lotwise.classifiers.entropy_cuts import entropy_cuts
from lotwise.classifiers.rules import shortest_rules
from lotwise.classifiers.schema import ClassifierOptions
from lotwise.classifiers.training import Examples
from lotwise.classifiers.tree import learn_tree
from lotwise.conditions import Condition
from lotwise.contexts.context import Context
from lotwise.run import Run
from lotwise.sets import Sets
from lotwise.tables.build import table_of


def decision_table(seed, rows=90, flags=7):
    """Distinct rows with each flag and its negation, and classes that are partly random."""
    random = np.random.default_rng(seed)
    raised = np.unique(random.random((rows, flags)) < 0.5, axis=0)
    labels = (raised[:, 0] ^ raised[:, 1]) + (random.random(len(raised)) < 0.1).astype(np.int64)
    return np.hstack([raised, ~raised]), labels


def is_true(cells, labels, row, rule):
    return (labels[cells[:, list(rule)].all(axis=1)] == labels[row]).all()


@pytest.mark.parametrize("seed", range(4))
def test_each_rule_is_the_shortest_true_one(seed):
    cells, labels = decision_table(seed)
    rules, proven = shortest_rules(cells, labels, 1e9, Run())
    assert proven.all()
    for row, rule in enumerate(rules):
        assert cells[row, rule].all()
        assert is_true(cells, labels, row, rule)
        shorter = combinations(np.flatnonzero(cells[row]), len(rule) - 1)
        assert not any(is_true(cells, labels, row, other) for other in shorter)


def test_without_work_a_rule_is_still_true_and_has_nothing_to_spare():
    cells, labels = decision_table(0)
    rules, proven = shortest_rules(cells, labels, 0, Run())
    assert not proven.any()
    for row, rule in enumerate(rules):
        assert is_true(cells, labels, row, rule)
        assert not any(is_true(cells, labels, row, other) for other in combinations(rule, len(rule) - 1))


def test_a_row_that_a_gap_hides_among_others_shuts_out_those_that_it_can():
    cells = np.array([[1, 0, 0], [1, 1, 0], [0, 0, 1]], np.bool_)
    assert shortest_rules(cells, np.array([0, 1, 1]), 1e9, Run())[0].tolist() == [[0], [1], [2]]


@pytest.mark.parametrize("seed", range(6))
def test_the_tree_is_exact_and_of_the_least_depth(seed):
    cells, labels = decision_table(seed, rows=30)

    @cache
    def least_depth(rows):
        if len(set(labels[list(rows)])) == 1:
            return 0
        splits = [[tuple(r for r in rows if cells[r, answer]) for answer in (flag, flag + 7)] for flag in range(7)]
        return 1 + min(max(map(least_depth, sides)) for sides in splits if all(sides))

    conditions = [Condition(str(flag), "=", value) for value in (True, False) for flag in range(7)]
    examples = Examples(Context(conditions, Sets.from_dense(cells)), labels, 3)
    learnt = learn_tree(examples, ClassifierOptions(method="tree"), Run())
    leaves = learnt.ensemble.patterns
    met = np.array([cells[:, leaf].all(axis=1) for leaf in leaves])
    assert (met.sum(axis=0) == 1).all()
    assert (learnt.ensemble.predicts[met.argmax(axis=0)] == labels).all()
    assert (leaves.sizes().max(), learnt.optimal) == (least_depth(tuple(range(len(cells)))), True)
    assert learnt.average_depth == pytest.approx(leaves.sizes()[met.argmax(axis=0)].mean())


def fayyad_irani(values, labels):
    """For each cut, the highest value below it."""

    def entropy(side):
        shares = np.unique(side, return_counts=True)[1] / len(side)
        return -(shares * np.log2(shares)).sum()

    def sides(value):
        return values <= value, values > value

    def gain(value):
        return entropy(labels) - sum(side.mean() * entropy(labels[side]) for side in sides(value))

    best = max(np.unique(values)[:-1], key=gain, default=None)
    if best is None:
        return []
    whole, low, high = (len(set(part)) * entropy(part) for part in (labels, *(labels[side] for side in sides(best))))
    if gain(best) * len(values) <= log2(len(values) - 1) + log2(3 ** len(set(labels)) - 2) - whole + low + high:
        return []
    return [best, *(cut for side in sides(best) for cut in fayyad_irani(values[side], labels[side]))]


@pytest.mark.parametrize("seed", range(4))
def test_entropy_cuts_equal_the_reference(seed):
    random = np.random.default_rng(seed)
    values = random.integers(40, size=300).astype(float)
    labels = ((values + random.normal(size=300)) // 9 % 3).astype(np.int64)
    values[:20] = np.nan
    cuts = entropy_cuts(table_of({"T1": values, "noise": random.random(300)}), labels, 99, Run())
    assert {cut.column for cut in cuts} == {"T1"}
    assert sorted(values[values < cut.value].max() for cut in cuts) == sorted(fayyad_irani(values[20:], labels[20:]))
