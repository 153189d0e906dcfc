"""Drawing a plausible hand for the opponent: a log-linear score, and a short chain of swaps."""

from math import exp
from typing import Annotated

import numpy as np

from simcore.bits import bit, count, first, holds, rest, when
from simcore.cards import WORD, gather
from simcore.gin.advice.evidence import GROUPS, Evidence
from simcore.gin.melds import (
    NO_HAND_IS_WORSE,
    PICTURE_VALUE,
    in_runs,
    in_sets,
    melding_cards,
    paired_ranks,
    top_value,
    total_value,
    unmelded,
    value,
)
from simcore.gin.rules import DECK_SIZE, HAND_SIZE
from simcore.gin.showdown import fits
from simcore.jit import kernel
from simcore.records import Array, Record
from simcore.rng import random_below, random_fraction, shuffle

# The weights are fitted to this very chain, so a change to these numbers needs a new fit.
SWAPS = 320
_SWAPS_PER_BREAK = 4  # only one in so many may break a meld, which is seldom accepted
_SWAPS_PER_BURIED = 4

_ROLES = 3  # a card is melded, or waits with another for a third, or is idle
_BAND_ENDS = (*range(11), 13, 17, 23, 31, 42, NO_HAND_IS_WORSE)
_BANDS = np.searchsorted(_BAND_ENDS, np.arange(NO_HAND_IS_WORSE))
_TALLIES = 24
_MELD, _FEW_LOOSE = 3, 4

# Where each kind of term starts among the weights.
_DEADWOOD = GROUPS * _ROLES
_LOOSE = _DEADWOOD + len(_BAND_ENDS)
_TALLY = _LOOSE + HAND_SIZE + 1
_BURIED = _TALLY + _TALLIES
TERMS = _BURIED + 1


class Sampler(Record):
    rng: int
    evidence: Evidence
    weights: Annotated[Array, np.float64, (TERMS,)]
    card_weights: Annotated[Array, np.float64, (WORD, _ROLES)]
    listed: Annotated[Array, np.int8, (DECK_SIZE,)]
    cards: Annotated[Array, np.int8, (DECK_SIZE,)]  # the unseen ones, the opponent's first


@kernel
def _idle(loose: int) -> int:
    return loose & ~(paired_ranks(loose) | loose << 1 | loose >> 1 | loose << 2 | loose >> 2)


@kernel
def _gin_chances(evidence: Evidence, hand: int, loose: int, deadwood: int) -> tuple[int, ...]:
    """A good player who could have knocked, and did not, is waiting for gin."""
    sets, one_loose = in_sets(hand ^ loose), count(loose) == 1
    extensions = fits(sets, hand ^ loose ^ sets) & ~(hand | evidence.pile)
    outs = when(one_loose, extensions) | when(count(loose) <= _MELD, melding_cards(loose))
    ways, waiting = count(outs & ~(hand | evidence.pile)), deadwood <= evidence.knock_limit
    return (
        count(extensions),
        ways,
        ways * one_loose,
        ways * waiting,
        count(outs & evidence.unseen & ~hand),
        int(waiting & (ways == 0)),
        int(waiting & one_loose),
    )


@kernel
def _prospects(evidence: Evidence, hand: int, loose: int, deadwood: int) -> tuple[int, ...]:
    """How near the hand is to a knock, and to its next meld."""
    draws = melding_cards(loose)
    live, few = draws & ~evidence.pile, count(loose) <= _FEW_LOOSE
    return (
        int(deadwood <= evidence.knock_limit),
        int(deadwood - top_value(loose) < evidence.knock_limit),
        int(live == 0),
        int(live == 0 and not few),
        count(live),
        count(live) * few,
        count(live & evidence.unseen),
        count(draws & evidence.pile),
        count(melding_cards(hand) & ~evidence.pile),
        count(melding_cards(hand) & ~evidence.pile) * few,
        count(loose & ~(in_runs(loose | live) | in_sets(loose | live))),
        count(in_sets(hand ^ loose)),
    )


@kernel
def _tallies(evidence: Evidence, hand: int, loose: int, deadwood: int) -> tuple[int, ...]:
    """With those, the cards that the hand could use, which its owner would not have let go."""
    useful, draws = melding_cards(hand), melding_cards(loose)
    refused = (
        count(useful & evidence.passes),
        count(useful & evidence.discards),
        count(useful & evidence.last_pass),
        count(useful & evidence.last_discard),
        count(draws & (evidence.passes | evidence.discards)),
    )
    hopes = _prospects(evidence, hand, loose, deadwood)
    return refused + hopes + _gin_chances(evidence, hand, loose, deadwood)


