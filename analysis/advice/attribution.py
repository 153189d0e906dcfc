"""How much of a gap between two moves each claim accounts for. See docs/method/advice.md."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

import numpy as np

from analysis.advice.claims import Case, Claim, Factor
from analysis.model.estimate import Estimate, Sample, one_look
from simcore.records import Array

_MOST_REASONS, _MOST_COSTS = 2, 1
_CLEAR_ERRORS, _LEAST_SHARE, _UNEXPLAINED = 1.5, 0.1, 0.5
_ROUNDING = 1e-9


def _prices(gains: Array, gaps: Array, least: Array, most: Array) -> tuple[Array, Array]:
    """Least squares within bounds, with standard errors. One that strays is held at its bound."""
    prices, errors, is_free = least.copy(), np.zeros_like(least), least < most
    while is_free.any():
        free, left = gains[:, is_free], gaps - gains[:, ~is_free] @ prices[~is_free]
        inverse = np.linalg.pinv(free.T @ free, _ROUNDING, hermitian=True)
        found = inverse @ (free.T @ left)
        prices[is_free] = np.clip(found, least[is_free], most[is_free])
        strays = np.abs(found - prices[is_free]) * np.linalg.norm(free, axis=0)
        if strays.max() <= _ROUNDING:
            variance = np.square(left - free @ found).sum() / max(len(gaps) - len(found), 1)
            errors[is_free] = np.sqrt(variance * np.abs(np.diag(inverse)))
            break
        is_free[np.flatnonzero(is_free)[strays.argmax()]] = False
    return prices, errors


class _Part(NamedTuple):
    """Of the gap."""

    claim: Claim
    mean: float
    error: float
    is_true: bool
    """Whether the fact itself is clear, whatever it is worth."""


def _parts(factors: Sequence[Factor], gaps: Array) -> Iterator[_Part]:
    """No price is negative, so a claim counts for the move that its facts favour, or not at all."""
    units = [each.unit or place for place, each in enumerate(factors)]
    first = {unit: factors[units.index(unit)] for unit in units}
    gains = np.array([np.broadcast_to(each.gains, gaps.shape) for each in factors], float)
    by_unit = np.array([gains[[unit == each for each in units]].sum(axis=0) for unit in first])
    bounds = np.array([each.prices for each in first.values()], float)
    priced = dict(zip(first, zip(*_prices(by_unit.T, gaps, *bounds.T), strict=True), strict=True))
    for factor, unit, own in zip(factors, units, gains, strict=True):
        (price, doubt), gain = priced[unit], Sample.of(own, 0.0)
        error = math.hypot(price * gain.error, doubt * gain.mean)
        is_true = abs(gain.mean) > gain.noise and not factor.claim.is_trifling
        yield _Part(factor.claim, float(price * gain.mean), error, is_true)


def _clear(factors: Sequence[Factor], gaps: Array, scale: float = 1.0) -> Iterator[Claim]:
    """Those that account for something, from the most for the move to the most against it."""
    parts = [each for each in _parts(factors, gaps) if each.is_true] if factors else []
    least = max([_ROUNDING, *(_LEAST_SHARE * abs(each.mean) for each in parts)])
    for place, part in enumerate(sorted(parts, key=lambda each: -each.mean)):
        if abs(part.mean) > max(least, _CLEAR_ERRORS * part.error * bool(place)):
            mean, reach = scale * part.mean, scale * part.error * one_look(len(gaps))
            yield replace(part.claim, accounts_for=Estimate(mean, mean - reach, mean + reach))


def _accounted(claim: Claim) -> float:
    return claim.accounts_for.mean if claim.accounts_for else 0.0


def attributed(case: Case, gaps: Array, gap: Sample) -> list[Claim]:
    """The reasons, the largest first, and then the largest cost. With no reason, no cost either."""
    if case.decisive and gap.mean >= 0:
        return [replace(case.decisive, accounts_for=gap.estimate())]
    claims = [*_clear(case.causes, gaps)]
    left = min(gap.mean - sum(map(_accounted, claims)), gap.mean)
    if gap.mean > gap.error and left > _UNEXPLAINED * gap.mean:
        claims += islice(_clear(case.effects, gaps, left / gap.mean), 1)
    claims.sort(key=lambda each: -_accounted(each))
    reasons = [each for each in claims if not each.is_cost][:_MOST_REASONS]
    costs = [each for each in claims[::-1] if each.is_cost][:_MOST_COSTS]
    return reasons + costs if reasons else []
