"""What the table says of Gin: the task, why a move cannot be made, the result, and the rules."""

from analysis.blocks import counted
from analysis.gin.model.cards import card_names
from analysis.gin.model.position import GinPosition
from analysis.gin.model.showdown import arithmetic
from analysis.gin.practice.score_sheet import scored
from analysis.model.position import Position
from analysis.model.record import Record
from analysis.model.rules import Rules
from analysis.practice.board import Outcome, Seats
from analysis.reading.read_position import ME
from simcore.bits import NO_CARD
from simcore.cards import NAMES
from simcore.gin.melds import deadwood, deadwood_after_discard
from simcore.gin.rules import DEAD_STOCK
from simcore.gin.view import DISCARD, TAKE

_NO_SCORE = {
    "dead": Outcome("A dead hand", ["Two cards are left in the stock, so nobody scores."]),
    "stalled": Outcome("A stalled hand", ["The cap on turns is reached, so nobody scores."]),
}


def _drawing(at: GinPosition) -> tuple[str, dict[str, str]]:
    upcard = NAMES.get(at["upcard"], "the upcard")
    why_not = dict.fromkeys([*card_names(at.hand), "knock"], "Draw first; the discard comes after.")
    if at.is_first_offer:
        why_not["stock"] = "The stock opens once both players have passed the first upcard."
        return f"Take {upcard}, or pass.", why_not
    if len(at.moves) == 1:
        why_not["pile"] = f"You both passed {upcard}, so this draw is from the stock."
        return "You both passed, so draw from the stock.", why_not
    last = " A draw leaves two cards there, and ends the hand." * (at["stock"] == DEAD_STOCK + 1)
    return f"Take {upcard}, or draw from the stock.{last}", why_not


def _last_turn(at: GinPosition, may_knock: bool) -> str:
    if at["stock"] > DEAD_STOCK:
        return ""
    unless = " unless you knock now" * may_knock
    if at.rules["last_discard_knock"] and at.taken == NO_CARD:
        unless += f" {'or' if may_knock else 'unless'} your discard is taken to knock"
    return f" Two cards are left in the stock, so the hand dies{unless}."


def _discarding(at: GinPosition) -> tuple[str, dict[str, str]]:
    why_not = dict.fromkeys(("stock", "pile"), "You have drawn already; now discard.")
    if at.taken != NO_CARD:
        name = NAMES[at.taken]
        why_not[name] = f"You have just taken {name} from the pile, so it stays for this turn."
    least, limit = deadwood_after_discard(at.hand, at["legal"]), at["knock_limit"]
    why_not["knock"] = f"A knock needs deadwood of {limit} or less; your least is {least}."
    task = (
        "You have gin!" if not least else "Discard a card." + " You can knock." * (least <= limit)
    )
    return task + _last_turn(at, least <= limit), why_not


def task(position: Position) -> tuple[str, dict[str, str]]:
    assert isinstance(position, GinPosition)
    if position.decision == TAKE:
        return _drawing(position)
    if position.decision == DISCARD:
        return _discarding(position)
    left = deadwood(position.hand)
    choice = (
        f"You have discarded, with deadwood {left}. {'Knock' if left else 'Go gin'}, or play on?"
    )
    return choice + _last_turn(position, may_knock=True), {}


def past(position: Position) -> list[str]:
    """The turns of the hand, as far as the seat knows them."""
    view, lines, lying = position.view, [], None
    for turn in range(turns := int(view["turns"])):
        drew, threw = (NAMES.get(view[each][turn]) for each in ("drew", "threw"))
        is_mine = (turns - turn) % 2 == 0
        # Of their draws, only those from the pile are seen.
        verb = "took" if drew == lying or not is_mine else "drew" if lying else "picked up"
        draw = f" {verb} {drew} and" if drew else ""
        lines += [f"{'You' if is_mine else 'They'}{draw} threw {threw}."] * bool(threw)
        lying = threw
    return lines


