"""What a record says before its moves: its format, game, rules and players."""

import json
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from analysis.errors import InputError, quoted
from analysis.model.game import Game
from analysis.model.record import RECORD_FORMAT
from analysis.model.rules import Rules
from analysis.reading.records.record_field import Field
from analysis.reading.rules import RulesLike, read_rules
from analysis.reading.settings import is_settings_file, split_name
from analysis.reading.sizes import MAX_SEED, MAX_SIZE

HEAD_KEYS = ("game", "rules", "players", "strategies", "seed", "match")


def require_format(part: Field) -> None:
    if part.given and part.number(1, MAX_SIZE) > RECORD_FORMAT:
        raise part.refusal(
            f"the record has format {part.value}, but this cardlab reads only up to "
            f"{RECORD_FORMAT}; install a newer one"
        )


def require_game(game: Game, part: Field) -> None:
    if part.given and part.text().strip().lower() not in (game.name, game.title.lower()):
        raise part.refusal(f"the record is of the game {quoted(part.value)}, not {game.name}")


def written_rules(game: Game, text: str) -> Rules:
    """A record stands alone, so it can name no file."""
    if is_settings_file(split_name(text)[0]):
        raise InputError("a record cannot name a file of rules; write them out, or use --rules")
    return read_rules(game, text)


def _rules_of(game: Game, stated: Any) -> Rules:
    if isinstance(stated, str):
        return written_rules(game, stated)
    if not isinstance(stated, Mapping):
        raise InputError(f"expected a preset's name or an object, not {quoted(stated)}")
    rules = read_rules(game, stated)
    if "base" not in stated and not game.rule_fields.keys() <= stated.keys():
        # The fields left out are those of the preset that is named, if one is.
        with suppress(InputError):
            base = written_rules(game, rules.name)
            changed = [key for key in rules.values if key in stated and rules[key] != base[key]]
            return base.changed({key: rules[key] for key in changed})
        if "name" in stated and len(stated) == 1:
            return written_rules(game, rules.name)  # which names the nearest preset
    return rules


def _rules(game: Game, part: Field, asked: RulesLike) -> Rules:
    wanted = read_rules(game, asked)
    if not part.given:
        return wanted
    with part.blamed():
        own = _rules_of(game, part.value)
    if asked is not None and own.values != wanted.values:
        raise part.refusal(
            f"the match was played under {quoted(own.name)} rules, not {quoted(wanted.name)}; "
            "leave out --rules"
        )
    return own


def _strategy(part: Field) -> Any:
    part.require_keys(("name",), ("base", "parameters", "network"))
    try:
        return json.loads(json.dumps(part.value, allow_nan=False))
    except (ValueError, TypeError) as error:
        raise part.refusal(error) from None


def read_head(game: Game, record: Field, asked: RulesLike) -> tuple[Rules, dict[str, Any]]:
    rules = _rules(game, record["rules"], asked)
    head: dict[str, Any] = {"players": [f"seat {seat}" for seat in range(game.seats)]}
    if record["players"].given:
        head["players"] = [name.text() for name in record["players"].items(game.seats)]
    if record["strategies"].given:
        head["strategies"] = list(map(_strategy, record["strategies"].items(game.seats)))
    for key, most in (("seed", MAX_SEED), ("match", MAX_SIZE)):
        if record[key].given:
            head[key] = record[key].number(0, most)
    return rules, head
