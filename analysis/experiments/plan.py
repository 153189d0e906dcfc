"""An experiment as seatings that all play the same cards, and the scores read off them."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import permutations

import numpy as np

from analysis.experiments.metrics import metrics_of
from analysis.experiments.tally import Sums, Tally
from analysis.game import Game
from analysis.rules import Rules
from analysis.running.compiling import compiling
from analysis.running.runner import CHUNK_SECONDS, Runner
from analysis.running.seating import Seating
from analysis.strategies.strategy import Strategy

Place = tuple[int, int]
"""A seating's number, and a seat."""

_SECONDS_PER_SEATING = 0.02
_VALUES_PER_CHUNK = 200_000


def _by_seating(places: Iterable[Place]) -> dict[int, list[int]]:
    seats: dict[int, list[int]] = {}
    for seating, seat in places:
        seats.setdefault(seating, []).append(seat)
    return seats


@dataclass
class Plan:
    """A *group* is one match number played in every seating. A *score* is a mean over places."""

    game: Game
    seatings: list[Seating] = field(default_factory=list)
    scores: list[Sequence[Place]] = field(default_factory=list)

    def seat(self, rules: Rules, players: Sequence[Strategy]) -> list[list[Place]]:
        """Add every distinct seating of these players, and return the places of each.

        A strategy object given twice is one player in two seats.
        """
        owners = [players.index(player) for player in players]
        places: list[list[Place]] = [[] for _ in players]
        for order in sorted(set(permutations(owners))):
            for seat, owner in enumerate(order):
                places[owner].append((len(self.seatings), seat))
            self.seatings.append(Seating(rules, tuple(players[owner] for owner in order)))
        return [places[owner] for owner in owners]

    def score(self, places: Iterable[Place]) -> int:
        """Add a score, and return its number."""
        self.scores.append(list(places))
        return len(self.scores) - 1

    def challenge(self, rules: Rules, player: Strategy, opponent: Strategy) -> list[Place]:
        """Seat the player alone, in each seat in turn, against copies of the opponent."""
        others = [opponent._changed({})] * (self.game.seats - 1)
        return self.seat(rules, [player, *others])[0]

    def groups_for(self, matches: int) -> int:
        return -(-matches // len(self.seatings))

    def compile(self) -> None:
        def compile_all() -> None:
            for seating in self.seatings:
                seating.compile()

        compiling(compile_all)

    def play(self, seed: int, first: int, count: int) -> Tally:
        """One chunk of groups."""
        rows = [seating.play(seed, first, count) for seating in self.seatings]
        tables, sums = [_by_seating(places) for places in self.scores], {}
        for metric in metrics_of(self.game):
            values = [played[metric.field] for played in rows]
            scores = [
                np.array([values[at][:, seats].sum(axis=1) for at, seats in each.items()])
                for each in tables
            ]
            sums[metric.name] = Sums.of(scores)
        counts = Counter[str]()
        for played in rows:
            counts.update(
                self.game.oddities(played), matches=count, deals=int(played["deals"].sum())
            )
        sizes = tuple(map(len, self.scores))
        copies = tuple(size // len(each) for size, each in zip(sizes, tables, strict=True))
        return Tally(count, sizes, copies, sums, counts)

    def run(self, runner: Runner, seed: int, start: int, stop: int) -> Tally:
        """Play the groups from start up to stop. The runner's progress counts matches."""
        # Each seating is a call into the kernel, which should outweigh its overhead.
        seconds = max(CHUNK_SECONDS, _SECONDS_PER_SEATING * len(self.seatings))
        largest = max(_VALUES_PER_CHUNK // len(self.seatings) // self.game.seats, 1)
        total = None
        for part in runner.chunks(
            lambda first, count: self.play(seed, first, count), start, stop, seconds, largest
        ):
            total = part if total is None else total + part
            runner.progress.advance(part.counts["matches"])
        assert total is not None
        return total
