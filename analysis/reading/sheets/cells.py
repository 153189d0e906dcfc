"""A cell's text, and the whole number in it."""

import re
import unicodedata
from contextlib import suppress
from decimal import Decimal

from analysis.errors import InputError, quoted

NOTHING = ("", "-", "–", "—")
STROKES = re.compile(r"[-–—]{2,}|[- –—]{3,}|\|+")
NUMERIC = re.compile(r"=|[+('−–-]{0,2} ?[\d¹²³⁰-⁹①-⓿❶-➓]")
UNWORKED = "is a formula with no saved value; recalculate and save the file in a spreadsheet"
_LARGEST = 10**20
_INVISIBLE = dict.fromkeys(map(ord, "\0\ufeff\u200b\u200e\u200f\u2060\u00ad"))
_SIGNS = str.maketrans("−–—－＋,", "----+.")
_NUMBER = re.compile(r"[+-]?\d{1,20}(?:\.\d{0,20})?(?:e[+-]?\d{1,2})?")  # not ² or ②
_ACCOUNTANTS_MINUS = re.compile(r"^\((\d+)\)$|^(\d+)-$")
_MAYBE_THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2}\.\d{3}")
_UNACCENTED = str.maketrans({"đ": "dj", "ł": "l", "ø": "o"})
_SHOWN_DIGITS = 12  # as a spreadsheet shows 36.99999999999999


def cell_text(value: object) -> str:
    """Without stray spaces and invisible marks, and with accents composed."""
    if value is None or value == "":
        return ""
    text = f"{value:.{_SHOWN_DIGITS}g}" if isinstance(value, float) else str(value)
    return " ".join(unicodedata.normalize("NFC", text.translate(_INVISIBLE)).split())


def folded(text: str) -> str:
    """Without letter case, accents and a final full stop."""
    if text.isascii():
        return text.lower().rstrip(".")
    letters = unicodedata.normalize("NFKD", text.casefold()).translate(_UNACCENTED)
    return "".join(each for each in letters if not unicodedata.combining(each)).rstrip(".")


def read_number(what: str, cell: str, low: int, high: int) -> int:
    # A leading apostrophe is how spreadsheets mark text.
    text = cell.lower().translate(_SIGNS).removeprefix("'")
    text = _ACCOUNTANTS_MINUS.sub(r"-\1\2", text) if low < 0 else text
    if not text:
        raise InputError(f"there is no number for {what}")
    if text.startswith("="):
        raise InputError(f"{what} {UNWORKED}")
    if _MAYBE_THOUSANDS.fullmatch(text):
        doubt = "may have a decimal or a thousands separator; write digits only"
        raise InputError(f"{what} {quoted(cell)} {doubt}")
    number = Decimal(text) if _NUMBER.fullmatch(text) else None
    if number is None or number != int(number):
        fix = "; write one number, in plain digits" * bool(NUMERIC.match(text))
        raise InputError(f"{what} must be a whole number, not {quoted(cell)}{fix}")
    if not low <= number <= high:
        raise InputError(f"{what} must be from {low:,} to {high:,}, not {quoted(cell)}")
    return int(number)


def number_in(cell: str) -> int | None:
    """The whole number, if that is what the cell holds."""
    if len(cell) < _SHOWN_DIGITS and cell.isdecimal():
        return int(cell)
    if any(map(str.isdecimal, cell[:3])):
        with suppress(InputError):
            return read_number("", cell, -_LARGEST, _LARGEST)
    return None


def column_letters(place: int) -> str:
    """As a spreadsheet names a column, counted from 0."""
    before, last = divmod(place, 26)
    return (column_letters(before - 1) if before else "") + chr(ord("A") + last)
