"""The columns with which Gin's `decisions` describes a position and a move."""

from typing import Any

from analysis.gin.model.cards import arranged, card_names
from analysis.gin.model.position import GinPosition
from analysis.model.position import Move
from simcore.cards import NAMES
from simcore.gin.melds import (
    deadwood,
    deadwood_after_discard,
    deadwood_after_draw,
    melding_cards,
    unmelded,
    value,
)
from simcore.gin.neighbours import adjacent, neighbours, one_apart, set_mates, ways_to_meld
from simcore.gin.showdown import fits, spread
from simcore.gin.view import DISCARD, TAKE, lead, off_the_board, points_to_close, unseen

_LAST_EARLY_TURN, _LAST_MIDDLE_TURN = 3, 7


def stage(turn: int) -> str:
    if turn <= _LAST_EARLY_TURN:
        return "early"
    return "middle" if turn <= _LAST_MIDDLE_TURN else "late"


def of_position(at: GinPosition) -> dict[str, Any]:
    view, them = at.view, 1 - at.seat
    least = deadwood_after_discard(at.hand, at["legal"]) if at.decision == DISCARD else None
    return {
        "hand": arranged(*at.arrangement()),
        "turn": at["turn"],
        "stage": stage(at["turn"]),
        "stock": at["stock"],
        "dealing": at.seat == at["dealer"],
        "knock_limit": at["knock_limit"],
        "deadwood": deadwood(at.hand) if least is None else least,
        "pile": " ".join(card_names(at["pile"])),
        "they_hold": " ".join(card_names(at["their_known"])),
        "they_took": at["their_known"].bit_count(),
        "they_threw": " ".join(card_names(at["their_discards"])),
        "lead": lead(view),
        "to_close": points_to_close(view, at.seat),
        "their_to_close": points_to_close(view, them),
        "off_the_board": off_the_board(view, at.seat),
        "they_off_the_board": off_the_board(view, them),
    }


def _shape(card: int, hand: int) -> str:
    """The card's part in the hand, which holds it."""
    own, loose = 1 << card, unmelded(hand)
    if not own & loose:
        return "melded"
    pair, run, gap = (loose & near for near in (set_mates(card), adjacent(own), one_apart(own)))
    if pair and (run or gap):
        return "triangle"
    return "pair" if pair else "run" if run else "gap" if gap else "lone"


def _of_card(at: GinPosition, card: int, hidden: int) -> dict[str, Any]:
    own = 1 << card
    loose, near = unmelded(at.hand | own), neighbours(own) & ~own
    added = melding_cards(loose) & ~melding_cards(loose & ~own)
    return {
        "card": NAMES[card],
        "card_value": value(card),
        "shape": _shape(card, at.hand | own),
        "card_draws": (added & hidden).bit_count(),
        "ways_to_meld": ways_to_meld(hidden | at["their_known"], card),
        "near_taken": (near & at["their_known"]).bit_count(),
        "near_thrown": (near & at["their_discards"]).bit_count(),
        "near_passed": (near & at["their_passes"]).bit_count(),
        "rank_thrown": bool(set_mates(card) & at["their_discards"]),
    }


def _of_kept(at: GinPosition, kept: int, hidden: int) -> dict[str, Any]:
    sets, runs = spread(kept, at["pile"])
    loose = kept & ~(sets | runs)
    return {
        "unmelded": loose.bit_count(),
        "live_draws": (melding_cards(loose) & hidden).bit_count(),
        "live_extensions": (fits(sets, runs) & hidden).bit_count(),
    }


def of_move(at: GinPosition, move: Move) -> dict[str, Any]:
    card, kept, hidden = at.card(move), at.kept(move), unseen(at.view)
    shared = _of_card(at, card, hidden) | _of_kept(at, kept, hidden)
    if at.decision != TAKE:
        return {"knock": at.knocks(move), "deadwood_after": deadwood(kept), **shared}
    melds = shared["shape"] == "melded"
    return {
        "take": bool(move[0]),
        **shared,
        "melds": melds,
        "reduces_by": deadwood(kept) - deadwood_after_draw(kept, card),
        "speculative": not melds and shared["card_draws"] > 0,
    }
