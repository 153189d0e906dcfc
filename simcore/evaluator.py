"""A network's outputs for a turn's moves, as vector instructions, which numba's loops are not.

The order of every sum is fixed here, and no product is fused with a sum, so results are the same
on every processor. What is the same for all moves of a turn is summed once, by `begin`. Then a
network of whole numbers gives each move its `score`. One of floats has each move put on a shelf,
and goes through all of them layer by layer, so that no layer waits for the one before.
"""

from collections.abc import Collection
from functools import reduce
from math import prod
from typing import Any, NamedTuple, TypeAlias

from llvmlite import ir
from numba import types
from numba.extending import intrinsic, models, register_model

from simcore import lanes
from simcore.jit import kernel
from simcore.networks import UNIT, Shape
from simcore.numba_insides import cgutils
from simcore.parameters import NETWORK

Weights: TypeAlias = Any
"""The address of a network's, in a type that knows their shape."""
Amounts: TypeAlias = tuple[int, ...]
Rows: TypeAlias = tuple[int, ...]
Section: TypeAlias = tuple[int, tuple[int, ...]]
"""A block of rows: its first, and how many values each of its facts can take."""

_Units: TypeAlias = list[Any]
"""In vectors of a power of two. Any other width LLVM takes apart wherever paths meet."""

_FLOAT, _SHORT, _INDEX = ir.FloatType(), ir.IntType(16), ir.IntType(32)
MOST_MOVES = 12
"""On a shelf."""
_TERMS_PER_SUM = 7  # short sums run side by side
_HALVES = 2  # of a lane, each as wide as a float


class _UnitsType(types.Type):
    """A vector in registers. numba's loops would need memory, which kernels cannot get."""

    def __init__(self, vector: Any) -> None:
        super().__init__(f"units{vector}")
        self.vector = vector


class _WeightsType(types.Type):
    def __init__(self, shape: Shape, seldom: Collection[int]) -> None:
        super().__init__(f"weights[{shape}, {sorted(seldom)}]")
        self.seldom = seldom
        self.shape, self.vector = shape, (_SHORT if shape.whole else _FLOAT).as_pointer()


@register_model(_WeightsType)
@register_model(_UnitsType)
class _Model(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: Any) -> None:
        super().__init__(manager, kind, kind.vector)


@kernel
def network_address(view: Any) -> int:
    if not view.settings[NETWORK]:
        raise ValueError("this seat has no network")
    return int(view.settings[NETWORK])


def weights_at(shape: Shape, seldom: Collection[int] = ()) -> Any:
    """A function for kernels, from a `network_address` to weights of this shape.

    `seldom` has the places, among a move's own amounts, of those that are mostly all 0 at once.
    Their products are then left out, which changes no result.
    """
    kind = _WeightsType(shape, seldom)

    @intrinsic
    def typed(typing_context: Any, address: Any) -> Any:
        return kind(types.int64), lambda _, builder, __, args: builder.inttoptr(
            args[0], kind.vector
        )

    return typed


class Layout:
    """Hands out the rows that facts can pick."""

    def __init__(self, rows: int = 0) -> None:
        self.rows = rows

    def section(self, *sizes: int) -> Section:
        start, self.rows = self.rows, self.rows + prod(sizes)
        return start, sizes


@intrinsic
def row(typing_context: Any, section: Any, facts: Any) -> Any:
    """The row of a `Section` for these facts, each of which must be below its size there."""
    whole = lanes.whole_or_lanes(*facts)
    # 32 bits, which the compiler keeps as one index instead of a pointer for each fact.
    narrow = whole if whole == lanes.LANES else types.uint32

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        start, sizes = cgutils.unpack_tuple(builder, args[0])
        place = context.get_constant_null(narrow)
        for number, kind in enumerate(facts):
            fact = context.cast(builder, builder.extract_value(args[1], number), kind, narrow)
            size = context.cast(builder, builder.extract_value(sizes, number), types.int64, narrow)
            place = builder.add(builder.mul(place, size), fact)
        first = context.cast(builder, start, types.int64, whole)
        return builder.add(first, context.cast(builder, place, narrow, whole))

    return whole(section, facts), generate


