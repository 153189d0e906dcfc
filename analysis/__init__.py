"""All that a person touches: `from analysis import gin, rinjonas`."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from analysis.runs.stopping import Interrupted
    from analysis.runs.verbs import load, resume

__all__ = ["Interrupted", "load", "resume"]


def __getattr__(name: str) -> Any:
    """These load on first use, since `cardlab --help` and a Dask scheduler import this package."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    home = "stopping" if name == "Interrupted" else "verbs"
    return getattr(import_module(f"analysis.runs.{home}"), name)
