"""Three families of players that neither the population nor any fitting has met."""

from functools import cache
from random import Random

from analysis import gin, rinjonas
from analysis.advice.population import habit_at
from analysis.reading.records.read_record import read_record
from tests import ROOT

VERBS = {"gin": gin, "rinjonas": rinjonas}
FAMILIES = ("habits", "networks", "cards")
QUICK_FAMILIES = ("habits", "cards")
"""These need no training."""
NETWORKS = 3
_TRAINING = {"gin": 3_000, "rinjonas": 20_000}


def _with_other_habits(verbs, random):
    habits = verbs.strategy("heuristic").habits
    chosen = random.sample(sorted(habits), random.randint(10, len(habits)))
    return verbs.strategy("heuristic", **{k: habit_at(habits[k], random.random()) for k in chosen})


@cache
def _trained(game, number):
    """From nothing, and against another teacher each."""
    against = ("simple", "self", "heuristic")[number]
    options = {"start": "blank", "matches": _TRAINING[game], "seed": 910 + number, "workers": 1}
    return VERBS[game].train(against=against, **options).strategy


@cache
def _card(game):
    return VERBS[game].strategy(f"{ROOT}/seeds/strategies/{game}_card.py:card")


def _with_some_rules(game, random):
    return _card(game).changed({rule: random.random() < 0.75 for rule in _card(game).habits})


@cache
def stranger(game, family, number):
    random = Random(f"{game} {family} {number}")
    if family == "networks":
        return _trained(game, number % NETWORKS)
    if family == "cards":
        return _with_some_rules(game, random)
    return _with_other_habits(VERBS[game], random)


def strangers(game, families, number):
    """For all the other seats. The families take turns, and in Rinjonas two unlike ones meet."""
    turns = range(number, number + VERBS[game].rules().game.seats - 1)
    return tuple(stranger(game, families[at % len(families)], at // len(families)) for at in turns)


def match_between(players, seed, number):
    game = players[-1].game
    return read_record(game, VERBS[game.name].replay(*players, seed=seed, match=number))
