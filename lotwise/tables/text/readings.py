"""A column of numbers with other things among them: bounds, units, thousands separators, or stray words.

Each different word is looked at once.
"""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from lotwise.arrays import Bools, Bytes, Floats, Ints
from lotwise.tables.fields import Field, categories_of
from lotwise.tables.table import Censored, Column
from lotwise.tables.text.decimals import FRACTIONS, WORD
from lotwise.tables.text.grid import Grid
from lotwise.tables.text.marks import DOUBTS, FileMarks, doubtful_mark, marks_shown
from lotwise.tables.text.quantities import Quantity, Unit, quantity, unit_of
from lotwise.tables.vocabulary import OVER_RANGE
from lotwise.tables.wording import counted, listed

_WHOLE_NUMBERS_PER_WORD = 9


class ColumnCells(NamedTuple):
    """One column of a grid, as the kernel read it."""

    grid: Grid
    position: int
    rows: Ints
    numbers: Floats
    kinds: Bytes


class Readings:
    def __init__(self, cells: ColumnCells, column: Column, missing: frozenset[str]) -> None:
        self.cells, self.column = cells, column
        self.seen = int(np.bitwise_or.reduce(cells.kinds))
        self.plain = cells.numbers[~np.isnan(cells.numbers)]
        self.worded = cells.kinds >= WORD
        words = categories_of(cells.grid.column(cells.position, cells.rows[self.worded]), missing)
        self.words, self.codes = words.levels, np.full(len(cells.rows), -1, np.int32)
        self.codes[self.worded] = words.codes
        read = [quantity(word, column.unit or "") for word in self.words]
        self.unit = unit_of(column.unit) if column.unit else _unit_of_cells(read, self.plain)
        self.read = [each if each and self.unit.matches(each.unit or self.unit) else None for each in read]
        self.over = self._where(word.lower().lstrip("+-") in OVER_RANGE for word in self.words)
        self.unread = self._where(each is None for each in self.read) & ~self.over
        self.below, self.above = (self._where(each and each.bound == side for each in self.read) for side in (-1, 1))
        self.has_fractions = bool(self.seen & FRACTIONS) or any(
            each and (each.mark or each.doubt) for each in self.read
        )

    def _where(self, by_word: Iterable[object]) -> Bools:
        return np.array([*by_word, False], np.bool_)[self.codes]

    def are_numbers(self, measured: bool) -> bool:
        """Whole numbers beside words are often classes (2, 3, more), and so are bounds alone (<=50K, >50K)."""
        readable = len(self.plain) + np.count_nonzero((self.codes >= 0) & ~self.unread & ~self.over)
        if readable == np.count_nonzero(self.below | self.above) and self.below.any() and self.above.any():
            return measured or self.has_fractions
        needed = 1 if measured or self.has_fractions else _WHOLE_NUMBERS_PER_WORD
        return bool(readable >= needed * np.count_nonzero(self.unread) or (measured and readable))

    def field(self, file: FileMarks, told: str | None) -> Field:
        """Words for over-range become infinite, to be blanked along with the numeric codes."""
        marks, name = told or self._decimal_marks(file), self.column.name
        by_word = np.array([*(each.value(self.unit, marks) if each else np.nan for each in self.read), np.nan])
        values = np.where(self.over, np.inf, np.where(self.worded, by_word[self.codes], self.cells.numbers))
        field = Field(
            replace(self.column, unit=self.column.unit or (self.unit.base and self.unit.text) or None), values
        )
        for mark, kind in DOUBTS.items():
            if marks and mark not in marks and self.seen & kind:
                grouped = self.cells.kinds == kind
                values[grouped] = np.round(values[grouped] * 1000)
                field.notes += (f"In {name}, {mark!r} was read as a thousands separator.",)
        if self.below.any() or self.above.any():
            field.censored = Censored(self.below, self.above)
        if self.unread.any():
            examples = listed([repr(self.words[code][:40]) for code in np.unique(self.codes[self.unread])[:3]])
            cells = counted(int(self.unread.sum()), "cell")
            field.flags = (("unreadable", self.unread),)
            field.notes += (f"{name} has {cells} with no readable number ({examples}), taken as missing.",)
        return field

    def _decimal_marks(self, file: FileMarks) -> str:
        grid, position, rows, numbers, kinds = self.cells
        marks = "".join({*marks_shown(self.seen), *(each.mark for each in self.read if each)}) or file.decimal
        for mark, kind in DOUBTS.items():
            if mark in marks or not (marks or mark in file.refused):
                continue
            doubtful = kinds == kind
            if marks:  # 2,806 amid 2.79 and 2.81 is as likely a slip as it is thousands
                sure = numbers[~doubtful & (kinds & FRACTIONS > 0) & ~self.worded]
                doubtful &= (numbers >= sure.min(initial=np.inf)) & (numbers <= sure.max(initial=-np.inf))
            else:
                doubtful |= self._where(each and each.doubt == mark for each in self.read)
            if doubtful.any():
                row = rows[np.argmax(doubtful)]
                raise doubtful_mark(grid.row(row)[position], self.column.name, grid.line(row))
        return marks


def _unit_of_cells(read: list[Quantity | None], plain: Floats) -> Unit:
    """The base unit that the cells name; with their prefix, if the bare numbers beside them are plainly in that."""
    named = [(each.number, each.unit) for each in read if each and each.unit]
    bases = Counter(unit.base for _, unit in named if unit.base)
    base = Unit(0, bases.most_common(1)[0][0] if bases else "")
    if not named or not plain.any():
        return base
    number, unit = named[0]
    distance = number.adjusted() - np.median(np.log10(np.abs(plain[plain != 0])))
    return Unit(unit.power, base.base) if abs(distance) < abs(distance + unit.power) else base
