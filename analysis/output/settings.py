"""Rules and strategies as users get them: each prints as a table of its values."""

from collections.abc import Iterator
from typing import Any

from analysis.blocks import Block, Grid, Heading, value_text
from analysis.model.rules import Rules
from analysis.model.strategy import Strategy
from analysis.output.result import Shown, as_frame


def _grid(rows: list[dict[str, Any]]) -> Iterator[Block]:
    if rows:
        yield Grid(list(rows[0]), [list(map(value_text, row.values())) for row in rows])


def strategy_blocks(strategy: Strategy) -> list[Block]:
    return [Heading(strategy.name), strategy.about, *_grid(strategy.rows)]


class ShownRules(Rules, Shown):
    @property
    def frame(self) -> Any:
        return as_frame(self.rows)

    def _blocks(self) -> Iterator[Block]:
        yield Heading(f"{self.game.title}: {self.name} rules")
        yield from _grid(self.rows)
        yield f"Presets: {', '.join(self.game.presets)}. Change fields as NAME:field=value,..."


class ShownStrategy(Strategy, Shown):
    @property
    def frame(self) -> Any:
        return as_frame(self.rows)

    def _blocks(self) -> Iterator[Block]:
        yield from strategy_blocks(self)
