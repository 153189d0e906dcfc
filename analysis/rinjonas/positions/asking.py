"""A Rinjonas position as a player types it."""

import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import islice
from typing import NamedTuple, TypeAlias

from analysis.display import counted
from analysis.errors import InputError, quoted
from analysis.notation import read_cards
from analysis.positions.asking import (
    ME,
    Cards,
    flag,
    one_card,
    one_seat,
    require_apart,
    set_table,
    some_cards,
)
from analysis.positions.knowledge import Knowledge
from analysis.rinjonas.positions import standing
from analysis.rinjonas.positions.situation import SEAT_WORDS, WHO
from analysis.rinjonas.records.following import (
    DEALERS_CARDS,
    Following,
    Told,
    numbering,
    players_of,
    require_in_pack,
)
from analysis.rules import Rules
from analysis.sheets.cells import cell_text, read_number
from simcore.rinjonas.rules import DEALS, LAID_ASIDE, SEATS, TRICKS

BySeat: TypeAlias = str | Sequence[int] | Mapping[str, int]

_BETWEEN = re.compile(r"[\s,;/]+")
_NAMING = re.compile(r"[:=]\s*")


class _Score(NamedTuple):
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


def _score(
    rules: Rules,
    totals: BySeat | None,
    dashes: BySeat | None,
    fines: int | str | None,
    assumed: list[str],
) -> _Score:
    if totals is None:
        points = [0] * SEATS
        assumed.append("This is the first deal, so there is no score (see --totals).")
    else:
        points = _by_seat("totals", totals, standing.MOST_POINTS)
    deal = standing.deals_played(rules, points)
    marks = standing.fewest_dashes(rules, points, deal)
    if dashes is not None:
        marks = _by_seat("dashes", dashes, standing.MOST_DASHES)
    elif deal:
        listed = ",".join(map(str, marks))
        assumed.append(f"The dashes of earlier deals are {listed} (see --dashes).")
    most = standing.most_fines(rules, DEALS)
    cents = 0 if fines is None else read_number("--fines", cell_text(fines), -most, most)
    if deal and fines is None:
        assumed.append("You paid and got no fines in earlier deals (see --fines).")
    standing.require_possible(rules, points, marks, [cents])
    return _Score(deal, points, marks, cents)


def _before_play(
    hand: list[str], turned: str, dealer: int | None, other_cards: Sequence[str]
) -> Told:
    if dealer not in (None, ME):
        raise InputError(f"only the dealer holds {DEALERS_CARDS} cards, so --dealer must be me")
    if other_cards:
        raise InputError(
            f"a hand of {DEALERS_CARDS} is still to lay two aside, so nothing is discarded or "
            "played yet; give only the cards that you hold now"
        )
    return Told(ME, turned, [hand, [], []], None, [])


def _in_play(
    rules: Rules,
    hand: list[str],
    turned: str,
    said: int | None,
    aside: list[str],
    plays: list[str],
) -> Told:
    if len(plays) // SEATS != TRICKS - len(hand):
        before = SEATS * (TRICKS - len(hand))
        raise InputError(
            f"with {counted(len(hand), 'card')} in hand at your turn, {before} to "
            f"{before + SEATS - 1} have been played, but --played has {len(plays)}"
        )
    numbers = numbering(turned, bool(rules["ten_low"]))
    from_dealer = players_of([numbers[name] for name in plays], 0)
    dealer = (ME - from_dealer[-1]) % SEATS
    if said not in (None, dealer):
        raise InputError(
            f"with --dealer {SEAT_WORDS[said]} and {counted(len(plays), 'card')} played, it is the "
            f"turn of {WHO[(said + from_dealer[-1]) % SEATS]}, not yours"
        )
    if len(aside) != LAID_ASIDE * (dealer == ME):
        dealt = f"it is your turn after {counted(len(plays), 'card')}, so {WHO[dealer]} dealt"
        wanted = "give your two --discards" if dealer == ME else "you have no --discards"
        raise InputError(f"{dealt}, and {wanted}")
    mine = [name for name, seat in zip(plays, from_dealer, strict=False) if seat == from_dealer[-1]]
    return Told(dealer, turned, [[*hand, *aside, *mine], [], []], aside, plays)


def read_position(
    rules: Rules,
    cards: Cards,
    /,
    *,
    turned: str | None = None,
    played: Cards | None = None,
    dealer: str | None = None,
    discards: Cards | None = None,
    totals: BySeat | None = None,
    dashes: BySeat | None = None,
    fines: int | str | None = None,
    suit_order: str | None = None,
) -> Knowledge:
    """The dealer's choice of discards from twelve cards, or the card to play from fewer."""
    hand, top = read_cards(cards, suit_order=suit_order), one_card("turned", turned)
    plays, aside = some_cards("played", played, None), some_cards("discards", discards, suit_order)
    if top is None:
        raise InputError("name the turned card, as in --turned 9H")
    require_in_pack([*hand, top, *plays, *aside])
    require_apart({"the hand": hand, "--played": plays, "--discards": aside})
    said = one_seat("dealer", dealer, SEAT_WORDS)
    assumed: list[str] = []
    if len(hand) == DEALERS_CARDS:
        told = _before_play(hand, top, said, [*plays, *aside])
    elif 1 <= len(hand) <= TRICKS:
        told = _in_play(rules, hand, top, said, aside, plays)
        if said is None:
            assumed.append(f"As it is your turn, {WHO[told.dealer]} dealt.")
    else:
        raise InputError(f"a Rinjonas hand has up to 10 cards, or the dealer's 12, not {len(hand)}")
    score = _score(rules, totals, dashes, fines, assumed)
    table, views = set_table(rules)
    table["number"], table["totals"], table["dashes"] = score.deal, score.totals, score.dashes
    following = Following(table, views, told, WHO)
    *_, (_, decision, _) = following.steps()
    scored = totals is not None
    return Knowledge(
        rules, views[ME], decision, following.names, scored, float(score.fines), tuple(assumed)
    )
