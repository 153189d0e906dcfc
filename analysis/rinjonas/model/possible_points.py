"""The totals that the cards can give."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations, product

from analysis.model.rules import Rules
from simcore.cards import as_set
from simcore.rinjonas.pack import numbers, points
from simcore.rinjonas.rules import DEAL_POINTS, DEALS, LAID_ASIDE, LAST_TRICK_POINTS, SEATS
from simcore.rinjonas.tricks import may_lay_aside

_Forfeit = tuple[int, ...]
"""The values of the cards that a dealer loses."""
# A set of totals is one long number: seat 0's total and seat 1's give a bit's place.
_STEPS = (DEALS * DEAL_POINTS + 1, 1, 0)


class PossiblePoints:
    """Every card with points goes whole to one player, and so do the last trick's 10."""

    def __init__(self, rules: Rules) -> None:
        values = {card: int(points(card)) for card in numbers(0, False).values()}
        self._values = (*filter(None, values.values()), LAST_TRICK_POINTS)
        self._forfeits: set[_Forfeit] = {()}
        if rules["trickless_forfeits"]:
            packed, hand = rules.packed(), as_set(values)
            self._forfeits |= {
                tuple(sorted(values[card] for card in pair if values[card]))
                for pair in combinations(values, LAID_ASIDE)
                if may_lay_aside(packed, hand, as_set(pair))
            }

    def allow(self, totals: Sequence[int], deals: int) -> bool:
        """Whether so many deals of one match, each with another dealer, can give these."""
        lost = deals * DEAL_POINTS - sum(totals)
        if lost < 0 or min(totals) < 0:
            return False
        place = sum(total * step for total, step in zip(totals, _STEPS, strict=True))
        forfeits = sorted(self._forfeits) if lost else [()]
        return any(
            _shares(self._values, tuple(zip(dealers, lose, strict=True))) >> place & 1
            for lose in product(forfeits, repeat=deals)
            if sum(map(sum, lose)) == lost
            for dealers in combinations(range(SEATS), deals)
        )


@lru_cache(maxsize=256)
def _shares(values: tuple[int, ...], deals: tuple[tuple[int, _Forfeit], ...]) -> int:
    reached = 1
    for dealer, forfeit in deals:
        steps = [step for seat, step in enumerate(_STEPS) if seat != dealer or not forfeit]
        for value in (Counter(values) - Counter(forfeit)).elements():
            before, reached = reached, 0
            for step in steps:
                reached |= before << value * step
    return reached
