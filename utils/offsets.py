#!/usr/bin/env python3
"""Checks that flang's front end and its code generator lay out random derived types alike.

The front end's sizes and offsets come from its table of symbols, and the code generator's from
differences of addresses, which LLVM folds. A BIND(C) type must also have clang's layout.
"""

import random
import re
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from harness.targets import TARGETS, Target
from harness.tools import ToolError, choose, in_parallel, llvm, make_parser, run

INTEROPERABLE = {
    "integer(1)": "signed char",
    "integer(2)": "short",
    "integer(4)": "int",
    "integer(8)": "long long",
    "logical(1)": "_Bool",
    "character": "char",
    "real(4)": "float",
    "real(8)": "double",
    "complex(4)": "float _Complex",
    "complex(8)": "double _Complex",
    "type(c_ptr)": "void *",
    "real(wide)": "wide",
    "complex(wide)": "wide_complex",
}
OTHERS = ("integer(16)", "logical(8)", "real(2)", "complex(3)", "character(0)", "character(3, 4)")
DESCRIBED = ("integer", "class(*)", "character(:)", "type(c_ptr)")
# PowerPC's long double is no kind of Fortran's.
C_START = """#if __LDBL_MANT_DIG__ == 106
typedef double wide; typedef double _Complex wide_complex;
#else
typedef long double wide; typedef long double _Complex wide_complex;
#endif
void probe(int, long long);
"""


@dataclass(frozen=True)
class Component:
    fortran: str
    c: str = ""
    has_address: bool = True  # LOC of a pointer is that of its target.


@dataclass(frozen=True)
class Record:
    name: str
    components: list[Component]
    is_bind_c: bool
    parent: str


def draw_component(rng: random.Random, name: str, earlier: list[Record], is_c: bool) -> Component:
    types = INTEROPERABLE | {
        f"type({each.name})": f"struct {each.name}"
        for each in earlier[-8:]
        if (each.is_bind_c or not is_c) and len(each.components) < 4
    }
    odds = rng.random()
    if not is_c and odds < 0.1:
        return Component(f"procedure(), pointer, nopass :: {name}", has_address=False)
    if not is_c and odds < 0.25:
        attribute, shape = rng.choice(("pointer", "allocatable")), rng.choice(("", "(:)", "(:,:)"))
        return Component(f"{rng.choice(DESCRIBED)}, {attribute} :: {name}{shape}", "", False)
    chosen = rng.choice([*types, *(() if is_c else OTHERS)])
    count = rng.choice((None, None, 3, 1) if is_c else (None, None, 3, 0))
    if count is None:
        return Component(f"{chosen} :: {name}", f"{types.get(chosen)} {name};")
    return Component(f"{chosen} :: {name}({count})", f"{types.get(chosen)} {name}[{count}];")


def draw_records(rng: random.Random, count: int) -> list[Record]:
    records: list[Record] = []
    for n in range(count):
        is_c = rng.random() < 0.5
        parents = [each.name for each in records[-4:] if not each.is_bind_c and not is_c]
        size = rng.randint(is_c, 5)
        components = [draw_component(rng, f"t{n}c{i}", records, is_c) for i in range(size)]
        records.append(Record(f"t{n}", components, is_c, rng.choice(["", "", *parents])))
    return records


def probes_of(record: Record) -> list[str]:
    """The names whose offsets can be measured. The type's own stands for its size."""
    names = [f"{record.name}c{i}" for i, each in enumerate(record.components) if each.has_address]
    return [record.name, *names]


def spell(records: list[Record], numbers: dict[str, int]) -> tuple[str, str]:
    types, bodies, c = [], [], [C_START]
    for record in records:
        attribute = ", bind(c)" * record.is_bind_c + f", extends({record.parent})" * bool(
            record.parent
        )
        types += [f"type{attribute} :: {record.name}", *(e.fortran for e in record.components)]
        types.append("end type")
        bodies += [f"subroutine measure_{record.name}(x)", f"type({record.name}) :: x(2)"]
        calls = []
        for name in probes_of(record):
            is_size, tag = name == record.name, f"struct {record.name}"
            part = "x(2)" if is_size else f"x(1)%{name}"
            bodies.append(f"call probe({numbers[name]}, int(loc({part}) - loc(x(1)), 8))")
            value = f"sizeof({tag})" if is_size else f"__builtin_offsetof({tag}, {name})"
            calls.append(f"probe({numbers[name]}, {value});")
        bodies.append("end subroutine")
        if record.is_bind_c:
            c.append(f"struct {record.name} {{ {' '.join(e.c for e in record.components)} }};")
            c.append(f"void measure_{record.name}(void) {{ {' '.join(calls)} }}")
    start = """module m
use iso_c_binding
integer, parameter :: wide = merge(c_long_double, 8, c_long_double > 0)
interface
subroutine probe(number, value) bind(c)
integer, value :: number
integer(8), value :: value
end subroutine
end interface"""
    return "\n".join([start, *types, "contains", *bodies, "end\n"]), "\n".join(c)


def read_probes(code: str) -> dict[int, int]:
    found = re.findall(r"@probe\(i32[a-z ]* (\d+), i64[a-z ]* (\d+)\)", code)
    return {int(number): int(value) for number, value in found}


def read_symbols(dump: str) -> dict[str, int]:
    types = re.findall(r"DerivedType scope: (t\d+) size=(\d+)(?: alignment=(\d+))?", dump)
    # The runtime's tables have the size rounded up to the alignment.
    sizes = [(name, int(size) + -int(size) % int(unit or 1)) for name, size, unit in types]
    offsets = re.findall(r"^ +(t\d+c\d+)\b[^:\n]*? size=\d+ offset=(\d+)", dump, re.MULTILINE)
    return {name: int(value) for name, value in (*sizes, *offsets)}


def check(bin_folder: Path, target: Target, records: list[Record]) -> bool:
    names = [name for record in records for name in probes_of(record)]
    fortran, c = spell(records, {name: n for n, name in enumerate(names)})
    flang = [f"{bin_folder}/firabi-flang", "-fc1", "-w", "-triple", target.llvm_triple, "m.f90"]
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        (folder / "m.f90").write_text(fortran)
        try:
            front = read_symbols(run([*flang, "-fdebug-dump-symbols"], folder=folder))
            code = read_probes(run([*flang, "-O1", "-emit-llvm", "-o", "-"], folder=folder))
        except ToolError as error:
            print(f"{target.triple}: {error}")
            return False
    clang = [str(llvm("clang")), f"--target={target.triple}", "-nogpulib", "-nogpuinc", "-w", "-xc"]
    in_c = read_probes(run([*clang, "-S", "-emit-llvm", "-o", "-", "-"], c))
    faults = [
        f"  {name}: front end {front.get(name)}, code {code.get(n)}, C {in_c.get(n)}"
        for n, name in enumerate(names)
        # The table gives no offset for a component that has no size.
        if n not in code or {front.get(name, code[n]), in_c.get(n, code[n])} != {code[n]}
    ]
    if len(front) < len(records) or not in_c:
        faults.append("  flang's symbols or clang's code could not be read")
    print(f"{target.triple:<32} {len(names) - len(faults)}/{len(names)}", *faults[:5], sep="\n")
    return not faults


def main() -> int:
    given = make_parser(__doc__, 300).parse_args()
    records = draw_records(random.Random(given.seed), given.count)
    known = [target for target in TARGETS if not target.variant and target.llc is not None]
    targets = choose(given.target, known)
    return not all(list(in_parallel(lambda target: check(given.bin, target, records), targets)))


if __name__ == "__main__":
    sys.exit(main())
