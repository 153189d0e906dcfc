"""Checks a claim for one Gin move over another. A `position` is the JSON of advice."""

from . import gin as referee
from .claims import check_event, compares, favours, is_certain, states
from .gin import DECK, MELDS, VALUE, deadwood

GOOD, BAD = ("hand_won", "gin", "undercutting"), ("undercut", "their_gin")


def in_a_best_meld(meld, cards):
    return (
        frozenset(meld) in MELDS
        and set(meld) <= cards
        and deadwood(cards - set(meld)) == deadwood(cards)
    )


def melding(ten, among):
    return {card for card in set(among) - ten if deadwood(ten | {card}) <= deadwood(ten)}


class GinClaims:
    def __init__(self, position, rules, own, other, their_hands):
        self.at, self.rules, self.own, self.other = position, rules, own, other
        self.hand, self.their_hands = set(position["cards"]), their_hands
        self.gone = {*position["pile"], *position["their_known"]}
        self.unseen = set(DECK) - self.hand - self.gone

    def kept(self, move):
        return self.hand - set(move["cards"]) if self.at["decision"] == "discard" else self.hand

    def gins(self, ten):
        near = melding(ten, self.unseen) | (
            self.unseen & referee.union(meld for meld in MELDS if len(meld - ten) == 1)
        )
        return {card for card in near if 0 in referee.discards(ten | {card}, card).values()}

    def check(self, claim):
        kind = claim["kind"]
        if kind in GOOD + BAD:
            check_event(claim, self.own, self.other, kind in GOOD)
            if kind == "undercut" and self.own.move["knock"]:
                states(claim, "chance", self.showdowns(self.own, "undercut"))
        else:
            getattr(self, kind.removesuffix("_lost"))(claim, claim["cards"], claim["figures"])

    # Two discards

    def deadwood(self, claim, cards, figures):
        own, other = (self.kept(each.move) for each in (self.own, self.other))
        assert (figures["deadwood"], figures["other_deadwood"]) == (deadwood(own), deadwood(other))
        if "meld" in cards:
            assert in_a_best_meld(cards["meld"], own)
            assert self.other.move["cards"][0] in cards["meld"]
        favours(claim, deadwood(other) - deadwood(own) + ("gone" in cards) / 2)

    def is_dead(self, cards):
        own, other = (self.kept(each.move) for each in (self.own, self.other))
        assert cards["card"] == self.own.move["cards"]
        assert set(cards["gone"]) == melding(other, self.gone) - melding(own, self.gone)
        assert melding(other, self.unseen) <= melding(own, self.unseen)

    def dead_card(self, claim, cards, figures):
        self.is_dead(cards)
        self.deadwood(claim, cards, figures)

    def _draws(self, claim, cards, find):
        lost = claim["kind"].endswith("_lost")
        having, lacking = (
            self.kept(each.move) for each in (self.own, self.other)[:: -1 if lost else 1]
        )
        assert self.at["stock"] >= 4, "no draw is left"
        assert set(cards["card"]) == having - lacking
        assert set(cards["draws"]) <= find(having) - find(lacking)
        favours(claim, -1 if lost else 1)
        return having

    def freed_draws(self, claim, cards, _):
        return self._draws(claim, cards, lambda ten: melding(ten, self.unseen))

    def draws(self, claim, cards, figures):
        ten = self.freed_draws(claim, cards, figures)
        for draw in cards["draws"]:
            both = (meld for meld in MELDS if {draw, *cards["card"]} <= meld)
            assert any(in_a_best_meld(meld, ten | {draw}) for meld in both), draw

    def gin_draws(self, claim, cards, _):
        self._draws(claim, cards, self.gins)

    def taken(self, claim, cards, _):
        assert [cards["card"], cards["other"]] == [self.own.move["cards"], self.other.move["cards"]]
        taken = (
            [[t[2]] == each.move["cards"] for t in each.trails] for each in (self.own, self.other)
        )
        favours(claim, -compares(claim, "chance", *taken))
        if "gone" in cards:
            self.is_dead(cards)

    def hand_points(self, claim, *_):
        points = (self.showdowns(each) for each in (self.own, self.other))
        favours(claim, compares(claim, "points", *points))

    # A knock

    def showdowns(self, line, outcome=None):
        """By world, whether the knock ends so, or else its points."""
        pile = {*self.at["pile"], *line.move["cards"]}
        ends = [
            referee.showdown(self.kept(line.move), t, self.rules, pile) for t in self.their_hands
        ]
        return [
            how == outcome if outcome else points * self.at["multiplier"] for how, points in ends
        ]

    @property
    def knock_and_wait(self):
        assert self.own.move["knock"] != self.other.move["knock"]
        lines = (self.own, self.other) if self.own.move["knock"] else (self.other, self.own)
        return *lines, 1 if self.own.move["knock"] else -1

    def knock_undercut(self, claim, _, figures):
        knock, wait, for_knock = self.knock_and_wait
        favours(claim, -for_knock * states(claim, "chance", self.showdowns(knock, "undercut")))
        if "stock" in figures:
            assert figures["stock"] == self.at["stock"] == 2
            assert not any(wait.results["hand_points"])

    def knock_wins(self, claim, _, figures):
        knock, wait, for_knock = self.knock_and_wait
        wins = [points > 0 for points in self.showdowns(knock)]
        favours(claim, for_knock * compares(claim, "chance", wins, wait.results["hand_won"]))
        if is_certain(claim, "other_chance"):
            assert self.at["stock"] == 2
        if "shutout" in figures:
            entries, totals = self.at["sheet"]["entries"], self.at["sheet"]["totals"]
            columns = zip(entries["mine"], entries["theirs"], totals["theirs"], strict=True)
            assert any(
                not mine and theirs and total < self.rules["target"]
                for mine, theirs, total in columns
            )

    def knock_scores(self, claim, *_):
        knock, wait, for_knock = self.knock_and_wait
        later = wait.results
        ends = zip(
            self.showdowns(knock),
            later["hand_points"],
            later["gin"],
            later["undercutting"],
            strict=True,
        )
        both = [
            (now, then)
            for now, then, *other_way in ends
            if min(now, then) > 0 and not any(other_way)
        ]
        favours(claim, for_knock * compares(claim, "points", *zip(*both, strict=True)))

    def later_gin(self, claim, cards, _):
        _, wait, for_knock = self.knock_and_wait
        favours(claim, -for_knock * states(claim, "chance", wait.results["gin"]))
        if "draws" in cards:
            assert self.at["stock"] >= 4
            assert set(cards["draws"]) == self.gins(self.kept(wait.move))

    def later_undercutting(self, claim, *_):
        _, wait, for_knock = self.knock_and_wait
        favours(claim, -for_knock * states(claim, "chance", wait.results["undercutting"]))

    def later_loss(self, claim, *_):
        _, wait, for_knock = self.knock_and_wait
        losses = [points < 0 for points in wait.results["hand_points"]]
        favours(claim, for_knock * states(claim, "chance", losses))

    def gin_now(self, claim, cards, figures):
        hand, move = self.hand | set(cards.get("upcard", ())), self.own.then or self.own.move
        if "upcard" in cards:
            assert cards["upcard"] == self.own.move["cards"] == [self.at["upcard"]]
        shown = hand - set(move["cards"]) if len(hand) == 11 else hand
        assert move["knock"]
        assert deadwood(shown) == 0
        assert all(self.own.results["gin"])
        scored = zip(self.own.results["hand_points"], self.their_hands, strict=True)
        bonuses = {points / self.at["multiplier"] - deadwood(theirs) for points, theirs in scored}
        assert bonuses == {figures["bonus"]}
        assert claim["accounts_for"]["mean"] >= 0

    # A draw

    @property
    def take_and_leave(self):
        takes = self.own.move["draw"] == "pile"
        return (self.own, self.other, 1) if takes else (self.other, self.own, -1)

    def after_taking(self, cards):
        assert cards["upcard"] == [self.at["upcard"]]
        return self.hand ^ {*cards["upcard"], *self.take_and_leave[0].then["cards"]}

    def upcard(self, claim, cards, figures):
        (take, _, for_take), ten = self.take_and_leave, self.after_taking(cards)
        assert cards["discard"] == take.then["cards"]
        assert (figures["before"], figures["after"]) == (deadwood(self.hand), deadwood(ten))
        assert ("knock" in figures) == take.then["knock"]
        assert "knock" not in figures or deadwood(ten) <= self.at["knock_limit"]
        if "meld" in cards:
            assert in_a_best_meld(cards["meld"], ten)
            assert self.at["upcard"] in cards["meld"]
        favours(claim, for_take * ("meld" in cards or deadwood(ten) < deadwood(self.hand)))

    def idle_upcard(self, claim, cards, figures):
        (card,) = cards["upcard"]
        assert not any(meld <= self.hand | {card} for meld in referee.melds_with(card))
        least = min(referee.discards(self.hand | {card}, card).values())
        assert figures["cut"] == max(deadwood(self.hand) - least, 0)
        favours(claim, -self.take_and_leave[2])

    def upcard_draws(self, claim, cards, _):
        added = melding(self.after_taking(cards), self.unseen) - melding(self.hand, self.unseen)
        assert set(cards["draws"]) == added
        assert self.at["stock"] >= 4
        favours(claim, self.take_and_leave[2])

    def upcard_left(self, claim, cards, _):
        _, leave, for_take = self.take_and_leave
        assert leave.move["draw"] == "pass"
        assert not self.at["dealing"]
        taken = [trail[:1] == cards["upcard"] for trail in leave.trails]
        favours(claim, for_take * states(claim, "chance", taken))

    def stock(self, claim, cards, figures):
        _, leave, for_take = self.take_and_leave
        assert leave.move["draw"] == "stock"
        assert set(cards["draws"]) == melding(self.hand, self.unseen)
        assert figures["unseen"] == len(self.unseen)
        favours(claim, -for_take)

    # The match, and a close call

    def sure_win(self, *_):
        """Whatever deadwood they have, the hand closes the last column, and I am ahead."""
        move, rules = self.own.then or self.own.move, self.rules
        assert move["knock"]
        assert all(self.own.results["win_rate"])
        mine = 0 if self.own.then else deadwood(self.kept(move))
        eleven = self.hand | set(self.own.move["cards"])
        bonus = rules["gin_bonus" if deadwood(eleven) else "big_gin_bonus"]
        possible = set(self.own.results["hand_points"])
        for theirs in range(99 * (len(self.at["their_known"]) < 10)):
            points = theirs - mine - rules["undercut_bonus"] * (0 < mine >= theirs)
            possible.add((points + bonus * (not mine)) * self.at["multiplier"])
        for points in possible:
            sheet = self.sheet()
            sheet.enter(int(points < 0), abs(points))
            assert sheet.finished
            assert sheet.totals[0] > sheet.totals[1]

    def sheet(self):
        sheet, told = referee.Sheet(self.rules), self.at["sheet"]
        for seat, who in enumerate(("mine", "theirs")):
            rows = zip(sheet.columns, told["totals"][who], told["entries"][who], strict=True)
            for column, total, entries in rows:
                column.entries[seat].extend([total, *[0] * entries][:entries])
                column.closer = seat if total >= self.rules["target"] else column.closer
        return sheet

    def has(self, move, trait):
        ten, (card,) = self.kept(move), move["cards"] or [None]
        eleven = referee.discards(self.hand, self.at["taken"])
        if trait.startswith("throws a card of"):
            return VALUE[card] >= int(trait.split()[-3])
        return {
            "knocks": move["knock"],
            "plays on": not move["knock"],
            f"throws {card}": True,
            "breaks no meld": deadwood(ten) == deadwood(self.hand) - VALUE.get(card, 0),
            "leaves the least deadwood": deadwood(ten) <= min(eleven.values()),
            "keeps all your draws to a meld": melding(self.hand, self.unseen)
            <= melding(ten, self.unseen),
        }[trait]
