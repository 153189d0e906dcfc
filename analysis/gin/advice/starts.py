"""Where matches of Gin begin."""

from typing import Any, Self

from analysis.advice.position import TypedStart, in_words
from analysis.errors import InputError
from analysis.gin.advice.opponents import sampler_for
from analysis.gin.model.position import GinPosition
from analysis.gin.reading.read_score import read_score
from analysis.model.rules import Rules
from analysis.model.start import Fill
from analysis.reading.read_position import ME, one_card, one_seat
from analysis.reading.sheets.source import SheetLike
from analysis.running.kernel_call import SeatedKernel
from analysis.running.seating import Seating
from simcore.bits import NO_CARD
from simcore.cards import NUMBERS, as_set
from simcore.engine import NOBODY
from simcore.gin.advice.starts import play_matches
from simcore.gin.rules import HAND_SIZE
from simcore.gin.strategies.vocabulary.move_rows import MoveRow
from simcore.records import alone, copied

# Apart, so that the first need not compile what draws worlds.
_FROM_THE_DEAL, _FROM_MID_PLAY = SeatedKernel(play_matches), SeatedKernel(play_matches)
_SEATS = ("me", "them")
_DEALERS = {NOBODY: "The dealer is drawn.", ME: "You deal.", 1 - ME: "The opponent deals."}


class GinStart(TypedStart):
    MOVE_ROW = MoveRow
    FEWEST_IN_PLAY = HAND_SIZE
    BEFORE_PLAY = frozenset({"upcard", "first_upcard", "dealer", "sheet", "me", "suit_order"})

    @staticmethod
    def open_view(rules: Rules) -> Any:
        view = TypedStart.open_view(rules)
        view["upcard"] = NO_CARD
        return view

    @classmethod
    def dealt(
        cls, rules: Rules, cards: list[str], encoding: str | None, **known: Any
    ) -> Self | None:
        if len(cards) + ("upcard" in known) > HAND_SIZE:
            return None
        upcards = {one_card(name, known.get(name)) for name in ("upcard", "first_upcard")} - {None}
        if len(upcards) > 1:
            raise InputError("before play, --upcard and --first-upcard are the same card")
        upcard, dealer = next(iter(upcards), None), one_seat("dealer", known.get("dealer"), _SEATS)
        if upcard in cards:
            raise InputError(f"{upcard} is given twice: in the hand and as the upcard")
        sheet: SheetLike | None = known.get("sheet")
        view, assumed = cls.open_view(rules), list[str]()
        view["sheet"], due = read_score(rules, sheet, known.get("me"), encoding, assumed)
        view["hand"] = as_set(NUMBERS[name] for name in cards)
        view["upcard"] = NUMBERS[upcard] if upcard else NO_CARD
        view["dealer"] = dealer = next(each for each in (dealer, due, NOBODY) if each is not None)
        mine, theirs = view["sheet"]["totals"][:, : int(rules["columns"])].tolist()
        score = [" / ".join(map(str, totals)) for totals in (mine, theirs)]
        about = [
            *[f"The sheet: you {score[0]}, the opponent {score[1]}."] * (sheet is not None),
            _DEALERS[dealer],
            *[f"You are dealt {' '.join(cards)}."] * bool(cards),
            *[f"The first upcard is {upcard}."] * bool(upcard),
        ]
        facts = {"cards": cards, "upcard": upcard, "dealing": None if dealer < 0 else dealer == ME}
        facts |= {"sheet": {"totals": {"mine": mine, "theirs": theirs}}}  # type: ignore[dict-item]
        return cls(rules, view, " ".join(about), facts, () if sheet is None else tuple(assumed))

    @classmethod
    def at(cls, position: GinPosition) -> Self:
        view = alone(position.view)[0]
        if position.seat != ME:
            view["seat"], view["dealer"] = ME, 1 - view["dealer"]
            for field in view["sheet"].dtype.names:
                view["sheet"][field] = position.view["sheet"][field][::-1]
        # Before anyone has moved, all deals that fit are equally likely.
        decision = None if position.is_first_offer and view["dealer"] != ME else position.decision
        words = in_words(position), position.to_dict()["position"], position.assumed
        return cls(position.rules, view, *words, decision)

    def filler(self, seating: Seating, past: Seating) -> Fill:
        starts = alone(self.view)
        starts["rules"] = seating.set_table()[0]["rules"]
        sampler = None if self.decision is None else sampler_for(starts, past.players[1 - ME])

        def fill(seed: int, *asked: Any) -> tuple[int, int, int]:
            kernel = _FROM_THE_DEAL if sampler is None else _FROM_MID_PLAY
            world = self.decision or 0, None if sampler is None else copied(sampler)
            return kernel(seating, seed, seed, *asked, starts, *world, *seating.new_table())

        return fill
