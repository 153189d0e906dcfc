"""A review's judgements added up: by player, by kind of decision, and as a list of mistakes."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from analysis.advice.grades import Grade, grade
from analysis.advice.judge import Judge
from analysis.advice.judged_moves import YARDSTICKS, Judgement
from analysis.advice.opponents import mean_shares
from analysis.model.estimate import Estimate, Lopsided, Sample, together
from analysis.model.metric import Metric
from analysis.model.record import Record
from analysis.reading.sheets.cells import folded

_CLEARLY_APART = 2.8  # standard errors, so that another seed seldom turns the order round


class Reviewed(NamedTuple):
    label: str
    record: Record
    judged: Sequence[Judgement]


class Entry(NamedTuple):
    source: str
    player: str
    judged: Judgement

    @property
    def loss(self) -> float:
        return self.judged.estimate.mean


def _total(costs: Iterable[Sample | None], shared_by: int) -> Estimate:
    each_own = [each.estimate() for each in costs if each]
    total = sum(each.mean for each in each_own)
    below = math.hypot(*(each.mean - each.low for each in each_own))
    above = math.hypot(*(each.high - each.mean for each in each_own))
    kind = Estimate if math.isclose(below, above) else Lopsided
    return kind(*(each / max(shared_by, 1) for each in (total, total - below, total + above)))


@dataclass(frozen=True)
class Account:
    """One player's decisions, or those of one kind."""

    player: str
    entries: Sequence[Entry]

    @property
    def loss(self) -> Estimate:
        return _total((each.judged.cost for each in self.entries), 1)

    @property
    def loss_per_decision(self) -> Estimate:
        return _total((each.judged.cost for each in self.entries), len(self.entries))

    @property
    def yardsticks(self) -> dict[str, Estimate]:
        """What each built-in strategy would have lost per decision, in the same positions."""
        return {
            name: _total(
                (each.judged.yardsticks.get(name) for each in self.entries), len(self.entries)
            )
            for name in YARDSTICKS
        }

    @property
    def styles(self) -> dict[str, float]:
        """What the opponents were taken for, over all the decisions; the likeliest first."""
        return mean_shares([each.judged.styles for each in self.entries if each.judged.styles])

    def grade(self, judge: Judge) -> Grade:
        return grade([each.judged for each in self.entries], judge)

    def by_kind(self) -> dict[str, "Account"]:
        """The costliest first."""
        kinds = dict.fromkeys(each.judged.kind for each in self.entries)
        parts = {
            kind: Account(self.player, [e for e in self.entries if e.judged.kind == kind])
            for kind in kinds
        }
        return dict(sorted(parts.items(), key=lambda each: -each[1].loss.mean))


@dataclass(frozen=True)
class Losses:
    reviewed: Sequence[Reviewed]
    metric: Metric

    @property
    def of_many(self) -> bool:
        return len(self.reviewed) > 1

    @cached_property
    def entries(self) -> list[Entry]:
        return [
            Entry(label, record.players[each.seat], each)
            for label, record, judged in self.reviewed
            for each in judged
        ]

    @cached_property
    def accounts(self) -> list[Account]:
        """By seat or, over several records, by name."""
        own = defaultdict[object, list[Entry]](list)
        for each in (
            self.entries if self.of_many else sorted(self.entries, key=lambda e: e.judged.seat)
        ):
            own[folded(each.player) if self.of_many else each.judged.seat].append(each)
        return [Account(entries[0].player, entries) for entries in own.values()]

    @cached_property
    def mistakes(self) -> list[Entry]:
        """The losses that are clear of zero all together, the costliest first."""
        costs = [(each, each.judged.cost) for each in self.entries if each.judged.cost]
        critical = together(len(costs))
        clear = [each for each, cost in costs if cost.estimate(critical).low > 0]
        return sorted(clear, key=lambda each: -each.loss)

    @cached_property
    def candidates(self) -> list[Entry]:
        """For the worst move: the costliest mistake, and any move that is not clearly cheaper."""
        if not self.mistakes:
            return []
        worst = self.mistakes[0]
        assert worst.judged.cost
        rivals = [
            each
            for each in self.entries
            if each is not worst
            and (cost := each.judged.cost)
            and worst.loss - cost.mean
            <= _CLEARLY_APART * math.hypot(worst.judged.cost.error, cost.error)
        ]
        return [worst, *sorted(rivals, key=lambda each: -each.loss)]
