"""Builds and runs test programs."""

from __future__ import annotations

import os
import re
import shlex
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from .fir_programs import fir_side
from .programs import c_side, count_checks, fortran_side, other_side_in_c
from .signatures import Signature
from .targets import Target
from .tools import ROOT, ToolError, llvm, run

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


@dataclass
class Build:
    """Some signatures, and a folder in which to build their programs."""

    target: Target
    signatures: Sequence[Signature]
    folder: Path

    def compile_c(self, compiler: str, sources: Sequence[Path]) -> list[Path]:
        target = self.target
        command: list[str | Path] = [target.gcc]
        if compiler == "clang":
            command = [llvm("clang"), f"--target={target.triple}", *target.clang]
        objects = [self.folder / f"{source.stem}-{compiler}.o" for source in sources]
        for source, output in zip(sources, objects, strict=True):
            run(
                [
                    *command,
                    "-w",
                    "-O2",
                    "-fno-stack-protector",
                    "-ffreestanding",
                    f"-I{HERE}",
                    "-c",
                    source,
                    "-o",
                    output,
                ]
            )
        return objects

    def c_objects(self, compiler: str) -> list[Path]:
        source = self.folder / "side.c"
        source.write_text(c_side(self.target, self.signatures))
        library = [] if self.target.gcc else [HERE / "freestanding.c"]
        return self.compile_c(compiler, [source, HERE / "runtime.c", *library])

    def other_object(self, compiler: Sequence[str], language: str, level: str) -> Path:
        options = [f"-O{level}", "-c", "-o", "other.o"]
        if language == "c":
            (self.folder / "other.c").write_text(other_side_in_c(self.target, self.signatures))
            return self.compile_c("clang", [self.folder / "other.c"])[0]
        if language == "fir":
            (self.folder / "other.fir").write_text(fir_side(self.target, self.signatures))
            compile_fir(compiler, self.target, self.folder, options)
            return self.folder / "other.o"
        command = [*compiler, f"--target={self.target.triple}", *self.target.flang, "-w"]
        if not (self.folder / "types.mod").exists():
            types, procedures = fortran_side(self.signatures)
            (self.folder / "types.f90").write_text(types)
            (self.folder / "other.f90").write_text(procedures)
            run([*command, "-fsyntax-only", "types.f90"], folder=self.folder)
        run([*command, *NO_DESCRIPTORS, *options, "other.f90"], folder=self.folder)
        return self.folder / "other.o"

    def execute(self, objects: Sequence[Path]) -> dict[int, str]:
        """What went wrong, by the number of the signature."""
        program = link(self.target, objects, self.folder)
        faults: dict[int, str] = {}
        first = 0
        while first < len(self.signatures):
            output = launch(self.target, program, f"{first}\n")
            tests = re.findall(r"begin (\w+)\n(.*?)(?:(end )|\Z)", output, re.DOTALL)
            if not tests:
                raise ToolError(f"the test program for {self.target.name} did not start")
            for number, log, ended in tests:
                first = int(number, 16)
                if fault := _fault_in(log, bool(ended), self.signatures[first]):
                    faults[first] = fault
            first += 1
        return faults


def _fault_in(log: str, ended: bool, signature: Signature) -> str:
    if wrong := re.search(r"wrong (\w+)", log):
        number = int(wrong[1], 16)
        return f"argument {number} is wrong" if number else "the result is wrong"
    if not ended:
        return "crashed"
    return "" if log.count("right") >= count_checks(signature) else "skipped a check"


def link(target: Target, objects: Sequence[Path], folder: Path) -> Path:
    program = folder / "program.exe"
    linker: list[str | Path] = [llvm("ld.lld"), "-e", "start"]
    if target.gcc:
        linker = [target.gcc, "-static"]
    elif target.triple.startswith("wasm"):
        linker = [llvm("wasm-ld"), "--no-entry", "--allow-undefined"]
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
