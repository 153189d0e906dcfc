"""Gin's bit kernels against the referee, on hands so rich in melds that the melds collide."""

from random import Random

import pytest

from analysis.gin import card_names
from simcore.cards import NUMBERS, as_set
from simcore.gin import melds, showdown
from tests.referee import gin as referee

sizes = pytest.mark.parametrize("hands", [400, pytest.param(10_000, marks=pytest.mark.verify)])


def bits(cards):
    return as_set(NUMBERS[card] for card in cards)


def crowded(rng, size):
    """Cards from a few neighbouring ranks, which may reach round the corner."""
    width = rng.randint(-(-size // 4), 9)
    start = rng.randrange(13)
    ranks = (referee.RANKS * 2)[start : start + width]
    return rng.sample([rank + suit for rank in ranks for suit in referee.SUITS], size)


@sizes
def test_deadwood_and_melding_cards(hands):
    rng, contested = Random(1), 0
    for _ in range(hands):
        cards = crowded(rng, rng.choice([10, 11]))
        hand, left = bits(cards), card_names(melds.unmelded(bits(cards)))
        assert melds.deadwood(hand) == referee.count(left) == referee.deadwood(cards), cards
        assert referee.deadwood(set(cards) - set(left)) == 0, cards
        melding = [
            card
            for card in referee.DECK
            if card not in cards
            and any(meld <= {card, *cards} for meld in referee.melds_with(card))
        ]
        assert card_names(melds.melding_cards(hand)) == melding, cards
        contested += melds.in_sets(hand) & melds.in_runs(hand) != 0
    assert contested > hands / 4


@sizes
def test_best_discards(hands):
    rng, from_a_meld = Random(2), 0
    for _ in range(hands):
        cards = crowded(rng, 11)
        allowed, left = cards[: rng.choice([11, 10, 10, 3, 1])], referee.discards(cards)
        least = min(left[card] for card in allowed)
        best = bits(card for card in allowed if left[card] == least)
        assert melds.best_discards(bits(cards), bits(allowed)) == best, (cards, allowed)
        after_draw = melds.deadwood_after_draw(bits(cards[1:]), NUMBERS[cards[0]])
        assert after_draw == min(left[card] for card in cards[1:]), cards
        from_a_meld += not best & melds.unmelded(bits(cards))
    assert from_a_meld > hands / 20


@sizes
def test_spreads_and_layoffs(hands):
    rng, laying_off, pile_decides = Random(3), 0, 0
    for _ in range(hands):
        knocker = crowded(rng, 10)
        # The defender and the pile hold the nearest cards, so that many of them fit.
        middle = sum(referee.RANKS.index(card[0]) for card in knocker) / 10
        rest = [card for card in referee.DECK if card not in knocker]
        rest.sort(key=lambda card: abs(referee.RANKS.index(card[0]) - middle) + 6 * rng.random())
        near = rng.sample(rest[:18], 18)
        defender, pile = near[:10], near[10 : rng.randint(10, 18)]

        spread = referee.spread(knocker, pile)
        sets, runs = showdown.spread(bits(knocker), bits(pile))
        assert sets == bits(referee.union(spread & referee.SETS)), (knocker, pile)
        assert runs == bits(referee.union(spread & referee.RUNS)), (knocker, pile)

        laid = frozenset(card_names(showdown.best_layoffs(bits(defender), sets, runs)))
        assert laid in referee.layoff_choices(defender, spread), (spread, defender)
        least = referee.defence(defender, spread)
        assert referee.deadwood(set(defender) - laid) == least, (spread, defender)
        laying_off += len(laid) > 1
        pile_decides += showdown.spread(bits(knocker), 0) != (sets, runs)
    assert laying_off > hands / 10
    assert pile_decides > 0
