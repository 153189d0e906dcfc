"""Finding the strategy that a name, a TOML file or `FILE.py:NAME` stands for."""

import os
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TypeAlias

from analysis.errors import InputError, blaming, quoted, unknown
from analysis.model.game import Game
from analysis.model.strategy import Strategy
from analysis.reading.built_ins import built_in, built_in_names
from analysis.reading.settings import is_settings_file, read_settings_file, split_name
from analysis.reading.strategy_modules import run_file
from analysis.reading.text_files import read_text
from simcore.networks import BadNetwork, Network
from simcore.parameters import Value

StrategyLike: TypeAlias = Strategy | str | os.PathLike[str]


def _from_python(folder: Path, text: str) -> Strategy:
    file, _, name = text.rpartition(":")
    path = (folder / Path(file).expanduser()).absolute()
    defined = run_file(path, read_text(folder / Path(file).expanduser()))
    found = {key: each for key, each in defined.items() if isinstance(each, Strategy)}
    if name in defined and name not in found:
        raise InputError(
            f"{quoted(name)} in {quoted(file)} is no strategy; add @GAME.replaces(...)"
        )
    if name not in found:
        raise unknown(f"strategy in {file}", name, found)
    return replace(found[name].renamed(text), source=f"{path}:{name}")


def with_network(base: Strategy, stored: object) -> Strategy:
    """The base's code, playing by weights as a file or a kept run holds them."""
    if base.network is None:
        raise InputError(f"it has a [network], which its base {quoted(base.name)} cannot use")
    try:
        return replace(base, network=Network.restored(stored, base.network.shape))
    except BadNetwork as error:
        raise InputError(str(error)) from None


def _from_toml(game: Game, name: str) -> Strategy:
    file = read_settings_file(Path(name), game.name, networks=True)
    with blaming(quoted(name)):
        if file.base is None:
            raise InputError('it must name the strategy that it sets, as base = "heuristic"')
        if is_settings_file(split_name(file.base)[0]):
            raise InputError("its base must be a built-in strategy or FILE.py:NAME")
        base = _from_text(game, file.base, Path(name).parent)
        if file.network is not None:
            base = with_network(base, file.network)
        return base.changed(file.changes).renamed(file.name)


def _from_text(game: Game, text: str, folder: Path) -> Strategy:
    name, changes = split_name(text)
    if is_settings_file(name):
        return _from_toml(game, name).changed(changes)
    if ".py:" in name.lower():
        return _from_python(folder, name).changed(changes)
    if name.lower().endswith(".py"):
        raise InputError(f"name the strategy in the file too, as {quoted(name + ':NAME')}")
    if name.lower() not in built_in_names(game, imitators=True):
        raise unknown("strategy", name, built_in_names(game))
    return built_in(game, name.lower()).changed(changes)


def strategy(game: Game, strategy: StrategyLike, /, **changes: Value) -> Strategy:
    """A strategy with any parameters changed: `strategy("heuristic", knock_at=5)`."""
    if isinstance(strategy, str | os.PathLike):
        strategy = _from_text(game, os.fspath(strategy), Path())
    if not isinstance(strategy, Strategy):
        raise InputError(
            f"{quoted(strategy)} is no strategy; give a name, a file, "
            f"or a function marked @{game.name}.replaces(...)"
        )
    if strategy.game is not game:
        raise InputError(f"{quoted(strategy.name)} plays {strategy.game}, not {game}")
    return strategy.playable().changed(changes)


read_strategy = strategy


def read_players(game: Game, given: Sequence[StrategyLike]) -> tuple[Strategy, ...]:
    if len(given) != game.seats:
        raise InputError(f"{game} needs {game.seats} strategies, one a seat, not {len(given)}")
    return tuple(read_strategy(game, each) for each in given)


FieldLike: TypeAlias = StrategyLike | Sequence[StrategyLike] | None
MAX_OPPONENTS = 20


def read_field(game: Game, given: FieldLike, default: Strategy) -> list[Strategy]:
    if given is None:
        return [default]
    listed = given if isinstance(given, Sequence) and not isinstance(given, str) else [given]
    if not 1 <= len(listed) <= MAX_OPPONENTS:
        raise InputError(f"against needs 1 to {MAX_OPPONENTS} opponents, not {len(listed)}")
    return [read_strategy(game, each) for each in listed]


def read_opponents(game: Game, given: FieldLike) -> tuple[Strategy, ...]:
    """One for each other seat, in the order of play. The default is the strongest."""
    field, others = read_field(game, given, built_in(game, game.strongest)), game.seats - 1
    if len(field) not in (1, others):
        wanted = "one opponent" + f", or {others} in the order of play" * (others > 1)
        raise InputError(f"against needs {wanted}, not {len(field)}")
    return tuple(field * (others // len(field)))
