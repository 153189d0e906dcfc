"""Worlds against opponents who are named, or else guessed at as `advise` does."""

from analysis.advice.assumptions import read_judge
from analysis.advice.opponents import Mix, first_guess


def in_worlds(worlds, assumed, work, *span):
    """`work` takes a seating, a seed, a first world and a count. `assumed` may be None."""
    if assumed is None:
        rules = worlds.position.rules
        judge = read_judge(rules, None, None, None, 0)
        assumed = judge.guessed(worlds, first_guess(rules.game)).seating
    return assumed.gather(work, *span) if isinstance(assumed, Mix) else work(assumed, *span)


def rolled_out(worlds, assumed, move, *span):
    def work(seating, *span):
        return worlds.roll_out(seating, [move], *span)[:, 0]

    return in_worlds(worlds, assumed, work, *span)


def held(worlds, assumed, *span):
    return in_worlds(worlds, assumed, worlds.holdings, *span)
