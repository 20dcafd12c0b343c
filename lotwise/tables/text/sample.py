"""The rows at one end of a file, looked at one by one: which are parts, and which are labelled as something else."""

import re
from functools import cache

import numpy as np

from lotwise.arrays import Bools, Ints
from lotwise.tables.text.decimals import WORD, parse_cells
from lotwise.tables.text.grid import Grid
from lotwise.tables.text.quantities import known_unit, quantity
from lotwise.tables.vocabulary import MISSING_NUMBER, RowLabel, is_remark, is_sure_label, meaning, row_label

COLUMNS_SEEN = 48
_FEW_ROWS = 8
_RULE = re.compile(r":?[-=_][-=_:+ ]*")


class Sample:
    """Some rows of a grid, with the kinds of their first cells. Methods take an index into `rows`.

    `numeric` marks the columns that mostly hold numbers, and `width` is the usual length of a row.
    """

    def __init__(self, grid: Grid, rows: Ints, numeric: Bools | None = None) -> None:
        self.grid, self.rows = grid, rows
        widths = grid.widths[rows]
        distinct, counts = np.unique(widths, return_counts=True)
        self.width = int(distinct[np.argmax(counts * distinct.astype(np.float64) ** 2)])  # titles are many but short
        seen = min(int(widths.max()), COLUMNS_SEEN) if numeric is None else len(numeric)
        self.values, kinds = parse_cells(grid, rows, seen, MISSING_NUMBER)
        self.words, self.numbers = kinds == WORD, (kinds > 0) & (kinds != WORD)
        self.numeric = self._numeric_columns(np.flatnonzero(2 * widths > self.width)) if numeric is None else numeric
        self.filled = (kinds > 0).sum(axis=0)
        self.is_sparse = 2 * self.filled <= min(self.width, seen)
        self.misfits = self.words[self.numeric].sum(axis=0)  # words where numbers belong
        self.regular = (2 * self.numbers[self.numeric].sum(axis=0) > self.numeric.sum()) & (self.misfits == 0)
        self.cells = cache(lambda index: grid.row(int(rows[index]), seen))

    def __len__(self) -> int:
        return len(self.rows)

    def _numeric_columns(self, full_rows: Ints) -> Bools:
        """In a short table only the lower half is sure to be parts, and in a summed one only the upper."""

        def mostly_numbers(among: Ints) -> Bools:
            numbers = self.numbers[:, among].sum(axis=1)
            return np.asarray((numbers > 0) & (numbers >= self.words[:, among].sum(axis=1)))

        return mostly_numbers(full_rows) | mostly_numbers(full_rows[len(full_rows) // 2 :])

    def named(self, index: int) -> list[tuple[int, str]]:
        """A row's words, each with its column."""
        return [(column, self.cells(index)[column]) for column in np.flatnonzero(self.words[:, index]).tolist()]

    def label(self, index: int) -> tuple[RowLabel, int] | None:
        """What a row is labelled as, and in which column. A label stands before or after all else in its row."""
        if self.width > 1 and not self.numbers[:, index].any() and _RULE.fullmatch("".join(self.cells(index))):
            return "aside", 0
        words = self.named(index)
        if not words:
            return None
        filled = np.flatnonzero(self.words[:, index] | self.numbers[:, index])
        for column, cell in words:
            label = row_label(cell) if column in (filled[0], filled[-1]) else None
            if label and (is_sure_label(cell) or self._stands_out(column, index)):
                return label, column
        column, cell = words[0]
        is_comment = is_remark(cell) and (self.is_sparse[index] or self.filled[index] == 1)
        return ("aside", column) if column == filled[0] and (is_comment or cell.endswith(":")) else None

    def _stands_out(self, column: int, index: int) -> bool:
        """Whether a word is unlike the rest of its column: `Max` amid serial numbers, but not amid first names."""
        if self.numeric[column]:
            return True
        texts = self.grid.column(column, self.rows).to_pylist()
        unlike = sum(any(map(str.isdigit, text)) for text in texts) + texts.count("") * (column == 0)
        all_differ = len(set(texts)) == len(texts) > _FEW_ROWS
        is_odd = 2 * unlike > len(texts) or (column == 0 and all_differ and self.is_sparse[index])
        return bool(is_odd and texts.count(self.cells(index)[column]) <= 2)

    def names_ids(self, index: int) -> bool:
        return any(meaning(cell) in ("serial", "id") for _, cell in self.named(index))

    def is_part(self, index: int) -> bool:
        return bool(self.regular[index]) and not self.label(index) and not self.names_ids(index)

    def is_captioned(self, index: int) -> bool:
        """Whether a row has some label of its own in place of a serial number, and lacks what every part has."""
        if not (self.numeric[0] and self.words[0, index]) or any(map(str.isdigit, self.cells(index)[0])):
            return False
        always = self.numbers[:, self.regular].all(axis=1)
        return bool(self.regular.any() and np.any(always & ~self.numbers[:, index] & ~self.words[:, index]))

    def follows_gap(self, index: int) -> bool:
        return bool(index and self.rows[index] > self.rows[index - 1] + 1)

    def is_subheading(self, index: int) -> bool:
        """Whether a row holds only further names or units."""
        if self.numbers[:, index].any() or not self.numeric.any():
            return False
        words = self.named(index)
        if any(meaning(cell) in ("serial", "place", "bin") for _, cell in words):
            return True
        if any(character.isdigit() for column, cell in words if not self.numeric[column] for character in cell):
            return False  # a serial number
        misfits = {cell.strip("()[]") for column, cell in words if self.numeric[column]}
        return not any(map(quantity, misfits)) and (len(misfits) > 1 or any(map(known_unit, misfits)))
