"""The result of `advise`."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from analysis.advice.assumptions import Assumptions
from analysis.advice.hidden_cards import HiddenCards
from analysis.model.estimate import Estimate
from analysis.model.metric import Metric
from analysis.model.position import Position
from analysis.output import plots
from analysis.output.blocks import Block, Grid, Heading, counted, with_symbols
from analysis.output.plots import Axes
from analysis.output.result import Result

_REASONS_FOR_ALL = 2
_MOVES_IN_FULL = 3
_MOVES_DRAWN = 12
_RIVALS_NAMED = 3


@dataclass(frozen=True)
class Option:
    """A legal move, measured on worlds that played no part in choosing the best."""

    move: str
    value: Estimate
    gap: Estimate
    """Its value less the advised move's, in the same worlds."""
    too_close: bool
    """Whether it is a rival of the advised move that is not clearly worse."""
    reasons: Mapping[str, Estimate]
    worlds: int
    _facts: Mapping[str, Any]

    def to_dict(self) -> dict[str, Any]:
        return {
            "move": self.move,
            **self._facts,
            **self.value.to_dict(),
            "gap": self.gap.to_dict(),
            "too_close": self.too_close,
            "reasons": {name: each.to_dict() for name, each in self.reasons.items()},
            "worlds": self.worlds,
        }

    def row(self) -> dict[str, Any]:
        row = {"move": self.move, **self._facts, "cards": " ".join(self._facts["cards"])}
        row |= self.value.to_dict() | self.gap.flat("gap")
        row |= {"too_close": self.too_close, "worlds": self.worlds}
        for name, reason in self.reasons.items():
            row |= reason.flat(name)
        return row


@dataclass(frozen=True)
class SecondOpinion:
    """The move that is clearly better than the advised one against another opponent, if any."""

    against: str
    move: str | None
    gap: Estimate | None

    def to_dict(self) -> dict[str, Any]:
        gap = self.gap and self.gap.to_dict()
        return {"against": self.against, "changes": bool(self.move), "move": self.move, "gap": gap}


@dataclass(frozen=True, repr=False)
class Advice(Result):
    """Every legal move: the advised one first, and the others by their value."""

    moves: Sequence[Option]
    second_opinion: SecondOpinion
    _position: Position
    _metrics: Sequence[Metric]
    """What moves are ranked by, and then the reasons."""
    _assumptions: Assumptions
    _hidden: HiddenCards
    _has_cards = True

    @property
    def seed(self) -> int:
        return self._assumptions.seed

    @property
    def verdict(self) -> str:
        best, *others = self.moves
        if not others:
            return f"The only legal move is to {best.move}."
        metric, second = self._assumptions.metric, others[0]
        if second.gap.low > 0:
            return (
                f"Too close to call: {best.move} won the first set of worlds, and {second.move} "
                f"the second, by {metric.amount(second.gap)}."
            )
        if rivals := [each.move for each in others if each.too_close]:
            more = len(rivals) - _RIVALS_NAMED
            named = "; ".join(rivals[:_RIVALS_NAMED]) + f"; and {more} more" * (more > 0)
            return f"Advised: {best.move}. Too close to call against: {named}."
        lead = metric.amount(-second.gap)
        return f"Advised: {best.move}, by {lead} over the next best, {second.move}."

    def to_dict(self) -> dict[str, Any]:
        return {
            **self._assumptions.to_dict(),
            **self._position.to_dict(),
            "worlds": self.moves[0].worlds,
            "moves": [each.to_dict() for each in self.moves],
            "second_opinion": self.second_opinion.to_dict(),
            "hidden_cards": self._hidden.to_dict(),
            "verdict": self.verdict,
        }

    def _rows(self) -> list[dict[str, Any]]:
        return [each.row() for each in self.moves]

    def plot(self, ax: Axes | None = None) -> Axes:
        """The best moves' gaps to the advised one."""
        shown, assumed = self.moves[:_MOVES_DRAWN], self._assumptions
        note = f"{assumed.rollouts.name} against {assumed.opponents}; {assumed.rules.name} rules"
        title = "Each move's gap to the advised one"
        ax = plots.canvas(ax, title, f"{note}, seed {self.seed}.", len(shown))
        names, gaps = [with_symbols(each.move) for each in shown], [each.gap for each in shown]
        return plots.intervals(ax, names, gaps, assumed.metric.scale_of("gap"))

    def _ranking(self) -> Grid:
        metric, *reasons = self._metrics
        reasons = reasons[:_REASONS_FOR_ALL]
        gaps = metric.column([each.gap for each in self.moves[1:]], signed=True)
        columns = [
            [each.move + " *" * each.too_close for each in self.moves],
            metric.column([each.value for each in self.moves], not metric.is_rate),
            ["", *gaps],
            *(
                reason.column([each.reasons[reason.name] for each in self.moves])
                for reason in reasons
            ),
        ]
        header = ("move", metric.title, "gap", *(reason.title for reason in reasons))
        return Grid(header, list(zip(*columns, strict=True)), "lr")

    def _reasons(self) -> Grid:
        shown = self.moves[:_MOVES_IN_FULL]
        rows = [
            (reason.title, *reason.column([e.reasons[reason.name] for e in shown]))
            for reason in self._metrics[1:]
        ]
        return Grid(("", *(each.move for each in shown)), rows, "lr")

    def _other_style(self) -> str:
        opinion = self.second_opinion
        if opinion.gap is None:
            return f"In a second race, against {opinion.against}, no move beat the first one."
        gain = self._assumptions.metric.amount(opinion.gap)
        return (
            f"The advice depends on the opponent: against {opinion.against}, "
            f"{opinion.move} is better by {gain}."
        )

    def _blocks(self) -> Iterator[Block]:
        yield Heading(f"{self._assumptions.game}: advice")
        yield from self._position.blocks()
        yield self._ranking()
        if any(each.too_close for each in self.moves):
            yield "* Too close to call against the first move."
        yield Heading("The reasons")
        yield self._reasons()
        yield from self._hidden.blocks(self._assumptions.opponents)
        worlds = counted(self.moves[0].worlds, "other world")
        yield (
            f"The first move was chosen on one set of worlds, and all were measured on up to "
            f"{worlds}. {self._assumptions.describe()}"
        )
        if len(self.moves) > 1:
            yield self._other_style()
        yield self.verdict
