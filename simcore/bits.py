"""Sets of cards as bits of an int64. A card is the number of its bit."""

from typing import Any

from llvmlite import ir
from numba.extending import intrinsic

from simcore.branchless import either
from simcore.jit import kernel
from simcore.lanes import whole_or_lanes
from simcore.numba_insides import cgutils

NO_CARD = -1
TOP_BIT = 63
_ZERO_IS_ALLOWED = cgutils.false_bit


def _instruction(builder: Any, name: str, *args: Any) -> Any:
    kind = args[0].type
    lanes = f"v{kind.count}" if isinstance(kind, ir.VectorType) else ""
    signature = ir.FunctionType(kind, [each.type for each in args])
    function = cgutils.get_or_insert_function(builder.module, signature, f"llvm.{name}.{lanes}i64")
    return builder.call(function, args)


def _bit_counter(name: str, *options: Any) -> Any:
    @intrinsic
    def counter(typing_context: Any, word: Any) -> Any:
        kind = whole_or_lanes(word)
        return kind(kind), lambda _, builder, __, args: _instruction(builder, name, *args, *options)

    return counter


_population = _bit_counter("ctpop")
_trailing_zeros = _bit_counter("cttz", _ZERO_IS_ALLOWED)
_leading_zeros = _bit_counter("ctlz", _ZERO_IS_ALLOWED)


@intrinsic
def rotated(typing_context: Any, word: Any, places: Any) -> Any:
    """Shifted up, with the bits that fall off the top coming in at the bottom."""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return _instruction(builder, "fshl", args[0], *args)

    kind = whole_or_lanes(word)
    return kind(kind, kind), generate


def _unsigned(operation: Any) -> Any:
    """numba's own would copy the sign down, and assume that nothing overflows."""

    @intrinsic
    def operate(typing_context: Any, one: Any, other: Any) -> Any:
        kind = whole_or_lanes(one, other)
        return kind(kind, kind), lambda _, builder, __, args: operation(builder, *args)

    return operate


shifted_down = _unsigned(ir.IRBuilder.lshr)
wrapped_sum = _unsigned(ir.IRBuilder.add)
wrapped_product = _unsigned(ir.IRBuilder.mul)


@kernel
def bit(card: int) -> int:
    """The set that holds just this card."""
    return 1 << card


@kernel
def holds(cards: int, card: int) -> bool:
    """Whether the card is in the set. Any number that is no card is not."""
    return 0 <= card < TOP_BIT and (cards >> card) & 1 != 0


@kernel
def count(cards: int) -> int:
    """How many cards the set holds."""
    return _population(cards)


@kernel
def first(cards: int) -> int:
    """The lowest-numbered card of a set that is not empty."""
    return _trailing_zeros(cards)


@kernel
def last(cards: int) -> int:
    """The highest-numbered card, or NO_CARD of an empty set."""
    return TOP_BIT - _leading_zeros(cards)


@kernel
def rest(cards: int) -> int:
    """The set without its first card."""
    return cards & (cards - 1)


@kernel
def when(condition: bool, cards: int) -> int:
    """The cards if the condition holds, else none. Unlike `if`, it is no branch to mispredict."""
    return either(condition, cards, 0)


@kernel
def otherwise(cards: int, fallback: int) -> int:
    """`cards or fallback`, without a branch."""
    return either(cards != 0, cards, fallback)


@kernel
def next_subset(subset: int, cards: int) -> int:
    """Steps from the empty set through every subset of the cards, and back to the empty one."""
    return (subset - cards) & cards
