"""A network's outputs for a turn's moves, as vector instructions, which numba's loops are not.

The order of every sum is fixed here, and no product is fused with a sum, so results are the same
on every processor. What is the same for all moves of a turn is summed once, by `begin`. Then a
network of whole numbers gives each move its `score`. One of floats has each move put on a shelf,
and goes through all of them layer by layer, so that no layer waits for the one before.
"""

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


class _AmountsType(types.Type):
    """So many amounts for each lane, on the stack."""

    def __init__(self, size: int) -> None:
        super().__init__(f"amounts[{size}]")
        self.size, self.vector = size, _FLOAT.as_pointer()


class _WeightsType(types.Type):
    def __init__(self, shape: Shape) -> None:
        super().__init__(f"weights[{shape}]")
        self.shape, self.vector = shape, (_SHORT if shape.whole else _FLOAT).as_pointer()


@register_model(_WeightsType)
@register_model(_UnitsType)
@register_model(_AmountsType)
class _Model(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: Any) -> None:
        super().__init__(manager, kind, kind.vector)


@kernel
def network_address(view: Any) -> int:
    if not view.settings[NETWORK]:
        raise ValueError("this seat has no network")
    return int(view.settings[NETWORK])


def weights_at(shape: Shape) -> Any:
    """A function for kernels, from a `network_address` to weights of this shape."""
    kind = _WeightsType(shape)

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

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        start, sizes = cgutils.unpack_tuple(builder, args[0])
        # In 32 bits, which the compiler keeps as one index instead of a pointer for each fact.
        place = _INDEX(0)
        for number, kind in enumerate(facts):
            fact = context.cast(builder, builder.extract_value(args[1], number), kind, types.uint32)
            size = builder.trunc(builder.extract_value(sizes, number), _INDEX)
            place = builder.add(builder.mul(place, size), fact)
        return builder.add(start, builder.zext(place, start.type))

    return types.int64(section, facts), generate


@intrinsic
def moved(typing_context: Any, rows: Any, start: Any) -> Any:
    """The same rows in another copy of their layout, which begins at this row."""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        each = [builder.add(at, args[1]) for at in cgutils.unpack_tuple(builder, args[0])]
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


@intrinsic
def side_by_side(typing_context: Any, amounts: Any) -> Any:
    """The amounts of several moves, which are in lanes, as floats on the caller's stack."""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        # Only a lane's lower half is read later, but converting both is quicker than packing.
        narrow, floats = (ir.VectorType(kind, _HALVES * lanes.WIDTH) for kind in (_INDEX, _FLOAT))
        stack = cgutils.alloca_once(builder, floats, len(amounts))
        for at, amount in enumerate(cgutils.unpack_tuple(builder, args[0])):
            value = builder.sitofp(builder.bitcast(amount, narrow), floats)
            builder.store(value, builder.gep(stack, [_INDEX(at)]))
        return builder.bitcast(stack, _FLOAT.as_pointer())

    return _AmountsType(len(amounts))(types.UniTuple(lanes.LANES, len(amounts))), generate


@intrinsic
def of_lane(typing_context: Any, amounts: Any, lane: Any) -> Any:
    """One move's, of the amounts that are `side_by_side`."""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        own = builder.gep(args[0], [builder.mul(args[1], args[1].type(_HALVES))])
        starts = (at * _HALVES * lanes.WIDTH for at in range(amounts.size))
        values = [builder.load(builder.gep(own, [_INDEX(start)])) for start in starts]
        return context.make_tuple(builder, signature.return_type, values)

    return types.UniTuple(types.float32, amounts.size)(amounts, types.int64), generate


def _unforeseen(builder: Any, pointer: Any, *after: Any) -> Any:
    """A pointer that the compiler cannot know before `after`, by an empty piece of assembly.

    It would otherwise copy all the weights to the stack ahead of the loop over moves.
    """
    kind = ir.FunctionType(_FLOAT.as_pointer(), [each.type for each in (pointer, *after)])
    hide = ir.InlineAsm(kind, "", "=r,0" + ",r" * len(after))
    return builder.call(hide, [pointer, *after], attrs=("readnone", "nounwind"))


class _Layer(NamedTuple):
    builder: Any
    start: Any
    inputs: int
    width: int

    def row(self, number: Any) -> Any:
        builder, element = self.builder, self.start.type.pointee
        rows = builder.bitcast(self.start, ir.ArrayType(element, self.width).as_pointer())
        found = builder.gep(rows, [_INDEX(number) if isinstance(number, int) else number])
        vector = builder.bitcast(found, ir.VectorType(element, self.width).as_pointer())
        return builder.load(vector, align=2)

    def terms(self, values: list[Any], first: int = 0) -> list[Any]:
        builder, terms = self.builder, []
        for at, value in enumerate(values, first):
            single = builder.insert_element(
                ir.VectorType(_FLOAT, self.width)(None), value, _INDEX(0)
            )
            spread = builder.shuffle_vector(single, single, ir.VectorType(_INDEX, self.width)(None))
            terms.append(builder.fmul(self.row(at), spread))
        return terms

    def add(self, terms: list[Any]) -> Any:
        whole = self.start.type.pointee == _SHORT
        return reduce(self.builder.add if whole else self.builder.fadd, terms)

    def sums(self, terms: list[Any]) -> list[Any]:
        starts = range(0, len(terms), _TERMS_PER_SUM)
        return [self.add(terms[at : at + _TERMS_PER_SUM]) for at in starts]

    def followed_by(self, width: int) -> "_Layer":
        start = self.builder.gep(self.start, [_INDEX((self.inputs + 1) * self.width)])
        return _Layer(self.builder, start, self.width, width)


