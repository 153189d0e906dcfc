"""What the network is told when a card is to be played: of the situation, and of each card."""

import numpy as np

from simcore.bits import bit, count
from simcore.branchless import either, natural
from simcore.cards import EVERY_SUIT, FULL_LANE, LANE, WORD, rank_of, suit_of
from simcore.evaluator import Layout, Rows, row
from simcore.jit import kernel
from simcore.rinjonas.pack import ACES, BLANKS, RIGHT_BOWER, TRUMP_LANE, TRUMPS, points
from simcore.rinjonas.rules import COSTLY_DASHES, DASH_PER_TRICK, DEALS, SEATS, STEP, TRICKS
from simcore.rinjonas.strategies.learned.facts import (
    MARGINS,
    RULE_KINDS,
    YES_NO,
    flag,
    margin,
    rule_kinds,
)
from simcore.rinjonas.strategies.learned.pair_facts import banked
from simcore.rinjonas.strategies.learned.suits import (
    FEW,
    HONOURS,
    MANY,
    MOST,
    PLAIN,
    RANKS,
    SOME,
    holding,
    pattern,
    trumps_among,
)
from simcore.rinjonas.tricks import beating
from simcore.rinjonas.view import View, unseen

_SHAPES = (HONOURS * SOME, HONOURS * MANY)  # of my cards in a suit, and of the unseen ones
_THREATS = 3  # a player may follow a suit, or will trump it if able, or can do neither

_LEFT_OF, _RIGHT_OF = (np.roll(np.arange(SEATS, dtype=np.uint8), way) for way in (-1, 1))
# My role is how many seats I sit to the dealer's left.
_ROLE = np.array([seats % SEATS for seats in range(2 * SEATS)], np.uint8)
USUAL_ASIDE = 12
# What the dealer's discards probably add to my lead over each neighbour, by my role.
_OVER_LEFT = np.array([USUAL_ASIDE, 0, -USUAL_ASIDE])
_OVER_RIGHT = np.array([USUAL_ASIDE, -USUAL_ASIDE, 0])

# The turned card is gone or mine, or else it is low, the ace or the right bower.
_TURNED_EDGES = (1, ACES & FULL_LANE, 1 << RIGHT_BOWER % LANE)
_TURNED_KIND = np.digitize(np.arange(1 << RANKS), _TURNED_EDGES).astype(np.uint8)

_POT_EDGES = (1, 5, 10, 14, 20)
_POTS = len(_POT_EDGES) + 1
_POT = np.digitize(np.arange(STEP), _POT_EDGES).astype(np.uint8)

# Points short of the next payment step; beyond the last step nothing is wanting.
_SHORT_EDGES = (5, 12, 22, 35)
_SHORTS = len(_SHORT_EDGES) + 2
_TOP_STEP = 3 * STEP
_TOTALS = np.arange(_TOP_STEP + 1)
_SHORT = np.where(_TOTALS < _TOP_STEP, 1 + np.digitize(STEP - _TOTALS % STEP, _SHORT_EDGES), 0)

