"""Gin's `hand`: melds, deadwood, the best discard, and what a knock scores."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from analysis.blocks import Block, Grid, Heading, Lines
from analysis.errors import InputError
from analysis.gin.model.cards import (
    arranged,
    best_melds,
    card_names,
    card_set,
    high_ace_note,
    other_deal_note,
    require_a_hand,
)
from analysis.gin.model.showdown import arithmetic, keeps_eleventh_card
from analysis.model.game import Game
from analysis.model.rules import Rules
from analysis.reading.cards import read_card, read_cards
from analysis.reading.read_position import Cards, require_apart
from analysis.reading.rules import RulesLike, read_rules
from analysis.running.compiling import compiling
from analysis.scoring.hand_result import HandResult
from simcore.cards import NAMES, NUMBERS, SUITS, as_set, members
from simcore.gin import showdown
from simcore.gin.melds import deadwood
from simcore.gin.rules import HAND_SIZE, OUTCOMES, UNDERCUT
from simcore.gin.table import hand_limit, hand_multiplier

_HAND, _DEFENDER = "the hand", "the defender's hand"


def _arrangement(cards: int, pile: int = 0) -> dict[str, Any]:
    melds, loose = best_melds(cards, pile)
    return {"deadwood": deadwood(cards), "melds": melds, "unmelded": loose}


@dataclass(frozen=True)
class _Hand:
    rules: Rules
    hand: int
    defender: int
    taken: int
    pile: int
    upcard: str | None

    @property
    def limit(self) -> int:
        if self.upcard is None:
            return int(self.rules["knock_limit"])
        return hand_limit(self.rules.packed(), NUMBERS[self.upcard])

    def discards(self) -> dict[int, int]:
        """What each legal discard leaves, best first, and among equals the highest rank first."""
        if self.hand.bit_count() == HAND_SIZE:
            return {}
        left = {card: deadwood(self.hand ^ 1 << card) for card in members(self.hand & ~self.taken)}
        by_rank = sorted(left, key=lambda card: NUMBERS[NAMES[card][0] + SUITS[0]], reverse=True)
        return {card: left[card] for card in sorted(by_rank, key=left.__getitem__)}

    def knock(self, kept: int, pile: int) -> dict[str, Any]:
        mine = deadwood(kept)
        if mine > self.limit:
            raise InputError(
                f"this hand cannot knock: its deadwood is {mine}, and the limit under "
                f"{self.rules.name} rules is {self.limit}{high_ace_note(kept)}"
            )
        laid = showdown.best_layoffs(self.defender, *showdown.spread(kept, pile)) if mine else 0
        defence = _arrangement(self.defender ^ laid)
        eleven_cards = kept.bit_count() > HAND_SIZE
        outcome, points = showdown.score(
            self.rules.packed(), mine, defence["deadwood"], eleven_cards
        )
        if self.upcard is not None:
            points *= hand_multiplier(self.rules.packed(), NUMBERS[self.upcard])
        return {
            "against": {"cards": card_names(self.defender), "layoffs": card_names(laid), **defence},
            "outcome": OUTCOMES[outcome],
            "points": -points if outcome == UNDERCUT else points,
        }

    def facts(self) -> dict[str, Any]:
        discards = self.discards()
        best = as_set(list(discards)[:1])
        if best and keeps_eleventh_card(self.rules.packed(), self.hand, members(best)[0]):
            best = 0
        kept, pile = self.hand ^ best, self.pile | best
        return {
            **_arrangement(kept, pile),
            "discard": card_names(best)[0] if best else None,
            "discards": {NAMES[card]: left for card, left in discards.items()},
            "knock_limit": self.limit,
            "can_knock": deadwood(kept) <= self.limit,
            **(self.knock(kept, pile) if self.defender else {}),
        }


class GinHand(HandResult):
    @property
    def deadwood(self) -> int:
        return self._facts["deadwood"]

    @property
    def melds(self) -> list[list[str]]:
        return self._facts["melds"]

    @property
    def points(self) -> int | None:
        """The knock's score, negative when undercut; None without a defender."""
        return self._facts.get("points")

    def _rows(self) -> list[dict[str, Any]]:
        melded = {card for meld in self.melds for card in meld}
        left = self._facts["discards"]
        return [
            {"card": card, "melded": card in melded, "deadwood_if_discarded": left.get(card)}
            for card in self._facts["cards"]
        ]

    def _showdown(self) -> Iterator[str]:
        facts, defence = self._facts, self._facts["against"]
        laid = f", laying off {' '.join(defence['layoffs'])}" if defence["layoffs"] else ""
        yield f"The defender has {arranged(defence['melds'], defence['unmelded'])}{laid}."
        eleven_cards = bool(facts["discards"]) and facts["discard"] is None
        counts = (self.deadwood, defence["deadwood"], eleven_cards, abs(facts["points"]))
        who = {"undercut": "The defender scores", "tie": "A tie:"}.get(facts["outcome"])
        yield f"{who or 'The knocker scores'} {arithmetic(self._rules, facts['outcome'], *counts)}."

    def _blocks(self) -> Iterator[Block]:
        facts = self._facts
        yield Heading(" ".join(facts["cards"]))
        after = f" after discarding {facts['discard']}" if facts["discard"] else ""
        runs = [card for meld in self.melds for card in meld if meld[0][1] == meld[1][1]]
        beside_aces = card_set([*facts["unmelded"], *(card for card in runs if card[0] != "A")])
        may = "may knock" if facts["can_knock"] else "may not knock"
        yield Lines(
            [
                f"Melds{after}: {arranged(self.melds, facts['unmelded'])}",
                f"Deadwood {self.deadwood}: {may} (limit {facts['knock_limit']}, "
                f"{self._rules.name} rules){high_ace_note(beside_aces)}.",
            ]
        )
        if facts["discards"]:
            yield Grid(
                ("discard", *facts["discards"]), [("leaves", *facts["discards"].values())], "lr"
            )
        if "against" in facts:
            yield Lines(list(self._showdown()))


