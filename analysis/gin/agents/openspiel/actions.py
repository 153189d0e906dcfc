"""OpenSpiel's numbers for cards, melds and moves, and which of them a player sees."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import pyspiel

from analysis.gin.model.cards import meld_lists
from simcore.cards import NUMBERS, RANKS, SUITS, as_set
from simcore.gin.rules import DECK_SIZE, HAND_SIZE, SEATS
from simcore.gin.table import UPCARD_PLACE

_GIN = pyspiel.gin_rummy
_UTILS = _GIN.GinRummyUtils(len(RANKS), len(SUITS), HAND_SIZE)
_SHORTEST_MELD, _LONGEST_MELD = 3, 5

TAKE_UPCARD: int = _GIN.DRAW_UPCARD_ACTION
DRAW_STOCK: int = _GIN.DRAW_STOCK_ACTION
PASS: int = _GIN.PASS_ACTION
KNOCK: int = _GIN.KNOCK_ACTION
CHANCE = int(pyspiel.PlayerId.CHANCE)
DEALER = 1

CARDS = {action: NUMBERS[_UTILS.card_string(action).upper()] for action in range(DECK_SIZE)}
CARD_ACTIONS = {card: action for action, card in CARDS.items()}
MELDS = {
    _GIN.MELD_ACTION_BASE + number: as_set(CARDS[action] for action in meld)
    for number, meld in _UTILS.int_to_meld.items()
}
_MELD_ACTIONS = {meld: action for action, meld in MELDS.items()}

FACE_DOWN = -1


class Event(NamedTuple):
    player: int
    action: int


def observed(state: Any, player: int) -> list[Event]:
    """The hand so far, with every card that went to the opponent unseen as FACE_DOWN."""
    events: list[Event] = []
    for place, each in enumerate(state.full_history()):
        if place <= UPCARD_PLACE:
            hidden = place // HAND_SIZE == 1 - player
        else:
            hidden = each.player == CHANCE and events[-1].player != player
        events.append(Event(each.player, FACE_DOWN if hidden else each.action))
    return events


def held(state: Any, player: int) -> int:
    """The player's cards, from an observation that opens with the observer and then the hands."""
    start = SEATS + player * DECK_SIZE
    flags = state.observation_tensor(player)[start : start + DECK_SIZE]
    return as_set(CARDS[action] for action, flag in enumerate(flags) if flag)


def meld_actions(sets: int, runs: int) -> Iterator[int]:
    """OpenSpiel has no action for a long run, which therefore goes down in pieces."""
    for names in meld_lists(sets, runs):
        cards = [NUMBERS[name] for name in names]
        while cards:
            size = _SHORTEST_MELD if len(cards) > _LONGEST_MELD else len(cards)
            yield _MELD_ACTIONS[as_set(cards[:size])]
            del cards[:size]
