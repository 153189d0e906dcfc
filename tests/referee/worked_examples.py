"""Worked examples of the rules, as plain data for both the referee and the engines.

Each table maps a case's name to a tuple, whose fields the comment above it gives. Rules are the
default preset's, with the changes in `rules` where a table has that field. Seats count from 0.
"""

# ten cards, least deadwood
GIN_DEADWOOD = {
    "overlapping melds": ("7C 8C 9C 7D 7H 6D 8D KS QS 2H", 29),
    "no run round the corner": ("QS KS AS 2H 3H 4H 9C 9D 9H 5D", 26),
    "four of a kind lends a card": ("5C 5D 5H 5S 6S 7S 8D 9D TD KC", 10),
    "the worst hand": ("KS KC QD QH JS JC TD TH 9S 9C", 98),
}

# eleven cards, the only best discard, the deadwood it leaves
GIN_BEST_DISCARD = {
    "the best discard is from a meld": ("2C 3C 4C AD 2D 3D 4D 5D 4H 3S 4S", "5D", 3),
}

# eleven cards, knock limit, card just taken from the pile, all the discards that may knock
GIN_KNOCKS = {
    "limit 10": ("QS QH QD 9C 6S 6H 6D 4C 3D 2S AH", 10, None, "9C"),
    "limit 10, the card just taken": ("QS QH QD 9C 6S 6H 6D 4C 3D 2S AH", 10, "9C", ""),
    "limit 9": ("QS QH QD 9C 6S 6H 6D 4C 3D 2S AH", 9, None, ""),
}

# knocker, defender, outcome, the knocker's points (negative when undercut); the pile is empty
GIN_SHOWDOWNS = {
    "chained layoff": (
        "7H 8H 9H KS KC KD 2C 3C 4C 6S", "5H 6H QS QC QD 9C TC JC AD 3D", "undercut", -27,
    ),
    "the defender breaks a meld": (
        "3H 4H 5H 7C 8C 9C QS QD QH 9D", "6H 7H 6C 5C 6S KS KC KD AS AD", "undercut", -26,
    ),
    "the spread matters": (
        "8S 9S TS 8C 9C TC 8D 9D TD 4H", "7S JC KS KD KH 2C 3C 4C AS 2D", "knock", 16,
    ),
    "no layoff on gin": (
        "AS 2S 3S 4S 9H 9D 9C JD QD KD", "5S 7H 6C 6D 6H TC JC QC KC 8C", "gin", 45,
    ),
    "equal deadwood": (
        "AS 2S 3S 9H 9D 9C JD QD KD 5C", "6C 6D 6H TC JC QC KC 2H 2D AH", "undercut", -25,
    ),
}  # fmt: skip

# knocker, pile, the melds spread
GIN_SPREADS = {
    "sets leave less open": (
        "8S 9S TS 8C 9C TC 8D 9D TD 4H", "", ["8C 8D 8S", "9C 9D 9S", "TC TD TS"],
    ),
    "the pile shuts the runs": (
        "8S 9S TS 8C 9C TC 8D 9D TD 4H", "7S JS 7C JC 7D", ["8C 9C TC", "8D 9D TD", "8S 9S TS"],
    ),
    "a tie goes to the set": (
        "5C 5D 5H 5S 6S 7S 8S KC KD KH", "4S", ["5C 5D 5H 5S", "6S 7S 8S", "KC KD KH"],
    ),
    "one long run": ("2H 3H 4H 5H 6H 7H KC KD KH AS", "", ["2H 3H 4H 5H 6H 7H", "KC KD KH"]),
}  # fmt: skip

# the two hands, upcard: each player for ever takes the king on the pile and throws the other one
GIN_LOOP = (["KC 2C 4C 6C 8C TC 3D 5D 7D 9D", "KD 2H 4H 6H 8H TH 3S 5S 7S 9S"], "KH")

# wins as (seat, points), running totals by seat and column
GIN_RUNNING_TOTALS = {
    "the description's sheet": ([(0, 37), (0, 21), (1, 16), (0, 12)], [[70, 33, 12], [16, 0, 0]]),
}

# wins as (seat, points), rules, final totals by seat
_CLOSED_COLUMN = [(0, 60), (0, 45), (1, 20), (1, 10), (0, 60), (0, 50)]
GIN_SHEETS = {
    "the description's settlement": (
        [(0, 26), (1, 6), (0, 26), (1, 7), (0, 26), (0, 26)], {"columns": 1}, [304, 63],
    ),
    "a closed column": (_CLOSED_COLUMN, {}, [870, 115]),
    "a closed column, strict count": (_CLOSED_COLUMN, {"strict_count": True}, [970, 35]),
}  # fmt: skip

# trumps, card led, hand, the legal cards
RINJONAS_LEGAL = {
    "left bower led": ("H", "JD", "AD 7H KS", "7H"),
    "left bower is no diamond": ("H", "AD", "JD 7D 9C", "7D"),
    "void, so must trump": ("H", "AD", "JD 8H 9C", "JD 8H"),
    "a plain jack": ("H", "AS", "JC 7H 9C", "7H"),
    "void in both": ("H", "AS", "JC 7D 9C", "JC 7D 9C"),
}

# trumps, trick, winning card, points
RINJONAS_TRICKS = {
    "trump order": ("D", "7D AD JH", "JH", 23),
    "ten over king": ("D", "KS TS QS", "TS", 17),
}

# match points, dashes, cents
RINJONAS_SETTLEMENTS = {
    "settlement": ([210, 145, 95], [0, 0, 0], [5, -2, -3]),
    "a loser on 150 or more": ([170, 160, 120], [0, 0, 0], [3, -1, -2]),
    "dashes": ([170, 160, 120], [3, 3, 0], [7, -5, -2]),
    "tie": ([180, 180, 90], [0, 0, 0], [1.5, 1.5, -3]),
    "three-way tie": ([150, 150, 150], [0, 3, 0], [0, 0, 0]),
    "no points": ([410, 40, 0], [0, 0, 0], [9, -4, -5]),
}

# tricks taken, fines
RINJONAS_TRICKLESS = {
    "two without a trick": ([10, 0, 0], [4, -2, -2]),
    "one without a trick": ([6, 4, 0], [2, 2, -4]),
}

# trumps, card led, card thrown, the cards that its player cannot hold
RINJONAS_INFERENCE = {
    "no spade and no trump": ("H", "AS", "9C", "7S 8S 9S TS JS QS KS 7H 8H 9H TH JH QH KH AH JD"),
}
