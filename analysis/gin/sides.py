"""What Gin hands each part. The experiments need none of it, so it loads on first use."""

from analysis.advice.better_habits import HABITS
from analysis.advice.card_luck import LUCK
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
from analysis.gin.model.position import GinPosition
from analysis.gin.practice.board import GinBoard
from analysis.gin.reading.read_position import read_position
from analysis.gin.reading.referee import GinReferee
from analysis.gin.rows.moves import KINDS
from analysis.gin.scoring.replay import REPLAYING
from analysis.gin.scoring.sheet import SCORER
from analysis.gin.training.course import COURSE
from analysis.model.position import POSITION
from analysis.model.rules import STEPPER
from analysis.model.start import STARTS
from analysis.practice.board import BOARD
from analysis.reading.read_position import TYPED_POSITIONS
from analysis.reading.records.referee import REFEREE
from analysis.rows.columns import ROWS
from analysis.scoring.replay_result import REPLAY
from analysis.scoring.sheet_result import SHEETS
from analysis.training.self_play import TRAINING
from simcore.gin.stepper import GinStepper

SIDES = (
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
    TRAINING.given(COURSE),
    BOARD.given(GinBoard),
    ENVIRONMENT.given(GinCoding()),
)
