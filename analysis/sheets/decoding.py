"""The encoding of a CSV file, which only its bytes and the names in it can tell."""

import codecs
import re
from collections.abc import Sequence
from contextlib import suppress
from itertools import pairwise
from string import ascii_lowercase

from analysis.errors import InputError, quoted
from analysis.sheets.delimited import read_delimited
from analysis.sheets.table import Layout, Table

_MARKS = (
    ((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE), "utf-32"),
    ((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE), "utf-16"),
    ((codecs.BOM_UTF8,), "utf-8"),
)
_WIDE_SHARE = 0.2  # of zero bytes, which UTF-16 has in every digit and separator
_SHORTEST_JUDGED = 3
_BORROWED = "é"  # in all the Latin code pages, and in names everywhere
_CYRILLIC = "абвгдеёжзийклмнопрстуфхцчшщъыьэюяђјљњћџѓќѕіїєґў"
# For each Windows code page, the letters beyond ASCII of each language that uses it.
_ALPHABETS = {
    "cp1252": (
        *("àâæçéèêëîïôœùûüÿ", "äöüß", "áéíñóúü", "áâãàçéêíóôõú", "àçèéìíïòóùú"),
        *("åäöæø", "áæðéíóöúýþ", "äöšž"),
    ),
    "cp1250": (
        *("čćđšž", "ąćęłńóśźż", "áčďéěíňóřšťúůýž", "áäčďéíĺľňóôŕšťúýž", "áéíóöőúüű", "ăâîşţ"),
    ),
    "cp1257": ("ąčęėįšųūž", "āčēģīķļņšūž", "äöõüšž"),
    "cp1251": (),
}


def _unicode_encoding(data: bytes) -> str | None:
    for marks, encoding in _MARKS:
        if data.startswith(marks):
            return encoding
    if data.count(0) > len(data) * _WIDE_SHARE:
        return "utf-16-le" if data[1::2].count(0) > data[::2].count(0) else "utf-16-be"
    with suppress(UnicodeDecodeError):
        data.decode("utf-8")
        return "utf-8"
    return None


def _decode(source: str, data: bytes, encoding: str) -> str:
    try:
        return data.decode(encoding).removeprefix("\ufeff")
    except UnicodeError:
        raise InputError(f"{source} is not {encoding} text; save it as CSV UTF-8") from None
    except (LookupError, ValueError):
        raise InputError(f"unknown encoding {quoted(encoding)}; try utf-8 or cp1257") from None


def _could_be_word(word: str, page: str) -> bool:
    """Whether one language of this code page has all its letters."""
    if any(a.islower() and b.isupper() and not b.isascii() for a, b in pairwise(word)):
        return False
    word = word.lower()
    foreign = set(word) - set(ascii_lowercase)
    if not _ALPHABETS[page]:
        return not foreign or set(word) <= set(_CYRILLIC)
    if len(word) >= _SHORTEST_JUDGED and foreign == set(word):
        return False
    return any(foreign <= {*alphabet, _BORROWED} for alphabet in _ALPHABETS[page])


def _could_be_names(names: Sequence[str], page: str) -> bool:
    words = re.findall(r"(?:[A-Za-z]|[^\0-\x7f‘’“”„–—])+", " ".join(names))
    return all(_could_be_word(word, page) for word in words)


def _from_code_page(source: str, data: bytes, layout: Layout, players: Sequence[str]) -> Table:
    """Other cells do not reach the result, so code pages that agree on the names are as one."""
    readings: dict[str, tuple[tuple[str, ...], Table]] = {}
    refusals = []
    for page in _ALPHABETS:
        try:
            table = read_delimited(source, data.decode(page, "replace"), layout)
        except InputError as error:
            refusals.append(error)
        else:
            readings[page] = tuple(dict.fromkeys(row[layout.name] for row in table.rows)), table
    if not readings:
        raise refusals[0]
    spellings = {page: names for page, (names, _) in readings.items()}
    known = {player.casefold() for player in players}
    likely = [
        page
        for page, names in spellings.items()
        if all(name.isascii() or name.casefold() in known for name in names)
    ] or [page for page, names in spellings.items() if _could_be_names(names, page)]
    if len({spellings[page] for page in likely}) == 1:
        names, table = readings[likely[0]]
        if not "".join(names).isascii():
            table.remarks.append(f"Names were read as {likely[0]}; if wrongly, add --encoding.")
        return table
    choices = [
        f"{quoted(', '.join(name for name in spellings[page] if not name.isascii()))} in {page}"
        for page in likely or spellings
    ]
    raise InputError(
        f"{source} is not UTF-8, and its code page is unclear: {' or '.join(choices)}; "
        "name it with --encoding"
    )


def read_encoded(
    source: str, data: bytes, layout: Layout, encoding: str | None, players: Sequence[str]
) -> Table:
    encoding = encoding or _unicode_encoding(data)
    if encoding is None:
        return _from_code_page(source, data, layout, players)
    return read_delimited(source, _decode(source, data, encoding), layout)
