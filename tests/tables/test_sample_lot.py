"""One lot, saved in many ways, always reads the same."""

import bz2
import gzip
import io
import json
import zipfile
from decimal import Decimal

import openpyxl
import pandas as pd
import pytest

from lotwise.packing import pack, unpack
from lotwise.tables.read import read_file
from lotwise.tables.table import Table
from tests.tables.reading import CLEAN, INPUTS, LOT, ROWS, TESTS, flagged, limits, lot_of, read, roles, written

LIMITS = {"VTH": ("V", 2, 3.5), "RDSON": ("Ohm", None, 0.05), "IDSS": ("A", 0, 1e-6), "BVDSS": ("V", 60, None)}
HEADER, PARTS = ROWS[0], ROWS[1:]
TYPED = [[serial, int(site), *map(float, readings)] for serial, site, *readings in PARTS]
RECORDS = [dict(zip(HEADER, row, strict=True)) for row in TYPED]
GERMAN = [[cell.replace(".", ",") for cell in row] for row in ROWS]
LEGENDS = [["Unit", "", "V", "Ohm", "A", "V"], ["LSL", "", 2, "", 0, 60], ["USL", "", 3.5, 0.05, 1e-6, ""]]
LETTERED = [["SN" + row[0], *row[2:]] for row in PARTS]


def workbook(rows, corner=(0, 0)):
    book = openpyxl.Workbook()
    book.active.append(["Read me"])
    sheet = book.create_sheet("Lot")
    for row_number, row in enumerate(rows, corner[0] + 1):
        for column, value in enumerate(row, corner[1] + 1):
            sheet.cell(row_number, column, value)
    book.save(file := io.BytesIO())
    return file.getvalue()


def zipped(text):
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr("lot/parts.csv", text)
    return file.getvalue()


def with_units(row):
    serial, site, vth, rdson, idss, bvdss = row
    return [serial, site, f"{vth} V", f"{Decimal(rdson).scaleb(3)}mOhm", f"{Decimal(idss).scaleb(9)}n", f"{bvdss}V"]


RESAVED = {
    "tabs": written(ROWS, "\t"),
    "bars": written(ROWS, " | "),
    "aligned": written([[cell.rjust(10) for cell in row] for row in ROWS], " "),
    "cr": written(ROWS, end="\r"),
    "cr cr lf": written(ROWS, end="\r\r\n"),
    "no last line end": CLEAN.rstrip(),
    "quoted": written([[f'"{cell}"' for cell in row] for row in ROWS], ", "),
    "formula ids": written([HEADER, *([f'="{row[0]}"', *row[1:]] for row in PARTS)]),
    "decimal commas in tabs": written(GERMAN, "\t"),
    "quoted decimal commas": written([[f'"{cell}"' for cell in row] for row in GERMAN]),
    "sep line": "sep=;\n" + written(GERMAN, ";"),
    "utf-8 with a mark": CLEAN.encode("utf-8-sig"),
    "utf-16": written(ROWS, "\t", "\r\n").encode("utf-16"),
    "reversed": written([row[::-1] for row in ROWS]),
    "indented": written([["", *row, "", ""] for row in ROWS]),
    "row numbers": written([["", *HEADER], *([number, *row] for number, row in enumerate(PARTS))]),
    "other names": CLEAN.replace("serial,site", "Part ID,SITE_NUM"),
    "comments": "# tester 4, v1.2\n# lot 27\n" + written(ROWS[:50]) + "# paused\n" + written(ROWS[50:]) + "# end\n",
    "long preamble": written([[f"Setting {number}", number] for number in range(150)] + ROWS),
    "table of details": "Lot,Wafer,Quantity,Yield\n27,3,120,99.2\n\n" + CLEAN,
    "group names": ",,Static,,Leakage,\n" + CLEAN,
    "ruled": written([HEADER, ["------"] * 6, *PARTS]),
    "units": written([HEADER, ["", "", "[V]", "[Ohm]", "[A]", "[V]"], *PARTS]),
    "dashes for units": written([HEADER, ["", "-", "-", "-", "-", "-"], *PARTS]),
    "unknown caption": written([HEADER, ["Sollwert", "", 2.8, 0.04, 0, 66], *PARTS]),
    "units in cells": written([HEADER, *map(with_units, PARTS)]),
    "statistics": CLEAN + "Mean,,2.9,0.04,2e-8,67\nStdDev,,0.1,0.002,1e-8,2\nEnd of report\n",
    "summary table": CLEAN + "\nTest,Min,Max,Mean,Sigma,Cp,Cpk\nVTH,2,3,2.5,0.1,1,1\nIDSS,2,3,2.5,0.1,1,1\n",
    "bin summary": CLEAN + "\nBin,Count\n1,118\n2,2\n",
    "pasted files": "Lot:,27\n" + written(ROWS[:61]) + "Lot:,28\n" + written([HEADER, *ROWS[61:]]),
    "gzip": gzip.compress(CLEAN.encode()),
    "bzip2": bz2.compress(CLEAN.encode(), 1),
    "zip": zipped(CLEAN),
    "workbook": workbook([["Lot 27"], [], HEADER, *TYPED], corner=(2, 1)),
    "workbook of text": workbook(GERMAN),
    "parquet": pd.DataFrame(RECORDS).to_parquet(),
    "json records": json.dumps(RECORDS, indent=1),
    "json rows": json.dumps({"columns": HEADER, "rows": TYPED}),
    "json of text": json.dumps({"columns": HEADER, "rows": PARTS}),
    "json lines": "\n".join(map(json.dumps, RECORDS)),
    "long parquet": pd.DataFrame(RECORDS).melt(["serial", "site"]).to_parquet(),
}
LIMITED = {
    "above the header": written([["Test #", "", 1, 2, 3, 4], *LEGENDS, *ROWS]),
    "names above limits": written([["Test Name", "", *TESTS], *LEGENDS, ["serial", "site", "", "", "", ""], *PARTS]),
    "under the parts": written([HEADER, LEGENDS[0], *PARTS, [], *LEGENDS[1:], ["Max", "", 3, 1, 1, 70]]),
    "labels last": written([row[::-1] for row in [HEADER, *LEGENDS, *PARTS]]),
    "german": written([[str(cell).replace(".", ",") for cell in row] for row in [HEADER, *LEGENDS, *PARTS]], ";"),
    "workbook": workbook([HEADER, *LEGENDS, *TYPED]),
}


