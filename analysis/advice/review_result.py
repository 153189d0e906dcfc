"""The result of `review`."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from analysis.advice.assumptions import Assumptions
from analysis.advice.race import Challenge
from analysis.model.estimate import NO_GAP, Estimate, one_look
from analysis.model.position import PlayedMove
from analysis.output import plots
from analysis.output.blocks import Block, Grid, Heading, Verbatim, counted
from analysis.output.plots import Axes
from analysis.output.result import Result


@dataclass(frozen=True)
class Judgement:
    """A move that was made, and the move that looked better on other worlds, if one did."""

    made: PlayedMove
    played: str
    better: str | None
    rival: Challenge | None

    @property
    def seat(self) -> int:
        return self.made.position.seat

    @property
    def loss(self) -> float:
        """Below zero where noise flattered the rival. Keeping those makes the noise cancel."""
        return self.rival.gap.mean if self.rival else 0.0

    @property
    def estimate(self) -> Estimate:
        return self.rival.gap.estimate() if self.rival else NO_GAP


@dataclass(frozen=True, repr=False)
class Review(Result):
    """Each player's loss per decision, and the worst moves. `frame` has every decision."""

    players: tuple[str, ...]
    _judged: Sequence[Judgement]
    _worst: Sequence[Judgement]
    _assumptions: Assumptions
    _worlds: int
    _has_cards = True

    @property
    def seed(self) -> int:
        return self._assumptions.seed

    @property
    def verdict(self) -> str:
        if not self._worst:
            return "No move was clearly a mistake."
        worst, assumed = self._worst[0], self._assumptions
        return (
            f"The worst move was to {worst.played}, in {assumed.game.deal} {worst.made.deal} at "
            f"move {worst.made.number}: to {worst.better} was better by "
            f"{assumed.metric.amount(worst.estimate)}."
        )

    def _seats(self) -> dict[int, list[Judgement]]:
        seats = sorted({each.seat for each in self._judged})
        return {seat: [each for each in self._judged if each.seat == seat] for seat in seats}

    def _loss(self, own: Sequence[Judgement], shared_by: int = 1) -> Estimate:
        error = math.hypot(*(each.rival.gap.error for each in own if each.rival))
        total, reach = sum(each.loss for each in own), one_look(self._worlds) * error
        return Estimate(*(each / shared_by for each in (total, total - reach, total + reach)))

    def _row(self, judgement: Judgement) -> dict[str, Any]:
        return {
            self._assumptions.game.deal: judgement.made.deal,
            "move": judgement.made.number,
            "seat": judgement.seat,
            "player": self.players[judgement.seat],
            "played": judgement.played,
            "better": judgement.better,
            **judgement.estimate.flat("loss"),
        }

    def _rows(self) -> list[dict[str, Any]]:
        return list(map(self._row, self._judged))

    def to_dict(self) -> dict[str, Any]:
        players = [
            {"seat": seat, "player": self.players[seat], "decisions": len(own)}
            | {"loss_per_decision": self._loss(own, len(own)).to_dict()}
            | {"loss": self._loss(own).to_dict()}
            for seat, own in self._seats().items()
        ]
        return {
            **self._assumptions.to_dict(),
            "worlds": self._worlds,
            "players": players,
            "worst": list(map(self._row, self._worst)),
            "decisions": self._rows(),
            "verdict": self.verdict,
        }

    def _name(self, seat: int) -> str:
        name = self.players[seat]
        return Verbatim(name if self.players.count(name) == 1 else f"{name} (seat {seat})")

    def plot(self, ax: Axes | None = None) -> Axes:
        """Each player's loss per decision."""
        assumed, seats = self._assumptions, self._seats()
        note = f"Judged by {assumed.rollouts.name} against {assumed.opponents}"
        note += f"; {assumed.rules.name} rules, seed {self.seed}."
        ax = plots.canvas(ax, "Loss per decision", note, len(seats))
        losses = [self._loss(own, len(own)) for own in seats.values()]
        scale = assumed.metric.scale_of("loss")
        return plots.intervals(ax, list(map(self._name, seats)), losses, scale)

    def _summary(self) -> Grid:
        metric, seats = self._assumptions.metric, self._seats()
        columns = (
            map(self._name, seats),
            map(len, seats.values()),
            metric.column([self._loss(own, len(own)) for own in seats.values()]),
            metric.column([self._loss(own) for own in seats.values()]),
        )
        header = ("player", "decisions", "loss per decision", "loss in all")
        return Grid(header, list(zip(*columns, strict=True)), "lr")

    def _worst_moves(self) -> Grid:
        losses = self._assumptions.metric.column([e.estimate for e in self._worst])
        rows = [
            (e.made.deal, e.made.number, self._name(e.seat), e.played, e.better, loss)
            for e, loss in zip(self._worst, losses, strict=True)
        ]
        header = (self._assumptions.game.deal, "move", "player", "played", "better", "loss")
        return Grid(header, rows, "rrlllr")

    def _blocks(self) -> Iterator[Block]:
        assumed = self._assumptions
        unit = assumed.metric.unit.removeprefix("in ")
        yield Heading(f"{assumed.game}: review")
        yield self._summary()
        if self._worst:
            yield Heading("The worst moves")
            yield self._worst_moves()
        yield (
            f"A loss is the gap to the move that looked best, in {unit}, measured on "
            f"{counted(self._worlds, 'other world')}; small mistakes can go unnoticed. "
            f"Only what the player could know was used. {assumed.describe()}"
        )
        yield self.verdict
