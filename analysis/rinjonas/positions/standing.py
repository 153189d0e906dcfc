"""A Rinjonas match's score between deals, as a person gives it."""

from collections.abc import Sequence

from analysis.display import counted
from analysis.errors import InputError
from analysis.rules import Rules
from simcore.rinjonas.pack import BLANKS, TENS, total_points
from simcore.rinjonas.rules import DEAL_POINTS, DEALS, LAID_ASIDE, SEATS, TRICKS

MOST_POINTS = DEALS * DEAL_POINTS
MOST_DASHES = DEALS * TRICKS
MOST_BLANK_TRICKS = BLANKS.bit_count() // SEATS


def most_fines(rules: Rules, deals: int) -> int:
    """The most cents that one player can gain or lose by fines."""
    return deals * (int(rules["bower_fine"]) + (SEATS - 1) * int(rules["trickless_fine"]))


def deals_played(rules: Rules, totals: Sequence[int]) -> int:
    deals = -(-sum(totals) // DEAL_POINTS)
    lost = deals * DEAL_POINTS - sum(totals)
    if lost and not (
        rules["trickless_forfeits"] and lost <= deals * LAID_ASIDE * total_points(TENS & -TENS)
    ):
        raise InputError(
            f"the totals are {' + '.join(map(str, totals))} = {sum(totals)}, "
            f"but each finished deal holds {DEAL_POINTS}"
        )
    if deals >= DEALS:
        raise InputError(f"totals of {sum(totals)} make {deals} deals, so the match is finished")
    return deals


def fewest_dashes(rules: Rules, totals: Sequence[int], deals: int) -> list[int]:
    if rules["dashes"] == "trick":
        return [0] * SEATS
    return [deals * (total == 0) for total in totals]


def require_possible(
    rules: Rules, totals: Sequence[int], dashes: Sequence[int], fines: Sequence[int]
) -> None:
    deals = deals_played(rules, totals)
    after = f"after {counted(deals, 'deal')}, going by the totals"
    if rules["dashes"] == "trick":
        possible = sum(dashes) <= deals * MOST_BLANK_TRICKS
    else:
        possible = all(
            own == deals if total == 0 else (deals - own) * DEAL_POINTS >= total
            for own, total in zip(dashes, totals, strict=True)
        )
    if not possible:
        raise InputError(f"these rules cannot give the dashes {list(dashes)} {after}")
    if (largest := max(fines, key=abs)) and abs(largest) > most_fines(rules, deals):
        raise InputError(f"these rules cannot give fines of {largest:+} cents {after}")
