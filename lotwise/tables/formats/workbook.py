"""Excel and OpenDocument workbooks, read by calamine.

It runs in a process of its own, under a memory limit: calamine allocates the whole rectangle around a sheet's cells,
at 32 bytes each, so a tiny file with one stray cell can ask for gigabytes.
"""

import json
import signal
import subprocess
import sys
from dataclasses import replace

from lotwise.errors import InputError, TooLargeError
from lotwise.tables.formats import sheet_to_csv
from lotwise.tables.options import Capacity
from lotwise.tables.text.decoding import as_utf8
from lotwise.tables.text.grid import Grid
from lotwise.tables.wording import listed

_SECONDS = 300
_BASE_MEMORY = 256 * 2**20


def read_sheet(data: bytes, name: str | None, capacity: Capacity) -> tuple[Grid, list[str]]:
    """The named sheet, or else the largest visible one, and notes."""
    if name is not None and (not name or "\0" in name or len(name) > 255):
        raise InputError("sheet must be the name of a sheet", field="sheet")
    limits = [str(_BASE_MEMORY + 4 * capacity.bytes), str(capacity.cells + capacity.columns)]
    command = [sys.executable, "-P", sheet_to_csv.__file__, *limits, *([name] if name else [])]
    try:
        done = subprocess.run(command, input=data, capture_output=True, timeout=_SECONDS, check=False)
    except subprocess.TimeoutExpired:
        raise TooLargeError(f"the workbook took over {_SECONDS} s to read; save the sheet as CSV") from None
    said = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
    if (
        done.returncode in (sheet_to_csv.TOO_LARGE, -signal.SIGABRT)
        or said == "MemoryError"
        or "limit exceeded" in said
    ):
        raise TooLargeError(
            f"the sheet is over the limit of {capacity.cells:,} cells, or too large to unpack; "
            "delete any stray cells far from the data, or save it as CSV"
        )
    if done.returncode not in (0, sheet_to_csv.NO_SHEET):
        raise InputError(f"the workbook is damaged, encrypted or cut short: {said.partition(': ')[2]}")
    found = json.loads(said)
    if done.returncode == sheet_to_csv.NO_SHEET:
        raise InputError(
            f"the workbook has no sheet {name or 'to read'!r}; it has {listed(found['sheets'])}", field="sheet"
        )
    capacity.check_bytes(len(done.stdout))
    notes = []
    if name is None and len(found["sheets"]) > 1:
        notes.append(f"Of the sheets {listed(found['sheets'])}, the largest was read: {found['read']}.")
    return replace(Grid.split(as_utf8(done.stdout, "utf-8"), b",", capacity), sheet=True), notes
