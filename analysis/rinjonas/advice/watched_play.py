"""The habits that `imitate` tells of in Rinjonas, where a deal that is over shows every card."""

from collections.abc import Callable
from typing import Any

from analysis.advice.watched_play import Habit, WatchedPlay
from simcore.cards import members
from simcore.rinjonas.pack import ACES, BLANKS, TENS, TRUMPS, points, total_points
from simcore.rinjonas.strategies.vocabulary.terms import voids
from simcore.rinjonas.tricks import beating
from simcore.rinjonas.view import FOLLOW, LAY_ASIDE, LEAD

_RICH = 10


def _plays(these: Callable[[Any], int]) -> Callable[[Any, int], bool | None]:
    """Where there was a choice between those cards and others."""

    def shown(view: Any, card: int) -> bool | None:
        cards = these(view) & view["legal"]
        return bool(cards >> card & 1) if cards and cards != view["legal"] else None

    return shown


def _winners(place: int) -> Callable[[Any], int]:
    return lambda view: beating(view["legal"], view["best"]) * (view["position"] == place)


def _highest_winner(view: Any, card: int) -> bool | None:
    winners = members(beating(view["legal"], view["best"]))
    return card >= max(winners) if winners[1:] else None


def _gives_points(view: Any, card: int) -> bool | None:
    is_lost = not beating(view["legal"], view["best"])
    return points(card) > min(map(points, members(view["legal"]))) if is_lost else None


def _makes_a_void(view: Any, pair: int) -> bool:
    return voids(view["hand"] ^ pair) > voids(view["hand"])


class RinjonasPlay(WatchedPlay):
    HABITS = (
        Habit("lays aside 10 points or more", LAY_ASIDE, lambda _, two: total_points(two) >= _RICH),
        Habit("empties a suit when laying aside", LAY_ASIDE, _makes_a_void),
        Habit("lays a trump aside", LAY_ASIDE, lambda _, two: bool(two & TRUMPS)),
        Habit("leads a trump", LEAD, _plays(lambda _: TRUMPS)),
        Habit("leads a plain ace", LEAD, _plays(lambda _: ACES & ~TRUMPS)),
        Habit("leads a plain ten", LEAD, _plays(lambda _: TENS & ~TRUMPS)),
        Habit("leads a card without points", LEAD, _plays(lambda _: BLANKS)),
        Habit("beats the lead when second", FOLLOW, _plays(_winners(1))),
        Habit("takes the trick when last", FOLLOW, _plays(_winners(2))),
        Habit("plays the highest of several winning cards", FOLLOW, _highest_winner),
        Habit("gives a lost trick more points than needed", FOLLOW, _gives_points),
    )
