"""A program: a workbook on standard input, one sheet as CSV on standard output.

It takes a memory limit in bytes, a cell limit and perhaps a sheet's name. It imports nothing of Lotwise, so it
starts in a few hundredths of a second. Its last line on standard error is JSON: the sheet read, and all sheets.
"""

import csv
import io
import json
import resource
import sys
from contextlib import suppress

from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

TOO_LARGE, NO_SHEET = 3, 4  # exit codes


def _cell(value: object) -> object:
    if not isinstance(value, float):
        return value
    if value.is_integer() and abs(value) < 1e15:
        return int(value)
    text = repr(value)
    return text + "0" if text[-4:-3] == "." else text  # 1.2340 can't be taken for 1,234


def main(memory: str, cells: str, wanted: str | None = None) -> int:
    with suppress(ValueError):  # macOS has no such limit
        resource.setrlimit(resource.RLIMIT_AS, (int(memory), int(memory)))
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    workbook = CalamineWorkbook.from_filelike(io.BytesIO(sys.stdin.buffer.read()))
    sheets = [sheet for sheet in workbook.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    names = [sheet.name for sheet in sheets if wanted or sheet.visible == SheetVisibleEnum.Visible]
    read = (workbook.get_sheet_by_name(name) for name in names if wanted in (None, name))
    sheet = max(read, key=lambda sheet: sheet.height * sheet.width, default=None)
    print(json.dumps({"read": sheet and sheet.name, "sheets": names}), file=sys.stderr)
    if sheet is None:
        return NO_SHEET
    if sheet.end and (sheet.end[0] + 1) * (sheet.end[1] + 1) > int(cells):
        return TOO_LARGE
    with io.TextIOWrapper(sys.stdout.buffer, "utf-8", newline="") as output:
        csv.writer(output).writerows(map(_cell, row) for row in sheet.to_python(skip_empty_area=False))
    return 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
