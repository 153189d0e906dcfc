"""What a view shows of the opponent's habits, as the numbers from which their style is guessed."""

from simcore.bits import NO_CARD, bit, count, first, rest
from simcore.cards import DECK
from simcore.gin.advice.evidence import forgotten
from simcore.gin.melds import PICTURE_VALUE, deadwood, same_rank, value
from simcore.gin.neighbours import adjacent, neighbours, ways_to_meld
from simcore.gin.rules import SEATS
from simcore.gin.view import View, off_the_board, points_to_close, unseen
from simcore.jit import kernel, kernel_apart
from simcore.records import Array

_FIRST_TURNS, _MOST_TURNS, _LOW, _NEAR_THE_TARGET = 8, 14, 3, 40
_TELLS, _SETTING = 20, 13
# Where each kind of number starts.
_TAKEN, _PASSED, _THROWN, _IN_TURN = range(0, 4 * PICTURE_VALUE, PICTURE_VALUE)
_TURNS = _IN_TURN + 2 * _FIRST_TURNS
_TELL = _TURNS + _MOST_TURNS + 1
_SET = _TELL + _TELLS
HABITS = _SET + _SETTING


@kernel_apart
def _count_by_value(habits: Array, start: int, cards: int) -> None:
    while cards:
        habits[start + value(first(cards)) - 1] += 1
        cards = rest(cards)


@kernel
def _card(history: Array, turn: int) -> int:
    """As a set, which is empty if the card is not known."""
    return bit(history[turn]) if turn >= 0 and history[turn] != NO_CARD else 0


@kernel
def _note_turn(habits: Array, view: View, turn: int, lowest: int, theirs: int, mine: int) -> None:
    """Beginners throw their highest loose card. Others keep pairs, and watch what they feed."""
    thrown, took, offered = (
        _card(view.threw, turn),
        _card(view.drew, turn),
        _card(view.threw, turn - 1),
    )
    worth = value(first(thrown))
    rise, before = max(worth - lowest, 0), _card(view.threw, turn - SEATS)
    tells = (
        int(rise > 0),
        rise,
        max(lowest - worth, 0) * (theirs != 0),
        int(thrown & same_rank(theirs) != 0),
        int(thrown & adjacent(theirs) != 0),
        rise * (thrown & neighbours(theirs) != 0),
        rise * (thrown & neighbours(before) != 0),
        int(thrown & same_rank(mine) != 0),
        int(thrown & adjacent(mine) != 0),
        rise * (thrown & neighbours(offered) != 0),
        int(thrown & same_rank(offered) != 0),
        ways_to_meld(DECK & ~(theirs | mine), first(thrown)),
        int(thrown & neighbours(view.my_known) != 0),
        int(thrown & neighbours(view.their_known) != 0),
        rise * (took != 0),
        int(took != 0 and value(first(took)) > worth),
        worth * (not took and offered != 0 and value(first(offered)) <= _LOW),
    )
    for at, tell in enumerate(tells):
        habits[_TELL + at] += tell


@kernel
def _note_takes(habits: Array, view: View, taken: int) -> None:
    """A card that cannot meld, by all that I can see, was taken for being low."""
    possible = unseen(view) | view.their_known | view.their_discards
    while taken:
        ways, taken = ways_to_meld(possible & ~bit(first(taken)), first(taken)), rest(taken)
        habits[_SET - 3] += ways == 0
        habits[_SET - 2] += ways == 1
        habits[_SET - 1] += ways


@kernel_apart
def note_habits(habits: Array, view: View) -> None:
    """Fill blank numbers."""
    taken, them = view.their_known | view.their_discards & view.my_discards, 1 - view.seat
    _count_by_value(habits, _TAKEN, taken)
    _count_by_value(habits, _PASSED, view.their_passes)
    _count_by_value(habits, _THROWN, view.their_discards)
    _note_takes(habits, view, taken)
    lowest, theirs, mine, ordered = PICTURE_VALUE, 0, 0, 0
    for turn in range((view.turns + 1) % SEATS, view.turns, SEATS):
        mine |= _card(view.threw, turn - 1)
        if view.threw[turn] != NO_CARD:
            _note_turn(habits, view, turn, lowest, theirs, mine)
            worth, ordered = value(view.threw[turn]), ordered + 1
            if turn // SEATS < _FIRST_TURNS:
                habits[_IN_TURN + turn // SEATS] = worth
                habits[_IN_TURN + _FIRST_TURNS + turn // SEATS] = 1
            lowest, theirs = min(lowest, worth), theirs | bit(view.threw[turn])
    habits[_TURNS + min((view.turns + 1) // SEATS, _MOST_TURNS)] = 1
    setting = (
        lowest,
        min(ordered, _MOST_TURNS),
        min((view.turns + 1) // SEATS, _MOST_TURNS),
        view.stock,
        forgotten(view),
        count(view.their_known),
        deadwood(view.hand),
        view.knock_limit,
        int(view.rules.entry_bonus > 0),
        int(view.rules.columns > 1),
        int(off_the_board(view, them)),
        min(points_to_close(view, them), _NEAR_THE_TARGET),
        min(points_to_close(view, view.seat), _NEAR_THE_TARGET),
    )
    for at, number in enumerate(setting):
        habits[_SET + at] = number
