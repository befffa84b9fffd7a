"""The inputs that the benchmark measures."""

from __future__ import annotations

from harness.generators.spelling import FIRSpeller, bind_c
from harness.signatures import Generator, Palette, Scalar, Type
from harness.targets import BASIC


def calling_functions(count: int) -> str:
    """Functions with random record and complex signatures; each calls the next.

    Values go through local variables, as they do in flang's own output.
    """
    generator = Generator("benchmark", Palette(BASIC))
    chance = generator.random

    def value() -> Type:
        return (
            generator.record() if chance.random() < 0.6 else Scalar(chance.choice(("c32", "c64")))
        )

    def store(name: str, each: str) -> list[str]:
        return [f"{name}.p = fir.alloca {each}", f"fir.store {name} to {name}.p : !fir.ref<{each}>"]

    def load(name: str, each: str) -> list[str]:
        return [f"{name}.p = fir.alloca {each}", f"{name} = fir.load {name}.p : !fir.ref<{each}>"]

    speller = FIRSpeller()
    signatures = [
        [speller.spell(value()) for _ in range(chance.randint(2, 7))] for _ in range(count)
    ]
    lines = speller.definitions
    for i, (result, *arguments) in enumerate(signatures):
        callee = (i + 1) % count
        received, *passed = signatures[callee]
        parameters = ", ".join(f"%a{n}: {each}" for n, each in enumerate(arguments))
        lines.append(f"func.func @f{i}({parameters}) -> {result} {bind_c(f'f{i}')} {{")
        lines += [line for n, each in enumerate(arguments) for line in store(f"%a{n}", each)]
        lines += [line for n, each in enumerate(passed) for line in load(f"%v{n}", each)]
        operands = ", ".join(f"%v{n}" for n in range(len(passed)))
        lines.append(f"%c = fir.call @f{callee}({operands}) : ({', '.join(passed)}) -> {received}")
        lines += [*store("%c", received), *load("%r", result), f"return %r : {result} }}"]
    return "\n".join([*lines, ""])


def forwarding(types: list[str], definitions: str = "") -> str:
    """A function that passes its arguments on."""
    parameters = ", ".join(f"%a{n}: {each}" for n, each in enumerate(types))
    arguments = ", ".join(f"%a{n}" for n in range(len(types)))
    return (
        f"{definitions}\nfunc.func private @g({', '.join(types)})\n"
        f"func.func @f({parameters}) {{\n"
        f"fir.call @g({arguments}) : ({', '.join(types)}) -> ()\nreturn }}\n"
    )


def many_arguments(count: int) -> str:
    kinds = ["complex<f64>", "!fir.boxchar<1>", "!fir.type<t{a:f32,n:i32}>", "i32"]
    return forwarding([kinds[n % len(kinds)] for n in range(count)])


def large_array(extent: int) -> str:
    return forwarding([f"!fir.type<t{{a:!fir.array<{extent}xf32>}}>"])


def shared_subtypes(levels: int) -> str:
    lines = ["!t0 = !fir.type<t0{a:f32}>"]
    lines += [f"!t{n + 1} = !fir.type<t{n + 1}{{a:!t{n},b:!t{n}}}>" for n in range(levels)]
    return forwarding([f"!t{levels}"], "\n".join(lines))


_ROUTINE = """
subroutine solve{i}(uplo, n, alpha, a, lda, x, info)
  character(*) :: uplo
  integer :: n, lda, info, i, j
  complex(8) :: alpha, a(lda, *), x(*), t
  real(8) :: norm
  complex(8), external :: zdotc
  logical, external :: lsame
  info = 0
  if (.not. lsame(uplo, 'U') .and. .not. lsame(uplo, 'L')) info = 1
  if (n < 0 .or. lda < max(1, n)) info = {i} + 2
  if (info /= 0) then
    call xerbla('SOLVE', info)
    return
  end if
  norm = 0
  do j = n, 1, -1
    x(j) = alpha * x(j) / a(j, j)
    t = x(j)
    do i = j - 1, 1, -1
      x(i) = x(i) - t * conjg(a(i, j))
      norm = max(norm, abs(real(x(i))) + abs(aimag(x(i))))
    end do
    if (norm > {i}) x(j) = sqrt(t) - zdotc(j - 1, a(1, j), 1, x, 1)
  end do
  call zgemv('Conjugate', n, n, alpha, a, lda, x, 1, t, x, 1)
end
"""


