"""Checking a record of Rinjonas: each deal, and the settlement."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from analysis.records.part import Part, padded
from analysis.records.reading import Reading, Stop, require_once
from analysis.rinjonas.description import card_names, naming
from analysis.rinjonas.positions import standing
from analysis.rinjonas.records.following import (
    DEALERS_CARDS,
    Following,
    Misplay,
    Told,
    players_of,
    require_in_pack,
)
from analysis.rules import Rules
from simcore.cards import as_set
from simcore.rinjonas.pack import total_points
from simcore.rinjonas.rules import DEALS, LAID_ASIDE, LAST_TRICK_POINTS, PLAYS, SEATS, TRICKS
from simcore.rinjonas.settlement import HALVES, settlement
from simcore.rinjonas.view import left_of

FINES = ("bower_fines", "trickless_fines")
_RESULTS = ("discard_points", "trick_winners", "trick_points", "points", "tricks", "dashes", *FINES)


def play_facts(table: Any) -> dict[str, Any]:
    """The cards played so far, and each finished trick's winner and points."""
    names, plays = naming(table), table["plays"][: int(table["played"]).bit_count()].tolist()
    ends = range(SEATS, len(plays) + 1, SEATS)
    return {
        "plays": [names[card] for card in plays],
        "trick_winners": players_of(plays, int(table["dealer"]))[SEATS::SEATS],
        "trick_points": [
            total_points(as_set(plays[end - SEATS : end])) + LAST_TRICK_POINTS * (end == PLAYS)
            for end in ends
        ],
    }


def _in_pack(part: Part, cards: list[str]) -> list[str]:
    with part.blamed():
        require_in_pack(cards)
    return cards


def _told(deal: Part, dealer: int) -> Told:
    turned = _in_pack(deal["turned"], [deal["turned"].card()])[0]
    parts = deal["hands"].items(SEATS)
    sizes = [DEALERS_CARDS if seat == dealer else TRICKS for seat in range(SEATS)]
    hands = [_in_pack(part, part.known_of(size)) for part, size in zip(parts, sizes, strict=True)]
    require_once(list(zip(parts, hands, strict=True)))
    if deal["plays"][PLAYS].given:
        raise deal["plays"][PLAYS].refusal(f"the deal is over after {PLAYS} cards")
    plays = [_in_pack(part, [part.card()])[0] for part in deal["plays"].items()]
    aside = None
    if plays or deal["discards"].value not in (None, []):
        aside = _in_pack(deal["discards"], deal["discards"].known_of(LAID_ASIDE))
    return Told(dealer, turned, hands, aside, plays)


def _part_of(deal: Part, move: int | None) -> Part:
    if move is None:
        return deal
    return deal["plays"][move - 1] if move else deal["discards"]


class RinjonasReading(Reading):
    DERIVED = ("points", "dashes", *FINES, "settlement", "cents")

    def __init__(self, rules: Rules, record: Part, players: Sequence[str]) -> None:
        super().__init__(rules, record, players)
        self._banked = np.zeros(SEATS, np.int64)
        self._fines = {key: np.zeros(SEATS, np.int64) for key in FINES}

    def start(self, entries: Sequence[Part]) -> list[dict[str, int]]:
        table, most = self.table, standing.most_fines(self.rules, DEALS)
        bounds = {"points": (0, standing.MOST_POINTS), "dashes": (0, standing.MOST_DASHES)}
        bounds["fines"] = (-most, most)
        sums = {"points": table["totals"], "dashes": table["dashes"], "fines": self._banked}
        for entry in entries:
            entry.require_keys(("seat", "points"), ("dashes", "fines"))
            for key, by_seat in sums.items():
                number = entry[key].number(*bounds[key]) if entry[key].given else 0
                by_seat[entry["seat"].number(0, SEATS - 1)] += number
        with self.record["before"].blamed():
            table["number"] = standing.deals_played(self.rules, table["totals"].tolist())
            standing.require_possible(self.rules, *(each.tolist() for each in sums.values()))
        if self._banked.sum():
            raise self.record["before"].refusal(
                "the fines must add up to 0; those paid are negative"
            )
        return [{"seat": at} | {k: int(v[at]) for k, v in sums.items()} for at in range(SEATS)]

    def _require_seat(self, part: Part, seat: int) -> None:
        """A text says who moves, where JSON leaves it to the rules."""
        line = part.lines.get(part.trail)
        if line and line.seat is not None and line.seat != seat:
            raise part.refusal(f"it is the turn of {self.who[seat]}, not of {self.who[line.seat]}")

    def _stops(self, deal: Part, told: Told) -> Iterator[Stop]:
        following = Following(self.table, self.views, told, self.who)
        next_move = 0 if told.discards is None else len(told.plays) + 1
        try:
            for number, decision, move in following.steps():
                seat = int(self.table["seat"])
                self._require_seat(_part_of(deal, number), seat)
                known = len(told.hands[seat]) == (DEALERS_CARDS if seat == told.dealer else TRICKS)
                if number and seat == told.dealer:
                    known &= len(told.discards or ()) == LAID_ASIDE
                made, pending = None if move is None else (move,), number == next_move
                view, cents = self.views[seat], float(self._banked[seat])
                yield Stop(number, decision, view, following.names, known, made, pending, cents)
        except Misplay as error:
            raise _part_of(deal, error.move).refusal(error) from None

    def _facts(self, told: Told) -> dict[str, Any]:
        table, names = self.table, naming(self.table)
        hands = [
            padded(card_names(cards, names), DEALERS_CARDS if seat == told.dealer else TRICKS)
            for seat, cards in enumerate(table["dealt"])
        ]
        facts: dict[str, Any] = {"dealer": told.dealer, "turned": told.turned, "hands": hands}
        if told.discards is not None:
            facts["discards"] = padded(card_names(table["aside"], names), LAID_ASIDE)
        if table["trick"] < TRICKS:
            return facts | play_facts(table)
        return {
            **facts,
            "discard_points": total_points(table["aside"]),
            **play_facts(table),
            **{key: table[key].tolist() for key in ("points", "tricks")},
            "dashes": table["deal_dashes"].tolist(),
            **{key: table[key].tolist() for key in FINES},
        }

    def follow(self, deal: Part, place: int, facts: dict[str, Any]) -> Iterator[Stop]:
        table = self.table
        deal.require_keys(("dealer", "turned", "hands"), ("discards", "plays", *_RESULTS))
        if table["number"] == DEALS:
            raise deal.refusal(f"the match is over before this, after {DEALS} deals")
        told = _told(deal, self.seat_dealer(deal, place))
        yield from self._stops(deal, told)
        facts |= self._facts(told)
        deal.confirm(facts, _RESULTS)
        if "points" in facts:
            for key, by_seat in self._fines.items():
                by_seat += table[key]
                self._banked += table[key]
            table["number"], table["dealer"] = table["number"] + 1, left_of(told.dealer)

    def result(self) -> dict[str, Any]:
        table = self.table
        if table["number"] < DEALS:
            return {}
        score = table["rules"], table["totals"], table["dashes"]
        paid = np.array([settlement(*score, seat) for seat in range(SEATS)]) / HALVES
        facts = {"points": table["totals"], "dashes": table["dashes"], **self._fines}
        facts |= {"settlement": paid, "cents": paid + self._banked}
        return {key: by_seat.tolist() for key, by_seat in facts.items()}
