"""The operators and elemental functions of integers, logicals and characters (F2023 16.9)."""

from __future__ import annotations

import functools
import itertools
import operator
from collections.abc import Iterator
from dataclasses import replace

from harness.generators.intrinsics.numbers import RELATIONS, Model
from harness.generators.intrinsics.sites import ANY, Kinds, Site
from harness.generators.intrinsics.values import Type, Value, edges


def _quotient(a: int, b: int) -> int | None:
    return abs(a) // abs(b) * (-1 if (a < 0) != (b < 0) else 1) if b else None


def _power(a: int, n: int) -> int | None:
    if abs(a) < 2:
        return None if a == 0 and n <= 0 else int(a ** (n % 2 + 2 * bool(n)))
    return 0 if n < 0 else int(a**n) if n < 128 else None


def _arithmetic(each: Type, kinds: Kinds) -> Iterator[Site]:
    def divides(a: int, b: int) -> bool:
        return b != 0 and each.holds(_quotient(a, b) or 0)

    models: dict[str, Model] = {
        "a + b": operator.add,
        "a - b": operator.sub,
        "a * b": operator.mul,
        "a / b": _quotient,
        "mod(a, b)": lambda a, b: a - b * _quotient(a, b) if divides(a, b) else None,
        "modulo(a, b)": lambda a, b: a % b if divides(a, b) else None,
        "max(a, b)": max,
        "min(a, b)": min,
    }
    if each.category == "unsigned":
        models["a ** b"] = lambda a, n: pow(a, n, 1 << each.bits) if a or n else None
    else:
        models["dim(a, b)"] = lambda a, b: max(a - b, 0)
        models["sign(a, b)"] = lambda a, b: (
            (abs(a) if b >= 0 else -abs(a)) if each.holds(-a) else None
        )
        yield Site("-a", each, [each], operator.neg)
        yield Site("abs(a)", each, [each], abs)
        for other in kinds.every("integer"):
            powers = itertools.product(edges(each, True), (*edges(other, True), 5, 40, 70))
            result = max(each, other, key=lambda t: t.kind)
            yield Site("a ** b", result, [each, other], _power, list(powers))
    for text, model in models.items():
        yield Site(text, each, [each] * 2, model)


def _bits(each: Type, kinds: Kinds) -> Iterator[Site]:
    size, count = each.bits, kinds.integer
    places = [n for n in sorted({0, 1, 7, 31, 32, 33, 63, 64, 65, size - 1, size}) if n <= size]
    few = edges(each, True)
    pattern = each.wrapped(0x9E3779B97F4A7C15F39CC0605CEDC835)

    def plain(number: int) -> int:
        return number % (1 << size)

    def site(text: str, types: list[Type], model: Model, *lists: list[int]) -> Site:
        inputs = list(itertools.product(*lists)) if lists else None
        wrapped: Model = lambda *x: None if (v := model(*x)) is None else each.wrapped(v)
        return Site(text, each, types, wrapped, inputs)

    def rotated(a: int, shift: int, width: int = size) -> int | None:
        if abs(shift) > width:
            return None
        low, shift = a % (1 << width), shift % width
        return a - low + (low << shift | low >> width - shift) % (1 << width)

    def moved(a: int, start: int, length: int, to: int) -> int | None:
        mask = (1 << length) - 1
        is_valid = max(start, to) + length <= size
        return pattern & ~(mask << to) | (a >> start & mask) << to if is_valid else None

    for name, function in (("iand", operator.and_), ("ior", operator.or_), ("ieor", operator.xor)):
        yield site(f"{name}(a, b)", [each] * 2, function)
    yield site("not(a)", [each], operator.inv)
    merged: Model = lambda a, b, mask: a & mask | b & ~mask
    yield site("merge_bits(a, b, c)", [each] * 3, merged, few, few, [pattern])
    few = [*few, pattern]
    both = [*places, *(-n for n in places[1:])]
    shifts: dict[str, tuple[Model, list[int]]] = {
        "shiftl": (operator.lshift, places),
        "shiftr": (lambda a, n: plain(a) >> n, places),
        "shifta": (lambda a, n: each.as_a("integer").wrapped(a) >> n, places),
        "ishft": (lambda a, n: a << n if n > 0 else plain(a) >> -n, both),
        "ishftc": (rotated, both),
        "ibset": (lambda a, n: a | 1 << n, places[:-1]),
        "ibclr": (lambda a, n: a & ~(1 << n), places[:-1]),
    }
    for name, (model, amounts) in shifts.items():
        yield site(f"{name}(a, b)", [each, count], model, few, amounts)
    yield site("ishftc(a, b, c)", [each, count, count], rotated, [pattern], both, places[1:])
    taken: Model = lambda a, start, n: a >> start & (1 << n) - 1 if start + n <= size else None
    yield site("ibits(a, b, c)", [each, count, count], taken, [pattern], places, places)
    left: Model = lambda a, b, n: (a << size | plain(b)) >> size - n
    right: Model = lambda a, b, n: left(a, b, size - n)
    for name, model in (("dshiftl", left), ("dshiftr", right)):
        yield site(f"{name}(a, b, c)", [each, each, count], model, few, [pattern], places)
    yield replace(
        site(
            "",
            [each, *[count] * 3, each],
            lambda *x: moved(*x[:4]),
            few[-2:],
            *[places] * 3,
            [pattern],
        ),
        text="r = e\ncall mvbits(a, b, c, r, d)",
        title="mvbits",
    )
    prefix = "u" * (each.category == "unsigned")
    yield site(f"{prefix}maskl(a, {each.kind})", [count], lambda n: -1 << size - n, places)
    yield site(f"{prefix}maskr(a, {each.kind})", [count], lambda n: (1 << n) - 1, places)
    tested = list(itertools.product(few, places[:-1]))
    yield Site("btest(a, b)", kinds.logical, [each, count], lambda a, n: a >> n & 1, tested)
    for name in ("ge", "gt", "le", "lt"):
        model = lambda a, b, name=name: getattr(operator, name)(plain(a), plain(b))
        yield Site(f"b{name}(a, b)", kinds.logical, [each] * 2, model)
    counts: dict[str, Model] = {
        "leadz": lambda a: size - plain(a).bit_length(),
        "trailz": lambda a: (a & -a).bit_length() - 1 if a else size,
        "popcnt": lambda a: plain(a).bit_count(),
        "poppar": lambda a: plain(a).bit_count() % 2,
    }
    for name, model in counts.items() if each.category == "integer" else ():
        yield Site(f"{name}(a)", count, [each], model)


