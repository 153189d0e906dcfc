"""A refusal keeps its kind when its place is named."""

import pytest

from analysis.errors import blaming
from analysis.rinjonas.reading.recorded_moves import Misplay


def test_blaming_names_the_place_whatever_the_error_is_made_from():
    with pytest.raises(Misplay, match=r"^deal 2: you must follow$") as caught, blaming("deal 2"):
        raise Misplay(4, "you must follow")
    assert caught.value.move == 4
