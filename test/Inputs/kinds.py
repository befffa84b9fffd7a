"""Compares the kinds in each target's intrinsic modules with the sizes of C's types."""

import re
import tempfile
from pathlib import Path

from harness.runners.execution import c_headers
from harness.targets import TARGETS
from harness.tools import in_parallel, run

NAMES = ["int", "short", "long", "long_long", "size_t", "intmax_t", "intptr_t", "ptrdiff_t"]
NAMES += ["uintmax_t", "uint_fast16_t", "uint_fast32_t"]
NAMES += [f"int{kind}{bits}_t" for kind in ("", "_least", "_fast") for bits in (8, 16, 32, 64)]
HEADERS = """#include <stdint.h>
typedef __SIZE_TYPE__ size_t;
typedef __PTRDIFF_TYPE__ ptrdiff_t;
"""
RECORD = "struct { char c; double x; void *p; long n; }"
FORTRAN = """module kinds
use iso_c_binding
use iso_fortran_env
use ieee_arithmetic
type, bind(c) :: mixed
  character :: c
  real(c_double) :: x
  type(c_ptr) :: p
  integer(c_long) :: n
end type
type(mixed) :: one
integer, parameter :: wide = merge(c_long_double, 8, c_long_double > 0)
integer, bind(c) :: facts({count}) = [integer :: &
{names}, &
c_sizeof(c_null_ptr), c_sizeof(c_null_funptr), c_sizeof(one), &
merge(digits(1.0_wide), 106, c_long_double > 0), merge(1, 0, real128 == 16), &
merge(1, 0, any(real_kinds == wide))]
contains
  logical function is_nan(x)
    real(wide) :: x
    is_nan = ieee_unordered(x, 1.0)
  end
end
"""


def numbers(module):
    return re.findall(r"i32 (-?\d+)", re.findall(r"@facts = .*", module)[0])


def check(target):
    sized = [name.replace("long_long", "long long") for name in NAMES] + ["void *"] * 2 + [RECORD]
    facts = [f"sizeof({name})" for name in sized]
    facts += ["__LDBL_MANT_DIG__", "__LDBL_MANT_DIG__ == 113", "1"]
    source = f"{HEADERS}int facts[] = {{{', '.join(facts)}}};"
    options = [f"--target={target.triple}", "-S", "-emit-llvm", "-o-"]
    options += [f"-isystem{c_headers(target.gcc)}", *["-ffreestanding"] * (not target.gcc)]
    theirs = numbers(run(["clang", *options, *target.clang, "-xc", "-"], source))
    with tempfile.TemporaryDirectory() as folder:
        listed = ", &\n".join(f"c_{name}" for name in NAMES)
        Path(folder, "k.f90").write_text(FORTRAN.format(count=len(facts), names=listed))
        job = ["firabi-flang", "-fc1", "-triple", target.llvm_triple, "-emit-llvm", "-o", "-"]
        ours = numbers(run([*job, "k.f90"], folder=Path(folder)))
    for name, own, right in zip(facts, ours, theirs, strict=True):
        # Without a C library, clang's own header has a guess at the fast types.
        assert own == right or (not target.gcc and "fast" in name), (target.name, name, own, right)
    return f"{target.name} agrees"


cross = [t for t in TARGETS if not t.variant and t.llc is not None]
print(*in_parallel(check, cross), sep="\n")
