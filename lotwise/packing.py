"""Dataclasses and arrays as bytes, for storage and for other workers. Unpacking never runs code."""

from typing import Any, TypeVar

import msgspec
import numpy as np

Value = TypeVar("Value")


def _pack_numpy(value: Any) -> Any:
    if isinstance(value, np.ndarray):
        return value.dtype.str, value.shape, np.ascontiguousarray(value).reshape(-1).view(np.uint8).data
    return _plain(value)


def _unpack_array(_type: Any, packed: Any) -> Any:
    dtype, shape, data = packed
    # The copy is writable and aligned, like the arrays that the kernels were compiled for.
    return np.frombuffer(data, dtype).reshape(shape).copy()


def _plain(value: Any) -> Any:
    return value.tolist()


def pack(value: object) -> bytes:
    return msgspec.msgpack.encode(value, enc_hook=_pack_numpy)


def unpack(data: bytes | bytearray, expected: type[Value]) -> Value:
    return msgspec.msgpack.decode(data, type=expected, dec_hook=_unpack_array)


def to_json(value: object) -> bytes:
    """Strict JSON: NaN and infinities become null."""
    return msgspec.json.encode(value, enc_hook=_plain)
