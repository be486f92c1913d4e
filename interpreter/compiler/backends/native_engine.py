"""Runs a program as machine code, which LLVM makes."""

import ctypes
import mmap
import sys
import threading
from collections.abc import Callable, Sequence
from functools import cache, partial
from typing import Any

import llvmlite
import llvmlite.binding as llvm

from ...cache import fetch, keep, key_of
from ...interrupts import interruptibly
from ..ir.nodes import Array, BadAccess, Expr, Function, Program
from .layout import Layout
from .to_llvm import to_llvm

_ENTRY = ctypes.CFUNCTYPE(None, ctypes.c_void_p, ctypes.c_void_p)
_CALLBACK = ctypes.CFUNCTYPE(ctypes.c_int64, ctypes.c_void_p)
_PASSES = 1  # part of the cache's key: raise it when they change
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
    passes.getModulePassManager().run(module, passes)
    code: bytes = target.emit_object(module)
    return code


def _run(code: NativeCode, entry: str, memory: object, buffer: object) -> None:
    """Its arguments keep the machine code and the memory alive, even once nobody waits for the call."""
    code.entries()[entry](memory, buffer)


class NativeEngine:
    name = "native"

    def __init__(self, code: NativeCode) -> None:
        self._code = code
        code.entries()
        self._layout = code.layout
        self._callbacks: dict[Function, Any] = {}
        self._allocate()

    def _allocate(self) -> None:
        layout, functions = self._layout, self._code.program.entries.values()
        pages = mmap.mmap(-1, layout.size + 8, access=mmap.ACCESS_COPY)  # those that are never used cost nothing
        self._memory = (ctypes.c_int64 * (layout.size // 8 + 1)).from_buffer(pages)
        self._bytes = memoryview(self._memory).cast("B")
        longest = max(layout.argument_offsets(function.parameters)[-1] for function in functions)
        self._buffer = ctypes.create_string_buffer(max(longest, layout.wide_size))

    def call(self, entry: Callable[..., object], *arguments: int) -> int:
        program, size = self._code.program, self._layout.value_size
        function = program.entries[entry.__name__]
        packed = zip(function.parameters, arguments, strict=True)
        self._buffer.raw = b"".join(
            [value.to_bytes(size(like), sys.byteorder, signed=not like.wide) for like, value in packed]
        )
        try:
            interruptibly(partial(_run, self._code, entry.__name__, self._memory, self._buffer))
        except BaseException:
            self._allocate()  # the call may still be running in the old memory
            raise
        if array := self._memory[self._layout.offsets["bad access"] // 8]:
            self._allocate()
            raise BadAccess(program.arrays[array - 1].name)
        return self._read(ctypes.addressof(self._buffer), function.result)

    def _read(self, address: int, like: Expr | None) -> int:
        data = ctypes.string_at(address, self._layout.value_size(like))
        return int.from_bytes(data, sys.byteorder, signed=not (like and like.wide))

    def _cells(self, array: Array, start: int, count: int) -> memoryview:
        if not 0 <= start <= start + count <= array.size:
            raise IndexError(array.name)
        size = self._layout.item_size[array]
        first = self._layout.offsets[array] + start * size
        return self._bytes[first : first + count * size]

    def get(self, array: Array, start: int = 0, count: int | None = None) -> list[int]:
        return self._layout.decode(array, self._cells(array, start, array.size - start if count is None else count))

    def put(self, array: Array, values: Sequence[int], start: int = 0) -> None:
        self._cells(array, start, len(values))[:] = self._layout.encode(array, values)

    def supply(self, supplied: Function, function: Callable[..., Any]) -> None:
        if supplied in self._layout.offsets:
            callback = _CALLBACK(lambda buffer: function(*self._unpacked(buffer, supplied.parameters)) or 0)
            self._callbacks[supplied] = callback
            self._memory[self._layout.offsets[supplied] // 8] = ctypes.cast(callback, ctypes.c_void_p).value or 0

    def dump(self, array: Array | None, count: int) -> Any:
        first = self._layout.offsets[array or "snapshots"]
        size = self._layout.item_size[array] if array else self._layout.block_size
        return bytes(self._bytes[first : first + count * size])

    def load(self, array: Array | None, dumped: Any) -> None:
        first = self._layout.offsets[array or "snapshots"]
        self._bytes[first : first + len(dumped)] = dumped

    def _unpacked(self, buffer: int, parameters: Sequence[Expr]) -> list[int]:
        offsets = self._layout.argument_offsets(parameters)
        return [self._read(buffer + at, like) for like, at in zip(parameters, offsets, strict=False)]

    def block(self) -> list[int]:
        return [value for array in self._code.program.offsets for value in self.get(array)]

    def use_block(self, block: list[int]) -> None:
        if not any(block):
            ctypes.memset(self._memory, 0, self._layout.block_size)
            return
        for array, offset in self._code.program.offsets.items():
            self.put(array, block[offset : offset + array.size])
