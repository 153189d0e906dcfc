"""Checking a record of Gin: each hand's end, and the sheet."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any, ClassVar

from analysis.blocks import counted
from analysis.gin.model.cards import card_names, known_set
from analysis.gin.model.position import GinPosition
from analysis.gin.model.score_sheet import sheet_facts
from analysis.gin.reading.column_totals import fewest_wins, totals_sheet
from analysis.gin.reading.read_sheet import point_range
from analysis.gin.reading.record_text import GinRecordText, settling_lines
from analysis.gin.reading.recorded_moves import RecordedMoves
from analysis.gin.reading.recorded_position import position_facts
from analysis.gin.reading.recorded_showdown import RecordedShowdown
from analysis.gin.reading.written_hand import read_hand
from analysis.model.record import SCORE_KEYS
from analysis.reading.records.record_field import Field, padded
from analysis.reading.records.referee import Referee, Stop
from analysis.reading.sizes import MAX_SIZE
from simcore.cards import NAMES
from simcore.gin.rules import HAND_SIZE, OUTCOMES, SEATS
from simcore.gin.sheet import all_closed, settled_total
from simcore.gin.view import DISCARD, TAKE

_AT_THE_END = ("final", "outcome", "deadwood", "points")


class GinReferee(Referee):
    TEXT = GinRecordText
    HALVES: ClassVar[Mapping[str, int]] = {"draw": TAKE, "discard": DISCARD}
    SCORE = SCORE_KEYS
    DERIVED = ("finished", "totals")

    def position(self) -> GinPosition:
        position = GinPosition(self.rules, self.stepper.seen(), self.stepper.decision, NAMES)
        if not position.forgotten:
            return position
        gap = f"The pile has {counted(position.forgotten, 'card')} that the record does not name."
        return replace(position, assumed=(gap,))

    def _require_open(self, part: Field) -> None:
        if self.stepper.match_is_over:
            raise part.refusal(f"the match is over before this, under {self.rules.name} rules")

    def _carry_over(self, told: Field) -> dict[str, Any]:
        """Counts that are left out are guessed, as for a typed position."""
        told.require_keys(("totals",), ("entries", "wins"))
        totals = [
            [each.number(0, MAX_SIZE) for each in row.items()]
            for row in told["totals"].items(SEATS)
        ]
        counts = (
            [row.items() for row in told["entries"].items(SEATS)] if told["entries"].given else []
        )
        pairs = (
            pair for rows in zip(totals, counts, strict=False) for pair in zip(*rows, strict=False)
        )
        # Points without an entry are a head start, and then the totals follow no pattern.
        is_ahead = any(total and count.value == 0 for total, count in pairs)
        with told["totals"].blamed():
            cells = [[*map(str, row)] for row in totals]
            sheet = totals_sheet(self.rules, self.names, cells, [], is_ahead)
        most, entries = int(self.rules["max_hands"]), sheet["entries"]
        for seat, row in enumerate(told["entries"].items(SEATS) if told["entries"].given else ()):
            for column, total in enumerate(sheet["totals"][seat, : int(self.rules["columns"])]):
                if row[column].given or total:
                    entries[seat, column] = row[column].number(
                        int(total > 0 and not is_ahead), most
                    )
            sheet["wins"][seat] = fewest_wins(self.rules, entries[seat].tolist())
        for seat, wins in enumerate(told["wins"].items(SEATS) if told["wins"].given else ()):
            sheet["wins"][seat] = wins.number(int(entries[seat].max()), most)
        self.table["sheet"] = self.stepper.views["sheet"] = sheet
        self.table["number"] = sheet["wins"].sum()
        self._require_open(told)
        return sheet_facts(self.rules, sheet)

    def start(self) -> dict[str, Any]:
        told, won, allowed = self.record["sheet"], [], point_range(self.rules)
        score = {"sheet": self._carry_over(told)} if told.given else {}
        for entry in self.record["before"].items():
            entry.require_keys(("seat", "points"), ())
            self._require_open(entry)
            seat, points = entry["seat"].number(0, SEATS - 1), entry["points"].number(*allowed)
            self.table["winner"], self.table["points"] = seat, points
            self.stepper.pass_the_deal()
            won.append({"seat": seat, "points": points})
        return score | ({"before": won} if won else {})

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
        optional = ("upcard", "position", "knock_limit", "moves", *_AT_THE_END)
        deal.require_keys(("dealer", "cards"), optional)
        self._require_open(deal)
        dealer, written = self.seat_dealer(deal, place), read_hand(deal)
        sequels = (self.record["hands"][place + 1], *(deal[key] for key in _AT_THE_END))
        has_ended = any(part.given for part in sequels)
        written.lay_out(self.stepper)
        begun = {"position": position_facts(self.position())} if deal["position"].given else {}
        played = RecordedMoves(self.stepper, written, self.who, has_ended)
        yield from played.stops()
        facts |= {
            "dealer": dealer,
            "cards": [padded(card_names(known_set(cards)), HAND_SIZE) for cards in written.dealt],
            "upcard": written.upcard,
            **begun,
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
