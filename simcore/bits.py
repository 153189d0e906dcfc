"""Sets of cards as bits of an int64. A card is the number of its bit."""

from typing import Any

from llvmlite.ir import FunctionType
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from simcore.hints import either
from simcore.jit import kernel

NO_CARD = -1
TOP_BIT = 63


@intrinsic
def _population(typing_context: Any, word: Any) -> Any:
    return types.int64(types.int64), lambda context, ir, signature, args: ir.ctpop(args[0])


@intrinsic
def _trailing_zeros(typing_context: Any, word: Any) -> Any:
    def generate(context: Any, ir: Any, signature: Any, args: Any) -> Any:
        return ir.cttz(args[0], context.get_constant(types.boolean, False))

    return types.int64(types.int64), generate


@intrinsic
def _leading_zeros(typing_context: Any, word: Any) -> Any:
    def generate(context: Any, ir: Any, signature: Any, args: Any) -> Any:
        return ir.ctlz(args[0], context.get_constant(types.boolean, False))

    return types.int64(types.int64), generate


@intrinsic
def rotated(typing_context: Any, word: Any, places: Any) -> Any:
    """Shifted up, with the bits that fall off the top coming in at the bottom."""

    def generate(context: Any, ir: Any, signature: Any, args: Any) -> Any:
        whole = args[0].type
        kind = FunctionType(whole, [whole] * 3)
        funnel = cgutils.get_or_insert_function(ir.module, kind, "llvm.fshl.i64")
        return ir.call(funnel, [args[0], *args])

    return types.int64(types.int64, types.int64), generate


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
