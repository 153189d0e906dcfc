"""A checked record as JSON or as text."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any

from analysis.errors import InputError
from analysis.model.record import Record
from analysis.model.rules import Rules
from analysis.model.settings import label
from analysis.reading.records.head import written_rules
from analysis.reading.records.record_text import LONGEST_NAME, RecordText, listed, verb_of
from analysis.reading.records.referee import REFEREE
from analysis.reading.records.source import MAX_BYTES, MAX_LINES, TEXT
from analysis.reading.rules import read_rules
from analysis.reading.sheets.cells import cell_text, folded

_PLAIN = re.compile(r"[^\W\d_][\w' -]{0,30}")
_INNERMOST = re.compile(r"(?<=[\[{])\n[^\[\]{}]*(?=[\]}])")
_LINE_BREAK = re.compile(r"\n *")
_WIDEST = 100
_NO_NAMES = frozenset({"seat", "sheet", "position"})


def _literal(value: object) -> str:
    """JSON that survives the tidying of a line."""
    text = json.dumps(value, ensure_ascii=False, separators=(",", ":"))
    if text.isprintable() and cell_text(text) == text:
        return text
    return json.dumps(value, separators=(",", ":")).replace(" ", r"\u0020")


def _is_plain(name: str) -> bool:
    return bool(_PLAIN.fullmatch(name)) and cell_text(name) == name


def _callings(form: type[RecordText], players: Sequence[str]) -> Sequence[str]:
    """The players' names, unless a line could then be misread."""
    words = [folded(name).split() for name in players]
    verbs = {"deals", "holds", *form.VERBS}
    clear = (
        all(map(_is_plain, players))
        and all(len(each) <= LONGEST_NAME and _NO_NAMES.isdisjoint(each) for each in words)
        and all(verbs.isdisjoint(map(verb_of, each[1:])) for each in words)
        and len(set(map(tuple, words))) == len(players)
    )
    return players if clear else [f"seat {seat}" for seat in range(len(players))]


def _notation(rules: Rules) -> str:
    with suppress(InputError):
        if written_rules(rules.game, rules.name).to_dict() == rules.to_dict():
            return rules.name
    usual = read_rules(rules.game)
    changes = {key: value for key, value in rules.values.items() if value != usual[key]}
    return f"{label(usual.name, changes)} named {_literal(rules.name)}"


def _lines(form: type[RecordText], rules: Rules, record: Mapping[str, Any]) -> Iterator[str]:
    players, word = record["players"], rules.game.deal
    who = _callings(form, players)
    yield from (f"{key} {record[key]}" for key in ("format", "game"))
    yield f"rules {_notation(rules)}"
    yield f"players {', '.join(name if _is_plain(name) else _literal(name) for name in players)}"
    yield from (f"{key} {record[key]}" for key in ("seed", "match") if key in record)
    yield from (f"strategy {_literal(each)}" for each in record.get("strategies", ()))
    yield from form.tell_score(record, who)
    for place, deal in enumerate(record[f"{word}s"]):
        yield from ("", f"{word} {place}", f"{who[deal['dealer']]} deals")
        for name, cards in zip(who, deal[form.DEALT], strict=True):
            yield f"{name} holds {listed(cards)}"
        for key, value in deal.get("position", {}).items():
            yield f"position {key} {' '.join(value) if isinstance(value, list) else value}"
        yield from form.tell(deal, who)


def _as_text(form: type[RecordText], rules: Rules, record: Mapping[str, Any]) -> str:
    return "".join(f"{line}\n" for line in _lines(form, rules, record))


def _on_one_line(found: re.Match[str]) -> str:
    line = _LINE_BREAK.sub(" ", found[0]).strip()
    return line if len(line) <= _WIDEST else found[0]


def _as_json(record: Mapping[str, Any]) -> str:
    """A short list, or a move, takes one line."""
    return _INNERMOST.sub(_on_one_line, json.dumps(record, indent=1, allow_nan=False)) + "\n"


def file_contents(record: Record, ending: str) -> bytes:
    form, is_text = record.rules.game[REFEREE].TEXT, ending == TEXT
    text = _as_text(form, record.rules, record.data) if is_text else _as_json(record.data)
    data = text.encode()
    if len(data) > MAX_BYTES or (is_text and text.count("\n") > MAX_LINES):
        raise InputError("the match is too long for a record that could be read back")
    return data
