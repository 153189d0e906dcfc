"""What `master` is told of the cards, beyond what `expert` is."""

from simcore.bits import bit, count
from simcore.branchless import either
from simcore.cards import rank_of, suit_of
from simcore.evaluator import Layout, Rows, moved, row
from simcore.jit import kernel
from simcore.rinjonas.pack import TRUMP_LANE, TRUMPS, suit_cards
from simcore.rinjonas.rules import SEATS, TRICKS
from simcore.rinjonas.strategies.learned import card_facts, money, order_facts, pair_facts
from simcore.rinjonas.strategies.learned.facts import YES_NO, flag
from simcore.rinjonas.strategies.learned.money import money_rows
from simcore.rinjonas.strategies.learned.signals import SIGNALS, Shown, signals
from simcore.rinjonas.strategies.learned.suits import MANY, MOST, RANKS, SOME, holding, pattern
from simcore.rinjonas.view import View, left_of, unseen

_POINT_GRADES, _POINT_STEP = 8, 4

_LAYOUT = Layout(money.LAYOUT.rows)
_section = _LAYOUT.section
_SIDE_SIGNALS = _section(SIGNALS, SIGNALS, SOME, SOME)
_TRUMP_SIGNALS = _section(SIGNALS, SIGNALS, MOST)
_TRUMP_ORDER = _section(order_facts.ORDERS, SEATS)
_TRUMPS_SPENT = _section(SEATS, MANY, MANY)
_SEAT = _section(SEATS, SEATS, YES_NO, _POINT_GRADES)

_OWN_SIGNALS = _section(YES_NO, SIGNALS, SIGNALS, MANY)
_OWN_ROLE = _section(YES_NO, SEATS, YES_NO, MANY, SOME)
_LEFT_OUT = _section(YES_NO, _POINT_GRADES, SOME, SOME)
_OWN_SEAT = _section(SEATS, YES_NO, YES_NO, YES_NO, RANKS)
_OWN_LENGTH = _section(YES_NO, TRICKS, MANY, YES_NO)
_FOLLOWED = _section(YES_NO, YES_NO, SIGNALS, MANY, SOME)

# Leading and following have rows of their own, and so has laying aside.
_CARD_ROWS = _LAYOUT.rows
_PAIR_START = 2 * _CARD_ROWS
_PAIRS = Layout(pair_facts.LAYOUT.rows)
_SIDES_KEPT = _PAIRS.section(MOST, MOST, MOST)
_TURNED_KEPT = _PAIRS.section(YES_NO, RANKS)
_MONEY_START = _PAIR_START + _PAIRS.rows - card_facts.LAYOUT.rows
_ORDER_START = _MONEY_START + money.LAYOUT.rows
_ORDER_ROWS = order_facts.LAYOUT.rows
ROWS = _ORDER_START + 2 * _ORDER_ROWS
ROWS_PICKED = 49


@kernel
def _few(cards: int, kinds: int) -> int:
    return min(count(cards), kinds - 1)


@kernel
def _role(view: View) -> int:
    """How many seats I sit to the dealer's left."""
    return either(view.seat < view.dealer, SEATS, 0) + view.seat - view.dealer


@kernel
def _side_signals(view: View, seen: Shown, suit: int) -> int:
    mine, out = pattern(view.hand, suit), pattern(unseen(view), suit)
    return row(
        _SIDE_SIGNALS,
        (*signals(seen, suit), min(count(out) + 1 >> 1, SOME - 1), _few(mine, SOME)),
    )


@kernel
def _start(leading: bool) -> int:
    return 0 if leading else _CARD_ROWS


@kernel
def _order_start(leading: bool) -> int:
    return _ORDER_START + (0 if leading else _ORDER_ROWS)


@kernel
def situation_rows(view: View, seen: Shown, leading: bool) -> Rows:
    role, pot = _role(view), min(view.trick_points // 3, _POINT_GRADES - 1)
    spent = _few(seen.by_left & TRUMPS, MANY), _few(seen.by_right & TRUMPS, MANY)
    reading = (
        _side_signals(view, seen, 0),
        _side_signals(view, seen, 1),
        _side_signals(view, seen, 2),
        row(_TRUMP_SIGNALS, (*signals(seen, TRUMP_LANE), _few(unseen(view) & TRUMPS, MOST))),
        row(_TRUMP_ORDER, (order_facts.order(view, TRUMP_LANE), role)),
        row(_TRUMPS_SPENT, (role, *spent)),
        row(_SEAT, (view.position, role, flag(view.winning == left_of(view.seat)), pot)),
    )
    rows = card_facts.situation_rows(view, leading) + money_rows(view) + reading
    exact = order_facts.situation_rows(view, seen, role)
    return moved(rows, _start(leading)) + moved(exact, _order_start(leading))


@kernel
def card_rows(view: View, seen: Shown, leading: bool, suit: int, card: int) -> Rows:
    rank = rank_of(card)
    trump, out = flag(suit == TRUMP_LANE), unseen(view) & suit_cards(suit)
    higher, lower = _few(out & -bit(card), SOME), _few(out & bit(card) - 1, SOME)
    rich = min(holding(trump, pattern(out, suit)).points // _POINT_STEP, _POINT_GRADES - 1)
    length, turned = _few(out, MANY), out >> view.turned & 1
    wins = 0 if leading else card_facts.winning_cards(view) >> card & 1
    led = suit if leading else suit_of(view.led)
    behind, led_out = signals(seen, led)[0], _few(unseen(view) & suit_cards(led), MANY)
    reading = (
        row(_OWN_SIGNALS, (trump, *signals(seen, suit), length)),
        row(_OWN_ROLE, (trump, _role(view), turned, length, higher)),
        row(_LEFT_OUT, (trump, rich, lower, higher)),
        row(
            _OWN_SEAT, (view.position, flag(view.winning == left_of(view.seat)), wins, trump, rank)
        ),
        row(
            _OWN_LENGTH, (trump, view.trick, _few(view.hand & suit_cards(suit), MANY), flag(higher))
        ),
        row(_FOLLOWED, (wins, flag(view.position == 1), behind, led_out, higher)),
    )
    rows = card_facts.card_rows(view, leading, suit, card) + reading
    exact = order_facts.card_rows(view, seen, _role(view), suit, card)
    return moved(rows, _start(leading)) + moved(exact, _order_start(leading))


@kernel
def dealer_rows(view: View) -> Rows:
    return moved(pair_facts.dealer_rows(view), _PAIR_START) + moved(money_rows(view), _MONEY_START)


@kernel
def pair_rows(view: View, pair: int) -> Rows:
    kept = view.hand & ~pair
    one, other, short = (
        _few(pattern(kept, 0), MOST),
        _few(pattern(kept, 1), MOST),
        _few(pattern(kept, 2), MOST),
    )
    lengths = (
        row(_SIDES_KEPT, (min(one, other), max(one, other), short)),
        row(_TURNED_KEPT, (kept >> view.turned & 1, rank_of(view.turned))),
    )
    return moved(pair_facts.pair_rows(view, pair) + lengths, _PAIR_START)
