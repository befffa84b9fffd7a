"""The other side of a test program, written in FIR.

It reaches what flang's front end refuses, and gets each value by one of the
routes that the pass folds differently.
"""

from __future__ import annotations

import itertools
from collections.abc import Iterator, Sequence

from harness.generators.calls import needs_fortran
from harness.generators.leaves import leaf_at, members_of
from harness.generators.spelling import FIRSpeller, bind_c
from harness.signatures import (
    PARTS,
    REALS,
    SIZES,
    Array,
    CRecord,
    Record,
    Reference,
    Scalar,
    Signature,
    Type,
    flatten_array,
)
from harness.targets import Target


class Writer:
    def __init__(self, target: Target) -> None:
        self.target = target
        self.speller = FIRSpeller()
        self.lines: list[str] = []
        self.globals: list[str] = []
        self.counter = itertools.count()
        self.test = 0

    def emit(self, operation: str) -> str:
        name = f"%v{next(self.counter)}"
        self.lines.append(f"  {name} = {operation}")
        return name

    def helper(self, name: str, number: int, address: str, each: Type) -> None:
        index = self.emit("fir.alloca i32")
        constant = self.emit(f"arith.constant {number} : i32")
        self.lines.append(f"  fir.store {constant} to {index} : !fir.ref<i32>")
        raw = self.emit(f"fir.convert {address} : ({self.reference(each)}) -> !fir.ref<i8>")
        self.lines.append(
            f"  fir.call @{name}({index}, {raw}) : (!fir.ref<i32>, !fir.ref<i8>) -> ()"
        )

    def reference(self, each: Type) -> str:
        return f"!fir.ref<{self.speller.spell(each)}>"

    def variable(self, each: Type) -> str:
        return self.emit(f"fir.alloca {self.speller.spell(each)}")

    def hide(self, value: str, each: Type) -> str:
        """No fold looks through this."""
        return self.emit(f"fir.no_reassoc {value} : {self.speller.spell(each)}")

    def scalar(self, name: str, number: int, position: int) -> str:
        size = SIZES[name] if name != "ptr" or self.target.is_64_bit else 4
        bits = leaf_at(name, self.test, number, position).bits(size)
        spelled, integer = self.speller.scalar(name), f"i{8 * size}"
        if name in REALS:
            return self.emit(f"arith.constant 0x{bits:0{2 * size}X} : {name}")
        value = self.emit(f"arith.constant {bits} : {integer}")
        if name.startswith("char"):
            return self.insert(self.emit(f"fir.undefined {spelled}"), spelled, value, integer, [0])
        return (
            value
            if spelled == integer
            else self.emit(f"fir.convert {value} : ({integer}) -> {spelled}")
        )

    def insert(self, whole: str, outer: str, part: str, inner: str, path: Sequence[int]) -> str:
        steps = ", ".join(f"{step} : index" for step in path)
        return self.emit(
            f"fir.insert_value {whole}, {part}, [{steps}] : ({outer}, {inner}) -> {outer}"
        )

    def constant(self, each: Type, number: int, positions: Iterator[int]) -> str:
        if isinstance(each, Scalar) and each.name not in PARTS:
            return self.scalar(each.name, number, next(positions))
        members: list[tuple[Sequence[int], Type]]
        if isinstance(each, Record):
            members = [([i], field) for i, field in enumerate(each.fields)]
        elif isinstance(each, Array):
            element, extents = flatten_array(each)
            members = [
                (path[::-1], element) for path in itertools.product(*map(range, extents[::-1]))
            ]
        else:
            assert not isinstance(each, Reference | CRecord)
            members = [([i], members_of(each)[1]) for i in range(2)]
        spelled = self.speller.spell(each)
        whole = self.emit(f"fir.undefined {spelled}")
        for path, member in members:
            part = self.constant(member, number, positions)
            whole = self.insert(whole, spelled, part, self.speller.spell(member), path)
        return whole

    def from_global(self, each: Type, number: int) -> str:
        outer, self.lines = self.lines, []
        name, spelled = f"@g{next(self.counter)}", self.speller.spell(each)
        value = self.constant(each, number, itertools.count())
        self.globals += [f"fir.global internal {name} constant : {spelled} {{", *self.lines]
        self.globals += [f"  fir.has_value {value} : {spelled}", "}"]
        self.lines = outer
        return self.emit(f"fir.address_of({name}) : {self.reference(each)}")

    def produce(self, number: int, each: Type) -> tuple[str, str]:
        """A value, and the address of a variable that holds the same."""
        address = self.variable(each)
        self.helper("fill", number, address, each)
        route = (self.test + number) % (2 if "<" in str(each) else 4)
        if route == 2:
            return self.constant(each, number, itertools.count()), address
        source = (
            self.from_global(each, number) if route == 3 and "ptr" not in str(each) else address
        )
        value = self.emit(f"fir.load {source} : {self.reference(each)}")
        return self.hide(value, each) if route == 1 else value, address

    def consume(self, number: int, value: str, each: Type) -> str:
        if (self.test // 4 + number) % 2:
            value = self.hide(value, each)
        address = self.variable(each)
        self.lines.append(f"  fir.store {value} to {address} : {self.reference(each)}")
        return address

    def call(self, name: str, signature: Signature, arguments: Sequence[str]) -> str:
        function_type = self.speller.function_type(signature)
        if self.test % 3 == 0:
            name = self.emit(f"fir.address_of({name}) : {function_type}")
        call = f"fir.call {name}({', '.join(arguments)}) proc_attrs<bind_c> : {function_type}"
        if signature.result:
            return self.emit(call)
        self.lines.append(f"  {call}")
        return ""

    def begin(self, name: str, signature: Signature) -> list[str]:
        spell = self.speller.spell
        listed = ", ".join(f"%a{n}: {spell(a)}" for n, a in enumerate(signature.arguments, 1))
        self.lines.append(
            f"func.func @{name}({listed}) -> {spell(signature.result)} {bind_c(name)} {{"
        )
        return [f"%a{n}" for n in range(1, len(signature.arguments) + 1)]

    def end(self, value: str, signature: Signature) -> None:
        result = signature.result
        self.lines += [
            f"  return {value} : {self.speller.spell(result)}" if result else "  return",
            "}",
        ]

    def callee(self, signature: Signature) -> None:
        values = self.begin(f"f_{self.test}", signature)
        if self.test % 5 == 0:  # Everything passes straight through.
            self.end(self.call(f"@c_{self.test}", signature, values), signature)
            return
        numbered = list(enumerate(signature.arguments, 1))
        addresses = [self.consume(n, values[n - 1], each) for n, each in numbered]
        for number, each in numbered:
            self.helper("check", number, addresses[number - 1], each)
            self.helper("scribble", number, addresses[number - 1], each)
        self.end(self.produce(0, signature.result)[0] if signature.result else "", signature)

    def caller(self, signature: Signature) -> None:
        self.begin(f"drive_{self.test}", Signature((), None))
        numbered = list(enumerate(signature.arguments, 1))
        produced = [self.produce(number, each) for number, each in numbered]
        result = self.call(f"@c_{self.test}", signature, [value for value, _ in produced])
        if signature.result:
            self.helper("check", 0, self.consume(0, result, signature.result), signature.result)
        for number, each in numbered:
            self.helper("check", number, produced[number - 1][1], each)
        self.end("", Signature((), None))


def fir_side(target: Target, signatures: Sequence[Signature]) -> str:
    if unsupported := next(filter(needs_fortran, signatures), None):
        raise ValueError(f"'{unsupported}' needs --source=fortran")
    writer = Writer(target)
    for helper in ("fill", "check", "scribble"):
        writer.lines.append(f"func.func private @{helper}(!fir.ref<i32>, !fir.ref<i8>)")
    for writer.test, signature in enumerate(signatures):
        writer.lines.append(writer.speller.declaration(f"c_{writer.test}", signature))
        writer.callee(signature)
        writer.caller(signature)
    return "\n".join([*writer.speller.definitions, *writer.globals, *writer.lines, ""])
