#!/usr/bin/env python3
"""Gives storage a value of another type in every way, and checks its bytes on each target.

The ways are TRANSFER, EQUIVALENCE, COMMON, Hollerith text and BOZ literals, for each pair of
types. The target's gfortran says what bytes a plain variable of each type has, and each case must
hold those. The programs need no Fortran runtime, since C prints the bytes.
"""

import argparse
import itertools
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from harness.targets import TARGETS, Target
from harness.tools import ROOT, choose, in_parallel, run

BYTES = 32  # Of every object.
SHOW = """#include <stdio.h>
void show_(const unsigned char *bytes) {
  for (int i = 0; i < BYTES; ++i)
    printf("%02x", bytes[i]);
  puts("");
}
void cases_(void);
int main(void) { cases_(); }
""".replace("BYTES", str(BYTES))
RECORDS = """module records
type inner
  sequence
  integer(2) :: a(2)
  real :: b
end type
type outer
  sequence
  type(inner) :: c
  integer(8) :: d
end type
type defaulted
  sequence
  integer(2) :: a(2) = [12594_2, 13108_2]
  real :: b = 1.2345678
end type
end module
"""


@dataclass(frozen=True)
class Kind:
    name: str
    size: int
    value: str  # Its bytes all differ, and make a finite real in any order.

    @property
    def count(self) -> int:
        return BYTES // self.size


def kinds_of(target: Target) -> list[Kind]:
    def number(size: int) -> str:
        return f"{int.from_bytes(bytes(range(0x31, 0x31 + size)), 'big')}_{size}"

    def real(size: int) -> str:
        return f"real(z'{bytes(range(0x41, 0x41 + size)).hex()}', {size})"

    reals = (4, 8, 16) if target.quad == "long double" and "f128" in target.extra else (4, 8)
    # A 32-bit gfortran has no INTEGER(16) to say what its bytes are.
    integers = (1, 2, 4, 8, 16) if target.is_64_bit else (1, 2, 4, 8)
    kinds = [Kind(f"integer({size})", size, number(size)) for size in integers]
    kinds += [Kind(f"logical({size})", size, f".true._{size}") for size in (1, 2, 4, 8)]
    kinds += [Kind(f"real({size})", size, real(size)) for size in reals]
    kinds += [Kind("complex(4)", 8, "(1.2345678, 9.8765432)")]
    kinds += [Kind("complex(8)", 16, "(1.234567890123d0, 9.876543210987d0)")]
    kinds += [Kind("character(4)", 4, "'ABCD'"), Kind("character(2, 4)", 8, "4_'AB'")]
    inner = "inner([12594_2, 13108_2], 1.2345678)"
    return [*kinds, Kind("type(outer)", 16, f"outer({inner}, {number(8)})")]


ONE = Kind("integer(8)", 8, "1_8")
# Declarations of an `x`, and the bytes that it must hold.
Cases = Iterator[tuple[str, bytes]]


def transfers(images: dict[Kind, bytes]) -> Cases:
    for source, mold in itertools.product(images, images):
        # A logical holds only 0 or 1, and a wide character only so much.
        if source == ONE or not mold.name.startswith(("logical", "character(2")):
            yield (
                f"{source.name}, parameter :: p({source.count}) = {source.value}\n"
                f"{mold.name} :: x({mold.count}) = transfer(p, [{mold.value}])",
                images[source],
            )


