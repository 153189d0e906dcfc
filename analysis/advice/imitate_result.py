"""The result of `imitate`."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

import numpy as np

from analysis.blocks import Block, Grid, Heading, Lines, Unbroken, Verbatim, counted
from analysis.model.estimate import Estimate, Sample, together
from analysis.model.metric import Metric
from analysis.model.rules import Rules
from analysis.model.setup import Setup
from analysis.model.strategy import Strategy
from analysis.output.result import Result
from analysis.output.shell import command_line
from simcore.records import Array

_SHARE = Metric("share", "share", is_rate=True)
_FEW_DECISIONS, _TOLD, _WORTH_TELLING = 200, 4, 0.03
_BIAS_OF_GUESSES = 0.12  # how far a share may be off where the cards were worked back


def _by_deal(deals: Array, values: Array, bias: float = 0.0) -> Sample:
    """Their mean. The decisions of one deal are alike, so a deal counts as one group."""
    _, deals, sizes = np.unique(deals, return_inverse=True, return_counts=True)
    mean = float(values.mean())
    deviations = (np.bincount(deals, values) - mean * sizes) / sizes.mean()
    one_deal = 1 / 4 / float(sizes.mean()) ** 2
    return Sample(len(sizes), mean, float(deviations @ deviations), one_deal, (bias, bias))


class Foresight(NamedTuple):
    """On moves that the fit did not see."""

    moves: int
    missed: Estimate
    built_in: str
    """The one that misses fewest."""
    built_in_missed: Estimate
    gain: Estimate

    @classmethod
    def of(cls, deals: Array, missed: Array, rival: str, its_missed: Array) -> Self:
        own, theirs = (_by_deal(deals, each).rate() for each in (missed, its_missed))
        return cls(
            len(deals), own, rival, theirs, _by_deal(deals, its_missed * 1 - missed).estimate()
        )


class Difference(NamedTuple):
    """How often the player shows a habit, and the strongest would on the same occasions."""

    habit: str
    occasions: int
    share: Estimate
    strongest: Estimate
    is_clear: bool

    @classmethod
    def of(cls, habit: str, shown: Array, habits: int) -> Self:
        """`shown` has a row for each occasion: deal, whether known, the player, the strongest."""
        deals, known, own, strongest = shown.T
        bias = _BIAS_OF_GUESSES * (1 - float(known.mean()))
        gap = _by_deal(deals, own - strongest, bias).estimate(together(habits))
        share, strongests = (_by_deal(deals, each, bias).rate() for each in (own, strongest))
        is_clear = gap.side_of(0) != 0 and abs(gap.mean) > _WORTH_TELLING
        return cls(habit, len(deals), share, strongests, is_clear)


def _plain(told: Foresight | Difference) -> dict[str, Any]:
    return {k: v.to_dict() if isinstance(v, Estimate) else v for k, v in told._asdict().items()}


@dataclass(frozen=True, repr=False)
class Imitation(Result):
    """The `strategy`, and how well it foretells the player's moves. `frame` has the habits."""

    strategy: Strategy
    player: str
    seed: int
    _rules: Rules
    _counts: Mapping[str, int]
    foretold: Foresight | None
    _differences: Sequence[Difference]
    _out: str | None

    @property
    def few_records(self) -> bool:
        return self._counts["decisions"] < _FEW_DECISIONS

    @property
    def _clear(self) -> list[Difference]:
        clear = (each for each in self._differences if each.is_clear)
        return sorted(clear, key=lambda each: -abs(each.share.mean - each.strongest.mean))

    @property
    def verdict(self) -> str:
        name, strongest = self.player, self._rules.game.strongest
        if not self._counts["decisions"]:
            return (
                f"The records never show {name}'s cards, so this is only the player of the "
                "population whose visible play is most alike."
            )
        told = [
            f"{each.habit} {each.share.mean:.0%} of the time, against {each.strongest.mean:.0%}"
            for each in self._clear[:_TOLD]
        ]
        unlike = f"Unlike {strongest}, {name} {'; '.join(told)}."
        alike = f"No habit of {name} clearly differs from {strongest}'s."
        few = " The records are too few to show much, so the strategy stays near the population."
        return (unlike if told else alike) + few * self.few_records

    @property
    def origin(self) -> str:
        matches, decisions, guessed = self._counts.values()
        return (
            f"Fitted to {counted(decisions, 'decision')} in {counted(matches, 'match')}"
            + f", {guessed:,} of them with cards worked back from the showdown" * bool(guessed)
            + f"; {self._rules.name} rules, seed {self.seed}."
        )

    def to_dict(self) -> dict[str, Any]:
        return Setup(self._rules, [self.strategy], self.seed).to_dict() | {
            "player": self.player,
            "strategy": self.strategy.to_dict(),
            **self._counts,
            "few_records": self.few_records,
            "foretold": self.foretold and _plain(self.foretold),
            "habits": list(map(_plain, self._differences)),
            "out": self._out,
            "verdict": self.verdict,
        }

    def _rows(self) -> list[dict[str, Any]]:
        return [
            {"habit": each.habit, "occasions": each.occasions, "is_clear": each.is_clear}
            | each.share.flat("share")
            | each.strongest.flat("strongest")
            for each in self._differences
        ]

    def _foresight(self) -> str:
        if not (found := self.foretold):
            return "Too few moves are known to test how well it foretells them."
        own, theirs = _SHARE.column([found.missed, found.built_in_missed])
        told = [
            f"Of {counted(found.moves, 'move')} that it was not fitted to, the imitation foretells",
            f"{own} wrongly. The best built-in strategy, {found.built_in}, gets {theirs} wrong.",
            *["That is no clear gain."] * (found.gain.low <= 0),
            *["Only moves with known cards count."] * bool(self._counts["with_cards_guessed"]),
        ]
        return " ".join(told)

    def _blocks(self) -> Iterator[Block]:
        game, fitted = self._rules.game, self.strategy
        yield Heading(Verbatim(f"{game}: an imitation of {self.player}"))
        yield Verbatim(self.verdict)
        yield self._foresight()
        if habits := self._differences:
            columns = (
                [each.habit + " *" * each.is_clear for each in habits],
                [each.occasions for each in habits],
                _SHARE.column([each.share for each in habits]),
                _SHARE.column([each.strongest for each in habits]),
            )
            header = "habit", "occasions", Verbatim(self.player), game.strongest
            yield Grid(header, list(zip(*columns, strict=True)), "lr")
            yield "* Clearly differs. Each ± is a 95% interval."
        slips = f" It slips at {fitted.slips:.0%} of its decisions." * bool(fitted.slips)
        yield f"{self.origin} Its base is {fitted.source}.{slips}"
        if self._out:
            command = command_line(["cardlab", game.name, "play", self._out])
            yield Lines(["To play against it:", Unbroken(command)])
        else:
            yield "To save it, add --out FILE.toml."