def _search(name: str, text: str, other: str, is_back: bool) -> int:
    found = [
        at + 1
        for at in range(len(text))
        if (
            text.startswith(other, at)
            if name == "index"
            else (text[at] in other) == (name == "scan")
        )
    ]
    return found[-is_back] if found else 0


def _compared(name: str, is_ascii_only: bool, a: str, b: str) -> Value:
    if is_ascii_only and not (a + b).isascii():
        return ANY
    return getattr(operator, name)(a, b.ljust(len(a)))


def _characters(letter: Type, kinds: Kinds) -> Iterator[Site]:
    text, short, long = (replace(letter, length=n) for n in (5, 2, 12))
    kind = letter.kind
    yield Site("adjustl(a)", text, [text], lambda a: a.lstrip(" "))
    yield Site("adjustr(a)", text, [text], lambda a: a.rstrip(" ").rjust(5))
    yield Site("a // b", long, [text, short], operator.add)
    yield Site("max(a, b)", text, [text, short], lambda a, b: max(a, b.ljust(5)))
    yield Site("min(a, b)", text, [text, short], lambda a, b: min(a, b.ljust(5)))
    yield Site(
        "trim(a) // b", long, [text, short], lambda a, b: a.rstrip(" ") + b, is_elemental=False
    )
    yield Site("new_line(a)", letter, [text], lambda a: "\n", is_elemental=False)
    yield Site("lnblnk(a)", kinds.integer, [text], lambda a: len(a.rstrip(" ")))
    for sign, name in RELATIONS.items():
        model = functools.partial(_compared, name, False)
        yield Site(f"a {sign} b", kinds.logical, [text, short], model)
        if name not in ("eq", "ne"):
            model = functools.partial(_compared, name, True)
            yield Site(f"l{name}(a, b)", kinds.logical, [text, short], model)
    for integer in (*kinds.every("integer"), kinds.integer):
        option = "" if integer.is_default else f", kind={integer.kind}"
        codes = [(n,) for n in (0, 65, 127, 233, 955, 0x1F600) if n < 1 << letter.bits]
        codes = [code for code in codes if integer.holds(*code)]
        yield Site(f"char(a, {kind})", letter, [integer], chr, codes)
        yield Site(f"achar(a, {kind})", letter, [integer], chr, codes[:3])
        yield Site(f"ichar(a{option})", integer, [letter], ord)
        yield Site(f"iachar(a{option})", integer, [letter], lambda a: ord(a) if a < "~" else ANY)
        yield Site(f"len_trim(a{option})", integer, [text], lambda a: len(a.rstrip(" ")))
        yield Site(f"len(a{option})", integer, [text], len, is_elemental=False)
        copies = [("ab", 0), ("a ", 1), ("ab", 6)]
        yield Site("repeat(a, b)", long, [short, integer], operator.mul, copies, is_elemental=False)
        for name in ("index", "scan", "verify"):
            model = functools.partial(_search, name)
            yield Site(f"{name}(a, b, c{option})", integer, [text, short, kinds.logical], model)


def bit_and_text_sites(kinds: Kinds) -> Iterator[Site]:
    for each in kinds.every("integer", "unsigned"):
        yield from _arithmetic(each, kinds)
        yield from _bits(each, kinds)
    for each in kinds.every("integer"):
        yield Site("int2(a)", Type("integer", 2), [each], int)
        yield Site("int8(a)", Type("integer", 8), [each], int)
        # -1 and -2 are IOSTAT_END and IOSTAT_EOR, as statements.txt checks.
        yield Site("is_iostat_end(a)", kinds.logical, [each], lambda a: a == -1)
        yield Site("is_iostat_eor(a)", kinds.logical, [each], lambda a: a == -2)
    byte = Type("integer", 1)
    yield Site("izext(a)", Type("integer", 2), [byte], lambda a: a % 256)
    yield Site("jzext(a)", kinds.integer, [byte], lambda a: a % 256)
    connectives: dict[str, Model] = {"and": min, "or": max, "eqv": operator.eq, "neqv": operator.ne}
    for each in kinds.every("logical"):
        yield Site(".not. a", each, [each], operator.not_)
        for name, model in connectives.items():
            yield Site(f"a .{name}. b", each, [each] * 2, model)
        for to in kinds.every("logical"):
            yield Site(f"logical(a, {to.kind})", to, [each], bool)
    for letter in kinds.every("character"):
        yield from _characters(letter, kinds)
