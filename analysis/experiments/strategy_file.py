"""Writing a strategy as the TOML file that every verb reads."""

import json
import os
from contextlib import suppress
from pathlib import Path

from analysis.blocks import printable
from analysis.errors import InputError, quoted
from analysis.model.strategy import Strategy
from analysis.output.files import PathLike
from analysis.reading.built_ins import built_in_names
from analysis.reading.settings import FILE_FORMAT, NETWORK_FORMAT, is_settings_file


def base_for(strategy: Strategy, path: PathLike) -> str:
    """How a file at this path names the strategy's code."""
    if not is_settings_file(str(path)):
        raise InputError(f"a strategy file's name must end in .toml, unlike {quoted(path)}")
    game, source = strategy.game, strategy.source
    if source in built_in_names(game, imitators=True) and not strategy.is_own:
        return source
    file, _, name = source.rpartition(":")
    if not file:
        raise InputError(
            f"a file cannot refer to the function {name}; name it as FILE.py:{name}, "
            "or leave out `out` and use the result's .strategy"
        )
    # A relative path lets the two files move together. Across drives there is none.
    with suppress(ValueError):
        file = os.path.relpath(Path(file).resolve(), Path(path).expanduser().resolve().parent)
    return f"{Path(file).as_posix()}:{name}"


def strategy_text(strategy: Strategy, base: str, comments: list[str]) -> str:
    """Every parameter is written, so that the file outlives changes of the defaults."""
    network = strategy.trained
    entries = {
        "format": NETWORK_FORMAT if network else FILE_FORMAT,
        "game": strategy.game.name,
        "base": base,
    }
    lines = [f"# {printable(comment)}" for comment in comments]
    for key, value in (entries | strategy.values).items():
        # TOML writes text, numbers and switches as JSON does.
        bare = key if key.isascii() else json.dumps(key, ensure_ascii=False)
        lines.append(f"{bare} = {json.dumps(value, ensure_ascii=False)}")
    return "\n".join([*lines, "", network.as_toml()] if network else [*lines, ""])
