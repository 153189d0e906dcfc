"""Compiled code is reused, and never when stale. Tried on a tiny package around the real `jit`."""

import ast
import os
import re
import shutil
import subprocess
import sys
from functools import cache
from pathlib import Path

import pytest

import simcore
from simcore.jit import LOOKS_INSIDE

CORE = Path(simcore.__file__).parent
KERNEL = "from simcore.jit import kernel\n{}\n@kernel\ndef {}():\n    return {}\n"
IMPORTS = "from simcore.above import tens\nfrom simcore.game.beside import ones"
PROBE = "from simcore.game.caller import total; print(total(), len(total.stats.cache_hits))"
COUNTING = """
from simcore.jit import kernel, kernel_apart
@kernel_apart
def down_from(number):
    if number == 0:
        return 0
    print(number)
    return number + down_from(number - 1)
@kernel
def ones():
    return down_from(3)
"""
APART = """
from simcore.jit import kernel, kernel_apart
@kernel_apart
def digits(unused, number):
    return len(range(number)) * 1111
@kernel
def first_call(number):
    return digits(0, number) + digits(0, 1)
"""
MAKER = """
from simcore.jit import kernel
def doubled(step):
    @kernel
    def twice():
        return 2 * step()
    return twice
"""
UNEQUAL = """
from simcore.jit import kernel
@kernel
def is_unequal(number):
    return int(number != number)
"""
COMPILED, LOADED = 0, 1


class TinyCore:
    def __init__(self, root):
        self.root, self.package, self.home = root, root / "simcore", root / "home"
        (self.package / "game").mkdir(parents=True)
        for name in ("jit.py", "numba_kernels.py"):
            shutil.copy(CORE / name, self.package)
        self.write("__init__.py", "")
        self.write("above.py", KERNEL.format("", "tens", 10))
        self.write("game/__init__.py", "")
        self.write("game/beside.py", KERNEL.format("", "ones", 1))
        self.write("game/caller.py", KERNEL.format(IMPORTS, "total", "tens() + ones()"))

    def write(self, name, text):
        (self.package / name).parent.mkdir(exist_ok=True)
        (self.package / name).write_text(text)

    def run(self, probe=PROBE, **settings):
        """The kernel's answer in a new process, and whether it was compiled or loaded."""
        kept = {key: text for key, text in os.environ.items() if not key.startswith("NUMBA_")}
        homes = {"HOME": str(self.home), "XDG_CACHE_HOME": str(self.home / "cache")}
        command = [sys.executable, "-B", "-c", probe]
        printed = subprocess.check_output(command, cwd=self.root, env=kept | homes | settings)
        return tuple(map(int, printed.split()))


@pytest.fixture
def core(tmp_path):
    return TinyCore(tmp_path)


def test_a_changed_callee_is_never_run_stale(core):
    assert core.run() == (11, COMPILED)
    core.write("game/strategies/new.py", "# A change below the engine leaves it compiled.")
    assert core.run() == (11, LOADED)
    core.write("game/beside.py", KERNEL.format("", "ones", 2))
    assert core.run() == (12, COMPILED)
    core.write("above.py", KERNEL.format("", "tens", 20))
    assert core.run() == (22, COMPILED)
    assert core.run(NUMBA_BOUNDSCHECK="1") == (22, COMPILED)


def test_kernels_that_one_function_makes_are_kept_apart_and_follow_what_they_enclose(core):
    core.write("maker.py", MAKER)
    probe = (
        "from simcore.game.caller import ones, tens; from simcore.maker import doubled; "
        "made = doubled(ones), doubled(tens), doubled(doubled(ones)), doubled(doubled(tens)); "
        "print(*(each() for each in made), sum(len(each.stats.cache_hits) for each in made))"
    )
    assert core.run(probe) == (2, 20, 4, 40, 0)
    assert core.run(probe) == (2, 20, 4, 40, 4)
    core.write("game/beside.py", KERNEL.format("", "ones", 3))
    assert core.run(probe) == (6, 20, 12, 40, 2)


def test_an_unwritable_package_falls_back_to_the_users_cache_and_then_to_none(core):
    # A file in a folder's place stops even root, whom permissions would not.
    core.write("__pycache__", "")
    assert core.run() == (11, COMPILED)
    assert list(core.home.rglob("caller.total*.nbc"))
    assert core.run() == (11, LOADED)
    shutil.rmtree(core.home)
    core.home.write_text("")
    assert core.run() == (11, COMPILED)
    assert not list(core.root.rglob("*.nbc"))


