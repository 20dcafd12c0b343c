"""Small tools for the miner's inner loops."""

from typing import TYPE_CHECKING, Any

import numba
import numpy as np
from numba.core import cgutils
from numba.extending import intrinsic
from numpy.typing import NDArray

from lotwise.arrays import Words
from lotwise.kernels import lean_step

Unsigned = NDArray[np.uint32]  # indexing with these needs no test for negative indices

NONE, ONE, ALL = np.uint64(0), np.uint64(1), np.uint64(2**64 - 1)
HALF, LOW_HALF = np.uint64(32), np.uint64(2**32 - 1)
BLOCK = 16
BYTE_VALUES = 256
_FEW_KEYS = 64


if TYPE_CHECKING:

    def copy_block(source: Unsigned, start: int, target: Unsigned, place: int) -> None: ...
    def signed(value: Any) -> int: ...

else:
    signed = np.int64  # numba makes a float of a sum of signed and unsigned words

    @intrinsic
    def copy_block(_typing, source, start, target, place):
        """Copy BLOCK items in one or two vector moves."""

        def emit(context, builder, signature, args):
            origin, goal = (
                builder.gep(context.make_array(signature.args[at])(context, builder, args[at]).data, [args[at + 1]])
                for at in (0, 2)
            )
            cgutils.raw_memcpy(builder, goal, origin, cgutils.intp_t(BLOCK), 4)
            return context.get_dummy_value()

        return numba.void(source, numba.int64, target, numba.int64), emit


@lean_step
def span(start: int | np.uint64, stop: int | np.uint64) -> range:
    """An unsigned range. Indexing with it needs no test for negative indices, so the loop can be vectorised."""
    return range(np.uint64(start), np.uint64(stop))


@lean_step
def sort_by_high_half(keys: Words, count: int, spare: Words) -> None:
    """Sort the first `count` keys, which all differ, by their high 32 bits. `spare` is longer by BYTE_VALUES.

    Most calls have a few dozen keys, where a comparison sort would spend its time on mispredicted branches.
    """
    if count <= _FEW_KEYS:
        _sort_by_rank(keys, count, spare)
        return
    seen = NONE
    for index in range(count):
        seen |= keys[index]
    for shift in range(32, 64, 8):
        if np.uint8(seen >> np.uint64(shift)):
            _sort_by_byte(keys, count, spare, np.uint64(shift))


@lean_step
def _sort_by_rank(keys: Words, count: int, spare: Words) -> None:
    for index in range(count):
        spare[index] = keys[index]
    for index in range(count):
        rank = 0
        for other in range(count):
            rank += spare[other] < spare[index]
        keys[rank] = spare[index]


@lean_step
def _sort_by_byte(keys: Words, count: int, spare: Words, shift: np.uint64) -> None:
    places = spare[count:]
    for byte in range(BYTE_VALUES):
        places[byte] = 0
    for index in range(count):
        spare[index] = keys[index]
        places[np.uint8(keys[index] >> shift)] += ONE
    total = NONE
    for byte in range(BYTE_VALUES):
        places[byte], total = total, total + places[byte]
    for index in range(count):
        place = places[np.uint8(spare[index] >> shift)]
        places[np.uint8(spare[index] >> shift)] = place + ONE
        keys[place] = spare[index]
