"""Rinjonas's `sheet`: who pays whom, from each deal's points, dashes and fines."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import combinations, permutations, product
from typing import Any

import numpy as np

from analysis.display import Block, Grid, Lines, Sheet, counted
from analysis.errors import quoted
from analysis.rinjonas.description import RINJONAS
from analysis.rules import Rules, RulesLike, read_rules
from analysis.sheets.cells import NOTHING
from analysis.sheets.evening import Evening
from analysis.sheets.expectation import Position, read_request
from analysis.sheets.players import Players, find_players, read_names
from analysis.sheets.source import SheetLike, read_sheet
from analysis.sheets.table import Layout, Row
from analysis.sizes import Size
from analysis.strategies.lookup import StrategyLike
from simcore.cards import as_set
from simcore.engine import NOBODY
from simcore.records import Array, blank
from simcore.rinjonas.finish import FINISHING
from simcore.rinjonas.pack import BLANKS, numbers, total_points
from simcore.rinjonas.rules import COSTLY_DASHES, DEAL_POINTS, DEALS, LAID_ASIDE, SEATS, TRICKS
from simcore.rinjonas.settlement import HALVES, best_total, payment, settlement, trickless_fine
from simcore.rinjonas.tricks import may_lay_aside

_FACTS = ("points", "dashes", "fines")
_LAYOUT = Layout(
    ("deal", "player", "points"), ("dashes", "fines", "match"), "player", ("player", *_FACTS)
)
_LARGEST_FINE = 10_000
_MOST_BLANK_TRICKS = BLANKS.bit_count() // SEATS
_STROKES = re.compile(r"[-–—]{2,}|[- –—]{3,}|\|+")


def _signed(cents: float) -> str:
    return f"{cents:+.12g}" if cents else "0"


def _money(cents: float) -> str:
    return f"{cents:.12g} cent{'' if cents == 1 else 's'}"


def _transfers(cents: dict[str, float]) -> list[dict[str, Any]]:
    """Among three, one player alone pays or one alone collects, so this is the shortest way."""
    return [
        {"from": payer, "to": payee, "cents": min(-cents[payer], cents[payee])}
        for payer, payee in permutations(cents, 2)
        if cents[payer] < 0 < cents[payee]
    ]


def _paying(cents: dict[str, float]) -> str:
    paid = [f"{t['from']} pays {t['to']} {_money(t['cents'])}" for t in _transfers(cents)]
    return f"{'; '.join(paid) or 'nobody pays'}."


@dataclass
class _Match:
    rules: Rules
    players: Sequence[str]
    deals: list[dict[str, list[int]]] = field(default_factory=list)
    """Each fact, by seat."""

    @property
    def finished(self) -> bool:
        return len(self.deals) == DEALS

    def _sum(self, fact: str) -> Array:
        return np.array([deal[fact] for deal in self.deals], np.int64).sum(axis=0)

    def _settlement(self) -> list[float]:
        if not self.finished:
            return [0.0] * SEATS
        score = self.rules._packed(), self._sum("points"), self._sum("dashes")
        return [settlement(*score, seat) / HALVES for seat in range(SEATS)]

    @property
    def amounts(self) -> list[float]:
        return (self._sum("fines") + self._settlement()).tolist()

    def position(self, dealer: int) -> Position:
        start = blank(FINISHING.table, 1)
        start["number"], start["dealer"] = len(self.deals), dealer
        start["totals"], start["dashes"] = self._sum("points"), self._sum("dashes")
        start["bower_fines"] = self._sum("fines")  # of both kinds, as only their sum matters
        if dealer == NOBODY:
            return Position(FINISHING, start, "The next dealer is drawn; name one with --dealer.")
        order = ", ".join(self.players)
        return Position(FINISHING, start, f"{self.players[dealer]} deals next; play goes {order}.")

    def _named(self, values: Sequence[Any]) -> dict[str, Any]:
        return dict(zip(self.players, values, strict=True))

    def rows(self) -> list[dict[str, Any]]:
        columns = {fact: self._sum(fact).tolist() for fact in _FACTS}
        columns |= {"settlement": self._settlement(), "cents": self.amounts}
        return [
            {"player": player, **{key: values[seat] for key, values in columns.items()}}
            for seat, player in enumerate(self.players)
        ]

    def to_dict(self) -> dict[str, Any]:
        return {
            "finished": self.finished,
            "deals": [{fact: self._named(deal[fact]) for fact in _FACTS} for deal in self.deals],
            **{fact: self._named(self._sum(fact).tolist()) for fact in _FACTS},
            "settlement": self._named(self._settlement()),
            "cents": self._named(self.amounts),
        }

    def _outcome(self) -> Iterator[str]:
        points, dashes = self._sum("points"), self._sum("dashes")
        best, winners = best_total(points)
        leaders = " and ".join(
            name for name, own in self._named(points.tolist()).items() if own == best
        )
        if not self.finished:
            lead = f"{leaders} lead{'s' * (winners == 1)} with {best}"
            yield f"The match is unfinished: after {len(self.deals)} of {DEALS} deals, {lead}."
            yield f"Only fines are due so far: {_paying(self._named(self.amounts))}"
            return
        yield f"{leaders} {'wins' if winners == 1 else 'tie'} with {best} points."
        for player, own, marks in zip(self.players, points, dashes, strict=True):
            if own < best:
                why = counted(marks, "dash") if marks >= COSTLY_DASHES else counted(own, "point")
                cents = _money(payment(self.rules._packed(), own, marks))
                yield f"{player} owes {cents} for {why}{', which they share' * (winners > 1)}."
        fined = "With the fines" if self._sum("fines").any() else "In all"
        yield f"{fined}: {_paying(self._named(self.amounts))}"

    def blocks(self) -> Iterator[Block]:
        rows = [
            (
                row["player"],
                *(deal["points"][seat] for deal in self.deals),
                row["points"],
                row["dashes"],
                *(_signed(row[key]) for key in ("fines", "settlement", "cents")),
            )
            for seat, row in enumerate(self.rows())
        ]
        deals = (f"deal {number + 1}" for number in range(len(self.deals)))
        header = ("player", *deals, *_FACTS, "settled", "net cents")
        _, *lines = zip(header, *rows, strict=True)
        played = len(self.deals)
        yield Sheet([""], self.players, lines[:played], lines[played:], [Grid(header, rows, "lr")])
        yield Lines(list(self._outcome()))


class RinjonasEvening(Evening[_Match]):
    """Each match's settlement, and the players' net cents."""

    def to_dict(self) -> dict[str, Any]:
        return {**super().to_dict(), "payments": _transfers(self._amounts())}

    def _amount_name(self) -> str:
        return "cents"

    def _amount_text(self, amount: float) -> str:
        return _signed(amount)

    def _verdict(self) -> Block:
        return f"For the evening: {_paying(self._amounts())}"


class _Referee:
    """Refuses deals that cannot be settled, and notes those that could not have been played."""

    def __init__(self, rules: Rules, notes: list[str]) -> None:
        self._rules, self._notes = rules, notes
        self._forfeits = self._discard_values() if rules["trickless_forfeits"] else set()
        self._fines = self._possible_fines()

    def _discard_values(self) -> set[int]:
        cards, packed = numbers(0, False).values(), self._rules._packed()
        pairs = map(as_set, combinations(cards, LAID_ASIDE))
        return {total_points(two) for two in pairs if may_lay_aside(packed, as_set(cards), two)}

    def _possible_fines(self) -> set[tuple[int, ...]]:
        packed, bower = self._rules._packed(), int(self._rules["bower_fine"])
        return {
            tuple(trickless_fine(packed, np.array(tricks), at) + caught[at] for at in range(SEATS))
            for tricks in product((0, 1), repeat=SEATS)
            for caught in {(0,) * SEATS, *permutations((bower, 0, -bower))}
        }

    def _dashes(self, row: Row, points: int) -> int:
        if _STROKES.fullmatch(row["dashes"]):
            row = replace(row, cells={"dashes": str(len(row["dashes"].replace(" ", "")))})
        elif row["dashes"] and row["dashes"] in NOTHING:
            raise row.refusal(f"{quoted(row['dashes'])} may be one dash or none; write 1 or 0")
        written = row.number("dashes", 0, TRICKS - 1) if row["dashes"] else 0
        if self._rules["dashes"] == "trick":
            return written
        if written > (points == 0):
            raise row.refusal("these rules give one dash for a deal without points, and no other")
        return int(points == 0)

    def _check_total(self, row: Row, points: Sequence[int]) -> None:
        lost = DEAL_POINTS - sum(points)
        if lost and not (lost in self._forfeits and 0 in points):
            unless = ", less any discards that a dealer with 0 forfeits" * bool(self._forfeits)
            terms = " + ".join(map(str, points))
            raise row.refusal(
                f"the deal totals {terms} = {sum(points)}, but must total {DEAL_POINTS}{unless}"
            )

    def _doubts(self, points: list[int], dashes: list[int], fines: list[int]) -> Iterator[str]:
        if tuple(fines) not in self._fines:
            yield f"these rules cannot give the fines {', '.join(map(_signed, fines))}"
        if self._rules["dashes"] == "trick":
            if sum(dashes) > _MOST_BLANK_TRICKS:
                yield f"a deal has cards for only {_MOST_BLANK_TRICKS} dashes"
            trickless = (0, 0) in zip(points, dashes, strict=True)
            if trickless and self._rules["trickless_fine"] and not any(fines):
                yield "a player with no points and no dash took no trick, but paid no fine"

    def read(self, rows: dict[int, Row]) -> dict[str, list[int]]:
        """One deal, from its rows by seat."""
        first, *_, last = rows.values()
        span = Row(f"{first.place} to {last.place.rpartition(', ')[2]}", {})
        seated = [rows[seat] for seat in range(SEATS)]
        points = [
            0 if row["points"] in NOTHING[1:] else row.number("points", 0, DEAL_POINTS)
            for row in seated
        ]
        dashes = [self._dashes(row, own) for row, own in zip(seated, points, strict=True)]
        fines = [
            0 if row["fines"] in NOTHING else row.number("fines", -_LARGEST_FINE, _LARGEST_FINE)
            for row in seated
        ]
        self._check_total(span, points)
        if sum(fines):
            raise span.refusal(
                f"the fines add up to {_signed(sum(fines))}, not 0; "
                "write cents received as 5 and cents paid as -5"
            )
        for doubt in self._doubts(points, dashes, fines):
            self._notes.append(f"Scored as written, though {doubt} ({span.place}).")
        return dict(zip(_FACTS, (points, dashes, fines), strict=True))


_Series = dict[int, dict[int, Row]]
"""Rows by the number of their deal, then by seat."""


def _series(rows: Sequence[Row], players: Players) -> list[_Series]:
    """Cut where the match column changes or, without one, where the deals' numbers start again."""
    series: list[_Series] = []
    label, deal = "", None
    for at, row in enumerate(rows):
        if "deal" not in row.cells:
            deal = at // SEATS + 1
        elif row["deal"] or deal is None:  # a blank continues the deal above, as merged cells do
            deal = row.count("deal")
        seat = players.seat(row, "player")
        if not series or row["match"].casefold() not in ("", label):
            series.append({})
            label = row["match"].casefold()
        elif seat in series[-1].get(deal, {}):
            whole = sum(map(len, series[-1].values())) % (SEATS * DEALS) == 0
            if label or not whole:
                raise row.refusal(
                    f"{quoted(row['player'])} is in deal {deal} twice, "
                    "or a new match starts before the last is finished"
                )
            series.append({})
        series[-1].setdefault(deal, {})[seat] = row
    return series


