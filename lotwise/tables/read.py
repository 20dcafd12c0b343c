"""From files to a `Table`: unpack, tell the format, read, stack, and settle the columns' roles."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from lotwise.errors import InputError
from lotwise.tables.finishing import check_apply, finish
from lotwise.tables.formats.arrow import read_parquet
from lotwise.tables.formats.delimited import read_grid, split_text
from lotwise.tables.formats.stdf.parts import read_stdf
from lotwise.tables.formats.transactions import read_cxt, read_fimi
from lotwise.tables.formats.workbook import read_sheet
from lotwise.tables.json_data import parse_json, parse_json_lines, read_json
from lotwise.tables.limit_files import apply_limits, limit_headings
from lotwise.tables.naming import unique_names
from lotwise.tables.options import Capacity, Format, TableOptions
from lotwise.tables.sources import Source, binary_format, text_format, unpacked
from lotwise.tables.stacking import stack
from lotwise.tables.table import Table
from lotwise.tables.text.decoding import as_utf8

__all__ = ["Source", "read_file", "read_table", "warm_readers"]

_NO_OPTIONS, _CAPACITY = TableOptions(), Capacity()


def read_table(
    sources: Sequence[Source],
    options: TableOptions = _NO_OPTIONS,
    *,
    limits_file: Source | None = None,
    capacity: Capacity = _CAPACITY,
) -> Table:
    """Read one file, or several as one lot. Raises `InputError` with the cause if that can't be done safely.

    >>> table = read_table([Source(b"serial;VTH\\n007;2,5\\n008;<2\\n")])
    >>> table.ids().tolist(), table.values("VTH").tolist()
    (['007', '008'], [2.5, 2.0])
    """
    files: list[Source] = []
    for source in sources:
        with _blaming(source.name if len(sources) > 1 else None):
            files += unpacked(source, capacity, sum(len(file.data) for file in files))
    if not files:
        raise InputError("there is no file to read")
    names, _ = unique_names([file.name or f"file {number}" for number, file in enumerate(files, 1)])
    tables, formats, cells = [], [], 0
    for file, name in zip(files, names, strict=True):
        with _blaming(name if len(files) > 1 else None):
            kind, data = _identified(file, options, capacity)
            tables.append(_read(kind, data, options, capacity))
            formats.append(kind)
        cells += tables[-1].numbers.size
        capacity.check_cells(cells)
    check_apply(options, formats)
    table = stack(tables, names, capacity) if len(tables) > 1 else tables[0]
    if limits_file is not None:
        with _blaming(limits_file.name or "limits"):
            table = _with_limits_from(limits_file, table, options, capacity)
    return finish(table, options)


def read_file(path: str | Path, **options: Any) -> Table:
    """Read one file from disk, with the fields of `TableOptions` as keywords."""
    return read_table([Source(Path(path).read_bytes(), Path(path).name)], TableOptions(**options))


def warm_readers() -> None:
    """Compile the readers' kernels, or load them from the cache, so that no request waits for that."""
    read_table([Source(b"serial,VTH\n1,2.5\n")])
    read_table([Source(b'[{"VTH": "<1"}]')])
    read_table([Source(b"1 2\n2\n")]).values("1")
    with suppress(InputError):
        read_stdf(b"\x02\x00\x00\x0a", _CAPACITY)


@contextmanager
def _blaming(name: str | None) -> Iterator[None]:
    """Say which of several files an error is in."""
    try:
        yield
    except InputError as error:
        if name:
            error.args = (f"{name}: {error}",)
        raise


def _identified(source: Source, options: TableOptions, capacity: Capacity) -> tuple[Format, bytes]:
    """A file's format, and its bytes: in UTF-8 if it is text."""
    if not source.data:
        raise InputError("the file is empty")
    kind = options.format or binary_format(source)
    if kind in ("xlsx", "parquet", "stdf"):
        return kind, source.data
    text = as_utf8(source.data, options.encoding)
    capacity.check_bytes(len(text))
    if not text or text.isspace():
        raise InputError("the file is empty: it has only blank lines")
    says_table = options.header_line is not None or (options.delimiter is not None and source.declared != "fimi")
    return kind or ("csv" if says_table else text_format(text, source.declared)), text


def _read(kind: Format, data: bytes, options: TableOptions, capacity: Capacity) -> Table:
    match kind:
        case "csv":
            return read_grid(split_text(data, options, capacity), options, capacity)
        case "xlsx":
            grid, notes = read_sheet(data, options.sheet, capacity)
            table = read_grid(grid, options, capacity)
            return replace(table, notes=notes + table.notes)
        case "parquet":
            return read_parquet(data, options, capacity)
        case "json":
            return read_json(parse_json(data, capacity), options, capacity)
        case "jsonl":
            return read_json(parse_json_lines(data, capacity), options, capacity)
        case "fimi":
            return read_fimi(data, options, capacity)
        case "cxt":
            return read_cxt(data, capacity)
        case "stdf":
            return read_stdf(data, capacity)


def _with_limits_from(source: Source, table: Table, options: TableOptions, capacity: Capacity) -> Table:
    kind, data = _identified(unpacked(source, capacity, 0)[0], _NO_OPTIONS, capacity)
    if kind not in ("csv", "fimi", "xlsx"):
        raise InputError(
            f"a limits file must be delimited text or a workbook, not {kind}; for JSON, use the option limits"
        )
    grid = read_sheet(data, None, capacity)[0] if kind == "xlsx" else split_text(data, _NO_OPTIONS, capacity)
    return apply_limits(table, limit_headings(grid, capacity), options.decimal)
