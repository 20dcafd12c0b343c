"""How often the verdict is right, with default options and no labels. Lots come from `benchmarks/simulator.py`: 180 to
2,000 parts and 12 to 120 correlated tests, either pure or of 2 to 4 batches, each moved by 2.5 to 5 sigma on 2 to 6
tests. The method was tuned on seeds under 1,000, and these start at 5,000. ARI is the adjusted Rand index of the rules'
groups against the true batches, with unassigned parts as a group of their own. A pure lot that has a two-peaked test
may be inconclusive, and is counted apart.

The peers, from scikit-learn, see the first 4 pure and 4 mixed lots of each family, standardised and with gaps filled.
k-means takes the best silhouette of 2 to 5 groups, if that is above 0.25. The mixtures take the best BIC of 1 to 5
populations on 10 principal components. HDBSCAN has the same least group size as Lotwise.

The detection limit is the smallest shift, on each of three of 20 normal, correlated tests, at which at least 9 of 10
lots are called mixed. Shifts from 2.5 to 12 sigma are tried. A blank is a minority of under 10 parts, too few for a
group.
"""

import itertools
from collections import Counter
from collections.abc import Iterator

import numpy as np
from sklearn.cluster import HDBSCAN, KMeans
from sklearn.decomposition import PCA
from sklearn.metrics import adjusted_rand_score, silhouette_score
from sklearn.mixture import GaussianMixture
from sklearn.preprocessing import scale
from threadpoolctl import threadpool_limits

from benchmarks.harness import Row, reference_data
from benchmarks.lots import LABELS
from benchmarks.simulator import FAMILIES, simulate
from lotwise.grouping.populations import find_populations
from lotwise.lots.options import SubgroupsOptions
from lotwise.run import Run
from lotwise.tables.read import read_file

FIRST_SEED = 5000
LOTS = 30  # pure, and as many mixed, of each family
PEER_LOTS = 4
SHIFTS = (2.5, 3, 3.5, 4, 5, 6, 8, 12)


def _found(table):
    return find_populations(table, min_size=SubgroupsOptions().min_size(len(table)), forced=None, seed=0, run=Run())


def _lots(family, count, *, mixed):
    seeds = range(FIRST_SEED, FIRST_SEED + count)
    return [simulate(seed, family, batches=2 + seed % 3 if mixed else 1) for seed in seeds]


def _families() -> Iterator[Row]:
    total = Counter()
    for family in FAMILIES:
        counts = Counter(lots=LOTS)
        for lot in _lots(family, LOTS, mixed=False):
            verdict = _found(lot.table()).verdict
            counts["pure", "two-peaked" if lot.two_peaked and verdict == "inconclusive" else verdict] += 1
        for lot in _lots(family, LOTS, mixed=True):
            found = _found(lot.table())
            counts.update({("mixed", found.verdict): 1, "index": adjusted_rand_score(lot.batches, found.membership)})
        total.update(counts)
        yield _family_row(family, counts)
    yield _family_row("all", total)


def _family_row(family, counts):
    return {
        "Family": family,
        "Lots of each kind": counts["lots"],
        **{
            f"Pure: {verdict}": counts["pure", verdict]
            for verdict in ("homogeneous", "two-peaked", "inconclusive", "mixed")
        },
        **{f"Mixed: {verdict}": counts["mixed", verdict] for verdict in ("mixed", "inconclusive", "homogeneous")},
        "Mean ARI": counts["index"] / counts["lots"],
    }


def _points(lot):
    return np.nan_to_num(scale(lot.readings))


def _k_means(lot):
    points = _points(lot)
    groupings = [KMeans(groups, random_state=0).fit_predict(points) for groups in range(2, 6)]
    scores = [silhouette_score(points, groups, sample_size=500, random_state=0) for groups in groupings]
    return groupings[np.argmax(scores)] * (max(scores) > 0.25)


def _mixture(covariance):
    def groups(lot):
        points = PCA(10, random_state=0).fit_transform(_points(lot))
        fits = [GaussianMixture(count, covariance_type=covariance, random_state=0).fit(points) for count in range(1, 6)]
        return min(fits, key=lambda fit: fit.bic(points)).predict(points)

    return groups


def _hdbscan(lot):
    return HDBSCAN(SubgroupsOptions().min_size(len(lot.batches)), copy=True).fit_predict(_points(lot))


METHODS = {
    "Lotwise": lambda lot: _found(lot.table()).membership,
    "k-means": _k_means,
    "Gaussian mixture": _mixture("full"),
    "Gaussian mixture, one covariance": _mixture("tied"),
    "HDBSCAN": _hdbscan,
}


def _peers() -> Iterator[Row]:
    pure, mixed = ([lot for name in FAMILIES for lot in _lots(name, PEER_LOTS, mixed=kind)] for kind in (False, True))
    for name, method in METHODS.items():
        groupings = [method(lot) for lot in mixed]
        yield {
            "Method": name,
            "Lots of each kind": len(pure),
            "Pure lots split": sum(bool(method(lot).max() > 0) for lot in pure),
            "Mixed lots left whole": sum(bool(groups.max() < 1) for groups in groupings),
            "Mean ARI": float(np.mean([*map(adjusted_rand_score, (lot.batches for lot in mixed), groupings)])),
        }


def _is_detected(parts, share, shift, missing):
    lots = (
        simulate(
            seed,
            batches=(1 - share, share),
            parts=parts,
            tests=20,
            moved=(3, 3),
            sigmas=(shift, shift),
            missing=missing,
        )
        for seed in range(FIRST_SEED, FIRST_SEED + 10)
    )
    misses = (lot for lot in lots if _found(lot.table()).verdict != "mixed")
    return len(list(itertools.islice(misses, 2))) < 2


def _smallest_shift(parts, share, missing=0.0):
    if parts * share < 10:
        return None
    return next((shift for shift in SHIFTS if _is_detected(parts, share, shift, missing)), None)


def _limits() -> Iterator[Row]:
    for parts in 50, 100, 200, 500, 2000:
        yield {
            "Parts": parts,
            **{
                f"Sigmas, {100 * share:g}% minority": _smallest_shift(parts, share)
                for share in (0.5, 0.25, 0.1, 0.05, 0.025)
            },
            "5%, with 2% of readings missing": _smallest_shift(parts, 0.05, missing=0.02),
        }


def _real_row(name, table, labels=None):
    found = _found(table)
    return {
        "File": name,
        "Parts": len(table),
        "Verdict": found.verdict,
        "Groups": len(found.rules),
        "Candidates": len(found.candidates),
        "Outliers": int(found.outliers.sum()),
        "ARI against the unseen label": None if labels is None else adjusted_rand_score(labels, found.membership),
    }


def _real() -> Iterator[Row]:
    yield _real_row("lot2.stdf.gz", read_file(reference_data("stdf/lot2.stdf.gz")).included())
    for name, label in LABELS.items():
        path = reference_data(f"tables/{name}.csv")
        yield _real_row(name, read_file(path, ignore=(label,)), read_file(path, label=label).labels().codes)


def measure() -> Iterator[Row]:
    with threadpool_limits(1):
        for rows in _families, _peers, _limits, _real:
            yield from rows()
