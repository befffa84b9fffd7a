"""Random signatures with all of C's types: unions, bit-fields, alignment and packing."""

from __future__ import annotations

from dataclasses import replace

from harness.signatures import (
    SIZES,
    Array,
    CRecord,
    Field,
    Generator,
    Palette,
    Record,
    Scalar,
    Signature,
    Type,
)
from harness.targets import Target

_PROMOTED = {
    **dict.fromkeys(("i8", "i16", "u8", "u16", "bool", "l16", "char", "char16"), "i32"),
    **dict.fromkeys(("f32", "f16", "bf16"), "f64"),
}


# GCC 12 lacks these on most targets.
_NOT_IN_GCC = ("f16", "bf16", "c16", "c128", "ms_struct")


def gcc_takes(signature: Signature) -> bool:
    return not any(name in str(signature) for name in _NOT_IN_GCC)


def promote(each: Type) -> Type:
    """As C does for an unnamed argument."""
    return Scalar(_PROMOTED.get(each.name, each.name)) if isinstance(each, Scalar) else each


class _CGenerator(Generator):
    def __init__(self, seed: str, palette: Palette, has_ms_struct: bool) -> None:
        super().__init__(seed, palette)
        self.has_ms_struct = has_ms_struct
        usual = ["bool", "char", "i8", "u8", "i16", "u16", *["i32", "u32"] * 4, "i64", "u64"]
        self.bit_types = usual + ["i128"] * ("i128" in palette.scalars)

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def alignment(self, probability: float) -> int:
        return self.random.choice((1, 2, 4, 8, 8, 16, 16, 32)) if self.chance(probability) else 0

    def bit_field(self) -> Field:
        name = self.random.choice(self.bit_types)
        most = 1 if name == "bool" else 8 * SIZES[name]
        if self.chance(0.15):
            return Field(Scalar(name), 0, unnamed=True)
        width = self.random.choice(
            (most, self.random.randint(1, most), self.random.randint(1, min(9, most)))
        )
        return Field(
            Scalar(name), width, self.chance(0.15), False, self.chance(0.04), self.alignment(0.03)
        )

    def decorated(self, each: Type) -> Field:
        return Field(each, packed=self.chance(0.04), aligned=self.alignment(0.08))

    def record(self, depth: int = 0, only: Type | None = None) -> Type:
        plain = super().record(depth, only)
        assert isinstance(plain, Record)
        if self.chance(0.2):
            return plain
        fields = [self.decorated(each) for each in plain.fields]
        if self.chance(0.45):
            del fields[self.random.randint(0, 3) :]
            for _ in range(self.random.choice((1, 1, 2, 3, 5))):
                fields.insert(self.random.randint(0, len(fields)), self.bit_field())
        is_union = self.chance(0.35)
        if self.chance(0.02):
            fields.insert(self.random.randint(0, len(fields)), Field(Array(0, self.scalar())))
        if not is_union and not depth and self.chance(0.06) and any(not f.unnamed for f in fields):
            fields.append(Field(self.scalar(), flexible=True))
        pack = self.random.choice((1, 2, 4, 8, 16)) if self.chance(0.12) else 0
        ms_struct = self.chance(0.05) and self.has_ms_struct
        return CRecord(tuple(fields), is_union, plain.packed, ms_struct, self.alignment(0.1), pack)

    def call(self, is_variadic: bool) -> Signature:
        signature = self.signature()
        if not is_variadic:
            return signature
        named = self.random.randint(1, min(3, len(signature.arguments)))
        # va_start is undefined after a parameter that would be promoted.
        rest = tuple(map(promote, signature.arguments[named - 1 :]))
        return replace(signature, arguments=signature.arguments[: named - 1] + rest, named=named)


class _HeaderGenerator(_CGenerator):
    """Adds what a header can say, but the C API cannot."""

    def decorated(self, each: Type) -> Field:
        return replace(super().decorated(each), typedef_aligned=self.alignment(0.1))

    def bit_field(self) -> Field:
        return replace(super().bit_field(), typedef_aligned=self.alignment(0.05))

    def call(self, is_variadic: bool) -> Signature:
        signature = super().call(is_variadic)
        return replace(signature, arguments=signature.arguments[: signature.named])


def generate_c(
    target: Target,
    vectors: tuple[int, ...],
    seed: str,
    count: int,
    for_gcc: bool = False,
    for_header: bool = False,
) -> list[Signature]:
    """A quarter are variadic, where the convention allows that."""
    palette = target.palette(vectors)
    scalars = [name for name in palette.scalars if not for_gcc or name not in _NOT_IN_GCC]
    palette = replace(
        palette, scalars=(*scalars, "c_long", "c_long_double", "c_long_double_complex")
    )
    # clang refuses an ms_struct that holds a long double of 12 bytes.
    has_ms_struct = "aix" not in target.triple and not target.triple.startswith("i686")
    kind = _HeaderGenerator if for_header else _CGenerator
    generator = kind(f"{seed} {target.name} C", palette, has_ms_struct and not for_gcc)
    return [
        target.fitted(generator.call(i % 4 == 3 and target.defines_variadics)) for i in range(count)
    ]


def generate_cxx(target: Target, seed: str, count: int) -> list[Signature]:
    """With va_list, and with records that must not be copied. C++ lays the rest out as C does."""
    generator = Generator(
        f"{seed} {target.name} C++", replace(target.palette(target.vectors), oddities=False)
    )
    chance = generator.random.random

    def changed(each: Type, may_stay: bool, is_result: bool = False) -> Type:
        if isinstance(each, Array):
            return Array(each.length, changed(each.element, may_stay))
        if not isinstance(each, Record):
            return Scalar("va_list") if chance() < 0.1 and not is_result else each
        fields = tuple(Field(changed(field, may_stay)) for field in each.fields)
        return CRecord(fields, no_copy=may_stay and chance() < 0.3)

    # firabi refuses them on a GPU, and as arguments under 32-bit MSVC.
    in_result = not target.triple.startswith(("amdgcn", "nvptx"))
    in_arguments = in_result and target.triple != "i686-pc-windows-msvc"
    drawn = (generator.signature() for _ in range(count))
    return [
        target.fitted(
            Signature(
                tuple(changed(argument, in_arguments) for argument in each.arguments),
                each.result and changed(each.result, in_result, is_result=True),
            )
        )
        for each in drawn
    ]
