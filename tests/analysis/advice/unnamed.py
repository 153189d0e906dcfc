"""Worlds against opponents who are named, or else guessed at as `advise` does."""

from analysis.advice.judge import read_judge
from analysis.advice.opponents import Mix, by_share


def in_worlds(worlds, assumed, work, *span):
    """`work` takes a seating, a seed, a first world and a count. `assumed` may be None."""
    if assumed is None:
        judge = read_judge(worlds.position.rules)
        assumed = judge.roll_out(worlds.position).mix
    return (
        assumed.gather(by_share(work), *span) if isinstance(assumed, Mix) else work(assumed, *span)
    )


def rolled_out(worlds, assumed, move, *span):
    def work(seating, *span):
        return worlds.roll_out(seating, [move], *span)[:, 0, : len(worlds.metrics)]

    return in_worlds(worlds, assumed, work, *span)


def held(worlds, assumed, seed, first, count):
    if assumed is None:
        return (
            read_judge(worlds.position.rules, seed=seed).roll_out(worlds.position).holdings(count)
        )
    return in_worlds(worlds, assumed, worlds.holdings, seed, first, count)
