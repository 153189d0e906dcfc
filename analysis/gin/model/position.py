"""A Gin position in a player's terms: its legal moves, and their words."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import dropwhile
from typing import Any, Self

from analysis.blocks import Block, Lines
from analysis.errors import InputError
from analysis.gin.model.cards import arranged, best_melds, card_names
from analysis.gin.model.showdown import keeps_eleventh_card
from analysis.model.position import Move, Position
from analysis.model.rules import Rules
from analysis.reading.read_position import ME, UNKNOWN
from simcore.bits import NO_CARD
from simcore.cards import NAMES, members
from simcore.gin.melds import deadwood, deadwood_after_draw
from simcore.gin.rules import DEAD_STOCK, DECK_SIZE, HAND_SIZE, SEATS
from simcore.gin.stepper import knock_answers, legal_answers
from simcore.gin.view import DISCARD, KNOCK_NOW, TAKE

THEM = 1 - ME
SEAT_WORDS = ("me", "them")
SETS = {
    "pile": "In the pile",
    "their_known": "The opponent took and holds",
    "their_discards": "The opponent threw",
    "their_passes": "The opponent passed",
    "my_known": "You took and hold",
    "my_discards": "You threw",
}
_LATEST_TURN = {"their_discards": 1, "my_discards": 2}  # counted back from this one

OTHER_GIN = 2
"""In place of a knock's 1, where all eleven meld: the gin that the engine would not choose."""


