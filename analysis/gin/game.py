"""Gin Rummy, as the shared code sees it."""

from typing import Any

from analysis.advice.search import search
from analysis.gin.advice.luck import GinChances
from analysis.gin.advice.starts import GinStart
from analysis.gin.advice.worlds import GinWorlds
from analysis.gin.authoring.no_peeking import GinRedeal
from analysis.gin.model.cards import card_names
from analysis.gin.model.position import GinPosition
from analysis.gin.practice.board import GinBoard
from analysis.gin.practice.environment import GinCoding
from analysis.gin.reading.read_position import read_position
from analysis.gin.reading.read_view import read_view
from analysis.gin.reading.referee import GinReferee
from analysis.gin.rows.moves import KINDS
from analysis.gin.scoring.replay import GinReplay, describe_match
from analysis.gin.scoring.sheet import SCORER
from analysis.gin.training.course import COURSE
from analysis.model.game import Game
from simcore.cards import NAMES, members
from simcore.gin.match import ENGINE
from simcore.gin.rules import DEAD, PRESETS, STALLED, TIE, Rules
from simcore.gin.stepper import GinStepper
from simcore.gin.strategies import STRATEGIES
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


def _describe_table(table: Any) -> str:
    held = " ".join(card_names(table["hands"][table["seat"]]))
    return f"turn {table['turns'] + 1}, holding {held}"


def _illegal_move(table: Any) -> str:
    card = int(table["move"])
    if card not in NAMES:
        return f"discarded {card}, which is no card"
    held = card in members(table["hands"][table["seat"]])
    return f"discarded {NAMES[card]}, which it {'had just taken' if held else 'does not hold'}"


GIN = Game(
    name="gin",
    title="Gin Rummy",
    deal="hand",
    engine=ENGINE,
    stepper=GinStepper,
    rule_fields=fields_of(Rules),
    presets=PRESETS,
    strategies=STRATEGIES,
    stake="points",
    stake_units=1,
    deciding_metric="win_rate",
    yes_or_no=frozenset({"take", "knock"}),
    oddities=_oddities,
    describe_table=_describe_table,
    illegal_move=_illegal_move,
    position=GinPosition,
    read_position=read_position,
    read_view=read_view,
    referee=GinReferee,
    describe_match=describe_match,
    replay=GinReplay,
    scorer=SCORER,
    start=GinStart,
    row_kinds=KINDS,
    redeal=GinRedeal,
    worlds=GinWorlds,
    chances=GinChances,
    search=search,
    course=COURSE,
    board=GinBoard,
    coding=GinCoding(),
)
