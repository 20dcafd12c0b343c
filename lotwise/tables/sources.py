"""Uploaded files: unpacking them, and telling their format."""

import bz2
import gzip
import io
import lzma
import re
import struct
import zipfile
import zlib
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import IO, Any

from lotwise.errors import InputError
from lotwise.tables.formats.stdf.records import is_stdf
from lotwise.tables.options import Capacity, Format
from lotwise.tables.text.decoding import NO_BREAK_SPACE
from lotwise.tables.text.delimiters import first_lines, guess_delimiter

_COMPRESSIONS: dict[bytes, Callable[[IO[bytes]], Any]] = {
    rb"\x1f\x8b": gzip.open,
    rb"BZh\d1AY": bz2.open,
    rb"\xfd7zXZ": lzma.open,
}
_DAMAGE = (OSError, EOFError, zlib.error, lzma.LZMAError, zipfile.BadZipFile, RuntimeError, ValueError, struct.error)
_KEPT_UNMEASURED = 32 * 2**20
_MOST_MEMBERS = 1000
_WORKBOOK_PARTS = {"[Content_Types].xml", "content.xml"}
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"
_BY_SUFFIX: dict[str, Format] = {
    **dict.fromkeys((".csv", ".tsv"), "csv"),
    **dict.fromkeys((".xlsx", ".xlsm", ".xlsb", ".ods"), "xlsx"),
    **dict.fromkeys((".jsonl", ".ndjson"), "jsonl"),
    **dict.fromkeys((".dat", ".fimi"), "fimi"),
    **dict.fromkeys((".stdf", ".std"), "stdf"),
    ".parquet": "parquet",
    ".json": "json",
    ".cxt": "cxt",
}
_BY_MEDIA_TYPE: dict[str, Format] = {
    **dict.fromkeys(("text/csv", "application/csv", "text/tab-separated-values"), "csv"),
    **dict.fromkeys(("application/x-ndjson", "application/jsonl"), "jsonl"),
    "application/json": "json",
    "application/vnd.apache.parquet": "parquet",
    "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet": "xlsx",
}
_JSON = re.compile(rb'\s*(?:\{\s*["}]|\[\s*[\[{\]])')
_RECORDS = re.compile(rb"\s*\[\s*\{")
_JSON_LINES = re.compile(rb"\s*+(?:\{[^\n]*+(?:(?<=\})|(?<=\}\s))\s*+\{|\[[^\n]*+(?:(?<=\])|(?<=\]\s))\s*+\[)")
_CXT = re.compile(rb"\s*B[ \t]*\r?\n(?:[^\n]*\n)?\s*\d+\s+\d+\s+\D|\s*B\s+\d+\s+\d+[ \t]*\r?\n[ \t]*\r?\n")
_MARKUP = re.compile(rb"\s*(?:<\?xml|<!doctype|<html|%PDF)", re.IGNORECASE)


@dataclass(frozen=True)
class Source:
    """A file as it was sent. Its content says most about its format; its name and media type settle the rest."""

    data: bytes
    name: str | None = None
    media_type: str | None = None

    @property
    def declared(self) -> Format | None:
        name = re.sub(r"\.(gz|bz2|xz)$", "", (self.name or "").lower())
        media_type = (self.media_type or "").partition(";")[0].strip().lower()
        return _BY_SUFFIX.get(PurePosixPath(name).suffix) or _BY_MEDIA_TYPE.get(media_type)


def unpacked(source: Source, capacity: Capacity, spent: int) -> list[Source]:
    """The file itself, or what it holds if it is compressed. `spent` bytes of the capacity are gone already."""
    data = source.data
    capacity.check_bytes(spent + len(data))
    try:
        for signature, open_file in _COMPRESSIONS.items():
            if re.match(signature, data):
                with open_file(io.BytesIO(data)) as file:
                    return [Source(_read(file, capacity, spent), source.name, source.media_type)]
        if data.startswith(b"PK\x03\x04"):
            with zipfile.ZipFile(io.BytesIO(data)) as archive:
                return _members(archive, capacity, spent) or [source]
    except InputError:
        raise
    except _DAMAGE as error:
        kind = "workbook or zip archive" if data.startswith(b"PK") else "compressed file"
        raise InputError(f"the {kind} is damaged or cut short: {error}") from None
    return [source]


def _read(file: IO[bytes], capacity: Capacity, spent: int) -> bytes:
    """A large stream is measured before it is kept, so that refusing it takes no memory."""
    start = file.read(min(_KEPT_UNMEASURED, capacity.bytes) + 1)
    capacity.check_bytes(spent + len(start))
    if len(start) <= _KEPT_UNMEASURED:
        return start
    size = file.seek(capacity.bytes - spent + 1)
    capacity.check_bytes(spent + size)
    file.seek(0)
    return file.read(size)


def _members(archive: zipfile.ZipFile, capacity: Capacity, spent: int) -> list[Source]:
    """The files in an archive; none if it is a workbook."""
    capacity.check_bytes(spent + sum(member.file_size for member in archive.infolist()))
    if _WORKBOOK_PARTS & set(archive.namelist()):
        return []
    members = [
        each
        for each in archive.infolist()
        if not each.is_dir() and not PurePosixPath(each.filename).name.startswith(".")
    ]
    if not 0 < len(members) <= _MOST_MEMBERS:
        raise InputError(f"the zip archive has {len(members):,} files, and must have from 1 to {_MOST_MEMBERS:,}")
    sources = []
    for member in members:
        with archive.open(member) as file:
            sources.append(Source(file.read(member.file_size), member.filename))
    return sources


def binary_format(source: Source) -> Format | None:
    """None for text. A name that promises a binary format is believed unless the file starts like text."""
    data = source.data
    if data.startswith((b"PK\x03\x04", _OLD_EXCEL)):
        return "xlsx"
    if data.startswith(b"PAR1") and (data.endswith(b"PAR1") or b"\0" in data[:256] or len(data) < 32):
        return "parquet"
    if is_stdf(data):
        return "stdf"
    return source.declared if source.declared in ("xlsx", "parquet", "stdf") and b"\n" not in data[:4096] else None


def text_format(text: bytes, declared: Format | None) -> Format:
    if _MARKUP.match(text):
        raise InputError("the file is XML, HTML or PDF, which are not read; save the data as CSV or as a workbook")
    if _JSON_LINES.match(text) or (declared == "jsonl" and not _RECORDS.match(text)):
        return "jsonl"
    if declared == "json" or _JSON.match(text):
        return "json"
    if declared == "cxt" or (declared != "csv" and _CXT.match(text)):
        return "cxt"
    return "fimi" if _are_transactions(text, declared) else "csv"


def _are_transactions(text: bytes, declared: Format | None) -> bool:
    """Whether the lines are items with spaces between. Testers also name their tables .dat."""
    sample = first_lines(text).replace(NO_BREAK_SPACE, b" ")
    if not sample.translate(None, b"0123456789 \t\r\n"):
        return b" " in sample or declared == "fimi" or (declared is None and b"\t" not in sample)
    if declared == "csv" or any(mark in sample for mark in b",;|\t") or guess_delimiter(sample) == b" ":
        return False
    lines = [line.split() for line in sample.splitlines()]
    if any(re.fullmatch(rb"[-+<>]?\d*\.\d+\S*", line[0]) for line in lines if line):
        return False
    return declared == "fimi" or any(len(line) > 1 for line in lines[1:])
