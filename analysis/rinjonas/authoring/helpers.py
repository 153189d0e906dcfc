"""Rinjonas's kernels as authors of strategies get them, with their arguments checked."""

from typing import TYPE_CHECKING

from analysis.authoring.arguments import Checks, Kind, card_among, record, seat_among
from analysis.authoring.helpers import ANY_SET, SET, SOME_CARDS
from analysis.rinjonas.authoring import words
from simcore.bits import NO_CARD
from simcore.rinjonas import pack, tricks, view
from simcore.rinjonas.rules import SEATS, Rules
from simcore.rinjonas.strategies import simple
from simcore.rinjonas.strategies.vocabulary import habits, terms

# The public sets hold some places that no card has in this deal, and those do no harm.
_CARD = card_among(
    pack.TRUMPS | pack.ACES | pack.TENS | pack.KINGS | pack.QUEENS | pack.JACKS | pack.BLANKS
)
_LED_OR_NOT = Kind("a card or NO_CARD", f"{{0}} == {NO_CARD} or {_CARD.test}")

_checked = Checks(
    __name__,
    best=_CARD,
    card=_CARD,
    cards=SET,
    hand=SET,
    led=_CARD,
    pair=SET,
    rules=record("view.rules", Rules),
    seat=seat_among(SEATS),
    trick=SET,
    view=record("Rinjonas's view, as it was given", view.View, f"0 <= {{0}}['seat'] < {SEATS}"),
)

bare_tens = _checked(terms.bare_tens)
beating = _checked(tricks.beating, cards=ANY_SET)
cheapest = _checked(simple.cheapest, cards=SOME_CARDS)
higher = _checked(terms.higher)
lacking = _checked(habits.lacking)
left_of = _checked(view.left_of)
legal_cards = _checked(tricks.legal_cards, led=_LED_OR_NOT)
longest_suit = _checked(habits.longest_suit)
may_lay_aside = _checked(tricks.may_lay_aside)
opponents_void = _checked(terms.opponents_void)
partners = _checked(tricks.partners)
points = _checked(pack.points)
rank = _checked(words.rank)
richest = _checked(habits.richest, cards=SOME_CARDS)
role = _checked(words.role)
same_suit = _checked(pack.same_suit)
short_pair = _checked(habits.short_pair, keep_tens=Kind("0 or 1", "0 <= {0} <= 1"))
shortest_suit = _checked(habits.shortest_suit)
standing = _checked(terms.standing)
top_cards = _checked(habits.top_cards)
total_points = _checked(pack.total_points)
trick_winner = _checked(tricks.trick_winner)
unseen = _checked(view.unseen)
voids = _checked(terms.voids)

if not TYPE_CHECKING:  # which would take a computed list for an empty one
    __all__ = _checked.names
