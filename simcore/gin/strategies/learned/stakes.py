"""What each way to end this hand would do to the final margin, on the sheet as it stands.

The margin is a sum over columns. Between equal players, later points and entries cancel out, which
leaves three things in an open column: the race to close it, the threat of a shutout, and the wins
that a player must spend on earlier columns first.
"""

from math import copysign, sqrt

from simcore.evaluator import first_few
from simcore.gin.rules import Rules
from simcore.gin.sheet import Sheet, is_open, reach
from simcore.gin.strategies.learned.notes import OTHER_NOTES, as_note, mixed
from simcore.gin.view import View, points_to_close
from simcore.jit import kernel, kernel_apart
from simcore.parameters import Parameters

PARAMETERS = Parameters()
LEAST_CLOSING = PARAMETERS.add(
    "least_closing", 100, 0, 1000, "Closing a column counts for at least so many points."
)

STAKES = 18
_SHEET_KEY, _FIRST_STAKE = OTHER_NOTES, OTHER_NOTES + 1
_SMALL, _MIDDLING, _LARGE = 3, 12, 25
_TYPICAL = 16  # the stake of a middling win or loss
_MOST_STAKE, _FAR, _MANY_WINS = 100, 60, 6

# A won hand brings some deadwood, and now and then a bonus.
_DEADWOOD_WON, _BONUS_SHARE = 13.0, 0.18
_UNEVEN_WINS = 0.7  # the variance of the wins needed, for each beyond the first
_STEEPER, _FLATTER = 0.2, 1.57  # these make the curve below follow the normal one
_read_stakes = first_few(STAKES)


@kernel
def _edge(my_wins: float, their_wins: float, doubt: float) -> float:
    """From -1 to 1: how much likelier I am to get my wins first, by tosses of a fair coin."""
    gap = their_wins - my_wins
    squared = gap * gap / (my_wins + their_wins - 1 + doubt)
    squared *= (1 + _STEEPER * squared) * (1 + _STEEPER * squared)
    return copysign(sqrt(squared / (squared + _FLATTER)), gap)


@kernel
def _prospects(rules: Rules, mean_win: float, total: int, wait: int) -> tuple[float, float]:
    """The wins that a player needs to close a column, and the variance of that."""
    more = 0.9 * (rules.target - total - 1) / mean_win
    return wait + 1 + more, _UNEVEN_WINS * more


@kernel
def _shutout(rules: Rules, points: float) -> float:
    return rules.shutout_bonus + points * rules.shutout_doubles


@kernel
def _open_column(
    rules: Rules, closing: float, mine: int, theirs: int, my_wait: int, their_wait: int
) -> float:
    """Beyond the points and entries in it. A wait is the wins that go to earlier columns only."""
    mean_win = _DEADWOOD_WON + _BONUS_SHARE * (rules.gin_bonus + rules.undercut_bonus)
    my_wins, my_doubt = _prospects(rules, mean_win, mine, my_wait)
    their_wins, their_doubt = _prospects(rules, mean_win, theirs, their_wait)
    worth = closing * _edge(my_wins, their_wins, my_doubt + their_doubt)
    shutout, entry = _shutout(rules, rules.target + mean_win / 2), mean_win + rules.entry_bonus
    if not theirs:
        worth += shutout * (1 + _edge(my_wins, their_wait + 1, my_doubt)) / 2
        worth += (
            entry * their_wait * my_wins / sqrt(their_wait * their_wait + my_wins * my_wins + 2)
        )
    if not mine:
        worth -= shutout * (1 + _edge(their_wins, my_wait + 1, their_doubt)) / 2
        worth -= (
            entry * my_wait * their_wins / sqrt(my_wait * my_wait + their_wins * their_wins + 2)
        )
    return worth


