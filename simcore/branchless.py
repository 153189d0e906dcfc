"""What kernels tell the compiler so that it leaves out branches. Only kernels can call these."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import intrinsic

from simcore.lanes import LANES, whole_or_lanes
from simcore.numba_insides import cgutils


def _select(builder: Any, condition: Any, one: Any, other: Any) -> Any:
    chosen = builder.select(condition, one, other)
    chosen.set_metadata("unpredictable", builder.module.add_metadata([]))
    return chosen


@intrinsic
def either(typing_context: Any, condition: Any, one: Any, other: Any) -> Any:
    """`one if condition else other`, of whole numbers, where the cards decide the condition.

    A processor guesses which way an `if` goes, and a wrong guess costs as much as a whole move.
    """

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return _select(builder, builder.icmp_unsigned("!=", args[0], args[0].type(None)), *args[1:])

    kind = whole_or_lanes(condition, one, other)
    return kind(LANES if condition == LANES else types.boolean, kind, kind), generate


@intrinsic
def at_seat(typing_context: Any, by_seat: Any, seat: Any) -> Any:
    """`by_seat[seat]` of a tuple, for which numba would branch."""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        chosen, *others = cgutils.unpack_tuple(builder, args[0])
        for number, other in enumerate(others, 1):
            matches = builder.icmp_signed("==", args[1], args[1].type(number))
            chosen = _select(builder, matches, other, chosen)
        return chosen

    return by_seat.dtype(by_seat, types.int64), generate


@intrinsic
def natural(typing_context: Any, index: Any) -> Any:
    """An index that is never negative, so that numba need not allow for counting from the end."""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        builder.assume(builder.icmp_signed(">=", args[0], ir.Constant(args[0].type, 0)))
        return args[0]

    return types.int64(types.int64), generate
