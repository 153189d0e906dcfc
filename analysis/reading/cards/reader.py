"""Read typed cards, and refuse whatever could mean two things.

Ranks find their suit by the shape of a run of tokens: "RRS" is two ranks and then a suit.
"""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, groupby, pairwise, product

from analysis.errors import InputError, quoted
from analysis.model.variants import not_played
from analysis.reading.cards.tokens import (
    Cards,
    Phrase,
    Token,
    Tokens,
    checked_text,
    joined,
    read_phrases,
)
from analysis.reading.cards.words import RANKS, SIGNS, SUITS, SYMBOLS, WORDS, fold

_RANKS_FIRST = "R+o?S"
_SUIT_FIRST = "S(?:R+|-)"
_EITHER_FIRST = "Ro?S|SR"
_LABEL = r"""(?<![^\s,;|'"{\[(])([^\W\d_]{1,12}|[♠-♧❤])\ufe0f?['"]? ?:"""
_LABELLED = re.compile(rf"{_LABEL}((?:(?!{_LABEL}).)*)")
_NO_CARDS = re.compile(r"^[-–— ,;|(\[]*+(?:none|void)?[ ,;|)\]]*+$", re.IGNORECASE)
_PLAIN = {
    written + sign: rank + suit
    for written, rank in {**dict(zip(RANKS, RANKS, strict=True)), "10": "T"}.items()
    for suit in SUITS
    for sign in (suit, suit.lower(), SYMBOLS[suit][0])
}


def read_cards(cards: Cards, *, suit_order: str | None = None) -> list[str]:
    """The cards as rank then suit ("TH", "AS"), in the order typed.

    `suit_order`, such as "SHDC" or "CDHS", names the suits of a dotted hand.
    """
    text = joined(cards)
    if suit_order is None and (plain := _read_plain(text)) is not None:
        return plain
    try:
        return _read_text(text, suit_order)
    except InputError:
        if (unlabelled := _without_suit_labels(text)) == text:
            raise
    return _read_text(unlabelled, suit_order)


def _read_plain(text: str) -> list[str] | None:
    """A short cut for cards as programs write them, each once. None for any other text."""
    try:
        cards = [_PLAIN[word] for word in text.replace(",", " ").split()]
    except KeyError:
        return None
    return cards if len(set(cards)) == len(cards) else None


def _without_suit_labels(text: str) -> str:
    """Each part such as "♠: 3♠ 8♠" or "spades: 3, 8" as its plain cards."""

    def cards_of(part: re.Match[str]) -> str:
        label = SIGNS.get(part[1]) or WORDS.get(fold(part[1]))
        if label is None or label.kind != "S":
            return part[0]
        chunks = list(chain(*read_phrases(_NO_CARDS.sub("", part[2]), None)[0]))
        if all(token.kind == "R" for token in chain(*chunks)):
            cards = [token.value + label.value for token in chain(*chunks)]
        else:
            cards = _read_text(part[2], None)
        if strays := [card for card in cards if card[1] != label.value]:
            raise InputError(f"{strays[0]} is listed under another suit, in {quoted(part[0])}")
        return f",{','.join(cards)},"

    return _LABELLED.sub(cards_of, text)


def _read_text(given: str, suit_order: str | None) -> list[str]:
    phrases, text = read_phrases(given, suit_order)
    if any(token.style == "Serbian" for phrase in phrases for token in chain(*phrase)):
        return _read_serbian(phrases, text)
    return _read(phrases)


def read_card(text: str) -> str:
    """Exactly one card, as rank then suit."""
    cards = read_cards(checked_text(text))
    if len(cards) != 1:
        raise InputError(f"expected one card, but {quoted(text)} holds {len(cards) or 'none'}")
    return cards[0]


def _read(phrases: list[Phrase]) -> list[str]:
    cards: list[str] = []
    for run in chain.from_iterable(map(_runs, phrases)):
        for card in _run_cards(run):
            if card in cards:
                raise InputError(f"card {card} appears twice, the second time in {_quote(run)}")
            cards.append(card)
    return cards


def _read_serbian(phrases: list[Phrase], text: str) -> list[str]:
    """Beside Serbian words `as` may be any ace, so try each one as a word and as a card."""
    places = [
        (p, c)
        for p, phrase in enumerate(phrases)
        for c, chunk in enumerate(phrase)
        if _spelling(chunk).lower() == "as"
    ]
    if len(places) > len(SUITS):
        raise InputError(f"{quoted(text)} has more than four aces, so one appears twice")

    def reading(as_words: Iterable[bool]) -> list[str]:
        changed = [list(phrase) for phrase in phrases]
        for (p, c), is_word in zip(places, as_words, strict=True):
            if is_word:
                changed[p][c] = [Token(_spelling(phrases[p][c]), "R", "A", "Serbian")]
        return _read(changed)

    # Only capitals that stand out vouch for the card: any other `as` may have lost its suit.
    wordlike = [text.isupper() or _spelling(phrases[p][c]) != "AS" for p, c in places]
    readings: dict[tuple[bool, ...], list[str]] = {}
    for choice in product((True, False), repeat=len(places)):
        with suppress(InputError):
            readings[choice] = reading(choice)
    if not readings:
        return reading(wordlike)  # Raises the error of the likeliest reading.
    choice, cards = next(iter(readings.items()))
    guessed = any(like and not is_word for like, is_word in zip(wordlike, choice, strict=True))
    if guessed or any(other != cards for other in readings.values()):
        raise InputError(
            f"'as' in {quoted(text)} may be the ace of spades or Serbian for any ace; "
            "write 'A♠' or 'kec'"
        )
    return cards


