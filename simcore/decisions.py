"""How a compiled decision is handed to an engine: as a typed function pointer."""

from typing import Any

from numba import types
from numba.extending import NativeValue, intrinsic, lower_builtin, models, register_model, unbox

from simcore.jit import kernel
from simcore.numba_insides import address_of, call_address, cgutils
from simcore.parameters import BASE_DECISION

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


def address(prepared: Any) -> int:
    return getattr(prepared, _ADDRESS)


@intrinsic
def decide_at(typing_context: Any, address: Any, view: Any) -> Any:
    """Call the decision whose `address` a kernel holds as a number."""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        pointer = builder.inttoptr(args[0], cgutils.voidptr_t)
        return call_address(context, builder, signature, (pointer, args[1]))

    return types.int64(types.int64, view), generate


@intrinsic
def players_at(typing_context: Any, like: Any, addresses: Any) -> Any:
    """Players like these, from an array of their decisions' addresses by seat."""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        data = context.make_array(addresses)(context, builder, args[1]).data
        seats = []
        for seat in range(len(like)):
            places = (
                cgutils.gep(builder, data, seat * len(like[0]) + at) for at in range(len(like[0]))
            )
            own = [builder.inttoptr(builder.load(each), cgutils.voidptr_t) for each in places]
            seats.append(context.make_tuple(builder, like[0], own))
        return context.make_tuple(builder, like, seats)

    return like(like, addresses), generate


@kernel
def base_move(view: Any) -> int:
    """What the base strategy would answer to this decision."""
    return decide_at(int(view.settings[BASE_DECISION]), view)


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
