"""Each column's role, guessed from its name and its values.

A name alone never decides: `ID` with 1.2e-3 in it is a drain current, and so it is with a unit or limits.
"""

import re
from enum import IntEnum
from typing import NamedTuple

import numpy as np

from lotwise.arrays import Floats
from lotwise.tables.profiles import Profiles
from lotwise.tables.table import Categories, Column, Table
from lotwise.tables.vocabulary import PASS_OR_FAIL, Meaning, meaning

_ENOUGH_ROWS = 20  # with fewer, readings may count up or all differ by chance
_ENOUGH_NAMES = 8  # different texts in a first column, for them to name the rows
_NEARLY_ALL = 0.9
_YEAR_2001 = 1e9  # in seconds
_ID_WORD = re.compile(r"[ _.-](?i:id|sn|no|nr)\.?$|[a-z]I[Dd]$|(?i:serial[ _]?(?:n|$))")
_NAMELESS = re.compile(r"column \d+")
_NEVER_MEASURED = ("time", "bin", "place")
_LETTER_VERDICTS = {"p", "f", "good", "bad"}


class Claim(IntEnum):
    """How good an id a column would make. The best one is the id, and the others are context."""

    NONE = 0
    COUNTER = 1
    DIFFERENT = 2
    ID_WORD = 3
    FIRST_COLUMN = 4
    ID = 5
    SERIAL = 6


class Guess(NamedTuple):
    """Why a column is no test."""

    reason: str
    claim: Claim = Claim.NONE


_BY_NAME: dict[Meaning | None, Guess] = {
    "serial": Guess("its name is that of an id", Claim.SERIAL),
    "id": Guess("its name is that of an id", Claim.ID),
    "counter": Guess("it numbers the rows", Claim.COUNTER),
    "lot": Guess("it names a lot, wafer or batch"),
    "place": Guess("it says where or how the part was tested"),
    "test_number": Guess("it counts the tests that were run"),
    "bin": Guess("it holds bins"),
    "time": Guess("it holds dates or times"),
    "remark": Guess("it holds remarks"),
}
_LIKE_AN_ID = Guess("its name ends like that of an id", Claim.ID_WORD)
_VERDICTS, _COORDINATE = Guess("it holds pass or fail"), Guess("it is a coordinate")


def guess_non_tests(table: Table, profiles: Profiles) -> dict[int, Guess]:
    """The columns that are no tests, by their index, of those whose reader gave no reason for their role."""
    guesses: dict[int, Guess] = {}
    coordinates: dict[Meaning, int] = {}
    whole, binary = profiles.whole.tolist(), profiles.binary.tolist()
    # In a table of 0s and 1s, a column called `head` or `time` is an attribute like the others.
    are_attributes = binary.count(False) <= 1 < binary.count(True)
    texts, slots = iter(table.texts), iter(range(len(whole)))
    for index, column in enumerate(table.columns):
        if column.type == "item":
            continue
        named, guess = None if column.reason else meaning(column.name), None
        if column.type == "text":
            text = next(texts)
            guess = None if column.reason else _of_text(column, named, text, index, len(table.columns))
        else:
            slot = next(slots)
            if column.reason or not (named or whole[slot]) or (is_measured(column) and named not in _NEVER_MEASURED):
                continue
            if binary[slot] and named == "outcome":
                guess = _VERDICTS
            elif named in ("x", "y") and whole[slot] and not binary[slot]:
                coordinates[named] = index
            elif named == "bin" or not (binary[slot] and are_attributes):
                guess = _of_numbers(table, index, named, slot, profiles)
        if guess:
            guesses[index] = guess
    if len(coordinates) == 2 and _has_other_readings(profiles, 2) and not ("z" in table or "Z" in table):
        guesses |= dict.fromkeys(coordinates.values(), _COORDINATE)
    return guesses


def is_measured(column: Column) -> bool:
    return column.unit is not None or column.lower is not None or column.upper is not None


