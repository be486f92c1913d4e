"""Runs a program as machine code, which LLVM makes."""

import array as arrays
import ctypes
import mmap
import struct
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from typing import Any

import llvmlite
import llvmlite.binding as llvm

from ...cache import fetch, keep, key_of
from ...interrupts import interruptibly
from ..ir.nodes import Array, BadAccess, Expr, Function, Program
from .blocks import Block, Blocks
from .engines import Items
from .layout import Layout, format_of
from .to_llvm import to_llvm

_ENTRY = ctypes.CFUNCTYPE(None, ctypes.c_void_p, ctypes.c_void_p)
_ENTRY_WITH_THE_GIL = ctypes.PYFUNCTYPE(None, ctypes.c_void_p, ctypes.c_void_p)
_NOWHERE = ctypes.create_string_buffer(128)  # where an empty buffer lies, so that a checked access to it is safe
_PASSES = 2  # part of the cache's key: raise it when they change
_SECONDS_FOR_A_LINE = 0.00015
_MOST_LINES_OPTIMISED = 60_000  # beyond this, optimising would take minutes


@cache
def _processor() -> tuple[str, str]:
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    try:
        return llvm.get_host_cpu_name(), llvm.get_host_cpu_features().flatten()
    except RuntimeError:
        return llvm.get_host_cpu_name(), ""


class NativeCode:
    """A program's machine code, which any number of engines may share."""

    def __init__(self, program: Program, optimised: bool = True) -> None:
        self.program = program
        self.layout = Layout(program)
        self.assembly = to_llvm(program, self.layout, can_deposit_bits="+bmi2" in _processor()[1])
        self._level = 2 if optimised and self.assembly.count("\n") <= _MOST_LINES_OPTIMISED else 0
        made_by = llvmlite.__version__, llvm.get_process_triple(), *_processor()
        self._key = key_of(made_by, _PASSES, self._level, self.assembly)
        self._object = fetch(self._key)
        self._entries: dict[str, Any] = {}
        self._lock = threading.Lock()

    @property
    def seconds_to_compile(self) -> float:
        """An estimate."""
        return 0.0 if self._object else self.assembly.count("\n") * _SECONDS_FOR_A_LINE

    def entries(self) -> dict[str, Any]:
        with self._lock:
            if not self._entries:
                if not self._object:
                    self._object = interruptibly(partial(_compiled, self.assembly, self._level))
                    keep(self._key, self._object)
                self._loader = llvm.create_mcjit_compiler(llvm.parse_assembly(""), _target(0))
                self._loader.add_object_file(llvm.ObjectFileRef.from_data(self._object))
                self._loader.finalize_object()
                self._entries = {
                    name: _ENTRY(self._loader.get_function_address(f"entry_{name}")) for name in self.program.entries
                }
            return self._entries


def _target(level: int) -> Any:
    cpu, features = _processor()
    return llvm.Target.from_triple(llvm.get_process_triple()).create_target_machine(cpu, features, opt=level, jit=True)


def _compiled(assembly: str, level: int) -> bytes:
    target, module = _target(level), llvm.parse_assembly(assembly, llvm.create_context())
    module.triple, module.data_layout = target.triple, str(target.target_data)
    module.verify()
    tuning = llvm.create_pipeline_tuning_options(speed_level=level)
    tuning.loop_vectorization = tuning.slp_vectorization = tuning.loop_interleaving = False
    passes = llvm.create_pass_builder(target, tuning)
    (passes.getModulePassManager() if level else _tidying()).run(module, passes)
    code: bytes = target.emit_object(module)
    return code


def _tidying() -> Any:
    """LLVM's own passes for level 0 inline, which doubles the code. These only shrink it."""
    manager = llvm.create_new_module_pass_manager()
    manager.add_sroa_pass()
    manager.add_simplify_cfg_pass()
    return manager


