"""What `sweep` varies: `knock_at=0..9`, `risk=0..1:0.25`, `rules.target=50,100`."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import islice
from typing import Any, TypeAlias

from analysis.errors import InputError, quoted, unknown
from analysis.experiments.opponents import Contender
from analysis.model.settings import check_value, describe_range
from analysis.model.strategy import Strategy
from analysis.reading.read_position import position_options
from simcore.parameters import Parameter, Value

AxisLike: TypeAlias = str | Mapping[str, Any]

MAX_AXES = 2
MAX_SETTINGS = 400
HEAD_START = "head_start"
_RULE_PREFIX = "rules."
_HEAD_STARTS = {HEAD_START: Parameter(0)}
_DEFAULT_STEPS = 10


@dataclass(frozen=True)
class Axis:
    field: str
    is_rule: bool
    values: Sequence[Value]

    @classmethod
    def named(cls, name: str, values: Sequence[Value]) -> "Axis":
        is_rule = name.startswith(_RULE_PREFIX) or name == HEAD_START
        return cls(name.removeprefix(_RULE_PREFIX), is_rule, values)

    @property
    def is_head_start(self) -> bool:
        return self.field == HEAD_START and self.is_rule

    @property
    def name(self) -> str:
        return _RULE_PREFIX * (self.is_rule and not self.is_head_start) + self.field


def contender_at(given: Contender, axes: Sequence[Axis], setting: Sequence[Value]) -> Contender:
    rules, player = given
    for axis, value in zip(axes, setting, strict=True):
        if axis.is_head_start:
            continue
        if axis.is_rule:
            rules = rules.with_values({axis.field: value})
        else:
            player = player.with_values({axis.field: value})
    return rules, player


def _too_many(what: str) -> InputError:
    return InputError(f"{what} is over the limit of {MAX_SETTINGS} settings; take longer steps")


def _exact(name: str, parameter: Parameter, text: str) -> Fraction:
    """As a fraction, so that steps of 0.1 land on 0.3."""
    return Fraction(str(check_value(name, parameter, text)))


def _range(name: str, parameter: Parameter, text: str) -> list[float]:
    span, colon, step_text = text.partition(":")
    first, _, last = (end.strip() for end in span.partition(".."))
    if parameter.choices or isinstance(parameter.default, bool):
        raise InputError(f"{name} takes a list, not a range: {describe_range(parameter)}")
    if not first or not last or last.startswith("."):
        raise InputError(f"the range of {name} is written LOW..HIGH, not {quoted(text)}")
    low, high = _exact(name, parameter, first), _exact(name, parameter, last)
    if low > high:
        raise InputError(f"the range of {name} is reversed; write {last}..{first}")
    if colon:
        step = _exact(f"the step of {name}", Parameter(parameter.default), step_text)
    elif isinstance(parameter.default, int) or low == high:
        step = Fraction(1)
    else:
        step = (high - low) / _DEFAULT_STEPS
    if step <= 0:
        raise InputError(f"the step of {name} must be above 0, not {quoted(step_text)}")
    if (steps := (high - low) // step) >= MAX_SETTINGS:
        raise _too_many(quoted(f"{name}={text}"))
    return [float(low + each * step) for each in range(steps + 1)]


def _whole_range(name: str, parameter: Parameter) -> Sequence[object]:
    if parameter.choices:
        return parameter.choices
    if isinstance(parameter.default, bool):
        return False, True
    if math.isinf(parameter.high - parameter.low):
        raise InputError(f"{name} has no range of its own; write {name}=LOW..HIGH")
    return _range(name, parameter, f"{parameter.low}..{parameter.high}")


def _listed(name: str, parameter: Parameter, given: object) -> Iterator[object]:
    if given is None:
        yield from _whole_range(name, parameter)
    elif isinstance(given, str):
        for part in filter(None, map(str.strip, given.split(","))):
            yield from _range(name, parameter, part) if ".." in part else [part]
    else:
        yield from given if isinstance(given, Iterable) else [given]


def _axis(strategy: Strategy, name: str, given: object) -> Axis:
    game = strategy.game
    rules = {**game.rule_fields, **(_HEAD_STARTS if HEAD_START in position_options(game) else {})}
    field, is_rule = name.removeprefix(_RULE_PREFIX), name not in strategy.parameters
    if is_rule and field not in rules:
        if field != name:
            raise unknown("rule", field, rules)
        raise unknown(
            f"rule, or parameter of {strategy.name},", name, [*strategy.parameters, *rules]
        )
    parameter = rules[field] if is_rule else strategy.parameters[field]
    listed = list(islice(_listed(name, parameter, given), MAX_SETTINGS + 1))
    if not listed:
        raise InputError(f"the range of {name} is empty; give values as {name}=LOW..HIGH or A,B,C")
    if len(listed) > MAX_SETTINGS:
        raise _too_many(f"the list for {name}")
    values = {check_value(name, parameter, each) for each in listed}
    return Axis(field, is_rule, sorted(values, key=parameter.as_number))


def _named(given: AxisLike) -> list[tuple[str, object]]:
    if isinstance(given, Mapping):
        return [(str(name), values) for name, values in given.items()]
    if not isinstance(given, str):
        raise InputError(f"an axis is NAME=LOW..HIGH or a mapping, not {quoted(given)}")
    name, equals, values = given.partition("=")
    if "=" in values:
        raise InputError(f"give each axis as an argument of its own, unlike {quoted(given)}")
    return [(name.strip(), values if equals else None)]


def read_axes(strategy: Strategy, given: Sequence[AxisLike]) -> list[Axis]:
    named = [pair for each in given for pair in _named(each)]
    if not 1 <= len(named) <= MAX_AXES:
        raise InputError(
            f"sweep needs one or two axes, each as NAME=LOW..HIGH, not {len(named)}"
            + "; tune searches more" * bool(named)
        )
    axes = [_axis(strategy, name, values) for name, values in named]
    if len({axis.name for axis in axes}) < len(axes):
        raise InputError(f"{axes[0].name} is swept twice; list its values once, as A,B,C")
    sizes = [len(axis.values) for axis in axes]
    if math.prod(sizes) > MAX_SETTINGS:
        raise _too_many(f"a grid of {' by '.join(map(str, sizes))}")
    return axes
