"""The result of `evening`."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from analysis.blocks import Block, Grid, Heading, counted
from analysis.experiments.evening_odds import SURE_ERRORS, Odds, odds
from analysis.experiments.experiment_result import ExperimentResult
from analysis.experiments.tournament_result import WHY_SEATS_MATTER
from analysis.model.estimate import Estimate, together
from analysis.model.metric import WIN_RATE
from analysis.model.start import STARTS
from analysis.output import plots
from analysis.output.plots import Axes
from analysis.running.tally import Tally

_TITLES = {
    "net": "mean net",
    "loses": "losing evenings",
    "bad": "a bad evening (5%)",
    "good": "a good evening (95%)",
    "deepest_hole": "deepest hole of a season",
    "evenings_to_lead": "evenings to lead 19 times in 20",
}


class Stakes(NamedTuple):
    length: int
    season: int
    per_point: float | None


class Trial(NamedTuple):
    """Of a handicap, on fresh cards."""

    tally: Tally
    seed: int
    head_start: int | None = None
    """The second player's or, below zero, the first's. Without one, the handicap is a payment."""


@dataclass(frozen=True)
class Player(Odds):
    name: str
    payment: Estimate
    """For each match, to make it even. Below zero, the player is paid."""

    def figures(self) -> dict[str, Estimate | None]:
        return {name: getattr(self, name) for name in (*_TITLES, "payment")}


@dataclass(frozen=True, repr=False)
class Evening(ExperimentResult):
    """Amounts are in money if a point has a worth, and else in the stake."""

    _answer_first = True

    _stakes: Stakes
    _trials: Sequence[Trial]

    @cached_property
    def players(self) -> list[Player]:
        """By seat."""
        sizes, unit = self._stakes[:2], self._worth / self._metric.units
        return [
            Player(
                **vars(odds(self._tally, (0, seat), sizes, unit, self._looks)),
                name=name,
                payment=self._tally.estimate(self._metric, seat, self._looks) * self._worth,
            )
            for seat, name in enumerate(self._names)
        ]

    @property
    def head_start(self) -> str | None:
        """The one that makes it even, as `head_start=` takes it."""
        if self._ahead is None or not (points := self._ahead.head_start) or not self._is_enough:
            return None
        return f"{'them' if points > 0 else 'me'}:{abs(points)}"

    def plot(self, ax: Axes | None = None) -> Axes:
        """The spread of an evening and, unless axes are given, a season beside it."""
        spread, season = plots.two_panels() if ax is None else (ax, None)
        self._canvas(spread)
        unit, players = self._unit or "money", self._judged.players
        plots.spreads(
            spread, {each.name: each.spread for each in players}, f"an evening's net ({unit})"
        )
        if season is not None:
            evenings = np.arange(self._stakes.season + 1)
            bands = {
                each.name: (each.net.mean * evenings, SURE_ERRORS * each.swing * np.sqrt(evenings))
                for each in players
            }
            plots.fans(season, bands, "evenings played", f"net so far ({unit}); 9 seasons in 10")
        return spread

    @property
    def _names(self) -> list[str]:
        names = [each.name for each in self._setup.strategies]
        return [n if names.count(n) == 1 else f"{n} (seat {seat})" for seat, n in enumerate(names)]

    @property
    def _worth(self) -> float:
        return self._stakes.per_point or 1.0

    @property
    def _unit(self) -> str:
        return "" if self._stakes.per_point else self._setup.game.stake

    @property
    def _ahead(self) -> Trial | None:
        return next((each for each in self._trials if each.head_start is not None), None)

    @property
    def _is_enough(self) -> bool:
        """Unless the largest head start still leaves the giver clearly ahead."""
        trial, rules = self._ahead, self._setup.rules
        assert trial is not None
        points = trial.head_start or 0
        is_most = abs(points) == rules.game[STARTS].most_head_start(rules)
        return not is_most or self._fresh(trial).side_of(0) * points <= 0

    def _fresh(self, trial: Trial, seat: int = 0) -> Estimate:
        """The seat's net for a match with the handicap."""
        net = trial.tally.estimate(self._metric, seat, self._looks) * self._worth
        if trial.head_start is not None:
            return net
        # The payment is itself an estimate, so its doubt counts too.
        paid = self.players[seat].payment
        left, reach = net.mean - paid.mean, float(np.hypot(net.half_width, paid.half_width))
        return Estimate(left, left - reach, left + reach)

    @cached_property
    def _other_way(self) -> list[Estimate]:
        """What each gains an evening if the last two change places."""
        seats, scale = len(self._names), self._worth * self._stakes.length
        critical = together(seats, self._looks)
        gaps = (self._tally.gap(self._metric, seats + at, at, critical) for at in range(seats))
        return [each * scale for each in gaps] if seats > 2 else []

    def _amount(self, estimate: Estimate, signed: bool = True) -> str:
        mean, interval = self._metric.write(estimate)
        said = f"{mean} {self._unit}".rstrip() + f" ({interval})"
        return said if signed else said.replace("+", "")

    @property
    def _subject(self) -> str:
        return f"an evening of {counted(self._stakes.length, 'match')}"

    @property
    def _verdict(self) -> str:
        best = max(self.players, key=lambda each: each.net.mean)
        critical = together(len(self.players), self._looks)
        if self._tally.estimate(self._metric, self._names.index(best.name), critical).low <= 0:
            return f"Nobody is clearly ahead. {best.name} nets {self._amount(best.net)} an evening."
        needs = best.evenings_to_lead
        lead = (
            f" It takes about {counted(int(needs.mean), 'evening')} to be ahead 19 times in 20."
            if needs
            else ""
        )
        return (
            f"{best.name} nets {self._amount(best.net)} an evening, and loses "
            f"{best.loses.mean:.0%} of evenings.{lead}"
        )

    def _handicaps(self) -> Iterator[str]:
        unequal = [each for each in self.players if each.payment.side_of(0)]
        if not unequal:
            yield "No payment is clearly needed to make it even."
            return
        payments = [
            f"{each.name} {'pays' if each.payment.mean > 0 else 'gets'} "
            + self._amount(each.payment if each.payment.mean > 0 else -each.payment, signed=False)
            for each in sorted(self.players, key=lambda each: -each.payment.mean)
        ]
        paid = next((each for each in self._trials if each.head_start is None), None)
        fresh = ""
        if paid:
            net = self._amount(self._fresh(paid))
            fresh = f" On fresh cards, {self._names[0]} then nets {net} a match."
        yield f"For each match, {'; '.join(payments)}.{fresh}"
        if trial := self._ahead:
            points = trial.head_start or 0
            net = f"{self._names[0]} nets {self._amount(self._fresh(trial))} a match on fresh cards"
            given = f"{self._names[points > 0]} starts with {abs(points)} in each column"
            if self.head_start:
                yield f"Or {given} (--head-start {self.head_start}). Then {net}."
            elif points:
                yield f"No head start is enough: if {given}, {net}."
            else:
                yield "The gap is too small for a head start."

    def _seating(self) -> Iterator[Block]:
        first, second, third = self._names
        gains = zip(self._names, self._other_way, strict=True)
        clear = [f"{name} {self._amount(gain)}" for name, gain in gains if gain.side_of(0)]
        change = f"If {second} and {third} change places"
        if not clear:
            yield f"{change}, so that {third} plays after {first}, no net clearly changes."
            return
        yield f"{change}, an evening's net changes: {'; '.join(clear)}. {WHY_SEATS_MATTER}"

    def _figures(self) -> dict[str, Any]:
        players = [
            {"seat": seat, "strategy": self._setup.strategies[seat].name}
            | {name: figure and figure.to_dict() for name, figure in each.figures().items()}
            | ({"other_seating": self._other_way[seat].to_dict()} if self._other_way else {})
            for seat, each in enumerate(self.players)
        ]
        fresh = {
            "payment" if each.head_start is None else "head_start": {
                "seed": each.seed,
                "matches": each.tally.groups,
                "net": self._fresh(each).to_dict(),
            }
            for each in self._trials
        }
        return {"players": players, "head_start": self.head_start, "fresh": fresh}

    def _facts(self) -> dict[str, Any]:
        return self._stakes._asdict()

    def _rows(self) -> list[dict[str, Any]]:
        never = Estimate.exactly(np.inf)
        return [
            {"seat": seat, "player": each.name}
            | {
                k: v
                for name, of in each.figures().items()
                for k, v in (of or never).flat(name).items()
            }
            for seat, each in enumerate(self.players)
        ]

    def _method(self) -> str:
        worth = f"A {self._setup.game.stake[:-1]} is worth {self._worth:g}. " * (not self._unit)
        return f"{worth}A season is {counted(self._stakes.season, 'evening')}."

    def _cells(self, name: str) -> list[str]:
        figures = [each.figures()[name] for each in self.players]
        if name == "evenings_to_lead":
            return [f"{e.mean:,} ({e.low:,} to {e.high:,})" if e else "-" for e in figures]
        metric = self._setup.game.metric(WIN_RATE) if name == "loses" else self._metric
        return metric.column([*filter(None, figures)], signed=name in ("net", "bad", "good"))

    def _tables(self) -> Iterator[Block]:
        rows = [(title, *self._cells(name)) for name, title in _TITLES.items()]
        yield Grid((self._unit, *self._names), rows, "lr")
        yield Heading("A fair handicap")
        yield from self._handicaps()
        if self._other_way:
            yield Heading("Where to sit")
            yield from self._seating()
