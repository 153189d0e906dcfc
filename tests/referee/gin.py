"""The Gin Rummy referee. A `rules` argument is a dict; missing fields are Hollywood's."""

from dataclasses import dataclass, field
from functools import cache, lru_cache
from itertools import combinations

from . import at, expect, names

RANKS = "A23456789TJQK"
SUITS = "CDHS"
DECK = [rank + suit for suit in SUITS for rank in RANKS]  # lowest first, for the spread's tie-break
VALUE = {card: min(RANKS.index(card[0]) + 1, 10) for card in DECK}

SETS = {
    frozenset(rank + suit for suit in suits)
    for rank in RANKS
    for size in (3, 4)
    for suits in combinations(SUITS, size)
}
RUNS = {
    frozenset(rank + suit for rank in RANKS[start:stop])
    for suit in SUITS
    for start in range(13)
    for stop in range(start + 3, 14)
}
MELDS = SETS | RUNS

DEFAULTS = {
    "knock_limit": 9,
    "upcard_sets_limit": False,
    "spade_doubles": False,
    "gin_bonus": 25,
    "big_gin_bonus": 25,
    "undercut_bonus": 25,
    "equal_deadwood": "undercut",
    "last_discard_knock": False,
    "next_dealer": "loser",
    "target": 100,
    "columns": 3,
    "strict_count": False,
    "entry_bonus": 25,
    "closing_bonus": 100,
    "shutout_bonus": 100,
    "shutout_doubles": False,
    "max_turns": 200,
    "max_hands": 1000,
}
_STANDARD = DEFAULTS | {"columns": 1}
_TEN = _STANDARD | {"knock_limit": 10}
PRESETS = {
    "hollywood": DEFAULTS,
    "standard": _STANDARD,
    "modern": _TEN | {"big_gin_bonus": 31, "shutout_bonus": 0, "shutout_doubles": True},
    "classic": _TEN
    | {"gin_bonus": 20, "big_gin_bonus": 20, "undercut_bonus": 10, "entry_bonus": 20},
    "eaai": _TEN
    | {"entry_bonus": 0, "closing_bonus": 0, "shutout_bonus": 0, "next_dealer": "alternate"},
    "oklahoma": _TEN | {"upcard_sets_limit": True, "target": 150},
}


# Melds and deadwood


def show(cards):
    return " ".join(sorted(cards, key=DECK.index))


def count(cards):
    return sum(VALUE[card] for card in cards)


def union(melds):
    return frozenset().union(*melds)


@cache
def melds_with(card):
    return [meld for meld in MELDS if card in meld]


def deadwood(cards):
    """The least deadwood of exactly these cards; nothing is discarded, even from eleven."""
    return _deadwood(frozenset(names(cards)))


@lru_cache(maxsize=1 << 16)
def _deadwood(hand):
    if not hand:
        return 0
    card = min(hand)  # any one card is either deadwood or in one of its melds
    melded = [_deadwood(hand - meld) for meld in melds_with(card) if meld <= hand]
    return min([VALUE[card] + _deadwood(hand - {card}), *melded])


def discards(cards, taken=None):
    """Each legal discard, with the deadwood it leaves. `taken` has just come from the pile."""
    hand = frozenset(names(cards))
    return {card: deadwood(hand - {card}) for card in hand if card != taken}


def arrangements(hand):
    """Every choice of disjoint melds from the hand, the empty one included."""
    found = [[]]
    for meld in MELDS:
        if meld <= hand:
            found += [[*melds, meld] for melds in found if not meld & union(melds)]
    return found


@cache
def fitting(meld):
    """The cards that could be added to this meld directly."""
    return frozenset(card for card in DECK if card not in meld and meld | {card} in MELDS)


def has_adjacent_runs(melds):
    return any(one | other in RUNS for one, other in combinations(melds, 2))


