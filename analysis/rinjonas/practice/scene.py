"""What lies on a Rinjonas table, for board.js to draw."""

from collections.abc import Mapping, Sequence
from itertools import groupby

from analysis.model.position import Position
from analysis.practice.board import Json
from analysis.reading.read_position import ME
from analysis.rinjonas.model.cards import card_names
from analysis.rinjonas.model.position import RinjonasPosition, Trick
from simcore.cards import LANE, as_set, members
from simcore.rinjonas import pack
from simcore.rinjonas.advice.splits import hand_size
from simcore.rinjonas.rules import LAID_ASIDE, SEATS, TRICKS

_ROLES = {pack.RIGHT_BOWER: "right bower", pack.LEFT_BOWER: "left bower"}


def _suits(cards: int, names: Mapping[int, str]) -> list[Json]:
    """Trumps first."""
    lanes = groupby(members(cards)[::-1], lambda card: card // LANE)
    return [
        {"cards": [names[card] for card in suit], "are_trumps": lane == pack.TRUMP_LANE}
        for lane, suit in lanes
    ]


def _trick(trick: Trick | None, names: Mapping[int, str]) -> Json | None:
    if trick is None:
        return None
    cards = [
        {"seat": (trick.leader + at) % SEATS, "card": names[card]}
        for at, card in enumerate(trick.cards)
    ]
    return {"cards": cards, "winner": trick.next_to_play if len(cards) == SEATS else None}


def of_view(
    at: RinjonasPosition,
    sizes: Sequence[int],
    hands: Sequence[int] | None,
    aside: int,
    lingers: bool,
) -> Json:
    """The other `hands` lie open if they are given. A full trick that `lingers` is still there."""
    view, names, tricks = at.view, at.names, list(at.tricks)
    current = tricks.pop() if tricks and (lingers or len(tricks[-1].cards) < SEATS) else None
    shown = hands or [int(view["hand"]), 0, 0]
    visible = sum(shown) | aside | int(view["played"]) | as_set([int(view["turned"])])
    counts = zip(*map(at.by_player, ("points", "tricks", "dashes", "totals")), strict=True)
    has_laid_aside = sizes[at.dealer] <= TRICKS
    return {
        "players": [
            dict(zip(("points", "tricks", "dashes", "earlier"), own, strict=True))
            | {"suits": _suits(cards, names), "hidden": size - cards.bit_count()}
            for own, cards, size in zip(counts, shown, sizes, strict=True)
        ],
        "roles": {names[c]: _ROLES.get(c, "trump") for c in members(visible & pack.TRUMPS)},
        "trumps": at.turned[1],
        "left_suit": names[pack.LEFT_BOWER][1],
        "turned": at.turned,
        "dealer": at.dealer,
        "deal": int(view["deal"]),
        "aside": card_names(aside, names) or [None] * LAID_ASIDE * has_laid_aside,
        "trick": _trick(current, names),
        "last_trick": _trick(tricks[-1] if tricks else None, names),
    }


def of_position(position: Position) -> Json:
    assert isinstance(position, RinjonasPosition)
    view = position.view
    sizes = [int(view["hand"]).bit_count(), *(hand_size(view, at) for at in position.seats[1:])]
    scene = of_view(position, sizes, None, int(view["aside"]), lingers=False)
    scene["players"][ME]["fines"] = position.banked
    return scene | {
        "turn": ME,
        "tricks": [_trick(each, position.names) for each in position.tricks],
    }
