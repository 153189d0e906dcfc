"""Checking a record of Gin: each hand's end, and the sheet."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, ClassVar

from analysis.blocks import counted
from analysis.gin.model.cards import card_names, card_set
from analysis.gin.model.position import GinPosition
from analysis.gin.reading.read_sheet import point_range
from analysis.gin.reading.record_text import GinRecordText, settling_lines
from analysis.gin.reading.recorded_moves import RecordedMoves
from analysis.gin.reading.recorded_showdown import RecordedShowdown
from analysis.gin.reading.written_hand import read_hand
from analysis.model.position import Position
from analysis.reading.records.record_field import Field, padded
from analysis.reading.records.referee import Referee, Stop
from simcore.cards import NAMES
from simcore.gin.rules import HAND_SIZE, OUTCOMES, SEATS
from simcore.gin.sheet import all_closed, settled_total
from simcore.gin.view import DISCARD, TAKE

_AT_THE_END = ("final", "outcome", "deadwood", "points")


class GinReferee(Referee):
    TEXT = GinRecordText
    HALVES: ClassVar[Mapping[str, int]] = {"draw": TAKE, "discard": DISCARD}
    DERIVED = ("finished", "totals")

    def position(self) -> Position:
        position = GinPosition(self.rules, self.stepper.seen(), self.stepper.decision, NAMES)
        if not position.forgotten:
            return position
        gap = f"The pile has {counted(position.forgotten, 'card')} that the record does not name."
        return replace(position, assumed=(gap,))

    def _require_open(self, part: Field) -> None:
        if self.stepper.match_is_over:
            raise part.refusal(f"the match is over before this, under {self.rules.name} rules")

    def start(self, entries: Sequence[Field]) -> list[dict[str, int]]:
        won, allowed = [], point_range(self.rules)
        for entry in entries:
            entry.require_keys(("seat", "points"), ())
            self._require_open(entry)
            seat, points = entry["seat"].number(0, SEATS - 1), entry["points"].number(*allowed)
            self.table["winner"], self.table["points"] = seat, points
            self.stepper.pass_the_deal()
            won.append({"seat": seat, "points": points})
        return won

    def _final(self, hand: Field, played: RecordedMoves) -> Iterator[list[str]]:
        for seat, held in enumerate(map(int, self.table["hands"])):
            shown = played.written.shown_set(seat)
            if strays := card_names(shown & ~(held & ~self.stepper.stand_ins)):
                part = hand["final"][seat] if hand["final"].given else hand
                raise part.refusal(f"{self.who[seat]} cannot hold {strays[0]} at the end")
            yield padded(card_names(held if played.is_known(seat) else shown), held.bit_count())

    def _end(self, hand: Field, place: int, played: RecordedMoves) -> dict[str, Any]:
        table, knock, said = self.table, played.knocked, played.written.showdown
        facts: dict[str, Any] = {"final": list(self._final(hand, played))}
        if knock:
            shown = RecordedShowdown(table, self.stepper.stand_ins, hand, knock, said, played.kept)
            result, laid_down = shown.settle()
            played.moves[-1] |= laid_down
            self.slips += shown.slips(place, len(played.moves) - 1)
            facts |= result
        else:
            facts |= {"outcome": OUTCOMES[table["outcome"]], "points": [0] * SEATS}
            if all(map(played.is_known, range(SEATS))):
                facts["deadwood"] = table["deadwood"].tolist()
            hand.confirm(facts, [key for key in _AT_THE_END[1:] if key in facts])
        return {key: facts[key] for key in ("outcome", *_AT_THE_END) if key in facts}

    def follow(self, deal: Field, place: int, facts: dict[str, Any]) -> Iterator[Stop]:
        optional = ("upcard", "knock_limit", "moves", *_AT_THE_END)
        deal.require_keys(("dealer", "cards"), optional)
        self._require_open(deal)
        dealer, written = self.seat_dealer(deal, place), read_hand(deal)
        sequels = (self.record["hands"][place + 1], *(deal[key] for key in _AT_THE_END))
        has_ended = any(part.given for part in sequels)
        self.stepper.deal(dealer, written.deck())
        played = RecordedMoves(self.stepper, written, self.who, has_ended)
        yield from played.stops()
        facts |= {
            "dealer": dealer,
            "cards": [padded(card_names(card_set(cards)), HAND_SIZE) for cards in written.dealt],
            "upcard": written.upcard,
            "knock_limit": int(self.table["knock_limit"]),
            "moves": played.moves,
        }
        deal.confirm(facts, ["knock_limit"])
        if self.stepper.decision is not None:
            deal.confirm(facts, _AT_THE_END)
            return
        facts |= self._end(deal, place, played)
        if "points" in facts:
            self.stepper.pass_the_deal()

    def lacks(self, facts: Mapping[str, Any]) -> str:
        if "final" in facts:
            return f"its result is unknown ({settling_lines(facts, self.names)})"
        return super().lacks(facts)

    def result(self) -> dict[str, Any]:
        sheet, rules = self.table["sheet"], self.table["rules"]
        totals = [int(settled_total(sheet, rules, seat)) for seat in range(SEATS)]
        return {"finished": bool(all_closed(sheet, rules)), "totals": totals}
