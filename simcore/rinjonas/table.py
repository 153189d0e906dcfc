"""The whole truth of a position, and the moves that change it and tell each seat its share."""

from typing import Annotated

import numpy as np

from simcore.bits import NO_CARD, bit, when
from simcore.branchless import either, natural
from simcore.engine import MEMORY_WORDS, NOBODY
from simcore.jit import kernel, kernel_apart
from simcore.records import Array, Record
from simcore.rinjonas.pack import (
    BOWERS,
    DECKS,
    LEFT_BOWER,
    RANKS_PER_SUIT,
    RENUMBERED,
    TRUMPS,
    points,
    same_suit,
    total_points,
)
from simcore.rinjonas.rules import (
    DASH_PER_DEAL,
    DASH_PER_TRICK,
    DECK_SIZE,
    LAST_TRICK_POINTS,
    PLAYS,
    SEATS,
    TRICKS,
    Rules,
)
from simcore.rinjonas.settlement import trickless_fine
from simcore.rinjonas.tricks import beating
from simcore.rinjonas.view import View, left_of

_PACKETS = (3, 4, 3)


class Table(Record):
    match: int
    number: int  # of the deal in its match
    dealer: int
    seat: int  # whose move it is
    move: int  # what a strategy last named, for the message if it is illegal
    trumps: int  # the printed suit
    turned: int
    aside: int  # empty until the dealer has chosen
    played: int
    trick: int
    position: int  # cards in the trick so far
    trick_cards: int
    trick_points: int
    led: int
    best: int
    winning: int
    left_bower_seat: int  # who played it
    rng: int
    dealt: Annotated[Array, np.int64, (SEATS,)]
    hands: Annotated[Array, np.int64, (SEATS,)]
    points: Annotated[Array, np.int64, (SEATS,)]  # from here to the fines: of this deal
    tricks: Annotated[Array, np.int64, (SEATS,)]
    deal_dashes: Annotated[Array, np.int64, (SEATS,)]
    bower_fines: Annotated[Array, np.int64, (SEATS,)]
    trickless_fines: Annotated[Array, np.int64, (SEATS,)]
    totals: Annotated[Array, np.int64, (SEATS,)]  # of the finished deals
    dashes: Annotated[Array, np.int64, (SEATS,)]  # of the match so far
    deck: Annotated[Array, np.int8, (DECK_SIZE,)]  # printed cards, from the top
    plays: Annotated[Array, np.int8, (PLAYS,)]
    rules: Rules


@kernel
def _clear_trick(table: Table) -> None:
    table.position = table.trick_cards = table.trick_points = 0
    table.led = table.best = NO_CARD
    table.winning = NOBODY


@kernel
def _show_deal(table: Table, view: View, seat: int) -> None:
    view.seat, view.dealer, view.deal = seat, table.dealer, table.number
    view.deck = table.dealt[0] | table.dealt[1] | table.dealt[2]
    view.turned, view.aside = table.turned, 0
    for other in range(SEATS):
        view.voids[other] = view.points[other] = view.tricks[other] = 0
        view.totals[other], view.dashes[other] = table.totals[other], table.dashes[other]
    for word in range(MEMORY_WORDS):
        view.memory[word] = 0


@kernel
def show_turn(table: Table, view: View, legal: int) -> None:
    # One by one: fields copied in pairs are read as one word, which waits for both to be written.
    view.hand = table.hands[natural(table.seat)]
    view.legal = legal
    view.played = table.played
    view.trick = table.trick
    view.position = table.position
    view.trick_cards = table.trick_cards
    view.trick_points = table.trick_points
    view.led = table.led
    view.best = table.best
    view.winning = table.winning


@kernel
def _packets(table: Table, numbers: Array, turn: int) -> int:
    """The ten cards of whoever is served first (0), second or third, after the turned card."""
    cards, start = 0, 1
    for size in _PACKETS:
        for place in range(size):
            cards |= bit(numbers[natural(table.deck[natural(start + turn * size + place)])])
        start += SEATS * size
    return cards


