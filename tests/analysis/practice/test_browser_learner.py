"""The page makes no move that a learner did not mean, and hides nothing that one needs."""

import pytest

from tests.analysis.practice.player import KNOCKING_HAND
from tests.analysis.practice.tab import AT_GIN, PHONE, saved, table

TWO_KNOCKS = "--start", "7H 8H 9H KS KC KD 2C 3C 4C 6S 5D", "--drawn", "4C", "--seed", "1"
EIGHT_CHANGES = (
    "ten_low=true,at_most_one_ten=true,trickless_forfeits=true,bower_fine=10,"
    "bower_fine_only_led=true,trickless_fine=3,dashes=deal,pay_dashes=9"
)
# As Safari's do, whatever made them.
CLICKS_CLAIM_A_MOUSE = """
addEventListener("click", (e) => Object.defineProperty(e, "pointerType", { value: "mouse" }), true)
"""
NESTED_RULES = """() => {
  const nested = (rules) => [...rules].flatMap((rule) =>
    rule instanceof CSSStyleRule ? [...rule.cssRules] : nested(rule.cssRules ?? []));
  return nested(document.styleSheets[0].cssRules).length;
}"""


def last_move(folder):
    return saved(folder)["hands"][0]["moves"][-1]


def test_gin_is_announced_and_k_takes_it_whatever_card_is_in_focus(new_tab, tmp_path):
    tab, start = new_tab(), "7H 8H 9H 4C 4D 4S QC QD QS 6S QH"
    with table("gin", tmp_path, "random", "--start", start, "--drawn", "QH") as served:
        tab.open(served.address)
        tab.sees("You have gin!")
        assert [each for each in tab.cards() if "gin" in each] == ["6 of spades, goes gin"]
        tab.press("4 of clubs")
        tab.sees("Discard 4")
        tab.press("queen of hearts")
        tab.page.keyboard.press("k")
        tab.sees("Gin! You score")
        assert last_move(tmp_path)["discard"] == "6S"


def test_after_knock_only_a_marked_card_goes_and_it_knocks(new_tab, tmp_path):
    tab = new_tab()
    with table("gin", tmp_path, *TWO_KNOCKS) as served:
        tab.open(served.address)
        before = saved(tmp_path)
        tab.page.click("[data-key=knock]")
        tab.press("Cancel the knock")
        tab.sees("Discard a card.")
        tab.page.click("[data-key=knock]")
        tab.page.get_by_role("button", name="8 of hearts").dispatch_event("click")
        tab.sees("too much deadwood")
        assert saved(tmp_path) == before
        tab.press("5 of diamonds")
        tab.sees("You knock with 6")


def test_an_undercut_shows_both_hands_and_the_sum(new_tab, tmp_path):
    theirs = "--they-took", "5H 6H QS QC QH 9C TC JC AD 3D", "--turn", "11"
    tab = new_tab()
    with table("gin", tmp_path, "--start", KNOCKING_HAND, "--drawn", "QD", *theirs) as served:
        tab.open(served.address)
        tab.page.keyboard.press("k")
        tab.sees("Undercut! master scores 27")
        tab.sees("6 − 4")
        laid = [each for each in tab.cards() if "laid off" in each]
        assert laid == ["5 of hearts, laid off", "6 of hearts, laid off"]
        assert tab.page.locator(".hand .card.back").count() == 0


def test_a_dying_hand_says_so(new_tab, tmp_path):
    tab = new_tab()
    with table("gin", tmp_path, "--start", KNOCKING_HAND, "--stock", "2") as served:
        tab.open(served.address)
        tab.sees("the hand dies unless you knock now")
        tab.sees("No draw is left")


