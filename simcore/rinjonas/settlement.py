"""Who pays whom. Money is counted in half cents, since two winners may share a payment."""

from simcore.jit import kernel
from simcore.records import Array
from simcore.rinjonas.rules import COSTLY_DASHES, SEATS, STEP, Rules

HALVES = 2


@kernel
def payment(rules: Rules, total: int, dashes: int) -> int:
    """The cents that a loser pays for this total and these dashes."""
    if dashes >= COSTLY_DASHES or total == 0:
        return rules.pay_dashes
    if total < STEP:
        return rules.pay_1
    if total < 2 * STEP:
        return rules.pay_50
    return rules.pay_100 if total < 3 * STEP else rules.pay_150


@kernel
def best_total(totals: Array) -> tuple[int, int]:
    """The highest total, and how many players have it."""
    best, winners = max(totals[0], totals[1], totals[2]), 0
    for seat in range(SEATS):
        winners += totals[seat] == best
    return best, winners


@kernel
def settlement(rules: Rules, totals: Array, dashes: Array, seat: int) -> int:
    """The half cents that a seat collects, or pays, at the end of the match."""
    best, winners = best_total(totals)
    if totals[seat] < best:
        return -HALVES * payment(rules, totals[seat], dashes[seat])
    paid = 0
    for loser in range(SEATS):
        if totals[loser] < best:
            paid += payment(rules, totals[loser], dashes[loser])
    return HALVES * paid // winners


@kernel
def trickless_fine(rules: Rules, tricks: Array, seat: int) -> int:
    """A seat's net cents from the fines for taking no trick."""
    net = 0
    for other in range(SEATS):
        net += (tricks[other] == 0) * rules.trickless_fine
        net -= (tricks[seat] == 0) * rules.trickless_fine
    return net
