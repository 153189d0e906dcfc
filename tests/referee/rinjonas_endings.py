"""Every way in which the last tricks of a Rinjonas match can lie, and how each would end.

All players take the first legal cards in one fixed `order`. A `position` is the JSON of advice,
so seat 0 is to play.
"""

from itertools import combinations

from . import rinjonas as referee
from .rinjonas import SEATS


def turns(position, plays, rules):
    """Each card with its seat and the card led to it; last, whose turn it is, with no card."""
    leader, trick = (position["players"].index(position["dealer"]) + 1) % 3, []
    for card in [*plays, None]:
        if len(trick) == 3:
            leader, trick = (leader + referee.winner(trick, position["trump_suit"], rules)) % 3, []
        yield card, (leader + len(trick)) % 3, trick[0] if trick else None
        trick.append(card)


def choices(position, hands, aside, rules):
    """Each move so far as its seat, the move and the legal moves. Refuses an impossible world."""
    dealer = position["players"].index(position["dealer"])
    past = list(turns(position, position["plays"], rules))[:-1]
    held = [{*hands[seat], *(card for card, who, _ in past if who == seat)} for seat in SEATS]
    twelve = held[dealer] | set(aside)
    dealt = [twelve if seat == dealer else held[seat] for seat in SEATS]
    deal = {"dealer": dealer, "turned": position["turned"], "hands": dealt, "discards": aside}
    referee.check_dealing(deal, rules)
    barred = referee.bowers(position["trump_suit"])
    pairs = combinations((card for card in twelve if card[0] != "A" and card not in barred), 2)
    if rules["at_most_one_ten"]:
        pairs = (pair for pair in pairs if {card[0] for card in pair} != {"T"})
    made = [(dealer, tuple(aside), list(pairs))]
    for card, seat, led in past:
        legal = referee.legal(held[seat], led, position["trump_suit"])
        assert card in legal, f"seat {seat} revoked with {card}"
        made.append((seat, (card,), [(each,) for each in legal]))
        held[seat].remove(card)
    return made


def worlds(position, rules, order, slip):
    """Each legal world with its weight: a player slips into any legal move with this chance."""
    mine, known = position["cards"], position["discards"]
    unseen = sorted(referee.DECK - {*mine, *known, *position["plays"]})
    left_size = len(mine) - (len(position["plays"]) % 3 == 2)

    def place(move):
        return sorted(map(order.index, move))

    for aside in [known] if known else combinations(unseen, 2):
        rest = [card for card in unseen if card not in aside]
        for left in combinations(rest, left_size):
            hands = [mine, left, [card for card in rest if card not in left]]
            try:
                made = choices(position, hands, aside, rules)
            except AssertionError:
                continue
            weight = 1.0
            for seat, move, legal in made:
                usual = place(move) == min(map(place, legal))
                weight *= slip / len(legal) + (1 - slip) * usual if seat else 1
            yield hands, aside, weight


def ending(position, hands, aside, card, rules, order):
    """Seat 0's net cents, and its points in this third deal, after playing this card."""
    trumps, plays = position["trump_suit"], [*position["plays"], card]
    while len(plays) < 30:
        *_, (_, seat, led) = turns(position, plays, rules)
        plays.append(
            min(referee.legal(set(hands[seat]) - set(plays), led, trumps), key=order.index)
        )
    seats = [seat for _, seat, _ in turns(position, plays, rules)]
    points, tricks, dashes = [0, 0, 0], [0, 0, 0], list(position["dashes"])
    points[position["players"].index(position["dealer"])] = referee.worth(aside, trumps)
    fines, bowers = position["fines"], referee.bowers(trumps)
    for start in range(0, 30, 3):
        trick, winner = plays[start : start + 3], seats[start + 3]
        won = referee.worth(trick, trumps) + 10 * (start == 27)
        points[winner] += won
        tricks[winner] += 1
        dashes[winner] += won == 0 and start + 3 > len(position["plays"])
        if set(bowers) <= set(trick):
            fines += rules["bower_fine"] * ((winner == 0) - (seats[plays.index(bowers[1])] == 0))
    totals = [earlier + now for earlier, now in zip(position["totals"], points, strict=True)]
    fines += referee.trickless_fines(tricks, rules)[0]
    return referee.settlement(totals, dashes, rules)[0] + fines, points[0]
