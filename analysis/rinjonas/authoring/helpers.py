"""Rinjonas's kernels as authors of strategies get them, with their arguments checked."""

from analysis.authoring.arguments import Checks, Kind, card_among, record, seat_among
from analysis.authoring.helpers import ANY_SET, SET
from simcore.bits import NO_CARD
from simcore.rinjonas import pack, tricks, view
from simcore.rinjonas.rules import SEATS, Rules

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
    view=record("Rinjonas's view", view.View),
)

beating = _checked(tricks.beating, cards=ANY_SET)
left_of = _checked(view.left_of)
legal_cards = _checked(tricks.legal_cards, led=_LED_OR_NOT)
may_lay_aside = _checked(tricks.may_lay_aside)
partners = _checked(tricks.partners)
points = _checked(pack.points)
same_suit = _checked(pack.same_suit)
total_points = _checked(pack.total_points)
trick_winner = _checked(tricks.trick_winner)
unseen = _checked(view.unseen)
