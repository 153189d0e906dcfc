"""A tab of the browser, as a player uses it."""

import json

from tests.analysis.practice.player import GIN_IN_HAND, PATIENCE
from tests.analysis.practice.served import Served

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
AT_GIN = ("--start", GIN_IN_HAND["cards"], "--drawn", GIN_IN_HAND["drawn"], "--seed", "1")
CORNER = {"x": 10, "y": 20}  # which the next card leaves free
CUT_OFF = """(all, within) => all.filter((each) => {
  const [own, frame] = [each, each.closest(within)].map((e) => e.getBoundingClientRect());
  const bottom = Math.min(frame.bottom, document.documentElement.scrollHeight - scrollY);
  const right = Math.min(frame.right, innerWidth);
  return own.width && (own.top < frame.top || own.bottom > bottom + 1 || own.right > right + 1);
}).map((each) => each.textContent)"""


class Tab:
    def __init__(self, page):
        self.page, self.errors = page, []
        page.set_default_timeout(PATIENCE * 1000)
        page.on("pageerror", lambda error: self.errors.append(error))

    def open(self, address):
        self.page.goto(address)
        return self.state()

    def state(self):
        """Once the table waits for the player."""
        at_rest = ".felt[data-state]:not([data-state=watching], [data-busy])"
        return self.page.wait_for_selector(at_rest).get_attribute("data-state")

    def press(self, name):
        self.page.get_by_role("button", name=name).first.click(position=CORNER)

    def sees(self, words):
        self.page.get_by_text(words).first.wait_for()

    def cards(self):
        return self.page.eval_on_selector_all(".felt .card", "all => all.map(e => e.ariaLabel)")

    def cut_off(self, selector, within=".felt"):
        """The words of whatever reaches out of its frame, or lies beyond the page's scrolling."""
        return self.page.eval_on_selector_all(selector, CUT_OFF, within)

    def move(self, touch):
        """The last card that may go, with a knock if it can. A first tap only lifts a card."""
        cards, offered = "button.card.legal:not([aria-pressed])", ".felt .buttons .primary"
        wanted = (
            f"{offered}:has-text('Draw')",
            offered,
            f"{cards}:has(.knock)",
            f"{cards} >> nth=-1",
        )
        target = next(each for each in map(self.page.locator, wanted) if each.count()).first
        (target.tap if touch else target.click)(position=CORNER)


def table(game, folder, *options):
    return Served(game, folder, "--pace", "0", *options)


def saved(folder):
    (path,) = folder.glob("*.json")
    return json.loads(path.read_text("utf-8"))
