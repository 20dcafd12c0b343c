import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lotwise.covers import best, starts
from lotwise.covers.bounds import antichain_bound, area_bound
from lotwise.covers.cells import all_of
from lotwise.covers.chance import dice_from
from lotwise.covers.clarified import clarify
from lotwise.covers.fooling import FoolingSearch
from lotwise.covers.meter import meter_for
from lotwise.covers.program import program_of, solve
from lotwise.run import Run
from tests.covers import reference
from tests.covers.helpers import METHODS, checked_cover, context_of, matrices, random_matrix

COVERAGES = st.sampled_from([1, 0.96875, 0.875, 0.75, 0.5])  # exact in binary


@given(matrices(7, 6), COVERAGES)
def test_no_bound_passes_the_optimum_and_best_proves_it(matrix, coverage):
    optimum = reference.smallest_size(matrix, math.ceil(coverage * matrix.sum()))
    covers = [checked_cover(matrix, method=method, coverage=coverage) for method in METHODS]
    assert all(cover.lower_bound <= optimum <= len(cover.intents) for cover in covers)
    assert covers[0].lower_bound == len(covers[0].intents)


@given(matrices(7, 6), COVERAGES)
def test_each_bound_is_valid_by_itself_and_the_program_is_exact(matrix, coverage):
    matrix = np.vstack([matrix, matrix[:2]])
    grid, meter, needed = clarify(context_of(matrix)).grid, meter_for(Run()), math.ceil(coverage * matrix.sum())
    optimum = reference.smallest_size(matrix, needed)
    assert area_bound(grid, needed, meter_for(Run(), 0)) <= area_bound(grid, needed, meter) <= optimum
    assert coverage < 1 or antichain_bound(grid) <= optimum
    program = program_of(all_of(grid), int(matrix.sum()) - needed, Run())
    intents, bound = solve(program, optimum + 2, 1000, meter)
    assert len(intents) == bound == optimum
    assert solve(program, optimum, 1000, meter) == (None, optimum)


@given(matrices(6, 6))
def test_the_search_finds_the_largest_fooling_set(matrix):
    core = all_of(clarify(context_of(matrix)).grid)
    search = FoolingSearch(core, dice_from(np.random.default_rng(0)), meter_for(Run()))
    search.advance(99, meter_for(Run(), 3e6))
    assert search.size == reference.largest_fooling_set(matrix)


@given(matrices(70, 14), COVERAGES)
def test_best_is_never_larger_than_another_method_however_little_it_searches(matrix, coverage):
    size = len(checked_cover(matrix, coverage=coverage, effort=1e-6).intents)
    assert all(size <= len(checked_cover(matrix, method=method, coverage=coverage).intents) for method in METHODS[1:])


def test_best_recovers_overlapping_patterns_that_greedy_methods_miss():
    matrix = random_matrix(200, 12, 0.3, seed=1) @ random_matrix(12, 80, 0.3, seed=2)
    cover = checked_cover(matrix)
    assert len(cover.intents) == cover.lower_bound == 12 < len(checked_cover(matrix, method="grecond").intents)


def test_thirty_by_thirty_without_its_diagonal_needs_only_seven_concepts():
    cover = checked_cover(~np.eye(30, dtype=bool))
    assert len(cover.intents) == cover.lower_bound == 7


@pytest.mark.parametrize("coverage", [1, 0.8])
def test_a_seed_gives_one_answer_on_any_number_of_threads(coverage):
    matrix = random_matrix(30, 30, 0.8)
    one, three = (checked_cover(matrix, Run(threads), coverage=coverage, effort=0.1, seed=5) for threads in (1, 3))
    assert (one.intents.tolist(), one.lower_bound) == (three.intents.tolist(), three.lower_bound)


@pytest.mark.parametrize("coverage", [1, 0.97, 0.5])
def test_with_no_time_at_all_there_is_still_a_cover(coverage):
    run = Run()
    run.flag[0] = 1
    assert len(checked_cover(random_matrix(60, 40, 0.6), run, coverage=coverage).intents) <= 40


@pytest.mark.parametrize("coverage", [1, 0.9])
def test_what_was_left_out_for_its_size_is_named(monkeypatch, coverage):
    monkeypatch.setattr(best, "MAX_SEARCHED_CELLS", 10)
    monkeypatch.setattr(best, "_BOUND_WORK", 1e6)
    monkeypatch.setattr(starts, "_METHOD_WORK", 100)
    notes = checked_cover(random_matrix(30, 30, 0.7), coverage=coverage).notes
    assert [note.split()[0] for note in notes] == ["concise", "grecond", "greess", "With"]
