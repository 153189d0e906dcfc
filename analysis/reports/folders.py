"""Folders that are made for files, and go again if none arrives."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from analysis.errors import InputError, quoted
from analysis.files import cause


@contextmanager
def making(folder: Path) -> Iterator[None]:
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
