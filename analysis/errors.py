"""The errors that users see, each with a message of one line."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches

_LONGEST_QUOTE = 60


class CardlabError(Exception):
    """The base of every error that cardlab raises on purpose."""


class InputError(CardlabError, ValueError):
    """Something the user typed or named cannot be used."""


class StrategyError(CardlabError):
    """A strategy did not compile, failed while playing or made an illegal move."""


def quoted(value: object) -> str:
    """The user's own text, cut short and with control characters spelled out."""
    text = str(value)
    end = _LONGEST_QUOTE // 2  # a path's last part tells the most
    return repr(text if len(text) <= _LONGEST_QUOTE else f"{text[:end]}...{text[-end:]}")


def unknown(what: str, name: object, choices: Iterable[str]) -> InputError:
    """An error that names the nearest valid choice, or else all of them."""
    valid = list(choices)
    nearest = get_close_matches(str(name).lower()[:_LONGEST_QUOTE], valid, n=1)
    if nearest:
        return InputError(f"unknown {what} {quoted(name)}; did you mean {nearest[0]!r}?")
    advice = f"choose from {', '.join(valid)}" if valid else "there are none"
    return InputError(f"unknown {what} {quoted(name)}; {advice}")


@contextmanager
def blaming(place: str) -> Iterator[None]:
    """Begin the message of any refusal in the block with the place at fault."""
    try:
        yield
    except (InputError, StrategyError) as error:
        error.args = (f"{place}: {error}",)
        raise
