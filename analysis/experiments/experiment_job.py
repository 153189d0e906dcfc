"""The job of a verb that plays whole matches: stages, each a plan and its tally."""

from abc import abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from analysis.experiments.match_rows import MatchRows, side_by_side
from analysis.model.metric import Metric
from analysis.running.job import Job
from analysis.running.kept.manifest import Stage, digest
from analysis.running.kept.store import Keeper, Store, Stretch
from analysis.running.plan import Plan, play_outcomes
from analysis.running.runner import Runner
from analysis.running.start_probe import start_probe
from analysis.running.tally import Tally


def _abreast(streams: Sequence[Iterator[Stretch]], start: int, stop: int) -> Iterator[Stretch]:
    """The groups that all the series have, with their seatings side by side."""
    heads = [Stretch(start, start, None)] * len(streams)
    while start < stop:
        for place, stream in enumerate(streams):
            if heads[place].stop <= start:
                if (head := next(stream, None)) is None:
                    return
                heads[place] = head
        start = max(start, *(each.first for each in heads))
        end = min(stop, *(each.stop for each in heads))
        if start < end:
            rows = [each.rows[:, start - each.first : end - each.first] for each in heads]
            yield Stretch(start, end, side_by_side(rows))
            start = end


def _played(
    runner: Runner, plan: Plan, rows: MatchRows, start: int, stop: int
) -> Iterator[Stretch]:
    work = partial(play_outcomes, rows.seatings, rows.in_detail, rows.seed)
    for chunk in runner.chunks(work, start, stop, *plan.chunk_limits):
        yield Stretch(chunk.first, chunk.stop, chunk.part)


@dataclass
class Tallied:
    """A stage, and the sums of as much of it as has come in."""

    stage: Stage
    plan: Plan
    so_far: Tally | None = None

    @property
    def tally(self) -> Tally:
        assert self.so_far is not None
        return self.so_far

    @property
    def groups(self) -> int:
        return self.so_far.groups if self.so_far else 0

    def play(self, runner: Runner, keeper: Keeper | None, stop: int | None = None) -> Tally:
        """Go on up to this group, or else to the stage's end."""
        stage, plan = self.stage, self.plan
        span = stage.start + self.groups, stop or stage.stop
        if keeper is None:
            for part in plan.parts(runner, stage.seed, *span):
                self._add(part)
            return self.tally
        streams = [
            keeper.filled(stage, rows.series, rows, *span, partial(_played, runner, plan, rows))
            for rows in self._series()
        ]
        for stretch in _abreast(streams, *span):
            self._add(plan.tally(stretch.rows, stretch.first))
            runner.progress.advance(stretch.rows[0].size)
        return self.tally

    def read(self, store: Store) -> bool:
        stage, span = self.stage, (self.stage.start, self.stage.stop)
        streams = [store.stored(stage, rows.series, rows, *span) for rows in self._series()]
        for stretch in _abreast(streams, *span):
            self._add(self.plan.tally(stretch.rows, stretch.first))
        return self.groups == stage.stop - stage.start

    def _add(self, part: Tally) -> None:
        self.so_far = part if self.so_far is None else self.so_far + part

    def _series(self) -> list[MatchRows]:
        """They share the plan's seatings equally."""
        seatings, names = self.plan.seatings, self.stage.series
        size = len(seatings) // len(names)
        return [
            MatchRows(name, seatings[place * size :][:size], self.stage.seed, self.plan.in_detail)
            for place, name in enumerate(names)
        ]


@dataclass
class ExperimentJob(Job):
    metric: Metric
    _stages: list[Tallied] = field(default_factory=list, init=False)

    @abstractmethod
    def plan(self, stage: Stage) -> Plan:
        """The order of its seatings is part of the stored format."""

    def options(self) -> dict[str, Any]:
        return {"metric": self.metric.name} | self.setup.stored_start()

    def work_digest(self) -> str | None:
        return digest(start_probe(self.setup)) if self.setup.start else None

    def read(self, store: Store) -> bool:
        self._stages = [Tallied(stage, self.plan(stage)) for stage in store.manifest.stages]
        whole = [each.read(store) for each in self._stages]
        return all(whole)

    def _begin(self, keeper: Keeper | None, stage: Stage, plan: Plan | None = None) -> Tallied:
        if keeper:
            keeper.begin(stage)
        self._stages.append(Tallied(stage, plan or self.plan(stage)))
        return self._stages[-1]

    @property
    def _begun(self) -> list[Tallied]:
        """The stages that have anything to show."""
        return [each for each in self._stages if each.groups]
