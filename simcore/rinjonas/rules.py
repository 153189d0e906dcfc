"""The rules of Rinjonas that a table may change, and the presets."""

from typing import Annotated

from simcore.parameters import Parameter, Value, choice, switch
from simcore.records import Record

SEATS = 3
DEALS = 3
TRICKS = 10
PLAYS = SEATS * TRICKS
DECK_SIZE = 32
LAID_ASIDE = 2
LAST_TRICK_POINTS = 10
DEAL_POINTS = 150
STEP = 50
COSTLY_DASHES = 3
_MAX_CENTS = 1000

DASH_PER_TRICK, DASH_PER_DEAL = range(2)


def _cents(default: int, help: str) -> Parameter:
    return Parameter(default, 0, _MAX_CENTS, help)


class Rules(Record):
    at_most_one_ten: Annotated[bool, switch("The dealer may lay aside only one ten.")]
    trickless_forfeits: Annotated[
        bool, switch("A dealer without a trick loses the points laid aside, to nobody.")
    ]
    ten_low: Annotated[bool, switch("The ten ranks just above the nine.")]
    bower_fine: Annotated[int, _cents(5, "Cents for losing the left bower to the right.")]
    bower_fine_only_led: Annotated[bool, switch("That fine is due only if the left bower was led.")]
    trickless_fine: Annotated[int, _cents(2, "Cents to each other player for taking no trick.")]
    dashes: Annotated[
        int, choice(("trick", "deal"), "A dash for each trick, or each deal, without points.")
    ]
    pay_150: Annotated[int, _cents(1, "Cents paid by a loser with 150 points or more.")]
    pay_100: Annotated[int, _cents(2, "Cents paid by a loser with 100 to 149.")]
    pay_50: Annotated[int, _cents(3, "Cents paid by a loser with 50 to 99.")]
    pay_1: Annotated[int, _cents(4, "Cents paid by a loser with 1 to 49.")]
    pay_dashes: Annotated[int, _cents(5, "Cents paid by a loser with three dashes, or no points.")]


PRESETS: dict[str, dict[str, Value]] = {
    "rinjonas": {},
    "reunion": {
        "bower_fine": 1,
        "trickless_fine": 1,
        "dashes": "deal",
        "pay_150": 0,
        "pay_100": 1,
        "pay_50": 2,
        "pay_1": 3,
        "pay_dashes": 4,
    },
}
