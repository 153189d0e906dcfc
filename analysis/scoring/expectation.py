"""The expected result of an unfinished match, from playing it out many times."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from analysis.blocks import Block, Grid, Heading
from analysis.errors import InputError
from analysis.model.estimate import Estimate
from analysis.model.match import Match
from analysis.model.metric import Metric
from analysis.model.rules import Rules
from analysis.model.setup import Setup
from analysis.model.strategy import Strategy
from analysis.reading.sheets.players import Players
from analysis.reading.sizes import Size, read_seed, read_size
from analysis.reading.strategies import StrategyLike, read_strategy
from analysis.running.plan import Plan
from analysis.running.runner import Runner, Workers, workers_for
from analysis.running.seating import Seating
from analysis.running.tally import Tally
from simcore.engine import NOBODY

DEFAULT_STRATEGY = "heuristic"
DEFAULT_MATCHES = 10_000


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
            for metric in self.setup.game.metrics
        }
        sizes = self.setup.size_dict(self.tally.counts)
        return {**self.setup.to_dict(), **sizes, "dealing": self.dealing, **metrics}

    def blocks(self) -> Iterator[Block]:
        game = self.setup.game
        rates, stakes = (metric.write_all(self._estimates(metric)) for metric in game.metrics)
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
    workers: Workers
    dealer: str | None

    def run(self, match: Match, notes: list[str]) -> Expectation | None:
        if match.finished:
            notes.append("The match is finished, so there is nothing to estimate.")
            return None
        seated = Players(match.players)
        start = match.resumption(NOBODY if self.dealer is None else seated.dealer(self.dealer))
        plan = Plan(self.rules.game, [Seating(self.rules, self.strategies, start)])
        for seat in range(len(seated.names)):
            plan.score([(0, seat)])
        plan.compile()
        with Runner(self.workers, "Matches", self.matches) as runner:
            tally = plan.run(runner, self.seed, 0, self.matches)
        setup = Setup(self.rules, self.strategies, self.seed)
        return Expectation(setup, seated.names, start.dealing, tally)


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
    game = rules.game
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
    return Request(
        rules, strategies, size, read_seed(seed), workers_for(workers, strategies), dealer
    )
