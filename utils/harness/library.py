"""The core's C API, for checks that would be slow with a process for each question."""

from __future__ import annotations

import ctypes
import functools
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

from harness.signatures import (
    NAMED_INTEGERS,
    NAMED_REALS,
    PARTS,
    SIZES,
    Array,
    CRecord,
    Record,
    Scalar,
    Signature,
    Type,
    Vector,
)
from harness.targets import Target
from harness.tools import ROOT, ToolError

Handle = int
_PRINTER = ctypes.CFUNCTYPE(None, ctypes.c_void_p, ctypes.c_size_t, ctypes.c_void_p)


class Operand(ctypes.Structure):
    _fields_ = (("ref", ctypes.c_void_p), ("isAddress", ctypes.c_bool))


_C_TYPES: dict[str, Any] = {
    "FirabiOperand": Operand,
    "void": None,
    "bool": ctypes.c_bool,
    "size_t": ctypes.c_size_t,
    "uint64_t": ctypes.c_uint64,
    "FirabiPrintCallback": _PRINTER,
}
_VARIADIC, _REGPARM = 2, 4
_CONVENTIONS = (
    "",
    "stdcall",
    "fastcall",
    "vectorcall",
    "regcall",
    "kernel",
    "thiscall",
    "ms_abi",
    "sysv_abi",
)
_NAMED = {"f16": "_Float16", "bf16": "__bf16", "f128": "__float128"}


class _Error(ctypes.Structure):
    _fields_ = (("status", ctypes.c_int), ("message", ctypes.c_char * 252))


class _Signature(ctypes.Structure):
    _fields_ = (
        ("result", ctypes.c_void_p),
        ("arguments", ctypes.POINTER(ctypes.c_void_p)),
        ("numArguments", ctypes.c_size_t),
        ("flags", ctypes.c_uint),
        ("convention", ctypes.c_int),
        ("numNamed", ctypes.c_size_t),
        ("regparm", ctypes.c_uint),
    )


class _Field(ctypes.Structure):
    _fields_ = (
        ("type", ctypes.c_void_p),
        ("name", ctypes.c_char_p),
        *((name, ctypes.c_uint) for name in ("flags", "width", "alignment")),
    )


class _Record(ctypes.Structure):
    _fields_ = (
        ("fields", ctypes.POINTER(_Field)),
        ("numFields", ctypes.c_size_t),
        *((name, ctypes.c_uint) for name in ("flags", "alignment", "pack")),
    )


def _flags(*bits: bool) -> int:
    return sum(bit << position for position, bit in enumerate(bits))


def _ctype(declaration: str) -> Any:
    if "*" in declaration or "Ref " in declaration:
        return ctypes.c_char_p if "char *" in declaration else ctypes.c_void_p
    return _C_TYPES.get(declaration.split()[0], ctypes.c_uint)


@functools.cache
def load(tools: Path, name: str = "firabi") -> ctypes.CDLL:
    """Gives each function the types that its header declares."""
    library = ctypes.CDLL(str(tools.parent / f"lib/lib{name}.so"))
    headers = "".join(file.read_text() for file in (ROOT / "include/firabi").iterdir())
    headers = re.sub(r"(?<!;)(?<=[\w*,])\n(?!FIRABI_API|#|/)", " ", headers)
    for result, symbol, parameters in re.findall(
        r"\nFIRABI_API ([^;(]*?)(\w+)\(([^)]*)\);", headers
    ):
        if function := getattr(library, symbol, None):
            function.restype = _ctype(result)
            function.argtypes = [_ctype(p) for p in parameters.split(",") if p != "void"]
    return library


