"""Points given away after a knock, by melding or laying off badly."""

from typing import Any, NamedTuple


class Slip(NamedTuple):
    deal: int
    number: int
    """Of the knock, as the record counts its moves."""
    seat: int
    held: list[str]
    played: str
    """A phrase that follows "to", such as "lay off nothing"."""
    better: str
    table: Any
    """A copy of the engine's as the hand ended, before it was entered on the sheet."""
    best: Any
    """The same, with the `winner` and `points` that this seat's best melding would have given."""
