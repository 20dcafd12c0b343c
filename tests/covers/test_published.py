import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lotwise.contexts.context import Context
from lotwise.covers.clarified import clarify
from lotwise.covers.concise import pseudo_concept_sizes
from lotwise.covers.grid import rows_of
from lotwise.covers.meter import meter_for
from lotwise.covers.reduction import essential_cells
from lotwise.covers.stress import stress
from lotwise.run import Run
from lotwise.sets import Sets
from tests.covers import reference
from tests.covers.helpers import METHODS, checked_cover, context_of, matrices, random_matrix

TABLE_1 = Context.from_transactions(["bg", "acg", "defgh", "adefgh", "aefgh", "bfg", "afg", "aeg", "abcdefgh"])


def test_concise_follows_table_5_of_its_paper():
    cover = checked_cover(TABLE_1.rows.dense(), method="concise")
    intents = ["".join(TABLE_1.attributes[attribute] for attribute in intent) for intent in cover.intents]
    assert intents == ["bg", "acg", "defgh", "efgh", "eg", "ag", "fg"]
    assert cover.new_cells.tolist() == [6, 5, 14, 4, 2, 5, 2]
    assert cover.essential.tolist() == [True] * 3 + [False] * 4


def test_the_pseudo_concept_of_example_4_has_size_19_of_20():
    assert pseudo_concept_sizes(TABLE_1, meter_for(Run()))[TABLE_1.columns.offsets[7]] == 19 / 20


@pytest.mark.parametrize("rows", [["abc", "ad", "bcd", "abcd"], ["bcd", "acd", "abd", "abc", "abcd"]])
def test_tables_3_and_4_have_no_essential_concept(rows):
    assert not checked_cover(Context.from_transactions(rows).rows.dense(), method="concise").essential.any()


@given(matrices(12, 12))
def test_concise_agrees_with_a_literal_reading_of_the_paper(matrix):
    assert checked_cover(matrix, method="concise").intents.tolist() == reference.concise(matrix)


@given(matrices(150, 9), st.integers(1, 3))
def test_grecond_agrees_with_the_textbook_also_when_rows_and_columns_repeat(matrix, copies):
    matrix = np.hstack([matrix, matrix[:, ::copies]])
    assert checked_cover(matrix, method="grecond").intents.tolist() == reference.grecond(matrix)


@given(matrices(90, 8))
def test_essential_cells_are_in_no_smaller_row_or_column(matrix):
    grid = clarify(context_of(matrix)).grid
    expected = reference.essential_cells(rows_of(grid).dense())
    assert (essential_cells(grid, meter_for(Run())) == Sets.from_dense(expected.T).bitsets()).all()


@pytest.mark.parametrize("method", METHODS)
@given(matrix=matrices(8, 8))
def test_the_essential_concepts_are_those_with_an_isolated_cell(method, matrix):
    cover, isolated = checked_cover(matrix, method=method), reference.isolated_cells(matrix)
    concepts = zip(cover.extents, cover.intents, strict=True)
    assert cover.essential.tolist() == [isolated[np.ix_(*concept)].any() for concept in concepts]


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("coverage", [1, 0.8])
def test_a_very_wide_context_is_covered_from_its_shorter_side(method, coverage):
    matrix = random_matrix(13, 3000, 0.5)
    assert clarify(context_of(matrix)).flipped
    effort = {"effort": 0.01} if method == "best" else {}
    assert len(checked_cover(matrix, method=method, coverage=coverage, **effort).intents) > 1


@given(matrices(6, 6))
def test_stress_sums_the_differences_from_neighbours(matrix):
    assert stress(Sets.from_dense(matrix)) == pytest.approx(reference.stress(matrix))
