#!/usr/bin/env python3
"""Checks that each symbol a Fortran program can need exists on each target, with its prototype.

These must link, with firabi-flang:
  - each entry point of the runtime, and each function of libm, that flang's libraries name;
  - all that generated calls of the intrinsics need, at several levels of optimisation;
  - all that LLVM calls for each operation on each type;
  - all that the runtime itself calls.

These must agree with the target's headers, as clang reads them:
  - the prototype of each entry point on the host, from which flang takes its own;
  - each prototype that firabi-flang emits for those calls, and for the given programs.
"""

import argparse
import re
import sys
import tempfile
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from harness.generators.library_calls import fortran_calls, llvm_calls
from harness.oracles.llvm_ir import Parameter, Prototype, read_parameter, split_list
from harness.oracles.runtime_headers import Shape, compile_uses, read_runtime
from harness.runners.whole_programs import HOST, attempt, choose_runnable
from harness.targets import Target
from harness.tools import ROOT, ToolError, in_parallel, llvm, run

LLVM = llvm("flang").parents[1]
FLANG_LIBRARIES = "FIRBuilder FIRCodeGen FIRTransforms HLFIRTransforms FortranLower".split()
# flang has these words for other uses: prefixes, its own tables, CUDA, and Fortran's names.
NOT_CALLS = re.compile(
    r"_FortranA(CUF.*|Ieee\w+Table.*|DotProduct|M(ax|in)loc|Maxval|Sum)|gamma|nan|__div.c3"
)
OF_THE_LINKER = {".TOC.", "_GLOBAL_OFFSET_TABLE_", "__stack_pointer", "__indirect_function_table"}
LLVM_TYPES = {2: "half", 3: "bfloat", 4: "float", 8: "double", 10: "x86_fp80", 16: "fp128"}
OPTIONS = ("-O0", "-O0 -mllvm -math-runtime=precise", "-O2", "-O2 -ffast-math")

C_HEADERS = """
#define _GNU_SOURCE
#include "Fenv.h"
#include <complex.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
// GCC's manual gives these, which are in no header.
float _Complex __divsc3(float, float, float, float);
double _Complex __divdc3(double, double, double, double);
#if __LDBL_MANT_DIG__ == 64
long double _Complex __divxc3(long double, long double, long double, long double);
#elif __LDBL_MANT_DIG__ == 113
long double _Complex __divtc3(long double, long double, long double, long double);
#endif
#ifdef _WIN32
#include "MathBessel.c"
#endif
"""


def named_by_flang() -> set[str]:
    archives = [LLVM / f"lib/lib{name}.a" for name in FLANG_LIBRARIES]
    words = set(run([llvm("llvm-strings"), "-n2", *archives]).split("\n"))
    libm = run([HOST.gcc, "-print-file-name=libm.so.6"]).strip()
    of_libm = set(re.findall(r"^\w+", run([llvm("llvm-nm"), "-DjU", libm]), re.MULTILINE))
    names = {word for word in words if word in of_libm or re.fullmatch(r"_FortranA\w+", word)}
    if not {"_FortranAProgramStart", "_FortranAioOutputAscii", "j0f"} <= names:
        sys.exit("error: flang's libraries no longer hold the names of its calls as strings")
    return {name for name in names if not NOT_CALLS.fullmatch(name)}


def wide_kinds_of(name: str) -> set[int]:
    """The real kinds above 8 without which flang does not call it."""
    of_integer = r"(Integer|Unsigned|Logical|IAll|IAny|IParity)\d+|[Ll]og10"
    rest = re.sub(r"((?:Ceiling|Floor|Nint|Exponent)\d+)_\d+", r"\1", re.sub(of_integer, "", name))
    return {10 if word == "10" else 16 for word in re.findall(r"10|16|F128|cqpow", rest)}


def read_functions(module: str, keywords: str) -> dict[str, Prototype]:
    found = {}
    pattern = rf"^(?:{keywords}) (.*?) @([\w.]+)\((.*)$"
    for result, name, rest in re.findall(pattern, module, re.MULTILINE):
        parameters = [simplify(each) for each in split_list(rest)[0]]
        found[name] = Prototype("", simplify(result), tuple(parameters))
    return found


def simplify(text: str) -> Parameter:
    """Leaves the type, and whether an integer is extended or a record is copied."""
    found = read_parameter(text)
    flags = {re.sub(r"\(.*|sign|zero", "", each) for each in found.attributes}
    advice = r"\b(range|captures|nofpclass|dereferenceable\w*|initializes)\(.*?\)+|\b\w{3,}\b"
    kept = re.sub(advice, lambda word: word[0] * is_type(word[0]), found.type)
    # An integer that fills its register has no extension, though clang gives it one on MIPS.
    flags &= {"byval", "sret"} if kept.strip() == "i64" else {"ext", "byval", "sret"}
    return Parameter(" ".join(kept.split()), tuple(sorted(flags)))


