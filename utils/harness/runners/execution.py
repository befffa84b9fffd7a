"""Builds and runs test programs."""

from __future__ import annotations

import functools
import os
import re
import shlex
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from harness.generators.c_programs import beside_gfortran, c_side, other_side_in_c
from harness.generators.emitted_programs import emitted_side
from harness.generators.f2c_programs import f2c_entries, f2c_side
from harness.generators.fir_programs import fir_side
from harness.generators.header_programs import header_side
from harness.generators.mlir_programs import mlir_side
from harness.generators.programs import count_checks, fortran_side, gfortran_side
from harness.runners.foreign_images import link_foreign
from harness.signatures import Signature
from harness.targets import Target
from harness.tools import ROOT, ToolError, emitters_llvm, llvm, run

HERE = Path(__file__).parent
# Type descriptors play no part in a call, and would take most of the time.
NO_DESCRIPTORS = ("-mmlir", "-skip-external-rtti-definition")
WINE = {
    "WINEPREFIX": str(ROOT / "build/wine"),
    "WINEDEBUG": "-all",
    "WINEDLLOVERRIDES": "mscoree,mshtml,winedbg.exe=",
}


def compile_fir(
    compiler: Sequence[str], target: Target, folder: Path, options: Sequence[str]
) -> None:
    """Only -fc1 reads FIR, so this borrows the job that flang has for Fortran."""
    driver = [str(llvm("flang")), "-###", f"--target={target.triple}", *target.flang, *options]
    listing = subprocess.run(
        [*driver, "-xf95", "/dev/null"], capture_output=True, text=True, check=True
    )
    job = shlex.split(next(line for line in listing.stderr.splitlines() if '"-fc1"' in line))
    abi = [flag for flag in target.flang if flag.startswith("-mabi=")]
    run([*compiler, *job[1:-3], *abi, "-x", "fir", "other.fir"], folder=folder)


@functools.cache
def c_headers(gcc: str) -> str:
    """Where stdint.h is, as clang does not always look: with GCC's C library, or its own."""
    if gcc:
        return f"/usr/{gcc.removesuffix('-gcc')}/include"
    return run([llvm("clang"), "-print-resource-dir"]).strip() + "/include"


