"""Any text file of a user, in whatever encoding it was saved."""

import codecs
import os
from collections.abc import Sequence
from pathlib import Path
from typing import BinaryIO

from analysis.errors import InputError, quoted
from analysis.output.files import PathLike, cause
from analysis.output.progress import notice

MAX_TEXT_BYTES = 1_000_000


_UNICODE: tuple[str, ...] = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")
_UNICODE += ("utf-32", "utf-32-le", "utf-32-be")
CODE_PAGES = ("cp1250", "cp1251", "cp1252", "cp1257")
"""Those of Windows for English, German, Lithuanian and Serbian."""


def read_bytes(path: PathLike | BinaryIO, limit: int) -> bytes:
    source = quoted(path) if isinstance(path, str | os.PathLike) else "the input"
    try:
        if isinstance(path, str | os.PathLike):
            with Path(path).expanduser().open("rb") as file:
                data = file.read(limit + 1)
        else:
            data = path.read(limit + 1)
    except (OSError, ValueError, RuntimeError) as error:
        raise InputError(f"cannot read {source}: {cause(error)}") from None
    if len(data) > limit:
        raise InputError(f"{source} is larger than the limit of {limit:,} bytes")
    return data


def decoded(
    source: str, data: bytes, encoding: str | None, fix: str, pages: Sequence[str] = CODE_PAGES
) -> str:
    """With no mark at its start, and plain line ends. `fix` says how to overrule a guess."""
    if encoding is None:
        import chardet  # slow to import, and most commands read no file

        tried = [*_UNICODE, *pages]
        found = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=tried)
        encoding = codecs.lookup(found["encoding"] or "utf-8").name
        if encoding in CODE_PAGES:
            notice(f"{source} is not UTF-8, and was read as {encoding}; if wrongly, {fix}.")
    try:
        text = data.decode(encoding)
    except UnicodeError:
        raise InputError(f"{source} is not {encoding} text; save it as UTF-8") from None
    except (LookupError, ValueError, TypeError):
        raise InputError(f"unknown encoding {quoted(encoding)}; try utf-8 or cp1257") from None
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def read_text(
    path: PathLike,
    limit: int = MAX_TEXT_BYTES,
    encoding: str | None = None,
    fix: str = "save it as UTF-8",
) -> str:
    return decoded(quoted(path), read_bytes(path, limit), encoding, fix)
