"""Compiles kernels as a C compiler would: each to a part, and parts together to machine code.

numba would optimise every function, make machine code of it and wrap it for Python, and then do
all that again in each caller. Here only a kernel that Python calls gets so far.
Like `numba_insides.py`, this uses numba's private parts.
"""

import gc
import hashlib
import pickle
import sys
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path
from typing import Any, ClassVar, NamedTuple

import llvmlite.binding as llvm
from numba import types
from numba.core import (
    cgutils,
    codegen,
    compiler,
    event,
    registry,
    serialize,
    sigutils,
    typed_passes,
    typing,
    untyped_passes,
)
from numba.core.compiler_lock import global_compiler_lock
from numba.core.runtime import rtsys

unsaved: list[OSError] = []
"""Why compiled code could not be kept. Play goes on without."""

_CHECKSUM_BYTES = 4
_OPTIONS = {"nopython": True, "nogil": True, "error_model": "numpy", "_nrt": False}
_OPTIONS |= {"fastmath": False, "forceinline": False}  # else they come from the first caller
_NEEDLESS_PASSES = (  # for `with`, inner functions, arithmetic on arrays and `inspect_types`
    untyped_passes.WithLifting,
    untyped_passes.InlineClosureLikes,
    typed_passes.NopythonRewrites,
    typed_passes.AnnotateTypes,
)
_OPTIMISATION = 2  # 3 compiles for longer, and plays no faster


def _checksum(data: bytes) -> bytes:
    return zlib.crc32(data).to_bytes(_CHECKSUM_BYTES)


def load_checked(file: Path | None) -> Any:
    """None for a damaged file too. numba's own cache would fail on it for ever, or run it."""
    try:
        stored = file.read_bytes() if file else b""
    except OSError:
        return None
    checksum, data = stored[:_CHECKSUM_BYTES], stored[_CHECKSUM_BYTES:]
    return pickle.loads(data) if data and checksum == _checksum(data) else None


def save_checked(file: Path | None, content: Any) -> None:
    if file is None:
        return
    data = serialize.dumps(content)
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(_checksum(data) + data)
    except OSError as error:
        unsaved.append(error)
        with suppress(OSError):
            file.unlink()


@contextmanager
def _without_collections() -> Iterator[None]:
    """numba makes millions of objects, and each full collection would go through them all."""
    collecting = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if collecting:
            gc.enable()


class _Code(NamedTuple):
    bitcode: bytes
    inlined: bool
    environment: Any
    has_addresses: bool
    """Of large arrays. They hold for this process only."""


@dataclass(eq=False)
class _Part:
    """A kernel for one signature. To numba it is a library that callers link."""

    signature: Any
    descriptor: Any
    code: dict[str, _Code]
    """Its own, and that of all the kernels below it, by symbol."""

    _reload_init: ClassVar[frozenset[Any]] = frozenset()

    def _ensure_finalized(self) -> None:
        pass

    def _get_module_for_linking(self) -> Any:
        """For a user's function."""
        module = self.linked(entry=None)
        for function in _defined(module):
            function.linkage = "linkonce_odr"
        return module

    def linked(self, entry: str | None) -> Any:
        """As one LLVM module. The entry is never copied into its caller."""
        module, *others = (llvm.parse_bitcode(each.bitcode) for each in self.code.values())
        for other in others:
            module.link_in(other)
        for name, code in self.code.items():
            inlining = "alwaysinline" if code.inlined and name != entry else "noinline"
            module.get_function(name).add_function_attribute(inlining)
        return module

    def closed(self) -> Any:
        """Linked, with all but its own function hidden, so that LLVM may change their arguments."""
        entry = self.descriptor.mangled_name
        module = self.linked(entry)
        for function in _defined(module):
            if function.name != entry:
                # Under its old name, it would be run in place of a later module's own copy.
                function.name, function.linkage = f"{function.name}.hidden", "internal"
        return module


