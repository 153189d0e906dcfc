"""The player of the printed Rinjonas card. With every parameter false, it plays as `simple`."""

from typing import Any

import numba

from analysis import rinjonas
from analysis.rinjonas import ACES, BLANKS, JACKS, KINGS, QUEENS, TENS, TRUMPS
from analysis.studies import Example, Step, Tip

LEFT, RIGHT = rinjonas.bit(rinjonas.LEFT_BOWER), rinjonas.bit(rinjonas.RIGHT_BOWER)
LAST = 2


@numba.njit
def cheapest(cards: int) -> int:
    return rinjonas.first(
        cards & BLANKS or cards & JACKS or cards & QUEENS or cards & KINGS or cards & TENS or cards
    )


@numba.njit
def by_length(cards: int, hand: int, longest: bool) -> int:
    """Those of the cards whose suit is the longest in the hand, or else the shortest."""
    found, best = 0, 0
    for each in rinjonas.each(cards):
        length = rinjonas.count(hand & rinjonas.same_suit(each))
        if not found or (length > best if longest else length < best):
            found, best = 0, length
        if length == best:
            found |= rinjonas.bit(each)
    return found


@numba.njit
def unbeaten(view: Any, cards: int) -> int:
    """Those above every unseen card of their suit."""
    found = 0
    for each in rinjonas.each(cards):
        if not rinjonas.higher(rinjonas.unseen(view), each):
            found |= rinjonas.bit(each)
    return found


LAY_ASIDE = Step(
    "Lay aside",
    otherwise="take the side card worth most points, or else your lowest trump. Do all this "
    "again for the second card.",
    terms={
        "Bowers": "the jack of trumps (right) and the other jack of its colour (left). Both are "
        "trumps, which makes nine.",
        "Side card": "any card that is no trump.",
        "Out": "not dealt to you, and still to be played.",
        "Cheapest": "worth fewest points (bower 12, ace 11, ten 10, king 4, queen 3, jack 2).",
        "Ties": "settle them last. Part first with the colour that is not trumps, ♣ before ♠ and "
        "♦ before ♥, and with trumps last. Within a suit, the lower card goes.",
    },
)
EMPTY_A_SUIT = Tip(
    step=LAY_ASIDE,
    headline="As dealer, empty a suit",
    help="Lay aside a card of your shortest side suit, then count again for the second. An ace "
    "adds to the length but must stay, so pass over a lone ace.",
    example=Example(
        "JH AH 9H 7H AS TS 8S TC KC 7C QD 8D",
        "lay aside QD 8D",
        "Now you can trump diamonds.",
        {"turned": "9H"},
    ),
)


@numba.njit
def one_aside(hand: int, allowed: int, empty_a_suit: bool) -> int:
    side = allowed & ~TRUMPS
    if empty_a_suit:
        side = by_length(side, hand, False)
    return rinjonas.first(
        side & TENS or side & KINGS or side & QUEENS or side & JACKS or side or allowed
    )


@rinjonas.replaces("lay_aside", base="simple")
def dealing(view: Any, empty_a_suit: Any = EMPTY_A_SUIT) -> int:
    """Lays aside as the card says."""
    one = one_aside(view.hand, view.legal, empty_a_suit)
    others = rinjonas.partners(view.rules, view.hand, one)
    other = one_aside(view.hand ^ rinjonas.bit(one), others, empty_a_suit)
    return rinjonas.bit(one) | rinjonas.bit(other)


LEAD = Step(
    "Lead", otherwise="lead a side ace; else your cheapest side card; else your cheapest trump."
)
DRAW_TRUMPS = Tip(
    step=LEAD,
    headline="Draw trumps when you own them",
    help="If some trumps are out, but fewer than you hold, lead your cheapest trump that none "
    "of them beats.",
    example=Example(
        "JH KH QH 9H 7H AS 8S KC 7C 9D",
        "lead JH",
        "You hold five trumps, and four are out.",
        {"turned": "8H"},
    ),
)
MAKE_THEM_TRUMP = Tip(
    step=LEAD,
    headline="Make them spend trumps",
    help="Lead a side suit that an opponent has failed to follow, but not its ace or ten.",
    example=Example(
        "KH 9S QS KC 8C 7C QD 8D",
        "lead 9S",
        "Spades were trumped, and can be again.",
        {"turned": "9H", "played": "AS 7S 7H 7D 9D AD"},
    ),
)
CASH_TENS = Tip(
    step=LEAD,
    headline="Cash your aces and top tens",
    help="Lead a side ace, or a side ten whose ace is yours or has been played.",
    example=Example(
        "QH 8H TS 9S KC 8C 7C QD 7D",
        "lead TS",
        "Your ace has made the ten the top spade.",
        {"turned": "9H", "played": "AS 7S JS"},
    ),
)
LONG_SUIT = Tip(
    step=LEAD,
    headline="Lead from length",
    help="Of the side suits still open to you, lead the one that is longest in your hand.",
    example=Example(
        "QH 8H KS QS JS 9S KC 7C QD 8D",
        "lead 9S",
        "It is the cheapest of your four spades.",
        {"turned": "9H"},
    ),
)


