"""Checking a record of Rinjonas: each deal, and the settlement."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from analysis.model.position import Position
from analysis.model.rules import Rules
from analysis.reading.records.record_field import Field, padded
from analysis.reading.records.referee import Referee, Stop, require_once
from analysis.rinjonas.model.cards import (
    card_names,
    dealt_size,
    naming,
    require_in_pack,
)
from analysis.rinjonas.model.match import FINES
from analysis.rinjonas.model.position import RinjonasPosition
from analysis.rinjonas.reading.read_score import (
    MOST_DASHES,
    MOST_POINTS,
    deals_played,
    most_fines,
    require_possible,
)
from analysis.rinjonas.reading.record_text import RinjonasRecordText
from analysis.rinjonas.reading.recorded_moves import Misplay, RecordedMoves, WrittenDeal
from simcore.cards import as_set
from simcore.rinjonas.pack import total_points
from simcore.rinjonas.play import pending
from simcore.rinjonas.rules import DEALS, LAID_ASIDE, LAST_TRICK_POINTS, PLAYS, SEATS, TRICKS
from simcore.rinjonas.settlement import HALVES, settlement
from simcore.rinjonas.stepper import order_of_play
from simcore.rinjonas.view import LAY_ASIDE

_RESULTS = ("discard_points", "trick_winners", "trick_points", "points", "tricks", "dashes", *FINES)


def play_facts(table: Any) -> dict[str, Any]:
    """The cards played so far, and each finished trick's winner and points."""
    names, plays = naming(table), table["plays"][: int(table["played"]).bit_count()].tolist()
    ends = range(SEATS, len(plays) + 1, SEATS)
    return {
        "plays": [names[card] for card in plays],
        "trick_winners": order_of_play(plays, int(table["dealer"]))[SEATS::SEATS],
        "trick_points": [
            total_points(as_set(plays[end - SEATS : end])) + LAST_TRICK_POINTS * (end == PLAYS)
            for end in ends
        ],
    }


def deal_facts(table: Any) -> dict[str, Any]:
    """The deal on the table as a record has it, as far as it is known and has been played."""
    names, dealer = naming(table), int(table["dealer"])
    hands = [
        padded(card_names(cards, names), dealt_size(seat, dealer))
        for seat, cards in enumerate(table["dealt"])
    ]
    facts: dict[str, Any] = {"dealer": dealer, "turned": names[table["turned"]], "hands": hands}
    if pending(table) != LAY_ASIDE:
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


def _in_pack(part: Field, cards: list[str]) -> list[str]:
    with part.blamed():
        require_in_pack(cards)
    return cards


def read_deal(deal: Field, dealer: int) -> WrittenDeal:
    turned = _in_pack(deal["turned"], [deal["turned"].card()])[0]
    parts = deal["hands"].items(SEATS)
    sizes = [dealt_size(seat, dealer) for seat in range(SEATS)]
    hands = [_in_pack(part, part.known_of(size)) for part, size in zip(parts, sizes, strict=True)]
    require_once(list(zip(parts, hands, strict=True)))
    if deal["plays"][PLAYS].given:
        raise deal["plays"][PLAYS].refusal(f"the deal is over after {PLAYS} cards")
    plays = [_in_pack(part, [part.card()])[0] for part in deal["plays"].items()]
    aside = None
    if plays or deal["discards"].value not in (None, []):
        aside = _in_pack(deal["discards"], deal["discards"].known_of(LAID_ASIDE))
    first = 0
    if deal["position"].given:
        deal["position"].require_keys(("move",), ())
        first = deal["position"]["move"].number(0, min(len(plays) + (aside is not None), PLAYS))
    return WrittenDeal(dealer, turned, hands, aside, plays, first)


def _part_of(deal: Field, move: int | None) -> Field:
    if move is None:
        return deal
    return deal["plays"][move - 1] if move else deal["discards"]


