"""Every way to meld some cards and to lay them off, since people do not always find the best."""

from collections.abc import Iterator
from typing import NamedTuple

from analysis.gin.model.cards import arranged, meld_lists
from simcore.gin.melds import in_runs, in_sets
from simcore.gin.showdown import layable


class Melds(NamedTuple):
    sets: int
    runs: int

    @property
    def cards(self) -> int:
        return self.sets | self.runs

    def __str__(self) -> str:
        return arranged(meld_lists(*self)) or "nothing"


def _subsets(cards: int) -> Iterator[int]:
    subset = cards
    while subset:
        yield subset
        subset = (subset - 1) & cards
    yield 0


def meldings(hand: int) -> list[Melds]:
    """Down to melding nothing."""
    return [
        Melds(sets, runs)
        for sets in _subsets(in_sets(hand))
        if in_sets(sets) == sets
        for runs in _subsets(in_runs(hand ^ sets))
        if in_runs(runs) == runs
    ]


def layoffs(hand: int, spread: Melds) -> list[int]:
    """Down to laying off nothing."""
    return [laid for laid in _subsets(layable(hand, *spread)) if layable(laid, *spread) == laid]
