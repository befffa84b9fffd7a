"""What clang makes of signatures and their records."""

from __future__ import annotations

import re
import tempfile
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from harness.generators.spelling import CSpeller
from harness.oracles.llvm_ir import Parameter, read_prototypes
from harness.signatures import PARTS, SIZES, Array, CRecord, Record, Scalar, Signature, Type, Vector
from harness.targets import Target
from harness.tools import llvm, run

_LAYOUT = r"Type: (?:struct )?(T\d+)\n.*?Size:(\d+).*?Alignment:(\d+).*?FieldOffsets: \[(.*?)\]"


def _as_va_arg_reads(target: Target, each: Type) -> Type:
    """clang passes these where no va_arg finds them. As an array, their bytes arrive."""
    if target.triple == "aarch64-pc-windows-msvc" and isinstance(each, Vector):
        return {8: Scalar("i64"), 16: Scalar("i128")}.get(
            each.lanes * SIZES[each.element.name], each
        )
    is_misplaced = {
        "sparc64": isinstance(each, Record | CRecord) or str(each) in PARTS,
        "mips64el": str(each) in (*PARTS, "i128"),
    }.get(target.triple.partition("-")[0])
    return Record((Array(1, each),)) if is_misplaced else each


def _use(speller: CSpeller, number: int, signature: Signature) -> list[str]:
    """A variadic function's unnamed parameters show only in a call."""
    lines = [f"{speller.prototype(f'f{number}', signature)};"]
    if signature.named is None:
        return [*lines, f"void *p{number} = (void *)f{number};"]
    names = {
        f"g{number}_{n}": each if n < signature.named else _as_va_arg_reads(speller.target, each)
        for n, each in enumerate(signature.arguments)
    }
    lines += [f"extern {speller.spell(each)} {name};" for name, each in names.items()]
    return [*lines, f"void use{number}(void) {{ f{number}({', '.join(names)}); }}"]


class Clang:
    def __init__(
        self, target: Target, signatures: Sequence[Signature], language: str = "c"
    ) -> None:
        speller = CSpeller(target)
        lines = [line for i, each in enumerate(signatures) for line in _use(speller, i, each)]
        records = {name: t for t, name in speller.names.items() if isinstance(t, Record | CRecord)}
        lines.append(f"int sizes[] = {{{', '.join(f'sizeof({name})' for name in records)}}};")
        options = [f"--target={target.triple}", *target.clang, "-w", "-S", "-emit-llvm"]
        options += ["-Xclang", "-fdump-record-layouts-simple", f"-x{language}", "-", "-o"]
        lines = speller.definitions + lines
        if language == "c++":
            lines = ['extern "C" {', "#define _Bool bool", *lines, "}"]
        with tempfile.NamedTemporaryFile("r") as file:
            output = run([llvm("clang"), *options, file.name], "\n".join(lines))
            module = Path(file.name).read_text()
        self.prototypes = read_prototypes(module, "declare") | read_prototypes(module, "call")
        if target.triple == "aarch64-pc-windows-msvc":
            self.split_unnamed_pairs(module)
        # The size, the alignment and each field's offset, all in bits.
        self.layouts: dict[Type, list[int]] = {
            records[name]: [int(size), int(alignment), *map(int, re.findall(r"\d+", offsets))]
            for name, size, alignment, offsets in re.findall(_LAYOUT, output, re.DOTALL)
        }
        assert len(self.layouts) == len(records)

    def split_unnamed_pairs(self, module: str) -> None:
        """As two words, one can lie across the last register and the stack, where va_arg looks."""
        for number, head in read_prototypes(module, "declare").items():
            whole, count = self.prototypes[number], len(head.parameters)
            unnamed = [
                word
                for each in whole.parameters[count:]
                for word in (
                    [Parameter(each.type[5:-1], ())] * 2 if each.type[:5] == "[2 x " else [each]
                )
            ]
            self.prototypes[number] = replace(
                whole, parameters=(*whole.parameters[:count], *unnamed)
            )
