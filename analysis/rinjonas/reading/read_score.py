"""A Rinjonas match's score between deals, as a person gives it."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import islice
from types import NoneType
from typing import NamedTuple, TypeAlias

from analysis.blocks import counted
from analysis.errors import InputError, quoted
from analysis.model.rules import Rules
from analysis.reading.read_position import flag, one_seat
from analysis.reading.sheets.cells import cell_text, read_number
from analysis.rinjonas.model.position import SEAT_WORDS
from analysis.rinjonas.model.possible_points import PossiblePoints
from simcore.rinjonas.pack import BLANKS, TENS, total_points
from simcore.rinjonas.rules import DEAL_POINTS, DEALS, LAID_ASIDE, SEATS, TRICKS

BySeat: TypeAlias = str | Sequence[int] | Mapping[str, int]
_BETWEEN = re.compile(r"[\s,;/]+")
_NAMING = re.compile(r"[:=]\s*")


MOST_POINTS = DEALS * DEAL_POINTS
MOST_DASHES = DEALS * TRICKS
MOST_BLANK_TRICKS = BLANKS.bit_count() // SEATS


def most_fines(rules: Rules, deals: int) -> int:
    """The most cents that one player can gain or lose by fines."""
    return deals * (int(rules["bower_fine"]) + (SEATS - 1) * int(rules["trickless_fine"]))


def shared_out(fines: float) -> list[int]:
    """By seat, from the fines of seat 0 alone, which are set against the other two evenly."""
    mine = int(fines)
    return [mine, -(mine // 2), mine // 2 - mine]


_possible_points = lru_cache(PossiblePoints)


def require_from_the_cards(rules: Rules, totals: Sequence[int], deals: int) -> None:
    if not _possible_points(rules).allow(totals, deals):
        raise InputError(
            f"the cards cannot give the points {', '.join(map(str, totals))} "
            f"in {counted(deals, 'deal')}" + "; no card counts 1" * (1 in totals)
        )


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
    require_from_the_cards(rules, totals, deals)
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


class Score(NamedTuple):
    deal: int
    totals: list[int]
    dashes: list[int]
    fines: int


def _by_seat(option: str, given: BySeat, most: int) -> list[int]:
    """Three numbers in the order of play, or those of the seats named."""
    values: list[object] = []
    if isinstance(given, Mapping):
        values = [f"{seat}:{value}" for seat, value in given.items()]
    elif isinstance(given, str):
        values = [*filter(None, _BETWEEN.split(_NAMING.sub(":", given)))]
    elif isinstance(given, Iterable):
        values = list(islice(given, SEATS + 1))
    parts = [cell_text(value).rpartition(":") for value in values]
    if parts and all(colon for _, colon, _ in parts):
        cells = {one_seat(option, name, SEAT_WORDS): cell for name, _, cell in parts}
    else:
        cells = {seat: cell for seat, (_, colon, cell) in enumerate(parts) if not colon}
        cells = cells if len(parts) == SEATS else {}
    if not cells or len(cells) != len(parts):
        raise InputError(f"give {flag(option)} as me,left,right, not {quoted(given)}")
    return [read_number(flag(option), cells.get(seat, "0"), 0, most) for seat in range(SEATS)]


def _read(
    rules: Rules, totals: BySeat | None, dashes: BySeat | None, fines: int | str | None
) -> tuple[Score, list[str]]:
    assumed: list[str] = []
    if totals is None:
        points = [0] * SEATS
        assumed.append("This is the first deal, so there is no score (see --totals).")
    else:
        points = _by_seat("totals", totals, MOST_POINTS)
    deal = deals_played(rules, points)
    marks = fewest_dashes(rules, points, deal)
    if dashes is not None:
        marks = _by_seat("dashes", dashes, MOST_DASHES)
    elif deal:
        listed = ",".join(map(str, marks))
        assumed.append(f"The dashes of earlier deals are {listed} (see --dashes).")
    most = most_fines(rules, DEALS)
    cents = 0 if fines is None else read_number("--fines", cell_text(fines), -most, most)
    if deal and fines is None:
        assumed.append("You paid and got no fines in earlier deals (see --fines).")
    require_possible(rules, points, marks, [cents])
    return Score(deal, points, marks, cents), assumed


_read_once = lru_cache(_read)


def read_score(
    rules: Rules,
    totals: BySeat | None,
    dashes: BySeat | None,
    fines: int | str | None,
    assumed: list[str],
) -> Score:
    # A program gives the same text with each move of a deal.
    is_text = all(type(each) in (str, NoneType) for each in (totals, dashes, fines))
    read: Callable[..., tuple[Score, list[str]]] = _read_once if is_text else _read
    score, filled_in = read(rules, totals, dashes, fines)
    assumed += filled_in
    return Score(score.deal, list(score.totals), list(score.dashes), score.fines)
