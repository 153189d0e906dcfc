"""Checking a record of Gin: each hand's end, and the sheet."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from typing import Any, ClassVar

from analysis.gin.model.cards import card_names, card_set, meld_lists
from analysis.gin.model.position import GinPosition
from analysis.gin.reading.read_sheet import WORST_DEADWOOD, point_range
from analysis.gin.reading.record_text import GinRecordText
from analysis.gin.reading.recorded_moves import RecordedMoves
from analysis.gin.reading.written_hand import WrittenMove, read_hand
from analysis.model.position import Position
from analysis.reading.records.record_field import Field, padded
from analysis.reading.records.referee import Referee, Stop
from analysis.reading.sizes import MAX_SIZE
from simcore.cards import NAMES
from simcore.engine import NOBODY
from simcore.gin import showdown
from simcore.gin.melds import deadwood, total_value
from simcore.gin.rules import HAND_SIZE, OUTCOMES, SEATS, TIE, UNDERCUT
from simcore.gin.sheet import all_closed, settled_total
from simcore.gin.view import DISCARD, TAKE

_RESULTS = ("outcome", "deadwood", "points")
_AT_THE_END = ("final", *_RESULTS)
_SMALLEST_MELD = 3


def _by_seat(winner: int, points: int) -> list[int]:
    return [int(points) * int(seat == winner) for seat in range(SEATS)]


def _melded(knock: Field) -> tuple[int, int]:
    """The sets and the runs of a spread as it is written."""
    sets = runs = 0
    for meld in knock["spread"].items():
        names = meld.cards()
        with meld.blamed():
            cards = card_set(names)
        is_set = len({name[0] for name in names}) == 1
        is_run = (cards & cards >> 1).bit_count() == len(names) - 1
        if len(names) < _SMALLEST_MELD or not (is_set or is_run) or cards & (sets | runs):
            raise meld.refusal(f"{' '.join(names)} is no meld of its own")
        sets, runs = sets | cards * is_set, runs | cards * is_run
    return sets, runs


class GinReferee(Referee):
    TEXT = GinRecordText
    HALVES: ClassVar[Mapping[str, int]] = {"draw": TAKE, "discard": DISCARD}
    DERIVED = ("finished", "totals")

    def position(self) -> Position:
        return GinPosition(self.rules, self.stepper.seen(), self.stepper.decision, NAMES)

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
            if strays := card_names(shown & ~held):
                part = hand["final"][seat] if hand["final"].given else hand
                raise part.refusal(f"{self.who[seat]} cannot hold {strays[0]} at the end")
            yield padded(card_names(held if played.is_known(seat) else shown), held.bit_count())

    def _confirm_spread(self, knock: WrittenMove) -> None:
        """Another spread or other layoffs will do, if they leave the same deadwood."""
        table, part = self.table, knock.part
        sets, runs = _melded(part) if part["spread"].given else (table["sets"], table["runs"])
        mine, theirs = (int(table["deadwood"][seat]) for seat in (knock.seat, 1 - knock.seat))
        if total_value(table["hands"][knock.seat] & ~(sets | runs)) != mine:
            raise part["spread"].refusal(f"the spread must leave the least deadwood, {mine}")
        if not part["layoffs"].given:
            return
        names = part["layoffs"].cards()
        with part["layoffs"].blamed():
            laid = card_set(names)
        if strays := card_names(laid & ~showdown.layable(laid * (mine > 0), sets, runs)):
            raise part["layoffs"].refusal(f"{strays[0]} cannot be laid off")
        if deadwood(table["hands"][1 - knock.seat] ^ laid) != theirs:
            raise part["layoffs"].refusal(f"the best layoffs leave the defender {theirs}")

    def _endings(self, played: RecordedMoves, knock: WrittenMove) -> Iterator[tuple[int, int, int]]:
        """Each outcome, winner and points that the unknown cards allow."""
        table, knocker, defender = self.table, knock.seat, 1 - knock.seat
        mine: Sequence[int] = range(table["knock_limit"] + 1)
        if knock.discard is None or played.is_known(knocker):
            mine = [int(table["deadwood"][knocker])]
        most = WORST_DEADWOOD
        if played.is_known(defender):
            most = deadwood(table["hands"][defender])
        for left, theirs in product(mine, range(most + 1)):
            outcome, points = showdown.score(table["rules"], left, theirs, knock.discard is None)
            winner = {TIE: NOBODY, UNDERCUT: defender}.get(outcome, knocker)
            yield outcome, winner, points * int(table["multiplier"])

    def _believe(self, hand: Field, played: RecordedMoves, knock: WrittenMove) -> dict[str, Any]:
        """Where cards stay unknown, the points are as the record says, if they can be."""
        if not hand["points"].given:
            return {}
        stated = [part.number(0, MAX_SIZE) for part in hand["points"].items(SEATS)]
        endings = {each for each in self._endings(played, knock) if _by_seat(*each[1:]) == stated}
        if len({winner for _, winner, _ in endings}) != 1:
            raise hand["points"].refusal(f"this knock cannot give the points {stated}")
        _, self.table["winner"], self.table["points"] = min(endings)
        outcomes = [OUTCOMES[outcome] for outcome, _, _ in endings]
        if hand["outcome"].given and hand["outcome"].value not in outcomes:
            raise hand["outcome"].refusal(f"the points make the outcome {' or '.join(outcomes)}")
        return {"points": stated} | ({"outcome": outcomes[0]} if len(outcomes) == 1 else {})

    def _end(self, hand: Field, played: RecordedMoves) -> dict[str, Any]:
        table, knock = self.table, played.knocked
        facts: dict[str, Any] = {"final": list(self._final(hand, played))}
        all_known = all(map(played.is_known, range(SEATS)))
        if knock and not all_known:
            return facts | self._believe(hand, played, knock)
        facts = {"outcome": OUTCOMES[table["outcome"]], **facts}
        if all_known:
            facts["deadwood"] = table["deadwood"].tolist()
        facts["points"] = _by_seat(table["winner"], table["points"])
        hand.confirm(facts, [key for key in _RESULTS if key in facts])
        if knock:
            self._confirm_spread(knock)
            played.moves[-1]["spread"] = meld_lists(int(table["sets"]), int(table["runs"]))
            played.moves[-1]["layoffs"] = card_names(table["layoffs"])
        return facts

    def follow(self, deal: Field, place: int, facts: dict[str, Any]) -> Iterator[Stop]:
        optional = ("knock_limit", "moves", *_AT_THE_END)
        deal.require_keys(("dealer", "upcard", "cards"), optional)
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
        facts |= self._end(deal, played)
        if "points" in facts:
            self.stepper.pass_the_deal()

    def lacks(self, facts: Mapping[str, Any]) -> str:
        if "final" in facts:
            return "it has neither both final hands nor the points scored"
        return super().lacks(facts)

    def result(self) -> dict[str, Any]:
        sheet, rules = self.table["sheet"], self.table["rules"]
        totals = [int(settled_total(sheet, rules, seat)) for seat in range(SEATS)]
        return {"finished": bool(all_closed(sheet, rules)), "totals": totals}
