"""Fit the model of a Gin opponent's hand on simulated play: `python -m training.gin_worlds`."""

from functools import partial
from random import Random

import numpy as np
from numba import njit

from analysis import gin
from analysis.advice.population import drawn_player
from analysis.gin.advice.opponent_models import HANDS, POPULATION
from analysis.gin.advice.traits import traits_of
from analysis.model.strategy import Strategy
from analysis.running.kernel_call import SeatedKernel
from analysis.running.seating import Seating
from simcore.bits import NO_CARD, bit, first, rest
from simcore.cards import PACK
from simcore.engine import Players
from simcore.gin.advice.evidence import Evidence, gather_evidence
from simcore.gin.advice.hands import TERMS, Sampler, count_terms, weigh_cards
from simcore.gin.advice.worlds import draw_hidden
from simcore.gin.match import begin_match, match_is_over, pass_the_deal
from simcore.gin.play import ask, is_forced, make
from simcore.gin.table import KNOCKING, Table, deal
from simcore.gin.view import View
from simcore.order import OVER
from simcore.records import Array, blank
from simcore.rng import derive, random_below, random_fraction, shuffle_pack
from training.fitting import Round, fit

RULES = {  # with the share of the examples that each gives
    "hollywood": 0.5,
    "eaai": 0.25,
    "oklahoma": 0.15,
    "classic": 0.04,
    "modern": 0.04,
    "standard:knock_limit=0": 0.02,
}
EXAMPLES_PER_ROUND = 32_768
ROUNDS = 450
_TABLES, _TABLES_PER_ROUND, _BUILT_IN = 1_200, 64, 0.4

_KEPT, _KEPT_KNOCKS = 0.15, 0.5  # a hand's decisions are much alike
_BLURRED, _TAKES_FORGOTTEN = 0.25, 0.15
# A short chain cannot match every mean, and would drive some weights up without end.
_RESTRAINT = 1e-4
_OUTPUT_SCALE = 0.2  # large first errors would switch most hidden units off for good


@njit
def blur(view: View, table: Table) -> int:
    """Forget as a person might, and return the cards of the pile that were forgotten."""
    top = 0 if view.upcard == NO_CARD else bit(view.upcard)
    recalled = random_below(table, 3) * random_below(table, 3)
    for turn in range(view.turns - recalled):
        view.drew[turn] = NO_CARD
        if turn < view.turns - 1 or not top:
            view.threw[turn] = NO_CARD
    if not recalled and random_below(table, 3) == 0:
        view.their_discards &= top
        view.their_passes &= top
    if random_fraction(table) < _TAKES_FORGOTTEN:
        view.their_known = 0
    # Nothing is forgotten as often as all, and as often as some.
    share, cards, buried = 3 * random_fraction(table) - 1, view.pile & ~top, 0
    for turn in range(view.turns):
        if view.threw[turn] != NO_CARD:
            cards &= ~bit(view.threw[turn])
    while cards:
        if random_fraction(table) < share:
            buried |= bit(first(cards))
        cards = rest(cards)
    view.pile &= ~buried
    view.their_discards &= ~buried
    view.their_passes &= ~buried
    return buried


@njit
def _collect(
    tables: Array,
    views: Array,
    players: Players,
    spare: Array,
    traits: Array,
    seed: int,
    evidence: Array,
    terms: Array,
) -> None:
    """Play matches to fill in the evidence, and the terms of the other seat's hand."""
    table, kept, hands = tables[0], 0, 0
    while kept < len(evidence):
        if not hands or match_is_over(table):
            begin_match(table, views, derive(seed, hands))
        shuffle_pack(table, views, PACK, derive(seed, hands), 0)
        deal(table, views)
        while table.phase != OVER and kept < len(evidence):
            share = _KEPT_KNOCKS * (not is_forced(table)) if table.phase == KNOCKING else _KEPT
            if random_fraction(table) < share:
                spare[0], them = views[table.seat], 1 - table.seat
                buried = blur(spare[0], table) if random_fraction(table) < _BLURRED else 0
                gather_evidence(evidence[kept], spare[0], traits[them])
                count_terms(evidence[kept], table.hands[them], buried, terms[kept])
                kept += 1
            make(table, views, ask(table, views, players))
        if table.phase == OVER:
            pass_the_deal(table, views)
        hands += 1


@njit
def _sampled_terms(sampler: Sampler, evidence: Array, weights: Array, seed: int) -> Array:
    terms = np.empty_like(weights)
    for at in range(len(evidence)):
        sampler.evidence = evidence[at]
        sampler.weights[:] = weights[at]
        weigh_cards(sampler)
        hand, buried = draw_hidden(sampler, derive(seed, at))
        count_terms(sampler.evidence, hand, buried, terms[at])
    return terms


class Examples:
    """One round's decisions, at tables drawn from many."""

    _COLLECT = SeatedKernel(_collect)

    def __init__(self, seatings: list[Seating], random: np.random.Generator) -> None:
        self._evidence = blank(Evidence, EXAMPLES_PER_ROUND)
        self._terms = np.empty((EXAMPLES_PER_ROUND, TERMS), np.float32)
        size = EXAMPLES_PER_ROUND // _TABLES_PER_ROUND
        for start in range(0, EXAMPLES_PER_ROUND, size):
            seating = seatings[random.integers(len(seatings))]
            traits = np.array([traits_of(seating.rules, player) for player in seating.players])
            seed, part = int(random.integers(1 << 62)), slice(start, start + size)
            examples = self._evidence[part], self._terms[part]
            self._COLLECT(seating, seed, blank(View, 1), traits, seed, *examples)
        self._order = random.permutation(EXAMPLES_PER_ROUND)
        self.contexts = self._evidence["context"][self._order]

    def errors(self, seed: int, batch: slice, outputs: Array) -> Array:
        """The likelihood's slope in a log-linear model: sampled terms less the true ones."""
        chosen, weights = self._order[batch], outputs * _OUTPUT_SCALE
        sampled = _sampled_terms(
            blank(Sampler, 1)[0], self._evidence[chosen], weights, seed + batch.start
        )
        return sampled - self._terms[chosen] + _RESTRAINT * weights * weights * weights


def _round(seatings: list[Seating], random: np.random.Generator) -> Round:
    examples = Examples(seatings, random)
    return examples.contexts, partial(examples.errors, int(random.integers(1 << 62)))


def _player(random: Random) -> Strategy:
    """Drawn as the population is, but anew, so that the model learns traits and not players."""
    (name,) = random.choices([*POPULATION], [share for _, share in POPULATION.values()])
    if random.random() < _BUILT_IN:
        return gin.strategy(random.choice([name, "simple", "expert", "expert", "master", "master"]))
    return drawn_player(gin.strategy(name), random)


if __name__ == "__main__":
    DRAWS = Random(2)
    TABLES = [
        Seating(gin.rules(rules), (_player(DRAWS), _player(DRAWS)))
        for rules in DRAWS.choices([*RULES], [*RULES.values()], k=_TABLES)
    ]
    fit(HANDS, partial(_round, TABLES), ROUNDS, output_scale=_OUTPUT_SCALE)
