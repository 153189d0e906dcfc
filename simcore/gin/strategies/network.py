"""A small dense network with two hidden layers, written out as vector instructions.

The order of every sum is fixed here, and no product is fused with a sum, so results are the same
on every processor. Weights are float32: layer by layer, a row for each input and then the biases.
"""

from functools import reduce
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from simcore.gin.strategies.features import FEATURES, SITUATION_FEATURES
from simcore.networks import UnitsType, constant_address

HIDDEN = (32, 16)
OUTPUTS = 2
_TERMS_PER_SUM = 7  # short sums run side by side
_UNFINISHED = SITUATION_FEATURES % _TERMS_PER_SUM  # terms of the sum that a choice completes
_FLOAT, _INDEX, _WHOLE = ir.FloatType(), ir.IntType(32), ir.IntType(64)
_FLOAT_BYTES = 4
_UNITS = UnitsType(ir.VectorType(_FLOAT, HIDDEN[0]))
# Looking a feature up is quicker than converting it. None exceeds the value of the whole pack.
_AS_FLOAT = np.arange(512, dtype=np.float32)


def _floats_at(builder: Any, address: Any, after: Any) -> Any:
    """A pointer that the compiler cannot know before `after`, by an empty piece of assembly.

    It would otherwise copy all the weights to the stack ahead of the loop over choices.
    """
    kind = ir.FunctionType(_FLOAT.as_pointer(), [_WHOLE, _WHOLE])
    hide = ir.InlineAsm(kind, "", "=r,0,r")
    return builder.call(hide, [address, after], attrs=("readnone", "nounwind"))


def _row(builder: Any, layer: Any, number: int, width: int) -> Any:
    start = builder.gep(layer, [_INDEX(number * width)])
    vector = builder.bitcast(start, ir.VectorType(_FLOAT, width).as_pointer())
    return builder.load(vector, align=_FLOAT_BYTES)


def _term(builder: Any, layer: Any, number: int, width: int, value: Any) -> Any:
    single = builder.insert_element(ir.VectorType(_FLOAT, width)(None), value, _INDEX(0))
    spread = builder.shuffle_vector(single, single, ir.VectorType(_INDEX, width)(None))
    return builder.fmul(_row(builder, layer, number, width), spread)


def _feature_terms(builder: Any, layer: Any, start: int, features: list[Any]) -> list[Any]:
    as_float = _floats_at(builder, constant_address(builder, _AS_FLOAT), _WHOLE(0))
    places = [builder.and_(each, _WHOLE(len(_AS_FLOAT) - 1)) for each in features]
    values = (builder.load(builder.gep(as_float, [place])) for place in places)
    return [_term(builder, layer, at, HIDDEN[0], each) for at, each in enumerate(values, start)]


def _sums(builder: Any, terms: list[Any], size: int = _TERMS_PER_SUM) -> list[Any]:
    return [reduce(builder.fadd, terms[at : at + size]) for at in range(0, len(terms), size)]


def _next_layer(builder: Any, layer: Any, units: Any, width: int) -> Any:
    zero, inputs = units.type(None), units.type.count
    active = builder.select(builder.fcmp_ordered(">", units, zero), units, zero)
    values = (builder.extract_element(active, _INDEX(at)) for at in range(inputs))
    terms = [_term(builder, layer, at, width, each) for at, each in enumerate(values)]
    return reduce(builder.fadd, _sums(builder, terms), _row(builder, layer, inputs, width))


@intrinsic
def begin(typing_context: Any, weights: Any, situation: Any) -> Any:
    """What the situation adds to the first layer: finished sums, and one left unfinished."""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        layer = _floats_at(builder, args[0], _WHOLE(0))
        terms = _feature_terms(builder, layer, 0, cgutils.unpack_tuple(builder, args[1]))
        *sums, unfinished = _sums(builder, terms)
        finished = reduce(builder.fadd, sums, _row(builder, layer, FEATURES, HIDDEN[0]))
        return context.make_tuple(builder, signature.return_type, [finished, unfinished])

    whole = types.UniTuple(types.int64, SITUATION_FEATURES)
    return types.UniTuple(_UNITS, 2)(types.int64, whole), generate


@intrinsic
def finish(typing_context: Any, weights: Any, begun: Any, choice: Any) -> Any:
    """The outputs for one choice in that situation."""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        (units, unfinished), features = (cgutils.unpack_tuple(builder, each) for each in args[1:])
        layer, wanting = _floats_at(builder, args[0], features[0]), _TERMS_PER_SUM - _UNFINISHED
        terms = _feature_terms(builder, layer, SITUATION_FEATURES, features)
        sums = [reduce(builder.fadd, terms[:wanting], unfinished), *_sums(builder, terms[wanting:])]
        units, inputs = reduce(builder.fadd, sums, units), FEATURES
        for width in (*HIDDEN[1:], OUTPUTS):
            layer = builder.gep(layer, [_INDEX((inputs + 1) * units.type.count)])
            units, inputs = _next_layer(builder, layer, units, width), units.type.count
        outputs = [builder.extract_element(units, _INDEX(at)) for at in range(OUTPUTS)]
        return context.make_tuple(builder, signature.return_type, outputs)

    whole = types.UniTuple(types.int64, FEATURES - SITUATION_FEATURES)
    return types.UniTuple(types.float32, OUTPUTS)(types.int64, begun, whole), generate