@dataclass
class Build:
    """Some signatures, and a folder in which to build their programs."""

    target: Target
    signatures: Sequence[Signature]
    folder: Path
    interfaces: Sequence[Signature] = ()  # What Fortran takes them for, if not the same.

    def compile_c(self, compiler: str, sources: Sequence[Path]) -> list[Path]:
        target = self.target
        command: list[str | Path] = [target.gcc]
        if compiler == "clang":
            command = [llvm("clang"), f"--target={target.triple}", *target.clang]
            command.append(f"-isystem{c_headers(target.gcc)}")
        command += ["-w", "-O2", "-fno-stack-protector", f"-I{HERE}"]
        command.append("-fno-builtin" if target.gcc else "-ffreestanding")
        objects = [self.folder / f"{source.stem}-{compiler}.o" for source in sources]
        for source, output in zip(sources, objects, strict=True):
            if not output.exists():
                run([*command, "-c", source, "-o", output])
        return objects

    def write(self, name: str, text: str) -> Path:
        (self.folder / name).write_text(text)
        return self.folder / name

    def descriptors(self) -> str:
        """Stand-ins for those that NO_DESCRIPTORS leaves out; no test reads one."""
        types = self.folder / "types.f90"
        names = re.findall(r"bind\(c\) :: (t\d+)", types.read_text()) if types.exists() else []
        return "".join(f"long long _QMtypesEXdtX{name} = 1;\n" for name in names)

    def compile_with_gfortran(self, convention: str, name: str, text: str) -> Path:
        """In a folder of its own, as its modules have the same names as flang's."""
        folder, output = self.folder / name, self.folder / f"{name}-gfortran.o"
        folder.mkdir(exist_ok=True)
        command = [self.target.gfortran, "-w", "-O2", "-ffree-line-length-none", "-c"]
        command += ["-ff2c"] * (convention == "gfortran-f2c")
        if not output.exists():
            run([*command, self.write(f"{name}/{name}.f90", text), "-o", output], folder=folder)
        return output

    def write_header(self, compiler: Sequence[str]) -> None:
        """It is for all targets, is C++ too, and must draw no word on this one."""
        firabi, options = Path(compiler[0]).with_name("firabi"), [*compiler[1:], "types.f90"]
        run([firabi, "header", *options, "other.f90", "-o", "api.h"], folder=self.folder)
        check = ["check", f"--target={self.target.triple}", "-Werror", "api.h"]
        try:
            run([firabi, *check, *options, "other.f90"], folder=self.folder)
        except ToolError as error:
            raise ToolError(f"{error.output[:1500]}{error}") from error
        strict = ["-Wall", "-Werror", "-ffreestanding", "-fsyntax-only", "-xc++", "api.h"]
        strict.append(f"-isystem{c_headers('')}")
        if "iamcu" not in self.target.triple:  # clang has no C++ for it.
            run([llvm("clang"), f"--target={self.target.triple}", *strict], folder=self.folder)

    def peer_objects(self, peer: str) -> list[Path]:
        """All but the side under test, built by clang, gcc, or the compiler of a convention.

        "header-clang" and "header-gcc" know Fortran only from write_header.
        """
        library = [HERE / "runtime.c", *[HERE / "freestanding.c"] * (not self.target.gcc)]
        if peer.startswith("header"):
            text = header_side(self.target, self.signatures, (self.folder / "api.h").read_text())
            source = self.write("side.c", text + self.descriptors())
            return self.compile_c(peer.removeprefix("header-"), [source, *library])
        if peer not in ("clang", "gcc"):
            tables = beside_gfortran(self.target, self.signatures) + self.descriptors()
        if peer == "f2c":
            translated = run(["f2c", "-w"], f2c_side(self.signatures))
            header = Path("/usr/include/f2c.h").read_text().replace("inttypes.h", "stdint.h")
            sources = [self.write("tables.c", tables + f2c_entries(len(self.signatures)))]
            sources.append(self.write("side.c", translated.replace('#include "f2c.h"', header)))
            return self.compile_c("gcc" if self.target.gcc else "clang", [*sources, *library])
        if peer.startswith("gfortran"):
            side = self.compile_with_gfortran(peer, "side", gfortran_side(self.signatures))
            return [side, *self.compile_c("gcc", [self.write("tables.c", tables), *library])]
        source = self.write("side.c", c_side(self.target, self.signatures) + self.descriptors())
        return self.compile_c(peer, [source, *library])

    def compile_module(self, tools: Path, language: str, level: str) -> Path:
        target = self.target
        # With no features and no ABI name, as the module must say all that it needs.
        job = [f"-O{level}", *["-relocation-model=pic"] * target.triple.startswith("mips")]
        if target.triple.startswith("loongarch") and emitters_llvm("llc") != llvm("llc"):
            job += target.llc or ()  # LLVM 19 takes the object's flags from the machine alone.
        if language == "emitter":
            text = emitted_side(tools, target, self.signatures)
        else:
            options = [f"--target={target.triple}", *target.firabi]
            text = run([tools / "firabi-opt", *options], mlir_side(self.signatures))
            text = run(
                [llvm("mlir-opt"), "--convert-to-llvm", "--reconcile-unrealized-casts"], text
            )
            text = run([llvm("mlir-translate"), "--mlir-to-llvmir"], text)
        run(
            [emitters_llvm("opt"), f"-O{level}", self.write("other.ll", text), "-o", "other.bc"],
            folder=self.folder,
        )
        run(
            [emitters_llvm("llc"), *job, "-filetype=obj", "other.bc", "-o", "other.o"],
            folder=self.folder,
        )
        return self.folder / "other.o"

    def other_object(self, compiler: Sequence[str], language: str, level: str) -> Path:
        options = [f"-O{level}", "-c", "-o", "other.o"]
        if language == "c":
            source = self.write("other.c", other_side_in_c(self.target, self.signatures))
            return self.compile_c("clang", [source])[0]
        if language.startswith("gfortran"):
            direct = [replace(each, route="direct") for each in self.signatures]
            text = re.sub(r"\b(types|procedures)\b", r"own_\1", "".join(fortran_side(direct)))
            return self.compile_with_gfortran(language, "control", text)
        if language in ("emitter", "mlir"):
            return self.compile_module(Path(compiler[0]).parent, language, level)
        if language == "fir":
            self.write("other.fir", fir_side(self.target, self.signatures))
            compile_fir(compiler, self.target, self.folder, options)
            return self.folder / "other.o"
        command = [*compiler, f"--target={self.target.triple}", *self.target.flang, "-w"]
        if not (self.folder / "types.mod").exists():
            types, procedures = fortran_side(self.interfaces or self.signatures)
            self.write("types.f90", types)
            self.write("other.f90", procedures)
            run([*command, "-fsyntax-only", "types.f90"], folder=self.folder)
        run([*command, *NO_DESCRIPTORS, *options, "other.f90"], folder=self.folder)
        return self.folder / "other.o"

    def execute(self, program: Path, peer: str) -> dict[Signature, str]:
        """What went wrong with each signature that failed."""
        signatures = suited(self.signatures, peer)
        faults: dict[Signature, str] = {}
        first = 0
        while first < len(signatures):
            # Wine now and then fails to start a program while it makes its prefix.
            tries = (launch(self.target, program, f"{first}\n") for _ in range(3))
            output = next(filter(None, tries), "")
            tests = re.findall(r"begin (\w+)\n(.*?)(?:(end )|\Z)", output, re.DOTALL)
            if not tests:
                raise ToolError(f"the test program for {self.target.name} did not start")
            for number, log, ended in tests:
                first = int(number, 16)
                if fault := _fault_in(log, bool(ended), signatures[first]):
                    faults[signatures[first]] = fault
            first += 1
        return faults

    def execute_alone(self, program: Path, number: int) -> str:
        """What went wrong with one signature, in a process that runs no other; or ""."""
        output = launch(self.target, program, f"{number}.\n")
        if "begin " not in output:
            raise ToolError(f"the test program for {self.target.name} did not start")
        return _fault_in(output, "end " in output, self.signatures[number])


