"""The conditions that the search may combine, each with its rows as a bitset. No label is looked at here."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from lotwise.arrays import Bools, Floats, Ints, Words
from lotwise.conditions import Condition
from lotwise.tables.table import Column, Table

_WORDS = 300_000  # that the grid should take, since the search reads them all at every step
_FEWEST_CUTS, _MOST_CUTS = 3, 63  # of a test
_TESTS_AT_ONCE = 512


@dataclass(frozen=True, eq=False)
class Grid:
    """The cuts come first: for each numeric test its `>=` side and then its `<` side. The equalities follow.

    A family is one side of one test, or one equality.
    """

    bits: Words  # (words, conditions), so that one word of a subgroup meets all conditions in a vector loop
    families: Ints  # where each family starts, and the last one ends
    numeric: list[Column]
    cuts: Floats  # (numeric tests, cuts)
    equalities: list[Condition]

    def condition(self, index: int) -> Condition:
        if index >= 2 * self.cuts.size:
            return self.equalities[index - 2 * self.cuts.size]
        test, below, cut = np.unravel_index(index, (len(self.cuts), 2, self.cuts.shape[1]))
        return Condition(self.numeric[test].name, "<" if below else ">=", float(self.cuts[test, cut]))


def packed(rows: Bools) -> Words:
    """The last axis as 64-bit words."""
    count = rows.shape[-1]
    words = np.zeros((*rows.shape[:-1], (count + 63) // 64), np.uint64)
    words.view(np.uint8)[..., : (count + 7) // 8] = np.packbits(rows, axis=-1, bitorder="little")
    return words


def grid_of(table: Table, min_rows: int) -> Grid:
    """Tests are taken by name, so that the order of the columns breaks no tie."""
    tests = sorted(table.with_role("test"), key=lambda column: column.name)
    numeric = [column for column in tests if column.type == "number"]
    equalities = [
        condition
        for column in tests
        if column.type not in ("number", "time")
        for condition in _equalities(table, column, min_rows)
    ]
    words = (len(table) + 63) // 64
    count = int(np.clip(_WORDS // max(2 * len(numeric) * words, 1), _FEWEST_CUTS, _MOST_CUTS))
    cuts = np.empty((len(numeric), count))
    sides = np.empty((len(numeric), 2, count, words), np.uint64)
    for start in range(0, len(numeric), _TESTS_AT_ONCE):
        block = slice(start, start + _TESTS_AT_ONCE)
        readings = table.readings(numeric[block])
        cuts[block] = _cuts(readings, count, min_rows)
        for cut, values in enumerate(cuts[block].T):
            sides[block, 0, cut] = packed(readings >= values[:, None])
            sides[block, 1, cut] = packed(readings < values[:, None])
    for test, column in enumerate(numeric):
        if column.name in table.censored:
            for below, cut in np.ndindex(2, count):
                condition = Condition(column.name, "<" if below else ">=", cuts[test, cut])
                sides[test, below, cut] = packed(table.meets(condition))
    bits = np.vstack([sides.reshape(-1, words), *(packed(table.meets(condition)) for condition in equalities)])
    families = np.append(np.arange(0, 2 * cuts.size, count), np.arange(2 * cuts.size, len(bits) + 1))
    return Grid(np.ascontiguousarray(bits.T), families, numeric, cuts, equalities)


def _cuts(readings: Floats, count: int, min_rows: int) -> Floats:
    """Readings at quantiles that crowd towards both tails, where failures gather."""
    ordered = np.sort(readings, axis=1)
    known = np.count_nonzero(~np.isnan(ordered), axis=1, keepdims=True)
    shares = np.sin(np.linspace(0, np.pi / 2, count + 2)[1:-1]) ** 2
    margin = np.minimum(min_rows, known // 2)
    ranks = np.rint(margin + shares * (known - 2 * margin)).astype(np.int64)
    cuts = np.take_along_axis(ordered, ranks.clip(0, readings.shape[1] - 1), axis=1)
    # A cut at the lowest reading divides nothing. On a test that mostly reads its floor, the next value does.
    second = np.where(ordered > ordered[:, :1], ordered, np.inf).min(axis=1, keepdims=True)
    return np.asarray(np.where(np.isinf(second), np.nan, np.maximum(cuts, second)))


def _equalities(table: Table, column: Column, min_rows: int) -> Iterator[Condition]:
    if column.type == "text":
        text = table.categories(column.name)
        counts = np.bincount(text.codes[text.codes >= 0])
        yield from (Condition(column.name, "=", text.levels[code]) for code in np.flatnonzero(counts >= min_rows))
        return
    for value in (True, False):
        if min_rows <= np.count_nonzero(table.values(column.name) == value) < len(table):
            yield Condition(column.name, "=", value)
