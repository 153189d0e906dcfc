"""A deal of Rinjonas at the table."""

from pathlib import Path

import numpy as np

from analysis.practice.board import Board, Frame, Json
from analysis.reading.read_position import ME
from analysis.rinjonas.model.cards import card_names, naming
from analysis.rinjonas.model.position import RinjonasPosition
from analysis.rinjonas.practice import opening, scene, score_sheet, wording
from analysis.rinjonas.reading.referee import play_facts
from simcore.records import Array, alone
from simcore.rinjonas.pack import PACK
from simcore.rinjonas.rules import SEATS
from simcore.rinjonas.view import LAY_ASIDE, LEAD


class RinjonasBoard(Board):
    SCRIPT = Path(__file__).with_suffix(".js")
    PACK = PACK
    TUTOR_LIMIT = 0.3

    scene_of = staticmethod(scene.of_position)
    task = staticmethod(wording.task)
    rules_in_brief = staticmethod(wording.rules_in_brief)
    scored = staticmethod(score_sheet.scored)
    paper = staticmethod(score_sheet.paper)
    deal_outcome = staticmethod(wording.deal_outcome)
    match_outcome = staticmethod(wording.match_outcome)
    opening = staticmethod(opening.opening)

    @property
    def number(self) -> int:
        return (
            0 if self.stepper.decision == LAY_ASIDE else 1 + int(self.table["played"]).bit_count()
        )

    @property
    def _earlier_fines(self) -> Array:
        return np.array(score_sheet.summed(self.before)["fines"])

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
        table, names = self.table, naming(self.table)
        return {
            "dealer": int(table["dealer"]),
            "turned": names[table["turned"]],
            "hands": [card_names(table["dealt"][seat], names) for seat in range(SEATS)],
            **({"discards": card_names(table["aside"], names)} if table["aside"] else {}),
            "plays": play_facts(table)["plays"],
        }
