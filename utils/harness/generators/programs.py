"""Test programs, and their Fortran side.

For signature N, C defines c_N and call_N, which calls f_N; the other side defines
f_N, and drive_N, which calls c_N. gfortran can stand in for C. A callee checks its
arguments and then overwrites them; a caller checks the result, that its values
are intact, and that what it passed by reference has changed.
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from harness.generators.spelling import FortranSpeller
from harness.signatures import (
    COPIED,
    FORWARDED,
    NAMED_INTEGERS,
    Array,
    Record,
    Reference,
    Scalar,
    Signature,
    Type,
    flatten_array,
    is_absent,
    referent,
)

_INTEGERS = ("i8", "i16", "i32", "i64", *NAMED_INTEGERS)
# The subroutines of runtime.h, and the type of each one's second argument.
_HELPERS = {
    **dict.fromkeys(("fill", "check", "scribble", "checkScribbled"), "type(*)"),
    "require": "logical(4)",
    "checkWidened": "integer(8)",
}
_ATTRIBUTES = {
    **dict.fromkeys(("optional", "absent"), ", optional"),
    **dict.fromkeys(("given", "omitted"), ", optional, value"),
    **{"ref": "", "value": ", value", "target": ", target", "function": ", external"},
}


def count_checks(signature: Signature) -> int:
    """How many values one test checks, if it runs to its end."""
    return 4 * sum(not is_absent(each) for each in signature.arguments) + 2 * bool(signature.result)


def _listed(items: Iterable[str]) -> str:
    return ", &\n".join(items)


def _is_integer(each: Type | None) -> bool:
    return isinstance(each, Scalar) and each.name in _INTEGERS


def _mode(each: Type) -> str:
    return each.mode if isinstance(each, Reference) else "value"


@dataclass(frozen=True)
class _Test:
    """Writes one side of one signature's test."""

    speller: FortranSpeller
    signature: Signature
    own: str
    other: str
    driver: str

    @property
    def arguments(self) -> list[tuple[int, Type]]:
        return list(enumerate(self.signature.arguments, 1))

    def is_one_string(self, each: Type) -> bool:
        """Whether the caller's variable is; for BIND(C), that is how an s(*) is given."""
        if not isinstance(each, Reference) or not isinstance(each.referent, Array):
            return False
        return each.is_string or (self.signature.is_bind_c and each.hidden_length is not None)

    def dummy(self, number: int, each: Type) -> str:
        if not isinstance(each, Reference):
            return f"{self.speller.spell(each)}{', value' * bool(number)} :: a{number}"
        element, extents = flatten_array(each.referent)
        shape = "*(*)" if each.is_string else "(*)" * bool(extents)
        if each.is_string and each.mode in ("value", "function"):
            shape = f"*{extents[0]}"
        # To gfortran, c_char with VALUE means a length of one.
        declared = "character" if each.is_string else self.speller.spell(element)
        return f"{declared}{_ATTRIBUTES[each.mode] * bool(number)} :: a{number}{shape}"

    def variable(self, number: int, each: Type) -> tuple[str, str]:
        """The caller's declaration, and the start of its storage."""
        element, extents = flatten_array(referent(each))
        declared = f"{self.speller.spell(element)} :: a{number}"
        if self.is_one_string(each):
            return f"{declared}*{math.prod(extents)}", f"a{number}(1:1)"
        if extents:
            return f"{declared}({math.prod(extents)})", f"a{number}(1)"
        return declared, f"a{number}"

    def head(self, name: str, *preamble: str) -> list[str]:
        dummies = _listed(
            ["*", "*"] * self.signature.has_labels + [f"a{n}" for n, _ in self.arguments]
        )
        first = f"{name}({dummies}){' bind(c)' * self.signature.is_bind_c}"
        first = f"function {first} result(a0)" if self.signature.result else f"subroutine {first}"
        lines = [first, *preamble, *(self.dummy(n, each) for n, each in self.signature.values())]
        if self.signature.attribute:
            lines.append(f"!GCC$ ATTRIBUTES {self.signature.attribute} :: {name}")
        return lines

    def procedure(self, attributes: str, name: str) -> str:
        """Declares a procedure with the interface of the other side's."""
        interface = self.other
        if self.signature.interface == "implicit":
            result = self.signature.result
            if isinstance(result, Reference):
                interface = f"character({result.hidden_length})"
            else:
                interface = self.speller.spell(result) if result else ""
        return f"procedure({interface}){attributes} :: {name}"

    def declare_other(self) -> list[str]:
        if self.signature.interface == "implicit":
            return [self.procedure("", self.other)]
        return ["interface", *self.head(self.other, "import"), "end", "end interface"]

    def dirtied(self, number: int, each: Type) -> str:
        """Truncating leaves bits in the register that only an extension clears."""
        assert isinstance(each, Scalar)
        return f"int(dirtied({number}), {self.speller.kind(each.name)})"

    def call(self, name: str, actuals: dict[int, str]) -> str:
        if self.signature.interface == "implicit":
            values = [n for n, each in self.arguments if not isinstance(each, Reference)]
            actuals = actuals | {n: f"%val({actuals[n]})" for n in values}
        if len(actuals) < len(self.arguments):
            actuals = {n: f"a{n}={actual}" for n, actual in actuals.items()}
        labels = ["*1", "*2"] * self.signature.has_labels
        return f"{name}({_listed([*labels, *actuals.values()])})"

    def receive(self, number: int, each: Type) -> list[str]:
        name, lines = f"a{number}", []
        if _is_integer(each):  # Optimised code may rely on the sender's extension here.
            lines.append(f"call checkWidened({number}, int({name}, 8))")
        if is_absent(each):
            return [f"call require({number}, .not. present({name}))"]
        if _mode(each) == "function":
            return [f"call check({number}, {name}())"] * 2
        if isinstance(each, Reference):
            if each.mode in ("optional", "given"):
                lines.append(f"call require({number}, present({name}))")
            if each.is_string:
                lines.append(f"call require({number}, len({name}, 8) == {each.hidden_length})")
            if isinstance(each.referent, Array):
                name += "(1:1)" if each.is_string else "(1)"
        return [*lines, f"call check({number}, {name}); call scribble({number}, {name})"]

    def relay(self) -> list[str]:
        call = self.call(self.other, {n: f"a{n}" for n, _ in self.arguments})
        if isinstance(self.signature.result, Record):  # Assigning one may call the runtime.
            return [f"call check(0, {call}); call fill(0, a0)", "end"]
        return [f"a0 = {call}" if self.signature.result else f"call {call}", "end"]

    def callee(self) -> list[str]:
        """Without BIND(C) it is an external procedure, to have a name that all agree on."""
        lines = self.head(self.own, *["use types"] * (not self.signature.is_bind_c))
        result = self.signature.result
        if self.signature.route == "relay":
            return [*lines, *self.relay()]
        lines += [line for n, each in self.arguments for line in self.receive(n, each)]
        if result:
            lines.append(
                f"a0 = {self.dirtied(0, result)}" if _is_integer(result) else "call fill(0, a0)"
            )
        return [*lines, *["return 2"] * self.signature.has_labels, "end"]

    def text_functions(self) -> list[str]:
        """The external procedures that the caller passes."""
        lines = []
        for n, each in self.arguments:
            if _mode(each) == "function":
                lines += [f"function {self.driver}_{n}() result(a0)", "use types"]
                lines += [self.dummy(0, each), f"call fill({n}, a0)", "end"]
        return lines

    def route(self) -> tuple[list[str], str]:
        """The caller's first lines, and the name that it then calls."""
        other, route = self.other, self.signature.route
        start, member = f"subroutine {self.driver}() bind(c)", f"p%to_{other}"
        if route in ("direct", "relay"):
            return [start], other
        if route == "binding":
            return [start, "type(binding) :: p"], member
        pointer, holder = self.procedure(", pointer", "p"), "type(component) :: p"
        ways: dict[str, tuple[list[str], str, str, str]] = {
            "pointer": ([pointer, f"p => {other}"], "p", pointer, "p"),
            "component": ([holder, f"{member} => {other}"], "p", holder, member),
            "dummy": ([], other, self.procedure("", "p"), "p"),
            FORWARDED: ([], f"for_{self.driver}", self.procedure("", "p"), "p"),
            "dispatch": (["type(dispatch) :: p"], "p", "class(dispatch) :: p", member),
        }
        setup, actual, dummy, name = ways[route]
        # Inlining would make the call direct, and give it the declaration's attributes.
        handover = ["!dir$ noinline", f"call via_{self.driver}({actual})", "end"]
        if route == FORWARDED:
            handover += [*self.head(actual), *self.relay()]
        return [start, *setup, *handover, f"subroutine via_{self.driver}(p)", dummy], name

    def caller(self) -> list[str]:
        declarations, before, after, actuals = [], [], [], {}
        for n, each in self.arguments:
            if _mode(each) == "function":
                actuals[n] = f"{self.driver}_{n}"
                declarations.append(self.dummy(n, each).replace(f"a{n}*", f"{actuals[n]}*"))
            elif not is_absent(each):
                declaration, start = self.variable(n, each)
                declarations.append(declaration)
                before.append(f"call fill({n}, {start})")
                actuals[n] = self.dirtied(n, each) if _is_integer(each) else f"a{n}"
                after.append(f"call check{'Scribbled' * (_mode(each) not in COPIED)}({n}, {start})")
        first, name = self.route()
        call, result = self.call(name, actuals), self.signature.result
        if result and _is_integer(result):
            declarations.append(self.dummy(0, result))
            call = f"a0 = {call}\ncall checkWidened(0, int(a0, 8)); call check(0, a0)"
        else:
            call = f"call check(0, {call})" if result else f"call {call}"
        call += "\n1 call require(0, .false._4)\n2 continue" * self.signature.has_labels
        return [*first, *declarations, *before, call, *after, "end"]


