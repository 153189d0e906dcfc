"""The words of a printed card, which its strategy carries in its parameters."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from analysis.errors import InputError, quoted
from analysis.model.strategy import Strategy
from simcore.parameters import Parameter

MOST_TIPS = 10


@dataclass(frozen=True)
class Step:
    """A kind of decision. Its tips apply `unless` something holds; `otherwise` does the rest."""

    name: str
    otherwise: str
    unless: str = ""
    terms: Mapping[str, str] = field(default_factory=dict, compare=False)


@dataclass(frozen=True)
class Example:
    """Your cards, the move as `decide` words it, and what else `decide` must know."""

    cards: str
    move: str
    why: str
    known: Mapping[str, Any] = field(default_factory=dict, compare=False)


@dataclass(frozen=True, kw_only=True)
class Tip(Parameter):
    """A rule of a card. As a parameter's default it is a switch, and `help` is its words."""

    default: bool = True
    step: Step
    headline: str
    example: Example


def steps_of(strategy: Strategy) -> list[Step]:
    """Also one whose tips are all switched off, which must still say what to do."""
    return [*{each.step: 0 for each in strategy.parameters.values() if isinstance(each, Tip)}]


def tips_of(strategy: Strategy) -> dict[str, Tip]:
    """Those that are switched on, by parameter, in the order in which they are used."""
    tips = {
        name: each
        for name, each in strategy.parameters.items()
        if isinstance(each, Tip) and strategy.values[name]
    }
    if not 1 <= len(tips) <= MOST_TIPS:
        raise InputError(
            f"a card holds 1 to {MOST_TIPS} rules, but {quoted(strategy.name)} has {len(tips)} "
            "parameters that are a studies.Tip and true"
        )
    steps = steps_of(strategy)
    return dict(sorted(tips.items(), key=lambda each: steps.index(each[1].step)))
