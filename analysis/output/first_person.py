"""A player called Me speaks in the first person: "I pass", and not "Me passes"."""

import re
from collections.abc import Sequence

_IRREGULAR = {"has": "have", "passes": "pass", "was": "was"}
_VERB = re.compile(r"(^ |, )([a-z]+s)\b(?! trumps)")


def _after_i(found: re.Match[str]) -> str:
    return found[1] + _IRREGULAR.get(found[2], found[2].removesuffix("s"))


def says(name: str, rest: str) -> str:
    """`rest` goes on from the name, as " draws 7H, discards KD". After a colon it is no clause."""
    if name.lower() != "me" or not rest.startswith(" "):
        return name + rest
    return "I" + _VERB.sub(_after_i, rest)


def retold(line: str, players: Sequence[str]) -> str:
    """A line of a record, which may begin with a move's number and a player's name."""
    names = "|".join(map(re.escape, sorted(players, key=len, reverse=True)))
    found = re.fullmatch(rf"(\d+\. |)({names})( .*)", line)
    return found[1] + says(found[2], found[3]) if found else line
