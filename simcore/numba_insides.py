"""Every use of numba's private parts. Check each before raising numba's cap in pyproject.toml."""

import hashlib
import operator
import pickle
import sys
import zlib
from collections.abc import Callable
from contextlib import AbstractContextManager, suppress
from functools import cache
from pathlib import Path
from typing import Any

import numba
from numba import types
from numba.core import caching, cgutils, compiler, event, serialize
from numba.core.typeconv import Conversion
from numba.extending import lower_builtin

__all__ = ["Conversion", "cgutils"]

UNCOUNTED = {"_nrt": False}
"""The option of `njit` that leaves out reference counts."""
unsaved: list[OSError] = []
"""Why compiled code could not be kept. Play goes on without."""
NEGATIVE_INDEX = "a negative index is out of bounds on the view's arrays"

_COUNTED_FROM_ZERO: set[Any] = set()
_CHECKSUM_BYTES = 4
_LARGEST_CONSTANT_BYTES = 1_000_000


def _checksum(data: bytes) -> bytes:
    return zlib.crc32(data).to_bytes(_CHECKSUM_BYTES)


class _CheckedCache(caching.FunctionCache):
    """A file for each signature, with a checksum, so that a damaged one is compiled again.

    numba's own cache would fail on it for ever, or run it as machine code.
    """

    def __init__(self, function: Any, folder: Path) -> None:
        self._py_func, self._cache_path = function, folder
        self._name = f"{function.__module__.rpartition('.')[2]}.{function.__name__}"

    def _file(self, signature: Any, codegen: Any) -> Path:
        line = self._py_func.__code__.co_firstlineno
        key = sys.implementation.cache_tag, line, self._index_key(signature, codegen)
        digest = hashlib.sha256(repr(key).encode()).hexdigest()[:16]
        return self._cache_path / f"{self._name}-{digest}.nbc"

    def load_overload(self, signature: Any, context: Any) -> Any:
        context.refresh()
        try:
            stored = self._file(signature, context.codegen()).read_bytes()
        except OSError:
            return None
        checksum, data = stored[:_CHECKSUM_BYTES], stored[_CHECKSUM_BYTES:]
        if not data or checksum != _checksum(data):
            return None
        return compiler.CompileResult._rebuild(context, *pickle.loads(data))

    def save_overload(self, signature: Any, compiled: Any) -> None:
        if compiled.library.has_dynamic_globals:
            return  # their addresses hold for this process only
        file, data = self._file(signature, compiled.codegen), serialize.dumps(compiled._reduce())
        try:
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(_checksum(data) + data)
        except OSError as error:
            unsaved.append(error)
            with suppress(OSError):
                file.unlink()

    def flush(self) -> None:
        pass


def keep_in(folder: Path, compiled: Any) -> None:
    compiled._cache = _CheckedCache(compiled.py_func, folder)


def share_among_constants(compiled: Any) -> None:
    """numba would compile a kernel anew for each constant that it is called with."""
    template = compiled.get_call_template
    compiled.get_call_template = lambda args, keywords: template(
        tuple(map(types.unliteral, args)), keywords
    )


def address_of(compiled: Any, signature: Any) -> int:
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