def _check(named: dict[str, list[str]], taken: str | None, defended: bool) -> None:
    require_a_hand(named[_HAND])
    if defended and (held := len(named[_DEFENDER])) != HAND_SIZE:
        raise InputError(f"the defender holds 10 cards, not {held}{other_deal_note(held)}")
    require_apart(named)
    if taken is not None and (len(named[_HAND]) == HAND_SIZE or taken not in named[_HAND]):
        raise InputError(f"the card taken, {taken}, must be one of the hand's eleven")


def hand(
    game: Game,
    /,
    cards: Cards,
    *,
    against: Cards | None = None,
    taken: str | None = None,
    pile: Cards = "",
    upcard: str | None = None,
    rules: RulesLike = None,
    suit_order: str | None = None,
) -> GinHand:
    """The best melds of ten cards, or of eleven after the best discard.

    `against` scores a knock. `taken` may not be discarded, the `pile` can decide between equal
    spreads, and the first `upcard` matters under Oklahoma rules.
    """
    checked = read_rules(game, rules)
    given = {_HAND: cards, _DEFENDER: "" if against is None else against, "the pile": pile}
    named = {where: read_cards(text, suit_order=suit_order) for where, text in given.items()}
    taken, upcard = (None if text is None else read_card(text) for text in (taken, upcard))
    _check(named, taken, against is not None)
    if upcard is None and (checked["upcard_sets_limit"] or checked["spade_doubles"]):
        raise InputError(f"{checked.name} rules depend on the first upcard; give it as --upcard")
    held, defender, thrown = map(card_set, named.values())
    known = _Hand(checked, held, defender, 1 << NUMBERS[taken] if taken else 0, thrown, upcard)
    return GinHand(checked, {"cards": named[_HAND], **compiling(known.facts)})
