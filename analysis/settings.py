"""What rules and strategies share: named values, written `NAME:field=value,...` or as TOML."""

import math
import re
import tomllib
from abc import abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from numbers import Real
from pathlib import Path
from typing import Any, ClassVar, Self

import numpy as np

from analysis.display import Grid
from analysis.errors import InputError, quoted, unknown
from analysis.files import read_text
from analysis.game import Game
from analysis.result import Result
from simcore.parameters import Parameter, Value

FILE_FORMAT = 1
FILE_KEYS = ("format", "game", "name", "base")
_SWITCH_WORDS = dict.fromkeys(("true", "yes", "on", "1"), True) | dict.fromkeys(
    ("false", "no", "off", "0"), False
)
# A path may hold colons itself, so it is known by its ending.
_NAME = re.compile(r"(.*?\.toml|.*?\.py:\w+|[^:]*)\s*(?::(.*))?", re.IGNORECASE | re.DOTALL)


@dataclass(frozen=True)
class SettingsFile:
    name: str
    base: str | None
    changes: dict[str, object]


def split_name(text: str) -> tuple[str, dict[str, object]]:
    """`NAME:field=value,...` as the name and its unchecked changes."""
    found = _NAME.fullmatch(text.strip())
    assert found
    changes: dict[str, object] = {}
    for part in filter(str.strip, (found[2] or "").split(",")):
        key, equals, value = (piece.strip() for piece in part.partition("="))
        if not equals:
            raise InputError(f"{quoted(part)} in {quoted(text)} should be written field=value")
        if key in changes:
            raise InputError(f"{quoted(key)} is set twice in {quoted(text)}")
        changes[key] = value
    return found[1].strip(), changes


def is_settings_file(name: str) -> bool:
    return name.lower().endswith(".toml")


def read_toml(path: Path) -> dict[str, object]:
    try:
        return tomllib.loads(read_text(path))
    except InputError:
        raise
    except ValueError as error:
        raise InputError(f"{quoted(path)} is not valid TOML: {error}") from None
    except RecursionError:
        raise InputError(f"{quoted(path)} is nested too deeply") from None


def read_settings_file(path: Path, game: str) -> SettingsFile:
    changes = read_toml(path)
    if not changes:
        raise InputError(f"{quoted(path)} is empty")
    version = changes.pop("format", FILE_FORMAT)
    if version != FILE_FORMAT:
        raise InputError(
            f"{quoted(path)} has format {quoted(version)}; this cardlab reads format {FILE_FORMAT}"
        )
    if (meant := changes.pop("game", game)) != game:
        raise InputError(f"{quoted(path)} is for the game {quoted(meant)}, not {game}")
    name, base = changes.pop("name", str(path)), changes.pop("base", None)
    if not isinstance(name, str) or not isinstance(base, str | None):
        raise InputError(f"name and base in {quoted(path)} must be text in quotes")
    return SettingsFile(name, base, changes)


def as_text(value: Value) -> str:
    return str(value).lower() if isinstance(value, bool) else str(value)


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
            raise unknown(what, key, parameters)
    return {key: check_value(key, parameters[key], given) for key, given in changes.items()}


def label(name: str, changes: Mapping[str, Value]) -> str:
    """The notation that `split_name` reads."""
    listed = ",".join(f"{key}={as_text(value)}" for key, value in changes.items())
    return f"{name}:{listed}" if listed else name


@dataclass(frozen=True, repr=False, eq=False)
class Settings(Result):
    """Values under a name, which spells out the changes made since it was given."""

    _HEADING: ClassVar[str]
    """Of the column that names the values."""

    _game: Game
    _base: str
    _defaults: Mapping[str, Value]
    _changes: Mapping[str, Value] = field(default_factory=dict, kw_only=True)

    @property
    def name(self) -> str:
        return label(self._base, self._changes)

    @property
    def values(self) -> dict[str, Value]:
        return {**self._defaults, **self._changes}

    def __getitem__(self, key: str) -> Value:
        return self.values[key]

    @property
    @abstractmethod
    def _declared(self) -> Mapping[str, Parameter]: ...

    @property
    @abstractmethod
    def _called(self) -> str:
        """What an error calls one of the values."""

    def _changed(self, changes: Mapping[str, object]) -> Self:
        return self._with_values(check_changes(self._called, self._declared, changes))

    def _with_values(self, checked: Mapping[str, Value]) -> Self:
        """With no second check, which the values of a run kept by an older version might fail."""
        return replace(self, _changes={**self._changes, **checked})

    def _renamed(self, name: str) -> Self:
        return replace(self, _base=name, _defaults=self.values, _changes={})

    def _rows(self) -> list[dict[str, Any]]:
        return [
            {
                self._HEADING: key,
                "value": value,
                "allowed": describe_range(self._declared[key]),
                "meaning": self._declared[key].help,
            }
            for key, value in self.values.items()
        ]

    def _grid(self) -> Grid:
        rows = self._rows()
        return Grid(list(rows[0]), [list(map(as_text, row.values())) for row in rows])
