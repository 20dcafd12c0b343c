from dataclasses import replace

import numpy as np
import pytest
from sklearn.metrics import silhouette_samples

from lotwise.cobweb import growth
from lotwise.cobweb.analysis import COBWEB
from lotwise.cobweb.results import CobwebOptions
from lotwise.contexts.scaling import scale
from lotwise.errors import InputError, StoppedError
from lotwise.examples import example_lot, example_transactions
from lotwise.measures.points import standardised_points
from lotwise.run import Run
from lotwise.tables.build import table_of
from lotwise.tables.read import read_file
from tests.contract import items


def members(outcome, concept):
    inside = {concept}
    for node in outcome.result.nodes:
        if node.parent in inside:
            inside.add(node.id)
    return np.array([part["concept"] in inside for part in items(outcome.lists["parts"])])


def test_the_top_level_finds_the_batches_and_is_scored_as_concepts_are():
    table = example_lot(labelled=True)
    outcome = COBWEB(table, CobwebOptions(bins=3, positive="B"))
    top = {node.majority: node for node in outcome.result.nodes if node.depth == 1}
    rows = members(outcome, top["B"].id)
    assert (top["A"].homogeneity, top["B"].homogeneity, top["B"].size) == (1, 1, 30)
    assert top["B"].silhouette == pytest.approx(silhouette_samples(standardised_points(table), rows)[rows].mean())
    assert top["A"].quality < 0 < top["B"].quality == pytest.approx((1 / 3) ** 0.5 * 2 / 3)


@pytest.mark.parametrize("max_nodes", [1, 2, 12, 1000])
def test_sizes_and_probabilities_are_those_of_the_listed_parts(max_nodes):
    table, options = example_lot(), CobwebOptions(max_nodes=max_nodes)
    outcome, context = COBWEB(table, options), scale(table, options, Run())
    has = dict(zip(context.attributes, context.columns.dense(), strict=True))
    assert len(outcome.result.nodes) == min(max_nodes, outcome.result.node_count)
    for node in outcome.result.nodes:
        rows = members(outcome, node.id)
        assert node.size == rows.sum()
        assert all(each.probability == has[each.attribute][rows].mean() for each in node.attributes)


def test_a_true_false_test_counts_as_much_as_a_text_with_two_values():
    flag, hue = np.arange(40) % 2 == 0, np.where(np.arange(40) % 10 < 3, "red", "blue")
    as_flag, as_text = (COBWEB(table_of({"x": x, "hue": hue})).result for x in (flag, np.where(flag, "y", "n")))
    assert as_flag.category_utility == pytest.approx(as_text.category_utility)


@pytest.mark.parametrize("table", [example_lot(), example_transactions()])
def test_the_order_of_rows_changes_nothing(table):
    shuffled = table.take(np.random.default_rng(0).permutation(len(table)))
    before, after = ({p["row"]: p["concept"] for p in items(COBWEB(t).lists["parts"])} for t in (table, shuffled))
    assert before == after


def test_a_superseded_part_is_listed_without_a_concept():
    outcome = COBWEB(replace(example_lot(), flags={"superseded": np.arange(90) == 4}))
    part = items(outcome.lists["parts"])[4]
    assert (part["concept"], part["top_concept"], part["flags"]) == (None, None, ["superseded"])
    assert outcome.result.nodes[0].size == 89


def test_equal_parts_make_one_concept_and_names_stay_text():
    outcome = COBWEB(table_of({"hue": ["red"] * 3, "kind": ["<script>"] * 3}, {"kind": "label"}))
    assert (outcome.result.node_count, outcome.result.category_utility) == (1, None)
    assert "<script>" not in COBWEB.report(outcome.result, outcome.exhibit)


def test_a_tree_that_ran_out_of_nodes_says_so(monkeypatch):
    monkeypatch.setattr(growth, "MAX_COUNTS", 500)
    result = COBWEB(example_lot()).result
    assert (result.complete, result.nodes[0].size, len(result.notes)) == (False, 90, 1)


def test_positive_needs_a_label():
    with pytest.raises(InputError, match="needs a label"):
        COBWEB(example_lot(), CobwebOptions(positive="B"))


def test_a_canceled_run_stops():
    run = Run()
    run.cancel()
    with pytest.raises(StoppedError):
        COBWEB(example_transactions(), run=run)


def test_mushroom_gets_a_top_level_as_good_as_the_peers(reference_data):
    assert COBWEB(read_file(reference_data / "tables/mushroom.csv", label="class")).result.category_utility > 1.0258
