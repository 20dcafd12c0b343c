"""Machine instructions for the parsers.

Steps take a `pointer`, not an array: numba counts an array's references at each call that it can't see through,
which took two thirds of the time of reading a number.
"""

from typing import TYPE_CHECKING, Any, TypeVar

import numba
from llvmlite import ir
from numba.extending import intrinsic

BLOCK = 64  # bytes compared at once

if TYPE_CHECKING:
    Array = TypeVar("Array", bound=Any)

    def pointer(array: Array) -> Array: ...
    def fma(a: float, b: float, c: float) -> float: ...
    def eight_bytes(data: Any, at: int) -> Any: ...
    def equal_bytes(data: Any, at: int, byte: int) -> Any: ...

else:

    @intrinsic
    def pointer(_typing, array):
        """The address of a kernel's argument. It has no length, and takes no negative index."""

        def emit(context, builder, signature, args):
            return context.make_array(signature.args[0])(context, builder, args[0]).data

        return numba.types.CPointer(array.dtype)(array), emit

    @intrinsic
    def fma(_typing, a, b, c):
        """a * b + c, rounded once."""
        return numba.float64(a, b, c), lambda _context, builder, _signature, args: builder.fma(*args)

    def _load(builder, data, at, kind):
        return builder.load(builder.bitcast(builder.gep(data, [at]), kind.as_pointer()), align=1, typ=kind)

    @intrinsic
    def eight_bytes(_typing, data, at):
        """The bytes from `at` as one word, the first lowest."""
        return numba.uint64(data, numba.int64), lambda _c, builder, _s, args: _load(builder, *args, ir.IntType(64))

    @intrinsic
    def equal_bytes(_typing, data, at, byte):
        """A bit for each of the `BLOCK` bytes from `at`, set where it equals `byte`."""

        def emit(_context, builder, _signature, args):
            block, lanes = ir.VectorType(ir.IntType(8), BLOCK), ir.VectorType(ir.IntType(32), BLOCK)
            one = builder.insert_element(block(None), args[2], ir.IntType(32)(0))
            repeated = builder.shuffle_vector(one, one, lanes(None))
            equal = builder.icmp_unsigned("==", _load(builder, args[0], args[1], block), repeated)
            return builder.bitcast(equal, ir.IntType(BLOCK))

        return numba.uint64(data, numba.int64, numba.uint8), emit
