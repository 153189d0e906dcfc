"""A Rinjonas position, from the seat of the player to move: its legal moves, and their words."""

from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from typing import Any, NamedTuple, Self

from analysis.blocks import Block, Grid, Lines
from analysis.model.position import Move, Position
from analysis.model.rules import Rules
from analysis.rinjonas.model.cards import SUIT_WORDS, card_names
from simcore.cards import HEARTS, members
from simcore.rinjonas import pack
from simcore.rinjonas.rules import SEATS, TRICKS
from simcore.rinjonas.stepper import legal_answers, order_of_play
from simcore.rinjonas.view import DECISIONS, FOLLOW, LAY_ASIDE, LEAD, unseen

SEAT_WORDS = ("me", "left", "right")
"""In the order of play, as they are typed and stored."""
PLAYERS = ("you", *SEAT_WORDS[1:])
WHO = ("you", "the player on your left", "the player on your right")
_FROM_SEAT = [[(seat + later) % SEATS for later in range(SEATS)] for seat in range(SEATS)]
_SCORE = {"points": "points", "tricks": "tricks", "totals": "earlier deals", "dashes": "dashes"}


@lru_cache(1)  # a position is read, and then described
def from_dealer(plays: tuple[int, ...]) -> Sequence[int]:
    """Who played each card, and then who plays next, counted from the dealer."""
    return order_of_play(plays, 0)


class Trick(NamedTuple):
    """Its players are places in PLAYERS."""

    leader: int
    cards: list[int]
    next_to_play: int


class RinjonasPosition(Position):
    @classmethod
    def in_view(cls, rules: Rules, view: Any) -> Self:
        in_play = FOLLOW if view["position"] else LEAD
        decision = LAY_ASIDE if int(view["hand"]).bit_count() > TRICKS else in_play
        names = pack.names(HEARTS, bool(view["rules"]["ten_low"]))
        suits = "A view does not tell the suit of trumps, so its cards are named as if hearts were."
        return cls(rules, view, decision, names, True, assumed=(suits,))

    @property
    def seats(self) -> Sequence[int]:
        """In the order of play, from this one."""
        return _FROM_SEAT[self.seat]

    @property
    def dealer(self) -> int:
        return self.seats.index(int(self.view["dealer"]))

    @property
    def turned(self) -> str:
        return self.names[int(self.view["turned"])]

    @cached_property
    def moves(self) -> Sequence[Move]:
        return [(answer,) for answer in legal_answers(self.view, self.decision)]

    def cards(self, move: Move) -> int:
        """The pair laid aside, or the one card played, as a set."""
        return move[0] if self.decision == LAY_ASIDE else 1 << move[0]

    def label(self, move: Move) -> str:
        return f"{('lay aside', 'lead', 'play')[self.decision]} {self.text(self.cards(move))}"

    def facts(self, move: Move) -> dict[str, Any]:
        return {"cards": card_names(self.cards(move), self.names)}

    @property
    def kind(self) -> str:
        return ("discards", "lead", "follow")[self.decision]

    def _effect(self, move: Move) -> object:
        return tuple(map(self._lowest_equal, members(self.cards(move))))

    def _lowest_equal(self, card: int) -> int:
        """Of my cards that count the same, with none between that could meet them in a trick."""
        others = (unseen(self.view) | int(self.view["trick_cards"])) & pack.same_suit(card)
        floor = (others & (1 << card) - 1).bit_length()
        mine = members(self.view["hand"] & pack.same_suit(card) & -(1 << floor))
        return next(each for each in mine if pack.points(each) == pack.points(card))

    def by_player(self, field: str) -> list[int]:
        by_seat, seat = self.view[field].tolist(), self.seat
        return by_seat[seat:] + by_seat[:seat]

    @property
    def plays(self) -> list[int]:
        return self.view["plays"][: int(self.view["played"]).bit_count()].tolist()

    @cached_property
    def tricks(self) -> list[Trick]:
        """The last may be unfinished."""
        plays, dealer = self.plays, self.dealer
        order = [(dealer + later) % SEATS for later in from_dealer(tuple(plays))]
        tricks = [(start, plays[start : start + SEATS]) for start in range(0, len(plays), SEATS)]
        return [Trick(order[start], cards, order[start + len(cards)]) for start, cards in tricks]

    @property
    def own_plays(self) -> list[int]:
        mine = ((trick.cards, -trick.leader % SEATS) for trick in self.tricks)
        return [cards[place] for cards, place in mine if place < len(cards)]

    def _voids(self, lacking: int) -> list[str]:
        if not lacking:
            return []
        deck = int(self.view["deck"])
        plain = {name[1] for name in card_names(lacking & deck & ~pack.TRUMPS, self.names)}
        return ["trumps"] * bool(lacking & pack.TRUMPS) + sorted(map(SUIT_WORDS.__getitem__, plain))

    def _understood(self) -> dict[str, Any]:
        return {
            "decision": DECISIONS[self.decision],
            "deal": int(self.view["deal"]),
            "dealer": SEAT_WORDS[self.dealer],
            "turned": self.turned,
            "trump_suit": self.turned[1],
            "cards": card_names(self.view["hand"], self.names),
            "discards": card_names(self.view["aside"], self.names),
            "plays": [self.names[card] for card in self.plays],
            "players": list(SEAT_WORDS),
            **{field: self.by_player(field) for field in _SCORE},
            "voids": list(map(self._voids, self.by_player("voids"))),
            "fines": self.banked,
        }

    def _task(self) -> str:
        if self.decision == LAY_ASIDE:
            return "You are to lay two cards aside."
        trick = f"trick {self.view['trick'] + 1} of {TRICKS}"
        if self.decision == LEAD:
            return f"You are to lead to {trick}."
        lying = " ".join(self.names[card] for card in self.tricks[-1].cards)
        return f"You are to play to {trick}, after {lying}."

    def _trick_row(self, number: int, trick: Trick) -> list[object]:
        cells = [""] * SEATS
        for place, card in enumerate(trick.cards):
            cells[(trick.leader + place) % SEATS] = self.names[card] + ("" if place else " led")
        return [number, *cells, PLAYERS[trick.next_to_play] if all(cells) else ""]

    def _standing(self) -> Grid:
        columns = map(self.by_player, _SCORE)
        voids = [", ".join(self._voids(lacking)) for lacking in self.by_player("voids")]
        rows = list(zip(PLAYERS, *columns, voids, strict=True))
        return Grid(("", *_SCORE.values(), "shown void in"), rows, "lrrrrl")

    def _described(self) -> Iterator[Block]:
        view, banked = self.view, self.banked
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
