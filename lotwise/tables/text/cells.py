"""The cells under each heading as a typed column: numbers, true and false, times or text.

A kernel reads every plain number at once. Only a column with something else in it takes the slower way, and there
each different word is looked at once.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pyarrow as pa

from lotwise.arrays import Bools, Floats, Ints
from lotwise.tables.fields import Field, categories_of, counted, listed, text_field
from lotwise.tables.options import TableOptions
from lotwise.tables.table import Categories, Censored, Column
from lotwise.tables.text import times
from lotwise.tables.text.decimals import (
    CODE,
    COMMA,
    COMMA_OR_THOUSANDS,
    POINT,
    POINT_OR_THOUSANDS,
    POWER,
    WORD,
    parse_cells,
)
from lotwise.tables.text.grid import Grid
from lotwise.tables.text.headings import Heading, doubtful_comma, unit_in_name, with_limits
from lotwise.tables.text.quantities import Quantity, Unit, quantity, unit_of
from lotwise.tables.vocabulary import MISSING, MISSING_NUMBER, OVER_RANGE, meaning

_FRACTIONS = POINT | COMMA | POINT_OR_THOUSANDS | COMMA_OR_THOUSANDS | POWER
_DOUBTS = {".": POINT_OR_THOUSANDS, ",": COMMA_OR_THOUSANDS}
_TRUTHS = {"true": 1.0, "false": 0.0, "wahr": 1.0, "falsch": 0.0}
_WORDS_TRIED = 30


def _marks(kinds: int) -> str:
    return "." * bool(kinds & POINT) + "," * bool(kinds & COMMA)


class Cells:
    """The data rows of a grid. `numbers` and `kinds` have the shape (columns, rows)."""

    def __init__(self, grid: Grid, rows: Ints, width: int, options: TableOptions) -> None:
        self.grid, self.rows, self.options = grid, rows, options
        given = None if options.missing_values is None else frozenset(map(str.lower, options.missing_values))
        self.missing_text, self.missing_number = (MISSING, MISSING_NUMBER) if given is None else (given, given)
        self.numbers, self.kinds = parse_cells(grid, rows, width, self.missing_number)
        seen = np.bitwise_or.reduce(self.kinds, axis=1)
        self.seen: list[int] = seen.tolist()
        shown = _marks(np.bitwise_or.reduce(seen))
        self.marks = options.decimal or (shown if len(shown) == 1 else "")  # the file's decimal mark, if it tells
        self._troubles = WORD | CODE | (POINT_OR_THOUSANDS if self.marks == "," else COMMA_OR_THOUSANDS)
        self._troubles |= 0 if self.marks else POINT_OR_THOUSANDS * ("," in shown)

    def field(self, index: int, heading: Heading) -> Field:
        name, seen = heading.name, self.seen[index]
        column = Column(name, "number", unit=heading.unit or unit_in_name(name))
        if heading.is_test:
            column = replace(column, reason="the file lists it as a test")
        named = None if heading.is_test or column.unit or heading.is_measured else meaning(name)
        if name == self.options.id_column or named == "serial" or (named == "id" and not seen & _FRACTIONS):
            field = text_field(column, self.text(index))
            if name == self.options.id_column or not seen & WORD or not _are_readings(field.values):
                return field
        if not seen & self._troubles:
            field = Field(column, self.numbers[index])
        elif named in ("lot", "place", "bin") and seen & WORD and not seen & _FRACTIONS:
            field = text_field(column, self.text(index))
        else:
            field = self._numbers(index, column, heading.is_measured) or self._words(index, column)
        if heading.lower or heading.upper:
            return with_limits(field, heading, self.options.decimal or _marks(seen) or self.marks)
        return field

    def text(self, index: int) -> Categories:
        return categories_of(self.grid.column(index, self.rows), self.missing_text)

    def _words(self, index: int, column: Column) -> Field:
        """A column that is not one of numbers."""
        text = self.text(index)
        words = [level.lower() for level in text.levels[:_WORDS_TRIED]]
        if len(words) < _WORDS_TRIED and _TRUTHS.keys() >= set(words) - self.missing_number:
            truths = np.array([*(_TRUTHS.get(word, np.nan) for word in words), np.nan])
            return Field(replace(column, type="boolean"), truths[text.codes], spelled=text)
        if words == ["x"] and column.name != self.options.label and np.any(text.codes < 0):  # a cross table
            return Field(replace(column, type="boolean"), (text.codes == 0).astype(np.float64), spelled=text)
        if times.are_times(text.levels):
            column = replace(column, role="context", reason="it holds dates or times")
            if (seconds := times.seconds(text.levels)) is not None:
                return Field(replace(column, type="time"), np.append(seconds, np.nan)[text.codes], spelled=text)
            note = f"{column.name} stays text: its dates fit no one order of day and month."
            return replace(text_field(column, text), notes=(note,))
        field = text_field(column, text)
        if np.count_nonzero(self.kinds[index] & ~np.uint8(WORD)) > np.count_nonzero(self.kinds[index] == WORD):
            field.notes = (f"{column.name} mixes numbers with words, and was read as text.",)
        return field

    def _numbers(self, index: int, column: Column, measured: bool) -> Field | None:
        """A column of numbers with words or doubtful marks among them; None if it is rather one of text."""
        values, kinds, own_unit = self.numbers[index], self.kinds[index], column.unit or ""
        odd = kinds >= WORD
        plain = values[~np.isnan(values)]
        if not len(plain):
            first = self.grid.column(index, self.rows[odd][:_WORDS_TRIED]).to_pylist()
            if not any(quantity(word, own_unit) or word.lower() in self.missing_number for word in first):
                return None
        words = categories_of(self.grid.column(index, self.rows[odd]), self.missing_number)
        codes = np.full(len(values), -1, np.int32)
        codes[odd] = words.codes
        read = [quantity(word, own_unit) for word in words.levels]
        unit = unit_of(own_unit) if own_unit else _unit_of_cells(read, plain)
        read = [each if each and unit.matches(each.unit or unit) else None for each in read]

        def cells_that(are: Sequence[object]) -> Bools:
            return np.array([*are, False], np.bool_)[codes]

        over = cells_that([word.lower().lstrip("+-") in OVER_RANGE for word in words.levels])
        below, above = (cells_that([each and each.bound == side for each in read]) for side in (-1, 1))
        unread = cells_that([each is None for each in read]) & ~over
        exact = len(plain) + np.count_nonzero((codes >= 0) & ~(unread | over | below | above))
        fractions = measured or bool(self.seen[index] & _FRACTIONS) or any(e and (e.mark or e.doubt) for e in read)
        readable = exact + np.count_nonzero(below | above)
        # Whole numbers beside words are often classes (2, 3, more), and so are bounds alone (<=50K, >50K).
        if readable < np.count_nonzero(unread) * (1 if fractions else 9) or (not exact and below.any() and above.any()):
            return None

        marks = self._settle_marks(index, column.name, words.levels, read)
        values = np.where(
            odd, np.array([*(e.value(unit, marks) if e else np.nan for e in read), np.nan])[codes], values
        )
        values[over] = np.inf
        field = Field(replace(column, unit=column.unit or (unit.text if unit.base else None)), values)
        self._read_thousands(field, index, marks)
        if below.any() or above.any():
            field.censored = Censored(below, above)
        if not fractions:
            field.spelled = self.text(index)
        if unread.any():
            examples = listed([repr(words.levels[code][:40]) for code in np.unique(codes[unread])[:3]])
            cells = counted(int(unread.sum()), "cell")
            field.flags = (("unreadable", unread),)
            field.notes += (f"{column.name} has {cells} with no readable number ({examples}), taken as missing.",)
        return field

    def _settle_marks(self, index: int, name: str, words: list[str], read: list[Quantity | None]) -> str:
        """The decimal marks of a column: as told, or as it shows them, or as the rest of the file does."""
        if self.options.decimal:
            return self.options.decimal
        values, kinds = self.numbers[index], self.kinds[index]
        marks = "".join({*_marks(self.seen[index]), *(each.mark for each in read if each)}) or self.marks
        for mark, kind in _DOUBTS.items():
            if mark in marks or (mark == "." and not marks):
                continue
            doubtful, sure = kinds == kind, values[(kinds != kind) & (kinds & _FRACTIONS > 0) & (kinds < WORD)]
            if marks:  # 2,806 amid 2.79 and 2.81 is more likely a slip than thousands
                doubtful &= (values >= sure.min(initial=np.inf)) & (values <= sure.max(initial=-np.inf))
            if doubtful.any():
                row = self.rows[np.argmax(doubtful)]
                raise doubtful_comma(self.grid.row(row)[index], name, self.grid.line(row))
        for word, each in zip(words, read, strict=True):
            if each and each.doubt == "," and not marks:
                raise doubtful_comma(word, name)
        return marks

    def _read_thousands(self, field: Field, index: int, marks: str) -> None:
        assert isinstance(field.values, np.ndarray)
        for mark, kind in _DOUBTS.items():
            if marks and mark not in marks and self.seen[index] & kind:
                grouped = self.kinds[index] == kind
                field.values[grouped] = np.round(field.values[grouped] * 1000)
                field.notes += (f"In {field.column.name}, {mark!r} was read as a thousands separator.",)


def _are_readings(text: Floats | Categories) -> bool:
    """Whether a column called ID is a drain current, written as 1.2mA."""
    assert isinstance(text, Categories)
    read = [quantity(level) for level in text.levels[:_WORDS_TRIED]]
    return all(each and each.unit and each.unit.base == "A" and (each.unit.power or each.mark) for each in read)


def _unit_of_cells(read: list[Quantity | None], plain: Floats) -> Unit:
    """The base unit that the cells name; with a prefix, if bare numbers beside them are plainly in that."""
    named = [each for each in read if each and each.unit]
    bases = Counter(each.unit.base for each in named if each.unit and each.unit.base)
    base = Unit(0, bases.most_common(1)[0][0] if bases else "")
    example = next((each for each in named if each.number), None)
    if example is None or example.unit is None or not plain.any():
        return base
    typical = np.median(np.log10(np.abs(plain[plain != 0])))
    candidates = base, Unit(example.unit.power, base.base)
    return min(candidates, key=lambda unit: abs(example.number.adjusted() + candidates[1].power - unit.power - typical))


def fields_of_texts(columns: Sequence[pa.Array], headings: Sequence[Heading], options: TableOptions) -> list[Field]:
    """Columns of Arrow strings, read as the cells of a file would be."""
    if not columns:
        return []
    cells = Cells(Grid.of_columns(columns), np.arange(len(columns[0])), len(columns), options)
    return [cells.field(index, heading) for index, heading in enumerate(headings)]
