"""A deal of Rinjonas at the table."""

from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np

from analysis.model.start import Start
from analysis.practice.board import Board, Frame, Json
from analysis.reading.read_position import ME
from analysis.reading.records.record_field import Field
from analysis.rinjonas.model import match
from analysis.rinjonas.model.cards import card_names, naming
from analysis.rinjonas.model.position import WHO, RinjonasPosition
from analysis.rinjonas.practice import scene, score_sheet, wording
from analysis.rinjonas.reading.read_score import shared_out
from analysis.rinjonas.reading.recorded_moves import RecordedMoves
from analysis.rinjonas.reading.referee import deal_facts, play_facts, read_deal
from simcore.records import Array, alone
from simcore.rinjonas import pack
from simcore.rinjonas.rules import LAST_TRICK_POINTS, SEATS
from simcore.rinjonas.view import LAY_ASIDE, LEAD


class RinjonasBoard(Board):
    SCRIPT = Path(__file__).with_suffix(".js")
    PACK = pack.PACK
    TUTOR_LIMIT = 0.3

    scene_of = staticmethod(scene.of_position)
    task = staticmethod(wording.task)
    rules_in_brief = staticmethod(wording.rules_in_brief)
    scored = staticmethod(match.scored)
    net = staticmethod(score_sheet.net)
    paper = staticmethod(score_sheet.paper)
    deal_outcome = staticmethod(wording.deal_outcome)
    match_outcome = staticmethod(wording.match_outcome)

    @staticmethod
    def recorded(start: Start, dealt: Any) -> Json:
        view, names = start.position.view, pack.names(dealt["trumps"], bool(start.rules["ten_low"]))
        hands = [card_names(cards, names) for cards in dealt["dealt"]]
        deal = {"dealer": int(dealt["dealer"]), "turned": names[dealt["turned"]], "hands": hands}
        if start.is_mid_play:
            plays = [names[card] for card in view["plays"][: int(view["played"]).bit_count()]]
            deal |= {"discards": card_names(dealt["aside"], names), "plays": plays}
            deal["position"] = {"move": 1 + len(plays)}
        stepper = start.rules.stepper()
        for _ in RecordedMoves(stepper, read_deal(Field(deal), int(dealt["dealer"])), WHO).steps():
            pass
        dashes = view["dashes"] - stepper.table["dashes"]  # the view has this deal's too
        score = view["totals"].tolist(), dashes.tolist(), shared_out(start.position.banked)
        before = [
            {"seat": seat} | {fact: own[seat] for fact, own in zip(match.FACTS, score, strict=True)}
            for seat in range(SEATS if view["deal"] else 0)
        ]
        return {"before": before, "deals": [deal]}

    def lay_out(self, deal: Json, shuffled: list[int]) -> list[int]:
        written = read_deal(Field(deal), deal["dealer"])
        steps = islice(RecordedMoves(self.stepper.copy(), written, WHO).steps(), written.first)
        next(RecordedMoves(self.stepper, written, WHO).steps())  # which deals
        self.begun = {"position": deal["position"]} if written.first else {}
        return [answer for _, answer in steps if answer is not None]

    @property
    def number(self) -> int:
        return (
            0 if self.stepper.decision == LAY_ASIDE else 1 + int(self.table["played"]).bit_count()
        )

    @property
    def _earlier_fines(self) -> Array:
        return np.array(match.summed(self.before)["fines"])

    def position(self) -> RinjonasPosition:
        seen, fines = self.stepper.seen(), float(self._earlier_fines[self.stepper.seat])
        return RinjonasPosition(
            self.rules, seen, self.stepper.decision, naming(self.table), True, fines
        )

    def _laying_aside(self, seat: int, pair: int) -> str:
        cards = " ".join(card_names(pair, naming(self.table)))
        return self.seats.says(
            seat, "lay", f"aside {cards if seat == ME or self.shows_all else 'two cards'}"
        )

    def _taking(self, fines: Array) -> str:
        """Given the bower fines as they stood before the trick."""
        table, says = self.table, self.seats.says
        winner, taken = int(table["seat"]), play_facts(table)["trick_points"][-1]
        is_dash = not taken and self.rules["dashes"] == "trick"
        worth = f"for {taken}" if taken else "for nothing" + ": a dash" * is_dash
        if self.stepper.decision is None:
            worth = f"for {taken}, of which {LAST_TRICK_POINTS} are for its being the last"
        words = f"{says(winner, 'take', f'the trick {worth}')}."
        if (paid := fines - table["bower_fines"]).any():
            fine = f"{paid.max()} for losing the left bower"
            words += f" {says(int(paid.argmax()), 'pay', fine)}."
        return words

    def play(self, answer: int) -> list[Frame]:
        table, seat, decision = self.table, self.stepper.seat, self.stepper.decision
        fines = table["bower_fines"].copy()
        self.make(answer)
        if decision == LAY_ASIDE:
            return [Frame(self.scene(), f"{self._laying_aside(seat, answer)}.", seat)]
        said = self.seats.says(seat, "lead" if decision == LEAD else "play", naming(table)[answer])
        frames = [Frame(self._scene(lingers=True), f"{said}.", seat)]
        return frames if table["position"] else [*frames, Frame(self.scene(), self._taking(fines))]

    def _scene(self, lingers: bool) -> Json:
        """The engine shows a seat the play only when its turn comes."""
        table, view, names = self.table, alone(self.stepper.views[ME])[0], naming(self.table)
        view["hand"], view["played"] = table["hands"][ME], table["played"]
        is_over, hands = self.stepper.decision is None, table["hands"].tolist()
        if is_over and not lingers:  # the cards laid aside count now, and the hands are shown again
            view["points"], view["dashes"] = table["points"], table["dashes"]
            hands = (table["dealt"] & ~table["aside"]).tolist()
        lie_open = self.shows_all or is_over
        drawn = scene.of_view(
            RinjonasPosition(self.rules, view, LEAD, names),
            [cards.bit_count() for cards in hands],
            hands if lie_open else None,
            int(table["aside"] if lie_open else view["aside"]),
            lingers,
        )
        fines = self._earlier_fines + table["bower_fines"] + table["trickless_fines"]
        for player, own in zip(drawn["players"], fines.tolist(), strict=True):
            player["fines"] = own
        if is_over and not lingers:
            drawn["last_trick"] = None
        return drawn | {"turn": None if is_over else self.stepper.seat}

    def scene(self) -> Json:
        return self._scene(lingers=False)

    def written(self) -> Json:
        return deal_facts(self.table) | self.begun
