from dataclasses import replace

import numpy as np
import pytest

from lotwise.lots.limits import outside, statistics_of
from lotwise.run import Run
from lotwise.tables.build import table_of
from lotwise.tables.table import Censored

NONE = np.nan


def statistics(values, lower=NONE, upper=NONE):
    return statistics_of(np.array([values], float), np.array([lower]), np.array([upper]), Run())


def test_statistics_match_numpy_with_gaps_and_over_several_blocks():
    random = np.random.default_rng(0)
    readings = np.where(random.random((30, 40_000)) < 0.1, np.nan, random.lognormal(size=(30, 40_000)))
    found = statistics_of(readings, np.full(30, -50.0), np.full(30, 80.0), Run(threads=2))
    first, median, third = np.nanpercentile(readings, [25, 50, 75], axis=1)
    mean, deviation = np.nanmean(readings, axis=1), np.nanstd(readings, axis=1, ddof=1)
    assert found.count.tolist() == np.isfinite(readings).sum(axis=1).tolist()
    assert found.maximum == pytest.approx(np.nanmax(readings, axis=1))
    assert found.pat_upper == pytest.approx(median + 6 * (third - first) / 1.35)
    assert found.pp == pytest.approx(130 / (6 * deviation))
    assert found.ppk == pytest.approx((mean + 50) / (3 * deviation))


def test_pat_limits_are_never_wider_than_the_specification():
    found = statistics(range(1, 10), lower=0, upper=100)
    assert (found.pat_lower[0], found.pat_upper[0]) == (0, pytest.approx(5 + 6 * 4 / 1.35))


def test_one_specification_limit_gives_ppk_but_no_pp():
    found = statistics([1, 2, 3], upper=8)
    assert found.ppk[0] == pytest.approx(2)
    assert np.isnan(found.pp[0])


@pytest.mark.parametrize(
    ("values", "reason"),
    [
        ([0.1] * 20 + [7], "tied"),
        ([1, 2, NONE, NONE, NONE], "fewer"),
        ([NONE] * 9, "fewer"),
        (range(500, 509), "outside"),
    ],
)
def test_absent_pat_limits_have_a_reason(values, reason):
    found = statistics(values, upper=10)
    assert np.isnan([found.pat_lower, found.pat_upper]).all()
    assert reason in found.reasons()[0]


def test_a_constant_test_has_no_capability_index():
    found = statistics([0.1] * 30, lower=0, upper=1)
    assert found.standard_deviation[0] == 0
    assert np.isnan([found.pp, found.ppk]).all()


def test_a_bound_is_outside_only_when_every_reading_it_allows_is():
    table = table_of({"T": [1, 5, 9, 9, 1, 5, NONE]})
    marks = Censored(below=np.isin(range(7), [0, 2]), above=np.isin(range(7), [1, 4]))
    found = outside(replace(table, censored={"T": marks}), table.columns, np.array([2.0]), np.array([5.0]))
    assert found.tolist() == [[True, True, False, True, False, False, False]]
