"""Where matches of Rinjonas begin."""

from dataclasses import replace
from typing import Any, Self

import numpy as np

from analysis.advice.position import TypedStart, in_words
from analysis.blocks import counted
from analysis.errors import InputError
from analysis.model.position import BEFORE_PLAY
from analysis.model.rules import Rules
from analysis.model.start import Fill
from analysis.reading.read_position import ME, one_card, one_seat
from analysis.rinjonas.advice.worlds import RinjonasWorlds
from analysis.rinjonas.model.cards import DEALERS_CARDS, require_in_pack
from analysis.rinjonas.model.position import SEAT_WORDS, WHO, RinjonasPosition
from analysis.rinjonas.reading.read_score import Score, read_score, shared_out
from analysis.running.kernel_call import SeatedKernel
from analysis.running.seating import Seating
from simcore.bits import NO_CARD
from simcore.cards import SUITS, as_set
from simcore.engine import NOBODY
from simcore.records import alone, blank
from simcore.rinjonas import pack
from simcore.rinjonas.advice.starts import play_matches
from simcore.rinjonas.rules import SEATS, TRICKS
from simcore.rinjonas.strategies.vocabulary.move_rows import MoveRow
from simcore.rinjonas.view import LAY_ASIDE, View

# Apart, so that the first need not compile what enters worlds.
_FROM_THE_DEAL, _FROM_MID_PLAY = SeatedKernel(play_matches), SeatedKernel(play_matches)
_BY_SEAT = ("voids", "points", "tricks", "totals", "dashes")


def _dealer(cards: list[str], turned: str | None, said: int | None, assumed: list[str]) -> int:
    """NOBODY, if more than one may deal."""
    if len(cards) > DEALERS_CARDS:
        raise InputError(f"a dealt hand has 10 cards, or the dealer's 12, not {len(cards)}")
    if len(cards) == DEALERS_CARDS and turned not in (None, *cards):
        raise InputError(f"the dealer takes the turned card, {turned}, so it is among the twelve")
    if turned in cards or len(cards) > TRICKS:
        if said not in (None, ME):
            held = f"the turned card, {turned}" if turned in cards else f"{len(cards)} cards"
            raise InputError(f"only the dealer holds {held}, so --dealer must be me")
        return ME
    if said is None and len(cards) == TRICKS:
        assumed.append(f"You lead, so {WHO[-1]} dealt (see --dealer).")
        return SEATS - 1
    return NOBODY if said is None else said


def _score_words(score: Score) -> list[str]:
    if not score.deal:
        return []
    totals, dashes = (", ".join(map(str, each)) for each in (score.totals, score.dashes))
    after = f"After {counted(score.deal, 'deal')}, you, left and right have {totals} points"
    fines = f"Your fines of {score.fines:+} cents are set against the other two evenly."
    return [f"{after} and {dashes} dashes.", *[fines] * bool(score.fines)]


class RinjonasStart(TypedStart):
    position: RinjonasPosition

    MOVE_ROW = MoveRow
    FEWEST_IN_PLAY = 1
    OF_THE_DEAL = frozenset({"turned", "dealer", "totals", "dashes", "fines", "suit_order"})

    @property
    def trumps(self) -> int:
        return SUITS.index(self.position.names[pack.RIGHT_BOWER][1])

    @staticmethod
    def left_open(rules: Rules, trumps: int = 0) -> RinjonasPosition:
        """Until trumps are known, the view has its cards as they are printed."""
        view, names = rules.new_table()[1][ME], pack.names(trumps, bool(rules["ten_low"]))
        view["dealer"], view["turned"] = NOBODY, NO_CARD
        return RinjonasPosition(rules, view, BEFORE_PLAY, names)

    @classmethod
    def dealt(cls, rules: Rules, cards: list[str], encoding: str | None, **known: Any) -> Self:
        turned, assumed = one_card("turned", known.get("turned")), list[str]()
        require_in_pack([*cards, *filter(None, [turned])])
        dealer = _dealer(
            cards, turned, one_seat("dealer", known.get("dealer"), SEAT_WORDS), assumed
        )
        told = assumed if "totals" in known else []
        score = read_score(
            rules, known.get("totals"), known.get("dashes"), known.get("fines"), told
        )
        return cls._before_play(rules, cards, turned, dealer, score, assumed)

    @classmethod
    def _before_play(
        cls,
        rules: Rules,
        cards: list[str],
        turned: str | None,
        dealer: int,
        score: Score,
        assumed: list[str],
    ) -> Self:
        at = replace(cls.left_open(rules), banked=score.fines, assumed=tuple(assumed))
        view = at.view
        view["hand"], view["dealer"] = as_set(map(pack.CARD_NAMES.index, cards)), dealer
        view["turned"] = pack.CARD_NAMES.index(turned) if turned else NO_CARD
        view["deal"], view["totals"], view["dashes"], _ = score
        dealing = f"{WHO[dealer].capitalize()} deal{'s' * (dealer != ME)}."
        about = [
            *_score_words(score),
            "The dealer is drawn." if dealer == NOBODY else dealing,
            *[f"The turned card is {turned}."] * bool(turned),
            *[f"You are dealt {' '.join(cards)}."] * bool(cards),
        ]
        dealt = {"cards": cards, "turned": turned}
        facts = {**dealt, "dealer": None if dealer < 0 else SEAT_WORDS[dealer], **score._asdict()}
        return cls(at, " ".join(about), facts)

    @classmethod
    def at(cls, position: RinjonasPosition) -> Self:
        facts = position.to_dict()["position"]
        score = Score(facts["deal"], facts["totals"], facts["dashes"], int(position.banked))
        if position.decision == LAY_ASIDE:
            return cls._before_play(position.rules, facts["cards"], position.turned, ME, score, [])
        view = alone(position.view)[0]
        for field in _BY_SEAT:
            view[field] = position.by_player(field)
        view["seat"], view["dealer"] = ME, position.dealer
        if view["winning"] != NOBODY:
            view["winning"] = position.seats.index(view["winning"])
        played = [f"Played: {' '.join(facts['plays'])}."] * bool(facts["plays"])
        about = " ".join([in_words(position), *played, *_score_words(score)])
        return cls(replace(position, view=view), about, facts)

    def filler(self, seating: Seating, past: Seating) -> Fill:
        starts, fines = alone(self.position.view), np.array(shared_out(self.position.banked))
        starts["rules"] = seating.set_table()[0]["rules"]
        at = replace(self.position, view=starts[0])
        hidden = RinjonasWorlds(at, "cents") if self.is_mid_play else None

        def fill(seed: int, first: int, rows: Any, *wanted: Any) -> tuple[int, int, int]:
            kernel, worlds, (known, views) = _FROM_THE_DEAL, None, seating.new_table()
            if hidden is not None:
                kernel, known["trumps"] = _FROM_MID_PLAY, self.trumps
                worlds = hidden.holdings(past, seed, first, len(rows[0])).copy()
            spare = known, views, blank(View, 1 + len(at.plays))
            return kernel(seating, seed, seed, first, rows, *wanted, starts, fines, worlds, *spare)

        return fill
