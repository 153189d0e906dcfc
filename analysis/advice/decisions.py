"""`decisions`: positions of one kind from simulated play, with a row for each legal move."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any, Self

import pyarrow as pa

from analysis.advice.appraisal import Effort, appraise, read_worlds
from analysis.advice.judge import Judge, read_judge
from analysis.advice.opponents import Opponents
from analysis.advice.position_sampler import Place, PositionSampler
from analysis.advice.worlds import ADVICE
from analysis.blocks import counted
from analysis.errors import InputError, quoted, unknown
from analysis.model.game import Game
from analysis.model.setup import Setup
from analysis.model.strategy import MASTER
from analysis.output.files import PathLike
from analysis.reading.read_start import StartLike, read_start
from analysis.reading.rules import RulesLike
from analysis.reading.sizes import Size, read_size
from analysis.reading.strategies import FieldLike, StrategyLike, read_strategy
from analysis.rows.rows_job import RowsJob
from analysis.running.compiling import compiling
from analysis.running.kept import fingerprint
from analysis.running.kept.manifest import Manifest, digest
from analysis.running.kept.store import Stretch
from analysis.running.run_options import RunOptions, Scheduler
from analysis.running.runner import Runner
from analysis.running.seating import Seating
from analysis.running.start_probe import start_probe
from simcore.rng import derive

DEFAULT_POSITIONS, DEFAULT_WORLDS = 1_000, 100
_USERS_NAMES = ("rollouts", "against", "rules", "player")
_TYPICAL_MOVES = 10
_PROBED_WORLDS, _PROBED_DECIMALS = 20, 9


@dataclass(frozen=True)
class PositionSample:
    """Position number n, and its rows, are a function of this and n alone."""

    judge: Judge
    worlds: int
    sampler: PositionSampler
    places: Sequence[Place] = ()

    def to_dict(self) -> dict[str, Any]:
        sizes = {"kind": self.sampler.kind, "worlds": self.worlds}
        return self.judge.to_dict() | sizes | self.sampler.to_dict()

    def _rows(self, number: int) -> Iterator[dict[str, Any]]:
        made, _ = self.sampler.met(self.places[number])
        position, appraisal = (
            made.position,
            appraise(made.position, self.judge, Effort(self.worlds)),
        )
        worlds = appraisal.rollouts.worlds
        played, best = map(position.listed, (made.move, appraisal.best))
        for move in position.moves:
            yield {
                "position": number,
                "move": position.label(move),
                "played": move == played,
                "best": move == best,
                **appraisal.value(move).flat("value"),
                **appraisal.gap(move).flat("gap"),
                **worlds.columns(move),
                **appraisal.measured.mean_reasons(position.choice_of(move)),
            }

    def _origin(self) -> dict[str, Any]:
        judge = self.judge
        names = {"rollouts": judge.rollouts.name, "against": judge.opponents.name}
        names |= {"player": self.sampler.seating.players[0].name}
        names |= {"rules": judge.rules.name, "metric": judge.metric.name}
        return names | {"worlds": self.worlds, "seed": judge.seed}

    def table(self, schema: Any, first: int, count: int) -> Any:
        origin = self._origin()
        rows = [
            row | origin for number in range(first, first + count) for row in self._rows(number)
        ]
        return pa.Table.from_pylist(rows, schema)

    @cached_property
    def schema(self) -> Any:
        """With pandas's own notes, so that `attrs` survive a Parquet file."""
        schema = replace(self, worlds=2).table(None, 0, 1).schema
        category = pa.dictionary(pa.int8(), pa.string())
        schema = pa.schema(
            each.with_type(category) if each.name in _USERS_NAMES else each for each in schema
        )
        frame = schema.empty_table().to_pandas()
        frame.attrs = self.to_dict()
        return schema.with_metadata(pa.Schema.from_pandas(frame, False).metadata)


