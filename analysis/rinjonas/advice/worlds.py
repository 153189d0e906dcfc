"""The worlds that fit a Rinjonas position, given who sits at the table, and rollouts in them."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from math import inf
from typing import Any, ClassVar

import numpy as np

from analysis.advice.claims import Case, Claim, Contrast
from analysis.advice.worlds import ADVICE, Guess, Worlds
from analysis.errors import InputError
from analysis.model.metric import Metric
from analysis.model.position import Move
from analysis.model.rules import Rules
from analysis.model.strategy import Strategy
from analysis.reading.read_position import TYPED_POSITIONS
from analysis.rinjonas.advice import reason_words, reasons
from analysis.rinjonas.advice.certainties import OF_THE_MATCH, certain_figures
from analysis.rinjonas.advice.trial_deals import PAST_DEALS, PLAYED_OUT, Later, later_of
from analysis.rinjonas.model.position import SEAT_WORDS, RinjonasPosition
from analysis.running.kernel_call import SeatedKernel
from analysis.running.seating import Seating, all_of
from simcore.cards import SUITS
from simcore.parameters import MISFIT
from simcore.records import Array, alone, blank, copied
from simcore.rinjonas.advice import history, rollouts, worlds
from simcore.rinjonas.advice.splits import Hidden, count_splits
from simcore.rinjonas.advice.worlds import ASIDE
from simcore.rinjonas.rows import MatchRow
from simcore.rinjonas.rules import DEALS, SEATS
from simcore.rinjonas.table import Table
from simcore.rinjonas.view import View

MOST_LISTED = 13_000
"""With up to so many splits, weighing them all is cheaper than trying them at random."""
_PILOT_SPLITS, _EXPLAINED_SPLITS = 1_000, 200
_FEWER_FOR_A_GUESS = 10
_MISFIT_OF_A_GUESS = 0.04  # so that one odd move is no proof of who made it
_SPARE_TABLES = 3
_COMPILING_SECONDS = 17
_ANY_HAND = "9H JH AH 7H AS TS 8S TC 7C KD QD 8D"

_NEVER_QUITE_0 = 1e-300
_KINDS = {
    "random": "plays without a plan",
    "simple": "plays like a beginner",
    "heuristic": "plays by rules of thumb",
}

_RETRACE = SeatedKernel(history.retrace)
_USUAL_MOVE = SeatedKernel(history.usual_move)
_WEIGH = SeatedKernel(worlds.weigh)
_DRAW = SeatedKernel(worlds.draw_worlds)
_EXPLAIN = SeatedKernel(worlds.explain)
_ROLL_OUT = SeatedKernel(rollouts.roll_out)


def _chance(name: str, title: str, spread: float = 0.3) -> Metric:
    return Metric(name, title, spread, is_rate=True)


# In the order of a rollout's outcome.
_METRICS = (
    Metric("cents", "cents", 1.5, unit="cents", precision=0.1),
    Metric("win_rate", "wins match", 0.3, is_rate=True, unit="in matches won", precision=0.005),
    Metric("points", "deal points", 20.0),
    _chance("pays_bower_fine", "pays bower fine"),
    _chance("collects_bower_fine", "gets bower fine"),
    _chance("pays_trickless_fine", "no trick"),
    _chance("collects_trickless_fine", "another has no trick"),
    _chance("dash", "dash"),
    _chance("pay_150", "loses with 150+"),
    _chance("pay_100", "loses with 100-149"),
    _chance("pay_50", "loses with 50-99"),
    _chance("pay_1", "loses with 1-49"),
    _chance("pay_dashes", "loses with dashes or 0"),
)
_LEADING = {
    "cents": [rollouts.CENTS, rollouts.POINTS, rollouts.WIN],
    "win_rate": [rollouts.WIN, rollouts.CENTS, rollouts.POINTS],
}
_ORDERS = {
    metric: np.array([*leading, *range(len(leading), rollouts.COLUMNS)])
    for metric, leading in _LEADING.items()
}


class _Seated:
    """The deal so far, with these players. Every call works on copies of its own."""

    def __init__(self, seating: Seating, known: Array, hidden: Array, trumps: int) -> None:
        self._seating, self._hidden = seating, hidden
        self._tables, self._views = seating.new_table()
        self._past = blank(View, 1 + int(known["played"][0]).bit_count())
        _RETRACE.at(self._tables, self._views, seating, 0, known, self._past)
        self._tables["trumps"] = trumps  # to name the cards, should a strategy fail

    def _run(self, kernel: SeatedKernel, seed: int, *arguments: Any) -> Any:
        tables, views, past = map(copied, (self._tables, self._views, self._past))
        return kernel.at(tables, views, self._seating, seed, past, *arguments)

    @cached_property
    def _weighed(self) -> tuple[Array, tuple[float, float]]:
        splits = int(self._hidden["splits"][0])
        fewer = _FEWER_FOR_A_GUESS if isinstance(self._seating, Guess) else 1
        weights = np.empty(
            (2, splits if splits <= MOST_LISTED // fewer else _PILOT_SPLITS // fewer)
        )
        ceilings = self._run(_WEIGH, 0, self._hidden, weights)
        return weights[worlds.USUAL], ceilings

    def usual(self, seed: int) -> int:
        return self._run(_USUAL_MOVE, seed, seed)

    def draw(self, seed: int, first: int, count: int) -> Array:
        """By world, each seat's hand and then the cards laid aside."""
        drawn = np.empty((count, SEATS + 1), np.int64)
        self._run(_DRAW, seed, self._hidden, *self._weighed, seed, first, drawn)
        return drawn

    def roll_out(
        self, moves: Sequence[int], seed: int, first: int, count: int, pool: Array
    ) -> Array:
        """By world and move, an outcome of `simcore.rinjonas.advice.rollouts`."""
        drawn, outcomes = (
            self.draw(seed, first, count),
            np.zeros((count, len(moves), rollouts.COLUMNS)),
        )
        spare = blank(Table, _SPARE_TABLES), blank(View, SEATS), blank(MatchRow, 1)
        tried = np.array(moves, np.int64)
        self._run(_ROLL_OUT, seed, drawn, tried, seed, first, pool, spare, outcomes)
        return outcomes

    def explain(self) -> Array:
        """By seat and split, the chance that the opponent would have played as they did."""
        chances = np.zeros((SEATS, min(int(self._hidden["splits"][0]), _EXPLAINED_SPLITS)))
        tables, views, past = map(copied, (self._tables, self._views, self._past))
        past["settings"][:, MISFIT] = _MISFIT_OF_A_GUESS
        _EXPLAIN.at(tables, views, self._seating, 0, past, self._hidden, chances)
        return chances

    @property
    def table(self) -> Any:
        """At the position, with only the asker's cards."""
        return self._tables[0]


