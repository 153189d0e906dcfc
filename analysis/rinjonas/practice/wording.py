"""What the table says of Rinjonas: the task, why a card cannot go, the result, and the rules."""

from collections.abc import Iterator, Sequence

from analysis.blocks import counted
from analysis.model.position import Position
from analysis.model.record import Record
from analysis.model.rules import Rules
from analysis.practice.board import Outcome, Seats
from analysis.reading.read_position import ME
from analysis.rinjonas.model.cards import SUIT_WORDS
from analysis.rinjonas.model.match import money, owed, so_far, transfers
from simcore.cards import members
from simcore.rinjonas import pack
from simcore.rinjonas.rules import LAST_TRICK_POINTS, SEATS
from simcore.rinjonas.view import LAY_ASIDE, LEAD


def _following(position: Position) -> tuple[str, str]:
    """The task, and the rule that bars the other cards."""
    view, led = position.view, int(position.view["led"])
    is_trump = bool(pack.TRUMPS >> led & 1)
    suit = "trumps" if is_trump else SUIT_WORDS[position.names[led][1]]
    lead = f"{position.names[led]} was led"
    if view["legal"] & pack.same_suit(led):
        return f"Follow suit in {suit}.", f"{lead}, and you hold {suit}, so you must follow suit."
    if view["legal"] & pack.TRUMPS:
        return f"You have no {suit}, so trump.", f"{lead}. With no {suit}, you must play a trump."
    return f"You have no {suit}{' and no trumps' * (not is_trump)}: play any card.", ""


def task(position: Position) -> tuple[str, dict[str, str]]:
    view, names = position.view, position.names
    barred = members(view["hand"] & ~view["legal"])
    if position.decision == LEAD:
        return "Lead any card.", {}
    if position.decision == LAY_ASIDE:
        why_not = {names[card]: "The dealer must keep aces and bowers." for card in barred}
        pair = {"pair": "These rules let only one ten be laid aside."}
        return "Lay two cards aside. Their points count for you.", why_not | pair
    words, rule = _following(position)
    bower = (
        f" {names[pack.LEFT_BOWER]} is the left bower: a trump, and no card of its printed suit."
    )
    is_cause = view["led"] == pack.LEFT_BOWER or view["legal"] == 1 << pack.LEFT_BOWER
    is_cause |= bool(view["legal"] >> pack.LEFT_BOWER & 1) and not pack.TRUMPS >> view["led"] & 1
    return words, {names[c]: rule + bower * bool(is_cause or c == pack.LEFT_BOWER) for c in barred}


def _payments(cents: Sequence[float], seats: Seats) -> Iterator[str]:
    for paid in transfers({str(seat): own for seat, own in enumerate(cents)}):
        payer, payee = int(paid["from"]), int(paid["to"])
        yield f"{seats.says(payer, 'pay')} {seats.whom(payee)} {money(paid['cents'])}"


def deal_outcome(record: Record, seats: Seats) -> Outcome:
    deal = record.deals[-1]
    dealer, last, aside = deal["dealer"], deal["trick_winners"][-1], deal["discard_points"]
    laid = f"{seats.says(dealer, 'lay', 'aside ' + ' '.join(deal['discards']))}"
    fate = "which are already counted"
    if record.rules["trickless_forfeits"] and not deal["tricks"][dealer]:
        fate = "which are forfeited for taking no trick"
    lines = [
        *(
            f"{seats.says(seat, 'take', counted(points, 'point'))} in {counted(tricks, 'trick')}."
            for seat, (points, tricks) in enumerate(
                zip(deal["points"], deal["tricks"], strict=True)
            )
            if seat != ME
        ),
        f"{laid}, worth {f'{aside}, {fate}' if aside else 'nothing'}.",
        f"The last trick's {LAST_TRICK_POINTS} went to {seats.whom(last)}, and are counted too.",
        *(f"{each} for the left bower." for each in _payments(deal["bower_fines"], seats)),
        *(f"{each} for taking no trick." for each in _payments(deal["trickless_fines"], seats)),
    ]
    own = f"{counted(deal['points'][ME], 'point')} in {counted(deal['tricks'][ME], 'trick')}"
    return Outcome(seats.says(ME, "take", own), lines)


def match_outcome(record: Record, seats: Seats) -> Outcome:
    score, cents = so_far(record), record.data.get("cents", [0] * SEATS)
    best, lines = max(score["points"]), []
    for seat, (points, dashes) in enumerate(zip(score["points"], score["dashes"], strict=True)):
        verb = "win" if score["points"].count(best) == 1 else "tie"
        words = (
            (verb, f"with {best} points")
            if points == best
            else ("owe", owed(record.rules, points, dashes))
        )
        lines.append(f"{seats.says(seat, *words)}.")
    paid = "; ".join(_payments(cents, seats)) or "Nobody pays"
    lines.append(f"{'With the fines' if any(score['fines']) else 'In all'}: {paid}.")
    own = f"{'win' if cents[ME] > 0 else 'lose'} {money(abs(cents[ME]))}"
    return Outcome(f"You {own if cents[ME] else 'break even'} on the match", lines)


def rules_in_brief(rules: Rules) -> dict[str, str]:
    order = "A K Q J 10 9 8 7" if rules["ten_low"] else "A 10 K Q J 9 8 7"
    dash = "trick that you take with no points in it"
    if rules["dashes"] == "deal":
        dash = "deal in which you take no points"
    return {
        "The cards": f"Three play, each alone, with 32 cards. A suit ranks {order}. The turned "
        "card's suit is trumps: any trump beats any card of another suit. The jack of trumps is "
        "the right bower and the best trump. The other jack of "
        "that colour is the left bower: the second-best trump, and no card of its printed suit.",
        "Points": "A bower counts 12, an ace 11, a ten 10, a king 4, a queen 3, and a plain jack "
        f"2. The last trick earns {LAST_TRICK_POINTS} more, so a deal holds 150.",
        "The deal": "Everyone gets ten cards, and the dealer also the turned card and one more. "
        "The dealer lays two aside, but no ace or bower"
        + " and at most one ten" * bool(rules["at_most_one_ten"])
        + ". They count for the dealer"
        + ", who must take a trick to keep them" * bool(rules["trickless_forfeits"])
        + ".",
        "The play": "The player on the dealer's left leads, and then each trick's winner. Follow "
        "suit. If you cannot, you must trump; only with neither may you play anything. The highest "
        "trump wins, or else the highest card of the suit led.",
        "Fines": f"Whoever {'leads' if rules['bower_fine_only_led'] else 'plays'} the left bower "
        f"into the right pays its player {money(float(rules['bower_fine']))}. Whoever takes no "
        f"trick pays each of the others {rules['trickless_fine']}. You get a dash for each {dash}.",
        "The match": "After three deals, the player with the most points collects from each of the "
        f"others: {money(float(rules['pay_150']))} from one with 150 or more, {rules['pay_100']} "
        f"with 100, {rules['pay_50']} with 50, and {rules['pay_1']} with less. Three dashes, or no "
        f"points at all, cost {rules['pay_dashes']}.",
    }
