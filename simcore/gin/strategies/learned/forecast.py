"""A forecast of the hidden cards: the more ways a card could meld, the likelier it is held."""

from typing import NamedTuple

from simcore.gin.melds import in_runs, in_sets, same_rank
from simcore.gin.neighbours import adjacent
from simcore.gin.view import View, unseen
from simcore.jit import kernel


class Forecast(NamedTuple):
    """Sets of the cards that the opponent may hold."""

    useless: int
    """In no meld that they could have, so mostly in the stock."""
    unlikely: int
    """In none, unless they refused a card that goes with it."""
    coveted: int
    """In both a set and a run that no refusal speaks against."""
    unrefuted: int
    """Next to no card that they refused."""


@kernel
def forecast(view: View) -> Forecast:
    possible, refused = unseen(view) | view.their_known, view.their_discards | view.their_passes
    unrefuted = possible & ~adjacent(refused) | view.their_known
    sets, runs = in_sets(possible) & ~same_rank(refused), in_runs(unrefuted)
    useless = possible & ~(in_sets(possible) | in_runs(possible))
    return Forecast(useless, possible & ~(sets | runs), sets & runs, unrefuted)
