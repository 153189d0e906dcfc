"""The list of games. Each is loaded by name when it is needed, so `--help` loads none."""

from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING

from analysis.errors import unknown

if TYPE_CHECKING:
    from analysis.model.game import Game

GAMES = ("gin", "rinjonas")


def verbs_of(name: str) -> ModuleType:
    """A game's public names."""
    if name not in GAMES:
        raise unknown("game", name, GAMES)
    return import_module(f"analysis.{name}")


def game_named(name: str) -> "Game":
    return getattr(verbs_of(name).game, name.upper())