def spread(cards, pile=()):
    """The knocker's melds, as a set of frozensets. `pile` includes the knock's own discard."""
    hand = frozenset(names(cards))
    gone = hand | set(names(pile))

    def merit(melds):
        still_open = union(map(fitting, melds)) - gone
        in_sets = union(meld for meld in melds if meld in SETS)
        highest_first = sorted(map(DECK.index, in_sets), reverse=True)
        return -count(hand - union(melds)), -count(still_open), highest_first

    return set(max((m for m in arrangements(hand) if not has_adjacent_runs(m)), key=merit))


def layoff_choices(cards, melds):
    """Every set of cards that the defender could lay off, the empty one included."""
    hand = frozenset(names(cards))
    choices = {frozenset()}
    for meld in (frozenset(names(meld)) for meld in melds):
        growths = [big - meld for big in melds_with(min(meld)) if meld < big <= meld | hand]
        choices |= {laid | more for laid in choices for more in growths if not laid & more}
    return choices


def defence(cards, melds):
    """The defender's least deadwood, over all layoffs and all melds of the cards that remain."""
    hand = frozenset(names(cards))
    return min(deadwood(hand - laid) for laid in layoff_choices(hand, melds))


def knock_limit(upcard, rules):
    if not rules["upcard_sets_limit"]:
        return rules["knock_limit"]
    return 0 if upcard[0] == "A" else min(rules["knock_limit"], VALUE[upcard])


def showdown(knocker, defender, rules=None, pile=()):
    """The outcome and the knocker's points, negative if undercut, before any doubling."""
    rules = DEFAULTS | (rules or {})
    own = deadwood(knocker)
    if own == 0:
        bonus = rules["big_gin_bonus" if len(names(knocker)) == 11 else "gin_bonus"]
        return "gin", bonus + deadwood(defender)
    other = defence(defender, spread(knocker, pile))
    if own < other:
        return "knock", other - own
    if own == other and rules["equal_deadwood"] == "tie":
        return "tie", 0
    return "undercut", -(own - other + rules["undercut_bonus"])


# The score sheet


@dataclass
class Column:
    entries: tuple[list[int], list[int]] = field(default_factory=lambda: ([], []))
    closer: int | None = None
    head_start: tuple[int, int] = (0, 0)

    def running(self, seat):
        return self.head_start[seat] + sum(self.entries[seat])

    def settled(self, seat, rules):
        running = self.running(seat)
        if self.closer is None:
            return running
        total = running + rules["entry_bonus"] * len(self.entries[seat])
        if seat == self.closer:
            total += rules["closing_bonus"]
            if not self.entries[1 - seat]:
                total += rules["shutout_bonus"] + (running if rules["shutout_doubles"] else 0)
        return total


class Sheet:
    def __init__(self, rules, head_starts=None):
        self.rules = rules
        by_column = zip(*head_starts, strict=True) if head_starts else [(0, 0)] * rules["columns"]
        self.columns = [Column(head_start=each) for each in by_column]
        self.wins = [0, 0]

    def enter(self, seat, points):
        assert not self.finished, "a win after the last column had closed"
        self.wins[seat] += 1
        if self.rules["strict_count"]:
            chosen = [c for c in self.columns[: self.wins[seat]] if c.closer is None]
        else:
            still_open = [c for c in self.columns if c.closer is None]
            started = [c for c in still_open if c.entries[seat]]
            fresh = [c for c in still_open if not c.entries[seat]]
            chosen = started + fresh[:1]
        for column in chosen:
            column.entries[seat].append(points)
            if column.running(seat) >= self.rules["target"]:
                column.closer = seat

    @property
    def finished(self):
        return all(column.closer is not None for column in self.columns)

    @property
    def running(self):
        """The running totals, by seat and then by column."""
        return [[column.running(seat) for column in self.columns] for seat in (0, 1)]

    @property
    def totals(self):
        return [sum(c.settled(seat, self.rules) for c in self.columns) for seat in (0, 1)]


def sheet(wins, rules=None):
    """The `Sheet` after these won hands, each a pair of seat and points."""
    result = Sheet(DEFAULTS | (rules or {}))
    for seat, points in wins:
        result.enter(seat, points)
    return result


