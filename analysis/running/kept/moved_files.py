"""Finding a strategy's file again, after it was moved together with the run's folder."""

import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from analysis.running.kept.manifest import NAME, Manifest

_FROM_RUN = "file_from_run"
_LEVELS_UP = 2


def note_files(kept: Manifest, folder: Path) -> None:
    for stored in kept.strategies:
        file = stored["base"].rpartition(":")[0]
        if os.path.isfile(file):
            with suppress(ValueError):  # there is no way across drives
                way = os.path.relpath(os.path.realpath(file), folder.resolve())
                stored[_FROM_RUN] = Path(way).as_posix()


def _places(stored: dict[str, Any], file: Path, folder: Path) -> Iterator[Path]:
    if _FROM_RUN in stored:
        yield folder / stored[_FROM_RUN]
        return
    # An older run noted no way, so the end of the old path is tried in and just above the folder.
    # The file will be run, so it must not be another user's, as in a shared /tmp.
    for above in (folder, *folder.parents[:_LEVELS_UP]):
        for start in range(1, len(file.parts)):
            place = above.joinpath(*file.parts[start:])
            if os.path.isfile(place) and place.stat().st_uid == (folder / NAME).stat().st_uid:
                yield place


def follow_files(kept: Manifest, folder: Path) -> None:
    """Point each strategy whose file is gone to where it now lies, if it can be found."""
    for stored in kept.strategies:
        file, _, function = stored["base"].rpartition(":")
        if file and not os.path.isfile(file):
            places = filter(os.path.isfile, _places(stored, Path(file), folder.resolve()))
            if found := next(places, None):
                stored["base"] = f"{os.path.normpath(found)}:{function}"
