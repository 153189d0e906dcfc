"""What the table keeps beside a record: how to go on with the match, and what help was given."""

from dataclasses import dataclass, field
from typing import NamedTuple, Self

from analysis.practice.board import Json

UNAIDED, HINTED, TAKEN_BACK, SEEN_BEFORE = "unaided", "hinted", "taken back", "seen before"


class Place(NamedTuple):
    """Of a decision in its record."""

    deal: int
    number: int
    decision: int

    def __str__(self) -> str:
        return ":".join(map(str, self))

    @classmethod
    def read(cls, text: str) -> Self:
        return cls(*map(int, text.split(":")))


@dataclass
class Notes:
    """On a match at the table or, without a seed, on a record of a real evening."""

    name: str
    file: str
    """The record, within the folder."""
    begun: str
    rules: Json
    opponents: list[Json]
    player: str = ""
    seat: int = 0
    choices: dict[str, tuple[str, str]] = field(default_factory=dict)
    """By place, for each decision that left a choice: the move first chosen, and the help."""
    source: str = ""
    """The file that an evening came from, or the match whose cards are played again."""

    seed: int | None = None
    opening: Json = field(default_factory=dict)
    asked: str = ""
    """A digest of the options of the table that it was begun at."""
    touched: str = ""
    """When it was last on the table, and not yet over."""
    one_deal: bool = False
    answers: list[list[int]] = field(default_factory=list)
    """By deal, every seat's, as the stepper takes them."""
    hinted: bool = False
    """This and the next two are of the decision that is due."""
    held: str | None = None
    taken_back: list[str] = field(default_factory=list)
    result: str = ""
    """Empty until the match is over."""
    version: int = 0
    """Counts the changes, so that a message about an earlier state is known for one."""

    @property
    def is_evening(self) -> bool:
        return self.seed is None

    @property
    def against(self) -> str:
        return " and ".join(dict.fromkeys(each["name"] for each in self.opponents))
