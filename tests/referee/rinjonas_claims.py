"""Checks a claim for one Rinjonas move over another. A `position` is the JSON of advice."""

from typing import NamedTuple

from . import rinjonas as referee
from .claims import check_event, compares, favours, is_certain
from .rinjonas_endings import turns, worlds

SUITS = {"clubs": "C", "diamonds": "D", "hearts": "H", "spades": "S"}
PLAYERS = ["you", "the player on your left", "the player on your right"]
STEPS = ("pay_100", "pay_50", "pay_1", "pay_dashes")


class Trick(NamedTuple):
    cards: list
    seats: list
    taker: int
    points: int

    @property
    def winning(self):
        return self.cards[self.seats.index(self.taker)]


class RinjonasClaims:
    def __init__(self, position, rules, own, other, _holdings):
        self.at, self.rules, self.own, self.other = position, rules, own, other
        self.trumps, self.hand = position["trump_suit"], set(position["cards"])
        self.unseen = referee.DECK - {*self.hand, *position["plays"], *position["discards"]}
        self.now = len(position["plays"]) // 3
        self.deals = [[self.tricks(t, each.move) for t in each.trails] for each in (own, other)]

    def tricks(self, plays, move):
        made = self.at["plays"] + move["cards"] * (self.at["decision"] != "lay_aside")
        assert plays[: len(made)] == made
        seats = [seat for _, seat, _ in turns(self.at, plays[:30], self.rules)]
        return [
            Trick(
                cards,
                seats[at : at + 3],
                seats[at + 3],
                referee.worth(cards, self.trumps) + 10 * (at == 27),
            )
            for at in range(0, 30, 3)
            for cards in [plays[at : at + 3]]
        ]

    def suit(self, card):
        return referee.suit(card, self.trumps)

    def beats(self, trick, card):
        return referee.winner([*trick, card], self.trumps, self.rules) == len(trick)

    def check(self, claim):
        kind, cards = claim["kind"], claim["cards"]
        if kind in (*STEPS, "win_rate"):
            assert kind == "win_rate" or claim["figures"]["cents"] == self.rules[kind]
            check_event(claim, self.own, self.other, kind == "win_rate")
        elif kind.endswith("fine") or kind == "dash":
            self.fine(claim)
        else:
            getattr(self, kind.removesuffix("_won").removesuffix("_sure"))(claim, cards)

    def takings(self, claim, cards):
        """What the claim's cards took, in the advised move's deals and in the other's."""
        named = zip(self.deals, (cards["cards"], cards["other"]), strict=True)
        won = [[[t for t in deal if t.winning in own] for deal in deals] for deals, own in named]
        assert all(t.taker == 0 for deals in won for deal in deals for t in deal)
        points = ([sum(t.points for t in deal) for deal in deals] for deals in won)
        if "chance" in claim["figures"]:
            favours(claim, compares(claim, "chance", *([*map(bool, deals)] for deals in won)))
        favours(claim, compares(claim, "points", *points))

    def outcomes(self, card):
        """Whether the card takes this trick, in every way that the others could answer it."""
        trick = [*self.at["plays"][3 * self.now :], card]
        if len(self.hand) > 3:
            later = self.at["voids"][1 : 4 - len(trick)]
            barred = [
                {self.trumps if each == "trumps" else SUITS[each] for each in of} for of in later
            ]
            answers = {one for of in barred for one in self.unseen if self.suit(one) not in of}
            if trick[:-1] and not self.beats(trick[:-1], card):
                return {False}
            return {True} | {not self.beats(trick, each) for each in answers}
        found = set()
        for hands, _, _ in worlds(self.at, self.rules, sorted(referee.DECK), 1):
            ways = [trick]
            for seat in range(1, 4 - len(trick)):
                legal = referee.legal(hands[seat], trick[0], self.trumps)
                ways = [[*way, each] for way in ways for each in legal]
            found |= {way[referee.winner(way, self.trumps, self.rules)] == card for way in ways}
        return found

    def trick(self, claim, cards):
        assert [cards["cards"], cards["other"]] == [
            self.own.move["cards"],
            self.other.move["cards"],
        ]
        self.takings(claim, cards)
        for name, (card,) in (("chance", cards["cards"]), ("other_chance", cards["other"])):
            if claim["kind"] == "trick_sure":
                assert self.outcomes(card) == {True}
            elif name in claim["figures"]:
                assert is_certain(claim, name) == (len(self.outcomes(card)) == 1)
        if is_certain(claim, "points"):
            assert len(self.at["plays"]) % 3 == 2

    def kept(self, claim, cards):
        own, other = set(self.own.move["cards"]), set(self.other.move["cards"])
        assert (set(cards["cards"]), set(cards["other"])) == (other - own, own - other)
        self.takings(claim, cards)
        assert claim["kind"].startswith("spent") == claim["text"].startswith("although")
        for name, (card, *_) in (("chance", cards["cards"]), ("other_chance", cards["other"])):
            if name in claim["figures"] and is_certain(claim, name):
                assert self.suit(card) == self.trumps
                assert not any(self.beats([card], each) for each in self.unseen)

    spent = kept

    def emptied(self, move):
        kept = {self.suit(card) for card in self.hand - set(move["cards"])}
        return {self.suit(card) for card in move["cards"]} - kept - {self.trumps}

    def rest(self, claim, cards):
        assert cards["cards"] == cards["other"]
        assert set(cards["cards"]) <= self.hand - {
            *self.own.move["cards"],
            *self.other.move["cards"],
        }
        self.takings(claim, cards)
        for void in claim["names"].get("void", ()):
            voids = {SUITS[each] for each in void.split(" and ")}
            assert voids == self.emptied(self.own.move) - self.emptied(self.other.move)
        if "draws" in claim["names"]:
            assert self.at["decision"] == "lead"
            assert self.suit(self.own.move["cards"][0]) == self.trumps
            assert self.trumps in map(self.suit, self.unseen)

    def banked(self, claim, _):
        own, other = (referee.worth(e.move["cards"], self.trumps) for e in (self.own, self.other))
        assert claim["figures"] == {"banked": own, "other_banked": other}
        favours(claim, own - other)

    def starved(self, claim, _):
        seat = PLAYERS.index(*claim["names"]["player"])
        points = (
            [sum(t.points for t in deal if t.taker == seat) for deal in of] for of in self.deals
        )
        favours(claim, -compares(claim, "points", *points))
        totals = [*map(sum, zip(self.at["totals"], self.at["points"], strict=True))]
        assert ("leads" in claim["figures"]) == (sorted(totals)[1] < totals[seat])

    def happened(self, kind, deal):
        right, left = referee.bowers(self.trumps)
        finable = slice(1 if self.rules["bower_fine_only_led"] else 3)
        caught = [t for t in deal if right in t.cards and left in t.cards[finable]]
        takers = {t.taker for t in deal}
        return {
            "pays_bower_fine": any(t.seats[t.cards.index(left)] == 0 for t in caught),
            "collects_bower_fine": any(t.taker == 0 for t in caught),
            "pays_trickless_fine": 0 not in takers,
            "collects_trickless_fine": not {1, 2} <= takers,
            "dash": any(t.taker == 0 and not t.points for t in deal[self.now :]),
        }[kind]

    def fine(self, claim):
        kind = claim["kind"]
        if (
            kind == "dash" and self.rules["dashes"] == "deal"
        ):  # the trail lacks the cards laid aside
            return check_event(claim, self.own, self.other, False)
        lead = compares(
            claim, "chance", *([self.happened(kind, d) for d in of] for of in self.deals)
        )
        assert "bower" not in kind or claim["figures"]["cents"] == self.rules["bower_fine"]
        return favours(claim, lead if kind.startswith("collects") else -lead)

    def sure_win(self, *_):
        assert self.at["deal"] == 2
        for deal in self.deals[0]:
            totals = [*self.at["totals"]]
            for trick in deal:
                totals[trick.taker] += trick.points
            dealer = self.at["players"].index(self.at["dealer"])
            totals[dealer] += 150 - sum(trick.points for trick in deal)
            assert totals[0] > max(totals[1:])

    def has(self, move, trait):
        cards, trick = move["cards"], self.at["plays"][3 * self.now :]
        suits, wins = {*map(self.suit, cards)}, bool(trick) and self.beats(trick, cards[0])
        return {
            "beats the table": wins,
            "stays under the table's best card": not wins,
            **{f"lays aside {card}": True for card in cards},
            "empties a suit": bool(self.emptied(move)),
            "is a trump": suits == {self.trumps},
            **{f"is in {word}": suits == {suit} for word, suit in SUITS.items()},
            "keeps your trumps": self.trumps not in suits,
            "keeps your bowers": not {*cards} & {*referee.bowers(self.trumps)},
            "keeps your aces and tens": not any(card[0] in "AT" for card in cards),
            "puts no points at risk": not referee.worth(cards, self.trumps),
        }[trait]
