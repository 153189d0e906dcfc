"""Where matches of Gin begin."""

from dataclasses import replace
from typing import Any, Self

from analysis.advice.position import TypedStart, in_words
from analysis.errors import InputError
from analysis.gin.advice.opponent_models import sampler_for
from analysis.gin.model.cards import known_set
from analysis.gin.model.position import SEAT_WORDS, GinPosition
from analysis.gin.reading.read_score import read_score
from analysis.model.position import BEFORE_PLAY
from analysis.model.rules import Rules
from analysis.model.start import Fill
from analysis.reading.read_position import ME, one_card, one_seat
from analysis.reading.sheets.source import SheetLike
from analysis.running.kernel_call import SeatedKernel
from analysis.running.seating import Seating
from simcore.bits import NO_CARD
from simcore.cards import NAMES, NUMBERS
from simcore.engine import NOBODY
from simcore.gin.advice.starts import play_matches
from simcore.gin.rules import HAND_SIZE
from simcore.gin.strategies.vocabulary.move_rows import MoveRow
from simcore.records import alone, copied

# Apart, so that the first need not compile what draws worlds.
_FROM_THE_DEAL, _FROM_MID_PLAY = SeatedKernel(play_matches), SeatedKernel(play_matches)
_DEALERS = {NOBODY: "The dealer is drawn.", ME: "You deal.", 1 - ME: "The opponent deals."}


class GinStart(TypedStart):
    MOVE_ROW = MoveRow
    FEWEST_IN_PLAY = HAND_SIZE
    OF_THE_DEAL = frozenset(
        {"upcard", "first_upcard", "dealer", "sheet", "me", "head_start", "suit_order"}
    )

    @staticmethod
    def left_open(rules: Rules, trumps: int = 0) -> GinPosition:
        view = rules.new_table()[1][ME]
        view["dealer"], view["upcard"] = NOBODY, NO_CARD
        return GinPosition(rules, view, BEFORE_PLAY, NAMES)

    @classmethod
    def dealt(
        cls, rules: Rules, cards: list[str], encoding: str | None, **known: Any
    ) -> Self | None:
        if len(cards) + ("upcard" in known) > HAND_SIZE:
            return None
        upcards = {one_card(name, known.get(name)) for name in ("upcard", "first_upcard")} - {None}
        if len(upcards) > 1:
            raise InputError("before play, --upcard and --first-upcard are the same card")
        upcard, dealer = (
            next(iter(upcards), None),
            one_seat("dealer", known.get("dealer"), SEAT_WORDS),
        )
        if upcard in cards:
            raise InputError(f"{upcard} is given twice: in the hand and as the upcard")
        sheet: SheetLike | None = known.get("sheet")
        at, assumed = cls.left_open(rules), list[str]()
        view = at.view
        ahead = known.get("head_start")
        view["sheet"], due = read_score(rules, sheet, known.get("me"), encoding, assumed, ahead)
        view["hand"] = known_set(cards)
        view["upcard"] = NUMBERS[upcard] if upcard else NO_CARD
        view["dealer"] = dealer = next(each for each in (dealer, due, NOBODY) if each is not None)
        about = [
            *[at.score_in_words] * (sheet is not None or ahead is not None),
            *["A head start is no win and no entry."] * (ahead is not None),
            _DEALERS[dealer],
            *[f"You are dealt {' '.join(cards)}."] * bool(cards),
            *[f"The first upcard is {upcard}."] * bool(upcard),
        ]
        facts: dict[str, Any] = {
            "cards": cards,
            "upcard": upcard,
            "dealing": None if dealer < 0 else dealer == ME,
        }
        facts |= {} if ahead is None else {"head_start": str(ahead)}
        at = replace(at, assumed=() if sheet is None else tuple(assumed))
        return cls(at, " ".join(about), facts | {"sheet": {"totals": at.sheet("totals")}})

    @staticmethod
    def most_head_start(rules: Rules) -> int:
        return int(rules["target"]) - 1

    @classmethod
    def at(cls, position: GinPosition) -> Self:
        view = alone(position.view)[0]
        if position.seat != ME:
            view["seat"], view["dealer"] = ME, 1 - view["dealer"]
            for field in view["sheet"].dtype.names:
                view["sheet"][field] = position.view["sheet"][field][::-1]
        # Before anyone has moved, all deals that fit are equally likely.
        is_undealt = position.is_first_offer and view["dealer"] != ME
        at = replace(position, view=view, decision=BEFORE_PLAY if is_undealt else position.decision)
        return cls(at, in_words(position), position.to_dict()["position"])

    def filler(self, seating: Seating, past: Seating) -> Fill:
        starts = alone(self.position.view)
        starts["rules"] = seating.set_table()[0]["rules"]
        opponent = past.players[1 - ME]
        sampler = sampler_for(seating.rules, starts, opponent) if self.is_mid_play else None

        def fill(seed: int, *asked: Any) -> tuple[int, int, int]:
            kernel = _FROM_THE_DEAL if sampler is None else _FROM_MID_PLAY
            world = self.position.decision, None if sampler is None else copied(sampler)
            return kernel(seating, seed, seed, *asked, starts, *world, *seating.new_table())

        return fill
