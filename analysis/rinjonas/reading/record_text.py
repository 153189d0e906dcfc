"""The lines of a deal of Rinjonas in a record's text form."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from analysis.errors import InputError
from analysis.reading.read_position import read_with_gaps
from analysis.reading.records.record_text import RecordText, listed
from simcore.rinjonas.rules import SEATS

_TRICK_NUMBER = re.compile(r"(\d{1,2})[:.)] ", re.ASCII)
_ASIDE = re.compile(r"^aside\b", re.IGNORECASE)


def plays_of(deal: Mapping[str, Any]) -> Iterator[tuple[int, int, int, str]]:
    """Each card of a checked deal, after its move, its trick and its seat."""
    leaders = [deal["dealer"] + 1, *deal["trick_winners"]]
    for place, card in enumerate(deal["plays"]):
        trick, position = divmod(place, SEATS)
        yield place + 1, trick, (leaders[trick] + position) % SEATS, card


class RinjonasRecordText(RecordText):
    VERBS = ("discards", "lays", "plays", "leads")
    WORDS = ("turned", "trick")
    DEALT = "hands"
    MOVES = ("discards", "plays")
    SCORE = ("points", "dashes", "fines")

    def _play(self, card: str) -> int:
        plays = self.deal.setdefault("plays", [])
        self.note("plays", len(plays))
        plays.append(card)
        return len(plays)

    def _next_trick(self) -> int:
        """Its number, from 1."""
        finished, begun = divmod(len(self.deal.get("plays", ())), SEATS)
        if begun:
            raise InputError("the trick before this one lacks a card")
        return finished + 1

    def act(self, seat: int, verb: str, rest: str) -> int | None:
        if verb == "leads":
            self._next_trick()
        if verb in ("plays", "leads"):
            return self._play(rest)
        if "plays" in self.deal:
            raise InputError("the dealer discards before the first card is played")
        self.put("discards", _ASIDE.sub("", rest))
        return 0

    def state(self, word: str, rest: str) -> None:
        if word == "turned":
            self.put("turned", rest)
            return
        trick, written = self._next_trick(), _TRICK_NUMBER.match(rest)
        if written and int(written[1]) != trick:
            raise InputError(f"this is trick {trick}, not trick {written[1]}")
        cards = read_with_gaps(rest[written.end() if written else 0 :])
        if not 0 < len(cards) <= SEATS:
            raise InputError(f"a trick has {SEATS} cards, not {len(cards)}")
        for card in cards:
            self._play(card)

    @classmethod
    def tell(cls, deal: Mapping[str, Any], who: Sequence[str]) -> Iterator[str]:
        yield f"turned {deal['turned']}"
        if "discards" in deal:
            yield f"0. {who[deal['dealer']]} discards {listed(deal['discards'])}"
        for move, trick, seat, card in plays_of(deal):
            line = f"{move}. {who[seat]} plays {card}"
            if move % SEATS == 0:
                line += f"  # {deal['trick_points'][trick]} to {who[deal['trick_winners'][trick]]}"
            yield line