@kernel
def _score(sampler: Sampler, hand: int, loose: int) -> float:
    """The weights times `count_terms`, found faster."""
    weights, deadwood, idle = sampler.weights, total_value(loose), _idle(loose)
    score, other = weights[_DEADWOOD + _BANDS[deadwood]], weights[_LOOSE + count(loose)]
    tallies = _tallies(sampler.evidence, hand, loose, deadwood)
    # Three sums, since each addition must wait for the one before it.
    for at in range(0, _TALLIES, 2):
        score += weights[_TALLY + at] * tallies[at]
        other += weights[_TALLY + at + 1] * tallies[at + 1]
    held = 0.0
    for _ in range(HAND_SIZE):
        card, hand = first(hand), rest(hand)
        held += sampler.card_weights[np.uint64(card), (loose >> card & 1) + (idle >> card & 1)]
    return score + other + held


@kernel
def count_terms(evidence: Evidence, hand: int, buried: int, terms: Array) -> None:
    """What each weight is multiplied by. A fit makes their means the same as in real hands."""
    loose = unmelded(hand)
    deadwood, idle = total_value(loose), _idle(loose)
    terms[:] = 0
    for role, cards in enumerate((hand ^ loose, loose ^ idle, idle)):
        for group in range(GROUPS):
            terms[group * _ROLES + role] = count(cards & evidence.groups[group])
    terms[_DEADWOOD + _BANDS[deadwood]] = terms[_LOOSE + count(loose)] = 1
    for at, tally in enumerate(_tallies(evidence, hand, loose, deadwood)):
        terms[_TALLY + at] = tally
    terms[_BURIED] = total_value(buried) / PICTURE_VALUE


@kernel
def weigh_cards(sampler: Sampler) -> None:
    """Once the evidence and the weights are in place, before any hand is drawn."""
    sampler.card_weights[:] = 0
    for group in range(GROUPS):
        cards = sampler.evidence.groups[group]
        while cards:
            card, cards = first(cards), rest(cards)
            for role in range(_ROLES):
                sampler.card_weights[card, role] += sampler.weights[group * _ROLES + role]


@kernel
def lay_out(sampler: Sampler, cards: int, places: Array) -> None:
    """Put the cards in the first so many places, in random order."""
    size = count(cards)
    for at in range(size):
        sampler.listed[at], cards = first(cards), rest(cards)
    shuffle(sampler, places, sampler.listed[:size])


@kernel
def _accepts(chance: float, gain: float) -> bool:
    """Whether `chance < exp(gain)`. Most swaps lose so much that a bound on that settles it."""
    loss = max(-gain, 0.0)
    return chance * (1 + loss * (1 + loss * (1 / 2 + loss / 6))) < 1 and chance < exp(gain)


@kernel
def draw_hand(sampler: Sampler) -> int:
    """Start from random cards, and accept swaps by Metropolis's rule. No hand is ruled out."""
    evidence, cards = sampler.evidence, sampler.cards
    hidden = HAND_SIZE - count(evidence.known)
    others = count(evidence.unseen) - hidden
    lay_out(sampler, evidence.unseen, cards)
    hand = evidence.known | gather(cards, 0, hidden)
    if not (evidence.has_moved and hidden):
        return hand
    loose = unmelded(hand)
    score = _score(sampler, hand, loose)
    for swap in range(SWAPS):
        out = random_below(sampler, hidden)
        if swap % _SWAPS_PER_BREAK and not holds(loose, cards[out]):
            continue
        into = hidden + random_below(sampler, others)
        tried = hand ^ bit(cards[out]) ^ bit(cards[into])
        tried_loose = unmelded(tried)
        tried_score = _score(sampler, tried, tried_loose)
        if _accepts(random_fraction(sampler), tried_score - score):
            hand, loose, score = tried, tried_loose, tried_score
            cards[out], cards[into] = cards[into], cards[out]
    return hand


@kernel
def draw_buried(sampler: Sampler, hand: int) -> int:
    """The forgotten cards of the pile, likewise. Players throw high cards more than low ones."""
    evidence, cards = sampler.evidence, sampler.cards
    size, left = evidence.forgotten, evidence.unseen & ~hand
    if not size:
        return 0
    lay_out(sampler, left, cards)
    lean = sampler.weights[_BURIED] / PICTURE_VALUE
    for swap in range(size * _SWAPS_PER_BURIED * evidence.has_moved):
        out, into = swap % size, size + random_below(sampler, count(left) - size)
        if random_fraction(sampler) < exp(lean * (value(cards[into]) - value(cards[out]))):
            cards[out], cards[into] = cards[into], cards[out]
    return gather(cards, 0, size)
