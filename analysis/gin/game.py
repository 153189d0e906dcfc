"""Gin Rummy, as the shared code sees it."""

from typing import Any

from analysis.advice.better_habits import HABITS
from analysis.advice.card_luck import LUCK
from analysis.advice.search import search
from analysis.advice.watched_play import WATCHED
from analysis.advice.worlds import ADVICE
from analysis.agents.observations import ENVIRONMENT
from analysis.authoring.no_peeking import REDEAL
from analysis.gin.advice.habits import REPERTOIRE
from analysis.gin.advice.luck import GinLuck
from analysis.gin.advice.starts import GinStart
from analysis.gin.advice.watched_play import GinPlay
from analysis.gin.advice.worlds import GinWorlds
from analysis.gin.agents.environment import GinCoding
from analysis.gin.authoring.no_peeking import GinRedeal
from analysis.gin.model.cards import card_names
from analysis.gin.model.position import GinPosition
from analysis.gin.practice.board import GinBoard
from analysis.gin.reading.read_position import read_position
from analysis.gin.reading.referee import GinReferee
from analysis.gin.rows.moves import KINDS
from analysis.gin.scoring.replay import REPLAYING
from analysis.gin.scoring.sheet import SCORER
from analysis.gin.training.course import COURSE
from analysis.model.game import Game
from analysis.model.position import POSITION
from analysis.model.rules import STEPPER
from analysis.model.start import STARTS
from analysis.practice.board import BOARD
from analysis.reading.built_ins import SEARCHING
from analysis.reading.read_position import TYPED_POSITIONS
from analysis.reading.records.referee import REFEREE
from analysis.rows.columns import ROWS
from analysis.scoring.replay_result import REPLAY
from analysis.scoring.sheet_result import SHEETS
from analysis.training.self_play import TRAINING
from simcore.cards import NAMES, members
from simcore.gin.match import ENGINE
from simcore.gin.rules import DEAD, KNOCK, OUTCOMES, PRESETS, STALLED, TIE, UNDERCUT, Rules
from simcore.gin.rules import GIN as WENT_GIN
from simcore.gin.stepper import GinStepper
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
    sides=(
        STEPPER.given(GinStepper),
        POSITION.given(GinPosition.in_view),
        TYPED_POSITIONS.given(read_position),
        REFEREE.given(GinReferee),
        REPLAY.given(REPLAYING),
        SHEETS.given(SCORER),
        STARTS.given(GinStart),
        ROWS.given(KINDS),
        REDEAL.given(GinRedeal),
        HABITS.given(REPERTOIRE),
        ADVICE.given(GinWorlds),
        LUCK.given(GinLuck),
        WATCHED.given(GinPlay),
        SEARCHING.given(search),
        TRAINING.given(COURSE),
        BOARD.given(GinBoard),
        ENVIRONMENT.given(GinCoding()),
    ),
)
