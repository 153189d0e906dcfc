"""Drawing the hidden cards, each placing as often as the players' strategies make it likely.

Few splits are all weighed beforehand, and drawn by weight. Of many, one is tried at random and kept
with a chance in proportion to its weight.
"""

import numpy as np

from simcore.engine import Players
from simcore.jit import kernel, kernel_apart
from simcore.records import Array
from simcore.rinjonas.advice.history import likelihood, odd_chance, usual_pair
from simcore.rinjonas.advice.splits import Hidden, count_pairs, nth_hand, random_pair
from simcore.rinjonas.table import Table
from simcore.rng import derive, open_streams, random_below, random_fraction

USUAL, ODD = range(2)
ASIDE = 3
"""The place of the cards laid aside in a world, after the seats' hands."""
_MOST_TRIES = 300


@kernel_apart
def _pair_chances(
    table: Table, views: Array, players: Players, past: Array, hidden: Hidden, pool: int
) -> tuple[int, float, float]:
    """The dealer's usual pair, its chance if it fits, and that of slipping into any that fits."""
    if not hidden.room:
        return 0, 1.0, 0.0
    twelve, forced = pool | table.dealt[table.dealer], pool & hidden.pool_voids
    fitting = count_pairs(table.rules, pool, forced)
    if not fitting:
        return 0, 0.0, 0.0
    pair = usual_pair(table, views, players, past, twelve)
    slip = odd_chance(past[0]) if pair else 1.0
    fits = not (pair & ~pool or forced & ~pair)
    return pair, (1 - slip) * fits, slip * fitting / count_pairs(table.rules, twelve, 0)


