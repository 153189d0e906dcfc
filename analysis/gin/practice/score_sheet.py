"""The Hollywood sheet of a match at the table."""

from collections.abc import Iterable
from itertools import zip_longest

from analysis.gin.model.score_sheet import ScoreSheet
from analysis.model.record import Record
from analysis.model.rules import Rules
from analysis.practice.board import Json, Seats
from simcore.gin.rules import SEATS


def scored(deal: Json) -> list[Json]:
    if deal.get("outcome") not in ("knock", "gin", "undercut"):
        return []
    knocker = deal["moves"][-1]["seat"]
    winner = 1 - knocker if deal["outcome"] == "undercut" else knocker
    return [{"seat": winner, "points": deal["points"][winner]}]


def sheet_after(rules: Rules, wins: Iterable[Json]) -> ScoreSheet:
    sheet = ScoreSheet(rules)
    for win in wins:
        sheet.enter(win["seat"], win["points"])
    return sheet


def paper(record: Record, seats: Seats) -> Json:
    """A score that the match began with is carried over as one line."""
    sheet, columns = (
        sheet_after(record.rules, record.data.get("before", ())),
        record.rules["columns"],
    )
    written = [[row["points"]] * bool(row["entries"]) for row in sheet.settlement()]
    for win in (win for hand in record.deals for win in scored(hand)):
        for column, total in sheet.enter(win["seat"], win["points"]).items():
            written[column * SEATS + win["seat"]].append(total)
    *bonuses, totals = (drawn := sheet.on_paper(seats.names, ())).sums
    return {
        "titles": [title.replace("column", "Game") for title in drawn.titles],
        "closers": [sheet.closer(column) for column in range(int(columns))],
        "entries": [("", *row) for row in zip_longest(*written, fillvalue="")],
        "sums": [*bonuses, totals] if bonuses else [],
        "totals": record.data["totals"],
    }
