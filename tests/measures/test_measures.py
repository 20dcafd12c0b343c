import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from lotwise.contexts.context import Context
from lotwise.errors import InputError, StoppedError
from lotwise.measures import silhouette
from lotwise.measures.names import MEASURES, OF_CONTEXT, check_measures, suitable_measures
from lotwise.measures.scorer import Scorer
from lotwise.run import Run
from lotwise.sets import Sets
from lotwise.tables.build import table_of, table_of_context
from tests.measures import reference


def score(cells, intents, measures, table=None, threads=1, **settings):
    table = table or table_of({"T": np.zeros(len(cells))})
    scorer = Scorer(table, Context([], Sets.from_dense(cells)), measures, seed=0, run=Run(threads), **settings)
    return scorer(Sets.from_lists(intents, cells.shape[1]))


def lot(rows, seed=0):
    """Readings with two batches, gaps and a constant; crosses from their signs; labels with gaps."""
    random = np.random.default_rng(seed)
    readings = random.normal(size=(rows, 6)) + 2 * (random.random((rows, 1)) < 0.4)
    readings[random.random(readings.shape) < 0.03] = np.nan
    readings[:, 5] = 7
    labels = random.choice(np.array(["a", "b", "c", None]), rows)
    table = table_of({f"T{test}": values for test, values in enumerate(readings.T)} | {"y": labels}, {"y": "label"})
    return table, readings, labels, np.hstack([readings[:, :4] >= 0.5, readings[:, :2] < 0.5])


def test_the_concise_papers_examples():
    context = Context.from_transactions(["ad", "bc", "ad", "abcd", "ae", "ae"])
    scores = score(context.rows.dense(), [[0, 3], [0]], OF_CONTEXT)
    assert_allclose(scores["stability"], [6 / 8, 21 / 32])
    assert_allclose(scores["separation"], [0.6, 5 / 12])
    assert_allclose(scores["uniformity"], [5 / 6, 0.45])
    assert_allclose(scores["bond"], [3 / 5, 1])


def test_the_subgroup_papers_qualities():
    rows = np.arange(182)
    table = table_of({"y": np.where(rows < 79, "negative", "positive")}, {"y": "label"})
    scores = score(np.stack([rows < 50, (rows >= 17) & (rows < 81)], axis=1), [[0], [1]], ["quality"], table)
    assert scores["quality"].round(3).tolist() == [0.297, 0.317]


@pytest.mark.parametrize("density", [0.3, 0.6, 0.85])
@pytest.mark.parametrize("attributes", [1, 7, 63, 64, 65, 129])
def test_the_context_measures_equal_brute_force(attributes, density):
    cells = (np.random.default_rng(attributes).random((9, attributes)) < density)[[*range(9), 0, 0]]
    intents, stabilities = reference.all_intents(cells), reference.stabilities(cells)
    scores = score(cells, intents, OF_CONTEXT)
    for field in ("stability", "stability_lower", "stability_upper"):
        assert_allclose(scores[field], [stabilities[tuple(intent)] for intent in intents], atol=1e-12)
    expected = [reference.area_measures(cells, intent) for intent in intents]
    for field in expected[0]:
        assert_allclose(scores[field], [each[field] for each in expected])


def test_stability_over_many_cells_equals_inclusion_and_exclusion():
    random = np.random.default_rng(0)
    cells = np.hstack([random.random((200, 6)) < 0.985, np.eye(200, dtype=bool)])
    subsets = (np.arange(64)[:, None] >> np.arange(6) & 1).astype(bool)
    exact = sum((-1) ** each.sum() * 0.5 ** (~cells[:, :6][:, each].all(axis=1)).sum() for each in subsets)
    assert_allclose(score(cells, [[]], ["stability"])["stability"], [exact], atol=1e-12)


