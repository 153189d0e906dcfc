"""What both experts' networks need and numba lacks: vectors, and weights that are quick to read."""

from collections.abc import Callable
from typing import Any, TypeAlias

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, models, register_model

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


def constant_address(builder: Any, values: Array) -> Any:
    """numba's own constants are not aligned, so each row would straddle two cache lines."""
    table = cgutils.global_constant(builder, "table", cgutils.make_bytearray(values.tobytes()))
    table.align = _CACHE_LINE
    return builder.ptrtoint(table, ir.IntType(64))


def embedded(weights: Array) -> Callable[[], Weights]:
    """Compile weights into the kernel that calls the result."""

    @intrinsic
    def address(typing_context: Any) -> Any:
        return types.int64(), lambda context, builder, *_: constant_address(builder, weights)

    return address
