"""Which character separates the fields of a text."""

import re

import numpy as np

from lotwise.errors import InputError
from lotwise.tables.options import Capacity
from lotwise.tables.text.decimals import WORD, parse_cells
from lotwise.tables.text.grid import Grid

_DELIMITERS = (b"\t", b";", b"|", b",", b" ")  # of two that fit as well, the earlier is less likely to be mere text
_DECLARED = re.compile(rb'"?sep=([\t;|,])"?\s', re.IGNORECASE)  # a first line for Excel
_SAMPLE_BYTES = 32_768
_SAMPLE_COLUMNS = 200


def first_lines(text: bytes) -> bytes:
    """The start of a text, up to a line's end if there is one in reach."""
    sample = text[:_SAMPLE_BYTES]
    return sample if len(text) <= _SAMPLE_BYTES else sample[: sample.rfind(b"\n") + 1] or sample


def guess_delimiter(text: bytes) -> bytes:
    """The delimiter that gives the most rows of one length and the most numbers.

    >>> guess_delimiter(b"a;b\\n1,5;2,5\\n"), guess_delimiter(b"a,b\\n1,x;y\\n")
    (b';', b',')
    """
    if declared := _DECLARED.match(text):
        return declared[1]
    sample = first_lines(text)
    present = [delimiter for delimiter in _DELIMITERS if delimiter in sample]
    if len(present) == 1 and present != [b" "]:
        return present[0]
    # The comma is the default: it also reads a file of one column.
    best = max(present, key=lambda delimiter: _fit(sample, delimiter), default=b",")
    return best if _fit(sample, best) > 0 else b","


def _fit(sample: bytes, delimiter: bytes) -> int:
    try:
        grid = Grid.split(sample, delimiter, Capacity())
    except InputError:  # the sample may end inside a quote
        grid = Grid.split(sample.replace(b'"', b""), delimiter, Capacity())
    rows = np.flatnonzero(grid.widths)
    split = rows[grid.lengths[rows] > 1]
    if not len(split) or (delimiter != b"," and 10 * len(split) < len(rows)):
        return 0
    _, kinds = parse_cells(grid, split, min(int(grid.widths.max()), _SAMPLE_COLUMNS), frozenset())
    numbers = int(np.count_nonzero((kinds > 0) & (kinds < WORD)))
    if delimiter == b" ":  # spaces also stand in names, dates and sentences, so they must set mostly numbers apart
        return numbers if numbers > np.count_nonzero(kinds == WORD) else 0
    return int(np.bincount(grid.lengths[split]).max()) + numbers
