"""Calls into a module through wasmtime's C API: 1 microsecond, against 30 by `wasmtime.Func`.

`wasmtime_func_call_unchecked` is documented, but the library and the handles come from private
attributes of the binding. They are used nowhere else, and are why wasmtime has an upper bound.
"""

import ctypes
from functools import partial

import wasmtime
from wasmtime import _ffi

# The size of a `wasmtime_val_raw_t`, in ints.
_VALUE_INTS = 4
_MOST_PARAMETERS = 4


class NativeFunction:
    """A function of i32s. Put argument n in `values[4 * n]`, `run()`, and read `values[0]`.

    A `brief` one keeps the interpreter lock, which costs less than handing it to another thread.
    Generated code never traps; if a bug makes it, `run` leaves `values[0]` as it was.
    """

    def __init__(self, store: wasmtime.Store, function: wasmtime.Func, brief: bool = False) -> None:
        signature = (ctypes.PYFUNCTYPE if brief else ctypes.CFUNCTYPE)(ctypes.c_void_p)
        call = signature(("wasmtime_func_call_unchecked", _ffi.dll))
        # With plain addresses and no declared types, ctypes has the least to convert.
        call.argtypes = None  # type: ignore[assignment]
        values = (ctypes.c_int32 * (_VALUE_INTS * _MOST_PARAMETERS))()
        self._trap, self._owners = ctypes.c_void_p(), (store, function)
        self.values = memoryview(values).cast("B").cast("i")
        self.run = partial(
            call,
            ctypes.byref(store._context().contents),
            ctypes.byref(function._func),
            ctypes.byref(values),
            ctypes.c_size_t(_MOST_PARAMETERS),
            ctypes.byref(self._trap),
        )

    def __call__(self, *arguments: int) -> int:
        for place, argument in enumerate(arguments):
            self.values[_VALUE_INTS * place] = argument
        if self.run() or self._trap:
            raise RuntimeError("the compiled rules crashed; this is a bug in rulekit")
        return self.values[0]