@numba.njit
def not_followed(view: Any, cards: int) -> int:
    found = 0
    for each in rinjonas.each(cards):
        if rinjonas.opponents_void(view, each):
            found |= rinjonas.bit(each)
    return found


@rinjonas.replaces("lead", base=dealing)
def leading(
    view: Any,
    draw_trumps: Any = DRAW_TRUMPS,
    make_them_trump: Any = MAKE_THEM_TRUMP,
    cash_tens: Any = CASH_TENS,
    long_suit: Any = LONG_SUIT,
) -> int:
    """Leads as the card says."""
    choice, trumps_out = view.hand, rinjonas.count(rinjonas.unseen(view) & TRUMPS)
    if draw_trumps and 0 < trumps_out < rinjonas.count(view.hand & TRUMPS):
        choice = unbeaten(view, choice & TRUMPS) or choice
    if make_them_trump:
        choice = not_followed(view, choice & ~(TRUMPS | ACES | TENS)) or choice
    if cash_tens:
        choice = unbeaten(view, choice & ~TRUMPS & TENS) | choice & ~TRUMPS & ACES or choice
    if long_suit:
        choice = by_length(choice & ~TRUMPS, view.hand, True) or choice
    return cheapest(choice & ~TRUMPS & ACES or choice & ~TRUMPS or choice)


FOLLOW = Step(
    "Follow",
    otherwise="if you play second, and hold the ace of the side suit led, play it. Otherwise play "
    "your lowest card that beats the trick so far, or with none, your cheapest.",
)
SAVE_LEFT_BOWER = Tip(
    step=FOLLOW,
    headline="Bring the left bower home",
    help="While the right bower is out, play the left as soon as you are last to a trick or are "
    "trumping a side suit.",
    example=Example(
        "JD 8H AC QC 9C 7C KD QD 8D 7D",
        "play JD",
        "Later it may be caught and fined.",
        {"turned": "9H", "played": "KS"},
    ),
)
KEEP_RIGHT_BOWER = Tip(
    step=FOLLOW,
    headline="Let the right bower wait for the left",
    help="While the left bower is out, keep the right if you may play any other card.",
    example=Example(
        "JH 8H AS 9S 7S KC 8C 7C QD 8D",
        "play 8H",
        "Catching the left earns a fine.",
        {"turned": "9H", "played": "KH"},
    ),
)
WIN_WITH_TEN = Tip(
    step=FOLLOW,
    headline="Win with the ten",
    help="When you are last to a trick, win it with a ten if you can, even the ten of trumps.",
    example=Example(
        "QH 8H TS KS 7S KC 8C 7C QD 8D",
        "play TS",
        "The king would win too, but for less.",
        {"turned": "QH", "discards": "9D 7D", "played": "9S JS"},
    ),
)


@rinjonas.replaces("follow", base=leading)
def card(
    view: Any,
    save_left_bower: Any = SAVE_LEFT_BOWER,
    keep_right_bower: Any = KEEP_RIGHT_BOWER,
    win_with_ten: Any = WIN_WITH_TEN,
) -> int:
    """Does what the printed Rinjonas card says."""
    choice, out, is_last = view.legal, rinjonas.unseen(view), view.position == LAST
    if save_left_bower and out & RIGHT and (is_last or not rinjonas.holds(TRUMPS, view.led)):
        choice = choice & LEFT or choice
    if keep_right_bower and out & LEFT:
        choice = choice & ~RIGHT or choice
    if win_with_ten and is_last:
        choice = rinjonas.beating(choice & TENS, view.best) or choice
    winners = rinjonas.beating(choice, view.best)
    if winners and (is_last or winners & TRUMPS):
        return rinjonas.first(winners)
    return cheapest(winners & ACES or winners or choice)
