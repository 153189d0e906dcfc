"""How a player likes the table. What is changed on the page is kept for the next time."""

from collections.abc import Mapping
from contextlib import suppress

from analysis.errors import InputError, quoted
from analysis.model.settings import check_changes, check_value
from analysis.practice.board import BOARD, Json
from analysis.practice.logbook import Logbook
from analysis.reading.sheets.players import LONGEST_NAME
from simcore.parameters import Parameter

_KEPT = "own", "preferences"
_ON_THE_PAGE = {"limit": "the tutor's limit", "per_point": "the worth in money"}


def read_name(given: object) -> str:
    if not isinstance(given, str) or not given.isprintable() or len(given) > LONGEST_NAME:
        raise InputError(f"a name is one line of up to {LONGEST_NAME} letters, not {quoted(given)}")
    return given.strip()


class Preferences:
    def __init__(self, logbook: Logbook, for_now: Mapping[str, object]) -> None:
        self._logbook = logbook
        self._fields = {
            "tutor": Parameter(False),
            "limit": Parameter(logbook.game[BOARD].TUTOR_LIMIT, 0, 1000),
            "pace": Parameter(0.9, 0, 5),
            "four_colours": Parameter(False),
            "large_cards": Parameter(False),
            "per_point": Parameter(0.01, 0, 1e6),
        }
        self.values: Json = {"name": ""} | {key: e.default for key, e in self._fields.items()}
        with suppress(InputError):  # a file that was damaged
            self.values |= self._checked(logbook.load(*_KEPT))
        self.values |= self._checked(for_now)

    def _checked(self, changes: Mapping[str, object]) -> Json:
        others = {key: value for key, value in changes.items() if key != "name"}
        for key in _ON_THE_PAGE.keys() & others.keys():
            check_value(_ON_THE_PAGE[key], self._fields[key], others[key])
        name = {"name": read_name(changes["name"])} if "name" in changes else {}
        return {**check_changes("setting", self._fields, others), **name}

    def change(self, changes: Mapping[str, object]) -> None:
        checked = self._checked(changes)
        self._logbook.keep(*_KEPT, self._logbook.load(*_KEPT) | checked)
        self.values |= checked
