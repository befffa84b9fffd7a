"""The operators, and the elemental functions of reals and complexes (F2023 16.9 and 17.11)."""

from __future__ import annotations

import functools
import itertools
import math
import operator
from collections.abc import Callable, Iterator

import gmpy2
from gmpy2 import is_infinite, is_nan, is_signed, mpc, mpfr

from harness.generators.intrinsics.sites import ANY, Kinds, Near, Site
from harness.generators.intrinsics.values import NAN, TWO, Type, Value, edges, is_finite

Model = Callable[..., Value]
PI = gmpy2.const_pi()
# The standard asks only for an approximation. These are about the bounds that glibc documents.
ULPS, COMPLEX_ULPS, SPECIAL_ULPS = 4, 8, 16
TRIGONOMETRIC = "sin cos tan asin acos atan".split()
ANALYTIC = [*TRIGONOMETRIC, *(f"{name}h" for name in TRIGONOMETRIC), "exp", "log", "sqrt"]
RELATIONS = {"==": "eq", "/=": "ne", "<": "lt", "<=": "le", ">": "gt", ">=": "ge"}
ROUNDINGS = {
    "ieee_nearest": gmpy2.rint,
    "ieee_to_zero": gmpy2.rint_trunc,
    "ieee_up": gmpy2.rint_ceil,
    "ieee_down": gmpy2.rint_floor,
    "ieee_away": gmpy2.rint_round,
}


def near(function: Model, ulps: int = ULPS, scale: Value = 0) -> Model:
    return lambda *x: Near(function(*x), ulps, scale)


def if_finite(function: Model) -> Model:
    return lambda *x: function(*x) if is_finite(x) else ANY


def unless_nan(function: Model) -> Model:
    return lambda *x: ANY if any(map(is_nan, x)) else function(*x)


def _in_units(name: str, half_turn: int, x: Value) -> Value:
    """The standard lets SIND and its kin round the angle to radians first."""
    if name[0] == "a":
        return Near(getattr(gmpy2, name)(x) * half_turn / PI, ULPS)
    angle = x * PI / half_turn
    if not abs(angle) < 10 or (name == "tan" and abs(gmpy2.cos(angle)) < 0.1):
        return ANY
    value = getattr(gmpy2, name)(angle)
    return Near(value, ULPS, abs(angle) * (1 + value * value))


def _erfc_scaled(x: Value) -> Value:
    if x < 1000:
        return gmpy2.exp(x * x) * gmpy2.erfc(x)
    terms = (math.prod(range(1, 2 * n, 2)) / (-2 * x * x) ** n for n in range(10))
    return sum(terms) / (x * gmpy2.sqrt(PI))


def _near_erfc_scaled(real: Type, x: Value) -> Value:
    """flang's approximation has a REAL(8)'s digits in every kind, and no overflow or subnormals."""
    value = _erfc_scaled(x)
    if not real.tiny * 2 < value < real.huge / 2:
        return ANY
    return Near(value, SPECIAL_ULPS * 2 ** max(real.digits - 53, 0))


def _bessel(letter: str, order: int, x: Value) -> Value:
    """Near a zero, only the absolute error is small."""
    if letter == "y" and x <= 0:
        return None
    if not abs(x) < 200:
        return ANY
    return Near(getattr(gmpy2, f"{letter}n")(x, order), SPECIAL_ULPS, 0.25 * (abs(x) > 0.5))


def _gamma(function: Model, scale: float, x: Value) -> Value:
    if x <= 0 and (is_infinite(x) or gmpy2.is_integer(x)):
        return None
    return Near(function(x), SPECIAL_ULPS, scale)


def _angle(real: Type, half_turn: Value, y: Value, x: Value) -> Value:
    """It may be computed in radians, where it may be subnormal."""
    scale = half_turn / PI
    return Near(gmpy2.atan2(y, x) * scale, ULPS, real.tiny * scale) if x or y else None


