"""The Hollywood sheet of a match at the table."""

from analysis.gin.model.score_sheet import ScoreSheet
from analysis.model.record import Record
from analysis.practice.board import Json, Seats


def scored(deal: Json) -> list[Json]:
    if deal.get("outcome") not in ("knock", "gin", "undercut"):
        return []
    knocker = deal["moves"][-1]["seat"]
    winner = 1 - knocker if deal["outcome"] == "undercut" else knocker
    return [{"seat": winner, "points": deal["points"][winner]}]


def net(record: Record) -> tuple[int, float]:
    mine, theirs = record.data["totals"]
    return mine - theirs, mine - theirs


def paper(record: Record, seats: Seats) -> Json:
    """A score that the match began with is carried over as one line."""
    sheet = ScoreSheet(record.rules, record.data.get("sheet"))
    for win in record.data.get("before", ()):
        sheet.enter(win["seat"], win["points"])
    sheet.carry_over()
    for win in (win for hand in record.deals for win in scored(hand)):
        sheet.enter(win["seat"], win["points"])
    *bonuses, totals = (drawn := sheet.on_paper(seats.names, ())).sums
    return {
        "titles": [title.replace("column", "Game") for title in drawn.titles],
        "closers": [sheet.closer(column) for column in range(len(drawn.titles))],
        "entries": drawn.entries,
        "sums": [*bonuses, totals] if bonuses else [],
        "totals": record.data["totals"],
    }
