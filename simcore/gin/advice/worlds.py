"""From one seat's view to a whole table, with a view for each seat that fits it."""

from simcore.bits import NO_CARD, bit, holds
from simcore.gin.advice.hands import Sampler, draw_buried, draw_hand, lay_out
from simcore.gin.melds import deadwood
from simcore.gin.rules import DECK_SIZE, SEATS
from simcore.gin.table import DISCARDING, DRAWING, KNOCKING, Table
from simcore.gin.view import View
from simcore.jit import kernel
from simcore.records import Array
from simcore.rng import derive, open_streams, random_card

_WORLDS = -1  # no match has this number, so worlds share no chance with the play of their seed


@kernel
def world_key(seed: int, world: int) -> int:
    return derive(derive(seed, _WORLDS), world)


@kernel
def _is_mine(view: View, turn: int) -> bool:
    return (view.turns - turn) % SEATS == 0


@kernel
def _first_upcard(view: View) -> int:
    """As a set, which is empty if it was taken. Otherwise it stays in the pile for good."""
    return view.pile & ~(view.my_discards | view.their_discards)


@kernel
def _recall_discards(sampler: Sampler, view: View, phase: int) -> None:
    """Give each turn a discard, and each card of the pile a thrower, where the view has none."""
    turns = view.turns + (phase == KNOCKING)
    if turns and view.upcard != NO_CARD:
        view.threw[turns - 1] = view.upcard
    listed = 0
    for turn in range(turns):
        if view.threw[turn] != NO_CARD:
            listed |= bit(view.threw[turn])
    for turn in range(turns - 1, -1, -1):
        mine = _is_mine(view, turn)
        if view.threw[turn] == NO_CARD:
            own = view.my_discards | view.their_known
            other = view.their_discards | view.my_known
            if not mine:
                own, other = other, own
            cards = own & ~listed or view.pile & ~other & ~listed or own or view.pile or other
            view.threw[turn] = random_card(sampler, cards)
            listed |= bit(view.threw[turn])
        thrown = bit(view.threw[turn])
        if not mine:
            view.their_discards |= thrown
            continue
        view.my_discards |= thrown
        if turn < view.turns:
            view.their_passes |= thrown & view.pile & ~view.their_discards
    if view.turns or phase != DRAWING:
        view.their_passes |= _first_upcard(view)


@kernel
def _recall_draws(sampler: Sampler, view: View, hand: int, latest: int) -> None:
    """Going back from the hand as it was after turn `latest`, name the cards that it drew."""
    taken = view.my_known | view.my_discards & view.their_discards
    for turn in range(latest, -1, -SEATS):
        hand |= bit(view.threw[turn])
        if view.drew[turn] == NO_CARD:
            if turn and holds(hand & taken, view.threw[turn - 1]):
                view.drew[turn] = view.threw[turn - 1]
            else:
                view.drew[turn] = random_card(sampler, hand & ~taken or hand)
        hand &= ~bit(view.drew[turn])


@kernel
def _before_drawing(view: View, phase: int) -> int:
    hand = view.hand | bit(view.upcard) if phase == KNOCKING else view.hand
    return hand if phase == DRAWING else hand & ~bit(view.drawn)


@kernel
def _passed_by(view: View, phase: int) -> int:
    """The upcards that this seat let go: all that are buried, but for its own discards."""
    buried = view.pile if phase == DISCARDING else view.pile & ~bit(view.upcard)
    passed = buried & ~(view.my_discards & view.their_passes)
    dealer_took_first = view.seat != view.dealer and not _is_mine(view, 0)
    return passed | bit(view.drew[0]) if dealer_took_first and view.drew[0] != NO_CARD else passed


@kernel
def _took(view: View, turn: int) -> bool:
    """Whether this seat's draw in that turn was from the pile."""
    return view.drew[turn] == view.threw[turn - 1] if turn else not _first_upcard(view)


@kernel
def _mirror(sampler: Sampler, theirs: View, mine: View, hand: int, phase: int) -> None:
    theirs.seat, theirs.hand, theirs.deadwood = 1 - mine.seat, hand, deadwood(hand)
    theirs.turn, theirs.drawn, theirs.legal = (mine.turns + 1) // SEATS + 1, NO_CARD, 0
    theirs.pile, theirs.upcard = mine.pile, mine.upcard
    theirs.my_known, theirs.their_known = mine.their_known, mine.my_known
    theirs.my_discards, theirs.their_discards = mine.their_discards, mine.my_discards
    theirs.their_passes = _passed_by(mine, phase)
    for turn in range(mine.turns + 1):
        theirs.threw[turn] = mine.threw[turn]
        hidden = _is_mine(mine, turn) and not _took(mine, turn)
        theirs.drew[turn] = NO_CARD if hidden else mine.drew[turn]
    _recall_draws(sampler, theirs, hand, mine.turns - 1)
    if mine.turns:
        theirs.drawn = theirs.drew[mine.turns - 1]


@kernel
def draw_hidden(sampler: Sampler, key: int) -> tuple[int, int]:
    """A world's hand for the opponent, and its forgotten cards of the pile."""
    sampler.rng = key
    hand = draw_hand(sampler)
    return hand, draw_buried(sampler, hand)


@kernel
def deal_world(table: Table, views: Array, sampler: Sampler, key: int) -> None:
    """Complete what `sit_down` began."""
    them = 1 - table.seat
    mine, theirs = views[table.seat], views[them]
    hand, buried = draw_hidden(sampler, key)
    stock = sampler.evidence.unseen & ~(hand | buried)
    lay_out(sampler, stock, table.deck[DECK_SIZE - table.stock :])
    table.hands[them], table.deadwood[them] = hand, deadwood(hand)
    table.pile = mine.pile = mine.pile | buried
    if table.upcard == NO_CARD and table.phase != DISCARDING:
        table.upcard = mine.upcard = random_card(sampler, buried or table.pile)
    _recall_discards(sampler, mine, table.phase)
    if table.phase != DRAWING and mine.drawn == NO_CARD:
        mine.drawn = mine.drew[mine.turns] = random_card(sampler, table.legal or mine.hand)
    _recall_draws(sampler, mine, _before_drawing(mine, table.phase), mine.turns - SEATS)
    _mirror(sampler, theirs, mine, hand, table.phase)
    open_streams(table, views, key, 0)
