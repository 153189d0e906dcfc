"""A small dense network with two hidden layers, written out as vector instructions.

The order of every sum is fixed here, and no product is fused with a sum, so results are the same
on every processor. Weights are float32: layer by layer, a row for each input and then the biases.
"""

from functools import reduce
from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import intrinsic

from simcore import lanes
from simcore.gin.strategies.features import FEATURES, SITUATION_FEATURES
from simcore.networks import UnitsType
from simcore.numba_insides import cgutils

HIDDEN = (32, 16)
OUTPUTS = 2
_TERMS_PER_SUM = 7  # short sums run side by side
_UNFINISHED = SITUATION_FEATURES % _TERMS_PER_SUM  # terms of the sum that a choice completes
_FLOAT, _INDEX = ir.FloatType(), ir.IntType(32)
_FLOAT_BYTES = 4
_HALVES = 2  # of a lane, each as wide as a float
_UNITS = UnitsType(ir.VectorType(_FLOAT, HIDDEN[0]))
_CHOICE_FEATURES = FEATURES - SITUATION_FEATURES


def _floats_at(builder: Any, weights: Any, *after: Any) -> Any:
    """A pointer that the compiler cannot know before `after`, by an empty piece of assembly.

    It would otherwise copy all the weights to the stack ahead of the loop over choices.
    """
    kind = ir.FunctionType(_FLOAT.as_pointer(), [each.type for each in (weights, *after)])
    hide = ir.InlineAsm(kind, "", "=r,0" + ",r" * len(after))
    return builder.call(hide, [weights, *after], attrs=("readnone", "nounwind"))


def _row(builder: Any, layer: Any, number: int, width: int) -> Any:
    start = builder.gep(layer, [_INDEX(number * width)])
    vector = builder.bitcast(start, ir.VectorType(_FLOAT, width).as_pointer())
    return builder.load(vector, align=_FLOAT_BYTES)


def _term(builder: Any, layer: Any, number: int, width: int, value: Any) -> Any:
    single = builder.insert_element(ir.VectorType(_FLOAT, width)(None), value, _INDEX(0))
    spread = builder.shuffle_vector(single, single, ir.VectorType(_INDEX, width)(None))
    return builder.fmul(_row(builder, layer, number, width), spread)


def _terms(builder: Any, layer: Any, values: list[Any], width: int, start: int = 0) -> list[Any]:
    return [_term(builder, layer, at, width, each) for at, each in enumerate(values, start)]


def _sums(builder: Any, terms: list[Any]) -> list[Any]:
    starts = range(0, len(terms), _TERMS_PER_SUM)
    return [reduce(builder.fadd, terms[at : at + _TERMS_PER_SUM]) for at in starts]


def _next_layer(builder: Any, layer: Any, units: Any, width: int) -> Any:
    zero, inputs = units.type(None), units.type.count
    active = builder.select(builder.fcmp_ordered(">", units, zero), units, zero)
    # Spreading a value over a vector is free when it comes from memory.
    kept = _floats_at(builder, cgutils.alloca_once_value(builder, active))
    values = [builder.load(builder.gep(kept, [_INDEX(at)])) for at in range(inputs)]
    terms = _terms(builder, layer, values, width)
    return reduce(builder.fadd, _sums(builder, terms), _row(builder, layer, inputs, width))


@intrinsic
def begin(typing_context: Any, weights: Any, situation: Any) -> Any:
    """What the situation adds to the first layer: finished sums, and one left unfinished."""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        layer = _floats_at(builder, args[0])
        values = [builder.sitofp(each, _FLOAT) for each in cgutils.unpack_tuple(builder, args[1])]
        *sums, unfinished = _sums(builder, _terms(builder, layer, values, HIDDEN[0]))
        finished = reduce(builder.fadd, sums, _row(builder, layer, FEATURES, HIDDEN[0]))
        return context.make_tuple(builder, signature.return_type, [finished, unfinished])

    whole = types.UniTuple(types.int64, SITUATION_FEATURES)
    return types.UniTuple(_UNITS, 2)(types.int64, whole), generate


@intrinsic
def as_inputs(typing_context: Any, choices: Any) -> Any:
    """The features of choices in lanes, as floats on the caller's stack."""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        # Only a lane's lower half is read later, but converting both is quicker than packing.
        narrow, floats = (ir.VectorType(kind, _HALVES * lanes.WIDTH) for kind in (_INDEX, _FLOAT))
        inputs = cgutils.alloca_once(builder, floats, _CHOICE_FEATURES)
        for at, feature in enumerate(cgutils.unpack_tuple(builder, args[0])):
            value = builder.sitofp(builder.bitcast(feature, narrow), floats)
            builder.store(value, builder.gep(inputs, [_INDEX(at)]))
        return builder.bitcast(inputs, _FLOAT.as_pointer())

    return types.CPointer(types.float32)(types.UniTuple(lanes.LANES, _CHOICE_FEATURES)), generate


@intrinsic
def finish(typing_context: Any, weights: Any, begun: Any, inputs: Any, lane: Any) -> Any:
    """The outputs for the choice in one lane."""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        units, unfinished = cgutils.unpack_tuple(builder, args[1])
        layer, lane = _floats_at(builder, args[0], args[3]), args[3]
        own = builder.gep(args[2], [builder.mul(lane, lane.type(_HALVES))])
        starts = (at * _HALVES * lanes.WIDTH for at in range(_CHOICE_FEATURES))
        places = (builder.gep(own, [_INDEX(start)]) for start in starts)
        values = [builder.load(place) for place in places]
        terms = _terms(builder, layer, values, HIDDEN[0], SITUATION_FEATURES)
        wanting = _TERMS_PER_SUM - _UNFINISHED
        sums = [reduce(builder.fadd, terms[:wanting], unfinished), *_sums(builder, terms[wanting:])]
        units, rows = reduce(builder.fadd, sums, units), FEATURES
        for width in (*HIDDEN[1:], OUTPUTS):
            layer = builder.gep(layer, [_INDEX((rows + 1) * units.type.count)])
            units, rows = _next_layer(builder, layer, units, width), units.type.count
        outputs = [builder.extract_element(units, _INDEX(at)) for at in range(OUTPUTS)]
        return context.make_tuple(builder, signature.return_type, outputs)

    return types.UniTuple(types.float32, OUTPUTS)(types.int64, begun, inputs, types.int64), generate
