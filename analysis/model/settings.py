"""What rules and strategies share: named values, each checked against its parameter."""

import math
from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from numbers import Real
from typing import Any, Self

import numpy as np

from analysis.blocks import value_text
from analysis.errors import InputError, quoted, unknown
from analysis.model.game import Game
from analysis.model.variants import refuse_variant
from simcore.parameters import Parameter, Value

_SWITCH_WORDS = dict.fromkeys(("true", "yes", "on", "1"), True) | dict.fromkeys(
    ("false", "no", "off", "0"), False
)


def describe_range(parameter: Parameter) -> str:
    if parameter.choices:
        return ", ".join(parameter.choices)
    if isinstance(parameter.default, bool):
        return "true, false"
    if math.isinf(parameter.low) and math.isinf(parameter.high):
        return "any"
    return f"{parameter.low:g} to {parameter.high:g}"


def _number(key: str, given: object) -> float:
    try:
        if isinstance(given, str | Real) and not isinstance(given, bool):
            number = float(given)
            if math.isfinite(number):
                return number
    except (ValueError, OverflowError):
        pass
    raise InputError(f"{key} must be a number, not {quoted(given)}")


def check_value(key: str, parameter: Parameter, given: object) -> Value:
    """The value in the parameter's own kind, if it is allowed."""
    word = str(given).strip().lower() if isinstance(given, str | Real | np.bool_) else repr(given)
    if parameter.choices:
        if word not in parameter.choices:
            raise unknown(f"value of {key}", given, parameter.choices)
        return word
    if isinstance(parameter.default, bool):
        if word not in _SWITCH_WORDS:
            raise InputError(f"{key} must be true or false, not {quoted(given)}")
        return _SWITCH_WORDS[word]
    number = _number(key, given)
    whole = isinstance(parameter.default, int)
    if not parameter.low <= number <= parameter.high:
        nearest = min(max(number, parameter.low), parameter.high)
        raise InputError(
            f"{key} must be from {describe_range(parameter)}, not {quoted(given)}; "
            f"the nearest is {nearest:g}"
        )
    if whole and not number.is_integer():
        raise InputError(f"{key} must be a whole number, not {quoted(given)}")
    return int(number) if whole else number


def check_changes(
    what: str, parameters: Mapping[str, Parameter], changes: Mapping[str, object]
) -> dict[str, Value]:
    for key in changes:
        if key not in parameters:
            if what == "rule":
                refuse_variant(key)
            raise unknown(what, key, parameters)
    return {key: check_value(key, parameters[key], given) for key, given in changes.items()}


def label(name: str, changes: Mapping[str, Value]) -> str:
    """The notation that `split_name` reads."""
    listed = ",".join(f"{key}={value_text(value)}" for key, value in changes.items())
    return f"{name}:{listed}" if listed else name


@dataclass(frozen=True, repr=False, eq=False)
class Settings(ABC):
    """Values under a name, which spells out the `changes` made since its `stem` was given."""

    game: Game
    stem: str
    defaults: Mapping[str, Value]
    changes: Mapping[str, Value] = field(default_factory=dict, kw_only=True)

    @cached_property
    def name(self) -> str:
        return label(self.stem, self.changes)

    @property
    def values(self) -> dict[str, Value]:
        return {**self.defaults, **self.changes}

    def __getitem__(self, key: str) -> Value:
        return self.changes[key] if key in self.changes else self.defaults[key]

    @abstractmethod
    def changed(self, changes: Mapping[str, object]) -> Self: ...

    def with_values(self, checked: Mapping[str, Value]) -> Self:
        """With no second check, which the values of a run kept by an older version might fail."""
        return replace(self, changes={**self.changes, **checked})

    def renamed(self, name: str) -> Self:
        return replace(self, stem=name, defaults=self.values, changes={})

    @abstractmethod
    def to_dict(self) -> dict[str, Any]: ...

    def listing(self, heading: str, declared: Mapping[str, Parameter]) -> list[dict[str, Any]]:
        return [
            {heading: key, "value": value}
            | {"allowed": describe_range(declared[key]), "meaning": declared[key].help}
            for key, value in self.values.items()
        ]
