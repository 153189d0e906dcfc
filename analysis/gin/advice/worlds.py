"""The worlds that fit a Gin position, and rollouts in them."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import chain
from typing import Any, ClassVar

import numpy as np

from analysis.advice.claims import Case, Claim, Contrast
from analysis.advice.rollouts import sample_of
from analysis.advice.worlds import ADVICE, Worlds
from analysis.gin.advice import reason_words, reasons
from analysis.gin.advice.certainties import certain_figures
from analysis.gin.advice.opponent_models import POPULATION, fit_of_play, sampler_for
from analysis.gin.advice.traits import knocking_habit
from analysis.gin.advice.trial_hands import past_of
from analysis.gin.model.cards import arranged, card_names, meld_lists
from analysis.gin.model.position import OTHER_GIN, GinPosition
from analysis.model.estimate import Sample
from analysis.model.metric import Metric
from analysis.model.position import Move, Position
from analysis.model.rules import Rules
from analysis.model.slip import Slip
from analysis.model.strategy import Strategy
from analysis.reading.read_position import TYPED_POSITIONS
from analysis.running.kernel_call import SeatedKernel
from analysis.running.seating import Seating, all_of
from simcore.gin.advice import rollouts
from simcore.gin.melds import deadwood
from simcore.gin.rows import MatchRow
from simcore.gin.rules import SEATS
from simcore.gin.showdown import spread
from simcore.gin.strategies.learned import master
from simcore.gin.table import Table
from simcore.gin.view import DISCARD, TAKE, View
from simcore.records import Array, alone, blank, copied

_ROLL_OUT, _USUAL = map(SeatedKernel, (rollouts.roll_out, rollouts.usual_move))
_NO_LATER_HANDS = blank(rollouts.PastHand, 0).reshape(SEATS, 0)
_COMPILING_SECONDS = 24
_ANY_HAND = "7H 8H 9H KS KC 2C 3C 4C 6S QD 5D"
_LATE_STOCK = 8  # from here on, even a meld may be broken for a safe discard
_SOFTNESS = 0.8  # nobody plays quite like anybody of the population

_BONUSES = "The hand's points leave out what a win earns on the sheet; --metric points counts that."
_LATER_HANDS = (
    "Later hands are drawn from a pool of simulated ones, which can shift the match figures of all "
    "moves alike, by more than their noise."
)
_HAND_POINTS = Metric(
    "hand_points", "hand points", 20, unit="points in the hand", precision=0.5, caveat=_BONUSES
)
_MATCH = (
    Metric(
        "points", "margin", 130, unit="points of the final margin", precision=4, caveat=_LATER_HANDS
    ),
    Metric(
        "win_rate",
        "wins match",
        0.1,
        is_rate=True,
        unit="in matches won",
        precision=0.005,
        caveat=_LATER_HANDS,
    ),
)
_CHANCES = (
    Metric("hand_won", "wins hand", 0.5, is_rate=True),
    Metric("undercut", "is undercut", 0.3, is_rate=True),
    Metric("gin", "goes gin", 0.4, is_rate=True),
    Metric("undercutting", "undercuts them", 0.2, is_rate=True),
    Metric("their_gin", "they go gin", 0.4, is_rate=True),
)
_METRICS = {
    _HAND_POINTS.name: (_HAND_POINTS, *_CHANCES),
    **{each.name: (each, other, _HAND_POINTS, *_CHANCES) for each, other in (_MATCH, _MATCH[::-1])},
}
_TRAIL = range(len(rollouts.RESULTS), rollouts.COLUMNS)
_PLACES = {
    metric: np.array([*(rollouts.RESULTS.index(each.name) for each in metrics), *_TRAIL])
    for metric, metrics in _METRICS.items()
}


class GinWorlds(Worlds):
    KINDS: ClassVar = {
        "upcard": "Take the first upcard, or pass.",
        "draw": "Take the upcard, or draw from the stock.",
        "discard": "Which card to discard, with or without a knock.",
        "knock": "Knock or play on, after a discard that allows it.",
    }
    METRICS: ClassVar = _METRICS
    HOLDERS = ("opponent",)
    TOLD_APART_BY = ("hand", "pile", "turns")
    POPULATION: ClassVar = POPULATION
    GROWTH = 1.2
    NOTES_LUCK = True
    BEHIND_MASTER = 0.9, 2.3, 4.1, 17
    kind_of = staticmethod(knocking_habit)
    FOR_THE_WIN = tuple(each.name for each in _MATCH)

    position: GinPosition

    def __init__(self, position: GinPosition, metric: str) -> None:
        super().__init__(position, metric)
        self._seen = alone(position.view)
        self._samplers: dict[Strategy, Array] = {}

    @staticmethod
    def seconds_to_compile() -> float:
        return _COMPILING_SECONDS if _ROLL_OUT.is_missing_from_cache else 0

    @classmethod
    def compile_ahead(cls, rules: Rules) -> None:
        """The strongest player and the rollouts, since the other players are needed before them."""
        all_of(rules, rules.game.strongest).players[0].compiled()
        position = rules.game[TYPED_POSITIONS](rules, _ANY_HAND, None)
        worlds, anybody = rules.game[ADVICE](position, _HAND_POINTS.name), all_of(rules, "random")
        worlds.roll_out(anybody, position.moves[:1], 0, 0, 1)
        worlds.usual(anybody, 0)
        worlds.holdings(anybody, 0, 0, 1)

    @property
    def _for_the_match(self) -> bool:
        return self.metric != _HAND_POINTS.name

    def usual(self, seating: Seating, seed: int) -> Move:
        decision = self.position.decision
        move = _USUAL(seating, seed, blank(View, SEATS), self._seen, decision, seed)
        return self.position.listed(move) if decision == DISCARD else move[:1]

    def _sampler(self, seating: Seating) -> Array:
        """A copy, since it holds a call's random stream."""
        opponent = seating.players[1 - self.position.seat]
        if opponent not in self._samplers:
            self._samplers[opponent] = sampler_for(self.position.rules, self._seen, opponent)
        return copied(self._samplers[opponent])

    @cached_property
    def _special(self) -> set[Move]:
        """The gins that no strategy's answers alone would make."""
        at = self.position
        moves = chain(at.moves, *at.choices.values())
        return {each for each in moves if each[1:] == (OTHER_GIN,) or at.sequel(each)}

    def roll_out(
        self, seating: Seating, moves: Sequence[Move], seed: int, first: int, count: int
    ) -> Array:
        span = seed, first, count
        if self._special.isdisjoint(moves):
            return self._roll_out(seating, self._seen, moves, *span)[..., _PLACES[self.metric]]
        results = np.zeros((count, len(moves), rollouts.COLUMNS))
        whole = [move + (self.position.sequel(move) or ()) for move in moves]
        apart = [at for at, each in enumerate(moves) if each in self._special]
        usual = [at for at in range(len(moves)) if at not in apart]
        results[:, usual] = self._roll_out(seating, self._seen, [moves[at] for at in usual], *span)
        for at in apart:
            seen = copied(self._seen)
            if whole[at] == moves[at]:
                # The hand ends at once, so rules with one bonus for both gins score this one.
                bonus = self.position.gin_bonus(moves[at])
                seen["rules"]["gin_bonus"] = seen["rules"]["big_gin_bonus"] = bonus
            results[:, at : at + 1] = self._roll_out(seating, seen, [whole[at]], *span)
        return results[..., _PLACES[self.metric]]

    def _roll_out(
        self,
        seating: Seating,
        seen: Array,
        moves: Sequence[Move],
        seed: int,
        first: int,
        count: int,
    ) -> Array:
        spares = blank(Table, rollouts.SPARE_TABLES), blank(View, rollouts.SPARE_VIEWS)
        worlds = (seen, self.position.decision, seed, first, self._sampler(seating))
        later = past_of(seating) if self._for_the_match else _NO_LATER_HANDS
        results = np.zeros((count, len(moves), rollouts.COLUMNS))
        if results.size:
            tried = np.array(moves, np.int64)
            _ROLL_OUT(seating, seed, *spares, *worlds, tried, later, blank(MatchRow, 1), results)
        return results

    def holdings(self, seating: Seating, seed: int, first: int, count: int) -> Array:
        hands = np.empty(count, np.int64)
        rollouts.hold(self._sampler(seating), seed, first, hands)
        return hands[:, None]

    def _find_certain(self, move: Move) -> Mapping[str, float]:
        return certain_figures(self.position, move)

    @cached_property
    def _candidates(self) -> int:
        at = self.position
        return master.candidates(at.view, at.hand, at["legal"])

    def is_promising(self, move: Move) -> bool:
        """Those that `master` would put to its network."""
        at = self.position
        if at["stock"] <= _LATE_STOCK:
            return True
        if at.decision == DISCARD:
            return bool(self._candidates >> move[0] & 1)
        return at.decision != TAKE or not move[0] or at["upcard"] < 0 or master.tempting(at.view)

    def stance(self, move: Move) -> object:
        at = self.position
        return at.knocks(move), at.knocks(move) and not deadwood(at.kept(move))

    def traits(self, move: Move) -> Sequence[str]:
        return [*reasons.traits(self.position, move)]

    def case(self, contrast: Contrast) -> Case:
        return reasons.case(self.position, contrast)

    def words(self, claim: Claim) -> str:
        return reason_words.words(claim)

    def describe_holding(self, cards: int) -> str:
        sets, runs = spread(cards, 0)
        loose = card_names(cards & ~(sets | runs))
        return f"{arranged(meld_lists(sets, runs), loose)} (deadwood {deadwood(cards)})"

    def fits(
        self, alike: Sequence[Seating], chances: Array, deal: Mapping[str, Any] | None = None
    ) -> Array:
        return _SOFTNESS * fit_of_play(self.position, deal)[None]

    def ending(self, move: Move, later: Position) -> Mapping[str, Any] | None:
        """The sheet shows who won how much, and my own deadwood then tells if it was a gin."""
        at, me = self.position, self.position.seat
        points = (later.view["sheet"]["totals"] - at.view["sheet"]["totals"]).max(axis=1).tolist()
        if (
            not any(points)
            and later.view["stock"] <= at["stock"]
            and later.view["turns"] >= at["turns"]
        ):
            return None
        mine, margin = deadwood(at.kept(move)), (points[me] - points[1 - me]) // at["multiplier"]
        rules, knocker = at.view["rules"], me if at.knocks(move) else 1 - me
        bonuses = rules["gin_bonus"], rules["big_gin_bonus"]
        is_gin = not mine if knocker == me else -margin - mine in bonuses
        hand = {"points": points, "outcome": "gin" * is_gin}
        return hand | {"moves": [{"seat": knocker, "knock": any(points)}]}

    @classmethod
    def cost_of(
        cls, slip: Slip, seating: Seating, metric: Metric, seed: int, count: int
    ) -> tuple[Sample, Claim]:
        ends, place = [], rollouts.RESULTS.index(metric.name)
        points = [
            int(e["points"]) * (1 if e["winner"] == slip.seat else -1)
            for e in (slip.best, slip.table)
        ]
        words = f"the hand would have been worth {points[0]:+} to you, not {points[1]:+}"
        why = Claim("showdown", {}, {"points": points[0], "other_points": points[1]}, words=words)
        if metric == _HAND_POINTS:
            return Sample(count, points[0] - points[1], 0.0, 0.0), why
        for table in (slip.best, slip.table):
            results, spares = (
                np.zeros((count, len(rollouts.RESULTS))),
                blank(Table, rollouts.SPARE_TABLES),
            )
            later = past_of(seating)
            rollouts.end_matches(
                alone(table), spares, blank(MatchRow, 1), slip.seat, later, seed, results
            )
            ends.append(results[:, place])
        return sample_of(ends[0] - ends[1], metric), why
