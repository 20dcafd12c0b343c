"""The cells under each heading as a typed column: numbers, true and false, times or text.

A kernel reads every plain number at once. Only a column with something else in it takes a slower way.
"""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pyarrow as pa

from lotwise.arrays import Ints
from lotwise.tables.fields import Field, categories_of, text_field
from lotwise.tables.options import TableOptions
from lotwise.tables.table import Categories, Column
from lotwise.tables.text import times
from lotwise.tables.text.decimals import CODE, FRACTIONS, WORD, parse_cells
from lotwise.tables.text.grid import Grid
from lotwise.tables.text.headings import Heading, unit_in_name, with_limits
from lotwise.tables.text.marks import FileMarks, marks_shown
from lotwise.tables.text.quantities import quantity
from lotwise.tables.text.readings import ColumnCells, Readings
from lotwise.tables.vocabulary import MISSING, MISSING_NUMBER, meaning

_TRUTHS = {"true": 1.0, "false": 0.0, "wahr": 1.0, "falsch": 0.0}
_WORDS_TRIED = 30
_ALMOST_A_NUMBER = re.compile(r"\W{0,2}\d+[.,]\d+\D{0,8}")


class Cells:
    """The data rows of a grid. `numbers` and `kinds` have the shape (columns, rows)."""

    def __init__(self, grid: Grid, rows: Ints, width: int, options: TableOptions) -> None:
        self.grid, self.rows, self.options = grid, rows, options
        given = None if options.missing_values is None else frozenset(map(str.lower, options.missing_values))
        self.missing_text, self.missing_number = (MISSING, MISSING_NUMBER) if given is None else (given, given)
        self.numbers, self.kinds = parse_cells(grid, rows, width, self.missing_number)
        seen = np.bitwise_or.reduce(self.kinds, axis=1)
        self.seen: list[int] = seen.tolist()  # the kinds of cell in each column
        self.marks = FileMarks.of(seen, options.decimal)
        self._not_plain = WORD | CODE | self.marks.doubts

    def field(self, index: int, heading: Heading) -> Field:
        reason = "the file lists it as a test" if heading.is_test else None
        column = Column(heading.name, "number", unit=heading.unit or unit_in_name(heading.name), reason=reason)
        if self._holds_names(index, heading):
            return text_field(Column(heading.name, "text"), self._text(index))
        if self.seen[index] & self._not_plain:
            field = self._readings(index, column, heading.is_measured) or self._words(index, column)
        else:
            field = Field(column, self.numbers[index])
        if heading.lower or heading.upper:
            marks = self.options.decimal or marks_shown(self.seen[index]) or self.marks.decimal
            return with_limits(field, heading, marks)
        return field

    def _holds_names(self, index: int, heading: Heading) -> bool:
        """Whether a column is text by its name, as 007 is under `serial` and 27A under `lot`."""
        named, seen = meaning(heading.name), self.seen[index]
        if heading.name == self.options.id_column:
            return True
        if named is None or heading.is_test:
            return False
        if named == "serial":
            return not (heading.is_measured and seen & FRACTIONS)
        if heading.is_measured or seen & FRACTIONS:
            return False
        if named == "id":  # unless ID is a drain current, such as 1.2mA
            first = map(quantity, self._first_cells(index))
            return not all(each and each.unit and each.unit.base == "A" and each.unit.power for each in first)
        return named in ("lot", "place", "bin") and bool(seen & WORD)

    def _first_cells(self, index: int) -> list[str]:
        """The first few that are not blank, once each."""
        rows = self.rows[np.flatnonzero(self.kinds[index])[:_WORDS_TRIED]]
        return list(set(self.grid.column(index, rows).to_pylist()))

    def _text(self, index: int) -> Categories:
        return categories_of(self.grid.column(index, self.rows), self.missing_text)

    def _readings(self, index: int, column: Column, measured: bool) -> Field | None:
        """None if the column is rather one of text."""
        if self.seen[index] == WORD:
            first = self._first_cells(index)
            if not any(quantity(word, column.unit or "") or word.lower() in self.missing_number for word in first):
                return None
        cells = ColumnCells(self.grid, index, self.rows, self.numbers[index], self.kinds[index])
        readings = Readings(cells, column, self.missing_number)
        if not readings.are_numbers(measured):
            return None
        field = readings.field(self.marks, self.options.decimal)
        if not readings.has_fractions:
            field.spelled = self._text(index)
        return field

    def _words(self, index: int, column: Column) -> Field:
        text = self._text(index)
        words = [level.lower() for level in text.levels[:_WORDS_TRIED]]
        if len(words) < _WORDS_TRIED and _TRUTHS.keys() >= set(words) - self.missing_number:
            truths = np.array([*(_TRUTHS.get(word, np.nan) for word in words), np.nan])
            return Field(replace(column, type="boolean"), truths[text.codes], spelled=text)
        if set(words) == {"x"} and np.any(text.codes < 0):  # a cross table
            return Field(replace(column, type="boolean"), (text.codes >= 0).astype(np.float64), spelled=text)
        if times.are_times(text.levels):
            return _time_field(column, text)
        field = text_field(column, text)
        numbers = np.count_nonzero(self.kinds[index] % WORD) if self.seen[index] != WORD else 0
        if 2 * numbers > np.count_nonzero(self.kinds[index]):
            field.notes = (f"{column.name} mixes numbers with words, and was read as text.",)
        elif all(map(_ALMOST_A_NUMBER.fullmatch, words)):
            field.notes = (f"{column.name} was read as text: {text.levels[0]!r} is no number in a known unit.",)
        elif len(set(words)) < len(words):
            field.notes = (f"{column.name} has values that differ only in case, and they were kept apart.",)
        return field


def _time_field(column: Column, text: Categories) -> Field:
    column = replace(column, role="context", reason="it holds dates or times")
    seconds = times.seconds(text.levels)
    if seconds is None:
        note = f"{column.name} stays text: its dates fit no one order of day and month."
        return replace(text_field(column, text), notes=(note,))
    return Field(replace(column, type="time"), np.append(seconds, np.nan)[text.codes], spelled=text)


def fields_of_texts(columns: Sequence[pa.Array], headings: Sequence[Heading], options: TableOptions) -> list[Field]:
    """Columns of Arrow strings, read as the cells of a file would be."""
    if not columns:
        return []
    cells = Cells(Grid.of_columns(columns), np.arange(len(columns[0])), len(columns), options)
    return [cells.field(index, heading) for index, heading in enumerate(headings)]
