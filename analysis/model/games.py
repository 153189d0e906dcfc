"""The games: the folders that have a `help.toml`. `--help` loads none of them."""

from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING

from analysis.errors import unknown

if TYPE_CHECKING:
    from analysis.model.game import Game

HELP_FILES = {each.parent.name: each for each in Path(__file__).parents[1].glob("*/help.toml")}
GAMES = tuple(sorted(HELP_FILES))


def verbs_of(name: str) -> ModuleType:
    """A game's public names."""
    if name not in GAMES:
        raise unknown("game", name, GAMES)
    return import_module(f"analysis.{name}")


def game_named(name: str) -> "Game":
    return getattr(verbs_of(name).game, name.upper())
