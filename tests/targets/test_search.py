import itertools
from dataclasses import replace

import numpy as np
import pytest

from lotwise.errors import StoppedError
from lotwise.run import Run
from lotwise.tables.build import table_of
from lotwise.tables.read import read_file
from lotwise.tables.table import Censored
from lotwise.targets import search
from lotwise.targets.beam import Goal, beam_search
from lotwise.targets.grid import grid_of, packed
from lotwise.targets.search import best_subgroups


def lot(seed, parts=400, tests=6):
    random = np.random.default_rng(seed)
    return random, {f"T{test}": random.normal(size=parts).round(2) for test in range(tests)}


def quality(rows, positive):
    return np.sqrt(rows.mean()) * (positive[rows].mean() - positive.mean())


def columns_of(subgroup):
    return {condition.column for condition in subgroup.rule[0]}


@pytest.mark.parametrize("seed", range(5))
def test_a_beam_that_holds_everything_finds_the_best_of_all_conjunctions(seed):
    random = np.random.default_rng(seed)
    table = table_of({name: random.choice(list("xyz"), 90) for name in "abcd"})
    positive, grid = random.random(90) < 0.4, grid_of(table, 3)
    conjunctions = itertools.combinations_with_replacement(map(table.meets, grid.equalities), 3)
    best = max(quality(a & b & c, positive) for a, b, c in conjunctions if (a & b & c).sum() >= 3)
    goal = Goal(1.0, 1.0, positive.mean(), 3.0)
    beam = beam_search(grid, packed(positive), goal, width=200, swaps=0, flag=Run().flag)
    assert np.sqrt(beam.scores[0] / 90) == pytest.approx(best)


@pytest.mark.parametrize("seed", range(3))
def test_on_one_test_the_best_of_all_intervals_is_found(seed):
    random, columns = lot(seed, parts=60, tests=1)
    values = columns["T0"]
    positive = random.random(60) < np.where(np.abs(values) < 0.6, 0.8, 0.2)
    intervals = ((values >= low) & (values <= high) for low in values for high in values)
    best = max(quality(rows, positive) for rows in intervals if rows.sum() >= 5)
    assert best_subgroups(table_of(columns), positive, min_size=5)[0].quality == pytest.approx(best)


def test_two_causes_give_two_credible_subgroups():
    _, columns = lot(0)
    positive = ((columns["T0"] > 0.5) & (columns["T1"] < 0)) | (columns["T4"] > 1.3)
    first, second = best_subgroups(table_of(columns), positive, min_size=10)[:2]
    assert (columns_of(first), columns_of(second)) == ({"T0", "T1"}, {"T4"})
    assert first.share == second.share == 1
    assert first.p_value == second.p_value == 1 / 200


def test_rules_on_text_flags_gaps_and_bounds_select_exactly_what_is_reported():
    random, columns = lot(1)
    columns |= {"tool": random.choice(["a", "b", None], 400), "reworked": random.random(400) < 0.5}
    positive = (columns["tool"] == "a") & ~columns["reworked"] & (columns["T0"] < 0.3) | (random.random(400) < 0.03)
    columns["T0"][::9] = np.nan
    bounds = Censored(below=columns["T0"] < -1, above=np.zeros(400, bool))
    table = replace(table_of(columns | {"T0": columns["T0"].clip(-1)}), censored={"T0": bounds})
    found = best_subgroups(table, positive, min_size=10)
    assert columns_of(found[0]) == {"T0", "tool", "reworked"}
    for subgroup in found:
        rows = table.selects(subgroup.rule)
        assert (subgroup.size, subgroup.positives) == (rows.sum(), positive[rows].sum())
        assert subgroup.quality == pytest.approx(quality(rows, positive))
        assert subgroup.size >= 10


def test_readings_below_the_range_can_be_the_subgroup():
    below = np.arange(100) < 20
    table = table_of({"I": np.where(below, 0.01, 0.01 + np.arange(100) % 3)})
    table = replace(table, censored={"I": Censored(below, np.zeros(100, bool))})
    assert best_subgroups(table, below, min_size=10)[0].text == "I < 0.01"


def test_order_units_and_threads_change_nothing():
    random, columns = lot(2)
    columns["copy"] = columns["T0"]
    positive, order = random.random(400) < 0.2 + 0.2 * (columns["T0"] > 0), random.permutation(400)
    moved = table_of({name: values[order] * 1e-7 + 3 for name, values in reversed(columns.items())})
    before = best_subgroups(table_of(columns), positive, min_size=10)
    after = best_subgroups(moved, positive[order], min_size=10, run=Run(threads=3))
    assert [s.p_value for s in before] == [s.p_value for s in after]
    assert [table_of(columns).selects(s.rule)[order].tolist() for s in before] == [
        moved.selects(s.rule).tolist() for s in after
    ]


@pytest.mark.parametrize("max_rows", [search.MAX_ROWS, 64])
def test_random_labels_are_seldom_significant(monkeypatch, max_rows):
    monkeypatch.setattr(search, "MAX_ROWS", max_rows)
    p_values = []
    for seed in range(80):
        random, columns = lot(seed, parts=120, tests=3)
        p_values += [
            s.p_value for s in best_subgroups(table_of(columns), random.random(120) < 0.2, min_size=8, count=1)
        ]
    assert np.mean(np.array(p_values) <= 0.05) <= 0.1
    assert 0.35 < np.mean(p_values) < 0.65


def test_a_sampled_lot_keeps_its_rare_positives_and_gets_exact_cuts():
    _, columns = lot(3, parts=40_000, tests=3)
    positive = (columns["T1"] > 2) & (columns["T2"] < -1)
    (found,) = best_subgroups(table_of(columns), positive, min_size=10)
    assert found.size == found.positives == positive.sum()


@pytest.mark.parametrize(
    ("columns", "positives", "min_size"),
    [
        ({"T": np.ones(30)}, 9, 5),
        ({"T": np.full(30, np.nan)}, 9, 5),
        ({"T": np.arange(30)}, 0, 5),
        ({"T": np.arange(30)}, 30, 5),
        ({"T": np.arange(30)}, 9, 31),
        ({"serial": np.arange(30)}, 9, 5),
    ],
)
def test_nothing_is_found_where_nothing_can_be(columns, positives, min_size):
    assert best_subgroups(table_of(columns, {"serial": "id"}), np.arange(30) < positives, min_size=min_size) == []


def test_a_canceled_search_stops():
    run = Run()
    run.cancel()
    with pytest.raises(StoppedError):
        best_subgroups(table_of(lot(0)[1]), np.arange(400) < 50, min_size=10, run=run)


@pytest.mark.parametrize(
    ("name", "label", "positive", "peers"), [("wdbc", "diagnosis", "M", 0.3448), ("secom_431", "label", "fail", 0.0667)]
)
def test_the_best_subgroup_is_as_good_as_the_peers(reference_data, name, label, positive, peers):
    table = read_file(reference_data / f"tables/{name}.csv", label=label)
    marked = np.array(table.labels().tolist()) == positive
    assert best_subgroups(table, marked, min_size=max(10, len(table) // 50))[0].quality > peers
