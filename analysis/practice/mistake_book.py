"""The player's own mistakes, one for each position, and which of them have been put right."""

from typing import NamedTuple

from analysis.errors import InputError
from analysis.model.position import Position
from analysis.practice.live_match import Turn
from analysis.practice.logbook import Logbook, digest
from analysis.practice.losses import Choice, judged_choices, mistakes
from analysis.practice.notes import Notes, Place
from analysis.reading.records.recorded_positions import played_moves

_SOLVED, _POSITIONS = ("own", "drills"), "positions"


class Mistake(NamedTuple):
    notes: Notes
    choice: Choice
    key: str
    """The same for the same position, wherever it came from."""


def _key(position: Position) -> str:
    return digest([position.rules.values, position.to_dict()["position"]])


def _turns(logbook: Logbook, notes: Notes) -> dict[str, Turn]:
    record = logbook.record(notes)
    places = ((Place(d, n, at.decision), at) for d, n, at, _ in played_moves(record))
    return {str(place): Turn(place, position, record) for place, position in places}


class MistakeBook:
    def __init__(self, logbook: Logbook) -> None:
        self._logbook = logbook
        self._unreadable: dict[str, tuple[float, str]] = {}
        """By match: its record's time, and what is wrong with it."""

    def _changed(self, notes: Notes) -> float:
        return (self._logbook.folder / notes.file).stat().st_mtime

    def _read(self, notes: Notes) -> dict[str, Turn]:
        try:
            return _turns(self._logbook, notes)
        except InputError as error:
            why = f"the mistakes in {notes.file}, which is damaged ({error})"
            self._unreadable[notes.name] = self._changed(notes), why
            return {}

    @property
    def problems(self) -> list[str]:
        return [why for name, (_, why) in self._unreadable.items() if self._logbook.notes(name)]

    def of(self, notes: Notes) -> list[Mistake]:
        """Their keys are kept, since finding one means playing the record through."""
        if self._unreadable.get(notes.name, (None,))[0] == self._changed(notes):
            return []
        self._unreadable.pop(notes.name, None)
        logbook = self._logbook
        found = {str(each.place): each for each in mistakes(judged_choices(logbook, notes))}
        keys = logbook.load(notes.name, _POSITIONS)
        if new := found.keys() - keys.keys():
            turns, solved = self._read(notes), logbook.load(*_SOLVED)
            for place in new & turns.keys():
                keys[place] = _key(turns[place].position)
                if solved.get(f"{notes.name}/{place}"):  # as release 34859ad noted it
                    self.mark(keys[place], is_right=True)
            logbook.keep(notes.name, _POSITIONS, keys)
        return [Mistake(notes, each, keys[at]) for at, each in found.items() if at in keys]

    def all(self) -> tuple[list[Mistake], int]:
        """Those still to put right, the costliest first, and how many are done."""
        found = [each for notes in self._logbook.all_notes() for each in self.of(notes)]
        found.sort(key=lambda each: each.choice.judged.estimate.mean)
        single, solved = {each.key: each for each in found}, self._logbook.load(*_SOLVED)
        left = [each for key, each in single.items() if not solved.get(key)]
        left.sort(key=lambda each: -each.choice.judged.estimate.mean)
        return left, len(single) - len(left)

    def turn_of(self, mistake: Mistake) -> Turn | None:
        """None if its record has been damaged or changed since."""
        turn = self._read(mistake.notes).get(str(mistake.choice.place))
        if turn and _key(turn.position) == mistake.key:
            return turn
        why = f"the mistakes in {mistake.notes.file}, which has been changed"
        self._unreadable.setdefault(mistake.notes.name, (self._changed(mistake.notes), why))
        return None

    def mark(self, key: str, is_right: bool) -> None:
        self._logbook.keep(*_SOLVED, self._logbook.load(*_SOLVED) | {key: is_right})
