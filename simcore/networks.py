"""What both experts' networks need and numba lacks: vectors, and weights that are quick to read."""

from collections.abc import Callable
from typing import Any, TypeAlias

from llvmlite import ir
from numba import types
from numba.extending import intrinsic, models, register_model

from simcore.numba_insides import cgutils
from simcore.records import Array

Weights: TypeAlias = int
"""The address of a table of weights."""
Units: TypeAlias = Any
"""A layer's values, of a `UnitsType`."""

_CACHE_LINE = 64


class UnitsType(types.Type):
    """A vector in registers. numba's loops would need memory, which kernels cannot get."""

    def __init__(self, vector: Any) -> None:
        super().__init__(f"units{vector}")
        self.vector = vector


@register_model(UnitsType)
class _UnitsModel(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: UnitsType) -> None:
        super().__init__(manager, kind, kind.vector)


def embedded(weights: Array) -> Callable[[], Weights]:
    """Compile weights into the kernel that calls the result.

    numba's own constants are not aligned, so each row would straddle two cache lines.
    """

    @intrinsic
    def address(typing_context: Any) -> Any:
        def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
            content = cgutils.make_bytearray(weights.tobytes())
            table = cgutils.global_constant(builder, "weights", content)
            table.align = _CACHE_LINE
            return builder.ptrtoint(table, ir.IntType(64))

        return types.int64(), generate

    return address
