"""Small uses of numba's private parts. Check each before raising numba's cap in pyproject.toml."""

import operator
from collections.abc import Callable
from contextlib import AbstractContextManager
from functools import cache
from typing import Any

import numba
from numba import types
from numba.core import cgutils, event
from numba.core.typeconv import Conversion
from numba.extending import lower_builtin

__all__ = ["Conversion", "cgutils"]

NEGATIVE_INDEX = "a negative index is out of bounds on the view's arrays"

_COUNTED_FROM_ZERO: set[Any] = set()
_LARGEST_CONSTANT_BYTES = 1_000_000


def address_of(compiled: Any, signature: Any) -> int:
    """Of the machine code for exactly this signature."""
    earlier = compiled.overloads.get(signature.args)
    if earlier and earlier.signature != signature:
        # numba keeps one for these arguments, and a truth value would be read as a whole number.
        compiled._reset_overloads()
    compiled.compile(signature)
    result = compiled.overloads[signature.args]
    return result.library.get_pointer_to_function(result.fndesc.llvm_func_name)


def call_address(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    """Call the first argument with the second, by numba's convention, so that it can raise."""
    convention, kinds = context.call_conv, (signature.return_type, signature.args[1:])
    function = builder.bitcast(args[0], convention.get_function_type(*kinds).as_pointer())
    # `call_function` would clear both places before every call.
    with builder.goto_entry_block():
        move, error = (builder.alloca(each.pointee) for each in function.type.pointee.args[:2])
    code = builder.call(function, [move, error, args[1]])
    with cgutils.if_unlikely(builder, builder.icmp_signed("!=", code, code.type(0))):
        status = convention._get_return_status(builder, code, builder.load(error))
        convention.return_status_propagate(builder, status)
    return builder.load(move)


def watching_compiles(seen: Callable[[Any], None]) -> AbstractContextManager[Any]:
    """Tells of each function that is really compiled, and of none that comes from the cache."""

    class Watch(event.Listener):
        def on_start(self, started: Any) -> None:
            seen(started.data["dispatcher"].py_func)

        def on_end(self, ended: Any) -> None:
            pass

    return event.install_listener("numba:compile", Watch())


def options_of(compiled: Any) -> dict[str, Any]:
    """What was given to `njit`."""
    given = {name: each for name, each in compiled.targetoptions.items() if name != "nopython"}
    return given | {"locals": compiled.locals}


def declared_signatures(compiled: Any) -> list[Any]:
    """None at all, if it compiles for whatever it is called with."""
    return [] if compiled._can_compile else compiled.nopython_signatures


def is_frozen(array: Any) -> bool:
    """Whether compiled code holds a copy of this global array, rather than its address."""
    return array.flags.forc and array.nbytes <= _LARGEST_CONSTANT_BYTES


def _from_zero(lower: Callable[..., Any]) -> Callable[..., Any]:
    def checked(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        array, kind = signature.args[:2]
        if context.enable_boundscheck and array in _COUNTED_FROM_ZERO:
            indexes = [(kind, args[1])]
            if isinstance(kind, types.BaseTuple):
                indexes = list(zip(kind, cgutils.unpack_tuple(builder, args[1]), strict=True))
            for each, index in indexes:
                if isinstance(each, types.Integer) and each.signed:
                    with cgutils.if_unlikely(builder, cgutils.is_neg_int(builder, index)):
                        context.call_conv.return_user_exc(builder, IndexError, (NEGATIVE_INDEX,))
        return lower(context, builder, signature, args)

    return checked


@cache
def _check_indexes() -> None:
    from numba.np import arrayobj

    nested = types.NestedArray
    lower_builtin(operator.getitem, nested, types.Integer)(
        _from_zero(arrayobj.getitem_arraynd_intp)
    )
    lower_builtin(operator.getitem, nested, types.BaseTuple)(
        _from_zero(arrayobj.getitem_array_tuple)
    )
    lower_builtin(operator.setitem, nested, types.Any, types.Any)(
        _from_zero(arrayobj.setitem_array)
    )


def refuse_negative_indexes(field: Any) -> None:
    """On a record's arrays of this dtype, in code that is compiled with `boundscheck`."""
    _check_indexes()
    _COUNTED_FROM_ZERO.add(numba.from_dtype(field))
