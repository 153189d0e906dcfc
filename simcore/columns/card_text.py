"""Cards by name, where each row numbers its cards in the way that its `naming` says."""

from simcore.bits import bit, first, last
from simcore.cards import NAME_LENGTH, WORD
from simcore.hints import natural
from simcore.jit import kernel
from simcore.records import Array

SPACED = NAME_LENGTH + 1


@kernel
def spell(
    hands: Array, names: Array, naming: Array, downwards: bool, words: Array, ends: Array
) -> None:
    """Write hands as spaced card names, in Arrow's string layout.

    A name and its space are one number, and `words` has one beginning at each byte of the text.
    """
    ends[0] = end = 0
    for row in range(len(hands)):
        cards, own = hands[row], names[natural(naming[row])]
        has_cards = cards != 0
        while cards:
            card = natural(last(cards) if downwards else first(cards))
            words[natural(end)] = own[card]
            cards, end = cards ^ bit(card), end + SPACED
        ends[row + 1] = end = end - has_cards


@kernel
def look_up(cards: Array, places: Array, naming: Array, found: Array) -> None:
    """NO_CARD finds the last place, which is no card's."""
    for row in range(len(cards)):
        found[row] = places[natural(naming[row]), natural(cards[row] & WORD - 1)]