def _holder(tests: Sequence[_Test], route: str) -> list[str]:
    """The derived type through which every test of a route calls; it is named after it."""
    chosen = [test for test in tests if test.signature.route == route]
    if route == "component":
        lines = [test.procedure(", pointer, nopass", f"to_{test.other}") for test in chosen]
    else:
        lines = ["contains", *(f"procedure, nopass :: to_{t.other} => {t.other}" for t in chosen)]
    return [f"type {route}", *lines, "end type"] if chosen else []


def _files(speller: FortranSpeller, tests: Sequence[_Test]) -> tuple[str, str]:
    interfaces = ["interface"]
    for name, second in _HELPERS.items():
        interfaces += [f"subroutine {name}(n, x) bind(c, name='{name}')"]
        interfaces += ["integer(4) :: n", f"{second} :: x", "end"]
    interfaces += ["integer(8) function dirtied(n) bind(c)", "integer(4) :: n", "end"]
    interfaces.append("end interface")
    # Only dispatch needs a type descriptor, so only its type is in the file that is compiled.
    inside = ["module procedures", "use types", *_holder(tests, "dispatch"), "contains"]
    outside: list[str] = []
    for test in tests:
        interfaces += test.declare_other()
        inside += test.caller()
        (inside if test.signature.is_bind_c else outside).extend(test.callee())
        outside += test.text_functions()
    interfaces += [*_holder(tests, "component"), *_holder(tests, "binding")]
    imports = f"use iso_c_binding, only: {_listed(sorted(speller.imports))}"
    return (
        "\n".join(["module types", imports, *speller.definitions, *interfaces, "end", ""]),
        "\n".join([*inside, "end", *outside, ""]),
    )


def fortran_side(signatures: Sequence[Signature]) -> tuple[str, str]:
    """A module of types and interfaces, and the procedures that use it.

    Integer arguments are truncated from wider values.
    """
    speller = FortranSpeller()
    tests = [_Test(speller, s, f"f_{i}", f"c_{i}", f"drive_{i}") for i, s in enumerate(signatures)]
    return _files(speller, tests)


def gfortran_side(signatures: Sequence[Signature]) -> str:
    """Takes C's place for the signatures without BIND(C)."""
    speller = FortranSpeller()
    tests = [
        _Test(speller, replace(s, route="direct"), f"c_{i}", f"f_{i}", f"call_{i}")
        for i, s in enumerate(signatures)
        if not s.is_bind_c
    ]
    return "".join(_files(speller, tests))
