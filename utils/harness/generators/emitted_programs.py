"""The side of a test program that the emitter builds; programs.py says what it does."""

from __future__ import annotations

import contextlib
import ctypes
import functools
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

from harness.library import Core, Handle, Operand, load
from harness.signatures import Array, CRecord, Record, Scalar, Signature, Type
from harness.targets import Target
from harness.tools import emitters_llvm


def _helper(count: int) -> Signature:
    return Signature((Scalar("ptr"),) * count, None, attribute="cdecl")


_HELPER = _helper(2)


@functools.cache
def _llvm_function(name: str) -> Callable[..., Any]:
    function = ctypes.CDLL(str(emitters_llvm("llc").parents[1] / "lib/libLLVM.so"))[f"LLVM{name}"]
    function.restype = ctypes.c_void_p
    return function


def llvm_call(name: str, *arguments: int | str) -> Handle:
    """Every handle and number fits a pointer's register."""
    words = (a.encode() if isinstance(a, str) else ctypes.c_void_p(a) for a in arguments)
    return _llvm_function(name)(*words) or 0


def _holds_union(each: Type) -> bool:
    if isinstance(each, CRecord):
        return each.is_union or any(_holds_union(field.type) for field in each.fields)
    if isinstance(each, Record):
        return any(map(_holds_union, each.fields))
    return isinstance(each, Array) and _holds_union(each.element)


class Module:
    def __init__(self, tools: Path, target: Target) -> None:
        self.core, self.api = Core.of(tools, target), load(tools, "firabi-llvm")
        self.context = llvm_call("ContextCreate")
        self.module = llvm_call("ModuleCreateWithNameInContext", "emitted", self.context)
        self.builder = llvm_call("CreateBuilderInContext", self.context)
        self.api.firabiLLVMPrepareModule(self.module, self.core.target)
        self.plan = functools.cache(self.core.plan)
        self.plans: set[Handle] = set()

    def finish(self) -> str:
        printed = llvm_call("PrintModuleToString", self.module)
        text = ctypes.string_at(printed).decode()
        llvm_call("DisposeMessage", printed)
        llvm_call("DisposeBuilder", self.builder)
        llvm_call("ContextDispose", self.context)
        for plan in self.plans:
            self.core.api.firabiPlanDestroy(plan)
        self.core.close()
        return text

    def build(self, what: str, *arguments: object) -> Handle:
        return self.core.ask(getattr(self.api, f"firabiLLVMBuild{what}"), self.builder, *arguments)

    def declare(self, name: str, signature: Signature) -> Handle:
        plan = self.plan(signature)
        self.plans.add(plan)
        return self.core.ask(self.api.firabiLLVMAddFunction, self.module, plan, name.encode())

    def word(self, name: str) -> Handle:
        """One of the runtime's variables."""
        return llvm_call("GetNamedGlobal", self.module, name) or llvm_call(
            "AddGlobal", self.module, llvm_call("Int32TypeInContext", self.context), name
        )

    def define(self, name: str, signature: Signature) -> None:
        block = llvm_call(
            "AppendBasicBlockInContext", self.context, self.declare(name, signature), ""
        )
        llvm_call("PositionBuilderAtEnd", self.builder, block)

    def call(
        self, callee: Handle, signature: Signature, operands: Sequence[Operand], result: Operand
    ) -> None:
        array = (Operand * len(operands))(*operands)
        self.build("Call", self.plan(signature), callee, array, ctypes.byref(result))

    def forward(self, name: str, callee: str, signature: Signature) -> None:
        """Defines a function that passes its arguments on, and returns what it gets."""
        self.define(name, signature)
        plan, own = self.plan(signature), Operand(None, True)
        operands = [
            Operand(self.build("Argument", plan, i, own), True)
            for i in range(len(signature.arguments))
        ]
        result = Operand(self.build("ResultAddress", plan) if signature.result else None, True)
        self.call(self.declare(callee, signature), signature, operands, result)
        self.build("Return", plan, result)


