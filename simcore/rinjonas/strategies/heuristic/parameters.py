"""The parameters of `heuristic`. Unless its help says otherwise, each is a worth in card points."""

from simcore.parameters import Parameters

PARAMETERS = Parameters()
_add = PARAMETERS.add

BANK_POINTS = _add("bank_points", 1.0, 0, 3, "Laying aside: the worth of each point banked.")
MAKE_VOID = _add("make_void", 8.0, -10, 30, "Laying aside: the worth of emptying a plain suit.")
SAVE_BARE_TEN = _add(
    "save_bare_ten", 5.0, -10, 30, "Laying aside: the extra worth of a ten without its ace."
)
KEEP_TRUMPS = _add("keep_trumps", 15.0, 0, 40, "Laying aside: the cost of parting with a trump.")

DRAW_TRUMPS = _add(
    "draw_trumps", 10.0, -30, 30, "Leading: the worth of a trump from a long holding."
)
LONG_TRUMPS = _add("long_trumps", 5, 1, 9, "Leading: how many trumps make a long holding.")
CASH_ACES = _add("cash_aces", 5.0, -30, 30, "Leading: the worth of the top card of a plain suit.")
LEAD_SHORT = _add("lead_short", 0.0, -20, 20, "Leading: the worth of my last card of a plain suit.")
FORCE_TRUMPS = _add(
    "force_trumps", 8.0, -20, 20, "Leading: the worth of a suit that an opponent must trump."
)
HUNT_LEFT_BOWER = _add(
    "hunt_left_bower", 40.0, 0, 100, "Leading: the worth of trumps that may drop the left bower."
)
GUARD_LEFT_BOWER = _add(
    "guard_left_bower", 20.0, 0, 100, "The worth of keeping the left bower from the right."
)

WIN_CHEAPLY = _add("win_cheaply", 0.5, -2, 5, "The cost of each step up in the rank played.")
SPARE_TRUMPS = _add("spare_trumps", 15.0, -10, 40, "The cost of spending a trump.")
SPARE_MASTERS = _add("spare_masters", 5.0, -10, 40, "The cost of spending a suit's top card.")
DUCK_BELOW = _add("duck_below", 0.0, -20, 30, "Let a trick go if it holds fewer points than this.")
FEED_TRAILER = _add(
    "feed_trailer", 0.5, -1, 2, "How much less a point hurts if the trailing opponent gets it."
)

COUNT_CARDS = _add("count_cards", True, 0, 1, "Remember which cards have been played.")
COUNT_VOIDS = _add("count_voids", True, 0, 1, "Remember who has failed to follow which suit.")
FEAR_HIGHER = _add(
    "fear_higher", 0.7, 0, 1, "The chance that one higher card still out takes the trick."
)
FEAR_TRUMPING = _add(
    "fear_trumping", 0.25, 0, 1, "The chance of being trumped when one card of the suit is out."
)

LAST_TRICK = _add(
    "last_trick", 10.0, 0, 40, "The worth of keeping my best trump for the last trick."
)
AVOID_DASH = _add("avoid_dash", 4.0, 0, 60, "The cost of a first dash; later ones cost more.")
AVOID_TRICKLESS = _add("avoid_trickless", 30.0, 0, 100, "The worth of my first trick in a deal.")
PAYMENT_STEPS = _add(
    "payment_steps", 10.0, 0, 60, "Third deal: the worth of each cent that a step up saves."
)
