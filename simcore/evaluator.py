"""A network's outputs for one move, written as vector instructions, which numba's loops are not.

The order of every sum is fixed here, and no product is fused with a sum, so results are the same
on every processor. What is the same for all moves of a turn is summed once, by `begin`.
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

Weights: TypeAlias = int
"""The address of a network's."""
Amounts: TypeAlias = tuple[int, ...]
Rows: TypeAlias = tuple[int, ...]
Section: TypeAlias = tuple[int, tuple[int, ...]]
"""A block of rows: its first, and how many values each of its facts can take."""

_FLOAT, _SHORT, _INDEX = ir.FloatType(), ir.IntType(16), ir.IntType(32)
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


@register_model(_UnitsType)
@register_model(_AmountsType)
class _Model(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: Any) -> None:
        super().__init__(manager, kind, kind.vector)


@kernel
def weights_of(view: Any) -> Weights:
    if not view.settings[NETWORK]:
        raise ValueError("this seat has no network")
    return int(view.settings[NETWORK])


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


def _float_units(layer: _Layer, below: Any) -> Any:
    builder, zero = layer.builder, below.type(None)
    active = builder.select(builder.fcmp_ordered(">", below, zero), below, zero)
    # Spreading a value over a vector is free when it comes from memory.
    kept = _unforeseen(builder, cgutils.alloca_once_value(builder, active))
    values = [builder.load(builder.gep(kept, [_INDEX(at)])) for at in range(layer.inputs)]
    return layer.add([layer.row(layer.inputs), *layer.sums(layer.terms(values))])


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


def evaluator(shape: Shape) -> tuple[Any, Any]:
    """The two halves of a network of this shape, for kernels to call.

    `begin(weights, amounts, rows)` takes the first amounts, and the facts, of a situation.
    `finish(weights, begun, amounts, rows)` takes the rest, of a move, and gives all outputs. Those
    of whole numbers are in units of UNIT squared.
    """
    element = _SHORT if shape.whole else _FLOAT
    vector = ir.VectorType(element, shape.widths[0])
    begun_type = types.UniTuple(_UnitsType(vector), 2)
    outputs_type = types.UniTuple(types.int64 if shape.whole else types.float32, shape.widths[-1])

    def read(context: Any, builder: Any, kinds: Any, args: Any) -> tuple[_Layer, Any, Any]:
        """The first layer, the amounts as floats, and the rows that the facts pick."""
        given = zip(cgutils.unpack_tuple(builder, args[-2]), kinds[-2], strict=True)
        values = [context.cast(builder, each, kind, types.float32) for each, kind in given]
        start = builder.inttoptr(args[0], element.as_pointer())
        if values:
            start = _unforeseen(builder, start, builder.bitcast(values[0], _INDEX))
        layer = _Layer(builder, start, shape.amounts + shape.rows, shape.widths[0])
        facts = cgutils.unpack_tuple(builder, args[-1])
        return layer, values, [layer.row(builder.add(at, at.type(shape.amounts))) for at in facts]

    @intrinsic
    def begin(typing_context: Any, weights: Any, amounts: Any, rows: Any) -> Any:
        def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
            layer, values, picked = read(context, builder, signature.args, args)
            sums = layer.sums(layer.terms(values))
            # A move's first amounts complete the last sum.
            unfinished = sums.pop() if len(values) % _TERMS_PER_SUM else vector(None)
            finished = layer.add([layer.row(layer.inputs), *sums, *picked])
            return context.make_tuple(builder, begun_type, [finished, unfinished])

        return begun_type(types.int64, amounts, rows), generate

    @intrinsic
    def finish(typing_context: Any, weights: Any, begun: Any, amounts: Any, rows: Any) -> Any:
        def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
            layer, values, picked = read(context, builder, signature.args, args)
            finished, unfinished = cgutils.unpack_tuple(builder, args[1])
            shared = shape.amounts - len(values)
            terms, wanting = layer.terms(values, shared), -shared % _TERMS_PER_SUM
            sums = [layer.add([unfinished, *terms[:wanting]]), *layer.sums(terms[wanting:])]
            units = layer.add([finished, *sums, *picked])
            if shape.whole:
                outputs = [_whole_output(layer.followed_by(1), units)]
            else:
                for width in shape.widths[1:]:
                    layer = layer.followed_by(width)
                    units = _float_units(layer, units)
                outputs = [builder.extract_element(units, _INDEX(at)) for at in range(layer.width)]
            return context.make_tuple(builder, outputs_type, outputs)

        return outputs_type(types.int64, begun_type, amounts, rows), generate

    return begin, finish
