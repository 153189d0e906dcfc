"""The player of the printed Gin card. With every parameter false, it plays as `simple` does."""

from typing import Any

import numba

from analysis import gin
from analysis.studies import Example, Step, Tip

ACES = gin.card_set("AC AD AH AS")
LOW_CARDS = gin.card_set([rank + suit for rank in "A23" for suit in "CDHS"])
ENOUGH_FOR_GIN = 4

DRAW = Step(
    "Draw",
    otherwise="take the face-up card if it would be in a meld; if not, draw or pass.",
    terms={
        "Meld": "three or four of a rank, or a run of three or more in a suit.",
        "Loose cards": "those left over when you meld so that they count least (on a tie, meld "
        "the set, not the run). Their count is your deadwood.",
        "Neighbours": "cards of the same rank, or at most two apart in a suit. Those of 7S are "
        "the other sevens and 5S 6S 8S 9S.",
    },
)
FIRST_CARD = Tip(
    step=DRAW,
    headline="The first face-up card is free",
    help="When you are offered the card turned up at the deal, take it if it is a neighbour of "
    "one of your loose cards, meld or no meld.",
    example=Example(
        "2C 3C 4C AD 5S 6H 8S 9D JC KH",
        "take 9C",
        "It pairs your nine.",
        {"upcard": "9C", "turn": 1},
    ),
)
MORE_MELDED = Tip(
    step=DRAW,
    headline="Do not rob one meld to make another",
    help="Take the face-up card only if, counting it, you then hold more melded cards than now. "
    "A chance to knock is no exception.",
    example=Example(
        "7C 8C 9C 9H 2S 3D 5H 6D JS KD",
        "draw from the stock",
        "Three nines would break your run.",
        {"upcard": "9S", "turn": 3},
    ),
)


@gin.replaces("take", base="simple")
def drawing(view: Any, first_card: Any = FIRST_CARD, more_melded: Any = MORE_MELDED) -> bool:
    """Draws as the card says."""
    loose = gin.unmelded(view.hand)
    if first_card and view.turns == 0 and gin.near(view.upcard) & loose:
        return True
    if more_melded:
        return gin.count(gin.unmelded(view.hand | gin.bit(view.upcard))) <= gin.count(loose)
    return gin.holds(gin.melding_cards(view.hand), view.upcard)


DISCARD = Step(
    "Discard",
    unless="some discard would let you knock",
    otherwise="throw the card that leaves least deadwood, regrouping if need be. On a tie, throw "
    "the higher rank (K before Q, J, 10), and then ♠ before ♥, ♦, ♣. If you have just taken back "
    "your own discard, keep any card that you swapped with it before.",
)
KEEP_LOW = Tip(
    step=DISCARD,
    headline="Keep aces, twos and threes",
    help="Choose your discard among your loose cards of four and up.",
    example=Example(
        "4C 5C 6C 9H 9S JD QD 6H 7H AS 2D",
        "discard QD",
        "The ace and two have no neighbour, but stay.",
    ),
)
KEEP_NEIGHBOURS = Tip(
    step=DISCARD,
    headline="Throw the loneliest card, not the highest",
    help="Throw the card with fewest neighbours among all your other loose cards, low ones too.",
    example=Example(
        "2C 3C 4C KS KH TD JD 8C 8S 9S 5H", "discard 5H", "Only the five has no neighbour."
    ),
)
THROWN_RANK = Tip(
    step=DISCARD,
    headline="Throw a rank that has gone before",
    help="Of equally lonely cards, throw one whose rank still lies in the discard pile.",
    example=Example(
        "2C 3C 4C 5D 5H 5S TD JD AS KH 8C",
        "discard 8C",
        "King and eight are both alone, but an eight has gone.",
        {"discards": "8H QS"},
    ),
)


@numba.njit
def loneliest(cards: int, loose: int) -> int:
    found, fewest = 0, gin.count(loose)
    for each in gin.each(cards & loose):
        neighbours = gin.count(gin.near(each) & loose)
        if neighbours < fewest:
            found, fewest = 0, neighbours
        if neighbours == fewest:
            found |= gin.bit(each)
    return found


@numba.njit
def ranks_of(cards: int) -> int:
    ranks = 0
    for each in gin.each(cards):
        ranks |= ACES << gin.rank_of(each)
    return ranks


@numba.njit
def highest(cards: int) -> int:
    """By rank, then by suit."""
    best = gin.first(cards)
    for each in gin.each(cards):
        if gin.rank_of(each) >= gin.rank_of(best):
            best = each
    return best


@numba.njit
def unrepeated(view: Any) -> int:
    """The discards that repeat no swap of mine, or two players could trade cards for ever."""
    swapped = 0
    if gin.holds(view.my_discards, view.drawn):
        for turn in range(view.turns % 2, view.turns, 2):
            pair = gin.bit(view.drew[turn]) | gin.bit(view.threw[turn])
            if gin.holds(pair, view.drawn):
                swapped |= pair
    return view.legal & ~swapped or view.legal


@gin.replaces("discard", base=drawing)
def discarding(
    view: Any,
    keep_low: Any = KEEP_LOW,
    keep_neighbours: Any = KEEP_NEIGHBOURS,
    thrown_rank: Any = THROWN_RANK,
    fixed_ties: bool = True,
) -> int:
    """Discards as the card says. Without `fixed_ties`, chance settles a tie."""
    choice, loose = unrepeated(view), gin.unmelded(view.hand)
    if gin.deadwood_kept(view, gin.first(gin.best_discards(view.hand, choice))) > view.knock_limit:
        if keep_low:
            choice = choice & loose & ~LOW_CARDS or choice
        if keep_neighbours:
            choice = loneliest(choice, loose) or choice
        if thrown_rank:
            choice = choice & loose & ranks_of(view.pile) or choice
    choice = gin.best_discards(view.hand, choice)
    return highest(choice) if fixed_ties else gin.random_card(view, choice)


KNOCK = Step("Knock", otherwise="knock as soon as you may.")
PLAY_FOR_GIN = Tip(
    step=KNOCK,
    headline="Play on when gin is close",
    help="With your discard chosen, count the unseen cards that would give you gin on the next "
    "draw, regrouping if need be. With four or more, do not knock, unless you have gin now.",
    example=Example(
        "3C 4C 5C 7H 8H 9H QS QD QH 2D KC",
        "discard KC",
        "Do not knock: 2C 6C 6H TH or QC makes gin.",
    ),
)


@gin.replaces("knock", base=discarding)
def card(view: Any, play_for_gin: Any = PLAY_FOR_GIN) -> bool:
    """Does what the printed Gin card says."""
    return view.deadwood == 0 or not (play_for_gin and gin.gin_cards(view) >= ENOUGH_FOR_GIN)
