"""How well a scaled table tells its classes apart."""

from collections.abc import Iterator
from itertools import chain

import numpy as np

from lotwise.arrays import Bytes, Indices
from lotwise.contexts import pairs
from lotwise.contexts.attributes import context_of, nominal_conditions
from lotwise.contexts.clarify import distinct_sets
from lotwise.contexts.support_set import Cut
from lotwise.run import Run
from lotwise.tables.table import Table


def separation_by(table: Table, classes: Indices, cuts: list[Cut], run: Run) -> pairs.Tally:
    """What these cuts, and then the tests that need no cut, leave of the pairs from different classes."""
    nominal = list(_nominal_sides(table))
    sides = np.empty((len(cuts) + len(nominal), len(table)), np.uint8)
    for index, each in enumerate(chain((pairs.sides_of(table, cut.column, cut.value) for cut in cuts), nominal)):
        run.check()
        sides[index] = each
    return pairs.tally(pairs.class_pairs(classes), sides, run)


def _nominal_sides(table: Table) -> Iterator[Bytes]:
    """Two rows differ in a code when they differ in one of its bits, so each bit acts as a cut."""
    for codes in _nominal_codes(table):
        for bit in range(int(codes.max(initial=0)).bit_length()):
            yield np.where(codes < 0, pairs.NEITHER, np.where(codes >> bit & 1, pairs.HIGH, pairs.LOW)).astype(np.uint8)


def _nominal_codes(table: Table) -> Iterator[Indices]:
    items = [condition for condition in nominal_conditions(table) if table.column(condition.column).type == "item"]
    if items:
        yield distinct_sets(context_of(table, items).rows)[1]
    for test in table.with_role("test"):
        if test.type in ("text", "boolean"):
            yield table.categories(test.name).codes