def _whole_output(layer: _Layer, below: Any) -> Any:
    builder, zero, wide = layer.builder, below.type(None), ir.VectorType(_INDEX, layer.inputs)
    active = builder.select(builder.icmp_signed(">", below, zero), below, zero)
    weights = layer._replace(width=layer.inputs).row(0)
    products = builder.mul(builder.sext(active, wide), builder.sext(weights, wide))
    add_up = cgutils.get_or_insert_function(
        builder.module,
        ir.FunctionType(_INDEX, [wide]),
        f"llvm.vector.reduce.add.v{layer.inputs}i32",
    )
    bias = builder.sext(builder.extract_element(layer.row(layer.inputs), _INDEX(0)), _INDEX)
    total = builder.add(builder.call(add_up, [products]), builder.mul(bias, _INDEX(UNIT)))
    return builder.sext(total, ir.IntType(64))


def _first_layer(builder: Any, weights: Any, shape: Shape) -> _Layer:
    return _Layer(builder, weights, shape.amounts + shape.rows, shape.widths[0])


def _floats(context: Any, builder: Any, amounts: Any, kinds: Any) -> list[Any]:
    given = zip(cgutils.unpack_tuple(builder, amounts), kinds, strict=True)
    return [context.cast(builder, each, kind, types.float32) for each, kind in given]


def _picked(layer: _Layer, shape: Shape, rows: Any) -> list[Any]:
    facts = cgutils.unpack_tuple(layer.builder, rows)
    return [layer.row(layer.builder.add(each, each.type(shape.amounts))) for each in facts]


@intrinsic
def begin(typing_context: Any, weights: Any, amounts: Any, rows: Any) -> Any:
    """What the first amounts, and these facts, add to the first layer."""
    shape = weights.shape
    vector = ir.VectorType(weights.vector.pointee, shape.widths[0])
    begun = types.UniTuple(_UnitsType(vector), 2)

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        layer = _first_layer(builder, args[0], shape)
        sums = layer.sums(layer.terms(_floats(context, builder, args[1], amounts)))
        # A move's first amounts complete the last sum.
        unfinished = sums.pop() if len(amounts) % _TERMS_PER_SUM else vector(None)
        finished = layer.add([layer.row(layer.inputs), *sums, *_picked(layer, shape, args[2])])
        return context.make_tuple(builder, begun, [finished, unfinished])

    return begun(weights, amounts, rows), generate


@intrinsic
def score(typing_context: Any, weights: Any, begun: Any, rows: Any) -> Any:
    """Of the move with these facts, in units of UNIT squared."""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        layer = _first_layer(builder, args[0], weights.shape)
        shared = builder.extract_value(args[1], 0)
        units = layer.add([shared, *_picked(layer, weights.shape, args[2])])
        return _whole_output(layer.followed_by(1), units)

    return types.int64(weights, begun, rows), generate


def _on_shelf(builder: Any, shelf: Any, shape: Shape, place: Any) -> Any:
    """Where a move's units lie. Each layer's take the place of those below."""
    return builder.gep(shelf, [builder.mul(place, place.type(shape.widths[0]))])


def _put(builder: Any, place: Any, units: Any, rectify: bool) -> None:
    if rectify:
        zero = units.type(None)
        units = builder.select(builder.fcmp_ordered(">", units, zero), units, zero)
    builder.store(units, builder.bitcast(place, units.type.as_pointer()), align=4)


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
    typing_context: Any, weights: Any, shelf: Any, place: Any, begun: Any, amounts: Any, rows: Any
) -> Any:
    """The first layer of the move with the other amounts, and these facts."""
    shape = weights.shape

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        layer = _first_layer(builder, _unforeseen(builder, args[0], args[2]), shape)
        finished, unfinished = cgutils.unpack_tuple(builder, args[3])
        shared = shape.amounts - len(amounts)
        terms = layer.terms(_floats(context, builder, args[4], amounts), shared)
        wanting = -shared % _TERMS_PER_SUM
        sums = [layer.add([unfinished, *terms[:wanting]]), *layer.sums(terms[wanting:])]
        units = layer.add([finished, *sums, *_picked(layer, shape, args[5])])
        _put(builder, _on_shelf(builder, args[1], shape, args[2]), units, rectify=True)
        return context.get_dummy_value()

    return types.none(weights, shelf, types.int64, begun, amounts, rows), generate


@intrinsic
def finish_shelf(typing_context: Any, weights: Any, shelf: Any, moves: Any) -> Any:
    """The later layers of so many moves."""
    shape = weights.shape

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        layer = _first_layer(builder, args[0], shape)
        for depth, width in enumerate(shape.widths[1:], 2):
            layer = layer.followed_by(width)
            with cgutils.for_range(builder, args[2]) as loop:
                own = layer._replace(start=_unforeseen(builder, layer.start, loop.index))
                place = _on_shelf(builder, args[1], shape, loop.index)
                below = [builder.load(builder.gep(place, [_INDEX(at)])) for at in range(own.inputs)]
                units = own.add([own.row(own.inputs), *own.sums(own.terms(below))])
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
