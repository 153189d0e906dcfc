"""What lies on a Gin table, for board.js to draw."""

from collections.abc import Sequence
from typing import Any

from analysis.gin.model.cards import card_names, meld_lists
from analysis.gin.model.position import THEM
from analysis.model.position import Position
from analysis.practice.board import Json
from analysis.reading.read_position import ME
from simcore.cards import NAMES, RANKS, SUITS, members
from simcore.engine import NOBODY
from simcore.gin.melds import total_value
from simcore.gin.rules import HAND_SIZE, SEATS
from simcore.gin.showdown import layable, spread
from simcore.gin.table import DISCARDING, KNOCKING
from simcore.gin.view import KNOCK_NOW
from simcore.order import OVER
from simcore.records import alone


def _by_rank(cards: int) -> list[str]:
    return sorted(card_names(cards), key=lambda name: (RANKS.index(name[0]), SUITS.index(name[1])))


def _laid_out(cards: int, sets: int, runs: int) -> Json:
    loose = cards & ~(sets | runs)
    return {
        "melds": meld_lists(sets, runs),
        "loose": _by_rank(loose),
        "deadwood": total_value(loose),
    }


def _open_hand(cards: int, pile: int) -> Json:
    return _laid_out(cards, *spread(cards, pile))


def _pile(view: Any, threw: Sequence[int]) -> list[str]:
    """From the bottom up."""
    turns = {card: turn for turn, card in enumerate([*threw, int(view["upcard"])])}
    return [NAMES[card] for card in sorted(members(view["pile"]), key=lambda c: turns.get(c, -1))]


def _of_view(view: Any, their_cards: int, is_mid_turn: bool) -> Json:
    seat, known = int(view["seat"]), int(view["their_known"])
    theirs = {"known": _by_rank(known), "hidden": their_cards - known.bit_count()}
    return {
        "hands": [_open_hand(int(view["hand"]), int(view["pile"])), theirs],
        "drawn": NAMES.get(view["drawn"]) if is_mid_turn else None,
        "pile": _pile(view, view["threw"][: view["turns"]].tolist()),
        "dealer": (int(view["dealer"]) - seat) % SEATS,
        **{field: int(view[field]) for field in ("stock", "knock_limit", "multiplier")},
    }


def of_position(position: Position) -> Json:
    view, seats = position.view, [position.seat, 1 - position.seat]
    totals = view["sheet"]["totals"][seats, : view["rules"]["columns"]]
    scene = _of_view(view, HAND_SIZE, position.decision != KNOCK_NOW)
    return scene | {"turn": ME, "totals": totals.tolist()}


def _showdown(table: Any) -> list[Json]:
    """The layoffs lie with the knocker's melds."""
    knocker, laid, pile = int(table["knocker"]), int(table["layoffs"]), int(table["pile"])
    sets, runs, hands = int(table["sets"]), int(table["runs"]), table["hands"].tolist()
    on_runs = layable(laid, 0, runs)
    spread_out = _laid_out(hands[knocker], sets | laid & ~on_runs, runs | on_runs)
    shown = [
        spread_out | {"laid_off": card_names(laid)},
        _open_hand(hands[1 - knocker] ^ laid, pile),
    ]
    return shown if knocker == ME else shown[::-1]


def of_table(table: Any, own_view: Any, shows_all: bool) -> Json:
    """The engine keeps a view's pile up to date only for its own turns."""
    view, hands, phase = alone(own_view)[0], table["hands"].tolist(), table["phase"]
    view["pile"], view["upcard"], view["hand"] = table["pile"], table["upcard"], hands[ME]
    is_mid_turn = table["seat"] == ME and phase in (DISCARDING, KNOCKING)
    scene = _of_view(view, hands[THEM].bit_count(), is_mid_turn)
    if phase == OVER and table["knocker"] != NOBODY:
        scene |= {"hands": _showdown(table), "knocker": int(table["knocker"])}
    elif phase == OVER or shows_all:
        scene["hands"][THEM] = _open_hand(hands[THEM], int(table["pile"]))
    return scene | {"turn": None if phase == OVER else int(table["seat"])}
