"""Strategies seated at a table: the one place that calls a match kernel."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

import numpy as np

from analysis.errors import StrategyError, quoted
from analysis.model.game import Game
from analysis.model.match import Resumption
from analysis.model.rules import STEPPER, Rules
from analysis.model.start import STARTS, Fill, Start
from analysis.model.strategy import Strategy
from analysis.output.code_errors import describe_failure
from analysis.reading.built_ins import built_in
from simcore.engine import IllegalMove
from simcore.records import Array, alone, blank, copied

_TYPICAL_DEALS, _TYPICAL_MOVES = 16, 800
_NO_MOVE = -1


class Played(NamedTuple):
    matches: Array
    deals: Array
    log: Array


def _in_parts(play: Callable[[int, int, int], tuple[int, Array]], first: int, count: int) -> Array:
    """`play(first, count, roominess)` gives how many matches it had room for, and their rows."""
    parts, stop, roominess = list[Array](), first + count, 1
    while first < stop or not parts:
        played, rows = play(first, stop - first, roominess)
        parts.append(rows)
        first, roominess = first + played, roominess if played else 2 * roominess
    return parts[0] if len(parts) == 1 else np.concatenate(parts)


@dataclass(frozen=True)
class Seating:
    """A match is a function of this, a seed and its number. The cards depend on those two alone."""

    rules: Rules
    players: tuple[Strategy, ...]
    resumption: Resumption | None = None
    """With one, every match goes on from there."""
    start: Start | None = None
    """With one, every match begins there, and none can be logged."""
    past: tuple[Strategy, ...] | None = None
    """Who made the moves before a start in mid-play, if not the players."""

    @property
    def game(self) -> Game:
        return self.rules.game

    @cached_property
    def decisions(self) -> tuple[tuple[Any, ...], ...]:
        return tuple(each.compiled() for each in self.players)

    def compile(self) -> None:
        # Users' code comes first, so that a mistake in it shows without a long wait.
        _ = self.decisions
        if self.start:
            self.play(0, 0, 0)
        else:
            _ = self.game.engine.compiled

    @cached_property
    def _fill(self) -> Fill:
        kind = self.game[STARTS]
        start = self.start or kind(kind.left_open(self.rules))
        # Hidden cards are read from many imagined moves, for which a search is too slow.
        past = self.past or self.players
        quick = tuple(built_in(self.game, "expert") if each.searches else each for each in past)
        return start.filler(self, Seating(self.rules, quick))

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
        return self.game[STEPPER](*self.set_table())

    def play(self, seed: int, first: int, count: int) -> Array:
        """A row for each match."""
        return self._play(seed, first, count, 0, 0).matches

    def play_deals(self, seed: int, first: int, count: int, brief: bool = False) -> Array:
        """A row for each deal of these matches. A `brief` one may lack what is slow to find."""

        def play(first: int, count: int, _: int) -> tuple[int, Array]:
            room = count * min(_TYPICAL_DEALS, self._most_deals) + self._most_deals
            played = self._play(seed, first, count, room, 0, brief)
            return len(played.matches), played.deals

        return _in_parts(play, first, count)

    def play_moves(
        self, seed: int, first: int, count: int, wanted: int = _NO_MOVE, met: Array | None = None
    ) -> Array:
        """A row for each decision. Of one match, `met` gets the view at the `wanted` one."""
        engine = self.game.engine
        views = blank(engine.view, 1) if met is None else met

        def play(first: int, count: int, roominess: int) -> tuple[int, Array]:
            moves = blank(self.game[STARTS].MOVE_ROW, (count + 1) * _TYPICAL_MOVES * roominess)
            rows = blank(engine.match_row, count), blank(engine.deal_row, 0), moves
            played, _, made = self._fill(seed, first, rows, wanted, views)
            return played, moves[:made]

        return _in_parts(play, first, count)

    def play_logged(self, seed: int, match: int) -> Played:
        """One match, with the table as it stood after each deal."""
        return self._play(seed, match, 1, self._most_deals, self._most_deals)

    @property
    def _most_deals(self) -> int:
        return self.game.engine.most_deals(self.rules.values)

    def _play(
        self, seed: int, first: int, count: int, deal_room: int, log_room: int, brief: bool = False
    ) -> Played:
        engine, decisions = self.game.engine, self.decisions
        table, views = self.set_table()
        if brief:
            table["brief_rows"] = True
        matches = blank(engine.match_row, count)
        deals, log = blank(engine.deal_row, deal_room), blank(engine.table, log_room)
        if self.start:
            rows = matches, deals, blank(self.start.MOVE_ROW, 0)
            played, dealt, _ = self._fill(seed, first, rows, _NO_MOVE, views)
            return Played(matches[:played], deals[:dealt], log[:0])
        kernel, start = engine.compiled, self.resumption.start if self.resumption else log[:0]
        try:
            played, dealt, _ = kernel(
                table, views, decisions, seed, first, matches, deals, log, start
            )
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


@lru_cache
def all_of(rules: Rules, name: str) -> Seating:
    """One built-in strategy in every seat."""
    return Seating(rules, (built_in(rules.game, name),) * rules.game.seats)
