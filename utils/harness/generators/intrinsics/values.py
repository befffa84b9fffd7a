"""Fortran's intrinsic types: their edge values, their bytes and their literals.

A real or a complex is MPFR's, with far more digits than any kind. An array is a tuple, in
Fortran's order.
"""

from __future__ import annotations

import functools
import math
from dataclasses import dataclass, replace
from typing import Any, Literal

import gmpy2
from gmpy2 import mpc, mpfr

gmpy2.get_context().precision = 320

Value = Any
INF, NAN, ZERO, TWO = mpfr("inf"), mpfr("nan"), mpfr(0), mpfr(2)
# By kind: the digits of the significand, and the bits of the exponent.
FORMATS = {2: (11, 5), 3: (8, 8), 4: (24, 8), 8: (53, 11), 10: (64, 15), 16: (113, 15)}


@dataclass(frozen=True)
class Memory:
    """How a target stores values."""

    order: Literal["little", "big"]
    x87_size: int


@dataclass(frozen=True)
class Type:
    category: str  # As Fortran spells it.
    kind: int
    shape: tuple[int, ...] = ()
    length: int = 1
    is_default: bool = False  # -fdefault-integer-8 changes it.

    def __str__(self) -> str:
        if self.category == "character":
            return f"character({self.length},{self.kind})"
        return f"{self.category}({self.kind})"

    def of(self, *shape: int) -> Type:
        return replace(self, shape=shape)

    def as_a(self, category: str) -> Type:
        return Type(category, self.kind)

    @property
    def is_floating(self) -> bool:
        return self.category in ("real", "complex")

    def size(self, x87_size: int) -> int:
        size = {3: 2, 10: x87_size}.get(self.kind, self.kind) * (1 + (self.category == "complex"))
        return size * self.length * math.prod(self.shape)

    @property
    def bits(self) -> int:
        return 8 * self.kind

    @property
    def digits(self) -> int:
        return FORMATS[self.kind][0]

    @property
    def max_exponent(self) -> int:
        return 1 << FORMATS[self.kind][1] - 1

    @property
    def min_exponent(self) -> int:
        return 3 - self.max_exponent

    @property
    def tiny(self) -> Value:
        return TWO ** (self.min_exponent - 1)

    @property
    def epsilon(self) -> Value:
        return TWO ** (1 - self.digits)

    @property
    def huge(self) -> Value:
        if self.is_floating:
            return TWO**self.max_exponent * (1 - self.epsilon / 2)
        return (1 << self.bits - (self.category == "integer")) - 1

    def holds(self, number: int) -> bool:
        return bool((-self.huge - 1 if self.category == "integer" else 0) <= number <= self.huge)

    def wrapped(self, number: int) -> int:
        """The value that has the low bits of `number`."""
        number %= 1 << self.bits
        return number if self.holds(number) else number - (1 << self.bits)

    def ulp(self, x: Value) -> Value:
        exponent = gmpy2.get_exp(x) if x else self.min_exponent
        return TWO ** (max(exponent, self.min_exponent) - self.digits)

    def rounded(self, x: Value) -> Value:
        if self.category == "complex":
            part, z = self.as_a("real"), mpc(x)
            return mpc(part.rounded(z.real), part.rounded(z.imag))
        x = mpfr(x)
        if not gmpy2.is_regular(x):
            return x
        step = self.ulp(x)
        x = gmpy2.rint(x / step) * step
        return x if gmpy2.get_exp(x) <= self.max_exponent else x * INF


def is_finite(value: Value) -> bool:
    if isinstance(value, tuple):
        return all(map(is_finite, value))
    if isinstance(value, mpc):
        return is_finite((value.real, value.imag))
    return not isinstance(value, mpfr) or bool(gmpy2.is_finite(value))


def _layout(real: Type) -> tuple[int, int]:
    """Where the exponent and the sign start. Only the x87 stores the leading one."""
    fraction = real.digits - (real.kind != 10)
    return fraction, fraction + FORMATS[real.kind][1]


def _real_bits(real: Type, x: Value) -> int:
    fraction, sign = _layout(real)
    one = 1 << real.digits - 1
    if gmpy2.is_finite(x):
        digits = int(abs(x) / real.ulp(x))
        exponent = gmpy2.get_exp(x) - real.min_exponent + 1 if digits >= one else 0
    else:
        digits, exponent = one | one // 2 * gmpy2.is_nan(x), 2 * real.max_exponent - 1
    is_negative = not gmpy2.is_nan(x) and gmpy2.is_signed(x)
    return int(is_negative << sign | exponent << fraction | digits % (1 << fraction))


def _real_of(real: Type, bits: int) -> Value:
    fraction, sign = _layout(real)
    one = 1 << real.digits - 1
    exponent, digits = bits % (1 << sign) >> fraction, bits % one
    if exponent == 2 * real.max_exponent - 1:
        x = NAN if digits else INF
    else:
        scale = max(exponent, 1) + real.min_exponent - 1 - real.digits
        x = (digits + one * bool(exponent)) * TWO**scale
    return -x if bits >> sign & 1 else x


def encode(each: Type, value: Value, memory: Memory) -> bytes:
    if each.shape:
        return b"".join(encode(each.of(), element, memory) for element in value)
    if each.category == "complex":
        return encode(each.as_a("real").of(2), (value.real, value.imag), memory)
    if each.category == "character":
        return b"".join(ord(letter).to_bytes(each.kind, memory.order) for letter in value)
    bits = _real_bits(each, value) if each.category == "real" else int(value) % (1 << each.bits)
    return bits.to_bytes(each.size(memory.x87_size), memory.order)