def test_on_a_phone_a_tap_lifts_and_the_tutor_covers_nothing(new_tab, tmp_path):
    tab, start = new_tab(**PHONE), "QC 9C JH AH 7H AS 8S KD QD 8D"
    tab.page.add_init_script(CLICKS_CLAIM_A_MOUSE)
    options = "--start", start, "--turned", "9H", "--played", "8C", "--seed", "1"
    with table("rinjonas", tmp_path, *options) as served:
        tab.open(served.address)
        assert tab.page.evaluate(NESTED_RULES) == 0
        before = saved(tmp_path)
        tab.page.get_by_role("button", name="queen of clubs").tap()
        tab.page.wait_for_selector("button.card[aria-pressed]")
        assert saved(tmp_path) == before
        tab.press("Hint")
        assert tab.page.wait_for_selector(".hint .grid").is_visible()
        trick, hint = (tab.page.locator(e).bounding_box() for e in (".centre > .trick", ".hint"))
        assert 0 <= trick["y"] < trick["y"] + trick["height"] < hint["y"]
        assert hint["y"] + hint["height"] <= PHONE["viewport"]["height"] + 1


def test_a_held_move_and_a_drills_verdict_can_be_closed(new_tab, tmp_path):
    tab = new_tab(**PHONE)
    with table("gin", tmp_path, *AT_GIN, "--tutor", "on", "--rules", "gin_bonus=30") as served:
        tab.open(served.address)
        tab.press("8 of hearts")
        tab.press("Discard 8")
        tab.sees("Are you sure?")
        tab.press("Close")
        assert tab.page.locator(".remark").count() == 0
        tab.press("Take it back")
        tab.press("go gin")
        tab.press("New match")
        tab.page.get_by_role("combobox", name="Rules").select_option("standard")
        tab.page.get_by_role("combobox", name="Opponent").select_option("level 2")
        tab.press("Deal")
        tab.page.wait_for_selector(".plate :text('level 2')")

        tab.press("Drills")
        tab.sees("Your own position")
        tab.press("Rules")
        tab.page.wait_for_selector("dialog :text('Bonus for gin: 30.')")
        tab.press("Close")
        tab.press("go gin")
        tab.page.wait_for_selector(".right")
        tab.press("Close")
        assert tab.page.locator(".remark").count() == 0

        tab.page.get_by_label("Practise").select_option("draw")
        tab.sees("A drawn position")
        tab.page.reload()
        tab.state()
        tab.press("Drills")
        tab.sees("A drawn position")
        assert tab.page.get_by_label("Practise").input_value() == "draw"


@pytest.mark.parametrize("device", [{}, PHONE], ids=["wide", "phone"])
def test_changed_rules_are_in_words_and_a_refusal_names_the_field(new_tab, tmp_path, device):
    tab = new_tab(**device)
    with table("rinjonas", tmp_path, "simple", "--rules", EIGHT_CHANGES) as served:
        tab.open(served.address)
        tab.page.wait_for_selector(".felt :text('8 changes')")
        tab.press("Rules")
        tab.page.wait_for_selector("dialog li:text('The ten ranks just above the nine.')")
        assert tab.cut_off("dialog h2, dialog li", "dialog") == []
        assert "ten_low" not in tab.page.inner_text("body")
        tab.press("Close")

        tab.press("New match")
        tab.page.get_by_text("Change the rules").click()
        fine = tab.page.get_by_label("Cents for losing the left bower")
        fine.fill("5000")
        tab.press("Deal")
        tab.sees("“Cents for losing the left bower to the right” must be from 0 to 1000")
        fine.fill("5")
        assert tab.page.inner_text("dialog .problem") == ""
        tab.press("Deal")
        tab.page.wait_for_selector(".felt :text('7 changes')")


def test_settings_enlarge_the_cards_and_put_a_refused_limit_back(new_tab, tmp_path):
    tab = new_tab()
    with table("gin", tmp_path, "--seed", "1") as served:
        tab.open(served.address)
        limit = tab.page.get_by_label("The loss that is let pass")
        limit.fill("-3")
        limit.press("Enter")
        tab.sees("The tutor's limit must be from 0 to 1000")
        assert limit.input_value() == "15"
        limit.fill("20")
        limit.press("Enter")
        tab.page.get_by_text("limit must be").wait_for(state="detached")

        card = tab.page.locator("button.card").first
        usual = card.bounding_box()["width"]
        tab.press("Settings")
        tab.page.get_by_label("Larger cards").check()
        tab.page.wait_for_selector(".large-cards")
        assert card.bounding_box()["width"] > 1.25 * usual
        assert tab.cut_off(".felt .card") == []
