"""`decisions`: positions of one kind from simulated play, with a row for each legal move."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

from analysis.advice import figures
from analysis.advice.assumptions import DEFAULT_ROLLOUTS, Assumptions, read_assumptions, read_worlds
from analysis.advice.race import CHOOSING, MEASURING, race
from analysis.display import Block, Heading, counted
from analysis.errors import unknown
from analysis.experiments.field import FieldLike
from analysis.files import PathLike, spreadsheet_text
from analysis.game import Game
from analysis.result import Result
from analysis.rules import RulesLike, read_rules
from analysis.running.compiling import compiling
from analysis.running.runner import Runner
from analysis.sizes import Size, read_size, read_workers
from analysis.statistics import Estimate
from analysis.strategies.lookup import StrategyLike
from simcore.rng import derive

if TYPE_CHECKING:
    import pandas as pd

DEFAULT_POSITIONS, DEFAULT_WORLDS = 1_000, 100
_NO_GAP = Estimate(0.0, 0.0, 0.0)
_FINDING, _VALUING = range(2)


@dataclass(frozen=True)
class Census:
    """Position number n, and its rows, are a function of this and n alone."""

    assumptions: Assumptions
    kind: str
    worlds: int
    for_spreadsheet: bool = False

    def to_dict(self) -> dict[str, Any]:
        return self.assumptions.to_dict() | {"kind": self.kind, "worlds": self.worlds}

    def _rows(self, number: int) -> Iterator[dict[str, Any]]:
        assumed, seed = self.assumptions, self.assumptions.seed
        find = assumed.game.positions().find
        moment = find(assumed.seating(0), self.kind, derive(seed, _FINDING), number)
        position = assumed.position(moment.knowledge)
        trial = replace(assumed.trial(position), seed=derive(derive(seed, _VALUING), number))
        best = race(trial.afresh(CHOOSING), self.worlds * len(position.moves))
        measuring = trial.afresh(MEASURING)
        measuring.extend(position.moves, self.worlds)
        for move in position.moves:
            value, *reasons = measuring.measured(move)
            gap = _NO_GAP if move == best else measuring.gap(move, best).estimate()
            yield {
                "position": number,
                "move": position.label(move),
                "played": move == moment.move,
                "best": move == best,
                **figures.flat("value", value),
                **figures.flat("gap", gap),
                **position.columns(move),
                **{of.name: e.mean for of, e in zip(position.measures[1:], reasons, strict=True)},
            }

    def _origin(self) -> dict[str, Any]:
        assumed = self.assumptions
        names = {"rollouts": assumed.rollouts.name, "against": assumed.opponents}
        names |= {"rules": assumed.rules.name, "metric": assumed.metric}
        if self.for_spreadsheet:
            names = {key: spreadsheet_text(name) for key, name in names.items()}
        return names | {"worlds": self.worlds, "seed": assumed.seed}

    def _table(self, first: int, count: int, schema: Any) -> Any:
        import pyarrow as pa

        origin = self._origin()
        rows = [
            row | origin for number in range(first, first + count) for row in self._rows(number)
        ]
        return pa.Table.from_pylist(rows, schema)

    @cached_property
    def schema(self) -> Any:
        """With pandas's own notes, so that `attrs` survive a Parquet file."""
        import pyarrow as pa

        table = replace(self, worlds=2)._table(0, 1, None)
        frame = table.to_pandas()
        frame.attrs = self.to_dict()
        return table.schema.with_metadata(pa.Schema.from_pandas(frame, False).metadata)

    def table(self, first: int, count: int) -> Any:
        return self._table(first, count, self.schema)


@dataclass(frozen=True, repr=False)
class Filed(Result):
    """What `decisions` wrote."""

    path: str
    positions: int
    _census: Census

    def to_dict(self) -> dict[str, Any]:
        columns = self._census.schema.names
        return self._census.to_dict() | self._rows()[0] | {"columns": columns}

    def _rows(self) -> list[dict[str, Any]]:
        return [{"path": self.path, "positions": self.positions}]

    def _blocks(self) -> Iterator[Block]:
        census = self._census
        yield Heading(f"{census.assumptions.game}: {census.kind} decisions")
        yield census.assumptions.describe()
        yield f"Wrote {counted(self.positions, 'position')} to {self.path}."


def _tables(census: Census, positions: int, workers: int) -> Iterator[Any]:
    with Runner(workers, "Positions", positions) as runner:
        for table, count in runner.chunks(
            lambda *part: (census.table(*part), part[1]), 0, positions
        ):
            runner.progress.advance(count)
            yield table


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
) -> pd.DataFrame | Filed:
    """Positions of one kind that `rollouts` meets in play, with a row for each legal move.

    Each move is played out in so many `worlds`. The best is chosen on as many others.
    """
    import os

    import pyarrow as pa

    from analysis.simulation import writers

    assumptions = read_assumptions(read_rules(game, rules), rollouts, against, metric, False, seed)
    if kind not in game.positions().KINDS:
        raise unknown("kind of decision", kind, game.positions().KINDS)
    file_kind = None if out is None else writers.kind_of(out)
    census = Census(assumptions, kind, read_worlds(worlds), file_kind == writers.CSV)
    size, threads = read_size("positions", positions), read_workers(workers)
    if out is None or file_kind is None:
        compiling(lambda: census.schema)
        frame = pa.concat_tables(_tables(census, size, threads)).to_pandas()
        frame.attrs = census.to_dict()
        return frame
    with writers.destination(out, overwrite) as sink:
        schema = compiling(lambda: census.schema)
        writers.write(_tables(census, size, threads), schema, sink, file_kind)
    return Filed(os.fspath(out), size, census)
