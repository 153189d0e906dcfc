"""What strategies do on trial, such as the deals that stand for a match's later ones.

It is found once in a process, and for built-in code kept beside the compiled kernels.
"""

import hashlib
import inspect
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache, lru_cache, wraps
from pathlib import Path
from typing import Any

import simcore
from analysis.running.seating import Seating
from simcore.jit import cache_folder
from simcore.numba_kernels import load_checked, save_checked
from simcore.records import Array

SEED = 0
_KEPT = 512
_CORE = Path(simcore.__file__).parent


@dataclass(frozen=True)
class _Alike:
    """Seatings are equal here if they play alike, though their strategies were read apart."""

    key: tuple[Any, ...]
    seating: Seating = field(compare=False)


@cache
def _source_digest(game: str, module: str) -> str:
    paths = *_CORE.glob("*.py"), *(_CORE / game).rglob("*.py"), Path(module)
    return hashlib.sha256(b"".join(path.read_bytes() for path in sorted(paths))).hexdigest()


def _file(work: Callable[[Seating], Array], seating: Seating) -> Path | None:
    folder, players = cache_folder(_CORE), seating.players
    if folder is None or any(each.is_own or each.trained for each in players):
        return None
    with suppress(OSError):
        facts = [(e.source, e.values, e.network and e.network.digest) for e in players]
        source = _source_digest(seating.game.name, inspect.getfile(work))
        key = source, type(seating).__name__, seating.rules.values, facts
        return folder / f"{work.__name__}-{hashlib.sha256(repr(key).encode()).hexdigest()[:24]}"
    return None


def once(work: Callable[[Seating], Array]) -> Callable[[Seating], Array]:
    lock = threading.RLock()

    @lru_cache(_KEPT)
    def by_play(alike: _Alike) -> Array:
        file = _file(work, alike.seating)
        if (found := load_checked(file)) is None:
            save_checked(file, found := work(alike.seating))
        return found

    @lru_cache(_KEPT)
    @wraps(work)
    def cached(seating: Seating) -> Array:
        settings = tuple(tuple(player.numbers()) for player in seating.players)
        # Plain Python may play otherwise from one verb to the next.
        code = seating.players if any(p.is_plain for p in seating.players) else seating.decisions
        key = (type(seating), tuple(seating.rules.values.items()), code, settings)
        with lock:
            return by_play(_Alike(key, seating))

    return cached
