"""Random calls as Fortran makes them: with references, indirect, or without BIND(C)."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace

from harness.generators.f2c_programs import TYPES
from harness.signatures import (
    ATTRIBUTES,
    CONVENTION_MODES,
    FORWARDED,
    MODES,
    POINTERS,
    ROUTES,
    Array,
    Generator,
    Palette,
    Record,
    Reference,
    Scalar,
    Signature,
    Type,
    flatten_array,
    generate,
    referent,
)
from harness.targets import Target

_BOUND = ("binding", "dispatch")
# Drawn more often than the other named kinds, which are alike on every target.
_VARYING = re.compile(r"c_(long|long_double.*|size_t|intptr_t|ptrdiff_t|int_fast(16|32)_t)")
_NARROW = ("i8", "i16", "i32")
_LOGICALS = ("bool", "l16", "l32", "l64")


def _needs_bind_c(each: Type) -> bool:
    """Outside BIND(C), flang's front end and gfortran pass these differently by design.

    They are characters and derived types, c_ptr among them, as VALUE or as a result.
    """
    return isinstance(each, Record) or str(each) in ("char", *POINTERS)


def objection(signature: Signature, convention: str = "flang") -> str:
    """Why no program can test this signature, if none can."""
    references = [each for each in signature.arguments if isinstance(each, Reference)]
    if convention != "flang":
        return "a convention needs 'plain' or 'implicit'" * signature.is_bind_c
    if signature.has_labels or any(each.mode in CONVENTION_MODES for each in references):
        return "compilers differ on this, so it needs --convention"
    if signature.is_bind_c:
        return "char*N needs 'plain' or 'implicit'" * any(r.is_string for r in references)
    if any(_needs_bind_c(each) for _, each in signature.values()):
        return "a character, record or pointer by value needs BIND(C)"
    if signature.interface == "implicit" and (
        signature.route in _BOUND or any(each.mode != "ref" for each in references)
    ):
        return "a binding or an optional argument needs an explicit interface"
    return ""


def needs_fortran(signature: Signature) -> bool:
    """Whether it has anything that only this module draws."""
    return bool(re.search(rf":|\bc_|funptr|{'|'.join(MODES)}", str(signature)))


def misleads_gfortran(signature: Signature) -> bool:
    """gfortran 12's callers pass presence flags before lengths, but its callees mix the two."""
    has_text = False
    for each in signature.arguments:
        if has_text and isinstance(each, Reference) and each.mode in ("given", "omitted"):
            return True
        has_text |= _is_text(each)
    return False


def _is_text(each: Type) -> bool:
    return flatten_array(referent(each))[0] == Scalar("char")


class _Varier:
    """Draws from a stream of its own, so that a seed's values stay as they are."""

    def __init__(self, seed: str, palette: Palette) -> None:
        self.generator = Generator(f"{seed} calls", palette)
        self.random = self.generator.random
        self.named = [
            name
            for name in palette.named_kinds
            for _ in range(4 if _VARYING.fullmatch(name) else 1)
        ]

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def renamed(self, each: Type, often: float) -> Type:
        """Swaps some scalars for named kinds, and some pointers for c_funptr."""
        if isinstance(each, Record):
            return replace(each, fields=tuple(self.renamed(f, often) for f in each.fields))
        if isinstance(each, Array):
            return replace(each, element=self.renamed(each.element, often))
        if each == Scalar("ptr"):
            return Scalar(self.random.choice(POINTERS))
        if self.named and self.chance(often):
            return Scalar(self.random.choice(self.named))
        return each

    def reference(self, interface: str) -> Reference:
        mode = "ref" if interface == "implicit" else self.random.choice(("ref", *MODES))
        is_text = self.chance(0.5)
        element = Scalar("char") if is_text else self.renamed(self.generator.value(), 0.2)
        if self.chance(0.3 if is_text else 0.7):
            return Reference(element, mode)
        is_string = is_text and interface != "bind" and self.chance(0.7)
        return Reference(
            Array(self.random.randint(1, 9 if is_text else 3), element), mode, is_string
        )

    def without_bind_c(self, each: Type) -> Type:
        if not _needs_bind_c(each):
            return each
        return Scalar(self.random.choice(_NARROW if self.chance(0.65) else _LOGICALS))

    def vary(self, signature: Signature) -> Signature:
        (interface,) = self.random.choices(("bind", "plain", "implicit"), (70, 18, 12))
        routes = [r for r in ROUTES if interface != "implicit" or r not in _BOUND]
        route = self.random.choice(routes) if self.chance(0.55) else "direct"
        often = 0.4 if self.chance(0.35) else 0
        arguments = [self.renamed(each, often) for each in signature.arguments]
        result = self.renamed(signature.result, often) if signature.result else None
        extra: list[Type] = []
        if interface != "bind":
            arguments = [self.without_bind_c(each) for each in arguments]
            result = self.without_bind_c(result) if result else None
        elif self.chance(0.06 if route == "direct" else 0.3):
            # flang rewrites a call with such a result; a narrow integer shows what that loses.
            result = Scalar(self.random.choice(POINTERS))
            extra.append(Scalar(self.random.choice(_NARROW)))
        if route == "relay" or self.chance(0.4 if interface == "bind" else 0.7):
            count = self.random.randint(1, 8 if route == "relay" else 4)
            extra += (self.reference(interface) for _ in range(count))
        for each in extra:
            arguments.insert(self.random.randint(0, len(arguments)), each)
        return Signature(tuple(arguments), result, interface, route)


