"""Divides a lot from the top down, the best supported split first."""

from dataclasses import dataclass

import numpy as np

from lotwise.arrays import Bools
from lotwise.grouping.readings import Readings
from lotwise.grouping.shapes import Shapes
from lotwise.grouping.splits import Split, find_splits
from lotwise.run import Run

MAX_GROUPS = 12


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
            batch, split = max(options, key=lambda option: (option[1].established, option[1].evidence))
            sides = [split.larger, split.smaller]
            made.append(split)
        elif forced and (halves := halved(batches, min_size)):
            batch, sides = halves
        else:
            break
        batches.remove(batch)
        batches += run.map(searched, map(batch.readings.of_parts, sides))
    return Division(whole, batches, made)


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
