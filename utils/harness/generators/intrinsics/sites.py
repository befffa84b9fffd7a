"""A site is one use of an intrinsic with certain types. It becomes a small subroutine."""

from __future__ import annotations

import functools
import itertools
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import gmpy2
from gmpy2 import mpc

from harness.generators.intrinsics.values import Type, Value, edges, is_finite, literal

# Besides a value, a model may give None for arguments that the standard forbids, or one of these.
ANY = "a result that the standard leaves to the processor"


@dataclass(frozen=True)
class Near:
    """Within some units in the last place of the value, or of `scale` if that is greater."""

    value: Value
    ulps: float
    scale: Value = 0


def without_tolerance(expected: Value) -> Value:
    return expected.value if isinstance(expected, Near) else expected


@dataclass(frozen=True)
class Case:
    arguments: tuple[Value, ...]
    expected: Value


@dataclass(frozen=True)
class Kinds:
    """The types that a target has."""

    real_kinds: tuple[int, ...]
    default_kind: int
    x87_size: int = 16

    def every(self, *categories: str) -> list[Type]:
        kinds = {"real": self.real_kinds, "complex": self.real_kinds, "character": (1, 2, 4)}
        kinds["logical"] = (1, 2, 4, 8)
        return [Type(each, k) for each in categories for k in kinds.get(each, (1, 2, 4, 8, 16))]

    @property
    def integer(self) -> Type:
        return Type("integer", self.default_kind, is_default=True)

    @property
    def logical(self) -> Type:
        return Type("logical", self.default_kind, is_default=True)


@dataclass(frozen=True, eq=False)
class Site:
    text: str  # An expression of a, b, c, d and e; or else lines that declare, and then set r.
    result: Type
    arguments: Sequence[Type]
    model: Callable[..., Value]
    inputs: Sequence[tuple[Value, ...]] | None = None  # If not every pairing of edge values.
    signs_zero: bool = False  # The sign of a zero result matters.
    is_elemental: bool = True
    title: str = ""  # For lines, which are never folded.
    is_checking: bool = False  # Its result is the number of a line that fails.

    def __str__(self) -> str:
        return f"{self.title or self.text} of {', '.join(map(str, self.arguments))}".removesuffix(
            " of "
        )

    @property
    def types(self) -> list[Type]:
        return [self.result, *self.arguments]

    @functools.cached_property
    def cases(self) -> list[Case]:
        is_few = sum(each.category != "logical" for each in self.arguments) > 1
        inputs = self.inputs or list(itertools.product(*(edges(t, is_few) for t in self.arguments)))
        found = (Case(each, self.settled(self.result, self.model(*each))) for each in inputs)
        cases = [case for case in found if case.expected is not None]
        assert cases, self
        return cases

    def settled(self, result: Type, value: Value) -> Value:
        """Rounds an exact value. An integer that does not fit is forbidden."""
        if value is None or value is ANY or isinstance(value, Near):
            return value
        if result.shape:
            elements = tuple(self.settled(result.of(), each) for each in value)
            return None if any(each is None for each in elements) else elements
        if result.is_floating:
            return result.rounded(value)
        if result.category in ("integer", "unsigned"):
            return int(value) if is_finite(value) and result.holds(int(value)) else None
        return value.ljust(result.length) if result.category == "character" else bool(value)

    @functools.cached_property
    def constant_cases(self) -> list[Case]:
        """Those to fold. A compiler may refuse to fold what raises an exception."""
        valid = [
            case
            for case in self.cases
            if case.expected is not ANY and is_finite(without_tolerance(case.expected))
        ]
        most = 0 if self.title else 40 if self.is_elemental else 3
        count = min(most, len(valid))
        return [valid[(2 * i + 1) * len(valid) // (2 * count)] for i in range(count)]


def is_right(site: Site, each: Type, expected: Value, actual: Value) -> bool:
    if expected is ANY:
        return True
    if each.shape:
        return all(is_right(site, each.of(), *pair) for pair in zip(expected, actual, strict=True))
    if isinstance(expected, Near):
        nearest = each.rounded(expected.value)
        if not is_finite(nearest):
            return each.category == "complex" or is_right(site, each, nearest, actual)
        ulp = each.ulp(max(abs(expected.value), gmpy2.mpfr(expected.scale)))
        return bool(abs(actual - expected.value) <= expected.ulps * ulp)
    if isinstance(expected, mpc):
        parts = [(z.real, z.imag) for z in (expected, actual)]
        return is_right(site, each.as_a("real").of(2), *parts)
    if each.category != "real":
        return bool(expected == actual)
    if gmpy2.is_nan(expected):
        return bool(gmpy2.is_nan(actual))
    has_sign = not site.signs_zero or gmpy2.is_signed(expected) == gmpy2.is_signed(actual)
    return bool(expected == actual and has_sign)


@dataclass(frozen=True)
class Call:
    """A site with its arguments given at run time, or else written as constants."""

    site: Site
    is_folded: bool

    def __str__(self) -> str:
        return f"{self.site}{', folded' * self.is_folded}"

    @property
    def cases(self) -> list[Case]:
        return self.site.constant_cases if self.is_folded else self.site.cases

    def with_constants(self, constants: Sequence[str]) -> str:
        return re.sub(r"\b[a-e]\b", lambda name: constants[ord(name[0]) - 97], self.site.text)

    def folded_lines(self) -> list[str]:
        site = self.site
        if site.is_elemental:
            columns = zip(*(case.arguments for case in self.cases), strict=True)
            pairs = zip(site.arguments, columns, strict=True)
            return ["r = " + self.with_constants([literal(t.of(len(v)), v) for t, v in pairs])]
        return [
            f"r({':, ' * len(site.result.shape)}{number}) = "
            + self.with_constants(list(map(literal, site.arguments, case.arguments)))
            for number, case in enumerate(self.cases, 1)
        ]

    def source(self, name: str) -> str:
        site = self.site
        dummies = dict(zip("rabcde", site.types, strict=False))
        body = [site.text if site.title else f"r = {site.text}"]
        if self.is_folded:
            dummies = {"r": site.result.of(*site.result.shape, len(self.cases))}
            body = self.folded_lines()
        lines = [f"subroutine {name}({', '.join(dummies)})"]
        if names := dict.fromkeys(re.findall(r"\bieee_\w+", site.text)):
            operators = ["operator(==)"] * ("==" in site.text)
            lines.append(f"use ieee_arithmetic, only: {', '.join([*names, *operators])}")
        if re.search(r"\bc_[a-z]", site.text):
            lines.append("use iso_c_binding")
        if re.search(r"\b(compiler_|\w+_kinds|iostat_|\w+_storage_size)", site.text):
            lines.append("use iso_fortran_env")
        for dummy, each in dummies.items():
            lines.append(
                f"{each} :: {dummy}{str(each.shape).replace(',)', ')') * bool(each.shape)}"
            )
        return "\n".join([*lines, *body, "end subroutine\n"])
