"""Signatures: their model, their one-line notation, and random ones that pass values."""

from __future__ import annotations

import random
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeVar

Item = TypeVar("Item")


@dataclass(frozen=True)
class Scalar:
    name: str

    def __str__(self) -> str:
        return self.name


@dataclass(frozen=True)
class Vector:
    lanes: int
    element: Scalar

    def __str__(self) -> str:
        return f"<{self.lanes} x {self.element}>"


@dataclass(frozen=True)
class Array:
    length: int
    element: Type

    def __str__(self) -> str:
        return f"[{self.length} x {self.element}]"


@dataclass(frozen=True)
class Record:
    fields: tuple[Type, ...]
    packed: bool = False

    def __str__(self) -> str:
        return "packed" * self.packed + "{" + ", ".join(map(str, self.fields)) + "}"


@dataclass(frozen=True)
class Field:
    """A field of a CRecord."""

    type: Type
    width: int | None = None  # Of a bit-field.
    unnamed: bool = False
    flexible: bool = False  # `type` is then the element.
    packed: bool = False
    aligned: int = 0
    typedef_aligned: int = 0  # Its type is a typedef with this alignment. Only a header has that.

    def __str__(self) -> str:
        words = "unnamed " * self.unnamed + "flexible " * self.flexible + "tight " * self.packed
        words += f"aligned {self.aligned} " * bool(self.aligned)
        words += f"typedef {self.typedef_aligned} " * bool(self.typedef_aligned)
        return f"{words}{self.type}" + f":{self.width}" * (self.width is not None)


@dataclass(frozen=True)
class CRecord:
    """A struct or a union with what Fortran and FIR cannot say."""

    fields: tuple[Field, ...]
    is_union: bool = False
    packed: bool = False
    ms_struct: bool = False
    aligned: int = 0
    pack: int = 0
    no_copy: bool = False  # It has a copy constructor, so only C++ has it.

    def __str__(self) -> str:
        words = " packed" * self.packed + " ms_struct" * self.ms_struct + " no_copy" * self.no_copy
        words += f" aligned {self.aligned}" * bool(self.aligned) + f" pack {self.pack}" * bool(
            self.pack
        )
        return (
            f"{'union' if self.is_union else 'struct'}{words}{{{', '.join(map(str, self.fields))}}}"
        )


@dataclass(frozen=True)
class Reference:
    """An argument that is no plain VALUE, or a string result. An array is of assumed size."""

    referent: Type
    mode: str = "ref"  # One of MODES or CONVENTION_MODES.
    is_string: bool = False  # The array of characters is one character(*).

    def __str__(self) -> str:
        if self.is_string and isinstance(self.referent, Array):
            return f"{self.mode} char*{self.referent.length}"
        return f"{self.mode} {self.referent}"

    @property
    def hidden_length(self) -> int | None:
        """What goes with it outside BIND(C), if anything."""
        element = flatten_array(self.referent)[0]
        if element != Scalar("char"):
            return None
        if self.mode == "absent":
            return 0
        return self.referent.length if self.is_string and isinstance(self.referent, Array) else 1


Type = Scalar | Vector | Array | Record | CRecord | Reference
MODES = ("ref", "optional", "absent")
# Compilers differ on these: a string with VALUE, an OPTIONAL VALUE that is given or omitted, a
# TARGET, and a character function.
COPIED = ("value", "given", "omitted")
CONVENTION_MODES = (*COPIED, "target", "function")
ATTRIBUTES = ("stdcall", "fastcall")
# With BIND(C); without it; and without an explicit interface either, so by %VAL.
INTERFACES = ("bind", "plain", "implicit")
# How Fortran reaches the procedure that it calls. In a relay, the procedure that
# Fortran defines ends in a call that passes all of its arguments on.
ROUTES = ("direct", "relay", "pointer", "component", "dummy", "binding", "dispatch")
# A dummy procedure that is a module procedure, which relays the call.
FORWARDED = "forwarded"


@dataclass(frozen=True)
class Signature:
    arguments: tuple[Type, ...]
    result: Type | None
    interface: str = "bind"
    route: str = "direct"
    named: int | None = None  # How many arguments come before an ellipsis.
    has_labels: bool = False  # A subroutine has two alternate returns, and takes the second.
    attribute: str = ""  # One of ATTRIBUTES.

    def __str__(self) -> str:
        chosen = (self.interface, self.route, self.attribute)
        words = " ".join(w for w in chosen if w not in ("bind", "direct", ""))
        items = list(map(str, self.arguments))
        if self.named is not None:
            items.insert(self.named, "...")
        listed = ", ".join(items)
        result = self.result or ("*" if self.has_labels else "void")
        return f"{words}{': ' * bool(words)}{listed} -> {result}"

    @property
    def is_bind_c(self) -> bool:
        return self.interface == "bind"

    def symbol(self, name: str) -> str:
        return name if self.is_bind_c else f"{name}_"

    def values(self) -> list[tuple[int, Type]]:
        """The result as number 0, if there is one, and the arguments from 1."""
        numbered = list(enumerate(self.arguments, 1))
        return [(0, self.result), *numbered] if self.result else numbered


