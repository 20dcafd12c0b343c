import csv
from collections import Counter
from dataclasses import replace
from pathlib import Path

import msgspec
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import silhouette_samples

from lotwise.errors import InputError, StoppedError
from lotwise.lots.analysis import SUBGROUPS
from lotwise.lots.options import SubgroupsOptions
from lotwise.packing import to_json
from lotwise.run import Run
from lotwise.tables.build import table_of
from lotwise.tables.read import read_file
from tests.contract import items
from tests.lots.lots import analyse, lot_of, readings, scattered

INPUTS = Path(__file__).parents[1] / "inputs"
EXAMPLES = Path(__file__).parents[2] / "examples"


def assert_accounted_for(table, result, parts):
    counts, statuses = result.counts, Counter(part["status"] for part in parts)
    assert [part["row"] for part in parts] == table.positions.tolist()
    assert (counts.grouped, counts.unassigned, counts.excluded) == tuple(
        statuses[status] for status in ("grouped", "unassigned", "excluded")
    )
    assert counts.submitted == len(table) == statuses.total()
    assert sum(group.size for group in result.groups) == counts.grouped
    for group in result.groups:
        members = [part["group"] == group.name for part in parts]
        assert (table.selects(group.rule) & ~table.excluded()).tolist() == members


@pytest.mark.parametrize(
    "name", ["clean.csv", "spreadsheet-de.csv", "limit-rows.csv", "prober.txt", "long-with-retest.csv"]
)
def test_every_form_of_the_sample_lot_gives_its_two_batches(name):
    table = read_file(INPUTS / name)
    result, parts = analyse(table)
    batches = dict(csv.reader((INPUTS / "batches.csv").read_text().splitlines()))
    assert (result.verdict, [group.size for group in result.groups]) == ("mixed", [73, 47])
    assert len({(part["group"], batches[part["id"]]) for part in parts if part["group"]}) == 2
    assert_accounted_for(table, result, parts)


def test_a_part_with_an_over_range_code_is_unassigned_and_flagged():
    result, parts = analyse(read_file(INPUTS / "prober.txt"))
    assert (parts[-1]["status"], parts[-1]["group"]) == ("unassigned", None)
    assert {"over_range", "missing_reading"} <= set(parts[-1]["flags"])
    assert "<>999.9" in result.groups[0].formula


def test_a_superseded_retest_is_listed_as_excluded():
    result, parts = analyse(read_file(INPUTS / "long-with-retest.csv"))
    assert result.counts.superseded == 1
    assert [part["status"] for part in parts if part["id"] == "00422"] == ["excluded", "grouped"]


def test_the_example_lot_gives_its_three_batches_and_its_damaged_part():
    result, parts = analyse(read_file(EXAMPLES / "lot.csv"))
    assert [group.size for group in result.groups] == [170, 120, 70]
    [damaged] = [part for part in parts if "outlier" in part["flags"]]
    assert (damaged["id"], damaged["status"], damaged["outside_limits"]) == ("01212", "grouped", ["IGSS"])


def test_a_pure_lot_is_one_group_and_still_has_ranked_concepts():
    outcome = SUBGROUPS(lot_of(readings(np.zeros(200))))
    silhouettes = [concept["silhouette"] for concept in items(outcome.lists["concepts"])]
    assert (outcome.result.verdict, [group.rule for group in outcome.result.groups]) == ("homogeneous", [[[]]])
    assert len(silhouettes) > 2
    assert silhouettes == [*sorted(silhouettes[:-1], reverse=True), None]


def test_a_group_s_silhouette_is_the_mean_over_its_parts():
    moved = scattered(150)
    tests = readings(moved)
    points = np.array(list(tests.values())).T
    expected = silhouette_samples(points / points.std(axis=0), moved)
    groups = analyse(lot_of(tests))[0].groups
    assert [group.silhouette for group in groups] == pytest.approx(
        [expected[~moved].mean(), expected[moved].mean()], abs=1e-4
    )


