"""What `master` is told of the cents at stake: the standings, the steps, the dashes, the fines."""

import numpy as np

from simcore.branchless import either, natural
from simcore.evaluator import Layout, Rows, row
from simcore.jit import kernel
from simcore.rinjonas.pack import LEFT_BOWER, RIGHT_BOWER, total_points
from simcore.rinjonas.rules import (
    COSTLY_DASHES,
    DASH_PER_TRICK,
    DEAL_POINTS,
    DEALS,
    SEATS,
    STEP,
    TRICKS,
    Rules,
)
from simcore.rinjonas.strategies.learned import card_facts
from simcore.rinjonas.strategies.learned.card_facts import USUAL_ASIDE
from simcore.rinjonas.strategies.learned.facts import YES_NO, flag
from simcore.rinjonas.strategies.learned.pair_facts import banked
from simcore.rinjonas.view import View, left_of, unseen

_LEAD_GRADES, _TOTAL_GRADES, _POINTS_GRADES, _PRICE_GRADES = 19, 22, 10, 5
_TOTAL_STEP, _SHORT_STEP, _POINTS_STEP = 10, 4, 14
_SHORT_GRADES = STEP // _SHORT_STEP + 2
_DASHES, _WHEREABOUTS = COSTLY_DASHES + 1, 3  # a card is gone, unseen or mine

# A lead is graded more finely, the less the score can still swing.
_PER_POINT = (
    _LEAD_GRADES / 2 / (30 * np.sqrt(np.arange(DEALS * TRICKS, 0, -1))) * (1 << 16)
).astype(np.int64)

LAYOUT = Layout(card_facts.LAYOUT.rows)
_section = LAYOUT.section
_OVER_LEFT, _OVER_RIGHT, _OVER_BOTH = (_section(DEALS, _LEAD_GRADES) for _ in range(3))
_MINE, _LEFT, _RIGHT = (_section(DEALS, _TOTAL_GRADES) for _ in range(SEATS))
_NEXT_STEP = _section(_SHORT_GRADES, _POINTS_GRADES)
_IN_PLAY = _section(_POINTS_GRADES, _POINTS_GRADES)
_ALL_DASHES = _section(DEALS, _DASHES, _DASHES, _DASHES)
_BOWER_FINE = _section(_PRICE_GRADES, YES_NO, _WHEREABOUTS, _WHEREABOUTS)
_PRICES = _section(_PRICE_GRADES, _PRICE_GRADES, _PRICE_GRADES)


@kernel
def usual_cents(rules: Rules) -> int:
    """Ten times what a loser usually pays, as a measure for all other prices."""
    return max(5 * (rules.pay_100 + rules.pay_50) + rules.bower_fine + rules.trickless_fine, 1)


@kernel
def _price(rules: Rules, cents: int, weight: int) -> int:
    """Graded from nothing to dear. The weight puts the default rules' price in the middle."""
    usual, weighed = usual_cents(rules), cents * weight
    return (cents > 0) + (4 * weighed > 3 * usual) + (weighed > 2 * usual) + (weighed > 5 * usual)


@kernel
def _lead(view: View, points: int) -> int:
    scaled = points * _PER_POINT[natural(view.deal * TRICKS + view.trick)] + (_LEAD_GRADES << 15)
    return min(max(scaled >> 16, 0), _LEAD_GRADES - 1)


@kernel
def _likely_total(view: View, seat: int) -> int:
    laid = banked(view.aside) if seat == view.seat else USUAL_ASIDE * (seat == view.dealer)
    return view.totals[natural(seat)] + view.points[natural(seat)] + laid


@kernel
def _grade(points: int, step: int, grades: int) -> int:
    return min(int(np.int64(np.uint32(points) // np.uint32(step))), grades - 1)


@kernel
def _whereabouts(view: View, card: int) -> int:
    return (unseen(view) >> card & 1) + 2 * (view.hand >> card & 1)


@kernel
def money_rows(view: View) -> Rows:
    me, rules = natural(view.seat), view.rules
    left = natural(left_of(me))
    right = natural(left_of(left))
    mine, lefts, rights = (
        _likely_total(view, me),
        _likely_total(view, left),
        _likely_total(view, right),
    )
    held, out = total_points(view.hand), total_points(unseen(view))
    wanting = (view.deal == DEALS - 1) & (mine < DEAL_POINTS)
    short = either(wanting, 1 + _grade(STEP - 1 - mine % STEP, _SHORT_STEP, _SHORT_GRADES - 1), 0)
    most = either(rules.dashes == DASH_PER_TRICK, COSTLY_DASHES, 0)
    dashes = min(view.dashes[me], most), min(view.dashes[left], most), min(view.dashes[right], most)
    bowers = _whereabouts(view, LEFT_BOWER), _whereabouts(view, RIGHT_BOWER)
    prices = (
        _price(rules, rules.trickless_fine, 16),
        _price(rules, rules.pay_dashes - rules.pay_100, 12),
        _price(rules, rules.pay_50 - rules.pay_150, 16),
    )
    return (
        row(_OVER_LEFT, (view.deal, _lead(view, mine - lefts))),
        row(_OVER_RIGHT, (view.deal, _lead(view, mine - rights))),
        row(_OVER_BOTH, (view.deal, _lead(view, mine - max(lefts, rights)))),
        row(_MINE, (view.deal, _grade(mine, _TOTAL_STEP, _TOTAL_GRADES))),
        row(_LEFT, (view.deal, _grade(lefts, _TOTAL_STEP, _TOTAL_GRADES))),
        row(_RIGHT, (view.deal, _grade(rights, _TOTAL_STEP, _TOTAL_GRADES))),
        row(_NEXT_STEP, (short, _grade(held + out, _POINTS_STEP, _POINTS_GRADES))),
        row(
            _IN_PLAY,
            (
                _grade(held, _POINTS_STEP // 2, _POINTS_GRADES),
                _grade(out, _POINTS_STEP, _POINTS_GRADES),
            ),
        ),
        row(_ALL_DASHES, (view.deal, *dashes)),
        row(
            _BOWER_FINE,
            (_price(rules, rules.bower_fine, 6), flag(rules.bower_fine_only_led), *bowers),
        ),
        row(_PRICES, prices),
    )
