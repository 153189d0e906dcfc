"""Making a recorded hand's moves on the stepper, and saying why one cannot be made."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from analysis.gin.model.cards import card_names
from analysis.gin.reading.written_hand import WrittenHand, WrittenMove
from analysis.model.position import Move
from analysis.reading.read_position import UNKNOWN
from analysis.reading.records.referee import Stop
from simcore.bits import last
from simcore.cards import NAMES, NUMBERS
from simcore.gin.melds import best_discards, deadwood
from simcore.gin.rules import HAND_SIZE, OUTCOMES
from simcore.gin.stepper import GinStepper
from simcore.gin.view import DISCARD, TAKE


@dataclass
class RecordedMoves:
    """The stepper has dealt the hand."""

    stepper: GinStepper
    written: WrittenHand
    who: Sequence[str]
    has_ended: bool
    """Whether the record goes on, or gives a result, after these moves."""

    def __post_init__(self) -> None:
        self.table = self.stepper.table
        self.blind = [len(cards) < HAND_SIZE for cards in self.written.dealt]
        """By seat: whether it has seen a card that the record does not give."""
        self.moves: list[dict[str, Any]] = []
        self.knocked: WrittenMove | None = None
        self.kept: list[int] = []
        """Each hand that the knocker may have kept; none if some cards were never seen."""

    @property
    def _in_mid_turn(self) -> bool:
        return self.stepper.decision == DISCARD and "knock" not in self.moves[-1]

    def _stop(self, number: int, move: Move | None, pending: bool = False) -> Stop:
        return Stop(number, not self.blind[self.stepper.seat], move, pending)

    def _whereabouts(self, card: int) -> str:
        if self.table["pile"] >> card & 1:
            return "is the upcard" if card == self.table["upcard"] else "is in the pile"
        for who, hand in zip(self.who, self.table["hands"], strict=True):
            if (hand & ~self.stepper.stand_ins) >> card & 1:
                return f"is held by {who}"
        return "has not been drawn"

    def _require_turn(self, move: WrittenMove) -> None:
        stepper, refusal = self.stepper, move.part.refusal
        if stepper.decision is None:
            ended = "by the knock" if self.knocked else f"as {OUTCOMES[self.table['outcome']]}"
            raise refusal(f"the hand has already ended {ended}")
        if self._in_mid_turn:
            raise refusal(f"{self.who[stepper.seat]} has not discarded yet")
        if move.seat != stepper.seat:
            due = self.who[stepper.seat]
            raise refusal(f"it is the turn of {due}, not of {self.who[move.seat]}")
        if move.draw == "pass" and not stepper.is_first_offer:
            raise refusal("only the first upcard can be passed, once by each player")
        if move.draw == "stock" and stepper.is_first_offer:
            raise refusal("both players must pass the first upcard before a draw from the stock")
        if move.draw == "pile" and stepper.is_forced:
            raise refusal("both players passed the upcard, so this draw is from the stock")
        if stepper.is_last_call and (move.draw != "pile" or (move.discard and not move.knock)):
            raise refusal("the stock is dead, so the last discard may only be taken to knock")

    def _draw(self, number: int, move: WrittenMove) -> Iterator[Stop]:
        stepper, takes, card = self.stepper, move.draw == "pile", move.card
        if takes:
            card = NAMES[stepper.view["drawn" if stepper.is_last_call else "upcard"]]
            if move.card not in (UNKNOWN, card):
                reason = f"the upcard is {card}"
                raise move.part.refusal(f"{move.card} cannot come from the pile: {reason}")
        elif card != UNKNOWN and not stepper.name_top_of_stock(NUMBERS[card]):
            where = self._whereabouts(NUMBERS[card])
            raise move.part.refusal(f"{card} cannot come from the stock: it {where}")
        if stepper.decision == TAKE:
            if not stepper.is_forced:
                yield self._stop(number, (int(takes),))
            stepper.make(takes)
        self.moves.append({"seat": move.seat, "draw": move.draw})
        if move.draw != "pass":
            self.moves[-1]["card"] = card
            self.blind[move.seat] |= card == UNKNOWN

    def _name_shown_cards(self) -> None:
        """What fits nowhere is left for the end of the hand to refuse."""
        for seat, cards in enumerate(self.written.shown):
            for card in cards:
                self.stepper.name_held(seat, NUMBERS[card])

    def _thrown(self, move: WrittenMove) -> int:
        stepper, card = self.stepper, NUMBERS.get(move.discard or UNKNOWN)
        held = card is not None and stepper.name_held(move.seat, card)
        if move.knock:
            self._name_shown_cards()
        hand, legal = int(stepper.view["hand"]), int(stepper.view["legal"])
        if move.discard is None:
            return last(best_discards(hand, legal))  # and picked up again, being melded
        if card is None:
            unshown = legal & ~self.written.shown_set(move.seat)
            return last(unshown & stepper.stand_ins or unshown or legal)
        if not (held and legal >> card & 1):
            reason = "was just taken from the pile" if held else self._whereabouts(card)
            who = self.who[move.seat]
            raise move.part.refusal(f"{who} cannot discard {move.discard}, which {reason}")
        return card

    def is_known(self, seat: int) -> bool:
        """Whether every card that the seat now holds is named."""
        if self.knocked and (self.knocked.seat, self.knocked.discard) == (seat, UNKNOWN):
            return self.written.shown_set(seat).bit_count() >= HAND_SIZE
        return not self.stepper.unseen_in(seat)

    def _knock(self, move: WrittenMove, card: int) -> None:
        self.knocked, eleven, who = move, move.discard is None, self.who[move.seat]
        kept = int(self.table["hands"][move.seat]) | eleven << card
        if self.is_known(move.seat) and not (eleven and kept & self.stepper.stand_ins):
            self.kept = [kept]
            if eleven and deadwood(kept):
                reason = "knocks with no discard, but the cards are not all melded"
                raise move.part.refusal(f"{who} {reason}")
            if self.stepper.is_forced:
                raise move.part.refusal(
                    f"{who} cannot knock with deadwood {deadwood(kept)}, as the limit is "
                    f"{self.table['knock_limit']} (holding {' '.join(card_names(kept))})"
                )
        self.stepper.knock_as_told(eleven)

    def _discard(self, number: int, move: WrittenMove) -> Iterator[Stop]:
        card = self._thrown(move)
        yield self._stop(number, None if move.discard == UNKNOWN else (card, int(move.knock)))
        self.stepper.make(card)
        self.moves[-1] |= {"discard": move.discard, "knock": move.knock}
        if move.knock:
            self._knock(move, card)
        else:
            self.stepper.make(False)

    def _decline_last_call(self, number: int) -> Iterator[Stop]:
        card = last(best_discards(self.stepper.view["hand"], self.stepper.view["legal"]))
        yield self._stop(number, (card, 0))
        self.stepper.make(card)
        self.stepper.make(False)

    def stops(self) -> Iterator[Stop]:
        stepper, moves = self.stepper, self.written.moves
        for number, move in enumerate(moves):
            self._require_turn(move)
            yield from self._draw(number, move)
            if move.discard or move.knock:
                yield from self._discard(number, move)
        if not self.knocked:
            self._name_shown_cards()
        if stepper.is_last_call and self.has_ended and not self._in_mid_turn:
            yield from self._decline_last_call(len(moves))
        if stepper.decision is not None and not stepper.is_forced:
            yield self._stop(len(moves) - self._in_mid_turn, None, pending=True)
