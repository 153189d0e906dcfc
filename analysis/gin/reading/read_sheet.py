"""Reading a Gin sheet's rows into matches, and refusing what cannot have been scored."""

from collections.abc import Sequence

from analysis.errors import InputError, quoted
from analysis.gin.model.match import GinMatch
from analysis.model.rules import Rules
from analysis.reading.sheets.cells import NOTHING, folded
from analysis.reading.sheets.players import Players, find_players
from analysis.reading.sheets.table import Layout, Row
from simcore.engine import NOBODY
from simcore.gin.rules import SEATS
from simcore.gin.showdown import score

LAYOUT = Layout(("winner", "points"), ("match", "hand"), "winner", ("winner", "points"))
_NO_WINNER = (*NOTHING, "dead", "draw", "tie", "nobody", "none")
_UNNAMED = ("opponent", "player")
WORST_DEADWOOD = 98


def point_range(rules: Rules) -> tuple[int, int]:
    """The least and the most that a hand can score for its winner."""
    packed, limit = rules.packed(), int(rules["knock_limit"])
    # Only a bonus of nothing lets a hand be won with no points.
    free = not (rules["gin_bonus"] and rules["big_gin_bonus"] and rules["undercut_bonus"])
    extremes = ((0, WORST_DEADWOOD, False), (0, WORST_DEADWOOD, True), (limit, 0, False))
    most = max(score(packed, *showdown)[1] for showdown in extremes)
    return 0 if free else 1, most * (2 if rules["spade_doubles"] else 1)


def has_winner(row: Row) -> bool:
    scored = row["points"] not in (*NOTHING, "0", "0.0", "0,0")
    if row["winner"] in NOTHING and scored:
        raise row.refusal(f"{quoted(row['points'])} points have no winner")
    return scored or row["winner"].casefold() not in _NO_WINNER


def named_players(rows: Sequence[Row], named: Sequence[str]) -> Players:
    found = find_players(SEATS, [row for row in rows if has_winner(row)], "winner", named).names
    taken = set(map(folded, found))
    if not named and len(taken) < len(found):
        raise InputError(
            f"{' and '.join(map(quoted, found))} may be one player; name both with --players"
        )
    return Players([*found, *(name for name in _UNNAMED if name not in taken)][:SEATS])


def _check_boundary(row: Row, match: GinMatch, counted_back: bool) -> None:
    """A match ends when its columns close; the sheet's own marks must agree with that."""
    label = row["match"].casefold() or match.label  # a blank continues, as merged cells do
    if match.finished:
        if label and label == match.label:
            raise row.refusal(f"match {quoted(label)} was over before this hand")
    elif counted_back:
        raise row.refusal(
            f"hand {row['hand']} is out of order, or starts a match before the last is finished"
        )
    elif label != match.label or (row.below_header and not label):
        raise row.refusal("a new match starts here, but the one above is unfinished")


def score_rows(rules: Rules, rows: Sequence[Row], players: Players) -> list[GinMatch]:
    matches: list[GinMatch] = []
    allowed, last_hand = point_range(rules), -1
    for row in rows:
        if not (row["winner"] or row["points"]):
            continue  # a line numbered in advance
        # A column of this name may hold other things, such as the cards.
        hand = row.count("hand") if row["hand"].strip("#.").isdecimal() else None
        if matches:
            _check_boundary(row, matches[-1], hand is not None and hand <= last_hand)
        if not matches or matches[-1].finished:
            matches.append(GinMatch(rules, players.names, row["match"].casefold()))
        last_hand = -1 if hand is None else hand
        if has_winner(row):
            matches[-1].enter(players.seat(row, "winner"), row.number("points", *allowed))
        else:
            matches[-1].enter(NOBODY, 0)
    return matches or [GinMatch(rules, players.names, "")]