class Core:
    """One target, and its types. A refusal is a ToolError."""

    def __init__(self, tools: Path, triple: str, abi: str = "", features: str = "") -> None:
        self.api = load(tools)
        words = (triple.encode(), abi.encode(), features.encode())
        self.target = self.ask(self.api.firabiTargetCreate, *words)
        self.context = self.ask(self.api.firabiTypeContextCreate, self.target)
        self.convention, self.regparm = 0, 0
        self.types: dict[int, tuple[Type, Handle]] = {}

    @staticmethod
    def of(tools: Path, target: Target) -> Core:
        given = dict(option.split("=") for option in target.firabi)
        abi = "gcc" if target.follows_gcc else given.get("--target-abi", "")
        features = given.get("--target-features", "")
        core = Core(tools, target.triple, abi, features)
        core.convention = _CONVENTIONS.index(given.get("--cc", ""))
        core.regparm = int(given.get("--regparm", 0))
        return core

    def close(self) -> None:
        self.api.firabiTypeContextDestroy(self.context)
        self.api.firabiTargetDestroy(self.target)

    def ask(self, function: Callable[..., Handle], *arguments: object) -> Handle:
        error = _Error()
        if made := function(*arguments, ctypes.byref(error)):
            return made
        raise ToolError(error.message.decode())

    def c_type(self, name: str) -> Handle:
        return self.ask(self.api.firabiTypeGetC, self.context, name.encode())

    def scalar(self, name: str) -> Handle:
        """A name that the generator does not have is one of C's."""
        api, part = self.api, PARTS.get(name, name)
        if part not in SIZES or part in _NAMED:
            spelled = {**NAMED_INTEGERS, **NAMED_REALS, **_NAMED}.get(part, part)
            return self.c_type(spelled + " _Complex" * (name in PARTS))
        if name == "ptr":
            return int(api.firabiTypeGetPointer(self.context))
        if name[0] in "iu":
            return self.ask(api.firabiTypeGetInteger, self.context, 8 * SIZES[name], name[0] == "i")
        getter = api.firabiTypeGetComplex if name in PARTS else api.firabiTypeGetReal
        if name.startswith(("char", "bool", "l")):
            getter = api.firabiTypeGetCharacter if name[0] == "c" else api.firabiTypeGetLogical
        return self.ask(getter, self.context, SIZES[part])

    def type_of(self, each: Type) -> Handle:
        if id(each) not in self.types:
            self.types[id(each)] = each, self.make(each)
        return self.types[id(each)][1]

    def make(self, each: Type) -> Handle:
        api, context = self.api, self.context
        if isinstance(each, Scalar):
            return self.scalar(each.name)
        if isinstance(each, Vector):
            return self.ask(
                api.firabiTypeGetVector, context, self.type_of(each.element), each.lanes
            )
        if isinstance(each, Array):
            return self.ask(
                api.firabiTypeGetArray, context, self.type_of(each.element), each.length
            )
        if isinstance(each, CRecord):
            return self.c_record(each)
        assert isinstance(each, Record)
        fields = (ctypes.c_void_p * len(each.fields))(*map(self.type_of, each.fields))
        return self.ask(api.firabiTypeGetRecord, context, fields, len(fields), each.packed)

    def c_record(self, each: CRecord) -> Handle:
        fields = [
            _Field(
                type=self.type_of(field.type),
                flags=_flags(field.width is not None, field.unnamed, field.flexible, field.packed),
                width=field.width or 0,
                alignment=field.aligned,
            )
            for field in each.fields
        ]
        flags = _flags(each.is_union, each.packed, each.ms_struct, each.no_copy)
        record = _Record(
            (_Field * len(fields))(*fields), len(fields), flags, each.aligned, each.pack
        )
        return self.ask(self.api.firabiTypeGetCRecord, self.context, ctypes.byref(record))

    def layout(self, each: Type) -> list[int]:
        """The size, the alignment and each field's offset, all in bits."""
        api, made = self.api, self.type_of(each)
        offsets = (
            api.firabiTypeGetMemberBitOffset(made, i)
            for i in range(api.firabiTypeGetNumMembers(made))
        )
        return [8 * api.firabiTypeGetSize(made), 8 * api.firabiTypeGetAlignment(made), *offsets]

    def plan(self, signature: Signature) -> Handle:
        count, named = len(signature.arguments), signature.named
        request = _Signature(
            result=self.type_of(signature.result) if signature.result else None,
            arguments=(ctypes.c_void_p * count)(*map(self.type_of, signature.arguments)),
            numArguments=count,
            flags=_VARIADIC * (named is not None) + _REGPARM * bool(self.regparm),
            convention=self.convention * (signature.attribute != "cdecl"),
            regparm=self.regparm,
            numNamed=named or 0,
        )
        return self.ask(self.api.firabiPlanCreate, self.target, ctypes.byref(request), None, 0)

    def declaration(self, name: str, signature: Signature) -> str:
        plan = self.plan(signature)
        chunks: list[bytes] = []
        printer = _PRINTER(lambda text, length, _: chunks.append(ctypes.string_at(text, length)))
        self.api.firabiPlanPrintDeclaration(plan, name.encode(), printer, None)
        self.api.firabiPlanDestroy(plan)
        return b"".join(chunks).decode()
