"""`strategies`: the built-in ones, or those named, with their parameters."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from analysis.blocks import Block
from analysis.model.game import Game
from analysis.model.strategy import Strategy
from analysis.output.result import Result
from analysis.output.settings import strategy_blocks
from analysis.reading.built_ins import built_in_names
from analysis.reading.strategies import StrategyLike, read_strategy


@dataclass(frozen=True, repr=False)
class Catalogue(Result):
    """Strategies with their parameters."""

    strategies: tuple[Strategy, ...]

    def to_dict(self) -> dict[str, Any]:
        return {
            "strategies": [
                {"name": each.name, "about": each.about, "parameters": each.rows}
                for each in self.strategies
            ]
        }

    def _rows(self) -> list[dict[str, Any]]:
        return [
            {"strategy": each.name, "about": each.about, **row}
            for each in self.strategies
            for row in each.rows or [{}]
        ]

    def _blocks(self) -> Iterator[Block]:
        for each in self.strategies:
            yield from strategy_blocks(each)


def strategies(game: Game, /, *strategies: StrategyLike) -> Catalogue:
    """The built-in strategies, or those named, with each parameter's value, range and meaning."""
    listed = strategies or built_in_names(game)
    return Catalogue(tuple(read_strategy(game, each) for each in listed))
