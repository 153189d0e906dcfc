"""Several whole numbers side by side in a vector, so that one kernel works on all at once.

Operators act on each lane, and a plain number stands for itself in every lane. A comparison gives
1 or 0 in each, and `if` asks whether any lane is not 0. So kernels written for one set of cards
serve for several, unchanged, as long as they index no table.
"""

import operator
from collections.abc import Callable
from functools import reduce
from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import (
    intrinsic,
    lower_builtin,
    lower_cast,
    models,
    register_model,
    type_callable,
)

from simcore.numba_insides import Conversion

WIDTH = 4
_WORD, _PLACE = ir.IntType(64), ir.IntType(32)
_VECTOR = ir.VectorType(_WORD, WIDTH)


class _LanesType(types.Type):
    def can_convert_from(self, context: Any, other: Any) -> Any:
        return Conversion.safe if isinstance(other, types.Integer) else None


LANES = _LanesType("lanes")


@register_model(_LanesType)
class _LanesModel(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: Any) -> None:
        super().__init__(manager, kind, _VECTOR)


@lower_cast(types.Integer, _LanesType)
def _spread(context: Any, builder: Any, kind: Any, _: Any, number: Any) -> Any:
    whole = context.cast(builder, number, kind, types.int64)
    single = builder.insert_element(_VECTOR(None), whole, _PLACE(0))
    return builder.shuffle_vector(single, single, ir.VectorType(_PLACE, WIDTH)(None))


def whole_or_lanes(*kinds: Any) -> Any:
    """The type of what an intrinsic makes of these."""
    return LANES if LANES in kinds else types.int64


def _define(
    function: Any, arguments: int, generate: Callable[..., Any], gives: Any = LANES
) -> None:
    """Teach numba a built-in function of lanes."""

    def typer(*kinds: Any) -> Any:
        return gives(*[LANES] * arguments) if LANES in kinds else None

    # numba reads a typer's parameters, so their number has to show.
    by_arguments = {1: lambda one: typer(one), 2: lambda one, other: typer(one, other)}
    type_callable(function)(lambda context: by_arguments[arguments])
    lower = lower_builtin(function, *[_LanesType] * arguments)
    lower(lambda context, builder, signature, args: generate(builder, *args))


def _comparison(sign: str) -> Callable[..., Any]:
    return lambda builder, *args: builder.zext(builder.icmp_signed(sign, *args), _VECTOR)


def _lesser(builder: Any, one: Any, other: Any) -> Any:
    return builder.select(builder.icmp_signed("<", one, other), one, other)


def _any(builder: Any, lanes: Any) -> Any:
    filled = builder.bitcast(builder.icmp_signed("!=", lanes, _VECTOR(None)), ir.IntType(WIDTH))
    return builder.icmp_signed("!=", filled, filled.type(0))


_ARITHMETIC = {
    operator.and_: ir.IRBuilder.and_,
    operator.or_: ir.IRBuilder.or_,
    operator.xor: ir.IRBuilder.xor,
    operator.add: ir.IRBuilder.add,
    operator.sub: ir.IRBuilder.sub,
    operator.mul: ir.IRBuilder.mul,
    operator.lshift: ir.IRBuilder.shl,
    operator.rshift: ir.IRBuilder.lshr,  # sets of cards are never negative
    operator.eq: _comparison("=="),
    operator.ne: _comparison("!="),
    operator.lt: _comparison("<"),
    operator.le: _comparison("<="),
    operator.ge: _comparison(">="),
    min: _lesser,
}
for _function, _generate in _ARITHMETIC.items():
    _define(_function, 2, _generate)
_define(operator.invert, 1, lambda builder, lanes: builder.xor(lanes, _VECTOR([-1] * WIDTH)))
_define(int, 1, lambda builder, lanes: lanes)
_define(bool, 1, _any, types.boolean)
_define(operator.not_, 1, lambda builder, lanes: builder.not_(_any(builder, lanes)), types.boolean)


@intrinsic
def in_every_lane(typing_context: Any, number: Any) -> Any:
    return LANES(LANES), lambda context, builder, signature, args: args[0]


@intrinsic
def lane_numbers(typing_context: Any) -> Any:
    """0 in the first lane, 1 in the next, and so on."""
    return LANES(), lambda context, builder, signature, args: _VECTOR(list(range(WIDTH)))


@intrinsic
def one_to_a_lane(typing_context: Any, cards: Any) -> Any:
    """The first cards of a set, each as a set of its own. Lanes beyond the last are empty."""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        lanes, left = _VECTOR(None), args[0]
        for number in range(WIDTH):
            lanes = builder.insert_element(lanes, left, _PLACE(number))
            left = builder.and_(left, builder.sub(left, _WORD(1)))
        return builder.and_(lanes, builder.sub(_VECTOR(None), lanes))

    return LANES(types.int64), generate


@intrinsic
def in_lane(typing_context: Any, lanes: Any, number: Any) -> Any:
    signature = types.int64(LANES, types.int64)
    return signature, lambda context, builder, _, args: builder.extract_element(*args)


@intrinsic
def in_any_lane(typing_context: Any, cards: Any) -> Any:
    """The sets of all lanes together."""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        each = (builder.extract_element(args[0], _PLACE(number)) for number in range(WIDTH))
        return reduce(builder.or_, each)

    return types.int64(LANES), generate
