"""Bytes in memory to a finished `Table`, with types, roles and checks, against the peers' bare parse of the same bytes.

Made-up tables are seeded normal readings of six digits, unless the name says otherwise. pandas runs its C engine with
`low_memory=False`. pyarrow runs on one thread, as our reader does, and is left out on the widest table, where it takes
half a minute. The target is at most 1.5 times the time of pandas on 1,000,000 x 20.
"""

import io
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.csv

from benchmarks.harness import Row, best_time, in_new_process, reference_data
from lotwise.tables.read import Source, read_file, read_table, warm_readers

WIDE = 10_000  # columns


def _csv(rows: int, columns: int, *, digits: int | None = 4, serials: bool = False, labelled: bool = False) -> bytes:
    readings = np.random.default_rng(0).normal(50, 5, (columns, rows))
    arrays = {f"T{number}": values for number, values in enumerate(readings.round(digits) if digits else readings)}
    if serials:
        arrays = {"serial": [f"{number:07}" for number in range(rows)], **arrays}
    if labelled:
        arrays["label"] = np.where(np.arange(rows) % 3, "a", "b")
    text = io.BytesIO()
    pyarrow.csv.write_csv(pa.table(arrays), text, pyarrow.csv.WriteOptions(quoting_style="none", batch_size=rows))
    return text.getvalue()


def _compare(name: str, data: bytes) -> Row:
    ours = best_time(lambda: read_table([Source(data)]))
    pandas = best_time(lambda: pd.read_csv(io.BytesIO(data), low_memory=False))
    one_thread = pyarrow.csv.ReadOptions(use_threads=False)
    arrow = partial(pyarrow.csv.read_csv, pa.py_buffer(data), one_thread)
    return {
        "CSV": name,
        "MB": len(data) / 1e6,
        "Lotwise ms": 1e3 * ours,
        "pandas ms": 1e3 * pandas,
        "pyarrow ms": 1e3 * best_time(arrow) if data.count(b",", 0, data.index(b"\n")) < WIDE else None,
        "time / pandas": ours / pandas,
    }


def _rows_read(path: Path) -> int:
    return len(read_file(path))


def measure() -> Iterator[Row]:
    warm_readers()
    wide = _csv(151, 54_675, labelled=True)
    yield _compare("sample lot, 120 x 6", Path(__file__).parent.parent.joinpath("tests/inputs/clean.csv").read_bytes())
    yield _compare("620 x 120", _csv(620, 120))
    for name in ("secom_431", "genes_golub", "mushroom"):
        yield _compare(name, reference_data(f"tables/{name}.csv").read_bytes())
    yield _compare("151 x 54,676, labelled", wide)
    yield _compare("200,000 x 20, 17 digits", _csv(200_000, 20, digits=None))
    yield _compare("1,000,000 x 20, with serials", _csv(1_000_000, 19, serials=True))
    yield _compare("1,000,000 x 20", _csv(1_000_000, 20))

    for name in ("contexts/retail.dat", "stdf/lot2.stdf.gz"):
        source = Source(reference_data(name).read_bytes(), name)
        yield {"File": name, "Lotwise ms": 1e3 * best_time(partial(read_table, [source]))}

    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "wide.csv")
        path.write_bytes(wide)
        yield {"Memory": "151 x 54,676", "peak MB of the process": in_new_process(_rows_read, path)[1]}
