"""Bytes as UTF-8 text."""

import math
import re
import unicodedata

import charset_normalizer

from lotwise.errors import InputError

NO_BREAK_SPACE = "\N{NO-BREAK SPACE}".encode()
# In order of preference. The library ranks by how much a text looks like prose, and on readings that garbles µ and −.
_USUAL = ["utf_8", "utf_16", "cp1252"]
_CONTROL = re.compile(rb"[\x00-\x08\x0e-\x19\x1c-\x1e]")
_SAMPLE = 2048


def as_utf8(data: bytes, encoding: str | None) -> bytes:
    """The same text in UTF-8, without a byte-order mark. Data that is not text is refused."""
    if encoding is not None or not data.isascii():
        data = unicodedata.normalize("NFC", _decode(data, encoding)).removeprefix("\ufeff").encode(errors="replace")
    if len(_CONTROL.findall(data, 0, _SAMPLE)) * 20 > min(len(data), _SAMPLE):
        raise _not_text()
    return data.removesuffix(b"\x1a")  # DOS programs end a file with Ctrl-Z


def _decode(data: bytes, encoding: str | None) -> str:
    if encoding is None:
        found = charset_normalizer.from_bytes(data, cp_isolation=_USUAL, threshold=math.inf, preemptive_behaviour=False)
        if not found:
            raise _not_text()
        return str(min(found, key=lambda match: _USUAL.index(match.encoding)))
    try:
        return data.decode(encoding)
    except (ValueError, LookupError) as error:
        raise InputError(f"the file is not {encoding} text: {error}", field="encoding") from None


def _not_text() -> InputError:
    return InputError(
        "the file is not a workbook, Parquet, STDF, or text in UTF-8, UTF-16 or Windows-1252; "
        "if it is text in another encoding, name that with the option encoding"
    )
