"""What `master` is told beyond `expert`: the stakes, the opponent's play, and the next draw."""

from simcore.bits import NO_CARD, count, first
from simcore.branchless import either
from simcore.cards import EVERY_SUIT, RANKS, rank_of
from simcore.evaluator import Amounts, Layout, Rows, row
from simcore.gin.melds import (
    PICTURE_VALUE,
    in_runs,
    in_sets,
    melding_cards,
    paired_ranks,
    ranks_held,
    same_rank,
    top_value,
    total_value,
    unmelded,
    worth_at_least,
)
from simcore.gin.neighbours import adjacent, neighbours, one_apart, run_starts
from simcore.gin.rules import DEAD_STOCK, SEATS
from simcore.gin.strategies.learned.features import (
    ACES_AND_TWOS,
    CHOICE_FEATURES,
    LAST_TURN,
    SELDOM_IN_CHOICE,
    SITUATION_FEATURES,
    choice,
    situation,
)
from simcore.gin.strategies.learned.forecast import forecast
from simcore.gin.strategies.learned.notes import mixed, turn_key
from simcore.gin.strategies.learned.stakes import STAKES, sheet_key, stakes
from simcore.gin.view import View, unseen
from simcore.jit import kernel

AMOUNTS = SITUATION_FEATURES + STAKES + 20 + CHOICE_FEATURES + 14 + 14
ROWS_PICKED = 8
SELDOM = (*SELDOM_IN_CHOICE, *(CHOICE_FEATURES + at for at in (0, 1, 2, 3, 5, 6, 14, 15, 16, 17)))
"""With the draws that would give gin, or a knock without a new meld."""

_LOW, _MIDDLE = 4, 7
_FAR_FROM_A_KNOCK = 7  # loose cards, from which trying each draw is not worth its time
_LAST_CARDS, _HIGH_DEADWOOD, _NEAR_GIN = 10, 24, 4

