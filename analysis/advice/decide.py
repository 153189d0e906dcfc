"""`decide`: the move that a strategy makes in a position."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from analysis.advice.asked_position import asked_position
from analysis.advice.worlds import Worlds
from analysis.model.game import Game
from analysis.model.position import Move, Position
from analysis.model.setup import Setup
from analysis.output.blocks import Block, Heading
from analysis.output.result import Result
from analysis.reading.read_position import Cards
from analysis.reading.records.read_record import RecordLike
from analysis.reading.rules import RulesLike
from analysis.reading.sizes import Size, read_seed
from analysis.reading.strategies import StrategyLike, read_strategy
from analysis.running.compiling import compiling
from analysis.running.seating import Seating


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
        return {**self._rows()[0], **self._setup.to_dict(), **self._position.to_dict()}

    def _rows(self) -> list[dict[str, Any]]:
        facts = self._position.facts(self._move)
        if "knock" in facts:
            # Gin with eleven cards moves none, but a program's rules may need a discard.
            card = self._position.names[self._move[0]] if len(self._move) > 1 else None
            facts = facts | {"discard": card}
        return [{"move": self.move, **facts}]

    def _blocks(self) -> Iterator[Block]:
        setup = self._setup
        yield Heading(f"{setup.game}: {setup.rules.name} rules, seed {setup.seed}")
        yield from self._position.blocks()
        yield f"The move of {setup.strategies[0].name}: {self.move}."


def decide(
    game: Game,
    /,
    strategy: StrategyLike,
    cards: Cards | None = None,
    *,
    record: RecordLike | None = None,
    move: int | str | None = None,
    rules: RulesLike = None,
    encoding: str | None = None,
    seed: Size | None = None,
    **known: Any,
) -> Decision:
    """The move that a strategy makes. The position is given as for `advise`."""
    position = asked_position(game, cards, record, move, rules, encoding, known)
    setup = Setup(position.rules, [read_strategy(game, strategy)], read_seed(seed))
    worlds: Worlds = game.worlds(position, game.stake)
    seating = Seating(setup.rules, (setup.strategies[0],) * game.seats)
    return Decision(setup, position, compiling(lambda: worlds.usual(seating, setup.seed)))
