"""A DataFrame that is put together from tables as they come."""

from typing import Any

import numpy as np
import pyarrow as pa

from simcore.records import Array


class GrowingFrame:
    """Where its `size` is known, plain numbers go straight to their place, and their tables'
    memory is used again. Fresh memory costs more than filling it does.
    """

    def __init__(self, size: int | None) -> None:
        self._size, self._filled = size, 0
        self._names: list[str] = []
        self._numbers: dict[str, Array] = {}
        self._others: list[Any] = []

    def _make_room(self, schema: Any) -> None:
        self._names = schema.names
        if self._size is not None:
            for name, kind in schema.empty_table().to_pandas().dtypes.items():
                if isinstance(kind, np.dtype) and kind.kind in "if":
                    self._numbers[name] = np.empty(self._size, kind)

    def add(self, table: Any) -> None:
        if not self._names:
            self._make_room(table.schema)
        stop = self._filled + len(table)
        for name, numbers in self._numbers.items():
            numbers[self._filled : stop] = table[name].to_numpy()
        others = [name for name in self._names if name not in self._numbers]
        self._filled = stop
        self._others.append(table.select(others))

    def frame(self) -> Any:
        import pandas as pd  # slow to import, and most commands never need it

        others = pa.concat_tables(self._others).to_pandas(use_threads=False)
        if not self._numbers:
            return others
        # By the tables, since Ctrl-C may have come in the middle of `add`.
        rows = sum(map(len, self._others))
        columns = dict(others.items()) | {name: each[:rows] for name, each in self._numbers.items()}
        return pd.DataFrame({name: columns[name] for name in self._names}, copy=False)
