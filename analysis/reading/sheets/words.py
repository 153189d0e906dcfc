"""The words that people write on score sheets, in our users' languages."""

import re
from functools import lru_cache

from analysis.reading.sheets.cells import NOTHING, folded, number_in


def _set(text: str) -> frozenset[str]:
    return frozenset(text.split())


TITLES = {
    "winner": _set("winner won_by laimetojas pobednik победник gewinner sieger"),
    "player": _set("player players name names who zaidejas vardas igrac ime играч име spieler"),
    "points": _set("points point pts score scores taskai poeni bodovi поени бодови punkte augen"),
    "deal": _set("deal dalijimas deljenje дељење"),
    "hand": _set("hand ruka рука"),
    "match": _set("match partie mec меч"),
    "game": _set("game set session rubber partija партија igra игра zaidimas spiel"),
    "round": _set("round rnd runde runda рунда raundas ratas no nr number"),
    "dashes": _set("dashes dash strokes bruksniai crtice цртице striche"),
    "fines": _set("fines fine penalty penalties bauda baudos kazna kazne казне strafe strafen"),
}
"""Other titles for a column. A `game` or a `round` is told by what the column holds."""
FINE_KINDS = {
    "bower_fines": _set("bower bowers jack 1"),
    "trickless_fines": _set("trickless trick tricks notrick 2"),
    "fines_paid": _set("paid out owed"),
    "fines_received": _set("received got collected"),
}
NO_WINNER = (*NOTHING, "dead", "draw", "tie", "nobody", "none", "dead hand", "no winner")
SITS_OUT = ("x", "/", "out", "sits out", "sat out", "sitting out", "n/a", "pause", "bye")
RUNNING_WORDS = _set("running cumulative cumulated accumulated cum far")
SUMS = _set(
    "total totals subtotal subtotals totale tot sum sums suma summa summe somme viso ukupno укупно "
    "zbir збир gesamt insgesamt zusammen razem итого всего overall altogether σ"
)
RESULTS = _set(
    "final finals result results score scores standing standings tally summary endstand ergebnis "
    "rezultatas rezultat резултат"
)
FIGURES = _set(
    "average avg mean margin difference diff lead wins count owes pays net cents settlement "
    "place rank settled payout balance stake stakes"
)
BONUSES = _set("bonus bonuses box boxes entries closing shutout")
NOTES = _set("note notes comment comments remark remarks pastabos napomena")
ASIDES = NOTES | _set(
    "date day time year datum data "
    "dealer loser knocker seat table id index unnamed trump trumps tricks deadwood turns minutes "
    "duration check place rank position out sitting how type outcome"
)
"""Titles of columns that have no bearing on the score."""
_SCORE_WORDS = TITLES["points"] | RUNNING_WORDS | SUMS | _set("so net after to date")
_COUNTED = frozenset().union(*(TITLES[key] for key in ("deal", "hand", "match", "game", "round")))
FILLERS = _SCORE_WORDS | _COUNTED | _set("grand sub is of for the all after s hands deals evening")

_WORD = re.compile(r"[^\W\d_]+|\d+")
_ORDINALS = [
    *("i ii iii iv v vi vii viii ix x".split()),  # noqa: SIM905
    *("one two three four five six seven eight nine ten".split()),  # noqa: SIM905
    *("first second third fourth fifth sixth seventh eighth ninth tenth".split()),  # noqa: SIM905
]
_AROUND_A_COUNT = _COUNTED | _set("column col g st nd rd th")
_LONGEST_LABEL = 200
_LONGEST_NOTED = 60
_UNIT = re.compile(r"(?<=\d) ?(?:pts?|points)\.?$", re.IGNORECASE)
_NOTE = r"(?:big gin|gin|knock(?:ed|s)?|under-?cut|dealer|deals|dealt)"
_PLAY_NOTE = re.compile(rf"(?:[ ,:–—-]+{_NOTE}|\s?[(\[](?:{_NOTE}|[gkud])!?[)\]]|\s?[*!✓])+$", re.I)


@lru_cache(maxsize=4096)
def words(text: str) -> tuple[str, ...]:
    return tuple(_WORD.findall(folded(text[:_LONGEST_LABEL].replace("∑", "σ"))))


def _count(word: str) -> int | None:
    return _ORDINALS.index(word) % 10 + 1 if word in _ORDINALS else number_in(word)


def count_in(text: str) -> int | None:
    """The number in 2, 2., #2, II, deal 2 or second game."""
    if (number := number_in(text)) is not None:
        return number if number >= 0 else None
    rest = [word for word in words(text) if word not in _AROUND_A_COUNT]
    return _count(rest[0]) if len(rest) == 1 else None


def letter_count(text: str) -> int:
    """Columns and matches may go by A, B, C."""
    return "abcde".find(text.lower()) + 1 if len(text) == 1 else 0


def heading(text: str) -> tuple[str, str] | None:
    """What a line such as `Match 2 (after dinner)` begins, and its number if it has one."""
    said = [word for word in words(text) if word not in ("st", "nd", "rd", "th", "no", "nr")]
    if {*said} & (SUMS | RESULTS | BONUSES | {"over", "won", "wins", "ends", "to"}):
        return None
    if said == ["rematch"]:
        return "match", ""
    for kind, other in (said[:2], said[1::-1]) if len(said) > 1 else ():
        for column in ("match", "game", "deal", "hand", "round"):
            if kind in TITLES[column] and other in ("new", "next") and len(said) == 2:
                return column, ""
            if kind in TITLES[column] and (
                count := _count(other) or letter_count(other) * (kind == said[0])
            ):
                return column, str(count)
    return None


def is_score_title(said: tuple[str, ...]) -> bool:
    """Such as `total points` or `score after each hand`."""
    known = _SCORE_WORDS | ({"hand", "deal", "each"} if "after" in said else set())
    return {*said} <= known and bool({*said} & (TITLES["points"] | RUNNING_WORDS | SUMS))


def without_note(text: str) -> str:
    """A name or a number, less a word on how the hand went, as in `Ana (gin)`."""
    if len(text) > _LONGEST_NOTED:
        return text
    return _UNIT.sub("", _PLAY_NOTE.sub("", text)) or text
