"""The score sheet of a match of Rinjonas at the table."""

from analysis.model.record import Record
from analysis.practice.board import Json, Seats
from analysis.rinjonas.model.match import scored, signed, so_far, summed
from simcore.rinjonas.rules import DEALS, SEATS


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
