"""Each column's role, guessed from its name and its values.

A name alone never decides. `ID` with 1.2e-3 in it is a drain current, and whatever has a unit or limits is a test.
"""

import re
from dataclasses import replace

import numpy as np

from lotwise.tables.fields import Field, as_text, field_of, text_field, with_columns
from lotwise.tables.options import ReadOptions
from lotwise.tables.over_range import blank_codes
from lotwise.tables.profiles import Profiles, profile
from lotwise.tables.table import Categories, Column, Table
from lotwise.tables.vocabulary import PASS_OR_FAIL, Meaning, meaning

_ENOUGH_ROWS = 20  # with fewer, readings may count up or all differ by chance
_ID_WORD = re.compile(r"[ _.-](?i:id|sn|no|nr)\.?$|[a-z]I[Dd]$|(?i:serial[ _]?(?:n|$))")
_NAMELESS = re.compile(r"column \d+")
_NAMED: dict[Meaning | None, str] = {
    "serial": "its name is that of an id",
    "id": "its name is that of an id",
    "counter": "it numbers the rows",
    "lot": "it names a lot, wafer or batch",
    "place": "it says where or how the part was tested",
    "bin": "it holds bins",
    "time": "it holds dates or times",
    "remark": "it holds remarks",
}
_OUTCOME = "it holds pass or fail"


def guess_roles(table: Table, options: ReadOptions) -> Table:
    """Settle the role, type and missing count of each column that its reader left open. Over-range codes become NaN."""
    profiles = profile(table.numbers)
    guess = _Guess(table, profiles)
    reasons = guess.reasons()
    slots = guess.slots
    tests = np.array([table.columns[index].role == "test" and index not in reasons for index in slots], np.bool_)
    if cleaned := blank_codes(table, profiles, tests, options):
        table, profiles = cleaned, profile(table.numbers)

    columns = list(table.columns)
    binary = tests & profiles.whole & (profiles.low >= 0) & (profiles.high <= 1) & (profiles.missing < len(table))
    indices = list(slots)
    for slot in np.flatnonzero(binary | (profiles.missing > 0)).tolist():
        column = columns[indices[slot]]
        is_boolean = binary[slot] and not is_measured(column) and column.name not in table.censored
        columns[indices[slot]] = replace(
            column, type="boolean" if is_boolean else column.type, missing=int(profiles.missing[slot])
        )

    changed: dict[str, Field] = {}
    chosen = guess.best_id()
    for index, reason in reasons.items():
        column = columns[index] = replace(columns[index], role="id" if index == chosen else "context", reason=reason)
        if column.type == "number" and (index == chosen or column.name in table.spelled):
            changed[column.name] = text_field(column, as_text(field_of(table, column)))
            columns[index] = changed[column.name].column
    return with_columns(table, columns, changed)


def is_measured(column: Column) -> bool:
    return column.unit is not None or column.lower is not None or column.upper is not None


