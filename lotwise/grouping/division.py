"""Divides a lot from the top down, the best supported split first."""

from dataclasses import dataclass

import numpy as np

from lotwise.arrays import Bools, Ints
from lotwise.grouping.readings import Readings
from lotwise.grouping.search import find_splits
from lotwise.grouping.settling import settled
from lotwise.grouping.shapes import Shapes
from lotwise.grouping.splits import Split, side_effects
from lotwise.run import Run

MAX_GROUPS = 12
_MAX_BLEND = 10  # a discriminant with a principal component in it has some of every test


@dataclass(frozen=True, eq=False)
class Batch:
    """Parts that are so far together, and the ways in which they might be divided, best first."""

    readings: Readings
    splits: list[Split]


@dataclass(frozen=True)
class Division:
    whole: Batch
    batches: list[Batch]
    splits: list[Split]  # those that were made
    members: list[Ints]  # the table's rows in each population

    @property
    def cut_short(self) -> bool:
        return any(split.established for batch in self.batches for split in batch.splits)


def divide(readings: Readings, min_size: int, forced: int | None, run: Run) -> Division:
    """Make every established split. To reach `forced` batches, make doubtful ones too, and then halve."""

    def searched(parts: Readings) -> Batch:
        return Batch(parts, find_splits(parts, min_size, run))

    whole = searched(readings)
    batches, made = [whole], []
    while len(batches) < (forced or MAX_GROUPS):
        options = [(batch, batch.splits[0]) for batch in batches if batch.splits]
        options = [(batch, split) for batch, split in options if forced or split.established]
        if options:
            batch, split = max(options, key=lambda option: (option[1].established, option[1].gap.evidence))
            sides = [split.larger, split.smaller]
            made.append(split)
        elif forced and (halves := halved(batches, min_size)):
            batch, sides = halves
        else:
            break
        batches.remove(batch)
        batches += run.map(searched, map(batch.readings.without(side_effects(batch.splits)).of_parts, sides))
    members = [batch.readings.rows for batch in batches]
    return Division(
        whole, batches, made, members if forced or not made else _settled(readings, members, made, min_size)
    )


def _settled(readings: Readings, members: list[Ints], splits: list[Split], min_size: int) -> list[Ints]:
    used = {name for split in splits for name in [*split.shifted, *split.blend[:_MAX_BLEND]]}
    batches = np.full(len(readings.rows), -1, np.int32)
    for batch, rows in enumerate(members):
        batches[np.isin(readings.rows, rows)] = batch
    batches = settled(readings, batches, used, min_size)
    return [readings.rows[batches == batch] for batch in np.unique(batches[batches >= 0])]


def halved(batches: list[Batch], min_size: int) -> tuple[Batch, list[Bools]] | None:
    """Cut the largest batch that allows it, by two-means on the test that best stands for the others."""
    for batch in sorted(batches, key=lambda batch: -len(batch.readings.rows)):
        if len(batch.readings.rows) < 2 * min_size:
            break
        shapes = Shapes(batch.readings, min_size)
        scores = shapes.view().clipped
        for test in np.argsort(-np.square(scores @ scores.T / scores.shape[1]).sum(axis=1).round(3), kind="stable"):
            values = shapes.readings.values[test]
            order = np.argsort(values)[: np.count_nonzero(~shapes.missing[test])]
            below = np.arange(min_size, len(order) - min_size + 1)
            below = below[values[order[below]] > values[order[below - 1]]]
            if len(below):
                between = np.cumsum(scores[test, order], dtype=float)[below - 1] ** 2 / (below * (len(order) - below))
                cut = values[order[below[between.argmax()]]]
                return batch, [values < cut, values >= cut]
    return None
