"""What runs on a cluster's workers. The scheduler imports this too, so it loads little."""

import hashlib
import pickle
import sys
import threading
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from analysis.errors import CardlabError, InputError
from analysis.reading.whose_code import PACKAGES

PYTHON = f"{sys.version_info.major}.{sys.version_info.minor}"
_DIGITS = 12
_PARCELS_KEPT = 16
_OPENING = threading.Lock()


@cache
def version() -> str:
    """Private classes travel by name, so it is the source that must agree, not just its number."""
    root, digest = Path(__file__).parents[2], hashlib.sha256()
    for package in PACKAGES:
        found = (root / package).rglob("[!.]*.py")
        for name in sorted(path.relative_to(root).as_posix() for path in found):
            digest.update(name.encode() + (root / name).read_bytes().replace(b"\r\n", b"\n"))
    return f"source {digest.hexdigest()[:_DIGITS]} on Python {PYTHON}"


def other_version(worker: str, theirs: str, ours: str) -> InputError:
    return InputError(
        f"the worker {worker} has another version of cardlab ({theirs}, but here {ours}); "
        "install this one there and restart the worker"
    )


def _address() -> str:
    from distributed import get_worker

    return get_worker().address


@lru_cache(_PARCELS_KEPT)
def _opened(parcel: bytes) -> Any:
    return pickle.loads(parcel)


@lru_cache(_PARCELS_KEPT)
def _pass(check: bytes) -> None:
    if difference := _opened(check)():
        raise CardlabError(
            f"on the worker {_address()}, unlike here, {difference}; "
            "do both have the same packages and files?"
        )


def play_chunk(wanted: str, check: bytes, work: bytes, first: int, count: int) -> Any:
    """A worker may join at any time, so every chunk brings the checks, and each is made once."""
    if version() != wanted:
        raise other_version(_address(), version(), wanted)
    from analysis.running.runner import timed

    with _OPENING:
        _pass(check)
        opened = _opened(work)
    return timed(opened, first, count)
