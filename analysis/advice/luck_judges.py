"""Who judges a seat's cards: the players of the population that explain its play so far."""

from collections.abc import Iterator, Sequence

import numpy as np

from analysis.advice.opponents import Mix, guessed, seated
from analysis.advice.population import population, weighed_by
from analysis.advice.recorded_decisions import Decision, Decisions, without_slips
from analysis.advice.worlds import Guess
from analysis.model.rules import Rules

_ODD, _SOFTNESS = 0.2, 0.3


def judges_by_deal(
    rules: Rules, made: Sequence[Decision], deals: int, weights: Sequence[float]
) -> Iterator[Mix]:
    """Each on earlier deals alone, since a judge that knew what follows would be biased."""
    players, before = population(rules.game)
    decisions = Decisions.of(rules, made)
    fits = np.zeros((deals + 1, rules.game.seats, len(players)))
    for at, player in enumerate(players):
        chances = decisions.log_chances(decisions.answers_of(without_slips(player)), _ODD)
        chances *= np.take(weights, decisions.kinds)
        np.add.at(fits[..., at], (decisions.deals + 1, decisions.views["seat"]), chances)
    for so_far in _SOFTNESS * fits.cumsum(axis=0)[:deals]:
        line_ups = guessed(rules, weighed_by(before, so_far))
        yield Mix([seated(rules, each, 0, Guess) for each in line_ups])
