"""How `heuristic` guesses whether a card will take the trick."""

from simcore.bits import bit, count, holds
from simcore.jit import kernel
from simcore.rinjonas.pack import TRUMPS, same_suit
from simcore.rinjonas.rules import SEATS
from simcore.rinjonas.strategies.counting import above, will_trump
from simcore.rinjonas.strategies.heuristic.parameters import (
    COUNT_CARDS,
    COUNT_VOIDS,
    FEAR_HIGHER,
    FEAR_TRUMPING,
)
from simcore.rinjonas.tricks import beating
from simcore.rinjonas.view import View, left_of, unseen


@kernel
def cards_out(view: View) -> int:
    """The cards that I believe the others may hold."""
    if view.settings[COUNT_CARDS]:
        return unseen(view)
    return view.deck & ~(view.hand | view.aside | view.trick_cards)


@kernel
def is_master(view: View, card: int) -> bool:
    return not above(cards_out(view), card)


@kernel
def known_to_trump(view: View, seat: int, led: int) -> bool:
    return view.settings[COUNT_VOIDS] != 0 and will_trump(view, seat, led)


@kernel
def _chance_to_pass(view: View, seat: int, led: int, card: int) -> float:
    """The chance that one player still to come does not beat the card."""
    out = cards_out(view)
    if view.settings[COUNT_VOIDS]:
        out &= ~view.voids[seat]
    unbeaten = (1 - view.settings[FEAR_HIGHER]) ** count(above(out, card))
    if holds(TRUMPS, led) or not out & TRUMPS:
        return unbeaten
    followers = count(out & same_suit(led))
    trumping = view.settings[FEAR_TRUMPING] ** followers
    if holds(TRUMPS, card):
        return 1 - trumping * (1 - unbeaten)
    return (1 - trumping) * unbeaten


@kernel
def chance_to_win(view: View, card: int) -> float:
    if view.position and not beating(bit(card), view.best):
        return 0.0
    chance, seat, led = 1.0, view.seat, view.led if view.position else card
    for _ in range(view.position + 1, SEATS):
        seat = left_of(seat)
        chance *= _chance_to_pass(view, seat, led, card)
    return chance
