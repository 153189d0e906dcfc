"""A hand of Gin at the table."""

from pathlib import Path
from typing import Any

from analysis.gin.model.cards import card_names
from analysis.gin.model.position import OTHER_GIN, GinPosition
from analysis.gin.model.score_sheet import sheet_facts
from analysis.gin.model.showdown import keeps_eleventh_card
from analysis.gin.practice import scene, score_sheet, wording
from analysis.gin.reading.recorded_position import position_facts
from analysis.gin.reading.written_hand import read_hand
from analysis.gin.scoring.replay import dealt_facts, moves_made
from analysis.model.position import Move, Position
from analysis.model.start import Start
from analysis.practice.board import Board, Frame, Json
from analysis.reading.read_position import ME, UNKNOWN
from analysis.reading.records.record_field import Field
from simcore.cards import NAMES, PACK
from simcore.engine import NOBODY, IllegalMove
from simcore.gin.melds import deadwood
from simcore.gin.rules import DECK_SIZE, HAND_SIZE, OUTCOMES
from simcore.gin.view import DISCARD, TAKE


class GinBoard(Board):
    SCRIPT = Path(__file__).with_suffix(".js")
    PACK = PACK
    TUTOR_LIMIT = 15.0

    scene_of = staticmethod(scene.of_position)
    task = staticmethod(wording.task)
    past = staticmethod(wording.past)
    rules_in_brief = staticmethod(wording.rules_in_brief)
    scored = staticmethod(score_sheet.scored)
    net = staticmethod(score_sheet.net)
    paper = staticmethod(score_sheet.paper)
    deal_outcome = staticmethod(wording.hand_outcome)
    match_outcome = staticmethod(wording.match_outcome)

    _earlier = 0
    """How many passes and turns came before the record."""

    @staticmethod
    def move_facts(position: Position, move: Move) -> Json:
        assert isinstance(position, GinPosition)
        if not position.knocks(move):
            return {}
        left = deadwood(position.kept(move))
        return {"deadwood": left, "bonus": 0 if left else position.gin_bonus(move)}

    @staticmethod
    def recorded(start: Start, dealt: Any) -> Json:
        at, hands = start.position, list(map(card_names, dealt["dealt"]))
        hand = {"dealer": int(dealt["dealer"]), "cards": hands, "upcard": NAMES[dealt["upcard"]]}
        if start.is_mid_play:
            assert isinstance(at, GinPosition)
            hands[ME] = card_names(at.hand)
            hand |= {"upcard": NAMES.get(at["upcard"], UNKNOWN), "position": position_facts(at)}
        sheet = sheet_facts(at.rules, at.view["sheet"])
        return {"hands": [hand]} | ({"sheet": sheet} if any(map(any, sheet["totals"])) else {})

    def lay_out(self, deal: Json, shuffled: list[int]) -> list[int]:
        stepper, table = self.stepper, self.table
        read_hand(Field(deal)).lay_out(stepper)
        # The rest of the unseen cards are those of the pile that nobody named.
        unseen = [card for card in shuffled if stepper.stand_ins >> card & 1]
        table["deck"][DECK_SIZE - table["stock"] :] = unseen[: table["stock"]]
        stepper.stand_ins, self._earlier = 0, self.number
        if "position" in deal:
            self.begun = {key: deal[key] for key in ("cards", "upcard", "position")}
        return []

    @property
    def number(self) -> int:
        return int(self.table["passes"] + self.table["turns"]) - self._earlier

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
        has_drawn = self.stepper.decision == DISCARD and not self.stepper.is_last_call
        moves = moves_made(self.table, has_drawn)[self._earlier :]
        if moves and self.begun and len(self.begun["cards"][ME]) > HAND_SIZE:
            del moves[0]["draw"], moves[0]["card"]  # which belong to the position
            return moves if "knock" in moves[0] else []
        return moves

    def written(self) -> Json:
        table = self.table
        has_died = self.stepper.decision is None and table["knocker"] == NOBODY
        died = {"outcome": OUTCOMES[table["outcome"]]} if has_died else {}
        return dealt_facts(table) | self.begun | {"moves": self._moves()} | died
