"""Writing files so that none is lost or left half-written."""

import os
import secrets
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TypeAlias

from analysis.errors import CardlabError, InputError, quoted

PathLike: TypeAlias = str | os.PathLike[str]
_PAUSES = [0.01 * 2**step for step in range(9)]  # five seconds in all


def cause(error: Exception) -> str:
    """In the system's words, which a library may have wrapped in its own."""
    number = getattr(error, "errno", None)
    return (os.strerror(number) if number else str(error)).lower()


def require_writable(path: PathLike, overwrite: bool) -> tuple[Path, Path]:
    """The file, and a name for its draft."""
    try:
        target = Path(path).expanduser().resolve()
        if target.exists() and not target.is_file():
            raise InputError(f"cannot write {quoted(path)}: it is a folder or a device")
        if target.exists() and not overwrite:
            raise InputError(f"{quoted(path)} exists; choose another name, or add --overwrite")
        if not target.parent.is_dir():
            raise InputError(f"cannot write {quoted(path)}: its folder does not exist")
        if target.exists() and not os.access(target, os.W_OK):
            raise InputError(f"cannot write {quoted(path)}: it is read-only")
        draft = target.with_name(f".cardlab-{secrets.token_hex(4)}.part")
        draft.touch(exist_ok=False)
        draft.unlink()  # it comes back once there is something to write, so a kill leaves none
    except InputError:
        raise
    except (OSError, ValueError, RuntimeError) as error:
        raise InputError(f"cannot write {quoted(path)}: {cause(error)}") from None
    return target, draft


def _replace(draft: Path, target: Path) -> None:
    """Windows refuses while either is open, as in another thread or a virus scanner."""
    for pause in _PAUSES:
        with suppress(PermissionError):
            return os.replace(draft, target)
        time.sleep(pause)
    os.replace(draft, target)


@contextmanager
def written_whole(draft: Path, target: Path, name: str, overwrite: bool = True) -> Iterator[Path]:
    """The draft, which takes the target's place only once the block has succeeded."""
    try:
        yield draft
        with draft.open("ab") as file:
            os.fsync(file.fileno())
        if overwrite or not target.exists():
            _replace(draft, target)
            return
    except BaseException as error:
        with suppress(OSError):
            draft.unlink()
        if isinstance(error, OSError):
            raise CardlabError(f"cannot write {name}: {cause(error)}") from None
        raise
    raise CardlabError(f"{name} appeared meanwhile; the new file is {draft}")


@contextmanager
def drafting(path: PathLike, overwrite: bool) -> Iterator[Path]:
    """A user's file, written whole. Enter it before the work, so that a bad path is refused."""
    target, draft = require_writable(path, overwrite)
    with written_whole(draft, target, quoted(path), overwrite):
        yield draft


@contextmanager
def making(folder: Path) -> Iterator[None]:
    """A folder that is made for files, and goes again if none arrives."""
    try:
        new = [each for each in (folder, *folder.parents) if not each.exists()]
        folder.mkdir(parents=True, exist_ok=True)
    except (OSError, ValueError) as error:
        raise InputError(f"cannot make the folder {quoted(folder)}: {cause(error)}") from None
    try:
        yield
    finally:
        for each in new:
            with suppress(OSError):
                each.rmdir()  # which succeeds only if it is empty
