"""Rinjonas, as the shared code sees it."""

from typing import Any

from analysis.advice.better_habits import HABITS
from analysis.advice.card_luck import LUCK
from analysis.advice.search import search
from analysis.advice.watched_play import WATCHED
from analysis.advice.worlds import ADVICE
from analysis.agents.observations import ENVIRONMENT
from analysis.authoring.no_peeking import REDEAL
from analysis.model.game import Game
from analysis.model.position import POSITION
from analysis.model.rules import STEPPER
from analysis.model.start import STARTS
from analysis.practice.board import BOARD
from analysis.reading.built_ins import SEARCHING
from analysis.reading.read_position import TYPED_POSITIONS
from analysis.reading.records.referee import REFEREE
from analysis.rinjonas.advice.habits import REPERTOIRE
from analysis.rinjonas.advice.luck import RinjonasLuck
from analysis.rinjonas.advice.starts import RinjonasStart
from analysis.rinjonas.advice.watched_play import RinjonasPlay
from analysis.rinjonas.advice.worlds import RinjonasWorlds
from analysis.rinjonas.agents.environment import RinjonasCoding
from analysis.rinjonas.authoring.no_peeking import RinjonasRedeal
from analysis.rinjonas.model.cards import SUIT_WORDS, card_names, naming
from analysis.rinjonas.model.position import RinjonasPosition
from analysis.rinjonas.practice.board import RinjonasBoard
from analysis.rinjonas.reading.read_position import read_position
from analysis.rinjonas.reading.referee import RinjonasReferee
from analysis.rinjonas.rows.moves import KINDS
from analysis.rinjonas.scoring.replay import REPLAYING
from analysis.rinjonas.scoring.sheet import SCORER
from analysis.rinjonas.training.course import COURSE
from analysis.rows.columns import ROWS
from analysis.scoring.replay_result import REPLAY
from analysis.scoring.sheet_result import SHEETS
from analysis.training.self_play import TRAINING
from simcore.cards import members
from simcore.parameters import fields_of
from simcore.rinjonas.match import ENGINE
from simcore.rinjonas.rules import PRESETS, Rules
from simcore.rinjonas.settlement import HALVES
from simcore.rinjonas.stepper import RinjonasStepper
from simcore.rinjonas.strategies import STRATEGIES
from simcore.rinjonas.strategies.imitation.leanings import IMITATION
from simcore.rinjonas.strategies.learned.slips import SLIPPING


def _describe_table(table: Any) -> str:
    names = naming(table)
    held = " ".join(card_names(table["hands"][table["seat"]], names))
    moment = f"trick {table['trick'] + 1}" if table["aside"] else "before the first trick"
    led = f", {names[table['led']]} led" if table["position"] else ""
    return f"{moment}, {SUIT_WORDS[names[table['turned']][1]]} trumps{led}, holding {held}"


def _illegal_move(table: Any) -> str:
    names, move = naming(table), int(table["move"])
    if not table["aside"]:
        cards = " ".join(card_names(move, names)) or "nothing"
        return f"laid aside {cards}, which is no legal pair; return bit(one) | bit(other)"
    if move not in names:
        return f"played {move}, which is no card"
    held = move in members(table["hands"][table["seat"]])
    return f"played {names[move]}, which {'is a revoke' if held else 'it does not hold'}"


RINJONAS = Game(
    name="rinjonas",
    title="Rinjonas",
    deal="deal",
    engine=ENGINE,
    rule_fields=fields_of(Rules),
    presets=PRESETS,
    strategies=STRATEGIES,
    slipping=SLIPPING,
    imitators={"imitation": IMITATION},
    stake="cents",
    stake_units=HALVES,
    finest_stake=0.002,
    endings=lambda rows: {"bower_fine": rows["bowers_caught"], "trickless": rows["trickless"]},
    describe_table=_describe_table,
    illegal_move=_illegal_move,
    sides=(
        STEPPER.given(RinjonasStepper),
        POSITION.given(RinjonasPosition.in_view),
        TYPED_POSITIONS.given(read_position),
        REFEREE.given(RinjonasReferee),
        REPLAY.given(REPLAYING),
        SHEETS.given(SCORER),
        STARTS.given(RinjonasStart),
        ROWS.given(KINDS),
        REDEAL.given(RinjonasRedeal),
        HABITS.given(REPERTOIRE),
        ADVICE.given(RinjonasWorlds),
        LUCK.given(RinjonasLuck),
        WATCHED.given(RinjonasPlay),
        SEARCHING.given(search),
        TRAINING.given(COURSE),
        BOARD.given(RinjonasBoard),
        ENVIRONMENT.given(RinjonasCoding()),
    ),
)