def _real_functions(real: Type) -> Iterator[Site]:
    models: dict[str, Model] = {name: near(getattr(gmpy2, name)) for name in ANALYTIC}
    models |= {name: near(getattr(gmpy2, name)) for name in ("log10", "erf", "erfc")}
    models["erfc_scaled"] = functools.partial(_near_erfc_scaled, real)
    models["gamma"] = functools.partial(_gamma, gmpy2.gamma, 0)
    models["log_gamma"] = functools.partial(_gamma, lambda x: gmpy2.lgamma(x)[0], 0.5)
    for name, (suffix, half_turn) in itertools.product(TRIGONOMETRIC, (("d", 180), ("pi", 1))):
        models[name + suffix] = functools.partial(_in_units, name, half_turn)
    for letter, order in itertools.product("jy", (0, 1)):
        models[f"bessel_{letter}{order}"] = functools.partial(_bessel, letter, order)
    models["sqrt"] = gmpy2.sqrt
    for name, model in models.items():
        yield Site(f"{name}(a)", real, [real], model)
    for suffix, turn in (("", PI), ("d", 180), ("pi", 1)):
        for name in (f"atan{suffix}", f"atan2{suffix}"):
            yield Site(f"{name}(a, b)", real, [real] * 2, functools.partial(_angle, real, turn))
    yield Site("hypot(a, b)", real, [real] * 2, near(gmpy2.hypot))
    for letter, integer in itertools.product("jy", (Type("integer", 4), Type("integer", 8))):
        model = functools.partial(_bessel, letter)
        orders = list(itertools.product((0, 1, 3), edges(real, True)))
        yield Site(f"bessel_{letter}n(a, b)", real, [integer, real], model, orders)
        yield Site(
            f"bessel_{letter}n(a, a + 2_{integer.kind}, b)",
            real.of(3),
            [integer, real],
            lambda n, x, model=model: [model(n + i, x) for i in range(3)],
            [(0, mpfr(2.5)), (2, mpfr(0.75))],
            is_elemental=False,
        )


def _modulo(a: Value, p: Value) -> Value:
    rest = gmpy2.fmod(a, p)
    return rest + p if rest and is_signed(a) != is_signed(p) else rest


def _fraction(x: Value) -> Value:
    return gmpy2.frexp(x)[1] if is_finite(x) else NAN


def _scaled(x: Value, power: int) -> Value:
    return x * TWO ** max(-40000, min(power, 40000))


def _next(real: Type, x: Value, direction: Value) -> Value:
    sign = -1 if is_signed(direction) else 1
    if not is_finite(x):
        return -sign * real.huge if x * sign < 0 else x
    moved = x + sign * real.ulp(x + sign * abs(x) * real.epsilon / 4)
    return moved if moved else gmpy2.copy_sign(moved, x)


def _spacing(real: Type, x: Value) -> Value:
    return max(real.ulp(x), real.tiny) if is_finite(x) else NAN


def _model_numbers(real: Type, kinds: Kinds) -> Iterator[Site]:
    exact: dict[str, Model] = {
        "-a": operator.neg,
        "abs(a)": abs,
        "a + b": operator.add,
        "a - b": operator.sub,
        "a * b": operator.mul,
        "a / b": operator.truediv,
        "sign(a, b)": unless_nan(gmpy2.copy_sign),
    }
    for text, model in exact.items():
        yield Site(text, real, [real] * (1 + text.endswith(("b", "b)"))), model, signs_zero=True)
    exact = {
        "aint(a)": gmpy2.rint_trunc,
        "anint(a)": gmpy2.rint_round,
        "fraction(a)": _fraction,
        "spacing(a)": functools.partial(_spacing, real),
        "rrspacing(a)": lambda x: abs(_fraction(x)) * TWO**real.digits,
        "dim(a, b)": if_finite(lambda x, y: max(x - y, 0)),
        "max(a, b)": unless_nan(max),
        "min(a, b)": unless_nan(min),
        "mod(a, b)": lambda a, p: if_finite(gmpy2.fmod)(a, p) if p else None,
        "modulo(a, b)": lambda a, p: if_finite(_modulo)(a, p) if p else None,
    }
    for text, model in exact.items():
        yield Site(text, real, [real] * (1 + text.endswith("b)")), model)
    nearest = if_finite(functools.partial(_next, real))
    directions = list(itertools.product(edges(real), (TWO, -TWO)))
    yield Site("nearest(a, b)", real, [real] * 2, nearest, directions)
    exponent: Model = lambda x: gmpy2.get_exp(x) if is_finite(x) else kinds.integer.huge
    yield Site("exponent(a)", kinds.integer, [real], exponent)
    for integer in kinds.every("integer"):
        for name in ("scale", "ieee_scalb")[: 1 + (integer.kind == 4)]:
            yield Site(f"{name}(a, b)", real, [real, integer], _scaled)
        yield Site(
            "set_exponent(a, b)", real, [real, integer], lambda x, n: _scaled(_fraction(x), n)
        )


def _complex_function(name: str, z: Value) -> Value:
    """The standard has no rules for a part that is not finite, nor for overflow on the way."""
    if not is_finite(z) or (abs(z) > 100 and name not in ("log", "sqrt")):
        return ANY
    value = getattr(gmpy2, name)(z)
    return Near(value, COMPLEX_ULPS) if is_finite(value) else None


