"""Gin Rummy, as the shared code sees it."""

from collections.abc import Sequence
from typing import Any

from analysis.gin.model.cards import card_names
from analysis.model.game import Game, Offer
from analysis.model.strategy import Strategy
from analysis.reading.built_ins import SEARCHING
from simcore.cards import NAMES, members
from simcore.gin.match import ENGINE
from simcore.gin.rules import DEAD, KNOCK, OUTCOMES, PRESETS, STALLED, TIE, UNDERCUT, Rules
from simcore.gin.rules import GIN as WENT_GIN
from simcore.gin.strategies import STRATEGIES
from simcore.gin.strategies.slips import SLIPPING
from simcore.parameters import fields_of
from simcore.records import Array


def _oddities(matches: Array) -> dict[str, Array]:
    outcomes = matches["outcomes"]
    return {
        "dead_hands": outcomes[:, DEAD],
        "tied_hands": outcomes[:, TIE],
        "stalled_hands": outcomes[:, STALLED],
        "unfinished_matches": ~matches["finished"],
    }


def _endings(matches: Array) -> dict[str, Array]:
    return {
        OUTCOMES[each]: matches["outcomes"][:, each] for each in (KNOCK, WENT_GIN, UNDERCUT, DEAD)
    }


def _describe_table(table: Any) -> str:
    held = " ".join(card_names(table["hands"][table["seat"]]))
    return f"turn {table['turns'] + 1}, holding {held}"


def _illegal_move(table: Any) -> str:
    card = int(table["move"])
    if card not in NAMES:
        return f"discarded {card}, which is no card"
    held = card in members(table["hands"][table["seat"]])
    return f"discarded {NAMES[card]}, which it {'had just taken' if held else 'does not hold'}"


def _search(game: Game) -> Strategy:
    from analysis.advice.search import search

    return search(game)


def _more_sides() -> Sequence[Offer]:
    from analysis.gin.sides import SIDES

    return SIDES


GIN = Game(
    name="gin",
    title="Gin Rummy",
    deal="hand",
    engine=ENGINE,
    rule_fields=fields_of(Rules),
    presets=PRESETS,
    strategies=STRATEGIES,
    slipping=SLIPPING,
    stake="points",
    finest_stake=0.2,
    yes_or_no=frozenset({"take", "knock"}),
    oddities=_oddities,
    endings=_endings,
    describe_table=_describe_table,
    illegal_move=_illegal_move,
    sides=(SEARCHING.given(_search),),
    more_sides=_more_sides,
)