def is_type(word: str) -> bool:
    return bool(re.fullmatch(r"i\d+|ptr|void", word)) or word in LLVM_TYPES.values()


def bits_of(integer: Parameter) -> int:
    return int(integer.type[1:]) if re.fullmatch(r"i\d+", integer.type) else 0


def can_call(ours: Prototype, theirs: Prototype) -> bool:
    """A caller may ignore a result, or its upper bits, and may extend what it need not."""
    takes_result = ours.result.type in ("void", theirs.result.type) or (
        0 < bits_of(ours.result) < bits_of(theirs.result)
    )
    return (
        takes_result
        and len(ours.parameters) == len(theirs.parameters)
        and all(
            a.type == b.type and {*b.attributes} in ({*a.attributes}, {*a.attributes} - {"ext"})
            for a, b in zip(ours.parameters, theirs.parameters, strict=True)
        )
    )


def as_library_call(name: str, prototype: Prototype) -> str:
    """LLVM calls C's lround, whose result is a long, whatever result its own was given."""
    found = re.match(r"llvm\.(l?l(?:round|rint))\.", name)
    suffix = {"float": "f", "double": ""}.get(prototype.parameters[0].type, "l") if found else ""
    return found[1] + suffix if found else name


@dataclass(frozen=True)
class Headers:
    prototypes: dict[str, Prototype]
    shapes: dict[str, Shape]


def read_headers(target: Target, names: set[str]) -> Headers:
    system = "mingw" if "windows" in target.triple else "linux" if target.gcc else "wasm"
    options = [f"-I{ROOT}/runtime/{system}", "-xc"]
    _, of_c = compile_uses(target, C_HEADERS, options, "void *use_{0} = {0};", names)
    shapes, of_runtime = read_runtime(target)
    return Headers(read_functions(of_c + of_runtime, "declare|define"), shapes)


def is_same_shape(host: Shape, target: Shape) -> bool:
    """As in can_call, an integer result may be wider than flang takes it to be."""
    is_wider = host[0][0] == target[0][0] == "i" and 0 < host[0][1] < target[0][1]
    return host[is_wider:] == target[is_wider:]


class Survey:
    """Gathers what one target needs, in a folder for scratch files."""

    def __init__(self, firabi: Path, target: Target, folder: Path) -> None:
        self.target, self.folder = target, folder
        self.compiler: list[str | Path] = [firabi, f"--target={target.triple}", "-w"]
        self.kinds = [4, 8] + [10] * ("f80" in target.extra)
        self.kinds += [16] * ("f128" in target.fortran_palette().scalars)
        self.needed: set[str] = set()
        self.emitted: dict[str, set[Prototype]] = {}
        self.notes: list[str] = []

    def add_undefined(self, file: str) -> None:
        names = run([llvm("llvm-nm"), "-uj", file], folder=self.folder).split()
        self.needed |= set(names) - OF_THE_LINKER - {"take_"}

    def add_prototypes(self, *arguments: str | Path) -> None:
        module = run([*self.compiler, "-S", "-emit-llvm", *arguments, "-o", "-"], "", self.folder)
        for name, prototype in read_functions(module, "declare").items():
            # A repair may leave the declaration of the call that it replaced.
            if module.count(f"@{name}(") > 1:
                self.emitted.setdefault(as_library_call(name, prototype), set()).add(prototype)

    def add_intrinsics(self) -> None:
        # firabi-flang refuses the Bessel functions of REAL(10) on Windows, and most functions of
        # REAL(16) on WebAssembly. intrinsics.py links the others.
        kinds = self.kinds if self.target.gcc else [4, 8]
        calls = fortran_calls(kinds, "windows" not in self.target.triple)
        (self.folder / "calls.f90").write_text(calls)
        for options in OPTIONS:
            run([*self.compiler, *options.split(), "-c", "calls.f90"], folder=self.folder)
            self.add_undefined("calls.o")
            if options.startswith("-O0"):
                self.add_prototypes(*options.split(), "calls.f90")

    def add_operations(self) -> None:
        reals = [LLVM_TYPES[kind] for kind in self.kinds]
        modules = {real: llvm_calls(real, reals[n + 1 :]) for n, real in enumerate(reals)}
        modules |= {"integers": llvm_calls(None), "half": llvm_calls("half", reals)}
        modules |= {f"bfloat with {real}": llvm_calls("bfloat", [real]) for real in reals}
        for name, module in modules.items():
            command: list[str | Path] = [llvm("clang"), f"--target={self.target.triple}", "-w"]
            command += ["-fno-crash-diagnostics", "-c", "-xir", "-", "-o", "llvm.o"]
            try:
                run(command, module, self.folder)
                self.add_undefined("llvm.o")
            except ToolError as error:
                # What a back end cannot compile calls nothing.
                if "bfloat" not in name or "error in backend" not in error.errors:
                    raise
                self.notes.append(name)

    def add_programs(self, sources: Iterable[Path]) -> int:
        """Returns how many of them compile, alone and for this target."""
        count = 0
        for source in sources:
            try:
                self.add_prototypes(source)
                count += 1
            except ToolError:
                continue
        return count

    def refer_to_all(self) -> list[str]:
        """Gives the arguments with which a link needs every symbol."""
        names = sorted(self.needed)
        if not self.target.gcc:  # WebAssembly cannot refer to a function without its type.
            return [f"-Wl,--export={name}" for name in names]
        module = "".join(f'@"{name}" = external global i8\n' for name in names)
        module += f"@all = global [{len(names)} x ptr] ["
        module += ", ".join(f'ptr @"{name}"' for name in names) + "]\n"
        command: list[str | Path] = [llvm("clang"), f"--target={self.target.triple}", "-w", "-c"]
        run([*command, "-xir", "-", "-o", "all.o"], module, self.folder)
        return ["all.o"]

    def link_faults(self) -> Iterator[str]:
        (self.folder / "main.f90").write_text("end\n")
        command = [*self.compiler, "main.f90", *self.refer_to_all()]
        whole = "-Wl,--whole-archive,-l:libflang_rt.runtime.a,--no-whole-archive"
        for option in ("-O0", "-static", whole):
            outcome = attempt([*command, option], self.folder, 300)
            errors = outcome.errors.decode(errors="replace")
            missing = re.findall(
                r"(?:undefined reference to `|export not found: )([^'\n]*)", errors
            )
            yield from (f"{name} is missing" for name in missing)
            yield from re.findall(r"warning: (\w+ is not implemented)", errors)
            if outcome.status and not missing:
                yield f"the link fails: {errors[:1000]}"


