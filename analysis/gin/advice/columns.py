"""The columns with which Gin's `decisions` describes a position and a move."""

from typing import Any

from analysis.gin.model.cards import arranged, card_names
from analysis.gin.model.position import GinPosition
from analysis.model.position import Move
from simcore.bits import NO_CARD
from simcore.cards import NAMES
from simcore.gin.melds import value
from simcore.gin.strategies.vocabulary import terms
from simcore.gin.view import TAKE, lead, off_the_board, points_to_close


def stage(turn: int) -> str:
    return terms.STAGES[terms.stage_number(turn)]


def of_position(at: GinPosition) -> dict[str, Any]:
    view, them = at.view, 1 - at.seat
    return {
        "hand": arranged(*at.arrangement()),
        "held": " ".join(card_names(at.hand)),
        "turn": at["turn"],
        "stage": stage(at["turn"]),
        "stock": at["stock"],
        "dealing": at.seat == at["dealer"],
        "knock_limit": at["knock_limit"],
        "deadwood": terms.deadwood_kept(view, NO_CARD),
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


def of_move(at: GinPosition, move: Move) -> dict[str, Any]:
    view, card = at.view, at.card(move)
    near, (loose, draws, extensions) = terms.near(card), terms.prospects(view, card)
    shared = {
        "card": NAMES[card],
        "card_value": value(card),
        "shape": terms.SHAPES[terms.shape_number(view, card)],
        "card_draws": terms.card_draws(view, card),
        "ways_to_meld": terms.ways_to_meld(view, card),
        "near_taken": (near & at["their_known"]).bit_count(),
        "near_thrown": (near & at["their_discards"]).bit_count(),
        "near_passed": (near & at["their_passes"]).bit_count(),
        "rank_thrown": terms.rank_thrown(view, card),
        "unmelded": loose,
        "live_draws": draws,
        "live_extensions": extensions,
        "gin_cards": terms.gin_cards(view, card),
    }
    if at.decision != TAKE:
        return {
            "knock": at.knocks(move),
            "deadwood_after": terms.deadwood_kept(view, card),
            **shared,
        }
    return {
        "take": bool(move[0]),
        **shared,
        "melds": terms.melds(view),
        "reduces_by": terms.reduces_by(view),
        "speculative": terms.speculative(view),
    }
