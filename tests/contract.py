"""What every analysis owes the service."""

import dataclasses
import json

import pyarrow as pa

from lotwise.packing import pack, to_json, unpack
from lotwise.run import Run


def items(listing):
    """A long list as dictionaries."""
    return [item for batch in listing for item in batch.to_pylist()]


def check_contract(analysis, table, options):
    outcome = analysis(table, options)
    lists = {name: list(listing) for name, listing in outcome.lists.items()}
    assert outcome.result.summary
    # A NaN would come back as null, which a field that is not optional refuses.
    assert json.loads(to_json(outcome.result)) == json.loads(to_json(unpack(pack(outcome.result), analysis.result)))
    for name, batches in lists.items():
        documented = {field.name for field in dataclasses.fields(analysis.lists[name])}
        assert all(isinstance(batch, pa.RecordBatch) and set(batch.schema.names) <= documented for batch in batches)

    result, exhibit = (
        unpack(pack(outcome.result), analysis.result),
        unpack(pack(outcome.exhibit), analysis.exhibit),
    )
    assert analysis.report(result, exhibit).startswith("<!doctype html>")
    assert all(analysis.files[name](result, exhibit) for name in outcome.files)

    threaded = analysis(unpack(pack(table), type(table)), options, Run(threads=3))
    assert to_json(threaded.result) == to_json(outcome.result)
    assert to_json(threaded.model) == to_json(outcome.model)
    for name, batches in lists.items():
        assert to_json(items(threaded.lists[name])) == to_json(items(batches))
