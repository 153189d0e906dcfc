"""The decorators for kernels, and where their compiled code is kept."""

import hashlib
import os
import secrets
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

import numba
import platformdirs

from simcore.numba_kernels import Kernel, enclosed_by

Function = TypeVar("Function", bound=Callable[..., Any])

_PACKAGE = Path(__file__).parent
LOOKS_INSIDE = {"training": ("strategies/learned",), "imitation": ("heuristic", "learned")}
"""The folders whose kernels also use those of strategies beside them."""


@cache
def source_digest(folder: Path) -> str:
    """Names a folder's cache, since numba would miss a change to a callee in another file.

    Kernels import only from their own folder and those above it, so only these count.
    """
    settings = f"{numba.__version__} {numba.config.BOUNDSCHECK}"
    digest = hashlib.sha256(
        (settings if folder == _PACKAGE else source_digest(folder.parent)).encode()
    )
    for beside in LOOKS_INSIDE.get(folder.name, ()):
        digest.update(source_digest(folder.parent / beside).encode())
    for path in sorted(folder.glob("[!.]*.py")):  # and nothing that a system or an editor leaves
        digest.update(path.name.encode() + path.read_bytes())
    return digest.hexdigest()[:16]


def _writable(folder: Path) -> bool:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        probe = folder / secrets.token_hex(8)  # on Windows, tempfile would try for hours
        probe.touch()
        probe.unlink()
    except OSError:
        return False
    return True


@cache
def cache_folder(source: Path) -> Path | None:
    """The first writable place for compiled code, or None to compile in every process."""
    homes = [_PACKAGE / "__pycache__", platformdirs.user_cache_path("cardlab")]
    if chosen := os.environ.get("NUMBA_CACHE_DIR"):
        homes.insert(0, Path(chosen))
    name = f"kernels-{source_digest(source)}"
    return next((home / name for home in homes if _writable(home / name)), None)


def _source(function: Any) -> Path:
    """Its folder. One that is made of other kernels belongs with the lowest of them."""
    own = _PACKAGE.joinpath(*function.__module__.split(".")[1:-1])
    kernels = [each for each in enclosed_by(function) if isinstance(each, Kernel)]
    return max([own, *(_source(each.py_func) for each in kernels)], key=lambda at: len(at.parts))


def _compiled(function: Function, inlined: bool) -> Function:
    if numba.config.DISABLE_JIT:
        return function  # which the layer above refuses
    return Kernel(function, inlined, cache_folder(_source(function)))


def kernel(function: Function) -> Function:
    """A compiled function, which is copied into the kernels that call it."""
    return _compiled(function, inlined=True)


def kernel_apart(function: Function) -> Function:
    """A kernel that is long or seldom needed, and would only crowd its callers."""
    return _compiled(function, inlined=False)
