"""A reason for one move over another, as data, and the rollouts that it is read from."""

import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from analysis.model.estimate import Estimate, Sample
from analysis.model.metric import Metric
from analysis.model.position import Move
from simcore.records import Array

CLOSE_CALL = "close_call"
_CARDS_NAMED, _OF_THE_TIME = 5, " of the time"
_NOTICED = {"chance": 0.015, "points": 0.5}
_RARE_EVENT = 0.1  # the variance that a chance is taken to have until the sample shows its own


@dataclass(frozen=True)
class Claim:
    """What is named `other` is of the move that the advised one is set against."""

    kind: str
    cards: Mapping[str, Sequence[str]] = field(default_factory=dict)
    figures: Mapping[str, Estimate | int] = field(default_factory=dict)
    names: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """Of moves, suits and the like."""
    accounts_for: Estimate | None = None
    """So much of the gap. Below zero, it favours the other move."""
    words: str = ""

    @property
    def is_cost(self) -> bool:
        return self.accounts_for is not None and self.accounts_for.mean < 0

    @property
    def is_trifling(self) -> bool:
        """Whether the figures that it compares are too near for a player to care."""
        for name, least in _NOTICED.items():
            own, other = self.figures.get(name), self.figures.get(f"other_{name}")
            if isinstance(own, Estimate) and isinstance(other, Estimate):
                return abs(own.mean - other.mean) < least
        return False

    @property
    def text(self) -> str:
        return "although " * self.is_cost + self.words

    def to_dict(self) -> dict[str, Any]:
        figures = self.figures.items()
        return {
            "kind": self.kind,
            "cards": {name: [*each] for name, each in self.cards.items()},
            "figures": {name: of if isinstance(of, int) else of.to_dict() for name, of in figures},
            "names": {name: [*each] for name, each in self.names.items()},
            "accounts_for": self.accounts_for and self.accounts_for.to_dict(),
            "text": self.text,
        }


def worded(template: str, claim: Claim) -> str:
    """A part in <angle brackets> is said only if the claim has all that it names."""
    said = {name: _listed(each) for name, each in claim.cards.items()}
    said |= {name: " and ".join(each) for name, each in claim.names.items()}
    for name, figure in claim.figures.items():
        if isinstance(figure, int):
            said[name] = str(figure)
        elif name.endswith("chance"):
            said[name] = _how_often(figure)
        else:
            said[name] = "about " * bool(figure.half_width) + _rounded(claim, name)

    def if_known(part: re.Match[str]) -> str:
        return part[1] * all(name in said for name in re.findall(r"{(\w+)", part[1]))

    words = re.sub("<(.*?)>", if_known, template).format_map(said)
    first, unit, rest = words.replace("against about", "against").partition(_OF_THE_TIME)
    return first + unit + rest.replace(_OF_THE_TIME, "")


def _rounded(claim: Claim, name: str) -> str:
    """With a decimal where two amounts that are compared would else look alike."""
    pair = (name.removeprefix("other_"), "other_" + name.removeprefix("other_"))
    means = {key: of.mean for key in pair if isinstance(of := claim.figures.get(key), Estimate)}
    is_alike = len(means) > len({round(each) for each in means.values()})
    return f"{means[name]:z.{int(is_alike)}f}"


def _how_often(chance: Estimate) -> str:
    """Only what is certain reads as never or always."""
    if not chance.half_width and chance.mean in (0, 1):
        return "for certain" if chance.mean else "never"
    rounded = round(100 * chance.mean)
    share = "under 1%" if rounded < 1 else "over 99%" if rounded > 99 else f"about {rounded}%"
    return share + _OF_THE_TIME


def _listed(cards: Sequence[str]) -> str:
    more = len(cards) - _CARDS_NAMED
    return " ".join(cards) if more <= 1 else f"{' '.join(cards[:_CARDS_NAMED])} and {more} more"


def labelled(claims: Sequence[Claim]) -> list[tuple[str, str]]:
    """Each one's words, after the word that leads its line."""
    leads = ["Why", *["Also"] * len(claims)]
    return [
        (
            "Close"
            if each.kind == CLOSE_CALL and at
            else "Although"
            if each.is_cost
            else leads[at],
            each.words,
        )
        for at, each in enumerate(claims)
    ]


def chance_of(event: Array, certain: float | None = None) -> Estimate:
    """From whether it happened in each world."""
    return Sample.of(event, _RARE_EVENT).rate() if certain is None else Estimate.exactly(certain)


def mean_of(amounts: Array) -> Estimate:
    return Sample.of(amounts, 1.0).estimate()


class Line(NamedTuple):
    """How one move went, world by world."""

    move: Move
    results: Mapping[str, Array]
    """By metric."""
    certain: Mapping[str, float]
    trail: Array
    """The cards that fell, as its game notes them."""
    then: Move | None
    """What this seat does straight after, if that is known."""

    def chance(self, metric: str) -> Estimate:
        return chance_of(self.results[metric], self.certain.get(metric))


class Factor(NamedTuple):
    """A claim that may account for some of the gap."""

    claim: Claim
    gains: Array | float
    """By world, how much more of a good thing the advised move brings than the other."""
    unit: str = ""
    """Factors of one unit have one price."""
    prices: tuple[float, float] = (0.0, math.inf)
    """The least and the most that a gain of 1 can be worth."""


class Contrast(NamedTuple):
    """The advised move and another, in the same worlds."""

    own: Line
    other: Line
    metric: Metric

    def more(self, metric: str) -> Array:
        return self.own.results[metric] - self.other.results[metric]

    def event(self, metric: str, sign: int = 1, **figures: int) -> Factor:
        """That a metric's event comes more often, which is good or else bad."""
        chances = {"chance": self.own.chance(metric), "other_chance": self.other.chance(metric)}
        return Factor(Claim(metric, figures={**chances, **figures}), sign * self.more(metric))


class Case(NamedTuple):
    """All that might be said for one move over another."""

    causes: Sequence[Factor] = ()
    effects: Sequence[Factor] = ()
    """How the deal or the match ends, for what the causes leave unexplained."""
    decisive: Claim | None = None
    """The whole reason, as a gin is."""
