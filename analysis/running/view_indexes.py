"""No negative index on the view's histories, whose last places are turns not yet played.

Other arrays may be counted from the end: `points[view.seat - 1]` is the player on the right's.
"""

from typing import Any

import numpy as np

from simcore.numba_insides import NEGATIVE_INDEX, refuse_negative_indexes

_HISTORIES = ("drew", "threw", "plays")


def check_compiled_indexes(view: np.dtype[Any]) -> None:
    for name in view.names or ():
        if name in _HISTORIES:
            refuse_negative_indexes(view[name])


def _from_zero(index: Any) -> Any:
    indexes = index if isinstance(index, tuple) else (index,)
    if any(isinstance(each, int | np.integer) and each < 0 for each in indexes):
        raise IndexError(NEGATIVE_INDEX)
    return index


class _CheckedArray(np.ndarray[Any, Any]):
    """Whatever is made of it, such as a slice or a sum, is an ordinary array."""

    def __getitem__(self, index: Any) -> Any:
        return np.asarray(self)[index if self._is_derived else _from_zero(index)]

    def __setitem__(self, index: Any, value: Any) -> None:
        np.asarray(self)[index if self._is_derived else _from_zero(index)] = value

    def __array_finalize__(self, original: Any) -> None:
        self._is_derived = isinstance(original, _CheckedArray)

    def __repr__(self) -> str:
        return repr(np.asarray(self))

    def __str__(self) -> str:
        return str(np.asarray(self))


class CheckedRecord(np.record):  # type: ignore[misc]
    """For plain Python."""

    def __getattribute__(self, name: str) -> Any:
        value = super().__getattribute__(name)
        return value.view(_CheckedArray) if name in _HISTORIES else value
