"""What advice adds to a position: the worlds that fit it, and how each move turns out in them."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from functools import cached_property
from math import inf
from typing import Any, ClassVar, NamedTuple

import numpy as np

from analysis.advice.claims import Case, Claim, Contrast
from analysis.model.estimate import Sample
from analysis.model.game import Side
from analysis.model.metric import WIN_RATE, Metric
from analysis.model.position import Move, Position
from analysis.model.rules import Rules
from analysis.model.slip import Slip
from analysis.model.strategy import Strategy
from analysis.rows.moves import moves_of
from analysis.running.seating import Seating
from simcore.records import Array


class Guess(Seating):
    """One of many guesses at opponents who were not named, so it gets few worlds."""


class Share(NamedTuple):
    """A stretch of one seating's worlds."""

    place: int
    seed: int
    first: int
    worlds: int


class Worlds(ABC):
    """A world is a placing of the hidden cards and all later chance.

    It is a function of the position, the players, a seed and its own number, and is independent of
    the other worlds.
    """

    KINDS: ClassVar[Mapping[str, str]]
    """The kinds of decision, each with a line of help, for `decisions` and the drills."""
    METRICS: ClassVar[Mapping[str, Sequence[Metric]]]
    """What moves can be ranked by, each with what a rollout then measures: itself, and reasons."""
    HOLDERS: ClassVar[tuple[str, ...]]
    """The hidden places that `holdings` tells of, as the seat would name them."""

    TOLD_APART_BY: ClassVar[tuple[str, ...]]
    """The fields of a view that give each position of a match its own chance."""

    POPULATION: ClassVar[Mapping[str, tuple[int, float]]]
    """By built-in strategy: how many players are made from it, and their chance before any play."""
    GUESSES: ClassVar[int] = 20
    """How many line-ups of those share a position's worlds. It has no factor 3 or 7."""
    DOUBT: ClassVar[float] = 0.0
    """For the hidden cards shown: the chance, before any play, that the play will say nothing."""
    GROWTH: ClassVar[float] = 2.0
    """How far out a gap may lie against strangers, in its own size and the guesses' spread."""
    BEHIND_MASTER: ClassVar[Sequence[float]]
    """`expert`, `heuristic`, `simple` and `random`: stake a decision, under the default rules."""
    FOR_THE_WIN: ClassVar[tuple[str, ...]] = (WIN_RATE,)
    """The metrics under which a sure win of the match is never passed over."""

    NOTES_LUCK: ClassVar[bool] = False
    """Whether an outcome ends with a number whose true mean is 0, and that goes with the result."""

    def __init__(self, position: Position, metric: str) -> None:
        self.position, self.metric, self.metrics = position, metric, self.METRICS[metric]
        self._certain: dict[Move, Mapping[str, float]] = {}

    @staticmethod
    def seconds_to_compile() -> float:
        """Of a first advice on one core, as `expect_to_compile` takes them; 0 if it is cached."""
        return 0

    @classmethod
    def compile_ahead(cls, rules: Rules) -> None:
        """Compile the half of a first advice that is needed last."""
        raise NotImplementedError

    @abstractmethod
    def usual(self, seating: Seating, seed: int) -> Move:
        """The move that the strategy in this seat makes."""

    @abstractmethod
    def roll_out(
        self, seating: Seating, moves: Sequence[Move], seed: int, first: int, count: int
    ) -> Array:
        """Floats by world and move: the metrics, any trail, and any luck.

        Threads may call it at once.
        """

    @abstractmethod
    def holdings(self, seating: Seating, seed: int, first: int, count: int) -> Array:
        """Sets of cards by world and holder."""

    def roll_out_all(
        self, seatings: tuple[Seating, ...], moves: Sequence[Move], shares: Sequence[Share]
    ) -> Array:
        """One share after another. A game whose rollouts are short does them in one call."""
        return np.concatenate([self.roll_out(seatings[at], moves, *span) for at, *span in shares])

    def all_holdings(self, seatings: tuple[Seating, ...], shares: Sequence[Share]) -> Array:
        return np.concatenate([self.holdings(seatings[at], *span) for at, *span in shares])

    def enumerated(
        self, seatings: tuple[Seating, ...], moves: Sequence[Move], seed: int
    ) -> Array | None:
        """The metric by seating and move, from every placing of the cards, if those are few."""
        return None

    def ending(self, move: Move, later: Position) -> Mapping[str, Any] | None:
        """For `fits`, what the seat's next decision shows of this deal's end, if it is over."""
        return None

    def pooled_matches(self, seating: Seating, metric: Metric) -> float:
        """How many matches the later deals amount to, if this metric rests on a pool of them."""
        return inf

    @cached_property
    def _columns(self) -> dict[Move, dict[str, Any]]:
        return moves_of(self.position.rules.game).described(self.position)

    def columns(self, move: Move) -> dict[str, Any]:
        """Scalars that describe the position and the move, for a row of `decisions`."""
        return self._columns[move]

    def certain(self, move: Move) -> Mapping[str, float]:
        """The metrics that come out the same wherever the cards lie and however anyone plays."""
        if move not in self._certain:
            self._certain[move] = self._find_certain(move)
        return self._certain[move]

    def _find_certain(self, move: Move) -> Mapping[str, float]:
        return {}

    @cached_property
    def contenders(self) -> list[Move]:
        """The choices that may be advised."""
        choices = list(self.position.choices)
        if self.metric not in self.FOR_THE_WIN:
            return choices
        return [each for each in choices if self.certain(each).get(WIN_RATE) == 1] or choices

    def is_promising(self, move: Move) -> bool:
        """One that is not stays in the race only if it leads after the first few worlds."""
        return True

    def stance(self, move: Move) -> object:
        """Where a player first asks a plain question, such as whether to knock, its answer."""
        return None

    def traits(self, move: Move) -> Sequence[str]:
        """What it may have in common with other moves, in words that follow "each"."""
        return ()

    def case(self, contrast: Contrast) -> Case:
        return Case()

    def words(self, claim: Claim) -> str:
        """A clause, for a claim of its `case`."""
        raise NotImplementedError

    def describe_holding(self, cards: int) -> str:
        return self.position.text(cards)

    def fits(
        self, alike: Sequence[Seating], chances: Array, deal: Mapping[str, Any] | None = None
    ) -> Array:
        """Laid out as the chances: the log of how well a player explains a seat's play so far.

        Each of `alike` has one player of the population in all other seats. With a record's `deal`,
        this was the seat's last decision in it, and its end counts too.
        """
        return np.zeros_like(chances)

    @staticmethod
    def kind_of(rules: Rules, player: Strategy) -> str:
        """Of the population, in words that follow "someone who"."""
        return f"plays like {player.source}"

    @classmethod
    def cost_of(
        cls, slip: Slip, seating: Seating, metric: Metric, seed: int, count: int
    ) -> tuple[Sample, Claim]:
        """With the reason. Only a game whose records can hold a slip is asked."""
        raise NotImplementedError


ADVICE = Side[type[Worlds]]("advice")