@dataclass
class DecisionsJob(RowsJob):
    """Its strategies are the one that rolls out, its opponents in the order of play, and then
    the `player`, if that was named.
    """

    verb = "decisions"

    kind: str
    worlds: int
    metric: str
    where: str | None = None

    @property
    def unit(self) -> str:
        return "positions"

    @property
    def expected_rows(self) -> int:
        return self.total * _TYPICAL_MOVES

    def options(self) -> dict[str, Any]:
        given = {"where": self.where} if self.where else {}
        if len(self.setup.strategies) > self.setup.game.seats:
            given["player"] = self.setup.strategies[-1].name
        plain = {"kind": self.kind, "worlds": self.worlds, "metric": self.metric}
        return plain | given | self.setup.stored_start()

    @classmethod
    def restored(cls, setup: Setup, kept: Manifest) -> Self:
        asked = {name: kept.options[name] for name in ("kind", "worlds", "metric")}
        where = kept.options.get("where")
        return cls(setup.resumed(kept.options), kept.sizes, **asked, where=where, kept=True)

    @cached_property
    def _sample(self) -> PositionSample:
        setup, seats = self.setup, self.setup.game.seats
        (player, *against), named = setup.strategies[:seats], setup.strategies[seats:]
        metric = setup.game[ADVICE].METRICS[self.metric][0]
        judge = Judge(setup.rules, player, Opponents(tuple(against)), metric, setup.seed)
        seating = Seating(setup.rules, (*(named or [player]), *against), start=setup.start)
        sampler = PositionSampler(seating, derive(setup.seed, 0), self.kind, self.where)
        return PositionSample(judge, self.worlds, sampler)

    @cached_property
    def _first(self) -> PositionSample:
        """Enough of the sample for its schema."""
        return replace(self._sample, places=[self._sample.sampler.example])

    def attrs(self) -> dict[str, Any]:
        return self._sample.to_dict()

    def introduction(self, size: int) -> tuple[str, str]:
        sample = self._sample
        about = f"{counted(size, 'position')}{sample.sampler.describe()}. {sample.judge.describe()}"
        about += self.setup.describe_start()
        return f"{self.setup.game}: {self.kind} decisions", about

    def prepare(self) -> None:
        compiling(lambda: self._first.schema)

    def work_digest(self) -> str:
        """Of a position's rows, so it covers how they are found and valued."""
        judge = replace(self._sample.judge, seed=fingerprint.SEED)
        table = replace(self._first, judge=judge, worlds=_PROBED_WORLDS).table(None, 0, 1)
        rows = self._as_kept(table).to_pandas().to_json(double_precision=_PROBED_DECIMALS)
        return digest([rows, start_probe(self.setup)] if self.setup.start else rows)

    def stretches(self, runner: Runner, start: int, stop: int) -> Iterator[Stretch]:
        sample = replace(self._sample, places=self._sample.sampler.sample(runner, stop)[0])
        for chunk in runner.chunks(partial(sample.table, self._first.schema), start, stop):
            yield Stretch(chunk.first, chunk.stop, chunk.part)


def decisions(
    game: Game,
    /,
    kind: str,
    *,
    positions: Size = DEFAULT_POSITIONS,
    where: str | None = None,
    player: StrategyLike | None = None,
    start: StartLike = None,
    worlds: Size = DEFAULT_WORLDS,
    rollouts: StrategyLike = MASTER,
    against: FieldLike = MASTER,
    metric: str | None = None,
    rules: RulesLike = None,
    seed: Size | None = None,
    workers: Size | None = None,
    out: PathLike | None = None,
    overwrite: bool = False,
    run: PathLike | None = None,
    scheduler: Scheduler = None,
) -> Any:
    """Positions of one kind that `player` meets in play, with a row for each legal move.

    `where` is a pandas query that each position passes, with the move made in it. With a `start`,
    they are of its deal. Each move is played out by `rollouts`, who is also the default player,
    in so many `worlds`. The best is chosen on as many others.
    `out`, `run` and `scheduler` are as in `simulate`.
    """
    running = RunOptions.of(workers, scheduler, run)
    checked, begun = read_start(game, start, rules)
    judge = read_judge(checked, rollouts, against or MASTER, metric, running.seed(seed))
    if kind not in game[ADVICE].KINDS:
        raise unknown("kind of decision", kind, game[ADVICE].KINDS)
    if not isinstance(where, str | None):
        raise InputError(f"where must be a pandas query, as text, not {quoted(where)}")
    named = [] if player is None else [read_strategy(game, player)]
    setup = Setup(checked, (*judge.players, *named), judge.seed, begun)
    sizes, query = [read_size("positions", positions)], (where or "").strip() or None
    job = DecisionsJob(setup, sizes, kind, read_worlds(worlds), judge.metric.name, query)
    job.out, job.overwrite, job.kept = out, overwrite, run is not None
    return running.carry_out(job)
