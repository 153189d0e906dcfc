"""The worlds that fit a Rinjonas position, given who sits at the table, and rollouts in them."""

from collections.abc import Mapping, Sequence
from functools import cache, partial
from math import inf
from typing import Any, ClassVar

import numpy as np

from analysis.advice.claims import Case, Claim, Contrast
from analysis.advice.worlds import ADVICE, Share, Worlds
from analysis.model.metric import Metric
from analysis.model.position import Move, Position
from analysis.model.rules import Rules
from analysis.model.strategy import Strategy
from analysis.reading.read_position import TYPED_POSITIONS
from analysis.rinjonas.advice import reason_words, reasons
from analysis.rinjonas.advice.certainties import (
    OF_THE_MATCH,
    certain_figures,
    is_ending,
    possible_worlds,
)
from analysis.rinjonas.advice.retraced_deal import ROLL_OUT, LinedUp, RetracedDeal
from analysis.rinjonas.advice.trial_deals import PAST_DEALS
from analysis.rinjonas.model.position import SEAT_WORDS, RinjonasPosition
from analysis.running.seating import Seating, all_of
from simcore.records import Array
from simcore.rinjonas.advice import rollouts
from simcore.rinjonas.advice.worlds import ASIDE

_COMPILING_SECONDS = 17
_ANY_HAND = "9H JH AH 7H AS TS 8S TC 7C KD QD 8D"

_NEVER_QUITE_0 = 1e-300
_KINDS = {
    "random": "plays without a plan",
    "simple": "plays like a beginner",
    "heuristic": "plays by rules of thumb",
}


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
    BEHIND_MASTER = 0.014, 0.072, 0.104, 0.22

    position: RinjonasPosition

    def __init__(self, position: RinjonasPosition, metric: str) -> None:
        super().__init__(position, metric)
        self._deal = RetracedDeal(position)
        self._lined_up = cache(partial(LinedUp, self._deal))

    @staticmethod
    def seconds_to_compile() -> float:
        return _COMPILING_SECONDS if ROLL_OUT.is_missing_from_cache else 0

    @classmethod
    def compile_ahead(cls, rules: Rules) -> None:
        """The worlds and rollouts, since the strategies are needed before them."""
        _ = rules.game.engine.compiled  # while the first process compiles what reads a position
        position = rules.game[TYPED_POSITIONS](rules, _ANY_HAND, None, turned=_ANY_HAND[:2])
        rules.game[ADVICE](position, "cents").roll_out(
            all_of(rules, "random"), position.moves[:1], 0, 0, 1
        )

    def pooled_matches(self, seating: Seating, metric: Metric) -> float:
        is_pooled = metric.name in OF_THE_MATCH and self._lined_up((seating,)).later[0].size
        return PAST_DEALS if is_pooled else inf

    def usual(self, seating: Seating, seed: int) -> Move:
        return (self._deal.usual(seating, seed),)

    def roll_out(
        self, seating: Seating, moves: Sequence[Move], seed: int, first: int, count: int
    ) -> Array:
        return self.roll_out_all((seating,), moves, [Share(0, seed, first, count)])

    def roll_out_all(
        self, seatings: tuple[Seating, ...], moves: Sequence[Move], shares: Sequence[Share]
    ) -> Array:
        lined_up = self._lined_up(seatings)
        outcomes = lined_up.roll_out([move[0] for move in moves], shares, lined_up.draw(shares))
        return outcomes[..., _ORDERS[self.metric]]

    def enumerated(
        self, seatings: tuple[Seating, ...], moves: Sequence[Move], seed: int
    ) -> Array | None:
        if not is_ending(self.position):
            return None
        worlds, cards = np.array([*possible_worlds(self.position)]), [move[0] for move in moves]
        return self._lined_up(seatings).mean_over(cards, worlds, seed)[..., _ORDERS[self.metric][0]]

    def ending(self, move: Move, later: Position) -> Mapping[str, Any] | None:
        return None if later.view["deal"] == self.position.view["deal"] else {}

    def holdings(self, seating: Seating, seed: int, first: int, count: int) -> Array:
        return self.all_holdings((seating,), [Share(0, seed, first, count)])

    def all_holdings(self, seatings: tuple[Seating, ...], shares: Sequence[Share]) -> Array:
        holders, own_discards = [*self.position.seats[1:], ASIDE], self.position.view["aside"]
        return self._lined_up(seatings).draw(shares)[:, holders] & ~own_discards

    def _find_certain(self, move: Move) -> Mapping[str, float]:
        table = self._deal.kept[0][0]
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
        plays = LinedUp(self._deal, alike).explain()[:, seats].swapaxes(0, 1)
        others = np.einsum("sp,spw->sw", chances, plays)[::-1]
        return np.log(np.einsum("spw,sw->sp", plays, others) + _NEVER_QUITE_0)

    @staticmethod
    def kind_of(rules: Rules, player: Strategy) -> str:
        return _KINDS.get(player.source, "plays strongly")
