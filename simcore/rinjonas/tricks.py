"""Which cards may be played or laid aside, and which card wins."""

from simcore.bits import NO_CARD, bit, count, last, otherwise
from simcore.jit import kernel
from simcore.rinjonas.pack import ACES, BOWERS, TENS, TRUMPS, same_suit
from simcore.rinjonas.rules import LAID_ASIDE, Rules


@kernel
def legal_cards(hand: int, led: int) -> int:
    """Follow suit, else trump, else anything. `led` is NO_CARD for the leader."""
    if led == NO_CARD:
        return hand
    return otherwise(hand & same_suit(led), otherwise(hand & TRUMPS, hand))


@kernel
def trick_winner(trick: int, led: int) -> int:
    """The card that wins among a trick's cards."""
    return last(trick & (same_suit(led) | TRUMPS))


@kernel
def beating(cards: int, best: int) -> int:
    """Those of the cards that would beat the card now winning a trick."""
    return cards & (same_suit(best) | TRUMPS) & -bit(best + 1)


@kernel
def discardable(hand: int) -> int:
    return hand & ~(BOWERS | ACES)


@kernel
def may_lay_aside(rules: Rules, hand: int, pair: int) -> bool:
    """Whether the dealer may lay this set of cards aside."""
    if count(pair) != LAID_ASIDE or pair & ~discardable(hand):
        return False
    return not (rules.at_most_one_ten and count(pair & TENS) == LAID_ASIDE)


@kernel
def partners(rules: Rules, hand: int, card: int) -> int:
    """The cards that may be laid aside together with this one."""
    others = discardable(hand) & ~bit(card)
    return others & ~TENS if rules.at_most_one_ten and bit(card) & TENS else others
