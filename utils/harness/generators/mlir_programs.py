"""The other side of a test program, in MLIR without FIR: func.func and llvm.func by turns."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from harness.signatures import PARTS, Array, Palette, Record, Scalar, Signature, Type, Vector
from harness.targets import OTHER, Target

MARK = "firabi.bind_c"
_HELPERS = ("fill", "check", "scribble")


def mlir_palette(target: Target) -> Palette:
    """The LLVM dialect has no complex, and an integer there counts as signed."""
    plain = target.plain_palette()
    scalars = [name for name in plain.scalars if name not in (*PARTS, *OTHER, "char")]
    return replace(plain, scalars=scalars, oddities=True)


def _spell(each: Type) -> str:
    if isinstance(each, Record):
        return f"!llvm.struct<{'packed ' * each.packed}({', '.join(map(_spell, each.fields))})>"
    if isinstance(each, Array):
        return f"!llvm.array<{each.length} x {_spell(each.element)}>"
    if isinstance(each, Vector):
        return f"vector<{each.lanes}x{each.element}>"
    assert isinstance(each, Scalar)
    return {"ptr": "!llvm.ptr", "bool": "i1"}.get(each.name, each.name)


def _helper(name: str, n: int) -> str:
    return f"llvm.call @{name}(%n{n}, %m{n}) : (!llvm.ptr, !llvm.ptr) -> ()"


def _test(number: int, signature: Signature) -> list[str]:
    dialect = ("func", "llvm")[number % 2]
    types = {n: _spell(each) for n, each in signature.values()}
    arguments, result = [n for n in types if n], types.get(0)
    listed = ", ".join(f"%a{n}: {types[n]}" for n in arguments)
    header = f"({listed}){f' -> {result}' * bool(result)} attributes {{{MARK}}}"
    function_type = f"({', '.join(types[n] for n in arguments)}) -> {result or '()'}"
    start = ["%one = llvm.mlir.constant(1 : i32) : i32"]
    for n, each in types.items():
        start += [
            f"%m{n} = llvm.alloca %one x {each} {{alignment = 16}} : (i32) -> !llvm.ptr",
            f"%n{n} = llvm.alloca %one x i32 : (i32) -> !llvm.ptr",
            f"%c{n} = llvm.mlir.constant({n} : i32) : i32",
            f"llvm.store %c{n}, %n{n} : i32, !llvm.ptr",
        ]

    def produce(n: int) -> list[str]:
        return [_helper("fill", n), f"%a{n} = llvm.load %m{n} : !llvm.ptr -> {types[n]}"]

    def consume(n: int) -> list[str]:
        return [f"llvm.store %a{n}, %m{n} : {types[n]}, !llvm.ptr", _helper("check", n)]

    lines = [f"{dialect}.func {'private ' * (dialect == 'func')}@c_{number}{header}"]
    lines += [f"{dialect}.func @f_{number}{header} {{", *start]
    lines += [line for n in arguments for line in (*consume(n), _helper("scribble", n))]
    lines += [*produce(0), f"{dialect}.return %a0 : {result}"] if result else [f"{dialect}.return"]
    lines += ["}", f"{dialect}.func @drive_{number}() {{", *start]
    lines += [line for n in arguments for line in produce(n)]
    actuals = ", ".join(f"%a{n}" for n in arguments)
    if number % 3:
        call = f"{dialect}.call @c_{number}({actuals}) : {function_type}"
    elif dialect == "func":
        lines.append(f"%callee = func.constant @c_{number} : {function_type}")
        call = f"func.call_indirect %callee({actuals}) {{{MARK}}} : {function_type}"
    else:
        lines.append(f"%callee = llvm.mlir.addressof @c_{number} : !llvm.ptr")
        call = f"llvm.call %callee({actuals}) {{{MARK}}} : !llvm.ptr, {function_type}"
    lines += [f"%a0 = {call}", *consume(0)] if result else [call]
    return [*lines, *(_helper("check", n) for n in arguments), f"{dialect}.return", "}"]


def mlir_side(signatures: Sequence[Signature]) -> str:
    lines = [f"llvm.func @{name}(!llvm.ptr, !llvm.ptr)" for name in _HELPERS]
    lines += [line for i, each in enumerate(signatures) for line in _test(i, each)]
    return "\n".join(lines)