@kernel
def weigh(
    tables: Array, views: Array, players: Players, past: Array, unknown: Array, weights: Array
) -> tuple[float, float]:
    """Weigh evenly spaced splits, as running totals in `weights[USUAL]`.

    Returns two ceilings: of the likelihood of the pool's owner, and of a split's weight. Odd pairs
    are too many to weigh, so they count as the first ceiling, and are thinned when drawn.
    """
    table, hidden, weighed = tables[0], unknown[0], weights.shape[1]
    best_usual = best_odd = 0.0
    for place in range(weighed):
        hand = nth_hand(hidden, place * hidden.splits // weighed)
        pool, plays = hidden.cards ^ hand, 0.0
        pair, usual, odd = _pair_chances(table, views, players, past, hidden, pool)
        if usual or (odd and not best_usual):
            if not usual:
                pair = random_pair(table, table.rules, pool, pool & hidden.pool_voids)
            plays = likelihood(table, views, players, past, hidden.pool_seat, pool ^ pair, pair)
            best_usual, best_odd = max(best_usual, plays * (usual > 0)), max(best_odd, plays)
        own = likelihood(table, views, players, past, hidden.hand_seat, hand, 0)
        weights[USUAL, place], weights[ODD, place] = own * usual * plays, own * odd
    best_plays, best_split, total = best_usual or best_odd or 1.0, 0.0, 0.0
    for place in range(weighed):
        weight = weights[USUAL, place] + weights[ODD, place] * best_plays
        best_split, total = max(best_split, weight), total + weight
        weights[USUAL, place] = total
    return best_plays, best_split or 1.0


@kernel
def _try_world(
    table: Table,
    views: Array,
    players: Players,
    past: Array,
    hidden: Hidden,
    hand: int,
    ceiling: float,
) -> tuple[int, float, float]:
    """A pair to lay aside, the pool's weight, and the chance with which to keep that pair."""
    pool = hidden.cards ^ hand
    pair, usual, odd = _pair_chances(table, views, players, past, hidden, pool)
    if usual:
        usual *= likelihood(table, views, players, past, hidden.pool_seat, pool ^ pair, pair)
    weight = usual + odd * ceiling
    if random_fraction(table) * weight >= odd * ceiling:
        return pair, weight, 1.0
    pair = random_pair(table, table.rules, pool, pool & hidden.pool_voids)
    plays = likelihood(table, views, players, past, hidden.pool_seat, pool ^ pair, pair)
    return pair, weight, min(1.0, plays / ceiling)


@kernel
def _draw_world(
    table: Table,
    views: Array,
    players: Players,
    past: Array,
    hidden: Hidden,
    totals: Array,
    ceilings: tuple[float, float],
) -> tuple[int, int]:
    """A hand and a pair. If no try is kept, the one that came nearest stands."""
    listed, (best_plays, best_split) = len(totals) == hidden.splits, ceilings
    world, nearest, tries = (0, 0), 0.0, 0
    while nearest < 1 and (tries < _MOST_TRIES or not nearest):
        tries += 1
        needed, chance = 1 - random_fraction(table), 1.0
        if listed:
            number = int(np.searchsorted(totals, (1 - random_fraction(table)) * totals[-1]))
            hand = nth_hand(hidden, number)
        else:
            hand = nth_hand(hidden, random_below(table, hidden.splits))
            chance = likelihood(table, views, players, past, hidden.hand_seat, hand, 0) / best_split
            if chance * best_plays <= needed * nearest:
                continue
        pair, weight, kept = _try_world(table, views, players, past, hidden, hand, best_plays)
        chance *= kept if listed else kept * weight
        if chance > needed * nearest:
            world, nearest = (hand, pair), chance / needed
    return world


@kernel
def draw_worlds(
    tables: Array,
    views: Array,
    players: Players,
    past: Array,
    unknown: Array,
    totals: Array,
    ceilings: tuple[float, float],
    seed: int,
    first: int,
    worlds: Array,
) -> None:
    """Fill each row with the three hands and the cards laid aside."""
    table, hidden = tables[0], unknown[0]
    seat, own_hand = table.seat, table.hands[table.seat]
    for row in range(len(worlds)):
        table.match = first + row
        open_streams(table, views, derive(seed, table.match), table.number)
        hand, pair = _draw_world(table, views, players, past, hidden, totals, ceilings)
        worlds[row, seat], worlds[row, ASIDE] = own_hand, pair or table.aside
        worlds[row, hidden.hand_seat] = hand
        worlds[row, hidden.pool_seat] = hidden.cards ^ hand ^ pair


@kernel
def weigh_listed(
    table: Table, views: Array, players: Players, past: Array, hidden: Hidden, world: Array
) -> float:
    """The chance of all the opponents' moves so far, if the cards lie so."""
    pair, chance = world[ASIDE] if hidden.room else 0, 1.0
    if pair:
        twelve = world[hidden.pool_seat] | pair | table.dealt[table.dealer]
        usual = usual_pair(table, views, players, past, twelve)
        slip = odd_chance(past[0]) if usual else 1.0
        chance = (1 - slip) * (pair == usual) + slip / count_pairs(table.rules, twelve, 0)
    for seat, aside in ((hidden.pool_seat, pair), (hidden.hand_seat, 0)):
        chance *= likelihood(table, views, players, past, seat, world[seat], aside)
    return chance


@kernel
def explain(
    tables: Array, views: Array, players: Players, past: Array, unknown: Array, chances: Array
) -> None:
    """Fill the chance of each opponent's moves so far, by seat and evenly spaced split."""
    table, hidden, tried = tables[0], unknown[0], chances.shape[1]
    for place in range(tried):
        hand = nth_hand(hidden, place * hidden.splits // tried)
        pool, plays = hidden.cards ^ hand, 0.0
        pair, usual, odd = _pair_chances(table, views, players, past, hidden, pool)
        if usual:
            plays = usual * likelihood(
                table, views, players, past, hidden.pool_seat, pool ^ pair, pair
            )
        if odd:
            pair = random_pair(table, table.rules, pool, pool & hidden.pool_voids)
            plays += odd * likelihood(
                table, views, players, past, hidden.pool_seat, pool ^ pair, pair
            )
        own = likelihood(table, views, players, past, hidden.hand_seat, hand, 0)
        chances[hidden.pool_seat, place], chances[hidden.hand_seat, place] = plays, own
