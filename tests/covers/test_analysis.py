from dataclasses import replace

import numpy as np
import pytest

from lotwise.contexts.context import Context
from lotwise.contexts.scaling import GivenCut
from lotwise.covers import clarified
from lotwise.covers.analysis import COVER
from lotwise.covers.results import CoverOptions
from lotwise.errors import InputError, StoppedError, TooLargeError
from lotwise.examples import example_lot, example_transactions
from lotwise.run import Run
from lotwise.tables.build import table_of, table_of_context
from tests.contract import items
from tests.covers.helpers import METHODS


def transactions(*rows):
    return table_of_context(Context.from_transactions(rows))


def test_table_2_of_the_paper_is_covered_by_its_three_essential_concepts():
    outcome = COVER(transactions("ad", "bc", "ad", "abcd", "ae", "ae"))
    result, concepts = outcome.result, items(outcome.lists["concepts"])
    assert result.summary == "3 concepts cover all the context's 14 ones. That is optimal."
    assert (result.size, result.lower_bound, result.essential, result.coverage, result.optimal) == (3, 3, 3, 1, True)
    expected = {"intent": ["a", "d"], "extent": [0, 2, 3], "new_cells": 6, "stability": 6 / 8, "separation": 0.6}
    assert concepts[0].items() >= expected.items()
    assert result.mean_uniformity == pytest.approx(np.mean([concept["uniformity"] for concept in concepts]))


def test_a_share_is_taken_as_written():
    result = COVER(transactions(*([item] for item in range(100))), CoverOptions(coverage=0.07)).result
    assert (result.size, result.coverage, result.optimal) == (7, 0.07, True)


@pytest.mark.parametrize("method", METHODS)
def test_one_row_with_forty_attributes_is_one_concept(method):
    result = COVER(transactions(range(40), []), CoverOptions(method=method)).result
    assert (result.size, result.optimal) == (1, True)


def test_a_context_without_ones_is_refused():
    with pytest.raises(InputError, match="nothing to cover"):
        COVER(table_of({"VTH": [np.nan, np.nan]}), CoverOptions(cuts=(GivenCut("VTH", 2),)))


def test_transactions_and_a_table_of_true_and_false_give_the_same_cover():
    table = example_transactions()
    flags = table_of({column.name: table.values(column.name) > 0 for column in table.columns})
    assert items(COVER(flags).lists["concepts"]) == items(COVER(table).lists["concepts"])


def test_numbers_are_cut_and_rows_keep_their_positions_when_a_retest_is_left_out():
    table = replace(example_lot(), flags={"superseded": np.arange(90) == 0})
    concepts = items(COVER(table, CoverOptions(bins=2)).lists["concepts"])
    assert {row for concept in concepts for row in concept["extent"]} == set(range(1, 90))
    assert all("<" in name or ">=" in name for concept in concepts for name in concept["intent"])


def test_extents_can_be_left_out():
    assert "extent" not in items(COVER(example_transactions(), CoverOptions(extents=False)).lists["concepts"])[0]


def test_constant_tests_are_refused():
    with pytest.raises(InputError, match="no usable tests"):
        COVER(table_of({"VTH": [2.5, 2.5]}))


def test_effort_is_refused_for_a_method_that_does_not_search():
    with pytest.raises(InputError, match="effort applies to best only"):
        CoverOptions(method="grecond", effort=2)


def test_past_the_limit_concise_still_answers(monkeypatch):
    monkeypatch.setattr(clarified, "MAX_AREA", 10)
    with pytest.raises(TooLargeError, match="method=concise"):
        COVER(example_transactions())
    assert COVER(example_transactions(), CoverOptions(method="concise")).result.coverage == 1


def test_at_the_time_limit_best_returns_its_cover_so_far():
    outcome = COVER(example_transactions(200, 60, 0.7), CoverOptions(effort=1000, time_limit=0.3))
    assert (outcome.result.complete, outcome.result.coverage, outcome.result.mean_stability) == (False, 1, None)
    assert len(items(outcome.lists["concepts"])) == outcome.result.size


@pytest.mark.parametrize("method", METHODS)
def test_a_canceled_run_returns_nothing(method):
    run = Run()
    run.cancel()
    with pytest.raises(StoppedError):
        COVER(example_transactions(), CoverOptions(method=method), run)


def test_attribute_names_stay_text_in_the_report():
    outcome = COVER(transactions(["<script>"], ["b"]))
    assert "&lt;script&gt;" in COVER.report(outcome.result, outcome.exhibit)