def _score(rules: Rules, rows: Sequence[Row], players: Players, notes: list[str]) -> list[_Match]:
    referee, last = _Referee(rules, notes), 0
    matches: list[_Match] = []
    for series in _series(rows, players):
        for at, (number, deal) in enumerate(sorted(series.items())):
            row = next(iter(deal.values()))
            if number != last + 1 and (at or number > 1):
                raise row.refusal(f"deal {number} has no deal {number - 1} before it")
            if len(deal) < SEATS:
                absent = [name for seat, name in enumerate(players.names) if seat not in deal]
                who = quoted(absent[0]) if absent else f"each of {SEATS} players"
                raise row.refusal(f"deal {number} needs a row for {who}")
            if at % DEALS == 0:
                if matches and not matches[-1].finished:
                    raise row.refusal("a new match starts here, but the one above is unfinished")
                if at and any(
                    each["match"] for first in series.values() for each in first.values()
                ):
                    raise row.refusal(f"this match already has its {DEALS} deals")
                matches.append(_Match(rules, players.names))
            matches[-1].deals.append(referee.read(deal))
            last = number
    return matches


def sheet(
    *entries: SheetLike,
    players: str | Sequence[str] | None = None,
    rules: RulesLike = None,
    encoding: str | None = None,
    worksheet: str | None = None,
    expect: bool = False,
    strategy: StrategyLike | Sequence[StrategyLike] | None = None,
    dealer: str | None = None,
    matches: Size | None = None,
    seed: Size | None = None,
    workers: Size | None = None,
) -> RinjonasEvening:
    """Settle an evening: `sheet("evening.csv")` or `sheet("Ana:70:0:5 Bo:50:1:-5 Cy:30")`.

    A file or DataFrame has the columns deal, player, points and optionally dashes and fines
    (cents received, negative if paid). With `expect`, an unfinished match is played out
    `matches` times by `strategy`: one for all players, or one for each.
    """
    checked, named = read_rules(RINJONAS, rules), read_names(RINJONAS, players)
    request = read_request(checked, expect, strategy, dealer, matches, seed, workers)
    rows = read_sheet(entries, _LAYOUT, encoding, worksheet, named)
    notes: list[str] = []
    seated = find_players(RINJONAS, rows, "player", named)
    scored, expectation = _score(checked, rows, seated, notes), None
    if request and scored[-1].finished:
        notes.append("The match is finished, so there is nothing to estimate.")
    elif request:
        position = scored[-1].position(NOBODY if dealer is None else seated.dealer(dealer))
        expectation = request.run(position, seated.names)
    return RinjonasEvening(checked, seated.names, scored, notes, expectation)
