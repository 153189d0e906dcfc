"""Gin's kernels as authors of strategies get them, with their arguments checked."""

from typing import TYPE_CHECKING

from analysis.authoring.arguments import Checks, Kind, card_among, record, seat_among, set_among
from analysis.gin.authoring import words
from analysis.gin.model import cards as named
from simcore import cards
from simcore.bits import NO_CARD
from simcore.gin import melds as melding
from simcore.gin import view
from simcore.gin.rules import HAND_SIZE, MAX_COLUMNS, SEATS
from simcore.gin.strategies.vocabulary import habits, terms

_MOST_TO_MELD = SEATS * HAND_SIZE + 1  # the time doubles with each further card

_CARD, _CARDS = card_among(cards.DECK), set_among(cards.DECK)
_HAND = Kind(
    f"a set of at most {_MOST_TO_MELD} cards", f"{_CARDS.test} and count({{0}}) <= {_MOST_TO_MELD}"
)
_SOME_HAND = Kind(f"a set of 1 to {_MOST_TO_MELD} cards", f"{_HAND.test} and {{0}} != 0")
_NEW_CARD = Kind("a card that is not in the hand", f"{_CARD.test} and hand >> {{0}} & 1 == 0")
# The fields that kernels index by or meld, should a strategy have written to them.
_SOUND = f"0 <= {{0}}['seat'] < {SEATS} and {{0}}['rules']['columns'] <= {MAX_COLUMNS}"
_SOUND += " and " + _HAND.test.format("{0}['hand']")
_WEIGHT = Kind("a whole number from -100 to 100", "-100 <= {0} <= 100")
_DISCARDING = record(
    "Gin's view at a discard",
    view.View,
    f"{_SOUND} and count({{0}}['hand']) > {HAND_SIZE} and {{0}}['legal'] & ~{{0}}['hand'] == 0",
)

_checked = Checks(
    __name__,
    allowed=Kind("a set of the hand's cards", "{0} & ~hand == 0"),
    card=_CARD,
    cards=_CARDS,
    discard=Kind("a card or NO_CARD", f"{{0}} == {NO_CARD} or {_CARD.test}"),
    hand=_HAND,
    seat=seat_among(SEATS),
    view=record("Gin's view, as it was given", view.View, _SOUND),
)

best_discards = _checked(melding.best_discards)
card_draws = _checked(terms.card_draws)
card_names = _checked(named.card_names)
counted_discard = _checked(
    habits.counted_discard, view=_DISCARDING, live_draw=_WEIGHT, loose_card=_WEIGHT, danger=_WEIGHT
)
deadwood = _checked(melding.deadwood, cards=_HAND)
deadwood_after_draw = _checked(melding.deadwood_after_draw, hand=_SOME_HAND, card=_NEW_CARD)
deadwood_kept = _checked(terms.deadwood_kept)
gin_cards = _checked(terms.gin_cards)
lead = _checked(view.lead)
live_draws = _checked(terms.live_draws)
live_extensions = _checked(terms.live_extensions)
loose_cards = _checked(terms.loose_cards)
melding_cards = _checked(melding.melding_cards)
melds = _checked(terms.melds)
near = _checked(terms.near)
off_the_board = _checked(view.off_the_board)
points_to_close = _checked(view.points_to_close)
rank_of = _checked(cards.rank_of)
rank_thrown = _checked(terms.rank_thrown)
reduces_by = _checked(terms.reduces_by)
shape = _checked(words.shape)
speculative = _checked(terms.speculative)
stage = _checked(words.stage)
suit_of = _checked(cards.suit_of)
total_value = _checked(melding.total_value)
unmelded = _checked(melding.unmelded, cards=_HAND)
unseen = _checked(view.unseen)
value = _checked(melding.value)
ways_to_meld = _checked(terms.ways_to_meld)

if not TYPE_CHECKING:  # which would take a computed list for an empty one
    __all__ = _checked.names
