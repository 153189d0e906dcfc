"""`decide`: the move that a strategy makes in a position."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import Any

from analysis.advice.asked_position import is_typed, read_asked
from analysis.advice.worlds import ADVICE
from analysis.blocks import Block, Heading
from analysis.model.game import Game
from analysis.model.position import Move, Position
from analysis.model.setup import Setup
from analysis.output.result import Result
from analysis.reading.read_position import Cards
from analysis.reading.records.read_record import RecordLike
from analysis.reading.rules import RulesLike, read_rules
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


class Questions:
    """Put to one strategy. It is read once, and so is each name of rules."""

    def __init__(self, game: Game, strategy: StrategyLike) -> None:
        self._game, self._strategy = game, read_strategy(game, strategy)
        self._named_rules = lru_cache(partial(read_rules, game))
        self._seating = lru_cache(lambda rules: Seating(rules, (self._strategy,) * game.seats))
        self._is_compiled = False

    def answer(
        self,
        /,
        cards: Cards | None = None,
        *,
        record: RecordLike | None = None,
        move: int | str | None = None,
        rules: RulesLike = None,
        encoding: str | None = None,
        seed: Size | None = None,
        **known: Any,
    ) -> Decision:
        def decided() -> Decision:
            game, given = self._game, rules
            if isinstance(rules, str | None) and is_typed(cards, record):
                given = self._named_rules(rules)
            position = read_asked(game, cards, record, move, given, encoding, known).position
            setup = Setup(position.rules, [self._strategy], read_seed(seed))
            worlds = game[ADVICE](position, game.stake)
            return Decision(setup, position, worlds.usual(self._seating(setup.rules), setup.seed))

        # A thread of its own would take longer than an answer does.
        decision = decided() if self._is_compiled else compiling(decided)
        self._is_compiled = True
        return decision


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
    return Questions(game, strategy).answer(
        cards, record=record, move=move, rules=rules, encoding=encoding, seed=seed, **known
    )
