"""A network of one hidden layer, small enough to sit in vector registers.

Each fact about a move picks one row of weights. The rows add up to the hidden units, and the
move's score is the sum of the positive even units less that of the positive odd ones. All is in
whole numbers, so every machine plays the same cards.
"""

from math import prod
from typing import Any, TypeAlias

import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import intrinsic

from simcore.networks import UnitsType
from simcore.numba_insides import cgutils

WIDTH = 32
WEIGHT = np.int16
ROW_BYTES = WIDTH * WEIGHT().itemsize
UNIT = 256
"""A lead of this much in score makes a move e times as likely, in training."""
SIGNS = np.resize([1, -1], WIDTH)

Rows: TypeAlias = tuple[int, ...]
Section: TypeAlias = tuple[int, tuple[int, ...]]
"""A block of rows: its first, and how many values each of its facts can take."""

_NARROW, _WIDE = ir.VectorType(ir.IntType(16), WIDTH), ir.VectorType(ir.IntType(32), WIDTH)
_PLACE = ir.IntType(32)


class Layout:
    """Hands out the rows of a table of weights."""

    def __init__(self) -> None:
        self.rows = 0

    def section(self, *sizes: int) -> Section:
        start, self.rows = self.rows, self.rows + prod(sizes)
        return start, sizes


@intrinsic
def hidden(typing_context: Any, weights: Any, rows: Any) -> Any:
    """What these rows add to the hidden units."""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        table, total = builder.inttoptr(args[0], _NARROW.as_pointer()), _NARROW(None)
        for number in cgutils.unpack_tuple(builder, args[1]):
            weight = builder.load(builder.gep(table, [number]), align=WEIGHT().itemsize)
            total = builder.add(total, weight)
        return total

    return UnitsType(_NARROW)(weights, rows), generate


@intrinsic
def score(typing_context: Any, shared: Any, own: Any) -> Any:
    """A move's score, from the hidden units of the situation and of the move."""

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
def row(typing_context: Any, section: Any, facts: Any) -> Any:
    """The row of a `Section` for these facts, each of which must be below its size there."""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        start, sizes = cgutils.unpack_tuple(builder, args[0])
        # In 32 bits, which the compiler keeps as one index instead of a pointer for each fact.
        place = _PLACE(0)
        for number, kind in enumerate(facts):
            fact = context.cast(builder, builder.extract_value(args[1], number), kind, types.uint32)
            size = builder.trunc(builder.extract_value(sizes, number), _PLACE)
            place = builder.add(builder.mul(place, size), fact)
        return builder.add(start, builder.zext(place, start.type))

    return types.int64(section, facts), generate
