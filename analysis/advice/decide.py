"""`decide`: the move that a strategy makes in a position."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from analysis.advice.advice import position_blocks, position_dict
from analysis.advice.position import Position
from analysis.display import Block, Heading
from analysis.experiments.setup import Setup
from analysis.playing.compiling import compiling
from analysis.playing.seating import Seating
from analysis.positions.knowledge import Knowledge, Move
from analysis.result import Result
from analysis.sizes import Size, read_seed
from analysis.strategies.lookup import StrategyLike, read_strategy


@dataclass(frozen=True, repr=False)
class Decision(Result):
    """A strategy's move. The seed matters only to a strategy that uses chance."""

    _setup: Setup
    _position: Position
    _move: Move
    _has_cards = True

    @property
    def move(self) -> str:
        return self._position.label(self._move)

    @property
    def cards(self) -> list[str]:
        return self._position.facts(self._move)["cards"]

    def to_dict(self) -> dict[str, Any]:
        return {**self._rows()[0], **self._setup.to_dict(), **position_dict(self._position)}

    def _rows(self) -> list[dict[str, Any]]:
        return [{"move": self.move, **self._position.facts(self._move)}]

    def _blocks(self) -> Iterator[Block]:
        setup = self._setup
        yield Heading(f"{setup.game}: {setup.rules.name} rules, seed {setup.seed}")
        yield from position_blocks(self._position)
        yield f"The move of {setup.strategies[0].name}: {self.move}."


def decide(knowledge: Knowledge, strategy: StrategyLike, seed: Size | None) -> Decision:
    rules, game = knowledge.rules, knowledge.rules._game
    setup = Setup(rules, [read_strategy(game, strategy)], read_seed(seed))
    position = game.positions()(knowledge, game.stake)
    seating = Seating(rules, (setup.strategies[0],) * game.seats)
    return Decision(setup, position, compiling(lambda: position.usual(seating, setup.seed)))
