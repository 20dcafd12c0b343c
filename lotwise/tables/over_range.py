"""Numbers that are no readings: the codes that instruments write when they can't measure."""

from dataclasses import replace

import numpy as np

from lotwise.arrays import Bools, Floats
from lotwise.conditions import value_text
from lotwise.tables.options import ReadOptions
from lotwise.tables.profiles import Profiles
from lotwise.tables.table import Table
from lotwise.tables.text.quantities import Unit, quantity
from lotwise.tables.wording import counted, listed

# A reading this large is a code wherever it stands. SCPI instruments write 9.9e37 and 9.91e37.
HUGE = 1e30
# 99.99, 999, 999.9, 9.999e9 and the like, of either sign, are codes only when far from all other readings.
_NINES = [float(f"0.{'9' * digits}e{power}") for digits in range(3, 11) for power in range(2, 30)]
NINES = np.unique([*_NINES[1:], *np.float32(_NINES[1:]).tolist()])
_FAR = 5  # times the range of the other readings


def _look_like_codes(values: Floats) -> Bools:
    sizes = np.abs(values)
    return (sizes >= HUGE) | (NINES[np.searchsorted(NINES[:-1], sizes)] == sizes)


def _codes_among(values: Floats) -> Bools:
    suspect = _look_like_codes(values)
    others = values[~suspect & ~np.isnan(values)]
    if not len(others):
        return np.abs(values) >= HUGE
    low, high = others.min(), others.max()
    margin = max(_FAR * (high - low), max(abs(low), abs(high)) / 4)
    return np.isinf(values) | (suspect & ((values > high + margin) | (values < low - margin)))


def blank_codes(table: Table, profiles: Profiles, tests: Bools, options: ReadOptions) -> Table | None:
    """Turn codes and numeric missing-value markers into NaN, in place. None if there are none.

    Codes are guessed only in the columns of numbers that `tests` marks.
    """
    markers = [
        found.value(Unit(), options.decimal or ".") for found in map(quantity, options.missing_values or ()) if found
    ]
    given = options.over_range_codes
    suspects = (profiles.high == np.inf) | (profiles.low == -np.inf)
    if given is None:
        suspects |= (
            tests
            & (profiles.low <= profiles.high)
            & _look_like_codes(np.array([profiles.low, profiles.high])).any(axis=0)
        )
    for number in (*markers, *(given or ())):
        suspects |= (profiles.low <= number) & (number <= profiles.high)
    if not suspects.any():
        return None
    names = [column.name for column in table.columns if column.type not in ("text", "item")]
    flagged, codes, found = np.zeros(len(table), np.bool_), set(), []
    for slot in np.flatnonzero(suspects):
        values = table.numbers[slot]
        values[np.isin(values, markers)] = np.nan
        over = (
            _codes_among(values) if given is None and tests[slot] else np.isinf(values) | np.isin(values, given or ())
        )
        if bounds := table.censored.get(names[slot]):
            over &= ~(bounds.below | bounds.above)
        if over.any():
            codes |= set(values[over].tolist())
            found.append(f"{names[slot]} ({over.sum():,})")
            flagged |= over
            values[over] = np.nan
    if not found:
        return table
    note = (
        f"Over-range codes ({listed([value_text(code) for code in sorted(codes)])}) in "
        f"{counted(int(flagged.sum()), 'row')} count as missing: {listed(found)}."
    )
    finite = sorted(code for code in codes if np.isfinite(code))
    return replace(
        table, flags={**table.flags, "over_range": flagged}, notes=[*table.notes, note], over_range_codes=finite
    )
