"""The engine's rows as Arrow tables that say where they came from."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pyarrow as pa

from analysis.experiments.setup import Setup
from analysis.simulation.columns import Column, categories
from simcore.records import Array, Record, blank


@dataclass(frozen=True)
class Tabulator:
    setup: Setup
    columns: Sequence[Column]
    record: type[Record]

    def _arrays(self, rows: Array) -> dict[str, Any]:
        arrays = {name: array for column in self.columns for name, array in column.arrays(rows)}
        names = {f"strategy_{seat}": each.name for seat, each in enumerate(self.setup.strategies)}
        for key, name in (names | {"rules": self.setup.rules.name}).items():
            arrays[key] = categories([name], np.zeros(len(rows), np.int8))
        return arrays | {"seed": pa.array(np.full(len(rows), self.setup.seed))}

    @cached_property
    def schema(self) -> Any:
        """With pandas's own notes, so that nullable seats and `attrs` survive a Parquet file."""
        import pandas as pd  # slow to import, and most commands never need it

        empty = pa.table(self._arrays(blank(self.record, 0)))
        frame = empty.to_pandas(types_mapper={pa.int8(): pd.Int8Dtype()}.get)
        frame.attrs = self.setup.to_dict()
        notes = pa.Schema.from_pandas(frame, preserve_index=False).metadata
        return empty.schema.with_metadata(notes)

    def table(self, rows: Array) -> Any:
        return pa.table(self._arrays(rows), self.schema)
