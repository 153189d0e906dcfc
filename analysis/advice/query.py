"""The terms of rows of moves as a DataFrame, and a pandas query on them."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
import pyarrow as pa

from analysis.errors import InputError, quoted, unknown
from analysis.rows.columns import Column
from simcore.records import Array

_UNDEFINED = re.compile(r"name '(\w+)' is not defined")
_ROLLED_OUT = re.compile(r"(value|gap)(_low|_high)?|best|played")


def frame_of(rows: Array, columns: Iterable[Column]) -> Any:
    return pa.table(dict(each for column in columns for each in column.arrays(rows))).to_pandas()


def _refusal(where: str, error: Exception, terms: Mapping[str, Column]) -> InputError:
    if not (undefined := _UNDEFINED.fullmatch(str(error))):
        reason = "write its value in place of the @" if "@" in where else str(error).split("\n")[0]
        return InputError(f"where: pandas cannot read {quoted(where)}: {reason}")
    if _ROLLED_OUT.fullmatch(undefined[1]):
        return InputError(f"where cannot use {undefined[1]!r}; filter the finished rows by it")
    return InputError(f"where: {unknown('column for this kind of decision', undefined[1], terms)}")


def passing(rows: Array, where: str, terms: Mapping[str, Column]) -> Array:
    """True for each row that passes."""
    named = [terms[name] for name in terms if re.search(rf"\b{name}\b", where)]
    try:
        passed = frame_of(rows, named).eval(where, engine="python", local_dict={}, global_dict={})
    except Exception as error:  # pandas raises nearly every kind
        raise _refusal(where, error, terms) from None
    if np.ndim(passed) != 1 or len(passed) != len(rows) or np.asarray(passed).dtype != bool:
        raise InputError(
            f"where must be true or false of each position, as 'a == 1' is; {quoted(where)} is not"
        )
    return np.asarray(passed)