# The size of each scalar's data. A complex is named by the width of one part.
SIZES = {
    **{f"{sign}{8 * size}": size for sign in "iu" for size in (1, 2, 4, 8, 16)},
    **{"bool": 1, "l16": 2, "l32": 4, "l64": 8, "char": 1, "char16": 2, "char32": 4},
    **{"f16": 2, "bf16": 2, "f32": 4, "f64": 8, "f80": 10, "f128": 16, "ptr": 8},
}
# The kinds of iso_c_binding, with their types in C. Only the compilers know their sizes.
_TYPEDEFS = (
    *("size_t", "ptrdiff_t", "intptr_t", "intmax_t"),
    *(f"int{sort}{bits}_t" for sort in ("", "_least", "_fast") for bits in (8, 16, 32, 64)),
)
NAMED_INTEGERS = {
    f"c_{name.replace(' ', '_')}": name
    for name in ("signed char", "short", "int", "long", "long long", *_TYPEDEFS)
}
NAMED_REALS = {"c_float": "float", "c_double": "double", "c_long_double": "long double"}
PARTS = {
    **{"c16": "f16", "cbf16": "bf16", **{f"c{n}": f"f{n}" for n in (32, 64, 80, 128)}},
    **{f"{name}_complex": name for name in NAMED_REALS},
}
REALS = frozenset(PARTS.values())
SCALARS = frozenset((*SIZES, *PARTS, *REALS, *NAMED_INTEGERS, "funptr"))
POINTERS = ("ptr", "funptr")


def flatten_array(each: Type) -> tuple[Type, list[int]]:
    """The element of nested arrays, and their extents, fastest first."""
    extents: list[int] = []
    while isinstance(each, Array):
        extents.insert(0, each.length)
        each = each.element
    return each, extents


def referent(each: Type) -> Type:
    return each.referent if isinstance(each, Reference) else each


def is_absent(each: Type) -> bool:
    return isinstance(each, Reference) and each.mode in ("absent", "omitted")


def parse(line: str) -> Signature:
    """Reads the notation that str() writes. What comes before a colon is optional:

    plain pointer: i8, ref [3 x f32], absent {i32, ptr}, optional char*5 -> c64
    union{i8, f32}, ..., struct pack 2{i32:3, unnamed i8:0, aligned 8 i16} -> void
    """
    tokens: list[str] = re.findall(r"->|\.\.\.|\w+|\S", line)[::-1]

    def take(expected: str | None = None) -> str:
        if not tokens or expected not in (None, tokens[-1]):
            raise ValueError(f"expected {expected or 'a type'} in '{line.strip()}'")
        return tokens.pop()

    def take_any(words: Sequence[str]) -> str:
        return take() if tokens and tokens[-1] in words else ""

    def number_after(word: str) -> int | None:
        return int(take()) if take_any([word]) else None

    def types_until(end: str, read: Callable[[], Item]) -> tuple[Item, ...]:
        found: list[Item] = []
        while tokens and tokens[-1] != end:
            if found:
                take(",")
            found.append(read())
        take(end)
        return tuple(found)

    def field() -> Field:
        unnamed, flexible, packed = (bool(take_any([w])) for w in ("unnamed", "flexible", "tight"))
        aligned = number_after("aligned") or 0
        return Field(one(), number_after(":"), unnamed, flexible, packed, aligned)

    def one() -> Type:
        token = take()
        if token in ("struct", "union"):
            packed, ms_struct = (bool(take_any([word])) for word in ("packed", "ms_struct"))
            aligned, pack = number_after("aligned") or 0, number_after("pack") or 0
            take("{")
            fields = types_until("}", field)
            return CRecord(fields, token == "union", packed, ms_struct, aligned, pack)
        if token in ("{", "packed"):
            if token == "packed":
                take("{")
            return Record(types_until("}", one), token == "packed")
        if token in ("[", "<"):
            count = int(take())
            take("x")
            element = one()
            take("]" if token == "[" else ">")
            if token == "<" and isinstance(element, Scalar):
                return Vector(count, element)
            return Array(count, element)
        if token not in SCALARS:
            raise ValueError(f"unknown type '{token}' in '{line.strip()}'")
        return Scalar(token)

    def argument() -> Type | None:
        if take_any(["..."]):
            return None
        mode, each = take_any((*MODES, *CONVENTION_MODES)), one()
        if mode and each == Scalar("char") and take_any(["*"]):
            return Reference(Array(int(take()), each), mode, is_string=True)
        return Reference(each, mode) if mode else each

    interface, route = take_any(INTERFACES), take_any((*ROUTES, FORWARDED))
    attribute = take_any(ATTRIBUTES)
    if interface or route:
        take(":")
    listed = types_until("->", argument)
    arguments = tuple(each for each in listed if each)
    named = listed.index(None) if None in listed else None
    has_labels = tokens == ["*"]
    result = None if tokens in (["void"], ["*"]) and take() else argument()
    if tokens:
        raise ValueError(f"unexpected '{tokens[-1]}' in '{line.strip()}'")
    interface, route = interface or "bind", route or "direct"
    return Signature(arguments, result, interface, route, named, has_labels, attribute)


