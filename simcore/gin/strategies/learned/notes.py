"""A turn's values, noted so that its later decisions need not ask the network again.

A note is kept under a key of all that the network was told, so it can never be stale.
"""

from simcore.bits import shifted_down, wrapped_product, wrapped_sum
from simcore.gin.view import View, unseen
from simcore.jit import kernel
from simcore.parameters import NOTES

_KEY, _AMONG, _CARD, _PLAYING_ON, _KNOCKING, OTHER_NOTES = range(NOTES, NOTES + 6)
_MIXER, _KEY_SHIFT = 0x2545F4914F6CDD1D, 12  # a float holds 52 bits


@kernel
def mixed(key: int, number: int) -> int:
    key = wrapped_product(key ^ number, _MIXER)
    return key ^ shifted_down(key, 29)


@kernel
def as_note(key: int) -> float:
    return shifted_down(wrapped_product(key, _MIXER), _KEY_SHIFT)


@kernel
def turn_key(view: View, hand: int, facts: tuple[int, ...]) -> int:
    """Of these eleven cards, what is known of the others, and facts that are small numbers."""
    key, factor = 0, _MIXER
    for fact in facts:
        key, factor = wrapped_sum(key, wrapped_product(fact, factor)), mixed(factor, 1)
    for cards in (hand, unseen(view), view.their_known, view.their_discards, view.their_passes):
        key = mixed(key, cards)
    return key


@kernel
def note(view: View, key: int, cards: int, best: tuple[int, float, float]) -> None:
    """The best among these discards, with its values for playing on and for knocking."""
    notes = view.settings
    notes[_KEY], notes[_AMONG] = as_note(key), as_note(mixed(key, cards))
    notes[_CARD], notes[_PLAYING_ON], notes[_KNOCKING] = best


@kernel
def best_is_noted(view: View, key: int, cards: int) -> bool:
    return bool(view.settings[_AMONG] == as_note(mixed(key, cards)))


@kernel
def card_is_noted(view: View, key: int, card: int) -> bool:
    return bool((view.settings[_KEY] == as_note(key)) & (view.settings[_CARD] == card))


@kernel
def noted(view: View) -> tuple[int, float, float]:
    notes = view.settings
    return int(notes[_CARD]), notes[_PLAYING_ON], notes[_KNOCKING]
