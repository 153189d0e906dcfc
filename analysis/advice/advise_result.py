"""The result of `advise`."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from analysis.advice.claims import Claim, labelled
from analysis.advice.hidden_cards import HiddenCards
from analysis.advice.judge import Judge
from analysis.advice.opponents import Opponents, describe_shares
from analysis.advice.population import population
from analysis.advice.second_opinion import SecondOpinion, someone
from analysis.advice.worlds import ADVICE
from analysis.blocks import Block, Grid, Heading, Lines, with_symbols
from analysis.model.estimate import NO_GAP, Estimate
from analysis.model.metric import WIN_RATE, Metric
from analysis.model.position import Position
from analysis.output import plots
from analysis.output.plots import Axes
from analysis.output.result import Result

_SHORT_TABLE, _REASONS_BESIDE = 4, 2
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
    noise: float
    """How far simulation alone leaves that gap in doubt, to each side."""
    too_close: bool
    """Whether it is a rival of the advised move that is not clearly worse."""
    reasons: Mapping[str, Estimate]
    worlds: int
    choice: str
    """The move together with those that cannot differ from it."""
    _facts: Mapping[str, Any]

    def to_dict(self) -> dict[str, Any]:
        return {
            "move": self.move,
            **self._facts,
            **self.value.to_dict(),
            "gap": self.gap.to_dict(),
            "noise": self.noise,
            "too_close": self.too_close,
            "reasons": {name: each.to_dict() for name, each in self.reasons.items()},
            "worlds": self.worlds,
            "choice": self.choice,
        }

    def row(self) -> dict[str, Any]:
        row = {"move": self.move, **self._facts, "cards": " ".join(self._facts["cards"])}
        row |= self.value.to_dict() | self.gap.flat("gap")
        row |= {"noise": self.noise, "too_close": self.too_close, "worlds": self.worlds}
        for name, reason in self.reasons.items():
            row |= reason.flat(name)
        return row


@dataclass(frozen=True, repr=False)
class Advice(Result):
    """Every legal move: the advised one first, and the others by their value."""

    moves: Sequence[Option]
    second_opinion: SecondOpinion
    _best: str
    _then: str | None
    _instead_of: str | None
    """The choice that the claims set the best against."""
    _claims: Sequence[Claim]
    _position: Position
    _metrics: Sequence[Metric]
    """What moves are ranked by, and then the reasons."""
    _judge: Judge
    _opponents: Opponents
    """As the play so far has weighed them."""
    _hidden: HiddenCards
    _detail: bool

    _has_cards = True

    @property
    def seed(self) -> int:
        return self._judge.seed

    @property
    def _choices(self) -> list[Option]:
        return list({each.choice: each for each in self.moves}.values())

    @property
    def _kinds(self) -> list[dict[str, float]]:
        game, rules = self._judge.game, self._judge.rules
        return self._opponents.shares(game, partial(game[ADVICE].kind_of, rules))

    @property
    def _advised(self) -> str:
        return self._best + (f", then {self._then}" if self._then else "")

    @property
    def verdict(self) -> str:
        best, *others = self._choices
        if not others:
            only = "legal move" if len(self.moves) == 1 else "choice"
            return f"The only {only} is to {best.choice}."
        if self._passes_up_a_win(others[0]):
            return f"Advised: {self._advised}, which wins the match for sure."
        if rivals := [each.choice for each in others if each.too_close]:
            more = len(rivals) - _RIVALS_NAMED
            named = "; ".join(rivals[:_RIVALS_NAMED]) + f"; and {more} more" * (more > 0)
            return f"Advised: {self._advised}. Too close to call against: {named}."
        lead = self._judge.metric.amount(-others[0].gap)
        return f"Advised: {self._advised}, by {lead} over the next best, {others[0].choice}."

    def _passes_up_a_win(self, other: Option) -> bool:
        chances = (each.reasons.get(WIN_RATE, each.value) for each in (self.moves[0], other))
        judge = self._judge
        is_sure = [each == Estimate.exactly(1) for each in chances]
        return is_sure == [True, False] and judge.metric.name in judge.game[ADVICE].FOR_THE_WIN

    def to_dict(self) -> dict[str, Any]:
        styles = self._opponents.styles(self._judge.game)
        return {
            **self._judge.to_dict(styles),
            "styles": styles,
            "opponents": self._kinds,
            **self._position.to_dict(),
            "worlds": self.moves[0].worlds,
            "moves": [each.to_dict() for each in self.moves],
            "then": self._then,
            "instead_of": self._instead_of,
            "why": [each.text for each in self._claims],
            "claims": [each.to_dict() for each in self._claims],
            "second_opinion": self.second_opinion.to_dict(),
            "hidden_cards": self._hidden.to_dict(),
            "likely_hands": [dict(each) for each in self._hidden.examples],
            "verdict": self.verdict,
        }

    def _rows(self) -> list[dict[str, Any]]:
        return [each.row() for each in self.moves]

    def plot(self, ax: Axes | None = None) -> Axes:
        """The best moves' gaps to the advised one."""
        shown, judge = self._choices[:_MOVES_DRAWN], self._judge
        note = f"{judge.rollouts.name} against {judge.opponents.name}; {judge.rules.name} rules"
        title = "Each move's gap to the advised one"
        ax = plots.canvas(ax, title, f"{note}, seed {self.seed}.", len(shown))
        names, gaps = [with_symbols(each.choice) for each in shown], [each.gap for each in shown]
        return plots.intervals(ax, names, gaps, judge.metric.scale_of("gap"))

    def _gain(self, second: Option) -> str:
        metric = self._judge.metric
        if second.gap == NO_GAP:
            return f"It is worth exactly as much as to {second.choice}."
        if self._passes_up_a_win(second):
            (lead,) = metric.column([-second.gap], signed=True)
            return f"Gains certainty over {second.choice}, and {lead} {metric.unit}."
        if second.too_close:
            (lead,) = metric.column([-second.gap], signed=True)
            return f"Too close to call against {second.choice}: {lead} {metric.unit}."
        return f"Gains {metric.amount(-second.gap)} over {second.choice}."

    def _ranking(self, shown: Sequence[Option]) -> Grid:
        metric, *reasons = self._metrics
        reasons = sorted(reasons, key=lambda each: each.is_rate)[:_REASONS_BESIDE]
        columns = [
            [each.choice + " *" * each.too_close for each in shown],
            metric.column([each.value for each in shown], not metric.is_rate),
            ["", *metric.column([each.gap for each in shown[1:]], signed=True)],
            *(reason.column([each.reasons[reason.name] for each in shown]) for reason in reasons),
        ]
        header = ("move", metric.title, "gap", *(reason.title for reason in reasons))
        return Grid(header, list(zip(*columns, strict=True)), "lr")

    def _reasons(self) -> Grid:
        shown = self._choices[:_MOVES_IN_FULL]
        rows = [
            (reason.title, *reason.column([each.reasons[reason.name] for each in shown]))
            for reason in self._metrics[1:]
        ]
        return Grid(("", *(each.choice for each in shown)), rows, "lr")

    def _faced(self) -> Iterator[str]:
        game, opinion = self._judge.game, self.second_opinion
        if self._opponents.named and not opinion.move and len(self._choices) > 1:
            yield f"Against {opinion.against} alone, no other move was clearly better."
        if faced := [
            f"{someone(game, at)} {describe_shares(each)}" for at, each in enumerate(self._kinds)
        ]:
            is_blind = np.allclose(np.asarray(self._opponents.chances), population(game).chances)
            basis = "With no play to go by" if is_blind else "By the play so far"
            yield f"{basis}, you may face {'; and '.join(faced)}."

    def _blocks(self) -> Iterator[Block]:
        yield Heading(self._advised[0].upper() + self._advised[1:])
        best, *others = self._choices
        weighed = [each for each in others if each.choice == self._instead_of]
        lines = [*map(self._gain, weighed)] or ["There is no other choice."]
        lines += [f"{word}: {text}." for word, text in labelled(self._claims)]
        depends = self.second_opinion.depends
        yield Lines([*lines, *[f"It depends on the opponent: {depends}."] * bool(depends)])
        short = [*weighed, *(each for each in others if each not in weighed)][: _SHORT_TABLE - 1]
        shown = [best, *(each for each in others if self._detail or each in short)]
        yield self._ranking(shown)
        notes = ["* Too close to call against the first move."] * any(e.too_close for e in shown)
        if not self._detail:
            rest = f"all {len(self._choices)} choices, " * (len(shown) < len(self._choices))
            notes.append(f"--detail shows {rest}more figures and the hidden cards.")
        yield Lines([*notes, *self._faced()])
        yield from self._hidden.example_blocks()
        if self._detail:
            yield Heading("How the first moves turn out")
            yield self._reasons()
            yield from self._hidden.blocks(self._judge.opponents.name)
        yield Heading(f"{self._judge.game}: the position")
        yield from self._position.blocks()
        yield (
            f"Moves were tried on up to {self.moves[0].worlds:,} guesses at the hidden cards. "
            f"{self._judge.describe()}"
        )
