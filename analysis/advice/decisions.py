"""`decisions`: positions of one kind from simulated play, with a row for each legal move."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

import pyarrow as pa

from analysis.advice.assumptions import DEFAULT_ROLLOUTS, Assumptions, read_assumptions, read_worlds
from analysis.advice.race import CHOOSING, MEASURING, race
from analysis.errors import unknown
from analysis.model.game import Game
from analysis.model.setup import Setup
from analysis.output.blocks import counted
from analysis.output.files import PathLike
from analysis.reading.rules import RulesLike, read_rules
from analysis.reading.sizes import Size, read_size
from analysis.reading.strategies import FieldLike, StrategyLike
from analysis.rows.rows_job import RowsJob
from analysis.running.compiling import compiling
from analysis.running.kept import fingerprint
from analysis.running.kept.manifest import Manifest, digest
from analysis.running.kept.store import Stretch
from analysis.running.run_options import RunOptions, Scheduler
from analysis.running.runner import Runner
from simcore.rng import derive

DEFAULT_POSITIONS, DEFAULT_WORLDS = 1_000, 100
_FINDING, _VALUING = range(2)
_USERS_NAMES = ("rollouts", "against", "rules")
_TYPICAL_MOVES = 10
_PROBED_POSITIONS, _PROBED_WORLDS, _PROBED_DECIMALS = 3, 20, 9


@dataclass(frozen=True)
class PositionSample:
    """Worlds number n, and its rows, are a function of this and n alone."""

    assumptions: Assumptions
    kind: str
    worlds: int

    def to_dict(self) -> dict[str, Any]:
        return self.assumptions.to_dict() | {"kind": self.kind, "worlds": self.worlds}

    def _rows(self, number: int) -> Iterator[dict[str, Any]]:
        assumed, seed = self.assumptions, self.assumptions.seed
        find = assumed.game.worlds.find
        made = find(assumed.seating(0), self.kind, derive(seed, _FINDING), number)
        position, worlds = made.position, assumed.worlds(made.position)
        rollouts = assumed.roll_out(worlds).afresh(_VALUING).afresh(number)
        best = race(rollouts.afresh(CHOOSING), self.worlds * len(position.moves))
        measuring = rollouts.afresh(MEASURING)
        measuring.extend(position.moves, self.worlds)
        for move in position.moves:
            value, *reasons = measuring.measured(move)
            yield {
                "position": number,
                "move": position.label(move),
                "played": move == position.listed(made.move),
                "best": move == best,
                **value.flat("value"),
                **measuring.gap_beside(move, best).flat("gap"),
                **worlds.columns(move),
                **{of.name: e.mean for of, e in zip(worlds.metrics[1:], reasons, strict=True)},
            }

    def _origin(self) -> dict[str, Any]:
        assumed = self.assumptions
        names = {"rollouts": assumed.rollouts.name, "against": assumed.opponents}
        names |= {"rules": assumed.rules.name, "metric": assumed.metric.name}
        return names | {"worlds": self.worlds, "seed": assumed.seed}

    def _table(self, first: int, count: int, schema: Any) -> Any:
        origin = self._origin()
        rows = [
            row | origin for number in range(first, first + count) for row in self._rows(number)
        ]
        return pa.Table.from_pylist(rows, schema)

    @cached_property
    def schema(self) -> Any:
        """With pandas's own notes, so that `attrs` survive a Parquet file."""
        schema = replace(self, worlds=2)._table(0, 1, None).schema
        category = pa.dictionary(pa.int8(), pa.string())
        schema = pa.schema(
            each.with_type(category) if each.name in _USERS_NAMES else each for each in schema
        )
        frame = schema.empty_table().to_pandas()
        frame.attrs = self.to_dict()
        return schema.with_metadata(pa.Schema.from_pandas(frame, False).metadata)

    def table(self, first: int, count: int) -> Any:
        return self._table(first, count, self.schema)


@dataclass
class DecisionsJob(RowsJob):
    """Its strategies are the one that rolls out, and then its opponents in the order of play."""

    verb = "decisions"

    kind: str
    worlds: int
    metric: str

    @property
    def unit(self) -> str:
        return "positions"

    @property
    def expected_rows(self) -> int:
        return self.total * _TYPICAL_MOVES

    def options(self) -> dict[str, Any]:
        return {"kind": self.kind, "worlds": self.worlds, "metric": self.metric}

    @classmethod
    def restored(cls, setup: Setup, kept: Manifest) -> Self:
        return cls(setup, kept.sizes, **kept.options, kept=True)

    @cached_property
    def _sample(self) -> PositionSample:
        rules, (player, *against), seed = self.setup.rules, self.setup.strategies, self.setup.seed
        metric = rules.game.worlds.METRICS[self.metric]
        assumptions = Assumptions(rules, player, tuple(against), metric, seed)
        return PositionSample(assumptions, self.kind, self.worlds)

    def attrs(self) -> dict[str, Any]:
        return self._sample.to_dict()

    def introduction(self, size: int) -> tuple[str, str]:
        about = f"{counted(size, 'position')}. {self._sample.assumptions.describe()}"
        return f"{self.setup.game}: {self.kind} decisions", about

    def prepare(self) -> None:
        compiling(lambda: self._sample.schema)

    def work_digest(self) -> str:
        """Of a few positions' rows, so it covers how they are found and valued."""
        assumptions = replace(self._sample.assumptions, seed=fingerprint.SEED)
        probe = PositionSample(assumptions, self.kind, _PROBED_WORLDS)._table(
            0, _PROBED_POSITIONS, None
        )
        return digest(self._as_kept(probe).to_pandas().to_json(double_precision=_PROBED_DECIMALS))

    def stretches(self, runner: Runner, start: int, stop: int) -> Iterator[Stretch]:
        for chunk in runner.chunks(self._sample.table, start, stop):
            yield Stretch(chunk.first, chunk.stop, chunk.part)


def decisions(
    game: Game,
    /,
    kind: str,
    *,
    positions: Size = DEFAULT_POSITIONS,
    worlds: Size = DEFAULT_WORLDS,
    rollouts: StrategyLike = DEFAULT_ROLLOUTS,
    against: FieldLike = None,
    metric: str | None = None,
    rules: RulesLike = None,
    seed: Size | None = None,
    workers: Size | None = None,
    out: PathLike | None = None,
    overwrite: bool = False,
    run: PathLike | None = None,
    scheduler: Scheduler = None,
) -> Any:
    """Positions of one kind that `rollouts` meets in play, with a row for each legal move.

    Each move is played out in so many `worlds`. The best is chosen on as many others.
    `out`, `run` and `scheduler` are as in `simulate`.
    """
    running = RunOptions.of(workers, scheduler, run)
    assumed = read_assumptions(
        read_rules(game, rules), rollouts, against, metric, False, running.seed(seed)
    )
    if kind not in game.worlds.KINDS:
        raise unknown("kind of decision", kind, game.worlds.KINDS)
    setup = Setup(assumed.rules, (assumed.rollouts, *assumed.against), assumed.seed)
    job = DecisionsJob(
        setup, [read_size("positions", positions)], kind, read_worlds(worlds), assumed.metric.name
    )
    job.out, job.overwrite, job.kept = out, overwrite, run is not None
    return running.carry_out(job)