def _complex_functions(each: Type) -> Iterator[Site]:
    real = each.as_a("real")
    for name in ANALYTIC:
        yield Site(f"{name}(a)", each, [each], functools.partial(_complex_function, name))
    yield Site("abs(a)", real, [each], if_finite(near(abs)))
    yield Site("real(a)", real, [each], lambda z: z.real, signs_zero=True)
    yield Site("aimag(a)", real, [each], lambda z: z.imag, signs_zero=True)
    yield Site("conjg(a)", each, [each], lambda z: mpc(z.real, -z.imag), signs_zero=True)
    yield Site("-a", each, [each], operator.neg)
    yield Site("a + b", each, [each] * 2, operator.add)
    yield Site("a - b", each, [each] * 2, operator.sub)
    yield Site("a * b", each, [each] * 2, if_finite(near(operator.mul)))
    quotient = if_finite(near(operator.truediv))
    yield Site("a / b", each, [each] * 2, lambda z, w: quotient(z, w) if w != 0 else None)
    yield Site(f"cmplx(a, b, {each.kind})", each, [real] * 2, mpc, signs_zero=True)


def _whole_power(each: Type, x: Value, n: int) -> Value:
    """Each multiplication may round, and a negative power may be taken as a reciprocal."""
    if x == 0 and n <= 0:
        return None
    if abs(x) == 1:
        return x ** (n % 4)
    if is_nan(x.real) or (each.category == "complex" and (not is_finite(x) or abs(n) > 200)):
        return ANY
    if abs(n) > 2**20:
        return x ** ((1 if n > 0 else -1) * (2**16 + n % 2))
    if gmpy2.is_regular(abs(x)) and not each.tiny * 4 < abs(x**n) < 1 / each.tiny:
        return ANY
    return Near(x**n, 2 * abs(n))


def _power(x: Value, y: Value) -> Value:
    if x == 0 and not y.real > 0:
        return None
    if isinstance(x, mpfr):
        return None if x < 0 else Near(x**y, ULPS)
    if not (abs(x) < 100 and abs(y) < 100) or x == 0:
        return ANY
    return Near(x**y, COMPLEX_ULPS * float(1 + abs(y * gmpy2.log(x))))


def _out_of_range(mold: Type, to_whole: Model, x: Value) -> bool:
    if mold.category == "real":
        return is_finite(x) and not is_finite(mold.rounded(x))
    return not (is_finite(x) and mold.holds(int(to_whole(mpfr(x)))))


def _conversions(kinds: Kinds) -> Iterator[Site]:
    wholes = {"int": gmpy2.rint_trunc, "nint": gmpy2.rint_round}
    wholes |= {"floor": gmpy2.rint_floor, "ceiling": gmpy2.rint_ceil}
    for source in kinds.every("integer", "real", "complex", "unsigned"):
        is_real = source.category == "real"
        for to in (*kinds.every("integer"), kinds.integer):
            kind = "" if to.is_default else f", {to.kind}"
            for name, whole in list(wholes.items())[: 4 if is_real else 1]:
                yield Site(f"{name}(a{kind})", to, [source], lambda x, f=whole: f(mpfr(x.real)))
            if is_real:
                modes = list(ROUNDINGS.items())
                mode, whole = modes[(source.kind + to.kind + to.is_default) % len(modes)]
                yield Site(f"ieee_int(a, {mode}{kind})", to, [source], whole)
        for to in kinds.every("real"):
            names = ["real", *["ieee_real"] * (is_real or source.category == "integer")]
            for name in names:
                yield Site(f"{name}(a, {to.kind})", to, [source], lambda x: x.real, None, True)
            if source.category == "complex" or source.kind == 8:
                yield Site(f"cmplx(a, kind={to.kind})", to.as_a("complex"), [source], mpc)
            if is_real and to.kind != source.kind and {source.kind, to.kind} <= {4, 8}:
                yield Site(f"aint(a, {to.kind})", to, [source], gmpy2.rint_trunc)
                yield Site(f"anint(a, {to.kind})", to, [source], gmpy2.rint_round)
        yield Site("dble(a)", Type("real", 8), [source], lambda x: x.real)
    for source, to in itertools.product(kinds.every("integer", "real"), repeat=2):
        mold = f"0{'.' * (to.category == 'real')}_{to.kind}"
        model = functools.partial(_out_of_range, to, gmpy2.rint_trunc)
        yield Site(f"out_of_range(a, {mold})", kinds.logical, [source], model)
        if (source.category, to.category) == ("real", "integer"):
            model = functools.partial(_out_of_range, to, gmpy2.rint_round)
            yield Site(f"out_of_range(a, {mold}, .true.)", kinds.logical, [source], model)
    for source in kinds.every("integer", "real"):
        for to in kinds.every("unsigned"):
            yield Site(f"uint(a, {to.kind})", to, [source], lambda x: gmpy2.rint_trunc(mpfr(x)))


def _choose(pick: Model, by_size: bool, skips_nan: bool, x: Value, y: Value) -> Value:
    if is_nan(x) or is_nan(y):
        return (y if is_nan(x) else x) if skips_nan else NAN
    return pick(x, y, key=lambda v: (abs(v) if by_size else 0, v, not is_signed(v)))


