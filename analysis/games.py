"""A game by its name, for what was stored or sent."""

from importlib import import_module

from analysis.errors import unknown
from analysis.game import Game

_NAMES = ("gin", "rinjonas")


def game_named(name: str) -> Game:
    if name not in _NAMES:
        raise unknown("game", name, _NAMES)
    return getattr(import_module(f"analysis.{name}.description"), name.upper())
