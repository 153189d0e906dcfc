"""Sorting positions into situations that differ in their loss, each with a query and words."""

import math
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

import numpy as np

from analysis.rows.moves import Phrase
from simcore.records import Array

_MOST_CONDITIONS = 3
_FEWEST_POSITIONS = 8
_CLEAR_ERRORS, _OWN_ERRORS = 3, 2.5
"""By which two parts must differ: with their common spread, and with each one's own."""


class Condition(NamedTuple):
    """A term lies from `low` to `high`, or else is the `word`, or is not."""

    term: str
    low: float = -math.inf
    high: float = math.inf
    word: str | bool | None = None
    holds: bool = True

    def query(self) -> str:
        if isinstance(self.word, bool):
            return "not " * (not self.holds) + self.term
        if self.word is not None:
            return f"{self.term} {'==' if self.holds else '!='} {self.word!r}"
        return self._range("{0} == {1}", "{0} <= {2}", "{0} >= {1}", "{1} <= {0} <= {2}")

    def words(self, phrase: Phrase) -> str:
        if not isinstance(phrase, str):
            return phrase[not self.holds]
        if self.word is not None:
            return phrase.format("not " * (not self.holds) + str(self.word))
        return phrase.format(self._range("{1}", "at most {2}", "at least {1}", "{1} to {2}"))

    def _range(self, one: str, up_to: str, at_least: str, between: str) -> str:
        is_open = self.low == -math.inf or self.high == math.inf
        form = (up_to if self.low == -math.inf else at_least) if is_open else between
        return (one if self.low == self.high else form).format(self.term, self.low, self.high)


class Situation(NamedTuple):
    conditions: tuple[Condition, ...]
    inside: Array
    """True for its positions."""

    def narrowed(self, condition: Condition, inside: Array) -> "Situation":
        """A second bound on a term joins the first."""
        others = []
        for each in self.conditions:
            if each.term == condition.term and each.word is None:
                low, high = max(each.low, condition.low), min(each.high, condition.high)
                condition = Condition(each.term, low, high)
            else:
                others.append(each)
        return Situation((*others, condition), self.inside & inside)

    def query(self) -> str | None:
        return " and ".join(each.query() for each in self.conditions) or None

    def words(self, phrases: Mapping[str, Phrase]) -> str:
        return ", and ".join(each.words(phrases[each.term]) for each in self.conditions)


def _cuts(frame: Any) -> Iterator[tuple[Condition, Condition, Array]]:
    """Each way to part the positions in two, and which are in the first part."""
    for term, column in frame.items():
        values = np.asarray(column)
        seen = np.unique(values).tolist()
        if values.dtype.kind == "i":
            for most in seen[:-1]:
                yield Condition(term, high=most), Condition(term, low=most + 1), values <= most
        else:
            for word in [True] if values.dtype == bool else seen:
                condition = Condition(term, word=word)
                yield condition, condition._replace(holds=False), values == word


def _contrast(one: Array, other: Array) -> float:
    """The sum of squares that parting them explains, or 0 if a few large losses could."""
    if min(len(one), len(other)) < _FEWEST_POSITIONS:
        return 0.0
    squared_gap = (one.mean() - other.mean()) ** 2
    if squared_gap <= _OWN_ERRORS**2 * (one.var() / len(one) + other.var() / len(other)):
        return 0.0
    return float(squared_gap / (1 / len(one) + 1 / len(other)))


def situations(frame: Any, losses: Array) -> list[Situation]:
    """The leaves of a regression tree, so each position is in exactly one."""
    cuts = list(_cuts(frame))

    def parted(whole: Situation, cuts_left: int) -> list[Situation]:
        own = losses[whole.inside]
        sides = (first[whole.inside] for _, _, first in cuts if cuts_left)
        contrasts = [_contrast(own[side], own[~side]) for side in sides]
        if max(contrasts, default=0) <= _CLEAR_ERRORS**2 * own.var():
            return [whole]
        one, other, first = cuts[int(np.argmax(contrasts))]
        parts = whole.narrowed(one, first), whole.narrowed(other, ~first)
        return [leaf for part in parts for leaf in parted(part, cuts_left - 1)]

    return parted(Situation((), np.ones(len(losses), bool)), _MOST_CONDITIONS)
