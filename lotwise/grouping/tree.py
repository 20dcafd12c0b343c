"""A small decision tree that puts parts into given groups.

The tree is grown greedily by entropy. Tree alternating optimisation (Carreira-Perpiñán and Tavallali, 2018) then
chooses each cut again, given all the others, to misplace the fewest parts, and cuts that do not earn their place are
pruned. A part that lacks a cut's reading goes down both sides, and is placed right only if both place it right.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from scipy.special import xlogy

from lotwise.arrays import Bools, Floats, Indices
from lotwise.grouping.order import longer_tail
from lotwise.kernels import kernel, step

_SPARE_DEPTH = 3  # beyond one cut for each group
_ROUNDS = 3


@dataclass
class Fork:
    """Parts that read under `cut` go `below`. A side is a further fork, or the number of a group."""

    test: int
    cut: float
    below: "Tree"
    above: "Tree"


Tree = Fork | int


@step
def _disorder(counts: Indices, cost: Floats) -> float:
    """Entropy times the number of parts, where `cost[n]` is n log n."""
    total, pure = 0, 0.0
    for count in counts:
        total += count
        pure += cost[count]
    return float(cost[total] - pure)


@kernel
def _scan_cuts(ascending: Floats, order: Indices, classes: Indices, totals: Indices, cost: Floats) -> Floats:
    """For each test, the best cut's loss and the readings on either side of it. Class -1 is left out.

    With a table of `cost` the loss is entropy. Without, it counts class 0 above the cut and class 1 below it.
    """
    best = np.full((len(order), 3), np.inf)
    below, above = np.empty_like(totals), np.empty_like(totals)
    for test in range(len(order)):
        for group in range(len(totals)):
            below[group], above[group] = 0, totals[group]
        end, lost = order.shape[1], 0
        while end and np.isnan(ascending[test, end - 1]):
            end -= 1
            if classes[order[test, end]] >= 0:
                above[classes[order[test, end]]] -= 1
                lost += 1
        previous = np.inf
        for place in range(end):
            group, value = classes[order[test, place]], ascending[test, place]
            if group < 0:
                continue
            if value > previous:
                loss = lost + (_disorder(below, cost) + _disorder(above, cost) if len(cost) else above[0] + below[1])
                wider = value - previous > 1.000001 * (best[test, 2] - best[test, 1])
                if loss < best[test, 0] - 1e-7 or (loss < best[test, 0] + 1e-7 and wider):
                    best[test, 0], best[test, 1], best[test, 2] = loss, previous, value
            below[group] += 1
            above[group] -= 1
            previous = value
    return best


class Grower:
    """Fits a tree to `readings` (tests x parts). A cut must place more than `price` further parts right."""

    def __init__(self, readings: Floats, groups: Indices, price: float) -> None:
        # Each test is turned so that its longer tail is on top. Ties then fall the same way whatever its sign.
        self.signs = np.array([longer_tail(test[~np.isnan(test)]) for test in readings])
        readings = readings * self.signs[:, None]
        self.readings, self.groups, self.price = readings, groups, price
        self.order = np.argsort(readings, axis=1).astype(np.int32)
        self.ascending = np.take_along_axis(readings, self.order, axis=1)
        counts = np.arange(len(groups) + 1.0)
        self.cost = xlogy(counts, counts)
        self.everyone = np.ones(len(groups), np.bool_)

    def fit(self, depth: int | None = None) -> Tree:
        tree: Tree = 0
        depth = depth or len(np.unique(self.groups)) + _SPARE_DEPTH
        for _ in range(_ROUNDS):
            tree = self._grown(tree, self.everyone, depth)
            self._tune(tree, self.everyone)
            tree = self._pruned(tree, self.everyone)
            self._tune(tree, self.everyone)
        for fork in forks(tree):
            if self.signs[fork.test] < 0:
                fork.cut, fork.below, fork.above = -fork.cut, fork.above, fork.below
        return tree

    def scan(self, classes: Indices, *, by_entropy: bool) -> Floats:
        totals = np.bincount(classes + 1, minlength=3)[1:].astype(np.int32)
        return _scan_cuts(self.ascending, self.order, classes, totals, self.cost if by_entropy else self.cost[:0])

    def _best_cut(self, classes: Indices, *, by_entropy: bool) -> tuple[float, int, float]:
        """The loss, test and cut. Among equals, the widest gap for the test's spread wins."""
        loss, low, high = self.scan(classes, by_entropy=by_entropy).T
        if loss.min() == np.inf:
            return np.inf, 0, 0.0
        tied = np.flatnonzero(loss < loss.min() + 1e-7)
        test = tied[0]
        if len(tied) > 1:
            peaks = np.nanmax(np.abs(self.readings[tied]), axis=1)
            spreads = peaks * np.nanstd(self.readings[tied] / peaks[:, None], axis=1)
            test = tied[np.argmax(((high[tied] - low[tied]) / spreads).round(6))]
        return loss[test], int(test), (low[test] + high[test]) / 2

    def _sides(self, fork: Fork, parts: Bools) -> tuple[Bools, Bools]:
        values = self.readings[fork.test]
        return parts & (values < fork.cut), parts & (values >= fork.cut)

    def _right(self, tree: Tree) -> Bools:
        """The parts that this tree puts into their own group."""
        if isinstance(tree, int):
            return np.asarray(self.groups == tree)
        values = self.readings[tree.test]
        below, above = self._right(tree.below), self._right(tree.above)
        return np.asarray((below | (values >= tree.cut)) & (above | (values < tree.cut)))

    def _grown(self, tree: Tree, parts: Bools, depth: int) -> Tree:
        if isinstance(tree, int):
            counts = np.bincount(self.groups[parts], minlength=1)
            if not depth or counts.sum() - counts.max() <= self.price:
                return int(counts.argmax())
            loss, test, cut = self._best_cut(np.where(parts, self.groups, -1), by_entropy=True)
            if loss == np.inf:
                return int(counts.argmax())
            tree = Fork(test, cut, 0, 0)
        below, above = self._sides(tree, parts)
        return Fork(
            tree.test, tree.cut, self._grown(tree.below, below, depth - 1), self._grown(tree.above, above, depth - 1)
        )

    def _tune(self, tree: Tree, parts: Bools) -> None:
        if isinstance(tree, int):
            return
        right_below, right_above = self._right(tree.below), self._right(tree.above)
        at_stake = parts & (right_below != right_above)
        loss, test, cut = self._best_cut(np.where(at_stake, right_above, np.int32(-1)), by_entropy=False)
        if loss <= np.count_nonzero(at_stake & ~self._right(tree)):
            tree.test, tree.cut = test, cut
        for side, reached in zip((tree.below, tree.above), self._sides(tree, parts), strict=True):
            self._tune(side, reached)

    def _pruned(self, tree: Tree, parts: Bools) -> Tree:
        """The best of the tree, one of its sides alone, and no cut at all."""
        if isinstance(tree, int):
            return tree
        below, above = map(self._pruned, (tree.below, tree.above), self._sides(tree, parts))
        commonest = int(np.bincount(self.groups[parts], minlength=1).argmax())
        choices = [commonest, below, above, Fork(tree.test, tree.cut, below, above)]
        return max(choices, key=lambda t: np.count_nonzero(self._right(t) & parts) - self.price * len(list(forks(t))))


def forks(tree: Tree) -> Iterator[Fork]:
    if isinstance(tree, Fork):
        yield tree
        yield from forks(tree.below)
        yield from forks(tree.above)
