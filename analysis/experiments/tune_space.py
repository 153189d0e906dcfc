"""The parameters that `tune` may change, each scaled to run from 0 to 1."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from analysis.errors import InputError, quoted, unknown
from analysis.model.settings import check_value
from analysis.model.strategy import Strategy
from simcore.parameters import Parameter, Value

SpaceLike: TypeAlias = str | Sequence[str] | Mapping[str, str | Sequence[float] | None] | None

_DIGITS_OF_RANGE = 3


@dataclass(frozen=True)
class Dimension:
    """Whole numbers and switches get a cell of equal width for each value."""

    name: str
    kind: type
    low: float
    high: float

    @property
    def cell(self) -> float:
        return 0.0 if self.kind is float else 1 / (self.high - self.low + 1)

    def position(self, value: Value) -> float:
        offset = min(max(float(value), self.low), self.high) - self.low
        return (offset + 1 / 2) * self.cell if self.cell else offset / (self.high - self.low)

    def value(self, position: float) -> Value:
        span = self.high - self.low
        if self.cell:
            return self.kind(self.low + min(math.floor(position / self.cell), span))
        decimals = _DIGITS_OF_RANGE - math.floor(math.log10(span))
        number = round(float(self.low + position * span), decimals)
        return float(min(max(number, self.low), self.high))


def _ends(name: str, parameter: Parameter, given: object) -> tuple[float, float]:
    if given is None:
        if math.isinf(parameter.high - parameter.low):
            raise InputError(f"{name} has no range to search; add --parameters {name}=LOW..HIGH")
        return parameter.low, parameter.high
    ends = given.split("..") if isinstance(given, str) else given
    if not isinstance(ends, list | tuple) or len(ends) != len(("low", "high")):
        raise InputError(f"the range of {name} is written LOW..HIGH, not {quoted(given)}")
    low, high = (float(check_value(name, parameter, end)) for end in ends)
    if low > high:
        raise InputError(f"the range of {name} is reversed; write {high:g}..{low:g}")
    return low, high


def _dimension(strategy: Strategy, name: str, given: object) -> Dimension:
    if name not in strategy.parameters:
        raise unknown(f"parameter of {strategy.name}", name, strategy.parameters)
    parameter = strategy.parameters[name]
    if parameter.choices:
        raise InputError(f"{name} is a choice of words, which tune cannot search; use sweep")
    low, high = _ends(name, parameter, given)
    if low == high:
        raise InputError(f"the range of {name} holds one value only, so there is nothing to tune")
    return Dimension(name, type(parameter.default), low, high)


def _named_ranges(given: object) -> dict[str, object]:
    if isinstance(given, Mapping):
        return dict(given)
    texts = given if isinstance(given, Iterable) and not isinstance(given, str) else [given]
    ranges: dict[str, object] = {}
    for part in filter(str.strip, ",".join(map(str, texts)).split(",")):
        name, equals, ends = (piece.strip() for piece in part.partition("="))
        if name in ranges:
            raise InputError(f"{quoted(name)} is named twice in parameters")
        ranges[name] = ends if equals else None
    return ranges


def read_space(strategy: Strategy, given: SpaceLike) -> list[Dimension]:
    if given is None:
        numeric = [
            name
            for name, parameter in strategy.habits.items()
            if not parameter.choices and parameter.low < parameter.high
        ]
        if not numeric:
            raise InputError(f"{quoted(strategy.name)} has no parameters to tune; try heuristic")
        given = numeric
    if not (ranges := _named_ranges(given)):
        raise InputError("parameters is empty; leave it out to tune them all")
    return [_dimension(strategy, name, ends) for name, ends in ranges.items()]


def placed(strategy: Strategy, space: Sequence[Dimension], point: Iterable[float]) -> Strategy:
    """The strategy at this point of the space."""
    pairs = zip(space, point, strict=True)
    return strategy.changed({each.name: each.value(position) for each, position in pairs})
