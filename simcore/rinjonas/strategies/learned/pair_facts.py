"""What the network is told when two cards are to be laid aside: of the match, and of each pair."""

from simcore.bits import count, first, last
from simcore.evaluator import Layout, Rows, row
from simcore.jit import kernel
from simcore.rinjonas.pack import TENS, TRUMPS, points
from simcore.rinjonas.rules import DEALS, LAID_ASIDE
from simcore.rinjonas.strategies.learned.facts import (
    MARGINS,
    RULE_KINDS,
    YES_NO,
    flag,
    margin,
    rule_kinds,
)
from simcore.rinjonas.strategies.learned.suits import (
    HONOURS,
    MOST,
    PLAIN,
    holding,
    pattern,
    trumps_among,
)
from simcore.rinjonas.view import View, left_of

_MOST_BANKED = 20  # two tens

LAYOUT = Layout()
_section = LAYOUT.section
_TRUMPS_DEALT = _section(HONOURS**2 * MOST)
_STANDING = _section(DEALS, MARGINS)
_RULES = _section(*RULE_KINDS)
_SUIT_KEPT = _section(HONOURS * YES_NO * MOST, LAID_ASIDE + 1)
_BANKED = _section(_MOST_BANKED + 1, YES_NO)


@kernel
def dealer_rows(view: View) -> Rows:
    trumps, left = trumps_among(view.hand), left_of(view.seat)
    lead = view.totals[view.seat] - max(view.totals[left], view.totals[left_of(left)])
    return (
        row(_TRUMPS_DEALT, (trumps.full_shape,)),
        row(_STANDING, (view.deal, margin(view, lead))),
        row(_RULES, rule_kinds(view)),
    )


@kernel
def banked(pair: int) -> int:
    """The points of two cards, or of none."""
    return points(first(pair)) + points(last(pair))


@kernel
def _suit_kept(view: View, pair: int, suit: int) -> int:
    kept = holding(PLAIN, pattern(view.hand & ~pair, suit))
    return row(_SUIT_KEPT, (kept.full_shape, count(pattern(pair, suit))))


@kernel
def pair_rows(view: View, pair: int) -> Rows:
    return (
        _suit_kept(view, pair, 0),
        _suit_kept(view, pair, 1),
        _suit_kept(view, pair, 2),
        row(_BANKED, (banked(pair), flag(pair & TRUMPS))),
    )


@kernel
def candidates(view: View) -> int:
    """The cards worth a thought: no trump but the ten, unless plain cards run short."""
    if count(view.legal & ~(TRUMPS | TENS)) < LAID_ASIDE:
        return view.legal
    return view.legal & (~TRUMPS | TENS)
