"""The fitted weights, which `python -m training.rinjonas` writes."""

import json
from pathlib import Path

import numpy as np

from simcore.records import Array
from simcore.rinjonas.strategies.expert.choice import ROWS
from simcore.rinjonas.strategies.expert.network import WEIGHT, WIDTH

WEIGHTS_FILE = Path(__file__).with_suffix(".json")


def read_weights(path: Path) -> Array:
    """The file leaves out the rows that are all zero."""
    weights = np.zeros((ROWS, WIDTH), WEIGHT)
    for number, row in json.loads(path.read_bytes()).items():
        weights[int(number)] = row
    return weights