@pytest.mark.parametrize("name", ["clean.csv", "spreadsheet-de.csv", "limit-rows.csv", "long-with-retest.csv"])
def test_the_sample_files_give_the_same_lot(name):
    table = unpack(pack(read_file(INPUTS / name)), Table)
    assert lot_of(table) == LOT
    assert roles(table) == {"serial": "id", "site": "context", **dict.fromkeys(TESTS, "test")}


@pytest.mark.parametrize("name", ["limit-rows.csv", "prober.txt", "long-with-retest.csv"])
def test_units_and_limits_are_read_and_an_absent_limit_is_none(name):
    assert limits(read_file(INPUTS / name)) == LIMITS


def test_the_part_that_stopped_early_is_flagged_and_has_no_readings():
    table = read_file(INPUTS / "prober.txt")
    lot = lot_of(table)
    assert pd.isna(lot.pop("00537")).all()
    assert lot == LOT
    assert flagged(table, "over_range") == flagged(table, "short_row") == [120]
    assert table.over_range_codes == [999.9]


def test_the_notes_account_for_every_line_that_is_no_part():
    notes = read_file(INPUTS / "limit-rows.csv").notes
    assert [int(note.split()[1]) for note in notes] == [1, 2, 3, 4, 5, 6, 7, 129, 130]


@pytest.mark.parametrize("way", RESAVED)
def test_the_lot_saved_another_way_reads_the_same(way):
    assert lot_of(read(RESAVED[way])) == LOT


@pytest.mark.parametrize("way", LIMITED)
def test_limits_laid_out_another_way_read_the_same(way):
    table = read(LIMITED[way])
    assert (lot_of(table), limits(table)) == (LOT, LIMITS)


def test_lettered_serials_need_no_numeric_column_to_show_the_layout():
    legends = [["Units", "V", "Ohm", "A", "V"], ["Min", 2, "", 0, 60], ["Max", 3.5, 0.05, 1e-6, ""]]
    table = read(written([["Lot", "L27"], ["serial", *TESTS], *legends, *LETTERED, ["Total", 1, 2, 3, 4]]))
    assert (lot_of(table), limits(table)) == ({"SN" + serial: row for serial, row in LOT.items()}, LIMITS)


def test_a_sheet_is_chosen_by_name():
    assert lot_of(read(RESAVED["workbook"], sheet="Lot")) == LOT
    with pytest.raises(ValueError, match="it has Sheet, Lot"):
        read(RESAVED["workbook"], sheet="Other")
