"""Adding rows of 64 numbers in vector registers. Left to itself, the compiler keeps the running sums in memory."""

from typing import TYPE_CHECKING, Any

import numba
import numpy as np
from llvmlite import ir
from numba.core import cgutils
from numba.extending import intrinsic

from lotwise.arrays import Floats

LANES = 64
_CACHE_LINE = 64


def zero_lanes(*shape: int) -> Floats:
    """Zeros of shape (*shape, LANES), placed so that no vector straddles two cache lines."""
    size = int(np.prod(shape)) * LANES
    room = np.zeros(size + _CACHE_LINE // 8)
    return room[-room.ctypes.data % _CACHE_LINE // 8 :][:size].reshape(*shape, LANES)


if TYPE_CHECKING:

    def add_rows(summed: Floats, matrix: Floats, chosen: Any) -> None: ...

else:

    @intrinsic
    def add_rows(_typing, summed, matrix, _chosen):
        """Add to `summed` the rows of `matrix` whose bits are set in a word. Both are contiguous and `LANES` wide."""

        def emit(context, builder, signature, args):
            vectors = ir.VectorType(ir.DoubleType(), LANES).as_pointer()
            target, source = (
                builder.bitcast(context.make_array(kind)(context, builder, array).data, vectors)
                for kind, array in zip(signature.args[:2], args[:2], strict=True)
            )
            total = cgutils.alloca_once_value(builder, builder.load(target, align=8))
            left = cgutils.alloca_once_value(builder, args[2])
            with cgutils.for_range(builder, builder.ctpop(args[2])):
                word = builder.load(left)
                row = builder.load(builder.gep(source, [builder.cttz(word, cgutils.true_bit)]), align=8)
                builder.store(builder.fadd(builder.load(total), row), total)
                builder.store(builder.and_(word, builder.sub(word, word.type(1))), left)
            builder.store(builder.load(total), target, align=8)

        return numba.void(summed, matrix, numba.uint64), emit
