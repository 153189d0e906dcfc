"""Records of real evenings, taken into the logbook so that their mistakes become drills."""

import os
from collections.abc import Sequence
from datetime import datetime
from pathlib import Path

from analysis.errors import CardlabError, InputError, blaming, quoted
from analysis.model.record import Record
from analysis.output.progress import notice
from analysis.practice.background import Steps
from analysis.practice.live_match import UNNAMED
from analysis.practice.logbook import HIDDEN, Logbook, digest
from analysis.practice.mistake_book import MistakeBook
from analysis.practice.notes import UNAIDED, Notes, Place
from analysis.reading.records.read_record import read_record
from analysis.reading.records.recorded_positions import played_moves
from analysis.reading.records.source import ENDINGS
from analysis.reading.sheets.players import Players


def _own_seat(record: Record, name: str) -> int:
    """That of the name or, with none, of the record's writer."""
    seat = Players(record.players).find(name or UNNAMED)
    known = {each.position.seat for each in played_moves(record)}
    if seat is None and (not name or UNNAMED in record.players) and len(known) == 1:
        (seat,) = known
    if seat is None:
        players = ", ".join(map(quoted, record.players))
        raise InputError(f"which of {players} are you? Give your name, as with --name")
    if seat not in known:
        raise InputError(f"it has no decision of {quoted(record.players[seat])} with all the cards")
    return seat


def take_in(logbook: Logbook, label: str, record: Record, name: str) -> Notes:
    """With a copy of the record. One that has been edited replaces its earlier self."""
    with blaming(quoted(label)):
        seat = _own_seat(record, name)
    own = f"evening-{digest([record.data, seat])}"
    is_file = os.path.isfile(label)
    source = os.path.realpath(label) if is_file else ""
    for earlier in logbook.all_notes():
        if earlier.is_evening and is_file and earlier.source == source and earlier.name != own:
            MistakeBook(logbook).of(earlier)  # so that what was solved is known by its position
            logbook.forget(earlier)
    if known := logbook.notes(own):
        if is_file and not os.path.isfile(known.source):
            known.source = source
            logbook.save(known)
        return known
    when = datetime.fromtimestamp(os.path.getmtime(label)) if is_file else datetime.now()
    notes = Notes(
        own,
        f"{HIDDEN}/{logbook.game.name}/{own}.record",
        when.isoformat(),
        record.rules.to_dict(),
        [{"name": each} for at, each in enumerate(record.players) if at != seat],
        record.players[seat],
        seat,
        source=source,
    )
    for deal, number, position, move in played_moves(record):
        if position.seat == seat and len(position.choices) > 1:
            made = position.label(position.as_recorded(move, record.deals[deal], number))
            notes.choices[str(Place(deal, number, position.decision))] = made, UNAIDED
    logbook.save(notes, record)
    return notes


def take_in_all(logbook: Logbook, records: Sequence[tuple[str, Record]], name: str) -> None:
    """A player may have sat some matches out, but not all."""
    left_out = []
    for label, record in records:
        try:
            take_in(logbook, label, record, name)
        except InputError as error:
            left_out.append(error)
    if len(left_out) == len(records):
        raise left_out[0]
    for each in left_out:
        notice(f"Left out: {each}")


class Strays:
    """The records that somebody has put in the table's folder."""

    def __init__(self, logbook: Logbook) -> None:
        self._logbook = logbook
        self._read: dict[tuple[Path, float, str], str] = {}
        """By a file, its time and the player's name: why it was left out, if it was."""

    def _files(self) -> list[Path]:
        """Those that no table has written, of this game or another."""
        folder = self._logbook.folder
        played = {path.stem for path in (folder / HIDDEN).glob("*/*.notes")}
        played -= {path.stem for path in self._logbook.damaged()}
        files = (path for path in folder.glob("[!.~]*") if path.suffix.lower() in ENDINGS)
        return sorted(path for path in files if path.stem not in played and path.is_file())

    def take_in(self, name: str) -> Steps[list[str]]:
        """Says which were left out, and why."""
        present = [(path, path.stat().st_mtime, name) for path in self._files()]
        if self._read.keys() - present:  # what is left may be a copy of what has gone
            self._read.clear()
        for key in (key for key in present if key not in self._read):
            try:
                take_in(self._logbook, str(key[0]), read_record(self._logbook.game, key[0]), name)
                self._read[key] = ""
            except CardlabError as error:
                self._read[key] = str(error)
            yield
        return [self._read[key] for key in present if self._read[key]]
