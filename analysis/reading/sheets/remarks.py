"""Titles, headings and notes. Each is left out only if it is seen not to change the score."""

import re
from collections.abc import Collection, Sequence

from analysis.errors import InputError
from analysis.reading.sheets import words as vocabulary
from analysis.reading.sheets.cells import folded
from analysis.reading.sheets.dates import DATE
from analysis.reading.sheets.table import Claim

_NAMED = 0xE000  # a name becomes one private character, so that its own digits and words go
_TOKEN = re.compile(r"([\ue000-\ue0ff])|(\d+(?:[.,]\d+)?)|([^\W\d_]+)")
_NUMBERING = re.compile(
    rf"(?:\b(?:{'|'.join(vocabulary.NUMBERED)})\b[ .:,#]*|#)\d+(?: of \d+)?|\d(?:st|nd|rd|th)\b|"
    rf"(?:^\W*|\b(?:in|on|of|after|before|end) )(?:{'|'.join(vocabulary.COUNTED)})\W*\d+|"
    r"\bknock\w* (?:with|on|at|limit) \d+|\d[.,\d]{0,4} ?\w{0,9} (?:a|per) point|\bround \d+ of\b|"
    r"\b\d+ (?:turns|minutes|of (?:clubs|diamonds|hearts|spades))|\b[a-z]+ (?:deals|hands) at\b"
)
_VOID = re.compile(
    rf"\b(?:{'|'.join(vocabulary.VOID)})\b|(?:not|n.t) (?:be )?count|(?:counts?|entered) twice|"
    r"thrown out|wrong (?:name|column)|(?:without|forgot) (?:\w+ ){0,2}bonus|bonus\w* (?:not|to be)"
)
_STROKES = re.compile(r"^\w* ?[\ue000-\ue0ff][^\w\ue000-\ue0ff]{0,4}[-–—|] ?$|^[-–—|/]{1,4}$")
_TARGET = re.compile(r"\b(?:to|bis|iki|do) \d{2,3}\b")


class Remarks:
    """Words are harmless unless they tell of what counts, and numbers only if they prove true."""

    def __init__(self, players: Sequence[str], kept: Collection[str]) -> None:
        """A remark may speak of the dashes and fines that are `kept` in their own place."""
        self._players = sorted(map(folded, players), key=len, reverse=True)
        self._names = re.compile(
            "|".join(rf"\b{re.escape(n)}(?!\w)" for n in self._players or "\0")
        )
        self._kept = frozenset[str]().union(*(vocabulary.TELLING[fact] for fact in kept))
        self.claims: list[Claim] = []

    def check(self, text: str, refusal: InputError, beside: str | None, is_title: bool) -> None:
        """`beside` is for text on a line with scores: whose they are, or empty."""
        plain = self._names.sub(lambda m: chr(_NAMED + self._players.index(m[0])), folded(text))
        plain = _NUMBERING.sub(" ", DATE.sub(" ", plain))
        said, names, figures, subject = set[str](), set[str](), list[Claim](), ""
        for name, number, word in _TOKEN.findall(plain):
            if name:  # a number belongs to the first player named since the last
                names.add(name := self._players[ord(name) - _NAMED])
                subject = subject or name
            elif word.isalpha():
                said.add(word)
            else:
                figure = float(number.replace(",", ".") or "nan")
                figures.append(Claim(subject or beside or "", figure, refusal))
                subject = ""
        is_hint = said & vocabulary.HINTS - self._kept and said <= vocabulary.PLAIN
        tells = (is_hint or said & vocabulary.TELLS - self._kept) and not said & vocabulary.DENIALS
        against = vocabulary.LOST if names <= {beside} else vocabulary.WON | {"goes", "actually"}
        denies = said & against and said <= against | vocabulary.RESULTS | vocabulary.SMALL
        if _VOID.search(plain) or ("dashes" not in self._kept and _STROKES.search(plain)):
            raise refusal
        if not figures:
            if (tells and (names or beside is not None or text[:1] == "*")) or (denies and beside):
                raise refusal
        elif is_title and said and not names:  # as in `Gin to 100`, or `Club 52`
            if said & vocabulary.SCORING or _TARGET.search(plain):
                self.claims += [claim._replace(name=None) for claim in figures]
        elif said <= vocabulary.SUMMING and (said or names or beside is None):
            self.claims += figures
        else:
            raise refusal
