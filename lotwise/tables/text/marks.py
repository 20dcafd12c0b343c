"""Whether 1,234 and 1.234 are near one or near a thousand.

The option `decimal` decides, or else the column's other numbers, or else the file's. With nothing to go by, a point
is a decimal mark and a comma is refused.
"""

from typing import NamedTuple

import numpy as np

from lotwise.arrays import Bytes
from lotwise.errors import InputError
from lotwise.tables.text.decimals import COMMA, COMMA_OR_THOUSANDS, POINT, POINT_OR_THOUSANDS, POWER, WORD

DOUBTS = {".": POINT_OR_THOUSANDS, ",": COMMA_OR_THOUSANDS}


def marks_shown(kinds: int) -> str:
    """The decimal marks that cells of these kinds show beyond doubt."""
    return "." * bool(kinds & POINT) + "," * bool(kinds & COMMA)


class FileMarks(NamedTuple):
    decimal: str  # empty if the file doesn't tell
    refused: str  # the marks that are too doubtful to read where the column doesn't tell either

    @classmethod
    def of(cls, kinds_by_column: Bytes, told: str | None) -> "FileMarks":
        """Columns with words or exponents count last: they often keep a point whatever the locale."""
        shown = told or ""
        for unfit in (WORD | POWER, 0):
            shown = shown or marks_shown(np.bitwise_or.reduce(kinds_by_column[kinds_by_column & unfit == 0]))
        return cls(shown, "") if len(shown) == 1 else cls("", shown or ",")

    @property
    def doubts(self) -> int:
        """The kinds of cell that can't simply be taken for decimals."""
        return sum(kind for mark, kind in DOUBTS.items() if mark in self.refused or self.decimal not in ("", mark))


def doubtful_mark(text: str, name: str, line: int | None = None) -> InputError:
    message = (
        f"column {name!r} has {text!r}, and nothing tells whether that is a decimal mark or a thousands separator; "
        "set the option decimal to ',' or '.'"
    )
    return InputError(message, field="decimal", column=name, line=line)
