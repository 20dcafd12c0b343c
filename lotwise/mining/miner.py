"""Close-by-One: each concept is reached once, from the concept that its intent's prefix generates."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

import numpy as np

from lotwise.arrays import Ints
from lotwise.contexts.context import Context
from lotwise.run import Run
from lotwise.sets import Sets


@dataclass(frozen=True, eq=False)
class Concepts:
    """Concepts in a fixed order, the top first."""

    intents: Sets
    supports: Ints
    complete: bool = True

    def __len__(self) -> int:
        return len(self.supports)


def _search(context: Context, min_support: int) -> Iterator[tuple[list[int], int]]:
    columns = [int.from_bytes(bits.tobytes(), "little") for bits in context.columns.bitsets()]
    stack = [((1 << len(context.rows)) - 1, 0)] if len(context.rows) >= min_support else []
    while stack:
        extent, first = stack.pop()
        yield [a for a, column in enumerate(columns) if extent & column == extent], extent.bit_count()
        others = [(a, column) for a, column in enumerate(columns) if extent & column != extent]
        for index, (pivot, column) in enumerate(others):
            rows = extent & column
            if pivot >= first and rows.bit_count() >= min_support:
                if not any(rows & earlier == rows for _, earlier in others[:index]):
                    stack.append((rows, pivot + 1))


def mine(context: Context, *, min_support: int = 1, max_concepts: int = 10_000_000, run: Run | None = None) -> Concepts:
    found = list(islice(_search(context, min_support), max_concepts + 1))
    kept = found[:max_concepts]
    intents = Sets.from_lists((intent for intent, _ in kept), context.rows.universe)
    return Concepts(intents, np.array([support for _, support in kept], np.int64), len(found) <= max_concepts)


def count_concepts(context: Context, *, min_support: int = 1, run: Run | None = None) -> int:
    return sum(1 for _ in _search(context, min_support))
