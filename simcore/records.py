"""Annotated classes as numpy records, so that one declaration serves numba, mypy and readers.

Kernels pass records, which are bare pointers, where arrays would cost reference counts.
"""

from typing import Annotated, Any, TypeAlias, get_args, get_origin, get_type_hints

import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]
"""As a field: `Annotated[Array, ELEMENT_TYPE, SHAPE]`."""

_SCALARS: dict[type, type] = {int: np.int64, float: np.float64, bool: np.bool_}
_LAYOUTS: dict[type, np.dtype[Any]] = {}


class Record:
    """Declares a record's fields. Never instantiated: see `blank`."""


def _field(name: str, hint: Any) -> tuple[Any, ...]:
    kind, *notes = get_args(hint) if get_origin(hint) is Annotated else (hint,)
    if kind == Array:
        return name, *notes
    return name, _SCALARS.get(kind) or layout(kind)


def layout(record: type[Record]) -> np.dtype[Any]:
    if record not in _LAYOUTS:
        hints = get_type_hints(record, include_extras=True)
        _LAYOUTS[record] = np.dtype([_field(*each) for each in hints.items()], align=True)
    return _LAYOUTS[record]


def blank(record: type[Record], count: int) -> Array:
    kind = layout(record)  # numpy would look through all its fields for objects
    return np.frombuffer(np.zeros(count * kind.itemsize, np.uint8), kind)


def copied(records: Array) -> Array:
    """numpy copies records field by field, which is many times slower."""
    return np.frombuffer(bytearray(records.tobytes()), records.dtype)


def alone(record: Any) -> Array:
    """A copy of one record, as an array of one."""
    return np.frombuffer(bytearray(record.tobytes()), record.dtype)
