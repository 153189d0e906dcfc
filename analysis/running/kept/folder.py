"""A run's folder: claiming it, and writing files in it that are whole or absent."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from analysis.errors import InputError, quoted
from analysis.output.files import PathLike, cause, written_whole
from analysis.running.kept import manifest

# pandas passes over names that begin with a dot.
_LOCK, _DRAFT = ".lock", ".draft"
_HARMLESS = (".DS_Store", ".ipynb_checkpoints", _LOCK, _DRAFT, ".cardlab-")


def folder_of(run: PathLike) -> Path:
    if not isinstance(run, str | os.PathLike) or not os.fspath(run).strip() or "\0" in str(run):
        raise InputError(f"run must be the name of a folder, not {quoted(run)}")
    path = Path(os.path.expanduser(run))
    return path.parent if path.name == manifest.NAME else path


def keep_file(path: Path, data: Any) -> None:
    """Only the lock's holder writes, so one draft serves for each kind of file."""
    draft = path.with_name(_DRAFT + path.suffix.replace(".", "-"))
    with written_whole(draft, path, f"to {quoted(path.parent)}"):
        draft.write_bytes(data)


def _refuse_other_files(folder: Path) -> None:
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{quoted(folder)} is a file; a run needs a new or empty folder")
    if folder.exists() and manifest.read_manifest(folder) is None:
        others = sorted(name for name in os.listdir(folder) if not name.startswith(_HARMLESS))
        if others and others != [manifest.NAME]:
            raise InputError(
                f"{quoted(folder)} holds other files, such as {quoted(others[0])}, and no "
                f"{manifest.NAME}; a run needs a new or empty folder"
            )


@contextmanager
def claimed(folder: Path) -> Iterator[None]:
    """The system frees the lock when its process ends, however that happens."""
    from filelock import FileLock, Timeout

    lock = FileLock(folder / _LOCK, blocking=False)
    try:
        _refuse_other_files(folder)
        is_new = not folder.exists()
        folder.mkdir(parents=True, exist_ok=True)
        lock.acquire()
    except Timeout:
        raise InputError(
            f"another process is playing the run in {quoted(folder)}; "
            "`cardlab show` gives its result so far"
        ) from None
    except OSError as error:
        raise InputError(f"cannot keep a run in {quoted(folder)}: {cause(error)}") from None
    try:
        for stale in folder.glob(f"{_DRAFT}*"):
            stale.unlink()
        yield
    finally:
        lock.release()
        with suppress(OSError):
            if is_new and not (folder / manifest.NAME).exists():
                (folder / _LOCK).unlink(missing_ok=True)
                folder.rmdir()