LAYOUT = Layout()
_TURN = LAYOUT.section(LAST_TURN + 1)
_STOCK = LAYOUT.section(_LAST_CARDS + 1)
_DEADWOOD = LAYOUT.section(_HIGH_DEADWOOD + 1)
_THROWN = LAYOUT.section(len(RANKS) + 1)
_GRADES, _FEW = 12, 4
_USELESS, _LIKELY = LAYOUT.section(_GRADES), LAYOUT.section(_GRADES)
_TAKEN_BY = LAYOUT.section(LAST_TURN // 2 + 1, _FEW + 1)
_LOW_CARDS = LAYOUT.section(2 * _FEW + 1, _FEW + 1)


@kernel
def _up_to(cards: int, pips: int) -> int:
    """Those of the cards that count so much or less. Of any lanes, so without a table."""
    most = either(pips >= PICTURE_VALUE, len(RANKS), either(pips < 0, 0, pips))
    return cards & (EVERY_SUIT << most) - EVERY_SUIT


@kernel
def _took(view: View, turns_ago: int) -> int:
    turn = view.turns - 1 - turns_ago * SEATS
    return int((turn >= 0) & (view.drew[max(turn, 0)] != NO_CARD))


@kernel
def _their_play(view: View) -> Amounts:
    """Signs of how near they are to a knock, and of what kind of player they are."""
    thrown, passed, known = view.their_discards, view.their_passes, view.their_known
    possible = unseen(view) | known
    return (
        _took(view, 0),
        _took(view, 1),
        count(thrown),
        total_value(thrown),
        count(_up_to(thrown, _LOW)),
        count(thrown & ACES_AND_TWOS),
        min(first(ranks_held(thrown)), PICTURE_VALUE),
        count(thrown & paired_ranks(thrown)),
        count(thrown & (adjacent(thrown) | one_apart(thrown))),
        count(thrown & (same_rank(known) | adjacent(known))),
        count(passed & ACES_AND_TWOS),
        count(_up_to(passed, _LOW)),
        count(known & ACES_AND_TWOS),
        count(known & ~(in_runs(possible) | in_sets(possible))),
        count(in_runs(possible)),
        count(in_sets(possible)),
        count(worth_at_least(possible, _MIDDLE + 1)),
        int(view.seat == view.dealer),
        view.rules.equal_deadwood,
        int(view.rules.last_discard_knock),
    )


@kernel
def situation_amounts(view: View) -> Amounts:
    return situation(view) + stakes(view) + _their_play(view)


@kernel
def situation_rows(view: View) -> Rows:
    left = min(max(view.stock - DEAD_STOCK, 0), _LAST_CARDS)
    turn, hidden, theirs = min(view.turn, LAST_TURN), unseen(view), view.their_known
    told = forecast(view)
    return (
        row(_TURN, (turn,)),
        row(_STOCK, (left,)),
        row(_USELESS, (min(count(hidden & told.useless), _GRADES - 1),)),
        row(_LIKELY, (min(count(hidden & ~told.unlikely) // 3, _GRADES - 1),)),
        row(_TAKEN_BY, (turn // 2, min(count(theirs), _FEW))),
        row(_LOW_CARDS, (count(hidden & ACES_AND_TWOS), min(count(_up_to(theirs, _LOW)), _FEW))),
    )


@kernel
def key_of_turn(view: View, hand: int) -> int:
    """Of all that the network is told about discards from these eleven cards."""
    facts = (*situation(view), _took(view, 0), _took(view, 1), view.dealer)
    key = mixed(mixed(turn_key(view, hand, facts), view.my_known), view.my_discards & ~hand)
    return mixed(key, sheet_key(view))


@kernel
def _whereabouts(view: View, gins: int, near_gins: int, melding: int) -> Amounts:
    """Of the draws that would help. The opponent keeps low cards, and those that meld."""
    told = forecast(view)
    return (
        count(gins & told.useless),
        count(gins & told.unlikely),
        count(gins & told.coveted),
        count(_up_to(gins, _LOW)),
        count(near_gins & told.unlikely),
        count(melding & told.useless),
        count(melding & told.unlikely),
        count(melding & told.coveted),
        count(_up_to(melding, _LOW)),
    )


@kernel
def _gifts(view: View, kept: int, loose: int, thrown: int) -> Amounts:
    """What my discards may bring from the opponent, and do for them, now and later."""
    told, possible = forecast(view), unseen(view) | view.their_known
    likely, baited = possible & ~told.unlikely, same_rank(view.my_discards & ~kept | thrown)
    return (
        count(melding_cards(kept) & possible & baited),
        count(neighbours(thrown) & likely),
        count(run_starts(told.unrefuted, thrown)),
        count(loose & ~melding_cards(possible)),
        total_value(loose & melding_cards(likely)),
    )


@kernel
def _next_draw(view: View, kept: int, loose: int) -> Amounts:
    """What one more card would do, if the highest loose card then went."""
    hidden, points, top = unseen(view), total_value(loose), top_value(loose)
    melding = melding_cards(kept) & hidden
    plain, lower = hidden & ~melding, _up_to(hidden & ~melding, top - 1)
    gins = knocks = near_gins = saved = kept & 0
    least, draws = points, either(count(loose) < _FAR_FROM_A_KNOCK, melding, 0)
    while draws:
        card = draws & 0 - draws
        left = unmelded(either(card, kept | card, card))
        after = either(card, total_value(left) - top_value(left), points)
        gins = gins | either(after, 0, card)
        knocks = knocks | either(after < view.knock_limit + 1, card, 0)
        near_gins = near_gins | either(count(left) < 3, card, 0)
        saved, least, draws = saved + points - after, min(least, after), draws ^ card
    refused, theirs = view.their_discards | view.their_passes, view.their_known
    wanted = same_rank(theirs) | adjacent(theirs)
    return (
        count(gins),
        int(gins != 0),
        count(gins & (same_rank(refused) | adjacent(refused))),
        count(gins & wanted),
        count(knocks),
        count(_up_to(plain, view.knock_limit - points + top)),
        count(_up_to(plain, _NEAR_GIN - points + top)),
        count(near_gins),
        saved,
        least,
        top * count(lower) - total_value(lower),
        count(loose & ACES_AND_TWOS),
        count(_up_to(loose, _LOW)),
        count(melding & (same_rank(kept & view.my_known) | adjacent(kept & view.my_known))),
        *_whereabouts(view, gins, near_gins, melding),
    )


@kernel
def move_amounts(view: View, kept: int, loose: int, thrown: int) -> Amounts:
    """As in `choice`, each set may be lanes of sets."""
    prospects = choice(view, kept, loose, thrown) + _next_draw(view, kept, loose)
    return prospects + _gifts(view, kept, loose, thrown)


@kernel
def move_rows(points: int, thrown: int) -> Rows:
    """Of the deadwood kept, and the card thrown, as a set that may be empty."""
    rank = either(thrown, rank_of(first(thrown)), len(RANKS))
    return row(_DEADWOOD, (min(points, _HIGH_DEADWOOD),)), row(_THROWN, (rank,))
