"""The C side of a test program; programs.py says what each side does."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from harness.generators.leaves import leaf_at, members_of
from harness.generators.spelling import CSpeller, hidden_lengths
from harness.signatures import (
    NAMED_INTEGERS,
    PARTS,
    REALS,
    SIZES,
    CRecord,
    Record,
    Reference,
    Scalar,
    Signature,
    Type,
    is_absent,
    referent,
)
from harness.targets import Target


def _c_record_offsets(speller: CSpeller, each: CRecord, base: str) -> Iterator[tuple[str, str]]:
    """A union holds one of its members. Bit-fields are one leaf, named by a mask of them."""
    name = speller.spell(each)
    fields = [(i, f) for i, f in enumerate(each.fields) if not f.unnamed and not f.flexible]
    if each.is_union and fields:
        fields = [fields[len(str(each)) % len(fields)]]
    if bits := ", ".join(f".m{i} = -1" for i, field in fields if field.width):
        yield f"(const {name}){{{bits}}}", base
    for i, field in fields:
        if not field.width:
            yield from _offsets(speller, field.type, f"{base}+__builtin_offsetof({name},m{i})")


def _offsets(speller: CSpeller, each: Type, base: str) -> Iterator[tuple[str, str]]:
    """Each leaf's scalar and its offset, which the C compiler works out."""
    if isinstance(each, CRecord):
        yield from _c_record_offsets(speller, each, base)
    elif isinstance(each, Reference):
        yield from _offsets(speller, each.referent, base)
    elif isinstance(each, Record):
        for i, field in enumerate(each.fields):
            offset = f"{base}+__builtin_offsetof({speller.spell(each)},m{i})"
            yield from _offsets(speller, field, offset)
    elif isinstance(each, Scalar) and each.name not in PARTS:
        yield each.name, base
    else:
        count, element = members_of(each)
        for i in range(count):
            yield from _offsets(speller, element, f"{base}+{i}*sizeof({speller.spell(element)})")


def _size(speller: CSpeller, name: str) -> str:
    if name == "c_long_double":
        return "LONG_DOUBLE_DATA"
    return (
        str(SIZES[name]) if name in SIZES and name != "ptr" else f"sizeof({speller.scalar(name)})"
    )


def measurements(speller: CSpeller, each: Type) -> list[str]:
    """Constants of C: the size of a value, then each leaf's offset, size and whether it is real."""
    found = [f"sizeof({speller.spell(referent(each))})"]
    for name, offset in _offsets(speller, each, "0"):
        found += [offset, _size(speller, name), str(int(name in REALS))]
    return found


def _check(number: int, each: Type) -> str:
    """Optimised C relies on the extension that the ABI promises."""
    checks = f"check(N({number}), &a{number});"
    if not isinstance(each, Scalar) or each.name in REALS:
        return checks
    if each.name not in NAMED_INTEGERS and SIZES.get(each.name, 8) > 4:
        return checks
    return f"{{ long long wide = a{number}; {checks} checkExtension({number}, wide, a{number}); }}"


def _require(number: int, condition: str) -> str:
    return f"require(N({number}), &(int){{{condition}}});"


def _receive(number: int, each: Type) -> str:
    if is_absent(each):
        return _require(number, f"!a{number}")
    if isinstance(each, Reference):
        return f"check(N({number}), a{number}); scribble(N({number}), a{number});"
    return f"{_check(number, each)} scribble(N({number}), &a{number});"


def _va_arg(speller: CSpeller, each: Type) -> str:
    """clang crashes on a complex for 32-bit PowerPC, where it passes one as a record."""
    if speller.target.name == "powerpc-linux-gnu" and str(each) in PARTS:
        return f"__builtin_va_arg(list, {speller.spell(Record((each,)))}).m0"
    return f"__builtin_va_arg(list, {speller.spell(each)})"


def _callee(speller: CSpeller, signature: Signature) -> list[str]:
    body = []
    if (named := signature.named) is not None:
        prefix = "__builtin_" + "ms_" * (speller.target.variant == "ms_abi")
        body.append(f"{prefix}va_list list; {prefix}va_start(list, a{named});")
        unnamed = enumerate(signature.arguments[named:], named + 1)
        body += [f"{speller.spell(each)} a{n} = {_va_arg(speller, each)};" for n, each in unnamed]
    body += [_receive(n, each) for n, each in enumerate(signature.arguments, 1)]
    body += [_require(n, f"length{n} == {size}") for n, size in hidden_lengths(signature).items()]
    if signature.result:
        body.append(f"{speller.spell(signature.result)} a0; fill(N(0), &a0); return a0;")
    return body


