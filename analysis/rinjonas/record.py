"""Rinjonas's `replay`: the record of a match, and how it is shown."""

from collections.abc import Iterator
from typing import Any

from analysis.display import Block, Grid, Heading, Lines
from analysis.replaying import MatchRecord, record_match
from analysis.rinjonas.description import RINJONAS, SUIT_WORDS, card_names, naming
from analysis.rules import Rules, RulesLike
from analysis.running.seating import Played
from analysis.sizes import Size
from analysis.strategies.lookup import StrategyLike
from simcore.cards import as_set
from simcore.rinjonas.pack import total_points
from simcore.rinjonas.rules import COSTLY_DASHES, LAST_TRICK_POINTS, SEATS, STEP, TRICKS
from simcore.rinjonas.settlement import HALVES
from simcore.rinjonas.tricks import trick_winner

_FINES = ("bower_fines", "trickless_fines")


def _tricks(table: Any) -> Iterator[tuple[int, int]]:
    """Each trick's winner and points."""
    leader = (int(table["dealer"]) + 1) % SEATS
    for number, cards in enumerate(table["plays"].reshape(TRICKS, SEATS).tolist(), 1):
        leader = (leader + cards.index(trick_winner(as_set(cards), cards[0]))) % SEATS
        yield leader, total_points(as_set(cards)) + LAST_TRICK_POINTS * (number == TRICKS)


def _deal(row: Any, table: Any) -> dict[str, Any]:
    names = naming(table)
    winners, worth = zip(*_tricks(table), strict=True)
    return {
        "dealer": int(row["dealer"]),
        "turned": names[row["turned"]],
        "hands": [card_names(cards, names) for cards in row["dealt"]],
        "discards": card_names(row["aside"], names),
        "discard_points": int(row["aside_points"]),
        "plays": [names[card] for card in table["plays"]],
        "trick_winners": list(winners),
        "trick_points": list(worth),
        **{key: row[key].tolist() for key in ("points", "tricks", "dashes", *_FINES)},
    }


def _match(played: Played, rules: Rules) -> dict[str, Any]:
    row = played.matches[0]
    return {
        "deals": [_deal(row, table) for row, table in zip(played.deals, played.log, strict=True)],
        **{key: row[key].tolist() for key in ("points", "dashes", *_FINES)},
        "settlement": (row["settlement"] / HALVES).tolist(),
        "cents": (row["stake"] / HALVES).tolist(),
    }


def _plays(deal: dict[str, Any]) -> Iterator[tuple[int, int, str]]:
    """Each card with its trick and its seat."""
    leaders = [deal["dealer"] + 1, *deal["trick_winners"]]
    for place, card in enumerate(deal["plays"]):
        trick, position = divmod(place, SEATS)
        yield trick, (leaders[trick] + position) % SEATS, card


def _trick_grid(deal: dict[str, Any]) -> Grid:
    cards = [[""] * SEATS for _ in range(TRICKS)]
    for trick, seat, card in _plays(deal):
        cards[trick][seat] = card + ("" if any(cards[trick]) else " led")
    rows = zip(cards, deal["trick_winners"], deal["trick_points"], strict=True)
    return Grid(
        ("trick", *(f"seat {seat}" for seat in range(SEATS)), "won by", "points"),
        [(number, *trick, winner, worth) for number, (trick, winner, worth) in enumerate(rows, 1)],
        "rlllr",
    )


def _signed(cents: float) -> str:
    return f"{cents:+g}" if cents else "0"


def _account(deal: dict[str, Any], seat: int) -> str:
    won = zip(deal["trick_winners"], deal["trick_points"], strict=True)
    terms = [str(points) for winner, points in won if winner == seat]
    if seat == deal["dealer"]:
        forfeited = not terms and deal["points"][seat] < deal["discard_points"]
        terms.append("0 (discards forfeited)" if forfeited else f"{deal['discard_points']} aside")
    notes = [f"{key.replace('_', ' ')} {deal[key][seat]:+}" for key in _FINES if deal[key][seat]]
    if deal["dashes"][seat]:
        notes.insert(0, f"dashes {deal['dashes'][seat]}")
    sum_up = f"Seat {seat}: {' + '.join(terms) or 'no trick'} = {deal['points'][seat]}"
    return "; ".join([sum_up, *notes])


class RinjonasRecord(MatchRecord):
    def _rows(self) -> list[dict[str, Any]]:
        return [
            {"deal": number, "trick": trick, "seat": seat, "card": card}
            | {"wins": seat == deal["trick_winners"][trick]}
            for number, deal in enumerate(self._record["deals"])
            for trick, seat, card in _plays(deal)
        ]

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
        record = self._record
        for number, deal in enumerate(record["deals"]):
            trumps = f"{deal['turned']} turned, {SUIT_WORDS[deal['turned'][1]]} trumps"
            yield Heading(f"Deal {number}: seat {deal['dealer']} deals; {trumps}")
            dealt = [f"Seat {seat}: {' '.join(cards)}" for seat, cards in enumerate(deal["hands"])]
            yield Lines([*dealt, f"The dealer lays aside {' '.join(deal['discards'])}."])
            yield _trick_grid(deal)
            last = f"The last trick includes its {LAST_TRICK_POINTS} points."
            yield Lines([last, *(_account(deal, seat) for seat in range(SEATS))])
        yield Heading("The settlement, in cents")
        rows = [
            (
                seat,
                " + ".join(str(deal["points"][seat]) for deal in record["deals"])
                + f" = {record['points'][seat]}",
                record["dashes"][seat],
                self._standing(seat),
                *(_signed(record[key][seat]) for key in ("settlement", *_FINES, "cents")),
            )
            for seat in range(SEATS)
        ]
        header = ("seat", "points", "dashes", "step", "paid", "bower", "trickless", "net")
        yield Grid(header, rows, "rrrlr")


def replay(
    *strategies: StrategyLike, seed: Size | None = None, match: Size = 0, rules: RulesLike = None
) -> RinjonasRecord:
    """One match of a run, move by move. The cards depend only on the seed and the match."""
    return RinjonasRecord(*record_match(RINJONAS, _match, strategies, rules, seed, match))
