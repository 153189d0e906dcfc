"""Speed through the public verbs, as ratios to a peer in the same run.

The contenders take turns, so that a machine whose speed drifts slows them all alike.
Exits with 1 if a ratio is below its least.
"""

import argparse
import os
import platform
import statistics
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from importlib.metadata import version
from types import ModuleType
from typing import Any, NamedTuple

import numba
import numpy as np
import pyspiel

from analysis import gin, rinjonas
from simcore.records import Array

SIZING_SHARE = 0.25
"""A run this long, as a share of a timed one, is enough to choose the size from."""


@dataclass
class Contender:
    name: str
    play: Callable[[int, int], int]
    """From a size and a seed to the number of hands, deals or steps that it played."""
    size: int = 1
    rates: Array = field(default_factory=lambda: np.zeros(0))
    """A second, in each round."""

    def timed(self, seed: int, clock: Callable[[], float]) -> tuple[int, float]:
        started = clock()
        return self.play(self.size, seed), clock() - started

    def fit_size(self, seconds: float) -> None:
        self.play(1, 0)  # compiles
        # By CPU time, or one pause of the machine would leave a size that is all overhead.
        while (taken := self.timed(0, time.process_time)[1]) < seconds * SIZING_SHARE:
            self.size *= 4
        self.size = max(round(self.size * seconds / taken), 1)


class Target(NamedTuple):
    least: float
    aim: float | None = None


class Row(NamedTuple):
    work: str
    ratios: Array
    """One for each round."""
    target: Target

    @property
    def missed(self) -> bool:
        return statistics.median(self.ratios) < self.target.least

    def line(self) -> str:
        ratio, low, high = (
            f"{each:,.{0 if each >= 100 else 2}f}" for each in np.quantile(self.ratios, (0.5, 0, 1))
        )
        least, aim = (f"{each:,}" if each else "" for each in self.target)
        verdict = "MISSED" if self.missed else "met"
        return columns(self.work, ratio, f"{low} to {high}", least, aim, verdict)


def columns(work: str, ratio: str, spread: str, least: str, aim: str, verdict: str) -> str:
    return f"  {work:<38}{ratio:>7}{spread:>17}{least:>7}{aim:>7}  {verdict}".rstrip()


def open_spiel(name: str, game_name: str, make_bot: Callable[[Any, int], Any]) -> Contender:
    game = pyspiel.load_game(game_name)
    bots = [make_bot(game, seat) for seat in range(game.num_players())]

    def play(size: int, seed: int) -> int:
        for number in range(size):
            pyspiel.evaluate_bots(game.new_initial_state(), bots, seed * size + number)
        return size

    return Contender(name, play)


@numba.njit(nogil=True)
def churn(steps: int, state: int) -> int:
    for _ in range(steps):
        state = (state ^ state >> 29) * 0x2545F4914F6CDD1D + 1
    return state


def bare_loop(name: str, threads: int) -> Contender:
    def play(size: int, seed: int) -> int:
        with ThreadPoolExecutor(threads) as pool:
            list(pool.map(churn, [size] * threads, [seed] * threads))
        return size * threads

    return Contender(name, play)


def as_a_users(game: ModuleType) -> Any:
    """`simple`, with the source of each decision handed in as a user would hand in their own."""
    own, simple = game.strategy("random"), game.strategy("simple")
    for name, decider in zip(simple.game.engine.decisions, simple.deciders, strict=True):
        own = game.replaces(name, base=own)(decider.compiled().py_func)
    mixed, plain = (
        game.compare(each, "simple", matches=600, seed=1).metrics for each in (own, "simple")
    )
    assert mixed == plain, "the user's strategy must play exactly as simple does"
    return own


@dataclass(frozen=True)
class Race:
    rounds: int
    seconds: float

    def run(self, *contenders: Contender) -> None:
        for contender in contenders:
            contender.fit_size(self.seconds)
        for seed in range(1, self.rounds + 1):
            for contender in contenders:
                played, taken = contender.timed(seed, time.perf_counter)
                contender.rates = np.append(contender.rates, played / taken)
        for contender in contenders:
            print(f"  {contender.name:<30}{statistics.median(contender.rates):>15,.0f}")

    def rows(
        self, game: ModuleType, unit: str, peer: Contender, targets: Sequence[Target]
    ) -> Iterator[Row]:
        """The targets are `simple`'s and `expert`'s."""

        def self_play(name: str, strategy: Any, workers: int = 1) -> Contender:
            def play(size: int, seed: int) -> int:
                result = game.compare(strategy, strategy, matches=size, seed=seed, workers=workers)
                return result.to_dict()[unit]

            return Contender(name, play)

        simple, expert = self_play("simple", "simple"), self_play("expert", "expert")
        master = self_play("master", "master")
        users = self_play("a user's simple", as_a_users(game))
        doubled = self_play("simple, two threads", "simple", workers=2)
        one, two = bare_loop("bare loop, steps", 1), bare_loop("bare loop, two threads", 2)
        self.run(master, expert, peer, simple, users, doubled, two, one)
        for each, target in zip((simple, expert), targets, strict=True):
            yield Row(f"{each.name} / {peer.name}", each.rates / peer.rates, target)
        yield Row("master / expert", master.rates / expert.rates, Target(0.25, 0.5))
        yield Row("a user's simple / the built-in", users.rates / simple.rates, Target(0.8, 1))
        gains = doubled.rates / simple.rates / (two.rates / one.rates)
        yield Row("second thread's gain / bare loop's", gains, Target(0.9, 1))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=15, help="timed runs of each contender")
    parser.add_argument("--seconds", type=float, default=0.8, help="the CPU time of each")
    options = parser.parse_args()
    if options.rounds < 1 or not options.seconds > 0:
        parser.error("--rounds and --seconds must be above 0")
    os.environ["CARDLAB_QUIET"] = "1"
    gin_peer = open_spiel(
        "OpenSpiel's simple bot",
        "gin_rummy",
        lambda game, seat: pyspiel.make_simple_gin_rummy_bot(game.get_parameters(), seat),
    )
    skat_peer = open_spiel(
        "OpenSpiel's random Skat",
        "skat",
        lambda game, seat: pyspiel.make_uniform_random_bot(seat, seat),
    )
    packages = ", ".join(f"{name} {version(name)}" for name in ("numba", "open-spiel"))
    print(f"{platform.machine()}, Python {platform.python_version()}, {packages}")
    print(f"Default rules, each strategy against itself; medians of {options.rounds} runs.")
    race, missed = Race(options.rounds, options.seconds), False
    for title, game, unit, peer, targets in (
        ("Gin Rummy", gin, "hands", gin_peer, (Target(3_000, 4_200), Target(325, 600))),
        ("Rinjonas", rinjonas, "deals", skat_peer, (Target(25, 45), Target(5))),
    ):
        print(f"\n{title}, {unit} a second", flush=True)
        rows = list(race.rows(game, unit, peer, targets))
        print(f"\n{columns('', 'ratio', 'range', 'least', 'aim', '')}")
        print(*(each.line() for each in rows), sep="\n")
        missed |= any(each.missed for each in rows)
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
