"""How a compiled decision is handed to an engine: as a typed function pointer."""

from typing import Any

from numba import types
from numba.extending import NativeValue, lower_builtin, models, register_model, unbox

from simcore.numba_insides import address_of, call_address, cgutils

_ADDRESS = "decision_address"


class DecisionType(types.Callable):
    """A bare address. numba's own function type is three, and finds them anew at each call."""

    def __init__(self, signature: Any) -> None:
        super().__init__(f"decision[{signature}]")
        self.signature = signature

    def get_call_type(self, context: Any, args: Any, keywords: Any) -> Any:
        return self.signature.replace(recvr=self)

    def get_call_signatures(self) -> tuple[list[Any], bool]:
        return [self.signature], False

    def get_impl_key(self, signature: Any) -> type:
        return DecisionType


register_model(DecisionType)(models.OpaqueModel)


def prepare(decision: Any, signature: Any) -> None:
    """Compile a numba function, and note its address on it."""
    if not hasattr(decision, _ADDRESS):
        setattr(decision, _ADDRESS, address_of(decision, signature))


@unbox(DecisionType)
def _unbox(kind: Any, decision: Any, boxing: Any) -> Any:
    builder, python = boxing.builder, boxing.pyapi
    pointer = cgutils.alloca_once_value(builder, cgutils.voidptr_t(None))
    address = python.object_getattr_string(decision, _ADDRESS)
    missing = cgutils.is_null(builder, address)
    with builder.if_then(builder.not_(missing)):
        builder.store(python.long_as_voidptr(address), pointer)
        python.decref(address)
    return NativeValue(builder.load(pointer), is_error=missing)


lower_builtin(DecisionType, DecisionType, types.Record)(call_address)
