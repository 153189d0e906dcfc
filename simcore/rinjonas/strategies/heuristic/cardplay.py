"""The card that `heuristic` plays: the one whose terms, all in card points, add up highest."""

from math import inf

from simcore.bits import count, first, holds, last, rest
from simcore.cards import rank_of
from simcore.jit import kernel
from simcore.rinjonas.pack import LEFT_BOWER, RIGHT_BOWER, TRUMPS, points, same_suit
from simcore.rinjonas.rules import COSTLY_DASHES, DASH_PER_TRICK, DEALS, SEATS, TRICKS
from simcore.rinjonas.settlement import payment
from simcore.rinjonas.strategies.counting import (
    known_total,
    left_bower_at_large,
    left_bower_in_danger,
    may_hold,
)
from simcore.rinjonas.strategies.heuristic import parameters as p
from simcore.rinjonas.strategies.heuristic.trick_odds import (
    cards_out,
    chance_to_win,
    is_master,
    known_to_trump,
)
from simcore.rinjonas.view import View, left_of

_POINTS_TO_COME = 3  # from each player who has yet to play to the trick
_ENDGAME_TRICKS = 4
_FEW_TRUMPS = 2  # so few out that leading the right bower is likely to drop the left
_HALF = 0.5


@kernel
def _dash_cost(view: View, taken: int) -> float:
    dashes = view.dashes[view.seat]
    if taken or view.rules.dashes != DASH_PER_TRICK or dashes >= COSTLY_DASHES:
        return 0.0
    return view.settings[p.AVOID_DASH] * (dashes + 1) ** 2


@kernel
def _step_worth(view: View, taken: int) -> float:
    if view.deal < DEALS - 1:
        return 0.0
    total, dashes = known_total(view, view.seat), view.dashes[view.seat]
    saved = payment(view.rules, total, dashes) - payment(view.rules, total + taken, dashes)
    return view.settings[p.PAYMENT_STEPS] * saved


@kernel
def _winning_worth(view: View, card: int) -> float:
    taken = view.trick_points + points(card)
    worth = taken + _POINTS_TO_COME * (SEATS - 1 - view.position) - view.settings[p.DUCK_BELOW]
    if view.tricks[view.seat] == 0:
        worth += view.settings[p.AVOID_TRICKLESS] * (view.trick + 1) / TRICKS
    return worth + _step_worth(view, taken) - _dash_cost(view, taken)


@kernel
def _losing_cost(view: View, card: int) -> float:
    cost = float(points(card))
    if view.position:
        left = left_of(view.seat)
        third = left_of(left) if view.winning == left else left
        if known_total(view, view.winning) < known_total(view, third):
            cost *= 1 - view.settings[p.FEED_TRAILER]
    return cost


@kernel
def _spending_cost(view: View, card: int) -> float:
    """What the card might have done in a later trick."""
    cost = view.settings[p.WIN_CHEAPLY] * rank_of(card)
    if is_master(view, card):
        cost += view.settings[p.SPARE_MASTERS]
    if holds(TRUMPS, card):
        cost += view.settings[p.SPARE_TRUMPS]
        if card == last(view.hand) and view.trick >= TRICKS - _ENDGAME_TRICKS:
            cost += view.settings[p.LAST_TRICK]
    return cost


@kernel
def _right_bower_behind(view: View) -> bool:
    """Whether a player still to come may play the right bower on this trick."""
    seat = view.seat
    for _ in range(view.position + 1, SEATS):
        seat = left_of(seat)
        if holds(may_hold(view, seat), RIGHT_BOWER):
            return True
    return False


@kernel
def _guarding_worth(view: View, card: int) -> float:
    """Bring the left bower home when that is safe; until then keep it and its guards."""
    guard = view.settings[p.GUARD_LEFT_BOWER]
    if card == LEFT_BOWER and view.best == RIGHT_BOWER:
        return -guard * view.rules.bower_fine
    if not left_bower_in_danger(view) or not holds(TRUMPS, card):
        return 0.0
    if card != LEFT_BOWER:
        return -guard / count(view.hand & TRUMPS)
    if not _right_bower_behind(view):
        return guard
    trump_lead = view.position == 0 or holds(TRUMPS, view.led)
    return -guard * view.rules.bower_fine if trump_lead else guard * _HALF


@kernel
def _hunting_worth(view: View, card: int) -> float:
    """Catch the left bower if it is there; else draw its guards, and strike when few are out."""
    hunt = view.settings[p.HUNT_LEFT_BOWER]
    if card == RIGHT_BOWER and view.best == LEFT_BOWER:
        return hunt * view.rules.bower_fine
    if not left_bower_at_large(view) or not holds(TRUMPS, card):
        return 0.0
    out = count(cards_out(view) & TRUMPS)
    if card == RIGHT_BOWER:
        return hunt if view.position == 0 and out <= _FEW_TRUMPS else -hunt * _HALF
    return hunt / out if view.position == 0 else 0.0


@kernel
def _leading_worth(view: View, card: int) -> float:
    length = count(view.hand & same_suit(card))
    if holds(TRUMPS, card):
        long = length >= view.settings[p.LONG_TRUMPS] and cards_out(view) & TRUMPS != 0
        return view.settings[p.DRAW_TRUMPS] * long
    second = left_of(view.seat)
    if known_to_trump(view, second, card) or known_to_trump(view, left_of(second), card):
        return view.settings[p.FORCE_TRUMPS]
    cashing = view.settings[p.CASH_ACES] * is_master(view, card)
    return cashing + view.settings[p.LEAD_SHORT] * (length == 1)


@kernel
def worth_of(view: View, card: int) -> float:
    chance = chance_to_win(view, card)
    worth = chance * _winning_worth(view, card) - (1 - chance) * _losing_cost(view, card)
    worth += _guarding_worth(view, card) + _hunting_worth(view, card) - _spending_cost(view, card)
    return worth + _leading_worth(view, card) if view.position == 0 else worth


@kernel
def play(view: View) -> int:
    best, best_worth, cards = first(view.legal), -inf, view.legal
    if not rest(cards):
        return best
    while cards:
        card, cards = first(cards), rest(cards)
        worth = worth_of(view, card)
        if worth > best_worth:
            best, best_worth = card, worth
    return best