# Replaying a record


class Table:
    """One hand in play. The stock's order is unknown, so any card not yet seen may come from it."""

    def __init__(self, hand, rules):
        expect("cards dealt", [len(cards) for cards in hand["cards"]], [10, 10])
        assert hand["dealer"] in (0, 1), f"no such dealer: {hand['dealer']!r}"
        self.rules = rules
        self.held = [set(cards) for cards in hand["cards"]]
        self.pile = [hand["upcard"]]
        self.stock = set(DECK).difference(*self.held, self.pile)
        assert len(self.stock) == 31, "the deal is not 21 different cards"
        self.limit = knock_limit(hand["upcard"], rules)
        self.seat = 1 - hand["dealer"]
        self.passes = self.turns = 0
        self.knocker = None

    @property
    def exhausted(self):
        return len(self.stock) == 2

    def allowed_draws(self):
        if self.knocker is not None:
            return ()
        if self.exhausted:
            return ("pile",) if self.rules["last_discard_knock"] else ()
        if self.turns == 0:
            return ("stock",) if self.passes == 2 else ("pass", "pile")
        return ("stock", "pile") if self.turns < self.rules["max_turns"] else ()

    def play(self, move):
        allowed = self.allowed_draws()
        assert allowed, "a move after the hand had ended"
        expect("seat", move["seat"], self.seat)
        assert move["draw"] in allowed, f"drew {move['draw']!r}, may only {' or '.join(allowed)}"
        if move["draw"] == "pass":
            self.passes += 1
        else:
            assert move["knock"] or not self.exhausted, "took the last discard without knocking"
            self.draw(move)
            self.discard(move)
            if move["knock"]:
                self.knock(move)
            self.turns += 1
        self.seat = 1 - self.seat

    def draw(self, move):
        card = move["card"]
        if move["draw"] == "pile":
            expect("top of the pile", card, self.pile.pop())
        else:
            assert card in self.stock, f"{card} is not in the stock"
            self.stock.remove(card)
        self.held[self.seat].add(card)

    def discard(self, move):
        hand, card = self.held[self.seat], move["discard"]
        if card is None:
            assert move["knock"], "no discard and no knock"
            assert deadwood(hand) == 0, f"no discard, but {show(hand)} do not all meld"
            return
        assert card in hand, f"discarded {card}, which is not in {show(hand)}"
        assert (move["draw"], move["card"]) != ("pile", card), f"discarded {card}, just taken"
        hand.remove(card)
        self.pile.append(card)

    def knock(self, move):
        hand, defender = self.held[self.seat], self.held[1 - self.seat]
        own = deadwood(hand)
        assert own <= self.limit, f"knocked with {own} in {show(hand)}, limit {self.limit}"
        self.knocker = self.seat

        melds = [frozenset(meld) for meld in move["spread"]]
        shown = [card for meld in move["spread"] for card in meld]
        assert all(meld in MELDS for meld in melds), f"the spread {move['spread']} has a non-meld"
        assert len(shown) == len(set(shown)), f"the spread {move['spread']} uses a card twice"
        assert set(shown) <= hand, f"the spread {move['spread']} is not from {show(hand)}"
        assert not has_adjacent_runs(melds), f"the spread {move['spread']} splits a long run"
        expect("deadwood outside the spread", count(hand - set(shown)), own)

        if own == 0:
            # Nothing can be laid off, so any complete spread is as good as another.
            expect("layoffs on gin", list(move["layoffs"]), [])
            if move["discard"] is None or deadwood(hand | {move["discard"]}) == 0:
                worthwhile = self.rules["big_gin_bonus"] >= self.rules["gin_bonus"]
                expect("eleven-card gin", move["discard"] is None, worthwhile)
            return

        expect("spread", sorted(map(show, melds)), sorted(map(show, spread(hand, self.pile))))
        laid = frozenset(move["layoffs"])
        assert len(laid) == len(move["layoffs"]), f"the layoffs {move['layoffs']} repeat a card"
        assert laid in layoff_choices(defender, melds), f"cannot lay off {move['layoffs']}"
        expect("deadwood after the layoffs", deadwood(defender - laid), defence(defender, melds))