class RinjonasWorlds(Worlds):
    KINDS: ClassVar[Mapping[str, str]] = {
        "discards": "The two cards that the dealer lays aside.",
        "opening_lead": "The first card of a deal.",
        "lead": "The first card of a later trick.",
        "follow": "The second or third card of a trick.",
    }
    METRICS: ClassVar = {
        name: [_METRICS[at] for at in order[: rollouts.TRAIL]] for name, order in _ORDERS.items()
    }
    HOLDERS: ClassVar[tuple[str, ...]] = (*SEAT_WORDS[1:], "laid aside")
    TOLD_APART_BY = ("hand", "played", "deal")

    POPULATION: ClassVar = {
        "random": (1, 0.02),
        "simple": (3, 0.12),
        "heuristic": (80, 0.56),
        "expert": (5, 0.14),
        "master": (5, 0.16),
    }
    GUESSES = 40
    DOUBT = 0.5
    BEHIND_MASTER = 0.012, 0.068, 0.1, 0.225

    position: RinjonasPosition

    def __init__(self, position: RinjonasPosition, metric: str) -> None:
        super().__init__(position, metric)
        self._known, self._hidden = alone(position.view), blank(Hidden, 1)
        self._deal = int(position.view["deal"]), int(position.view["dealer"]), position.seat
        self._pools: dict[Seating, Later] = {}
        self._by_seating: dict[Seating, _Seated] = {}
        if not count_splits(self._known[0], self._hidden[0]):
            raise InputError("no deal fits this position")

    @staticmethod
    def seconds_to_compile() -> float:
        return _COMPILING_SECONDS if _ROLL_OUT.is_missing_from_cache else 0

    @classmethod
    def compile_ahead(cls, rules: Rules) -> None:
        """The worlds and rollouts, since the strategies are needed before them."""
        position = rules.game[TYPED_POSITIONS](rules, _ANY_HAND, None, turned=_ANY_HAND[:2])
        rules.game[ADVICE](position, "cents").roll_out(
            all_of(rules, "random"), position.moves[:1], 0, 0, 1
        )

    def _retraced(self, seating: Seating) -> _Seated:
        trumps = SUITS.index(self.position.turned[1]) if self.position.names else 0
        return _Seated(seating, self._known, self._hidden, trumps)

    def _seated(self, seating: Seating) -> _Seated:
        if seating not in self._by_seating:
            self._by_seating[seating] = self._retraced(seating)
        return self._by_seating[seating]

    def _later(self, seating: Seating) -> Later:
        """A user's code may go by the standings, which a pool knows nothing of."""
        if seating not in self._pools:
            deal, _, seat = self._deal
            is_played = deal == DEALS - 1 or any(each.is_own for each in seating.players)
            self._pools[seating] = PLAYED_OUT if is_played else later_of(seating, seat)
        return self._pools[seating]

    def pooled_matches(self, seating: Seating, metric: Metric) -> float:
        is_of_the_match = metric.name in OF_THE_MATCH and self._later(seating) is not PLAYED_OUT
        return PAST_DEALS if is_of_the_match else inf

    def usual(self, seating: Seating, seed: int) -> Move:
        return (self._seated(seating).usual(seed),)

    def roll_out(
        self, seating: Seating, moves: Sequence[Move], seed: int, first: int, count: int
    ) -> Array:
        at, later, cards = self.position, self._later(seating), [move[0] for move in moves]
        outcomes = self._seated(seating).roll_out(cards, seed, first, count, later.pool)
        outcomes[..., rollouts.CENTS] += at.banked + later.fines[self._deal]
        return outcomes[..., _ORDERS[self.metric]]

    def holdings(self, seating: Seating, seed: int, first: int, count: int) -> Array:
        holders, own_discards = [*self.position.seats[1:], ASIDE], self.position.view["aside"]
        return self._seated(seating).draw(seed, first, count)[:, holders] & ~own_discards

    def _find_certain(self, move: Move) -> Mapping[str, float]:
        table = self._seated(all_of(self.position.rules, "random")).table
        return certain_figures(self.position, table, move, [metric.name for metric in _METRICS])

    def stance(self, move: Move) -> object:
        return reasons.wins_so_far(self.position, move)

    def traits(self, move: Move) -> Sequence[str]:
        return [*reasons.traits(self.position, move)]

    def case(self, contrast: Contrast) -> Case:
        return reasons.case(self.position, contrast)

    def words(self, claim: Claim) -> str:
        return reason_words.words(claim)

    def fits(
        self, alike: Sequence[Seating], chances: Array, deal: Mapping[str, Any] | None = None
    ) -> Array:
        """The two share the unseen cards, so a split counts as far as the other's play fits it."""
        if not self.position.plays:
            return np.zeros_like(chances)
        seats = list(self.position.seats[1:])
        plays = np.stack([self._retraced(each).explain()[seats] for each in alike], axis=1)
        others = np.einsum("sp,spw->sw", chances, plays)[::-1]
        return np.log(np.einsum("spw,sw->sp", plays, others) + _NEVER_QUITE_0)

    @staticmethod
    def kind_of(rules: Rules, player: Strategy) -> str:
        return _KINDS.get(player.source, "plays strongly")