class RinjonasReferee(Referee):
    TEXT = RinjonasRecordText
    DERIVED = ("points", "dashes", *FINES, "settlement", "cents")

    def __init__(self, rules: Rules, record: Field, players: Sequence[str]) -> None:
        super().__init__(rules, record, players)
        self._banked = np.zeros(SEATS, np.int64)
        self._fines = {key: np.zeros(SEATS, np.int64) for key in FINES}

    def position(self) -> Position:
        stepper, cents = self.stepper, float(self._banked[self.stepper.seat])
        seen = stepper.seen(), stepper.decision, naming(self.table)
        return RinjonasPosition(self.rules, *seen, banked=cents)

    def start(self) -> dict[str, Any]:
        if not (entries := self.record["before"].items()):
            return {}
        table, most = self.table, most_fines(self.rules, DEALS)
        bounds = {"points": (0, MOST_POINTS), "dashes": (0, MOST_DASHES)}
        bounds["fines"] = (-most, most)
        sums = {"points": table["totals"], "dashes": table["dashes"], "fines": self._banked}
        for entry in entries:
            entry.require_keys(("seat", "points"), ("dashes", "fines"))
            for key, by_seat in sums.items():
                number = entry[key].number(*bounds[key]) if entry[key].given else 0
                by_seat[entry["seat"].number(0, SEATS - 1)] += number
        with self.record["before"].blamed():
            table["number"] = deals_played(self.rules, table["totals"].tolist())
            require_possible(self.rules, *(each.tolist() for each in sums.values()))
        if self._banked.sum():
            raise self.record["before"].refusal(
                "the fines must add up to 0; those paid are negative"
            )
        checked = [{"seat": at} | {k: int(v[at]) for k, v in sums.items()} for at in range(SEATS)]
        return {"before": checked}

    def _require_seat(self, part: Field, seat: int) -> None:
        """A text says who moves, where JSON leaves it to the rules."""
        line = part.lines.get(part.trail)
        if line and line.seat is not None and line.seat != seat:
            raise part.refusal(f"it is the turn of {self.who[seat]}, not of {self.who[line.seat]}")

    def _stops(self, deal: Field, written: WrittenDeal) -> Iterator[Stop]:
        recorded = RecordedMoves(self.stepper, written, self.who)
        next_move = 0 if written.discards is None else len(written.plays) + 1
        try:
            for number, move in recorded.steps():
                seat = self.stepper.seat
                self._require_seat(_part_of(deal, number), seat)
                known = len(written.hands[seat]) == dealt_size(seat, written.dealer)
                if number and seat == written.dealer:
                    known &= len(written.discards or ()) == LAID_ASIDE
                made = None if move is None or number < written.first else (move,)
                yield Stop(number, known, made, number == next_move)
        except Misplay as error:
            raise _part_of(deal, error.move).refusal(error) from None

    def follow(self, deal: Field, place: int, facts: dict[str, Any]) -> Iterator[Stop]:
        table = self.table
        deal.require_keys(
            ("dealer", "turned", "hands"), ("position", "discards", "plays", *_RESULTS)
        )
        if self.stepper.match_is_over:
            raise deal.refusal(f"the match is over before this, after {DEALS} deals")
        written = read_deal(deal, self.seat_dealer(deal, place))
        yield from self._stops(deal, written)
        facts |= deal_facts(table) | (
            {"position": {"move": written.first}} if written.first else {}
        )
        deal.confirm(facts, _RESULTS)
        if "points" in facts:
            for key, by_seat in self._fines.items():
                by_seat += table[key]
                self._banked += table[key]
            self.stepper.pass_the_deal()

    def result(self) -> dict[str, Any]:
        table = self.table
        if not self.stepper.match_is_over:
            return {}
        score = table["rules"], table["totals"], table["dashes"]
        paid = np.array([settlement(*score, seat) for seat in range(SEATS)]) / HALVES
        facts = {"points": table["totals"], "dashes": table["dashes"], **self._fines}
        facts |= {"settlement": paid, "cents": paid + self._banked}
        return {key: by_seat.tolist() for key, by_seat in facts.items()}
