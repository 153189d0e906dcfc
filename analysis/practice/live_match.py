"""A match between a person and strategies, played on from its notes."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from analysis.errors import StrategyError, quoted
from analysis.model.position import Move, Position
from analysis.model.record import Record
from analysis.model.rules import Rules
from analysis.model.strategy import Strategy
from analysis.output.progress import notice
from analysis.practice.board import BOARD, Board, Frame, Json, Opening, Outcome, Seats
from analysis.practice.notes import Notes, Place
from analysis.reading.read_position import ME
from analysis.reading.records.record_field import Field
from analysis.reading.records.recorded_positions import played_moves
from analysis.reading.records.referee import REFEREE
from analysis.running.seating import Seating
from simcore.engine import IllegalMove
from simcore.parameters import RECALL
from simcore.rng import derive, draw_dealer, open_streams, shuffle

UNNAMED = "Me"
"""As records call their writer."""
_SIDES = ("left", "right")


class Turn(NamedTuple):
    """A decision that is put to a person, with the record that it stands in."""

    place: Place
    position: Position
    record: Record | None


def opening_at(rules: Rules, record: Json) -> Opening:
    """The score, cards and position with which a record begins."""
    referee = rules.game[REFEREE](rules, Field(record), [""] * rules.game.seats)
    score, deal = referee.start(), record[f"{rules.game.deal}s"][0]
    return Opening(**score, first=int(referee.table["number"]), dealer=deal["dealer"], deal=deal)


def opponents_names(names: Sequence[str]) -> list[str]:
    if len(set(names)) == len(names):
        return list(names)
    return [f"{name} ({side})" for name, side in zip(names, _SIDES, strict=True)]


class LiveMatch:
    """It rests where the person is to move, or a deal is over.

    Each deal is played on a board of its own, and then handed to a referee, who keeps the score.
    """

    def __init__(self, notes: Notes, rules: Rules, opponents: Sequence[Strategy]) -> None:
        assert notes.seed is not None
        self.notes, self.rules, self.game, self._seed = notes, rules, rules.game, notes.seed
        self.opening, self.opponents = Opening(**notes.opening), opponents
        self._seating = Seating(rules, (opponents[0], *opponents))  # seat 0's is never asked
        self._decisions = self._seating.decisions
        others = opponents_names([each["name"] for each in notes.opponents])
        self.seats = Seats([notes.player or "You", *others])
        self._head: Json = {
            "players": [notes.player or UNNAMED, *others],
            "strategies": [{"name": "a person"}, *notes.opponents],
            "seed": notes.seed,
            **({"match": 0} if self.opening == Opening() else {}),
        }
        score = Field({"sheet": self.opening.sheet, "before": self.opening.before})
        self._referee = self.game[REFEREE](rules, score, self._head["players"])
        self._head |= self._referee.start()
        self.finished: list[Json] = []
        """The deals that are over, as a record has them."""
        self._scores: list[Any] = []
        """By deal, a stepper with the score before it."""
        self.frames: list[Frame] = []
        """Of the deal on the table."""
        self.seen = 0
        """How many of them are no news."""
        self.board: Board
        self._take_up()

    def _take_up(self) -> None:
        kept, self.notes.answers = self.notes.answers, []
        for answers in kept[:-1]:
            self._deal()
            for answer in answers:
                self.board.make(answer)
            self.notes.answers[-1] = answers
            self._play_on()
        leading_up = self._deal()
        for answer in kept[-1] if kept else leading_up:
            if self.board.stepper.seat != ME:
                self._ask()  # which brings the strategy's memory and random stream up to date
            self._answer(answer)
        self.seen = len(self.frames) - 1
        self._play_on()

    def score_before(self, deal: int) -> list[Json]:
        won = (self.game[BOARD].scored(each) for each in self.finished[:deal])
        return [*self.opening.before, *(entry for entries in won for entry in entries)]

    def _dealt(self, deal: int) -> tuple[Board, list[int]]:
        """With the answers that lead up to the position at which the match begins."""
        stepper, key = self._scores[deal].copy(), derive(self._seed, 0)
        table, kind, opening = stepper.table, self.game[BOARD], Opening() if deal else self.opening
        stepper.views["settings"] = self._seating.new_table()[1]["settings"]
        dealer = int(table["dealer"]) if deal else opening.dealer
        if dealer is None:
            dealer = draw_dealer(table, key, self.game.seats)
        open_streams(table, stepper.views, key, self.opening.first + deal)
        shuffle(table, table["deck"], kind.PACK)
        board = kind(self.rules, stepper, self.seats, self.score_before(deal))
        if opening.deal:
            return board, board.lay_out(opening.deal, table["deck"].tolist())
        stepper.deal(dealer, opening.deck or table["deck"].tolist())
        return board, opening.answers

    def _dealing(self, board: Board) -> Frame:
        return Frame(board.scene(), f"{self.seats.says(int(board.table['dealer']), 'deal')}.")

    def _deal(self) -> list[int]:
        self._scores.append(self._referee.stepper.copy())
        board, leading_up = self._dealt(self.deal)
        if self.deal:
            board.stepper.views["settings"][:, RECALL] = self.board.stepper.views["settings"][
                :, RECALL
            ]
        self.board = board
        self.frames, self.seen = [self._dealing(self.board)], 0
        self.notes.answers.append([])
        return leading_up

    def _failure(self, error: Exception) -> StrategyError:
        """The whole story names the strategy's cards and the seed, so the page does not get it."""
        notice(str(self._seating.failure(error, self.board.table, self._seed)))
        name = quoted(self.seats.names[self.board.stepper.seat])
        return StrategyError(f"the strategy {name} failed; cardlab's own output says how")

    def _ask(self) -> int:
        try:
            return self.board.stepper.ask(self._decisions)
        except Exception as error:
            raise self._failure(error) from None

    def _answer(self, answer: int) -> None:
        self.frames += self.board.play(answer)
        self.notes.answers[-1].append(answer)

    def _play_on(self) -> None:
        stepper = self.board.stepper
        while stepper.decision is not None and stepper.seat != ME:
            answer = self._ask()
            if self.game.engine.decisions[stepper.decision] in self.game.yes_or_no:
                answer = int(answer != 0)
            if answer not in stepper.answers():
                self.board.table["move"] = answer
                raise self._failure(IllegalMove())
            self._answer(answer)
        if stepper.decision is None:
            facts: Json = {}
            for _ in self._referee.follow(Field(self.board.written()), self.deal, facts):
                pass
            self.finished.append(facts)
        deals = [*self.finished, *([] if self.deal_is_over else [self.board.written()])]
        body = {f"{self.game.deal}s": deals, **self._referee.result()}
        self.record = Record.of(self.rules, self._head | body)
        place = Place(self.deal, self.board.number, stepper.decision)
        self.turn = None if self.deal_is_over else Turn(place, self.board.position(), self.record)

    @property
    def deal(self) -> int:
        """The place of the deal on the table."""
        return len(self._scores) - 1

    @property
    def deal_is_over(self) -> bool:
        return self.board.stepper.decision is None

    @property
    def is_over(self) -> bool:
        return self.deal_is_over and (self.notes.one_deal or self._referee.stepper.match_is_over)

    def make(self, move: Move) -> None:
        self.seen = len(self.frames)
        for answer in move:
            self._answer(answer)
        self._play_on()

    def next_deal(self) -> None:
        self._deal()
        self._play_on()

    def follow(self, record: Record) -> None:
        """Make the person's moves of a record, and those that leave no choice."""
        moves = {Place(m.deal, m.number, m.position.decision): m for m in played_moves(record)}
        while self.turn or self.deal < len(record.deals) - 1:
            if self.turn is None:
                self.next_deal()
            elif made := moves.get(self.turn.place):
                self.make(
                    made.position.as_recorded(made.move, record.deals[made.deal], made.number)
                )
            elif self.board.stepper.is_forced and self.turn.place < max(moves, default=()):
                self.make((0,))
            else:
                return

    def outcomes(self) -> list[Outcome]:
        """Of the deal, and of the match if that is over."""
        ends_match = self.is_over and not self.notes.one_deal
        tellers = [self.board.deal_outcome, *[self.board.match_outcome] * ends_match]
        return [tell(self.record, self.seats) for tell in tellers]

    def alone(self, deal: int) -> Record:
        """A finished deal as a record of its own."""
        body = {"before": self.score_before(deal), f"{self.game.deal}s": [self.finished[deal]]}
        return Record.of(self.rules, self._head | body)

    def opening_of(self, deal: int) -> Opening:
        """To play that deal again."""
        later = Opening(self.opening.sheet, first=self.opening.first + deal)
        own = later if deal else self.opening
        return replace(own, before=self.score_before(deal), dealer=self.finished[deal]["dealer"])

    def retraced(self, deal: int) -> Iterator[tuple[Place | None, Frame]]:
        """A finished deal with all cards shown. A frame has the place of the move that it shows."""
        board, _ = self._dealt(deal)
        board.shows_all = True
        yield None, self._dealing(board)
        for answer in self.notes.answers[deal]:
            place = Place(deal, board.number, board.stepper.decision)
            yield from ((None if each.by is None else place, each) for each in board.play(answer))
