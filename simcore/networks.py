"""Learned weights: their shape, how they lie in memory, and the one way they are written down."""

import base64
import tomllib
import zlib
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from hashlib import sha256
from itertools import pairwise
from pathlib import Path
from typing import Any, Self

import numpy as np

from simcore.records import Array

FLOATS, WHOLE = "<f4", "<i2"
"""Kinds of weight. Whole numbers are the quickest, but allow only one hidden layer."""
UNIT = 256
"""The whole number that stands for 1, in a network of whole numbers."""
SHIPPED = Path(__file__).with_name("weights")
_CACHE_LINE, _LARGE_PAGE = 64, 1 << 21


class BadNetwork(ValueError):
    """Says what is wrong with stored weights."""


@dataclass(frozen=True)
class Shape:
    """Layers of rectified units. Each has a row of weights for each input, and then its biases.

    The first layer's inputs are amounts, which multiply their rows, and then facts, each of which
    picks one row to be added.
    """

    name: str
    """Of the inputs' meaning, which must never change under one name."""
    amounts: int
    rows: int
    widths: tuple[int, ...]
    """The last is the number of outputs."""
    kind: str = FLOATS
    earlier: "Shape | None" = None
    """What it grew from, whose amounts, facts and units are the first of its own."""

    @property
    def whole(self) -> bool:
        return self.kind == WHOLE

    @property
    def layers(self) -> list[tuple[int, int]]:
        sizes = pairwise((self.amounts + self.rows, *self.widths))
        return [(inputs + 1, units) for inputs, units in sizes]

    @property
    def size(self) -> int:
        return sum(rows * units for rows, units in self.layers)

    def split(self, weights: Array) -> list[Array]:
        """The layers, as views of all the weights in one row."""
        parts = np.split(weights, np.cumsum([rows * units for rows, units in self.layers])[:-1])
        return [part.reshape(size) for part, size in zip(parts, self.layers, strict=True)]


@dataclass(frozen=True, repr=False)
class Network:
    shape: Shape
    weights: bytes
    origin: "Network | None" = field(default=None, compare=False)
    """What it was grown from. It is stored as that, so kept runs and tables still know it."""
    _aligned: Array = field(init=False, compare=False)
    """Or each row would straddle two cache lines. Large tables start a page of the large kind,
    which numpy asks for from 4 MB up, since facts pick rows from all over them."""

    def __post_init__(self) -> None:
        edge = _LARGE_PAGE if len(self.weights) > _LARGE_PAGE // 8 else _CACHE_LINE
        room = np.empty(len(self.weights) + 2 * edge, np.uint8)
        aligned = room[-room.ctypes.data % edge :][: len(self.weights)]
        aligned[:] = np.frombuffer(self.weights, np.uint8)
        object.__setattr__(self, "_aligned", aligned)

    @classmethod
    def of(cls, shape: Shape, real: Array) -> Self:
        stored = np.rint(real * UNIT) if shape.whole else real
        return cls(shape, stored.astype(shape.kind).tobytes())

    @property
    def real(self) -> Array:
        stored = np.frombuffer(self.weights, self.shape.kind)
        return stored / np.float32(UNIT) if self.shape.whole else stored.copy()

    def grown(self, shape: Shape) -> Self:
        """With a weight of 0 for all that is new, so that it gives the very same values."""
        weights, amounts = np.zeros(shape.size, np.float32), self.shape.amounts
        for depth, (old, new) in enumerate(
            zip(self.shape.split(self.real), shape.split(weights), strict=True)
        ):
            places = np.arange(len(old))
            places[amounts:] += 0 if depth else shape.amounts - amounts
            places[-1] = -1
            new[places, : old.shape[1]] = old
        return replace(self.of(shape, weights), origin=self)

    @cached_property
    def digest(self) -> str:
        return sha256((self.origin or self).weights).hexdigest()[:16]

    @property
    def address(self) -> int:
        """Of a copy that lives as long as this object."""
        return self._aligned.ctypes.data

    def __reduce__(self) -> tuple[Any, ...]:
        return Network, (self.shape, self.weights, self.origin)

    def stored(self) -> dict[str, str]:
        kept = self.origin or self
        packed = base64.encodebytes(zlib.compress(kept.weights)).decode()
        return {"inputs": kept.shape.name, "weights": packed}

    def as_toml(self) -> str:
        return "[network]\ninputs = \"{inputs}\"\nweights = '''\n{weights}'''\n".format(
            **self.stored()
        )

    @classmethod
    def restored(cls, table: object, shape: Shape) -> Self:
        """zlib's checksum finds damage."""
        if not isinstance(table, Mapping) or not isinstance(table.get("weights"), str):
            raise BadNetwork("its [network] has no weights")
        if shape.earlier and table.get("inputs") == shape.earlier.name:
            return cls.restored(table, shape.earlier).grown(shape)
        if table.get("inputs") != shape.name:
            raise BadNetwork(f'its [network] does not fit, as it lacks inputs = "{shape.name}"')
        size, unpacker = shape.size * np.dtype(shape.kind).itemsize, zlib.decompressobj()
        try:
            network = cls(shape, unpacker.decompress(base64.b64decode(table["weights"]), size + 1))
        except (zlib.error, ValueError):
            raise BadNetwork("its weights are damaged") from None
        if not unpacker.eof or len(network.weights) != size or not np.isfinite(network.real).all():
            raise BadNetwork("its weights are damaged")
        return network


@cache
def shipped(shape: Shape) -> Network:
    """The weights that come with the project, which lie in a file named as their shape."""
    text = (SHIPPED / f"{shape.name}.toml").read_text("utf-8")
    return Network.restored(tomllib.loads(text)["network"], shape)
