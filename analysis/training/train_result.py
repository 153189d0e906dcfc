"""The result of `train`."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from analysis.blocks import Block, Grid, Heading, counted
from analysis.experiments.fresh_check import FreshCheck, check_figures
from analysis.model.estimate import Estimate
from analysis.model.metric import Metric
from analysis.model.setup import Setup
from analysis.model.strategy import Strategy
from analysis.output import plots
from analysis.output.plots import Axes
from analysis.output.result import Result
from analysis.running.status import Status
from analysis.training.field import SELF


class Trial(NamedTuple):
    matches: int
    """Learned from so far."""
    stake: Estimate
    kept: bool


@dataclass(frozen=True, repr=False)
class Training(Result):
    """The trained `strategy`. Its figures all come from cards that training never saw."""

    strategy: Strategy
    _setup: Setup
    """Its strategies are the start, and then the opponents who were named."""
    _status: Status
    _against: Sequence[str]
    _rules: Sequence[str]
    _learned: int
    _trials: Sequence[Trial]
    _check: FreshCheck | None
    """None if Ctrl-C skipped it."""
    _out: str | None = None

    @property
    def seed(self) -> int:
        return self._setup.seed

    @property
    def partial(self) -> bool:
        """Whether training was stopped before its budget was spent."""
        return self._status.partial

    @property
    def gain(self) -> Estimate | None:
        """In the match's stake, over the start, against the whole field."""
        return self._check.gain(self._stake) if self._check else None

    @property
    def verdict(self) -> str:
        start = self._setup.strategies[0]
        if self.strategy.plays_like(start):
            return f"Training found nothing better than {start.name}, and the result plays as that."
        if self.gain is None:
            return "The best so far has not been checked on fresh cards."
        gain = f"{self._stake.phrase_gap(self.gain)} over {start.name}"
        return {
            1: f"Training paid: on fresh cards it gains {gain}.",
            0: f"Training made no clear difference: {gain}, on fresh cards.",
            -1: f"Training did harm: {gain}, on fresh cards. Keep the start, or train for longer.",
        }[self.gain.side_of(0)]

    def plot(self, ax: Axes | None = None) -> Axes:
        """The trials on the way, with the start and the result as measured on fresh cards."""
        check, stake = self._check, self._stake
        ends = check.ends(stake) if check else []
        history = [(each.matches, each.stake.mean) for each in self._trials] or [(0, float("nan"))]
        canvas = plots.canvas(ax, self._title, self._method(), None)
        return plots.climb(canvas, history, ends, stake.scale, "trials", "matches learned from")

    def to_dict(self) -> dict[str, Any]:
        return {
            **self._setup.to_dict(),
            "matches": self._learned,
            "fresh_matches": self._check.matches if self._check else 0,
            "partial": self.partial,
            "metric": self._stake.name,
            "trained": self.strategy.to_dict(),
            "trained_against": list(self._against),
            "trained_under": list(self._rules),
            "trials": [each._asdict() | {"stake": each.stake.to_dict()} for each in self._trials],
            **check_figures(self._check, self._stake),
            "out": self._out,
            "verdict": self.verdict,
        }

    @property
    def _stake(self) -> Metric:
        return self._setup.game.metric(self._setup.game.stake)

    @property
    def _title(self) -> str:
        return f"{self._setup.game}: training against {', '.join(dict.fromkeys(self._against))}"

    def _lines(self) -> list[tuple[str, Estimate, Estimate, Estimate]]:
        """By opponent: the matches won, the stake, and its gain over the start."""
        if (check := self._check) is None:
            return []
        wins, stake = self._setup.game.metrics
        return [
            (at.opponent, check.result(wins, at), check.result(stake, at), check.gain(stake, at))
            for at in check.lines
        ]

    def _rows(self) -> list[dict[str, Any]]:
        wins, stake = self._setup.game.metrics
        return [
            {"against": name, **won.flat(wins.name), **net.flat(stake.name), **gain.flat("gain")}
            for name, won, net, gain in self._lines()
        ]

    def _method(self) -> str:
        rules, start = ", ".join(dict.fromkeys(self._rules)), self._setup.strategies[0].name
        copy = "a copy of " * (self._setup.strategies[0].deciders != self.strategy.deciders)
        learned = f"Learned from {counted(self._learned, 'match')}, starting as {copy}{start}"
        return f"{learned}; {rules} rules, seed {self.seed}."

    def _blocks(self) -> Iterator[Block]:
        yield Heading(self._title)
        yield f"Stopped before its {self._status.asked} were spent. " * self.partial + self.verdict
        if self._check:
            names, won, net, gains = zip(*self._lines(), strict=True)
            wins, stake = self._setup.game.metrics
            columns = wins.column(won), stake.column(net, True), stake.column(gains, True)
            yield Grid(
                ("against", wins.title, stake.title, "gain"),
                list(zip(names, *columns, strict=True)),
                "lr",
            )
            fresh = counted(self._check.matches, "match")
            alone = ", alone against two" * (self._setup.game.seats > 2)
            itself = f" The start stands in for {SELF}." * (SELF in self._against)
            yield (
                f"From {fresh} on fresh cards{alone}, under {self._rules[0]} rules; "
                f"± is a 95% interval.{itself}"
            )
        yield self._method()
        yield (
            f"Saved as {self._out}."
            if self._out
            else "Not saved: in Python it is .strategy, and --out writes a file."
        )


def origin(training: Training) -> list[str]:
    """For the head of a saved file."""
    facts = training.to_dict()
    against, rules = (
        ", ".join(dict.fromkeys(facts[key])) for key in ("trained_against", "trained_under")
    )
    size = counted(facts["matches"], "match")
    return [
        f"Trained against {against}.",
        f"{size}, {rules} rules, seed {training.seed}.",
        training.verdict,
    ]