def check_hand(hand, rules):
    """Replay one hand, and return its winner's seat or None."""
    rules = DEFAULTS | rules
    table = Table(hand, rules)
    for number, move in enumerate(hand["moves"]):
        with at(f"move {number}"):
            table.play(move)

    points, winner, knocker = [0, 0], None, table.knocker
    if knocker is not None:
        outcome, score = showdown(table.held[knocker], table.held[1 - knocker], rules, table.pile)
        if outcome != "tie":
            winner = 1 - knocker if outcome == "undercut" else knocker
            doubled = rules["spade_doubles"] and hand["upcard"][1] == "S"
            points[winner] = abs(score) * (2 if doubled else 1)
    elif table.exhausted:
        outcome = "dead"
    else:
        assert table.turns == rules["max_turns"], "the moves stop before the hand has ended"
        outcome = "stalled"
    expect("outcome", hand["outcome"], outcome)
    expect("points", list(hand["points"]), points)
    return winner


def next_dealer(dealer, winner, rules):
    if winner is None:
        return dealer
    return {"loser": 1 - winner, "winner": winner, "alternate": 1 - dealer}[rules["next_dealer"]]


def check(record):
    """Assert that every move of a match was legal and that every number in it is right."""
    expect("format", record["format"], 1)
    expect("game", record["game"], "gin")
    expect("number of players", len(record["players"]), 2)
    rules, hands = DEFAULTS | record["rules"], record["hands"]
    assert 1 <= len(hands) <= rules["max_hands"], f"{len(hands)} hands, outside 1..max_hands"

    scores, dealer = Sheet(rules), hands[0]["dealer"]
    for number, hand in enumerate(hands):
        with at(f"hand {number}"):
            assert not scores.finished, "played after the match had ended"
            expect("dealer", hand["dealer"], dealer)
            winner = check_hand(hand, rules)
        if winner is not None:
            scores.enter(winner, hand["points"][winner])
        dealer = next_dealer(dealer, winner, rules)

    assert scores.finished or len(hands) == rules["max_hands"], "the match stops early"
    expect("finished", record["finished"], scores.finished)
    expect("totals", list(record["totals"]), scores.totals)


def check_simple(record, seat):
    """Assert that this seat played as the baseline of the EAAI-21 contest does."""
    rules = DEFAULTS | record["rules"]
    for hand_number, hand in enumerate(record["hands"]):
        table, pairs = Table(hand, rules), set()
        for number, move in enumerate(hand["moves"]):
            with at(f"hand {hand_number}: move {number}"):
                if move["seat"] == seat:
                    _check_simple_move(table, move, pairs)
                table.play(move)


def _check_simple_move(table, move, pairs):
    """`pairs` holds the player's earlier {drawn, discarded} in this hand, and gains this move's."""
    held = table.held[table.seat]
    if len(table.allowed_draws()) == 2:  # neither the forced first draw nor the last discard
        top = table.pile[-1]
        wanted = any(meld <= held | {top} for meld in melds_with(top))
        expect(f"taking {top} into {show(held)}", move["draw"] == "pile", wanted)
    if move["draw"] == "pass" or move["discard"] is None:
        return

    drawn, thrown = move["card"], move["discard"]
    legal = discards(held | {drawn}, drawn if move["draw"] == "pile" else None)
    fresh = {card: left for card, left in legal.items() if frozenset({drawn, card}) not in pairs}
    options = fresh or legal
    assert thrown in options, f"discarding {thrown} after {drawn} is illegal or repeats a pair"
    least = min(options.values())
    expect(f"deadwood of {show(held | {drawn})} without {thrown}", options[thrown], least)
    expect(f"knock with {least}", move["knock"], least <= table.limit)
    pairs.add(frozenset({drawn, thrown}))