def equivalences(images: dict[Kind, bytes]) -> Cases:
    """Each of two types gives one half its value. In COMMON, flang builds that in another way."""
    for first, second in itertools.product(images, images):
        half = second.count // 2
        case = (
            f"{first.name} :: x({first.count})\n{second.name} :: y({second.count})\n"
            f"{first.name}, parameter :: p = {first.value}\n"
            f"{second.name}, parameter :: q = {second.value}\nequivalence (x, y)\n"
            + "common /block@/ x\n" * (first.name < second.name)
            + f"data x(:{first.count // 2}) /{first.count // 2}*p/, y({half + 1}:) /{half}*q/"
        )
        yield case, images[first][: BYTES // 2] + images[second][BYTES // 2 :]
    overlay = f"\ninteger(2) :: x({BYTES // 2})\nsave\nequivalence (x, y)"
    for kind, image in images.items():
        yield f"{kind.name} :: y({kind.count}) = {kind.value}{overlay}", image
        yield (
            f"{kind.name}, parameter :: p = {kind.value}\ncharacter(16) :: x\n"
            f"{kind.name} :: y({kind.count // 2})\ncommon /block@/ x, y\n"
            f"data x /'text'/, y /{kind.count // 2}*p/",
            b"text".ljust(16) + image[:16],
        )
        if kind.name == "type(outer)":
            yield f"type(defaulted) :: y(4){overlay}", image[:8] * 4


def literals(images: dict[Kind, bytes]) -> Cases:
    """flang refuses these literals for the other types."""
    for kind in (kind for kind in images if kind.name.startswith(("integer", "real"))):
        start = f"{kind.name} :: x({kind.count})\ndata x /{kind.count}*"
        text = b"ABCDEFGHIJKLMNOP"[: kind.size]
        yield f"{start}z'{text.hex()}'/", (text[::-1] if images[ONE][0] else text) * kind.count
        for given in dict.fromkeys([text, text[:1], text[:3]]):
            case = f"{start}{len(given)}H{given.decode()}/"
            image = given.ljust(kind.size) * kind.count
            yield case, image
            yield f"{case}\ninteger(1) :: y({BYTES})\nequivalence (x, y)", image


def spell(cases: list[str]) -> str:
    units = [RECORDS]
    for n, case in enumerate(cases):
        body = "use records\n" + case.replace("@", str(n))
        if "common" in case:
            units.append(f"block data data{n}\n{body}\nend")
            body = body[: body.index("\ndata ")]
        units.append(f"subroutine case{n}\n{body}\ncall show(%val(loc(x)))\nend")
    calls = "".join(f"call case{n}\n" for n in range(len(cases)))
    return "\n".join([*units, f"subroutine cases\n{calls}end\n"])


def dump(compiler: list[str | Path], target: Target, cases: list[str]) -> list[bytes]:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        (folder / "cases.f90").write_text(spell(cases))
        (folder / "show.c").write_text(SHOW)
        run([*compiler, "-w", "-c", "cases.f90"], folder=folder)
        run([target.gcc, "-static", "cases.o", "show.c", "-o", "a.exe"], folder=folder)
        output = run([*(target.runner or ()), folder / "a.exe"])
    return [bytes.fromhex(line) for line in output.split()]


def compare(firabi: Path, target: Target) -> list[str]:
    kinds = [ONE, *kinds_of(target)]
    plain = [f"{kind.name}, save :: x({kind.count})\nx = {kind.value}" for kind in kinds]
    images = dict(zip(kinds, dump([target.gfortran], target, plain), strict=True))
    cases = [*transfers(images), *equivalences(images), *literals(images)]
    found = dump([firabi, f"--target={target.triple}"], target, [case for case, _ in cases])
    faults = [
        f"{case}\n  expected {expected.hex()}\n  found    {own.hex()}"
        for (case, expected), own in zip(cases, found, strict=True)
        if own != expected
    ]
    print(f"{target.triple:<32} {len(cases) - len(faults)}/{len(cases)}", *faults[:5], sep="\n")
    return faults


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bin", type=Path, default=ROOT / "build/bin", help="firabi's tools")
    parser.add_argument("--target", action="append", help="default: all that have a gfortran")
    given = parser.parse_args()
    known = [each for each in TARGETS if each.gcc and not each.variant]
    firabi = given.bin.resolve() / "firabi-flang"
    targets = choose(given.target, known)
    return any(list(in_parallel(lambda target: compare(firabi, target), targets)))


if __name__ == "__main__":
    sys.exit(main())