@intrinsic
def moved(typing_context: Any, rows: Any, start: Any) -> Any:
    """The same rows in another copy of their layout, which begins at this row."""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        first = context.cast(builder, args[1], types.int64, rows.dtype)
        each = [builder.add(at, first) for at in cgutils.unpack_tuple(builder, args[0])]
        return context.make_tuple(builder, rows, each)

    return rows(rows, types.int64), generate


def first_few(size: int) -> Any:
    """A function for kernels, which gives so many of an array's numbers as amounts."""

    @intrinsic
    def read(typing_context: Any, numbers: Any) -> Any:
        def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
            start = context.make_array(numbers)(context, builder, args[0]).data
            values = [builder.load(builder.gep(start, [_INDEX(at)])) for at in range(size)]
            whole = [builder.fptosi(each, ir.IntType(64)) for each in values]
            return context.make_tuple(builder, signature.return_type, whole)

        return types.UniTuple(types.int64, size)(numbers), generate

    return read


def _unforeseen(builder: Any, pointer: Any, *after: Any) -> Any:
    """A pointer that the compiler cannot know before `after`, by an empty piece of assembly.

    It would otherwise copy all the weights to the stack ahead of the loop over moves.
    """
    kind = ir.FunctionType(_FLOAT.as_pointer(), [each.type for each in (pointer, *after)])
    hide = ir.InlineAsm(kind, "", "=r,0" + ",r" * len(after))
    return builder.call(hide, [pointer, *after], attrs=("readnone", "nounwind"))