def test_only_what_python_calls_becomes_machine_code_and_the_rest_is_kept_as_parts(core):
    def kept(form):
        return {
            file.name.partition("-")[0]: file.stat().st_mtime_ns
            for file in core.root.rglob(f"*.{form}.nbc")
        }

    core.run()
    parts = kept("part")
    assert set(parts) == {"above.tens", "beside.ones", "caller.total"}
    assert set(kept("whole")) == {"caller.total"}
    assert core.run("from simcore.above import tens; print(tens())") == (10,)
    assert set(kept("whole")) == {"caller.total", "above.tens"}
    assert kept("part") == parts


def test_a_kernel_may_call_itself_and_print(core):
    core.write("game/beside.py", COUNTING)
    assert core.run() == (3, 2, 1, 16, COMPILED)
    assert core.run() == (3, 2, 1, 16, LOADED)


def test_a_users_function_never_runs_a_kernels_private_copy_of_a_helper(core):
    """The optimiser may have changed that copy's arguments."""
    core.write("game/apart.py", APART)
    probe = (
        "import numba; from simcore.game.apart import digits, first_call; "
        "print(first_call(2), numba.njit(lambda number: digits(7, number))(5))"
    )
    assert core.run(probe) == core.run(probe) == (3333, 5555)


@pytest.mark.parametrize("option", ["forceinline", "fastmath"])
def test_a_kernel_takes_no_option_from_the_function_that_first_calls_it(core, option):
    """Under fastmath, no number is taken to be unequal to itself."""
    core.write("game/unequal.py", UNEQUAL)
    probe = (
        "import numba; from simcore.game.unequal import is_unequal; nan = float('nan'); "
        f"numba.njit(lambda number: is_unequal(number), {option}=True)(nan); "
        "print(is_unequal(nan))"
    )
    assert core.run(probe) == (1,)


def test_the_address_of_a_large_array_is_never_kept(core):
    large = "import numpy\nLARGE = numpy.ones(200_000, int)"
    core.write("game/beside.py", KERNEL.format(large, "ones", "LARGE[-1]"))
    assert core.run() == core.run() == (11, COMPILED)


def one_bit_flipped(data):
    middle = len(data) // 2
    return data[:middle] + bytes([data[middle] ^ 1]) + data[middle + 1 :]


@pytest.mark.verify
def test_a_damaged_cache_is_rebuilt(core):
    core.run()
    for damage in (
        lambda data: b"",
        lambda data: data[:-9],
        lambda data: bytes(len(data)),
        one_bit_flipped,
    ):
        for file in core.root.rglob("*.nbc"):
            file.write_bytes(damage(file.read_bytes()))
        assert core.run() == (11, COMPILED)
    assert core.run() == (11, LOADED)


def test_only_two_files_import_numbas_private_modules():
    private = re.compile(r"^\s*(from|import) numba\.(?!extending\b)", re.MULTILINE)
    files = [*CORE.rglob("*.py"), *CORE.with_name("analysis").rglob("*.py")]
    users = [file.name for file in files if private.search(file.read_text("utf-8"))]
    assert sorted(users) == ["numba_insides.py", "numba_kernels.py"]


def file_of(module):
    path = CORE.parent.joinpath(*module.split("."))
    return path / "__init__.py" if path.is_dir() else path.with_suffix(".py")


@cache
def imports_of(file):
    return [*imported_files(file)]


def imported_files(file):
    for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (file_of(alias.name) for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, f"{file} has a relative import, which this test cannot follow"
            for alias in node.names:
                submodule = file_of(f"{node.module}.{alias.name}")
                yield submodule if submodule.exists() else file_of(node.module)


def reached_from(file):
    reached, waiting = set(), [file]
    while waiting:
        if (each := waiting.pop()) not in reached and each.is_relative_to(CORE):
            reached.add(each)
            waiting.extend(imports_of(each))
    return reached


def test_kernels_import_only_from_their_own_folder_and_those_above():
    """Those are the folders whose sources name a kernel's cache."""
    with_kernels = [file for file in CORE.rglob("*.py") if b"\n@kernel" in file.read_bytes()]
    assert len(with_kernels) > 20
    for file in with_kernels:
        assert file.name != "__init__.py", f"{file} would be cached with its parent's folder"
        watched = [*file.parents]
        for beside in LOOKS_INSIDE.get(file.parent.name, ()):
            watched += [folder := file.parents[1] / beside, *folder.parents]
        unwatched = [each for each in reached_from(file) if each.parent not in watched]
        assert not unwatched, f"{file} would not be compiled again when these change"
