"""Rules and strategies as they are written: `NAME:field=value,...`, or a TOML file."""

import re
import tomllib
from dataclasses import dataclass
from pathlib import Path

from analysis.errors import InputError, quoted
from analysis.reading.text_files import MAX_TEXT_BYTES, read_text

FILE_FORMAT = 1
THIS_FORMAT = (FILE_FORMAT, str(FILE_FORMAT))
NETWORK_FORMAT = 2
"""Of a strategy file that has a [network]."""
_NETWORK_FILE_BYTES = 4_000_000
FILE_KEYS = ("format", "game", "name", "base")
# A path may hold colons itself, so it is known by its ending.
_NAME = re.compile(r"(.*?\.toml|.*?\.py:\w+|[^:]*)\s*(?::(.*))?", re.IGNORECASE | re.DOTALL)


@dataclass(frozen=True)
class SettingsFile:
    name: str
    base: str | None
    changes: dict[str, object]
    network: object = None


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


def read_toml(path: Path, limit: int = MAX_TEXT_BYTES) -> dict[str, object]:
    try:
        return tomllib.loads(read_text(path, limit))
    except InputError:
        raise
    except ValueError as error:
        raise InputError(f"{quoted(path)} is not valid TOML: {error}") from None
    except RecursionError:
        raise InputError(f"{quoted(path)} is nested too deeply") from None


def read_settings_file(path: Path, game: str, networks: bool = False) -> SettingsFile:
    changes = read_toml(path, _NETWORK_FILE_BYTES if networks else MAX_TEXT_BYTES)
    if not changes:
        raise InputError(f"{quoted(path)} is empty")
    if networks and isinstance(table := changes.get("network"), dict):
        # TOML puts a line that is added at the end of the file into its last table.
        changes |= {key: table.pop(key) for key in table.keys() - {"inputs", "weights"}}
    version, network = changes.pop("format", FILE_FORMAT), None
    if networks and version in (NETWORK_FORMAT, str(NETWORK_FORMAT)):
        network = changes.pop("network", {})
    elif version not in THIS_FORMAT:
        known = (
            f"formats {FILE_FORMAT} and {NETWORK_FORMAT}" if networks else f"format {FILE_FORMAT}"
        )
        raise InputError(f"{quoted(path)} has format {quoted(version)}; this cardlab reads {known}")
    if str(meant := changes.pop("game", game)).strip().lower() != game:
        raise InputError(f"{quoted(path)} is for the game {quoted(meant)}, not {game}")
    name, base = changes.pop("name", str(path)), changes.pop("base", None)
    if not isinstance(name, str) or not isinstance(base, str | None):
        raise InputError(f"name and base in {quoted(path)} must be text in quotes")
    return SettingsFile(name, base, changes, network)
