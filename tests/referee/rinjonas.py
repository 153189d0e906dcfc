"""The Rinjonas referee. A `rules` argument is a dict; missing fields have their defaults.

`trumps` is always a suit letter.
"""

from . import at, expect, names

DECK = {rank + suit for rank in "789TJQKA" for suit in "CDHS"}
SAME_COLOUR = {"C": "S", "S": "C", "D": "H", "H": "D"}
POINTS = {"A": 11, "T": 10, "K": 4, "Q": 3, "J": 2, "9": 0, "8": 0, "7": 0}
SEATS = range(3)

DEFAULTS = {
    "at_most_one_ten": False,
    "trickless_forfeits": False,
    "ten_low": False,
    "bower_fine": 5,
    "bower_fine_only_led": False,
    "trickless_fine": 2,
    "dashes": "trick",
    "pay_150": 1,
    "pay_100": 2,
    "pay_50": 3,
    "pay_1": 4,
    "pay_dashes": 5,
}
PRESETS = {
    "rinjonas": DEFAULTS,
    "reunion": DEFAULTS
    | {"bower_fine": 1, "trickless_fine": 1, "dashes": "deal"}
    | {"pay_150": 0, "pay_100": 1, "pay_50": 2, "pay_1": 3, "pay_dashes": 4},
}


def bowers(trumps):
    """The right bower and the left."""
    return "J" + trumps, "J" + SAME_COLOUR[trumps]


def suit(card, trumps):
    return trumps if card in bowers(trumps) else card[1]


def worth(cards, trumps):
    return sum(12 if card in bowers(trumps) else POINTS[card[0]] for card in names(cards))


def legal(hand, led, trumps):
    """The set of cards that may be played. `led` is the trick's first card, or None to lead."""
    hand = set(names(hand))
    if led is None:
        return hand
    following = {card for card in hand if suit(card, trumps) == suit(led, trumps)}
    trumping = {card for card in hand if suit(card, trumps) == trumps}
    return following or trumping or hand


def winner(trick, trumps, rules=None):
    """The position in the trick, from 0, of the card that takes it."""
    trick = names(trick)
    ranks = "AKQJT987" if (DEFAULTS | (rules or {}))["ten_low"] else "ATKQJ987"
    best_first = [*bowers(trumps), *(rank + s for s in (trumps, trick[0][1]) for rank in ranks)]
    return next(trick.index(card) for card in best_first if card in trick)


def payment(points, dashes, rules):
    """What a loser of the match pays."""
    if dashes >= 3 or points == 0:
        return rules["pay_dashes"]
    return next(rules[f"pay_{step}"] for step in (150, 100, 50, 1) if points >= step)


def settlement(points, dashes, rules=None):
    """Net cents by seat for the match totals, without the fines."""
    rules = DEFAULTS | (rules or {})
    winners = [seat for seat in SEATS if points[seat] == max(points)]
    paid = [0 if s in winners else payment(points[s], dashes[s], rules) for s in SEATS]
    return [sum(paid) / len(winners) if seat in winners else -paid[seat] for seat in SEATS]


def trickless_fines(tricks, rules=None):
    """Net cents by seat, given the number of tricks each took."""
    fine = (DEFAULTS | (rules or {}))["trickless_fine"]
    cents = [0, 0, 0]
    for payer in SEATS:
        for other in SEATS:
            if tricks[payer] == 0 and other != payer:
                cents[payer] -= fine
                cents[other] += fine
    return cents


def check_dealing(deal, rules):
    """Check the cards dealt and laid aside, and return the three hands of ten."""
    dealer, turned, aside = deal["dealer"], deal["turned"], deal["discards"]
    assert dealer in SEATS, f"no such dealer: {dealer!r}"
    sizes = [12 if seat == dealer else 10 for seat in SEATS]
    expect("cards dealt", [len(hand) for hand in deal["hands"]], sizes)
    held = [set(hand) for hand in deal["hands"]]
    assert set().union(*held) == DECK, "the hands are not the 32 cards"
    assert turned in held[dealer], f"the dealer does not hold the turned {turned}"

    assert len(aside) == len(set(aside)) == 2, f"laid aside {aside}, not two cards"
    for card in aside:
        assert card in held[dealer], f"laid aside {card}, which the dealer does not hold"
        assert card[0] != "A", f"laid aside an ace, {card}"
        assert card not in bowers(turned[1]), f"laid aside a bower, {card}"
    if rules["at_most_one_ten"]:
        assert any(card[0] != "T" for card in aside), "laid aside two tens"
    held[dealer] -= set(aside)
    return held


def check_deal(deal, rules):
    """Replay one deal."""
    rules = DEFAULTS | rules
    held = check_dealing(deal, rules)
    dealer, trumps = deal["dealer"], deal["turned"][1]
    right, left = bowers(trumps)
    expect("cards played", len(deal["plays"]), 30)

    points, tricks, dashes, bower_fines = [0, 0, 0], [0, 0, 0], [0, 0, 0], [0, 0, 0]
    leader = (dealer + 1) % 3
    for number in range(10):
        trick = deal["plays"][3 * number : 3 * number + 3]
        seats = [(leader + position) % 3 for position in range(3)]
        for seat, card in zip(seats, trick, strict=True):
            allowed = legal(held[seat], None if seat == leader else trick[0], trumps)
            assert card in allowed, (
                f"trick {number} {trick}: seat {seat} played {card}, may only {sorted(allowed)}"
            )
            held[seat].remove(card)

        leader = seats[winner(trick, trumps, rules)]
        won = worth(trick, trumps) + (10 if number == 9 else 0)
        points[leader] += won
        tricks[leader] += 1
        dashes[leader] += won == 0
        finable = trick[:1] if rules["bower_fine_only_led"] else trick
        if right in trick and left in finable:
            bower_fines[leader] += rules["bower_fine"]
            bower_fines[seats[trick.index(left)]] -= rules["bower_fine"]

    if tricks[dealer] or not rules["trickless_forfeits"]:
        points[dealer] += worth(deal["discards"], trumps)
    if rules["dashes"] == "deal":
        dashes = [int(total == 0) for total in points]

    expect("points", list(deal["points"]), points)
    expect("tricks", list(deal["tricks"]), tricks)
    expect("dashes", list(deal["dashes"]), dashes)
    expect("bower fines", list(deal["bower_fines"]), bower_fines)
    expect("trickless fines", list(deal["trickless_fines"]), trickless_fines(tricks, rules))


def check(record):
    """Assert that every move of a match was legal and that every number in it is right."""
    expect("format", record["format"], 1)
    expect("game", record["game"], "rinjonas")
    expect("number of players", len(record["players"]), 3)
    rules, deals = DEFAULTS | record["rules"], record["deals"]
    expect("number of deals", len(deals), 3)
    for number, deal in enumerate(deals):
        with at(f"deal {number}"):
            check_deal(deal, rules)
            expect("dealer", deal["dealer"], (deals[0]["dealer"] + number) % 3)

    def total(key):
        return [sum(deal[key][seat] for deal in deals) for seat in SEATS]

    expect("match points", list(record["points"]), total("points"))
    expect("match dashes", list(record["dashes"]), total("dashes"))
    settled = settlement(total("points"), total("dashes"), rules)
    expect("settlement", list(record["settlement"]), settled)
    parts = zip(settled, total("bower_fines"), total("trickless_fines"), strict=True)
    expect("cents", list(record["cents"]), [sum(cents) for cents in parts])
