"""A network of one hidden layer, small enough to sit in vector registers.

Each fact about a move picks one row of weights. The rows add up to the hidden units, and the
move's score is the sum of the positive even units less that of the positive odd ones. All is in
whole numbers, so every machine plays the same cards.
"""

from collections.abc import Callable
from math import prod
from typing import Any, TypeAlias

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, models, register_model

from simcore.jit import kernel
from simcore.records import Array

WIDTH = 32
WEIGHT = np.int16
ROW_BYTES = WIDTH * WEIGHT().itemsize
UNIT = 256
"""A lead of this much in score makes a move e times as likely, in training."""
SIGNS = np.resize([1, -1], WIDTH)

Rows: TypeAlias = tuple[int, ...]
Section: TypeAlias = tuple[int, tuple[int, ...]]
"""A block of rows: its first, and how many values each of its facts can take."""
Units: TypeAlias = Any
Weights: TypeAlias = int
"""The address of a table of weights."""

_NARROW, _WIDE = ir.VectorType(ir.IntType(16), WIDTH), ir.VectorType(ir.IntType(32), WIDTH)


class Layout:
    """Hands out the rows of a table of weights."""

    def __init__(self) -> None:
        self.rows = 0

    def section(self, *sizes: int) -> Section:
        start, self.rows = self.rows, self.rows + prod(sizes)
        return start, sizes


# numba has no vector type, and its loops would keep the units in memory that kernels cannot get.
class _UnitsType(types.Type):
    pass


_UNITS = _UnitsType("hidden_units")


@register_model(_UnitsType)
class _UnitsModel(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: Any) -> None:
        super().__init__(manager, kind, _NARROW)


@intrinsic
def _sum_rows(typing_context: Any, weights: Any, rows: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        table, total = builder.inttoptr(args[0], _NARROW.as_pointer()), _NARROW(None)
        for number in cgutils.unpack_tuple(builder, args[1]):
            weight = builder.load(builder.gep(table, [number]), align=WEIGHT().itemsize)
            total = builder.add(total, weight)
        return total

    return _UNITS(weights, rows), generate


@intrinsic
def _output(typing_context: Any, shared: Any, own: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        units, zero = builder.add(*args), _NARROW(None)
        active = builder.select(builder.icmp_signed(">", units, zero), units, zero)
        signed = builder.mul(builder.sext(active, _WIDE), _WIDE(SIGNS.tolist()))
        add_up = cgutils.get_or_insert_function(
            builder.module,
            ir.FunctionType(_WIDE.element, [_WIDE]),
            f"llvm.vector.reduce.add.v{WIDTH}i32",
        )
        return builder.sext(builder.call(add_up, [signed]), ir.IntType(64))

    return types.int64(shared, own), generate


@intrinsic
def _as_whole(typing_context: Any, facts: Any) -> Any:
    """Facts come in integers of several widths, and numba cannot index a mixed tuple."""
    whole = types.UniTuple(types.int64, len(facts))
    return whole(facts), lambda context, builder, _, args: context.cast(
        builder, args[0], facts, whole
    )


def embedded(weights: Array) -> Callable[[], Weights]:
    """Compile weights into the kernel that calls the result.

    numba's own constants are not aligned, so each row would straddle two cache lines.
    """

    @intrinsic
    def address(typing_context: Any) -> Any:
        def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
            content = cgutils.make_bytearray(weights.tobytes())
            table = cgutils.global_constant(builder, "weights", content)
            table.align = ROW_BYTES
            return builder.ptrtoint(table, ir.IntType(64))

        return types.int64(), generate

    return address


@kernel
def row(section: Section, facts: tuple[int, ...]) -> int:
    """The row for these facts, each of which must be below its size in the section."""
    start, sizes = section
    place, whole = 0, _as_whole(facts)
    for number in range(len(facts)):
        place = place * sizes[number] + whole[number]
    return start + place


@kernel
def hidden(weights: Weights, rows: Rows) -> Units:
    """What these rows add to the hidden units."""
    return _sum_rows(weights, rows)


@kernel
def score(weights: Weights, situation: Units, move: Rows) -> int:
    return _output(situation, hidden(weights, move))
