"""One match of a real evening of Rinjonas, as it is settled and shown."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import permutations
from typing import Any, TypeAlias

import numpy as np

from analysis.blocks import Block, Grid, Lines, Sheet, counted
from analysis.model.match import Match, Resumption
from analysis.model.record import Record
from analysis.model.rules import Rules
from simcore.engine import NOBODY
from simcore.records import Array, blank
from simcore.rinjonas.rules import COSTLY_DASHES, DEALS, SEATS
from simcore.rinjonas.settlement import HALVES, best_total, payment, settlement
from simcore.rinjonas.table import Table

FINES = ("bower_fines", "trickless_fines")
FACTS = ("points", "dashes", "fines")
Facts: TypeAlias = dict[str, list[int]]
"""Each fact, by seat."""


def scored(deal: dict[str, Any]) -> list[dict[str, Any]]:
    """A finished deal of a record, as entries of its `before`."""
    if "points" not in deal:
        return []
    return [
        {"seat": seat, "points": deal["points"][seat], "dashes": deal["dashes"][seat]}
        | {"fines": sum(deal[key][seat] for key in FINES)}
        for seat in range(SEATS)
    ]


def summed(entries: Iterable[dict[str, Any]]) -> Facts:
    sums = {fact: [0] * SEATS for fact in FACTS}
    for entry in entries:
        for fact in FACTS:
            sums[fact][entry["seat"]] += entry[fact]
    return sums


def so_far(record: Record) -> Facts:
    won = (entry for deal in record.deals for entry in scored(deal))
    return summed([*record.data.get("before", ()), *won])


def signed(cents: float) -> str:
    return f"{cents:+.12g}" if cents else "0"


def money(cents: float) -> str:
    return f"{cents:.12g} cent{'' if cents == 1 else 's'}"


def owed(rules: Rules, points: int, dashes: int) -> str:
    """What a loser pays, and why."""
    why = counted(dashes, "dash") if dashes >= COSTLY_DASHES else counted(points, "point")
    return f"{money(payment(rules.packed(), points, dashes))} for {why}"


def transfers(cents: dict[str, float]) -> list[dict[str, Any]]:
    """With as few payments as there can be: first those that settle two players at once."""
    left, paid = dict(cents), []
    pairs = sorted(permutations(cents, 2), key=lambda pair: cents[pair[0]] != -cents[pair[1]])
    for payer, payee in pairs:
        if (amount := min(-left[payer], left[payee])) > 0:
            paid.append({"from": payer, "to": payee, "cents": amount})
            left[payer] += amount
            left[payee] -= amount
    return paid


def paying(cents: dict[str, float]) -> str:
    paid = [f"{t['from']} pays {t['to']} {money(t['cents'])}" for t in transfers(cents)]
    return f"{'; '.join(paid) or 'nobody pays'}."


@dataclass
class RinjonasMatch(Match):
    rules: Rules
    players: Sequence[str]
    deals: list[Facts] = field(default_factory=list)
    totalled: int = 0
    """How many deals, before those, are known by their totals alone."""
    _beside: list[Facts] = field(default_factory=list)

    def add(self, facts: Facts, deals: int) -> None:
        """One deal, the totals of several, or facts that belong to no single deal."""
        (self.deals if deals == 1 else self._beside).append(facts)
        self.totalled += deals * (deals > 1)

    @property
    def _played(self) -> int:
        return self.totalled + len(self.deals)

    @property
    def finished(self) -> bool:
        return self._played == DEALS

    def total(self, fact: str) -> Array:
        parts = [facts[fact] for facts in (*self._beside, *self.deals) if fact in facts]
        return np.array([[0] * SEATS, *parts], np.int64).sum(axis=0)

    def _settlement(self) -> list[float]:
        if not self.finished:
            return [0.0] * SEATS
        score = self.rules.packed(), self.total("points"), self.total("dashes")
        return [settlement(*score, seat) / HALVES for seat in range(SEATS)]

    @property
    def amounts(self) -> list[float]:
        return (self.total("fines") + self._settlement()).tolist()

    def tallies(self) -> list[Sequence[float]]:
        return [self.amounts, self._settlement(), self.total("points").tolist()]

    def resumption(self, dealer: int) -> Resumption:
        start = blank(Table, 1)
        start["number"], start["dealer"] = self._played, dealer
        start["totals"], start["dashes"] = self.total("points"), self.total("dashes")
        start["bower_fines"] = self.total("fines")  # of both kinds, as only their sum matters
        if dealer == NOBODY:
            return Resumption(start, "The next dealer is drawn; name one with --dealer.")
        order = ", ".join(self.players)
        return Resumption(start, f"{self.players[dealer]} deals next; play goes {order}.")

    def _named(self, values: Sequence[Any]) -> dict[str, Any]:
        return dict(zip(self.players, values, strict=True))

    def rows(self) -> list[dict[str, Any]]:
        columns = {fact: self.total(fact).tolist() for fact in FACTS}
        columns |= {"settlement": self._settlement(), "cents": self.amounts}
        return [
            {"player": player, **{key: values[seat] for key, values in columns.items()}}
            for seat, player in enumerate(self.players)
        ]

    def to_dict(self) -> dict[str, Any]:
        return {
            "finished": self.finished,
            "deals": [{fact: self._named(deal[fact]) for fact in FACTS} for deal in self.deals],
            **{fact: self._named(self.total(fact).tolist()) for fact in FACTS},
            "settlement": self._named(self._settlement()),
            "cents": self._named(self.amounts),
        }

    def _outcome(self) -> Iterator[str]:
        points, dashes = self.total("points"), self.total("dashes")
        best, winners = best_total(points)
        leaders = " and ".join(
            name for name, own in self._named(points.tolist()).items() if own == best
        )
        if not self.finished:
            lead = f"{leaders} lead{'s' * (winners == 1)} with {best}"
            yield f"The match is unfinished: after {self._played} of {DEALS} deals, {lead}."
            yield f"Only fines are due so far: {paying(self._named(self.amounts))}"
            return
        yield f"{leaders} {'wins' if winners == 1 else 'tie'} with {best} points."
        for player, own, marks in zip(self.players, points, dashes, strict=True):
            if own < best:
                shared = ", which they share" * (winners > 1)
                yield f"{player} owes {owed(self.rules, own, marks)}{shared}."
        fined = "With the fines" if self.total("fines").any() else "In all"
        yield f"{fined}: {paying(self._named(self.amounts))}"

    def blocks(self) -> Iterator[Block]:
        rows = [
            (
                row["player"],
                *(deal["points"][seat] for deal in self.deals),
                row["points"],
                row["dashes"],
                *(signed(row[key]) for key in ("fines", "settlement", "cents")),
            )
            for seat, row in enumerate(self.rows())
        ]
        deals = (f"deal {self.totalled + number + 1}" for number in range(len(self.deals)))
        header = ("player", *deals, *FACTS, "settled", "net cents")
        _, *lines = zip(header, *rows, strict=True)
        played = len(self.deals)
        yield Sheet([""], self.players, lines[:played], lines[played:], [Grid(header, rows, "lr")])
        yield Lines(list(self._outcome()))
