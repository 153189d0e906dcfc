"""The columns of `decisions` that describe a position and a move."""

from typing import Any

from analysis.model.position import Move
from analysis.rinjonas.model.position import RinjonasPosition
from simcore.rinjonas import pack
from simcore.rinjonas.pack import ACES, BOWERS, TENS, TRUMPS, same_suit, total_points
from simcore.rinjonas.strategies.vocabulary import terms
from simcore.rinjonas.strategies.vocabulary.terms import bare_tens, higher, voids
from simcore.rinjonas.tricks import beating
from simcore.rinjonas.view import FOLLOW, LAY_ASIDE, unseen


def _shared(at: RinjonasPosition) -> dict[str, Any]:
    view, hand = at.view, int(at.view["hand"])
    return {
        "deal": int(view["deal"]),
        "total": int(view["totals"][at.seat] + view["points"][at.seat]),
        "standing": terms.standing(view),
        "dashes": at.by_player("dashes")[0],
        "hand": at.text(hand),
        "held": at.text(hand),
        "turned": at.turned,
        "hand_points": int(total_points(hand)),
        "trumps_held": (hand & TRUMPS).bit_count(),
        "bowers_held": (hand & BOWERS).bit_count(),
        "right_bower_held": bool(hand >> pack.RIGHT_BOWER & 1),
        "left_bower_held": bool(hand >> pack.LEFT_BOWER & 1),
        "aces_held": (hand & ACES & ~TRUMPS).bit_count(),
        "bare_tens_held": bare_tens(hand),
        "voids_held": voids(hand),
    }


def _discards(at: RinjonasPosition, pair: int) -> dict[str, Any]:
    hand = int(at.view["hand"])
    kept = hand ^ pair
    return {
        "points_banked": int(total_points(pair)),
        "tens_banked": (pair & TENS).bit_count(),
        "bare_tens_banked": bare_tens(hand) - bare_tens(kept),
        "bare_tens_kept": bare_tens(kept),
        "voids_made": voids(kept) - voids(hand),
        "trumps_laid_aside": (pair & TRUMPS).bit_count(),
        "one_suit": not pair & ~same_suit(pair.bit_length() - 1),
    }


def _card(at: RinjonasPosition, alone: int) -> dict[str, Any]:
    view, card = at.view, alone.bit_length() - 1
    suit, hidden = same_suit(card), unseen(view)
    held = int(view["hand"]) & suit
    return {
        "role": terms.ROLES[terms.role_number(view)],
        "trick": int(view["trick"]),
        "tricks_taken": at.by_player("tricks")[0],
        "rank": at.names[card][0],
        "card_points": int(total_points(alone)),
        "trump": bool(alone & TRUMPS),
        "bower": bool(alone & BOWERS),
        "ace": bool(alone & ACES),
        "suit_length": held.bit_count(),
        "higher_held": higher(held, card),
        "higher_unseen": higher(hidden, card),
        "suit_unseen": (hidden & suit).bit_count(),
        "trumps_unseen": (hidden & TRUMPS).bit_count(),
        "opponents_void": terms.opponents_void(view, card),
    }


def _following(at: RinjonasPosition, alone: int) -> dict[str, Any]:
    view = at.view
    return {
        "led": at.names[int(view["led"])],
        "last_to_play": len(at.tricks[-1].cards) > 1,
        "trick_points": int(view["trick_points"]),
        "follows_suit": bool(alone & same_suit(view["led"])),
        "wins_so_far": bool(beating(alone, view["best"])),
    }


def move_columns(at: RinjonasPosition, move: Move) -> dict[str, Any]:
    decision, cards = at.decision, at.cards(move)
    columns = _shared(at) | {"cards": at.text(cards)}
    if decision == LAY_ASIDE:
        return columns | _discards(at, cards)
    following = _following(at, cards) if decision == FOLLOW else {}
    return columns | _card(at, cards) | following
