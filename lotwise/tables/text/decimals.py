"""Cells as correctly rounded numbers, with either decimal mark.

Up to 15 digits and a small exponent need one exact operation (Clinger, "How to read floating point numbers
accurately", 1990). Longer numbers are multiplied in double-double arithmetic (Dekker 1971), which is good to about
100 bits. The few that lie too near a tie for that, or near the ends of the range, are left to Python as words.
"""

from collections.abc import Iterable
from fractions import Fraction
from typing import TYPE_CHECKING

import numba
import numpy as np
from numba.extending import intrinsic

from lotwise.arrays import Bytes, Floats, Indices, Ints
from lotwise.kernels import kernel, step
from lotwise.tables.text.grid import Grid, span

# What a cell holds. They are bits, so that the kinds in a column can be or-ed together.
BLANK = 0  # or a missing-value marker
WHOLE = 1
CODE = 2  # digits that a number would not give back: leading zeros, or more than 15
POINT = 4
COMMA = 8
POINT_OR_THOUSANDS = 16  # 1.234, which is read as a decimal here
COMMA_OR_THOUSANDS = 32
POWER = 64  # 2e-8
WORD = 128

_PLUS, _COMMA, _MINUS, _POINT, _ZERO, _E = b"+,-.0e"
_LOWER_CASE = 0x20
_MARKER_BYTES = 7  # as many as fit an int64
_REACH = 250  # past this power of ten, a double-double's low half would leave the normal range
_POWERS = [Fraction(10) ** power for power in range(-_REACH, _REACH + 1)]
_HIGH = np.array([float(power) for power in _POWERS])
_LOW = np.array([float(power - Fraction(float(power))) for power in _POWERS])
_TILE = 16  # rows read side by side, so that a wide table is written in whole cache lines


def parse_cells(grid: Grid, rows: Ints, width: int, markers: Iterable[str]) -> tuple[Floats, Bytes]:
    """The number (else NaN) and the kind of each cell, both of shape (width, rows)."""
    encoded = (marker.encode() for marker in markers)
    keys = [int.from_bytes(bytes(b | _LOWER_CASE for b in text)) for text in encoded if len(text) <= _MARKER_BYTES]
    numbers, kinds = np.empty((width, len(rows))), np.empty((width, len(rows)), np.uint8)
    _parse(grid.data, grid.bounds, grid.firsts, grid.delimited, rows, np.array(keys, np.int64), numbers, kinds)
    return numbers, kinds


if TYPE_CHECKING:

    def _fma(a: float, b: float, c: float) -> float: ...

else:

    @intrinsic
    def _fma(_typing, a, b, c):
        """a * b + c, rounded once."""
        return numba.float64(a, b, c), lambda _context, builder, _signature, args: builder.fma(*args)


@step
def _scaled(digits: int, tail: float, power: int) -> float:
    """(digits + tail) * 10 ** power, correctly rounded, or NaN when in doubt."""
    if digits < 2**53 and -22 <= power <= 22:
        return float(digits / _HIGH[_REACH - power] if power < 0 else digits * _HIGH[_REACH + power])
    if abs(power) > _REACH:
        return np.nan
    high = float(digits)
    low = (digits - int(high)) + tail
    ten_high, ten_low = _HIGH[_REACH + power], _LOW[_REACH + power]
    product = high * ten_high
    rest = _fma(high, ten_high, -product) + high * ten_low + low * ten_high
    doubt = product * 2.0**-96
    return float(product + (rest + doubt)) if product + (rest + doubt) == product + (rest - doubt) else np.nan


@step
def _digits(
    data: Bytes, at: int, stop: int, digits: int, tail: float, weight: float
) -> tuple[int, int, float, float, int]:
    """Append a run of digits. Those past the 18th go into `tail`, a fraction, and are counted."""
    dropped = 0
    while at < stop:
        digit = data[np.uint64(at)] - _ZERO
        if digit < 0 or digit > 9:
            break
        if digits < 10**17:
            digits = digits * 10 + digit
        else:
            weight /= 10
            tail += digit * weight
            dropped += 1
        at += 1
    return at, digits, tail, weight, dropped


@step
def _exponent(data: Bytes, at: int, stop: int) -> tuple[int, bool]:
    """The value of `e-08`, and whether that is all that is left of the cell."""
    if data[at] | _LOWER_CASE != _E or at + 1 == stop:
        return 0, False
    sign = data[at + 1]
    first = at + 1 + (sign == _MINUS or sign == _PLUS)
    end, exponent, _, _, _ = _digits(data, first, stop, 0, 0.0, 1.0)
    return -exponent if sign == _MINUS else exponent, first < end == stop


@step
def _number(data: Bytes, start: int, stop: int) -> tuple[float, int]:
    sign = data[np.uint64(start)]
    first = start + (sign == _MINUS or sign == _PLUS)
    at, digits, tail, weight, power = _digits(data, first, stop, 0, 0.0, 1.0)
    before, after = at - first, 0
    leading_zero = before > 0 and data[np.uint64(first)] == _ZERO
    kind = CODE if first == start and (before > 15 or (before > 1 and leading_zero)) else WHOLE
    mark = data[np.uint64(at)] if at < stop else 0
    if mark == _POINT or mark == _COMMA:
        end, digits, tail, weight, dropped = _digits(data, at + 1, stop, digits, tail, weight)
        after, at = end - at - 1, end
        power -= after - dropped
        kind = POINT if mark == _POINT else COMMA
        if after == 3 and 1 <= before <= 3 and not leading_zero and at == stop:
            kind = POINT_OR_THOUSANDS if mark == _POINT else COMMA_OR_THOUSANDS
    if before + after == 0:
        return np.nan, WORD
    if at < stop:
        exponent, is_exponent = _exponent(data, at, stop)
        if not is_exponent:
            return np.nan, WORD
        power += exponent
        kind = POWER if kind <= CODE else kind
    value = _scaled(digits, tail, power)
    return -value if sign == _MINUS else value, kind if value == value else kind | WORD


@step
def _is_marker(data: Bytes, start: int, stop: int, markers: Ints) -> bool:
    if stop - start > _MARKER_BYTES:
        return False
    key = 0
    for at in range(start, stop):
        key = key << 8 | data[at] | _LOWER_CASE
    found = False
    for index in range(len(markers)):
        found |= markers[index] == key
    return found


@kernel
def _parse(
    data: Bytes,
    bounds: Indices,
    firsts: Indices,
    delimited: bool,
    rows: Ints,
    markers: Ints,
    numbers: Floats,
    kinds: Bytes,
) -> None:
    for tile in range(0, len(rows), _TILE):
        for column in range(len(numbers)):
            for index in range(tile, min(tile + _TILE, len(rows))):
                value, kind = np.nan, BLANK
                cell = firsts[rows[index]] + column
                if cell < firsts[rows[index] + 1]:
                    start, stop, _ = span(data, bounds, cell, delimited)
                    if start < stop:
                        value, kind = _number(data, start, stop)
                        if kind == WORD and _is_marker(data, start, stop, markers):
                            kind = BLANK
                numbers[column, index], kinds[column, index] = value, kind
