"""Spells types in C, FIR and Fortran. Each speller collects the definitions."""

from __future__ import annotations

from harness.signatures import (
    NAMED_INTEGERS,
    NAMED_REALS,
    PARTS,
    POINTERS,
    REALS,
    SIZES,
    Array,
    CRecord,
    Field,
    Record,
    Reference,
    Scalar,
    Signature,
    Type,
    Vector,
    flatten_array,
)
from harness.targets import Target

_C_INTEGERS = {1: "char", 2: "short", 4: "int", 8: "long long", 16: "__int128"}
_C_OTHERS = {
    "bool": "_Bool",
    "char": "char",
    "ptr": "void *",
    "funptr": "Procedure",  # runtime.h defines it.
    "f16": "_Float16",
    "bf16": "__bf16",
    "f32": "float",
    "f64": "double",
    "f80": "long double",
    "va_list": "__builtin_va_list",
    **NAMED_INTEGERS,
    **NAMED_REALS,
}


_FIR_OTHERS = {"ptr": "!fir.ptr<i8>", "string": "!fir.boxchar<1>", "link": "!fir.ref<tuple<i8>>"}


def hidden_lengths(signature: Signature) -> dict[int, int]:
    """By the number of the argument. BIND(C) has none (Fortran 2018, 18.3.6)."""
    return {
        number: each.hidden_length
        for number, each in enumerate(signature.arguments, 1)
        if isinstance(each, Reference)
        and each.hidden_length is not None
        and not signature.is_bind_c
    }


def _attributes(each: Field | CRecord) -> str:
    listed = ["packed"] * each.packed + [f"aligned({each.aligned})"] * bool(each.aligned)
    return f" __attribute__(({', '.join(listed)}))" if listed else ""


class CSpeller:
    def __init__(self, target: Target) -> None:
        self.target = target
        self.names: dict[Type, str] = {}
        self.definitions: list[str] = []

    def scalar(self, name: str) -> str:
        if name in PARTS:
            return f"_Complex {self.scalar(PARTS[name])}"
        if name == "f128":
            return self.target.quad
        sign = "signed" if name[0] in "il" else "unsigned"
        return _C_OTHERS.get(name) or f"{sign} {_C_INTEGERS[SIZES[name]]}"

    def spell(self, each: Type | None) -> str:
        if each is None:
            return "void"
        if isinstance(each, Scalar):
            return self.scalar(each.name)
        if isinstance(each, Reference):
            return f"{self.spell(each.referent)} *"
        if each not in self.names:
            definition = self.define(each)
            self.names[each] = f"T{len(self.names)}"
            typedef = f"typedef {definition.replace('@', self.names[each])};"
            if isinstance(each, CRecord) and each.pack:
                typedef = f"#pragma pack({each.pack})\n{typedef}\n#pragma pack()"
            self.definitions.append(typedef)
        return self.names[each]

    def field(self, number: int, field: Field) -> str:
        declarator = f"m{number}" * (not field.unnamed) + "[]" * field.flexible
        width = f":{field.width}" * (field.width is not None)
        name = self.spell(field.type)
        if field.typedef_aligned:
            plain, name = name, f"A{len(self.definitions)}"
            attribute = f"__attribute__((aligned({field.typedef_aligned})))"
            self.definitions.append(f"typedef {plain} {name} {attribute};")
        return f"{name} {declarator}{width}{_attributes(field)};"

    def define(self, each: Vector | Array | Record | CRecord) -> str:
        if isinstance(each, CRecord):
            members = " ".join(self.field(i, f) for i, f in enumerate(each.fields))
            start = ("union" if each.is_union else "struct") + _attributes(each)
            if each.no_copy:
                return f"{start} @ {{ {members} @(const @ &); }} @"
            return f"{start}{' __attribute__((ms_struct))' * each.ms_struct} {{ {members} }} @"
        if isinstance(each, Array):
            return f"{self.spell(each.element)} @[{each.length}]"
        if isinstance(each, Vector):
            size = each.lanes * SIZES[each.element.name]
            return f"{self.spell(each.element)} @ __attribute__((vector_size({size})))"
        fields = " ".join(f"{self.spell(f)} m{i};" for i, f in enumerate(each.fields))
        return f"struct {'__attribute__((packed))' * each.packed} {{ {fields} }} @"

    def prototype(self, name: str, signature: Signature) -> str:
        parameters = [f"{self.spell(a)} a{i}" for i, a in enumerate(signature.arguments, 1)]
        parameters += [f"size_t length{i}" for i in hidden_lengths(signature)]
        if signature.named is not None:
            parameters[signature.named :] = ["..."]
        listed = ", ".join(parameters) or "void"
        attribute = f"__attribute__(({self.target.attribute})) " * bool(self.target.attribute)
        return f"{attribute}{self.spell(signature.result)} {name}({listed})"


