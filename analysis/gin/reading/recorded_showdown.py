"""The showdown of a recorded knock: of all that are legal, the likeliest that fits the record."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from analysis.gin.model.cards import card_names, high_ace_note, meld_lists
from analysis.gin.model.melds import Melds, layoffs, meldings
from analysis.gin.reading.read_sheet import WORST_DEADWOOD
from analysis.gin.reading.written_hand import WrittenMove, WrittenShowdown
from analysis.model.slip import Slip
from analysis.reading.records.record_field import Field
from simcore.cards import members
from simcore.engine import NOBODY
from simcore.gin import showdown
from simcore.gin.melds import deadwood, total_value
from simcore.gin.rules import HAND_SIZE, OUTCOMES, SEATS, TIE, UNDERCUT
from simcore.records import alone

_HIGHEST_VALUE = 10


class Spread(NamedTuple):
    melds: Melds | None
    """None where the record does not show the cards."""
    deadwood: int
    least: int
    is_unusual: bool = False
    """Whether the engine would have spread otherwise."""


class Defence(NamedTuple):
    deadwood: int
    least: int
    is_unusual: bool = False
    laid: int = 0
    melds: Melds | None = None


class Showdown(NamedTuple):
    spread: Spread
    defence: Defence

    @property
    def slips(self) -> tuple[int, bool]:
        """A defender's slip is likelier than a knocker's."""
        spread, defence = self
        return spread.deadwood - spread.least, defence.deadwood > defence.least

    @property
    def oddness(self) -> tuple[object, ...]:
        spread, defence = self
        excess = defence.deadwood - defence.least
        blame = (self.slips[0] > 0, self.slips[1], self.slips[0])
        return *blame, spread.is_unusual, excess, defence.is_unusual, defence.laid.bit_count()


def by_seat(winner: int, points: int) -> list[int]:
    return [int(points) * int(seat == winner) for seat in range(SEATS)]


def _sums(cards: int) -> list[int]:
    """What some of the cards can count."""
    sums = {0}
    for card in members(cards):
        sums |= {each + total_value(1 << card) for each in sums}
    return sorted(sums)


def _doing(laid: int, melds: Melds, other: Defence) -> str:
    """A defence, as far as it differs from another."""
    melding, laying = f"meld {melds}", f"lay off {' '.join(card_names(laid)) or 'nothing'}"
    assert other.melds is not None
    if laid == other.laid:
        return melding
    keeps_melds = melds.cards & ~other.laid == other.melds.cards & ~laid
    return laying if keeps_melds else f"{melding} and {laying}"


@dataclass
class RecordedShowdown:
    """The engine has knocked, with stand-ins where cards are not known."""

    table: Any
    stand_ins: int
    hand: Field
    knock: WrittenMove
    said: WrittenShowdown
    kept: Sequence[int]
    """Each hand that the knocker may have kept; none if some cards were never seen."""

    def __post_init__(self) -> None:
        self._knocker, self._defender = self.knock.seat, 1 - self.knock.seat
        self._held = int(self.table["hands"][self._defender])
        self._pile = int(self.table["pile"]) & ~self.stand_ins
        self._all_known = len(self.kept) == 1 and not self._held & self.stand_ins
        self._inferred: list[str] = []
        self._played: Showdown | None = None

    def _high_ace(self) -> str:
        return high_ace_note(*(int(hand) & ~self.stand_ins for hand in self.table["hands"]))

    def _usual(self, hand: int) -> Melds:
        return Melds(*showdown.spread(hand, self._pile))

    def _spreads(self) -> Iterator[Spread]:
        said = self.said.spread
        for hand in self.kept:
            usual, least = self._usual(hand), deadwood(hand)
            for melds in meldings(hand) if said is None else [said]:
                yield Spread(melds, total_value(hand ^ melds.cards), least, melds != usual)
        if not self.kept:
            low, high = 0, _HIGHEST_VALUE * HAND_SIZE
            if said is not None:
                loose = int(self.table["hands"][self._knocker]) & ~said.cards
                seen, unseen = total_value(loose & ~self.stand_ins), loose & self.stand_ins
                low, high = (seen + unseen.bit_count() * each for each in (1, _HIGHEST_VALUE))
            yield from (Spread(said, count, count) for count in range(low, high + 1))

    @cached_property
    def _own_melds(self) -> list[Melds]:
        return meldings(self._held) if self.said.melds is None else [self.said.melds]

    def _best_defence(self, spread: Melds, is_gin: bool) -> Defence:
        laid = 0 if is_gin else showdown.best_layoffs(self._held, *spread)
        least = deadwood(self._held ^ laid)
        return Defence(least, least, False, laid, Melds(*showdown.spread(self._held ^ laid, 0)))

    def _defences(self, spread: Spread) -> Iterator[Defence]:
        held, said, is_gin = self._held, self.said, spread.deadwood == 0
        on = Melds(0, 0) if is_gin else spread.melds
        if said.layoffs and on is not None and showdown.layable(said.layoffs, *on) != said.layoffs:
            return
        rest = held & ~(said.layoffs or 0) & ~(said.melds.cards if said.melds else 0)
        if held & self.stand_ins:
            counts = range(_HIGHEST_VALUE * rest.bit_count() + 1)
            yield from (Defence(count, min(count, WORST_DEADWOOD)) for count in counts)
        elif on is None and said.layoffs is None:
            yield from (Defence(count, min(count, deadwood(held))) for count in _sums(rest))
        else:
            best = self._best_defence(on, is_gin) if on else None
            least = best.least if best else deadwood(held ^ (said.layoffs or 0))
            for laid in layoffs(held, on) if on and said.layoffs is None else [said.layoffs or 0]:
                for melds in (each for each in self._own_melds if not each.cards & laid):
                    is_unusual = not best or (laid, melds) != (best.laid, best.melds)
                    count = total_value(held ^ laid ^ melds.cards)
                    yield Defence(count, least, is_unusual, laid, melds)

    def _legal(self) -> list[Showdown]:
        """Those with the melds and layoffs that the record gives, the likeliest first."""
        part, limit = self.knock.part, int(self.table["knock_limit"])
        most = 0 if self.knock.discard is None else limit
        every = list(self._spreads())
        if not (spreads := [each for each in every if each.deadwood <= most]):
            left = f"{'' if self.kept else 'at least '}{min(each.deadwood for each in every)}"
            raise part["spread"].refusal(f"the spread leaves deadwood {left}; the limit is {most}")
        legal = [Showdown(each, defence) for each in spreads for defence in self._defences(each)]
        if not legal:
            spread, laid = min(spreads, key=lambda each: each.deadwood), self.said.layoffs or 0
            fitting = showdown.layable(laid, *spread.melds) if spread.melds else 0
            stray = card_names(laid & ~fitting if spread.deadwood else laid)[0]
            where = str(spread.melds) if spread.deadwood else "a gin"
            where += high_ace_note(laid | spread.melds.runs) if spread.melds else ""
            raise part["layoffs"].refusal(f"{stray} cannot be laid off on {where}")
        return sorted(legal, key=lambda each: each.oddness)

    def _score(self, mine: int, theirs: int) -> tuple[int, int, int]:
        """The outcome, the winner and the points."""
        eleven = self.knock.discard is None
        outcome, points = showdown.score(self.table["rules"], mine, theirs, eleven)
        winner = {TIE: NOBODY, UNDERCUT: self._defender}.get(outcome, self._knocker)
        return outcome, winner, points * int(self.table["multiplier"])

    def _result(self, played: Showdown) -> tuple[int, int, int]:
        return self._score(played.spread.deadwood, played.defence.deadwood)

    def _counts(self, played: Showdown) -> list[int]:
        counts = [played.spread.deadwood, played.defence.deadwood]
        return counts[::-1] if self._knocker else counts

    def _fitting(self, legal: list[Showdown]) -> list[Showdown]:
        """Those that give the deadwood and the points as written."""
        said, fitting = self.said, legal
        for seat, count in enumerate(said.deadwood):
            fitting = [each for each in fitting if count in (None, self._counts(each)[seat])]
            if not fitting:
                reason = f"these cards cannot count {count} deadwood{self._high_ace()}"
                raise self.hand["deadwood"][seat].refusal(reason)
        if said.points is None:
            return fitting
        if found := [each for each in fitting if by_seat(*self._result(each)[1:]) == said.points]:
            return found
        reason = f"this knock cannot give the points {said.points}"
        if self._all_known:
            points = by_seat(*self._result(fitting[0])[1:])
            reason = f"the moves give points {points}, and no legal showdown gives {said.points}"
        raise self.hand["points"].refusal(reason + self._high_ace())

    def _as_said(self) -> dict[str, Any]:
        said = self.said
        keys = {
            "spread": said.spread and meld_lists(*said.spread),
            "layoffs": None if said.layoffs is None else card_names(said.layoffs),
            "melds": said.melds and meld_lists(*said.melds),
        }
        return {key: value for key, value in keys.items() if value is not None}

    def _in_full(self, played: Showdown, is_guessed: bool) -> dict[str, Any]:
        """The knock's keys. Only a showdown that the engine would not have played has `melds`."""
        (spread, defence), said = played, self._as_said()
        assert spread.melds
        assert defence.melds
        keys = {"spread": meld_lists(*spread.melds), "layoffs": card_names(defence.laid)}
        if spread.is_unusual or defence.is_unusual or "melds" in said:
            keys["melds"] = meld_lists(*defence.melds)
        if is_guessed or (spread.is_unusual and "spread" not in said):
            self._inferred = [key for key in ("spread", "layoffs", "melds") if key not in said]
            self._inferred += ["deadwood"] * (not self.said.counts)
        return keys | ({"inferred": self._inferred} if self._inferred else {})

    def _is_open(self, played: Showdown, others: Sequence[Showdown]) -> bool:
        """Whether the result hangs on an eleventh card, or on a pile, that nobody remembers."""
        if self.knock.discard is None and not self.kept:
            return True
        rivals = {self._result(each) for each in others if each.slips == played.slips}
        return bool(int(self.table["pile"]) & self.stand_ins and rivals - {self._result(played)})

    def settle(self) -> tuple[dict[str, Any], dict[str, Any]]:
        """Put the result on the table, if it is known. Returns the hand's keys and the knock's."""
        table, said, legal = self.table, self.said, self._legal()
        played, *others = self._fitting(legal)
        results = {self._result(each) for each in (played, *others) if each.slips == played.slips}
        facts: dict[str, Any] = {}
        if said.points is None and self._is_open(played, others):
            return said.counts, self._as_said()
        if self._all_known:
            results, facts["deadwood"] = {self._result(played)}, self._counts(played)
            keys = self._in_full(played, played != legal[0])
        else:
            facts, keys = said.counts, self._as_said()
            if said.points is None and not (facts and len(results) == 1):
                return facts, keys
        if len({winner for _, winner, _ in results}) > 1:
            raise self.hand["points"].refusal(f"the points {said.points} do not say who won")
        outcomes = sorted({OUTCOMES[outcome] for outcome, _, _ in results})
        if self.hand["outcome"].given and self.hand["outcome"].value not in outcomes:
            raise self.hand["outcome"].refusal(f"the moves give outcome {' or '.join(outcomes)}")
        self._played = played
        table["outcome"], table["winner"], table["points"] = self._result(played)
        table["deadwood"], table["layoffs"] = self._counts(played), played.defence.laid
        if played.spread.melds:
            table["sets"], table["runs"] = played.spread.melds
        facts["points"] = by_seat(table["winner"], table["points"])
        outcome = outcomes[0] if len(outcomes) == 1 else None
        return facts | ({"outcome": outcome} if outcome else {}), keys

    def _slip(self, at: tuple[int, int, int], words: tuple[str, str], *counts: int) -> Slip:
        table, best = alone(self.table)[0], alone(self.table)[0]
        best["outcome"], best["winner"], best["points"] = self._score(*counts)
        return Slip(*at, card_names(table["hands"][at[-1]]), *words, table, best)

    def slips(self, deal: int, number: int) -> Iterator[Slip]:
        """Once settled. Only what the record shows is judged."""
        if self._played is None:
            return
        (spread, defence), said = self._played, self.said
        if spread.deadwood > spread.least and len(self.kept) == 1:
            usual, theirs = self._usual(self.kept[0]), defence.deadwood
            if not self._held & self.stand_ins:
                # Layoffs that the best spread would have opened were hidden, and so excuse nothing.
                theirs = max(theirs, self._best_defence(usual, spread.least == 0).deadwood)
            done = f"spread {spread.melds}" if said.spread else f"count {spread.deadwood} deadwood"
            words = done, f"spread {usual}"
            yield self._slip((deal, number, self._knocker), words, spread.least, theirs)
        is_shown = spread.melds and (said.spread or len(self.kept) == 1)
        if defence.deadwood > defence.least and defence.melds and spread.melds and is_shown:
            best = self._best_defence(spread.melds, spread.deadwood == 0)
            assert best.melds
            done = _doing(defence.laid, defence.melds, best)
            if "melds" in self._inferred and (said.layoffs is None or defence.laid == best.laid):
                done = f"count {defence.deadwood} deadwood"
            words = done, _doing(best.laid, best.melds, defence)
            yield self._slip((deal, number, self._defender), words, spread.deadwood, best.least)
