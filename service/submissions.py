"""The three forms in which data and options arrive: a file as the body, multipart, and JSON."""

import contextlib
import hashlib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import msgspec
from flask import request
from werkzeug.datastructures import FileStorage

from lotwise.errors import InputError
from lotwise.tables.json_data import parse_json, table_from_json
from lotwise.tables.options import ColumnOptions, ReadOptions, TableOptions
from lotwise.tables.read import Source, read_table
from schemas.datasets import InputFile, Provenance
from schemas.options import flat_schema, from_json_text, from_query, names_of, pick
from schemas.submissions import JobExtras
from service.access import owner
from service.resources import resources
from workers.settings import MEGABYTE
from workers.store.inputs import Upload

_EXTRAS = names_of(JobExtras)
_LARGE_BYTES = 16 * MEGABYTE


@dataclass
class Submission:
    """Has one of `sources`, `data` and `dataset`."""

    sources: list[Source] = field(default_factory=list)
    limits: Source | None = None
    data: Any = None
    dataset: str | None = None
    given: dict[str, Any] = field(default_factory=dict)  # options and extras, by name

    def add(self, values: Mapping[str, Any]) -> None:
        for name, value in values.items():
            if self.given.setdefault(name, value) is not value:
                raise InputError(f"{name} is given twice, in different parts of the request", field=name)

    def add_options(self, options: Any) -> None:
        if not isinstance(options, dict | None):
            raise InputError("options must be a JSON object", field="options")
        self.add(options or {})

    @cached_property
    def files(self) -> list[InputFile]:
        sources = [*self.sources, *filter(None, [self.limits])]
        if self.data is not None:
            sources.append(Source(msgspec.json.encode(self.data)))
        return [InputFile(each.name, len(each.data), hashlib.sha256(each.data).hexdigest()) for each in sources]

    def fingerprint(self, kind: str) -> str:
        """Equal for a request that is sent again, even with another multipart boundary."""
        facts = msgspec.json.encode([kind, self.files, self.dataset, self.given], order="sorted")
        return hashlib.sha256(facts).hexdigest()

    def read(self) -> Upload:
        if self.dataset is not None:
            return self._read_dataset(self.dataset)
        options, capacity = pick(TableOptions, self.given), resources().capacity
        if self.sources:
            table = read_table(self.sources, options, limits_file=self.limits, capacity=capacity)
        else:
            table = table_from_json(self.data, options, capacity)
        return Upload(table, Provenance(self.files, msgspec.to_builtins(options)))

    def _read_dataset(self, dataset: str) -> Upload:
        for name in self.given.keys() & names_of(ReadOptions):
            raise InputError(f"{name} says how to read a file, so give it when you upload the dataset", field=name)
        if not resources().datasets.belongs_to(dataset, owner()):
            raise no_such_dataset(dataset)
        return resources().datasets.read(dataset, pick(ColumnOptions, self.given))


def no_such_dataset(dataset: str) -> InputError:
    return InputError(f"there is no dataset {dataset!r}; it may have expired", field="data.dataset")


@contextlib.contextmanager
def submission_of(*shapes: type) -> Iterator[Submission]:
    """The request, with its options checked against these classes. Few large ones are in memory at once."""
    is_large = (request.content_length or _LARGE_BYTES) >= _LARGE_BYTES
    with resources().large_reads if is_large else contextlib.nullcontext():
        forms = {"multipart/form-data": _from_multipart, "application/json": _from_json}
        submission, schema = forms.get(request.mimetype, _from_body)(), flat_schema(*shapes, TableOptions)
        submission.add(from_query(request.args.lists(), schema))
        submission.given = schema.load(submission.given)
        yield submission


def _body() -> bytes:
    body = request.get_data(cache=False)
    resources().capacity.check_bytes(len(body))
    return body


def _from_body() -> Submission:
    return Submission([Source(_body(), media_type=request.mimetype or None)])


def _source(part: FileStorage) -> Source:
    return Source(part.read(), part.filename or None, part.mimetype or None)


def _from_multipart() -> Submission:
    submission = Submission([_source(part) for part in request.files.getlist("file")])
    parts: list[tuple[str, str | FileStorage]] = [*request.form.items(multi=True), *request.files.items(multi=True)]
    for name, part in parts:
        if name == "limits" and isinstance(part, FileStorage) and not submission.limits:
            submission.limits = _source(part)
        elif name in ("options", "model", *_EXTRAS):
            text = part if isinstance(part, str) else part.read().decode(errors="replace")
            value = text if name == "webhook" else from_json_text(text, name)
            submission.add_options(value if name == "options" else {name: value})
        elif name != "file" or isinstance(part, str):
            message = (
                "the parts are `file` and `limits`, with a file name, and `options`, `model`, `metadata`, `webhook`"
            )
            raise InputError(f"the part {name!r} is not understood: {message}", field=name)
    if not submission.sources:
        raise InputError("the request has no `file` part", field="file")
    return submission


def _from_json() -> Submission:
    body = _body()
    document = parse_json(body, resources().capacity)
    envelope = {"data", "options", *_EXTRAS}
    if not isinstance(document, dict) or not envelope & document.keys():
        document = {"data": document}  # a JSON file as the body
    for name in document.keys() - envelope:
        raise InputError(f"{name} is not one of {', '.join(sorted(envelope))}", field=name)
    match document.get("data"):
        case None:
            raise InputError("data is missing", field="data")
        case {"dataset": str(dataset), **others} if not others:
            submission = Submission(dataset=dataset)
        case data:
            submission = Submission(data=data)
    submission.add_options(document.get("options"))
    submission.add({name: document[name] for name in _EXTRAS if document.get(name) is not None})
    return submission
