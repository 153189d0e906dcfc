"""A deal and earlier plays that fit a start."""

from analysis.model.start import Start
from analysis.practice.board import Json, Opening
from analysis.rinjonas.model.cards import card_names, naming
from analysis.running.seating import Seating
from simcore.rinjonas import pack
from simcore.rinjonas.rules import SEATS


def _plays(start: Start) -> list[int]:
    return start.view["plays"][: int(start.view["played"]).bit_count()].tolist()


def _deck(start: Start, deal: Json, names: dict[int, str]) -> list[int]:
    """As it must lie to give each seat those cards."""
    stepper, deck = start.rules.stepper(), pack.PACK.tolist()
    stepper.deal(deal["dealer"], pack.PACK)  # in order, so that each card tells its own place
    for served, own in zip(stepper.table["dealt"], deal["dealt"], strict=True):
        places = sorted(map(pack.CARD_NAMES.index, card_names(served, naming(stepper.table))))
        cards = sorted(card_names(own, names), key=lambda name: name != names[deal["turned"]])
        for place, name in zip(places, cards, strict=True):
            deck[place] = pack.CARD_NAMES.index(name)
    return deck


def opening(start: Start, seating: Seating, seed: int) -> Opening:
    deal = seating.play_deals(seed, 0, 1)[0]  # for the hidden cards, as any start draws them
    deck = _deck(start, deal, pack.names(int(deal["trumps"]), bool(start.rules["ten_low"])))
    answers = [] if start.decision is None else [int(deal["aside"]), *_plays(start)]
    stepper, view, mine = start.rules.stepper(), start.view, int(start.banked)
    stepper.deal(deal["dealer"], deck)
    for answer in answers:
        stepper.make(answer)
    score = {
        "points": view["totals"].tolist(),
        "dashes": (view["dashes"] - stepper.table["dashes"]).tolist(),
        "fines": [mine, -(mine // 2), mine // 2 - mine],  # as any start shares them out
    }
    seats = range(SEATS if view["deal"] else 0)
    before = [{"seat": seat} | {key: own[seat] for key, own in score.items()} for seat in seats]
    return Opening(before, int(view["deal"]), int(deal["dealer"]), deck, answers)
