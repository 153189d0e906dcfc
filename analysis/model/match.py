"""A match of a real evening, as far as its score sheet tells."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from analysis.blocks import Block
from simcore.records import Array


class Resumption(NamedTuple):
    """Where a match stands, as its game's match loop takes it."""

    start: Array
    dealing: str
    """Who deals next, in words."""


class Match(ABC):
    players: Sequence[str]
    """By seat. Others of the evening sit out."""

    @property
    @abstractmethod
    def finished(self) -> bool: ...

    @property
    @abstractmethod
    def amounts(self) -> Sequence[float]:
        """By seat, what the match adds to the evening."""

    @abstractmethod
    def tallies(self) -> list[Sequence[float]]:
        """By seat, each kind of sum that people write below a match."""

    @abstractmethod
    def resumption(self, dealer: int) -> Resumption:
        """With this seat to deal next, or NOBODY."""

    @abstractmethod
    def to_dict(self) -> dict[str, Any]: ...

    @abstractmethod
    def rows(self) -> list[dict[str, Any]]: ...

    @abstractmethod
    def blocks(self) -> Iterator[Block]: ...
