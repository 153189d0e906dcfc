"""Rinjonas's `replay`: the record of a match, and how it is shown."""

from collections.abc import Iterator, Sequence
from typing import Any

from analysis.blocks import Block, Grid, Heading, Lines
from analysis.rinjonas.model.cards import SUIT_WORDS
from analysis.rinjonas.model.match import FINES, signed
from analysis.rinjonas.reading.record_text import plays_of
from analysis.rinjonas.reading.referee import deal_facts
from analysis.running.seating import Played
from analysis.scoring.replay_result import Replay, Replaying
from simcore.rinjonas.rules import COSTLY_DASHES, LAST_TRICK_POINTS, SEATS, STEP
from simcore.rinjonas.settlement import HALVES


def _describe_match(played: Played) -> dict[str, Any]:
    """The body of a simulated match's record."""
    row = played.matches[0]
    return {
        "deals": list(map(deal_facts, played.log)),
        **{key: row[key].tolist() for key in ("points", "dashes", *FINES)},
        "settlement": (row["settlement"] / HALVES).tolist(),
        "cents": (row["stake"] / HALVES).tolist(),
    }


def _trick_grid(deal: dict[str, Any], names: Sequence[str]) -> Grid:
    rows: dict[int, list[object]] = {}
    for move, trick, seat, card in plays_of(deal):
        cell = f"{move:>2}. {card}" + ("" if trick in rows else " led")
        rows.setdefault(trick, [""] * SEATS)[seat] = cell
    winners = [names[seat] for seat in deal["trick_winners"]]
    results = dict(enumerate(zip(winners, deal["trick_points"], strict=True)))
    return Grid(
        ("trick", *names, "won by", "points"),
        [(trick + 1, *cells, *results.get(trick, ("", ""))) for trick, cells in rows.items()],
        "rllllr",
    )


def _account(deal: dict[str, Any], seat: int) -> str:
    won = zip(deal["trick_winners"], deal["trick_points"], strict=True)
    terms = [str(points) for winner, points in won if winner == seat]
    if seat == deal["dealer"]:
        forfeited = not terms and deal["points"][seat] < deal["discard_points"]
        terms.append("0 (discards forfeited)" if forfeited else f"{deal['discard_points']} aside")
    notes = [f"{key.replace('_', ' ')} {deal[key][seat]:+}" for key in FINES if deal[key][seat]]
    if deal["dashes"][seat]:
        notes.insert(0, f"dashes {deal['dashes'][seat]}")
    sum_up = f": {' + '.join(terms) or 'no trick'} = {deal['points'][seat]}"
    return "; ".join([sum_up, *notes])


class RinjonasReplay(Replay):
    def _rows(self) -> list[dict[str, Any]]:
        return [
            {"deal": number, "move": move, "trick": trick, "seat": seat, "card": card}
            | {"wins": [seat] == deal["trick_winners"][trick : trick + 1]}
            for number, deal in enumerate(self._deals)
            for move, trick, seat, card in plays_of(deal)
        ]

    def _deal_blocks(self, number: int, deal: dict[str, Any]) -> Iterator[Block]:
        trumps = f"{deal['turned']} turned, {SUIT_WORDS[deal['turned'][1]]} trumps"
        yield Heading(self._about(deal["dealer"], f" deals; {trumps}", f"Deal {number}: "))
        lines = self._holdings(deal["hands"])
        if "discards" in deal:
            aside = f" lays aside {' '.join(deal['discards'])}."
            lines.append(self._about(deal["dealer"], aside, "Move 0: "))
        if "position" in deal:
            lines.append(
                f"The record begins at the position before move {deal['position']['move']}."
            )
        yield Lines(lines)
        if deal["plays"]:
            yield _trick_grid(deal, self._names)
        if "points" in deal:
            last = f"The last trick includes its {LAST_TRICK_POINTS} points."
            yield Lines([last, *(self._about(seat, _account(deal, seat)) for seat in range(SEATS))])

    def _standing(self, seat: int) -> str:
        totals = self._record["points"]
        if totals[seat] == max(totals):
            return "wins" if totals.count(totals[seat]) == 1 else "ties"
        if self._record["dashes"][seat] >= COSTLY_DASHES:
            return "dashes"
        step = totals[seat] // STEP * STEP
        if step >= 3 * STEP:
            return f"{3 * STEP} or more"
        return f"{max(step, 1)} to {step + STEP - 1}" if totals[seat] else "no points"

    def _blocks(self) -> Iterator[Block]:
        yield from self._opening()
        record, before = self._record, self._record.get("before", [])
        if before:
            header = ("player", "earlier points", "dashes", "fines")
            named = [entry | {"seat": self._names[entry["seat"]]} for entry in before]
            yield Grid(header, [list(entry.values()) for entry in named], "lr")
        for number, deal in enumerate(self._deals):
            yield from self._deal_blocks(number, deal)
        yield from self._settlement() if "cents" in record else ["The record breaks off here."]

    def _terms(self, seat: int) -> list[int]:
        earlier = [entry["points"] for entry in self._record.get("before", ())]
        return [*earlier[seat : seat + 1], *(deal["points"][seat] for deal in self._deals)]

    def _settlement(self) -> Iterator[Block]:
        record = self._record
        yield Heading("The settlement, in cents")
        rows = [
            (
                self._names[seat],
                " + ".join(map(str, self._terms(seat))) + f" = {record['points'][seat]}",
                record["dashes"][seat],
                self._standing(seat),
                *(signed(record[key][seat]) for key in ("settlement", *FINES, "cents")),
            )
            for seat in range(SEATS)
        ]
        header = ("player", "points", "dashes", "step", "paid", "bower", "trickless", "net")
        yield Grid(header, rows, "lrrlr")
        if any(entry["fines"] for entry in record.get("before", ())):
            yield "The net cents include the earlier fines."


REPLAYING = Replaying(_describe_match, RinjonasReplay)
