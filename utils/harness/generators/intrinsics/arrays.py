"""The transformational and inquiry functions (F2023 16.9), on matrices of two rows."""

from __future__ import annotations

import functools
import math
import operator
from collections.abc import Iterator, Sequence
from dataclasses import replace

import gmpy2
from gmpy2 import mpc

from harness.generators.intrinsics.numbers import Model
from harness.generators.intrinsics.sites import Kinds, Near, Site
from harness.generators.intrinsics.values import INF, NAN, Type, Value, edges

MASKS = [(True, False, True, True, False, False), (True,) * 6, (False, True) * 3]


def _site(
    text: str, result: Type, types: list[Type], model: Model, inputs: Sequence[tuple[Value, ...]]
) -> Site:
    return Site(text, result, types, model, inputs, is_elemental=False)


def _matrices(each: Type) -> list[tuple[Value, ...]]:
    """Their sums and products are exact in any order. The last has the type's upper bits."""
    if each.category == "logical":
        return [*MASKS, (False,) * 6]
    if each.category == "character":
        return [tuple((edges(each) * 2)[start:][:6]) for start in (0, 2)]
    numbers: list[tuple[Value, ...]] = [(2, -1, 3, 3, 1, -2), (1, 0, -3, 2, -3, 1)]
    if each.category == "complex":
        return [tuple(map(mpc, numbers[0], (0, 1, -1, 0, 0, 1))), tuple(map(mpc, numbers[1]))]
    if each.category == "real":
        return [tuple(map(each.rounded, row)) for row in (*numbers, (0.5, -0.25, 4, 1, 1, -2))]
    for sign in (-1, 1):
        numbers.append(tuple(sign * n * (each.huge // 64) for n in (3, 2, 5, 2, 4, 9)))
    numbers.append((each.huge // 5, 1, -1, 1, 2, -1))
    if each.category == "unsigned":
        return [*(tuple(map(abs, row)) for row in numbers), (1, each.huge, 2, 0, each.huge - 1, 3)]
    return numbers


def _rows(matrix: Sequence[Value], mask: Sequence[bool] = MASKS[1]) -> list[list[Value]]:
    return [[matrix[at] for at in range(row, 6, 2) if mask[at]] for row in (0, 1)]


def _reductions(each: Type, kinds: Kinds) -> Iterator[Site]:
    def folding(function: Model, start: Value) -> Model:
        return lambda values: functools.reduce(function, values, start)

    models: dict[str, Model] = {}
    matrices = _matrices(each)
    if each.category in ("integer", "unsigned", "real", "complex"):
        models |= {"sum": sum, "product": math.prod}
    if each.category in ("integer", "unsigned"):
        models["iall"] = folding(operator.and_, each.wrapped(-1))
        models |= {"iany": folding(operator.or_, 0), "iparity": folding(operator.xor, 0)}
    if each.category not in ("complex", "logical"):
        # What an empty row gives. Of a real that may be -HUGE or an infinity.
        ends = {"integer": (-each.huge - 1, each.huge), "unsigned": (0, each.huge)}
        least, most = ends.get(each.category, (None, None))
        models["maxval"] = lambda values: max(values, default=least)
        models["minval"] = lambda values: min(values, default=most)
    masked = [(matrix, mask) for matrix in matrices for mask in MASKS]
    matrix, mask = each.of(2, 3), kinds.logical.of(2, 3)
    for name, model in models.items():
        yield _site(f"{name}(a)", each, [matrix], model, [(m,) for m in matrices])
        by_row: Model = lambda a, b, model=model: list(map(model, _rows(a, b)))
        yield _site(f"{name}(a, 2, b)", each.of(2), [matrix, mask], by_row, masked)
    if each.category == "real":
        norm: Model = lambda values: Near(gmpy2.sqrt(sum(x * x for x in values)), 4)
        # F2023 16.9.153 recommends that it not overflow or underflow on the way.
        scales = (1, 2 / each.tiny / 16, each.tiny * 16)
        scaled = [(tuple(x * scale for x in matrices[0]),) for scale in scales]
        yield _site("norm2(a)", each, [matrix], norm, scaled)
        yield _site("norm2(a, 2)", each.of(2), [matrix], lambda a: map(norm, _rows(a)), scaled)
        special = [((NAN, -INF, each.huge, -each.huge, NAN, each.tiny),)]
        extremes = [each.huge, -INF]
        yield _site("[maxval(a), minval(a)]", each.of(2), [matrix], lambda a: extremes, special)
    if each.category == "logical":
        inputs = [(m,) for m in matrices]
        models = {"all": all, "any": any, "parity": lambda values: sum(values) % 2}
        for name, model in models.items():
            yield _site(f"{name}(a)", each, [matrix], model, inputs)
            by_row = lambda a, model=model: map(model, _rows(a))
            yield _site(f"{name}(a, 2)", each.of(2), [matrix], by_row, inputs)
        yield _site("count(a)", kinds.integer, [matrix], sum, inputs)
        for to in kinds.every("integer"):
            by_row = lambda a: map(sum, _rows(a))
            yield _site(f"count(a, 2, {to.kind})", to.of(2), [matrix], by_row, inputs)


def _locations(each: Type, to: Type, kinds: Kinds) -> Iterator[Site]:
    def whole(pick: Model, a: Sequence[Value]) -> list[int]:
        at = a.index(pick(a))
        return [at % 2 + 1, at // 2 + 1]

    def last_in_rows(pick: Model, a: Sequence[Value], mask: Sequence[bool]) -> Iterator[int]:
        for places in _rows(range(6), mask):
            wanted = pick([a[at] for at in places]) if places else None
            yield max((at // 2 + 1 for at in places if a[at] == wanted), default=0)

    matrices = _matrices(each)
    masked = [(matrix, mask) for matrix in matrices for mask in MASKS]
    types = [each.of(2, 3), kinds.logical.of(2, 3)]
    option = "" if to.is_default else f", kind={to.kind}"
    for pick in (max, min) if each.category not in ("complex", "logical") else ():
        name = f"{pick.__name__}loc"
        model: Model = functools.partial(whole, pick)
        yield _site(f"{name}(a{option})", to.of(2), types[:1], model, [(m,) for m in matrices])
        model = functools.partial(last_in_rows, pick)
        yield _site(f"{name}(a, 2, b, back=.true.{option})", to.of(2), types, model, masked)
    model = lambda a, value: whole(lambda _: value, a)
    sought = [(matrix, matrix[3]) for matrix in matrices]
    yield _site(f"findloc(a, b{option})", to.of(2), [types[0], each], model, sought)
    model = lambda a, mask, value: last_in_rows(lambda _: value, a, mask)
    text = f"findloc(a, c, 2, b, back=.true.{option})"
    yield _site(text, to.of(2), [*types, each], model, [(*x, x[0][3]) for x in masked])


def _products(each: Type) -> Iterator[Site]:
    def dot(a: Sequence[Value], b: Sequence[Value]) -> Value:
        return sum(map(operator.mul, a, b))

    def product(a: Sequence[Value], b: Sequence[Value]) -> list[Value]:
        return [dot(row, b[at:][:3]) for at in (0, 3) for row in _rows(a)]

    def transposed(a: Sequence[Value], b: Sequence[Value]) -> list[Value]:
        return [dot(a[row:][:3], b[at:][:3]) for at in (0, 3) for row in (0, 3)]

    pairs = [(matrix, _matrices(each)[1]) for matrix in _matrices(each)]
    conjugated: Model = lambda a, b: dot([x.conjugate() for x in a], b)
    yield _site("dot_product(a, b)", each, [each.of(6)] * 2, conjugated, pairs)
    yield _site("matmul(a, b)", each.of(2, 2), [each.of(2, 3), each.of(3, 2)], product, pairs)
    yield _site("matmul(transpose(a), b)", each.of(2, 2), [each.of(3, 2)] * 2, transposed, pairs)


def _movements(each: Type, kinds: Kinds) -> Iterator[Site]:
    def taken(*places: int) -> Model:
        return lambda a, b: [(*a, b)[at] for at in places]

    matrices = _matrices(each)
    # Element 6 is b, and the mask is MASKS[0].
    mask = "reshape([1, 0, 1, 1, 0, 0], [2, 3]) > 0"
    for text, shape, model in (
        ("cshift(a, [1, -1], 2)", (2, 3), taken(2, 5, 4, 1, 0, 3)),
        ("eoshift(a, [1, -2], b, 2)", (2, 3), taken(2, 6, 4, 6, 6, 1)),
        ("transpose(a)", (3, 2), taken(0, 2, 4, 1, 3, 5)),
        ("reshape(a, [4, 2], [b], [2, 1])", (4, 2), taken(0, 2, 4, 6, 1, 3, 5, 6)),
        ("spread(a(1, :), 1, 2)", (2, 3), taken(0, 0, 2, 2, 4, 4)),
        (f"pack(a, {mask})", (3,), taken(0, 2, 3)),
        (f"unpack(a(2, :), {mask}, b)", (2, 3), taken(1, 6, 3, 5, 6, 6)),
        (f"merge(a, b, {mask})", (2, 3), taken(0, 6, 2, 3, 6, 6)),
    ):
        # A constant cannot have subscripts.
        types = [each.of(2, 3), each]
        site = _site(text, each.of(*shape), types, model, [(matrices[-1], matrices[0][1])])
        yield replace(site, text=f"r = {text}", title=text) if "a(" in text else site
    for manner in ("value", "intent(in)"):
        lines = [
            "r = reduce(a, later, ordered=.true.)\ncontains",
            f"pure {each} function later(x, y)\n{each}, {manner} :: x, y\nlater = y\nend function",
        ]
        site = _site("\n".join(lines), each, [each.of(6)], lambda a: a[5], [(matrices[-1],)])
        yield replace(site, title=f"reduce with {manner}")
    if each.kind != 10:  # Its padding is undefined.
        copied = "transfer(transfer(a, [0_1]), b, 6)"
        yield _site(
            copied,
            each.of(6),
            [each.of(6), each],
            taken(*range(6)),
            [(matrices[-1], matrices[0][1])],
        )


def _inquiries(each: Type, kinds: Kinds) -> Iterator[Site]:
    size = each.size(kinds.x87_size)
    numbers = {"kind(a)": each.kind, "storage_size(a)": 8 * size, "sizeof(a)": size}
    own = {}
    if each.is_floating:
        numbers["precision(a)"] = int((each.digits - 1) * math.log10(2))
        numbers["range(a)"] = int(gmpy2.rint_trunc(gmpy2.log10(1 / each.tiny)))
    if each.category == "real":
        numbers |= {"digits(a)": each.digits, "radix(a)": 2}
        numbers |= {"maxexponent(a)": each.max_exponent, "minexponent(a)": each.min_exponent}
        own = {"huge(a)": each.huge, "tiny(a)": each.tiny, "epsilon(a)": each.epsilon}
    if each.category == "integer":
        numbers |= {"digits(a)": each.bits - 1, "range(a)": len(str(each.huge)) - 1}
        numbers["bit_size(a)"] = each.bits
        own = {"huge(a)": each.huge}
    for result, answers in ((kinds.integer, numbers), (each, own)):
        if answers:
            text = f"[{result} :: {', '.join(answers)}]"
            model: Model = lambda a, answers=answers: answers.values()
            yield _site(text, result.of(len(answers)), [each], model, [(edges(each)[1],)])


def _selections(kinds: Kinds) -> Iterator[Site]:
    def first(choices: dict[int, int], wanted: int) -> int:
        return next((kind for kind, most in choices.items() if wanted <= most), -1)

    def real_kind(precision: int, span: int) -> int:
        known = {3: (2, 37), 2: (3, 4), 4: (6, 37), 8: (15, 307), 10: (18, 4931), 16: (33, 4931)}
        own = {kind: known[kind] for kind in known if kind in kinds.real_kinds}
        fitting = [kind for kind, (p, r) in own.items() if p >= precision and r >= span]
        lacks = [all(pair[i] < n for pair in own.values()) for i, n in enumerate((precision, span))]
        return fitting[0] if fitting else -lacks[0] - 2 * lacks[1]

    result = kinds.integer
    for each in kinds.every("integer")[1:]:
        sizes = [(n,) for n in (-1, 2, 3, 5, 9, 10, 19, 38, 39, 64, 65, 2**32 + 1) if each.holds(n)]
        for name, choices in (
            ("selected_int_kind", {1: 2, 2: 4, 4: 9, 8: 18, 16: 38}),
            ("selected_unsigned_kind", {1: 2, 2: 4, 4: 9, 8: 18, 16: 38}),
            ("selected_logical_kind", {1: 8, 2: 16, 4: 32, 8: 64}),
        ):
            model = functools.partial(first, choices)
            yield _site(
                f"{name}(a)",
                result,
                [each],
                model,
                [n for n in sizes if n != (19,) or "uns" not in name],
            )
        for pair in ((6, 0), (7, 38), (16, 0), (6, 308), (19, 400), (34, 0), (6, 5000), (40, 5000)):
            for name in ("selected_real_kind", "ieee_selected_real_kind")[: 1 + (each.kind == 4)]:
                if each.kind == 4 or pair[0] in (16, 19):
                    site = _site(f"{name}(a, b)", result, [each] * 2, real_kind, [pair])
                    yield site
    names = {"ascii": 1, "DEFAULT": 1, "ISO_10646": 4, "other": -1}
    inputs = [(name.ljust(9),) for name in names]
    text = Type("character", 1, length=9)
    yield _site("selected_char_kind(a)", result, [text], lambda a: names[a.strip()], inputs)


def array_sites(kinds: Kinds) -> Iterator[Site]:
    for each in kinds.every("integer", "unsigned", "real", "complex", "logical", "character"):
        each = replace(each, length=2 if each.category == "character" else 1)
        yield from _reductions(each, kinds)
        yield from _locations(each, kinds.integer, kinds)
        yield from _movements(each, kinds)
        yield from _inquiries(each, kinds)
        if each.category != "character":
            yield from _products(each)
    for to in kinds.every("integer"):
        yield from _locations(Type("real", 8), to, kinds)
        vector, shifts = Type("real", 8, (6,)), [(n,) for n in edges(to, True) if n > -to.huge]
        shifted = [(_matrices(vector.of())[2], n) for (n,) in shifts]
        rotated: Model = lambda a, n: a[n % 6 :] + a[: n % 6]
        yield _site("cshift(a, b)", vector, [vector, to], rotated, shifted)
        ended: Model = lambda a, n: [a[i + n] if 0 <= i + n < 6 else 0 for i in range(6)]
        yield _site("eoshift(a, b)", vector, [vector, to], ended, shifted)
    yield from _selections(kinds)