def _of_text(column: Column, named: Meaning | None, text: Categories, index: int, columns: int) -> Guess | None:
    levels, rows = {level.lower() for level in text.levels[:10]}, len(text.codes)
    if levels and levels <= PASS_OR_FAIL:
        return _VERDICTS
    if levels and named in ("outcome", "value") and (levels <= _LETTER_VERDICTS or levels & PASS_OR_FAIL):
        return _VERDICTS
    share = len(text.levels) / rows
    if guess := _BY_NAME.get(named) or (_LIKE_AN_ID if _ID_WORD.search(column.name) else None):
        # A column that mostly repeats, such as a device's type, names no part.
        names_parts = share >= (0.1 if named == "serial" else 0.5) and (len(text.levels) > 1 or rows <= 2)
        return guess if names_parts else Guess(guess.reason)
    heads_rows = index == 0 and share == 1 and (rows >= _ENOUGH_NAMES or _NAMELESS.fullmatch(column.name))
    if columns > 1 and (heads_rows or (share >= _NEARLY_ALL and rows >= _ENOUGH_ROWS)):
        return Guess("its text differs from row to row", Claim.DIFFERENT if index else Claim.FIRST_COLUMN)
    return None


def _of_numbers(table: Table, index: int, named: Meaning | None, slot: int, profiles: Profiles) -> Guess | None:
    name, rows, values = table.columns[index].name, len(table), table.numbers[slot]
    if named == "time":
        return None if _is_delay(table, index, values) else _BY_NAME[named]
    if named == "lot" or (profiles.whole[slot] and named in ("place", "bin", "remark", "test_number")):
        return _BY_NAME[named]
    if not profiles.whole[slot]:
        return None
    if named in ("serial", "id") or _ID_WORD.search(name):
        guess = _BY_NAME.get(named, _LIKE_AN_ID)
        return guess if _mostly_differ(values) else Guess(guess.reason)
    spans_rows = profiles.high[slot] == profiles.low[slot] + (rows - 1)
    counts = profiles.steps[slot] >= _NEARLY_ALL * (rows - 1) or (spans_rows and len(np.unique(values)) == rows)
    if counts:
        expected = named in ("counter", "unit") or (index == 0 and _NAMELESS.fullmatch(name) and len(table.columns) > 1)
        if rows >= 2 if expected else rows >= _ENOUGH_ROWS and _has_other_readings(profiles, 1):
            return _BY_NAME["counter"]
    if named == "counter" and _mostly_differ(values):
        return _BY_NAME[named]
    if name in table.spelled and _are_codes(table.spelled[name], index) and _mostly_differ(values):
        return Guess("it holds codes, not readings", Claim.DIFFERENT if index else Claim.FIRST_COLUMN)
    return None


def _are_codes(text: Categories, index: int) -> bool:
    """Digits too many for a reading, or a first column's with leading zeros. Elsewhere zeros may be mere padding."""
    digits = [level for level in text.levels[:2] if level.isdigit() and len(level) > 1]
    return any(len(level) > 15 or (index == 0 and level.startswith("0")) for level in digits)


def _has_other_readings(profiles: Profiles, besides: int) -> bool:
    """Without other readings, whole numbers that look like a counter or coordinates are what was measured."""
    return bool(not profiles.whole.all() or len(profiles.whole) > besides + 2)


def _is_delay(table: Table, index: int, values: Floats) -> bool:
    """A bare `time` may be measured. Then it neither only rises nor is a date, and has limits if other tests do."""
    column = table.columns[index]
    if column.lower is not None or column.upper is not None:
        return True
    if column.name.lower() != "time" or any(each.lower is not None or each.upper is not None for each in table.columns):
        return False
    return not (np.any(values > _YEAR_2001) or (len(values) > 2 and np.all(values[1:] >= values[:-1])))


def _mostly_differ(values: Floats) -> bool:
    return len(np.unique(values)) >= _NEARLY_ALL * len(values)
