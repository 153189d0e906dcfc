"""What each seat knew at each decision of a record."""

from collections.abc import Iterator, Sequence
from contextlib import nullcontext, suppress
from dataclasses import replace

from analysis.errors import InputError, quoted, unknown
from analysis.model.position import Move, PlayedMove, Position
from analysis.model.record import Record
from analysis.model.slip import Slip
from analysis.reading.records.record_field import Field
from analysis.reading.records.referee import REFEREE, Referee
from analysis.reading.sheets.cells import cell_text
from analysis.reading.sheets.players import Players
from analysis.reading.sizes import MAX_SIZE, Size, whole_number


def seat_of(record: Record, player: str | int) -> int:
    """By its player's name, or its number."""
    name, seats = cell_text(player), range(len(record.players))
    found = Players(record.players).find(name) if isinstance(player, str) else None
    if found is not None:
        return found
    if (number := name.lower().removeprefix("seat ")) in map(str, seats):
        return int(number)
    if name in record.players:
        raise InputError(f"{quoted(name)} has several seats; give a seat's number, from 0")
    raise unknown("player", player, dict.fromkeys([*record.players, *map(str, seats)]))


def seats_of(record: Record, player: int | str | None, among_many: bool) -> Sequence[int]:
    """All, if nobody is named. One record among many may lack the player."""
    if player is None:
        return range(record.rules.game.seats)
    with suppress(InputError) if among_many else nullcontext():
        return [seat_of(record, player)]
    return []


def referee_of(record: Record) -> Referee:
    return record.rules.game[REFEREE](record.rules, Field(record.data), record.players)


def _position(record: Record, referee: Referee) -> Position:
    assumed = () if record.scored else ("There is no score, as the record gives none before this.",)
    position = referee.position()
    return replace(position, scored=record.scored, assumed=(*position.assumed, *assumed))


def played_moves(record: Record) -> Iterator[PlayedMove]:
    """Every decision of the seats whose cards are known."""
    referee = referee_of(record)
    for deal, stop in referee.stops():
        if stop.known and stop.move is not None:
            yield PlayedMove(deal, stop.number, _position(record, referee), stop.move)


def slips(record: Record) -> Iterator[Slip]:
    """Every showdown in which a seat left more deadwood than it had to."""
    yield from referee_of(record).through().slips


def _place(record: Record, deal: Size | None, move: Size | None) -> int:
    word, last = record.rules.game.deal, len(record.deals) - 1
    if deal is not None and move is None:
        raise InputError(f"name the move in that {word} too")
    if deal is None and move is not None and last:
        raise InputError(f"the record has {word}s 0 to {last}; name the {word} too")
    return last if deal is None else whole_number(f"the {word}", deal, 0, last)


def decision_at(
    record: Record, deal: Size | None = None, move: Size | None = None, decision: str | None = None
) -> tuple[Position, Move | None]:
    """A move's last decision unless one is named, and its answer; or where the record stops."""
    place, referee = _place(record, deal, move), referee_of(record)
    number = None if move is None else whole_number("the move", move, 0, MAX_SIZE)
    if decision is not None and decision not in referee.HALVES:
        raise unknown("decision", decision, referee.HALVES)
    found, highest = None, 0
    for at, stop in referee.stops():
        if at > place:
            break
        highest = stop.number
        named = stop.pending if number is None else stop.number == number
        fits = not decision or referee.stepper.decision == referee.HALVES[decision]
        if at == place and named and fits:
            found = stop, _position(record, referee)
    where = f"{record.rules.game.deal} {place}"
    if found is None and number is None:
        raise InputError(
            f"the record does not break off at a {decision or 'decision'}; name a move"
        )
    if found is None:
        lacking = f"has no {decision or 'move'} to choose at move {number}"
        raise InputError(f"{where} {lacking}; its moves go from 0 to {highest}")
    stop, position = found
    if not stop.known:
        name = quoted(record.players[position.seat])
        raise InputError(f"in {where} that move falls to {name}, whose cards are not all given")
    return position, stop.move and position.as_recorded(stop.move, record.deals[place], stop.number)
