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
FIGURES = _set("average avg mean place rank stake stakes")
OUTCOMES = _set(
    "margin difference diff lead leads wins count owes pays net cents settlement settled payout "
    "balance"
)
BONUSES = _set("bonus bonuses box boxes entries closing shutout")
BREAKS = _set("break pause dinner lunch end continued signed players")
NOTES = _set("note notes comment comments remark remarks pastabos napomena")
TIMES = _set("time times clock started ended laikas vreme време zeit uhrzeit")
WHEN = TIMES | _set("date day when timestamp datetime year datum data датум diena")
COUNTED = frozenset().union(*(TITLES[key] for key in ("deal", "hand", "match", "game", "round")))
COUNTS = COUNTED | _set("id index unnamed row")
NUMBERED = _set("table week evening night page room season sheet no nr vol version stake stakes")
ASIDES = NOTES | WHEN | NUMBERED - COUNTED | _set("id index unnamed row turns minutes duration")
ASIDES |= _set(
    "dealer dealt dalintojas delilac geber loser opponent knocker seat sitting trump trumps turned "
    "upcard tricks deadwood place rank position venue location where host club weather email "
    "suit koziris adut trumpf check knocked drink"
)
"""Titles of columns that have no bearing on the score."""
_SCORE_WORDS = TITLES["points"] | RUNNING_WORDS | SUMS | _set("so net after to date")
FILLERS = _SCORE_WORDS | COUNTED | _set("grand sub is of for the all after s hands deals evening")
SMALL = COUNTED | _set("the a of by in at s is was has had who player name first start end out won")
SMALL |= _set("with card to this one")

WON = TITLES["winner"] | _set("won win wins w laimejo pobedio gewonnen")
LOST = _set("lost loses lose loss loser l pralaimejo izgubio verloren verlierer")
ENDINGS = _set("gin big knock knocked knocks undercut cut under how type g k u dead")
SUITS = _set("clubs diamonds hearts spades ♣ ♦ ♥ ♠")
VOID = _set("void voided cancelled canceled annulled ignore deleted doubled doubles x2 2x")
VOID |= _set("ponisteno nesiskaito ungultig")
TELLING = {
    "dashes": TITLES["dashes"],
    "fines": TITLES["fines"] | _set("fined bower trickless paid pays"),
}
"""By the column that would hold them, the words for what counts beside the points."""
HINTS = BONUSES | _set(
    "dash fine paid pays double extra add plus minus handicap start starts carried misdeal "
    "correction one two three four five ten twenty practice scratch"
)
"""These have other senses too, and tell only in a remark of nothing but plain words."""
TELLS = frozenset().union(*TELLING.values()) - HINTS | _set("replayed redeal redealt duplicate")
DENIALS = _set("no none nobody without")
SUMMING = FILLERS | RESULTS | OUTCOMES | WON | LOST | _set("by and has with ahead cent paid name")
SUMMING |= TITLES["player"]
PLAIN = SUMMING | SMALL | HINTS | ENDINGS | _set("got gets from over last second third also each")
PLAIN |= _set("head that took empty blank trick tricks nickel dime")
SCORING = TELLS | HINTS | TITLES["points"] | SUMS | _set("target limit")
_OTHER_NUMBERS = (
    (_set("deadwood dw count left unmatched unmelded remaining lowest penalty lost restpunkte"),),
    (BONUSES, _set("without excl excluding before not")),
    (_set("newest latest recent bottom"), _set("first top up")),
    (_set("low loser losers against"), TITLES["points"]),
)

_WORD = re.compile(r"[^\W\d_]+|\d+")
_ORDINALS = _WORD.findall(
    "i ii iii iv v vi vii viii ix x one two three four five six seven eight nine ten "
    "first second third fourth fifth sixth seventh eighth ninth tenth"
)
_AROUND_A_COUNT = COUNTED | _set("column col g st nd rd th")
_LONGEST_LABEL, _LONGEST_NOTED = 200, 60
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
            count = _count(other) or letter_count(other) * (kind == said[0])
            if kind in TITLES[column] and (count or (other in ("new", "next") and not said[2:])):
                return column, str(count or "")
    return None


def is_score_title(said: tuple[str, ...]) -> bool:
    """Such as `total points` or `score after each hand`."""
    known = _SCORE_WORDS | ({"hand", "deal", "each"} if "after" in said else set())
    return {*said} <= known and bool({*said} & (TITLES["points"] | RUNNING_WORDS | SUMS))


def tells_of_other_numbers(title: str) -> bool:
    """Than Gin's points with their bonus, in the order of play."""
    return any(all(kind.intersection(words(title)) for kind in kinds) for kinds in _OTHER_NUMBERS)


def without_note(text: str) -> str:
    """A name or a number, less a word on how the hand went, as in `Ana (gin)`."""
    if len(text) > _LONGEST_NOTED:
        return text
    return _UNIT.sub("", _PLAY_NOTE.sub("", text)) or text
