import csv
import io
import json

import numpy as np
import pyarrow as pa
from hypothesis import given
from hypothesis import strategies as st

from lotwise.exports import csv_bytes, ndjson_lines
from lotwise.listings import listing, named, named_sets
from lotwise.packing import to_json
from lotwise.sets import Sets

ITEMS = st.fixed_dictionaries(
    {
        "id": st.none() | st.text(),
        "score": st.none() | st.floats(),
        "kept": st.booleans(),
        "extent": st.none() | st.lists(st.integers(0, 2**40)),
        "names": st.lists(st.text()),
    }
)


@given(st.lists(ITEMS, min_size=2), st.integers(0, 2))
def test_ndjson_equals_item_by_item_json(items, start):
    lines = ndjson_lines(pa.RecordBatch.from_pylist(items).slice(start)).splitlines()
    read = [json.loads(line, parse_int=float) for line in lines]
    assert read == json.loads(to_json(items[start:]), parse_int=float)


def test_coded_text_is_spelled_out():
    intents = named_sets(Sets.from_lists([[0, 1], [], [1]], 2), ['a"', "b"])
    (batch,) = listing(intent=intents, group=named(np.array([0, -1, 0]), ["A"]))
    assert [json.loads(line) for line in ndjson_lines(batch).splitlines()] == batch.to_pylist()
    assert csv_bytes([batch, batch.slice(2)]) == b'"intent","group"\n"a""; b","A"\n"",\n"b","A"\n"b","A"\n'


def test_csv_never_hands_a_spreadsheet_a_formula():
    exported = csv_bytes(listing(**{"=name": ["=1+1", "@x", " +1", "a-b"], "reading": [-1.5, 2, np.nan, 0]}))
    assert list(csv.reader(io.StringIO(exported.decode()))) == [
        ["'=name", "reading"],
        ["'=1+1", "-1.5"],
        ["'@x", "2"],
        ["' +1", ""],
        ["a-b", "0"],
    ]
