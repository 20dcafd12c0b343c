"""The steps before and after a reader that are the same for every format."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from lotwise.arrays import Bools
from lotwise.errors import InputError
from lotwise.tables.fields import as_text, field_of, text_field, with_columns
from lotwise.tables.guesses import Guess, guess_non_tests, is_measured
from lotwise.tables.options import Format, ReadOptions, TableOptions
from lotwise.tables.over_range import blank_codes
from lotwise.tables.profiles import Profiles, profile
from lotwise.tables.roles import assign_roles
from lotwise.tables.table import Table

_GRIDS = ("csv", "xlsx")
_COLUMNS = (*_GRIDS, "parquet", "json", "jsonl")
_FORMATS_THAT_TAKE = {
    "encoding": ("csv", "json", "jsonl", "fimi", "cxt"),
    "delimiter": ("csv", "fimi"),
    "sheet": ("xlsx",),
    **dict.fromkeys(("header_line", "first_data_line", "last_data_line"), _GRIDS),
    **dict.fromkeys(("decimal", "layout", "test_name_column", "value_column"), _COLUMNS),
    **dict.fromkeys(("missing_values", "over_range_codes"), (*_COLUMNS, "stdf")),
}
_MOST_NOTES = 100


def check_apply(options: ReadOptions, formats: Sequence[Format]) -> None:
    """Refuse an option that none of these formats would use."""
    for name, takers in _FORMATS_THAT_TAKE.items():
        if getattr(options, name) is not None and not set(takers) & set(formats):
            raise InputError(f"{name} is for {', '.join(takers)}, but the data is {formats[0]}", field=name)


def finish(table: Table, options: TableOptions) -> Table:
    """Guess the roles of a table as it was read, blank what is no reading, and apply the caller's roles."""
    if not (len(table.numbers) or table.texts):  # items alone, which are all tests
        return assign_roles(table, options)
    profiles = profile(table.numbers)
    guesses = guess_non_tests(table, profiles)
    numeric = [index for index, column in enumerate(table.columns) if column.type not in ("text", "item")]
    tests = np.array([table.columns[index].role == "test" and index not in guesses for index in numeric], np.bool_)
    if blanked := blank_codes(table, profiles, tests, options):
        table, profiles = blanked, profile(table.numbers)
    table = _with_guesses(_with_profiles(table, numeric, profiles, tests), guesses)
    if len(table.notes) > _MOST_NOTES:
        more = f"There are {len(table.notes) - _MOST_NOTES:,} more notes like these."
        table = replace(table, notes=[*table.notes[:_MOST_NOTES], more])
    return assign_roles(table, options)


def _with_profiles(table: Table, numeric: list[int], profiles: Profiles, tests: Bools) -> Table:
    """Count each column's gaps, and make the tests of 0s and 1s boolean."""
    columns, binary = list(table.columns), tests & profiles.binary
    for slot in np.flatnonzero(binary | (profiles.missing > 0)).tolist():
        column = columns[numeric[slot]]
        is_boolean = binary[slot] and not is_measured(column) and column.name not in table.censored
        kind = "boolean" if is_boolean else column.type
        columns[numeric[slot]] = replace(column, type=kind, missing=int(profiles.missing[slot]))
    return replace(table, columns=columns)


def _with_guesses(table: Table, guesses: dict[int, Guess]) -> Table:
    """The column with the best claim is the id, and is text. So is context that numbers would misspell."""
    claimants = [] if table.with_role("id") else [index for index, guess in guesses.items() if guess.claim]
    best = max(claimants, key=lambda index: guesses[index].claim, default=None)
    columns, changed = list(table.columns), {}
    for index, guess in guesses.items():
        column = replace(columns[index], role="id" if index == best else "context", reason=guess.reason)
        if column.type == "number" and (index == best or column.name in table.spelled):
            changed[column.name] = text_field(column, as_text(field_of(table, column)))
            column = changed[column.name].column
        columns[index] = column
    return with_columns(table, columns, changed)
