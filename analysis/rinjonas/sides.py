"""What Rinjonas hands each part. The experiments need none of it, so it loads on first use."""

from analysis.advice.better_habits import HABITS
from analysis.advice.card_luck import LUCK
from analysis.advice.watched_play import WATCHED
from analysis.advice.worlds import ADVICE
from analysis.agents.observations import ENVIRONMENT
from analysis.authoring.no_peeking import REDEAL
from analysis.model.position import POSITION
from analysis.model.rules import STEPPER
from analysis.model.start import STARTS
from analysis.practice.board import BOARD
from analysis.reading.read_position import TYPED_POSITIONS
from analysis.reading.records.referee import REFEREE
from analysis.rinjonas.advice.habits import REPERTOIRE
from analysis.rinjonas.advice.luck import RinjonasLuck
from analysis.rinjonas.advice.starts import RinjonasStart
from analysis.rinjonas.advice.watched_play import RinjonasPlay
from analysis.rinjonas.advice.worlds import RinjonasWorlds
from analysis.rinjonas.agents.environment import RinjonasCoding
from analysis.rinjonas.authoring.no_peeking import RinjonasRedeal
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
from simcore.rinjonas.stepper import RinjonasStepper

SIDES = (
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
    TRAINING.given(COURSE),
    BOARD.given(RinjonasBoard),
    ENVIRONMENT.given(RinjonasCoding()),
)