def numerical_source(routines: int) -> str:
    """In the manner of LAPACK: loops over complex arrays, and option strings."""
    return "".join(_ROUTINE.format(i=i) for i in range(routines))


def linked_types(count: int, group: int = 8) -> str:
    """A module of groups of types, in each of which every type points to all."""
    lines = ["module linked"]
    for n in range(count):
        links = [f"type(t{n - n % group + k}), pointer :: p{k}" for k in range(group)]
        lines += [f"type t{n}", "integer :: v", *links, "end type"]
    lines += ["contains", *(_USE_OF_TYPE.format(n=n) for n in range(count)), "end"]
    return "\n".join([*lines, ""])


def nested_types(count: int) -> str:
    """A module whose types hold strings, arrays and each other, eight levels deep."""
    lines = ["module nested"]
    for n in range(count):
        inner = [f"type(t{n - 1}) :: inner"] if n % 8 else []
        own = ["integer :: v", "character(:), allocatable :: name", "real, allocatable :: x(:)"]
        lines += [f"type t{n}", *own, *inner, "end type"]
    lines += ["contains", *(_USE_OF_TYPE.format(n=n) for n in range(count)), "end"]
    return "\n".join([*lines, ""])


_USE_OF_TYPE = """subroutine copy{n}(to, from)
  type(t{n}) :: to, from
  to = from
  to%v = from%v + {n}
end"""

HOT_CALLEES = """
module shapes
  type, bind(c) :: point
    real(4) :: x, y
    integer(4) :: n
  end type
  type, bind(c) :: box
    real(8) :: side(5)
  end type
contains
  type(point) function move(p, by) bind(c)
    type(point), value :: p
    complex(4), value :: by
    move%x = p%x + real(by)
    move%y = p%y + aimag(by)
    move%n = p%n + 1
  end
  complex(8) function turn(z, b) bind(c)
    complex(8), value :: z
    type(box), value :: b
    turn = cmplx(aimag(z), real(z) + b%side(3), 8)
  end
end
"""
CALLS_PER_ITERATION = 2
HOT_LOOP = """
use shapes
type(point) :: p = point(0, 0, 0)
type(box) :: b = box([1, 2, 3, 4, 5])
complex(8) :: z = 0
character(20) :: count
call get_command_argument(1, count)
read (count, *) n
do i = 1, n
  p = move(p, (1.0, 0.5))
  z = turn(z, b)
end do
print *, p, z
end
"""


def binding(count: int) -> tuple[str, str]:
    """A C header, and a right binding of it in which every other function has a wrapper."""
    header = ["#include <stddef.h>", "struct handle;"]
    types, interfaces, wrappers = [], [], []
    for n in range(count // 20):
        header.append(f"struct t{n} {{ double x[3]; int n; void *p; }};")
        types += [f"type, bind(c) :: t{n}", "real(c_double) :: x(3)", "integer(c_int) :: n"]
        types += ["type(c_ptr) :: p", "end type"]
    for n in range(count):
        record = f"t{n % (count // 20)}"
        header.append(f"int f{n}(struct handle *h, const char *s, size_t n, struct {record} *r);")
        dummies = [
            "type(c_ptr), value :: h",
            "integer(c_size_t), value :: n",
            f"type({record}) :: r",
        ]
        interfaces += [f"integer(c_int) function f{n}(h, s, n, r) bind(c)", "import", *dummies]
        interfaces += ["character(kind=c_char) :: s(*)", "end function"]
        if n % 2:
            wrappers += [f"integer function w{n}(h, s, n, r)", *dummies, "character(*) :: s"]
            wrappers += [f"w{n} = f{n}(h, trim(s) // c_null_char, n, r)", "end function"]
    module = ["module api", "use iso_c_binding", *types, "interface", *interfaces, "end interface"]
    return "\n".join([*header, ""]), "\n".join([*module, "contains", *wrappers, "end module", ""])
