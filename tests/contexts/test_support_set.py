import itertools
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from lotwise.conditions import Condition
from lotwise.contexts import pairs
from lotwise.contexts import support_set as module
from lotwise.contexts.support_set import Cut, support_set
from lotwise.run import Run
from lotwise.tables.build import table_of
from lotwise.tables.table import Censored


def random_case(seed, rows=24):
    """Ties, gaps, censored readings and unlabelled rows, in two to five classes."""
    random = np.random.default_rng(seed)
    values = random.integers(0, random.integers(2, 30), (3, rows)).astype(float)
    values[random.random(values.shape) < [0, 0.1, 0.4][seed % 3]] = np.nan
    table = table_of({f"T{index}": column for index, column in enumerate(values)})
    if seed % 4 == 0:
        draw = np.where(np.isnan(values[0]), 0.5, random.random(rows))
        table = replace(table, censored={"T0": Censored(draw < 0.2, draw > 0.8)})
    return table, random.integers(-(seed % 2), 2 + seed % 4, rows)


def pairs_across(table, classes, column, value):
    high, low = (np.flatnonzero(table.meets(Condition(column, op, value)) & (classes >= 0)) for op in (">=", "<"))
    return {(min(a, b), max(a, b)) for a in high for b in low if classes[a] != classes[b]}


def every_candidate(table, classes):
    """The pairs across each gap, unless one class holds both its ends."""
    for column in table.columns:
        values = table.values(column.name)
        if bounds := table.censored.get(column.name):
            values = np.where(bounds.below, np.nextafter(values, -np.inf), values)
        for low, high in itertools.pairwise(np.unique(values[(classes >= 0) & ~np.isnan(values)])):
            if len(set(classes[(classes >= 0) & ((values == low) | (values == high))])) > 1:
                yield pairs_across(table, classes, column.name, high)


def check_dead_end(table, classes, found):
    covers = [pairs_across(table, classes, cut.column, cut.value) for cut in found.cuts]
    covered = set().union(*covers)
    assert covered == set().union(*every_candidate(table, classes))
    assert found.pairs == sum(a != b for a, b in itertools.combinations(classes[classes >= 0], 2))
    assert found.unseparated_pairs == found.pairs - len(covered)
    for index, cover in enumerate(covers):
        assert found.cuts[index].pairs == len(cover.difference(*covers[:index]))
        assert cover.difference(*covers[:index], *covers[index + 1 :])


@pytest.mark.parametrize("seed", range(24))
def test_the_support_set_is_a_dead_end_cover_with_true_counts(seed):
    table, classes = random_case(seed)
    check_dead_end(table, classes, support_set(table, classes, run=Run()))


@pytest.mark.parametrize("seed", range(24))
def test_each_greedy_step_takes_the_best_candidate(seed, monkeypatch):
    monkeypatch.setattr(module, "_dead_end", lambda cover, *_: np.arange(len(cover.cuts)))
    table, classes = random_case(seed)
    candidates = list(every_candidate(table, classes))
    for cut in support_set(table, classes, run=Run()).cuts:
        assert cut.pairs == max(map(len, candidates))
        done = pairs_across(table, classes, cut.column, cut.value)
        candidates = [candidate - done for candidate in candidates]


@pytest.mark.parametrize("seed", [1, 2, 5, 8])
def test_blocks_that_are_put_aside_are_covered_too(seed, monkeypatch):
    monkeypatch.setattr(module, "_WORKING_ROWS", 1)
    monkeypatch.setattr(module, "_WITNESS_ROWS", 5)
    monkeypatch.setattr(pairs, "_PIECE_ROWS", 10)
    table, classes = random_case(seed, rows=60)
    check_dead_end(table, classes, support_set(table, classes, run=Run()))


@pytest.mark.parametrize("seed", [1, 2, 3, 6])
def test_row_order_column_order_units_and_threads_change_nothing(seed):
    table, classes = random_case(seed, rows=40)
    order = np.random.default_rng(0).permutation(len(table))
    changed = table_of({c.name: table.values(c.name)[order] * 0.0254 + 273.15 for c in reversed(table.columns)})
    first, second = support_set(table, classes, run=Run()), support_set(changed, classes[order], run=Run(3))
    assert [(cut.column, cut.pairs) for cut in first.cuts] == [(cut.column, cut.pairs) for cut in second.cuts]
    for one, other in zip(first.conditions, second.conditions, strict=True):
        assert (table.meets(one)[order] == changed.meets(other))[classes[order] >= 0].all()


def test_a_tie_goes_to_the_gap_that_is_wider_for_its_test():
    table = table_of({"coarse": [0, 400, 600, 1000], "fine": [0.0030, 0.0031, 0.0034, 0.0035]})
    (cut,) = support_set(table, np.array([0, 0, 1, 1]), run=Run()).cuts
    assert cut.column == "fine"
    assert 0.0031 < cut.value < 0.0034


def test_a_blank_is_on_neither_side():
    found = support_set(table_of({"T": [1, 2, 8, 9, np.nan]}), np.array([0, 0, 1, 1, 1]), run=Run())
    assert (found.cuts, found.unseparated_pairs, found.complete) == ([Cut("T", 5, 4)], 2, True)


def test_a_cap_is_reported():
    table, classes = table_of({"T": [1, 2, 3, 4]}), np.array([0, 1, 0, 1])
    assert not support_set(table, classes, max_cuts=2, run=Run()).complete
    assert support_set(table, classes, max_cuts=3, run=Run()).complete


@pytest.mark.parametrize("classes", [[0, 0, 0], [-1, -1, -1], [0, 1, 1]])
def test_one_class_or_a_constant_test_needs_no_cut(classes):
    assert support_set(table_of({"T": [1, 1, 1]}), np.array(classes), run=Run()).cuts == []


def test_wdbc_starts_with_the_known_cut(reference_data):
    frame = pd.read_csv(reference_data / "tables/wdbc.csv")
    table = table_of(dict(frame.items()), {"id": "id", "diagnosis": "label"})
    found = support_set(table, table.labels().codes, run=Run())
    assert found.cuts[0] == Cut("perimeter_worst", 105.95, 64_453)
    assert len(found.cuts) <= 10
    assert found.unseparated_pairs == 0
