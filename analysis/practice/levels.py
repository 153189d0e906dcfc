"""The opponents that the page offers beside the built-in ones: by level, and the player's club."""

import os
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from analysis.errors import InputError, quoted
from analysis.model.game import Game
from analysis.model.strategy import Strategy
from analysis.reading.built_ins import built_in
from analysis.reading.strategies import FieldLike, StrategyLike, read_strategy

LEVELS = {"level 1": 0.6, "level 2": 0.35, "level 3": 0.2, "level 4": 0.1, "level 5": 0.04}
"""The strongest player's slips."""


def by_level(game: Game) -> list[Strategy]:
    strongest = built_in(game, game.strongest)
    return [
        replace(
            strongest.changed({"slips": slips}).renamed(name),
            about=f"Plays like {strongest.name}, but slips in about {slips:.0%} of its decisions.",
        )
        for name, slips in LEVELS.items()
    ]


def _members(given: StrategyLike) -> Sequence[StrategyLike]:
    if isinstance(given, Strategy) or not (folder := Path(given).expanduser()).is_dir():
        return [given]
    files = sorted(path for path in folder.iterdir() if path.suffix.lower() == ".toml")
    if not files:
        raise InputError(f"the folder {quoted(given)} has no strategy files, which end in .toml")
    return files


def read_club(game: Game, given: FieldLike) -> list[Strategy]:
    """Strategies, or folders of their files, as `imitate` writes them."""
    listed = [given] if isinstance(given, str | os.PathLike | Strategy) else given or ()
    club = [read_strategy(game, member) for each in listed for member in _members(each)]
    names = [each.name for each in club]
    if twice := next((name for name in names if names.count(name) > 1), None):
        raise InputError(f"two of the club are called {quoted(twice)}; change one file's name key")
    return club
