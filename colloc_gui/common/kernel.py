"""The decorator for loops that NumPy cannot express."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar, cast

import numba

Function = TypeVar("Function", bound=Callable[..., Any])


def _compiled(function: Function, **options: Any) -> Function:
    # Serial and without the GIL: two threads in a parallel=True function can abort the process.
    dispatcher = numba.njit(nogil=True, error_model="numpy", **options)(function)
    with suppress(RuntimeError):  # Where no folder is writable, each run compiles afresh.
        dispatcher.enable_caching()
    return cast(Function, dispatcher)


def kernel(function: Function) -> Function:
    return _compiled(function)


def vector_kernel(function: Function) -> Function:
    """A kernel whose sums may be reordered, which lets them run in SIMD lanes."""
    return _compiled(function, fastmath={"reassoc", "contract", "arcp", "nsz"})
