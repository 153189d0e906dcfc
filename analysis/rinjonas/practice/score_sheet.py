"""The score sheet of a match of Rinjonas at the table."""

from analysis.model.record import Record
from analysis.practice.board import Json, Seats
from analysis.reading.read_position import ME
from analysis.rinjonas.model.match import money, scored, signed, so_far, summed
from simcore.rinjonas.rules import DEALS, SEATS


def net(record: Record) -> tuple[int, float]:
    return so_far(record)["points"][ME], record.data["cents"][ME]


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
    sums_of_money = {
        "fines": sums["fines"],
        "settled": data.get("settlement"),
        "cents": data.get("cents"),
    }
    without = "trick taken" if record.rules["dashes"] == "trick" else "deal"
    cost = f"Three cost a loser {money(float(record.rules['pay_dashes']))}."
    return {
        "footnote": f"Each – is a dash, for a {without} without points. {cost}",
        "titles": [],
        "entries": entries + [("", *[""] * SEATS)] * (DEALS - len(entries)),
        "sums": [
            ("points", *sums["points"]),
            ("dashes", *sums["dashes"]),
            *((title, *map(signed, cents)) for title, cents in sums_of_money.items() if cents),
        ],
    }
