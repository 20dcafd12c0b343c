"""What every method learns from, and what it hands back."""

from dataclasses import dataclass, field, replace

import numpy as np

from lotwise.arrays import Bools, Indices, Ints
from lotwise.classifiers.ensemble import Ensemble, Voting, decide
from lotwise.contexts.clarify import distinct_sets
from lotwise.contexts.context import Context
from lotwise.contexts.derivation import SetFamily
from lotwise.kernels import kernel
from lotwise.run import Run
from lotwise.sets import Sets


@dataclass(frozen=True, eq=False)
class Examples:
    """A context whose rows have classes."""

    context: Context
    labels: Ints
    classes: int

    def of_class(self, label: int) -> Sets:
        return self.context.rows.take(np.flatnonzero(self.labels == label))

    def sample(self, most: int) -> "Examples":
        rows = balanced_sample(self.labels, most)
        return Examples(replace(self.context, rows=self.context.rows.take(rows)), self.labels[rows], self.classes)

    def class_counts(self, patterns: Sets, run: Run) -> Ints:
        """Shape (patterns, classes): the rows that meet each pattern."""
        counts = np.zeros((len(patterns), self.classes), np.int64)
        for start, extents in SetFamily(self.context.columns).batches(patterns):
            run.check()
            _count_classes(extents.offsets, extents.members, self.labels, counts[start:])
        return counts

    def errors(self, ensemble: Ensemble, rows: int, run: Run) -> int:
        """How many of the first rows don't get their class."""
        given = decide(ensemble, self.context.rows.slice(0, rows), run).classes
        return int(np.count_nonzero(given != self.labels[:rows]))

    def decision_table(self) -> tuple[Bools, Ints, Ints]:
        """Test theory's table: the distinct rows, the most common class of each, and how many rows each stands for."""
        rows, kinds = distinct_sets(self.context.rows)
        counts = np.bincount(kinds * np.int64(self.classes) + self.labels, minlength=len(rows) * self.classes)
        counts = counts.reshape(len(rows), self.classes)
        return rows.dense(), majority(counts, self.labels), counts.sum(axis=1)


@kernel
def _count_classes(offsets: Ints, rows: Indices, labels: Ints, counts: Ints) -> None:
    for pattern in range(len(offsets) - 1):
        for position in range(offsets[pattern], offsets[pattern + 1]):
            counts[pattern, labels[rows[position]]] += 1


@dataclass(frozen=True, eq=False)
class Learnt:
    ensemble: Ensemble
    notes: list[str] = field(default_factory=list)  # each names a cap that cut the learning short
    # For rules and trees:
    average_depth: float | None = None
    optimal: bool | None = None


def balanced_sample(labels: Ints, most: int) -> Ints:
    """The first rows of each class, so that rare classes are kept whole. The rows stand in random order already."""
    by_class = np.argsort(labels, kind="stable")
    place = np.arange(len(labels)) - np.searchsorted(labels[by_class], labels[by_class])
    return np.sort(by_class[np.argsort(place, kind="stable")[:most]])


def majority(counts: Ints, labels: Ints) -> Ints:
    """The most common class in each line of counts. A tie goes to the class that is more common in `labels`."""
    order = np.argsort(-np.bincount(labels, minlength=counts.shape[1]), kind="stable")
    return np.asarray(order[counts[:, order].argmax(axis=1)])


def voters(examples: Examples, patterns: Sets, counts: Ints, voting: Voting | None = None) -> Ensemble:
    """Each pattern votes for the most common class among its rows. The surest come first."""
    laplace = (counts.max(axis=1) + 1) / (counts.sum(axis=1) + examples.classes)
    order = np.lexsort((distinct_sets(patterns)[1], patterns.sizes(), -laplace))
    return Ensemble(
        conditions=examples.context.conditions,
        patterns=patterns.take(order),
        predicts=majority(counts[order], examples.labels),
        classes=examples.classes,
        decision=voting or "majority",
    )
