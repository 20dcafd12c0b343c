"""Steps without reference counts."""

from typing import cast

import numba

from lotwise.kernels import Function


def lean_step(function: Function) -> Function:
    """A `step` that allocates nothing and returns no array, so that it need not count references to its arrays."""
    options = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True, "forceinline": True, "_nrt": False}
    return cast(Function, numba.njit(nogil=True, error_model="numpy", **options)(function))
