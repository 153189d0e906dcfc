"""Running a user's Python file, and again once anything that it has read is changed."""

import os
import sys
import time
from contextlib import suppress
from functools import cache
from importlib import invalidate_caches
from importlib.util import cache_from_source, source_from_cache
from pathlib import Path
from types import ModuleType
from typing import Any

from analysis.errors import CardlabError, StrategyError
from analysis.output.code_errors import describe_failure
from analysis.reading.whose_code import is_users_file

_PREFIX = "cardlab_strategies_"
_BEGAN = time.time_ns()
_modules: dict[tuple[Path, str], ModuleType] = {}
_stamps: dict[str, tuple[int, int] | None] = {}
"""By path, the time and size of each file of the user's that those modules have read."""


def _stamp(path: str) -> tuple[int, int] | None:
    with suppress(OSError):
        return (found := os.stat(path)).st_mtime_ns, found.st_size
    return None


def _note_reading(event: str, facts: tuple[Any, ...]) -> None:
    """An audit hook, as only that sees a data file, also one that is read in mid-play."""
    if event != "open" or isinstance(facts[0], int) or facts[2] & (os.O_WRONLY | os.O_CREAT):
        return
    frame: Any = sys._getframe()
    while frame and not str(frame.f_globals.get("__name__")).startswith(_PREFIX):
        frame = frame.f_back
    if frame and is_users_file(path := os.path.abspath(os.fsdecode(facts[0]))):
        with suppress(ValueError):
            path = source_from_cache(path)
        _stamps.setdefault(path, _stamp(path))


@cache
def _watch() -> None:
    sys.addaudithook(_note_reading)


def _users_modules() -> dict[str, str]:
    files = {name: vars(each).get("__file__") for name, each in [*sys.modules.items()] if each}
    return {name: file for name, file in files.items() if file and is_users_file(file)}


def _forget_what_is_stale(folder: Path) -> None:
    """A helper may have been imported before, by the user or for a file in another folder."""
    loaded = {n: f for n, f in _users_modules().items() if not n.startswith(("__", _PREFIX))}
    stale = set()
    for name, file in loaded.items():
        top = name.partition(".")[0]
        if (folder / f"{top}.py").exists() or (folder / top / "__init__.py").exists():
            if not Path(file).is_relative_to(folder):
                del sys.modules[name]
            elif file not in _stamps:
                _stamps[file] = stamp = _stamp(file)
                stale |= {file} if stamp and stamp[0] > _BEGAN else set()
    if stale := stale | {path for path, stamp in [*_stamps.items()] if _stamp(path) != stamp}:
        for name in (name for name, file in loaded.items() if file in _stamps):
            sys.modules.pop(name, None)
        for path in stale:  # Python tells its own cache by whole seconds
            with suppress(OSError):
                os.unlink(cache_from_source(path) if path.endswith(".py") else "")
        _modules.clear()
        _stamps.clear()


def run_file(path: Path, source: str) -> dict[str, Any]:
    """What the file defines. As a script can, it imports the modules that lie beside it."""
    _watch()
    _forget_what_is_stale(path.parent)
    if (path, source) not in _modules:
        module = ModuleType(f"{_PREFIX}{len(sys.modules)}_{time.time_ns()}")
        module.__file__, folder = str(path), str(path.parent)
        sys.modules[module.__name__] = module
        sys.path.insert(0, folder)
        invalidate_caches()
        try:
            exec(compile(source, str(path), "exec"), vars(module))
        except CardlabError:
            raise
        except (Exception, SystemExit) as error:
            raise StrategyError(describe_failure(error, str(path))) from None
        finally:  # last, for an import in mid-play, so that it hides no library
            sys.path.remove(folder)
            sys.path += [folder] * (folder not in sys.path)
        _modules[path, source] = module
    return vars(_modules[path, source])
