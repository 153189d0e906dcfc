"""A position in words, from the seat of the player to move."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any, NamedTuple

from analysis.display import Block, Grid, Lines, counted
from analysis.positions.knowledge import Knowledge
from analysis.rinjonas.description import SUIT_WORDS, card_names
from simcore.cards import as_set
from simcore.rinjonas import pack
from simcore.rinjonas.advice.splits import hand_size
from simcore.rinjonas.rules import LAID_ASIDE, SEATS, TRICKS
from simcore.rinjonas.tricks import discardable, trick_winner
from simcore.rinjonas.view import DECISIONS, LAY_ASIDE, LEAD, unseen

SEAT_WORDS = ("me", "left", "right")
"""In the order of play, as they are typed and stored."""
PLAYERS = ("you", *SEAT_WORDS[1:])
WHO = ("you", "the player on your left", "the player on your right")
_SCORE = {"points": "points", "tricks": "tricks", "totals": "earlier deals", "dashes": "dashes"}


class Trick(NamedTuple):
    leader: int
    """A place in PLAYERS."""
    cards: list[int]

    @property
    def winner(self) -> int:
        best = trick_winner(as_set(self.cards), self.cards[0])
        return (self.leader + self.cards.index(best)) % SEATS


class Situation:
    def __init__(self, knowledge: Knowledge, view: Any) -> None:
        self.knowledge, self.view = knowledge, view
        self.names = knowledge.names or pack.names(0, bool(view["rules"]["ten_low"]))
        self.seats = [(int(view["seat"]) + later) % SEATS for later in range(SEATS)]
        self.dealer = self.seats.index(view["dealer"])
        self.turned = self.names[int(view["turned"])]

    def text(self, cards: int) -> str:
        return " ".join(card_names(cards, self.names))

    def by_player(self, field: str) -> list[int]:
        return self.view[field][self.seats].tolist()

    @cached_property
    def tricks(self) -> list[Trick]:
        """The last may be unfinished."""
        plays = self.view["plays"][: int(self.view["played"]).bit_count()].tolist()
        tricks: list[Trick] = []
        for start in range(0, len(plays), SEATS):
            leader = tricks[-1].winner if tricks else (self.dealer + 1) % SEATS
            tricks.append(Trick(leader, plays[start : start + SEATS]))
        return tricks

    def _voids(self, player: int) -> list[str]:
        lacking, deck = self.by_player("voids")[player], int(self.view["deck"])
        plain = {name[1] for name in card_names(lacking & deck & ~pack.TRUMPS, self.names)}
        return ["trumps"] * bool(lacking & pack.TRUMPS) + sorted(map(SUIT_WORDS.__getitem__, plain))

    def contradiction(self) -> str:
        """Why no world fits."""
        view, hidden = self.view, unseen(self.view)
        others = dict(zip(WHO[1:], self.seats[1:], strict=True))
        sizes = {player: hand_size(view, seat) for player, seat in others.items()}
        places = sum(sizes.values()) + LAID_ASIDE * (self.dealer != 0)
        if hidden.bit_count() != places:
            return f"{counted(hidden.bit_count(), 'card')} are unseen, for {places} places"
        homeless = hidden
        for player, seat in others.items():
            barred = int(view["voids"][seat]) | (seat != view["dealer"]) << int(view["turned"])
            if (hidden & ~barred).bit_count() < sizes[player]:
                possible = self.text(hidden & ~barred) or "none"
                return (
                    f"{player} holds {counted(sizes[player], 'card')}, "
                    f"but of those unseen can have only {possible}"
                )
            homeless &= barred
        if self.dealer and homeless == discardable(homeless) and homeless.bit_count() < LAID_ASIDE:
            return "the voids shown leave the dealer no two cards that may be laid aside"
        laid = ", and not all of that can have been laid aside" if self.dealer else ""
        return f"neither opponent can hold {self.text(homeless)}{laid}"

    def to_dict(self) -> dict[str, Any]:
        return {
            "decision": DECISIONS[self.knowledge.decision],
            "deal": int(self.view["deal"]),
            "dealer": SEAT_WORDS[self.dealer],
            "turned": self.turned,
            "trump_suit": self.turned[1],
            "cards": card_names(self.view["hand"], self.names),
            "discards": card_names(self.view["aside"], self.names),
            "plays": [self.names[card] for trick in self.tricks for card in trick.cards],
            "players": list(SEAT_WORDS),
            **{field: self.by_player(field) for field in _SCORE},
            "voids": [self._voids(player) for player in range(SEATS)],
            "fines": self.knowledge.banked,
        }

    def _task(self) -> str:
        if self.knowledge.decision == LAY_ASIDE:
            return "You are to lay two cards aside."
        trick = f"trick {self.view['trick'] + 1} of {TRICKS}"
        if self.knowledge.decision == LEAD:
            return f"You are to lead to {trick}."
        lying = " ".join(self.names[card] for card in self.tricks[-1].cards)
        return f"You are to play to {trick}, after {lying}."

    def _trick_row(self, number: int, trick: Trick) -> list[object]:
        cells = [""] * SEATS
        for place, card in enumerate(trick.cards):
            cells[(trick.leader + place) % SEATS] = self.names[card] + ("" if place else " led")
        return [number, *cells, PLAYERS[trick.winner] if all(cells) else ""]

    def _standing(self) -> Grid:
        columns = map(self.by_player, _SCORE)
        voids = [", ".join(self._voids(player)) for player in range(SEATS)]
        rows = list(zip(PLAYERS, *columns, voids, strict=True))
        return Grid(("", *_SCORE.values(), "shown void in"), rows, "lrrrrl")

    def blocks(self) -> Iterator[Block]:
        view, banked = self.view, self.knowledge.banked
        aside = f", and laid aside {self.text(view['aside'])}" if view["aside"] else ""
        lines = [
            f"{('First', 'Second', 'Third')[view['deal']]} deal: "
            f"{WHO[self.dealer]} dealt and turned {self.turned}, "
            f"so {SUIT_WORDS[self.turned[1]]} are trumps.",
            f"You hold {self.text(view['hand'])}{aside}.",
            *([f"Your fines in earlier deals come to {banked:+g} cents."] if banked else []),
            self._task(),
        ]
        yield Lines(lines)
        if self.tricks:
            rows = [self._trick_row(*each) for each in enumerate(self.tricks, 1)]
            yield Grid(("trick", *PLAYERS, "won by"), rows, "rl")
        if view["trick"] or view["deal"] or view["voids"].any():
            yield self._standing()
