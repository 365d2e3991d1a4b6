"""The private attributes of wasmtime's binding still mean what `native` takes them to."""

import pytest
import wasmtime

from rulekit.wasm.native import NativeFunction

TEXT = """(module (func (export "f") (param i32 i32 i32 i32) (result i32)
    (i32.add (i32.sub (local.get 0) (local.get 1)) (i32.div_s (local.get 2) (local.get 3)))))"""


@pytest.mark.parametrize("brief", [False, True])
def test_arguments_results_and_traps(brief):
    store = wasmtime.Store()
    exports = wasmtime.Instance(store, wasmtime.Module(store.engine, TEXT), []).exports(store)
    function = NativeFunction(store, exports["f"], brief)
    assert function(1, 30, 500, 100) == exports["f"](store, 1, 30, 500, 100) == -24
    with pytest.raises(RuntimeError, match="bug in rulekit"):
        function(7, 0, 1, 0)
    assert function.values[0] == 7