def test_the_concepts_keep_to_their_bounds():
    table = lot_of(readings(np.zeros(300)), label=scattered(300))
    outcome = SUBGROUPS(table, SubgroupsOptions(max_cuts=4, top_k=7, min_group_size=30))
    concepts = items(outcome.lists["concepts"])
    assert (len(outcome.result.support_set), len(concepts), outcome.result.complete) == (4, 7, True)
    assert min(concept["support"] for concept in concepts) >= 30
    assert not analyse(table, max_concepts=5)[0].complete


@given(st.integers(1, 160), st.sampled_from([0, 0.03, 0.3]), st.booleans(), st.integers(0, 1000))
def test_rules_reproduce_membership_and_the_counts_add_up(size, gaps, labelled, seed):
    random, moved = np.random.default_rng(seed), scattered(size, seed=seed)
    tests = {
        name: np.where(random.random(size) < gaps, np.nan, row) for name, row in readings(moved, seed=seed).items()
    }
    table = lot_of(tests, label=moved if labelled else None)
    table = replace(table, flags={"superseded": (random.random(size) < 0.1) & (np.arange(size) > 0)})
    assert_accounted_for(table, *analyse(table))


@pytest.mark.parametrize("labelled", [False, True])
@pytest.mark.parametrize("seed", range(3))
def test_order_and_units_change_neither_the_groups_nor_the_sample(labelled, seed):
    moved = scattered(240)
    tests, label = readings(moved, sigmas=5, seed=seed), moved if labelled else None
    rescaled = {name: tests[name] * scale for name, scale in {"T4": 1, "T2": 1e-6, "T3": 25.4, "T1": 1000}.items()}
    shuffled = lot_of(rescaled, label).take(np.random.default_rng(seed).permutation(240))

    def answer(table):
        result, parts = analyse(table)
        return result.verdict, {part["id"]: (part["group"], part["sampled"]) for part in parts}

    assert answer(shuffled) == answer(lot_of(tests, label))


@pytest.mark.parametrize(
    "columns",
    [
        {"T1": [1.5]},
        {"T1": [2.0] * 60, "T2": [np.nan] * 60},
        {"colour": ["red", "blue", None] * 20},
        {"cracked": [True, False] * 30},
    ],
    ids=["one part", "constant or empty", "text", "true or false"],
)
def test_a_lot_with_nothing_to_judge_by_is_inconclusive(columns):
    outcome = SUBGROUPS(table_of(columns))
    assert msgspec.json.decode(to_json(outcome.result), type=SUBGROUPS.result).verdict == "inconclusive"
    assert "Inconclusive" in SUBGROUPS.report(outcome.result, outcome.exhibit)
    assert len(items(outcome.lists["parts"])) == len(next(iter(columns.values())))


def test_many_tests_leave_the_result_short_and_the_list_whole():
    outcome = SUBGROUPS(lot_of(readings(np.zeros(45), tests=1100)))
    assert sum(len(group.limits) for group in outcome.result.groups) == 1000
    assert sum(map(len, outcome.lists["limits"])) == 1100


@pytest.mark.parametrize(
    ("options", "label", "field"),
    [({"positive": "x"}, None, "label"), ({"positive": "x"}, ["a"] * 40, "positive"), ({"groups": 5}, None, "groups")],
)
def test_options_that_do_not_fit_the_lot_are_refused(options, label, field):
    with pytest.raises(InputError) as refusal:
        SUBGROUPS.check(lot_of(readings(np.zeros(40)), label), SubgroupsOptions(**options))
    assert refusal.value.field == field


def test_a_canceled_run_stops():
    run = Run()
    run.cancel()
    with pytest.raises(StoppedError):
        SUBGROUPS(lot_of(readings(scattered(100))), run=run)


@pytest.mark.parametrize(
    ("name", "label", "basis"),
    [
        ("wine", "cultivar", "labels"),
        ("wdbc", "diagnosis", "labels"),
        ("genes_golub", "label", "labels"),
        ("mushroom", "class", "labels"),
        ("htp", "returned", "readings"),
    ],
)
def test_real_labels_decide_only_where_rules_tell_them_apart(reference_data, name, label, basis):
    table = read_file(reference_data / "tables" / f"{name}.csv", label=label)
    result, parts = analyse(table)
    assert result.evidence.basis == basis
    assert_accounted_for(table, result, parts)
