"""Sums of gains by condition, for the search for better habits."""

from simcore.jit import kernel
from simcore.records import Array


@kernel
def tally_conditions(meets: Array, gains: Array, inside: Array, sums: Array) -> None:
    """Of the rows inside that gain or lose: by condition, their count, sum and sum of squares."""
    counts, totals, squares = sums[0], sums[1], sums[2]
    for row in range(len(gains)):
        if inside[row] and gains[row]:
            own, gain = meets[row], float(gains[row])
            for condition in range(len(own)):
                is_met = float(own[condition])
                counts[condition] += is_met
                totals[condition] += is_met * gain
                squares[condition] += is_met * gain * gain
