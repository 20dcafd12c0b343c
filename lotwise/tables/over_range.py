"""Numbers that are no readings: the codes that instruments write when they can't measure."""

from dataclasses import replace

import numpy as np

from lotwise.arrays import Bools, Floats, Ints
from lotwise.conditions import value_text
from lotwise.tables.options import ReadOptions
from lotwise.tables.profiles import Profiles
from lotwise.tables.table import Table
from lotwise.tables.text.quantities import Unit, quantity
from lotwise.tables.wording import counted, listed

# A reading this large is a code wherever it stands. SCPI instruments write 9.9e37 and 9.91e37.
HUGE = 1e30
# 99.99, 999, 999.9, 9.999e9 and the like, of either sign, are codes only when far from all other readings.
_WRITTEN = [float(f"0.{'9' * digits}e{power}") for digits in range(3, 11) for power in range(2, 30)]
_AS_FLOAT32 = [float(np.float32(code)) for code in _WRITTEN if float(f"{code:.6g}") == code]  # as STDF holds them
_NINES = np.unique([code for code in _WRITTEN + _AS_FLOAT32 if code > 99.95])
_FAR = 5  # times the range of the other readings


def _look_like_codes(values: Floats) -> Bools:
    sizes = np.abs(values)
    return np.asarray((sizes >= HUGE) | (_NINES[np.searchsorted(_NINES[:-1], sizes)] == sizes))


def codes_among(values: Floats) -> Bools:
    """Which of a test's readings are codes.

    >>> codes_among(np.array([2.8, 999.9, 2.9])).tolist(), codes_among(np.array([998.7, 999.9])).tolist()
    ([False, True, False], [False, False])
    """
    suspect = _look_like_codes(values)
    others = values[~suspect & ~np.isnan(values)]
    if not len(others):
        return np.abs(values) >= HUGE
    low, high = others.min(), others.max()
    margin = max(_FAR * (high - low), max(abs(low), abs(high)) / 4)
    return np.asarray(np.isinf(values) | (suspect & ((values > high + margin) | (values < low - margin))))


def blank_codes(table: Table, profiles: Profiles, tests: Bools, options: ReadOptions) -> Table | None:
    """Turn codes and numeric missing-value markers into NaN, in place. None if no column can have any.

    Codes are guessed only in the columns of numbers that `tests` marks.
    """
    written = filter(None, map(quantity, options.missing_values or ()))
    markers, given = [each.value(Unit(), options.decimal or ".") for each in written], options.over_range_codes
    guessed = tests & (given is None)
    suspects = _suspects(profiles, guessed, [*markers, *(given or ())])
    if not len(suspects):
        return None
    names = [column.name for column in table.columns if column.type not in ("text", "item")]
    flagged, codes, found = np.zeros(len(table), np.bool_), set(), []
    for slot in suspects:
        values = table.numbers[slot]
        values[np.isin(values, markers)] = np.nan
        over = codes_among(values) if guessed[slot] else np.isinf(values) | np.isin(values, given or ())
        if bounds := table.censored.get(names[slot]):
            over &= ~(bounds.below | bounds.above) | np.isinf(values)
        if over.any():
            codes.update(values[over].tolist())
            found.append(f"{names[slot]} ({over.sum():,})")
            flagged |= over
            values[over] = np.nan
    return _with_codes_noted(table, flagged, sorted(codes), found) if found else table


def _suspects(profiles: Profiles, guessed: Bools, numbers: list[float]) -> Ints:
    """The columns whose range reaches one of the numbers, or ends in what looks like a code."""
    low, high = profiles.low, profiles.high
    suspects = guessed & (low <= high) & (_look_like_codes(low) | _look_like_codes(high))
    for number in (-np.inf, np.inf, *numbers):
        suspects |= (low <= number) & (number <= high)
    return np.flatnonzero(suspects)


def _with_codes_noted(table: Table, flagged: Bools, codes: list[float], columns: list[str]) -> Table:
    shown, rows = listed([value_text(code) for code in codes]), counted(int(flagged.sum()), "row")
    return replace(
        table,
        flags={**table.flags, "over_range": flagged},
        notes=[*table.notes, f"Over-range codes ({shown}) in {rows} count as missing: {listed(columns)}."],
        over_range_codes=[code for code in codes if np.isfinite(code)],
    )