@dataclass(frozen=True, eq=False)
class GinPosition(Position):
    @classmethod
    def in_view(cls, rules: Rules, view: Any) -> Self:
        turns, upcard = view["turns"], view["upcard"]
        is_theirs = turns > 0 and view["threw"][turns - 1] == upcard
        decision = KNOCK_NOW if upcard in members(view["my_discards"]) and not is_theirs else TAKE
        has_drawn = int(view["hand"]).bit_count() > HAND_SIZE
        return cls(rules, view, DISCARD if has_drawn else decision, NAMES, scored=True)

    def __post_init__(self) -> None:
        # The kernels trust these counts with their arrays.
        if self.forgotten < 0 or self["their_known"].bit_count() > HAND_SIZE:
            raise InputError("the position has more cards than the hands, pile and stock can hold")

    def __getitem__(self, field: str) -> int:
        return int(self.view[field])

    @property
    def hand(self) -> int:
        return self["hand"]

    @property
    def forgotten(self) -> int:
        """How many cards of the pile are not named."""
        placed = self.hand.bit_count() + HAND_SIZE + self["pile"].bit_count() + self["stock"]
        return DECK_SIZE - placed

    @property
    def is_first_offer(self) -> bool:
        return self.decision == TAKE and self["turns"] == 0 and len(self.moves) > 1

    @property
    def taken(self) -> int:
        """The card taken from the pile in this turn, or NO_CARD."""
        if self.decision == DISCARD:
            return next(iter(members(self.hand & ~self["legal"])), NO_CARD)
        took = self.decision == KNOCK_NOW and self["drawn"] in members(self["my_known"])
        return self["drawn"] if took else NO_CARD

    @cached_property
    def moves(self) -> Sequence[Move]:
        answers = legal_answers(self.view, self.decision)
        if self.decision != DISCARD:
            return [(answer,) for answer in answers]
        moves = (
            self.listed((card, knock))
            for card in answers
            for knock in knock_answers(self.view, self.hand ^ 1 << card)
        )
        return list(dict.fromkeys(moves))

    def melds_all(self, move: Move) -> bool:
        if self.decision != DISCARD or not self.knocks(move):
            return False
        return keeps_eleventh_card(self.view["rules"], self.hand, move[0]) != (move[1] == OTHER_GIN)

    def listed(self, move: Move) -> Move:
        """Any discard for gin may stand for an eleven-card gin, so the first stands for all."""
        if not self.melds_all(move):
            return move
        return next((card, 1) for card in members(self["legal"]) if self.melds_all((card, 1)))

    @property
    def kind(self) -> str:
        if self.decision == TAKE:
            return "draw"
        return "knock" if any(map(self.knocks, self.moves)) else "discard"

    @property
    def held(self) -> str:
        return arranged(*self.arrangement())

    def _open_to_a_person(self) -> Sequence[Move]:
        if self.decision != DISCARD or deadwood(self.hand):
            return self.moves
        gins = [card for card in members(self["legal"]) if not deadwood(self.hand ^ 1 << card)]
        others = [(card, OTHER_GIN) for card in gins]
        return [*self.moves, *(others[:1] if others and self.melds_all(others[0]) else others)]

    def _effect(self, move: Move) -> object:
        """Nothing is laid off on a gin, so only its bonus matters."""
        if self.lets_die(move):
            return None
        is_gin = self.knocks(move) and not deadwood(self.kept(move))
        return self.gin_bonus(move) if is_gin else move

    def lets_die(self, move: Move) -> bool:
        may_be_called = self.view["rules"]["last_discard_knock"] and self.taken == NO_CARD
        is_last = self.decision != TAKE and self["stock"] <= DEAD_STOCK and not may_be_called
        return is_last and not self.knocks(move)

    def is_big_gin(self, move: Move) -> bool:
        """At a knock, the engine takes the discard back if that melds too."""
        if self.decision != KNOCK_NOW or self["upcard"] == NO_CARD:
            return self.melds_all(move)
        eleven = self.hand | 1 << self["upcard"]
        return self.knocks(move) and keeps_eleventh_card(self.view["rules"], eleven, self["upcard"])

    def gin_bonus(self, move: Move) -> int:
        return int(self.view["rules"]["big_gin_bonus" if self.is_big_gin(move) else "gin_bonus"])

    def label_choice(self, choice: Move) -> str:
        equals = self.choices[choice]
        if len(equals) > 1 and any(map(self.melds_all, equals)):
            return "go gin, with or without a discard"
        if len(equals) > 1 and self.lets_die(choice):
            return "discard any card, and let the hand die"
        return super().label_choice(choice)

    def label_advice(self, choice: Move) -> str:
        declines = self.decision == DISCARD and self.kind == "knock" and not self.knocks(choice)
        return self.label_choice(choice) + ", and do not knock" * (declines > self.lets_die(choice))

    def as_recorded(self, move: Move, deal: Mapping[str, Any], number: int) -> Move:
        if not self.knocks(move):
            return move
        all_eleven = deal["moves"][number]["discard"] is None
        return next(
            each
            for each in self._open_to_a_person()
            if self.knocks(each)
            and self.melds_all(each) == all_eleven
            and (all_eleven or each[0] == move[0])
        )

    def after(self, move: Move) -> Self | None:
        if self.draw(move) != "pile" or self["upcard"] == NO_CARD:
            return None
        stepper = self.rules.stepper()
        stepper.sit_at(self.view, TAKE)
        stepper.make(True)
        return replace(self, view=stepper.seen(), decision=stepper.decision)

    def sequel(self, move: Move) -> Move | None:
        """Gin, after an upcard that makes it."""
        if self.draw(move) != "pile" or self["upcard"] == NO_CARD:
            return None
        if deadwood_after_draw(self.hand, self["upcard"]) or not (later := self.after(move)):
            return None
        return next(e for e in later.moves if later.knocks(e) and not deadwood(later.kept(e)))

    def card(self, move: Move) -> int:
        """The one that the move is about: the upcard, or the discard."""
        return move[0] if self.decision == DISCARD else self["upcard"]

    def kept(self, move: Move) -> int:
        """The ten cards that are left after a discard, or held before a draw."""
        return self.hand ^ 1 << move[0] if self.decision == DISCARD else self.hand

    def knocks(self, move: Move) -> bool:
        return self.decision != TAKE and bool(move[-1])

    def draw(self, move: Move) -> str | None:
        if self.decision != TAKE:
            return None
        return "pile" if move[0] else "pass" if self.is_first_offer else "stock"

    def label(self, move: Move) -> str:
        name = NAMES.get(self.card(move))
        if draw := self.draw(move):
            return {"pile": f"take {name}", "pass": f"pass {name}"}.get(draw, "draw from the stock")
        if self.melds_all(move):
            return "meld all eleven"
        if self.knocks(move):
            ending = "knock" if deadwood(self.kept(move)) else "go gin"
            return f"discard {name} and {ending}" if self.decision == DISCARD else ending
        if self.decision == DISCARD:
            return f"discard {name}"
        return "play on" if self["stock"] > DEAD_STOCK else "let the hand die"

    def facts(self, move: Move) -> dict[str, Any]:
        card, draw = self.card(move), self.draw(move)
        moved = card != NO_CARD and draw in (None, "pile") and not self.melds_all(move)
        cards = [NAMES[card]] if moved else []
        return {"cards": cards, "knock": self.knocks(move), "draw": draw}

    def arrangement(self) -> tuple[list[list[str]], list[str]]:
        """The hand's melds, and its other cards."""
        return best_melds(self.hand, self["pile"])

    def sheet(self, field: str) -> dict[str, list[int]]:
        rows = self.view["sheet"][field][:, : self.view["rules"]["columns"]].tolist()
        return {"mine": rows[self.seat], "theirs": rows[1 - self.seat]}

    @property
    def score_in_words(self) -> str:
        mine, theirs = (" / ".join(map(str, row)) for row in self.sheet("totals").values())
        return f"The sheet: you {mine}, the opponent {theirs}."

    def _understood(self) -> dict[str, Any]:
        melds, loose = self.arrangement()
        sheet = {field: self.sheet(field) for field in ("totals", "entries") if self.scored}
        return {
            "decision": ("draw", "discard", "knock")[self.decision],
            "cards": card_names(self.hand),
            "melds": melds,
            "unmelded": loose,
            "upcard": NAMES.get(self["upcard"]),
            "taken": NAMES.get(self.taken),
            **{field: card_names(self[field]) for field in SETS},
            "forgotten": self.forgotten,
            **{field: self[field] for field in ("turn", "stock", "knock_limit", "multiplier")},
            "dealing": self.seat == self["dealer"],
            "sheet": sheet if self.scored else None,
        }

    def _this_turn(self) -> str:
        upcard = NAMES.get(self["upcard"])
        if self.decision == TAKE:
            return f"The {'first ' * self.is_first_offer}upcard is {upcard}."
        drew = NAMES.get(self["drawn"], "a card")
        if self.taken != NO_CARD:
            source = f"You took {NAMES[self.taken]} from the pile"
        else:
            source = f"You drew {drew} from the stock"
        return source + (f" and threw {upcard}." if self.decision == KNOCK_NOW and upcard else ".")

    def _shown(self, field: str) -> list[str]:
        """A player's discards come in order, after any whose turn is not known."""
        cards = card_names(self[field])
        if field not in _LATEST_TURN:
            return cards
        turns = range(self["turns"] - _LATEST_TURN[field], -1, -SEATS)[::-1]
        in_order = (NAMES.get(self.view["threw"][turn], UNKNOWN) for turn in turns)
        timed = list(dropwhile(UNKNOWN.__eq__, in_order))
        return [*(card for card in cards if card not in timed), *timed]

    def _lines(self) -> Iterator[str]:
        counting = f"deadwood {deadwood(self.hand)}" + " of eleven" * (self.decision == DISCARD)
        yield f"Your hand: {self.held} ({counting})"
        yield self._this_turn()
        dealer = "You dealt" if self.seat == self["dealer"] else "The opponent dealt"
        doubled = ", and the hand counts double" * (self["multiplier"] > 1)
        yield (
            f"{dealer}. Your turn {self['turn']}, with {self['stock']} in the stock. "
            f"The knock limit is {self['knock_limit']}{doubled}."
        )
        for field, words in SETS.items():
            if self[field]:
                yield f"{words}: {' '.join(self._shown(field))}"
        if self.scored:
            yield self.score_in_words

    def _described(self) -> Iterator[Block]:
        yield Lines(list(self._lines()))
