"""A second, slow copy of the rules, against which the engines' records are replayed.

It works on card names such as "TH" and must never import `simcore` or `analysis`: it is useful
only as long as it cannot share their mistakes. Every refusal is an `AssertionError`.
"""

from contextlib import contextmanager


def names(cards):
    """The cards as a list, from a string like "7H 8H" or from any collection of names."""
    return cards.split() if isinstance(cards, str) else list(cards)


def expect(what, recorded, right):
    assert recorded == right, f"{what}: recorded {recorded!r}, should be {right!r}"


@contextmanager
def at(place):
    """Put the place in the record in front of any refusal raised inside."""
    try:
        yield
    except AssertionError as error:
        raise AssertionError(f"{place}: {error}") from None
