"""Holding a record to the rules, by playing it through on the game's stepper."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, ClassVar, NamedTuple, Self

from analysis.errors import quoted
from analysis.model.game import Side
from analysis.model.position import Move, Position
from analysis.model.rules import Rules
from analysis.model.slip import Slip
from analysis.reading.read_position import UNKNOWN
from analysis.reading.records.record_field import Field
from analysis.reading.records.record_text import RecordText


class Stop(NamedTuple):
    """The stepper stands just before a decision."""

    number: int
    known: bool
    """Whether the record has all the cards that the seat has seen."""
    move: Move | None
    pending: bool = False
    """Whether the record breaks off here."""


def require_once(listed: Sequence[tuple[Field, Sequence[str]]]) -> None:
    """No card may be dealt twice."""
    seen: set[str] = set()
    for part, cards in listed:
        if twice := seen.intersection(cards) - {UNKNOWN}:
            raise part.refusal(f"{min(twice)} is dealt twice")
        seen.update(cards)


class Referee(ABC):
    """One pass over a record. It refuses whatever is impossible, and fills `body` as it goes."""

    TEXT: ClassVar[type[RecordText]]
    HALVES: ClassVar[Mapping[str, int]] = {}
    """The decisions that share the number of one move."""
    SCORE: ClassVar[tuple[str, ...]] = ("before",)
    """The match's keys that give the score at its beginning."""
    DERIVED: ClassVar[tuple[str, ...]]
    """The match's keys that follow from its moves."""

    def __init__(self, rules: Rules, record: Field, players: Sequence[str]) -> None:
        self.rules, self.record, self.names = rules, record, players
        self.stepper = rules.stepper()
        self.table = self.stepper.table
        self.who = [
            f"seat {seat}" + ("" if name == f"seat {seat}" else f" ({quoted(name)})")
            for seat, name in enumerate(players)
        ]
        self.body: dict[str, Any] = {}
        self.slips: list[Slip] = []

    def stops(self) -> Iterator[tuple[int, Stop]]:
        """Each with the place of its deal in the record."""
        word = self.rules.game.deal
        self.body |= self.start()
        deals, facts = self.record[f"{word}s"].items(), list[dict[str, Any]]()
        if not deals:
            raise self.record.refusal(f"the record has no {word}")
        for place, deal in enumerate(deals):
            if place and deal["position"].given:
                raise deal["position"].refusal(f"only the first {word} can begin at a position")
            facts.append({})
            for stop in self.follow(deal, place, facts[-1]):
                yield place, stop
            if "points" not in facts[-1] and deal is not deals[-1]:
                raise deal.refusal(f"{self.lacks(facts[-1])}, but another {word} follows")
        self.body |= {f"{word}s": facts, **self.result()}
        self.record.confirm(self.body, self.DERIVED)

    def through(self) -> Self:
        """At the end of the record."""
        for _ in self.stops():
            pass
        return self

    def seat_dealer(self, deal: Field, place: int) -> int:
        """After the first deal, the table knows whose deal it is."""
        dealer, due = deal["dealer"].number(0, len(self.who) - 1), int(self.table["dealer"])
        if place and dealer != due:
            raise deal["dealer"].refusal(
                f"under {quoted(self.rules.name)} rules {self.who[due]} deals now, "
                f"not {self.who[dealer]}"
            )
        return dealer

    def lacks(self, facts: Mapping[str, Any]) -> str:
        """Why a deal has no points."""
        return "it breaks off"

    @abstractmethod
    def position(self) -> Position:
        """At the present stop."""

    @abstractmethod
    def start(self) -> dict[str, Any]:
        """Put the score from before the record on the table, and return its keys checked."""

    @abstractmethod
    def follow(self, deal: Field, place: int, facts: dict[str, Any]) -> Iterator[Stop]:
        """Play a deal through, and write it into the facts as `replay` would."""

    @abstractmethod
    def result(self) -> dict[str, Any]:
        """The match's own facts, at the end of the record."""


REFEREE = Side[type[Referee]]("records")