def check(firabi: Path, target: Target, named: set[str], host: Headers, sources: list[Path]) -> str:
    """Returns a line for each fault, which starts with 'error', and a summary."""
    with tempfile.TemporaryDirectory() as scratch:
        survey = Survey(firabi, target, Path(scratch))
        callable_here = {name for name in named if wide_kinds_of(name) <= set(survey.kinds)}
        survey.needed |= callable_here
        survey.add_intrinsics()
        survey.add_operations()
        num_programs = survey.add_programs(sources)
        faults = set(survey.link_faults())
    headers = read_headers(target, callable_here | set(survey.emitted))
    # runtime_sizes.py compares those of the 32-bit targets.
    shaped = callable_here & host.shapes.keys() & headers.shapes.keys() if target.is_64_bit else ()
    for name in shaped:
        if not is_same_shape(host.shapes[name], headers.shapes[name]):
            faults.add(f"{name} has other types than on the host: {headers.prototypes[name]}")
    compared = survey.emitted.keys() & headers.prototypes.keys()
    for name in compared:
        theirs = headers.prototypes[name]
        # There clang misplaces the complex values of GCC's libraries. intrinsics.py runs them.
        if target.triple.startswith("powerpc-") and re.match(r"c[a-z]+$|__div", name):
            continue
        for ours in survey.emitted[name]:
            if not can_call(ours, theirs):
                faults.add(f"{name} is called as {ours}, but is {theirs}")
    lines = [f"error: {target.triple}: {fault}" for fault in sorted(faults)]
    lines.append(
        f"{target.triple}: {len(survey.needed)} symbols, {len(shaped)} prototypes against the "
        f"host's, {len(compared)} from the intrinsics and {num_programs} programs against clang's"
        + f"; LLVM cannot compile {', '.join(survey.notes)}"
        * bool(survey.notes)
    )
    return "\n".join(lines)


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("programs", nargs="*", type=Path, help="sources (test/Programs)")
    parser.add_argument("--bin", type=Path, default=ROOT / "build/bin", help="firabi's tools")
    parser.add_argument("--target", action="append", help="a triple or an architecture (host)")
    given = parser.parse_args()
    sources = [each.resolve() for each in given.programs]
    sources = sources or sorted((ROOT / "test/Programs").glob("*.[fF]*"))
    firabi = given.bin.resolve() / "firabi-flang"
    is_right = True
    try:
        named = named_by_flang()
        host = read_headers(HOST, named)
        targets = choose_runnable(given.target or ["host"])
        for report in in_parallel(lambda each: check(firabi, each, named, host, sources), targets):
            print(report, flush=True)
            is_right &= not report.startswith("error")
    except ToolError as error:
        sys.exit(f"error: {error}")
    return not is_right


if __name__ == "__main__":
    sys.exit(main())