@kernel_apart
def deal(table: Table, views: Array) -> None:
    """Start a deal from the deck as it lies."""
    table.trumps = table.deck[0] // RANKS_PER_SUIT
    numbers = RENUMBERED[np.int64(table.rules.ten_low), table.trumps]
    table.turned = numbers[table.deck[0]]
    for seat in range(SEATS):
        table.points[seat] = table.tricks[seat] = table.deal_dashes[seat] = 0
        table.bower_fines[seat] = table.trickless_fines[seat] = 0
    receiver = table.dealer
    for turn in range(SEATS):
        receiver = natural(left_of(receiver))
        table.dealt[receiver] = _packets(table, numbers, turn)
    table.dealt[table.dealer] |= bit(table.turned) | bit(numbers[table.deck[DECK_SIZE - 1]])
    table.seat, table.aside, table.played, table.trick = table.dealer, 0, 0, 0
    _clear_trick(table)
    for seat in range(SEATS):
        table.hands[seat] = table.dealt[seat]
        _show_deal(table, views[seat], seat)


@kernel
def lay_aside(table: Table, dealers_view: View, pair: int) -> None:
    table.aside = dealers_view.aside = pair
    table.hands[table.dealer] ^= pair
    table.seat = left_of(table.dealer)


@kernel
def shown_voids(led: int, card: int) -> int:
    """What a player who answers the lead with this card cannot hold."""
    lacking = same_suit(led) | when(bit(card) & TRUMPS == 0, TRUMPS)
    return when(bit(card) & same_suit(led) == 0, lacking)


@kernel
def _fine_left_bower(table: Table) -> None:
    caught = table.trick_cards & BOWERS == BOWERS
    if caught and (table.led == LEFT_BOWER or not table.rules.bower_fine_only_led):
        table.bower_fines[table.winning] += table.rules.bower_fine
        table.bower_fines[table.left_bower_seat] -= table.rules.bower_fine


@kernel
def _add_dash(table: Table, seat: int, is_due: bool) -> None:
    table.deal_dashes[seat] += is_due
    table.dashes[seat] += is_due


@kernel
def _take_trick(table: Table, views: Array) -> None:
    winner = natural(table.winning)
    table.trick += 1
    taken = table.trick_points + LAST_TRICK_POINTS * (table.trick == TRICKS)
    table.points[winner] += taken
    table.tricks[winner] += 1
    _add_dash(table, winner, (taken == 0) & (table.rules.dashes == DASH_PER_TRICK))
    _fine_left_bower(table)
    won, tricks, dashes = table.points[winner], table.tricks[winner], table.dashes[winner]
    for seat in range(SEATS):
        view = views[seat]
        view.points[winner], view.tricks[winner], view.dashes[winner] = won, tricks, dashes
    table.seat = winner
    _clear_trick(table)


@kernel
def _answer_lead(table: Table, views: Array, player: int, card: int) -> None:
    wins, voids = beating(bit(card), table.best) != 0, shown_voids(table.led, card)
    table.best = either(wins, card, table.best)
    table.winning = either(wins, player, table.winning)
    for seat in range(SEATS):
        views[seat].voids[player] |= voids


@kernel
def play_card(table: Table, views: Array, card: int) -> None:
    player, position = natural(table.seat), table.position
    played = natural(table.trick * SEATS + position)
    if position == 0:
        table.led, table.best, table.winning = card, card, player
    else:
        _answer_lead(table, views, player, card)
    table.left_bower_seat = either(card == LEFT_BOWER, player, table.left_bower_seat)
    table.hands[player] ^= bit(card)
    table.played |= bit(card)
    table.trick_cards |= bit(card)
    table.trick_points += points(card)
    table.plays[played] = card
    for seat in range(SEATS):
        views[seat].plays[played] = card
    if position == SEATS - 1:
        _take_trick(table, views)
    else:
        table.position, table.seat = position + 1, left_of(player)


@kernel
def score_deal(table: Table) -> None:
    # Even a teller who never saw the two cards knows them now.
    table.aside = DECKS[np.int64(table.rules.ten_low)] & ~table.played
    table.dealt[natural(table.dealer)] |= table.aside
    if table.tricks[table.dealer] > 0 or not table.rules.trickless_forfeits:
        table.points[table.dealer] += total_points(table.aside)
    for seat in range(SEATS):
        _add_dash(table, seat, table.rules.dashes == DASH_PER_DEAL and table.points[seat] == 0)
        table.trickless_fines[seat] = trickless_fine(table.rules, table.tricks, seat)
        table.totals[seat] += table.points[seat]
