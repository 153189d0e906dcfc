"""`replay`: getting a match's record, by playing the match again or by reading it."""

from collections.abc import Sequence
from contextlib import nullcontext
from pathlib import Path

from analysis.errors import InputError, quoted
from analysis.model.game import Game
from analysis.model.record import Record
from analysis.output.files import PathLike, drafting
from analysis.reading.records.read_record import RecordLike, read_record
from analysis.reading.records.source import ENDINGS, JSON, TEXT
from analysis.reading.rules import RulesLike, read_rules
from analysis.reading.sizes import MAX_SIZE, Size, read_seed, whole_number
from analysis.reading.strategies import StrategyLike, read_players
from analysis.running.compiling import compiling
from analysis.running.seating import Seating
from analysis.scoring.record_files import file_contents
from analysis.scoring.replay_result import REPLAY, Replay


def _played(
    game: Game, strategies: Sequence[StrategyLike], rules: RulesLike, seed: Size | None, match: Size
) -> Record:
    seating = Seating(read_rules(game, rules), read_players(game, strategies))
    chosen, number = read_seed(seed), whole_number("match", match, 0, MAX_SIZE)
    data = {
        "players": [player.name for player in seating.players],
        "strategies": [player.to_dict() for player in seating.players],
        "seed": chosen,
        "match": number,
        **game[REPLAY].describe(seating.play_logged(chosen, number)),
    }
    return Record.of(seating.rules, data)


def replay(
    game: Game,
    /,
    *strategies: StrategyLike,
    seed: Size | None = None,
    match: Size | None = None,
    rules: RulesLike = None,
    record: RecordLike | None = None,
    encoding: str | None = None,
    out: PathLike | None = None,
    overwrite: bool = False,
) -> Replay:
    """One match of a run, move by move. The cards depend only on the seed and the match.

    In place of strategies, a `record` is checked and shown. `out` is a .txt or .json file.
    """
    if record is not None and (strategies or seed is not None or match is not None):
        raise InputError("a record has its own moves; leave out strategies, seed and match")
    if record is None and len(strategies) == 1 and str(strategies[0]).endswith(ENDINGS):
        raise InputError(f"to show a record, give it as --record {quoted(strategies[0])}")
    ending = "" if out is None else Path(out).suffix.lower()
    if out is not None and ending not in ENDINGS:
        raise InputError(f"the name {quoted(out)} must end in {TEXT} or {JSON}")
    with nullcontext() if out is None else drafting(out, overwrite) as draft:
        if record is None:
            number = 0 if match is None else match
            checked = compiling(lambda: _played(game, strategies, rules, seed, number))
        else:
            checked = compiling(lambda: read_record(game, record, rules, encoding))
        if draft is not None:
            draft.write_bytes(file_contents(checked, ending))
    return game[REPLAY].result(checked.rules, checked.data)