class _Guess:
    """Columns go by their index in `table.columns`."""

    def __init__(self, table: Table, profiles: Profiles) -> None:
        self.table, self.profiles = table, profiles
        numeric = (index for index, column in enumerate(table.columns) if column.type not in ("text", "item"))
        self.slots = {index: slot for slot, index in enumerate(numeric)}
        self.binary = profiles.whole & (profiles.low >= 0) & (profiles.high <= 1)
        self.ids: list[tuple[int, int]] = []  # the columns that could be the id, each after its rank
        self.coordinates: dict[Meaning, int] = {}

    def reasons(self) -> dict[int, str]:
        """The columns that are no tests, and why."""
        reasons = {}
        # In a table of 0s and 1s, a column called `head` or `time` is an attribute like the others.
        attributes_only = np.count_nonzero(~self.binary) <= 1 < np.count_nonzero(self.binary)
        whole, binary = self.profiles.whole.tolist(), self.binary.tolist()
        for index, column in enumerate(self.table.columns):
            if column.type == "item" or column.reason is not None:
                continue
            named = meaning(column.name)
            if column.type == "text":
                reason = self._of_text(index, named, self.table.categories(column.name))
            elif (
                not (whole[self.slots[index]] or named)
                or (is_measured(column) and named not in ("time", "bin", "place"))
                or (binary[self.slots[index]] and attributes_only and named not in ("bin", "outcome"))
            ):
                continue
            else:
                reason = self._of_numbers(index, named)
            if reason:
                reasons[index] = reason
        tests_left = len(self.slots) - len(reasons.keys() & self.slots.keys()) - len(self.coordinates)
        if len(self.coordinates) == 2 and tests_left and not ("z" in self.table or "Z" in self.table):
            reasons |= dict.fromkeys(self.coordinates.values(), "it is a coordinate")
        return reasons

    def best_id(self) -> int | None:
        return min(self.ids)[1] if self.ids and not self.table.with_role("id") else None

    def _of_text(self, index: int, named: Meaning | None, text: Categories) -> str | None:
        name, rows = self.table.columns[index].name, len(self.table)
        levels = {level.lower() for level in text.levels[:10]}
        if levels and (
            levels <= PASS_OR_FAIL or (named in ("outcome", "value") and levels <= {"p", "f", "good", "bad"})
        ):
            return _OUTCOME
        if named == "outcome" and levels & PASS_OR_FAIL:
            return _OUTCOME
        if named is None and _ID_WORD.search(name):
            named = "id"
        share = len(text.levels) / rows
        if named in ("serial", "id", "counter"):
            if share >= (0.1 if named == "serial" else 0.5) and len(text.levels) >= min(rows, 2):
                self.ids.append((0 if named == "serial" else 1 if meaning(name) == "id" else 3, index))
            return _NAMED[named]
        if named in _NAMED:
            return _NAMED[named]
        heads_rows = index == 0 and share == 1 and (rows >= _ENOUGH_ROWS / 4 or bool(_NAMELESS.fullmatch(name)))
        if (heads_rows or (share >= 0.9 and rows >= _ENOUGH_ROWS)) and len(self.table.columns) > 1:
            self.ids.append((2 if index == 0 else 4, index))
            return "its text differs from row to row"
        return None

    def _of_numbers(self, index: int, named: Meaning | None) -> str | None:
        name, slot, rows = self.table.columns[index].name, self.slots[index], len(self.table)
        values, profiles = self.table.numbers[slot], self.profiles
        if named == "time":  # a bare `time` may be a measured delay, but then it neither only rises nor is a date
            return _NAMED[named] if name.lower() != "time" or profiles.low[slot] > 1e9 or _rises(values) else None
        if profiles.missing[slot] == rows:
            return _NAMED.get(named)
        if not profiles.whole[slot]:
            return _NAMED[named] if named == "lot" and "charge" not in name.lower() else None
        if named == "outcome" and self.binary[slot]:
            return _OUTCOME
        if named in ("lot", "place", "bin"):
            return _NAMED[named]
        if named in ("x", "y") and not self.binary[slot]:
            self.coordinates[named] = index
            return None
        spans_rows = profiles.high[slot] - profiles.low[slot] + 1 == rows
        counts = profiles.steps[slot] >= 0.9 * (rows - 1) or (spans_rows and len(np.unique(values)) == rows)
        expected = named in ("counter", "unit", "test_number") or (index == 0 and _NAMELESS.fullmatch(name))
        if (counts and rows >= (2 if expected else _ENOUGH_ROWS)) or (named == "counter" and _mostly_differ(values)):
            self.ids.append((5, index))
            return _NAMED["counter"]
        is_code = name in self.table.spelled and not self.binary[slot] and (index == 0 or profiles.low[slot] > 1e14)
        if named in ("serial", "id") or _ID_WORD.search(name) or (is_code and _mostly_differ(values)):
            if _mostly_differ(values):
                self.ids.append((0 if named == "serial" else 3, index))
            return "it holds codes, not readings"
        return None


def _rises(values: np.typing.NDArray[np.float64]) -> bool:
    return bool(len(values) > 2 and np.all(np.diff(values) >= 0))


def _mostly_differ(values: np.typing.NDArray[np.float64]) -> bool:
    return len(np.unique(values)) >= 0.9 * len(values)
