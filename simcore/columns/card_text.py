"""Cards by name, where each row numbers its cards in the way that its `naming` says."""

from simcore.bits import count, first, rest
from simcore.branchless import natural
from simcore.cards import NAME_LENGTH, WORD
from simcore.jit import kernel
from simcore.records import Array

SPACED = NAME_LENGTH + 1


@kernel
def text_ends(hands: Array, ends: Array) -> None:
    """Where each hand's spaced card names end, in Arrow's string layout."""
    ends[0] = end = 0
    for row in range(len(hands)):
        ends[row + 1] = end = end + SPACED * count(hands[row]) - (hands[row] != 0)


@kernel
def spell(hands: Array, names: Array, naming: Array, ends: Array, words: Array) -> None:
    """Write each hand from its lowest card up. `words` has one beginning at each byte of the text.

    A name is one word, with its space and a spare byte that the next name covers.
    """
    for row in range(len(hands)):
        cards, own, place = hands[row], names[natural(naming[row])], ends[row]
        while cards:
            words[natural(place)] = own[natural(first(cards))]
            cards, place = rest(cards), place + SPACED


@kernel
def spell_down(hands: Array, names: Array, naming: Array, ends: Array, words: Array) -> None:
    """From the highest down, written backwards, since the lowest card is the quickest to find.

    A name's spare byte and space come before it, so the words begin two bytes before the text.
    """
    for row in range(len(hands) - 1, -1, -1):
        cards, own, place = hands[natural(row)], names[natural(naming[row])], ends[row + 1]
        while cards:
            words[natural(place - NAME_LENGTH)] = own[natural(first(cards))]
            cards, place = rest(cards), place - SPACED


@kernel
def look_up(cards: Array, places: Array, naming: Array, found: Array) -> None:
    """NO_CARD finds the last place, which is no card's."""
    for row in range(len(cards)):
        found[row] = places[natural(naming[row]), natural(cards[row] & WORD - 1)]