def _run(code: NativeCode, entry: str, memory: object, buffer: object, outside: object) -> None:
    """Its arguments keep the machine code and the memory alive, even once nobody waits for the call."""
    code.entries()[entry](memory, buffer)


def _pages(size: int) -> memoryview:
    """Those that are never used cost nothing."""
    try:
        return memoryview(mmap.mmap(-1, size + 8, access=mmap.ACCESS_COPY))[:size]
    except (OSError, OverflowError):
        raise MemoryError from None


def _format_of_a_word(value: Expr | None) -> str:
    return "Q" if value and value.wide else "q"


class _LongSets:
    """Shared sets of cards, where each takes several words."""

    def __init__(self, size: int, item_size: int) -> None:
        self.memory, self._item_size = bytearray(size * item_size), item_size
        self._starts = range(0, size * item_size, item_size)

    def __iter__(self) -> Iterator[int]:
        return map(self._set_at, self._starts)

    def __getitem__(self, index: Any) -> Any:
        starts = self._starts[index]
        return list(map(self._set_at, starts)) if isinstance(index, slice) else self._set_at(starts)

    def __setitem__(self, index: int, value: int) -> None:
        start = self._starts[index]
        self.memory[start : start + self._item_size] = value.to_bytes(self._item_size, sys.byteorder)

    def _set_at(self, start: int) -> int:
        return int.from_bytes(self.memory[start : start + self._item_size], sys.byteorder)