# A card's kind is its rank, and whether it is a trump.
_KINDS = YES_NO * RANKS
_KIND = np.array(
    [RANKS * (card // LANE == TRUMP_LANE) + card % LANE for card in range(WORD)], np.uint8
)
_LANE_ENDS = EVERY_SUIT << RANKS
_PLAIN_RANKS = ACES - EVERY_SUIT  # all below the ace
_DOUBLINGS = (1, 2, 4)  # enough to spread a bit over those ranks

LAYOUT = Layout()
_section = LAYOUT.section
_SIDE_SUIT = _section(*_SHAPES)
_TOP_TRUMPS = _section(HONOURS**2, HONOURS**2)
_TRUMP_LENGTHS = _section(MANY, MOST)
_STAGE = _section(TRICKS, SEATS, YES_NO, YES_NO)
_TURNED = _section(*RULE_KINDS, SEATS, len(_TURNED_EDGES) + 1)
_FINES = _section(COSTLY_DASHES + 1, YES_NO, YES_NO, YES_NO)
_STANDING = _section(DEALS, MARGINS, MARGINS)
_NEXT_STEP = _section(_SHORTS, TRICKS)
_TRICK = _section(YES_NO, YES_NO, YES_NO, _POTS)
_LED_SUIT = _section(YES_NO, FEW, _THREATS, MANY)

_OWN_SUIT = _section(YES_NO, *_SHAPES)
_DANGER = _section(YES_NO, _THREATS**2, MANY, YES_NO)
_STRENGTH = _section(_KINDS, SOME, YES_NO)
_COMPANY = _section(_KINDS, SOME, SOME)
_HONOURS = _section(_KINDS, HONOURS, HONOURS)
_STAKE = _section(YES_NO, YES_NO, _POTS, SOME)
_TIMING = _section(YES_NO, TRICKS, SOME)


@kernel
def _seats(view: View) -> tuple[int, int, int]:
    """Mine, the one on my left and the one on my right."""
    me = np.uint8(view.seat)  # unsigned, so that numba need not allow for negative indices
    return me, _LEFT_OF[me], _RIGHT_OF[me]  # type: ignore[return-value]


@kernel
def _threats(view: View, seat: int) -> int:
    """A seat's threat to each suit, in that suit's lane."""
    voids = view.voids[seat]
    return (voids & EVERY_SUIT) << flag(not unseen(view) & TRUMPS & ~voids)


@kernel
def _side_suit(view: View, suit: int) -> int:
    mine = holding(PLAIN, pattern(view.hand, suit))
    out = holding(PLAIN, pattern(unseen(view), suit))
    return row(_SIDE_SUIT, (mine.short_shape, out.long_shape))


@kernel
def _trump_rows(view: View, role: int) -> Rows:
    mine, out = trumps_among(view.hand), trumps_among(unseen(view))
    _, left, right = _seats(view)
    void, also_void = flag(view.voids[left] & TRUMPS), flag(view.voids[right] & TRUMPS)
    ten_low, light_fine = rule_kinds(view)
    turned = _TURNED_KIND[pattern(unseen(view) & bit(view.turned), TRUMP_LANE)]
    return (
        row(_TOP_TRUMPS, (mine.top_cards, out.top_cards)),
        row(_TRUMP_LENGTHS, (mine.up_to_many, out.up_to_most)),
        row(_STAGE, (view.trick, role, void, also_void)),
        row(_TURNED, (ten_low, light_fine, role, turned)),
    )


@kernel
def _score_rows(view: View, role: int) -> Rows:
    me, left, right = _seats(view)
    totals, taken, tricks = view.totals, view.points, view.tricks
    mine = totals[me] + taken[me]
    over_left = mine - totals[left] - taken[left] + _OVER_LEFT[role]
    over_right = mine - totals[right] - taken[right] + _OVER_RIGHT[role]
    # Where tricks give no dashes, a blank one is as harmless as after the third dash.
    dashes = either(view.rules.dashes == DASH_PER_TRICK, view.dashes[me], COSTLY_DASHES)
    dashes = min(dashes, COSTLY_DASHES)
    short = 0
    if view.deal == DEALS - 1:
        short = _SHORT[natural(min(mine + banked(view.aside), _TOP_STEP))]
    return (
        row(_FINES, (dashes, flag(tricks[me]), flag(tricks[left]), flag(tricks[right]))),
        row(_STANDING, (view.deal, margin(view, over_left), margin(view, over_right))),
        row(_NEXT_STEP, (short, view.trick)),
    )


@kernel
def _trick_rows(view: View, leading: bool) -> Rows:
    if leading:
        return row(_TRICK, (0,)), row(_LED_SUIT, (0,))
    suit, (_, left, _) = suit_of(view.led), _seats(view)
    trump_led, trump_best = flag(suit == TRUMP_LANE), flag(suit_of(view.best) == TRUMP_LANE)
    out, threat = holding(PLAIN, pattern(unseen(view), suit)), pattern(_threats(view, left), suit)
    higher = count(pattern(unseen(view) & -bit(view.best), suit_of(view.best)))
    pot = _POT[natural(view.trick_points)]
    return (
        row(_TRICK, (trump_led, trump_best, flag(view.winning == left), pot)),
        row(_LED_SUIT, (trump_led, min(higher, FEW - 1), threat, out.up_to_many)),
    )


@kernel
def situation_rows(view: View, leading: bool) -> Rows:
    role = _ROLE[natural(view.seat - view.dealer + SEATS)]
    sides = (_side_suit(view, 0), _side_suit(view, 1), _side_suit(view, 2))
    return sides + _trump_rows(view, role) + _score_rows(view, role) + _trick_rows(view, leading)


@kernel
def winning_cards(view: View) -> int:
    """The cards that would beat the best of the trick so far."""
    return beating(view.legal, view.best)


@kernel
def card_rows(view: View, leading: bool, suit: int, card: int) -> Rows:
    """The suit is given apart, so that a loop over its cards works out its facts only once."""
    rank, kind = rank_of(card), _KIND[card]
    trump, (_, left, right) = flag(suit == TRUMP_LANE), _seats(view)
    my_ranks, out_ranks = pattern(view.hand, suit), pattern(unseen(view), suit)
    mine, out = holding(trump, my_ranks), holding(trump, out_ranks)
    higher = min(count(out_ranks >> rank), SOME - 1)
    threats = pattern(_THREATS * _threats(view, left) + _threats(view, right), suit)
    if leading:
        wins, moment = 0, row(_TIMING, (trump, view.trick, higher))
    else:
        wins = winning_cards(view) >> card & 1
        pot = _POT[natural(view.trick_points + points(card))]
        moment = row(_STAKE, (trump, wins, pot, higher))
    return (
        row(_OWN_SUIT, (trump, mine.short_shape, out.long_shape)),
        row(_DANGER, (trump, threats, out.up_to_many, flag(higher))),
        row(_STRENGTH, (kind, higher, wins)),
        row(_COMPANY, (kind, min(count(my_ranks >> rank), SOME - 1), mine.up_to_some)),
        row(_HONOURS, (kind, mine.honours, out.honours)),
        moment,
    )


@kernel
def _lowest_of_each_suit(cards: int) -> int:
    return cards & ~((cards | _LANE_ENDS) - EVERY_SUIT)


@kernel
def with_higher(cards: int) -> int:
    """Those of the cards that have a higher one of their suit among them."""
    below = cards >> 1 & _PLAIN_RANKS
    for shift in _DOUBLINGS:
        below |= below >> shift & _PLAIN_RANKS
    return cards & below


@kernel
def worth_a_thought(view: View, leading: bool) -> int:
    """The legal cards, less those seldom better than a neighbour."""
    cards = view.legal
    lowest = _lowest_of_each_suit(cards)
    if leading:
        return lowest | cards & ~(BLANKS | with_higher(cards & ~TRUMPS))
    return lowest | _lowest_of_each_suit(winning_cards(view)) | cards & ~BLANKS
