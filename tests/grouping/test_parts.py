"""The search's pieces, each against an obvious reference."""

import numpy as np
import pytest
from scipy.stats import entropy

from lotwise.grouping.expectation import Fits, expected_centres, reassign
from lotwise.grouping.gaps import find_gap
from lotwise.grouping.outliers import find_outliers
from lotwise.grouping.readings import quantiles, usable_readings
from lotwise.grouping.rules import assign, describe_groups
from lotwise.grouping.selection import select_terms
from lotwise.grouping.settling import settled
from lotwise.grouping.tree import Grower
from lotwise.tables.build import table_of
from tests.grouping.lots import table


@pytest.mark.parametrize("seed", range(10))
def test_terms_are_chosen_as_by_forward_selection(seed):
    random = np.random.default_rng(seed)
    terms = random.normal(size=(200, 8)) + random.normal(size=(200, 1))
    target = terms @ random.normal(size=8) + 4 * random.normal(size=200)
    target /= np.sqrt(np.mean(target**2))
    chosen, expected = [], np.zeros(8)
    for _ in range(4):
        fits = {term: np.linalg.lstsq(terms[:, [*chosen, term]], target) for term in set(range(8)) - set(chosen)}
        chosen.append(min(fits, key=lambda term, fits=fits: fits[term][1]))
        expected[chosen] = fits[chosen[-1]][0]
    links = (target @ terms / 200).astype(np.float32)[None]
    assert select_terms(terms.T @ terms / 200, links, 4, 0.0)[0] == pytest.approx(expected, abs=1e-5)


@pytest.mark.parametrize("seed", range(10))
def test_the_best_cut_has_the_least_entropy(seed):
    random = np.random.default_rng(seed)
    readings, groups = random.integers(8, size=(3, 40)).astype(float), random.integers(3, size=40, dtype=np.int32)
    readings[random.random(readings.shape) < 0.1] = np.nan

    def loss(values, cut):
        sides = groups[values < cut], groups[values >= cut]
        return np.isnan(values).sum() + sum(len(side) * entropy(np.bincount(side)) for side in sides)

    expected = [min(loss(values, cut) for cut in np.unique(values[~np.isnan(values)])[1:]) for values in readings]
    assert Grower(readings, groups, 1).scan(groups, by_entropy=True)[:, 0] == pytest.approx(expected)


@pytest.mark.parametrize("seed", range(10))
def test_rules_never_overlap_and_cover_every_measured_part(seed):
    random = np.random.default_rng(seed)
    readings = random.normal(size=(300, 4)).round(1)
    groups = (readings[:, :3] + random.normal(size=(300, 3)) / 2).argmax(axis=1).astype(np.int32)
    readings[random.random(readings.shape) < 0.02] = np.nan
    lot = table(readings)
    times_selected = sum(lot.selects(rule) for rule in describe_groups(lot, groups))
    assert times_selected.max() == 1
    assert times_selected[~np.isnan(readings).any(axis=1)].all()


def test_rules_take_small_numbers_and_text():
    lot = table_of({"leak": np.repeat([0.0031, 0.0034, 0.0034], 20), "case": ["a"] * 30 + ["b"] * 10 + ["c"] * 20})
    groups = np.repeat(np.arange(3, dtype=np.int32), 20)
    assert assign(lot, describe_groups(lot, groups)).tolist() == groups.tolist()


def test_quantiles_leave_out_missing_readings():
    values, shares = np.random.default_rng(0).normal(size=(5, 30)), np.array([0, 0.3, 0.5, 1])
    values[values > 1] = np.nan
    assert quantiles(np.sort(values), shares) == pytest.approx(np.nanquantile(values, shares, axis=1).T)


def test_only_two_populations_leave_a_gap():
    random = np.random.default_rng(0)
    for scores in random.normal(size=5000), random.uniform(-4, 4, 5000), random.standard_t(2, 5000) - 4:
        assert find_gap(scores, 6, 0).evidence < 4
    assert find_gap(3 * random.normal(size=5000).round() + 1.5, 6, step=3).evidence < 4
    assert find_gap(random.normal(size=200) + np.repeat([-3, 3], 100), 6, 0).deep_evidence > 20


def test_the_halves_of_a_batch_are_joined_again():
    batches = np.repeat([0, 1, 2], 100)
    readings = usable_readings(table(np.random.default_rng(0).normal(size=(300, 3)) + 5 * batches[:, None]), 0)
    cut = np.digitize(readings.values.mean(axis=0), [2.5, 5, 7.5]).astype(np.int32)
    joined = settled(readings, cut, set(readings.names), 10)
    assert len(set(zip(joined, batches[readings.rows], strict=True))) == len(set(joined)) == 3


def outliers_in(readings):
    return find_outliers(table(readings), np.zeros(len(readings), np.int32), 10)


def test_a_far_reading_is_an_outlier():
    readings = np.random.default_rng(0).normal(size=(500, 20))
    readings[[3, 7], [0, 5]] = 9, -9
    assert np.flatnonzero(outliers_in(readings)).tolist() == [3, 7]


@pytest.mark.parametrize(("parts", "tests"), [(500, 5), (500, 300), (70, 3000)])
def test_heavy_tails_and_many_tests_make_few_outliers(parts, tests):
    assert outliers_in(np.random.default_rng(0).standard_t(3, (parts, tests))).mean() < 0.05


@pytest.mark.parametrize(("populations", "parts"), [(2, 40), (4, 200)])
def test_a_round_of_the_mixture_matches_its_formulas(populations, parts):
    random = np.random.default_rng(parts)
    values, chances = random.normal(size=(5, parts)), random.dirichlet(np.ones(populations), (3, parts)).swapaxes(1, 2)
    centres, counts = random.normal(size=(3, populations)), chances.sum(axis=2)
    fits = Fits(np.ascontiguousarray(chances, np.float32), centres.copy(), counts.copy(), np.empty(3))
    centres -= np.average(centres, axis=1, weights=counts, keepdims=True)
    centres /= np.sqrt(np.average(centres**2, axis=1, weights=counts, keepdims=True))
    assert expected_centres(fits) == pytest.approx(np.einsum("sk,skp->sp", centres, chances) / parts, abs=1e-6)

    slopes = random.uniform(0.2, 0.45, (3, 5)) * [1, 0, 1, 1, 1]
    weights = reassign(fits, values.astype(np.float32), slopes, slopes.astype(np.float32))
    explained = np.square(slopes).sum(axis=1, keepdims=True)
    assert weights == pytest.approx(slopes / np.sqrt(explained * (1 - explained)), rel=1e-5)
    scores, centres = weights @ values, centres * np.sqrt(explained / (1 - explained))
    odds = counts[:, :, None] * np.exp(-((scores[:, None] - centres[:, :, None]) ** 2) / 2)
    chances = odds / odds.sum(axis=1, keepdims=True)
    assert fits.chances == pytest.approx(chances, abs=1e-4)
    assert fits.centres == pytest.approx(np.einsum("skp,sp->sk", chances, scores) / chances.sum(axis=2), abs=1e-4)
