"""Rinjonas's `hand`: trumps, points, and which cards may be laid aside or played."""

from collections.abc import Iterator
from itertools import combinations
from typing import Any

from analysis.blocks import Block, Grid, Heading
from analysis.errors import InputError, quoted
from analysis.model.game import Game
from analysis.model.rules import Rules
from analysis.reading.cards import Cards, read_card, read_cards
from analysis.reading.rules import RulesLike, read_rules
from analysis.rinjonas.model.cards import (
    DEALERS_CARDS,
    SUIT_WORDS,
    card_names,
    names_for,
    numbering,
    require_a_hand,
    require_in_pack,
)
from analysis.running.compiling import compiling
from analysis.scoring.hand_result import HandResult
from simcore.cards import SUITS, as_set, members
from simcore.rinjonas import pack, tricks
from simcore.rinjonas.rules import LAID_ASIDE


class RinjonasHand(HandResult):
    @property
    def points(self) -> int:
        return self._facts["points"]

    @property
    def trumps(self) -> list[str]:
        return self._facts["trumps"]

    @property
    def discards(self) -> list[list[str]]:
        """The pairs that may be laid aside; none unless this is the dealer's twelve."""
        return self._facts["discards"]

    def _rows(self) -> list[dict[str, Any]]:
        discardable = {card for pair in self.discards for card in pair}
        return [
            {"card": card, "suit": suit["suit"], "trump": card in self.trumps}
            | {"may_lay_aside": card in discardable}
            for suit in self._facts["suits"]
            for card in suit["cards"]
        ]

    def _blocks(self) -> Iterator[Block]:
        facts = self._facts
        yield Heading(" ".join(facts["cards"]))
        yield (
            f"With {SUIT_WORDS[facts['trump_suit']]} trumps: {len(self.trumps)} of the 9 trumps, "
            f"and {self.points} points ({self._rules.name} rules)."
        )
        rows = [(each["suit"], " ".join(each["cards"]), each["points"]) for each in facts["suits"]]
        yield Grid(("suit", "from the top", "points"), rows, "llr")
        if self.discards:
            cards = " ".join(row["card"] for row in self._rows() if row["may_lay_aside"])
            but = ", but only one ten" if self._rules["at_most_one_ten"] else ""
            yield f"The dealer may lay aside any two of {cards}{but}: {len(self.discards)} pairs."
        if "legal" in facts:
            yield f"With {facts['led']} led, it may play {' '.join(facts['legal'])}."


def _trump_suit(turned: str | None, trumps: str | None) -> str:
    if trumps is None:
        if turned is None:
            raise InputError("name the turned card (--turned 9H) or the trump suit (--trumps H)")
        return turned[1]
    try:
        suit = read_card(f"7 {trumps}")[1]
    except InputError:
        raise InputError(f"trumps must be a suit, C, D, H or S, not {quoted(trumps)}") from None
    if turned is not None and turned[1] != suit:
        raise InputError(f"with {turned} turned, {SUIT_WORDS[suit]} cannot be trumps")
    return suit


def _check(cards: list[str], turned: str | None, led: str | None) -> None:
    require_in_pack([*filter(None, (*cards, turned, led))])
    require_a_hand(cards)
    if len(cards) == DEALERS_CARDS and turned is not None and turned not in cards:
        raise InputError(f"the dealer takes the turned card, but {turned} is not among the twelve")
    if led in cards:
        raise InputError(f"{led} is given twice: in the hand and as the card led")
    if led is not None and len(cards) == DEALERS_CARDS:
        raise InputError("the dealer lays two cards aside before any is led; give the ten kept")


def _facts(rules: Rules, cards: list[str], suit: str, led: str | None) -> dict[str, Any]:
    numbers = numbering(suit, bool(rules["ten_low"]))
    names = names_for(suit, bool(rules["ten_low"]))
    held = as_set(numbers[name] for name in cards)
    packed = rules.packed()
    pairs = map(as_set, combinations(members(held)[::-1], LAID_ASIDE))
    legal = [pair for pair in pairs if tricks.may_lay_aside(packed, held, pair)]
    by_suit = {
        "trumps" if each == suit else SUIT_WORDS[each]: held & pack.same_suit(numbers["A" + each])
        for each in sorted(SUITS, key=lambda each: each != suit)
    }
    facts = {
        "cards": cards,
        "trump_suit": suit,
        "trumps": card_names(held & pack.TRUMPS, names),
        "points": pack.total_points(held),
        "suits": [
            {"suit": word, "cards": card_names(each, names), "points": pack.total_points(each)}
            for word, each in by_suit.items()
        ],
        "discards": [card_names(pair, names) for pair in legal if len(cards) == DEALERS_CARDS],
    }
    if led is not None:
        facts |= {"led": led, "legal": card_names(tricks.legal_cards(held, numbers[led]), names)}
    return facts


def hand(
    game: Game,
    /,
    cards: Cards,
    *,
    turned: str | None = None,
    trumps: str | None = None,
    led: str | None = None,
    rules: RulesLike = None,
    suit_order: str | None = None,
) -> RinjonasHand:
    """A hand's trumps and points, the dealer's legal discards, and the answers to a card `led`.

    Name the `turned` card or the suit of `trumps`.
    """
    checked, held = read_rules(game, rules), read_cards(cards, suit_order=suit_order)
    turned, led = (None if text is None else read_card(text) for text in (turned, led))
    _check(held, turned, led)
    suit = _trump_suit(turned, trumps)
    return RinjonasHand(checked, compiling(lambda: _facts(checked, held, suit, led)))