def _class_of(real: Type, x: Value) -> int:
    if is_nan(x):
        return 0
    size = 4 if is_infinite(x) else 3 if abs(x) >= real.tiny else 2 if x else 1
    return -size if is_signed(x) else size


def _ieee_functions(real: Type, kinds: Kinds) -> Iterator[Site]:
    def after(x: Value, y: Value) -> Value:
        return NAN if is_nan(y) else x if x == y else _next(real, x, y - x)

    def logb(x: Value) -> Value:
        return gmpy2.get_exp(x) - 1 if gmpy2.is_regular(x) else gmpy2.log(abs(x))

    exact: dict[str, Model] = {
        "ieee_copy_sign(a, b)": lambda x, y: ANY if is_nan(y) else gmpy2.copy_sign(x, y),
        "ieee_logb(a)": logb,
        "ieee_next_after(a, b)": after,
        "ieee_next_up(a)": lambda x: _next(real, x, TWO),
        "ieee_next_down(a)": lambda x: _next(real, x, -TWO),
        "ieee_rem(a, b)": gmpy2.remainder,
        "ieee_rint(a)": gmpy2.rint,
        **{f"ieee_rint(a, {mode})": whole for mode, whole in ROUNDINGS.items()},
    }
    for pick, number, size in itertools.product((max, min), ("", "_num"), ("", "_mag")):
        text = f"ieee_{pick.__name__}{number}{size}(a, b)"
        exact[text] = functools.partial(_choose, pick, bool(size), bool(number))
    for text, model in exact.items():
        yield Site(text, real, [real] * (1 + text.endswith("b)")), model, signs_zero=True)
    above = 1 + real.epsilon
    triples = [(above, above, -1 - 2 * real.epsilon), (real.huge, TWO, -real.huge), (TWO, TWO, NAN)]
    yield Site("ieee_fma(a, b, c)", real, [real] * 3, gmpy2.fma, triples)
    tests: dict[str, Model] = {
        "isnan(a)": is_nan,
        "ieee_is_nan(a)": is_nan,
        "ieee_is_finite(a)": is_finite,
        "ieee_is_negative(a)": lambda x: _class_of(real, x) < 0,
        "ieee_is_normal(a)": lambda x: abs(_class_of(real, x)) in (1, 3),
        "ieee_signbit(a)": unless_nan(is_signed),
        "ieee_unordered(a, b)": gmpy2.is_unordered,
    }
    for name, manner in itertools.product(RELATIONS.values(), ("quiet", "signaling")):
        tests[f"ieee_{manner}_{name}(a, b)"] = getattr(operator, name)
    for text, model in tests.items():
        yield Site(text, kinds.logical, [real] * (1 + text.endswith("b)")), model)
    classes = [
        f"merge({sign * size}, 0, ieee_class(a) == ieee_{side}_{name})"
        for sign, side in ((1, "positive"), (-1, "negative"))
        for size, name in enumerate(("zero", "subnormal", "normal", "inf"), 1)
    ]
    yield Site(" + &\n".join(classes), kinds.integer, [real], functools.partial(_class_of, real))


def number_sites(kinds: Kinds) -> Iterator[Site]:
    for real in kinds.every("real"):
        yield from _real_functions(real)
        yield from _model_numbers(real, kinds)
        yield from _ieee_functions(real, kinds)
        yield from _complex_functions(real.as_a("complex"))
    for each in kinds.every("real", "complex"):
        yield Site("a ** b", each, [each] * 2, _power)
        power = functools.partial(_whole_power, each)
        for integer in kinds.every("integer"):
            yield Site("a ** b", each, [each, integer], power)
        for n in (2, 3, -1):  # Compilers treat a constant power apart.
            yield Site(f"a ** ({n})", each, [each], functools.partial(power, n=n))
    for each in kinds.every("integer", "unsigned", "real", "complex"):
        for sign, name in list(RELATIONS.items())[: 2 if each.category == "complex" else 6]:
            yield Site(f"a {sign} b", kinds.logical, [each] * 2, getattr(operator, name))
    yield Site("dprod(a, b)", Type("real", 8), [Type("real", 4)] * 2, operator.mul)
    yield Site("dcmplx(a, b)", Type("complex", 8), [Type("real", 8)] * 2, mpc)
    for pick in (max, min):
        single, name = Type("real", 4), pick.__name__
        yield Site(f"a{name}0(a, b)", single, [kinds.integer] * 2, pick)
        truncated: Model = lambda x, y, pick=pick: gmpy2.rint_trunc(pick(x, y))
        yield Site(f"{name}1(a, b)", kinds.integer, [single] * 2, unless_nan(truncated))
    yield from _conversions(kinds)
