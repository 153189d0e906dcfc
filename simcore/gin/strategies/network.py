"""A small dense network with two hidden layers, written out as vector instructions.

numba leaves such short loops scalar, and a kernel has nowhere to keep a layer. The order of
every sum is fixed here, so that results are the same on every processor.
"""

from functools import reduce
from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import intrinsic

from simcore.jit import kernel
from simcore.records import Array

HIDDEN = (32, 16)
OUTPUTS = 2
# Short sums run side by side, and those of unchanging inputs leave the caller's loop.
_TERMS_PER_SUM = 7
_FLOAT, _INDEX = ir.FloatType(), ir.IntType(32)
_FLOAT_BYTES = 4


def _spread(builder: Any, number: Any, width: int) -> Any:
    single = builder.insert_element(ir.VectorType(_FLOAT, width)(None), number, _INDEX(0))
    return builder.shuffle_vector(single, single, ir.VectorType(_INDEX, width)(None))


def _layer(builder: Any, weights: Any, inputs: list[Any], width: int) -> Any:
    """`weights` points at a row for each input, and then a row of biases."""

    def row(number: int) -> Any:
        start = builder.gep(weights, [_INDEX(number * width)])
        vector = builder.bitcast(start, ir.VectorType(_FLOAT, width).as_pointer())
        return builder.load(vector, align=_FLOAT_BYTES)

    terms = [builder.fmul(row(at), _spread(builder, each, width)) for at, each in enumerate(inputs)]
    starts = range(0, len(terms), _TERMS_PER_SUM)
    sums = [reduce(builder.fadd, terms[start : start + _TERMS_PER_SUM]) for start in starts]
    return reduce(builder.fadd, sums, row(len(inputs)))


def _rectified(builder: Any, vector: Any) -> Any:
    zero = vector.type(None)
    return builder.select(builder.fcmp_ordered(">", vector, zero), vector, zero)


@intrinsic
def _forward(typing_context: Any, weights: Any, features: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        place = context.make_array(weights)(context, builder, args[0]).data
        values = [
            context.cast(builder, builder.extract_value(args[1], at), kind, types.float32)
            for at, kind in enumerate(features)
        ]
        for depth, width in enumerate((*HIDDEN, OUTPUTS)):
            layer = _layer(builder, place, values, width)
            if depth < len(HIDDEN):
                layer = _rectified(builder, layer)
            place = builder.gep(place, [_INDEX((len(values) + 1) * width)])
            values = [builder.extract_element(layer, _INDEX(at)) for at in range(width)]
        return context.make_tuple(builder, signature.return_type, values)

    return types.UniTuple(types.float32, OUTPUTS)(weights, features), generate


@kernel
def forward(weights: Array, features: tuple[int, ...]) -> tuple[float, float]:
    """The outputs. `weights` is flat float32: layer by layer, each with its biases last."""
    return _forward(weights, features)
