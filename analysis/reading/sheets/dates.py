"""Dates and times on a sheet, and whether they run forwards."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import datetime, timedelta
from itertools import groupby, pairwise

from dateutil.parser import parse

_MONTH = (
    r"(?:jan|feb|mar|apr|ma[yij]|jun|jul|a[uv]g|sep|o[ck]t|nov|de[cz])"
    r"(?:\b|[uiyz]|ch|il|e\b|ust|ruar|temb|ober|obar|emb)[a-z]{0,3}\.?"
)
_DAY = r"[0-3]?\d(?:st|nd|rd|th|\.)?"
DATE = re.compile(
    r"(?<![\w+])(?:\d{4}[-./]\d\d?[-./]\d\d?t?|\d\d?[-./] ?\d\d?[-./] ?\d{2,4}|\d\d?\.\d\d?\.|"
    rf"[0-2]?\d[:h][0-5]\d(?::\d\d)?(?: ?[ap]m)?|\d\d? ?[ap]m\b|{_DAY}[ -](?:of )?{_MONTH}|"
    rf"{_MONTH} {_DAY}|(?:19|20)\d\d(?:[-/]\d\d)?)(?:[\d:]+z?)?(?!\d)",
    re.IGNORECASE,
)
_LONGEST = 60
# A longer step back is the clock passing midnight or twelve, or the calendar New Year.
_CLOCK, _CALENDAR = timedelta(hours=6), timedelta(days=300)


def _moments(texts: Sequence[str], day_first: bool) -> Iterator[tuple[int, datetime]]:
    moment = datetime(2000, 1, 1)
    for text, run in groupby(enumerate(texts), key=lambda each: each[1][:_LONGEST]):
        with suppress(ValueError, OverflowError):
            is_day_first, fuzzy = day_first and not text[:4].isdigit(), bool(DATE.search(text))
            moment = parse(text, default=moment, dayfirst=is_day_first, fuzzy=fuzzy, ignoretz=True)
            yield next(run)[0], moment


def first_step_back(texts: Sequence[str]) -> int | None:
    """The place of a count or date before the last. Of 1/2 and 2/1, the nearer day is meant."""
    counts = [int(text) for text in texts if text.isdecimal() and text[:_LONGEST] == text]
    if len(counts) == sum(map(bool, texts)):  # which may start again, but never only fall
        falls = counts == sorted(counts, reverse=True) != sorted(counts)
        return max(at for at, text in enumerate(texts) if text) if falls else None
    ways = ([*pairwise(_moments(texts, day_first))] for day_first in (True, False))
    steps = min(ways, key=lambda way: sum(abs(b - a).days for (_, a), (_, b) in way))
    for (_, before), (at, after) in steps:
        if before.date() == after.date():
            back = (before - after) % timedelta(days=1)
            if timedelta(0) < back < _CLOCK:
                return at
        elif before > after and (before - after < _CALENDAR or before.year != after.year):
            return at
    return None
