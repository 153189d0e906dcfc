"""Sizes, seeds and other whole numbers, as people write them."""

import os
import re
import secrets
from decimal import Decimal
from numbers import Real
from typing import TypeAlias, cast

from analysis.errors import InputError, quoted

Size: TypeAlias = int | float | str

MAX_SIZE = 10**12
MAX_SEED = 2**53 - 1  # JSON readers and pandas round larger numbers
MAX_WORKERS = 1024
_DRAWN_SEEDS = 10**9
_FACTORS = {"": 1, "k": 10**3, "m": 10**6, "b": 10**9}
_NUMBER = re.compile(
    r"([+-]?(?:\d{1,3}(?:[, ]\d{3}){1,6}|\d{1,20}(?:_\d{1,20}){0,6})(?:\.\d{1,9})?(?:e\+?\d{1,2})?)"
    r" ?([kmb]?)",
    re.ASCII,
)
_DIGITS = re.compile("[0-9]{1,9}")
_DOTTED_THOUSANDS = re.compile(r"[1-9]\d{0,2}\.\d{3}")


def read_number(what: str, given: object) -> int:
    text = str(given).strip().lower() if isinstance(given, str | Real) else ""
    if _DOTTED_THOUSANDS.fullmatch(text):
        raise InputError(f"{what} {quoted(given)} can be read two ways; leave out the dot")
    found = _NUMBER.fullmatch(text)
    number = Decimal(re.sub("[, _]", "", found[1])) * _FACTORS[found[2]] if found else None
    if number is None or number != int(number):
        raise InputError(f"{what} must be a whole number such as 7, 5k or 1M, not {quoted(given)}")
    return int(number)


def whole_number(what: str, given: object, low: int, high: int) -> int:
    is_plain = type(given) is int or (type(given) is str and _DIGITS.fullmatch(given))
    if is_plain and low <= (plain := int(cast(Size, given))) <= high:
        return plain
    if not low <= (number := read_number(what, given)) <= high:
        bound = f"at least {low:,}" if number < low else f"at most {high:,}"
        raise InputError(f"{what} must be {bound}, not {quoted(given)}")
    return number


def read_size(what: str, given: Size) -> int:
    return whole_number(what, given, 1, MAX_SIZE)


def read_seed(given: Size | None) -> int:
    """The seed given, or else a fresh one."""
    if given is None:
        return secrets.randbelow(_DRAWN_SEEDS)
    return whole_number("seed", given, 0, MAX_SEED)


def read_workers(given: Size | None) -> int:
    """The threads asked for, or else one for each core that this process may use."""
    if given is not None:
        return whole_number("workers", given, 1, MAX_WORKERS)
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
