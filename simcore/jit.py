"""The decorators for kernels, and where their compiled code is kept."""

import hashlib
import os
import tempfile
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

import numba
import platformdirs

from simcore.numba_insides import UNCOUNTED, keep_in, share_among_constants

Function = TypeVar("Function", bound=Callable[..., Any])

_PACKAGE = Path(__file__).parent


@cache
def source_digest(folder: Path) -> str:
    """Names a folder's cache, since numba would miss a change to a callee in another file.

    Kernels import only from their own folder and those above it, so only these count.
    """
    settings = f"{numba.__version__} {numba.config.BOUNDSCHECK}"
    digest = hashlib.sha256(
        (settings if folder == _PACKAGE else source_digest(folder.parent)).encode()
    )
    for path in sorted(folder.iterdir()):
        if path.is_file():
            digest.update(path.name.encode() + path.read_bytes())
    return digest.hexdigest()[:16]


def _writable(folder: Path) -> bool:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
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


def _compiled(function: Function, inlined: bool) -> Function:
    """Compile on first use. Kernels never allocate, so they go without reference counts."""
    # Only decisions, which take one argument, are passed as values and may need a C wrapper.
    options = {"forceinline": inlined, "no_cfunc_wrapper": function.__code__.co_argcount != 1}
    compiled = numba.njit(function, nogil=True, error_model="numpy", **UNCOUNTED, **options)
    if numba.config.DISABLE_JIT:
        return compiled  # which the layer above refuses
    share_among_constants(compiled)
    folder = cache_folder(_PACKAGE.joinpath(*function.__module__.split(".")[1:-1]))
    if folder is not None:
        keep_in(folder, compiled)
    return compiled


def kernel(function: Function) -> Function:
    """A compiled function, which is copied into the kernels that call it."""
    return _compiled(function, inlined=True)


def kernel_apart(function: Function) -> Function:
    """A kernel that is long or seldom needed, and would only crowd its callers."""
    return _compiled(function, inlined=False)