def decode(each: Type, data: bytes, memory: Memory) -> Value:
    if each.shape:
        step = each.of().size(memory.x87_size)
        return tuple(decode(each.of(), data[i:][:step], memory) for i in range(0, len(data), step))
    if each.category == "complex":
        return mpc(*decode(each.as_a("real").of(2), data, memory))
    if each.category == "character":
        codes = decode(Type("unsigned", each.kind, (each.length,)), data, memory)
        return "".join(chr(min(code, 0x10FFFF)) for code in codes)
    bits = int.from_bytes(data, memory.order)
    if each.category == "logical":
        return bool(bits) if bits < 2 else bits
    return _real_of(each, bits) if each.category == "real" else each.wrapped(bits)


def literal(each: Type, value: Value) -> str:
    """A constant expression that can stand as an operand."""
    kind = each.kind
    if each.shape:
        elements = ", &\n".join(literal(each.of(), element) for element in value)
        return f"reshape([{elements}], {list(each.shape)})" if each.shape[1:] else f"[{elements}]"
    if each.category == "complex":
        parts = [literal(each.as_a("real"), part) for part in (value.real, value.imag)]
        if is_finite(value):
            return f"({parts[0].strip('()')}, {parts[1].strip('()')})"
        return f"cmplx({parts[0]}, {parts[1]}, {kind})"
    if each.category == "character":
        if value.isascii() and value.isprintable():
            return f"{kind}_'{value}'"
        return "(" + "//".join(f"char({ord(letter)}, {kind})" for letter in value) + ")"
    if each.category == "logical":
        return f".{value}._{kind}"
    if each.category == "real":
        if not is_finite(value):
            return f"real(z'{_real_bits(each, value):X}', {kind})"
        digits, exponent, _ = abs(value).digits(10, each.digits * 30103 // 100000 + 3)
        text = f"0.{digits.rstrip('0')}e{exponent}_{kind}"
        return f"(-{text})" if gmpy2.is_signed(value) else text
    if value < 0:
        return f"({value + 1}_{kind} - 1_{kind})" if -value > each.huge else f"({value}_{kind})"
    return f"{value}{'u' * (each.category == 'unsigned')}_{kind}"


def show(value: Value) -> str:
    if isinstance(value, tuple):
        return f"[{', '.join(map(show, value))}]"
    if isinstance(value, mpc):
        return f"({show(value.real)}, {show(value.imag)})"
    return format(value, ".21g") if isinstance(value, mpfr) else ascii(value)


def _reals(real: Type, is_few: bool) -> list[Value]:
    least, odd = real.tiny * real.epsilon, TWO**real.digits - 1
    values = [ZERO, -ZERO, 1, -1, 0.5, -2.5, 3, 0.1, 5e9, real.huge, -real.huge, real.tiny, least]
    if not is_few:
        values += [
            1 - real.epsilon / 2,
            -0.5,
            0.5 - real.epsilon / 4,
            0.75,
            1 + real.epsilon,
            1.5,
            -1.5,
            2.5,
            -2.6,
            10,
        ]
        values += [45, -90, 100.25, 127.5, -128.5, 32767.5, odd, -odd / 2, 2**31 - 0.5, -(2**31)]
        values += [-5e9, 2**63, -(2**63), -1e19, 1e30, 2**127, 1e-5, -real.tiny * 0.75, -least]
    return [*filter(is_finite, map(real.rounded, values)), INF, -INF, NAN]


def _complexes(each: Type, is_few: bool) -> list[Value]:
    large, small = gmpy2.sqrt(each.huge) * 4, gmpy2.sqrt(each.tiny) / 4
    parts = [(0, 0), (1, 0), (0, -1), (-2.5, 0), (0.5, 0.1), (-3, 1.5), (large, -large / 2)]
    parts += [(small, small * 3), (INF, 1)]
    if not is_few:
        parts += [(-2.5, -ZERO), (3, 0), (3, -ZERO), (0, 2), (-ZERO, -2), (0.75, -4), (-0.1, -0.2)]
        parts += [(each.huge / 2, each.huge / 2), (each.tiny / 4, 0), (1, -INF), (NAN, 1)]
    return [each.rounded(mpc(mpfr(x), mpfr(y))) for x, y in parts]


@functools.cache
def edges(each: Type, is_few: bool = False) -> list[Value]:
    """The values at which a fault would show. Few of them serve where there are two arguments."""
    if each.category == "logical":
        return [False, True]
    if each.category == "character":
        high = {1: "\xe9", 2: "\u03bb", 4: "\U0001f600"}[each.kind]
        texts = ["", "a", "abcab", " ab", "ba", "Z\t", f"a{high}", f"{high}b{high}", "\u0100a"]
        kept = [text for text in texts if all(ord(c) < 1 << each.bits for c in text)]
        return list(dict.fromkeys(text.ljust(each.length)[: each.length] for text in kept))
    if each.is_floating:
        return (_reals if each.category == "real" else _complexes)(each, is_few)
    numbers = [0, 1, -1, 2, -7, 100, 2**32 + 5, -(2**64) - 3, each.huge, -each.huge - 1]
    if not is_few:
        numbers += [3, -2, 255, 2**24 + 1, 2**31, -(2**32), 2**53 + 1, 2**63, -each.huge]
        # The last two show a double rounding, to a REAL(4) and to a REAL(3).
        numbers += [each.huge // 3, 2**60 + 2**36 + 1, -(2**60) - 2**52 - 1]
    return list(dict.fromkeys(filter(each.holds, numbers)))
