"""The decorator for loops that NumPy cannot express."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar, cast

import numba
from llvmlite import ir
from numba.core import cgutils
from numba.extending import intrinsic

Function = TypeVar("Function", bound=Callable[..., Any])
# How many items ahead a loop over scattered positions should prefetch.
AHEAD = 16


def _compiled(function: Function, **options: Any) -> Function:
    # Serial and without the GIL: two threads in a parallel=True function can abort the process.
    dispatcher = numba.njit(nogil=True, error_model="numpy", **options)(function)
    with suppress(RuntimeError):  # Where no folder is writable, each run compiles afresh.
        dispatcher.enable_caching()
    return cast(Function, dispatcher)


def kernel(function: Function) -> Function:
    return _compiled(function)


def inline_kernel(function: Function) -> Function:
    """A kernel that others call for each item. It is copied into them, as passing arrays costs more than its work."""
    return _compiled(function, inline="always")


def vector_kernel(function: Function) -> Function:
    """A kernel whose sums may be reordered, which lets them run in SIMD lanes."""
    return _compiled(function, fastmath={"reassoc", "contract", "arcp", "nsz"})


def _prefetch(_: Any, array: Any, index: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        data = context.make_array(signature.args[0])(context, builder, arguments[0]).data
        address = builder.bitcast(builder.gep(data, [arguments[1]]), cgutils.voidptr_t)
        function_type = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, *[cgutils.int32_t] * 3])
        function = cgutils.get_or_insert_function(builder.module, function_type, "llvm.prefetch.p0")
        builder.call(function, [address, *map(cgutils.int32_t, (0, 3, 1))])  # To read, to keep, as data.

    return numba.void(array, numba.intp), generate


# prefetch(array, index), in a kernel, starts loading an element that is needed soon. Any index is safe.
prefetch: Any = intrinsic(_prefetch)
