"""A Rinjonas position as a player types it."""

from collections.abc import Sequence

from analysis.blocks import counted
from analysis.errors import InputError
from analysis.model.position import Position
from analysis.model.rules import Rules
from analysis.reading.cards import read_cards
from analysis.reading.read_position import ME, Cards, one_card, one_seat, require_apart, some_cards
from analysis.rinjonas.model.cards import (
    DEALERS_CARDS,
    numbering,
    require_a_hand,
    require_in_pack,
)
from analysis.rinjonas.model.position import SEAT_WORDS, WHO, RinjonasPosition, from_dealer
from analysis.rinjonas.reading.read_score import BySeat, read_score
from analysis.rinjonas.reading.recorded_moves import RecordedMoves, WrittenDeal
from simcore.rinjonas.rules import LAID_ASIDE, SEATS, TRICKS
from simcore.rinjonas.stepper import RinjonasStepper


def _before_play(
    hand: list[str], turned: str, dealer: int | None, other_cards: Sequence[str]
) -> WrittenDeal:
    if dealer not in (None, ME):
        raise InputError(f"only the dealer holds {DEALERS_CARDS} cards, so --dealer must be me")
    if other_cards:
        raise InputError(
            f"a hand of {DEALERS_CARDS} is still to lay two aside, so nothing is discarded or "
            "played yet; give only the cards that you hold now"
        )
    return WrittenDeal(ME, turned, [hand, [], []], None, [])


def _in_play(
    rules: Rules,
    hand: list[str],
    turned: str,
    said: int | None,
    aside: list[str],
    plays: list[str],
) -> WrittenDeal:
    if len(plays) // SEATS != TRICKS - len(hand):
        before = SEATS * (TRICKS - len(hand))
        raise InputError(
            f"with {counted(len(hand), 'card')} in hand at your turn, {before} to "
            f"{before + SEATS - 1} have been played, but --played has {len(plays)}"
        )
    numbers = numbering(turned[1], bool(rules["ten_low"]))
    order = from_dealer(tuple(numbers[name] for name in plays))
    dealer = (ME - order[-1]) % SEATS
    if said not in (None, dealer):
        raise InputError(
            f"with --dealer {SEAT_WORDS[said]} and {counted(len(plays), 'card')} played, it is the "
            f"turn of {WHO[(said + order[-1]) % SEATS]}, not yours"
        )
    if len(aside) != LAID_ASIDE * (dealer == ME):
        dealt = f"it is your turn after {counted(len(plays), 'card')}, so {WHO[dealer]} dealt"
        wanted = "give your two --discards" if dealer == ME else "you have no --discards"
        raise InputError(f"{dealt}, and {wanted}")
    mine = [name for name, seat in zip(plays, order, strict=False) if seat == order[-1]]
    return WrittenDeal(dealer, turned, [[*hand, *aside, *mine], [], []], aside, plays)


def read_position(
    rules: Rules,
    cards: Cards,
    _encoding: str | None = None,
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
) -> Position:
    """The dealer's choice of discards from twelve cards, or the card to play from fewer."""
    hand, top = read_cards(cards, suit_order=suit_order), one_card("turned", turned)
    plays, aside = some_cards("played", played, None), some_cards("discards", discards, suit_order)
    if top is None:
        raise InputError("name the turned card, as in --turned 9H")
    require_in_pack([*hand, top, *plays, *aside])
    require_apart({"the hand": hand, "--played": plays, "--discards": aside})
    said = one_seat("dealer", dealer, SEAT_WORDS)
    require_a_hand(hand)
    assumed: list[str] = []
    if len(hand) == DEALERS_CARDS:
        written = _before_play(hand, top, said, [*plays, *aside])
    else:
        written = _in_play(rules, hand, top, said, aside, plays)
        if said is None:
            assumed.append(f"As it is your turn, {WHO[written.dealer]} dealt.")
    score = read_score(rules, totals, dashes, fines, assumed)
    tables, views = rules.new_table()
    tables["number"], tables["totals"], tables["dashes"], _ = score
    moves = RecordedMoves(RinjonasStepper(tables[0], views), written, WHO)
    decision = moves.make_all(tables)
    scored, banked = totals is not None, float(score.fines)
    return RinjonasPosition(rules, views[ME], decision, moves.names, scored, banked, tuple(assumed))
