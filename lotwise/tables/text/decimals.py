"""Cells as correctly rounded numbers, with either decimal mark.

Up to 15 digits and a small exponent need one exact operation (Clinger, "How to read floating point numbers
accurately", 1990). Longer numbers are multiplied in double-double arithmetic (Dekker 1971), which is good to about
100 bits. The few that lie too near a tie for that, or near the ends of the range, are left to Python as words.
Eight digits are read at a time (Lemire, "Number parsing at a gigabyte per second", 2021).
"""

from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from lotwise.arrays import Bytes, Floats, Indices, Ints
from lotwise.kernels import kernel, lowest_bit, popcount, step
from lotwise.tables.text.grid import Grid, span
from lotwise.tables.text.machine import eight_bytes, fma, pointer

# What a cell holds. They are bits, so that the kinds in a column can be or-ed together.
BLANK = 0  # or a missing-value marker
WHOLE = 1
CODE = 2  # digits that a number would not give back: leading zeros, or more than 15
POINT = 4
COMMA = 8
POINT_OR_THOUSANDS = 16  # 1.234, which is read as a decimal here
COMMA_OR_THOUSANDS = 32
POWER = 64  # 2e-8; 2.5e-8 is also POINT
WORD = 128
FRACTIONS = POINT | COMMA | POINT_OR_THOUSANDS | COMMA_OR_THOUSANDS | POWER

_PLUS, _COMMA, _MINUS, _POINT, _ZERO, _E = b"+,-.0e"
_LOWER_CASE = 0x20
_MARKER_BYTES = 7  # as many as fit an int64
_REACH = 250  # past this power of ten, a double-double's low half would leave the normal range
_POWERS = [Fraction(10) ** power for power in range(-_REACH, _REACH + 1)]
_HIGH = np.array([float(power) for power in _POWERS])
_LOW = np.array([float(power - Fraction(float(power))) for power in _POWERS])
_EACH = np.uint64(0x0101010101010101)
_ZEROS = _EACH * np.uint64(_ZERO)
_TILE = 16  # rows read side by side, so that a wide table is written in whole cache lines


class _Digits(NamedTuple):
    """The first 18 digits, and the `dropped` ones after them as a fraction."""

    whole: int
    tail: float
    dropped: int


def parse_cells(grid: Grid, rows: Ints, width: int, markers: frozenset[str]) -> tuple[Floats, Bytes]:
    """The number (else NaN) and the kind of each cell, both of shape (width, rows). Long markers stay words."""
    numbers, kinds = np.empty((width, len(rows))), np.empty((width, len(rows)), np.uint8)
    _parse(grid.data, grid.bounds, grid.firsts, grid.delimited, rows, _marker_keys(markers), numbers, kinds)
    return numbers, kinds


@lru_cache(maxsize=8)
def _marker_keys(markers: frozenset[str]) -> Ints:
    short = (text for text in map(str.encode, markers) if len(text) <= _MARKER_BYTES)
    return np.array([*sorted(int.from_bytes(bytes(byte | _LOWER_CASE for byte in text)) for text in short), 2**62])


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
    rest = fma(high, ten_high, -product) + high * ten_low + low * ten_high
    doubt = product * 2.0**-96
    return float(product + (rest + doubt)) if product + (rest + doubt) == product + (rest - doubt) else np.nan


@step
def _non_digits(word: np.uint64) -> np.uint64:
    """The top bit of each byte above 9. Bytes are characters less '0'."""
    return (word | (word + _EACH * np.uint64(0x76))) & _EACH * np.uint64(0x80)


@step
def _eight_digits(word: np.uint64) -> np.int64:
    """Join neighbours by multiplying: digits into pairs, pairs into fours, and those into one number."""
    word = (word * np.uint64(10 << 8 | 1) >> np.uint64(8)) & np.uint64(0x00FF00FF00FF00FF)
    word = (word * np.uint64(100 << 16 | 1) >> np.uint64(16)) & np.uint64(0x0000FFFF0000FFFF)
    return np.int64(word * np.uint64(10_000 << 32 | 1) >> np.uint64(32))


@step
def _digits(data: Bytes, at: int, stop: int, so_far: _Digits) -> tuple[int, _Digits]:
    """Append the run of digits from `at`, and say where it ends."""
    whole, tail, dropped = so_far
    while at + 8 <= stop and whole < 10**10:
        word = eight_bytes(data, at) ^ _ZEROS
        if _non_digits(word):
            break
        at, whole = at + 8, whole * 10**8 + int(_eight_digits(word))
    while at < stop and _ZERO <= data[at] <= _ZERO + 9:
        if whole < 10**17:
            whole = whole * 10 + (data[at] - _ZERO)
        else:
            dropped += 1
            tail += (data[at] - _ZERO) * _HIGH[max(_REACH - dropped, 0)]
        at += 1
    return at, _Digits(whole, tail, dropped)


