import numpy as np
import pytest
from sklearn.metrics import adjusted_rand_score

from benchmarks.simulator import FAMILIES, simulate
from lotwise.errors import InputError
from lotwise.grouping import division
from lotwise.tables.read import read_file
from tests.grouping.lots import found_in, table


@pytest.mark.parametrize("family", FAMILIES)
def test_pure_lots_stay_whole(family):
    for lot in (simulate(seed, family) for seed in range(200, 204)):
        found = found_in(lot.readings)
        assert (found.verdict, found.rules) == ("inconclusive" if lot.two_peaked else "homogeneous", [[[]]])


@pytest.mark.parametrize("family", FAMILIES)
@pytest.mark.parametrize("batches", [2, 3, 4])
def test_the_rules_select_the_batches_of_a_mixed_lot(family, batches):
    lot = simulate(200 + batches, family, batches=batches, moved=(3, 5), sigmas=(4, 5))
    found = found_in(lot.readings)
    assert (found.verdict, len(found.rules)) == ("mixed", batches)
    assert adjusted_rand_score(lot.batches, found.membership) > 0.9
    selected = np.array([lot.table().selects(rule) for rule in found.rules])
    assert (selected == (found.membership == np.arange(batches)[:, None])).all()
    assert np.isnan(lot.readings[found.membership < 0]).any(axis=1).all()


@pytest.mark.parametrize("missing", [0, 0.02])
def test_a_small_minority_is_found(missing):
    lot = simulate(200, batches=(0.95, 0.05), parts=2000, moved=(3, 3), sigmas=(5, 5), missing=missing)
    membership = found_in(lot.readings).membership
    placed = membership >= 0
    assert placed.mean() > 0.95
    assert adjusted_rand_score(lot.batches[placed], membership[placed]) > 0.95


def test_a_large_lot_is_searched_in_a_sample_and_every_part_is_placed():
    lot = simulate(200, batches=(0.97, 0.03), parts=30_000, tests=8, moved=(3, 3), sigmas=(6, 6))
    assert adjusted_rand_score(lot.batches, found_in(lot.readings).membership) > 0.98


@pytest.mark.parametrize("seed", range(6))
def test_batches_in_a_row_are_not_cut_through(seed):
    random = np.random.default_rng(seed)
    batches = random.integers(4, size=400)
    readings = random.normal(size=(400, 12))
    readings[:, :3] += 4 * batches[:, None]
    found = found_in(readings)
    assert len(found.rules) == 4
    assert adjusted_rand_score(batches, found.membership) > 0.9


@pytest.mark.parametrize("family", FAMILIES)
def test_order_units_and_threads_change_nothing(family):
    readings = simulate(201, family, batches=3, tests=16).readings
    random, (parts, tests) = np.random.default_rng(0), readings.shape
    rows = random.permutation(parts)
    converted = (readings[rows] + 3) * 10 ** random.uniform(-9, 9, tests) * random.choice([-1, 1], tests)
    found, other = found_in(readings), found_in(converted[:, random.permutation(tests)], threads=3)
    assert other.membership.tolist() == found.membership[rows].tolist()
    assert other.outliers.tolist() == found.outliers[rows].tolist()


@pytest.mark.parametrize(
    ("readings", "cause"),
    [
        (np.random.default_rng(0).normal(size=(30, 5)), "Too few parts"),
        (np.ones((100, 3)), "no usable tests"),
        (np.full((100, 3), np.nan), "no usable tests"),
    ],
)
def test_too_little_data_is_inconclusive(readings, cause):
    found = found_in(readings)
    assert found.verdict == "inconclusive"
    assert cause in found.text


def test_parts_without_readings_are_no_batch_and_are_mentioned():
    readings = simulate(200, parts=400, tests=12).readings
    readings[:100, 1:] = np.nan
    found = found_in(readings)
    assert found.verdict == "homogeneous"
    assert "75% of the parts" in found.text


def test_a_search_that_stops_at_the_most_groups_says_so(monkeypatch):
    monkeypatch.setattr(division, "MAX_GROUPS", 2)
    found = found_in(simulate(200, batches=3, moved=(3, 3), sigmas=(6, 6)).readings)
    assert (len(found.rules), "could be divided further" in found.text) == (2, True)


def test_groups_that_cannot_be_forced_are_refused():
    with pytest.raises(InputError, match="could not form 3 groups"):
        found_in(table(np.ones((100, 2))), forced=3)


def test_the_real_wafer_is_not_cut_up(reference_data):
    found = found_in(read_file(reference_data / "stdf/lot2.stdf.gz").included())
    assert len(found.rules) <= 3
    [[condition]] = found.candidates[0].rule
    assert condition.column.startswith("Max duty cycle")


def test_the_wines_are_found_without_their_label(reference_data):
    path = reference_data / "tables/wine.csv"
    found = found_in(read_file(path, ignore=("cultivar",)))
    assert adjusted_rand_score(read_file(path, label="cultivar").labels().codes, found.membership) >= 0.8


def test_a_noisy_copy_of_a_coarse_test_has_no_gaps_between_its_levels():
    random = np.random.default_rng(3)
    readings = random.normal(size=(1000, 6))
    readings[:, 0] = readings[:, 0].round()
    readings[:, 1] = 2 * readings[:, 0] + 0.05 * readings[:, 1]
    assert found_in(readings).verdict == "homogeneous"


def test_a_code_for_each_batch_does_not_hide_the_gaps_in_the_tests_that_follow_it():
    readings, codes = np.random.default_rng(3).normal(size=(600, 6)), np.arange(600) % 3
    readings[:, 0] = codes
    readings[:, 1:3] += 25 * codes[:, None]
    assert len(found_in(readings).rules) == 3
