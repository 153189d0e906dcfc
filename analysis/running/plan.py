"""An experiment as seatings that all play the same cards, and the scores read off them."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache, partial, reduce
from itertools import permutations
from operator import add
from typing import ClassVar

import numpy as np

from analysis.model.game import Game
from analysis.model.rules import Rules
from analysis.model.start import Start
from analysis.model.strategy import Strategy
from analysis.running.compiling import compiling
from analysis.running.runner import CHUNK_SECONDS, Runner
from analysis.running.seating import Seating
from analysis.running.tally import BATCHES, Sums, Tally
from simcore.records import Array, blank

Place = tuple[int, int]
"""A seating's number, and a seat."""
_SECONDS_PER_SEATING = 0.02
_VALUES_PER_CHUNK = 200_000
DETAILS = ("turns", "first_dealer")


def _counted(game: Game, rows: Array, in_detail: bool) -> dict[str, Array]:
    details = {name: rows[name] for name in DETAILS} | {**game.endings(rows)} if in_detail else {}
    return {"deals": rows["deals"], **game.oddities(rows), **details}


@cache
def counted_facts(game: Game, in_detail: bool = False) -> tuple[str, ...]:
    return (*_counted(game, blank(game.engine.match_row, 0), in_detail),)


def play_outcomes(
    seatings: Sequence[Seating], in_detail: bool, seed: int, first: int, count: int
) -> Array:
    """By fact, group and seating. The facts are each metric by seat, and then the counted ones."""
    game = seatings[0].game
    facts = len(game.metrics) * game.seats + len(counted_facts(game, in_detail))
    outcomes = np.empty((facts, count, len(seatings)), np.int32)
    for number, seating in enumerate(seatings):
        rows = seating.play(seed, first, count)
        by_seat = (values for metric in game.metrics for values in rows[metric.field].T)
        for fact, values in enumerate([*by_seat, *_counted(game, rows, in_detail).values()]):
            outcomes[fact, :, number] = values
    return outcomes


def _by_seating(places: Iterable[Place]) -> dict[int, list[int]]:
    seats: dict[int, list[int]] = {}
    for seating, seat in places:
        seats.setdefault(seating, []).append(seat)
    return seats


@dataclass
class Plan:
    """A *group* is one match number played in every seating. A *score* is a mean over places."""

    in_detail: ClassVar[bool] = False
    """Whether its outcomes also have the DETAILS, and how the deals ended."""

    game: Game
    seatings: list[Seating] = field(default_factory=list)
    scores: list[Sequence[Place]] = field(default_factory=list)
    start: Start | None = None
    past: tuple[Strategy, ...] | None = None
    """Both as in a seating."""

    def _add(self, rules: Rules, players: Iterable[Strategy]) -> None:
        self.seatings.append(Seating(rules, tuple(players), start=self.start, past=self.past))

    def seat(self, rules: Rules, players: Sequence[Strategy]) -> list[list[Place]]:
        """Add every distinct seating of these players, and return the places of each.

        A strategy object given twice is one player in two seats.
        """
        owners = [players.index(player) for player in players]
        places: list[list[Place]] = [[] for _ in players]
        for order in sorted(set(permutations(owners))):
            for seat, owner in enumerate(order):
                places[owner].append((len(self.seatings), seat))
            self._add(rules, (players[owner] for owner in order))
        return [places[owner] for owner in owners]

    def score(self, places: Iterable[Place]) -> int:
        """Add a score, and return its number."""
        self.scores.append(list(places))
        return len(self.scores) - 1

    def challenge(self, rules: Rules, player: Strategy, opponent: Strategy) -> list[Place]:
        """Seat the player alone, in each seat in turn, against copies of the opponent.

        With a start, it has that position's seat only.
        """
        others = [opponent.changed({})] * (self.game.seats - 1)
        if self.start:
            self._add(rules, [player, *others])
            return [(len(self.seatings) - 1, 0)]
        return self.seat(rules, [player, *others])[0]

    def groups_for(self, matches: int) -> int:
        return -(-matches // len(self.seatings))

    def compile(self) -> None:
        def compile_all() -> None:
            for seating in self.seatings:
                seating.compile()

        compiling(compile_all)

    @property
    def chunk_limits(self) -> tuple[float, int]:
        """Seconds and groups. Each seating is a call, which should outweigh its overhead."""
        seconds = max(CHUNK_SECONDS, _SECONDS_PER_SEATING * len(self.seatings))
        return seconds, max(_VALUES_PER_CHUNK // len(self.seatings) // self.game.seats, 1)

    def batches(self, outcomes: Array, batch: Array) -> Array | None:
        """Further sums, for a tally to keep by each group's batch."""
        return None

    def stakes(self, outcomes: Array) -> Array:
        """By seat, group and seating, in the engine's units."""
        seats = self.game.seats
        return outcomes[self.game.metrics.index(self.game.metric(None)) * seats :][:seats]

    def tally(self, outcomes: Array, first: int) -> Tally:
        tables, sums, facts = [_by_seating(places) for places in self.scores], {}, outcomes
        for metric in self.game.metrics:
            values, facts = np.split(facts, [self.game.seats])
            scores = [
                np.array([values[seats, :, at].sum(0, np.int64) for at, seats in each.items()])
                for each in tables
            ]
            sums[metric.name] = Sums.of(scores)
        counted = zip(counted_facts(self.game), facts.sum((1, 2), np.int64).tolist(), strict=False)
        counts = Counter({"matches": outcomes[0].size, **dict(counted)})
        sizes = tuple(map(len, self.scores))
        copies = tuple(size // len(each) for size, each in zip(sizes, tables, strict=True))
        batches = self.batches(outcomes, np.arange(first, first + outcomes.shape[1]) % BATCHES)
        return Tally(outcomes.shape[1], sizes, copies, sums, counts, batches)

    def play(self, seed: int, first: int, count: int) -> Tally:
        """One chunk of groups."""
        return self.tally(play_outcomes(self.seatings, self.in_detail, seed, first, count), first)

    def parts(self, runner: Runner, seed: int, start: int, stop: int) -> Iterator[Tally]:
        """Play the groups from start up to stop. The runner's progress counts matches."""
        for _, _, part, _ in runner.chunks(
            partial(self.play, seed), start, stop, *self.chunk_limits
        ):
            runner.progress.advance(part.counts["matches"])
            yield part

    def run(self, runner: Runner, seed: int, start: int, stop: int) -> Tally:
        return reduce(add, self.parts(runner, seed, start, stop))