class _ConventionVarier(_Varier):
    """Draws no BIND(C), and all that a convention decides."""

    def text(self, mode: str) -> Reference:
        return Reference(Array(self.random.randint(1, 9), Scalar("char")), mode, is_string=True)

    def special(self) -> Type:
        mode = self.random.choice(CONVENTION_MODES)
        if mode in ("value", "function"):
            return self.text(mode)
        while str(each := self.generator.scalar()) in ("char", *POINTERS):
            pass
        return Reference(each, mode)

    def result(self, usual: Type | None, scalars: Sequence[str]) -> Type | None:
        """Favours the types on which conventions differ."""
        others = (Scalar(self.random.choice(scalars)), self.text("value"), None)
        return self.random.choices((usual, *others), (45, 30, 10, 15))[0]

    def for_f2c(self) -> Signature:
        def argument() -> Type:
            each: Type = Scalar(self.random.choice(list(TYPES)))
            if self.chance(0.35):
                return self.text("function" if self.chance(0.2) else "ref")
            return Reference(Array(2, each) if self.chance(0.2) else each)

        result = self.result(Scalar(self.random.choice(list(TYPES))), ("f32", "c32", "c64"))
        arguments = tuple(argument() for _ in range(self.random.randint(0, 10)))
        return self.routed(
            Signature(arguments, result, "implicit" if self.chance(0.7) else "plain")
        )

    def for_gfortran(self, signature: Signature, has_attributes: bool) -> Signature:
        interface = "plain" if self.chance(0.8) else "implicit"
        arguments = [self.renamed(each, 0.05) for each in signature.arguments]
        if self.chance(0.6):  # The rest may use up the registers.
            del arguments[:-2]
        extra: list[Type] = [self.reference(interface) for _ in range(self.random.randint(0, 3))]
        if interface == "plain":
            extra += [self.special() for _ in range(self.random.choice((0, 0, 1, 2, 3)))]
        else:  # %VAL takes only numbers.
            arguments = [self.without_bind_c(each) for each in arguments]
        for each in extra:
            arguments.insert(self.random.randint(0, len(arguments)), each)
        if self.chance(0.9):  # Otherwise it may mislead gfortran.
            arguments.sort(key=_is_text)
        result = self.result(signature.result, ("f32", "c32", "c64"))
        signature = self.routed(Signature(tuple(arguments), result, interface))
        if has_attributes and interface == "plain" and signature.route not in _BOUND:
            return replace(signature, attribute=self.random.choice(("", "", *ATTRIBUTES)))
        return signature

    def routed(self, signature: Signature) -> Signature:
        routes = [*ROUTES, FORWARDED, FORWARDED]
        if signature.interface == "implicit":
            routes = [route for route in ROUTES if route not in _BOUND]
        route = self.random.choice(routes) if self.chance(0.55) else "direct"
        has_labels = not signature.result and route not in ("relay", FORWARDED) and self.chance(0.5)
        return replace(signature, route=route, has_labels=has_labels)


def generate_for(convention: str, seed: str, target: Target, count: int) -> list[Signature]:
    varier = _ConventionVarier(seed, target.fortran_palette())
    if convention == "f2c":
        return [varier.for_f2c() for _ in range(count)]
    signatures = generate(seed, target.fortran_palette(), count)
    return [varier.for_gfortran(each, target.triple.startswith("i686")) for each in signatures]


def generate_calls(seed: str, palette: Palette, count: int) -> list[Signature]:
    varier = _Varier(seed, palette)
    return [varier.vary(signature) for signature in generate(seed, palette, count)]
