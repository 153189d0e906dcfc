"""Reading users' text files, and writing files so that none is lost or left half-written."""

import codecs
import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeAlias

from analysis.errors import CardlabError, InputError, quoted

PathLike: TypeAlias = str | os.PathLike[str]

MAX_TEXT_BYTES = 1_000_000
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def cause(error: Exception) -> str:
    return (getattr(error, "strerror", None) or str(error)).lower()


def read_text(path: Path, limit: int = MAX_TEXT_BYTES) -> str:
    """UTF-8 or, as Notepad may save it, UTF-16 or a BOM; any line ends."""
    try:
        with path.expanduser().open("rb") as file:
            data = file.read(limit + 1)
    except (OSError, ValueError) as error:
        raise InputError(f"cannot read {quoted(path)}: {cause(error)}") from None
    if len(data) > limit:
        raise InputError(f"{quoted(path)} is larger than the limit of {limit:,} bytes")
    wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        text = data.decode("utf-16" if wide else "utf-8-sig")
    except UnicodeDecodeError:
        raise InputError(f"{quoted(path)} is not UTF-8 text; save it as UTF-8") from None
    return text.replace("\r\n", "\n").replace("\r", "\n")


def spreadsheet_text(text: str) -> str:
    """Keeps a spreadsheet from running a CSV cell as a formula."""
    return "'" + text if text.startswith(_FORMULA_STARTS) else text


def _open_draft(path: PathLike, overwrite: bool) -> tuple[Path, Path]:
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
    except InputError:
        raise
    except (OSError, ValueError, RuntimeError) as error:
        raise InputError(f"cannot write {quoted(path)}: {cause(error)}") from None
    return target, draft


@contextmanager
def drafting(path: PathLike, overwrite: bool) -> Iterator[Path]:
    """A file to write, which takes the path's place only once the block has succeeded.

    Enter it before the work, so that a bad path is refused first.
    """
    target, draft = _open_draft(path, overwrite)
    try:
        yield draft
        with draft.open("rb+") as file:
            os.fsync(file.fileno())
        if overwrite or not target.exists():
            draft.replace(target)
            return
    except BaseException as error:
        draft.unlink(missing_ok=True)
        if isinstance(error, OSError):
            raise CardlabError(f"cannot write {quoted(path)}: {cause(error)}") from None
        raise
    raise CardlabError(f"{quoted(path)} appeared meanwhile; the new file is {draft}")
