"""Making a recorded hand's moves on the stepper, and saying why one cannot be made."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from analysis.errors import InputError
from analysis.gin.model.cards import card_names, high_ace_note
from analysis.gin.reading.unseen_discards import lays_down_eleven, unseen_discard
from analysis.gin.reading.written_hand import WrittenHand, WrittenMove
from analysis.model.position import Move
from analysis.model.variants import not_played
from analysis.reading.read_position import UNKNOWN
from analysis.reading.records.referee import Stop
from simcore.bits import NO_CARD, last
from simcore.cards import NAMES, NUMBERS, members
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
        self._doubted = [0] * len(self.who)
        """By seat: cards that it either holds or threw, where the record does not say which."""
        self._presumed = [0] * len(self.who)
        """By seat: such cards that it was seen to take, which count as held while play goes on."""
        self.moves: list[dict[str, Any]] = []
        self.knocked: WrittenMove | None = None
        self.kept: list[int] = []
        """Each hand that the knocker may have kept; none if some cards were never seen."""

    @property
    def _in_mid_turn(self) -> bool:
        """Whether the last move written has a draw, and no discard yet."""
        is_begun = bool(self.moves) and "knock" not in self.moves[-1]
        return self.stepper.decision == DISCARD and is_begun

    def _stop(self, number: int, move: Move | None, pending: bool = False) -> Stop:
        stepper = self.stepper
        offered = self.table["upcard"] if stepper.decision == TAKE else stepper.view["drawn"]
        is_unseen = self.blind[stepper.seat] or (
            offered != NO_CARD and stepper.stand_ins >> int(offered) & 1
        )
        return Stop(number, not is_unseen, move, pending)

    def _whereabouts(self, card: int) -> str:
        named = ~self.stepper.stand_ins
        if (int(self.table["pile"]) & named) >> card & 1:
            return "is the upcard" if card == self.table["upcard"] else "is in the pile"
        for who, hand, doubted in zip(self.who, self.table["hands"], self._doubted, strict=True):
            if (int(hand) & named) >> card & 1:
                return f"is held by {who}"
            if (doubted & ~named) >> card & 1:
                return f"was held by {who}"
        return "is not in that hand"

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
        if (move.draw is None) != (stepper.decision == DISCARD and not self.moves):
            has_drawn = "at this position the card is already drawn, so give only the discard"
            raise refusal(has_drawn if move.draw else "'draw' is missing")
        if move.draw == "pass" and not stepper.is_first_offer:
            raise refusal("only the first upcard can be passed, once by each player")
        if move.draw == "stock" and stepper.is_first_offer:
            raise refusal("both players must pass the first upcard before a draw from the stock")
        if move.draw == "pile" and stepper.is_forced:
            raise refusal("both players passed the upcard, so this draw is from the stock")
        if stepper.is_last_call and (move.draw == "stock" or (move.discard and not move.knock)):
            raise refusal("the stock is dead, so the last discard may only be taken to knock")

    def _draw(self, number: int, move: WrittenMove) -> Iterator[Stop]:
        stepper, takes, card = self.stepper, move.draw == "pile", move.card
        if takes and self.moves and self.moves[-1].get("discard") == UNKNOWN:
            self._doubted = [0] * len(self.who)  # any of them may be changing hands
        elif takes:
            card = NAMES[stepper.view["drawn" if stepper.is_last_call else "upcard"]]
            if move.card not in (UNKNOWN, card):
                reason = f"the upcard is {card}"
                raise move.part.refusal(f"{move.card} cannot come from the pile: {reason}")
        elif card != UNKNOWN and (
            sum(self._doubted) >> NUMBERS[card] & 1 or not stepper.name_top_of_stock(NUMBERS[card])
        ):
            where = self._whereabouts(NUMBERS[card])
            raise move.part.refusal(f"{card} cannot come from the stock: it {where}")
        if stepper.decision == TAKE:
            if not stepper.is_forced:
                yield self._stop(number, (int(takes),))
            stepper.make(takes)
        self.moves.append({"seat": move.seat, "draw": move.draw})
        if move.draw != "pass":
            self.moves[-1]["card"] = card
            self.blind[move.seat] |= bool(stepper.unseen_in(move.seat))

    def _may_hold(self, seat: int, card: int) -> bool:
        return not self._doubted[1 - seat] >> card & 1

    def _stop_presuming(self, seat: int) -> None:
        doubted = self._presumed[seat] & int(self.table["hands"][seat])
        self.stepper.stand_ins |= doubted
        self._doubted[seat] |= doubted
        self._presumed[seat] = 0

    def _name_shown_cards(self) -> None:
        """What fits nowhere is left for the end of the hand to refuse."""
        for seat in range(len(self.who)):
            self._stop_presuming(seat)
            for card in members(self.written.shown_set(seat)):
                if self._may_hold(seat, card):
                    self.stepper.name_held(seat, card)

    def _named_discard(self, move: WrittenMove, card: int) -> int:
        stepper = self.stepper
        if not int(stepper.view["legal"]) & (stepper.stand_ins | 1 << card):
            self._stop_presuming(move.seat)
        self._presumed[move.seat] &= ~(1 << card)
        if self._may_hold(move.seat, card) and stepper.name_discard(card):
            return card
        reason = self._whereabouts(card)
        if (int(stepper.view["hand"]) & ~stepper.stand_ins) >> card & 1:
            reason = f"was just taken from the pile; {not_played('throwing it back')}"
        who = self.who[move.seat]
        raise move.part.refusal(f"{who} cannot discard {move.discard}, which {reason}")

    def is_known(self, seat: int) -> bool:
        """Whether every card that the seat now holds is named."""
        return not self.stepper.unseen_in(seat)

    def _cannot_knock(self, move: WrittenMove, kept: int) -> InputError:
        reason = f"with deadwood {deadwood(kept)}, as the limit is {self.table['knock_limit']}"
        if move.discard is None:
            reason = "with no discard, as the cards are not all melded"
        return move.part.refusal(
            f"{self.who[move.seat]} cannot knock {reason} "
            f"(holding {' '.join(card_names(kept))}){high_ace_note(kept)}"
        )

    def _knock(self, move: WrittenMove, card: int) -> None:
        self.knocked, eleven = move, move.discard is None
        self._name_shown_cards()
        kept = int(self.table["hands"][move.seat]) | eleven << card
        if not kept & self.stepper.stand_ins:
            self.kept = [kept]
            if deadwood(kept) > (0 if eleven else self.table["knock_limit"]):
                raise self._cannot_knock(move, kept)
        self.stepper.knock_as_told(eleven)

    def _discard_unseen(self, number: int, move: WrittenMove) -> int:
        stepper = self.stepper
        choices, doubted, presumed = unseen_discard(stepper, self.written, number)
        hand, legal = int(stepper.view["hand"]), int(stepper.view["legal"])
        if move.knock and choices and not hand & (stepper.stand_ins | self._presumed[move.seat]):
            self.kept = [hand ^ 1 << card for card in members(choices)]
        # Where no card will do, the next check says why.
        unshown = legal & ~self.written.shown_set(move.seat)
        card = last(choices or best_discards(hand, unshown or legal))
        stepper.make(card)
        stepper.stand_ins |= doubted
        self._doubted[move.seat] |= doubted
        self._presumed[move.seat] = (self._presumed[move.seat] | presumed) & ~(1 << card)
        self.blind[move.seat] |= bool(doubted)
        return card

    def _discard(self, number: int, move: WrittenMove) -> Iterator[Stop]:
        stepper = self.stepper
        if move.discard is None and not lays_down_eleven(stepper, self.written, move.seat):
            move = move._replace(discard=UNKNOWN)
        if move.discard == UNKNOWN:
            yield self._stop(number, None)
            card = self._discard_unseen(number, move)
        else:
            if move.discard is None:  # the best is thrown and picked up again, being melded
                self._name_shown_cards()
                card = last(best_discards(stepper.view["hand"], stepper.view["legal"]))
            else:
                card = self._named_discard(move, NUMBERS[move.discard])
            yield self._stop(number, (card, int(move.knock)))
            stepper.make(card)
        self.moves[-1] |= {"discard": move.discard, "knock": move.knock}
        if move.knock:
            self._knock(move, card)
        else:
            stepper.make(False)

    def _decline_last_call(self, number: int) -> Iterator[Stop]:
        card = last(best_discards(self.stepper.view["hand"], self.stepper.view["legal"]))
        yield self._stop(number, (card, 0))
        self.stepper.make(card)
        self.stepper.make(False)

    def stops(self) -> Iterator[Stop]:
        stepper, moves = self.stepper, self.written.moves
        for number, move in enumerate(moves):
            self._require_turn(move)
            if move.draw:
                yield from self._draw(number, move)
            else:
                self.moves.append({"seat": move.seat})
            if move.discard or move.knock:
                yield from self._discard(number, move)
        if not self.knocked and (self.has_ended or stepper.decision is None):
            self._name_shown_cards()
        if stepper.is_last_call and self.has_ended and not self._in_mid_turn:
            yield from self._decline_last_call(len(moves))
        if stepper.decision is not None and not stepper.is_forced:
            yield self._stop(len(moves) - self._in_mid_turn, None, pending=True)
