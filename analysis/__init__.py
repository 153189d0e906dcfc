"""All that a person touches: `from analysis import gin, rinjonas`."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from analysis.kept_runs import load, resume
    from analysis.running.status import Interrupted

__all__ = ["Interrupted", "load", "resume"]


def __getattr__(name: str) -> Any:
    """These load on first use, since `cardlab --help` and a Dask scheduler import this package."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from analysis import kept_runs
    from analysis.running import status

    return getattr(status if name == "Interrupted" else kept_runs, name)
