"""A hand of Gin at the table."""

from pathlib import Path
from typing import Any

from analysis.gin.model.cards import card_names
from analysis.gin.model.position import OTHER_GIN, GinPosition
from analysis.gin.model.showdown import keeps_eleventh_card
from analysis.gin.practice import opening, scene, score_sheet, wording
from analysis.gin.scoring.replay import moves_made
from analysis.practice.board import Board, Frame, Json
from analysis.reading.read_position import ME
from simcore.cards import NAMES, PACK
from simcore.engine import NOBODY, IllegalMove
from simcore.gin.rules import HAND_SIZE, OUTCOMES, SEATS
from simcore.gin.table import UPCARD_PLACE, dealt_to
from simcore.gin.view import DISCARD, TAKE


class GinBoard(Board):
    SCRIPT = Path(__file__).with_suffix(".js")
    PACK = PACK
    TUTOR_LIMIT = 15.0

    scene_of = staticmethod(scene.of_position)
    task = staticmethod(wording.task)
    rules_in_brief = staticmethod(wording.rules_in_brief)
    scored = staticmethod(score_sheet.scored)
    paper = staticmethod(score_sheet.paper)
    deal_outcome = staticmethod(wording.hand_outcome)
    match_outcome = staticmethod(wording.match_outcome)
    opening = staticmethod(opening.opening)

    @property
    def number(self) -> int:
        return int(self.table["passes"] + self.table["turns"])

    def position(self) -> GinPosition:
        return GinPosition(self.rules, self.stepper.seen(), self.stepper.decision, NAMES, True)

    def make(self, answer: int) -> None:
        if self.stepper.decision != DISCARD and answer not in (0, 1, OTHER_GIN):
            raise IllegalMove
        if self.stepper.decision in (TAKE, DISCARD) or answer != OTHER_GIN:
            self.stepper.make(answer)
            return
        table, thrown = self.table, int(self.table["upcard"])
        eleven = int(table["hands"][table["seat"]]) | 1 << thrown
        self.stepper.knock_as_told(not keeps_eleventh_card(table["rules"], eleven, thrown))

    def _drawing(self, seat: int, takes: int, is_first_offer: bool) -> tuple[str, str]:
        table = self.table
        if is_first_offer and not takes:
            return "pass", NAMES[table["upcard"]]
        card = NAMES[table["drew"][table["turns"]]]
        if takes:
            return "take", card
        return (
            "draw",
            f"{card} from the stock" if seat == ME or self.shows_all else "from the stock",
        )

    def _knocking(self, seat: int) -> tuple[str, str]:
        left, held = self.table["deadwood"][seat], int(self.table["hands"][seat]).bit_count()
        if left:
            return "knock", f"with {left}"
        return "go", "gin" + " with all eleven cards" * (held > HAND_SIZE)

    def play(self, answer: int) -> list[Frame]:
        stepper = self.stepper
        seat, decision, is_first_offer = stepper.seat, stepper.decision, stepper.is_first_offer
        self.make(answer)
        if decision == TAKE:
            words = self._drawing(seat, answer, is_first_offer)
        elif decision == DISCARD:
            words = "discard", NAMES[answer]
        elif answer:
            words = self._knocking(seat)
        elif stepper.is_last_call:
            words = "leave", "two cards in the stock, so the last discard may be taken to knock"
        else:
            return [Frame(self.scene(), "Nobody has knocked.")] if stepper.decision is None else []
        return [Frame(self.scene(), f"{self.seats.says(seat, *words)}.", seat)]

    def scene(self) -> Json:
        return scene.of_table(self.table, self.stepper.views[ME], self.shows_all)

    def _moves(self) -> list[dict[str, Any]]:
        table, moves, turn = self.table, moves_made(self.table), self.table["turns"]
        if self.stepper.decision == DISCARD and not self.stepper.is_last_call:
            draw, card = "pile" if table["from_pile"][turn] else "stock", table["drew"][turn]
            moves.append({"seat": self.stepper.seat, "draw": draw, "card": NAMES[card]})
        return moves

    def written(self) -> Json:
        table = self.table
        has_died = self.stepper.decision is None and table["knocker"] == NOBODY
        return {
            "dealer": int(table["dealer"]),
            "cards": [card_names(dealt_to(table, seat)) for seat in range(SEATS)],
            "upcard": NAMES[table["deck"][UPCARD_PLACE]],
            "moves": self._moves(),
            **({"outcome": OUTCOMES[table["outcome"]]} if has_died else {}),
        }
