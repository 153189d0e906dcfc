"""Hands and deals a second on one thread, as ratios to OpenSpiel in the same run.

The contenders take turns, so that a machine whose speed drifts slows them all alike.
Exits with 1 if a target is missed.
"""

import argparse
import os
import platform
import statistics
import sys
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from importlib.metadata import version
from types import ModuleType
from typing import Any

import pyspiel

from analysis import gin, rinjonas
from analysis.rinjonas import ACES, TRUMPS
from simcore.bits import otherwise
from simcore.rinjonas.strategies.simple import cheapest

SIZING_SHARE = 0.25
"""A run this long, as a share of a timed one, is enough to choose the size from."""


@gin.replaces("take", base="simple")
def own_take(view: Any) -> bool:
    return gin.holds(gin.melding_cards(view.hand), view.upcard)


@rinjonas.replaces("lead", base="simple")
def own_lead(view: Any) -> int:
    plain = view.hand & ~TRUMPS
    return cheapest(otherwise(plain & ACES, otherwise(plain, view.hand)))


@dataclass
class Contender:
    name: str
    play: Callable[[int, int], int]
    """From a size and a seed to the number of hands or deals that it played."""
    against: "Contender | None" = None
    target: float | None = None
    size: int = 1
    rates: list[float] = field(default_factory=list)

    def timed(self, seed: int, clock: Callable[[], float]) -> tuple[int, float]:
        started = clock()
        return self.play(self.size, seed), clock() - started

    def fit_size(self, seconds: float) -> None:
        self.play(1, 0)  # compiles
        # By CPU time, or one pause of the machine would leave a size that is all overhead.
        while (taken := self.timed(0, time.process_time)[1]) < seconds * SIZING_SHARE:
            self.size *= 4
        self.size = max(round(self.size * seconds / taken), 1)

    @property
    def ratio(self) -> float:
        """The median of the rounds' own ratios."""
        theirs = (self.against or self).rates
        return statistics.median(a / b for a, b in zip(self.rates, theirs, strict=True))

    @property
    def missed(self) -> bool:
        return self.target is not None and self.ratio < self.target

    def line(self) -> str:
        text = f"  {self.name:<22}{statistics.median(self.rates):>12,.0f}"
        if self.against:
            ratio = f"{self.ratio:,.{0 if self.ratio >= 100 else 2}f}"
            text += f"{ratio:>9} x {self.against.name:<23}"
        if self.target:
            text += f"target {self.target:,}: {'MISSED' if self.missed else 'met'}"
        return text.rstrip()


def open_spiel(name: str, game_name: str, make_bot: Callable[[Any, int], Any]) -> Contender:
    game = pyspiel.load_game(game_name)
    bots = [make_bot(game, seat) for seat in range(game.num_players())]

    def play(size: int, seed: int) -> int:
        for number in range(size):
            pyspiel.evaluate_bots(game.new_initial_state(), bots, seed * size + number)
        return size

    return Contender(name, play)


def self_play(game: ModuleType, strategy: Any, unit: str) -> Callable[[int, int], int]:
    def play(size: int, seed: int) -> int:
        return game.compare(strategy, strategy, matches=size, seed=seed, workers=1).to_dict()[unit]

    return play


def line_up(
    game: ModuleType, unit: str, peer: Contender, targets: dict[str, int], own: Any
) -> list[Contender]:
    built_in = {
        name: Contender(name, self_play(game, name, unit), peer, target)
        for name, target in targets.items()
    }
    mixed, plain = (
        game.compare(each, "simple", matches=600, seed=1).metrics for each in (own, "simple")
    )
    assert mixed == plain, f"{own.name} must play exactly as simple does"
    user = Contender("simple, by a user", self_play(game, own, unit), built_in["simple"])
    return [peer, *built_in.values(), user]


def race(contenders: Sequence[Contender], rounds: int, seconds: float) -> None:
    for contender in contenders:
        contender.fit_size(seconds)
    for seed in range(1, rounds + 1):
        for contender in contenders:
            played, taken = contender.timed(seed, time.perf_counter)
            contender.rates.append(played / taken)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=5, help="timed runs of each contender")
    parser.add_argument("--seconds", type=float, default=0.7, help="the length of each")
    options = parser.parse_args()
    if options.rounds < 1 or not options.seconds > 0:
        parser.error("--rounds and --seconds must be above 0")
    os.environ["CARDLAB_QUIET"] = "1"
    gin_peer = open_spiel(
        "OpenSpiel simple bot",
        "gin_rummy",
        lambda game, seat: pyspiel.make_simple_gin_rummy_bot(game.get_parameters(), seat),
    )
    skat_peer = open_spiel(
        "OpenSpiel random Skat",
        "skat",
        lambda game, seat: pyspiel.make_uniform_random_bot(seat, seat),
    )
    packages = ", ".join(f"{name} {version(name)}" for name in ("numba", "open-spiel"))
    print(f"{platform.machine()}, Python {platform.python_version()}, {packages}")
    print(f"One thread, default rules, each against itself; medians of {options.rounds} runs.")
    missed = False
    for title, game, unit, peer, targets, own in (
        ("Gin Rummy", gin, "hands", gin_peer, {"simple": 2_000, "expert": 150}, own_take),
        ("Rinjonas", rinjonas, "deals", skat_peer, {"simple": 20, "expert": 5}, own_lead),
    ):
        print(f"\n{title}, {unit} a second", flush=True)
        contenders = line_up(game, unit, peer, targets, own)
        race(contenders, options.rounds, options.seconds)
        print(*(each.line() for each in contenders), sep="\n")
        missed |= any(each.missed for each in contenders)
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
