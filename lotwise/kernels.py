"""How inner loops are compiled, and the machine instructions that they share.

Kernels release the GIL, so that threads run them side by side and a job's heartbeat goes on. They never use
`fastmath`, because NaN means a missing reading.
"""

import hashlib
import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar, cast

import numba
import platformdirs
from numba.extending import intrinsic

from lotwise.arrays import Indices

Function = TypeVar("Function", bound=Callable[..., Any])


def _cache_folder() -> Path:
    """A folder for this code alone. numba by itself would miss a change to a step in another file."""
    sources = (path.read_bytes() for path in sorted(Path(__file__).parent.rglob("*.py")))
    compiled = [source for source in sources if b"lotwise.kernels" in source]
    digest = hashlib.sha256(repr((compiled, __file__, sys.version, numba.__version__)).encode()).hexdigest()
    return platformdirs.user_cache_path("lotwise") / f"kernels-{digest[:16]}"


CACHE = Path(os.environ.get("NUMBA_CACHE_DIR") or _cache_folder())
KERNELS: list[Any] = []
_COMMON = {"nogil": True, "error_model": "numpy"}
_STEP = _COMMON | {"no_cpython_wrapper": True, "no_cfunc_wrapper": True, "forceinline": True}


def kernel(function: Function) -> Function:
    """Compile a loop that Python calls. Give it one signature: each further one is compiled inside a job."""
    numba.config.CACHE_DIR = str(CACHE)
    KERNELS.append(numba.njit(**_COMMON, cache=True, no_cfunc_wrapper=True)(function))
    return cast(Function, KERNELS[-1])


def step(function: Function) -> Function:
    """Compile a part of a kernel. Only kernels and other steps call it, and LLVM inlines it there."""
    return cast(Function, numba.njit(**_STEP)(function))


def lean_step(function: Function) -> Function:
    """A step that neither allocates nor returns an array, and so need not count references to those it gets.

    That counting is an atomic operation for each array in a named tuple, at every call.
    """
    return cast(Function, numba.njit(**_STEP, _nrt=False)(function))


if TYPE_CHECKING:

    def popcount(word: Any) -> int: ...
    def lowest_bit(word: Any) -> int: ...
    def must_stop(flag: Indices) -> bool: ...

else:

    @intrinsic
    def popcount(_typing, word):
        """The number of set bits in a 64-bit word."""
        return numba.int64(numba.uint64), lambda _context, builder, _signature, args: builder.ctpop(args[0])

    @intrinsic
    def lowest_bit(_typing, word):
        """The position of the lowest set bit in a 64-bit word, or 64 for zero."""

        def emit(context, builder, _signature, args):
            return builder.cttz(args[0], context.get_constant(numba.boolean, False))

        return numba.int64(numba.uint64), emit

    @intrinsic
    def must_stop(_typing, flag):
        """Read `Run.flag` atomically: the compiler would hoist a plain read out of the loop."""

        def emit(context, builder, signature, args):
            data = context.make_array(signature.args[0])(context, builder, args[0]).data
            value = builder.load_atomic(data, "monotonic", 4, typ=context.get_value_type(numba.int32))
            return builder.icmp_signed("!=", value, value.type(0))

        return numba.boolean(flag), emit