def _vectors(element: Any, width: int) -> list[Any]:
    """The types of so many `_Units`."""
    each = width if width % 2 else width & -width
    return [ir.VectorType(element, each)] * (width // each)


def _add(builder: Any, *terms: _Units) -> _Units:
    add = builder.add if terms[0][0].type.element == _SHORT else builder.fadd
    return [reduce(add, each) for each in zip(*terms, strict=True)]


def _times(builder: Any, units: _Units, value: Any) -> _Units:
    kind = units[0].type
    single = builder.insert_element(kind(None), value, _INDEX(0))
    spread = builder.shuffle_vector(single, single, ir.VectorType(_INDEX, kind.count)(None))
    return [builder.fmul(each, spread) for each in units]


class _Layer(NamedTuple):
    builder: Any
    start: Any
    inputs: int
    width: int
    amounts: int
    zero: Collection[int] = ()
    """The amounts that are known to be 0."""

    @property
    def zeros(self) -> _Units:
        return [kind(None) for kind in _vectors(self.start.type.pointee, self.width)]

    @property
    def biases(self) -> _Units:
        return self.row(_INDEX(self.inputs))

    def row(self, number: Any) -> _Units:
        builder, element = self.builder, self.start.type.pointee
        rows = builder.bitcast(self.start, ir.ArrayType(element, self.width).as_pointer())
        kinds = _vectors(element, self.width)
        found = builder.bitcast(builder.gep(rows, [number]), kinds[0].as_pointer())
        return [builder.load(builder.gep(found, [_INDEX(at)]), align=2) for at in range(len(kinds))]

    def picked(self, facts: list[Any]) -> list[_Units]:
        return [self.row(self.builder.add(each, each.type(self.amounts))) for each in facts]

    def weigh(
        self, total: _Units, part: _Units, inputs: range, values: Any, step: int = 1
    ) -> tuple[_Units, _Units]:
        """The total of the full short sums, and the last short sum, with these inputs too."""
        builder, zeros = self.builder, self.zeros
        for number, at in enumerate(inputs):
            if at not in self.zero:
                value = builder.load(builder.gep(values, [_INDEX(number * step)]))
                term = _times(builder, self.row(_INDEX(at)), value)
                part = term if part is zeros else _add(builder, part, term)
            if (at + 1) % _TERMS_PER_SUM == 0 or at + 1 == self.amounts:
                total, part = _add(builder, total, part), zeros
        return total, part

    def followed_by(self, width: int) -> "_Layer":
        start = self.builder.gep(self.start, [_INDEX((self.inputs + 1) * self.width)])
        return _Layer(self.builder, start, self.width, width, self.width)


def _whole_output(layer: _Layer, below: Any) -> Any:
    builder, zero, wide = layer.builder, below.type(None), ir.VectorType(_INDEX, layer.inputs)
    active = builder.select(builder.icmp_signed(">", below, zero), below, zero)
    (weights,) = layer._replace(width=layer.inputs).row(_INDEX(0))
    products = builder.mul(builder.sext(active, wide), builder.sext(weights, wide))
    add_up = cgutils.get_or_insert_function(
        builder.module,
        ir.FunctionType(_INDEX, [wide]),
        f"llvm.vector.reduce.add.v{layer.inputs}i32",
    )
    bias = builder.sext(builder.extract_element(layer.biases[0], _INDEX(0)), _INDEX)
    total = builder.add(builder.call(add_up, [products]), builder.mul(bias, _INDEX(UNIT)))
    return builder.sext(total, ir.IntType(64))


def _first_layer(builder: Any, start: Any, weights: Any) -> _Layer:
    shape = weights.shape
    inputs = shape.amounts + shape.rows
    return _Layer(builder, start, inputs, shape.widths[0], shape.amounts)


def _as_floats(builder: Any, vectors: list[Any]) -> Any:
    """Vectors of 32-bit numbers as floats on the stack, from where they are quickest to spread."""
    floats = ir.VectorType(_FLOAT, vectors[0].type.count)
    stack = cgutils.alloca_once(builder, floats, len(vectors))
    for at, vector in enumerate(vectors):
        builder.store(builder.sitofp(vector, floats), builder.gep(stack, [_INDEX(at)]))
    return _unforeseen(builder, builder.bitcast(stack, _FLOAT.as_pointer()))


def _packed(context: Any, builder: Any, amounts: Any, kinds: Any) -> list[Any]:
    vector, values = ir.VectorType(_INDEX, lanes.WIDTH), cgutils.unpack_tuple(builder, amounts)
    vectors = [vector(None)] * -(-len(values) // lanes.WIDTH)
    for at, (value, kind) in enumerate(zip(values, kinds, strict=True)):
        number, lane = divmod(at, lanes.WIDTH)
        narrow = context.cast(builder, value, kind, types.int32)
        vectors[number] = builder.insert_element(vectors[number], narrow, _INDEX(lane))
    return vectors


def _halves(builder: Any, begun: Any) -> tuple[_Units, _Units]:
    vectors = cgutils.unpack_tuple(builder, begun)
    return vectors[: len(vectors) // 2], vectors[len(vectors) // 2 :]


@intrinsic
def begin(typing_context: Any, weights: Any, amounts: Any, rows: Any) -> Any:
    """What the first amounts, and these facts, add to the first layer."""
    kinds = _vectors(weights.vector.pointee, weights.shape.widths[0])
    begun = types.UniTuple(_UnitsType(kinds[0]), 2 * len(kinds))

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        layer = _first_layer(builder, args[0], weights)
        total, part = layer.biases, layer.zeros
        if len(amounts):
            floats = _as_floats(builder, _packed(context, builder, args[1], amounts))
            total, part = layer.weigh(total, part, range(len(amounts)), floats)
        total = _add(builder, total, *layer.picked(cgutils.unpack_tuple(builder, args[2])))
        return context.make_tuple(builder, begun, total + part)

    return begun(weights, amounts, rows), generate


@intrinsic
def score(typing_context: Any, weights: Any, begun: Any, rows: Any) -> Any:
    """Of the move with these facts, in units of UNIT squared."""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        layer, (shared, _) = _first_layer(builder, args[0], weights), _halves(builder, args[1])
        (units,) = _add(builder, shared, *layer.picked(cgutils.unpack_tuple(builder, args[2])))
        return _whole_output(layer.followed_by(1), units)

    return types.int64(weights, begun, rows), generate


def _on_shelf(builder: Any, shelf: Any, shape: Shape, place: Any) -> Any:
    """Where a move's units lie. Each layer's take the place of those below."""
    return builder.gep(shelf, [builder.mul(place, place.type(shape.widths[0]))])


def _put(builder: Any, place: Any, units: _Units, rectify: bool) -> None:
    vectors, zero = builder.bitcast(place, units[0].type.as_pointer()), units[0].type(None)
    for at, each in enumerate(units):
        put = builder.select(builder.fcmp_ordered(">", each, zero), each, zero) if rectify else each
        builder.store(put, builder.gep(vectors, [_INDEX(at)]), align=4)


@intrinsic
def new_shelf(typing_context: Any, weights: Any) -> Any:
    """On the caller's stack."""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        line = ir.VectorType(_FLOAT, 16)  # so that it starts a cache line
        room = cgutils.alloca_once(builder, line, MOST_MOVES * -(-weights.shape.widths[0] // 16))
        return builder.bitcast(room, _FLOAT.as_pointer())

    return types.CPointer(types.float32)(weights), generate


@intrinsic
def shelve(
    typing_context: Any,
    weights: Any,
    shelf: Any,
    place: Any,
    moves: Any,
    begun: Any,
    amounts: Any,
    rows: Any,
) -> Any:
    """The first layer of so many moves, whose other amounts and facts are in lanes."""
    shape, step = weights.shape, _HALVES * lanes.WIDTH
    inputs = range(shape.amounts - len(amounts), shape.amounts)

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        # Only a lane's lower half is read, but converting both is quicker than packing.
        halves = ir.VectorType(_INDEX, step)
        given = [builder.bitcast(each, halves) for each in cgutils.unpack_tuple(builder, args[5])]
        floats, facts = _as_floats(builder, given), cgutils.unpack_tuple(builder, args[6])
        seldom = reduce(builder.or_, [given[at] for at in weights.seldom], halves(None))
        with cgutils.for_range(builder, args[3]) as loop:
            lane, half = loop.index, builder.mul(loop.index, loop.index.type(_HALVES))
            spot = _on_shelf(builder, args[1], shape, builder.add(args[2], lane))
            is_usual = builder.icmp_signed("==", builder.extract_element(seldom, half), _INDEX(0))
            with builder.if_else(is_usual) as ways:
                for way, zero in zip(
                    ways, ([inputs[at] for at in weights.seldom], ()), strict=True
                ):
                    with way:
                        start = _unforeseen(builder, args[0], lane, lane.type(len(zero)))
                        layer = _first_layer(builder, start, weights)._replace(zero=zero)
                        own = builder.gep(floats, [half])
                        total, _ = layer.weigh(*_halves(builder, args[4]), inputs, own, step)
                        picked = layer.picked(
                            [builder.extract_element(each, lane) for each in facts]
                        )
                        _put(builder, spot, _add(builder, total, *picked), rectify=True)
        return context.get_dummy_value()

    in_lanes = types.UniTuple(lanes.LANES, len(amounts))
    return types.none(weights, shelf, types.int64, types.int64, begun, in_lanes, rows), generate


@intrinsic
def finish_shelf(typing_context: Any, weights: Any, shelf: Any, moves: Any) -> Any:
    """The later layers of so many moves."""
    shape = weights.shape

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        layer = _first_layer(builder, args[0], weights)
        for depth, width in enumerate(shape.widths[1:], 2):
            layer = layer.followed_by(width)
            with cgutils.for_range(builder, args[2]) as loop:
                own = layer._replace(start=_unforeseen(builder, layer.start, loop.index))
                place = _on_shelf(builder, args[1], shape, loop.index)
                units, _ = own.weigh(own.biases, own.zeros, range(own.inputs), place)
                _put(builder, place, units, rectify=depth < len(shape.widths))
        return context.get_dummy_value()

    return types.none(weights, shelf, types.int64), generate


@intrinsic
def outputs_of(typing_context: Any, weights: Any, shelf: Any, place: Any) -> Any:
    """Of a move on a finished shelf."""
    outputs = types.UniTuple(types.float32, weights.shape.widths[-1])

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        start = _on_shelf(builder, args[1], weights.shape, args[2])
        values = [builder.load(builder.gep(start, [_INDEX(at)])) for at in range(len(outputs))]
        return context.make_tuple(builder, outputs, values)

    return outputs(weights, shelf, types.int64), generate
