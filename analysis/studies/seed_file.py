"""Reading a seed file: which notebook to run, with what seed, size, rules and strategies."""

from collections.abc import Mapping
from contextlib import chdir
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple

from analysis.errors import InputError, blaming, quoted, unknown
from analysis.experiments.evening import DEFAULT_LENGTH, read_length
from analysis.model.game import Game
from analysis.model.games import GAMES, game_named
from analysis.model.rules import Rules
from analysis.model.strategy import Strategy
from analysis.output.files import PathLike
from analysis.reading.rules import read_rules
from analysis.reading.settings import FILE_FORMAT, THIS_FORMAT, read_toml
from analysis.reading.sizes import MAX_SIZE, Size, read_seed, whole_number
from analysis.reading.strategies import read_strategy
from analysis.reading.text_files import read_text
from analysis.studies.shipped import NOTEBOOKS, nearest, shipped

_TABLE_KEYS = ("rules", "strategies")
_KEYS = ("format", "notebook", "title", "seed", "size", "evening")
_SUFFIX = ".ipynb"
_MAX_NOTEBOOK_BYTES = 200_000_000


class LineUp(NamedTuple):
    """Who plays one game in a study, and under what rules."""

    rules: Rules
    strategies: tuple[Strategy, ...]


@dataclass(frozen=True)
class Notebook:
    path: Path
    content: Any

    @property
    def least_size(self) -> int:
        return int(self._needs.get("least_size", 1))

    @property
    def least_strategies(self) -> Mapping[str, int]:
        """For each game that it studies."""
        return self._needs.get("strategies", {})

    @property
    def makes_card(self) -> bool:
        """Whether it makes a printed card, for any one of its games."""
        return bool(self._needs.get("card"))

    @property
    def _needs(self) -> Mapping[str, Any]:
        return self.content.metadata.get("cardlab", {})


@dataclass(frozen=True)
class SeedFile:
    path: Path
    notebook: Notebook
    title: str | None
    seed: int
    size: int
    tables: Mapping[str, LineUp]
    evening: int = DEFAULT_LENGTH
    """The matches in one."""

    def changed(self, seed: Size | None, size: Size | None) -> "SeedFile":
        return replace(
            self,
            seed=self.seed if seed is None else read_seed(seed),
            size=self.size if size is None else _size(size, self.notebook),
        )


def _required(keys: Mapping[str, Any], key: str, example: str) -> Any:
    if key not in keys:
        raise InputError(f"{key} is missing; add a line such as {key} = {example}")
    return keys[key]


def _text(key: str, given: object) -> str:
    if not isinstance(given, str) or not given.strip():
        raise InputError(f"{key} must be text in quotes, not {quoted(given)}")
    return given.strip()


def _size(given: object, notebook: Notebook) -> int:
    return whole_number("size", given, notebook.least_size, MAX_SIZE)


def _refuse_unknown(keys: Mapping[str, Any], known: tuple[str, ...]) -> None:
    for key in keys:
        if key not in known:
            raise unknown("key", key, known)


def _fitting(name: str) -> str:
    """A file system limits the bytes of a name, not its letters."""
    return name.encode()[:200].decode(errors="ignore")


def _notebook(name: str, folder: Path) -> Notebook:
    import nbformat

    if name.lower().endswith(_SUFFIX):
        path = folder / Path(name).expanduser()
    else:
        known = sorted(each.stem for each in shipped(NOTEBOOKS).glob(f"*{_SUFFIX}"))
        path = nearest(NOTEBOOKS, _fitting(Path(name).name) + _SUFFIX, folder)
        if not path.is_file():
            raise unknown("notebook", name, known)
    with blaming("notebook"):
        text = read_text(path, _MAX_NOTEBOOK_BYTES)
    try:
        content = nbformat.reads(text, as_version=4)
        nbformat.validate(content)
    except Exception:
        raise InputError(f"notebook: {quoted(path)} is no Jupyter notebook") from None
    return Notebook(path.resolve(), content)


def _table(game: Game, keys: Mapping[str, Any], least: int) -> LineUp:
    _refuse_unknown(keys, _TABLE_KEYS)
    with blaming("rules"):
        rules = read_rules(game, keys.get("rules"))
    listed = _required(keys, "strategies", '["expert", "simple"]')
    if not isinstance(listed, list) or len(listed) < least:
        raise InputError(f'strategies must be a list of {least} or more, as ["expert", ...]')
    with blaming("strategies"):
        players = tuple(read_strategy(game, _text("each", each)) for each in listed)
        names = [each.name for each in players]
        if twice := [name for name in names if names.count(name) > 1]:
            raise InputError(f"{quoted(twice[0])} is listed twice")
    return LineUp(rules, players)


def _tables(keys: Mapping[str, Any], notebook: Notebook) -> dict[str, LineUp]:
    """One game's keys stand at the top, and two games' each under the game's name."""
    needs = notebook.least_strategies
    if len(needs) == 1 or notebook.makes_card or (not needs and not keys.keys() & set(GAMES)):
        _refuse_unknown(keys, (*_KEYS, "game", *_TABLE_KEYS))
        name = _text("game", _required(keys, "game", f'"{next(iter(needs or GAMES))}"')).lower()
        if name not in (needs or GAMES):
            raise unknown("game for this notebook", name, needs or GAMES)
        own = {key: keys[key] for key in _TABLE_KEYS if key in keys}
        return {name: _table(game_named(name), own, needs.get(name, 1))}
    if stray := [key for key in ("game", *_TABLE_KEYS) if key in keys]:
        places = " and ".join(f"[{name}]" for name in GAMES)
        raise InputError(f"{stray[0]} is out of place; put rules and strategies under {places}")
    tables = {}
    for name in needs or [each for each in GAMES if each in keys]:
        if not isinstance(keys.get(name), dict):
            raise InputError(f"a table [{name}] is needed, with its rules and strategies")
        with blaming(f"[{name}]"):
            tables[name] = _table(game_named(name), keys[name], needs.get(name, 1))
    return tables


def read_seed_file(given: PathLike) -> SeedFile:
    """Files that it names are found from its own folder."""
    path = Path(given).expanduser()
    keys, folder = read_toml(path), path.absolute().parent
    with blaming(quoted(given)), chdir(folder):
        if (version := keys.get("format", FILE_FORMAT)) not in THIS_FORMAT:
            raise InputError(f"format must be {FILE_FORMAT}, not {quoted(version)}")
        _refuse_unknown(keys, (*_KEYS, "game", *_TABLE_KEYS, *GAMES))
        notebook = _notebook(_text("notebook", _required(keys, "notebook", '"hollywood"')), folder)
        title = _text("title", keys["title"]) if "title" in keys else None
        seed = read_seed(_required(keys, "seed", "1"))
        size = _size(_required(keys, "size", '"100k"'), notebook)
        tables, evening = _tables(keys, notebook), read_length(keys.get("evening", DEFAULT_LENGTH))
        return SeedFile(folder / path.name, notebook, title, seed, size, tables, evening)