def _defined(module: Any) -> Iterator[Any]:
    return (each for each in module.functions if not each.is_declaration)


class _Library(codegen.JITCodeLibrary):
    """Optimises a part once, and a whole once. numba adds rounds for its reference counts."""

    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self._codegen._data_layout

    def simplify(self, module: Any) -> None:
        for function in _defined(module):
            builder = self._codegen._pass_builder()
            builder.getFunctionPassManager().run(function, builder)
        sweep = llvm.create_new_module_pass_manager()
        sweep.add_global_dead_code_eliminate_pass()  # such as the address of each callee
        sweep.run(module, self._codegen._pass_builder())

    def _optimize_final_module(self) -> None:
        builder = self._codegen._pass_builder(opt=_OPTIMISATION)
        builder.getModulePassManager().run(self._final_module, builder)


def _store(
    context: Any, builder: Any, kind: Any, value: Any, place: Any, align: Any = None
) -> None:
    """numba stores a record as an array of bytes, which LLVM would copy one by one."""
    if isinstance(kind, types.Record):
        cgutils.raw_memmove(builder, place, value, cgutils.intp_t(kind.size), 1)
    else:
        context.pack_value(builder, kind, value, place, align)


class _Pipeline(compiler.CompilerBase):
    def define_pipelines(self) -> list[Any]:
        # numba numbers functions as it meets them, so symbols of two processes could clash.
        self.state.func_id.unique_id = int(self.state.library.name, 16)
        passes = compiler.DefaultPassBuilder.define_nopython_pipeline(self.state)
        passes.passes = [each for each in passes.passes if each[0] not in _NEEDLESS_PASSES]
        return [passes]


class _MachineCodeCache:
    """What a dispatcher asks of its cache."""

    def __init__(self, kernel: "Kernel") -> None:
        self._kernel, self.cache_path = kernel, kernel.folder

    def load_overload(self, signature: Any, context: Any) -> Any:
        """Without `context.refresh()`, which is slow and serves only compiling."""
        stored = load_checked(self._kernel.file(signature, "whole"))
        return stored and compiler.CompileResult._rebuild(context, *stored)

    def save_overload(self, signature: Any, compiled: Any) -> None:
        if not compiled.library.has_dynamic_globals:
            save_checked(self._kernel.file(signature, "whole"), compiled._reduce())


def enclosed_by(function: Any) -> list[Any]:
    return [cell.cell_contents for cell in function.__closure__ or ()]