class _Test:
    """Each value takes its turn at each form of operand."""

    def __init__(self, module: Module, number: int, signature: Signature) -> None:
        self.module, self.number, self.signature = module, number, signature
        self.types = dict(signature.values())

    def turn(self, n: int) -> int:
        """0 for a value, 1 for our own memory, 2 for the emitter's."""
        return (self.number + n) % 3 or int(_holds_union(self.types[n]))

    def llvm_type(self, n: int) -> Handle:
        module = self.module
        return module.core.ask(
            module.api.firabiLLVMGetType, module.context, module.core.type_of(self.types[n])
        )

    def variable(self, n: int) -> Handle:
        core = self.module.core
        memory = llvm_call("BuildAlloca", self.module.builder, self.llvm_type(n), "")
        llvm_call(
            "SetAlignment", memory, core.api.firabiTypeGetAlignment(core.type_of(self.types[n]))
        )
        return memory

    def helper(self, name: str, n: int, address: Handle) -> None:
        module = self.module
        word = llvm_call("Int32TypeInContext", module.context)
        index = ctypes.c_void_p(llvm_call("ConstInt", word, n, 0))
        number = llvm_call("ConstGEP2", word, module.word("numbers"), ctypes.addressof(index), 1)
        operands = [Operand(number, False), Operand(address, False)]
        module.call(module.declare(name, _HELPER), _HELPER, operands, Operand())

    def form(self, n: int) -> Operand:
        return Operand(self.variable(n) if self.turn(n) == 1 else None, self.turn(n) != 0)

    def operand(self, n: int, address: Handle) -> Operand:
        if self.turn(n):
            return Operand(address, True)
        load = llvm_call("BuildLoad2", self.module.builder, self.llvm_type(n), address, "")
        llvm_call("SetAlignment", load, 1)
        return Operand(load, False)

    def check(self, n: int, given: Handle) -> Handle:
        address = given
        if not self.turn(n):
            address = self.variable(n)
            if self.types[n] == Scalar("bool"):
                byte = llvm_call("Int8TypeInContext", self.module.context)
                given = llvm_call("BuildZExt", self.module.builder, given, byte, "")
            llvm_call(
                "SetAlignment", llvm_call("BuildStore", self.module.builder, given, address), 1
            )
        self.helper("check", n, address)
        return address

    @contextlib.contextmanager
    def moved_stack(self) -> Iterator[None]:
        """Allocates a guard of dynamic size, which must stay intact."""
        module, unary = self.module, _helper(1)
        word = llvm_call("Int32TypeInContext", module.context)
        size = llvm_call("BuildLoad2", module.builder, word, module.word("guardSize"), "")
        byte = llvm_call("Int8TypeInContext", module.context)
        guard = [Operand(llvm_call("BuildArrayAlloca", module.builder, byte, size, ""), False)]
        module.call(module.declare("fillGuard", unary), unary, guard, Operand())
        yield
        module.call(module.declare("checkGuard", unary), unary, guard, Operand())

    def callee(self) -> None:
        module, signature = self.module, self.signature
        module.define(f"f_{self.number}", signature)
        plan, named = module.plan(signature), signature.named
        va_list = module.build("VaStart") if named is not None else 0
        for n, each in enumerate(signature.arguments, 1):
            if named is None or n <= named:
                given = module.build("Argument", plan, n - 1, self.form(n))
            else:
                given = module.build(
                    "VaArg", module.core.target, va_list, module.core.type_of(each), self.form(n)
                )
            self.helper("scribble", n, self.check(n, given))
        if va_list:
            module.build("VaEnd", va_list)
        result = Operand()
        if signature.result:
            address = module.build("ResultAddress", plan) if self.turn(0) == 2 else self.variable(0)
            self.helper("fill", 0, address)
            result = self.operand(0, address)
        module.build("Return", plan, result)

    def caller(self) -> None:
        module, signature, plain = self.module, self.signature, _helper(0)
        module.define(f"drive_{self.number}", plain)
        variables = {n: self.variable(n) for n in self.types if n}
        for n, address in variables.items():
            self.helper("fill", n, address)
        callee = module.declare(f"c_{self.number}", signature)
        if self.number % 5 == 0:  # An indirect call has only its own attributes.
            memory = llvm_call("BuildAlloca", module.builder, llvm_call("TypeOf", callee), "")
            llvm_call("BuildStore", module.builder, callee, memory)
            callee = llvm_call(
                "BuildLoad2", module.builder, llvm_call("TypeOf", callee), memory, ""
            )
            llvm_call("SetVolatile", callee, 1)
        result = self.form(0) if signature.result else Operand()
        operands = [self.operand(n, address) for n, address in variables.items()]
        module.call(callee, signature, operands, result)
        if self.number % 4 == 3:
            with self.moved_stack():
                module.call(callee, signature, operands, result)
        if signature.result:
            self.check(0, result.ref)
        for n, address in variables.items():
            self.helper("check", n, address)
        module.build("Return", module.plan(plain), Operand())


def emitted_side(tools: Path, target: Target, signatures: Sequence[Signature]) -> str:
    module = Module(tools, target)
    for number, signature in enumerate(signatures):
        test = _Test(module, number, signature)
        test.callee()
        test.caller()
    return module.finish()