def suited(signatures: Sequence[Signature], peer: str) -> list[Signature]:
    """gfortran is the oracle only for what has no BIND(C)."""
    return [each for each in signatures if peer != "gfortran" or not each.is_bind_c]


def _fault_in(log: str, ended: bool, signature: Signature) -> str:
    if "trampled" in log:
        return "wrote over its caller's stack"
    if wrong := re.search(r"wrong (\w+)", log):
        number = int(wrong[1], 16)
        return f"argument {number} is wrong" if number else "the result is wrong"
    if not ended:
        return "crashed"
    return "" if log.count("right") >= count_checks(signature) else "skipped a check"


def link(target: Target, objects: Sequence[Path], folder: Path) -> Path:
    program = folder / "program.exe"
    if target.is_foreign:
        link_foreign(target, objects, program)
        return program
    linker: list[str | Path] = [llvm("ld.lld"), "-e", "start"]
    if target.gcc:
        linker = [target.gcc, "-static"]
    elif target.triple.startswith("wasm"):
        linker = [llvm("wasm-ld"), "--no-entry", "--allow-undefined", "--fatal-warnings"]
    elif target.triple.startswith("sparc"):
        linker = ["sparc64-linux-gnu-ld", "-m", "elf32_sparc", "-e", "start"]
    run([*linker, *objects, "-o", program])
    return program


def launch(target: Target, program: Path, text: str = "") -> str:
    """Returns what the program printed, even if it then crashed or hung."""
    assert target.runner is not None
    script = [HERE / "run-wasm.js"] if target.runner == ("node",) else []
    # Files, not pipes: Wine's server would hold a pipe open for seconds more.
    (program.parent / "input").write_text(text)
    log = program.parent / "output"
    with (program.parent / "input").open() as given, log.open("w") as output:
        subprocess.run(
            ["timeout", "120", *target.runner, *script, program],
            stdin=given,
            stdout=output,
            stderr=subprocess.DEVNULL,
            cwd=program.parent,
            env={**os.environ, **WINE},
            check=False,
        )
    return log.read_text(errors="replace")
