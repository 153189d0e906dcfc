"""The expected result of an unfinished match, from playing it out many times."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from analysis.display import Block, Grid, Heading
from analysis.errors import InputError
from analysis.experiments.metrics import Metric, metrics_of
from analysis.experiments.plan import Plan
from analysis.experiments.setup import Setup
from analysis.experiments.tally import Tally
from analysis.playing.runner import Runner
from analysis.playing.seating import Seating
from analysis.rules import Rules
from analysis.sheets.players import Players
from analysis.sizes import Size, read_seed, read_size, read_workers
from analysis.statistics import Estimate
from analysis.strategies.lookup import StrategyLike, read_strategy
from analysis.strategies.strategy import Strategy
from simcore.engine import NOBODY, Engine
from simcore.records import Array, blank

DEFAULT_STRATEGY = "heuristic"
DEFAULT_MATCHES = 10_000


@dataclass(frozen=True)
class Position:
    """Where a match stands, as its game's finishing kernel takes it."""

    engine: Engine
    start: Array
    dealing: str
    """Who deals next, in words."""


class Resumable(Protocol):
    @property
    def finished(self) -> bool: ...

    def position(self, dealer: int) -> Position: ...


@dataclass(frozen=True)
class Resumed(Seating):
    """A seating whose matches all go on from one position."""

    position: Position

    def compile(self) -> None:
        _ = self.decisions, self.position.engine.compiled

    def play(self, seed: int, first: int, count: int) -> Array:
        engine, decisions = self.position.engine, self.decisions
        table, views = self.set_table()
        rows, no_deals = blank(engine.match_row, count), blank(engine.deal_row, 0)
        kernel = engine.compiled
        try:
            kernel(table, views, decisions, seed, first, rows, no_deals, self.position.start)
        except Exception as error:
            raise self.failure(error, table, seed) from None
        return rows


@dataclass(frozen=True)
class Expectation:
    setup: Setup
    players: Sequence[str]
    dealing: str
    tally: Tally

    def _estimates(self, metric: Metric) -> list[Estimate]:
        return [self.tally.estimate(metric, seat) for seat in range(len(self.players))]

    def to_dict(self) -> dict[str, Any]:
        metrics = {
            metric.name: {
                player: estimate.to_dict()
                for player, estimate in zip(self.players, self._estimates(metric), strict=True)
            }
            for metric in metrics_of(self.setup.game)
        }
        sizes = self.setup.size_dict(self.tally.counts)
        return {**self.setup.to_dict(), **sizes, "dealing": self.dealing, **metrics}

    def blocks(self) -> Iterator[Block]:
        game = self.setup.game
        rates, stakes = (metric.write_all(self._estimates(metric)) for metric in metrics_of(game))
        rows = zip(self.players, self.setup.strategies, rates, stakes, strict=True)
        yield Heading("Expected result of the unfinished match")
        yield Grid(
            ("player", "played as", "wins", "95% interval", f"net {game.stake}", "95% interval"),
            [(player, strategy.name, *rate, *stake) for player, strategy, rate, stake in rows],
            "llr",
        )
        yield (
            f"An estimate for these strategies, from playing on: "
            f"{self.setup.describe(self.tally.counts)} {self.dealing}"
        )


@dataclass(frozen=True)
class Request:
    """The checked options of an expectation."""

    rules: Rules
    strategies: tuple[Strategy, ...]
    matches: int
    seed: int
    workers: int
    dealer: str | None

    def run(self, match: Resumable, seated: Players, notes: list[str]) -> Expectation | None:
        if match.finished:
            notes.append("The match is finished, so there is nothing to estimate.")
            return None
        position = match.position(NOBODY if self.dealer is None else seated.dealer(self.dealer))
        plan = Plan(self.rules._game, [Resumed(self.rules, self.strategies, position)])
        for seat in range(len(seated.names)):
            plan.score([(0, seat)])
        plan.compile()
        with Runner(self.workers, "Matches", self.matches) as runner:
            tally = plan.run(runner, self.seed, 0, self.matches)
        setup = Setup(self.rules, self.strategies, self.seed)
        return Expectation(setup, seated.names, position.dealing, tally)


def read_request(
    rules: Rules,
    expect: bool,
    strategy: StrategyLike | Sequence[StrategyLike] | None,
    dealer: str | None,
    matches: Size | None,
    seed: Size | None,
    workers: Size | None,
) -> Request | None:
    """None if no expectation is wanted."""
    game = rules._game
    if not expect:
        options = {"strategy": strategy, "dealer": dealer, "matches": matches, "seed": seed}
        for name, value in options.items():
            if value is not None:
                raise InputError(f"--{name} is for the expected result; add --expect")
        return None
    given = DEFAULT_STRATEGY if strategy is None else strategy
    if isinstance(given, str | os.PathLike) or not isinstance(given, Sequence):
        given = [given]
    if len(given) not in (1, game.seats):
        raise InputError(f"give one strategy for all or {game.seats}, one each, not {len(given)}")
    strategies = tuple(read_strategy(game, each) for each in given) * (game.seats // len(given))
    size = read_size("matches", DEFAULT_MATCHES if matches is None else matches)
    return Request(rules, strategies, size, read_seed(seed), read_workers(workers), dealer)