def parse_lines(text: str) -> list[Signature]:
    lines = (line.partition("#")[0] for line in text.splitlines())
    return [parse(line) for line in lines if line.strip()]


@dataclass(frozen=True)
class Palette:
    """What random signatures may be made of."""

    scalars: Sequence[str]
    vector_sizes: Sequence[int] = ()
    oddities: bool = False  # Packed and empty records, which Fortran lacks.
    named_kinds: Sequence[str] = ()  # Only calls.py draws these.


class Generator:
    """Favours what psABIs treat specially: small, uniform and mixed records."""

    def __init__(self, seed: str, palette: Palette) -> None:
        self.random = random.Random(seed)
        self.palette = palette
        self.reals = [name for name in palette.scalars if name in REALS]

    def scalar(self) -> Type:
        choose = self.random.choice
        if self.palette.vector_sizes and self.random.random() < 0.08:
            size = choose(self.palette.vector_sizes)
            lanes = [name for name in self.palette.scalars if name[0] in "ifb"]
            fitting = [n for n in lanes if n != "bool" and SIZES[n] <= min(8, size // 2)]
            lane = choose(fitting)
            return Vector(size // SIZES[lane], Scalar(lane))
        common = [
            name for name in ("i8", "i32", "i64", "f32", "f64") if name in self.palette.scalars
        ]
        return Scalar(choose(common if self.random.random() < 0.4 else self.palette.scalars))

    def field(self, depth: int, only: Type | None) -> Type:
        chance = self.random.random()
        if chance < 0.15 and depth < 3:
            return self.record(depth + 1, only)
        if chance < 0.33 and depth < 3:
            element = self.field(depth + 2, only)
            lengths = (1, 2, 2, 3, 3, 4, 5, 7, 9, 15) if isinstance(element, Scalar) else (1, 2, 3)
            return Array(self.random.choice(lengths), element)
        if only is None:
            return self.scalar()
        pairs = [c for c, part in PARTS.items() if Scalar(part) == only]
        if pairs and pairs[0] in self.palette.scalars and chance > 0.85:
            return Scalar(pairs[0])
        return only

    def record(self, depth: int = 0, only: Type | None = None) -> Type:
        chance = self.random.random()
        if depth == 0 and chance < 0.35:
            only = Scalar(self.random.choice(self.reals)) if chance < 0.27 else self.scalar()
        odd = self.random.random() if self.palette.oddities else 1
        count = 0 if odd < 0.04 else self.random.choice((1, 1, 2, 2, 2, 2, 3, 3, 4, 6))
        return Record(tuple(self.field(depth, only) for _ in range(count)), 0.04 < odd < 0.12)

    def value(self) -> Type:
        return self.record() if self.random.random() < 0.45 else self.scalar()

    def signature(self) -> Signature:
        """Runs of scalars first, at times, so that a register bank runs dry."""
        arguments: list[Type] = []
        for bank, most in ((("i32", "i64"), 9), (("f32", "f64"), 14)):
            if self.random.random() < 0.3:
                count = self.random.randint(2, most)
                arguments += (Scalar(self.random.choice(bank)) for _ in range(count))
        arguments += (self.value() for _ in range(self.random.randint(1, 6)))
        if self.random.random() < 0.3:
            self.random.shuffle(arguments)
        return Signature(tuple(arguments), self.value() if self.random.random() < 0.9 else None)


def generate(seed: str, palette: Palette, count: int) -> list[Signature]:
    generator = Generator(seed, palette)
    return [generator.signature() for _ in range(count)]
