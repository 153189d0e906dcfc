"""Gin's kernels as authors of strategies get them, with their arguments checked."""

from analysis.authoring.arguments import Checks, Kind, card_among, record, seat_among, set_among
from analysis.gin.model import cards as named
from simcore import cards
from simcore.gin import melds, view
from simcore.gin.rules import HAND_SIZE, MAX_COLUMNS, SEATS

_MOST_TO_MELD = SEATS * HAND_SIZE + 1  # the time doubles with each further card

_CARD, _CARDS = card_among(cards.DECK), set_among(cards.DECK)
_HAND = Kind(
    f"a set of at most {_MOST_TO_MELD} cards", f"{_CARDS.test} and count({{0}}) <= {_MOST_TO_MELD}"
)
_SOME_HAND = Kind(f"a set of 1 to {_MOST_TO_MELD} cards", f"{_HAND.test} and {{0}} != 0")
_NEW_CARD = Kind("a card that is not in the hand", f"{_CARD.test} and hand >> {{0}} & 1 == 0")
# The two fields that kernels index by, should a strategy have written to them.
_SOUND = f"0 <= {{0}}['seat'] < {SEATS} and {{0}}['rules']['columns'] <= {MAX_COLUMNS}"

_checked = Checks(
    __name__,
    allowed=Kind("a set of the hand's cards", "{0} & ~hand == 0"),
    card=_CARD,
    cards=_CARDS,
    hand=_HAND,
    seat=seat_among(SEATS),
    view=record("Gin's view, as it was given", view.View, _SOUND),
)

best_discards = _checked(melds.best_discards)
card_names = _checked(named.card_names)
deadwood = _checked(melds.deadwood, cards=_HAND)
deadwood_after_draw = _checked(melds.deadwood_after_draw, hand=_SOME_HAND, card=_NEW_CARD)
lead = _checked(view.lead)
melding_cards = _checked(melds.melding_cards)
off_the_board = _checked(view.off_the_board)
points_to_close = _checked(view.points_to_close)
rank_of = _checked(cards.rank_of)
suit_of = _checked(cards.suit_of)
total_value = _checked(melds.total_value)
unmelded = _checked(melds.unmelded, cards=_HAND)
unseen = _checked(view.unseen)
value = _checked(melds.value)
