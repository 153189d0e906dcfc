"""Following a recorded hand of Gin, move by move.

Cards that nobody names are stood in for by those left over, which no known seat ever sees.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from analysis.gin.description import card_names
from analysis.gin.records.told import Told, ToldMove
from analysis.positions.asking import UNKNOWN
from analysis.positions.knowledge import Move
from analysis.records.reading import Stop
from simcore.bits import last
from simcore.cards import NAMES, NUMBERS
from simcore.gin.advice.steps import make
from simcore.gin.melds import best_discards, deadwood
from simcore.gin.play import may_knock, must_draw_from_stock
from simcore.gin.rules import DEAD, DEAD_STOCK, DECK_SIZE, HAND_SIZE, OUTCOMES, SEATS
from simcore.gin.table import DISCARDING, DRAWING, OVER, deal, take_upcard
from simcore.gin.view import DISCARD, TAKE
from simcore.records import Array


@dataclass
class Following:
    table: Any
    views: Array
    told: Told
    who: Sequence[str]
    has_ended: bool
    """Whether the record goes on, or gives a result, after these moves."""

    def __post_init__(self) -> None:
        self.table["deck"], self.named = self.told.deck()
        deal(self.table, self.views)
        self.blind = [len(cards) < HAND_SIZE for cards in self.told.dealt]
        """By seat: whether it has seen a card that the record does not give."""
        self.moves: list[dict[str, Any]] = []
        self.knocked: ToldMove | None = None

    @property
    def _seat(self) -> int:
        return int(self.table["seat"])

    @property
    def _is_last_call(self) -> bool:
        table = self.table
        if table["phase"] != DISCARDING or table["stock"] != DEAD_STOCK:
            return False
        return bool(table["from_pile"][table["turns"]])

    def _stop(self, number: int, move: Move | None, pending: bool = False) -> Stop:
        decision = TAKE if self.table["phase"] == DRAWING else DISCARD
        known = not self.blind[self._seat]
        return Stop(number, decision, self.views[self._seat], NAMES, known, move, pending)

    def _make(self, move: int) -> None:
        make(self.table, self.views, int(move))

    def _whereabouts(self, card: int) -> str:
        if self.table["pile"] >> card & 1:
            return "is the upcard" if card == self.table["upcard"] else "is in the pile"
        for who, hand in zip(self.who, self.table["hands"], strict=True):
            if (hand & self.named) >> card & 1:
                return f"is held by {who}"
        return "has not been drawn"

    def _require_turn(self, move: ToldMove) -> None:
        table, refusal = self.table, move.part.refusal
        if table["phase"] == OVER:
            ended = "by the knock" if self.knocked else f"as {OUTCOMES[table['outcome']]}"
            raise refusal(f"the hand has already ended {ended}")
        if table["phase"] == DISCARDING and self.moves and "knock" not in self.moves[-1]:
            raise refusal(f"{self.who[self._seat]} has not discarded yet")
        if move.seat != self._seat:
            raise refusal(f"it is the turn of {self.who[self._seat]}, not of {self.who[move.seat]}")
        on_offer = table["turns"] == 0 and table["passes"] < SEATS
        if move.draw == "pass" and not on_offer:
            raise refusal("only the first upcard can be passed, once by each player")
        if move.draw == "stock" and on_offer:
            raise refusal("both players must pass the first upcard before a draw from the stock")
        if move.draw == "pile" and must_draw_from_stock(table):
            raise refusal("both players passed the upcard, so this draw is from the stock")
        if self._is_last_call and (move.draw != "pile" or (move.discard and not move.knock)):
            raise refusal("the stock is dead, so the last discard may only be taken to knock")

    def _draw(self, number: int, move: ToldMove) -> Iterator[Stop]:
        table, takes = self.table, move.draw == "pile"
        self.moves.append({"seat": move.seat, "draw": move.draw})
        card = table["upcard"] if takes else table["deck"][DECK_SIZE - table["stock"]]
        if self._is_last_call:
            card = table["drew"][table["turns"]]
        if move.card not in (UNKNOWN, NAMES[card]):
            where = self._whereabouts(NUMBERS[move.card])
            reason = f"the upcard is {NAMES[card]}" if takes else f"it {where}"
            raise move.part.refusal(f"{move.card} cannot come from the {move.draw}: {reason}")
        if table["phase"] == DRAWING:
            if not must_draw_from_stock(table):
                yield self._stop(number, (int(takes),))
            self._make(takes)
        if move.draw != "pass":
            self.moves[-1]["card"] = NAMES[card] if takes else move.card
            self.blind[move.seat] |= self.moves[-1]["card"] == UNKNOWN

    def _thrown(self, move: ToldMove) -> int:
        hand, legal = int(self.table["hands"][move.seat]), int(self.table["legal"])
        if move.discard is None:
            return last(best_discards(hand, legal))  # and picked up again, being melded
        if move.discard == UNKNOWN:
            unshown = legal & ~self.told.shown_set(move.seat)
            return last(unshown & ~self.named or unshown or legal)
        card = NUMBERS[move.discard]
        if not legal >> card & 1:
            reason = "was just taken from the pile" if hand >> card & 1 else self._whereabouts(card)
            who = self.who[move.seat]
            raise move.part.refusal(f"{who} cannot discard {move.discard}, which {reason}")
        return card

    def is_known(self, seat: int) -> bool:
        """Whether every card that the seat now holds is named."""
        if self.knocked and (self.knocked.seat, self.knocked.discard) == (seat, UNKNOWN):
            return self.told.shown_set(seat).bit_count() >= HAND_SIZE
        return not self.table["hands"][seat] & ~self.named

    def _knock(self, move: ToldMove, card: int) -> None:
        table, rules = self.table, self.table["rules"]
        self.knocked = move
        kept = int(table["hands"][move.seat]) | (move.discard is None) << card
        left, who = deadwood(kept), self.who[move.seat]
        if move.discard is None and kept & ~self.named:
            table["deadwood"][move.seat] = 0
        elif self.is_known(move.seat) and move.discard is None and left:
            raise move.part.refusal(
                f"{who} knocks with no discard, but the cards are not all melded"
            )
        elif self.is_known(move.seat) and not may_knock(table):
            raise move.part.refusal(
                f"{who} cannot knock with deadwood {left}, as the limit is {table['knock_limit']} "
                f"(holding {' '.join(card_names(kept))})"
            )
        # The engine lays down the eleventh card whenever that pays; a person has chosen.
        withheld = "gin_bonus" if move.discard is None else "big_gin_bonus"
        bonus, rules[withheld] = rules[withheld], -1
        self._make(True)
        rules[withheld], table["hands"][move.seat] = bonus, kept

    def _play_on(self) -> None:
        table = self.table
        self._make(False)
        is_dead = table["phase"] == OVER and table["outcome"] == DEAD
        if is_dead and table["rules"]["last_discard_knock"] and self.blind[self._seat]:
            # The stand-ins could not knock with the last discard, but the true cards might.
            take_upcard(table, self.views[self._seat], self.views[1 - self._seat])

    def _discard(self, number: int, move: ToldMove) -> Iterator[Stop]:
        card = self._thrown(move)
        yield self._stop(number, None if move.discard == UNKNOWN else (card, int(move.knock)))
        self._make(card)
        self.moves[-1] |= {"discard": move.discard, "knock": move.knock}
        if move.knock:
            self._knock(move, card)
        else:
            self._play_on()

    def _decline_last_call(self, number: int) -> Iterator[Stop]:
        table, seat = self.table, self._seat
        card = last(best_discards(table["hands"][seat], table["legal"]))
        yield self._stop(number, (card, 0))
        self._make(card)
        self._make(False)

    def stops(self) -> Iterator[Stop]:
        table, moves = self.table, self.told.moves
        for number, move in enumerate(moves):
            self._require_turn(move)
            yield from self._draw(number, move)
            if move.discard or move.knock:
                yield from self._discard(number, move)
        in_mid_turn = table["phase"] == DISCARDING and "knock" not in self.moves[-1]
        if self._is_last_call and self.has_ended and not in_mid_turn:
            yield from self._decline_last_call(len(moves))
        if table["phase"] == DISCARDING or (
            table["phase"] == DRAWING and not must_draw_from_stock(table)
        ):
            yield self._stop(len(moves) - in_mid_turn, None, pending=True)
