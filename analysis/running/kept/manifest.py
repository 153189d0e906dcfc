"""What a kept run says about itself. docs/reference/run-format.md describes it."""

import hashlib
import json
from dataclasses import asdict, dataclass, field, fields
from pathlib import Path
from typing import Any

from analysis.errors import InputError, quoted
from analysis.model.versions import installed_version
from analysis.reading.text_files import read_text

FORMAT = 1
NAME = "_manifest.json"  # the underscore makes pandas pass over it
_MOST_BYTES = 100_000_000
_DIGITS = 16
_UNSEALED = ("cardlab", "fingerprint", "checksum")


def digest(data: object) -> str:
    text = json.dumps(data, sort_keys=True, separators=(",", ":"))
    return hashlib.sha256(text.encode()).hexdigest()[:_DIGITS]


@dataclass
class Stage:
    """Numbered work under one seed. Each of its series has parts of its own."""

    series: list[str]
    seed: int
    start: int
    stop: int
    line_up: str = ""
    """A digest of who plays, where neither the settings nor the series' names tell."""
    notes: dict[str, Any] = field(default_factory=dict)
    """What had been worked out before it, so that loading need not work it out again."""


@dataclass
class Manifest:
    verb: str
    game: str
    seed: int
    rules: dict[str, Any]
    strategies: list[dict[str, Any]]
    options: dict[str, Any]
    unit: str
    sizes: list[int]
    """Each that was asked for, in turn."""
    finished: bool = False
    fingerprint: dict[str, Any] = field(default_factory=dict)
    id: str = ""
    stages: list[Stage] = field(default_factory=list)
    libraries: dict[str, str | None] = field(default_factory=dict)
    """The versions of those that steer the work, as it began."""

    @property
    def settings(self) -> dict[str, Any]:
        """What must be the same for work to be added. A user's file may move."""
        players = [{key: each[key] for key in ("name", "values")} for each in self.strategies]
        asked = {"game": self.game, "verb": self.verb, "unit": self.unit, "seed": self.seed}
        return asked | {"rules": self.rules, "strategies": players, **self.options}

    def key(self, stage: Stage, series: str) -> str:
        """Every part carries its key, so that no other run's can pass for this one's."""
        return digest([self.id, series, stage.seed, stage.line_up])

    def text(self) -> str:
        data = {"format": FORMAT, "cardlab": installed_version("cardlab"), **asdict(self)}
        return json.dumps(data | {"checksum": _checksum(data)}, indent=1) + "\n"


def _checksum(data: dict[str, Any]) -> str:
    return digest({key: value for key, value in data.items() if key not in _UNSEALED})


def read_manifest(folder: Path) -> Manifest | None:
    """None if there is none."""
    path = folder / NAME
    try:
        if not path.is_file():
            return None
    except OSError:
        pass  # reading it names the cause
    text = read_text(path, _MOST_BYTES)
    try:
        data = json.loads(text)
        number = data["format"]
        if number == FORMAT and data["checksum"] == _checksum(data):
            known = {each.name: data[each.name] for each in fields(Manifest) if each.name in data}
            known["stages"] = [Stage(**each) for each in data["stages"]]
            return Manifest(**known)
    except (ValueError, TypeError, KeyError, RecursionError):
        number = None
    if isinstance(number, int) and number > FORMAT:
        raise InputError(
            f"the run in {quoted(folder)} has format {number}, and this cardlab reads up to "
            f"format {FORMAT}; upgrade cardlab"
        )
    raise InputError(
        f"{quoted(path)} is damaged or was edited, so its settings cannot be trusted; "
        "restore it, or read the parts with pandas"
    )


def first_difference(then: Any, now: Any, what: str = "") -> str | None:
    """In words. What only the present knows, such as a new rule, is left to the fingerprint."""
    if isinstance(then, dict) and isinstance(now, dict):
        pairs = [(then[key], now.get(key), what if key == "name" else key) for key in then]
    elif isinstance(then, list) and isinstance(now, list) and len(then) == len(now):
        pairs = [(*pair, what) for pair in zip(then, now, strict=True)]
    else:
        return None if then == now else f"{what} {_brief(then)}, not {_brief(now)}"
    return next(filter(None, (first_difference(*pair) for pair in pairs)), None)


def _brief(value: Any) -> str:
    listed = value if isinstance(value, list) else [value]
    names = (each.get("name", each) if isinstance(each, dict) else each for each in listed)
    return quoted(", ".join(map(str, names)))