class NativeEngine:
    name = "native"

    def __init__(self, code: NativeCode) -> None:
        self._code = code
        code.entries()
        self._layout = code.layout
        self._blocks = Blocks(code.program)
        self._shared: dict[Array, Any] = {}  # the host holds on to these, so they outlast the rest of the memory
        self._allocate()

    def _allocate(self) -> None:
        layout, program = self._layout, self._code.program
        self._bytes = _pages(layout.size)
        self._memory = (ctypes.c_int64 * (layout.size // 8)).from_buffer(self._bytes)
        longest = max(layout.argument_offsets(function.parameters)[-1] for function in program.entries.values())
        self._buffer = ctypes.create_string_buffer(max(longest, layout.wide_size))
        self._addresses = ctypes.addressof(self._memory), ctypes.addressof(self._buffer)
        self._block = self._bytes[: layout.block_size]
        self._outside: dict[Array | str, memoryview] = {}
        self._move_to("snapshots", _pages(program.snapshots * layout.block_size), layout.block_size)
        for array in program.arrays:
            if array.storage == "buffer":
                self._move_to(array, memoryview(self._shared.get(array, b"")).cast("B"), layout.item_size[array])

    def _move_to(self, thing: Array | str, memory: memoryview, item_size: int) -> None:
        self._outside[thing], slot = memory, self._layout.offsets[thing] // 8
        self._memory[slot] = ctypes.addressof(ctypes.c_char.from_buffer(memory) if memory else _NOWHERE)
        self._memory[slot + 1] = len(memory) // (item_size or 1)

    def _grow(self, thing: Array | str, items: int, item_size: int) -> None:
        old, new = self._outside[thing][: items * item_size], _pages(items * item_size)
        new[: len(old)] = old
        self._move_to(thing, new, item_size)

    def resize(self, buffer: Array, size: int) -> None:
        self._grow(buffer, size, self._layout.item_size[buffer])

    def lend(self, buffer: Array, memory: Any) -> None:
        self._move_to(buffer, memoryview(memory).cast("B"), self._layout.item_size[buffer])

    def share(self, buffer: Array, size: int) -> Items:
        item_size = self._layout.item_size[buffer]
        items: Items
        if item_size > 8:
            items = sets = _LongSets(size, item_size)
            self._shared[buffer] = sets.memory
        else:
            form = "Q" if buffer.wide else format_of(buffer)
            items = self._shared[buffer] = arrays.array(form, bytes(size * item_size))
        self.lend(buffer, self._shared[buffer])
        return items

    def reserve_snapshots(self, count: int) -> None:
        if count * self._layout.block_size > len(self._outside["snapshots"]):
            self._grow("snapshots", count, self._layout.block_size)

    def call(self, entry: Callable[..., object], *arguments: int) -> int:
        function = self._code.program.entries[entry.__name__]
        self._pack(function, *arguments)
        try:
            interruptibly(partial(_run, self._code, entry.__name__, self._memory, self._buffer, self._outside))
        except BaseException:
            self._allocate()  # the call may still be running in the old memory
            raise
        self._check_accesses()
        return self._read(ctypes.addressof(self._buffer), function.result)

    def caller(self, entry: Callable[..., object], keeps_the_gil: bool = False) -> Callable[..., int]:
        function, is_checked = self._code.program.entries[entry.__name__], self._code.program.checks_accesses
        run = self._code.entries()[entry.__name__]
        run = ctypes.cast(run, _ENTRY_WITH_THE_GIL) if keeps_the_gil else run

        def call_with_long_sets(*arguments: int) -> int:
            self._pack(function, *arguments)
            run(*self._addresses)
            self._check_accesses()
            return self._read(self._addresses[1], function.result)

        if any(self._layout.value_size(value) > 8 for value in (*function.parameters, function.result)):
            return call_with_long_sets
        pack = struct.Struct("".join(map(_format_of_a_word, function.parameters))).pack_into
        unpack, has_result = struct.Struct(_format_of_a_word(function.result)).unpack_from, bool(function.result)

        def call(*arguments: int) -> int:
            pack(self._buffer, 0, *arguments)
            run(*self._addresses)
            if is_checked:
                self._check_accesses()
            return unpack(self._buffer)[0] if has_result else 0

        return call

    def _pack(self, function: Function, *arguments: int) -> None:
        size, packed = self._layout.value_size, zip(function.parameters, arguments, strict=True)
        self._buffer.raw = b"".join(
            [value.to_bytes(size(like), sys.byteorder, signed=not like.wide) for like, value in packed]
        )

    def _check_accesses(self) -> None:
        if array := self._memory[self._layout.offsets["bad access"] // 8]:
            self._allocate()
            raise BadAccess(self._code.program.arrays[array - 1].name)

    def _read(self, address: int, like: Expr | None) -> int:
        data = ctypes.string_at(address, self._layout.value_size(like))
        return int.from_bytes(data, sys.byteorder, signed=not (like and like.wide))

    def _whole(self, array: Array | None) -> memoryview:
        """With None, the snapshots."""
        if array is None or array.storage == "buffer":
            return self._outside[array or "snapshots"]
        first = self._layout.offsets[array]
        return self._bytes[first : first + array.size * self._layout.item_size[array]]

    def _cells(self, array: Array, start: int, count: int | None) -> memoryview:
        whole, size = self._whole(array), self._layout.item_size[array]
        end = len(whole) if count is None else (start + count) * size
        if not 0 <= start * size <= end <= len(whole):
            raise IndexError(array.name)
        return whole[start * size : end]

    def get(self, array: Array, start: int = 0, count: int | None = None) -> list[int]:
        return self._layout.decode(array, self._cells(array, start, count))

    def put(self, array: Array, values: Sequence[int], start: int = 0) -> None:
        self._cells(array, start, len(values))[:] = self._layout.encode(array, values)

    def dump(self, array: Array | None, count: int) -> Any:
        size = self._layout.item_size[array] if array else self._layout.block_size
        return bytes(self._whole(array)[: count * size])

    def load(self, array: Array | None, dumped: Any) -> None:
        self._whole(array)[: len(dumped)] = dumped

    def block(self) -> Block:
        return self._block.tobytes()

    def use_block(self, block: Block) -> None:
        self._block[:] = self._blocks.as_bytes(block) if isinstance(block, list) else block
