"""Code that makes flang and LLVM call every function of the C library that they can."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

_OF_REAL = """abs acos acosh aint anint asin asinh atan atanh bessel_j0 bessel_j1 bessel_y0
bessel_y1 ceiling cos cosh erf erfc erfc_scaled exp exponent floor fraction gamma ieee_logb
ieee_rint log log10 log_gamma nint rrspacing sin sinh spacing sqrt tan tanh""".split()
_OF_TWO_REALS = "atan2 hypot ieee_next_after ieee_rem max min mod modulo nearest sign".split()
_OF_COMPLEX = "abs acos acosh asin asinh atan atanh cos cosh exp log sin sinh sqrt tan tanh".split()

_IEEE = """
subroutine environment(on)
  use ieee_arithmetic
  type(ieee_status_type) :: status
  type(ieee_modes_type) :: modes
  type(ieee_round_type) :: rounding
  logical :: on
  call ieee_get_status(status)
  call ieee_get_modes(modes)
  call ieee_get_rounding_mode(rounding)
  call ieee_get_flag(ieee_invalid, on)
  call ieee_set_flag(ieee_invalid, on)
  if (ieee_support_halting(ieee_invalid)) then
    call ieee_get_halting_mode(ieee_invalid, on)
    call ieee_set_halting_mode(ieee_invalid, on)
  end if
  if (ieee_support_underflow_control(1.0)) then
    call ieee_get_underflow_mode(on)
    call ieee_set_underflow_mode(on)
  end if
  call ieee_set_rounding_mode(rounding)
  call ieee_set_modes(modes)
  call ieee_set_status(status)
end
subroutine passes_internal(n)
  real :: large(n)
  call take(internal, large)
contains
  subroutine internal
    large(n) = 0
  end subroutine
end
"""


def _expressions(kind: int) -> list[str]:
    return [
        *(f"{name}(x)" for name in _OF_REAL),
        *(f"{name}(x, y)" for name in _OF_TWO_REALS),
        *(f"{name}(z)" for name in _OF_COMPLEX),
        *"bessel_jn(i,x) bessel_yn(i,x) ieee_fma(x,y,y) nint(x,8) scale(x,i) z/w z*w".split(),
        *(f"{base}**{power}" for base in "xz" for power in ("i", "k", base)),
        # The optimiser has other functions for these.
        *f"2**x 10**x x**(1/3.0_{kind}) x**0.5_{kind} sin(x)+cos(x) 2.0_{kind}**i".split(),
    ]


def fortran_calls(kinds: Sequence[int], has_wide_bessel: bool) -> str:
    """Each mathematical intrinsic for each real kind, and the IEEE modules' subroutines."""
    lines = []
    for kind in kinds:
        expressions = [
            each
            for each in _expressions(kind)
            if kind <= 8 or has_wide_bessel or "bessel" not in each
        ]
        lines += [
            f"subroutine mathematics{kind}(results, x, y, z, w, i, k)",
            "use ieee_arithmetic",
            f"real({kind}) :: x, y",
            f"complex({kind}) :: z, w, results({len(expressions)})",
            "integer(8) :: k",
            *(f"results({n}) = {each}" for n, each in enumerate(expressions, 1)),
            "end",
        ]
    return "\n".join(lines) + _IEEE


_INTEGERS = ("i32", "i64", "i128")
_INTRINSICS = {
    1: """acos asin atan ceil cos cosh exp exp2 fabs floor log log10 log2 nearbyint rint round sin
    sinh sqrt tan tanh trunc""".split(),
    2: "atan2 copysign maxnum minnum pow".split(),
    3: ["fma", "fmuladd"],
}
_Operation = tuple[
    str, Sequence[str], str
]  # The result's type, the operands', and the instruction.


def _function(number: int, operation: _Operation) -> str:
    result, operands, instruction = operation
    loads = [
        f"%{name} = load volatile {t}, ptr %p" for name, t in zip("abc", operands, strict=False)
    ]
    body = [*loads, f"%r = {instruction}", f"store volatile {result} %r, ptr %p", "ret void"]
    return f"define void @f{number}(ptr %p) {{\n" + "\n".join(body) + "\n}\n"


def _call(result: str, name: str, operands: Sequence[str]) -> _Operation:
    arguments = ", ".join(f"{t} %{letter}" for t, letter in zip(operands, "abc", strict=False))
    return result, operands, f"call {result} @llvm.{name}({arguments})"


def _real_operations(real: str, wider: Sequence[str]) -> Iterator[_Operation]:
    for name in ("fadd", "fsub", "fmul", "fdiv", "frem"):
        yield real, [real] * 2, f"{name} {real} %a, %b"
    for test in ("oeq", "une", "olt", "ole", "ogt", "oge", "uno"):
        yield "i1", [real] * 2, f"fcmp {test} {real} %a, %b"
    for integer in _INTEGERS:
        for sign in "su":
            yield integer, [real], f"fpto{sign}i {real} %a to {integer}"
            yield real, [integer], f"{sign}itofp {integer} %a to {real}"
    for other in wider:
        yield other, [real], f"fpext {real} %a to {other}"
        yield real, [other], f"fptrunc {other} %a to {real}"
    for count, names in _INTRINSICS.items():
        yield from (_call(real, name, [real] * count) for name in names)
    yield from (_call(real, name, [real, "i32"]) for name in ("powi", "ldexp"))
    if real not in ("half", "bfloat"):
        yield from (_call("i64", name, [real]) for name in ("lround", "llround"))


def _integer_operations() -> Iterator[_Operation]:
    for integer in _INTEGERS:
        for name in ("mul", "sdiv", "udiv", "srem", "urem", "shl", "lshr", "ashr"):
            yield integer, [integer] * 2, f"{name} {integer} %a, %b"
        yield _call(integer, "ctpop", [integer])
        for name in ("ctlz", "cttz"):
            yield integer, [integer], f"call {integer} @llvm.{name}({integer} %a, i1 0)"
        yield _call(f"{{{integer}, i1}}", "smul.with.overflow", [integer] * 2)


def llvm_calls(real: str | None, wider: Sequence[str] = ()) -> str:
    """LLVM IR with each operation on one real type, or else on the integers."""
    operations = _real_operations(real, wider) if real else _integer_operations()
    return "".join(_function(number, each) for number, each in enumerate(operations))
