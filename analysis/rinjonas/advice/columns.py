"""The columns of `decisions` that describe a position and a move."""

from typing import Any

from analysis.model.position import Move
from analysis.rinjonas.model.position import RinjonasPosition
from simcore.cards import LANE
from simcore.rinjonas import pack
from simcore.rinjonas.pack import ACES, BOWERS, TENS, TRUMPS, same_suit, total_points
from simcore.rinjonas.tricks import beating
from simcore.rinjonas.view import FOLLOW, LAY_ASIDE, unseen

_PLAIN_SUITS = [TRUMPS >> LANE * lower for lower in range(1, pack.PLAIN_SUITS + 1)]
_ROLES = ("dealer", "middlehand", "forehand")
"""By how many places after the player the dealer sits."""


def _voids(hand: int) -> int:
    return sum(not hand & suit for suit in _PLAIN_SUITS)


def _bare_tens(hand: int) -> int:
    """Plain tens without their ace."""
    return sum(bool(hand & suit & TENS and not hand & suit & ACES) for suit in _PLAIN_SUITS)


def _shared(at: RinjonasPosition) -> dict[str, Any]:
    view, hand = at.view, int(at.view["hand"])
    own, *others = (view["totals"] + view["points"])[at.seats].tolist()
    return {
        "deal": int(view["deal"]),
        "total": own,
        "standing": own - max(others),
        "dashes": at.by_player("dashes")[0],
        "hand": at.text(hand),
        "turned": at.turned,
        "hand_points": int(total_points(hand)),
        "trumps_held": (hand & TRUMPS).bit_count(),
        "bowers_held": (hand & BOWERS).bit_count(),
        "right_bower_held": bool(hand >> pack.RIGHT_BOWER & 1),
        "left_bower_held": bool(hand >> pack.LEFT_BOWER & 1),
        "aces_held": (hand & ACES & ~TRUMPS).bit_count(),
        "bare_tens_held": _bare_tens(hand),
        "voids_held": _voids(hand),
    }


def _discards(at: RinjonasPosition, pair: int) -> dict[str, Any]:
    hand = int(at.view["hand"])
    kept = hand ^ pair
    return {
        "points_banked": int(total_points(pair)),
        "tens_banked": (pair & TENS).bit_count(),
        "bare_tens_banked": _bare_tens(hand) - _bare_tens(kept),
        "bare_tens_kept": _bare_tens(kept),
        "voids_made": _voids(kept) - _voids(hand),
        "trumps_laid_aside": (pair & TRUMPS).bit_count(),
        "one_suit": not pair & ~same_suit(pair.bit_length() - 1),
    }


def _card(at: RinjonasPosition, alone: int) -> dict[str, Any]:
    view, card = at.view, alone.bit_length() - 1
    suit, hidden = same_suit(card), unseen(view)
    held, higher = int(view["hand"]) & suit, suit & -(alone << 1)
    return {
        "role": _ROLES[at.dealer],
        "trick": int(view["trick"]),
        "tricks_taken": at.by_player("tricks")[0],
        "rank": at.names[card][0],
        "card_points": int(total_points(alone)),
        "trump": bool(alone & TRUMPS),
        "bower": bool(alone & BOWERS),
        "ace": bool(alone & ACES),
        "suit_length": held.bit_count(),
        "higher_held": (held & higher).bit_count(),
        "higher_unseen": (hidden & higher).bit_count(),
        "suit_unseen": (hidden & suit).bit_count(),
        "trumps_unseen": (hidden & TRUMPS).bit_count(),
        "opponents_void": sum(bool(voids & alone) for voids in at.by_player("voids")[1:]),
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
