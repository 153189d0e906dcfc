"""Strategies seated at a table: the one place that calls a match kernel."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from analysis.errors import StrategyError, quoted
from analysis.model.game import Game
from analysis.model.match import Resumption
from analysis.model.rules import Rules
from analysis.model.strategy import Strategy
from analysis.output.code_errors import describe_failure
from simcore.engine import Engine, IllegalMove
from simcore.records import Array, alone, blank, copied

_TYPICAL_DEALS = 16


class Played(NamedTuple):
    matches: Array
    deals: Array
    log: Array


@dataclass(frozen=True)
class Seating:
    """A match is a function of this, a seed and its number. The cards depend on those two alone."""

    rules: Rules
    players: tuple[Strategy, ...]
    resumption: Resumption | None = None
    """With one, every match goes on from there, and only `play` can be used."""

    @property
    def game(self) -> Game:
        return self.rules.game

    @cached_property
    def decisions(self) -> tuple[tuple[Any, ...], ...]:
        return tuple(tuple(each.compiled() for each in seat.deciders) for seat in self.players)

    def compile(self) -> None:
        # Users' code comes first, so that a mistake in it shows without a long wait.
        _ = self.decisions, self._engine.compiled

    @property
    def _engine(self) -> Engine:
        return self.resumption.engine if self.resumption else self.game.engine

    @cached_property
    def _empty_table(self) -> tuple[Array, Array]:
        settings = [player.numbers() for player in self.players]
        table, views = self.game.engine.set_table(self.rules.numbers(), settings)
        return alone(table), views

    def new_table(self) -> tuple[Array, Array]:
        """An empty table, as an array of one, and its views."""
        tables, views = self._empty_table
        return copied(tables), copied(views)

    def set_table(self) -> tuple[Any, Array]:
        """The same, with the table as a record."""
        tables, views = self.new_table()
        return tables[0], views

    def stepper(self) -> Any:
        """The game's, at an empty table."""
        return self.game.stepper(*self.set_table())

    def play(self, seed: int, first: int, count: int) -> Array:
        """A row for each match."""
        return self._play(seed, first, count, 0, 0).matches

    def play_deals(self, seed: int, first: int, count: int) -> Array:
        """A row for each deal of these matches."""
        parts, stop = [], first + count
        while first < stop:
            room = (stop - first) * _TYPICAL_DEALS + self._most_deals
            played = self._play(seed, first, stop - first, room, 0)
            parts.append(played.deals)
            first += len(played.matches)
        return parts[0] if len(parts) == 1 else np.concatenate(parts)

    def play_logged(self, seed: int, match: int) -> Played:
        """One match, with the table as it stood after each deal."""
        return self._play(seed, match, 1, self._most_deals, self._most_deals)

    @property
    def _most_deals(self) -> int:
        return self.game.engine.most_deals(self.rules.values)

    def _play(self, seed: int, first: int, count: int, deal_room: int, log_room: int) -> Played:
        engine, decisions = self._engine, self.decisions
        table, views = self.set_table()
        matches = blank(engine.match_row, count)
        deals, log = blank(engine.deal_row, deal_room), blank(engine.table, log_room)
        kernel, last = engine.compiled, self.resumption.start if self.resumption else log
        try:
            played, dealt = kernel(table, views, decisions, seed, first, matches, deals, last)
        except Exception as error:
            raise self.failure(error, table, seed) from None
        return Played(matches[:played], deals[:dealt], log[:dealt])

    def failure(self, error: Exception, table: Any, seed: int) -> StrategyError:
        """What went wrong, from the position that the kernel left on the table."""
        game, seat = self.game, int(table["seat"])
        if isinstance(error, IllegalMove):
            what = game.illegal_move(table)
        elif isinstance(error, StrategyError):
            what = f"failed: {error}"
        else:
            what = f"failed: {describe_failure(error, '')}"
        return StrategyError(
            f"strategy {quoted(self.players[seat].name)} {what} (seat {seat}, seed {seed}, "
            f"match {table['match']}, {game.deal} {table['number']}, {game.describe_table(table)})"
        )
