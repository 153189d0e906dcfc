"""How a compiled decision is handed to an engine: as a typed function pointer."""

from typing import Any

from numba import types
from numba.core import cgutils
from numba.experimental.function_type import FunctionModel
from numba.extending import NativeValue, register_model, unbox

_ADDRESS = "decision_address"


class DecisionType(types.FunctionType):
    """numba's own function type finds each address anew, a millisecond for a table of players."""


register_model(DecisionType)(FunctionModel)


def prepare(decision: Any, signature: Any) -> None:
    """Compile a numba function, and note its address on it."""
    if not hasattr(decision, _ADDRESS):
        decision.compile(signature)
        compiled = decision.overloads[signature.args]
        address = compiled.library.get_pointer_to_function(compiled.fndesc.llvm_func_name)
        setattr(decision, _ADDRESS, address)


@unbox(DecisionType)
def _unbox(kind: Any, decision: Any, boxing: Any) -> Any:
    builder, python = boxing.builder, boxing.pyapi
    function = cgutils.create_struct_proxy(kind)(boxing.context, builder)
    address = python.object_getattr_string(decision, _ADDRESS)
    missing = cgutils.is_null(builder, address)
    with builder.if_then(builder.not_(missing)):
        # Called by this address, rather than by its C wrapper's, a decision can raise.
        function.jit_addr = python.long_as_voidptr(address)
        python.decref(address)
    return NativeValue(function._getvalue(), is_error=missing)