def hand_outcome(record: Record, seats: Seats) -> Outcome:
    hand = record.deals[-1]
    outcome, points = hand["outcome"], max(hand["points"])
    if outcome in _NO_SCORE:
        return _NO_SCORE[outcome]
    knock = hand["moves"][-1]
    knocker, defender, counts = knock["seat"], 1 - knock["seat"], hand["deadwood"]
    eleven, laid = knock["discard"] is None, " ".join(knock["layoffs"])
    sum_up = arithmetic(record.rules, outcome, counts[knocker], counts[defender], eleven, points)
    ending = ("knock", f"with {counts[knocker]}") if counts[knocker] else ("go", "gin")
    lines = [
        f"{seats.says(knocker, *ending)}.",
        *[f"{seats.says(defender, 'lay', f'off {laid}')}."] * bool(laid),
        f"{seats.says(defender, 'count', str(counts[defender]))}.",
        f"The score: {sum_up.replace(' - ', ' − ')}.",
    ]
    for win in scored(hand):
        cry = {"gin": "Gin! ", "undercut": "Undercut! "}.get(outcome, "")
        return Outcome(cry + seats.says(win["seat"], "score", str(points)), lines)
    return Outcome("A tie", lines)


def match_outcome(record: Record, seats: Seats) -> Outcome:
    totals = record.data["totals"]
    margin = totals[ME] - totals[1 - ME]
    lines = [f"With the bonuses, it is {max(totals)} to {min(totals)}."]
    if not record.data["finished"]:
        return Outcome("The cap on hands leaves the match unfinished", lines)
    if not margin:
        return Outcome("The match is drawn", lines)
    return Outcome(seats.says(int(margin < 0), "win", f"the match by {abs(margin)}"), lines)


def rules_in_brief(rules: Rules) -> dict[str, str]:
    limit = f"{rules['knock_limit']} or less"
    if rules["upcard_sets_limit"]:
        limit += ", and no more than the first upcard counts (after an ace, gin only)"
    equal = "scores nothing" if rules["equal_deadwood"] == "tie" else "is an undercut too"
    columns = (
        f"The sheet has {counted(int(rules['columns']), 'game')} side by side. Your first win goes "
        "into the first, your second into the first two, and so on. A game"
        if rules["columns"] != 1
        else "The game"
    )
    return {
        "The aim": "Arrange your ten cards into melds: three or four of a rank, or three or more "
        "in a row in one suit, with the ace low. What is left is deadwood. An ace counts 1, a "
        "court card 10, and the rest their number.",
        "A turn": "Take the top of the pile or draw from the stock, and then discard. A card from "
        "the pile stays in your hand for that turn. The first upcard is offered to the non-dealer "
        "and then to the dealer. With two cards left in the stock, the hand is dead"
        + ", unless the last discard is taken to knock" * bool(rules["last_discard_knock"])
        + ".",
        "Knocking": f"You may knock if your discard leaves deadwood of {limit}. Your opponent "
        "melds, and lays off cards that extend your melds. You score the difference in deadwood. "
        f"An opponent with less undercuts you, and scores the difference and "
        f"{rules['undercut_bonus']}. Equal deadwood {equal}.",
        "Gin": f"With no deadwood you score {rules['gin_bonus']} and all of your opponent's "
        f"deadwood, and nothing is laid off. With all eleven cards melded, the bonus is "
        f"{rules['big_gin_bonus']}."
        + " A hand whose first upcard is a spade counts double."
        * bool(rules["spade_doubles"]),
        "The sheet": f"{columns} closes when a player reaches {rules['target']} in it. Each then "
        f"adds {rules['entry_bonus']} for every entry, and the closer adds {rules['closing_bonus']}"
        f". If the other has no entry there, the closer adds {rules['shutout_bonus']} more"
        + " and doubles the points" * bool(rules["shutout_doubles"])
        + ". When all is closed, the larger sum wins the match.",
    }
