"""The folder of a player's matches. The records lie in it, and all else in a hidden folder."""

import hashlib
import json
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from itertools import count
from pathlib import Path
from typing import Any

import platformdirs
from filelock import FileLock, Timeout
from pydantic import TypeAdapter

from analysis.errors import CardlabError, InputError, quoted
from analysis.model.game import Game
from analysis.model.record import Record
from analysis.output.files import PathLike, cause, drafting
from analysis.practice.board import Json
from analysis.practice.notes import Notes
from analysis.reading.records.read_record import read_record
from analysis.reading.records.source import JSON
from analysis.scoring.record_files import file_contents

HIDDEN = ".table"
_FORMAT = 1
_NOTES, _NOTES_READER = "notes", TypeAdapter(Notes)
_PATIENCE = 30  # seconds


def digest(data: object) -> str:
    return hashlib.sha256(json.dumps(data, sort_keys=True).encode()).hexdigest()[:16]


def _is_deleted(notes: Notes) -> bool:
    """An evening on a drive that is not plugged in has only gone missing."""
    has_folder = notes.is_evening and os.path.isdir(os.path.dirname(notes.source))
    return has_folder and not os.path.exists(notes.source)


class Logbook:
    """Nothing is cached, since another table may be using the same folder."""

    def __init__(self, game: Game, folder: PathLike | None) -> None:
        home = platformdirs.user_data_path("cardlab") / game.name if folder is None else folder
        self.game = game
        try:
            self.folder = Path(home).expanduser().absolute()
            self._own = self.folder / HIDDEN / game.name
            self._own.mkdir(parents=True, exist_ok=True)
        except (OSError, ValueError, RuntimeError) as error:
            raise InputError(f"cannot make the folder {quoted(home)}: {cause(error)}") from None

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Against other tables on this folder, from a look at what is saved until the change is."""
        try:
            held = FileLock(self._own / ".lock", _PATIENCE).acquire()
        except Timeout:
            raise CardlabError(f"another table is busy in {quoted(self.folder)}") from None
        except OSError as error:
            raise CardlabError(f"cannot write to {quoted(self.folder)}: {cause(error)}") from None
        with held:
            yield

    def load(self, name: str, kind: str) -> Json:
        """Empty if the file is missing or damaged."""
        with suppress(OSError, ValueError):
            kept = json.loads((self._own / f"{name}.{kind}").read_bytes())
            if isinstance(kept, dict) and kept.get("format") == _FORMAT:
                return kept.get(kind, {})
        return {}

    def keep(self, name: str, kind: str, data: Any) -> None:
        with drafting(self._own / f"{name}.{kind}", overwrite=True) as draft:
            draft.write_text(json.dumps({"format": _FORMAT, kind: data}), "ascii")

    def notes(self, name: str) -> Notes | None:
        """A match whose record has been deleted is forgotten."""
        with suppress(ValueError, OSError):
            notes = _NOTES_READER.validate_python(self.load(name, _NOTES))
            is_whole = notes.name == name and len(notes.opponents) == self.game.seats - 1
            is_named = all(isinstance(each.get("name"), str) for each in notes.opponents)
            return notes if is_whole and is_named and (self.folder / notes.file).is_file() else None
        return None

    def damaged(self) -> list[Path]:
        """The records whose notes are there, but cannot be read."""
        names = (path.stem for path in self._own.glob(f"*.{_NOTES}"))
        records = (self.folder / f"{name}{JSON}" for name in names if not self.notes(name))
        return [path for path in records if path.is_file()]

    def all_notes(self) -> list[Notes]:
        """The latest first. A deleted evening is only hidden, as it may have been renamed."""
        found = (self.notes(path.stem) for path in self._own.glob(f"*.{_NOTES}"))
        present = (each for each in found if each and not _is_deleted(each))
        return sorted(present, key=lambda each: each.begun, reverse=True)

    def record(self, notes: Notes) -> Record:
        return read_record(self.game, self.folder / notes.file)

    def save(self, notes: Notes, record: Record | None = None) -> None:
        """The notes come last: play goes on from them, and writes the record again."""
        if record is not None:
            path = self.folder / notes.file
            with suppress(OSError):  # `drafting` says what is wrong
                path.parent.mkdir(exist_ok=True)
            with drafting(path, overwrite=True) as draft:
                draft.write_bytes(file_contents(record, JSON))
        self.keep(notes.name, _NOTES, vars(notes))

    def forget(self, notes: Notes) -> None:
        for path in (self.folder / notes.file, *self._own.glob(f"{notes.name}.*")):
            with suppress(OSError):
                path.unlink()

    def new_name(self, now: datetime) -> str:
        stem = f"{self.game.name}-{now:%Y-%m-%d-%H%M%S}"
        names = (stem + f"-{number}" * (number > 1) for number in count(1))
        with self.locked():
            taken = {path.stem for path in (*self._own.iterdir(), *self.folder.iterdir())}
            name = next(name for name in names if name not in taken)
            self.keep(name, "claim", {})  # or a table that begins in the same second would share it
        return name
