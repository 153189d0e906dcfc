"""The score sheet of a match of Rinjonas at the table."""

from collections.abc import Iterable

from analysis.model.record import Record
from analysis.practice.board import Json, Seats
from analysis.rinjonas.model.match import FACTS, Facts, signed
from analysis.rinjonas.reading.referee import FINES
from simcore.rinjonas.rules import DEALS, SEATS


def scored(deal: Json) -> list[Json]:
    if "points" not in deal:
        return []
    return [
        {"seat": seat, "points": deal["points"][seat], "dashes": deal["dashes"][seat]}
        | {"fines": sum(deal[key][seat] for key in FINES)}
        for seat in range(SEATS)
    ]


def summed(entries: Iterable[Json]) -> Facts:
    sums = {fact: [0] * SEATS for fact in FACTS}
    for entry in entries:
        for fact in FACTS:
            sums[fact][entry["seat"]] += entry[fact]
    return sums


def so_far(record: Record) -> Facts:
    won = (entry for deal in record.deals for entry in scored(deal))
    return summed([*record.data.get("before", ()), *won])


def paper(record: Record, seats: Seats) -> Json:
    data, sums, before = record.data, so_far(record), summed(record.data.get("before", ()))
    entries = [("earlier", *before["points"])] if any(before["points"]) else []
    for number, deal in enumerate(filter(scored, record.deals), 1):
        cells = (
            f"{own} {'–' * dashes}"
            for own, dashes in zip(deal["points"], deal["dashes"], strict=True)
        )
        entries.append(
            (f"deal {number}" if "before" not in data else "then", *map(str.strip, cells))
        )
    money = {"fines": sums["fines"], "settled": data.get("settlement"), "cents": data.get("cents")}
    return {
        "titles": [],
        "entries": entries + [("", *[""] * SEATS)] * (DEALS - len(entries)),
        "sums": [
            ("points", *sums["points"]),
            ("dashes", *sums["dashes"]),
            *((title, *map(signed, cents)) for title, cents in money.items() if cents),
        ],
    }