@step
def _exponent(data: Bytes, at: int, stop: int) -> tuple[int, bool]:
    """The value of `e-08`, and whether that is all that is left of the cell."""
    if data[at] | _LOWER_CASE != _E or at + 1 == stop:
        return 0, False
    first = at + 1 + (data[at + 1] == _MINUS or data[at + 1] == _PLUS)
    end, digits = _digits(data, first, stop, _Digits(0, 0.0, 0))
    return -digits.whole if data[at + 1] == _MINUS else digits.whole, first < end == stop


@step
def _kind_of_fraction(mark: int, before: int, after: int, first_digit: int) -> int:
    may_be_thousands = (after == 3) & (before >= 1) & (before <= 3) & (first_digit != _ZERO)
    return (POINT if mark == _POINT else COMMA) << 2 * may_be_thousands


@step
def _number(data: Bytes, start: int, stop: int) -> tuple[float, int]:
    first = start + (data[start] == _MINUS or data[start] == _PLUS)
    at, digits = _digits(data, first, stop, _Digits(0, 0.0, 0))
    before, after = at - first, 0
    kind = CODE if first == start and (before > 15 or (before > 1 and data[first] == _ZERO)) else WHOLE
    if at < stop and (data[at] == _POINT or data[at] == _COMMA):
        end, digits = _digits(data, at + 1, stop, digits)
        after = end - at - 1
        at, kind = end, _kind_of_fraction(data[at], before, after if end == stop else 0, data[first])
    exponent, is_number = (0, True) if at == stop else _exponent(data, at, stop)
    if not is_number or before + after == 0:
        return np.nan, WORD
    if at < stop:
        kind = kind & (POINT | COMMA) | POWER
    value = _scaled(digits.whole, digits.tail, exponent + digits.dropped - after)
    return -value if data[start] == _MINUS else value, kind if value == value else kind | WORD


@step
def _short_number(data: Bytes, start: int, stop: int) -> tuple[float, int]:
    """A number of up to eight digits and marks, read from one word without a loop. Anything else gives WORD."""
    negative = data[start] == _MINUS
    first = start + negative
    length = stop - first
    if length > 8 or length < 1 or stop < 8:
        return np.nan, WORD
    word = (eight_bytes(data, stop - 8) ^ _ZEROS) & (~np.uint64(0) << np.uint64(64 - 8 * length))
    after, kind = 0, CODE if not negative and length > 1 and data[first] == _ZERO else WHOLE
    marks = _non_digits(word)
    if marks:
        after = 7 - (lowest_bit(marks) >> 3)
        mark = data[stop - 1 - after]
        if popcount(marks) > 1 or (mark != _POINT and mark != _COMMA) or length == 1:
            return np.nan, WORD
        before_mark = (marks >> np.uint64(7)) - np.uint64(1)
        word = (word & before_mark) << np.uint64(8) | word & (~before_mark << np.uint64(8))
        kind = _kind_of_fraction(mark, length - after - 1, after, data[first])
    return _eight_digits(word) / _HIGH[_REACH + after] * (1 - 2 * negative), kind


@step
def _is_marker(data: Bytes, start: int, stop: int, markers: Ints) -> bool:
    """`markers` is sorted, and ends with a key above all others."""
    key = index = 0
    for at in range(start, stop):
        key = key << 8 | data[at] | _LOWER_CASE
    while markers[index] < key:
        index += 1
    return bool(markers[index] == key)


@step
def _cell(data: Bytes, start: int, stop: int, markers: Ints) -> tuple[float, int]:
    if start == stop:
        return np.nan, BLANK
    value, kind = _short_number(data, start, stop)
    if kind != WORD:
        return value, kind
    value, kind = _number(data, start, stop)
    is_missing = kind == WORD and stop - start <= _MARKER_BYTES and _is_marker(data, start, stop, markers)
    return value, BLANK if is_missing else kind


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
    text, edges, keys = pointer(data), pointer(bounds), pointer(markers)
    row_at, first_of = pointer(rows), pointer(firsts)
    width, count = numbers.shape
    for tile in range(0, count, _TILE):
        for column in range(width):
            for index in range(tile, min(tile + _TILE, count)):
                cell, start, stop = first_of[row_at[index]] + column, 0, 0
                if cell < first_of[row_at[index] + 1]:
                    start, stop, _ = span(text, edges, cell, delimited)
                place = column * count + index
                pointer(numbers)[place], pointer(kinds)[place] = _cell(text, start, stop, keys)