class Kernel(registry.CPUDispatcher):
    """Compiles on first use. Kernels never allocate, so they go without reference counts."""

    def __init__(self, function: Any, inlined: bool, folder: Path | None) -> None:
        super().__init__(function, targetoptions=_OPTIONS)
        self.folder, self._inlined = folder, inlined
        self._name = f"{function.__module__.rpartition('.')[2]}.{function.__name__}"
        self._parts: dict[Any, _Part] = {}
        self._cache = _MachineCodeCache(self)
        self._compiler.compile = self._machine_code

    def __reduce__(self) -> str:
        return self.py_func.__qualname__

    @cached_property
    def _identity(self) -> tuple[Any, ...]:
        """Tells apart the kernels that one function makes, by what each encloses."""
        function = self.py_func
        enclosed = [
            each._identity if isinstance(each, Kernel) else serialize.dumps(each)
            for each in enclosed_by(function)
        ]
        return function.__module__, function.__code__.co_firstlineno, *enclosed

    def _digest(self, signature: Any) -> str:
        """The source is left to the folder's name."""
        arguments, returned = sigutils.normalize_signature(signature)
        machine = self.targetctx.codegen().magic_tuple()
        key = sys.implementation.cache_tag, machine, self._identity, *arguments, returned
        return hashlib.sha256(" ".join(map(str, key)).encode()).hexdigest()[:16]

    def file(self, signature: Any, form: str) -> Path | None:
        return self.folder and self.folder / f"{self._name}-{self._digest(signature)}.{form}.nbc"

    @property
    def is_missing_from_cache(self) -> bool:
        """For every signature. Never so where there is no cache."""
        return self.folder is not None and not any(self.folder.glob(f"{self._name}-*.whole.nbc"))

    def get_call_template(self, arguments: Any, keywords: Any) -> Any:
        """Types a call from compiled code. numba would compile anew for each constant in it."""
        parameters, arguments = self.fold_argument_types(arguments, keywords)
        arguments, name = tuple(map(types.unliteral, arguments)), self._name
        signatures = [self._part(arguments).signature]
        return typing.make_concrete_template(name, name, signatures), parameters, arguments, {}

    def get_overload(self, arguments: Any) -> _Part:
        """The key by which numba finds how to lower that call."""
        return self._part(tuple(arguments))

    @global_compiler_lock
    def _part(self, signature: Any) -> _Part:
        if signature not in self._parts:
            file = self.file(signature, "part")
            part = load_checked(file) or self._lowered(signature, file)
            self.targetctx.insert_user_function(part, part.descriptor, [part])
            self._parts[signature] = part
        return self._parts[signature]

    @_without_collections()
    def _lowered(self, signature: Any, file: Path | None) -> _Part:
        flags = self.targetdescr.options.parse_as_flags(compiler.Flags(), _OPTIONS)
        flags.no_compile = flags.no_cpython_wrapper = flags.no_cfunc_wrapper = True
        library = _Library(self.targetctx.codegen(), self._digest(signature))
        arguments, returned = sigutils.normalize_signature(signature)
        context = self.targetctx.subtarget(pack_value=partial(_store, self.targetctx))
        pipeline = _Pipeline(self.typingctx, context, library, arguments, returned, flags, {})
        told = event.trigger_event("numba:compile", {"dispatcher": self, "args": arguments})
        with told, self._compiling_counter:  # by which numba knows a kernel that calls itself
            lowered = pipeline.compile_extra(self.py_func)
            module, below = library._final_module, dict[str, _Code]()
            library.simplify(module)
            for called in dict.fromkeys(library._linking_libraries):
                if isinstance(called, _Part):
                    below |= called.code
                elif called is not rtsys.library:  # but one of numba's own, such as `min`
                    module.link_in(called._get_module_for_linking(), preserve=True)
        library._finalize_dynamic_globals()
        own = _Code(
            module.as_bitcode(), self._inlined, lowered.environment, bool(library._dynamic_globals)
        )
        descriptor = lowered.fndesc
        descriptor.typemap = descriptor.calltypes = None
        part = _Part(lowered.signature, descriptor, {descriptor.mangled_name: own} | below)
        if not any(each.has_addresses for each in part.code.values()):
            save_checked(file, part)
        return part

    def _machine_code(self, arguments: Any, returned: Any) -> Any:
        """With a wrapper for Python."""
        part = self._part(tuple(arguments) if returned is None else returned(*arguments))
        self.targetctx.refresh()
        descriptor, context = part.descriptor, self.targetctx.subtarget(enable_nrt=False)
        environment = part.code[descriptor.mangled_name].environment
        library = _Library(context.codegen(), descriptor.qualname)
        library.enable_object_caching()
        library.add_llvm_module(part.closed())
        with context.push_code_library(library):
            context.create_cpython_wrapper(library, descriptor, environment, None, release_gil=True)
        entry_point = context.get_executable(library, descriptor, environment)
        for each in part.code.values():  # for a `print`, while debugging
            library.codegen.set_env(each.environment.env_name, each.environment)
        return compiler.compile_result(
            typing_context=self.typingctx,
            target_context=context,
            entry_point=entry_point,
            signature=part.signature,
            objectmode=False,
            lifted=(),
            fndesc=descriptor,
            library=library,
            environment=environment,
            metadata={},
        )
