"""A network at many tables: rounds of play, each followed by learning from its lessons."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import cycle, islice, product
from typing import Any, NamedTuple

import numpy as np

from analysis.model.game import Side
from analysis.model.rules import Rules
from analysis.model.strategy import Strategy
from analysis.running.kernel_call import SeatedKernel
from analysis.running.seating import Seating
from analysis.training.learner import Learner, untrained
from simcore.lessons import MOVES, TRIED, USUAL, Lessons, blank_lessons
from simcore.networks import Network
from simcore.parameters import NETWORK
from simcore.records import Array, Record, blank, copied

_TABLES_PER_ROUND, _LESSONS_PER_TABLE, _SPARE_ROOM = 16, 2048, 512
_BATCH = 4096
_AVERAGING = 0.004


@dataclass(frozen=True)
class Course:
    """A game's side of training."""

    study: SeatedKernel
    state: type[Record]
    rows_picked: int
    rates: tuple[float, float]
    """Of learning at first: from nothing, and going on from a network."""


class _Place(NamedTuple):
    """One table, which goes on with its match from round to round."""

    seating: Seating
    learners: int
    tables: Array
    views: Array
    state: Array


def _place(course: Course, rules: Rules, pupil: Strategy, opponent: Strategy | None) -> _Place:
    seats = rules.game.seats
    seating = Seating(rules, (pupil, *[opponent or pupil] * (seats - 1)))
    # A second table, with its views, is for the moves that are only tried.
    tables, views = (
        copied(np.concatenate([each, each]).view(each.dtype)) for each in seating.new_table()
    )
    return _Place(
        seating, 1 if opponent else (1 << seats) - 1, tables, views, blank(course.state, 1)
    )


def _errors(lessons: Lessons, outputs: Array) -> Array:
    """The gap between two moves' values should be what the one gained over the other."""
    moves, picked = np.arange(len(outputs)), lessons.outputs.ravel()
    values = outputs[moves, picked].reshape(-1, MOVES)
    missed = (values[:, TRIED] - values[:, USUAL] - lessons.gains) * lessons.trust
    errors = np.zeros_like(outputs)
    errors[moves, picked] = np.stack([missed, -missed], axis=1).ravel()
    return errors


def _by_move(inputs: Array) -> Array:
    return inputs.reshape(len(inputs) * MOVES, inputs.shape[-1])


class SelfPlay:
    def __init__(
        self,
        pupil: Strategy,
        fresh: bool,
        field: Sequence[Strategy | None],
        rules: Sequence[Rules],
        seed: int,
    ) -> None:
        """An opponent of None is the pupil itself. A `fresh` one forgets all that it knew."""
        assert pupil.network
        self._pupil, self._fresh, self._course = pupil, fresh, pupil.game[TRAINING]
        self._random = np.random.default_rng(seed)
        self._learner: Learner | None = None
        self.network, self.matches = pupil.network, 0
        pairs = list(product(rules, field))
        pairs *= -(-_TABLES_PER_ROUND // len(pairs))
        order = self._random.permutation(len(pairs))
        self._places = cycle(
            [_place(self._course, pairs[at][0], pupil, pairs[at][1]) for at in order]
        )
        if fresh:
            self._blank = untrained(self.network.shape, self._random)
            self.network = Network.of(self.network.shape, self._blank)

    @property
    def strategy(self) -> Strategy:
        return replace(self._pupil, network=self.network)

    def compile(self) -> None:
        self._study(next(self._places), 0, 0)

    def _study(
        self, place: _Place, seed: int, wanted: int = _LESSONS_PER_TABLE
    ) -> tuple[Lessons, int]:
        room, seats = wanted + _SPARE_ROOM, len(place.seating.players)
        lessons = blank_lessons(room, self.network.shape.amounts, self._course.rows_picked)
        for seat in range(seats):
            if place.learners >> seat & 1:
                place.views["settings"][seat, NETWORK] = self.network.address
        own = place.learners, seed, place.state, wanted, lessons, np.zeros(room, np.int8)
        kept, ended = self._course.study.at(place.tables, place.views, place.seating, seed, *own)
        return Lessons(*(each[:kept] for each in lessons)), ended

    def hold_round(self, done: float, spread: Callable[..., Iterable[Any]] = map) -> None:
        """`done` is the share of the budget that is spent, and `spread` a `map` over threads."""
        places = list(islice(self._places, _TABLES_PER_ROUND))
        seeds = self._random.integers(1 << 62, size=len(places)).tolist()
        parts, ended = zip(*spread(self._study, places, seeds), strict=True)
        lessons = Lessons(*map(np.concatenate, zip(*parts, strict=True)))
        self.matches += sum(ended)
        if not len(lessons.gains):
            return
        learner = self._learner = self._learner or self._first_learner(_by_move(lessons.amounts))
        rate = self._course.rates[not self._fresh] * max(1 - done, 0)
        order = self._random.permutation(len(lessons.gains))
        for chosen in np.array_split(order, max(len(order) // _BATCH, 1)):
            batch = Lessons(*(each[chosen] for each in lessons))
            learner.learn(
                _by_move(batch.amounts), _by_move(batch.rows), partial(_errors, batch), rate
            )
        self.network = learner.network()

    def _first_learner(self, typical: Array) -> Learner:
        if self._fresh:
            return Learner(self.network.shape, self._blank, typical, _AVERAGING)
        return Learner.going_on_from(self.network, typical, _AVERAGING)


TRAINING = Side[Course]("training")
