"""From the caller's value to tokens.

Punctuation cuts text into phrases, spaces cut those into chunks, and a chunk holds tokens.
"""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from typing import NamedTuple, TypeAlias

from analysis.errors import InputError, quoted
from analysis.model.variants import not_played
from analysis.reading.cards.words import (
    CARD_CHARACTERS,
    FILLERS,
    JOKERS,
    ONES,
    SIGNS,
    SUITS,
    SYMBOLS,
    WORDS,
    fold,
)

LONGEST_TEXT = 10_000
_DEEPEST = 3  # a hand's melds and its other cards, as a pair of lists

Cards: TypeAlias = str | Iterable["Cards"]

# Byte order marks, variation selectors, zero-width and direction marks, soft hyphens.
_INVISIBLE = re.compile("[\ufeff\ufe00-\ufe0f\u200b-\u200f\u2060\u00ad]")
_PUNCTUATION = re.compile(r"""[,;|/+()\[\]{}'"`‘’“”„«»\r\n]""")
# A terminal's colours, and the frame and title of a hand as OpenSpiel prints it.
_DECORATION = re.compile(r"\x1b\[[\d;]*m|\+-{3,}\+|\bPlayer\d:(?: Deadwood=\d+)?")
_SUIT_SIGN = f"[{re.escape(''.join(sign for sign in SIGNS if SIGNS[sign].kind == 'S'))}]"
_ZERO_FOR_TEN = re.compile(rf"(?<!\d)0(?={_SUIT_SIGN})|(?<={_SUIT_SIGN})0(?!\d)")
_CHUNK = re.compile(r"[^\s:_]+")
_PIECE = re.compile(r"10|[^\W\d_]+|.")
_DOTTED = re.compile(r"[-–—0-9AKQJTakqjt.]+")
_CARD_CHARACTERS = {ord(sign): f",{c[0]}{SYMBOLS[c[1]][0]}," for sign, c in CARD_CHARACTERS.items()}


class Token(NamedTuple):
    text: str
    kind: str
    value: str
    style: str


Tokens = list[Token]
Phrase = list[Tokens]


def read_phrases(cards: object, suit_order: object) -> tuple[list[Phrase], str]:
    """With the text that they were cut from."""
    order = _checked_order(suit_order)
    text = _cleaned(joined(cards))
    return [_phrase(part, order) for part in _PUNCTUATION.split(text)], text


def checked_text(value: object) -> str:
    if not isinstance(value, str):
        raise InputError(f"cards must be text such as '7C', not {quoted(type(value).__name__)}")
    return value


def _checked_order(order: object) -> str | None:
    if order is None:
        return None
    if isinstance(order, str) and sorted(order.upper()) == sorted(SUITS):
        return order.upper()
    raise InputError(f"suit order {quoted(order)} must name each suit once, as SHDC or CDHS do")


def _texts(cards: object, depth: int = 0) -> Iterator[str]:
    if depth < _DEEPEST and isinstance(cards, Iterable) and not isinstance(cards, str | bytes):
        for item in cards:
            yield from _texts(item, depth + 1)
        yield ""  # so that endless empty lists reach the limit too
    else:
        yield checked_text(cards)


def joined(cards: object) -> str:
    """A text, or those of a list of cards or of melds."""
    if isinstance(cards, str) and len(cards) <= LONGEST_TEXT:
        return cards
    text = ""
    for index, item in enumerate(_texts(cards)):
        text += (", " if index else "") + item
        if len(text) > LONGEST_TEXT:  # Checked as it grows: an iterable may never end.
            raise InputError(f"{quoted(text)} is over the limit of {LONGEST_TEXT:,} characters")
    return text if isinstance(cards, str) else text.rstrip(", ")


def _cleaned(text: str) -> str:
    # NFC and not NFKC, which would make a rank of the footnote mark in "7♣²".
    text = unicodedata.normalize("NFC", _DECORATION.sub("", _INVISIBLE.sub("", text))).strip()
    if text.count(".") == 1:  # The full stop of a sentence.
        text = text.removesuffix(".")
    return _ZERO_FOR_TEN.sub("10", text).translate(_CARD_CHARACTERS)


def _phrase(text: str, order: str | None) -> Phrase:
    phrase: Phrase = []
    for chunk in _CHUNK.findall(text):
        if "." in chunk and _DOTTED.fullmatch(chunk):
            phrase += map(_chunk, _undotted(chunk, order))
        elif "." in chunk:
            phrase += _between_dots(chunk)
        elif fold(chunk) not in FILLERS:
            phrase.append(_chunk(chunk))
    return phrase


def _chunk(text: str) -> Tokens:
    return [token for piece in _PIECE.findall(text) for token in _tokens(piece, text)]


def _between_dots(chunk: str) -> Phrase:
    cards = [_chunk(part) for part in chunk.split(".") if part]
    if any({token.kind for token in card} != {"R", "S"} for card in cards):
        raise InputError(f"dots in {quoted(chunk)} must stand between whole cards, as in 'HA.SK'")
    return cards


def _undotted(hand: str, order: str | None) -> list[str]:
    holdings = hand.split(".")
    if len(holdings) != len(SUITS):
        raise InputError(f"dotted hand {quoted(hand)} needs four suits, as in 'A23.456.789.T'")
    if order is None:
        raise InputError(
            f"dotted hand {quoted(hand)} needs its suit order, since two are in use: "
            "give --suit-order SHDC or CDHS (suit_order in Python)"
        )
    return [suit + (ranks or "-") for suit, ranks in zip(order, holdings, strict=True)]


def _tokens(piece: str, chunk: str) -> Tokens:
    word = fold(piece)
    if meaning := SIGNS.get(piece) or WORDS.get(word):
        return [Token(piece, *meaning)]
    # The letters of "jacks" happen to spell JC AC KS.
    if word != "jacks" and all(letter in SIGNS for letter in piece):
        return [Token(letter, *SIGNS[letter]) for letter in piece]
    raise _unknown(piece, chunk)


def _unknown(piece: str, chunk: str) -> InputError:
    word = fold(piece)
    advice = "write cards like '7C', '10♥' or 'queen of spades'"
    if word in JOKERS:
        advice = not_played("play with jokers")
    elif word in ONES:
        advice = "write A for an ace, 10 or T for a ten, and J, Q or K for a picture"
    elif len(word) > 2 and (nearest := get_close_matches(word[:30], WORDS, n=1)):
        advice = f"did you mean {nearest[0]!r}?"
    elif any(unicodedata.name(letter, "").startswith("CYRILLIC") for letter in piece):
        advice = "it has Cyrillic letters, and single letters must be English (A K Q J T, S H D C)"
    where = "" if piece == chunk else f" in {quoted(chunk)}"
    return InputError(f"unknown rank or suit {quoted(piece)}{where}; {advice}")
