#!/usr/bin/env python3
"""Checks the table of the runtime's parameters that are narrower on a 32-bit target.

clang compiles the runtime's own headers for the host, whose prototypes flang has built in, and for
each 32-bit target. With --write, the differences replace the table.
"""

import argparse
import re
import sys
import tempfile
from pathlib import Path

from harness.tools import ROOT, in_parallel, llvm, run

TABLE = ROOT / "lib/FrontEnd/Repairs/RuntimeSizes.inc"
HOST = ("--target=x86_64-linux-gnu",)
WASI = "/usr/include/wasm32-wasi"
NARROW = (
    ("--target=i686-linux-gnu",),
    ("--target=arm-linux-gnueabihf",),
    ("--target=powerpc-linux-gnu",),
    ("--target=wasm32-wasip1", "-nostdlibinc", f"-isystem{WASI}/c++/v1", f"-idirafter{WASI}"),
)
# For each value: the size of an integer; or 100 more than that of an integer that it points to.
MEASURE = """
#include <type_traits>
template <typename T> constexpr int measure() {
  using Target = std::remove_pointer_t<std::remove_reference_t<T>>;
  if constexpr (!std::is_integral_v<Target>) return 0;
  else return sizeof(Target) + (std::is_integral_v<T> ? 0 : 100);
}
template <int... N> struct Sizes {};
template <typename R, typename... A> Sizes<measure<R>(), measure<A>()...> sizes(R (*)(A...));
template <typename R, typename... A> Sizes<> sizes(R (*)(A..., ...));
template <int... N> struct Record { int each[sizeof...(N) + 1]; };
template <int... N> constexpr Record<N...> list(Sizes<N...>) { return {{N..., -1}}; }
using namespace Fortran::runtime;
using namespace Fortran::runtime::io;
"""


def measure(options: tuple[str, ...]) -> dict[str, list[int]]:
    include = llvm("clang").parents[1] / "include"
    headers = sorted((include / "flang/Runtime").glob("*.h"))
    source = "".join(f'#include "{header}"\n' for header in headers)
    # Two headers declare this one, and differ about a const.
    source = re.sub(r"(.*derived-api.*\n)", r"#define _FortranAAssign other\n\1", source)
    source = re.sub(r"(.*derived-api.*\n)", r"\1#undef _FortranAAssign\n", source)
    with tempfile.TemporaryDirectory() as scratch:
        # As in runtime/narrow/edits.txt.
        binding = (include / "flang/ISO_Fortran_binding.h").read_text()
        Path(scratch, "flang").mkdir()
        Path(scratch, "flang/ISO_Fortran_binding.h").write_text(
            binding.replace("ptrdiff_t CFI_index_t", "long long CFI_index_t")
        )
        clang = [llvm("clang"), *options, "-xc++", "-std=gnu++17", "-w", "-fforce-enable-int128"]
        clang += [f"-I{scratch}", f"-I{include}", "-DFLANG_LITTLE_ENDIAN=1", "-"]
        names = sorted(set(re.findall(r"\b_FortranA\w+", run([*clang, "-E", "-P"], source))))
        source += MEASURE
        for name in names:
            source += f'extern "C" auto of{name} = list(decltype(sizes(&{name})){{}});\n'
        code = run([*clang, "-S", "-emit-llvm", "-o", "-"], source)
    rows = re.findall(r"^@of(\w+) = .*\] \[(.*?)\]", code, re.MULTILINE)
    if len(rows) != len(names) or not names:
        sys.exit("error: the runtime's prototypes could not be read")
    return {name: [int(size) for size in re.findall(r"i32 (\d+)", sizes)] for name, sizes in rows}


def spell(name: str, host: list[int], narrow: list[int]) -> str:
    marks = ""
    for wide, own in zip(host, narrow, strict=True):
        if wide != own and (wide, own) != (8, 4):
            sys.exit(f"error: {name} differs in more than a size: {host} against {narrow}")
        marks += ".z"[wide != own]
    return marks.rstrip(".")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--write", action="store_true", help="replace the table")
    writes = parser.parse_args().write
    host, *targets = in_parallel(measure, [HOST, *NARROW])
    found: dict[str, str] = {}
    for target in targets:
        for name in target.keys() & host.keys():
            marks = spell(name, host[name], target[name])
            if found.setdefault(name, marks) != marks:
                sys.exit(f"error: {name} differs between 32-bit targets")
    table = "// Written by utils/runtime_sizes.py, from the runtime's own prototypes.\n" + "".join(
        f'{{"{name}", "{marks}"}},\n' for name, marks in sorted(found.items()) if marks
    )
    if writes:
        TABLE.write_text(table)
    wrong = sorted(set(table.splitlines()) ^ set(TABLE.read_text().splitlines()))
    print(f"{len(found)} entry points; {len(wrong)} lines of the table differ", *wrong, sep="\n")
    return bool(wrong)


if __name__ == "__main__":
    sys.exit(main())
