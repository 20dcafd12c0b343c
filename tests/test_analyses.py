"""What every analysis in the registry owes the service."""

import dataclasses
import json
import subprocess
import sys

import msgspec
import pyarrow as pa
import pytest

from lotwise.errors import StoppedError
from lotwise.exports import ndjson_lines
from lotwise.packing import pack, to_json, unpack
from lotwise.run import Run
from lotwise.tables.table import Table
from schemas.derive import schema_of
from tests.contract import items
from tests.generated import generated_files
from workers.registry import ANALYSES

EXAMPLES = pytest.mark.parametrize(
    ("analysis", "table", "options"),
    [
        pytest.param(analysis, table, options, id=f"{kind}-{number}")
        for kind, analysis in ANALYSES.items()
        for number, (table, options) in enumerate(analysis.examples())
    ],
)


@EXAMPLES
def test_the_result_and_its_lists_are_as_documented(analysis, table, options):
    outcome = analysis(table, options)
    assert msgspec.json.decode(to_json(outcome.result), type=analysis.result).summary
    for name, listing in outcome.lists.items():
        for batch in listing:
            assert isinstance(batch, pa.RecordBatch)
            assert set(batch.schema.names) <= {field.name for field in dataclasses.fields(analysis.lists[name])}
            lines = [json.loads(line) for line in ndjson_lines(batch).splitlines()]
            assert schema_of(analysis.lists[name])(many=True).validate(lines) == {}


@EXAMPLES
def test_the_report_and_files_are_drawn_from_what_is_stored(analysis, table, options):
    outcome = analysis(table, options)
    result = msgspec.json.decode(to_json(outcome.result), type=analysis.result)
    exhibit = unpack(pack(outcome.exhibit), analysis.exhibit)
    assert analysis.report(result, exhibit).startswith("<!doctype html>")
    assert all(analysis.files[name](result, exhibit) for name in outcome.files)


@EXAMPLES
def test_storage_and_threads_change_nothing(analysis, table, options):
    def everything(outcome):
        return to_json([outcome.result, outcome.model, {name: items(each) for name, each in outcome.lists.items()}])

    stored = msgspec.convert(unpack(pack(msgspec.to_builtins(options)), dict), analysis.options)
    again = analysis(unpack(pack(table), Table), stored, Run(threads=3))
    assert everything(again) == everything(analysis(table, options))


@pytest.mark.parametrize("kind", [kind for kind in ANALYSES if kind != "apply"])
def test_a_canceled_run_stops(kind):
    run = Run()
    run.cancel()
    with pytest.raises(StoppedError):
        ANALYSES[kind](*next(iter(ANALYSES[kind].examples())), run)


def test_the_warm_up_reaches_every_kernel():
    script = """
from lotwise.kernels import KERNELS
from lotwise.tables.read import warm_readers
from workers.warmup import warm_up
warm_readers(), warm_up()
print([kernel.__name__ for kernel in KERNELS if not kernel.signatures])
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "[]\n"


def test_generated_files_are_current():
    stale = [path.name for path, text in generated_files().items() if path.read_text() != text]
    assert not stale, "run `make generated`"
