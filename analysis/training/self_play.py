"""A network at many tables: rounds of play, each followed by learning from its lessons."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import cycle, islice
from typing import Any, NamedTuple

import numpy as np

from analysis.model.game import Side
from analysis.model.rules import Rules
from analysis.model.strategy import Strategy
from analysis.running.kernel_call import SeatedKernel
from analysis.running.seating import Seating
from analysis.training.field import Field
from analysis.training.learner import Learner, untrained
from simcore.lessons import MOVES, TRIED, USUAL, Lessons, blank_lessons
from simcore.networks import Network
from simcore.records import Array, Record, blank, copied

_TABLES_PER_ROUND, _LESSONS_PER_TABLE, _SPARE_ROOM = 16, 2048, 512
_BATCH = 4096
_AVERAGING = 0.004
_COPYING_SHARE, _SURE_GAP = 0.2, 0.25  # of the budget; in the network's values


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


def _place(course: Course, rules: Rules, player: Strategy, others: Sequence[Strategy]) -> _Place:
    seats = rules.game.seats
    seating = Seating(rules, (player, *(others or [player] * (seats - 1))))
    # A second table, with its views, is for the moves that are only tried.
    tables, views = (
        copied(np.concatenate([each, each]).view(each.dtype)) for each in seating.new_table()
    )
    return _Place(seating, 1 if others else (1 << seats) - 1, tables, views, blank(course.state, 1))


def _errors(lessons: Lessons, is_copying: bool, outputs: Array) -> Array:
    """The gap between two moves' values should be what the one gained over the other.

    In copying, it should be the log of the odds against the teacher's choice between them.
    """
    moves, picked = np.arange(len(outputs)), lessons.outputs.ravel()
    values = outputs[moves, picked].reshape(-1, MOVES)
    gaps = values[:, TRIED] - values[:, USUAL]
    missed = 1 + np.tanh(gaps / _SURE_GAP) if is_copying else (gaps - lessons.gains) * lessons.trust
    errors = np.zeros_like(outputs)
    errors[moves, picked] = np.stack([missed, -missed], axis=1).ravel()
    return errors


def _by_move(inputs: Array) -> Array:
    return inputs.reshape(len(inputs) * MOVES, inputs.shape[-1])


class SelfPlay:
    def __init__(self, pupil: Strategy, start: Strategy | None, field: Field, seed: int) -> None:
        """Unless it is the start, the pupil forgets all that it knew. Another is its teacher."""
        assert pupil.network
        self._pupil, self._fresh, self._course = pupil, start is not pupil, pupil.game[TRAINING]
        self._teacher = start if self._fresh else None
        self._random = np.random.default_rng(seed)
        self._learner: Learner | None = None
        self.network, self.matches = pupil.network, 0
        tables = list(field.tables(self._random))

        def places(player: Strategy) -> Iterator[_Place]:
            return cycle(_place(self._course, rules, player, others) for rules, others in tables)

        self._places, self._copied_places = places(pupil), places(start or pupil)
        if self._fresh:
            self._blank = untrained(self.network.shape, self._random)
            self.network = Network.of(self.network.shape, self._blank)

    @property
    def strategy(self) -> Strategy:
        return replace(self._pupil, network=self.network)

    def compile(self) -> None:
        self._study(False, next(self._places), 0, 0)

    def is_copying(self, done: float) -> bool:
        return self._teacher is not None and done < _COPYING_SHARE

    def _study(
        self, is_copying: bool, place: _Place, seed: int, wanted: int = _LESSONS_PER_TABLE
    ) -> tuple[Lessons, int]:
        room, seats = wanted + _SPARE_ROOM, len(place.seating.players)
        lessons = blank_lessons(room, self.network.shape.amounts, self._course.rows_picked)
        place.state["is_copying"], place.state["settings"] = is_copying, self.strategy.numbers()
        for seat in range(seats):
            if place.learners >> seat & 1 and not is_copying:
                place.views["settings"][seat] = place.state["settings"][0]
        own = place.learners, seed, place.state, wanted, lessons, np.zeros(room, np.int8)
        kept, ended = self._course.study.at(place.tables, place.views, place.seating, seed, *own)
        return Lessons(*(each[:kept] for each in lessons)), ended

    def hold_round(self, done: float, spread: Callable[..., Iterable[Any]] = map) -> None:
        """`done` is the share of the budget that is spent, and `spread` a `map` over threads."""
        is_copying = self.is_copying(done)
        places = [*islice(self._copied_places if is_copying else self._places, _TABLES_PER_ROUND)]
        seeds = self._random.integers(1 << 62, size=len(places)).tolist()
        parts, ended = zip(*spread(partial(self._study, is_copying), places, seeds), strict=True)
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
                _by_move(batch.amounts),
                _by_move(batch.rows),
                partial(_errors, batch, is_copying),
                rate,
            )
        self.network = learner.network()

    def _first_learner(self, typical: Array) -> Learner:
        if self._fresh:
            return Learner(self.network.shape, self._blank, typical, _AVERAGING)
        return Learner.going_on_from(self.network, typical, _AVERAGING, self._random)


TRAINING = Side[Course]("training")
