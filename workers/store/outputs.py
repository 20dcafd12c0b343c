"""What a job leaves behind. The output expires with the job; the archive (audit record and model) stays."""

from collections.abc import Iterator
from typing import Any, Literal

import pyarrow as pa

from lotwise.analysis import AnyAnalysis, Outcome
from lotwise.listings import Listing
from lotwise.packing import pack, to_json, unpack
from lotwise.run import Run
from workers.store.chunks import CHUNK_BYTES, Draft, compress, read_chunk, read_value
from workers.store.connection import Store, key
from workers.store.jobs import Contents, JobRecord

_CHUNK_ITEMS = 32_768  # a page is cut from whole chunks, so they must be quick to unpack


def write_outcome(draft: Draft, outcome: Outcome[Any, Any], run: Run) -> Contents:
    lists: dict[str, list[int]] = {}
    for name, listing in outcome.lists.items():
        lists[name] = []
        for size, chunk in run.map(_pack_batch, _in_chunks(listing)):
            run.time_is_up()  # raises on a cancel
            draft.add_chunk(f"list/{name}/{len(lists[name])}", chunk)
            lists[name].append(size)
    draft.add("result", to_json(outcome.result))
    draft.add("exhibit", pack(outcome.exhibit))
    return Contents(lists, list(outcome.files), outcome.model is not None)


def _in_chunks(listing: Listing) -> Iterator[pa.RecordBatch]:
    for batch in listing:
        size = max(1, min(_CHUNK_ITEMS, len(batch) * CHUNK_BYTES // (batch.nbytes + 1)))
        # An empty batch is kept, for the header of its CSV.
        yield from (batch.slice(start, size) for start in range(0, max(len(batch), 1), size))


def _pack_batch(batch: pa.RecordBatch) -> tuple[int, bytes]:
    sink = pa.BufferOutputStream()
    with pa.ipc.new_stream(sink, batch.schema) as writer:
        writer.write_batch(batch)
    return len(batch), compress(memoryview(sink.getvalue()))


class Outputs:
    def __init__(self, store: Store) -> None:
        self._store = store

    def result_json(self, job: JobRecord) -> bytes:
        return bytes(read_value(self._store, key("output", job.id), "result"))

    def exhibit(self, job: JobRecord, analysis: AnyAnalysis) -> Any:
        return unpack(read_value(self._store, key("output", job.id), "exhibit"), analysis.exhibit)

    def batches(self, job: JobRecord, name: str, start: int, stop: int) -> Iterator[pa.RecordBatch]:
        """Items `start` to `stop` of a long list, reading one chunk at a time."""
        assert job.stored
        first = 0
        for index, size in enumerate(job.stored.lists[name]):
            if first <= stop and start <= first + size:
                chunk = read_chunk(self._store, key("output", job.id), f"list/{name}/{index}")
                yield pa.ipc.open_stream(chunk).read_next_batch()[max(start - first, 0) : stop - first]
            first += size

    def is_archived_for(self, job_id: str, owner: str) -> bool:
        return bool(self._store.redis.hget(key("archive", job_id), "owner") == owner.encode())

    def archived_json(self, job_id: str, name: Literal["record", "model"]) -> bytes:
        return bytes(read_value(self._store, key("archive", job_id), name))
