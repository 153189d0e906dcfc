"""The signs and words for ranks and suits, in English, Lithuanian and Serbian."""

import unicodedata
from typing import NamedTuple

RANKS = "A23456789TJQK"
SUITS = "SHDC"
SYMBOLS = {"S": "♠♤", "H": "♥♡❤", "D": "♦♢", "C": "♣♧"}


class Meaning(NamedTuple):
    kind: str  # R a rank, S a suit, o the word "of", - an empty suit
    value: str
    style: str  # "letter", "symbol" or a language


_ENGLISH = {
    "A": "ace",
    "2": "two deuce",
    "3": "three",
    "4": "four",
    "5": "five",
    "6": "six",
    "7": "seven",
    "8": "eight",
    "9": "nine",
    "T": "ten",
    "J": "jack knave",
    "Q": "queen",
    "K": "king",
    "S": "spades spade",
    "H": "hearts heart",
    "D": "diamonds diamond",
    "C": "clubs club",
}
_LITHUANIAN = {
    "A": "tūzas",
    "2": "dviakė dvejetas du dvi",
    "3": "triakė trejetas trys",
    "4": "keturakė keturiakė ketvertas keturi keturios",
    "5": "penkakė penkiakė penketas penki penkios",
    "6": "šešakė šešiakė šešetas šeši šešios",
    "7": "septynakė septyniakė septynetas septyni septynios",
    "8": "aštuonakė aštuoniakė aštuonetas aštuoni aštuonios",
    "9": "devynakė devyniakė devynetas devyni devynios",
    "T": "dešimtakė dešimtukas dešimt dešimtis",
    "J": "berniukas valetas",
    "Q": "dama",
    "K": "karalius",
    "S": "pikų pikai pikas vynų vynai vynas",
    "H": "čirvų čirvai čirvas širdžių širdys širdis",
    "D": "būgnų būgnai būgnas",
    "C": "kryžių kryžiai kryžius",
}
_SERBIAN = {
    "A": "kec ас",  # The Latin `as` is also a card, so the reader decides it from its neighbours.
    "2": "dvojka dva dve",
    "3": "trojka tri",
    "4": "četvorka četiri",
    "5": "petica pet",
    "6": "šestica šest",
    "7": "sedmica sedam",
    "8": "osmica osam",
    "9": "devetka devet",
    "T": "desetka deset",
    "J": "žandar pub",
    "Q": "dama",
    "K": "kralj",
    "S": "pik",
    "H": "herc srce",
    "D": "karo",
    "C": "tref",
}
_TO_CYRILLIC = str.maketrans("abcčdefghijklmnoprsštuvzž", "абцчдефгхијклмнопрсштувзж")


def fold(word: str) -> str:
    """The word in lower case and without diacritics."""
    letters = unicodedata.normalize("NFD", word.lower())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def _meaning(value: str, style: str) -> Meaning:
    return Meaning("S" if value in SUITS else "R", value, style)


def _words(table: dict[str, str], language: str) -> dict[str, Meaning]:
    return {fold(w): _meaning(value, language) for value in table for w in table[value].split()}


def _in_cyrillic(table: dict[str, str]) -> dict[str, str]:
    return {value: table[value].replace("lj", "љ").translate(_TO_CYRILLIC) for value in table}


WORDS = {
    "of": Meaning("o", "", "English"),
    **_words(_ENGLISH, "English"),
    **_words(_LITHUANIAN, "Lithuanian"),
    # Last, so that `dama`, which Lithuanian shares, puts the reader on guard for `as`.
    **_words(_SERBIAN, "Serbian"),
    **_words(_in_cyrillic(_SERBIAN), "Serbian"),
}
FILLERS = frozenset({"the", "and", "ir", "i", "и"})
ONES = frozenset({"1", "one", "vienas", "jedan", "један"})
JOKERS = frozenset(
    {"joker", "jokers", "jkr", "rj", "bj", "wild", "dzokeris", "dzoker", "џокер", *"🂿🃏🃟"}
)
SIGNS = {
    "10": _meaning("T", "letter"),
    **{
        sign: _meaning(value, "letter") for value in RANKS + SUITS for sign in value + value.lower()
    },
    **{sign: _meaning(suit, "symbol") for suit in SUITS for sign in SYMBOLS[suit]},
    **dict.fromkeys("-–—", Meaning("-", "", "symbol")),
}
# Unicode has a row of 16 per suit, with a knight between the jack and the queen.
CARD_CHARACTERS = {
    chr(0x1F0A1 + 16 * row + column): rank + suit
    for row, suit in enumerate(SUITS)
    for column, rank in enumerate("A23456789TJ QK")
    if rank != " "
}
