"""The steps before and after a reader that are the same for every format."""

from collections.abc import Sequence
from dataclasses import replace

from lotwise.errors import InputError
from lotwise.tables.guesses import guess_roles
from lotwise.tables.options import Format, ReadOptions, TableOptions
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
    """Guess the roles of a table as it was read, then apply the caller's."""
    if len(table.notes) > _MOST_NOTES:
        more = f"There are {len(table.notes) - _MOST_NOTES:,} more notes like these."
        table = replace(table, notes=[*table.notes[:_MOST_NOTES], more])
    return assign_roles(guess_roles(table, options), options)
