"""One test with two peaks, or one quantity in several columns, never makes a lot mixed."""

import numpy as np
import pytest

from tests.grouping.lots import found_in

PARTS = 500

ECHOES = {
    "another unit": lambda peaks, _noise: 1000 * peaks - 3,
    "measured again": lambda peaks, noise: peaks + 0.3 * noise[:, 0],
    "rounded": lambda peaks, _noise: np.round(peaks / 1.8),
    "exponential": lambda peaks, _noise: np.exp(peaks / 3),
    "held at a floor": lambda peaks, _noise: np.maximum(peaks, 3),
    "less another test": lambda peaks, noise: peaks - noise[:, 1],
}


def two_peaked(seed):
    random = np.random.default_rng(seed)
    noise, upper = random.normal(size=(PARTS, 10)), random.random(PARTS) < 0.3
    return noise, noise[:, -1] + 8 * upper, upper


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("echo", ECHOES)
def test_a_two_peaked_test_and_its_echo_are_one_candidate_with_one_cut(echo, seed):
    noise, peaks, upper = two_peaked(seed)
    found = found_in(np.column_stack([noise[:, 1:-1], peaks, ECHOES[echo](peaks, noise)]))
    [candidate] = found.candidates
    assert (found.verdict, [*map(len, candidate.rule)]) == ("inconclusive", [1])
    assert candidate.size == pytest.approx(upper.sum(), abs=1)  # a part 4 sigma out lies midway


def test_a_second_independent_test_makes_it_mixed():
    noise, peaks, upper = two_peaked(0)
    found = found_in(np.column_stack([noise[:, 1:-1], peaks, noise[:, 0] + 3 * upper]))
    assert found.membership.tolist() == upper.tolist()
    assert [test.column for test in found.splits[0].tests] == ["T008", "T009"]
    assert [test.shift for test in found.splits[0].tests] == pytest.approx([8, 3], abs=0.3)


def test_a_two_peaked_test_in_a_mixed_lot_is_a_candidate_for_the_whole_lot():
    noise, peaks, upper = two_peaked(0)
    noise[:200, :3] += 6
    found = found_in(np.column_stack([noise[:, :-1], peaks]))
    assert (len(found.rules), [candidate.size for candidate in found.candidates]) == (2, [upper.sum()])


@pytest.mark.parametrize("floor", [-1.2, -0.5, 0])
def test_readings_at_a_meters_floor_are_no_batch(floor):
    readings = np.random.default_rng(0).normal(size=(2000, 8))
    readings[:, :3] = np.maximum(readings[:, :3], floor)
    assert found_in(readings).verdict == "homogeneous"


def test_a_trim_code_is_no_batch():
    readings = np.random.default_rng(0).normal(size=(1000, 8))
    readings[:, 1:3] += 7 * (readings[:, :1] > 0.3)
    found = found_in(readings)
    assert found.verdict == "inconclusive"
    assert "T000 without mingling" in found.candidates[0].reason


def test_a_gap_that_no_test_shows_alone_is_inconclusive():
    readings = np.random.default_rng(0).normal(size=(1000, 60))
    readings[:400] += 1
    assert found_in(readings).verdict == "inconclusive"


def test_tests_that_the_process_links_closely_are_no_copies():
    random = np.random.default_rng(0)
    readings = 0.95 * random.normal(size=(PARTS, 1)) + 0.3 * random.normal(size=(PARTS, 12))
    readings[:150, :3] += 4
    assert found_in(readings).verdict == "mixed"
