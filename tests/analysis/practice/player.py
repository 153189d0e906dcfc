"""A player who talks to a table without a page."""

import json
import random
import time

import pytest

from analysis.gin.game import GIN
from analysis.practice.logbook import Logbook
from analysis.practice.matches import Wish
from analysis.practice.preferences import Preferences
from analysis.practice.table import PracticeTable
from analysis.reading.read_start import read_start
from analysis.reading.strategies import read_strategy
from analysis.rinjonas.game import RINJONAS

GAMES = pytest.mark.parametrize("game", [GIN, RINJONAS], ids=lambda game: game.name)
SHORT = {GIN: "hollywood:target=30", RINJONAS: None}
PATIENCE = 300  # seconds, for a first compilation on a busy machine
KNOCKING_HAND = "7H 8H 9H KS KC KD 2C 3C 4C 6S QD"
GIN_IN_HAND = {"cards": "7H 8H 9H KS KC KD 2C 3C 4C 5C QD", "drawn": "5C"}
GOING_GIN, BLUNDER = "discard QD and go gin", "discard 8H"
EVENING = """players Ana, Bo
Bo deals
Ana holds 7H 8H 9H KS KC KD 2C 3C 4C QD
upcard 5C
Ana takes 5C, discards 8H
Bo draws ?, discards JS
"""


class Player:
    def __init__(self, game, folder, against="simple", rules=None, seed=1, start=None, **liked):
        self.game, self.logbook = game, Logbook(game, folder)
        checked, begun = read_start(game, start, rules)
        wish = Wish(checked, [read_strategy(game, against)] * (game.seats - 1), seed, begun)
        self.table = PracticeTable(self.logbook, wish, False, Preferences(self.logbook, liked))
        self.heard = []
        self.look()

    def send(self, do, **message):
        """Asks again while the table is busy, as the page does."""
        deadline = time.monotonic() + PATIENCE
        while "busy" in (reply := self.table.answer(json.dumps({"do": do, **message}))):
            assert time.monotonic() < deadline, reply
            time.sleep(0.02)
        self.heard.append(reply)
        return reply

    def ask(self, do, **message):
        reply = self.send(do, **message)
        assert "done" in reply, reply
        return reply["done"]

    def here(self, do, **message):
        return self.ask(do, at=self.state["at"], **message)

    def look(self):
        self.state = self.ask("look")
        return self.state

    def act(self, do, **message):
        self.state = self.here(do, **message)
        return self.state

    @property
    def moves(self):
        return [each["move"] for each in self.state["asking"]["moves"]]

    @property
    def record(self):
        with open(self.state["file"], encoding="utf-8") as file:
            return json.load(file)

    def step(self, chance):
        """Any move, but a knock where there is one."""
        if self.state["asking"] is None:
            return self.act("next")
        knocks = [each["move"] for each in self.state["asking"]["moves"] if each.get("knock")]
        return self.act("move", move=chance.choice(knocks or self.moves))

    def play_deal(self, seed=0):
        chance = random.Random(seed)
        while self.state["asking"]:
            self.step(chance)

    def play_match(self, seed=0):
        chance = random.Random(seed)
        while not self.state["is_over"]:
            self.step(chance)
