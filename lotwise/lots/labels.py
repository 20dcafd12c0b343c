"""Given labels as the grouping: they split a lot only if short rules tell them apart on held-out parts.

The score is the mean F1 over the classes. Plain accuracy would pass a rule that never names a rare class, and
balanced accuracy one that names it for a fifth of the lot.
"""

from dataclasses import dataclass

import numpy as np

from lotwise.arrays import Indices, Ints
from lotwise.conditions import Rule
from lotwise.grouping.rules import assign, describe_groups
from lotwise.lots.association import association, cross_table
from lotwise.lots.result import HeldOutCheck
from lotwise.run import Run
from lotwise.tables.table import Categories, Table

FOLDS = 3
GOOD_F1 = 0.8
GOOD_P_VALUE = 0.001
_CHECKED_PARTS = 6000  # a larger lot is checked on a sample


@dataclass(frozen=True, eq=False)
class LabelGroups:
    """The labels that get a group, from the largest."""

    names: list[str]
    rules: list[Rule]
    membership: Indices


def large_classes(labels: Categories, min_size: int) -> Categories:
    """The labels without those that are too rare to be a group."""
    counts = np.bincount(labels.codes + 1, minlength=len(labels.levels) + 1)[1:]
    return _only(labels, np.flatnonzero(counts >= min_size))


def check_held_out(lot: Table, classes: Categories, seed: int, run: Run) -> HeldOutCheck:
    """Cross-validate the rules. The lot is in canonical order, and has two classes or more."""
    rows = np.random.default_rng(seed).permutation(np.flatnonzero(classes.codes >= 0))
    rows = rows[np.argsort(classes.codes[rows], kind="stable")][:: -(-len(rows) // _CHECKED_PARTS)]
    checked, truth = lot.take(rows), classes.codes[rows]
    folds = np.arange(len(rows)) % FOLDS  # the rows stand class by class, so this stratifies
    placed = np.empty_like(truth)
    for fold in range(FOLDS):
        run.check()
        held_out = folds == fold
        rules = describe_groups(checked, np.where(held_out, -1, truth).astype(np.int32))
        placed[held_out] = assign(checked, rules)[held_out]
    return _scores(truth, placed, classes.levels)


def tells_apart(check: HeldOutCheck) -> bool:
    return check.f1 >= GOOD_F1 and check.p_value < GOOD_P_VALUE


def groups_of_labels(lot: Table, classes: Categories, min_size: int) -> LabelGroups | None:
    """Rules for the classes, less any whose rule selects too few parts. None unless two are left."""
    while len(classes.levels) > 1:
        rules = describe_groups(lot, classes.codes)
        sizes = np.bincount(assign(lot, rules) + 1, minlength=len(rules) + 1)[1:]
        if sizes.min() >= min_size:
            by_size = np.argsort(-sizes, kind="stable").tolist()
            rules = [rules[index] for index in by_size]
            return LabelGroups([classes.levels[index] for index in by_size], rules, assign(lot, rules))
        classes = _only(classes, np.delete(np.arange(len(sizes)), sizes.argmin()))
    return None


def _only(labels: Categories, kept: Ints) -> Categories:
    codes = np.full(len(labels.levels) + 1, -1, np.int32)
    codes[kept] = np.arange(len(kept))
    return Categories(codes[labels.codes], [labels.levels[index] for index in kept.tolist()])


def _scores(truth: Indices, placed: Indices, classes: list[str]) -> HeldOutCheck:
    """A part that no rule selects counts as placed wrong."""
    actual, named, right = (
        np.bincount(codes, minlength=len(classes)) for codes in (truth, placed[placed >= 0], truth[truth == placed])
    )
    seen = actual > 0
    return HeldOutCheck(
        classes=classes,
        accuracy=float(right.sum() / len(truth)),
        balanced_accuracy=float(np.mean(right[seen] / actual[seen])),
        f1=float(np.mean(2 * right[seen] / (actual + named)[seen])),
        p_value=association(cross_table(truth, placed)).p_value,
    )
