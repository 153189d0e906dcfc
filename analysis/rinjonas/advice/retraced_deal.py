"""A Rinjonas deal so far, and what line-ups of players make of it."""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import Any

import numpy as np

from analysis.advice.worlds import Guess, Share
from analysis.errors import InputError
from analysis.model.strategy import Strategy
from analysis.rinjonas.advice.trial_deals import PLAYED_OUT, later_of
from analysis.rinjonas.model.position import RinjonasPosition
from analysis.running.kernel_call import SeatedKernel
from analysis.running.seating import Seating, all_of
from simcore.cards import SUITS
from simcore.decisions import address
from simcore.records import Array, alone, blank, copied
from simcore.rinjonas.advice import history, line_ups, rollouts
from simcore.rinjonas.advice.splits import Hidden, count_splits
from simcore.rinjonas.rows import MatchRow
from simcore.rinjonas.rules import DEALS, SEATS
from simcore.rinjonas.table import Table
from simcore.rinjonas.view import View
from simcore.rng import derive

MOST_LISTED = 13_000
"""With up to so many splits, weighing them all is cheaper than trying them at random."""
_PILOT_SPLITS, _EXPLAINED_SPLITS = 1_000, 200
_FEWER_FOR_A_GUESS, _REPEATS = 10, 2_000
_SPARE_TABLES, _PLAYERS_KEPT = 3, 256

_RETRACE, _USUAL_MOVE = map(SeatedKernel, (history.retrace, history.usual_move))
_EXPLAIN, _WEIGH = map(SeatedKernel, (line_ups.explain_each, line_ups.weigh_each))
_DRAW, ROLL_OUT = map(SeatedKernel, (line_ups.draw_each, line_ups.roll_out_each))
_WEIGH_LISTED = SeatedKernel(line_ups.weigh_listed_each)


@lru_cache(_PLAYERS_KEPT)
def _seat_of(player: Strategy) -> tuple[Array, list[int]]:
    """Its settings, and the addresses of its decisions."""
    return np.array(player.numbers()), [*map(address, player.compiled())]


class RetracedDeal:
    def __init__(self, position: RinjonasPosition) -> None:
        self.position, self.hidden, self._known = position, blank(Hidden, 1), alone(position.view)
        if not count_splits(self._known[0], self.hidden[0]):
            raise InputError("no deal fits this position")

    @cached_property
    def kept(self) -> tuple[Array, Array, Array]:
        """The table with only the asker's cards, its views, and those of each move so far."""
        at = self.position
        anybody, past = (
            all_of(at.rules, "random"),
            blank(View, 1 + at.view["played"].item().bit_count()),
        )
        tables, views = anybody.new_table()
        _RETRACE.at(tables, views, anybody, 0, self._known, past)
        tables["trumps"] = SUITS.index(at.turned[1]) if at.names else 0  # should a strategy fail
        return tables, views, past

    def usual(self, seating: Seating, seed: int) -> int:
        tables, views, past = map(copied, self.kept)
        views["settings"] = seating.new_table()[1]["settings"]
        past["settings"] = views["settings"][past["seat"]]
        return _USUAL_MOVE.at(tables, views, seating, seed, past, seed)


class LinedUp:
    """The deal with these seatings. Every call works on copies of its own."""

    def __init__(self, deal: RetracedDeal, seatings: Sequence[Seating]) -> None:
        self._deal, self._seatings, self._splits = deal, seatings, int(deal.hidden["splits"][0])
        self._line_ups = blank(line_ups.LineUp, len(seatings))
        seats = [[*map(_seat_of, each.players)] for each in seatings]
        self._line_ups["settings"] = [[settings for settings, _ in each] for each in seats]
        self._line_ups["decisions"] = [[addresses for _, addresses in each] for each in seats]

    def _run(self, kernel: SeatedKernel, seed: int, *arguments: Any) -> None:
        """Only the asker's strategy can be a user's where seatings are many, so any names it."""
        tables, views, past = map(copied, kept := self._deal.kept)
        kernel.at(tables, views, self._seatings[0], seed, past, kept, self._line_ups, *arguments)

    def explain(self) -> Array:
        """By seating, seat and split, the chance of the opponent's play so far."""
        chances = np.zeros((len(self._seatings), SEATS, min(self._splits, _EXPLAINED_SPLITS)))
        self._run(_EXPLAIN, 0, self._deal.hidden, chances)
        return chances

    @cached_property
    def _weighed(self) -> tuple[Array, Array]:
        fewer = _FEWER_FOR_A_GUESS if isinstance(self._seatings[0], Guess) else 1
        size = self._splits if self._splits <= MOST_LISTED // fewer else _PILOT_SPLITS // fewer
        weighed = np.empty((len(self._seatings), 2, size)), np.empty((len(self._seatings), 2))
        self._run(_WEIGH, 0, self._deal.hidden, *weighed)
        return weighed

    def draw(self, shares: Sequence[Share]) -> Array:
        """By world, each seat's hand and then the cards laid aside."""
        drawn = np.empty((sum(each.worlds for each in shares), SEATS + 1), np.int64)
        self._run(_DRAW, shares[0].seed, self._deal.hidden, *self._weighed, np.array(shares), drawn)
        return drawn

    @cached_property
    def later(self) -> tuple[Array, Array]:
        """By seating, the pool of later deals, and the fines that the seat can expect in them.

        A user's code may go by the standings, which a pool knows nothing of.
        """
        at = self._deal.position
        deal, dealer = int(at.view["deal"]), int(at.view["dealer"])
        is_played = deal == DEALS - 1 or any(each.is_own for each in self._seatings[0].players)
        found = [PLAYED_OUT if is_played else later_of(each, at.seat) for each in self._seatings]
        fines = [each.fines[deal, dealer, at.seat] for each in found]
        pools = np.stack([each.pool.view(np.int16) for each in found])
        return pools.view(PLAYED_OUT.pool.dtype), np.array(fines)

    def mean_over(self, moves: Sequence[int], worlds: Array, seed: int) -> Array:
        """By seating and move, the mean outcome over all these worlds, each by its chance.

        A likely one is played several times, since slips and later deals are still left to chance.
        """
        weights = np.empty((len(self._seatings), len(worlds)))
        self._run(_WEIGH_LISTED, seed, self._deal.hidden, worlds, weights)
        weights /= weights.sum(axis=1, keepdims=True)
        times = np.ceil(weights * _REPEATS / len(weights)).astype(int)
        counts, each = times.sum(axis=1), np.tile(worlds, (len(weights), 1))
        shares = [Share(at, derive(seed, at), 0, count) for at, count in enumerate(counts)]
        outcomes = self.roll_out(moves, shares, each.repeat(times.ravel(), axis=0))
        outcomes *= (weights / times).ravel().repeat(times.ravel())[:, None, None]
        return np.add.reduceat(outcomes, counts.cumsum() - counts)

    def roll_out(self, moves: Sequence[int], shares: Sequence[Share], drawn: Array) -> Array:
        """By world and move, an outcome of `simcore.rinjonas.advice.rollouts`."""
        (pools, fines), listed = self.later, np.array(shares)
        outcomes = np.zeros((len(drawn), len(moves), rollouts.COLUMNS))
        spare = blank(Table, _SPARE_TABLES), blank(View, SEATS), blank(MatchRow, 1)
        tried = np.array(moves, np.int64)
        self._run(ROLL_OUT, shares[0].seed, listed, drawn, tried, pools, spare, outcomes)
        fines = self._deal.position.banked + fines[listed[:, 0]].repeat(listed[:, -1])
        outcomes[..., rollouts.CENTS] += fines[:, None]
        return outcomes
