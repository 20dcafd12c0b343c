"""What a caller can say about the data. Each option overrides one of the reader's guesses."""

import codecs
import math
from dataclasses import dataclass
from typing import Literal

from lotwise.errors import InputError, TooLargeError
from lotwise.options import Options, option

Format = Literal["csv", "xlsx", "parquet", "json", "jsonl", "fimi", "cxt", "stdf"]


@dataclass(frozen=True, kw_only=True)
class SpecificationLimits:
    """A test's limits, in the unit of its readings."""

    lower: float | None = option(None, "The lowest reading that passes.")
    upper: float | None = option(None, "The highest reading that passes.")


@dataclass(frozen=True, kw_only=True)
class ColumnOptions(Options):
    """What the columns mean. These also apply to a stored dataset, where an option left unset stays as uploaded."""

    id_column: str | None = option(None, "The column that names each part.")
    label: str | None = option(None, "The column that holds each part's known class.")
    label_items: tuple[str, ...] = option((), "Items, or 0/1 columns, that between them give each row's class.")
    context_columns: tuple[str, ...] = option((), "Columns that say where or when a part was made or tested.")
    test_columns: tuple[str, ...] = option((), "Columns that are tests, whatever they look like.")
    ignore: tuple[str, ...] = option((), "Columns to leave out.")
    limits: dict[str, SpecificationLimits] | None = option(
        None, "Specification limits by column. They replace the limits that the data gives that column."
    )
    retest: Literal["last", "first", "refuse", "keep"] | None = option(
        None,
        "Which test of a repeated part counts; `keep` makes every row a part. "
        "Unset, the last counts, unless the repeats look like different parts that share a number.",
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.label is not None and self.label_items:
            raise InputError("give label or label_items, not both", field="label_items")
        options: dict[str, str] = {}
        for field, names in self.named_columns().items():
            for name in names:
                if options.setdefault(name, field) != field:
                    message = f"column {name!r} is in both {options[name]} and {field}, but can have only one role"
                    raise InputError(message, field=field, column=name)
        for name, limits in (self.limits or {}).items():
            given = [limit for limit in (limits.lower, limits.upper) if limit is not None]
            if not all(map(math.isfinite, given)) or given != sorted(given):
                message = f"the limits of {name!r} must be finite, with lower at most upper"
                raise InputError(message, field="limits", column=name)

    def named_columns(self) -> dict[str, tuple[str, ...]]:
        """The columns that each option gives a role."""
        return {
            "id_column": () if self.id_column is None else (self.id_column,),
            "label": () if self.label is None else (self.label,),
            "label_items": self.label_items,
            "context_columns": self.context_columns,
            "test_columns": self.test_columns,
            "ignore": self.ignore,
        }


@dataclass(frozen=True, kw_only=True)
class ReadOptions(Options):
    """How a file is written. These apply when it is uploaded."""

    format: Format | None = option(None, "The file's format. `csv` is any delimited text, `xlsx` any workbook.")
    encoding: str | None = option(None, "The text's encoding, if not UTF-8, UTF-16 or Windows-1252.")
    delimiter: str | None = option(None, "The character between fields, or `tab` or `space`.")
    decimal: Literal[".", ","] | None = option(None, "The decimal mark. It settles numbers such as 1,234.")
    header_line: int | None = option(None, "The line with the column names, from 1; 0 if there is none.", at_least=0)
    first_data_line: int | None = option(None, "The line of the first part.", at_least=1)
    last_data_line: int | None = option(None, "The line of the last part.", at_least=1)
    sheet: str | None = option(None, "The name of the workbook's sheet to read.")
    missing_values: tuple[str, ...] | None = option(
        None, "The texts or numbers that mean no reading, in place of NA, null, ? and the like."
    )
    over_range_codes: tuple[float, ...] | None = option(
        None, "The numbers that mean out of range, in place of far-off codes such as 999.9 and 9.9e37."
    )
    layout: Literal["wide", "long"] | None = option(None, "A row for each part, or a row for each reading.")
    test_name_column: str | None = option(None, "In a long table, the column that names the test.")
    value_column: str | None = option(None, "In a long table, the column that holds the reading.")

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.separator is not None and (len(self.separator) != 1 or self.separator in b'"\r\n'):
            message = f"delimiter must be one ASCII character, or tab or space, not {self.delimiter!r}"
            raise InputError(message, field="delimiter")
        if self.layout == "wide" and (self.test_name_column or self.value_column):
            raise InputError("test_name_column and value_column need a long table, not layout=wide", field="layout")
        if self.encoding is not None:
            try:
                codecs.lookup(self.encoding)
            except (LookupError, ValueError):
                raise InputError(f"{self.encoding!r} is not a known encoding", field="encoding") from None

    @property
    def separator(self) -> bytes | None:
        if self.delimiter is None:
            return None
        return {"tab": "\t", "\\t": "\t", "space": " "}.get(self.delimiter, self.delimiter).encode()


@dataclass(frozen=True, kw_only=True)
class TableOptions(ReadOptions, ColumnOptions):
    """Everything that an upload takes."""


@dataclass(frozen=True, kw_only=True)
class Capacity(Options):
    """The most that is read in one request."""

    bytes: int = option(512 * 2**20, "Bytes, as uploaded and as unpacked.", at_least=1, below=2**31)
    cells: int = option(100_000_000, "Rows times columns; for transactions, the items listed.", at_least=1)
    columns: int = option(100_000, "Columns, or different items.", at_least=1)
    json_depth: int = option(32, "Levels of nesting in JSON.", at_least=1, at_most=200)

    def check_bytes(self, count: int) -> None:
        if count > self.bytes:
            raise TooLargeError(f"the data, once unpacked, is over the limit of {self.bytes:,} bytes")

    def check_cells(self, count: int) -> None:
        if count > self.cells:
            raise TooLargeError(f"the data has {count:,} cells, over the limit of {self.cells:,}")

    def check_columns(self, count: int) -> None:
        if count > self.columns:
            raise TooLargeError(f"the data has {count:,} columns, over the limit of {self.columns:,}")

    def check_shape(self, rows: int, columns: int) -> None:
        self.check_columns(columns)
        self.check_cells(rows * columns)