class FIRSpeller:
    def __init__(self) -> None:
        self.names: dict[Type, str] = {}
        self.definitions: list[str] = []

    def scalar(self, name: str) -> str:
        if name in PARTS:
            return f"complex<{PARTS[name]}>"
        if name in ("bool", "l16", "l32", "l64"):
            return f"!fir.logical<{SIZES[name]}>"
        if name.startswith("char"):
            return f"!fir.char<{SIZES[name]}>"
        return _FIR_OTHERS.get(name, name.replace("u", "ui"))

    def spell(self, each: Type | None) -> str:
        if each is None:
            return "()"
        if isinstance(each, Scalar):
            return self.scalar(each.name)
        if isinstance(each, Reference):
            return f"!fir.ref<{self.spell(each.referent)}>"
        if isinstance(each, Vector):
            return f"!fir.vector<{each.lanes}:{each.element}>"
        if isinstance(each, Array):
            element, extents = flatten_array(each)
            return f"!fir.array<{''.join(f'{n}x' for n in extents)}{self.spell(element)}>"
        if isinstance(each, CRecord):
            raise ValueError(f"FIR has no {each}")
        if each not in self.names:
            fields = ",".join(f"m{i}:{self.spell(f)}" for i, f in enumerate(each.fields))
            body = f"<{{{fields}}}>" if each.packed else f"{{{fields}}}"
            name = f"t{len(self.names)}"
            self.names[each] = f"!{name}"
            self.definitions.append(f"!{name} = !fir.type<{name}{body if fields else ''}>")
        return self.names[each]

    def function_type(self, signature: Signature) -> str:
        return (
            f"({', '.join(map(self.spell, signature.arguments))}) -> {self.spell(signature.result)}"
        )

    def declaration(self, name: str, signature: Signature) -> str:
        """One with a host link is an internal procedure; all others are BIND(C)."""
        start, function_type = f"func.func private @{name}", self.function_type(signature)
        if Scalar("link") not in signature.arguments:
            return f"{start}{function_type} {bind_c(name)}"
        link = _FIR_OTHERS["link"]
        return start + function_type.replace(link, f"{link} {{fir.host_assoc}}")


def bind_c(name: str) -> str:
    return f'attributes {{fir.bindc_name = "{name}", fir.proc_attrs = #fir.proc_attrs<bind_c>}}'


class FortranSpeller:
    def __init__(self) -> None:
        self.names: dict[Type, str] = {}
        self.definitions: list[str] = []
        self.imports = {"c_char"}  # From iso_c_binding.

    def kind(self, name: str) -> str:
        if name.startswith("c_"):
            self.imports.add(name)
            return name
        part = PARTS.get(name, name)
        return str(3 if part == "bf16" else SIZES[part])

    def scalar(self, name: str) -> str:
        if name in POINTERS:
            self.imports.add(f"c_{name}")
            return f"type(c_{name})"
        if name == "char":
            return "character(kind=c_char)"
        if name in PARTS or name in REALS:
            return f"{'complex' if name in PARTS else 'real'}({self.kind(name)})"
        return f"{'logical' if name == 'bool' or name[0] == 'l' else 'integer'}({self.kind(name)})"

    def spell(self, each: Type) -> str:
        if isinstance(each, Scalar):
            return self.scalar(each.name)
        if not isinstance(each, Record) or each.packed:
            raise ValueError(f"Fortran cannot pass {each} by value; try --source=fir")
        if each not in self.names:
            lines = []
            for i, field in enumerate(each.fields):
                element, extents = flatten_array(field)
                shape = f"({','.join(map(str, extents))})" if extents else ""
                lines.append(f"  {self.spell(element)} :: m{i}{shape}")
            self.names[each] = f"t{len(self.names)}"
            self.definitions += [f"type, bind(c) :: {self.names[each]}", *lines, "end type"]
        return f"type({self.names[each]})"
