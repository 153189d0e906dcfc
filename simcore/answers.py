"""What a strategy answers in many views, such as those of a record."""

from simcore.branchless import at_seat
from simcore.engine import Players
from simcore.jit import kernel
from simcore.parameters import SETTINGS
from simcore.records import Array
from simcore.rng import derive


@kernel
def answer_each(
    _tables: Array,
    views: Array,
    players: Players,
    seen: Array,
    decisions: Array,
    wanted: Array,
    answers: Array,
) -> None:
    """Fill the answers at the `wanted` places. The strategy sits in every seat."""
    for place in wanted:
        views[0] = seen[place]
        views[0].rng = derive(place, 0)
        for at in range(SETTINGS):
            views[0].settings[at] = views[1].settings[at]
        answers[place] = at_seat(players[0], decisions[place])(views[0])
