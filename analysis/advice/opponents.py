"""Who sits in the other seats: strategies that were named, or the population weighed by play."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from statistics import mode
from typing import Any, Self, TypeAlias

import numpy as np

from analysis.advice.population import evenly, population, weighed_by
from analysis.advice.worlds import ADVICE, Guess, Share, Worlds
from analysis.model.game import Game
from analysis.model.rules import Rules
from analysis.model.strategy import Strategy
from analysis.reading.built_ins import built_in
from analysis.running.runner import Runner
from analysis.running.seating import Seating
from simcore.records import Array
from simcore.rng import derive

_STRIDES = 7, 3, 9
"""One for each seat. They share no factor with the guesses, so each visits them all."""
_DRIFT = 0.03  # people change their play from deal to deal, so nobody is ruled out for good
_SEATINGS_KEPT, _LEAST_SHOWN = 2_048, 0.01

InWorlds: TypeAlias = Callable[[tuple[Seating, ...], Sequence[Share]], Array]
"""From seatings and shares of their worlds, to a row for each world."""


@lru_cache(_SEATINGS_KEPT)
def seated(
    rules: Rules, in_order: tuple[Strategy, ...], seat: int, kind: type[Seating] = Seating
) -> Seating:
    """With the first strategy in this seat."""
    return kind(rules, in_order[-seat:] + in_order[:-seat])


@lru_cache
def _by_kind(rules: Rules) -> Array:
    """Places in the population, with players of a kind together."""
    players, kind_of = population(rules.game).players, rules.game[ADVICE].kind_of
    return np.argsort([kind_of(rules, each) for each in players], kind="stable")


def guessed(rules: Rules, chances: Array) -> list[tuple[Strategy, ...]]:
    """Line-ups of the population, from chances by seat. Any few in a row are unlike."""
    players, count = population(rules.game).players, rules.game[ADVICE].GUESSES
    order = _by_kind(rules)
    seats = [
        order[evenly(own[order], count)][np.arange(count) * stride % count]
        for own, stride in zip(chances, _STRIDES, strict=False)
    ]
    return [tuple(players[at] for at in line_up) for line_up in zip(*seats, strict=True)]


def by_share(work: Callable[[Seating, int, int, int], Array]) -> InWorlds:
    """From work on one seating, with a seed, a first world and a count."""
    return lambda seatings, shares: np.concatenate(
        [work(seatings[at], *own) for at, *own in shares]
    )


class Mix:
    """Seatings that take turns at the worlds."""

    def __init__(self, turns: Sequence[Seating]) -> None:
        places = {each: place for place, each in enumerate(dict.fromkeys(turns))}
        self.seatings, self._turns = tuple(places), np.array([places[each] for each in turns])
        self.is_guessed = isinstance(turns[0], Guess)

    @property
    def shares(self) -> Array:
        return np.bincount(self._turns) / len(self._turns)

    def commonest(self, seat: int) -> Strategy:
        return mode(self.seatings[each].players[seat] for each in self._turns)

    def owners(self, seed: int, first: int, count: int) -> Array:
        """For each world, a place among the seatings."""
        size = len(self._turns)
        return self._turns[(np.arange(first, first + count) + seed % size) % size]

    def gather(
        self,
        work: InWorlds,
        seed: int,
        first: int,
        count: int,
        runner: Runner | None = None,
        steps: int = 1,
    ) -> Array:
        """Each world is so many `steps` of a runner's progress.

        The work is cut by seating, since each call has its own cost of setting up.
        """
        owners, kinds = self.owners(seed, first, count), len(self.seatings)
        rounds, rest = divmod(first, len(self._turns))
        earlier = rounds * np.bincount(self._turns)
        earlier += np.bincount(self.owners(seed, 0, rest), minlength=kinds)
        ends = np.bincount(owners, minlength=kinds).cumsum().tolist()
        seeds = [derive(seed, ~place) for place in range(kinds)] if kinds > 1 else [seed]
        spans = [*enumerate(zip(seeds, earlier.tolist(), [0, *ends], ends, strict=False))]

        def stretch(start: int, size: int) -> Array:
            shares = [
                Share(place, own_seed, before + low - begins, high - low)
                for place, (own_seed, before, begins, end) in spans
                if (low := max(start, begins)) < (high := min(start + size, end))
            ]
            return work(self.seatings, shares)

        parts = [] if runner else [stretch(0, count)]
        if runner:
            for chunk in runner.chunks(stretch, 0, count):
                runner.progress.advance((chunk.stop - chunk.first) * steps)
                parts.append(chunk.part)
        found = np.concatenate(parts)
        return found[np.argsort(np.argsort(owners, kind="stable"))] if kinds > 1 else found


@dataclass(frozen=True, eq=False)
class Opponents:
    """In the order of play after the deciding seat."""

    named: tuple[Strategy, ...] = ()
    chances: Array | None = None
    """With nobody named: by seat, of each player of the population."""

    @classmethod
    def unknown(cls, game: Game) -> Self:
        return cls(chances=np.tile(population(game).chances, (game.seats - 1, 1)))

    @property
    def name(self) -> str:
        names = dict.fromkeys(each.name for each in self.named)
        return " and ".join(names) or "players of all kinds"

    def weighed(
        self, worlds: Worlds, player: Strategy, deal: Mapping[str, Any] | None = None
    ) -> Self:
        """By this deal's play too."""
        if self.chances is None:
            return self
        rules, seat = worlds.position.rules, worlds.position.seat
        alike = [
            seated(rules, (player, *[each] * len(self.chances)), seat, Guess)
            for each in population(rules.game).players
        ]
        fits = worlds.fits(alike, self.chances, deal)
        return replace(self, chances=weighed_by(self.chances, fits))

    def after(self, last: Worlds, player: Strategy, deal: Mapping[str, Any]) -> Self:
        """For the next deal of a record, from the seat's last decision in this one and its end."""
        chances = self.weighed(last, player, deal).chances
        return replace(self, chances=drifted(last.position.rules.game, chances))

    def mix(self, rules: Rules, seat: int, player: Strategy) -> Mix:
        if self.chances is None:
            return Mix([seated(rules, (player, *self.named), seat)])
        line_ups = guessed(rules, self.chances)
        return Mix([seated(rules, (player, *each), seat, Guess) for each in line_ups])

    def aimless(self, game: Game, before: float) -> float:
        """The chance that some seat plays at random, had it been this before any play."""
        if self.chances is None:
            return 0.0
        after = before * self.chances[:, 0].max() / population(game).chances[0]
        return float(after / (after + 1 - before))

    def shares(self, game: Game, sort: Callable[[Strategy], str]) -> list[dict[str, float]]:
        """By seat, the chance of each sort of player, the likeliest first; none if named."""
        found = []
        for own in () if self.chances is None else self.chances.tolist():
            sums = defaultdict[str, float](float)
            for player, chance in zip(population(game).players, own, strict=True):
                sums[sort(player)] += chance
            found.append(dict(sorted(sums.items(), key=lambda each: -each[1])))
        return found

    def styles(self, game: Game) -> dict[str, float]:
        """Over all the seats, by the built-in strategy that a player is made from."""
        return mean_shares(self.shares(game, lambda each: each.source))

    def likeliest(self, game: Game, styles: Mapping[str, float]) -> Sequence[Strategy]:
        return self.named or [built_in(game, next(iter(styles), "heuristic"))] * (game.seats - 1)

    def others(self, game: Game) -> "Opponents":
        """For a second opinion: the beginner, or if that is who was named, the strongest."""
        beginner = built_in(game, "simple")
        is_beginner = all(each.plays_like(beginner) for each in self.named)
        other = built_in(game, game.strongest) if is_beginner else beginner
        return Opponents((other,) * len(self.named))


def drifted(game: Game, chances: Any) -> Array:
    return (1 - _DRIFT) * chances + _DRIFT * population(game).chances


def mean_shares(guesses: Sequence[Mapping[str, float]]) -> dict[str, float]:
    """The likeliest first."""
    shares = defaultdict[str, float](float)
    for name, share in (pair for guess in guesses for pair in guess.items()):
        shares[name] += share / len(guesses)
    return dict(sorted(shares.items(), key=lambda each: -each[1]))


def describe_shares(shares: Mapping[str, float]) -> str:
    shown = {
        name: min(each, 1 - _LEAST_SHOWN) for name, each in shares.items() if each >= _LEAST_SHOWN
    }
    *first, last = (f"{name} ({share:.0%})" for name, share in shown.items())
    return " or ".join(filter(None, [", ".join(first), last]))