def test_a_small_budget_gives_bounds_around_the_truth_and_a_close_estimate():
    cells = np.random.default_rng(1).random((12, 40)) < 0.6
    intents, stabilities = reference.all_intents(cells), reference.stabilities(cells)
    scores = score(cells, intents, ["stability"], stability_steps=200)
    truth = np.array([stabilities[tuple(intent)] for intent in intents])
    assert (scores["stability_lower"] < scores["stability_upper"]).any()
    assert (scores["stability_lower"] <= truth + 1e-12).all()
    assert (scores["stability_upper"] >= truth - 1e-12).all()
    assert_allclose(scores["stability"], truth, atol=0.06)


def test_the_logarithm_of_stability_survives_rounding():
    scores = score(np.repeat(np.eye(2, dtype=bool), 2000, axis=0), [[], [0]], ["stability"])
    assert (scores["stability"].tolist(), scores["stability_log"].tolist()) == ([1, 1], [1999, 2000])


@pytest.mark.parametrize(("rows", "positive"), [(12, None), (90, "b"), (300, None)])
def test_the_table_measures_equal_their_definitions(rows, positive):
    table, readings, labels, cells = lot(rows)
    intents, points = reference.all_intents(cells), reference.standardised(readings)
    scores = score(cells, intents, MEASURES[4:], table, positive=positive)
    for index, intent in enumerate(intents):
        inside = cells[:, intent].all(axis=1)
        expected = reference.class_measures(labels, inside, positive)
        expected |= {"silhouette": reference.silhouette(points, inside), "scatter": reference.scatter(points, inside)}
        assert_allclose([scores[field][index] for field in expected], list(expected.values()), atol=1e-9)


def test_threads_batches_and_kept_distances_change_no_digit(monkeypatch):
    table, _, _, cells = lot(600)
    intents = reference.all_intents(cells)
    whole = score(cells, intents, MEASURES, table)
    monkeypatch.setattr(silhouette, "_KEPT_SUMS", 0)
    for field, values in score(cells, intents[5:9], MEASURES, table, threads=3).items():
        assert_array_equal(values, whole[field][5:9])


def test_sampled_silhouettes_are_within_their_errors_in_any_row_order():
    table, _, _, cells = lot(3000)
    rows = np.arange(3000)
    cells = np.column_stack([cells, rows < 1, rows < 20, rows >= 20])
    intents = [*reference.all_intents(cells[:, :6]), [6], [7], [8]]
    exact = score(cells, intents, ["silhouette"], table)["silhouette"]
    sampled = score(cells, intents, ["silhouette"], table, exact_rows=1000)
    assert_array_equal(np.isnan(sampled["silhouette"]), np.isnan(exact))
    assert not (np.abs(sampled["silhouette"] - exact) > 5 * sampled["silhouette_error"] + 1e-9).any()
    assert 0 < np.nanmedian(sampled["silhouette_error"]) < 0.02
    reversed_rows = score(cells[::-1], intents, ["silhouette"], table.take(rows[::-1]), exact_rows=1000)
    assert_allclose(reversed_rows["silhouette"], sampled["silhouette"], atol=1e-9)


def test_constant_tests_leave_silhouette_and_scatter_undefined():
    scores = score(np.eye(4, dtype=bool), [[0]], ["silhouette", "scatter"])
    assert np.isnan([scores["silhouette"], scores["scatter"]]).all()


def test_a_canceled_run_scores_nothing():
    context, run = Context.from_transactions(["ab"]), Run()
    scorer = Scorer(table_of_context(context), context, ["bond"], seed=0, run=run)
    run.cancel()
    with pytest.raises(StoppedError):
        scorer(context.rows)


def test_a_measure_that_does_not_suit_the_table_is_refused():
    texts = table_of({"hue": ["red", "blue"]})
    assert suitable_measures(texts) == OF_CONTEXT
    with pytest.raises(InputError, match="quality needs a label"):
        check_measures(texts, ["quality"])
    with pytest.raises(InputError, match="scatter needs tests that hold numbers"):
        check_measures(texts, ["scatter"])
    with pytest.raises(InputError, match="no row has the label 'z'"):
        check_measures(lot(12)[0], ["quality"], "z")
