"""The rules of Gin Rummy that a table may change, and the presets."""

from typing import Annotated

from simcore.parameters import Parameter, Value, choice, switch
from simcore.records import Record

SEATS = 2
HAND_SIZE = 10
DECK_SIZE = 52
STOCK_SIZE = DECK_SIZE - SEATS * HAND_SIZE - 1
DEAD_STOCK = 2

MAX_COLUMNS = 100
MAX_TURNS = 250
HISTORY = MAX_TURNS + 1  # a knock with the last discard may follow the last turn
_MAX_BONUS = 1000

EQUAL_UNDERCUTS, EQUAL_TIES = range(2)
LOSER_DEALS, WINNER_DEALS, DEAL_ALTERNATES = range(3)

OUTCOMES = ("knock", "gin", "undercut", "tie", "dead", "stalled")
KNOCK, GIN, UNDERCUT, TIE, DEAD, STALLED = range(len(OUTCOMES))
OUTCOME_KINDS = len(OUTCOMES)


def _bonus(default: int, help: str) -> Parameter:
    return Parameter(default, 0, _MAX_BONUS, help)


class Rules(Record):
    knock_limit: Annotated[int, Parameter(9, 0, 10, "Most deadwood with which one may knock.")]
    upcard_sets_limit: Annotated[
        bool, switch("The first upcard's value lowers the limit; an ace means gin only.")
    ]
    spade_doubles: Annotated[bool, switch("A hand whose first upcard is a spade counts double.")]
    gin_bonus: Annotated[int, _bonus(25, "Bonus for gin.")]
    big_gin_bonus: Annotated[int, _bonus(25, "The whole bonus for gin with all eleven cards.")]
    undercut_bonus: Annotated[int, _bonus(25, "Bonus for an undercut.")]
    equal_deadwood: Annotated[
        int, choice(("undercut", "tie"), "Equal deadwood is an undercut, or nobody scores.")
    ]
    last_discard_knock: Annotated[
        bool, switch("With two cards in the stock, the last discard may be taken to knock.")
    ]
    next_dealer: Annotated[
        int, choice(("loser", "winner", "alternate"), "Who deals after a hand that was won.")
    ]
    target: Annotated[int, Parameter(100, 1, 1000, "The total that closes a column.")]
    columns: Annotated[int, Parameter(3, 1, MAX_COLUMNS, "Columns of the score sheet.")]
    strict_count: Annotated[
        bool, switch("A player's nth win goes only in the open ones of the first n columns.")
    ]
    entry_bonus: Annotated[int, _bonus(25, "Bonus for each entry in a column.")]
    closing_bonus: Annotated[int, _bonus(100, "Bonus for closing a column.")]
    shutout_bonus: Annotated[int, _bonus(100, "Further bonus if the opponent has no entry there.")]
    shutout_doubles: Annotated[bool, switch("A shutout doubles the closer's hand points.")]
    max_turns: Annotated[
        int, Parameter(200, 1, MAX_TURNS, "Draws by both players after which a hand is stalled.")
    ]
    max_hands: Annotated[
        int, Parameter(1000, 1, 10_000, "Hands after which a match is unfinished.")
    ]


_ONE_COLUMN_TO_TEN: dict[str, Value] = {"columns": 1, "knock_limit": 10}

PRESETS: dict[str, dict[str, Value]] = {
    "hollywood": {},
    "standard": {"columns": 1},
    "modern": _ONE_COLUMN_TO_TEN
    | {"big_gin_bonus": 31, "shutout_bonus": 0, "shutout_doubles": True},
    "classic": _ONE_COLUMN_TO_TEN
    | {"gin_bonus": 20, "big_gin_bonus": 20, "undercut_bonus": 10, "entry_bonus": 20},
    "eaai": _ONE_COLUMN_TO_TEN
    | {"entry_bonus": 0, "closing_bonus": 0, "shutout_bonus": 0, "next_dealer": "alternate"},
    "oklahoma": _ONE_COLUMN_TO_TEN | {"upcard_sets_limit": True, "target": 150},
}
