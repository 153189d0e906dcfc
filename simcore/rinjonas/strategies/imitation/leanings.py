"""What `imitate` fits: `heuristic`, with leanings that let it play like many more people."""

from math import inf

from simcore.bits import bit, count, first, holds, rest
from simcore.cards import rank_of
from simcore.engine import BuiltIn
from simcore.jit import kernel
from simcore.parameters import Parameters
from simcore.rinjonas.pack import ACES, BLANKS, TENS, TRUMPS, points, same_suit
from simcore.rinjonas.strategies import simple
from simcore.rinjonas.strategies.heuristic import cardplay, discards
from simcore.rinjonas.strategies.heuristic.parameters import PARAMETERS as HEURISTICS
from simcore.rinjonas.strategies.learned import master
from simcore.rinjonas.tricks import beating
from simcore.rinjonas.view import View

_PARAMETERS = Parameters(HEURISTICS)


def _leanings(when: str, most: float, **towards: str) -> int:
    """Returns the place of the first."""
    for name, what in towards.items():
        _PARAMETERS.add(name, 0.0, -most, most, f"{when}: the worth of {what}.")
    return len(_PARAMETERS) - len(towards)


_ASIDE = _leanings("Laying aside", 40, aside_simple="simple's pair", aside_master="master's")
_LEADING = _leanings(
    "Leading",
    40,
    lead_simple="simple's card",
    lead_master="master's card",
    lead_trump="a trump",
    lead_ace="a plain ace",
    lead_ten="a plain ten",
    lead_blank="a card without points",
    lead_long="five cards in the suit",
    lead_high="five steps up in rank",
)
_FOLLOWING = _leanings(
    "Following",
    40,
    follow_simple="simple's card",
    follow_master="master's card",
    second_wins="beating the lead",
    last_wins="taking the trick when last",
    win_rich="ten points on a winning card",
    lose_rich="ten points on a losing card",
    win_high="five steps up in a winning card",
    lose_high="five steps up in a losing card",
    throw_long="five cards in a suit thrown from",
)
_REASON = _PARAMETERS.add(
    "reckoning", 1.0, 0, 1, "How much heuristic's own worth of a move counts."
)
_STEPS, _RICH = 5, 10


@kernel
def _leaning(view: View, start: int, amounts: tuple[float, ...]) -> float:
    worth = 0.0
    for at, amount in enumerate(amounts):
        worth += view.settings[start + at] * amount
    return worth


@kernel
def lay_aside(view: View) -> int:
    pairs = discards.lay_aside(view), simple.lay_aside(view), master.lay_aside(view)
    best, highest = 0, -inf
    for pair in pairs:
        worth = view.settings[_REASON] * discards.worth_of(view, pair)
        worth += _leaning(view, _ASIDE, (1.0 * (pair == pairs[1]), 1.0 * (pair == pairs[2])))
        if worth > highest:
            best, highest = pair, worth
    return best


@kernel
def _leanings_to(view: View, card: int, simples: int, masters: int) -> float:
    length, height = count(view.hand & same_suit(card)) / _STEPS, rank_of(card) / _STEPS
    votes, plain = (1.0 * (card == simples), 1.0 * (card == masters)), bit(card) & ~TRUMPS
    if not view.position:
        kinds = 1.0 * (not plain), 1.0 * (plain & ACES != 0), 1.0 * (plain & TENS != 0)
        return _leaning(view, _LEADING, (*votes, *kinds, 1.0 * holds(BLANKS, card), length, height))
    wins, rich = 1.0 * (beating(bit(card), view.best) != 0), points(card) / _RICH
    places = wins * (view.position == 1), wins * (view.position != 1)
    amounts = wins * rich, (1 - wins) * rich, wins * height, (1 - wins) * height
    return _leaning(view, _FOLLOWING, (*votes, *places, *amounts, length))


@kernel
def play(view: View) -> int:
    best, highest, cards = first(view.legal), -inf, view.legal
    if not rest(cards):
        return best
    simples = simple.follow(view) if view.position else simple.lead(view)
    masters = master.follow(view) if view.position else master.lead(view)
    while cards:
        card, cards = first(cards), rest(cards)
        worth = view.settings[_REASON] * cardplay.worth_of(view, card)
        worth += _leanings_to(view, card, simples, masters)
        if worth > highest:
            best, highest = card, worth
    return best


IMITATION = BuiltIn(
    "A player as imitate fits one: heuristic's habits, and further leanings.",
    (lay_aside, play, play),
    _PARAMETERS,
    master.SHAPE,
)
