"""Conditions on the terms of a position, each as a query, as code and in words."""

import math
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from simcore.records import Array

Phrase: TypeAlias = str | tuple[str, str]
"""A term in words: with a gap for its value and `{s}` for a plural, or when true and when false."""

_MOST_CUTS = 12


class Condition(NamedTuple):
    """A term lies from `low` to `high`, or else is the `word`, or is not."""

    term: str
    low: float = -math.inf
    high: float = math.inf
    word: str | bool | None = None
    holds: bool = True

    def query(self, term: str | None = None) -> str:
        """It is Python too, given the term as a strategy says it."""
        term = term or self.term
        if isinstance(self.word, bool):
            denied = term.replace(" == ", " != ") if " == " in term else f"not {term}"
            return term if self.holds else denied
        if self.word is not None:
            return f'{term} {"==" if self.holds else "!="} "{self.word}"'
        forms = "{0} == {1}", "{0} <= {2}", "{0} >= {1}", "{1} <= {0} <= {2}"
        return self._among(*forms).format(term, self.low, self.high)

    def words(self, phrase: Phrase) -> str:
        if not isinstance(phrase, str):
            return phrase[not self.holds]
        if self.word is not None:
            return phrase.format("not " * (not self.holds) + str(self.word))
        form = self._among("{0}", "at most {1}", "at least {0}", "{0} to {1}")
        amount = form.format(self.low, self.high)
        if self.high == 0 and "{s}" in phrase:
            amount = "no"
        return phrase.format(amount, s="" if amount.split()[-1] in ("1", "no") else "s")

    def _among(self, one: str, up_to: str, at_least: str, between: str) -> str:
        if self.low == self.high:
            return one
        return up_to if self.low == -math.inf else at_least if self.high == math.inf else between


def joined(conditions: Sequence[Condition]) -> tuple[Condition, ...]:
    """With two bounds on one term as one condition."""
    found: dict[object, Condition] = {}
    for each in conditions:
        earlier = found.get(key := (each.term, each.word), each)
        found[key] = each._replace(
            low=max(each.low, earlier.low), high=min(each.high, earlier.high)
        )
    return tuple(found.values())


def cuts(frame: Mapping[str, Any]) -> Iterator[tuple[Condition, Array]]:
    """The conditions that part these positions, each with those that meet it."""
    for term, column in frame.items():
        values = np.asarray(column)
        seen = np.unique(values)
        if values.dtype.kind == "i":
            if len(seen) > _MOST_CUTS:
                spaced = np.linspace(0, 1, _MOST_CUTS + 1)
                seen = np.unique(np.quantile(values, spaced, method="lower"))
            for most in seen[:-1].tolist():
                yield Condition(term, high=most), values <= most
                yield Condition(term, low=most + 1), values > most
        elif len(seen) > 1:
            for word in [True] if values.dtype == bool else seen.tolist():
                yield Condition(term, word=word), values == word
                yield Condition(term, word=word, holds=False), values != word
