"""Why a call may differ from what the standard defines, without failing the check."""

from __future__ import annotations

import re
from dataclasses import dataclass

from harness.generators.intrinsics.sites import Call
from harness.targets import Target

HALF = r".* of (integer\(\d\), integer\(\d\), |integer\(\d\), )?(real|complex)\([23]\)"
WHOLE_ARRAY = (
    r"((sum|product|m..val|m..loc|norm2)\(a\)|\[maxval|dot_product|matmul|bessel_.n\(a, a)"
)


@dataclass(frozen=True)
class Reason:
    text: str
    call: str  # These three are patterns.
    fault: str
    triple: str = ""


REASONS = [
    Reason(
        "the runtime has no array functions for kinds 2 and 3, and flang says so",
        HALF,
        "(is refused|ends the program).*not yet implemented",
    ),
    Reason(
        "LLVM cannot compute with a REAL(3) on this target, and firabi says so",
        ".*",
        r"is refused: a REAL\(3\) cannot be computed with",
        "powerpc|s390x|sparc|mips|wasm",
    ),
    Reason(
        "WebAssembly's C library has this only in double precision, and firabi says so",
        r".*(real|complex)\(16\)",
        r"is refused: this function of a REAL\(16\)",
        "wasm",
    ),
    Reason("WebAssembly has no commands, and says so", "commands", ".*cannot execute", "wasm"),
    Reason("WASI has no name for its host, and HOSTNM says so", "hostnm", "fails", "wasi"),
    Reason(
        "flang refuses to optimise an array function of UNSIGNED",
        r"(sum|product|m..val|m..loc|dot_product|matmul)\(.* of unsigned",
        "is refused: .* must be signless-integer-like",
    ),
    Reason(
        "QEMU rounds twice in xscvsxdsp and xscvuxdsp, which convert an integer to a REAL(4)",
        r"(real|ieee_real|cmplx|float|am..0)\(.* of (integer|unsigned)\(8\)",
        r"is wrong in \d+ of \d+ cases: \[1152921573326323713\]",
        "powerpc",
    ),
    Reason(
        "Windows has no Bessel function of a REAL(10), and firabi says so",
        "bessel",
        "is refused: there is no Bessel function",
        "windows",
    ),
    Reason(
        "MinGW's function loses digits at extreme arguments, as it does for gfortran",
        r"((sin|cos|tan|gamma|log_gamma|hypot|ieee_fma)\(.* of real\(10\)"
        r"|a \*\* b of real\(10\), real|a(sin|tan)h?\(a\) of complex\(10\)"
        r"|acosh\(a\) of real\(8\))",
        "is wrong",
        "windows",
    ),
    Reason(
        "glibc's acoshl for i686 gives an infinity at -0, which is outside its domain",
        r"acosh\(a\) of real\(10\)",
        r"is wrong in 1 of \d+ cases: \[-0.0\]",
        "i686",
    ),
    Reason(
        "the runtime has no SUM or PRODUCT of UNSIGNED along a dimension, and says so",
        r"(sum|product)\(a, 2, b\) of unsigned",
        "ends the program.*bad type code",
    ),
    Reason(
        "this check's NaN is a signalling one in the encoding of MIPS",
        r"(hypot\(a, b\)|a \*\* b) of real\(\d+\), real",
        r"is wrong in [34] of \d+ cases: \[[^]]*nan",
        "mips",
    ),
]


def is_likely_refused(call: Call) -> bool:
    return not call.is_folded and bool(re.match(WHOLE_ARRAY + HALF, str(call)))


def is_often_refused(call: Call) -> bool:
    """These share a program, so that a refusal does not have the others compiled twice."""
    has_brain_float = any(each.is_floating and each.kind == 3 for each in call.site.types)
    is_unsigned = any(each.category == "unsigned" for each in call.site.arguments)
    return has_brain_float or (is_unsigned and not call.site.is_elemental)


def reason_for(target: Target, call: Call, fault: str) -> str:
    matching = (
        each.text
        for each in REASONS
        if re.match(each.call, str(call))
        and re.match(each.fault, fault)
        and re.search(each.triple, target.triple)
    )
    return next(matching, "")