@kernel_apart
def outlook(sheet: Sheet, rules: Rules, closing: float, winner: int, points: int) -> float:
    """The winner's margin to be expected from the open columns, after a win of so many points.

    With no points, that of the sheet as it stands.
    """
    reached, loser = reach(sheet, rules, winner) if points else 0, 1 - winner
    margin, my_wait, their_wait = 0.0, 0, 0
    for column in range(rules.columns):
        if not is_open(sheet, rules, column):
            continue
        entered = column < reached
        mine, theirs = sheet.totals[winner, column] + points * entered, sheet.totals[loser, column]
        entries = sheet.entries[winner, column] + entered - sheet.entries[loser, column]
        margin += mine - theirs + rules.entry_bonus * entries
        if mine >= rules.target:
            margin += closing + _shutout(rules, mine) * (theirs == 0)
            continue
        if rules.strict_count:
            my_wait = max(column - sheet.wins[winner] - (points > 0), 0)
            their_wait = max(column - sheet.wins[loser], 0)
        margin += _open_column(
            rules, closing, mine, theirs, my_wait * (mine == 0), their_wait * (theirs == 0)
        )
        my_wait, their_wait = my_wait + (mine == 0), their_wait + (theirs == 0)
    return margin


@kernel
def _closing(view: View) -> float:
    """Where closing earns no bonus, it still wins the game."""
    return max(view.rules.closing_bonus, view.settings[LEAST_CLOSING])


@kernel
def gain(view: View, winner: int, points: int) -> float:
    """What a win of so many points adds to the winner's final margin. A dead hand adds nothing."""
    sheet, rules, closing = view.sheet, view.rules, _closing(view)
    return outlook(sheet, rules, closing, winner, points) - outlook(
        sheet, rules, closing, winner, 0
    )


@kernel
def _measure(mine: float, theirs: float) -> float:
    return max((mine + theirs) / 2, 1.0)


@kernel
def middling_gain(view: View) -> float:
    """The measure of this hand's stakes, so that all sheets and rules look alike."""
    points = _MIDDLING * view.multiplier
    return _measure(gain(view, 0, points), gain(view, 1, points))


@kernel
def _gains(view: View, seat: int) -> tuple[float, ...]:
    """Of a small, a middling and a large win, a gin and an undercut."""
    sheet, rules, closing, times = view.sheet, view.rules, _closing(view), view.multiplier
    now = outlook(sheet, rules, closing, seat, 0)
    return (
        outlook(sheet, rules, closing, seat, times * _SMALL) - now,
        outlook(sheet, rules, closing, seat, times * _MIDDLING) - now,
        outlook(sheet, rules, closing, seat, times * _LARGE) - now,
        outlook(sheet, rules, closing, seat, times * (rules.gin_bonus + _MIDDLING)) - now,
        outlook(sheet, rules, closing, seat, times * (rules.undercut_bonus + _SMALL)) - now,
    )


@kernel_apart
def _note_stakes(view: View) -> None:
    sheet, place = view.sheet, _FIRST_STAKE
    mine, theirs = _gains(view, view.seat), _gains(view, 1 - view.seat)
    scale = _TYPICAL / _measure(mine[1], theirs[1])
    for seat, gains in ((view.seat, mine), (1 - view.seat, theirs)):
        for gained in gains:
            view.settings[place] = int(min(gained * scale + 0.5, _MOST_STAKE))
            place += 1
        short = -(-points_to_close(view, seat) // view.multiplier)
        view.settings[place], view.settings[place + 1] = min(short, _FAR), min(short, _MIDDLING)
        # How often and how heavily each has won also tells what kind of player the opponent is.
        view.settings[place + 2] = min(sheet.wins[seat], _MANY_WINS)
        view.settings[place + 3] = min(
            sheet.totals[seat, 0] // max(sheet.entries[seat, 0], 1), _FAR
        )
        place += 4


@kernel
def sheet_key(view: View) -> int:
    sheet = view.sheet
    key = mixed(2 * view.multiplier + view.seat, sheet.wins[0] << 40 ^ sheet.wins[1] << 20)
    for column in range(view.rules.columns):
        for seat in range(2):
            key = mixed(key, sheet.totals[seat, column] << 32 ^ sheet.entries[seat, column] << 16)
    return key


@kernel
def stakes(view: View) -> tuple[int, ...]:
    """For me and then for them: five ways to win, the points to close, and the wins so far.

    They are worked out again only when the sheet has changed.
    """
    notes, key = view.settings, as_note(sheet_key(view))
    if notes[_SHEET_KEY] != key:
        _note_stakes(view)
        notes[_SHEET_KEY] = key
    return _read_stakes(notes[_FIRST_STAKE:])
