"""The result of `compare_rules`, and the sums that it is made from."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from typing import Any

import numpy as np

from analysis.blocks import Block, Grid, Heading, Lines
from analysis.experiments.evening_odds import SURE_ERRORS
from analysis.experiments.experiment_result import ExperimentResult
from analysis.model.estimate import Estimate, together
from analysis.model.metric import WIN_RATE, Scale
from analysis.model.rules import Rules
from analysis.output import plots
from analysis.output.plots import Axes
from analysis.running.plan import DETAILS, Plan, counted_facts
from analysis.running.tally import BATCHES, Tally, of_batches
from simcore.records import Array

_SIDE_BY_SIDE, _LEAST_CHANGE = 2, 0.005
_TURNS = 100  # in which `skill` is told
_CHANGES = {
    "turns": ("is {} longer", "is {} shorter"),
    "swing": ("swings {} more", "swings {} less"),
    "skill": ("rewards skill {} more", "rewards skill {} less"),
}
_NEVER_QUITE_0 = 1e-12


class RulesPlan(Plan):
    """By seating, it sums the matches, seat 0's stake, its square, the first dealer's stake, and
    the counted facts.
    """

    in_detail = True

    def batches(self, outcomes: Array, batch: Array) -> Array:
        names, stakes = counted_facts(self.game, True), self.stakes(outcomes).astype(np.int64)
        counted = outcomes[-len(names) :]
        dealers = np.take_along_axis(stakes, counted[None, names.index("first_dealer")], axis=0)[0]
        sums = np.stack([np.ones_like(dealers), stakes[0], stakes[0] ** 2, dealers, *counted], -1)
        return np.stack(
            [sums[(at - batch[0]) % BATCHES :: BATCHES].sum(0) for at in range(BATCHES)]
        )


@dataclass(frozen=True, repr=False)
class RulesComparison(ExperimentResult):
    """Each set of rules is set against the first."""

    _answer_first = True

    _rules: Sequence[Rules]
    _crossed: Tally | None = None
    """By rules, and then by the rules that the strategy was tuned under."""

    def plot(self, ax: Axes | None = None) -> Axes:
        """What skill earns under each, in a measure that stakes and length do not change."""
        scale = Scale(f"skill: the edge in {_TURNS} turns, in swings", 1, 0)
        names, skills = [each.name for each in self._rules], self._judged._measures["skill"]
        return plots.intervals(self._canvas(ax, len(names)), names, skills, scale)

    @property
    def _deals(self) -> str:
        return f"{self._setup.game.deal}s"

    @property
    def _endings(self) -> Sequence[str]:
        names = counted_facts(self._setup.game, True)
        return names[names.index(DETAILS[-1]) + 1 :]

    def _measured(self, sums: Array) -> dict[str, Array]:
        """Each by rules."""
        edge, squares, dealer, *counts = sums.T[1:] / sums.T[0]
        counted = dict(zip(counted_facts(self._setup.game, True), counts, strict=True))
        swing, units = np.sqrt(np.maximum(squares - edge**2, 0)), self._metric.units
        return {
            self._deals: counted["deals"],
            "turns": counted["turns"],
            "swing": swing / units,
            "edge": edge / units,
            "skill": edge / (swing + _NEVER_QUITE_0) * np.sqrt(_TURNS / counted["turns"]),
            "dealer_edge": dealer / units,
            **{name: counted[name] / counted["deals"] for name in self._endings},
        }

    def _estimated(self, is_relative: bool) -> dict[str, list[Estimate]]:
        assert self._tally.batches is not None
        names = [*self._measured(self._tally.batches.sum(axis=0))]
        critical = together(len(_CHANGES) * (len(self._rules) - 1) * is_relative, self._looks)

        def figures(sums: Array) -> Array:
            found = np.array([*self._measured(sums).values()])
            return found - found[:, :1] * is_relative

        return {
            name: [of_batches(mean, error, critical) for mean, error in zip(*rows, strict=True)]
            for name, *rows in zip(names, *self._tally.jackknife(figures), strict=True)
        }

    @cached_property
    def _measures(self) -> dict[str, list[Estimate]]:
        return self._estimated(is_relative=False)

    @cached_property
    def _gaps(self) -> dict[str, list[Estimate]]:
        """Less the first rules', on the same cards."""
        return self._estimated(is_relative=True)

    def _turns_to_lead(self, place: int) -> Estimate | None:
        """Until the better player is ahead 19 times in 20, if one is clearly better."""
        skill = self._measures["skill"][place]
        if not skill.side_of(0):
            return None
        skill = skill if skill.mean > 0 else -skill
        ends = skill.mean, skill.high, skill.low
        return Estimate(*(_TURNS * (SURE_ERRORS / each) ** 2 for each in ends))

    def _change(self, name: str, place: int) -> Iterator[str]:
        first, gap = self._measures[name][0], self._gaps[name][place]
        if (
            gap.side_of(0)
            and first.side_of(0)
            and abs(share := gap.mean / first.mean) >= _LEAST_CHANGE
        ):
            yield _CHANGES[name][share < 0].format(f"{abs(share):.0%}")

    def _told(self, place: int) -> str:
        changes = [words for name in _CHANGES for words in self._change(name, place)]
        if not any(self._change("skill", place)):
            changes.append("is not shown to reward skill more or less")
        *others, last = changes
        return f"{self._rules[place].name} {', '.join(others)}{' and ' * bool(others)}{last}"

    @property
    def _subject(self) -> str:
        return f"{len(self._rules)} sets of rules"

    @property
    def _verdict(self) -> str:
        told = "; ".join(map(self._told, range(1, len(self._rules))))
        critical = together(len(self._rules), self._looks)
        edges = (self._tally.estimate(self._metric, at, critical) for at in range(len(self._rules)))
        player, opponent, *_ = (each.name for each in self._setup.strategies)
        even = f" No skill is found: {player} and {opponent} are even under all of them."
        even *= not any(each.side_of(0) for each in edges)
        return f"Beside {self._rules[0].name}, {told}.{even}{self._best_play}"

    def _loss(self, under: int, tuned_for: int) -> Estimate:
        """Of the play that was tuned for other rules, against that tuned for these."""
        assert self._crossed is not None
        count = len(self._rules)
        critical, row = together(count * (count - 1), self._looks), under * count
        return self._crossed.gap(self._metric, row + under, row + tuned_for, critical)

    @property
    def _differing(self) -> list[tuple[int, int]]:
        """One tuning may just be the luckier, so each must be the better under its own rules."""
        pairs = combinations(range(len(self._rules)), 2)
        return [(a, b) for a, b in pairs if min(self._loss(a, b).low, self._loss(b, a).low) > 0]

    @property
    def _best_play(self) -> str:
        if self._crossed is None:
            return ""
        pairs = [" and ".join(self._rules[at].name for at in each) for each in self._differing]
        if not pairs:
            return " The best play is not shown to differ."
        return f" The best play differs between {'; and between '.join(pairs)}."

    def _of(self, place: int) -> dict[str, Estimate | None]:
        own = {name: each[place] for name, each in self._measures.items()}
        return {**own, "turns_to_lead": self._turns_to_lead(place)}

    def _figures(self) -> dict[str, Any]:
        compared = [
            {"rules": rules.to_dict()}
            | {name: each and each.to_dict() for name, each in self._of(place).items()}
            | {"less_first": {name: self._gaps[name][place].to_dict() for name in _CHANGES}}
            for place, rules in enumerate(self._rules)
        ]
        crossed = [
            {"rules": one.name, "tuned_for": other.name, "loss": self._loss(at, of).to_dict()}
            for at, one in enumerate(self._rules)
            for of, other in enumerate(self._rules)
            if self._crossed and at != of
        ]
        return {"compared": compared, "crossed": crossed}

    def _rows(self) -> list[dict[str, Any]]:
        never = Estimate.exactly(np.inf)
        return [
            {"rules": rules.name}
            | {
                k: v
                for name, of in self._of(at).items()
                for k, v in (of or never).flat(name).items()
            }
            for at, rules in enumerate(self._rules)
        ]

    def _method(self) -> str:
        player, opponent, *_ = self._setup.strategies
        return (
            f"{player.name} played {self._field_of([opponent])}, on the same cards under each set "
            "of rules. The swing is the standard deviation of a match's stake. Skill is the edge "
            f"in {_TURNS} turns of play, in swings, so larger stakes and longer matches do not "
            "raise it."
        )

    def _tables(self) -> Iterator[Block]:
        game, count = self._setup.game, len(self._rules)
        titles = {
            self._deals: f"{self._deals} a match",
            "turns": "turns a match",
            "swing": f"swing, {game.stake}",
            "edge": f"edge, {game.stake}",
            "dealer_edge": f"first dealer's edge, {game.stake}",
            "skill": "skill",
        }
        figures = {
            title: self._metric.column(self._measures[name]) for name, title in titles.items()
        }
        needed = map(self._turns_to_lead, range(count))
        figures["turns to lead 19 times in 20"] = [
            f"{e.mean:,.0f} ({e.low:,.0f} to {e.high:,.0f})" if e else "-" for e in needed
        ]
        for name in self._endings:
            shares = game.metric(WIN_RATE).column(self._measures[name])
            figures[f"{name.replace('_', ' ')}, of {self._deals}"] = shares
        yield Lines([f"{number}. {each.name}" for number, each in enumerate(self._rules, 1)])
        for first in range(0, count, _SIDE_BY_SIDE):
            shown = range(count)[first : first + _SIDE_BY_SIDE]
            rows = [(title, *(cells[at] for at in shown)) for title, cells in figures.items()]
            yield Grid(("rules", *(str(at + 1) for at in shown)), rows, "lr")
        if self._crossed:
            yield Heading("What the play for other rules loses")
            pairs = [(at, of) for at in range(count) for of in range(count) if at != of]
            losses = self._metric.column([self._loss(*each) for each in pairs])
            cells = [(at + 1, of + 1, loss) for (at, of), loss in zip(pairs, losses, strict=True)]
            yield Grid(("under rules", "tuned for rules", self._metric.title), cells, "r")
