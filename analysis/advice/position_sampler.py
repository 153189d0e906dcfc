"""Sampling the decisions of seat 0 that pass a query, among the moves of simulated matches."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import count
from typing import Any, NamedTuple

import numpy as np
from numpy.lib.recfunctions import repack_fields

from analysis.advice.query import passing
from analysis.blocks import counted
from analysis.errors import InputError, quoted
from analysis.model.position import PlayedMove
from analysis.rows.moves import MoveKind, moves_of
from analysis.running.runner import Runner
from analysis.running.seating import Seating
from simcore.records import Array, blank
from simcore.rng import derive

_TRIAL_MATCHES, _TRIAL_MOVES, _TRIAL_SECONDS = 10, 2_000_000, 60
"""A query must pass in so many matches, within so many moves and seconds."""
_COMPANIONS = 0.25
"""How many other positions of its own match a position may have in a sample, on average."""
_THINNING = -3  # no match has this number
_MOST_BLOCK_MOVES = 100_000
_BLOCKS_AT_ONCE, _ENDLESS = 16, 10**15


class TooRare(InputError):
    """Next to no decision is of the kind and passes the query."""


class Place(NamedTuple):
    match: int
    step: int


class Block(NamedTuple):
    """Some matches. There is a fixed number in each, as a query sees their rows together."""

    moves: int
    met: int
    passed: Array


@dataclass(frozen=True)
class PositionSampler:
    seating: Seating
    seed: int
    kind: str
    where: str | None = None
    other_kinds: Sequence[str] = ()
    """To sample as well. They have the same terms."""

    @property
    def _moves(self) -> MoveKind:
        return moves_of(self.seating.game)

    @cached_property
    def block_size(self) -> int:
        """Under some rules a match has a hundred times the usual moves."""
        if any(each.searches for each in self.seating.players):
            return 1
        usual = len(self.seating.play_moves(self.seed, 0, 1))
        return max(min(self._moves.matches_per_chunk, _MOST_BLOCK_MOVES // max(usual, 1)), 1)

    def to_dict(self) -> dict[str, Any]:
        start = {"start": self.seating.start.to_dict()} if self.seating.start else {}
        return {"player": self.seating.players[0].to_dict(), "where": self.where} | start

    def describe(self) -> str:
        return f" of {self.seating.players[0].name}" + f" where {self.where}" * bool(self.where)

    def block(self, number: int) -> Block:
        moves, size = self._moves, self.block_size
        played = self.seating.play_moves(self.seed, number * size, size)
        kinds = [moves.kinds.index(each) for each in (self.kind, *self.other_kinds)]
        wanted = (played["seat"] == 0) & np.isin(played["kind"], kinds)
        if self.seating.start:
            wanted &= played["number"] == played["number"][0]
        met = played[wanted & ~played["forced"]]
        if not self.where:
            return Block(len(played), len(met), met)
        moves.describe(met)
        return Block(
            len(played), len(met), met[passing(met, self.where, moves.terms_of(self.kind))]
        )

    @cached_property
    def _trial(self) -> Array:
        """The first rows that pass. Having these, a sample is sure to come in good time."""
        found, moves, met, matches, began = list[Array](), 0, 0, 0, 0.0
        for number in count():
            block = self.block(number)
            began = began or time.monotonic()  # the first block may compile
            found.append(repack_fields(block.passed[["match", "step"]]))
            moves, met = moves + block.moves, met + block.met
            matches += len(np.unique(block.passed["match"]))
            if matches >= _TRIAL_MATCHES:
                return np.concatenate(found)
            if moves >= _TRIAL_MOVES or time.monotonic() > began + _TRIAL_SECONDS:
                break
        player, played = quoted(self.seating.players[0].name), len(found) * self.block_size
        seen = f"{player} met {counted(met, f'{self.kind} decision')} in {counted(played, 'match')}"
        if not (self.where and met):
            raise TooRare(f"{seen}; try another kind, player or start")
        raise TooRare(
            f"{seen}, and only {sum(map(len, found)):,} passed {quoted(self.where)}; "
            "loosen the query, check its words, or fix the rare cards with a start"
        )

    @property
    def example(self) -> Place:
        return Place(int(self._trial["match"][0]), int(self._trial["step"][0]))

    @cached_property
    def share(self) -> float:
        """Of the passing decisions, those that a sample takes: few, so that they are unrelated."""
        sizes = np.unique(self._trial["match"], return_counts=True)[1]
        return _COMPANIONS / max(float((sizes * (sizes - 1)).sum() / sizes.sum()), _COMPANIONS)

    def sample(self, runner: Runner, size: int) -> tuple[list[Place], Array]:
        """So many decisions, and how many passed in each match that was played for them.

        Each that passes is equally likely. A larger sample begins with a smaller one.
        """
        work, places, times = partial(_taken, replace(self), self.share), list[Place](), []
        chunks = runner.chunks(work, 0, _ENDLESS, largest=_BLOCKS_AT_ONCE)
        blocks = (block for chunk in chunks for block in chunk.part)
        while len(places) < size:
            taken, passed = next(blocks)
            places += taken
            times.append(passed)
        return places[:size], np.concatenate(times)

    def places(self) -> Iterator[Place]:
        """Those of `sample`, one by one and without end."""
        for number in count():
            yield from _taken(self, self.share, number, 1)[0][0]

    def met(self, place: Place) -> tuple[PlayedMove, Array]:
        """The decision, and the rows of its match up to it."""
        seating, views = self.seating, blank(self.seating.game.engine.view, 1)
        rows = seating.play_moves(self.seed, place.match, 1, place.step, views)[: place.step + 1]
        banked = seating.start.position.banked if seating.start else 0.0
        return self._moves.played(seating.rules, rows, views[0], banked), rows


def _taken(
    sampler: PositionSampler, share: float, first: int, blocks: int
) -> list[tuple[list[Place], Array]]:
    found, size = [], sampler.block_size
    for number in range(first, first + blocks):
        passed = sampler.block(number).passed
        chance = np.random.default_rng(abs(derive(derive(sampler.seed, _THINNING), number)))
        taken = passed[chance.random(len(passed)) < share]
        places = list(map(Place, taken["match"].tolist(), taken["step"].tolist()))
        found.append((places, np.bincount(passed["match"] % size, minlength=size)))
    return found