def _caller(speller: CSpeller, signature: Signature, callee: str) -> list[str]:
    before, actuals, after = [], [], []
    for n, each in enumerate(signature.arguments, 1):
        if is_absent(each):
            actuals.append("0")
            continue
        by_reference = isinstance(each, Reference)
        before.append(f"{speller.spell(referent(each))} a{n}; fill(N({n}), &a{n});")
        actuals.append(f"{'&' * by_reference}a{n}")
        after.append(f"check{'Scribbled' * by_reference}(N({n}), &a{n});")
    if signature.route == "relay":
        # This lies just above the stack arguments, where a tail call with too many would write.
        before.append("void *guard = __builtin_alloca(guardSize); fillGuard(guard);")
        # On PowerPC, clang's side may misplace a byval copy after an alloca in the same block.
        before.append("while (!*(volatile unsigned *)&guardSize) {}")
        after.append("checkGuard(guard);")
    call = f"{callee}({', '.join([*actuals, *map(str, hidden_lengths(signature).values())])});"
    if result := signature.result:
        call = f"{speller.spell(result)} a0 = {call} {_check(0, result)}"
    return [*before, call, *after]


def _functions(speller: CSpeller, signature: Signature, own: str, other: str, caller: str) -> str:
    own, other = signature.symbol(own), signature.symbol(other)
    return (
        f"{speller.prototype(other, signature)};\n"
        f"{speller.prototype(own, signature)} {{ {' '.join(_callee(speller, signature))} }}\n"
        f"void {caller}(void) {{ {' '.join(_caller(speller, signature, other))} }}"
    )


def _tables(speller: CSpeller, tests: dict[int, Signature]) -> list[str]:
    """What runtime.c runs, and the values that it expects."""
    most = max(len(signature.arguments) for signature in tests.values())
    lines = [f"const int numbers[] = {{{', '.join(map(str, range(most + 1)))}}};"]
    for i, signature in tests.items():
        tables = [] if signature.result else ["0"]
        for number, each in signature.values():
            rows = []
            for position, (name, offset) in enumerate(_offsets(speller, each, "0")):
                leaf = leaf_at(name, i, number, position)
                size, mask = (
                    (f"sizeof({name})", f"&{name}") if "{" in name else (_size(speller, name), "0")
                )
                rows.append(f"{{{offset}, {size}, {leaf.kind}, {leaf.seed}, {mask}}}, ")
            tables.append(f"(const Leaf[]){{{''.join(rows)}{{0}}}}")
        lines.append(f"static const Leaf *const values_{i}[] = {{{', '.join(tables)}}};")
        lines.append(f"void call_{i}(void), drive_{i}(void);")
    rows = [f"{{call_{i}, drive_{i}, values_{i}}}," for i in tests]
    return [*lines, "const Test tests[] = {", *rows, "{0}};"]


def _file(speller: CSpeller, lines: list[str]) -> str:
    head = ['#include "runtime.h"', "#include <stddef.h>", "#include <stdint.h>"]
    head += ["extern const int numbers[];", "#define N(n) &numbers[n]"]
    return "\n".join(head + speller.definitions + lines) + "\n"


def file_with_tables(speller: CSpeller, signatures: Sequence[Signature], lines: list[str]) -> str:
    return _file(speller, _tables(speller, dict(enumerate(signatures))) + lines)


def c_side(target: Target, signatures: Sequence[Signature]) -> str:
    speller = CSpeller(target)
    tests = enumerate(signatures)
    lines = [_functions(speller, s, f"c_{i}", f"f_{i}", f"call_{i}") for i, s in tests]
    return file_with_tables(speller, signatures, lines)


def beside_gfortran(target: Target, signatures: Sequence[Signature]) -> str:
    """Tables for the tests without BIND(C), and enough of the others to link."""
    speller = CSpeller(target)
    stubs = [f"void c_{i}(void) {{}}" for i, s in enumerate(signatures) if s.is_bind_c]
    tests = {i: s for i, s in enumerate(signatures) if not s.is_bind_c}
    return _file(speller, _tables(speller, tests) + stubs)


def other_side_in_c(target: Target, signatures: Sequence[Signature]) -> str:
    """Stands in for Fortran, to test one C compiler against another."""
    speller = CSpeller(target)
    lines = [
        _functions(speller, s, f"f_{i}", f"c_{i}", f"drive_{i}") for i, s in enumerate(signatures)
    ]
    return _file(speller, lines)