def _runs(phrase: Phrase) -> Iterator[Phrase]:
    """A chunk with both rank and suit stands alone, so the 7 of "7 8C" never borrows a suit."""
    if _is_diagram(phrase):
        yield phrase
        return
    for whole, chunks in groupby(phrase, key=_is_whole):
        run = list(chunks)
        yield from ([chunk] for chunk in run) if whole else [run]


def _is_whole(chunk: Tokens) -> bool:
    return "S" in _shape(chunk) and set(_shape(chunk)) != {"S"}


def _is_diagram(phrase: Phrase) -> bool:
    """Whether this is a hand as books print it, each suit once: "♠A K 5 ♥Q J"."""
    suits = [token for token in chain(*phrase) if token.kind == "S"]
    leads = [chunk[0] for chunk in phrase if chunk[0].kind == "S" and chunk[0].style == "symbol"]
    once_each = len(suits) == len({token.value for token in leads})
    return once_each and _fits(_SUIT_FIRST, _shape(chain(*phrase)))


def _run_cards(run: Phrase) -> Iterator[str]:
    tokens = list(chain(*run))
    for match in re.finditer(_group_pattern(run), _shape(tokens)):
        group = tokens[match.start() : match.end()]
        suit = next(token for token in group if token.kind == "S")
        ranks = [token for token in group if token.kind == "R"]
        if group[0] is not suit and _has_article(ranks, suit):
            raise InputError(
                f"'a' in {_quote(run)} may be an ace or an article; write 'ace' or 'the'"
            )
        yield from (rank.value + suit.value for rank in ranks)


def _group_pattern(run: Phrase) -> str:
    """The one way in which this run falls into groups of a suit and its ranks."""
    shape = _shape(chain(*run))
    suits = [token for token in chain(*run) if token.kind == "S"]
    styles = {token.style for token in suits}
    if len(styles) > 1 and any(token.text in ("D", "d") for token in suits):
        raise InputError(f"'D' in {_quote(run)} may be diamonds or a dama; write '♦' or 'Q'")
    if "Serbian" not in styles and len(shape) != 2 * len(suits) and _has_cyrillic_ace(run):
        raise InputError(
            f"'ас' in {_quote(run)} is Cyrillic for any ace; give it a suit of its own"
        )
    for pattern in (_RANKS_FIRST, _SUIT_FIRST):
        if _fits(pattern, shape):
            return pattern
    if [_spelling(chunk).lower() for chunk in run] == ["jk"]:
        raise InputError(f"{_quote(run)} has no suit, and {not_played('play with jokers')}")
    if not _fits(_EITHER_FIRST, shape):
        raise InputError(f"{_quote(run)} {_fault(shape)}")
    # "♠ A K ♥" may be two spades and no hearts, unless a change of language marks a new card.
    if len(styles) == 1 and "S" in (shape[0], shape[-1]):
        raise InputError(
            f"{_quote(run)} can be read two ways; "
            "put commas between the cards, or '-' after an empty suit"
        )
    return _EITHER_FIRST


def _has_cyrillic_ace(run: Phrase) -> bool:
    """Whether it holds the word "АС", which looks just like the ace of clubs."""
    return any(fold(token.text) == "ас" for token in chain(*run))


def _has_article(ranks: Tokens, suit: Token) -> bool:
    """Whether an "a" may be the article, as in "a king of spades" or "a 7 of hearts"."""
    return any(
        rank.text in ("a", "A")
        and (after.style == "English" or (after is ranks[-1] and suit.style == "English"))
        for rank, after in pairwise(ranks)
    )


def _fault(shape: str) -> str:
    if "-" in re.sub("S-(?!R)", "", shape) or re.search("^R.*-", shape):
        return "has a dash, which may mean a range; list each card, with spaces between"
    if "o" in shape.replace("RoS", ""):
        return "has an 'of' out of place; write it like 'queen of spades'"
    if "S" not in shape:
        return "has a rank with no suit; add S, H, D or C to each rank, as in '7C 8C'"
    if "R" not in shape:
        return "has a suit with no rank; the ranks are A, 2 to 10, J, Q and K"
    return "has a rank or a suit left over; put commas between cards, or '-' after an empty suit"


def _fits(group: str, shape: str) -> bool:
    return re.fullmatch(f"(?:{group})+", shape) is not None


def _shape(tokens: Iterable[Token]) -> str:
    return "".join(token.kind for token in tokens)


def _spelling(chunk: Tokens) -> str:
    return "".join(token.text for token in chunk)


def _quote(run: Phrase) -> str:
    return quoted(" ".join(map(_spelling, run)))
